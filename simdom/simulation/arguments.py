"""Checking what a caller gives a simulator."""

import operator
import os
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np

Pack = str | os.PathLike[str] | bytes
Ids = int | np.integer | Iterable[int] | np.ndarray


def whole(name: str, value: Any, least: int, most: int = 2**62 - 1) -> int:
    is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    if not is_whole or value < least:
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}")
    if value > most:
        raise ValueError(f"{name} must be at most {most:,}, not {value:,}")
    return int(value)


def share(name: str, value: Any) -> float:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or not 0 <= value <= 1:
        raise ValueError(f"{name} must be a number from 0 to 1, not {value!r}")
    return float(value)


def switch(name: str, value: Any) -> bool | None:
    if value is not None and not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True, False or None, not {value!r}")
    return None if value is None else bool(value)


def as_seeds(seeds: Ids) -> np.ndarray:
    """A seed is 64 bits, signed or not, so -1 is also 2**64 - 1."""
    if isinstance(seeds, np.ndarray) and seeds.ndim == 1 and seeds.dtype.kind in "iu":
        return seeds.astype(np.int64)
    if isinstance(seeds, range) and max(map(abs, (seeds.start, seeds.stop, seeds.step))) < 2**52:
        return np.arange(seeds.start, seeds.stop, seeds.step, dtype=np.int64)
    listed = seeds if isinstance(seeds, Iterable) else [seeds]
    try:
        numbers = [operator.index(seed) for seed in listed]
    except TypeError as error:
        raise TypeError(f"seeds are whole numbers: {error}") from None
    if numbers and not -(2**63) <= min(numbers) <= max(numbers) < 2**64:
        raise ValueError("a seed must fit in 64 bits; take a larger one modulo 2**64")
    return np.array([number % 2**64 for number in numbers], np.uint64).view(np.int64)


def as_ids(ids: Ids, size: int) -> np.ndarray:
    """A new array of distinct numbers below `size`."""
    is_array = isinstance(ids, np.ndarray) or not isinstance(ids, Iterable)
    numbers = np.array(ids if is_array else list(ids), ndmin=1)  # type: ignore[arg-type]
    count = len(numbers)
    if numbers.ndim != 1 or (count and numbers.dtype.kind not in "iu"):
        raise TypeError("ids are whole numbers; for a mask, give np.flatnonzero(mask)")
    numbers = numbers.astype(np.int64, copy=False)
    is_rising = count < 2 or (numbers[1:] > numbers[:-1]).all()
    ordered = numbers if is_rising else np.sort(numbers)
    if count and not 0 <= ordered[0] <= ordered[-1] < size:
        raise ValueError(f"ids run from 0 to {size - 1}")
    if not is_rising and (ordered[1:] == ordered[:-1]).any():
        raise ValueError("an id is given twice")
    return numbers


def single_id(ids: Ids | None, size: int) -> int | None:
    """The id, if `ids` is plainly one. It may be out of range."""
    if ids is None:
        return 0 if size == 1 else None
    if type(ids) is np.ndarray and ids.size == 1:
        ids = ids.tolist()
    if type(ids) is list and len(ids) == 1:
        ids = ids[0]
    return ids if type(ids) is int else None


def one_each(what: str, count: int, episodes: int) -> None:
    if count != episodes:
        raise ValueError(f"{count} {what} for {episodes} episodes; give one each, or give ids")
