"""Arithmetic and comparisons."""

import ast
import datetime
from dataclasses import replace

from simdom.compiler.assembly import Label
from simdom.compiler.language import expressions
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import coerce, join, together
from simdom.compiler.language.type_rules import (
    BOOL,
    DATE,
    FLOAT,
    INT,
    MONEY,
    NUMBERS,
    TEXT,
    is_word,
    item_type,
    merged,
    optional,
    unified,
)
from simdom.compiler.unit import Value
from simdom.engine.codes import Fault
from simdom.engine.expressions.instructions import Op
from simdom.pack.problems import Mistake

SIGNS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.BitOr: "|", ast.BitAnd: "&", ast.BitXor: "^", ast.LShift: "<<",
    ast.RShift: ">>", ast.MatMult: "@",
}  # fmt: skip
WHOLE = {"+": Op.ADD, "-": Op.SUBTRACT, "*": Op.MULTIPLY, "//": Op.FLOOR_DIVIDE, "%": Op.MODULO}
FRACTIONAL = {
    "+": Op.FLOAT_ADD, "-": Op.FLOAT_SUBTRACT, "*": Op.FLOAT_MULTIPLY, "/": Op.FLOAT_DIVIDE,
}  # fmt: skip
ON_SETS = {
    "|": "set(list(a) + list(b))",
    "&": "set([x for x in a if x in b])",
    "-": "set([x for x in a if x not in b])",
    "^": "(a - b) | (b - a)",
}
ARITHMETIC = ("+", "-", "*", "/", "//", "%", "**")


def signed(c: Coder, value: Value, negative: bool) -> Value:
    if type(value.literal) in (int, float):
        return c.constant(-value.literal if negative else value.literal)  # type: ignore[operator]
    if value.type.kind not in NUMBERS:
        raise Mistake(f"{value.type} has no sign", "use a number")
    return binary(c, ast.Mult(), value, c.constant(-1 if negative else 1))


def on_money(c: Coder, sign: str, left: Value, right: Value) -> Value | None:
    if sign == "*" and right.type.kind == "money":
        left, right = right, left
    by = right.type.kind
    if sign in ("+", "-", "%") or (sign == "//" and by == "money"):
        return c.op(WHOLE[sign], INT if sign == "//" else MONEY, *together(c, left, right))
    if left.type.kind != "money" or sign not in ("*", "/"):
        return None
    if by == "money":
        cents = replace(left, type=INT), replace(right, type=INT)
        return binary(c, ast.Div(), *cents) if sign == "/" else None
    if by == "float":
        factor = right if sign == "*" else binary(c, ast.Div(), c.constant(1.0), right)
        return c.op(Op.SCALE, MONEY, left, factor)
    return c.op(Op.MULTIPLY if sign == "*" else Op.ROUND_DIVIDE, MONEY, left, right)


def on_numbers(c: Coder, sign: str, left: Value, right: Value) -> Value | None:
    kinds = {left.type.kind, right.type.kind}
    if "money" in kinds:
        return on_money(c, sign, left, right)
    if "float" in kinds or sign == "/":
        left, right = coerce(c, left, FLOAT), coerce(c, right, FLOAT)
        if sign in FRACTIONAL:
            return c.op(FRACTIONAL[sign], FLOAT, left, right)
    elif sign in WHOLE:
        return c.op(WHOLE[sign], INT, left, right)
    return c.python(sign, FLOAT if "float" in kinds else INT, left, right)


def require_in_calendar(c: Coder, day: Value) -> None:
    last = datetime.date.max.toordinal()
    c.fault_unless(Op.JUMP_AT_MOST, day, last, Fault.NUMBER_TOO_LARGE)
    c.fault_unless(Op.JUMP_LESS, c.op(Op.SUBTRACT, INT, 0, day), 0, Fault.NUMBER_TOO_LARGE)


