"""Playing a journal's rows again, and checking that each comes out as it did."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simdom.rollout import journal
from simdom.rollout.asking import Answers
from simdom.rollout.journal import Kind
from simdom.rollout.plan import Plan
from simdom.simulator import Simulator
from simdom.step import Step

CHECKED = ("page_hash", "url", "reward", "violations", "paused", "success", "end")


class Mismatch(ValueError):
    """An episode does not replay as it was played."""


class Replayed(NamedTuple):
    """Rows of one kind, at most one an episode, and the step that they gave this time."""

    kind: Kind
    rows: pa.Table
    step: Step

    @property
    def episodes(self) -> np.ndarray:
        return journal.numbers(self.rows, "episode")

    @property
    def answers(self) -> Answers | None:
        if self.kind != Kind.STEP:
            return None
        replies, said = (self.rows[name].to_pylist() for name in ("reply", "said"))
        return Answers(self.step.ids, replies, {"said": said})


def carry_out(sim: Simulator, decision: Kind, slots: np.ndarray) -> Step:
    if decision == Kind.END:
        return sim.end(slots)
    if decision == Kind.EXTEND:
        return sim.decide(slots, True, extend=True)
    return sim.decide(slots, decision == Kind.APPROVE)


def _play(sim: Simulator, plan: Plan, kind: Kind, rows: pa.Table, slots: np.ndarray) -> Step:
    if kind == Kind.START:
        seeds, tasks = journal.numbers(rows, "seed"), rows["task"].to_pylist()
        return sim.reset(seeds, task=tasks, split=plan.split, state=plan.state, ids=slots)
    if kind == Kind.STEP:
        return sim.step(rows["reply"].to_pylist(), slots)
    return carry_out(sim, kind, slots)


def _check(kind: Kind, rows: pa.Table, step: Step) -> None:
    places = (journal.numbers(rows, name) for name in ("episode", "entry"))
    now = journal.entries(kind, *places, **journal.results(step))
    for name in CHECKED:
        if (row := pc.index(pc.equal(rows[name], now[name]), False).as_py()) >= 0:
            raise Mismatch(
                f"episode {rows['episode'][row]} differs at entry {rows['entry'][row]}: its "
                f"{name.replace('_', ' ')} was {rows[name][row]}, and is now {now[name][row]}; "
                "use the packs and the release of simdom that played it"
            )


def rerun(sim: Simulator, plan: Plan, rows: pa.Table, slots: np.ndarray) -> Iterator[Replayed]:
    """`rows` are whole episodes, in order, and `slots` has one for each."""
    rows = rows.filter(journal.of_kind(rows, *journal.PLAYED)).combine_chunks()
    bounds = journal.bounds(rows)
    starts, lengths = bounds[:-1], np.diff(bounds)
    masks = {kind: journal.of_kind(rows, kind) for kind in journal.PLAYED}
    for depth in range(lengths.max(initial=0)):
        places, homes = starts[lengths > depth] + depth, slots[lengths > depth]
        for kind, mask in masks.items():
            if (chosen := mask[places]).any():
                part = rows.take(places[chosen])
                step = _play(sim, plan, kind, part, homes[chosen])
                _check(kind, part, step)
                yield Replayed(kind, part, step)


def split(rows: pa.Table, episodes: int) -> Iterator[pa.Table]:
    """Sorted rows, so many episodes at a time."""
    cuts = np.unique([*journal.bounds(rows)[::episodes], len(rows)])
    return (rows.slice(start, stop - start) for start, stop in zip(cuts, cuts[1:], strict=False))
