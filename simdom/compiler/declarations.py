"""Tables and variables, as `site.yaml` declares them."""

import ast
import datetime
import math
from decimal import Decimal
from typing import NamedTuple

from simdom.compiler.data import Column, Table
from simdom.compiler.language import source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.type_rules import TEXT, list_of
from simdom.compiler.unit import Unit, Value, Variable, episode_word, tab_word
from simdom.engine.state.image import MAX_COLUMNS, MAX_TABLES
from simdom.engine.state.values import EMPTY_LIST, LIMIT
from simdom.pack import model
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code
from simdom.pack.types import Type

RESERVED = ("today", "form", "fields")


class Row(NamedTuple):
    table: str
    position: int


def literal_of(unit: Unit, node: ast.expr) -> object:
    match node:
        case ast.Name(id="today"):
            return unit.pack.site.today.isoformat()
        case ast.List(elts=items) | ast.Set(elts=items) | ast.Tuple(elts=items):
            return [literal_of(unit, item) for item in items]
        case ast.Subscript(value=ast.Name(id=table), slice=key) if table in unit.tables:
            ids = unit.tables[table].data["id"].to_pylist()
            return Row(table, ids.index(ast.literal_eval(key)) + 1)
        case ast.Call(func=ast.Name(id="money" | "date" | "set"), args=[inner]):
            return literal_of(unit, inner)
        case ast.Call(func=ast.Name(id="date"), args=[_, _, _] as parts):
            return datetime.date(*map(ast.literal_eval, parts)).isoformat()
    return ast.literal_eval(node)


def stored(given: object, kind: Type) -> object:
    """A literal as the engine holds a value of this type."""
    match kind.kind, given:
        case (_, None) if kind.optional:
            return None
        case ("bool", bool()) | ("text", str()):
            return given
        case ("int", int() as number) if abs(number) <= LIMIT:
            return number
        case ("float", int() | float() as number) if math.isfinite(number):
            return float(number)
        case ("money", int() | float() | str()) if (cents := Decimal(str(given)) * 100) % 1 == 0:
            return stored(int(cents), Type("int"))
        case ("date", str() as text):
            return datetime.date.fromisoformat(text).toordinal()
        case ("row", Row(table, position)) if table == kind.table:
            return position
        case ("list" | "set", list() | set() as items):
            values = [stored(item, kind.items[0]) for item in items]
            return sorted(set(values)) if kind.kind == "set" else values  # type: ignore[type-var]
        case ("tuple", list() as items):
            return [stored(item, part) for item, part in zip(items, kind.items, strict=True)]
    raise ValueError


def initial_word(unit: Unit, kind: Type, default: ast.expr | None) -> int:
    today = unit.pack.site.today
    if default:
        try:
            return unit.heap.value(stored(literal_of(unit, default), kind))
        except (ValueError, TypeError, ArithmeticError):
            cause = f"{source.shown(default)} is not a default for {kind}"
            raise Mistake(cause, "write a plain value, or set it in `setup`") from None
    if kind.kind == "tuple" and not kind.optional:
        return unit.heap.words(initial_word(unit, item, None) for item in kind.items)
    zeros = {
        "text": "",
        "float": 0.0,
        "date": today.toordinal(),
        "list": [],
        "set": [],
        "row": None,
    }
    return unit.heap.value(None if kind.optional else zeros.get(kind.kind, 0))


def initial_value(c: Coder, kind: Type, default: ast.expr | None) -> Value:
    return c.word(initial_word(c.unit, kind, default), kind)


def declare_table(unit: Unit, name: str, declared: model.Table) -> Table:
    table = Table(name, len(unit.tables), {}, unit.pack.data[name])
    for column, code in declared.columns.items():
        with unit.reporting(code):
            kind, default = unit.declaration(code)
            table.columns[column] = Column(column, kind, default, len(table.columns))
    if len(table.columns) > MAX_COLUMNS or table.number >= MAX_TABLES:
        limits = f"a pack may have {MAX_TABLES} tables, of {MAX_COLUMNS} columns each"
        raise Mistake(f"{name} is too large", limits)
    table.searched = [table.column(code.text) for code in declared.search]
    table.unique = [[table.column(code.text) for code in key] for key in declared.unique]
    table.store(unit.heap)
    return table


def declare_tables(unit: Unit) -> None:
    for name, declared in unit.pack.site.tables.items():
        with unit.reporting(declared.columns["id"]):
            unit.tables[name] = declare_table(unit, name, declared)
    columns = (column for table in unit.tables.values() for column in table.columns.values())
    for number, column in enumerate(columns):
        column.number = number


def declare_variable(unit: Unit, name: str, code: Code) -> None:
    taken = name in unit.variables or name in unit.tables or name in RESERVED
    unit.variables.setdefault(name, None)
    if taken or name.startswith("_") or not name.isidentifier():
        raise Mistake(f"a variable cannot be named {name!r}", "choose another name")
    kind, default = unit.declaration(code)
    unit.variables[name] = unit.add_variable(kind, initial_word(unit, kind, default))


def declare_variables(unit: Unit) -> dict[str, int]:
    """Gives where those of each lifetime start. The engine's own come first, as it expects."""
    shown = {"url": "shown_address", "path": "shown_path", "host": "shown_host"}
    for name, field in (shown | {"_url": "url"}).items():
        unit.variables[name] = Variable(tab_word(field), TEXT, writable=False)
    for field in ("design", "variety", "clutter", "glitches"):
        unit.variables[f"_{field}"] = Variable(episode_word(field), Type("int"), writable=False)
    own = {"page": ("flashes", "_errors", "errors"), "history": (), "session": ("_flashes",)}
    starts = {}
    for lifetime, names in own.items():
        starts[f"{lifetime}_variables"] = len(unit.blank)
        for name in names:
            unit.variables[name] = unit.add_variable(list_of(TEXT), EMPTY_LIST)
        for name, code in getattr(unit.pack.site, lifetime).items():
            with unit.reporting(code):
                declare_variable(unit, name, code)
    return starts
