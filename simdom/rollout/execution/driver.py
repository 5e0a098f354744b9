"""The one writer of a run. It deals out the work, stores what comes back, and passes on orders."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic, sleep

import numpy as np
import pyarrow as pa

from simdom.rollout.execution.brakes import Brake, Level
from simdom.rollout.execution.cluster import Lost, RemoteShard
from simdom.rollout.execution.lane import Setup
from simdom.rollout.execution.schedule import Schedule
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
    unsaved: list[pa.Table] = field(default_factory=list)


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
    def __init__(
        self,
        store: Store,
        status: Status,
        schedule: Schedule,
        setup: Setup,
        brake: Brake,
        on_ray: bool,
    ) -> None:
        self._store, self._status, self._setup, self._brake = store, status, setup, brake
        self._schedule, self._on_ray = schedule, on_ray
        self._limit, self._version = 0, schedule.version  # as the shards have been told
        self._shares: list[Share] = []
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
        episodes = self._status.episodes
        if self._schedule.has_rounds:  # every worker needs a part of each
            self._shares = [Share(range(first, episodes, parts)) for first in range(parts)]
        else:
            self._shares = list(map(Share, divide(work, episodes, parts)))
        self._review = work.review
        self._note_decisions(work)
        try:
            self._release(work)
            self._go(work, wait, show)
            self._save()
            show(self._status)
        finally:
            for share in self._shares:
                self._dismiss(share)

    def _go(self, work: Work, wait: bool, show: Callable[[Status], None]) -> None:
        status, brake, saved, leave_at = self._status, self._brake, monotonic(), np.inf
        while monotonic() < leave_at:
            sleep(ROUND_SECONDS)
            if brake.level == Level.HARD:
                leave_at = min(leave_at, monotonic() + CLOSING_SECONDS)
            for share in self._shares:
                self._hear(share)
            unsaved = sum(len(rows) for share in self._shares for rows in share.unsaved)
            is_due = monotonic() - saved > SAVE_SECONDS or unsaved > SAVE_ROWS
            if is_due or (unsaved and not self._is_busy()):
                saved = monotonic()
                self._save()
                self._follow_orders()
                show(status)
            self._release(work)
            if not self._is_busy() and (brake.pulls or not self._expects_more(wait)):
                return

    def _expects_more(self, wait: bool) -> bool:
        waits_for_operator = wait and bool(self._status.having(*WAITING))
        return waits_for_operator or self._schedule.awaits_trainer(self._limit)

    def _is_busy(self) -> bool:
        return any(share.is_busy for share in self._shares)

    def _save(self) -> None:
        chunks = [journal.joined(share.unsaved) for share in self._shares if share.unsaved]
        for share in self._shares:
            share.unsaved = []
        # Tokens are read a few episodes at a time, so a chunk of them keeps to one share's.
        if self._schedule.has_rounds or not any(journal.has_tokens(c).any() for c in chunks):
            chunks = [journal.joined(chunks)]
        for rows in filter(len, chunks):
            self._store.append(rows := rows.combine_chunks())
            self._status.absorb(rows)
            self._schedule.absorb(rows)
        if self._brake.pulls:
            _, self._status.brake, self._status.was_asked = self._brake.pulls[0]

    def _release(self, work: Work) -> None:
        """Deal what the schedule has come to allow."""
        version = self._schedule.version
        limit = self._schedule.limit(version)
        if (limit, version) != (self._limit, self._version):
            opened, self._limit, self._version = range(self._limit, limit), limit, version
            self._deal(work.within(opened), self._shares)

    def _note_decisions(self, work: Work) -> None:
        aside = self._status.aside
        self._dealt |= {(n, aside[n].entry) for n in work.decisions if n in aside}

    def _deal(self, work: Work, shares: list[Share]) -> None:
        """A busy shard hears of a new version even if it gets no new episodes."""
        work = work._replace(rounds=self._schedule.rounds, version=self._version)
        for share in () if self._brake.pulls else shares:
            if (part := work.within(share.episodes)).size or share.is_busy:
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
            share.unsaved.append(report.rows)
            share.losses = 0
        for level, reason, was_asked in report.pulls:
            self._brake.pull(level == Level.HARD, reason, was_asked)
        if report.error:
            self._save()
            raise report.error
        share.is_busy = not report.has_stopped and report.settled < share.given
        if self._on_ray and not share.is_busy and self._should_yield_core():
            self._dismiss(share)

    def _should_yield_core(self) -> bool:
        """An idle worker stays for the next round, unless another share waits for its core."""
        shards = [share.shard for share in self._shares if isinstance(share.shard, RemoteShard)]
        is_last_round = self._limit == self._status.episodes
        return is_last_round or any(shard.lacks_core(len(shards)) for shard in shards)

    def _replace(self, share: Share, error: Lost) -> None:
        self._dismiss(share)
        self._save()
        share.losses += 1
        if share.losses >= MOST_LOSSES:
            self._brake.pull(False, f"a worker lost {share.losses} times: {error}", False)
        if not self._brake.pulls:
            opened = range(share.episodes.start, min(share.episodes.stop, self._limit))
            self._note_decisions(work := survey(self._store, opened)[1])
            self._deal(work._replace(review=self._review), [share])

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
            self._note_decisions(work := Work(self._store.rows_of(list(decisions)), decisions, []))
            self._deal(work, self._shares)
