"""Reading back the actions that a journal holds, as `str(Act)` spelt them.

This is not the parser of replies, whose rules may change: a stored action always means the same.
"""

import ast
import re
from functools import lru_cache
from typing import Any

from simdom.actions import Act, Parser, unpack
from simdom.actions.action_table import Slot, own_forms, used_parameters
from simdom.actions.acts import SCROLL_PIXELS
from simdom.actions.parser_memory import MAX_REPLY_BYTES
from simdom.engine.state.element_ids import ElementId, read_id
from simdom.engine.verbs import Target, Verb

ACTIONS_KEPT, LONGEST_KEPT = 1 << 15, 200
_FORMS = {form.name: form for form in reversed(own_forms("auto"))}  # of a name, the first
_TARGETS = {
    "element_name": Target.NAME,
    "element_selector": Target.SELECTOR,
    "element_text": Target.TEXT,
}
_UNSPOKEN = re.compile(  # what no dialect can say is stored as its `repr`
    r"Act\(verb=<Verb\.(\w+): \d+>, target=<Target\.(\w+): \d+>, element=(-?\w+), (label=.*)"
)


class Speller:
    """What replies come to, as a journal holds it. `Step.actions` costs more than the step."""

    def __init__(self, dialect: str, max_actions: int, view: str = "axtree") -> None:
        self._parser = Parser(dialect, max_actions, view)
        self._known = lru_cache(ACTIONS_KEPT)(self._spell)

    def _spell(self, reply: str) -> str:
        return "\n".join(map(str, unpack(self._parser.parse([reply]), 0)))

    def __call__(self, replies: list[str]) -> list[str]:
        known, spell = self._known, self._spell
        return [known(text) if len(text) <= LONGEST_KEPT else spell(text) for text in replies]


def is_refusal(stored: str) -> bool:
    return stored.startswith("refused(")


def read_actions(stored: str) -> list[Act]:
    """One step's. Raises ValueError for text that no release wrote."""
    try:
        lines = stored.split("\n")
        return [(_known_act if len(line) <= LONGEST_KEPT else _act)(line) for line in lines]
    except (AttributeError, LookupError, MemoryError, RecursionError, SyntaxError, TypeError):
        raise ValueError("it is not a stored action") from None


def _act(line: str) -> Act:
    if unspoken := _UNSPOKEN.fullmatch(line):
        verb, target, element, rest = unspoken.groups()
        act = Act(Verb[verb], Target[target], ElementId.read(element), **_call(f"Act({rest}")[2])
    else:
        act = _spoken(*_call(line))
    text = act.label + act.text
    is_sound = len(text.encode()) <= MAX_REPLY_BYTES and "\0" not in text
    if not is_sound or not all(-(2**63) <= number < 2**63 for number in (act.element, act.number)):
        raise ValueError("no reply gives such an action")
    return act


_known_act = lru_cache(ACTIONS_KEPT)(_act)


def _call(line: str) -> tuple[str, list[Any], dict[str, Any]]:
    call: Any = ast.parse(line, mode="eval").body
    named = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
    return call.func.id, [ast.literal_eval(each) for each in call.args], named


def _spoken(name: str, values: list[Any], named: dict[str, Any]) -> Act:
    if name == "refused":
        return Act(Verb.REFUSED, text=values[0])
    form, fields = _FORMS[name], dict[str, Any]()
    for parameter, value in zip(used_parameters(form), [*values, *named.values()], strict=True):
        match parameter.slot:
            case Slot.ELEMENT if named:
                fields |= {"target": _TARGETS[next(iter(named))], "label": value}
            case Slot.ELEMENT if (element := read_id(value.encode())) >= 0:
                fields |= {"target": Target.ID, "element": ElementId(element)}
            case Slot.ELEMENT:
                fields |= {"target": Target.ANY, "label": value}
            case Slot.TEXT | Slot.TEXTS:
                fields["text"] = value if isinstance(value, str) else "\x1f".join(value)
            case Slot.TAB | Slot.ENTER:
                fields["number"] = int(value)
            case Slot.OTHER_ELEMENT:
                fields["number"] = int(ElementId.read(value))
            case Slot.DELTA_Y:
                fields["number"] = int(value) // SCROLL_PIXELS
    return Act(form.verb, **fields)
