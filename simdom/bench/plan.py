"""What to measure, and what a measurement is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, TypeVar

Row = dict[str, str | int | float]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Plan:
    """Every combination is measured. A figure is the best of `rounds`."""

    packs: Sequence[str]
    sizes: Sequence[int]
    threads: Sequence[int]
    views: Sequence[str]
    policies: Sequence[str]
    rounds: int
    options: Mapping[str, Any]  # for every simulator


def timed(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """A call's result, and the seconds that it took."""
    began = perf_counter()
    result = function(*arguments)
    return result, perf_counter() - began
