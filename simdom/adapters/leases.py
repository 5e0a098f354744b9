"""A server's episodes: each goes by a handle that cannot be guessed, and expires when idle."""

import secrets
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from simdom.adapters.pool import Pool
from simdom.simulation.arguments import one_each
from simdom.step import Step

IDLE = 1800.0  # seconds

_PAID = ("rewards", "costs", "violations")  # of a step, and not of a later look at its episode
_LEASE = np.dtype(
    [
        ("held", bool),
        ("used", float),
        ("done", bool),
        ("turn", np.int64),
        ("reply", np.int64),
        ("rewards", float),
        ("costs", float),
        ("violations", np.int64),
    ]
)


class Unknown(LookupError):
    """No episode has this handle."""


class OutOfTurn(ValueError):
    """A step is neither the next one nor a repeat of the last."""


class Played(NamedTuple):
    """Take a step's rewards, costs and violations from `leases`, where a retry finds them too."""

    handles: Sequence[str]
    step: Step
    leases: np.ndarray


class Leases:
    """For one thread. Once the pool is full, ended episodes make room, the longest idle first."""

    def __init__(
        self, pool: Pool, idle: float = IDLE, clock: Callable[[], float] = time.monotonic
    ) -> None:
        if not idle > 0:
            raise ValueError(f"idle is a number of seconds above 0, not {idle!r}")
        self.pool, self.idle, self._clock = pool, idle, clock
        self._slots: dict[str, int] = {}
        self._handles: dict[int, str] = {}
        self._leases = np.zeros(pool.simulator.size, _LEASE)

    def __contains__(self, handle: str | None) -> bool:
        if handle not in self._slots:
            return False
        return bool(self._leases["used"][self._slots[handle]] >= self._clock() - self.idle)

    def slots(self, handles: Sequence[str]) -> np.ndarray:
        """Using an episode keeps it from expiring."""
        slots = np.array([self._slots.get(handle, -1) for handle in handles], np.int64)
        now, used = self._clock(), self._leases["used"]
        if (lost := (slots < 0) | (used[slots] < now - self.idle)).any():
            handle = handles[int(lost.argmax())][:40]
            raise Unknown(f"there is no episode {handle!r}; it may have expired, so start another")
        used[slots] = now
        return slots

    def reset(
        self, seeds: Sequence[int], handles: Sequence[str] | None = None, **choice: Any
    ) -> Played:
        """Start episodes, under these handles or new ones."""
        slots = self._open(len(seeds)) if handles is None else self.slots(handles)
        try:
            step = self.pool.simulator.reset(seeds, ids=slots, **choice)
        except BaseException:
            if handles is None:
                self._release(slots)
            raise
        return self._record(handles or [self._handles[s] for s in slots.tolist()], step, 0)

    def step(
        self, handles: Sequence[str], replies: Sequence[Any], turns: Sequence[int] | None = None
    ) -> Played:
        """`turns` are those that the caller last saw. With them, a retry is only answered again."""
        slots, said = self.slots(handles), np.zeros(len(replies), np.int64)
        one_each("replies", len(replies), len(slots))
        if turns is not None:
            one_each("turns", len(turns), len(slots))
            said[:] = [hash(reply) if isinstance(reply, str) else 1 for reply in replies]
            leases = self._leases[slots]
            if (behind := leases["turn"] - turns).any():
                if (behind != 1).any() or (leases["reply"] != said).any():
                    row = (behind != 0).argmax()
                    raise OutOfTurn(
                        f"episode {handles[row]} is at turn {leases['turn'][row]}, not "
                        f"{turns[row]}, and this is no repeat of its last step"
                    )
                return Played(handles, self.pool.simulator.look(slots), leases)
        return self._record(handles, self.pool.simulator.step(replies, slots), said)

    def look(self, handles: Sequence[str]) -> Played:
        slots = self.slots(handles)
        return Played(handles, self.pool.simulator.look(slots), self._leases[slots])

    def close(self, handles: Sequence[str]) -> None:
        """Handles that are already gone are passed over."""
        self._release(np.array([self._slots[h] for h in self._slots.keys() & handles], np.int64))

    def _record(self, handles: Sequence[str], step: Step, said: np.ndarray | int) -> Played:
        leases = self._leases[step.ids]
        leases["turn"] += 1
        leases["reply"], leases["done"] = said, step.done
        for name in _PAID:
            leases[name] = getattr(step, name)
        self._leases[step.ids] = leases
        return Played(handles, step, leases)

    def _open(self, count: int) -> np.ndarray:
        leases, now = self._leases, self._clock()
        if self.pool.free < count:
            self._release(np.flatnonzero(leases["held"] & (leases["used"] < now - self.idle)))
            ended = np.flatnonzero(leases["done"])
            if 0 < (lacking := count - self.pool.free) <= len(ended):
                self._release(ended[leases["used"][ended].argsort()[:lacking]])
        slots = self.pool.take(count)
        for slot in slots:
            self._handles[slot] = handle = secrets.token_hex(10)
            self._slots[handle] = slot
        leases["held"][slots], leases["used"][slots] = True, now
        return np.array(slots, np.int64)

    def _release(self, slots: np.ndarray) -> None:
        for slot in slots.tolist():
            del self._slots[self._handles.pop(slot)]
        self._leases[slots] = 0
        self.pool.give_back(slots.tolist())
