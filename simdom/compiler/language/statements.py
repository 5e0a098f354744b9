"""Statements to instructions."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from simdom.compiler.assembly import Label
from simdom.compiler.declarations import RESERVED
from simdom.compiler.language import (
    comprehensions,
    expressions,
    members,
    methods,
    operators,
    source,
)
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import coerce, to_text
from simdom.compiler.language.type_rules import ANY, NOTHING, list_of, merged, optional
from simdom.compiler.unit import Reported, Value, Variable
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import NONE
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code
from simdom.pack.types import Type, read_type

DEEPEST_LOOP = 8
MOST_PASSES = 4  # over a loop's body, for its variables' types to settle


def run_block(c: Coder, code: Code | None) -> None:
    """Compile `do` or `setup`, and report each statement's mistake."""
    if code:
        with c.unit.reporting(code), c.within(code):
            block(c, source.statements(c.unit, code))


def block(c: Coder, nodes: list[ast.stmt]) -> None:
    for node in nodes:
        with carrying_on(c, node):
            statement(c, node)


@contextmanager
def carrying_on(c: Coder, node: ast.AST) -> Iterator[None]:
    """Report a mistake made inside, and give up on the names that `node` would have set."""
    if c.origin is None:
        yield
        return
    with c.unit.reporting(c.origin), c.within(c.origin):
        try:
            yield
        except (Mistake, Reported):
            for name in source.assigned_in(node):
                give_up_on(c, name)
            raise


def lasting(c: Coder) -> dict[str, Variable | None]:
    return c.task.variables if c.task else c.unit.variables


def give_up_on(c: Coder, name: str) -> None:
    """Keep a name's mistake from being reported again at each use."""
    if name not in c.names and name not in c.unit.variables and name not in lasting(c):
        (lasting(c) if c.keeps_variables else c.names)[name] = None


def widened(held: Type, given: Type) -> Type:
    """A variable may turn out to be optional, or to hold the items that an empty list lacked."""
    both = merged(held, given)
    return both if both and (held.kind, given.kind) != ("bool", "int") else held


def set_local(c: Coder, name: str, value: Value) -> None:
    if local := c.names.get(name):
        kind = widened(local.type, value.type)
        register = local.register
        if kind.kind in ("bool", "int") and value.type.kind in ("float", "money"):
            advice = f"start it as one, with `{name}: {value.type} = 0`"
            raise Mistake(f"{name} holds {kind}, so it cannot take {value.type}", advice)
    else:
        kind, register = value.type, c.register()
        c.move_earlier(c.label, register, NONE)  # so that it never holds another episode's value
        c.doubtful.add(register)
    c.move(register, coerce(c, value, kind))
    c.names[name] = Value(register, kind)
    c.assigned.add(name)


def set_name(c: Coder, name: str, value: Value) -> None:
    variable = None if name in c.names else expressions.variable_named(c, name)
    if name in c.unit.tables and not variable and name not in c.names:
        raise Mistake(f"{name} is a table", "choose another name")
    if name in RESERVED and name not in c.names:
        raise Mistake(f"{name} cannot be set", "choose another name")
    if not variable and c.keeps_variables and name not in c.names and not name.startswith("_"):
        variable = lasting(c)[name] = c.unit.add_variable(value.type, NONE, declared=False)
    if not variable:
        set_local(c, name, value)
        return
    c.does("assigns")
    if not variable.writable:
        raise Mistake(f"{name} cannot be set", "choose another name")
    if not variable.declared and c.keeps_variables:
        variable.type = widened(variable.type, value.type)
    c.footprint.stores.add(variable.offset)
    c.emit(Op.STORE, variable.offset, coerce(c, value, variable.type).register)


def assign(c: Coder, target: ast.expr, value: Value) -> None:
    if name := members.field_named(c, target, "fields"):
        c.does("assigns")
        c.op(Op.SET_FIELD, NOTHING, members.live_field(c, name), to_text(c, value))
        return
    match target:
        case ast.Name(id=variable):
            set_name(c, variable, value)
        case ast.Tuple() | ast.List():
            for part, item in list(comprehensions.unpack(c, target, value)):
                assign(c, part, item)
        case ast.Attribute(value=owner, attr=column):
            row = expressions.value(c, owner)
            if row.type.kind != "row":
                raise Mistake(f"{row.type} has no columns", "only a row's columns can be set")
            methods.write(c, row, column, value)
        case ast.Subscript(value=owner, slice=index) if not isinstance(index, ast.Slice):
            xs, i = expressions.value(c, owner), expressions.value(c, index)
            if xs.type.kind != "list":
                raise Mistake(f"an item of {xs.type} cannot be set", "make a new value instead")
            if not merged(xs.type.items[0], value.type):
                value = coerce(c, value, xs.type.items[0])
            replaced = "xs[i]\nxs[:i] + [x] + xs[i:][1:]"
            assign(c, owner, expressions.expand(c, replaced, xs=xs, i=i, x=value))
        case _:
            raise Mistake("this cannot be assigned to", "assign to a name or a row's column")


def pinned(c: Coder, target: ast.expr) -> ast.expr:
    """A target that is to be read and then written, with its row and indexes worked out once."""

    def once(node: ast.expr) -> ast.Name:
        value, name = expressions.value(c, node), f"_pinned_{c.used}_{len(c.names)}"
        c.names[name] = value
        return ast.Name(name)

    match target:
        case ast.Attribute(value=ast.Name()) | ast.Subscript(slice=ast.Slice() | ast.Constant()):
            return target
        case ast.Attribute(value=row, attr=column):
            return ast.Attribute(once(row), column)
        case ast.Subscript(value=items, slice=index):
            return ast.Subscript(pinned(c, items), once(index))
    return target


