"""A table of an application's JSON: its rows, their cells over time, and where they were read."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from simdom.recreate.evidence.names import Names

OWNERS = "\0owners"  # the keys that stood above a row, in its JSON or in its request's address
MOST_OWN = 12
LETTERS = re.compile(r"[^\W\d_]{3}")
_TIME = re.compile(r"\d{4}-\d\d-\d\d|1\d{9}")
Cells = dict[str, str]


@dataclass(eq=False)
class Row:
    """A moment is a step's number. `versions` are its cells from each of `moments` on."""

    table: Table = field(repr=False)
    key: str
    moments: list[int] = field(default_factory=list)
    versions: list[Cells] = field(default_factory=list)
    known: dict[str, int] = field(default_factory=dict)  # when each field was first seen
    last_seen: int = -1
    born: int | None = None
    died: int | None = None
    own: dict[str, Any] = field(default_factory=dict)  # columns that only the pages gave

    def note(self, moment: int, cells: Cells) -> None:
        self.last_seen = moment
        for name in cells.keys() - self.known.keys():
            self.known[name] = moment
            for version in self.versions:
                version[name] = cells[name]
        last = self.versions[-1] if self.versions else {}
        owners = {*last.get(OWNERS, "").split("|"), *cells[OWNERS].split("|")} - {""}
        cells = last | cells | {OWNERS: ""}
        if not self.versions or cells != last | {OWNERS: ""}:
            self.moments.append(moment)
            self.versions.append(cells)
        for version in self.versions:
            version[OWNERS] = f"|{'|'.join(sorted(owners))}|"

    def rewrite(self, moment: int, cells: Cells) -> None:
        """Give it cells that a request sent, from then until the next answer about it."""
        place = bisect_right(self.moments, moment)
        self.versions.insert(place, self.at(moment) | cells)
        self.moments.insert(place, moment)
        for version in self.versions:
            version |= dict.fromkeys(cells.keys() - version.keys(), "")
        self.known = dict.fromkeys(cells, -1) | self.known

    def at(self, moment: int) -> Cells:
        return self.versions[max(bisect_right(self.moments, moment) - 1, 0)]

    def is_alive(self, moment: int) -> bool:
        is_born = self.born is None or self.born <= moment
        return is_born and (self.died is None or moment < self.died)


@dataclass(eq=False)
class Table:
    """`columns` name its fields in the pack. `references` are the fields that hold others' keys."""

    key_field: str
    noun: str
    sources: list[Source] = field(default_factory=list)
    rows: dict[str, Row] = field(default_factory=dict)
    name: str = ""
    variable: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    references: dict[str, Table] = field(default_factory=dict)
    labels: dict[str, dict[str, str]] = field(default_factory=dict)  # for a field's values
    is_written: bool = False
    names: Names = field(
        default_factory=lambda: Names(["id", "key", "is_new", "more_texts", "more_numbers"])
    )

    @property
    def subject(self) -> str:
        """The variable for the row that a page, a menu or a dialog is about."""
        return f"current_{self.variable}"

    @cached_property
    def constants(self) -> set[str]:
        """The fields that never had more than one value, though there are rows to compare."""
        versions = [version for row in self.rows.values() for version in row.versions]
        values = {name: {each[name] for each in versions} - {""} for name in self.columns}
        filled = {name: sum(bool(each[name]) for each in versions) for name in self.columns}
        return {name for name in values if len(values[name]) < 2 and filled[name] > 1}

    @cached_property
    def copies(self) -> set[str]:
        """The fields that repeat a cell of a row that another field refers to."""
        found = set()
        for name, other in self.references.items():
            firsts = (row.versions[0] for row in self.rows.values() if row.born is None)
            pairs = [(c, other.rows[c[name]].versions[0]) for c in firsts if c[name] in other.rows]
            for ours, theirs in product(self.columns.keys() - {name, OWNERS}, other.columns):
                same = {cells[ours] for cells, its in pairs if cells[ours] == its[theirs]}
                agreeing = sum(cells[ours] == its[theirs] for cells, its in pairs)
                found |= (
                    {ours}
                    if any(map(LETTERS.search, same))
                    and len(same) > 1
                    and 4 * agreeing >= 3 * len(pairs)
                    else set()
                )
        return found

    def is_time(self, name: str) -> bool:
        return all(_TIME.match(row.versions[0][name]) for row in self.rows.values())

    def cell(self, name: str, row: str = "") -> str:
        return f"{row or self.variable}.{self.columns[name]}"

    def add_own(self, hint: str, values: dict[Row, Any], otherwise: str | int) -> str:
        """Add a column that the pages gave, and give its member. Many share one list."""
        first, name = next(iter(self.rows.values())), self.names.new(hint)
        if len(first.own) < MOST_OWN:
            for row in self.rows.values():
                row.own[name] = values.get(row, otherwise)
            return name
        name = "more_texts" if isinstance(otherwise, str) else "more_numbers"
        for row in self.rows.values():
            row.own.setdefault(name, []).append(values.get(row, otherwise))
        return f"{name}[{len(first.own[name]) - 1}]"

    def alive(self, moment: int) -> list[Row]:
        return [row for row in self.rows.values() if row.is_alive(moment)]


class Record(NamedTuple):
    moment: int
    cells: Cells
    parent: str  # the key of the object that it stood in


@dataclass(eq=False)
class Source:
    """The objects at one place in the answers from one path. `lists` has those of each answer."""

    path: tuple[str, ...]
    place: tuple[str, ...]
    is_list: bool
    lists: list[list[Record]] = field(default_factory=list)

    @property
    def records(self) -> list[Record]:
        return [record for records in self.lists for record in records]

    @property
    def fields(self) -> frozenset[str]:
        return frozenset(name for records in self.lists for r in records[:3] for name in r.cells)
