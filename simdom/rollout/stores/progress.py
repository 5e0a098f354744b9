"""Where a run stands, and what is left of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simdom import __version__
from simdom.rollout.curriculum import Chances
from simdom.rollout.policy.calls import OVERFLOW
from simdom.rollout.stores import journal
from simdom.rollout.stores.journal import RowKind
from simdom.rollout.stores.store import Order, Store

PAUSED = "paused"
WAITING = (PAUSED, RowKind.HELD)
OPEN_TO = {
    PAUSED: (RowKind.APPROVE, RowKind.REFUSE, RowKind.EXTEND),
    RowKind.HELD: (RowKind.APPROVE, RowKind.REFUSE, RowKind.DROP),
    RowKind.PLANNED: (RowKind.DROP,),
    RowKind.FAILED: (RowKind.REFUSE,),
}


class Aside(NamedTuple):
    """An episode that is `paused`, `held`, `planned` or `failed`, with its reply and the reason."""

    state: str
    entry: int
    reply: str
    reason: str


@dataclass
class Status:
    """`brake` is why the run stopped early, and `was_asked` whether an operator stopped it.

    `judged_by` counts the finished episodes by the release of simdom that judged them.
    `overflowed` of them were lost because their prompt did not fit.
    """

    episodes: int
    begun: int = 0
    finished: int = 0
    successes: int = 0
    steps: int = 0
    aside: dict[int, Aside] = field(default_factory=dict)
    brake: str = ""
    was_asked: bool = False
    is_live: bool = False
    judged_by: Counter[str] = field(default_factory=Counter)
    overflowed: int = 0
    cut_replies: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0

    @property
    def is_complete(self) -> bool:
        return self.finished == self.episodes

    def having(self, *states: str) -> list[int]:
        return sorted(n for n, aside in self.aside.items() if aside.state in states)

    def absorb(self, rows: pa.Table) -> None:
        """Count further rows. Each episode's must be in order."""
        ended = journal.has_text(rows, "end")
        self.begun += int(journal.of_kind(rows, RowKind.START).sum())
        is_step = journal.of_kind(rows, RowKind.STEP)
        self.steps += int(is_step.sum())
        self.cut_replies += int(journal.were_cut(rows).sum())
        self.prompt_tokens += int(journal.numbers(rows, "prompt_tokens")[is_step].sum())
        self.reply_tokens += int(journal.numbers(rows, "reply_tokens")[is_step].sum())
        self.overflowed += pc.sum(pc.equal(rows["cause"], OVERFLOW), min_count=0).as_py()
        self.finished += int(ended.sum())
        for each in journal.releases(rows).filter(ended).value_counts().to_pylist():
            self.judged_by[each["values"]] += each["counts"]
        self.successes += int((ended & journal.numbers(rows, "success")).sum())
        is_aside = journal.of_kind(rows, RowKind.PLANNED, RowKind.HELD, RowKind.FAILED)
        is_aside = is_aside | journal.numbers(rows, "paused")
        episodes = journal.numbers(rows, "episode")
        touched = np.flatnonzero(np.isin(episodes, [*self.aside, *episodes[is_aside].tolist()]))
        last = np.array(list(dict(zip(episodes[touched], touched, strict=True)).values()), np.int64)
        for episode in episodes[last].tolist():
            self.aside.pop(episode, None)
        for row in rows.take(last[is_aside[last]]).to_pylist():
            state = PAUSED if row["paused"] else row["kind"]
            reason = row["message"] or row["error"]
            self.aside[row["episode"]] = Aside(state, row["entry"], row["reply"], reason)

    def decisions(self, orders: Iterable[Order]) -> dict[int, str]:
        """Those of the orders that have yet to be carried out."""
        return {
            order.episode: order.decision
            for order in orders
            if (aside := self.aside.get(order.episode))
            and aside.entry == order.entry
            and order.decision in OPEN_TO.get(aside.state, ())
        }

    def __str__(self) -> str:
        parts = [f"{self.finished:,} of {self.episodes:,} episodes finished"]
        parts += [f"{self.successes:,} succeeded", f"{self.steps:,} steps"]
        usage = {
            "lost to a prompt that was too long": self.overflowed,
            "replies cut short": self.cut_replies,
            "tokens read": self.prompt_tokens,
            "written": self.reply_tokens,
        }
        parts += [f"{count:,} {what}" for what, count in usage.items() if count]
        earlier = sorted(self.judged_by.keys() - {__version__})
        parts += [f"{self.judged_by[each]:,} judged by simdom {each}" for each in earlier]
        counts = {
            "with a pending plan": self.having(RowKind.PLANNED),
            "waiting for an operator": self.having(*WAITING),
            "failed by the policy": self.having(RowKind.FAILED),
        }
        return ", ".join(parts + [f"{len(n):,} {what}" for what, n in counts.items() if n])


class Work(NamedTuple):
    """Episodes to play: those that go on from their `rows`, and `fresh` ones."""

    rows: pa.Table
    decisions: dict[int, str]
    fresh: list[range]
    review: str = "off"
    rounds: Mapping[int, Chances] = {}  # of a curriculum: all that are open
    version: int = 0

    @property
    def size(self) -> int:
        return int(journal.of_kind(self.rows, RowKind.START).sum()) + sum(map(len, self.fresh))

    def within(self, episodes: range) -> "Work":
        """`episodes` may have a step, as long as `fresh` has none."""
        start, stop, step = episodes.start, episodes.stop, episodes.step
        numbers = journal.numbers(self.rows, "episode")
        is_in = (numbers >= start) & (numbers < stop) & ((numbers - start) % step == 0)
        fresh = [
            episodes[len(range(start, part.start, step)) : len(range(start, part.stop, step))]
            for part in self.fresh
        ]
        return self._replace(
            rows=self.rows.filter(is_in),
            decisions={n: decision for n, decision in self.decisions.items() if n in episodes},
            fresh=[part for part in fresh if part],
        )


def survey(
    store: Store, episodes: range | None = None, reader: Callable[[pa.Table], None] | None = None
) -> tuple[Status, Work]:
    """The work leaves out episodes that wait for an operator. `reader` is shown all the rows."""
    episodes = range(store.plan.episodes) if episodes is None else episodes
    status, unfinished, fresh, expected = Status(len(episodes)), [], [], episodes.start
    for rows in store.windows(episodes):
        status.absorb(rows)
        if reader:
            reader(rows)
        lasts = journal.bounds(rows)[1:] - 1
        begun = journal.numbers(rows, "episode")[lasts]
        unfinished.append(journal.only(rows, begun[~journal.has_text(rows, "end")[lasts]]))
        starts = np.append(expected, begun[:-1] + 1)
        fresh += [range(starts[n], begun[n]) for n in np.flatnonzero(starts < begun)]
        expected = int(begun[-1]) + 1
    fresh.append(range(expected, episodes.stop))
    rows, decisions = journal.joined(unfinished), status.decisions(store.orders())
    waiting = [n for n in status.having(*WAITING) if n not in decisions]
    rows = rows.filter(~np.isin(journal.numbers(rows, "episode"), waiting))
    return status, Work(rows, decisions, [part for part in fresh if part])
