"""An action as a Python value, and the reply that says it in each dialect."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from simdom.actions.action_table import CHATS, Form, Slot, json_key, own_forms, used_parameters
from simdom.actions.characters import FIRST_UNTYPED
from simdom.claims import is_question
from simdom.engine.state.element_ids import ElementId, frame_of, read_id
from simdom.engine.verbs import Target, Verb


@dataclass(frozen=True, slots=True)
class Act:
    """One action. `Verb` and `Target` say what the other fields mean."""

    verb: Verb
    target: Target = Target.NONE
    element: int = 0
    label: str = ""
    text: str = ""
    number: int = 0

    def __str__(self) -> str:
        """Its spelling in the `auto` dialect. A refusal has none, and shows its message."""
        if self.verb == Verb.REFUSED:
            return f"refused({self.text!r})"
        try:
            return write(self, "auto")
        except ValueError:
            return repr(self)


SCROLL_PIXELS = 500
_ELEMENT_SLOTS = (Slot.ELEMENT, Slot.VISIBLE_TEXT)
_BRACKETED = re.compile(r"\[(.*)\]")
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_TYPED = re.compile(f"[ -\x7f\x81-{chr(FIRST_UNTYPED - 1)}]*")
_KEYWORDS = {
    Target.NAME: "element_name",
    Target.SELECTOR: "element_selector",
    Target.TEXT: "element_text",
}
_VALUES: dict[Slot, Callable[[Act], Any]] = {
    Slot.ELEMENT: lambda act: act.label or _id_text(act.element),
    Slot.VISIBLE_TEXT: lambda act: act.label,
    Slot.TEXT: lambda act: act.text,
    Slot.TEXTS: lambda act: act.text.split("\x1f") if "\x1f" in act.text else act.text,
    Slot.ANSWER: lambda act: "N/A" if act.verb == Verb.INFEASIBLE else act.text,
    Slot.TAB: lambda act: act.number,
    Slot.OTHER_ELEMENT: lambda act: str(ElementId(act.number)),
    Slot.DIRECTION: lambda act: "down" if act.number > 0 else "up",
    Slot.DELTA_Y: lambda act: act.number * SCROLL_PIXELS,
    Slot.ENTER: lambda act: bool(act.number),
    Slot.UNUSED_NUMBER: lambda act: 0,
}
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def _id_text(element: int) -> str:
    return str(element if isinstance(element, ElementId) else ElementId(element))


def write(act: Act, dialect: str) -> str:
    """The reply that parses back to `act`. ValueError means that the dialect cannot say it.

    WebArena has no place for the reason why a task is infeasible, so there that is lost.
    """
    plan = _plan(dialect, act.verb, act.target)
    reply = None
    is_misread = dialect in CHATS and act.verb in (Verb.STOP, Verb.ASK_USER)
    is_misread = is_misread and is_question(act.text) != (act.verb == Verb.ASK_USER)
    if dialect == "playwright":
        from simdom.actions.playwright.calls import reply_for

        reply = None if is_misread or _UNWRITABLE.search(act.text) else reply_for(act)
    elif plan and _is_sayable(act) and not is_misread:
        spell, name, keywords, getters = plan
        reply = spell(act, name, keywords, [get(act) for get in getters])
    if reply is None:
        raise ValueError(f"the {dialect} dialect cannot say {act!r}")
    return reply


def _is_sayable(act: Act) -> bool:
    if act.text and _UNWRITABLE.search(act.text):
        return False
    if (act.number < 0 and act.verb != Verb.SCROLL) or (act.number and act.verb == Verb.TAB_CLOSE):
        return False
    if act.target <= Target.ID:
        return act.element >= 0 and not act.label
    if not act.label or _UNWRITABLE.search(act.label):
        return False
    bare = _BRACKETED.fullmatch(act.label) or ["", act.label]
    return act.target != Target.ANY or read_id(bare[1].encode()) < 0  # type: ignore[arg-type]


@cache
def _plan(dialect: str, verb: Verb, target: Target) -> tuple[Any, ...] | None:
    """How to spell a verb: the function for its syntax, its name, and its arguments."""
    if dialect == "playwright":
        return None
    if (dialect, verb) == ("webarena", Verb.INFEASIBLE) or (
        dialect in CHATS and verb == Verb.ASK_USER
    ):
        verb = Verb.STOP
    form = next((f for f in own_forms(dialect) if f.verb == verb and _takes(f, target)), None)
    only = {"browsergym": Target.ID, "webarena": Target.ID, "webshop": Target.TEXT}.get(dialect)
    if form is None or (target and only and target != only):
        return None
    parameters = used_parameters(form)
    keywords = [json_key(form, parameter) for parameter in parameters]
    if target in _KEYWORDS:
        keywords[0] = _KEYWORDS[target]
    spell = {"json": _object, "webarena": _webarena, "webshop": _webshop}.get(dialect, _call)
    return spell, form.name, keywords, [_VALUES[p.slot] for p in parameters]


def _takes(form: Form, target: Target) -> bool:
    return any(p.slot in _ELEMENT_SLOTS for p in form.parameters) == (target != Target.NONE)


def _call(act: Act, name: str, keywords: list[str], values: list[Any]) -> str:
    if act.target in _KEYWORDS:
        return f"{name}({', '.join(f'{k}={v!r}' for k, v in zip(keywords, values, strict=True))})"
    return f"{name}({', '.join(map(repr, values))})"


def _object(act: Act, name: str, keywords: list[str], values: list[Any]) -> str:
    members = [f', "{key}": {_to_json(value)}' for key, value in zip(keywords, values, strict=True)]
    return f'{{"action_type": "{name}"{"".join(members)}}}'


def _webarena(act: Act, name: str, keywords: list[str], values: list[Any]) -> str | None:
    if act.verb == Verb.TYPE:  # always with its flag, or a text of 0 or 1 would be taken for it
        values[2] = int(values[2])
    inside = "".join([f" [{value}]" for value in values])
    if act.verb == Verb.STOP:
        is_misread = act.text == "N/A"
    else:
        is_misread = "" in values or (act.verb == Verb.SCROLL and not act.number)
    if frame_of(act.element) or (act.verb == Verb.TYPE and not _TYPED.fullmatch(act.text)):
        return None
    if is_misread or "\n" in inside or "```" in inside or _has_end_tag(inside):
        return None
    return f"```{name}{inside}```"


def _has_end_tag(text: str) -> bool:
    return "</" in text and bool(re.search(r"(?i)</(action|answer|tool_call)\b", text, re.ASCII))


def _webshop(act: Act, name: str, keywords: list[str], values: list[Any]) -> str | None:
    if not values:
        return f"{name}[]"
    return None if not values[0] or re.search(r"[\n\[]", values[0]) else f"{name}[{values[0]}]"
