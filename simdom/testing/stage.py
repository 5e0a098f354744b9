"""Playing many small policies at once, each a generator of replies."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, repeat
from typing import Any, NamedTuple

from simdom.simulation.arguments import Pack
from simdom.simulator import Simulator
from simdom.step import Step
from simdom.testing.controls import Controls
from simdom.testing.inside import Changes, Inside
from simdom.testing.runs import Run, Start, Turn

SIZE = 512
EXPERT = "the expert's reply"  # a policy yields this very object to let the expert move


@dataclass
class Actor:
    """What a policy can look at."""

    stage: "Stage"
    id: int
    run: Run
    step: Step
    row: int
    _controls: tuple[int, Controls] | None = None

    @property
    def observation(self) -> str:
        return self.step.observations[self.row]

    @property
    def controls(self) -> Controls:
        steps = self.run.steps  # not the state's key, since a page can come back with other ids
        if not self._controls or self._controls[0] != steps:
            self._controls = steps, Controls.of(self.stage.inside.outline(self.id))
        return self._controls[1]

    @property
    def changes(self) -> Changes:
        return self.stage.inside.changes([self.id])[0]


Policy = Callable[[Actor], Iterable[str]]


class Trial(NamedTuple):
    """A policy that takes over a new episode, or a fork of a run after `steps` of its steps."""

    origin: Start | Run
    policy: Policy
    steps: int = 0

    @property
    def start(self) -> Start:
        return self.origin.start if isinstance(self.origin, Run) else self.origin


def saying(*replies: str) -> Policy:
    return lambda _: replies


def expert(steps: int) -> Policy:
    return lambda _: repeat(EXPERT, steps)


def in_turn(*policies: Policy) -> Policy:
    return lambda actor: (reply for policy in policies for reply in policy(actor))


class Stage:
    """`options` are the Simulator's. `watch` is shown every run when it is over."""

    def __init__(
        self, pack: Pack, watch: Callable[[Run], None] = lambda _: None, **options: Any
    ) -> None:
        self.sim = Simulator(pack, SIZE, threads=1, **options)
        self.inside, self.watch, self.options = Inside(self.sim), watch, options

    def play(self, trials: Sequence[Trial], observed: bool = False) -> list[Run]:
        """Gives a run for each trial. The last SIZE of them stay in their slots, in order."""
        runs: list[Run] = []
        for first in range(0, len(trials), SIZE):
            batch = trials[first : first + SIZE]
            actors = self._begin(batch, observed)
            policies = [trial.policy for trial in batch]
            self._carry_out(actors, policies, observed)
            self._settle(actors)
            runs += [actor.run for actor in actors]
        return runs

    def _begin(self, trials: Sequence[Trial], observed: bool) -> list[Actor]:
        """Play each distinct beginning once, and fork it."""
        groups: dict[tuple[Start | Run, int], list[int]] = {}
        for id, trial in enumerate(trials):
            groups.setdefault((trial.origin, trial.steps), []).append(id)
        leaders, sim = [ids[0] for ids in groups.values()], self.sim
        actors: dict[int, Actor] = {}
        for (split, state), alike in groupby(leaders, lambda id: trials[id].start[2:]):
            starts = {id: trials[id].start for id in alike}
            tasks, seeds = [s.task for s in starts.values()], [s.seed for s in starts.values()]
            step = sim.reset(seeds, task=tasks, split=split, state=state, ids=list(starts))
            new = [
                Actor(self, id, Run(starts[id], goal), step, 0)
                for id, goal in zip(starts, step.goals, strict=True)
            ]
            self._record(new, [""] * len(new), step, observed)
            actors |= {actor.id: actor for actor in new}
        origins = {id: run for id in leaders if isinstance(run := trials[id].origin, Run)}
        for number in range(1, max(trials[id].steps for id in leaders) + 1):
            ids = [id for id in origins if trials[id].steps >= number]
            step = sim.step([origins[id].turns[number].reply for id in ids], ids)
            for row, id in enumerate(ids):
                actors[id].step, actors[id].row = step, row
        for id, origin in origins.items():
            actors[id].run = origin.cut(trials[id].steps)
        for leader, *others in groups.values():
            first = actors[leader]
            if others:
                sim.fork(leader, others)
            for id in others:
                actors[id] = Actor(self, id, first.run.cut(first.run.steps), first.step, first.row)
        return [actors[id] for id in range(len(trials))]

    def _carry_out(self, actors: list[Actor], policies: list[Policy], observed: bool) -> None:
        scripts = [iter(policy(actor)) for actor, policy in zip(actors, policies, strict=True)]
        while True:
            asked = (
                (actor, next(scripts[actor.id], None)) for actor in actors if not actor.run.end
            )
            moves = [(actor, reply) for actor, reply in asked if reply is not None]
            if not moves:
                return
            actors = [actor for actor, _ in moves]
            advised = [actor.id for actor, reply in moves if reply is EXPERT]
            advice = iter(self.sim.expert(advised) if advised else ())
            replies = [next(advice) if reply is EXPERT else reply for _, reply in moves]
            step = self.sim.step(replies, [actor.id for actor in actors])
            self._record(actors, replies, step, observed)

    def _record(self, actors: list[Actor], replies: list[str], step: Step, observed: bool) -> None:
        inside, ids = self.inside, [actor.id for actor in actors]
        tasks = [actor.run.start.task for actor in actors]
        evidence = {task: inside.program(task, "evidence") for task in set(tasks) if observed}
        informed = (
            inside.run([evidence[task] for task in tasks], ids) if observed else [0] * len(ids)
        )
        turns = map(
            Turn,
            replies,
            *(c.tolist() for c in (step.rewards, step.penalties, step.violations, step.state_keys)),
            inside.words("digest", ids),
            *inside.trace(step),
            step.urls,
            step.errors,
            step.faults if inside.has_faults(step) else [""] * len(ids),
            inside.broken_invariants(ids),
            map(bool, informed),
            inside.interrupted(step),
            step.messages if observed else [""] * len(ids),
        )
        for row, (actor, turn) in enumerate(zip(actors, turns, strict=True)):
            actor.step, actor.row = step, row
            actor.run.turns.append(turn)
            if observed:
                actor.run.observations.append(actor.observation)
        for row in (step.done | step.paused).nonzero()[0].tolist():
            run = actors[row].run
            run.end, run.success = step.end_reasons[row] or "paused", bool(step.success[row])

    def _settle(self, actors: list[Actor]) -> None:
        won = [actor for actor in actors if actor.run.success]
        for actor, changes in zip(won, self.inside.changes([a.id for a in won]), strict=True):
            actor.run.changes = changes
        paid = self.inside.milestones([actor.id for actor in actors])
        for actor, milestones in zip(actors, paid, strict=True):
            actor.run.milestones = milestones
            self.watch(actor.run)
