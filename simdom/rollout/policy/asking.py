"""Getting replies for the episodes that need one, and the two policies that need no model."""

import asyncio
import random
import re
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from simdom.actions import Act
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Target, Verb
from simdom.simulation.spoken import spelt
from simdom.simulator import Simulator
from simdom.step import Step

TICK_SECONDS = 0.003  # replies that arrive within one are stepped together
GIVING_UP = 0.02  # the chance that the random policy stops

_CONTROL = re.compile(
    r"(?m)^\s*\[([a-z]*\d+)\] (link|button|checkbox|radio|tab|menuitem|textbox|searchbox) "
)
_WORD = re.compile(r"[^\W_]{2,}")


class Answer(NamedTuple):
    """But for the slot, these are the journal's columns. `error` is why there is no reply."""

    slot: int
    reply: str
    said: str = ""
    forgotten: int = 0
    seconds: float = 0.0
    policy: str = ""
    version: int = 0
    repeats_goal: bool = False
    finish_reason: str = ""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    shared_ids: int = 0
    prompt_ids: Any = ()
    reply_ids: Any = ()
    logprobs: Any = ()
    cause: str = ""  # where having no reply loses the episode
    error: str = ""


class Answers(NamedTuple):
    """Replies as columns. `details` are further columns for the journal."""

    slots: np.ndarray
    replies: list[str]
    details: dict[str, Any]

    @classmethod
    def of(cls, answers: list[Answer]) -> "Answers":
        slots, replies, *rest = list(zip(*answers, strict=True)) or [()] * len(Answer._fields)
        details = dict(zip(Answer._fields[2:], rest, strict=True))
        return cls(np.array(slots, np.int64), list(replies), details)

    def where(self, mask: np.ndarray) -> "Answers":
        rows = np.flatnonzero(mask).tolist()
        details = {name: [column[n] for n in rows] for name, column in self.details.items()}
        return Answers(self.slots[mask], [self.replies[n] for n in rows], details)


class Seen(NamedTuple):
    """The columns of a Step that a policy is shown. A goal is blank where it has not changed."""

    ids: np.ndarray
    goals: Sequence[str]
    urls: Sequence[str]
    observations: Sequence[str]
    errors: Sequence[str]
    messages: Sequence[str]


Script = Callable[[Simulator, np.ndarray, np.ndarray], list[str]]  # of slots and their episodes


def expert(sim: Simulator, slots: np.ndarray, episodes: np.ndarray) -> list[str]:
    return sim.expert(slots)


def at_random(sim: Simulator, slots: np.ndarray, episodes: np.ndarray) -> list[str]:
    """Any control on the page, and words from the goal. The episode and its step seed the dice."""
    step, replies = sim.look(slots), []
    for slot, episode, count, goal in zip(slots, episodes, step.steps, step.goals, strict=True):
        dice = random.Random(f"{episode} {count}")
        controls, act = _CONTROL.findall(sim.page(slot, "axtree")), Act(Verb.GO_BACK)
        word = dice.choice(_WORD.findall(goal) or ["a"])
        if dice.random() < GIVING_UP:
            act = Act(Verb.STOP, text=word)
        elif controls:
            element, role = dice.choice(controls)
            verb, text = (Verb.FILL, word) if role.endswith(("tbox", "hbox")) else (Verb.CLICK, "")
            act = Act(verb, Target.ID, ElementId.read(element), text=text)
        replies.append(spelt(act, 0, sim.dialect))
    return replies


SCRIPTS: dict[str, Script] = {"expert": expert, "random": at_random}
_AT_ONCE = {"random": 256}  # it is slow enough to keep a brake waiting


class Asker:
    """Takes slots with `ask`, and gives each back once from `collect`, unless it is closed."""

    version = 0  # how often a trainer has updated the policy

    def follow(
        self, step: Step | Seen, episodes: np.ndarray, answers: Answers | None = None
    ) -> None:
        """See a step of episodes, and the replies that led to it."""

    def forget(self, slots: np.ndarray) -> None:
        """These slots' episodes have left."""

    def ask(self, slots: np.ndarray) -> None:
        raise NotImplementedError

    def collect(self) -> Answers:
        raise NotImplementedError

    def is_calling(self) -> bool:
        return False

    async def rest(self) -> None:
        await asyncio.sleep(TICK_SECONDS)

    async def close(self) -> None:
        """Cancel what is in flight."""


class Scripted(Asker):
    def __init__(self, name: str, sim: Simulator, episodes: np.ndarray) -> None:
        self._name, self._sim, self._episodes = name, sim, episodes
        self._waiting, self._most = np.empty(0, np.int64), _AT_ONCE.get(name, sim.size)

    def ask(self, slots: np.ndarray) -> None:
        self._waiting = np.append(self._waiting, slots)

    def collect(self) -> Answers:
        slots, self._waiting = np.split(self._waiting, [self._most])
        if not len(slots):
            return Answers.of([])
        began = perf_counter()
        replies = SCRIPTS[self._name](self._sim, slots, self._episodes[slots])
        seconds = np.full(len(slots), (perf_counter() - began) / len(slots))
        return Answers(slots, replies, {"seconds": seconds, "policy": [self._name] * len(slots)})

    async def rest(self) -> None:
        if not len(self._waiting):
            await super().rest()
