"""A lane on a thread of its own, so that neither the store nor the terminal holds it up."""

import asyncio
import gc
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

import pyarrow as pa

from simdom.rollout.execution.brakes import Brake, Level
from simdom.rollout.execution.lane import Lane, Setup
from simdom.rollout.stores import journal
from simdom.rollout.stores.progress import Work

MOST_UNSAVED = 100_000  # rows; beyond them, stepping waits for the store
SILENCE_SECONDS = 120.0
CLOSING_SECONDS = 0.3
YOUNG_OBJECTS = 100_000


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Calls in flight outlive the young generations, and would set off constant full sweeps."""
    young, *older = gc.get_threshold()
    if is_raised := 0 < young < YOUNG_OBJECTS:
        gc.set_threshold(YOUNG_OBJECTS, *older)
    try:
        yield
    finally:
        if is_raised:
            gc.set_threshold(young, *older)


class ShardUpdate(NamedTuple):
    """`settled` counts the pieces of work of which nothing is left to play."""

    rows: pa.Table
    settled: int
    has_stopped: bool
    pulls: list[tuple[Level, str, bool]]
    error: BaseException | None


class Shard:
    """Each call of `report` is the driver's heartbeat. Without them, the shard brakes."""

    def __init__(self, setup: Setup, brake: Brake | None = None) -> None:
        self._brake = Brake(above=brake)
        self._inbox: deque[Work] = deque()
        self._outbox: deque[pa.RecordBatch] = deque()
        self._written = self._reported = self._received = self._settled = 0
        self._error: BaseException | None = None
        self._last_report = monotonic()
        self._thread = threading.Thread(target=self._run, args=[setup], name="simdom", daemon=True)
        self._thread.start()

    def give(self, work: Work) -> None:
        self._inbox.append(work)

    def pull(self, hard: bool) -> None:
        self._brake.pull(hard)

    def report(self) -> ShardUpdate:
        self._last_report = monotonic()
        settled, has_stopped = self._settled, not self._thread.is_alive()  # before taking the rows
        batches = [self._outbox.popleft() for _ in range(len(self._outbox))]
        self._reported += sum(map(len, batches))
        rows = pa.Table.from_batches(batches, journal.SCHEMA)
        return ShardUpdate(rows, settled, has_stopped, list(self._brake.pulls), self._error)

    def close(self) -> None:
        """A policy that will not be cancelled is left behind. It can apply nothing."""
        self.pull(hard=True)
        self._thread.join(CLOSING_SECONDS)

    def _write(self, rows: pa.RecordBatch) -> None:
        self._outbox.append(rows)
        self._written += len(rows)

    def _run(self, setup: Setup) -> None:
        try:
            lane = Lane(setup, self._brake, self._write)
            with _rare_collections():
                asyncio.run(lane.play(lambda: self._attend(lane)))
        except BaseException as error:
            self._error = error

    def _attend(self, lane: Lane) -> bool:
        while self._inbox:
            lane.accept(self._inbox.popleft())
            self._received += 1
        if lane.is_empty:
            self._settled = self._received
        if monotonic() - self._last_report > SILENCE_SECONDS:
            self._brake.pull(False, f"{SILENCE_SECONDS:g} s without word from the driver", False)
        return self._written - self._reported < MOST_UNSAVED