def update(c: Coder, node: ast.AugAssign) -> None:
    target = pinned(c, node.target)
    left = expressions.value(c, target)
    assign(c, target, operators.binary(c, node.op, left, expressions.value(c, node.value)))


def choose(c: Coder, node: ast.If) -> None:
    otherwise, done = Label(), Label()
    with carrying_on(c, ast.Pass()):
        expressions.branch(c, node.test, otherwise, False)
    with c.having(assigned=(in_body := set(c.assigned))):
        block(c, node.body)
    c.jump(done)
    c.mark(otherwise)
    block(c, node.orelse)
    c.mark(done)
    c.assigned &= in_body


def loop_once(c: Coder, node: ast.For) -> None:
    names, items = source.names_in(node.target), None
    outer = {name: c.names[name] for name in names if name in c.names}
    with carrying_on(c, ast.Pass()):
        items = comprehensions.iterable(c, expressions.value(c, node.iter))
    with comprehensions.looping(c, items or c.pack([], list_of(ANY))) as (item, turn, done):
        c.names |= dict.fromkeys(names)
        if items:
            with carrying_on(c, ast.Pass()):
                comprehensions.bind(c, node.target, item)
        with c.having(loops=[*c.loops, (turn, done)], assigned=set(c.assigned)):
            block(c, node.body)
    for name in names:
        del c.names[name]
    c.names |= outer


def types_held(c: Coder) -> dict[str, Type | None]:
    return {name: held.type if held else None for name, held in (lasting(c) | c.names).items()}


def loop(c: Coder, node: ast.For) -> None:
    """A later turn sees what an earlier one assigned, so a widened type means compiling again."""
    if len(c.loops) == DEEPEST_LOOP:
        raise Mistake(f"loops are nested more than {DEEPEST_LOOP} deep", "move some to a function")
    start, reported = Label(), len(c.unit.problems)
    c.mark(start)
    for _ in range(MOST_PASSES):
        before = types_held(c)
        loop_once(c, node)
        after = types_held(c)
        if not c.origin or all(after[name] == kind for name, kind in before.items()):
            return
        del c.steps[c.steps.index(start) + 1 :]
        for scope in (c.names, lasting(c)):
            for name in scope.keys() - before.keys():
                del scope[name]
        lines = range(c.origin.line + node.lineno - 1, c.origin.line + (node.end_lineno or 0))
        c.unit.problems[reported:] = [
            problem
            for problem in c.unit.problems[reported:]
            if problem.file != c.origin.file or problem.line not in lines
        ]
        c.reach(node)
    raise Mistake("a variable's type changes on every turn of this loop", "keep it to one type")


def statement(c: Coder, node: ast.stmt) -> None:
    c.reach(node)
    match node:
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            raise Mistake("this comparison does nothing", "to assign, write a single =")
        case ast.Expr(value=inner):
            c.statement = inner
            expressions.value(c, inner)
        case ast.Assign(targets=targets, value=inner):
            value = expressions.value(c, inner)
            for target in targets:
                assign(c, target, value)
        case ast.AnnAssign(target=target, annotation=annotation, value=ast.expr() as inner):
            kind = read_type(annotation, c.unit.tables)
            assign(c, target, coerce(c, expressions.value(c, inner), kind))
        case ast.AugAssign():
            update(c, node)
        case ast.If():
            choose(c, node)
        case ast.For(orelse=[]):
            loop(c, node)
        case ast.Break() | ast.Continue() if c.loops:
            c.jump(c.loops[-1][isinstance(node, ast.Break)])
        case ast.Return(value=inner) if c.function:
            value = expressions.value(c, inner) if inner else c.constant(None)
            result = c.function.result
            kind = optional(result) if result.kind == "none" else result
            c.emit(Op.BACK, c.function.registers[-1], coerce(c, value, kind).register)
        case ast.Pass():
            pass
        case ast.While():
            raise Mistake("`while` could run for ever", "use `for` over a range, with `break`")
        case _:
            shown = source.shown(node)
            raise Mistake(f"{shown!r} cannot be used here", "use assignment, `if`, `for` or a call")


def let(c: Coder, code: Code) -> None:
    """Bind the names of an `s-let`. Each remembers the cells that it was read from."""
    with c.unit.reporting(code), c.within(code):
        for node in source.statements(
            c.unit, code, "\n".join(map(str.strip, code.text.splitlines()))
        ):
            with c.unit.reporting(code), c.within(code):
                try:
                    let_one(c, node)
                except (Mistake, Reported):
                    c.names |= dict.fromkeys(source.assigned_in(node))
                    raise


def let_one(c: Coder, node: ast.stmt) -> None:
    c.reach(node)
    if not isinstance(node, ast.Assign | ast.AnnAssign) or not node.value:
        raise Mistake("s-let holds only assignments", "write name = value")
    with c.showing() as cells:
        value = expressions.value(c, node.value)
    if isinstance(node, ast.AnnAssign):
        value = coerce(c, value, read_type(node.annotation, c.unit.tables))
    is_shown = value.type.kind not in ("row", "list", "set")
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        comprehensions.bind(c, target, replace(value, cells=tuple(cells) * is_shown))
