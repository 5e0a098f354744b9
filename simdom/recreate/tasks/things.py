"""A list's items as tasks know them: rows of a table, each with a name and labelled values."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from simdom.recreate.evidence.names import Names, plural
from simdom.recreate.output.codes import literal
from simdom.recreate.tasks.lists import Entry, holder_of_text
from simdom.recreate.tasks.marks import Marks, Printed
from simdom.recreate.tasks.screens import Element, Screen, mark_of, own_row, value_of
from simdom.recreate.tasks.wording import is_name

if TYPE_CHECKING:
    from simdom.recreate.tasks.survey import Place

Records = dict[int, dict[str, Any]]  # a table's rows, by id
_NUMBER = re.compile(r"([$€£]?) ?(-?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,8})(?:\.\d{1,6})?)")


def richness(entries: list[Entry], place: Place) -> tuple[int, ...]:
    """By which the best of a table's lists is known: columns, items, no filter and a short way."""
    is_plain = "&" not in place.screen.here
    return len(entries[0].cells) > 1, len(entries), is_plain, -len(place.trail)


@dataclass(eq=False)
class Item:
    id: int
    name: str
    entry: Entry


@dataclass(eq=False)
class Fact:
    """What the items show under one label. If it `is_live`, they follow its column."""

    label: str
    values: dict[Item, str]
    printed: Printed
    is_live: bool = False

    def of(self, row: str) -> str:
        return self.printed.of(row)

    @property
    def numbers(self) -> dict[Item, float]:
        """Empty unless all that is given is a number."""
        found = {item: _NUMBER.fullmatch(text) for item, text in self.values.items() if text}
        numbers = {item: float(own[2].replace(",", "")) for item, own in found.items() if own}
        return numbers if len(numbers) == len(found) else {}

    def number(self, row: str) -> str:
        """As an `int`, as `money` or as a `float`, whichever is exact."""
        texts = " ".join(self.values.values())
        code = self.of(row)
        if signs := "".join(sorted(set(texts) & set("$€£,"))):
            code = f"({code})" if " + " in code else code
            code += "".join(f'.replace("{sign}", "")' for sign in signs) + ".strip()"
        kind = "money" if set(signs) - {","} else "float" if "." in texts else "int"
        return f"{kind}({code})"


@dataclass(eq=False)
class Things:
    """The items of the list at `place`, which are rows of `table`.

    Where the pack has no table for them, they are rows of one that `is_own`, which only tasks read.
    It `is_whole` if `items` are all that the list shows.
    """

    place: Place
    noun: str
    table: str
    items: list[Item]
    records: Records
    is_own: bool
    is_whole: bool = True
    is_paged: bool = False
    name: Fact = field(init=False)
    _columns: Names = field(default_factory=lambda: Names(["id"]))

    @property
    def nouns(self) -> str:
        return plural(self.noun)

    @property
    def richness(self) -> tuple[int, ...]:
        return richness([item.entry for item in self.items], self.place)

    @property
    def named(self) -> list[Item]:
        """Those that a goal can call by name."""
        counts = Counter(item.name.casefold() for item in self.items)
        if not self.is_own and (column := self.name.printed.column):
            ids = {item.id for item in self.items}
            others = (row for id, row in self.records.items() if id not in ids)
            counts.update(str(row.get(column)).casefold() for row in others)
        return [i for i in self.items if is_name(i.name) and counts[i.name.casefold()] == 1]

    def column(self, label: str) -> list[str]:
        """The values that several items have under a heading."""
        cells = (pair for item in self.items for pair in item.entry.cells.items())
        counts = Counter(value_of(cell) for own, cell in cells if own.lower() == label.lower())
        return [text for text, count in counts.items() if count > 1 and is_name(text)]

    def looped_on(self, screen: Screen) -> list[int] | None:
        """The ids of the rows that the list's own loop has made there, if it has a loop."""
        first = self.items[0].entry.elements[0]
        if own_row(first) != (self.table, self.items[0].id):
            return None
        rows = (own_row(e) for e in screen.elements if mark_of(e) == mark_of(first))
        return [row[1] for row in rows if row]

    def rows(self, items: list[Item]) -> str:
        ids = sorted(item.id for item in items)
        is_all = set(ids) == self.records.keys()
        return self.table if is_all else f"[{self.table}[n] for n in {ids}]"

    def fact(self, label: str, elements: Mapping[Item, Element], marks: Marks) -> Fact:
        """From the element that shows it for each item."""
        holders = {item: holder_of_text(element) for item, element in elements.items()}
        values = {item: value_of(holder) for item, holder in holders.items()}
        numbers = {item: mark_of(holder) for item, holder in holders.items() if values[item]}
        codes = {None if number is None else marks.printed(number) for number in numbers.values()}
        if len(codes) == 1 and not self.is_own and (printed := codes.pop()) and printed.column:
            if marks.tables[printed.variable] == self.table:
                return Fact(label, values, printed, is_live=True)
        return self.constant(label, values)

    def constant(self, label: str, values: dict[Item, str]) -> Fact:
        """From the column that has these values, or else written out."""
        for column in next(iter(self.records.values())):
            if all(self.records[item.id][column] == text for item, text in values.items()):
                return Fact(label, values, Printed("row", f"row.{column}"))
        if self.is_own:
            column, by_id = self._columns.new(label, "text"), {i.id: v for i, v in values.items()}
            for id, record in self.records.items():
                record[column] = by_id.get(id, "")
            return Fact(label, values, Printed("row", f"row.{column}"))
        pairs = ", ".join(f"{item.id}: {literal(text)}" for item, text in values.items())
        return Fact(label, values, Printed("row", f"{{{pairs}}}[row.id]"))

    def answerable(self, fact: Fact) -> Fact:
        """A message is read best where the answer's possible values are known, as a cell's are."""
        is_cell = fact.of("r") == f"r.{fact.printed.column}"
        return fact if is_cell else self.constant(fact.label, fact.values)

    def twins(self, column: str) -> list[str]:
        """It, and the columns that hold the same wherever both are known."""
        rows = [row for row in self.records.values() if row[column]]

        def is_twin(other: str) -> bool:
            pairs = [(row[column], row[other]) for row in rows if row[other]]
            return len(set(pairs)) > 1 and all(ours == theirs for ours, theirs in pairs)

        others = (name for name in rows[0] if name not in (column, "key")) if rows else ()
        others = (name for name in others if isinstance(rows[0][name], str))
        return [column, *filter(is_twin, others)]
