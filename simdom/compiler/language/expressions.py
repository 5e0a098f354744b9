"""Expressions to instructions."""

import ast
from collections.abc import Callable
from dataclasses import replace

from simdom.compiler.assembly import Label
from simdom.compiler.language import calls, comprehensions, members, operators, source, statements
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import coerce, common_type, join, to_text
from simdom.compiler.language.queries import all_rows
from simdom.compiler.language.type_rules import (
    ANY,
    BOOL,
    DATE,
    INT,
    list_of,
    may_be_none,
    required,
    set_of,
    tuple_of,
)
from simdom.compiler.unit import Reported, Value, Variable
from simdom.engine.expressions.instructions import SIGN_BIT, Op, Register
from simdom.pack.problems import Mistake, suggest
from simdom.pack.trees.tree import Code
from simdom.pack.types import Type

FOREIGN = {"true": "True", "false": "False", "null": "None", "none": "None", "nil": "None"}
INSTEAD: dict[type, str] = {
    ast.Dict: "look a key up where the dict is written, as in {...}[key], or use a table",
    ast.DictComp: "use a list of tuples, or a table",
    ast.Lambda: "a lambda can only be a `key`; define a function in functions.py",
    ast.NamedExpr: "name the value with s-let, or in a statement of its own",
    ast.Starred: "join lists with +",
}


def compile_value(c: Coder, code: Code, wanted: Type = ANY) -> Value:
    with c.within(code):
        return coerce(c, value(c, source.expression(c.unit, code)), wanted)


def compile_test(c: Coder, code: Code, otherwise: Label) -> None:
    """Go on if the expression is true, and else jump."""
    with c.within(code):
        branch(c, source.expression(c.unit, code), otherwise, False)


def expand(c: Coder, text: str, /, **values: Value) -> Value:
    """Compile a few lines of the language itself. The last is the result."""
    *body, last = source.macro(text)
    with (
        c.having(names=dict(values), assigned=set(values), loops=[], task=None),
        c.having(origin=None, keeps_variables=False),
    ):
        for statement in body:
            statements.statement(c, statement)
        assert isinstance(last, ast.Expr)
        return value(c, last.value)


def variable_named(c: Coder, name: str) -> Variable | None:
    is_in_reach = c.takes is None or name in c.takes
    for scope in (c.task.variables if c.task and is_in_reach else {}, c.unit.variables):
        if name in scope:
            if scope[name] is None:
                raise Reported
            return scope[name]
    return None


def is_bound(c: Coder, name: str) -> bool:
    return name in c.names or variable_named(c, name) is not None


def name_value(c: Coder, name: str) -> Value:
    if name in c.names:
        if (local := c.names[name]) is None:
            raise Reported
        for recorder in c.recorders if local.word is None else ():
            recorder.registers.add(local.register)
        if local.register in c.doubtful and name not in c.assigned and not may_be_none(local.type):
            c.emit(Op.PRESENT, Register.DISCARD, local.register)
        for cell in local.cells:
            c.show(cell)
        return local
    if variable := variable_named(c, name):
        return c.load(variable)
    if name in c.unit.tables:
        return all_rows(c, c.unit.tables[name])
    if name == "today":
        return c.word(c.unit.pack.site.today.toordinal(), DATE)
    if name in c.unit.functions or name in calls.FUNCTIONS:
        raise Mistake(f"{name} is a function", f"call it: {name}(...)")
    if c.task and name in c.task.variables:
        raise Mistake(f"these rules do not take {name!r}", "declare it under their `takes`")
    known = [*c.names, *(c.task.variables if c.task else ()), *c.unit.variables, *c.unit.tables]
    if name in FOREIGN:
        raise Mistake(f"there is no {name!r} here", f"write {FOREIGN[name]}")
    known = [other for other in known if not other.startswith("_")]
    advice = f"if it is text, put it in quotes: \"'{name}'\""
    raise Mistake(f"there is no {name!r} here", suggest(name, [*known, "today"], advice))


def sequence(c: Coder, nodes: list[ast.expr]) -> Value:
    items = [value(c, node) for node in nodes]
    kind = common_type(c, items, ANY)
    return c.pack([coerce(c, item, kind) for item in items], list_of(kind))


def formatted(c: Coder, node: ast.expr) -> Value:
    if not isinstance(node, ast.FormattedValue):
        return value(c, node)
    spec = value(c, node.format_spec).literal if node.format_spec else ""
    if node.conversion != -1 or not isinstance(spec, str):
        raise Mistake("an f-string takes only a fixed format", "write it like {x:,} or {x:.1f}")
    return to_text(c, value(c, node.value), spec)


