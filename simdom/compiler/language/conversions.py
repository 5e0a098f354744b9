"""From one type to another: what happens unasked, and to and from text."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from simdom.compiler.assembly import Label
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.formats import check_format, date_pieces
from simdom.compiler.language.type_rules import (
    BOOL,
    INT,
    MONEY,
    TEXT,
    conversion,
    may_be_none,
    merged,
    optional,
    required,
    unified,
)
from simdom.compiler.unit import Value
from simdom.engine.codes import Fault
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import EMPTY_TEXT, LIMIT, NONE
from simdom.pack.problems import Mistake
from simdom.pack.types import Type


def unless_none(
    c: Coder, value: Value, change: Callable[[Value], Value], none: int = NONE
) -> Value:
    """Change a value, but give the word `none` for None."""
    if not value.type.optional:
        return change(value)
    result, done = c.copy(c.word(none)), Label()
    c.emit(Op.JUMP_SAME, value.register, c.word(NONE).register, done)
    with c.having(conditional=True):
        changed = change(replace(value, type=required(value.type)))
    c.move(result.register, changed)
    c.mark(done)
    return Value(result.register, optional(changed.type) if none == NONE else changed.type)


def or_else(c: Coder, value: Value, fallback: Callable[[], Value]) -> Value:
    """The value or, if it is None, the fallback."""
    result, done = c.copy(value), Label()
    c.emit(Op.JUMP_OTHER, value.register, c.word(NONE).register, done)
    with c.having(conditional=True):
        other = fallback()
        kind = merged(required(value.type), other.type) or required(value.type)
        c.move(result.register, coerce(c, other, kind))
    c.mark(done)
    return Value(result.register, kind)


def exact_money(c: Coder, value: Value) -> Value | None:
    """A written number as money, if it is a whole number of cents."""
    if type(value.literal) not in (int, float):
        return None
    cents = Decimal(repr(value.literal)) * 100
    return c.word(int(cents), MONEY) if abs(cents) <= LIMIT and cents % 1 == 0 else None


def coerce(c: Coder, value: Value, wanted: Type) -> Value:
    given = value.type
    if given.optional and not wanted.optional and wanted.kind != "any":
        c.emit(Op.PRESENT, 0, value.register)
        value = replace(value, type=(given := required(given)))
    if wanted.kind == "any":
        return value
    if wanted.kind == "money" and (amount := exact_money(c, value)):
        return replace(amount, type=wanted)
    if given.kind in ("bool", "int") and wanted.kind == "money":
        value = unless_none(c, value, lambda v: c.op(Op.MULTIPLY, MONEY, v, 100))
    elif given.kind in ("bool", "int") and wanted.kind == "float":
        if isinstance(value.literal, int):
            value = c.constant(float(value.literal))
        else:
            value = unless_none(c, value, lambda v: c.op(Op.FLOAT, wanted, v))
    elif {given.kind, wanted.kind} == {"list", "set"}:
        if wanted.kind == "set" and given.items[0].kind != "any":
            value = unless_none(c, value, lambda v: c.op(Op.DISTINCT, given, v))
        return coerce(c, replace(value, type=replace(given, kind=wanted.kind)), wanted)
    elif not fits(given, wanted):
        raise Mistake(f"{wanted} is needed here, not {given}", conversion(given, wanted))
    else:
        require_items(c, value, wanted)
    return replace(value, type=wanted)


def require_items(c: Coder, value: Value, wanted: Type) -> None:
    """Fault if a list, set or tuple holds a None that the wanted type has no room for."""
    for index, (given, needed) in enumerate(zip(value.type.items, wanted.items, strict=False)):
        if not given.optional or needed.optional or needed.kind == "any":
            continue
        fine = Label()
        c.emit(Op.JUMP_UNLESS, value.register, c=fine)
        if wanted.kind == "tuple":
            c.emit(Op.PRESENT, 0, c.op(Op.ITEM, given, value, index).register)
        else:
            position = c.op(Op.POSITION, INT, value, NONE)
            c.fault_unless(Op.JUMP_SAME, position, -1, Fault.NONE_USED_AS_A_VALUE)
        c.mark(fine)


def fits(given: Type, wanted: Type) -> bool:
    if given.kind == "none":
        return may_be_none(wanted)
    if given.kind == "int" and wanted.kind == "bool":
        return False
    if wanted.kind == "none" or not merged(given, wanted):
        return False
    pairs = zip(given.items, wanted.items, strict=False)
    return all(needed.kind == "any" or fits(item, needed) for item, needed in pairs)


def common_type(c: Coder, values: list[Value], start: Type) -> Type:
    """The one type that all of these can take. A written 9.99 may stand for money."""
    has_money = any(value.type.kind == "money" for value in values)
    for value in values:
        start = unified(start, MONEY if has_money and exact_money(c, value) else value.type)
    return start


def together(c: Coder, left: Value, right: Value) -> tuple[Value, Value]:
    kind = common_type(c, [left, right], Type("any"))
    if merged(left.type, right.type):
        return left, right
    return coerce(c, left, kind), coerce(c, right, kind)


def to_text(c: Coder, value: Value, spec: str = "") -> Value:
    kind = value.type.kind
    if kind in ("none", "any"):
        return c.constant("")
    if value.type.optional:
        return unless_none(c, value, lambda v: to_text(c, v, spec), EMPTY_TEXT)
    if kind == "row":
        table = c.unit.tables[value.type.table]
        return to_text(c, c.cell(value, table, table.columns["id"]), spec)
    if kind in ("list", "set", "tuple"):
        raise Mistake(f"{value.type} cannot be shown as text", 'use ", ".join(...)')
    if kind == "text" and not spec:
        return value
    if kind in ("int", "money") and spec in ("", ","):
        return c.op(Op.INT_TEXT if kind == "int" else Op.MONEY_TEXT, TEXT, value, bool(spec))
    if problem := check_format(kind, spec):
        raise Mistake(f"{spec!r} is not a format for {kind}: {problem}", "see the pack reference")
    if kind == "date":
        return c.op(Op.DATE_TEXT, TEXT, value, c.unit.heap.value(date_pieces(spec)))
    return c.python("format", TEXT, value, c.constant(kind), c.constant(spec))


def join(c: Coder, texts: list[Value]) -> Value:
    if all(isinstance(text.literal, str) for text in texts):
        return c.constant("".join(str(text.literal) for text in texts))
    return texts[0] if len(texts) == 1 else c.op(Op.JOIN, TEXT, EMPTY_TEXT, c.pack(texts))


def parse(c: Coder, text: Value, wanted: Type) -> Value:
    """Read text, which may be None, as a scalar. What cannot be read gives None."""
    kind = optional(wanted)

    def in_python(given: Value) -> Value:
        return c.python(f"read_{wanted.kind}", kind, given)

    def read(given: Value) -> Value:
        if wanted.kind == "text":
            return given
        if wanted.kind in ("int", "money"):
            usual = c.op(Op.PARSE_INT if wanted.kind == "int" else Op.PARSE_MONEY, kind, given)
            return or_else(
                c, usual, lambda: unless_none(c, c.op(Op.NUMERAL, optional(TEXT), given), in_python)
            )
        if wanted.kind == "date":
            return c.op(Op.PARSE_DATE, kind, given)
        if wanted.kind in ("float", "bool"):
            return in_python(given)
        raise Mistake(f"{wanted} cannot be read from text", "use a number, date, text or row")

    return replace(unless_none(c, text, read), type=kind)


def truth(c: Coder, value: Value) -> Value:
    if value.type == BOOL:
        return value
    result, done = c.copy(c.constant(True)), Label()
    c.emit(Op.JUMP_IF, value.register, c=done)
    c.move(result.register, c.constant(False))
    c.mark(done)
    return result
