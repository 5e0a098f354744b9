"""Where a run is kept. One process at a time appends to it; any may read it or give orders."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from simdom.rollout.stores import journal
from simdom.rollout.stores.plan import FORMAT, Plan

Address = str | os.PathLike[str]
REDIS_SCHEMES = ("redis://", "rediss://", "unix://")
WINDOW = 16_384  # episodes that are read at once
TOKENS_WINDOW = 256  # the same, with their token ids


class StoreError(OSError):
    """The store cannot be read or written. What it already holds is whole."""


class Order(NamedTuple):
    """An operator's decision. It holds only while `entry` is the episode's last row."""

    episode: int
    entry: int
    decision: str


class Store(ABC):
    """A journal is a list of chunks. Each is written whole or not at all, and never changed."""

    name: str  # for messages; it holds no password
    is_read_only = False

    @abstractmethod
    def header(self) -> str | bytes | None: ...

    @abstractmethod
    def create(self, header: str, packs: Sequence[bytes]) -> None: ...

    @abstractmethod
    def replace_header(self, header: str) -> None: ...

    @abstractmethod
    def packs(self) -> list[bytes]: ...

    @abstractmethod
    def add_chunk(self, low: int, high: int, data: bytes) -> None: ...

    @abstractmethod
    def spans(self) -> list[tuple[int, int]]:
        """The lowest and highest episode in each chunk."""

    @abstractmethod
    def chunk(self, number: int) -> bytes: ...

    @abstractmethod
    def post(self, orders: Sequence[Order]) -> None: ...

    @abstractmethod
    def orders(self, skipped: int = 0) -> list[Order]: ...

    @abstractmethod
    def try_claim(self) -> bool:
        """Become the one writer, until this is closed or the process dies."""

    @abstractmethod
    def is_live(self) -> bool:
        """Whether another holds the claim."""

    @abstractmethod
    def signal(self, word: str) -> None:
        """Tell the writer `soft`, `hard` or `beat`."""

    @abstractmethod
    def signals(self) -> list[str]:
        """What the writer has been told since it last asked. One other thread may call this."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def claim(self) -> None:
        if not self.try_claim():
            raise ValueError(f"a run is going on in {self.name}; `simdom stop` stops it")

    @cached_property
    def plan(self) -> Plan:
        if (header := self.header()) is None:
            raise ValueError(f"{self.name} holds no run; `simdom rollout` starts one")
        return Plan.read(header, self.name)

    def append(self, rows: pa.Table) -> None:
        """A store of an earlier format gets today's header first. Its chunks stay as they are."""
        if self.plan.format < FORMAT:
            self.replace_header(self.plan.upgraded().model_dump_json(exclude_unset=True))
            del self.plan
        episodes = journal.numbers(rows, "episode")
        self.add_chunk(int(episodes.min()), int(episodes.max()), journal.encode(rows))

    def windows(
        self, episodes: range | None = None, with_tokens: bool = False
    ) -> Iterator[pa.Table]:
        """The rows of whole episodes, in order, a bounded number at a time."""
        lows, highs = np.array(self.spans(), np.int64).reshape(-1, 2).T
        episodes = range(self.plan.episodes) if episodes is None else episodes
        start = episodes.start
        while len(later := lows[highs >= start]):
            if (start := max(start, int(later.min()))) >= episodes.stop:
                return
            stop = min(start + (TOKENS_WINDOW if with_tokens else WINDOW), episodes.stop)
            chunks = np.flatnonzero((lows < stop) & (highs >= start)).tolist()
            rows = journal.joined([self._part(n, start, stop, with_tokens) for n in chunks])
            if len(rows):
                yield rows.sort_by([("episode", "ascending"), ("entry", "ascending")])
            start = stop

    def rows_of(self, episodes: Sequence[int]) -> pa.Table:
        windows = self.windows(range(min(episodes, default=0), max(episodes, default=-1) + 1))
        return journal.joined([journal.only(rows, episodes) for rows in windows])

    def _part(self, number: int, start: int, stop: int, with_tokens: bool) -> pa.Table:
        data = self.chunk(number)
        try:
            rows = journal.decode(data, with_tokens)
            if not with_tokens and journal.of_kind(rows, *journal.PENDING).any():
                rows = journal.decode(data)  # such a reply takes its tokens along when it is played
        except (pa.ArrowException, OSError, TypeError, ValueError) as error:
            raise ValueError(f"{self.name} is damaged in chunk {number}: {error}") from None
        episodes = journal.numbers(rows, "episode")
        return rows.filter((episodes >= start) & (episodes < stop))


def is_redis(address: Address) -> bool:
    return isinstance(address, str) and address.startswith(REDIS_SCHEMES)
