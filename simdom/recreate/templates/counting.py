"""What a slot may depend on beside cells: counts of rows, and an item's place in its list."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import LISTED, Column, Row, Table
from simdom.recreate.templates.slots import Loop, Place, Scope, Slot, Term, Test

NUMBER = re.compile(r"\d{1,9}")


def _count(table: Table, columns: tuple[Column, ...], key: str, step: int) -> int:
    def holds(column: Column, row: Row) -> bool:
        cell = column.near(row, step)
        return cell == key if column.parent else bool(column.default if cell is None else cell)

    return sum(all(holds(column, row) for column in columns) for row in table.alive(step))


def table_counts(site: Site, scope: Scope) -> Iterator[Term]:
    """Of the tables that writes change: all their rows, those of a view, and those of this row."""
    for table in (table for table in site.tables if table.changes):
        views = [(c,) for c in table.columns if c.label == LISTED]
        under = [
            (c,) for c in table.columns if c.parent and c.parent is scope.table and c.type == "text"
        ]
        for columns in ((), *under, *views, *(a + b for a in under for b in views)):
            tests = [
                f"r.{c.member}" + f" == {scope.variable}.key" * bool(c.parent) for c in columns
            ]
            rows = f"[r for r in {table.name} if {' and '.join(tests)}]" if tests else table.name
            count = cache(partial(_count, table, columns))
            yield Term(f"len({rows})", partial(_at, count), is_count=True)


def _at(count: Callable[[str, int], int], place: Place) -> str:
    return str(count(place.row.key if place.row else "", place.visit.step))


def with_offsets(slot: Slot, counts: list[Term]) -> list[Term]:
    """Those counts, and totals that also count rows which the recording never showed."""
    place, text = next(iter(slot.values.items()))
    offsets = []
    for count in counts if len(set(slot.values.values())) > 1 else ():
        for number in NUMBER.findall(text)[:3]:
            if (more := int(number) - int(count.value(place) or 0)) > 0:
                plus = partial(_plus, count, more)
                offsets.append(Term(f"{count.code} + {more}", plus, "offset", is_count=True))
    return counts + offsets


def _plus(count: Term, more: int, place: Place) -> str:
    return str(int(count.value(place) or 0) + more)


def position_tests(loop: Loop, rows: str) -> Iterator[Test]:
    """Whether an item is the first or the last, or starts a group with one value in a column."""
    table, own = loop.scope.table, loop.scope.variable
    assert table
    listed = f"list({rows})" if rows == table.name else rows

    def at(end: int, place: Place) -> bool:
        return loop.slot.values[place.outer][end] is place.row  # type: ignore[index]

    def starts(column: Column, place: Place) -> bool:
        cell = partial(column.near, step=place.visit.step)
        same = (row for row in loop.slot.values[place.outer] if cell(row) == cell(place.row))  # type: ignore[index,arg-type]
        return next(same) is place.row

    yield f"{own} == {listed}[0]", partial(at, 0)
    yield f"{own} == {listed}[-1]", partial(at, -1)
    for column in (c for c in table.columns if c.type == "text" and (c.is_shown or c.options)):
        same = f"r.{column.member} == {own}.{column.member}"
        yield f"{own} == next(r for r in {rows} if {same})", partial(starts, column)
