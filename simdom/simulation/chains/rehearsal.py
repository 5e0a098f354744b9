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
    """It plays the plain sites under their own guardrails, so no option changes a seed's chain."""

    def __init__(self, sites: list[Site], options: Options) -> None:
        plain = Options(options.view, "auto", None, None, 1, options.threads, variety=False)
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

    def set_up(
        self, slots: np.ndarray, trials: Sequence[Trial], state: str | None
    ) -> list[Outcome]:
        """Begin each chain, and leave it ready for `play`."""
        episodes, guarded = self.episodes, [*map(self._guarded, trials)]
        packs, seeds, splits = np.array([trial[:3] for trial in trials], np.int64).T
        plans, places = [trial.plan for trial in trials], np.c_[packs, 0 * packs]
        step = episodes.begin(slots, seeds, places, splits, state, plans=plans, guarded=guarded)
        finished = step._columns.results["finished"].tolist()
        return [*map(self._outcome, slots.tolist(), trials, finished)]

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

    def play(self, slots: np.ndarray) -> list[int | None]:
        """The part at which each chain goes wrong, if it does.

        Each part must be finished in its turn, by a step of its own, and must then stay finished.
        """
        episodes, failed = self.episodes, dict[int, int]()
        going, finished, own_steps = slots, 0 * slots, 0 * slots
        while len(going):
            replies = expert.replies(episodes.advice(going), "auto")
            step = episodes.play(going, episodes.parser.parse(replies))
            while step.paused.any():
                episodes.command(Command.APPROVE, going[step.paused])
                step = episodes.command(Command.LOOK, going)
            now = step._columns.results["finished"]
            is_wrong = (now != finished) & (now != 2 * finished + 1) | (step.violations != 0)
            is_wrong |= step.done & ~(step.success & (own_steps > 0))
            for slot, mask in zip(
                going[is_wrong].tolist(), finished[is_wrong].tolist(), strict=True
            ):
                failed[slot] = mask.bit_length()
            own_steps, stays = np.where(now == finished, own_steps + 1, 0), ~(step.done | is_wrong)
            going, finished, own_steps = going[stays], now[stays], own_steps[stays]
        return [failed.get(slot) for slot in slots.tolist()]
