"""Picking rows, days and odds while a pack's tables are being invented."""

import datetime
from typing import Any

from draft import TODAY, Draft, Row


def rows_where(draft: Draft, table: str, /, **cells: Any) -> list[Row]:
    return [row for row in draft.tables[table] if all(row[k] == v for k, v in cells.items())]


def chance(draft: Draft, share: float) -> bool:
    return draft.rng.random() < share


def some_day(draft: Draft, first: int, last: int) -> datetime.date:
    """A day in this range of days from today, which is negative for the past."""
    return TODAY + datetime.timedelta(draft.rng.randint(first, last))
