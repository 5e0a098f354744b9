"""The ways in which models write their replies. All but `random` take the expert's route."""

import random
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from simdom import Simulator

RANDOM_STEPS = 20
REASONING_BYTES = 4096

_CONTROL = re.compile(
    r"\[([a-z]*\d+)\] (?:link|button|checkbox|radio|tab|menuitem|(textbox|searchbox|spinbutton)) "
)
_NAMED = re.compile(r"\[([a-z]*\d+)\] \w+ '([^'\\\n]+)'")
_CALL = re.compile(r"(click|fill|select_option)\('([a-z]*\d+)'(.*)", re.DOTALL)
_MESSAGE = "send_msg_to_user('"
_TYPED = ("lamp", "blue cotton", "2", "ada@mail.example", "12 Mill Lane")
_OPENINGS = ("I looked at the {} page.", "I went through {} with care.", "Thanks, {}!")
_THOUGHT = "The page lists several items (see [12]), and I'd compare them before I click('12').\n"
PROSE = (_THOUGHT * REASONING_BYTES)[: REASONING_BYTES - 1] + "\n"
THINKING = f"<think>{PROSE}</think>\n"


class Turn(NamedTuple):
    """An episode that waits for a reply. `advice` is the expert's."""

    sim: Simulator
    id: int
    seed: int
    steps: int
    page: str
    advice: str

    def new_word(self) -> str:
        """One that no other turn has, so that no answer can be remembered."""
        return "".join("bcdfghjklmn"[int(c, 11)] for c in f"{self.seed}a{self.steps}")


def by_id(turn: Turn) -> str:
    return turn.advice


def by_name(turn: Turn) -> str:
    """Wherever the name is enough to tell the element."""
    call, names = _CALL.match(turn.advice), dict(_NAMED.findall(turn.page))
    name = names.get(call[2], "") if call else ""
    is_clear = Counter(names.values())[name] == 1 and not name.isdigit()
    return f"{call[1]}({name!r}{call[3]}" if call and is_clear else turn.advice


def by_selector(turn: Turn) -> str:
    if call := _CALL.match(turn.advice):
        for action in turn.sim.available_actions(turn.id):
            if str(action.element) == call[2]:
                return f"{call[1]}({action.selector!r}{call[3]}"
    return turn.advice


def by_missing_name(turn: Turn) -> str:
    """At every other step, a name that is not on the page."""
    return f"click('Go on to {turn.new_word()}')" if turn.steps % 2 else turn.advice


def with_reasoning(turn: Turn) -> str:
    """The last message is in sentences. `THINKING` is put before each reply when it is played."""
    if not turn.advice.startswith(_MESSAGE):
        return turn.advice
    opening = _OPENINGS[turn.seed % len(_OPENINGS)].format(turn.new_word())
    lead = "" if turn.advice.startswith(f"{_MESSAGE}Done") else "The answer is "
    return f"{_MESSAGE}{opening} {lead}{turn.advice.removeprefix(_MESSAGE)}"


def at_random(turn: Turn) -> str:
    """Any control on the page, and then a stop."""
    if turn.steps == RANDOM_STEPS - 1:
        return "send_msg_to_user('Done.')"
    dice = random.Random(turn.seed * RANDOM_STEPS + turn.steps)
    start = dice.randrange(len(turn.page))
    found = _CONTROL.search(turn.page, start) or _CONTROL.search(turn.page)
    if not found:
        return "go_back()"
    return f"fill('{found[1]}', {dice.choice(_TYPED)!r})" if found[2] else f"click('{found[1]}')"


POLICIES: dict[str, Callable[[Turn], str]] = {
    "expert": by_id,
    "names": by_name,
    "selectors": by_selector,
    "missing": by_missing_name,
    "reasoning": with_reasoning,
    "random": at_random,
}
MIX = ["expert"] * 4 + list(POLICIES)  # of ten episodes
NAMES = (*POLICIES, "mix")


def policy_of(name: str, seed: int) -> str:
    return MIX[seed % len(MIX)] if name == "mix" else name
