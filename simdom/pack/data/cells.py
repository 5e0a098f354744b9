"""Giving a column of text its declared type.

Arrow reads a column that is spelt the standard way. In any other, each distinct spelling is read
once, and the column as a whole settles whether `1,234` or `01/02/2024` has one meaning.
"""

import datetime
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from simdom.pack.data.spellings import TRUTHS, read_currency, read_date, read_number
from simdom.pack.problems import Mistake
from simdom.pack.types import INT_LIMIT, Type

# Takes a mask of the bad cells, and a function that says what is wrong with the one at a position.
Complain = Callable[[pa.Array, Callable[[int], Mistake]], None]

_EPOCH = datetime.date(1970, 1, 1).toordinal()
_STANDARD = {
    "int": r"^-?[0-9]{1,17}$",
    "money": r"^-?[0-9]{1,15}(\.[0-9]{1,2})?$",
    "float": r"^-?[0-9]{1,30}(\.[0-9]+)?(e[-+]?[0-9]{1,2})?$",
    "date": r"^[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}$",
}
_WANTED = {
    "int": ("a whole number", "write it as in 1234"),
    "float": ("a number", "write it as in 1234.5"),
    "money": ("an amount of money", "write it as in 1234.50"),
    "date": ("a date", "write it as in 2026-03-02"),
    "bool": ("true or false", "write true, false, yes, no, 1 or 0"),
}


@dataclass(frozen=True)
class Habits:
    """What is known about how a file spells its values."""

    dates: str | None = None
    decimal: str | None = None
    semicolons: bool = False  # as where a comma is the decimal mark
    format: int = 2  # of the pack; in format 1, `14/03/26` never starts with its year


def stored_type(type_: Type) -> pa.DataType:
    if type_.kind in ("list", "set"):
        return pa.large_list(stored_type(type_.items[0]))
    return {"text": pa.large_string(), "float": pa.float64()}.get(type_.kind, pa.int64())


def convert(cells: pa.Array, kind: str, habits: Habits, complain: Complain) -> pa.Array:
    """Give the stored form of each cell. Nulls, and cells complained of, come back as null."""
    if kind == "text":
        nul = pc.match_substring(cells, "\0")
        complain(nul, lambda _: Mistake("text cannot hold a NUL", "remove it"))
        return cells
    if (standard := _read_standard(cells, kind, habits)) is not None:
        return standard
    encoded = cells.dictionary_encode()
    results = _read_spellings(encoded.dictionary.to_pylist(), kind, habits)
    bad = pa.array([isinstance(result, Mistake) for result in results], pa.bool_())
    complain(bad.take(encoded.indices), lambda row: results[encoded.indices[row].as_py()])
    values = [None if isinstance(result, Mistake) else result for result in results]
    return pa.array(values, pa.float64() if kind == "float" else pa.int64()).take(encoded.indices)


def _read_standard(cells: pa.Array, kind: str, habits: Habits) -> pa.Array | None:
    if kind not in _STANDARD or kind != "int" and kind != "date" and habits.decimal == ",":
        return None
    if kind == "float" and habits.semicolons and not habits.decimal:
        return None
    if not pc.all(pc.match_substring_regex(cells, _STANDARD[kind]), min_count=0).as_py():
        return None
    with suppress(pa.ArrowInvalid):
        if kind == "date":
            return pc.add(cells.cast(pa.date32()).cast(pa.int32()).cast(pa.int64()), _EPOCH)
        if kind == "money":
            return pc.multiply(cells.cast(pa.decimal128(17, 2)), Decimal(100)).cast(pa.int64())
        return cells.cast(pa.float64() if kind == "float" else pa.int64())
    return None


def _read_spellings(texts: list[str], kind: str, habits: Habits) -> list[Any]:
    if kind == "bool":
        truths = [TRUTHS.get(text.strip().lower()) for text in texts]
        return [
            _unreadable(t, kind) if v is None else v for t, v in zip(texts, truths, strict=True)
        ]
    marks = "-" if habits.format == 1 and habits.dates != "ymd" else "-/. "
    readings: list[dict[str, Any]] = [
        read_date(text, marks) if kind == "date" else read_number(text) for text in texts
    ]
    key, declared = ("dates", habits.dates) if kind == "date" else ("decimal", habits.decimal)
    conventions = {declared} if declared else {name for found in readings for name in found}
    reason = f'the table says `{key}: "{declared}"`'
    for text, found in zip(texts, readings, strict=True):
        if set() < conventions & found.keys() < conventions:
            conventions, reason = conventions & found.keys(), f"the column also has {text!r}"
    results: list[Any] = []
    currencies: dict[str, str] = {}
    for text, found in zip(texts, readings, strict=True):
        try:
            if not found:
                raise _unreadable(text, kind)
            if not (found := {name: found[name] for name in found if name in conventions}):
                raise Mistake(f"{text!r} does not fit, since {reason}", "spell them all one way")
            if kind != "date":
                _keep_to_one_currency(text, currencies)
            value = _choose(text, found, kind, habits)
            results.append(value.toordinal() if kind == "date" else _store(text, value, kind))
        except Mistake as mistake:
            results.append(mistake.with_traceback(None))
    return results


def _keep_to_one_currency(text: str, first: dict[str, str]) -> None:
    """`first` keeps the column's first currency, with the cell that had it."""
    if (currency := read_currency(text)) and currency not in first:
        if first:
            cause = f"{text!r} is in another currency than {next(iter(first.values()))!r}"
            raise Mistake(cause, "convert the column to one, or declare it as text")
        first[currency] = text


def _choose(text: str, readings: dict[str, Any], kind: str, habits: Habits) -> Any:
    """Read a cell by the conventions that its table and its column leave open."""
    first, *others = dict.fromkeys(readings.values())
    if not others:
        return first
    if kind == "date":
        orders = " or ".join(f"`dates: {name}`" for name in readings)
        raise Mistake(
            f"{text!r} may be {' or '.join(map(str, (first, *others)))}",
            f"add {orders} to the table, for the order of day, month and year",
        )
    (second,) = others
    if not habits.semicolons and ("." if kind == "float" else ",") in text:
        return readings["."]
    raise Mistake(
        f"{text!r} may be {first:f} or {second:f}",
        'add `decimal: "."` to the table for the first, or `decimal: ","`',
    )


def _store(text: str, number: Decimal, kind: str) -> int | float:
    if kind == "float":
        if math.isinf(number):
            raise Mistake(f"{text!r} is too large for a float", "use a smaller number")
        return float(number)
    units = number * 100 if kind == "money" else number
    if abs(units) >= INT_LIMIT:
        raise Mistake(f"{text!r} is beyond ±2⁵⁹", "declare the column as text or float")
    whole = round(units)
    # A float's last digits are noise: programs export 0.1 + 0.2 as 0.30000000000000004.
    if abs(units - whole) > Decimal("1e-6"):
        finest = "cents" if kind == "money" else "units"
        raise Mistake(f"{text!r} is not in whole {finest}", "round it, or declare a float")
    return whole


def _unreadable(text: str, kind: str) -> Mistake:
    wanted, advice = _WANTED[kind]
    return Mistake(f"{text[:60]!r} is not {wanted}", advice)
