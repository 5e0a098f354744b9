"""The buffers that hold a Step's texts."""

import weakref

import numpy as np

from simdom.engine.numba_support.processor import LINE
from simdom.engine.numba_support.spans import address_of

POOLED = 1 << 16  # bytes; malloc keeps smaller blocks itself


class BufferPool:
    """Allocators give large blocks back to the system, which must then clear every page again.

    So two of each power of two are kept: a loop still holds one Step while it makes the next.
    """

    def __init__(self) -> None:
        self._free: dict[int, list[memoryview]] = {}

    def lend(self, size: int) -> np.ndarray:
        """At least `size` bytes, which come back when nothing refers to them."""
        if size <= POOLED:
            return np.empty(size, np.uint8)
        size = 1 << (size - 1).bit_length()
        free = self._free.setdefault(size, [])
        memory = free.pop() if free else _aligned(size)
        buffer = np.frombuffer(memory, np.uint8)  # every view of it has it, not `memory`, as base
        weakref.finalize(buffer, _give_back, weakref.ref(self), memory).atexit = False
        return buffer


def _aligned(size: int) -> memoryview:
    array = np.empty(size + LINE, np.uint8)
    return array[-address_of(array) % LINE :][:size].data


def _give_back(lender: "weakref.ref[BufferPool]", memory: memoryview) -> None:
    if (pool := lender()) and len(free := pool._free[len(memory)]) < 2:
        free.append(memory)
