"""The buffers that hold a Step's texts."""

import weakref
from functools import cache

import numpy as np

from simdom.engine.numba_support.processor import LINE
from simdom.engine.numba_support.spans import address_of

POOLED = 1 << 16  # bytes; malloc keeps smaller blocks itself
LARGEST = 1 << 22  # of those that are kept; NumPy asks for huge pages from this size on


class BufferPool:
    """Allocators give large blocks back to the system, which must then clear every page again."""

    def __init__(self) -> None:
        self._free: dict[int, list[memoryview]] = {}  # by size, which is a power of two
        self._kept = 2  # of each size

    def expect(self, count: int) -> None:
        """A Step has taken this many. A loop still holds one Step while it makes the next."""
        self._kept = max(self._kept, 2 * count)

    def lend(self, size: int) -> np.ndarray:
        """At least `size` bytes, which come back when nothing refers to them."""
        if size <= POOLED:
            return np.empty(size, np.uint8)
        if size > LARGEST:
            return _aligned(size)
        size = 1 << (size - 1).bit_length()
        free = self._free.setdefault(size, [])
        memory = free.pop() if free else _aligned(size).data
        buffer = np.frombuffer(memory, np.uint8)  # every view of it has it, not `memory`, as base
        weakref.finalize(buffer, _give_back, weakref.ref(self), memory).atexit = False
        return buffer


@cache
def keep_freed_memory() -> None:
    """Stop glibc from giving a batch's strings back to the system, to be cleared for the next.

    It keeps twice as much free memory as the largest block that it has seen freed, up to this one.
    """
    np.empty((32 << 20) - (1 << 16), np.uint8)


def _aligned(size: int) -> np.ndarray:
    array = np.empty(size + LINE, np.uint8)
    return array[-address_of(array) % LINE :][:size]


def _give_back(lender: "weakref.ref[BufferPool]", memory: memoryview) -> None:
    if (pool := lender()) and len(free := pool._free[len(memory)]) < pool._kept:
        free.append(memory)
