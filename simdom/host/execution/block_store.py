"""Where episodes are kept between calls."""

import threading
from collections.abc import Callable

import numpy as np

from simdom.engine.state.machine import SPARE, Allocation
from simdom.engine.state.storage import SMALLEST_ALLOCATION

LARGEST_CHUNK = 1 << 24  # words, unless one allocation needs more
MOST_ROOM = 2  # what all allocations may hold, over what their episodes need


class BlockStore:
    """The engine cuts allocations from chunks, and keeps those it gives up. Chunk 0 is empty."""

    def __init__(self, size: int) -> None:
        self.allocations = np.zeros(size, Allocation.dtype)
        self.chunks: tuple[np.ndarray, ...] = (np.zeros(0, np.int64),)
        self.lock = threading.Lock()
        self.starts = self.abandoned = 0

    def add_chunk(self, words: int) -> int:
        with self.lock:
            self.chunks += (np.zeros(words, np.int64),)
            return len(self.chunks) - 1

    def stored(self, episode: int) -> np.ndarray:
        """Its whole allocation, which starts with its log."""
        chunk, offset, capacity, *_ = self.allocations[episode].item()
        return self.chunks[chunk][offset : offset + capacity]

    def block(self, episode: int) -> np.ndarray:
        return self.stored(episode)[self.allocations["logged"][episode] :]

    def move(self, sources: np.ndarray, targets: np.ndarray) -> None:
        self.abandoned += self.allocations["capacity"][targets].sum()
        self.allocations[targets], self.allocations[sources] = self.allocations[sources], 0

    def are_wasteful(self, starts: int, vacant_words: Callable[[], int]) -> bool:
        """It looks only once in as many new episodes as there are slots, so each costs little."""
        self.starts += starts
        if self.starts < len(self.allocations):
            return False
        self.starts = 0
        held = self.allocations["capacity"].sum() + self.abandoned + vacant_words()
        return held > MOST_ROOM * self._needs().sum()

    def repack(self) -> None:
        """Move each episode to the smallest allocation that holds it, in new chunks."""
        places, needs = self.allocations.copy(), self._needs()
        chunks, taken = [self.chunks[0]], np.flatnonzero(needs)
        numbers = np.cumsum(needs[taken]) // LARGEST_CHUNK
        for slots in np.split(taken, np.flatnonzero(np.diff(numbers)) + 1):
            offsets = np.cumsum(needs[slots]) - needs[slots]
            chunk = np.zeros(needs[slots].sum(), np.int64)
            for slot, offset, used in np.stack([slots, offsets, places["used"][slots]], 1).tolist():
                chunk[offset : offset + used] = self.stored(slot)[:used]
            places["chunk"][slots], places["offset"][slots] = len(chunks), offsets
            chunks.append(chunk)
        places["capacity"] = needs
        self.allocations[:], self.chunks, self.abandoned = places, tuple(chunks), 0

    def _needs(self) -> np.ndarray:
        used, capacity = self.allocations["used"], self.allocations["capacity"]
        doublings = np.ceil(np.log2(np.maximum((used + SPARE) / SMALLEST_ALLOCATION, 1)))
        return (SMALLEST_ALLOCATION << doublings.astype(np.int64)) * (capacity > 0)
