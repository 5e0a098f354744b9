"""Building one column of a table: empty cells, defaults, lists and references."""

import ast
import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simdom.pack.data.cells import Complain, Habits, convert, stored_type
from simdom.pack.data.sheets import TEXT, TEXTS
from simdom.pack.data.spellings import NOTHING
from simdom.pack.problems import Mistake
from simdom.pack.types import Type

_STANDARD = Habits(decimal=".")


@dataclass
class Column:
    """`ids` has the id column of each table whose data could be read."""

    type: Type
    default: ast.expr | None
    today: datetime.date
    ids: Mapping[str, pa.Array]

    @property
    def listed(self) -> bool:
        return self.type.kind in ("list", "set")

    def read(self, cells: pa.Array, habits: Habits, inline: bool, complain: Complain) -> pa.Array:
        """Read cells as a Sheet holds them. Raises Mistake if the declaration is at fault."""
        absent = cells.is_null()
        if cells.type == TEXT:
            marks = NOTHING if self.type.optional and self.type.kind != "text" else [""]
            spelt = pc.utf8_lower(cells) if len(marks) > 1 else cells
            cells = pc.if_else(pc.is_in(spelt, pa.array(marks, TEXT)), pa.scalar(None, TEXT), cells)
        elif not self.listed:
            raise Mistake("the data has lists here", f"declare list[{self.type}]")
        values = self._convert(cells, habits, complain)
        unfilled = absent if self.type.optional else cells.is_null()
        if not pc.any(unfilled).as_py():
            return values
        if self.default is None and not self.type.optional:
            if self.type.kind not in ("text", "bool", "list", "set"):
                advice = f"fill it, or declare the column `{self.type} | None` or with a default"
                zero_serves = inline and self.type.kind != "row"
                empty = pc.and_not(unfilled, absent) if zero_serves else unfilled
                complain(empty, lambda _: Mistake("this cell is empty", advice))
        positions = np.where(np.asarray(unfilled), len(values), np.arange(len(values)))
        return pa.concat_arrays([values, self._initial()]).take(positions)

    def _initial(self) -> pa.Array:
        """The value of a cell that the data leaves out, as an array of one."""
        if self.default is None:
            zeros: dict[str, object] = {"text": "", "date": self.today.toordinal(), "row": None}
            zero = [] if self.listed else zeros.get(self.type.kind, 0)
            return pa.array([None if self.type.optional else zero], stored_type(self.type))

        def complain(bad: pa.Array, explain: Callable[[int], Mistake]) -> None:
            if pc.any(bad).as_py():
                raise explain(pc.index(bad, True).as_py())

        literal = _literal(self.default, self.today)
        fits = self.type.optional if literal is None else isinstance(literal, list) == self.listed
        if not fits:
            raise Mistake(f"the default is not of type {self.type}", "change one or the other")
        cells = pa.array([literal], TEXTS if self.listed else TEXT)
        return self._convert(cells, _STANDARD, complain)

    def _convert(self, cells: pa.Array, habits: Habits, complain: Complain) -> pa.Array:
        if self.listed:
            return self._convert_lists(cells, habits, complain)
        if self.type.kind != "row":
            return convert(cells, self.type.kind, habits, complain)
        table = self.type.table
        if (ids := self.ids.get(table)) is None:
            return pa.nulls(len(cells), pa.int64())
        keys = convert(cells, "text" if ids.type == TEXT else "int", habits, lambda *_: None)
        positions = pc.index_in(keys, ids, skip_nulls=True)
        advice = f"give the id of a row of {table}" + (f", such as {ids[0]}" if len(ids) else "")
        complain(
            pc.and_(cells.is_valid(), positions.is_null()),
            lambda row: Mistake(f"{table} has no row {cells[row].as_py()[:60]!r}", advice),
        )
        return pc.add(positions.cast(pa.int64()), 1)

    def _convert_lists(self, cells: pa.Array, habits: Habits, complain: Complain) -> pa.Array:
        joined = cells.type == TEXT
        lists = pc.split_pattern(cells, "|") if joined else cells
        items, rows = pc.list_flatten(lists), np.asarray(pc.list_parent_indices(lists))
        items = pc.utf8_trim_whitespace(items) if joined else pc.fill_null(items, "")

        def complain_of_rows(bad: pa.Array, explain: Callable[[int], Mistake]) -> None:
            places = np.flatnonzero(np.asarray(pc.fill_null(bad, False)))
            mask = np.zeros(len(cells), bool)
            mask[rows[places]] = True
            complain(pa.array(mask), lambda row: explain(places[rows[places] == row][0]))

        item = replace(self, type=self.type.items[0])
        values = item._convert(items, habits, complain_of_rows)
        if self.type.kind == "set":
            pairs = (
                pa.table({"row": rows, "value": values}).group_by(["row", "value"]).aggregate([])
            )
            pairs = pairs.sort_by([("row", "ascending"), ("value", "ascending")])
            rows, values = pairs["row"].to_numpy(), pairs["value"].combine_chunks()
        offsets = np.searchsorted(rows, np.arange(len(cells) + 1))
        return pa.LargeListArray.from_arrays(offsets, values, mask=cells.is_null())


def check_storable(type_: Type) -> None:
    item = type_.items[0] if type_.kind in ("list", "set") else replace(type_, optional=False)
    if item.items or item.optional or item.kind == "none":
        advice = "use a plain type, a table's name, or a list or set of these"
        raise Mistake(f"a column cannot hold {type_}", advice)


def _literal(node: ast.expr, today: datetime.date) -> str | list[str] | None:
    """A default, spelt as a cell would be."""
    match node:
        case ast.Constant(value=None):
            return None
        case ast.Constant(value=str(text)) if not any("\ud800" <= c <= "\udfff" for c in text):
            return text
        case ast.Constant(value=int() | float() as number):
            return str(number)
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant() | ast.Call() as operand):
            return f"-{_literal(operand, today)}"
        case ast.Name(id="today"):
            return str(today)
        case ast.Call(func=ast.Name(id="list" | "set"), args=[]):
            return []
        case ast.Call(func=ast.Name(id="money" | "date" | "list" | "set"), args=[only]):
            return _literal(only, today)
        case ast.Call(func=ast.Name(id="date"), args=parts):
            return "-".join(str(_literal(part, today)) for part in parts)
        case ast.Subscript(value=ast.Name(), slice=row_id):
            return _literal(row_id, today)
        case ast.List(elts=items) | ast.Set(elts=items):
            return [str(_literal(item, today)) for item in items]
    raise Mistake("a default that fills data must be a literal", 'write one such as 1 or "new"')
