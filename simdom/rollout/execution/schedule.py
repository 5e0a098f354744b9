"""When episodes may begin. A curriculum waits for outcomes, and a stream for its trainer."""

import threading
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from simdom.rollout.curriculum import Chances, Rates
from simdom.rollout.stores import journal
from simdom.rollout.stores.plan import Plan, templates_in


@dataclass
class Pace:
    """What a trainer and a run tell each other. `batch` counts groups, and `ahead` batches."""

    batch: int
    ahead: int
    updates: int  # batches that the trainer has learnt from
    finished: int = 0  # leading groups that are finished and saved
    changed: threading.Condition = field(default_factory=threading.Condition)

    def tell(self, finished: int) -> None:
        with self.changed:
            self.finished = finished
            self.changed.notify_all()


@dataclass
class Tally:
    """Of one group."""

    templates: list[str]
    clutter: float
    finished: int = 0
    successes: int = 0


class Schedule:
    """Follows the rows that have been saved, so it stands as it did after a run is resumed."""

    def __init__(self, plan: Plan, pace: Pace | None) -> None:
        self._plan, self._pace = plan, pace
        self._rates = plan.curriculum and Rates(plan.curriculum)
        self.has_rounds = bool(pace or plan.curriculum)
        self._tallies: dict[int, Tally] = {}
        self.finished = 0  # leading groups

    def absorb(self, rows: pa.Table) -> None:
        if not self.has_rounds:
            return
        size, tallies = self._plan.group, self._tallies
        starts = rows.filter(journal.of_kind(rows, journal.RowKind.START))
        for row in starts.select(["episode", "task", "parts", "clutter"]).to_pylist():
            tally = Tally(templates_in(row["task"], row["parts"]), row["clutter"])
            tallies.setdefault(row["episode"] // size, tally)
        ends = np.flatnonzero(journal.has_text(rows, "end"))
        groups, wins = (journal.numbers(rows, name)[ends] for name in ("episode", "success"))
        for group, is_won in zip((groups // size).tolist(), wins.tolist(), strict=True):
            tallies[group].finished += 1
            tallies[group].successes += is_won
        while self._is_finished(self.finished):
            tally = tallies.pop(self.finished)
            if self._rates:
                is_mixed = 0 < tally.successes < tally.finished
                self._rates.count(tally.templates, tally.clutter, is_mixed)
            self.finished += 1
        if self._pace:
            self._pace.tell(self.finished)

    def check_start(self, place: str) -> None:
        pace = self._pace
        if pace and self.finished < min(pace.updates * pace.batch, self._plan.groups):
            cause = f"{place} has {self.finished // pace.batch:,} finished batches"
            raise ValueError(f"{cause}, so a stream cannot start at {pace.updates:,}")

    def _is_finished(self, group: int) -> bool:
        size = min(self._plan.group, self._plan.episodes - group * self._plan.group)
        return group in self._tallies and self._tallies[group].finished == size

    @property
    def rounds(self) -> dict[int, Chances]:
        return self._rates.rounds if self._rates else {}

    @property
    def version(self) -> int:
        return self._pace.updates if self._pace else 0

    def limit(self, version: int) -> int:
        """The episodes below it may be played."""
        groups = [self._rates.open_groups] if self._rates else []
        groups += [(version + 1 + self._pace.ahead) * self._pace.batch] if self._pace else []
        return min([self._plan.episodes, *(count * self._plan.group for count in groups)])

    def awaits_trainer(self, limit: int) -> bool:
        """Whether all below a limit is finished, and more will follow."""
        return self.has_rounds and self.finished * self._plan.group >= limit < self._plan.episodes