def binary(c: Coder, op: ast.operator, left: Value, right: Value) -> Value:
    sign, result = SIGNS[type(op)], None
    left, right = c.present(left), c.present(right)
    match left.type.kind, sign, right.type.kind:
        case (a, _, b) if a in NUMBERS and b in NUMBERS and sign in ARITHMETIC:
            result = on_numbers(c, sign, left, right)
        case ("date", "+" | "-", "int") | ("int", "+", "date"):
            result = c.op(WHOLE[sign], DATE, left, right)
            require_in_calendar(c, result)
        case ("date", "-", "date"):
            result = c.op(Op.SUBTRACT, INT, left, right)
        case ("text", "+", "text"):
            result = join(c, [left, right])
        case ("text", "*", "int"):
            result = c.python("repeat", TEXT, left, right)
        case ("list", "*", "int"):
            result = expressions.expand(c, "[x for _ in range(n) for x in xs]", xs=left, n=right)
        case ("int", "*", "text" | "list"):
            result = binary(c, op, right, left)
        case ("list", "+", "list"):
            result = c.op(Op.EXTEND, unified(left.type, right.type), left, right)
        case ("set", "|" | "&" | "-" | "^", "set"):
            result = expressions.expand(c, ON_SETS[sign], a=left, b=right)
    if result is None:
        advice = "use an f-string" if "text" in (left.type.kind, right.type.kind) else "convert one"
        raise Mistake(f"{left.type} {sign} {right.type} has no meaning", advice)
    return result


def contains(c: Coder, container: Value, item: Value) -> Value:
    container = c.present(container)
    if container.type.kind == "text":
        return c.op(Op.HAS_TEXT, BOOL, container, coerce(c, item, TEXT))
    kind = item_type(container.type)
    if not merged(kind, item.type):
        if kind.kind in ("bool", "int") and item.type.kind in ("float", "money"):
            return expressions.expand(c, "any(y == x for y in xs)", xs=container, x=item)
        item = coerce(c, item, optional(kind))
    if container.type.kind == "set":
        return c.op(Op.CONTAINS, BOOL, container, item)
    return c.op(Op.ADD, INT, c.op(Op.POSITION, INT, container, item), 1)


def ordering(c: Coder, op: ast.cmpop, left: Value, right: Value, label: Label, when: bool) -> None:
    if isinstance(op, ast.Gt | ast.GtE):
        left, right = right, left
    strict = isinstance(op, ast.Lt | ast.Gt)
    if left.type.kind == "set":
        subset = "len(a - b) == 0" + " and len(a) < len(b)" * strict
        test = expressions.expand(c, subset, a=left, b=right)
        c.emit(Op.JUMP_IF if when else Op.JUMP_UNLESS, test.register, c=label)
        return
    if not is_word(left.type):
        left, right = c.op(Op.COMPARE, INT, left, right), c.word(0)
    if not when:
        left, right, strict = right, left, not strict
    c.emit(Op.JUMP_LESS if strict else Op.JUMP_AT_MOST, left.register, right.register, label)


def compare(c: Coder, op: ast.cmpop, left: Value, right: Value, label: Label, when: bool) -> None:
    when ^= isinstance(op, ast.NotEq | ast.IsNot | ast.NotIn)
    if isinstance(op, ast.In | ast.NotIn):
        c.emit(Op.JUMP_IF if when else Op.JUMP_UNLESS, contains(c, right, left).register, c=label)
    elif isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        ordering(c, op, *together(c, c.present(left), c.present(right)), label, when)
    else:
        left, right = together(c, left, right)
        if is_word(left.type) or is_word(right.type):
            c.emit(Op.JUMP_SAME if when else Op.JUMP_OTHER, left.register, right.register, label)
        else:
            c.emit(Op.JUMP_EQUAL if when else Op.JUMP_UNEQUAL, left.register, right.register, label)


def comparison(c: Coder, node: ast.Compare, label: Label, when: bool) -> None:
    left, past = expressions.value(c, node.left), Label()
    for number, (op, operand) in enumerate(zip(node.ops, node.comparators, strict=True)):
        with c.having(conditional=c.conditional or number > 0):
            if isinstance(op, ast.In | ast.NotIn) and isinstance(operand, ast.Tuple):
                operand = ast.List(elts=operand.elts)
            right = expressions.value(c, operand)
        if number == len(node.ops) - 1:
            compare(c, op, left, right, label, when)
        else:
            compare(c, op, left, right, past if when else label, False)
        left = right
    c.mark(past)
