"""The tables that a recording implies: their rows, and each cell's value over time."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from simdom.engine.image import MAX_COLUMNS
from simdom.recreate.evidence.names import RESERVED, Names, plural, singular, slug

if TYPE_CHECKING:
    from simdom.recreate.evidence.forms import Field

KEY, IS_NEW, OWNER, PAGES, CONTENT = "key", "is_new", "owner", "pages", "content"
MORE = {"text": "more_texts", "bool": "more_flags", "int": "more_numbers"}
_OWN = ("id", KEY, IS_NEW, OWNER, PAGES, CONTENT, *MORE.values())
_NAMED_COLUMNS = MAX_COLUMNS - len(_OWN) - 6  # the rest is kept for lists of rows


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

    def version(self, row: Row, step: int) -> int:
        done = row.writes[: row.version(step)]
        return len(done if self.writers is None else self.writers.intersection(done))

    def at(self, row: Row, step: int) -> Any:
        return self.cells.get((row, self.version(row, step)))

    @property
    def member(self) -> str:
        return self.name if self.spare is None else f"{MORE[self.type]}[{self.spare}]"

    @property
    def options(self) -> dict[str, str]:
        """The text that each value of a choice is stored as."""
        return {
            value: "yes" if len(each.options) == 1 and each.kind == "checkbox" else value and label
            for each in self.fields
            for value, label in each.options.items()
        }

    def first(self, row: Row) -> Any:
        """Its earliest known value, or None."""
        versions = range(len(row.writes) + 1)
        return next((self.cells[row, v] for v in versions if (row, v) in self.cells), None)

    def last(self, row: Row) -> Any:
        versions = reversed(range(len(row.writes) + 1))
        return next((self.cells[row, v] for v in versions if (row, v) in self.cells), None)


@dataclass(eq=False)
class Table:
    """A `keyed` table's rows are named in addresses. `variable` is what pages call one."""

    name: str
    variable: str
    keyed: bool = False
    rows: dict[Any, Row] = field(default_factory=dict)
    columns: list[Column] = field(default_factory=list)
    is_written: bool = False
    grows: bool = False
    shrinks: bool = False
    search: list[Column] = field(default_factory=list)
    _counts: dict[int, int] = field(default_factory=dict)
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
        """Of its rows at that moment. It is asked only once all have been found."""
        if step not in self._counts:
            self._counts[step] = sum(row.is_alive(step) for row in self.rows.values())
        return self._counts[step]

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

    def add_column(self, hint: str, type_: str = "text") -> Column:
        column = Column(self._names.new(hint, "text"), type_)
        if type_ in MORE and len(self.columns) >= _NAMED_COLUMNS:
            column.spare = sum(c.spare is not None and c.type == type_ for c in self.columns)
        self.columns.append(column)
        return column

    def column(self, name: str, type_: str = "text") -> Column:
        """One of the columns that any table may have, such as `owner`."""
        if not any(column.name == name for column in self.columns):
            self.columns.append(Column(name, type_))
        return next(column for column in self.columns if column.name == name)
