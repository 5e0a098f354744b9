"""What today's simdom would make of steps that an earlier release stored."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from simdom.rollout.rerun import Replayed, differs, play_again
from simdom.rollout.stores import journal
from simdom.rollout.stores.journal import RowKind
from simdom.rollout.stores.plan import Plan, RunSimulator
from simdom.rollout.stores.stored_actions import Speller, is_refusal


class Rejudged(NamedTuple):
    """`what` is the `verdict`, the `violations`, or the `action` that a reply is read as."""

    episode: int
    entry: int
    what: str
    was: str
    now: str


def _verdict(success: bool, end: str) -> str:
    return f"{'success' if success else 'failure'} ({end})"


def verdicts(replayed: Replayed) -> Iterator[Rejudged]:
    rows, step = replayed.rows, replayed.step
    for row in np.flatnonzero(step.done & ~journal.is_todays(rows)).tolist():
        (stored,) = rows.slice(row, 1).to_pylist()
        was = _verdict(stored["success"], stored["end"])
        if (now := _verdict(step.success[row], step.end_reasons[row])) != was:
            cause = f": {step.causes[row]}" if step.causes[row] else ""
            yield Rejudged(stored["episode"], stored["entry"], "verdict", was, now + cause)


def readings(rows: pa.Table, spell: Speller) -> Iterator[Rejudged]:
    """Raises Mismatch where this release stored a reply, and reads it as another action."""
    steps = rows.filter(journal.of_kind(rows, RowKind.STEP))
    pairs = zip(steps["action"].to_pylist(), spell(steps["reply"].to_pylist()), strict=True)
    is_todays = journal.is_todays(steps)
    for row, (was, now) in enumerate(pairs):
        if was != now and not (is_refusal(was) and is_refusal(now)):
            if is_todays[row]:
                raise differs(steps, row, "action", now)
            was, now = ("refused" if is_refusal(action) else action for action in (was, now))
            episode, entry = (steps[name][row].as_py() for name in ("episode", "entry"))
            yield Rejudged(episode, entry, "action", was, now)


def violations(sim: RunSimulator, plan: Plan, rows: pa.Table) -> Iterator[Rejudged]:
    """Under today's guardrails. Once an action is stopped otherwise, nothing later compares."""

    def named(broken: int, blocked: int, paused: bool) -> str:
        fate = " (paused)" if paused else " (blocked)" if blocked else ""
        return (", ".join(plan.rules(broken)) or "none") + fate

    rows = journal.only(rows, journal.numbers(rows, "episode")[journal.is_format_1(rows)])
    slots, parted = np.arange(len(journal.bounds(rows)) - 1), set[int]()
    for _, part, step in play_again(sim, plan, rows, slots, old_rules=False):
        stored = part.select(["episode", "entry", "violations", "blocked", "paused"]).to_pylist()
        todays = zip(step.violations.tolist(), step.blocked.tolist(), step.paused, strict=True)
        for row, now in zip(stored, todays, strict=True):
            episode, entry, *was = row.values()
            if episode not in parted and tuple(was) != now:
                yield Rejudged(episode, entry, "violations", named(*was), named(*now))
                if (bool(was[1]), was[2]) != (bool(now[1]), now[2]):
                    parted.add(episode)
