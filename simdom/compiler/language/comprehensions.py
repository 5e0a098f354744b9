"""Loops, comprehensions, and the functions that consume them."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from simdom.compiler.assembly import Label
from simdom.compiler.language import expressions, members, queries, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import coerce, truth
from simdom.compiler.language.type_rules import (
    BOOL,
    INT,
    NUMBERS,
    TEXT,
    item_type,
    list_of,
    set_of,
    unified,
)
from simdom.compiler.unit import Value
from simdom.engine.codes import Fault
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import EMPTY_LIST
from simdom.pack.problems import Mistake

CACHED = 1 << 15  # bytes; a smaller table is likely to be in the cache already
FAR = 1 << 23  # and a larger one is not in any
Comprehension = ast.ListComp | ast.GeneratorExp | ast.SetComp
Key = Callable[[Value], Value]
DEEPEST_EXTREME = 6  # the item of a table's `min` is compiled twice, so nesting doubles the code


def iterable(c: Coder, value: Value) -> Value:
    """Anything that can be looped over, as a list."""
    value = c.present(value)
    if value.type.kind == "text":
        return c.op(Op.EACH_CHARACTER, list_of(TEXT), value)
    return replace(value, type=list_of(item_type(value.type)))


@contextmanager
def looping(c: Coder, items: Value) -> Iterator[tuple[Value, Label, Label]]:
    """Gives the item, the label of the next turn and the label after the loop."""
    items = iterable(c, items)
    item = Value(c.register(), items.type.items[0])
    table = c.unit.tables.get(item.type.table)
    if table and table.cells.nbytes > CACHED:
        rest = c.op(Op.WARM, items.type, items, table.number)
    else:
        rest = c.op(Op.FLAT, items.type, items)
    body, turn, done = Label(), Label(), Label()
    c.jump(turn)
    c.mark(body)
    if table and table.cells.nbytes > FAR:
        c.op(Op.WARM_AHEAD, items.type, rest, table.number)
    yield item, turn, done
    c.mark(turn)
    c.emit(Op.NEXT, item.register, rest.register, body)
    c.mark(done)


def unpack(
    c: Coder, target: ast.Tuple | ast.List, value: Value
) -> Iterator[tuple[ast.expr, Value]]:
    value, count = c.present(value), len(target.elts)
    if value.type.kind == "tuple" and len(value.type.items) != count:
        raise Mistake(f"{value.type} does not unpack into {count} names", "match the two")
    c.fault_unless(Op.JUMP_SAME, c.op(Op.LENGTH, INT, value), count, Fault.NO_SUCH_ITEM)
    for index, part in enumerate(target.elts):
        kind = value.type.items[index] if value.type.kind == "tuple" else item_type(value.type)
        yield part, c.op(Op.ITEM, kind, value, index)


def bind(c: Coder, target: ast.expr, value: Value) -> None:
    """Give names to a value that will not change while they stand."""
    if isinstance(target, ast.Name):
        c.names[target.id] = value
    elif isinstance(target, ast.Tuple | ast.List):
        for part, item in unpack(c, target, value):
            bind(c, part, item)
    else:
        raise Mistake("only names can be bound here", "use a name")


@contextmanager
def each(c: Coder, clauses: list[ast.comprehension]) -> Iterator[None]:
    """Compile the body once for each turn of a comprehension's clauses."""
    clause, tests = clauses[0], clauses[0].ifs
    if (table := members.table_named(c, clause.iter)) and isinstance(clause.target, ast.Name):
        items, tests = queries.query(c, table, clause.target.id, tests), []
    else:
        items = expressions.value(c, clause.iter)
    with c.having(names=dict(c.names), cells=None), looping(c, items) as (item, turn, _):
        bind(c, clause.target, item)
        for test in tests:
            expressions.branch(c, test, turn, False)
        if clauses[1:]:
            with each(c, clauses[1:]):
                yield
        else:
            yield


def over_table(
    c: Coder, node: ast.expr
) -> tuple[queries.Table, str, list[ast.expr], ast.expr] | None:
    """For a table, or one loop straight over one: it, the row's name, the tests and the item."""
    if table := members.table_named(c, node):
        return table, "_row", [], ast.Name("_row")
    match node:
        case ast.ListComp() | ast.GeneratorExp() if len(node.generators) == 1:
            clause = node.generators[0]
            if (table := members.table_named(c, clause.iter)) and isinstance(
                clause.target, ast.Name
            ):
                return table, clause.target.id, clause.ifs, node.elt
    return None


