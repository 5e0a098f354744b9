"""What a program may read and write, which decides whether two templates fit in one chain."""

from dataclasses import dataclass, field
from typing import Any

ROWS = ""  # in the place of a column: which rows the table has

Columns = set[tuple[str, str]]  # each a table and a column


@dataclass
class Footprint:
    """`writes` of a task's permits are those that it allows the policy."""

    reads: Columns = field(default_factory=set)
    keys: Columns = field(default_factory=set)  # by which it looks rows up, through an index
    writes: Columns = field(default_factory=set)
    loads: set[int] = field(default_factory=set)  # words of the episode
    stores: set[int] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)
    sees_page: bool = False

    def __or__(self, other: "Footprint") -> "Footprint":
        return Footprint(*(own | getattr(other, name) for name, own in vars(self).items()))

    def plain(self) -> list[Any]:
        columns = map(sorted, (self.reads, self.keys, self.writes))
        return [*columns, sorted(self.loads), sorted(self.stores), self.sees_page]

    @staticmethod
    def from_plain(fields: list[Any]) -> "Footprint":
        reads, keys, writes = ({(table, column) for table, column in own} for own in fields[:3])
        return Footprint(reads, keys, writes, set(fields[3]), set(fields[4]), set(), fields[5])
