"""Replaying a run, to verify it or to see again the pages that it does not store."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from simdom.rollout import log, rejudging
from simdom.rollout.rejudging import Rejudged
from simdom.rollout.rerun import Replayed, rerun, split
from simdom.rollout.stores import journal
from simdom.rollout.stores.opening import open_store
from simdom.rollout.stores.plan import Plan
from simdom.rollout.stores.store import Address, is_redis
from simdom.rollout.stores.stored_actions import Speller
from simdom.simulation.arguments import Pack

AT_ONCE = 512  # episodes


class _Counts(NamedTuple):
    episodes: int
    pages: int


class Verified(_Counts):
    """`rejudged` is what an earlier release stored, and this one would judge otherwise."""

    rejudged: Sequence[Rejudged] = ()


class Replayer:
    """Brings stored episodes back into `sim`, step by step, from their stored actions."""

    def __init__(self, plan: Plan, packs: Sequence[Pack]) -> None:
        self.plan, self.sim = plan, plan.simulator(packs, AT_ONCE)
        self._spell = Speller(self.sim.dialect, self.sim.max_actions, self.sim.view)

    def steps(self, rows: pa.Table) -> Iterator[Replayed]:
        """`rows` are sorted. Raises Mismatch where they do not replay.

        Each `AT_ONCE` episodes take the ids from 0, in order. While a result is held, `sim`
        stands just after its step, and judges as today even where the stored verdict differs.
        """
        for part in split(rows, AT_ONCE):
            yield from rerun(self.sim, self.plan, part, np.arange(len(journal.bounds(part)) - 1))

    def rejudged(self, rows: pa.Table) -> list[Rejudged]:
        """Replay sorted rows, and give what would now be judged otherwise. Raises Mismatch."""
        found = [each for replayed in self.steps(rows) for each in rejudging.verdicts(replayed)]
        for part in split(rows, AT_ONCE):
            found += rejudging.readings(part, self._spell)
            found += rejudging.violations(self.sim, self.plan, part)
        return sorted(found)

    def illustrated(self, rows: pa.Table) -> list[dict[str, Any]]:
        """The lines of the log, each with the `page` that it led to."""
        pages: dict[tuple[int, int], str] = {}
        for replayed in self.steps(rows):
            places = zip(replayed.episodes, journal.numbers(replayed.rows, "entry"), strict=True)
            pages.update(zip(places, replayed.step.observations, strict=True))
        lines = log.lines(self.plan, rows)
        return [line | {"page": pages.get((line["episode"], line["entry"]))} for line in lines]


def _opened(
    stack: ExitStack, source: Address, packs: Sequence[Pack], episodes: Sequence[int]
) -> tuple[Replayer, Iterable[pa.Table]]:
    if is_redis(source) or not log.is_log(path := Path(source).expanduser()):
        store = stack.enter_context(open_store(source))
        stored = [store.rows_of(episodes)] if episodes else store.windows()
        return Replayer(store.plan, packs or store.packs()), stored
    plan = log.read_plan(path)
    windows = log.read_rows(path, plan)
    if episodes:
        windows = (journal.only(rows, episodes) for rows in windows)
    return Replayer(plan, packs or plan.packs), windows


def replay(source: Address, packs: Sequence[Pack] = ()) -> Verified:
    """Play a store or a log again, and check every page's hash. Raises Mismatch.

    A log holds only the names of its packs, so it needs `packs` unless they are shipped ones.
    What an earlier release judged otherwise than this one would is listed, and is no mismatch.
    """
    episodes, pages, rejudged = 0, 0, list[Rejudged]()
    with ExitStack() as stack:
        replayer, windows = _opened(stack, source, packs, ())
        for rows in windows:
            rejudged += replayer.rejudged(rows)
            episodes += int(journal.of_kind(rows, journal.RowKind.START).sum())
            pages += int(journal.of_kind(rows, *journal.PLAYED).sum())
    verified = Verified(episodes, pages)
    verified.rejudged = rejudged
    return verified


def episode(source: Address, number: int, packs: Sequence[Pack] = ()) -> list[dict[str, Any]]:
    """One episode, replayed and checked: its lines of the log, each with its `page`."""
    with ExitStack() as stack:
        replayer, windows = _opened(stack, source, packs, [number])
        if lines := [line for rows in windows for line in replayer.illustrated(rows)]:
            return lines
    raise ValueError(f"episode {number} has not begun in this run")
