"""How types combine."""

from dataclasses import replace

from simdom.pack.problems import Mistake
from simdom.pack.types import Type

INT, FLOAT, BOOL, TEXT = Type("int"), Type("float"), Type("bool"), Type("text")
MONEY, DATE, NOTHING = Type("money"), Type("date"), Type("none")
ANY = Type("any")  # the items of an empty list

NUMBERS = ("bool", "int", "float", "money")
SEQUENCES = ("list", "set", "tuple")
MOST_PARTS = 1000  # tuples of tuples can double in size with each line


def list_of(item: Type) -> Type:
    return Type("list", items=(item,))


def set_of(item: Type) -> Type:
    return Type("set", items=(item,))


def tuple_of(items: list[Type]) -> Type:
    kind = Type("tuple", items=tuple(items))
    if parts_in(kind) > MOST_PARTS:
        raise Mistake(f"this tuple has more than {MOST_PARTS} parts", "use a list or a table")
    return kind


def parts_in(kind: Type) -> int:
    return 1 + sum(map(parts_in, kind.items))


def row_of(table: str) -> Type:
    return Type("row", table=table)


def optional(kind: Type) -> Type:
    return kind if kind.kind == "none" else replace(kind, optional=True)


def required(kind: Type) -> Type:
    return replace(kind, optional=False) if kind.optional else kind


def may_be_none(kind: Type) -> bool:
    return kind.optional or kind.kind == "none"


def is_word(kind: Type) -> bool:
    """Whether equal values are equal words."""
    return kind.kind not in ("text", "float", "any", *SEQUENCES)


def merged(left: Type, right: Type) -> Type | None:
    """The type that holds both with no change to either's words, if there is one."""
    if left is right:
        return left
    if left.kind in ("any", "none") and right.kind != "any":
        return right if left.kind == "any" else optional(right)
    if right.kind in ("any", "none"):
        return left if right.kind == "any" else optional(left)
    maybe = left.optional or right.optional
    if {left.kind, right.kind} == {"bool", "int"}:
        return replace(INT, optional=maybe)
    if (left.kind, left.table, len(left.items)) != (right.kind, right.table, len(right.items)):
        return None
    items = [merged(a, b) for a, b in zip(left.items, right.items, strict=True)]
    if not all(items):
        return None
    return replace(left, items=tuple(item for item in items if item), optional=maybe)


def unified(left: Type, right: Type) -> Type:
    """As `merged`, but an int may become a float or money."""
    if both := merged(left, right):
        return both
    for narrow, wide in ((left, right), (right, left)):
        if narrow.kind in ("bool", "int") and wide.kind in ("float", "money"):
            return replace(wide, optional=left.optional or right.optional)
    raise Mistake(f"{left} and {right} do not go together", conversion(right, left))


def item_type(kind: Type) -> Type:
    if kind.kind not in SEQUENCES:
        raise Mistake(f"{kind} has no items", "use a list, a set or a table here")
    item = ANY
    for part in kind.items:
        if not (both := merged(item, part)):
            raise Mistake(f"the items of {kind} differ in type", "take them one by one, by index")
        item = both
    return item


def conversion(given: Type, wanted: Type) -> str:
    """How an author could turn one into the other."""
    if wanted.kind == "row" and given.kind in ("int", "text"):
        return f"use {wanted.table}.get(...), or give the field the type {wanted.table} in `form`"
    if given.kind == "row":
        return "use one of the row's columns, such as .id"
    if wanted.kind in (*NUMBERS, "date", "text", "list", "set"):
        return f"convert with {'str' if wanted.kind == 'text' else wanted.kind}(...)"
    return f"give {wanted}"
