"""Which task, seed and clutter each of a run's episodes begins with."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from simdom.rollout.curriculum import Chances, Level
from simdom.rollout.stores.plan import Plan, RunSimulator
from simdom.simulation.catalog import uniform
from simdom.step import Step

CHOICES = {"split", "state", "tags", "difficulty", "weights", "chain"}  # of `reset`, and of a Plan
LEVEL_SALT = 0x5DEECE66D5DEECE6  # or else one number would choose both the level and the task


def _pick(weights: Sequence[float], seeds: np.ndarray) -> np.ndarray:
    bounds = np.cumsum(weights)
    return bounds[:-1].searchsorted(uniform(seeds) * bounds[-1], "right")


class Starter:
    """Begins episodes, and gives each Step with the further columns of its first row."""

    def __init__(self, plan: Plan, sim: RunSimulator) -> None:
        self._plan, self._sim, self._choice = plan, sim, plan.model_dump(include=CHOICES)
        self._seeds = np.array(plan.seeds, np.int64)
        lengths = [plan.chain or 1, *(plan.curriculum.chains if plan.curriculum else ())]
        self._has_chains = max(lengths) > 1 or any(map(sim.tasks.is_chain, {*plan.tasks}))
        self.rounds: Mapping[int, Chances] = {}

    def begin(self, episodes: np.ndarray, slots: np.ndarray) -> Iterator[tuple[Step, dict]]:
        plan, groups = self._plan, episodes // self._plan.group
        if plan.curriculum is None:
            yield self._in_turn(groups, slots)
            return
        seeds = self._seeds_of(groups)
        rounds, levels = groups // plan.curriculum.every, plan.curriculum.levels
        for number in np.unique(rounds).tolist():
            chances = self.rounds[number]
            picks = _pick(chances.levels, seeds ^ LEVEL_SALT)
            for pick in np.unique(picks[rounds == number]).tolist():
                rows = (rounds == number) & (picks == pick)
                yield self._at_level(levels[pick], chances, seeds[rows], slots[rows])

    def rehearse(self) -> None:
        """Raise now what would stop the run at its first episodes."""
        plan, first = self._plan, np.array([0])
        for group in range(1 if (plan.chain or 1) > 1 else max(len({*plan.tasks}), 1)):
            self._in_turn(first + group, first)
        for level in plan.curriculum.levels if plan.curriculum else ():
            self._at_level(level, Chances([], {}), self._seeds_of(first), first)

    def _seeds_of(self, groups: np.ndarray) -> np.ndarray:
        return (
            self._seeds.take(groups, mode="wrap") if len(self._seeds) else self._plan.seed + groups
        )

    def _in_turn(self, groups: np.ndarray, slots: np.ndarray) -> tuple[Step, dict]:
        named = self._plan.tasks
        tasks = [named[n % len(named)] for n in groups.tolist()] if named else None
        return self._noted(
            self._sim.reset(self._seeds_of(groups), task=tasks, ids=slots, **self._choice)
        )

    def _at_level(
        self, level: Level, chances: Chances, seeds: np.ndarray, slots: np.ndarray
    ) -> tuple[Step, dict]:
        sim, choice = self._sim, self._choice.copy()
        choice["chain"] = level.chain or choice["chain"]
        with sim.cluttered(level.clutter):
            try:
                step = sim.reset(seeds, ids=slots, **choice | self._leaning(chances, choice, seeds))
            except ValueError:  # the weights may favour templates that seldom fit together
                if self._plan.tasks or (choice["chain"] or 1) == 1:
                    raise
                step = sim.reset(seeds, ids=slots, **choice)
        return self._noted(step, level.clutter)

    def _leaning(self, chances: Chances, choice: dict, seeds: np.ndarray) -> dict[str, Any]:
        """The curriculum's weights multiply the run's own."""
        catalog, plan = self._sim.tasks, self._plan
        if plan.tasks:
            chains = (catalog[task].parts or [catalog[task]] for task in plan.tasks)
            means = [sum(chances.of(t, len(parts)) for t in parts) / len(parts) for parts in chains]
            return {"task": [plan.tasks[n] for n in _pick(means, seeds).tolist()]}
        own, length = dict(catalog.select(None, None, plan.weights, None).weights), choice["chain"]
        weights = {t: own.get(t, t.weight) * chances.of(t, length or 1) for t in catalog}
        return {"weights": plan.weights | weights}

    def _noted(self, step: Step, clutter: float | None = None) -> tuple[Step, dict]:
        amounts = np.full(len(step.ids), self._sim.clutter if clutter is None else clutter)
        columns = {"task": step.tasks, "seed": step.seeds, "goal": step.goals, "clutter": amounts}
        return step, columns | ({"parts": self._sim.stored_parts(step)} if self._has_chains else {})
