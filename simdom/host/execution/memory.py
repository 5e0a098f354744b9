"""Values between the kernels' memory and Python."""

import math
from collections.abc import Sequence
from typing import Any

from simdom.engine.codes import Fault
from simdom.engine.numba_support.intrinsics import bits_of, float_from
from simdom.engine.state.machine import SPARE, Region
from simdom.engine.state.values import (
    LIMIT,
    MAX_LENGTH,
    NONE,
    REFERENCE,
    Tag,
    length_of,
    offset_of,
    reference,
    region_of,
)


class Unanswerable(Exception):
    """Its argument is the Fault for the kernel."""


class Memory:
    def __init__(self, regions: Sequence[Any], tops: Any = None) -> None:
        self.bytes = [memoryview(region).cast("B") for region in regions]
        self.words = [region.cast("q") for region in self.bytes]
        self.tops = tops

    def read(self, value: int) -> Any:
        if value < REFERENCE:
            return None if value == NONE else value
        tag, start = value >> 60, offset_of(value)
        if tag <= Tag.PLAIN:
            return str(self.bytes[region_of(value)][start : start + length_of(value)], "utf-8")
        words = self.words[region_of(value)]
        if tag == Tag.FLOAT:
            return float_from(words[start])
        if tag == Tag.ROPE:
            return [
                item for piece in words[start + 1 :][: words[start]] for item in self.read(piece)
            ]
        return [self.read(item) for item in words[start : start + length_of(value)]]

    def allocate(self, words: int, length: int) -> int:
        start = self.tops[Region.TEMP]
        if length > MAX_LENGTH:
            raise Unanswerable(Fault.VALUE_TOO_LARGE)
        if start + words + SPARE > len(self.words[Region.TEMP]):
            raise Unanswerable(Fault.WORKSPACE)
        self.tops[Region.TEMP] = start + words
        return start

    def write(self, value: Any) -> int:
        if isinstance(value, str):
            data = value.encode()
            start = self.allocate(len(data) + 7 >> 3, len(data)) * 8
            self.bytes[Region.TEMP][start : start + len(data)] = data
            return reference(Tag.TEXT, Region.TEMP, start, len(data))
        if isinstance(value, list | tuple):
            start = self.allocate(len(value), len(value))
            for i, item in enumerate(value):
                self.words[Region.TEMP][start + i] = self.write(item)
            return reference(Tag.LIST, Region.TEMP, start, len(value))
        if isinstance(value, float) and math.isfinite(value):
            start = self.allocate(1, 1)
            self.words[Region.TEMP][start] = bits_of(value)
            return reference(Tag.FLOAT, Region.TEMP, start, int(value != 0))
        if value is not None and not -LIMIT <= value <= LIMIT:
            raise Unanswerable(Fault.NUMBER_TOO_LARGE)
        return NONE if value is None else int(value)
