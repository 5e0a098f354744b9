"""The tables that a recording implies: their rows, and each cell's value over time."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from simdom.engine.state.image import MAX_COLUMNS
from simdom.recreate.evidence.names import RESERVED, Names, plural, singular, slug

if TYPE_CHECKING:
    from simdom.recreate.evidence.forms import Field

KEY, OWNER, PAGES, CONTENT = "key", "owner", "pages", "content"
LISTED = "listed"  # the label of a column that says whether a row is in a list
MORE = {"text": "more_texts", "bool": "more_flags", "int": "more_numbers"}
_OWN = ("id", KEY, OWNER, PAGES, CONTENT, *MORE.values())
_NAMED_COLUMNS = MAX_COLUMNS - len(_OWN) - 6  # the rest is kept for columns of lists


@dataclass(eq=False)
class Row:
    """`born`, `died` and `writes` are the ids of posts. Its version is the count of its writes."""

    key: str
    born: int = 0
    died: int = 0
    writes: list[int] = field(default_factory=list)
    id: int = 0

    def version(self, step: int) -> int:
        return bisect_right(self.writes, step)

    def is_alive(self, step: int) -> bool:
        return self.born <= step and not 0 < self.died <= step


@dataclass(eq=False)
class Column:
    """`fields` are the form fields that write it. A `spare` is an item of a list in MORE.

    `cells` are by row and version. Only `writers` make a new version, where they are known.
    """

    name: str
    type: str = "text"
    cells: dict[tuple[Row, int], Any] = field(default_factory=dict)
    fields: list[Field] = field(default_factory=list)
    spare: int | None = None
    writers: set[int] | None = None
    is_shown: bool = False
    is_sticky: bool = False  # its field shows it when the form is opened again
    default: Any = None  # for a row that was never seen with it
    label: str = ""  # what pages call it
    parent: Table | None = None  # whose keys it holds
    refers: tuple[Table, Column] | None = None  # whose rows are its choices, and their labels
    formula: tuple[str, frozenset[Column]] | None = None  # gives most of its cells, from these

    def version(self, row: Row, step: int) -> int:
        if not row.writes:
            return 0
        done = row.writes[: row.version(step)]
        return len(done if self.writers is None else self.writers.intersection(done))

    def at(self, row: Row, step: int) -> Any:
        return self.cells.get((row, self.version(row, step)))

    def near(self, row: Row, step: int) -> Any:
        """Its value then, or else the latest before, or else the first after, or None."""
        now = self.version(row, step)
        versions = (*range(now, -1, -1), *range(now + 1, len(row.writes) + 1))
        return next((self.cells[row, v] for v in versions if (row, v) in self.cells), None)

    def note(self, row: Row, step: int, value: Any) -> bool:
        """Keep the value unless one is known, and say whether it is the one that is kept."""
        return bool(self.cells.setdefault((row, self.version(row, step)), value) == value)

    @property
    def member(self) -> str:
        return self.name if self.spare is None else f"{MORE[self.type]}[{self.spare}]"

    @cached_property
    def options(self) -> dict[str, str]:
        """The text that each value of a choice is stored as. Read it once `fields` is complete."""
        return {
            value: "yes" if len(each.options) == 1 and each.kind == "checkbox" else value and label
            for each in self.fields
            for value, label in each.options.items()
        }

    def first(self, row: Row) -> Any:
        """Its earliest known value, or None."""
        return self.near(row, 0)

    def last(self, row: Row) -> Any:
        return self.near(row, max(row.writes, default=0))


@dataclass(eq=False)
class Table:
    """A `keyed` table's rows are named in addresses. `variable` is what pages call one.

    A `single` one has one row, with what a form of settings holds.
    """

    name: str
    variable: str
    keyed: bool = False
    rows: dict[Any, Row] = field(default_factory=dict)
    columns: list[Column] = field(default_factory=list)
    is_written: bool = False
    grows: bool = False
    shrinks: bool = False
    is_single: bool = False
    search: list[Column] = field(default_factory=list)
    _alive: dict[int, list[Row]] = field(default_factory=dict)
    _names: Names = field(default_factory=lambda: Names(_OWN))

    @classmethod
    def named(cls, names: Names, hint: str, keyed: bool = False) -> Table:
        stem = singular(slug(hint, "row"))
        stem = f"{stem}_row" if stem in RESERVED or plural(stem) in RESERVED else stem
        variable = names.new(stem)
        return cls(names.new(plural(stem)), variable, keyed)

    def row(self, identity: Any) -> Row:
        if identity not in self.rows:
            self.rows[identity] = Row(identity if self.keyed else "")
        return self.rows[identity]

    def count(self, step: int) -> int:
        return len(self.alive(step))

    def alive(self, step: int) -> list[Row]:
        """Its rows at that moment. It is asked only once all have been found."""
        if step not in self._alive:
            self._alive[step] = [row for row in self.rows.values() if row.is_alive(step)]
        return self._alive[step]

    @property
    def changes(self) -> bool:
        return self.is_written or self.grows or self.shrinks

    def record(self, cells: Mapping[Column, Any]) -> dict[str, Any]:
        """By the names that the pack knows, with the spare ones in their lists."""
        record = {column.name: cell for column, cell in cells.items() if column.spare is None}
        for column, cell in cells.items():
            if column.spare is not None:
                record.setdefault(MORE[column.type], []).append(cell)
        return record

    @property
    def first_rows(self) -> list[Row]:
        """Those that the recording started with."""
        return [row for row in self.rows.values() if not row.born]

    def add_column(self, hint: str, type_: str = "text", is_minor: bool = False) -> Column:
        """A minor one leaves the last of the names to others."""
        column = Column(self._names.new(hint, "text"), type_)
        named = sum(each.spare is None for each in self.columns)
        if type_ in MORE and named >= _NAMED_COLUMNS - 16 * is_minor:
            column.spare = sum(c.spare is not None and c.type == type_ for c in self.columns)
        self.columns.append(column)
        return column

    def column(self, name: str, type_: str = "text") -> Column:
        """One of the columns that any table may have, such as `owner`."""
        if not any(column.name == name for column in self.columns):
            self.columns.append(Column(name, type_))
        return next(column for column in self.columns if column.name == name)
