"""Statements to instructions."""

import ast
from dataclasses import replace

from simdom.compiler import comprehensions, expressions, members, methods, operators, source
from simdom.compiler.assembly import Label
from simdom.compiler.coder import Coder
from simdom.compiler.conversions import coerce, to_text
from simdom.compiler.kinds import NOTHING, merged, optional
from simdom.compiler.unit import Reported, Value
from simdom.engine.codes import Op
from simdom.engine.values import NONE
from simdom.pack.problems import Mistake
from simdom.pack.tree import Code
from simdom.pack.types import Type, read_type


def run_block(c: Coder, code: Code | None) -> None:
    """Compile `do` or `setup`, and report each statement's mistake."""
    if code:
        with c.unit.reporting(code), c.within(code):
            block(c, source.statements(code))


def block(c: Coder, nodes: list[ast.stmt]) -> None:
    for node in nodes:
        if c.origin is None:
            statement(c, node)
            continue
        with c.unit.reporting(c.origin), c.within(c.origin):
            try:
                statement(c, node)
            except (Mistake, Reported):
                for part in ast.walk(node):
                    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                        give_up_on(c, part.id)
                raise


def lasting(c: Coder) -> dict:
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
    else:
        kind, register = value.type, c.register()
        c.move_earlier(c.label, register, NONE)  # so that it never holds another episode's value
    c.move(register, coerce(c, value, kind))
    c.names[name] = Value(register, kind)


def set_name(c: Coder, name: str, value: Value) -> None:
    variable = None if name in c.names else expressions.variable_named(c, name)
    if name in c.unit.tables and not variable and name not in c.names:
        raise Mistake(f"{name} is a table", "choose another name")
    if not variable and c.keeps_variables and name not in c.names:
        variable = lasting(c)[name] = c.unit.add_variable(value.type, NONE, declared=False)
    if not variable:
        set_local(c, name, value)
        return
    c.does("assigns")
    if not variable.writable:
        raise Mistake(f"{name} cannot be set", "choose another name")
    if not variable.declared and c.keeps_variables:
        variable.type = widened(variable.type, value.type)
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
            replaced = "xs[i]\nxs[:i] + [x] + xs[i:][1:]"
            assign(c, owner, expressions.expand(c, replaced, xs=xs, i=i, x=value))
        case _:
            raise Mistake("this cannot be assigned to", "assign to a name or a row's column")


def update(c: Coder, node: ast.AugAssign) -> None:
    target = node.target
    if isinstance(target, ast.Attribute) and not members.field_named(c, target, "fields"):
        c.names["_owner"] = expressions.value(c, target.value)  # worked out once
        target = ast.Attribute(ast.Name("_owner"), target.attr)
    left = expressions.value(c, target)
    assign(c, target, operators.binary(c, node.op, left, expressions.value(c, node.value)))


def loop(c: Coder, node: ast.For) -> None:
    with comprehensions.looping(c, expressions.value(c, node.iter)) as (item, turn, done):
        names = source.names_in(node.target)
        outer = {name: c.names[name] for name in names if name in c.names}
        comprehensions.bind(c, node.target, item)
        with c.having(loops=[*c.loops, (turn, done)]):
            block(c, node.body)
        for name in names:
            del c.names[name]
        c.names |= outer


def statement(c: Coder, node: ast.stmt) -> None:
    c.reach(node)
    match node:
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            raise Mistake("this comparison does nothing", "to assign, write a single =")
        case ast.Expr(value=inner):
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
        case ast.If(test=test, body=body, orelse=orelse):
            otherwise, done = Label(), Label()
            expressions.branch(c, test, otherwise, False)
            block(c, body)
            c.jump(done)
            c.mark(otherwise)
            block(c, orelse)
            c.mark(done)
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
        case _:
            shown = ast.unparse(node).splitlines()[0][:40]
            raise Mistake(f"{shown!r} cannot be used here", "use assignment, `if`, `for` or a call")


def let(c: Coder, code: Code) -> None:
    """Bind the names of an `s-let`. Each remembers the cells that it was read from."""
    with c.unit.reporting(code), c.within(code):
        for node in source.statements(code, "\n".join(map(str.strip, code.text.splitlines()))):
            if not isinstance(node, ast.Assign | ast.AnnAssign) or not node.value:
                raise Mistake("s-let holds only assignments", "write name = value")
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            bound = dict.fromkeys(name for target in targets for name in source.names_in(target))
            try:
                with c.showing() as cells:
                    value = expressions.value(c, node.value)
            except (Mistake, Reported):
                c.names |= bound
                raise
            if isinstance(node, ast.AnnAssign):
                value = coerce(c, value, read_type(node.annotation, c.unit.tables))
            is_shown = value.type.kind not in ("row", "list", "set")
            for target in targets:
                comprehensions.bind(c, target, replace(value, cells=tuple(cells) * is_shown))
