"""Replies for checks to give: random ones, a form filled in, and another run's moves again."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from simdom.actions import Act, Parser, unpack, write
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Target, Verb
from simdom.testing.controls import TICKS, Control, Controls
from simdom.testing.stage import EXPERT, Actor

SAMPLES = {
    "email": "someone@mail.example",
    "url": "https://site.example/",
    "tel": "555-555-0100",
    "date": "2026-04-01",
    "time": "10:30",
    "month": "2026-04",
    "week": "2026-W14",
    "datetime-local": "2026-04-01T10:30",
    "color": "#336699",
}
WORDS = "Some words to try"
EVENTS = {"click": Verb.CLICK, "dblclick": Verb.DBLCLICK, "hover": Verb.HOVER, "focus": Verb.FOCUS}
LONGEST_RECOVERY = 4  # steps
KEYS = ("Enter", "ArrowDown", "Escape")
PRESSABLE = re.compile(r"\[([a-z]*\d+)\] (?:link|button|tab|menuitem|DisclosureTriangle) ")
TICKABLE = re.compile(r"\[([a-z]*\d+)\] (?:checkbox|radio) ")
TYPABLE = re.compile(r"\[([a-z]*\d+)\] (?:textbox|searchbox|spinbutton) ")
_NAMED = re.compile(r"""\S+ ('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")""")


@lru_cache(maxsize=1 << 14)
def reply(verb: Verb, element: int = -1, text: str = "") -> str:
    target = Target.ID if element >= 0 else Target.NONE
    return write(Act(verb, target, max(element, 0), text=text), "auto")


@cache
def _parser() -> Parser:
    return Parser("auto", 1)


@lru_cache(maxsize=1 << 14)
def act_of(text: str) -> Act:
    return unpack(_parser().parse([text]), 0)[0]


def stop(answer: str = "Done.") -> str:
    return reply(Verb.STOP, text=answer)


def give_up() -> str:
    return reply(Verb.INFEASIBLE, text="This cannot be done.")


def sample_text(field: Control) -> str:
    if field.type in ("number", "range"):
        return field.attributes.get("min") or "1"
    return SAMPLES.get(field.type, WORDS)


def fill_in(controls: Controls, button: Control, random: Random) -> list[str]:
    """Give a value to each empty field of a button's form."""
    replies, groups = [], set()
    for control in controls.beside(button):
        if control.is_field and not control.attributes.get("value") and not control.text:
            replies.append(reply(Verb.FILL, control.id, sample_text(control)))
        elif control.options:
            replies.append(reply(Verb.SELECT_OPTION, control.id, random.choice(control.options)))
        elif control.type in TICKS and control.likeness not in groups:
            groups.add(control.likeness)
            replies += [reply(Verb.CLICK, control.id)] * ("checked" not in control.attributes)
    return replies


def gestures(controls: Controls, control: Control, random: Random) -> list[list[str]]:
    """The ways to use a control, each a few replies."""
    click, id = reply(Verb.CLICK, control.id), control.id
    found = [[reply(EVENTS[event], id)] for event in control.events if event in EVENTS]
    typed = [reply(Verb.FILL, id, sample_text(control))] if control.is_field else []
    if "press" in control.events:
        found += [[*typed, reply(Verb.PRESS, id, key)] for key in KEYS]
    if control.is_field:
        found += [typed, [reply(Verb.FILL, id, "a")]] if control.events else []
    elif control.options:
        choice = reply(Verb.SELECT_OPTION, id, random.choice(control.options))
        found += [[choice]] if control.events else []
    elif "click" not in control.events and (control.type not in TICKS or control.events):
        found.append([click])
    if control.submits and (filled := fill_in(controls, control, random)):
        found.append([*filled, click])
    return found


def wander(observation: str, random: Random, patterns: Sequence[re.Pattern[str]]) -> str:
    """A reply that uses some element of a kind that one of the patterns finds."""
    pattern = random.choice(patterns)
    ids = pattern.findall(observation)
    if not ids or random.random() < 0.15:
        return reply(Verb.GO_BACK)
    if pattern is TYPABLE:
        return reply(
            Verb.FILL, ElementId.read(random.choice(ids)), random.choice((WORDS, "2", "-1", ""))
        )
    return reply(Verb.CLICK, ElementId.read(random.choice(ids)))


def label_of(observation: str, id: int) -> str:
    """An element's role and name, as the observation has them, or ""."""
    mark = f"[{id}] "
    found = _NAMED.match(observation, observation.find(mark) + len(mark))
    return found[0] if found and mark in observation else ""


class Move(NamedTuple):
    """An action, with what is needed to find its element on a similar page."""

    act: Act
    label: str = ""
    control: Control | None = None

    @classmethod
    def of(cls, text: str, observation: str, controls: Controls) -> "Move":
        act = act_of(text)
        if act.target != Target.ID:
            return cls(act)
        return cls(act, label_of(observation, act.element), controls.get(act.element))

    def find(self, actor: Actor, loosely: bool) -> int | None:
        """The element with the same name, or else if `loosely`, the nearest of the same kind."""
        observation, id = actor.observation, self.act.element
        if self.label and f"[{id}] {self.label}" in observation:
            return id
        ids: list[int] = []
        if self.label and f"] {self.label}" in observation:
            before = observation.split(f"] {self.label}")[:-1]
            spelt = (ElementId.read(text[text.rfind("[") + 1 :]) for text in before)
            ids = [number for number in spelt if number >= 0]
        elif self.control and (loosely or not self.label):
            ids = [control.id for control in actor.controls.like(self.control)]
        return min(ids, key=lambda other: abs(other - id), default=None)


RECOVERY = Move(Act(Verb.NOOP))  # stands for one that was made during a glitch


def follow(actor: Actor, moves: Sequence[Move], loosely: bool = True) -> Iterator[str]:
    """Make each move whose element is there. The expert recovers from any glitch before it."""
    for move in moves:
        for _ in range(LONGEST_RECOVERY):
            if actor.run.last.interrupted:
                yield EXPERT
        if move is RECOVERY:
            continue
        id = move.find(actor, loosely) if move.act.target == Target.ID else -1
        if id is not None:
            yield reply(move.act.verb, id, move.act.text)
