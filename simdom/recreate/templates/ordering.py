"""The order in which a site lists a table's rows."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from simdom.recreate.entities.families import NUMBERED
from simdom.recreate.entities.tables import Column, Row, Table

FEWEST_SORTED = 3  # rows in a list before its order can be put down to a column
_NUMBER = re.compile(r"-?\d+(\.\d+)?")

Listed = tuple[tuple[Row, ...], int]  # rows, and the step at which they were seen


class Order(NamedTuple):
    """`code` has `{}` for a list in the table's own order. `key` gives None where unknown."""

    code: str
    key: Callable[[Row, int], Any]
    is_falling: bool = False

    def holds(self, rows: tuple[Row, ...], step: int) -> bool:
        keys = [self.key(row, step) for row in rows]
        pairs = pairwise(keys[::-1] if self.is_falling else keys)
        return None not in keys and all(first <= second for first, second in pairs)

    def of(self, rows: str) -> str:
        return self.code.format(rows)


def number_rows(table: Table, lists: list[tuple[Row, ...]]) -> None:
    """Ids go by the keys' numbers, or else by the longest list. New rows come last."""
    listed = [row for rows in sorted(lists, key=len, reverse=True) for row in rows]
    rows = list(dict.fromkeys([*listed, *table.rows.values()]))
    numbers = [NUMBERED.fullmatch(row.key) for row in rows]
    if all(numbers):
        by_row = {row: int(found[2]) for row, found in zip(rows, numbers, strict=True) if found}
        rows.sort(key=by_row.__getitem__)
    rows.sort(key=lambda row: row.born)
    for number, row in enumerate(rows, 1):
        row.id = number
    table.rows = dict(sorted(table.rows.items(), key=lambda pair: pair[1].id))


def _by_column(column: Column, read: Callable[[str], Any]) -> Callable[[Row, int], Any]:
    return lambda row, step: None if (value := column.at(row, step)) is None else read(value)


def _orders(table: Table) -> Iterator[Order]:
    for column in (c for c in table.columns if c.type == "text" and (c.is_shown or c.fields)):
        cell = f"r.{column.member}"
        ways: dict[str, Callable[[str], Any]] = {f"{cell}.lower()": str.lower, cell: str}
        if all(map(_NUMBER.fullmatch, column.cells.values())):
            ways = {f"float({cell}) or 0.0": float}
        for code, read in ways.items():
            yield Order(f"sorted({{}}, key=lambda r: {code})", _by_column(column, read))
            yield Order(
                f"sorted({{}}, key=lambda r: {code}, reverse=True)", _by_column(column, read), True
            )


OLDEST_FIRST = Order("{}", lambda row, _: row.id)
NEWEST_FIRST = Order("reversed({})", lambda row, _: row.id, True)


def find_order(table: Table, lists: list[Listed]) -> Order | None:
    is_long = any(len(rows) >= FEWEST_SORTED for rows, _ in lists)
    by_column = list(_orders(table)) if is_long and (table.is_written or table.grows) else []
    # Unless keys are numbers, the table's order was copied from a list and proves nothing.
    is_numbered = all(NUMBERED.fullmatch(row.key) for row in table.rows.values())
    orders = [OLDEST_FIRST, NEWEST_FIRST]
    orders = orders + by_column if is_numbered else by_column + orders
    return next((o for o in orders if all(o.holds(rows, step) for rows, step in lists)), None)