def is_name(node: ast.expr, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def collect(c: Coder, node: Comprehension) -> Value:
    if (parts := over_table(c, node)) and is_name(parts[3], parts[1]):
        return queries.query(c, *parts[:3])
    result = c.copy(c.word(EMPTY_LIST))
    with each(c, node.generators):
        item = expressions.value(c, node.elt)
        c.emit(Op.APPEND, result.register, result.register, item.register)
    if isinstance(node, ast.SetComp):
        return c.op(Op.DISTINCT, set_of(item.type), result)
    return Value(result.register, list_of(item.type))


def as_generator(c: Coder, node: ast.expr) -> ast.GeneratorExp | ast.ListComp:
    """A list is made whole, as in Python, unless it is a query."""
    match node:
        case ast.GeneratorExp(ast.Call(ast.Name("seen")) as item, loops) if c.counts_sightings:
            node = ast.copy_location(ast.ListComp(item, loops), node)
    if isinstance(node, ast.GeneratorExp) or over_table(c, node) and isinstance(node, ast.ListComp):
        return node
    return ast.GeneratorExp(ast.Name("_item"), [ast.comprehension(ast.Name("_item"), node, [], 0)])


def key_function(c: Coder, node: ast.expr | None) -> Key | None:
    item = ast.Name("_item")
    match node:
        case None:
            return None
        case ast.Name():
            return with_name(c, item.id, ast.Call(node, [item], []))
        case ast.Attribute(value=ast.Name(id="str"), attr=method):
            return with_name(c, item.id, ast.Call(ast.Attribute(item, method), [], []))
        case ast.Lambda(args=ast.arguments(args=[parameter]), body=body):
            return with_name(c, parameter.arg, body)
    raise Mistake("a key is a function of one item", "write key=lambda item: ...")


def with_name(c: Coder, name: str, body: ast.expr) -> Key:
    names = dict(c.names)

    def evaluate(item: Value) -> Value:
        with c.having(names={**names, name: item}, cells=None):
            return expressions.value(c, body)

    return evaluate


def sort(c: Coder, node: ast.expr, key: Key | None, direction: Value) -> Value:
    if (parts := over_table(c, node)) and is_name(parts[3], parts[1]):
        return queries.query(c, *parts[:3], key or (lambda row: row), direction)
    keys = items = iterable(c, expressions.value(c, node))
    if key:
        keys = c.copy(c.word(EMPTY_LIST))
        with looping(c, items) as (item, _, _):
            c.emit(Op.APPEND, keys.register, keys.register, c.present(key(item)).register)
    return c.op(Op.SORT, items.type, items, c.pack([keys, direction]))


def first_of(c: Coder, items: Value, change: Key, default: ast.expr | None) -> Value:
    fallback = expressions.value(c, default) if default else None

    def head(empty: Label) -> Value:
        if fallback:
            c.emit(Op.JUMP_UNLESS, items.register, c=empty)
        with c.having(conditional=True):
            return change(c.op(Op.ITEM, items.type.items[0], items, 0))

    return expressions.either(c, [head, lambda _: fallback] if fallback else [head])


def first(c: Coder, node: ast.expr, default: ast.expr | None) -> Value:
    """As `next`: nothing after the first item is worked out."""
    parts = over_table(c, node)
    if parts and is_name(parts[3], parts[1]):
        return first_of(c, queries.query(c, *parts[:3]), lambda row: row, default)
    generator, result, found = as_generator(c, node), c.copy(c.word(EMPTY_LIST)), Label()
    with each(c, generator.generators):
        item = expressions.value(c, generator.elt)
        c.move(result.register, c.pack([item]))
        c.jump(found)
    c.mark(found)
    return first_of(c, replace(result, type=list_of(item.type)), lambda item: item, default)


def queries_nested_in(node: ast.AST) -> int:
    deepest = max(map(queries_nested_in, ast.iter_child_nodes(node)), default=0)
    return deepest + isinstance(node, Comprehension)


def extreme(
    c: Coder, node: ast.expr, key: Key | None, sign: int, default: ast.expr | None
) -> Value:
    if (parts := over_table(c, node)) and not key:
        if queries_nested_in(parts[3]) > DEEPEST_EXTREME:
            raise Mistake("min and max are nested too deep", "move the inner ones to a function")
        item = with_name(c, parts[1], parts[3])
        return first_of(c, queries.query(c, *parts[:3], item, c.word(sign)), item, default)
    return first_of(c, sort(c, node, key, c.word(sign)), lambda item: item, default)


def exists(c: Coder, node: ast.expr, wanted: bool) -> Value:
    """Whether the truth of any item is `wanted`."""
    node = as_generator(c, node)
    if parts := over_table(c, node):
        test = parts[3] if wanted else ast.UnaryOp(ast.Not(), parts[3])
        return truth(c, queries.query(c, parts[0], parts[1], [*parts[2], test]))
    result, done = c.copy(c.constant(True)), Label()
    with each(c, node.generators):
        expressions.branch(c, node.elt, done, wanted)
    c.move(result.register, c.constant(False))
    c.mark(done)
    return Value(result.register, BOOL)


def total(c: Coder, node: ast.expr) -> Value:
    node = node if isinstance(node, ast.ListComp) else as_generator(c, node)
    if (parts := over_table(c, node)) and source.shown(parts[3]) == "1":
        return c.op(Op.LENGTH, INT, queries.query(c, *parts[:3]))
    result, start = c.register(), Label()
    c.mark(start)
    with each(c, node.generators):
        item = c.present(expressions.value(c, node.elt))
        if item.type.kind not in (*NUMBERS, "any"):
            raise Mistake(f"{item.type} cannot be summed", "sum numbers or money")
        c.emit(Op.FLOAT_ADD if item.type.kind == "float" else Op.ADD, result, result, item.register)
    zero = coerce(c, c.constant(0), unified(INT, item.type))
    c.move_earlier(start, result, zero.word or 0)
    return Value(result, zero.type)