def either(c: Coder, arms: list[Callable[[Label], Value]]) -> Value:
    """The value of the first arm that does not jump to the label that it is given."""
    result, done, ends = c.register(), Label(), []
    for number, arm in enumerate(arms):
        following, end = Label(), Label()
        with c.having(conditional=c.conditional or number > 0):
            ends.append((arm(following), end))
        c.mark(end)
        c.mark(following)
    kind = common_type(c, [given for given, _ in ends], ANY)
    for number, (given, end) in enumerate(ends):  # only now is it known how each must convert
        with c.having(steps=[], cells=None):
            c.move(result, coerce(c, given, kind))
            if number < len(ends) - 1:
                c.jump(done)
            ending = c.steps
        c.insert(end, ending)
    c.mark(done)
    return Value(result, kind)


def conditional(c: Coder, node: ast.IfExp) -> Value:
    def first(otherwise: Label) -> Value:
        branch(c, node.test, otherwise, False)
        with c.having(conditional=True):
            return value(c, node.body)

    return either(c, [first, lambda _: value(c, node.orelse)])


def boolean(c: Coder, node: ast.BoolOp) -> Value:
    is_or = isinstance(node.op, ast.Or)

    def arm(operand: ast.expr) -> Callable[[Label], Value]:
        def compile_arm(following: Label) -> Value:
            given = value(c, operand)
            if operand is node.values[-1]:
                return given
            c.emit(Op.JUMP_UNLESS if is_or else Op.JUMP_IF, given.register, c=following)
            return replace(given, type=required(given.type)) if is_or else given

        return compile_arm

    try:
        return either(c, [arm(operand) for operand in node.values])
    except Mistake as mistake:
        if mistake.cause.endswith("do not go together"):
            raise Mistake(mistake.cause, "for a yes or no, put bool(...) around it") from None
        raise


def as_bool(c: Coder, node: ast.expr) -> Value:
    result, done = c.copy(c.constant(False)), Label()
    branch(c, node, done, False)
    c.move(result.register, c.constant(True))
    c.mark(done)
    return Value(result.register, BOOL)


def small_numbers(c: Coder, tests: list[ast.expr]) -> tuple[str, int] | None:
    """For `n == 1 or n == 4`, where `n` is a variable: its name, and a bit for each number."""
    names, mask = set(), 0
    for test in tests:
        match test:
            case ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(int(number))]):
                names.add(name)
                mask |= 1 << min(number, SIGN_BIT)
            case _:
                return None
    variable = None if name in c.names else variable_named(c, name)
    fits = len(names) == 1 and variable and variable.type == INT and mask < 1 << SIGN_BIT
    return (name, mask) if fits else None


def branch(c: Coder, node: ast.expr, label: Label, when: bool) -> None:
    """Jump to `label` if the expression's truth is `when`."""
    c.reach(node)
    match node:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            branch(c, operand, label, not when)
        case ast.BoolOp(op=ast.Or(), values=tests) if among := small_numbers(c, tests):
            name, mask = among
            c.emit(Op.JUMP_AMONG, name_value(c, name).register, mask if when else ~mask, label)
        case ast.BoolOp(op=op, values=operands):
            decisive, past = isinstance(op, ast.Or), Label()
            for number, operand in enumerate(operands):
                with c.having(conditional=c.conditional or number > 0):
                    if when == decisive or number == len(operands) - 1:
                        branch(c, operand, label, when)
                    else:
                        branch(c, operand, past, decisive)
            c.mark(past)
        case ast.Compare():
            operators.comparison(c, node, label, when)
        case _:
            c.emit(Op.JUMP_IF if when else Op.JUMP_UNLESS, value(c, node).register, c=label)


def value(c: Coder, node: ast.expr) -> Value:
    c.reach(node)
    match node:
        case ast.Constant(value=literal):
            return c.constant(literal)
        case ast.Name(id=name):
            return name_value(c, name)
        case ast.Attribute():
            return members.attribute(c, node)
        case ast.Subscript():
            return members.subscript(c, node)
        case ast.Call():
            return calls.call(c, node)
        case ast.BinOp(left=left, op=op, right=right):
            return operators.binary(c, op, value(c, left), value(c, right))
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return as_bool(c, node)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return operators.signed(c, value(c, operand), isinstance(sign, ast.USub))
        case ast.BoolOp():
            return boolean(c, node)
        case ast.IfExp():
            return conditional(c, node)
        case ast.JoinedStr(values=parts):
            with c.having(origin=None):
                return join(c, [formatted(c, part) for part in parts])
        case ast.List(elts=items):
            return sequence(c, items)
        case ast.Set(elts=items):
            listed = sequence(c, items)
            return c.op(Op.DISTINCT, set_of(listed.type.items[0]), listed)
        case ast.Tuple(elts=items):
            values = [value(c, item) for item in items]
            return c.pack(values, tuple_of([part.type for part in values]))
        case ast.ListComp() | ast.GeneratorExp() | ast.SetComp():
            return comprehensions.collect(c, node)
    advice = INSTEAD.get(type(node), "see Expressions in the pack reference")
    raise Mistake(f"{source.shown(node)!r} is not in the pack language", advice)
