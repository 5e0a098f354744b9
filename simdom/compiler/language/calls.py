"""Calls, and the built-in functions, which take their arguments uncompiled."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from simdom.compiler.assembly import Label
from simdom.compiler.footprints import ROWS
from simdom.compiler.language import comprehensions, expressions, functions, members, methods
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import coerce, exact_money, parse, to_text
from simdom.compiler.language.patterns import pattern_problem
from simdom.compiler.language.type_rules import (
    ANY,
    BOOL,
    DATE,
    FLOAT,
    INT,
    MONEY,
    NOTHING,
    NUMBERS,
    TEXT,
    item_type,
    list_of,
    optional,
    set_of,
)
from simdom.compiler.unit import Value
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.image import EXISTS
from simdom.pack.problems import Mistake, suggest
from simdom.pack.types import Type

Node = ast.expr
FUNCTIONS: dict[str, Callable[..., Value]] = {}
_signature = cache(inspect.signature)


def builtin(function: Callable[..., Value]) -> Callable[..., Value]:
    FUNCTIONS[function.__name__.rstrip("_")] = function
    return function


def keywords_of(node: ast.Call) -> dict[str, Node]:
    keywords = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
    if len(keywords) < len(node.keywords):
        raise Mistake("an argument is repeated, or given with **", "name each one once")
    return keywords


def apply(name: str, function: Callable[..., Value], node: ast.Call, *first: object) -> Value:
    """Call one of the compiler's functions with a call's arguments, if they fit."""
    keywords = keywords_of(node)
    try:
        _signature(function).bind(*first, *node.args, **keywords)
    except TypeError as error:
        names = list(_signature(function).parameters)[len(first) :]
        raise Mistake(f"{name}(): {error}", f"it takes ({', '.join(names)})") from None
    return function(*first, *node.args, **keywords)


def call(c: Coder, node: ast.Call) -> Value:
    match node.func:
        case ast.Attribute():
            return methods.call(c, node, node.func)
        case ast.Name(id=name) if name in FUNCTIONS:
            return apply(name, FUNCTIONS[name], node, c)
        case ast.Name(id=name) if name in c.unit.functions:
            return functions.call(c, c.unit.functions[name], node)
        case ast.Name(id=name):
            if expressions.is_bound(c, name) or name in c.unit.tables:
                raise Mistake(f"{name} is not a function", "take the brackets away")
            advice = suggest(name, [*FUNCTIONS, *c.unit.functions], "define it in functions.py")
            raise Mistake(f"there is no function {name!r}", advice)
    raise Mistake("only a named function can be called", "define one in functions.py")


def typed(c: Coder, node: Node, kind: Type) -> Value:
    return coerce(c, expressions.value(c, node), kind)


def listed(c: Coder, node: Node) -> Value:
    return comprehensions.iterable(c, expressions.value(c, node))


def number(c: Coder, node: Node) -> Value:
    value = c.present(expressions.value(c, node))
    if value.type.kind not in NUMBERS:
        raise Mistake(f"a number is needed here, not {value.type}", "convert with int(...)")
    return value


@builtin
def len_(c: Coder, items: Node, /) -> Value:
    if table := members.table_named(c, items):
        c.scans(table.name, EXISTS)
        c.footprint.reads.add((table.name, ROWS))
        return c.op(Op.COUNT, INT, table.number, c.unit.base_rows(table))
    value = c.present(expressions.value(c, items))
    if value.type.kind not in ("text", "tuple"):
        item_type(value.type)
    return c.op(Op.CHARACTERS if value.type.kind == "text" else Op.LENGTH, INT, value)


@builtin
def sum_(c: Coder, items: Node, /, start: Node | None = None) -> Value:
    total = comprehensions.total(c, items)
    return expressions.expand(c, "a + b", a=number(c, start), b=total) if start else total


def _extreme(sign: int) -> Callable[..., Value]:
    def extreme(
        c: Coder, first: Node, /, *rest: Node, key: Node | None = None, default: Node | None = None
    ) -> Value:
        if len(rest) == 1 and not key:
            a, b = expressions.value(c, first), expressions.value(c, rest[0])
            return expressions.expand(c, f"b if b {'<' if sign > 0 else '>'} a else a", a=a, b=b)
        items = ast.List([first, *rest]) if rest else first
        return comprehensions.extreme(c, items, comprehensions.key_function(c, key), sign, default)

    return extreme


FUNCTIONS.update(min=_extreme(1), max=_extreme(-1))


@builtin
def sorted_(
    c: Coder, items: Node, /, *, key: Node | None = None, reverse: Node | None = None
) -> Value:
    direction = c.word(1)
    if reverse:
        direction = expressions.value(c, ast.IfExp(reverse, ast.Constant(-1), ast.Constant(1)))
    return comprehensions.sort(c, items, comprehensions.key_function(c, key), direction)


@builtin
def reversed_(c: Coder, items: Node, /) -> Value:
    value = listed(c, items)
    return c.op(Op.REVERSE, value.type, value)


@builtin
def any_(c: Coder, items: Node, /) -> Value:
    return comprehensions.exists(c, items, True)


@builtin
def all_(c: Coder, items: Node, /) -> Value:
    return c.op(Op.SUBTRACT, BOOL, 1, comprehensions.exists(c, items, False))


@builtin
def next_(c: Coder, items: Node, default: Node | None = None, /) -> Value:
    return comprehensions.first(c, items, default)


@builtin
def abs_(c: Coder, value: Node, /) -> Value:
    return expressions.expand(c, "0 - x if x <= 0 else +x", x=number(c, value))


@builtin
def round_(c: Coder, value: Node, digits: Node | None = None, /) -> Value:
    x = number(c, value)
    if x.type.kind == "money":
        unit = expressions.expand(
            c, "10 ** max(2 - n, 0)", n=typed(c, digits or ast.Constant(0), INT)
        )
        units = c.op(Op.ROUND_DIVIDE, INT, x, unit)
        return c.op(Op.MULTIPLY, MONEY, units, unit) if digits else units
    if digits:
        return c.python("round", FLOAT if x.type == FLOAT else INT, x, typed(c, digits, INT))
    return c.python("round", INT, x)


@builtin
def range_(c: Coder, first: Node, end: Node | None = None, step: Node | None = None, /) -> Value:
    bounds = [first, end] if end else [ast.Constant(0), first]
    start, *rest = (typed(c, node, INT) for node in (*bounds, step or ast.Constant(1)))
    return c.op(Op.RANGE, list_of(INT), start, c.pack(rest))


@builtin
def enumerate_(c: Coder, items: Node, /, start: Node | None = None) -> Value:
    xs, first = listed(c, items), typed(c, start or ast.Constant(0), INT)
    return expressions.expand(c, "[(n + i, xs[i]) for i in range(len(xs))]", xs=xs, n=first)


@builtin
def zip_(c: Coder, first: Node, /, *rest: Node) -> Value:
    lists = {f"x{i}": listed(c, node) for i, node in enumerate((first, *rest))}
    items, lengths = "".join(f"{x}[i], " for x in lists), "".join(f"len({x}), " for x in lists)
    return expressions.expand(c, f"[({items}) for i in range(min([{lengths}]))]", **lists)


@builtin
def list_(c: Coder, items: Node | None = None, /) -> Value:
    return listed(c, items or ast.List([]))


@builtin
def set_(c: Coder, items: Node | None = None, /) -> Value:
    value = list_(c, items)
    return coerce(c, value, set_of(value.type.items[0]))


@builtin
def str_(c: Coder, value: Node, /) -> Value:
    return to_text(c, expressions.value(c, value))


@builtin
def bool_(c: Coder, value: Node, /) -> Value:
    return expressions.as_bool(c, value)


@builtin
def int_(c: Coder, value: Node, /) -> Value:
    x = expressions.value(c, value)
    if x.type.kind == "text":
        return parse(c, x, INT)
    if x.type.kind == "money":
        cents = replace(c.present(x), type=INT)
        return expressions.expand(c, "x // 100 if x >= 0 else -(-x // 100)", x=cents)
    return c.op(Op.TRUNCATE, INT, c.present(x)) if x.type.kind == "float" else coerce(c, x, INT)


@builtin
def float_(c: Coder, value: Node, /) -> Value:
    x = expressions.value(c, value)
    if x.type.kind == "money":
        return expressions.expand(c, "x / 100", x=replace(c.present(x), type=INT))
    return parse(c, x, FLOAT) if x.type.kind == "text" else coerce(c, x, FLOAT)


@builtin
def money(c: Coder, value: Node, /) -> Value:
    x = expressions.value(c, value)
    if x.type.kind == "float":
        return exact_money(c, x) or c.op(Op.SCALE, MONEY, 100, c.present(x))
    return parse(c, x, MONEY) if x.type.kind == "text" else coerce(c, x, MONEY)


@builtin
def date(c: Coder, year: Node, month: Node | None = None, day: Node | None = None) -> Value:
    if month and day:
        first, *rest = (typed(c, part, INT) for part in (year, month, day))
        return c.op(Op.DATE, DATE, first, c.pack(rest))
    if month or day:
        raise Mistake("this date is not whole", 'write date(2026, 3, 2) or date("2026-03-02")')
    return parse(c, typed(c, year, optional(TEXT)), DATE)


@builtin
def matches(c: Coder, pattern: Node, text: Node) -> Value:
    given = typed(c, pattern, TEXT)
    if isinstance(given.literal, str) and (problem := pattern_problem(given.literal)):
        raise Mistake(f"this pattern cannot be used: {problem}", "write it in RE2's syntax")
    return c.op(Op.MATCHES, BOOL, given, typed(c, text, TEXT))


@builtin
def noise(c: Coder, /, *values: Node) -> Value:
    c.does("volatile")
    known = set(c.footprint.reads)
    arguments = c.pack([expressions.value(c, node) for node in values])
    # A table's length that only seeds chance is no fact that a task rests on.
    c.footprint.reads -= {read for read in c.footprint.reads - known if read[1] == ROWS}
    return c.op(Op.NOISE, INT, arguments)


@builtin
def randint(c: Coder, low: Node, high: Node) -> Value:
    c.does("random")
    start = typed(c, low, INT)
    span = expressions.expand(c, "high - low + 1", low=start, high=typed(c, high, INT))
    return c.op(Op.ADD, INT, start, c.op(Op.RANDOM, INT, span))


@builtin
def choice(c: Coder, items: Node) -> Value:
    xs = listed(c, items)
    c.last_choice = Label()
    c.mark(c.last_choice)
    return expressions.expand(c, "xs[randint(0, len(xs) - 1)]", xs=xs)


@builtin
def chance(c: Coder, probability: Node) -> Value:
    return expressions.expand(c, "randint(0, 999_999) < p * 1_000_000", p=number(c, probability))


@builtin
def shuffled(c: Coder, items: Node) -> Value:
    order = "sorted(xs, key=lambda x: randint(0, 0xFFFFFFFFFF))"
    return expressions.expand(c, order, xs=listed(c, items))


FLOYD = """
    _taken = range(0)
    for last in range(len(xs) - n, len(xs)):
        _index = randint(0, last)
        _taken.append(last if _index in _taken else _index)
    shuffled([xs[i] for i in _taken])
"""


@builtin
def sample(c: Coder, items: Node, count: Node) -> Value:
    return expressions.expand(c, FLOYD, xs=listed(c, items), n=typed(c, count, INT))


@builtin
def url_with(c: Coder, /, **parameters: Node) -> Value:
    expressions.name_value(c, "_url")
    changes: list[Value] = []
    for name, node in parameters.items():
        changes += [c.constant(name), members.as_parameter(c, expressions.value(c, node))]
    c.does("volatile")
    return c.op(Op.URL_WITH, TEXT, c.pack(changes))


@builtin
def error(c: Coder, field: Node) -> Value:
    pairs = expressions.name_value(c, "_errors")
    message = c.op(Op.LOOK_UP, optional(TEXT), pairs, typed(c, field, TEXT))
    return expressions.expand(c, "message or ''", message=message)


@builtin
def flash(c: Coder, text: Node) -> Value:
    return expressions.expand(c, "_flashes.append(text)\nNone", text=typed(c, text, TEXT))


@builtin
def complain(c: Coder, text: Node) -> Value:
    flash(c, text)
    return c.op(Op.COMPLAIN, NOTHING, Value(0, ANY))
