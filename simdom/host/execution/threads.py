"""Sharing a batch's rows among threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

Share = TypeVar("Share")

SMALLEST_SHARE = 64  # rows; fewer do not pay for a thread's wake-up


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    """The caller's thread and `count - 1` more."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.pools: dict[int, ThreadPoolExecutor] = {}  # by process: threads do not survive fork

    def shares(self, rows: int) -> list[slice]:
        """Empty where one thread is enough."""
        if (count := min(self.count, rows // SMALLEST_SHARE)) < 2:
            return []
        return [slice(rows * n // count, rows * (n + 1) // count) for n in range(count)]

    def each(self, work: Callable[[Share], None], shares: Sequence[Share]) -> None:
        """It returns or raises only when every thread has finished."""
        if os.getpid() not in self.pools:
            self.pools = {os.getpid(): ThreadPoolExecutor(self.count - 1, "simdom")}
        running = [self.pools[os.getpid()].submit(work, share) for share in shares[1:]]
        try:
            work(shares[0])
        finally:
            wait(running)
        for share in running:
            share.result()
