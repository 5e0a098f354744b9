"""Playing a journal's rows again, and checking that each comes out as it did."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simdom.actions import Act
from simdom.rollout.policy.asking import Answers, Seen
from simdom.rollout.stores import journal
from simdom.rollout.stores.journal import RowKind
from simdom.rollout.stores.plan import Plan, RunSimulator
from simdom.rollout.stores.stored_actions import read_actions
from simdom.simulator import Simulator
from simdom.step import Step

CHECKED = ("page_hash", "url", "reward", "violations", "paused", "success", "end")
BY_MESSAGE = ("stopped", "infeasible")  # the ends that the policy chooses
ROUNDING = 1e-9


class Mismatch(ValueError):
    """An episode does not replay as it was played."""


class Replayed(NamedTuple):
    """Rows of one kind, at most one an episode, and the step that they gave this time."""

    kind: RowKind
    rows: pa.Table
    step: Step

    @property
    def episodes(self) -> np.ndarray:
        return journal.numbers(self.rows, "episode")

    @property
    def seen(self) -> Seen:
        """What the policy was shown then. Today's simdom may word its notes otherwise."""
        goals, errors, messages = (self.rows[n].to_pylist() for n in ("goal", "error", "message"))
        return Seen(self.step.ids, goals, self.step.urls, self.step.observations, errors, messages)

    @property
    def answers(self) -> Answers | None:
        if self.kind != RowKind.STEP:
            return None
        details = self.rows.select(["said", "policy", "repeats_goal"]).to_pydict()
        return Answers(self.step.ids, self.rows["reply"].to_pylist(), details)


def carry_out(sim: Simulator, decision: RowKind, slots: np.ndarray) -> Step:
    if decision == RowKind.END:
        return sim.end(slots)
    if decision == RowKind.EXTEND:
        return sim.decide(slots, True, extend=True)
    return sim.decide(slots, decision == RowKind.APPROVE)


def differs(rows: pa.Table, row: int, name: str, now: object) -> Mismatch:
    return Mismatch(
        f"episode {rows['episode'][row]} differs at entry {rows['entry'][row]}: its "
        f"{name.replace('_', ' ')} was {rows[name][row]}, and is now {now}; "
        "the run is damaged, or these are not the packs that it was played on"
    )


def _acts(rows: pa.Table) -> Iterator[list[Act]]:
    for row, stored in enumerate(rows["action"].to_pylist()):
        try:
            yield read_actions(stored)
        except ValueError:
            raise differs(rows, row, "action", "unreadable") from None


def play_again(
    sim: RunSimulator, plan: Plan, rows: pa.Table, slots: np.ndarray, old_rules: bool = True
) -> Iterator[Replayed]:
    """Play the stored actions, and check nothing. The replies are not read again.

    With `old_rules`, the steps that release 0.1 played follow its guardrails.
    """
    rows = rows.filter(journal.of_kind(rows, *journal.PLAYED)).combine_chunks()
    bounds = journal.bounds(rows)
    starts, lengths = bounds[:-1], np.diff(bounds)
    masks = {kind: journal.of_kind(rows, kind) for kind in journal.PLAYED}
    old_so_far = np.append(
        0, np.cumsum(masks[RowKind.STEP] & journal.is_format_1(rows) & old_rules)
    )
    old_steps = np.diff(old_so_far[bounds])
    for depth in range(lengths.max(initial=0)):
        going = np.flatnonzero(lengths > depth)
        for kind, mask in masks.items():
            if not len(chosen := going[mask[starts[going] + depth]]):
                continue
            part = rows.take(starts[chosen] + depth)
            if (kind == RowKind.START) != (depth == 0):
                raise differs(part, 0, "kind", "start" if depth == 0 else "a later row")
            if kind == RowKind.START:
                step = sim.reset_stored(plan, part, slots[chosen], old_steps[chosen])
            elif kind == RowKind.STEP:
                step = sim.act(list(_acts(part)), slots[chosen])
            else:
                step = carry_out(sim, kind, slots[chosen])
            yield Replayed(kind, part, step)


def _may_be_rejudged(sim: Simulator, rows: pa.Table, now: pa.Table) -> dict[str, np.ndarray]:
    """For each column, the rows in which another reading of the last message explains a change.

    A verdict moves only with its reward, by at least what success is worth.
    """
    is_message = ~journal.is_todays(rows)
    for table in (rows, now):
        is_message &= pc.is_in(table["end"], pa.array(BY_MESSAGE, journal.TEXT)).to_numpy()
    moved = journal.numbers(now, "success").astype(int) - journal.numbers(rows, "success")
    gained = journal.numbers(now, "reward") - journal.numbers(rows, "reward")
    worth = min(site.rewards.success + site.rewards.failure for site in sim.sites)
    has_moved = is_message & (moved != 0) & (gained * moved >= worth - ROUNDING)
    return {"end": is_message, "success": has_moved, "reward": has_moved}


def _check(sim: Simulator, replayed: Replayed) -> None:
    kind, rows, step = replayed
    places = (journal.numbers(rows, name) for name in ("episode", "entry"))
    now = pa.table(journal.entries(kind, *places, **journal.results(step)))
    excused = {} if journal.is_todays(rows).all() else _may_be_rejudged(sim, rows, now)
    for name in CHECKED:
        is_sound = pc.equal(rows[name], now[name]).to_numpy() | excused.get(name, False)
        if not is_sound.all():
            raise differs(rows, row := int(is_sound.argmin()), name, now[name][row])


def rerun(sim: RunSimulator, plan: Plan, rows: pa.Table, slots: np.ndarray) -> Iterator[Replayed]:
    """`rows` are whole episodes, in order, and `slots` has one for each. Raises Mismatch.

    A last message is read as today, so the step's verdict may not be the one in its row.
    """
    for replayed in play_again(sim, plan, rows, slots):
        _check(sim, replayed)
        yield replayed


def split(rows: pa.Table, episodes: int) -> Iterator[pa.Table]:
    """Sorted rows, so many episodes at a time."""
    cuts = np.unique([*journal.bounds(rows)[::episodes], len(rows)])
    return (rows.slice(start, stop - start) for start, stop in zip(cuts, cuts[1:], strict=False))
