"""Sharing a batch's rows among threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np

from simdom.engine.batch import SHARE_WORDS

Share = TypeVar("Share")
Made = TypeVar("Made")

SMALLEST_SHARE = 64  # rows; fewer do not pay for a thread's wake-up


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def shares_of(rows: int, threads: int) -> np.ndarray:
    """As `Machine.shares`: where each thread's share starts and ends."""
    shares, bounds = np.zeros((threads, SHARE_WORDS), np.int64), np.arange(threads + 1)
    shares[:, 0], shares[:, 1] = bounds[:-1] * rows // threads, bounds[1:] * rows // threads
    return shares


class Threads:
    """The caller's thread and `count - 1` more."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.pools: dict[int, ThreadPoolExecutor] = {}  # by process: threads do not survive fork

    def wanted(self, rows: int) -> int:
        return max(min(self.count, rows // SMALLEST_SHARE), 1)

    def each(self, work: Callable[[Share], Made], shares: Sequence[Share]) -> list[Made]:
        """It returns or raises only when every thread has finished."""
        if len(shares) == 1:
            return [work(shares[0])]
        if os.getpid() not in self.pools:
            self.pools = {os.getpid(): ThreadPoolExecutor(self.count - 1, "simdom")}
        running = [self.pools[os.getpid()].submit(work, share) for share in shares[1:]]
        try:
            first = work(shares[0])
        finally:
            wait(running)
        return [first, *(share.result() for share in running)]
