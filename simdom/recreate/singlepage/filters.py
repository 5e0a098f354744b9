"""The tests by which a list may choose its rows, as code and as functions of the recording."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from simdom.recreate.entities.formats import slugged
from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.mentions import is_telling
from simdom.recreate.singlepage.model import Field, View
from simdom.recreate.singlepage.tables import OWNERS, Row, Table
from simdom.recreate.singlepage.using import entry_name


@dataclass(frozen=True)
class Filter:
    """`cost` says how far-fetched it is."""

    code: str
    holds: Callable[[Row, View], bool] = field(compare=False)
    cost: float = field(default=0.2, compare=False)
    equals: tuple[str, str] | None = None  # a field, and the value that it must have


def name_field(table: Table) -> str:
    """The field that tells most rows apart in words."""

    def telling(name: str) -> tuple[int, bool]:
        values = {row.versions[0].get(name, "") for row in table.rows.values()}
        words = [
            value for value in values if is_telling(value) and not re.search(r"\d{4}|\d-", value)
        ]
        return len(words), bool(re.search("(?i)name|title|subject|label", name))

    return max((name for name in table.columns if name != OWNERS), key=telling)


def looked_up(table: Table, wanted: str, known: str, value: str, otherwise: str = '""') -> str:
    """The expression for one member of the row whose other member has a value."""
    row = f"a_{table.variable}"
    return (
        f"next(({row}.{wanted} for {row} in {table.name} if {row}.{known} == {value}), {otherwise})"
    )


def _cell(row: Row, name: str, view: View) -> str:
    return row.at(view.scene.moment).get(name, "")


def compared(table: Table, name: str, value: str, is_equal: bool = True) -> Filter:
    def holds(row: Row, view: View) -> bool:
        return (_cell(row, name, view) == value) == is_equal

    code = f"{table.cell(name)} {'==' if is_equal else '!='} {quoted(value)}"
    return Filter(code, holds, 0.3, (name, value)) if is_equal else Filter(code, holds, 0.5)


def _key_of(table: Table, view: View) -> str:
    return view.context[table].key if table in view.context else "\0"


def child_of(table: Table, name: str, parent: Table) -> Filter:
    code = f"{parent.variable} is not None and {table.cell(name)} == {parent.variable}.key"
    return Filter(code, lambda row, view: _cell(row, name, view) == _key_of(parent, view), -1.2)


def owned_by(table: Table, parent: Table) -> Filter:
    own = f'"|" + {parent.variable}.key + "|" in {table.cell(OWNERS)}'
    code = f"{parent.variable} is not None and {own}"
    return Filter(
        code, lambda row, view: f"|{_key_of(parent, view)}|" in _cell(row, OWNERS, view), -1.1
    )


def chosen_in(table: Table, name: str, box: Field) -> Filter:
    """The cell, or the name of the row that it refers to, is what a field says."""
    entry, other = f'entry({entry_name(box.part)}, "")', table.references.get(name)
    is_by_name = bool(other) and box.part.tag != "select"
    cell = table.cell(name)
    if other and is_by_name:
        cell = looked_up(other, other.columns[name_field(other)], "key", cell)

    def holds(row: Row, view: View) -> bool:
        value, chosen = _cell(row, name, view), view.scene.entries.get(box, "")
        if other and is_by_name and value in other.rows:
            value = _cell(other.rows[value], name_field(other), view)
        return not slugged(chosen) or slugged(value) == slugged(chosen)

    return Filter(f'slug({entry}) in ["", slug({cell})]', holds, 0.1)
