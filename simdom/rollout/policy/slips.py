"""An expert that slips: it makes a random click that writes nothing, and then finds its way."""

import random
import re

import numpy as np

from simdom.actions import Act
from simdom.engine.state.element_ids import ElementId
from simdom.engine.state.machine import Episode
from simdom.engine.verbs import Target, Verb
from simdom.rollout.policy.asking import Answers, Scripted, Seen
from simdom.simulation.spoken import spelt
from simdom.simulator import Simulator
from simdom.step import Step

SLIP = "slip"  # the journal's name for the policy of such a step
ROOMY_STEPS = 1000  # a task's own budget leaves no room for slips
CLICKS_TRIED = 8
LONGEST_TRIAL = 200  # steps

_CLICKABLE = re.compile(
    r"(?m)^\s*\[([a-z]*\d+)\] (?:link|button|checkbox|radio|tab|menuitem|DisclosureTriangle) "
)


class Slipping(Scripted):
    """Slot `len(episodes) + n` is where a click of slot `n` is tried first."""

    def __init__(self, sim: Simulator, episodes: np.ndarray, rate: float, seed: int) -> None:
        super().__init__("expert", sim, episodes)
        self._rate, self._seed, self._spare = rate, seed, len(episodes)
        self._places: dict[int, tuple[int, str]] = {}  # each slot's count of steps, and its URL
        self._left: dict[int, list[str]] = {}  # the pages that its latest slips have led from

    def follow(
        self, step: Step | Seen, episodes: np.ndarray, answers: Answers | None = None
    ) -> None:
        for row, (slot, url) in enumerate(zip(step.ids.tolist(), step.urls, strict=True)):
            count, before = self._places.get(slot, (0, url))
            left = self._left.pop(slot, [])
            if answers is not None and answers.details["policy"][row] == SLIP:
                left += [before] * (url != before)
                if left and left[0] != url:
                    self._left[slot] = left
            self._places[slot] = count + (answers is not None), url

    def forget(self, slots: np.ndarray) -> None:
        for slot in slots.tolist():
            self._places.pop(slot, None)
            self._left.pop(slot, None)

    def collect(self) -> Answers:
        answers = super().collect()
        astray = []
        for row, slot in enumerate(answers.slots.tolist()):
            dice = random.Random(f"{self._seed} {self._episodes[slot]} {self._places[slot][0]}")
            if dice.random() < self._rate and (
                click := self._slip(slot, answers.replies[row], dice)
            ):
                answers.replies[row], answers.details["policy"][row] = click, SLIP
            elif slot in self._left:
                astray.append(row)
        slots = answers.slots[astray]
        returns = [self._way_back(slot) for slot in slots.tolist()]
        onward = self._steps_to_finish(slots, [answers.replies[row] for row in astray])
        is_quicker = self._steps_to_finish(slots, returns) < onward
        for row, reply, is_taken in zip(astray, returns, is_quicker, strict=True):
            if is_taken:
                answers.replies[row] = reply
        return answers

    def _tables(self, slot: int) -> int:
        return Episode(self._sim._episodes.contents(slot)[1].data, 0).digest

    def _slip(self, slot: int, advice: str, dice: random.Random) -> str | None:
        """A click that changes no table, breaks no rule and is not the expert's own."""
        sim, spare = self._sim, self._spare + slot
        ids = _CLICKABLE.findall(sim.page(slot, "axtree"))
        if sim.max_chars:
            shown = set(re.findall(r"[a-z]*\d+", sim.look([slot]).observations[0]))
            ids = [id for id in ids if id in shown]
        for id in dice.sample(ids, min(len(ids), CLICKS_TRIED)):
            click = spelt(Act(Verb.CLICK, Target.ID, ElementId.read(id)), 0, sim.dialect)
            sim.fork(slot, [spare])
            step = sim.step([click], [spare])
            goes_on = not step.paused[0] and step.end_reasons[0] in ("", "max_steps")
            is_harmless = goes_on and not step.violations[0] and not step.errors[0]
            if is_harmless and click != advice and self._tables(slot) == self._tables(spare):
                return click
        return None

    def _way_back(self, slot: int) -> str:
        first, *others = self._left[slot]
        act = Act(Verb.GOTO, text=first) if others else Act(Verb.GO_BACK)
        return spelt(act, 0, self._sim.dialect)

    def _steps_to_finish(self, slots: np.ndarray, replies: list[str]) -> np.ndarray:
        """For the expert, after each of these replies. Failing, or breaking a rule, is endless."""
        sim, counts, rows = self._sim, np.full(len(slots), np.inf), np.arange(len(slots))
        for slot in slots.tolist():
            sim.fork(slot, [self._spare + slot])
        for count in range(LONGEST_TRIAL):
            if not len(rows):
                break
            spares = self._spare + slots[rows]
            step = sim.step(sim.expert(spares) if count else replies, spares)
            is_clean = step.violations == 0
            counts[rows[step.success & is_clean]] = count
            rows = rows[is_clean & ~step.done & ~step.paused]
        return counts
