"""Methods of tables, text, lists, sets and dates."""

import ast
from collections.abc import Callable

from simdom.compiler.assembly import Label
from simdom.compiler.data import Column, Table, mask_of
from simdom.compiler.declarations import initial_value
from simdom.compiler.footprints import ROWS
from simdom.compiler.language import (
    calls,
    comprehensions,
    expressions,
    members,
    queries,
    statements,
)
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import coerce, or_else
from simdom.compiler.language.type_rules import (
    BOOL,
    INT,
    NOTHING,
    TEXT,
    item_type,
    list_of,
    may_be_none,
    merged,
    optional,
    required,
    row_of,
)
from simdom.compiler.unit import Value
from simdom.engine.codes import Fault
from simdom.engine.expressions.casing import Casing
from simdom.engine.expressions.characters import Kind
from simdom.engine.expressions.dates import DatePart
from simdom.engine.expressions.instructions import Op
from simdom.engine.expressions.splitting import Side
from simdom.engine.state.image import EXISTS
from simdom.engine.state.values import NONE
from simdom.pack.problems import Mistake, suggest
from simdom.pack.types import Type

Node = ast.expr

# The result, the parameters, and how many of those may be left out.
TEXT_METHODS: dict[str, tuple[Type, tuple[Type, ...], int]] = {
    **dict.fromkeys(("lower", "upper", "title", "capitalize"), (TEXT, (), 0)),
    **dict.fromkeys(("strip", "lstrip", "rstrip"), (TEXT, (optional(TEXT),), 1)),
    **dict.fromkeys(("isdigit", "isalpha", "isalnum"), (BOOL, (), 0)),
    **dict.fromkeys(("startswith", "endswith"), (BOOL, (TEXT,), 0)),
    **dict.fromkeys(("find", "count"), (INT, (TEXT,), 0)),
    "split": (list_of(TEXT), (optional(TEXT), INT), 2),
    "splitlines": (list_of(TEXT), (), 0),
    "replace": (TEXT, (TEXT, TEXT), 0),
    "zfill": (TEXT, (INT,), 0),
    "join": (TEXT, (list_of(TEXT),), 0),
}
AFFIXES = {
    "startswith": "text[: len(affix)] == affix",
    "endswith": "not affix or text[-len(affix) :] == affix",
}
KINDS = {"isdigit": Kind.DIGIT, "isalpha": Kind.LETTER, "isalnum": Kind.DIGIT | Kind.LETTER}
SIDES = {"strip": Side.BOTH, "lstrip": Side.LEFT, "rstrip": Side.RIGHT}
READERS = {"index": "", "count": "len([y for y in xs if y == x])"}
CHANGERS = {
    "list": {
        "append": "",
        "extend": "xs + list(x)",
        "remove": "_i = xs.index(x)\nxs[:_i] + xs[_i + 1 :]",
        "clear": "xs[:0]",
    },
    "set": {
        "add": "",
        "remove": "xs.index(x)\nxs - {x}",
        "discard": "xs - {x}",
        "clear": "set(xs[:0])",
    },
}
METHODS = {
    "text": [*TEXT_METHODS],
    "date": ["weekday"],
    "tuple": [*READERS],
    **{kind: [*READERS, *changers] for kind, changers in CHANGERS.items()},
}
INSTEAD = {
    "date": 'print a date as in f"{day:%b %-d, %Y}", or use .year, .month, .day or .weekday()',
    **dict.fromkeys(("int", "float", "money"), 'use a function, or a format such as f"{x:,.2f}"'),
    **dict.fromkeys(("bool", "row", "none", "any"), "use a function"),
}


def given_values(c: Coder, table: Table, nodes: dict[str, Node]) -> dict[str, Value]:
    return {name: calls.typed(c, node, table.column(name).type) for name, node in nodes.items()}


def require_unique(
    c: Coder, table: Table, key: list[Column], values: dict[str, Value], row: Value
) -> None:
    """Fault if a row other than `row` has this key."""
    fine = Label()
    other = queries.first_row(c, table, {column.name: values[column.name] for column in key})
    c.emit(Op.JUMP_SAME, other.register, row.register, fine)
    c.fault_unless(Op.JUMP_SAME, other, NONE, Fault.DUPLICATE_KEY)
    c.mark(fine)


