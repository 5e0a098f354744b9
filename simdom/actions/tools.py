"""The table of actions as typed tools, for policies that answer with tool calls."""

import ast
import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from simdom.actions.action_table import Form, Slot, own_forms, used_parameters
from simdom.actions.parser import Parser
from simdom.actions.playwright import schemas
from simdom.actions.prompts import NO_CALL, taught_forms
from simdom.engine.verbs import Verb

# Those that read the replies made here.
DIALECTS = ("auto", "browsergym", "playwright")
UNREADABLE = "The arguments of my tool call were not a JSON object."

_PARSER, _FOR_PLAYWRIGHT = Parser(), Parser("playwright")
_SAID = (Verb.REFUSED, Verb.STOP, Verb.ASK_USER)
_SCHEMAS: dict[Slot, dict[str, Any]] = {
    Slot.ELEMENT: {"type": "string", "description": "The id of an element on the page."},
    Slot.TEXT: {"type": "string"},
    Slot.TEXTS: {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]},
    Slot.TAB: {"type": "integer", "minimum": 0},
    Slot.DELTA_Y: {"type": "number"},
    Slot.UNUSED_NUMBER: {"type": "number"},
}


def prompt(dialect: str) -> str:
    """The part of a system prompt that tells a model with tools how to act."""
    more = NO_CALL if dialect == "playwright" else "A bid is an element's id on the page."
    return f"You may reason first. Then call one of the tools. {more}"


def _definition(form: Form) -> dict[str, Any]:
    if form.origin == "playwright":
        schema = deepcopy(schemas.BY_NAME[form.name].schema)
        return {"name": form.name, "description": form.summary, "parameters": schema}
    parameters = used_parameters(form)
    return {
        "name": form.name,
        "description": form.summary,
        "parameters": {
            "type": "object",
            "properties": {p.keyword: dict(_SCHEMAS[p.slot]) for p in parameters},
            "required": [p.keyword for p in parameters if p.required],
            "additionalProperties": False,
        },
    }


def definitions(dialect: str = "auto", files: Sequence[str] | None = ()) -> list[dict[str, Any]]:
    """The `name`, `description` and JSON-schema `parameters` of each action that is taught."""
    if dialect not in DIALECTS:
        raise ValueError(f"tool calls need the {' or '.join(DIALECTS)} dialect, not {dialect!r}")
    return [_definition(form) for form in taught_forms(dialect, files)]


def _word(name: object) -> str:
    is_word = isinstance(name, str) and name.isascii() and name.isidentifier()
    return str(name) if is_word else "unknown"


def reply(name: str, arguments: Mapping[str, Any] | str | None = None) -> str:
    """The reply that says a tool call. `arguments` is a mapping, or its JSON as a model wrote it.

    It never raises: a wrong call gives a reply that the simulator refuses, with its usual message.
    """
    given: Any = arguments or {}
    if isinstance(given, str):
        try:
            given = json.loads(given)
        except (ValueError, RecursionError):
            return UNREADABLE
    if not isinstance(given, Mapping):
        return UNREADABLE
    listed = (f"{_word(key)}={value!r}" for key, value in given.items() if value is not None)
    return f"{_word(name)}({', '.join(listed)})"


def call_in(reply: str) -> tuple[str, dict[str, Any]]:
    """The name and arguments of the call that `write` gave for an action on an id, or on none."""
    call: Any = ast.parse(reply, mode="eval").body
    if call.keywords:
        return call.func.id, {each.arg: ast.literal_eval(each.value) for each in call.keywords}
    form = next(form for form in own_forms("auto") if form.name == call.func.id)
    keywords = (parameter.keyword for parameter in used_parameters(form))
    return form.name, dict(zip(keywords, map(ast.literal_eval, call.args), strict=True))


def reply_without_call(text: str) -> str:
    """A message with no tool call is the answer to the user, unless it spells an action."""
    if _PARSER.parse([text]).actions["verb"][0] != Verb.REFUSED:
        return text
    if "browser_" in text and _FOR_PLAYWRIGHT.parse([text]).actions["verb"][0] not in _SAID:
        return text
    return reply("send_msg_to_user", {"text": text.rpartition("</think>")[2].strip()})
