"""The orders in which a site lists a table's rows, and the parameters that choose among them."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from simdom.recreate.entities.formats import AMOUNT, amount_in
from simdom.recreate.entities.mentions import number_of
from simdom.recreate.entities.parameters import SORT
from simdom.recreate.entities.tables import Column, Row, Table
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.filters import Offers
from simdom.recreate.templates.looks import Look, deciding

FEWEST_SORTED = 3  # rows in a list before its order can be put down to a column
COMPARED = 12  # rows at the top of a list
LAST = 1_000_000
_FALLING = re.compile(r"(^|\s)-|desc", re.IGNORECASE)


class Key(NamedTuple):
    """`code` is an expression of a row `r`. `value` gives None where that is not known."""

    code: str
    value: Callable[[Row, int], Any]
    column: Column | None = None
    is_falling: bool = False


Order = tuple[Key, ...]  # the last is always the id
OLDEST_FIRST = Key("r.id", lambda row, _: row.id)
NEWEST_FIRST = OLDEST_FIRST._replace(is_falling=True)


def number_rows(table: Table, lists: list[tuple[Row, ...]]) -> None:
    """Ids go by the keys' numbers, or else by the longest list. New rows come last."""
    listed = [row for rows in sorted(lists, key=len, reverse=True) for row in rows]
    rows = list(dict.fromkeys([*listed, *table.rows.values()]))
    if _is_numbered(table):
        rows.sort(key=lambda row: number_of(row.key) or 0)
    rows.sort(key=lambda row: row.born)
    for number, row in enumerate(rows, 1):
        row.id = number
    table.rows = dict(sorted(table.rows.items(), key=lambda pair: pair[1].id))


def _is_numbered(table: Table) -> bool:
    return all(number_of(row.key) is not None for row in table.rows.values())


def _read(column: Column, read: Callable[[Any], Any], row: Row, step: int) -> Any:
    return None if (value := column.near(row, step)) is None else read(value)


def _keys_of(column: Column) -> Iterator[Key]:
    cell = f"r.{column.member}"
    ways: dict[str, Callable[[str], Any]] = {f"{cell}.lower()": str.lower, cell: str}
    if all(map(AMOUNT.fullmatch, column.cells.values())):
        ways = {f"number_in({cell})": amount_in}
    if column.options:
        places = {label: n for n, label in enumerate(dict.fromkeys(column.options.values()))}
        ways[f"{places!r}.get({cell}, -1)"] = lambda label: places.get(label, -1)
    for code, read in ways.items():
        yield from (Key(code, partial(_read, column, read), column, down) for down in (False, True))


def _holds(order: Order, looks: list[Look]) -> bool:
    for look in looks:
        for pair in pairwise(look.rows):
            for key in order:
                first, second = (key.value(row, look.step) for row in pair)
                if (
                    first is None
                    or second is None
                    or (first != second and (first > second) != key.is_falling)
                ):
                    return False
                if first != second:
                    break
    return True


def _varies(key: Key, looks: list[Look]) -> bool:
    return any(len({key.value(row, look.step) for row in look.rows}) > 1 for look in looks)


def find_order(table: Table, looks: list[Look], hint: Column | None = None) -> Order:
    """By the id or by columns where that fits, and otherwise as it was recorded."""
    is_long = hint or any(len(look.rows) >= FEWEST_SORTED for look in looks)
    columns = [c for c in table.columns if c.type == "text" and (c.is_shown or c.fields)]
    columns.sort(key=lambda column: (column is not hint, not column.fields))
    keys = [key for c in columns * bool(is_long) for key in _keys_of(c) if _varies(key, looks)]
    leading = [key for key in keys if _holds((key,), looks)]
    by_id: list[Order] = [(OLDEST_FIRST,), (NEWEST_FIRST,)]
    by_key = [(key, *end) for key in leading for end in by_id]
    # Unless keys are numbers, the table's order was copied from a list and proves nothing.
    orders = by_id + by_key if _is_numbered(table) and not hint else by_key + by_id
    orders += [(first, key, *end) for first in leading[:2] for key in keys for end in by_id]
    if order := next((order for order in orders if _holds(order, looks)), None):
        return order
    return (*leading[:1], *_as_recorded(table, looks, leading[:1]))