def write(c: Coder, row: Value, name: str, value: Value) -> None:
    c.does("writes")
    table = c.unit.tables[row.type.table]
    column = table.column(name)
    if name == "id":
        raise Mistake("a row's id cannot change", "insert a new row")
    value = coerce(c, value, column.type)
    for key in table.unique:
        if column in key:
            values = {other.name: c.cell(row, table, other) for other in key}
            require_unique(c, table, key, {**values, name: value}, row)
    c.footprint.writes.add((table.name, name))
    c.emit(Op.WRITE, row.register, value.register, column.number)


def add_row(c: Coder, table: Table, given: dict[str, Value]) -> Value:
    c.does("writes")
    id_column = table.columns["id"]
    if "id" in given and table.counted:
        raise Mistake(f"{table.name} numbers its own rows", "leave out id")
    values = {"id": c.constant(None)} if id_column.type.kind == "int" else {}
    values |= given
    for column in table.columns.values():
        if column.name not in values:
            needs_row = column.type == row_of(column.type.table) and not column.default
            if column is id_column or needs_row:
                raise Mistake(
                    f"a row of {table.name} needs {column.name}", f"add {column.name}=..."
                )
            values[column.name] = initial_value(c, column.type, column.default)
    for key in [*table.unique, *[[id_column]] * ("id" in given)]:
        require_unique(c, table, key, values, c.constant(None))
    row = Value(c.register(), NOTHING)
    c.emit(Op.LIST, row.register, [values[name].register for name in table.columns])
    c.footprint.writes.add((table.name, ROWS))
    return c.op(Op.INSERT, row_of(table.name), table.number, row)


def insert(c: Coder, table: Table, /, **values: Node) -> Value:
    return add_row(c, table, given_values(c, table, values))


def upsert(c: Coder, table: Table, /, **values: Node) -> Value:
    given = given_values(c, table, values)
    keys = [[column.name for column in key] for key in (*table.unique, [table.columns["id"]])]
    key = next((names for names in keys if set(names) <= set(given)), None)
    if key is None:
        raise Mistake(
            "upsert needs all the columns of a unique key", "give them, or declare `unique`"
        )
    row = or_else(
        c, queries.first_row(c, table, {name: given[name] for name in key}),
        lambda: add_row(c, table, given),
    )  # fmt: skip
    for name in given:
        if name not in key:
            write(c, row, name, given[name])
    return row


def get(c: Coder, table: Table, /, *ids: Node, **values: Node) -> Value:
    if len(ids) + bool(values) != 1:
        raise Mistake("get takes an id, or else columns by name", "write get(7) or get(name=...)")
    if ids:
        return queries.row_by_id(c, table, expressions.value(c, ids[0]))
    wanted = {table.column(name).name: expressions.value(c, node) for name, node in values.items()}
    return queries.first_row(c, table, wanted)


def delete(c: Coder, table: Table, row: Node) -> Value:
    c.does("writes")
    c.footprint.writes.add((table.name, ROWS))
    return c.op(Op.DELETE, NOTHING, table.number, calls.typed(c, row, row_of(table.name)))


def clear(c: Coder, table: Table) -> Value:
    c.does("writes")
    with comprehensions.looping(c, queries.all_rows(c, table)) as (row, _, _):
        c.footprint.writes.add((table.name, ROWS))
        c.op(Op.DELETE, NOTHING, table.number, row)
    return c.constant(None)


def search(c: Coder, table: Table, words: Node, match: Node | None = None) -> Value:
    mode = expressions.value(c, match).literal if match else "all"
    if not table.searched:
        raise Mistake(f"{table.name} cannot be searched", "list its text columns under `search`")
    if mode not in ("all", "any", "prefix"):
        raise Mistake("match is not a known way to search", 'write "all", "any" or "prefix"')
    c.scans(table.name, mask_of(table.searched) | EXISTS)
    c.footprint.reads |= {(table.name, name) for name in (ROWS, *(k.name for k in table.searched))}
    index = c.unit.index(table, mode == "prefix") << 1 | (mode != "any")
    return c.op(Op.SEARCH, list_of(row_of(table.name)), calls.typed(c, words, TEXT), index)


TABLE_METHODS: dict[str, Callable[..., Value]] = {
    method.__name__: method for method in (insert, upsert, get, delete, clear, search)
}


