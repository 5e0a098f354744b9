"""Columns that follow from a choice, as an icon, a link or a place in a list follows a status."""

import re
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from simdom.recreate.entities.tables import Column, Table
from simdom.recreate.evidence.names import slug

_STATE = re.compile(r"stat(us|e)|done|closed|active|complete|publish|archiv")


class Relation(NamedTuple):
    source: Column
    values: dict[str, Any]


def _pairs(source: Column, column: Column) -> list[tuple[str, Any]]:
    found = []
    for (row, version), value in column.cells.items():
        step = row.writes[version - 1] if version else row.born
        if (cell := source.at(row, step)) is not None:
            found.append((cell, value))
    return found


def _relate(source: Column, column: Column) -> tuple[tuple[int, ...], Relation] | None:
    pairs, seen = _pairs(source, column), defaultdict[str, set[Any]](set)
    for cell, value in pairs:
        seen[cell].add(value)
    if not seen or any(len(values) > 1 for values in seen.values()):
        return None
    values, every = {cell: own.pop() for cell, own in seen.items()}, set(column.cells.values())
    is_named = source.name in column.name or slug(source.label) == slug(column.label, "none")
    if is_named and list(source.options.values()) == ["yes"] and len(every) == 2:
        [(cell, value), *_] = values.items()
        values.setdefault("" if cell else "yes", (every - {value}).pop())
    counts = Counter(value for _, value in pairs)
    if len(set(values.values())) < 2 or not (is_named or len(pairs) >= len(values) + 3):
        return None
    rarer = counts.total() - max(counts.values())
    merit = is_named, rarer, bool(_STATE.search(source.name)), -len(values)
    return merit, Relation(source, values)


def find_relations(table: Table) -> dict[Column, Relation]:
    """Where one value alone gives a cell, that also tells the choice of a row never edited."""
    sources = [column for column in table.columns if column.options]
    relations = {}
    for column in (c for c in table.columns if not c.fields and not c.type.startswith("list")):
        if found := [each for source in sources if (each := _relate(source, column))]:
            merit, relations[column] = max(found, key=lambda each: each[0])
            if merit[0] or merit[1] > 2:
                _fill_in(column, relations[column])
    return relations


def _fill_in(column: Column, relation: Relation) -> None:
    counts = Counter(relation.values.values())
    choices = {value: cell for cell, value in relation.values.items() if counts[value] == 1}
    for (row, version), value in column.cells.items():
        if value in choices:
            relation.source.note(
                row, row.writes[version - 1] if version else row.born, choices[value]
            )
