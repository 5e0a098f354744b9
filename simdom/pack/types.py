"""The types of columns, variables and parameters, and the declarations that name them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Literal

from simdom.pack.problems import Mistake, suggest

TypeKind = Literal[
    "int", "float", "bool", "text", "money", "date", "row", "list", "set", "tuple", "none", "any",
]  # fmt: skip

SCALARS: dict[str, TypeKind] = {
    "int": "int",
    "float": "float",
    "bool": "bool",
    "text": "text",
    "str": "text",
    "money": "money",
    "date": "date",
}
CONTAINERS: dict[str, TypeKind] = {"list": "list", "set": "set", "tuple": "tuple"}
INT_LIMIT = 2**59
LONGEST_DECLARATION = 100_000
DEEPEST_TYPE = 16

_FORMS = "write a type such as int, text, money, a table's name, list[text] or date | None"
_OTHER_SPELLINGS = {
    "string": "text",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "decimal": "money",
    "datetime": "date",
}


@dataclass(frozen=True)
class Type:
    """`table` names the table of a row. `items` holds a container's item types."""

    kind: TypeKind
    table: str = ""
    items: tuple[Type, ...] = ()
    optional: bool = False

    def __str__(self) -> str:
        if self.kind == "none":
            return "None"
        name = self.table if self.kind == "row" else self.kind
        if self.items:
            name += f"[{', '.join(map(str, self.items))}]"
        return f"{name} | None" if self.optional else name


def read_declaration(
    text: str, tables: Collection[str], resolve: Callable[[ast.AST], None] | None = None
) -> tuple[Type, ast.expr | None]:
    """Read `type` or `type = default`. The default comes back unchecked.

    `resolve` gives full names to those of joined sites.
    """
    statements: list[ast.stmt] = []
    if len(text) <= LONGEST_DECLARATION:
        try:
            tree = ast.parse(f"_: {text.strip()}")
            if resolve:
                resolve(tree)
            statements = tree.body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            pass
    match statements:
        case [ast.AnnAssign(annotation=annotation, value=default)]:
            return read_type(annotation, tables), default
    raise Mistake(
        f"{text[:80]!r} is not a declaration", "write `type` or `type = default`, such as `int = 1`"
    )


def read_type(node: ast.expr, tables: Collection[str]) -> Type:
    """Read an annotation. `None` alone is a type too, for a function that gives nothing."""
    return _read(node, tables, DEEPEST_TYPE)


def _read(node: ast.expr, tables: Collection[str], room: int) -> Type:
    if not room:
        raise Mistake(f"this type is nested more than {DEEPEST_TYPE} deep", "use a table instead")
    match node:
        case ast.Constant(value=None):
            return Type("none")
        case ast.Name(id=name):
            return _named(name, tables)
        case ast.BinOp(left=left, op=ast.BitOr(), right=right):
            sides = [_read(side, tables, room - 1) for side in (left, right)]
            match [side for side in sides if side.kind != "none"]:
                case [only]:
                    return replace(only, optional=True)
            raise Mistake("`|` joins one type with None, and no others", "write `T | None`")
        case ast.Subscript(value=ast.Name(id=name), slice=inside) if name in CONTAINERS:
            given = inside.elts if isinstance(inside, ast.Tuple) else [inside]
            items = tuple(_read(item, tables, room - 1) for item in given)
            if name != "tuple" and len(items) != 1:
                raise Mistake(f"a {name} has one type of item", f"write {name}[T]")
            if not items or any(item.kind == "none" for item in items):
                raise Mistake(f"this {name} could hold nothing", f"write {name}[text], say")
            return Type(CONTAINERS[name], items=items)
        case ast.Subscript(value=ast.Name(id="Optional")):
            raise Mistake("there is no type Optional", "write `T | None`")
        case ast.Subscript(value=ast.Name(id=name)):
            raise Mistake(f"there is no type {name}[...]", suggest(name.lower(), CONTAINERS))
    raise Mistake("this is not a type", _FORMS)


def _named(name: str, tables: Collection[str]) -> Type:
    if name in SCALARS:
        return Type(SCALARS[name])
    if name in tables:
        return Type("row", table=name)
    if name in CONTAINERS:
        raise Mistake(f"{name} needs the type of its items", f"write {name}[text], say")
    meant = _OTHER_SPELLINGS.get(name.lower(), name.lower())
    raise Mistake(
        f"there is no type or table {name!r}", suggest(meant, [*SCALARS, *tables], _FORMS)
    )