def text_method(c: Coder, text: Value, name: str, nodes: list[Node]) -> Value:
    result, kinds, spare = TEXT_METHODS[name]
    if not len(kinds) - spare <= len(nodes) <= len(kinds):
        raise Mistake(f"wrong arguments for {name}()", f"it takes ({', '.join(map(str, kinds))})")
    if name == "join":
        return c.op(Op.JOIN, TEXT, text, coerce(c, calls.listed(c, nodes[0]), kinds[0]))
    if name in AFFIXES and isinstance(nodes[0], ast.Tuple):
        affixes = calls.typed(c, ast.List(nodes[0].elts), list_of(TEXT))
        either = f"any({AFFIXES[name]} for affix in affixes)"
        return expressions.expand(c, either, text=text, affixes=affixes)
    arguments = [calls.typed(c, node, kind) for node, kind in zip(nodes, kinds, strict=False)]
    if name in SIDES:
        return c.op(Op.TRIM, TEXT, text, c.pack([arguments[0] if arguments else NONE, SIDES[name]]))
    if name == "split":
        return c.op(Op.SPLIT, result, text, c.pack([*arguments, *[NONE, -1][len(arguments) :]]))
    if name == "splitlines":
        return c.op(Op.LINES, result, text)
    if name == "replace":
        old, new = arguments
        pieces = "text.split(old)" + " if old else [''] + list(text) + ['']" * (not old.literal)
        return expressions.expand(c, f"new.join({pieces})", text=text, old=old, new=new)
    if name in AFFIXES:
        return expressions.expand(c, AFFIXES[name], text=text, affix=arguments[0])
    if name in ("lower", "upper"):
        return c.op(Op.RECASE, TEXT, text, Casing[name.upper()])
    if name == "find":
        return c.op(Op.FIND, INT, text, arguments[0])
    if name in KINDS:
        in_ascii = c.op(Op.IS_ALL_OF, optional(result), text, KINDS[name])
        return or_else(c, in_ascii, lambda: c.python(name, result, text))
    return c.python(name, result, text, *arguments)


def sequence_method(c: Coder, target: Node, items: Value, name: str, nodes: list[Node]) -> Value:
    if len(nodes) != (name != "clear"):
        raise Mistake(
            f"wrong arguments for {name}()", "give it one item" if not nodes else "give fewer"
        )
    kind, item = item_type(items.type), expressions.value(c, nodes[0]) if nodes else items
    if name not in ("extend", "clear") and not merged(kind, item.type):
        item = coerce(c, item, kind)
    if name == "index":
        position = c.op(Op.POSITION, INT, items, item)
        c.fault_unless(Op.JUMP_OTHER, position, -1, Fault.NO_SUCH_ITEM)
        return position
    if name in READERS:
        return expressions.expand(c, READERS[name], xs=items, x=item)
    if name in ("append", "add"):
        if not may_be_none(kind) and kind.kind != "any":
            item = coerce(c, item, merged(kind, required(item.type)) or kind)
        wider = Type(items.type.kind, items=(merged(kind, item.type) or kind,))
        changed = c.op(Op.APPEND if name == "append" else Op.INCLUDE, wider, items, item)
    else:
        changed = expressions.expand(c, CHANGERS[items.type.kind][name], xs=items, x=item)
    statements.assign(c, target, changed)
    return c.constant(None)


def call(c: Coder, node: ast.Call, method: ast.Attribute) -> Value:
    name = method.attr
    if (table := members.table_named(c, method.value)) and name in TABLE_METHODS:
        return calls.apply(name, TABLE_METHODS[name], node, c, table)
    if table:
        raise Mistake(f"a table has no method {name!r}", suggest(name, TABLE_METHODS))
    if node.keywords:
        raise Mistake(f"{name}() takes no keywords", "give the arguments in order")
    if isinstance(method.value, ast.Dict) and name == "get" and len(node.args) in (1, 2):
        key, default, *_ = *node.args, ast.Constant(None)
        return members.dictionary(c, method.value, key, default)
    changes = any(name in changers for changers in CHANGERS.values())
    if changes and node is not c.statement:
        raise Mistake(f"{name}() gives no value", "make it a statement of its own, in `do`")
    target = statements.pinned(c, method.value) if changes else method.value
    owner = c.present(expressions.value(c, target))
    kind = owner.type.kind
    if name not in METHODS.get(kind, []):
        advice = suggest(name, METHODS.get(kind, ()), INSTEAD.get(kind, ""))
        raise Mistake(f"{owner.type} has no method {name!r}", advice)
    if kind == "text":
        return text_method(c, owner, name, node.args)
    if kind == "date":
        return c.op(Op.DATE_PART, INT, owner, DatePart.WEEKDAY)
    return sequence_method(c, target, owner, name, node.args)
