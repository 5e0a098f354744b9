"""Where episodes are kept between calls."""

import threading

import numpy as np

from simdom.engine.state.machine import SPARE, Home
from simdom.engine.state.storage import SMALLEST_HOME

LARGEST_CHUNK = 1 << 24  # words, unless one home needs more
MOST_ROOM = 2  # what all homes may hold, over what their episodes need


class Homes:
    """The engine cuts homes from chunks, and never gives one back. Chunk 0 is empty."""

    def __init__(self, size: int) -> None:
        self.places = np.zeros(size, Home.dtype)
        self.chunks: tuple[np.ndarray, ...] = (np.zeros(0, np.int64),)
        self.lock = threading.Lock()
        self.resets = 0

    def add_chunk(self, words: int) -> int:
        with self.lock:
            self.chunks += (np.zeros(words, np.int64),)
            return len(self.chunks) - 1

    def block(self, episode: int) -> np.ndarray:
        chunk, offset, capacity, *_ = self.places[episode].item()
        return self.chunks[chunk][offset : offset + capacity]

    def are_wasteful(self, resets: int) -> bool:
        """It looks only once in as many resets as there are homes, so each costs little."""
        self.resets += resets
        if self.resets < len(self.places):
            return False
        self.resets = 0
        return self.places["capacity"].sum() > MOST_ROOM * self._needs().sum()

    def repack(self) -> None:
        """Move each episode to the smallest home that holds it, in new chunks."""
        places, needs = self.places.copy(), self._needs()
        chunks, taken = [self.chunks[0]], np.flatnonzero(needs)
        numbers = np.cumsum(needs[taken]) // LARGEST_CHUNK
        for slots in np.split(taken, np.flatnonzero(np.diff(numbers)) + 1):
            offsets = np.cumsum(needs[slots]) - needs[slots]
            chunk = np.zeros(needs[slots].sum(), np.int64)
            for slot, offset, used in np.stack([slots, offsets, places["used"][slots]], 1).tolist():
                chunk[offset : offset + used] = self.block(slot)[:used]
            places["chunk"][slots], places["offset"][slots] = len(chunks), offsets
            chunks.append(chunk)
        places["capacity"] = needs
        self.places[:], self.chunks = places, tuple(chunks)

    def _needs(self) -> np.ndarray:
        doublings = np.ceil(np.log2(np.maximum((self.places["used"] + SPARE) / SMALLEST_HOME, 1)))
        return (SMALLEST_HOME << doublings.astype(np.int64)) * (self.places["capacity"] > 0)
