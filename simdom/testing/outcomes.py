"""Whether two episodes did the same thing, judged by their tables, not the task's checks."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from simdom.testing.checks.draws import fold
from simdom.testing.inside import Cells, Changes, Inside, Row

Part = tuple[str, str]  # a table, and a column or else ADDED or REMOVED
ADDED, REMOVED = "+", "-"


def touched(changes: Changes) -> set[tuple[Part, int]]:
    """Each part that differs, with its row. Added rows are counted, since their order is free."""
    added = Counter(table for table, _ in changes.after.keys() - changes.before.keys())
    found = {((table, ADDED), n) for table, count in added.items() for n in range(count)}
    for (table, row), before in changes.before.items():
        after = changes.after.get((table, row))
        columns = [key for key in before if before[key] != after[key]] if after else [REMOVED]
        found |= {((table, column), row) for column in columns}
    return found


def describe(parts: Collection[Part]) -> str:
    words = {ADDED: "added", REMOVED: "removed"}
    return ", ".join(sorted({f"{table}.{words.get(name, name)}" for table, name in parts}))


class Yardstick:
    """The expert's outcome. Scratch tables and the session count only where it has nothing else.

    `incidental` are the parts that reading pages changes. `earlier` is from before its last action.
    """

    def __init__(
        self, inside: Inside, incidental: set[Part], changes: Changes, earlier: Changes | None
    ) -> None:
        self.tables, self.incidental, self.changes = inside.tables, incidental, changes
        self.ignored = {*inside.probes["scratch"]}
        self.variables: list[str] = []
        if earlier and not self.touched(changes):
            self.ignored -= {table for (table, _), _ in touched(changes)}
        if earlier and not self.touched(changes):
            self.variables = [k for k, v in changes.session.items() if v != earlier.session[k]]
        self.is_known = bool(self.touched(changes) or self.variables)

    def touched(self, changes: Changes) -> set[tuple[Part, int]]:
        return {
            (part, row)
            for part, row in touched(changes)
            if part[0] not in self.ignored and part not in self.incidental
        }

    def differs(self, changes: Changes, in_text: bool = True) -> bool:
        """Rows are compared by content, so that removing one and adding its like is no change."""
        return self._outcome(changes, in_text) != self._outcome(self.changes, in_text)

    def elsewhere(self, changes: Changes) -> bool:
        """Whether it changed other rows, or the same in more than their text."""
        is_moved = self.differs(changes) and self.touched(changes) != self.touched(self.changes)
        return is_moved or self.differs(changes, in_text=False)

    def beyond(self, changes: Changes) -> set[Part]:
        """The parts in which it did more."""
        own, experts = (
            Counter(part for part, _ in self.touched(c)) for c in (changes, self.changes)
        )
        return {*(own - experts)} if self.differs(changes) else set()

    def strays(self, changes: Changes) -> set[Part]:
        """The parts that only it changed, scratch and incidental ones too: for the same route."""
        own, experts = ({part for part, _ in touched(c)} for c in (changes, self.changes))
        return own - experts

    def _outcome(self, changes: Changes, in_text: bool) -> tuple[dict[Any, int], list[Any]]:
        new = changes.after.keys() - changes.before.keys()
        counts: Counter[Any] = Counter()
        for sign, rows, others, alone in (
            (1, changes.after, changes.before, ADDED),
            (-1, changes.before, changes.after, REMOVED),
        ):
            for row, cells in rows.items():
                is_incidental = row not in others and (row[0], alone) in self.incidental
                if row[0] not in self.ignored and not is_incidental:
                    counts[self._content(row[0], cells, new, in_text)] += sign
        session = [changes.session[name] for name in self.variables]
        return {content: count for content, count in counts.items() if count}, session

    def _content(self, table: str, cells: Cells, new: set[Row], in_text: bool) -> tuple[Any, ...]:
        content: list[Any] = [table]
        for column, cell in cells.items():
            kind, target = self.tables[table][column]
            if column == "id" or (table, column) in self.incidental:
                continue
            if kind == "text":
                content.append(in_text and fold(str(cell)))
            else:
                items = cell if isinstance(cell, list) else [cell]
                content.append(sorted("new" if (target, i) in new else repr(i) for i in items))
        return tuple(map(str, content))
