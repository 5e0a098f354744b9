"""What the policy knows at a step, as numbers: the goal, the page and its own earlier actions."""

from array import array
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from learner.goals import Goal, Match, bucket, words
from learner.pages import FIELDS, PAGE, REGIONS, ROLES, SELECTS, STATES, Control, controls
from simdom.actions import Act, write
from simdom.engine.verbs import Target, Verb

VERBS = (
    *(Verb.CLICK, Verb.FILL, Verb.CLEAR, Verb.PRESS, Verb.SELECT_OPTION),
    *(Verb.STOP, Verb.INFEASIBLE),
)
FILL = VERBS.index(Verb.FILL)
TEXTS = {Verb.PRESS: "Enter", Verb.STOP: "Done.", Verb.INFEASIBLE: "It cannot be done."}
LABEL_WORDS, NEAR_WORDS = 5, 8


class Action(NamedTuple):
    verb: Verb
    control: Control
    text: str = ""
    tokens: int = 0  # those of the goal that were typed

    def __str__(self) -> str:
        id = self.control.select if self.verb == Verb.SELECT_OPTION else self.control.line.id
        act = Act(self.verb, Target.ID if id else Target.NONE, int(id or 0), text=self.text)
        return write(act, "browsergym")


class State(NamedTuple):
    """Each `bytes` holds a row for each control."""

    goal: Goal
    controls: tuple[Control, ...]
    own: bytes  # float32: what the control is, and how it matches the goal
    among: bytes  # float32: how it stands among the others, and what has been done to it
    buckets: bytes  # int64: the words of its label, and of the text around it
    matches: bytes  # int64: the goal's tokens that those two match
    verbs: bytes  # bool
    progress: list[float]
    named: int  # the goal's tokens that are a control's label
    typed: int


class _Seen(NamedTuple):
    """A control as one goal sees it."""

    key: tuple[str, str]
    label: Match
    reach: int  # how many of the goal's tokens it and the text around it match
    own: bytes
    buckets: bytes
    matches: bytes
    verbs: bytes


def _floats(values: list[float]) -> bytes:
    return array("f", values).tobytes()


@lru_cache(1 << 14)
def _kind(role: str, states: frozenset[str], regions: frozenset[str]) -> bytes:
    flags = [role == known for known in ("", *ROLES)] + [role in FIELDS]
    return _floats(flags + [state in states for state in STATES] + [r in regions for r in REGIONS])


@lru_cache(1 << 16)
def _buckets(text: str, count: int) -> bytes:
    return array("q", [*map(bucket, words(text)), *[0] * count][:count]).tobytes()


def _verbs(control: Control, can_copy: bool) -> bytes:
    """What a control of this kind can take."""
    line = control.line
    if not line.role:
        verbs = {Verb.STOP, Verb.INFEASIBLE}
    elif line.role in FIELDS or "autocomplete" in line.states:
        verbs = {Verb.CLICK, *[Verb.FILL] * can_copy, *[Verb.CLEAR, Verb.PRESS] * bool(line.value)}
    elif line.role == "option" and control.select:
        verbs = {Verb.SELECT_OPTION, *[Verb.CLICK] * ("MenuListPopup" not in control.regions)}
    else:
        verbs = set() if line.role in SELECTS else {Verb.CLICK}
    return bytes([verb in verbs for verb in VERBS])


class Reader:
    """Reads pages for one goal. Episodes with the same goal share one."""

    def __init__(self, goal: str) -> None:
        self.goal = Goal(goal)
        self._seen: dict[Control, _Seen] = {}

    def _see(self, control: Control) -> _Seen:
        line, match = control.line, self.goal.match
        label, near, holder, value = map(match, (*control[1:4], line.value))
        figures = [
            *(*label[1:], label.tokens != 0, min(label.tokens.bit_count(), 4) / 4),
            *(near.whole, near.share, min(near.tokens.bit_count(), 4) / 4),
            *(holder.whole, holder.share, line.value != "", value.whole),
            *(line.name != "", control.label != ""),
        ]
        around = near.tokens | holder.tokens
        seen = self._seen[control] = _Seen(
            (line.id, line.role if line.role in FIELDS else line.name),
            label,
            (label.tokens | around).bit_count(),
            _kind(line.role, line.states, control.regions) + _floats(figures),
            _buckets(control.label, LABEL_WORDS)
            + _buckets(f"{control.holder} {control.near}", NEAR_WORDS),
            array("q", [label.tokens, around]).tobytes(),
            _verbs(control, bool(words(self.goal.text))),
        )
        return seen

    def read(self, observation: str, history: tuple[Action, ...]) -> State:
        found = (PAGE, *controls(observation))
        seen = [self._seen.get(control) or self._see(control) for control in found]
        used = [self._seen[action.control].key for action in history]
        phrases = {one.label.tokens for one in seen if one.label.whole}
        named = typed = done = 0
        for phrase in phrases:
            named |= phrase
        for action in history:
            typed |= action.tokens
            done |= self._seen[action.control].label.tokens
        # A set's lowest bit is its first token.
        waiting = [phrase & -phrase for phrase in phrases if phrase & ~done]
        first, last = min(waiting, default=-1), max(waiting, default=-1)
        longest = max(one.label.tokens.bit_count() for one in seen) or -1
        widest = max(one.reach for one in seen) or -1
        totals, counts = Counter(control.line.role for control in found), dict[str, int]()
        among: list[float] = []
        for control, one in zip(found, seen, strict=True):
            role, tokens, uses = control.line.role, one.label.tokens, used.count(one.key)
            nth = counts[role] = counts.get(role, 0) + 1
            among += (
                *(nth == 1, nth == 2, nth == 3, nth == 4, nth == totals[role], 1 / totals[role]),
                *(uses > 0, uses > 1, uses > 0 and used[-1] == one.key, tokens & done != 0),
                *(tokens & -tokens == first, tokens & -tokens == last),
                *(tokens.bit_count() == longest, one.reach == widest),
                tokens != 0 and any(tokens != other == other | tokens for other in phrases),
            )
        spare = sum(not quote & (named | typed) for quote in self.goal.quotations)
        progress = [
            *(bool(history) and history[-1].verb == verb for verb in VERBS),
            *(not history, len(history) / 10, spare > 0, spare > 1, typed != 0),
            *(len(waiting) > 0, len(waiting) > 1),
        ]
        own, buckets, matches, verbs = map(b"".join, [*zip(*seen, strict=True)][3:])
        return State(
            self.goal, found, own, _floats(among), buckets, matches, verbs, progress, named, typed
        )


def action(state: State, control: int, verb: int, span: int) -> Action:
    chosen, on = VERBS[verb], state.controls[control]
    if chosen == Verb.FILL:
        spans = state.goal.spans
        return Action(chosen, on, spans.texts[span], int(spans.windows[span, 0]))
    return Action(
        chosen, on, on.line.name if chosen == Verb.SELECT_OPTION else TEXTS.get(chosen, "")
    )
