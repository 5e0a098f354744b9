"""The one writer of a run. It deals out the work, stores what comes back, and passes on orders."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic, sleep

import numpy as np
import pyarrow as pa

from simdom.rollout.execution.brakes import Brake, Level
from simdom.rollout.execution.cluster import Lost, RemoteShard
from simdom.rollout.execution.lane import Setup
from simdom.rollout.execution.shard import CLOSING_SECONDS, Shard
from simdom.rollout.stores import journal
from simdom.rollout.stores.progress import WAITING, Status, Work, survey
from simdom.rollout.stores.store import Store

ROUND_SECONDS = 0.02
SAVE_SECONDS, SAVE_ROWS = 0.2, 30_000  # rows are saved when either has gone by
MOST_LOSSES = 5  # of one share's shard, with nothing reported between them


@dataclass
class Share:
    """A range of episodes. Only its shard ever plays them, so none is played twice."""

    episodes: range
    shard: Shard | RemoteShard | None = None
    given: int = 0
    is_busy: bool = False
    losses: int = 0


def divide(work: Work, episodes: int, parts: int) -> list[range]:
    """Ranges that cover a run, with about as much left to play in each."""
    begun = journal.numbers(work.rows, "episode")[journal.bounds(work.rows)[:-1]].tolist()
    left = sorted([*(range(n, n + 1) for n in begun), *work.fresh], key=lambda part: part.start)
    totals, cuts = np.cumsum([0, *map(len, left)]).tolist(), {0, episodes}
    for place in (totals[-1] * n // parts for n in range(1, parts) if left):
        part = bisect_right(totals, place) - 1
        cuts.add(left[part][place - totals[part]])
    return list(map(range, sorted(cuts), sorted(cuts)[1:]))


class Driver:
    def __init__(self, store: Store, status: Status, setup: Setup, brake: Brake, on_ray: bool):
        self._store, self._status, self._setup, self._brake = store, status, setup, brake
        self._on_ray = on_ray
        self._shares: list[Share] = []
        self._unsaved: list[pa.Table] = []
        self._relayed = Level.OFF
        self._orders_read, self._review = 0, "off"
        self._dealt: set[tuple[int, int]] = set()  # the episode and entry of each decision

    def relay(self) -> None:
        """Pass the brake on. The watcher's thread calls this, whatever the store is doing."""
        if (level := self._brake.level) > self._relayed:
            self._relayed = level
            for shard in filter(None, [share.shard for share in self._shares]):
                shard.pull(level == Level.HARD)

    def drive(self, work: Work, parts: int, wait: bool, show: Callable[[Status], None]) -> None:
        self._shares = list(map(Share, divide(work, self._status.episodes, parts)))
        self._review = work.review
        try:
            self._deal(work)
            self._go(wait, show)
            self._save()
        finally:
            for share in self._shares:
                self._dismiss(share)

    def _go(self, wait: bool, show: Callable[[Status], None]) -> None:
        status, brake, saved, leave_at = self._status, self._brake, monotonic(), np.inf
        while monotonic() < leave_at:
            sleep(ROUND_SECONDS)
            if brake.level == Level.HARD:
                leave_at = min(leave_at, monotonic() + CLOSING_SECONDS)
            for share in self._shares:
                self._hear(share)
            is_due = monotonic() - saved > SAVE_SECONDS or sum(map(len, self._unsaved)) > SAVE_ROWS
            if is_due or not self._is_busy():
                saved = monotonic()
                self._save()
                self._follow_orders()
                show(status)
            if not self._is_busy() and (brake.pulls or not wait or not status.having(*WAITING)):
                return

    def _is_busy(self) -> bool:
        return any(share.is_busy for share in self._shares)

    def _save(self) -> None:
        rows, self._unsaved = journal.joined(self._unsaved), []
        if len(rows):
            self._store.append(rows := rows.combine_chunks())
            self._status.absorb(rows)
        if self._brake.pulls:
            _, self._status.brake, self._status.was_asked = self._brake.pulls[0]

    def _deal(self, work: Work) -> None:
        self._dealt |= {(n, self._status.aside[n].entry) for n in work.decisions}
        for share in self._shares:
            if (part := work.within(share.episodes)).size and not self._brake.pulls:
                if share.shard is None:
                    share.shard = self._new_shard()
                share.shard.give(part)
                share.given, share.is_busy = share.given + 1, True

    def _new_shard(self) -> Shard | RemoteShard:
        return (RemoteShard if self._on_ray else Shard)(self._setup, self._brake)

    def _dismiss(self, share: Share) -> None:
        shard, share.shard, share.given, share.is_busy = share.shard, None, 0, False
        if shard:
            shard.close()

    def _hear(self, share: Share) -> None:
        if share.shard is None:
            return
        try:
            report = share.shard.report()
        except Lost as error:
            self._replace(share, error)
            return
        if len(report.rows):
            self._unsaved.append(report.rows)
            share.losses = 0
        for level, reason, was_asked in report.pulls:
            self._brake.pull(level == Level.HARD, reason, was_asked)
        if report.error:
            self._save()
            raise report.error
        share.is_busy = not report.has_stopped and report.settled < share.given
        if self._on_ray and not share.is_busy:  # its core may be what another share waits for
            self._dismiss(share)

    def _replace(self, share: Share, error: Lost) -> None:
        self._dismiss(share)
        self._save()
        share.losses += 1
        if share.losses >= MOST_LOSSES:
            self._brake.pull(False, f"a worker lost {share.losses} times: {error}", False)
        if not self._brake.pulls:
            self._deal(survey(self._store, share.episodes)[1]._replace(review=self._review))

    def _follow_orders(self) -> None:
        waiting = set(self._status.having(*WAITING))
        if not waiting or self._brake.pulls:
            return
        orders = self._store.orders(self._orders_read)
        self._orders_read += len(orders)
        new = [
            o for o in orders if o.episode in waiting and (o.episode, o.entry) not in self._dealt
        ]
        if decisions := self._status.decisions(new):
            self._deal(Work(self._store.rows_of(list(decisions)), decisions, []))
