"""Trying chains out before a policy gets them: the expert must do each part in its turn."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from simdom.engine.chains.parts import Part
from simdom.engine.codes import Command
from simdom.host.execution.dispatch import Options, Site
from simdom.pack.guardrails import Guardrails
from simdom.simulation import expert
from simdom.simulation.chain_plans import Plan
from simdom.simulation.chains.compatibility import Compatibility
from simdom.simulation.chains.separation import Separation
from simdom.simulation.episodes import Episodes
from simdom.simulation.solvable import LIMITED_DIALECTS
from simdom.step import Step

SLOTS = 1024


class Trial(NamedTuple):
    pack: int
    seed: int
    split: int
    plan: Plan


class Outcome(NamedTuple):
    plan: Plan  # with the draws that were taken
    failed: int | None = None  # the first part that did not work
    is_drawn: bool = True  # or else that part has no draw that fits


class Rehearsal:
    """It plays the plain sites under their own guardrails, so no option changes a seed's chain.

    The exceptions are the dialects and views that have no way to solve some tasks.
    """

    def __init__(self, sites: list[Site], options: Options) -> None:
        dialect = options.dialect if options.dialect in LIMITED_DIALECTS else "auto"
        plain = Options(options.view, dialect, None, None, 1, options.threads, variety=False)
        self.episodes = Episodes(
            [replace(site, given=Guardrails()) for site in sites], SLOTS, plain
        )
        self.compatibility = cache(lambda pack: Compatibility(self.episodes, pack))
        self._separation = cache(lambda pack: Separation(self.compatibility(pack)))

    def _places(self, trial: Trial) -> list[int]:
        return [self.compatibility(trial.pack).places[part.task] for part in trial.plan]

    def _guarded(self, trial: Trial) -> np.ndarray:
        own = [*map(self.compatibility(trial.pack).guarded, self._places(trial)[:-1])]
        return np.bitwise_or.accumulate([0 * own[0], *own])

    def _begin(self, slots: np.ndarray, trials: Sequence[Trial], state: str | None) -> Step:
        packs, seeds, splits = np.array([trial[:3] for trial in trials], np.int64).T
        plans, guarded = [trial.plan for trial in trials], [*map(self._guarded, trials)]
        places = np.c_[packs, 0 * packs]
        return self.episodes.begin(
            slots, seeds, places, splits, state, plans=plans, guarded=guarded
        )

    def set_up(self, trials: dict[int, Trial], state: str | None) -> list[Outcome]:
        """Begin each chain in its slot, and leave it ready for `play`."""
        step = self._begin(np.array([*trials]), [*trials.values()], state)
        finished = step._columns.results["finished"].tolist()
        return [*map(self._outcome, trials, trials.values(), finished)]

    def _outcome(self, slot: int, trial: Trial, finished: int) -> Outcome:
        codec, block = self.episodes.codec(trial.pack), self.episodes.contents(slot)[1]
        plan = tuple(
            part._replace(draw=Part(block.data, codec.place_of(block, number)).draw)
            for number, part in enumerate(trial.plan)
        )
        if finished < 0:
            return Outcome(plan, -1 - finished, is_drawn=False)
        if finished:
            return Outcome(plan, (finished & -finished).bit_length() - 1)
        return Outcome(plan, self._separation(trial.pack).first_clash(block, self._places(trial)))

    def _step(self, slots: np.ndarray, left_out: int = 0) -> Step:
        episodes = self.episodes
        replies = expert.next_replies(episodes, slots, left_out)
        step = episodes.play(slots, episodes.parser.parse(replies))
        while step.paused.any():
            episodes.command(Command.APPROVE, slots[step.paused])
            step = episodes.command(Command.LOOK, slots)
        return step

    def _failures(self, slots: np.ndarray) -> dict[int, int]:
        """Each part must be finished in its turn, by a step of its own, and must stay finished."""
        failed, finished, own_steps = dict[int, int](), 0 * slots, 0 * slots
        while len(slots):
            step = self._step(slots)
            now = step._columns.results["finished"]
            is_wrong = (now != finished) & (now != 2 * finished + 1) | (step.violations != 0)
            is_wrong |= step.done & ~(step.success & (own_steps > 0))
            turns = map(int.bit_length, finished[is_wrong].tolist())
            failed |= zip(slots[is_wrong].tolist(), turns, strict=True)
            own_steps, stays = np.where(now == finished, own_steps + 1, 0), ~(step.done | is_wrong)
            slots, finished, own_steps = slots[stays], now[stays], own_steps[stays]
        return failed

    def _successes_without(
        self, part: int, trials: dict[int, Trial], state: str | None
    ) -> list[int]:
        """The slots whose chains need no work for this part, since the others do it on their way.

        A part that has to change a table is needed, because no other may make that change.
        """
        doubtful = {
            slot: trial
            for slot, trial in trials.items()
            if part + 1 < len(trial.plan)
            and not self.compatibility(trial.pack).templates[self._places(trial)[part]].must_write
        }
        slots, won = np.array([*doubtful], np.int64), []
        if doubtful:
            self._begin(slots, [*doubtful.values()], state)
        while len(slots):
            step = self._step(slots, 1 << part)
            won += slots[step.success].tolist()
            slots = slots[~step.done]
        return won

    def play(self, trials: dict[int, Trial], state: str | None) -> dict[int, int]:
        """The part at which each chain that has been set up goes wrong, if it does, by slot."""
        failed = self._failures(np.array([*trials]))
        for part in range(max(len(trial.plan) for trial in trials.values())):
            sound = {slot: trial for slot, trial in trials.items() if slot not in failed}
            failed |= dict.fromkeys(self._successes_without(part, sound, state), part)
        return failed