def _as_recorded(table: Table, looks: list[Look], leading: list[Key]) -> Order:
    """A column of places. A row that was on top once it had been written has the place 0."""
    column, merged = table.add_column("place", "int"), list[Row]()
    for look in sorted(looks, key=lambda look: look.step):
        at = 0
        for row in (row for row in look.rows if not row.born):
            merged[at:at] = [row] * (row not in merged)
            at = merged.index(row) + 1
    for look in looks:
        for number, row in enumerate(look.rows):
            is_new = row.born or row.version(look.step)
            peers = [
                r
                for r in look.rows
                if all(k.value(r, look.step) == k.value(row, look.step) for k in leading)
            ]
            old = [r for r in peers if not (r.born or r.version(look.step))] if is_new else []
            if old and look.rows.index(old[0]) > number and (row.born or merged[0] is not row):
                column.note(row, look.step, 0)
            elif old or not is_new:
                column.note(row, look.step, LAST if row.born else merged.index(row) + 1)
    falls = sum(a.id > b.id for a, b in pairwise(merged)) * 2 > len(merged)
    is_on_top = falls or 0 in column.cells.values()
    column.default = 0 if is_on_top else LAST
    return Key(f"r.{column.member}", column.near), NEWEST_FIRST if is_on_top else OLDEST_FIRST


def code_of(order: Order, rows: str) -> str:
    """`rows` is a list in the table's own order."""
    code = f"reversed({rows})" if order[-1].is_falling else rows
    for key in order[-2::-1]:
        code = f"sorted({code}, key=lambda r: {key.code}{', reverse=True' * key.is_falling})"
    return code


def _first_of(name: str, asked: dict[str, str]) -> str:
    """A site that sorts by several columns names the chief one first."""
    return re.split("[.,]", asked.get(name, ""))[0]


class Sorting:
    """`names` are the parameters that sort, and `orders` are by their values."""

    def __init__(
        self,
        table: Table,
        looks: list[Look],
        offers: Offers,
        headed: dict[str, Column],
        free: set[str],
    ) -> None:
        pairs: dict[Look, dict[Hashable, bool]] = {
            look: {
                (*sorted(both, key=lambda row: row.id), look.step): both[0].id < both[1].id
                for both in combinations(dict.fromkeys(look.rows[:COMPARED] + look.rows[-3:]), 2)
            }
            for look in looks
        }
        offered = {name for _, asked in offers.headings for name in asked}
        self.names = sorted(name for name in free | offered if SORT.fullmatch(name))
        features = {name: partial(self._with, name) for name in sorted(free - {*self.names})}
        pairs = {
            x: {(k, self._said(x.asked)): v for k, v in own.items()} for x, own in pairs.items()
        }
        self.names += deciding(pairs, dict(features))
        groups: dict[str, list[Look]] = defaultdict(list)
        for look in sorted(looks, key=lambda look: len(self._said(look.asked).strip())):
            groups[self._said(look.asked)].append(look)
        hints = {
            self._said(asked): headed[label] for label, asked in offers.headings if label in headed
        }
        self.orders = {
            said: find_order(table, own, hints.get(said) if said.strip() else None)
            for said, own in groups.items()
        }
        self.usual = next(iter(self.orders.values()), (OLDEST_FIRST,))
        for said, column in hints.items():
            self.orders.setdefault(said, self._guessed(said, column))

    @staticmethod
    def _with(name: str, look: Look) -> str:
        return _first_of(name, look.asked)

    def _said(self, asked: dict[str, str]) -> str:
        return " ".join(_first_of(name, asked) for name in self.names)

    def _guessed(self, said: str, column: Column) -> Order:
        """For a heading's link that was not followed."""
        is_falling = bool(_FALLING.search(said))
        return next(k for k in _keys_of(column) if k.is_falling == is_falling), self.usual[-1]

    def statements(self, rows: str) -> list[str]:
        usual, cases = code_of(self.usual, rows), defaultdict[str, list[str]](list)
        for said, order in self.orders.items():
            cases[code_of(order, rows)].append(said)
        cases.pop(usual, None)
        given = (f'parameter({literal(n)}).replace(".", ",").split(",")[0]' for n in self.names)
        lines = ["sorting = " + ' + " " + '.join(given)] * bool(cases)
        for code, values in cases.items():
            lines += [f"if sorting in {values}:", f"    return {code}"]
        return [*lines, f"return {usual}"]
