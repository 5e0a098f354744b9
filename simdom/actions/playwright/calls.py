"""A call of a tool as the actions that Playwright MCP would take, and an action as such a call."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from simdom.actions.acts import Act
from simdom.actions.playwright.schemas import BY_NAME, Schema
from simdom.engine.state.element_ids import ElementId, read_ref, ref_of
from simdom.engine.verbs import Target, Verb

SCROLL_KEYS = {"PageDown": 1, "PageUp": -1}
MOST_FIELDS = 100
_TYPES = {"string": str, "boolean": bool, "number": int | float, "array": list, "object": dict}
_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://|(about|data|blob|javascript):", re.IGNORECASE)
_UNSOUND = re.compile("[\0\ud800-\udfff]")
_NOT_A_MESSAGE = re.compile(r"browser_|send_msg_to_user|to=functions|^\s|\s$|[<\[◁]|^analysis")
_NOOP = Act(Verb.NOOP)
_PLAIN = {
    Verb.CLICK: "browser_click",
    Verb.HOVER: "browser_hover",
    Verb.GO_BACK: "browser_navigate_back",
}


class Refused(ValueError):
    """Its text is for the policy."""


def _read(written: str) -> Any:
    """Some families write every value as bare text, which only the schema gives a type."""
    for read in (json.loads, ast.literal_eval):
        try:
            return read(written.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return written


def checked(value: Any, schema: Schema, name: str) -> Any:
    """As Playwright's server does, it drops the keys that the schema lacks."""
    kind = schema.get("type")
    if kind not in _TYPES:
        return value
    value = _read(value) if isinstance(value, str) and kind != "string" else value
    is_typed = isinstance(value, _TYPES[kind]) and (kind == "boolean") == isinstance(value, bool)  # type: ignore[arg-type]
    if not is_typed or value not in schema.get("enum", [value]):
        wanted = " or ".join(schema["enum"]) if "enum" in schema else f"of type {kind}"
        raise Refused(f"{name} must be {wanted}.")
    if kind == "string" and _UNSOUND.search(value):
        raise Refused(f"{name} holds a NUL character or half of a surrogate pair. Leave it out.")
    if kind == "array":
        return [checked(item, schema["items"], f"each of {name}") for item in value]
    if kind != "object":
        return value
    if missing := [key for key in schema.get("required", ()) if value.get(key) is None]:
        raise Refused(f"{name} must have {' and '.join(missing)}.")
    known = {key: each for key, each in schema["properties"].items() if value.get(key) is not None}
    return {key: checked(value[key], each, key) for key, each in known.items()}


def arguments_of(name: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Raises Refused, also for a tool that is unknown or that does not work here."""
    if name not in BY_NAME:
        raise Refused(f"Tool {json.dumps(name[:80])} not found")
    if not (tool := BY_NAME[name]).verb:
        raise Refused(f"{name}: {tool.summary}")
    try:
        return checked(dict(given), tool.schema, "The call")
    except Refused as refusal:
        raise Refused(f'Invalid arguments for tool "{name}":\n{refusal}') from None


def _on(target: str, verb: Verb, text: str = "") -> Act:
    if (element := read_ref(target.encode())) >= 0:  # type: ignore[arg-type]
        return Act(verb, Target.ID, ElementId(element), text=text)
    if not target:
        raise Refused("target is empty. Give a ref from the snapshot, such as e12.")
    return Act(verb, Target.SELECTOR, label=target, text=text)


def _goto(url: str) -> Act:
    return Act(Verb.GOTO, text=url if _HAS_SCHEME.match(url) else f"https://{url}")


def _set(field: Mapping[str, str]) -> Act:
    target, value = field["target"], field["value"]
    if field["type"] in ("checkbox", "radio"):
        return _on(target, Verb.CHECK if value == "true" else Verb.UNCHECK)
    return _on(target, Verb.SELECT_OPTION if field["type"] == "combobox" else Verb.FILL, value)


def _tabs(action: str, index: float | None = None, url: str = "", **more: str) -> Iterator[Act]:
    if more.get("isolatedContext", "default") not in ("default", ""):
        raise Refused("There are no isolated contexts here. Leave isolatedContext out.")
    if action in ("list", "new"):
        yield Act(Verb.NEW_TAB) if action == "new" else _NOOP
        yield from [_goto(url)] * (action == "new" and bool(url))
    elif index is None and action == "close":
        yield Act(Verb.TAB_CLOSE)
    elif index is None or not 0 <= index < 2**31 or index % 1:
        raise Refused("Give the tab's index, a whole number from 0.")
    elif action == "select":
        yield Act(Verb.TAB_FOCUS, number=int(index))
    else:
        yield Act(Verb.TAB_CLOSE, number=int(index) + 1)


def acts_of(name: str, written: Mapping[str, Any]) -> list[Act]:
    """Raises Refused."""
    tool = BY_NAME.get(name)
    if tool and tool.verb == Verb.NOOP and not tool.taught:
        return [_NOOP]
    given = arguments_of(name, written)
    match name:
        case "browser_click":
            if given.get("button", "left") != "left" or given.get("modifiers"):
                raise Refused("Only the left button works here, with no modifiers.")
            return [_on(given["target"], Verb.DBLCLICK if given.get("doubleClick") else Verb.CLICK)]
        case "browser_hover":
            return [_on(given["target"], Verb.HOVER)]
        case "browser_type":
            verb, enter = Verb.TYPE if given.get("slowly") else Verb.FILL, given.get("submit")
            return [_on(given["target"], verb, given["text"])] + [
                Act(Verb.PRESS, text="Enter")
            ] * bool(enter)
        case "browser_select_option":
            return [_on(given["target"], Verb.SELECT_OPTION, "\x1f".join(given["values"]))]
        case "browser_fill_form":
            if len(given["fields"]) > MOST_FIELDS:
                raise Refused(f"Set at most {MOST_FIELDS} fields in one call.")
            return [*map(_set, given["fields"])] or [_NOOP]
        case "browser_press_key":
            if direction := SCROLL_KEYS.get(given["key"]):
                return [Act(Verb.SCROLL, number=direction)]
            return [Act(Verb.PRESS, text=given["key"])]
        case "browser_navigate":
            return [_goto(given["url"])]
        case "browser_navigate_back":
            return [Act(Verb.GO_BACK)]
        case "browser_tabs":
            return list(_tabs(**given))
        case "browser_file_upload" if given.get("paths"):
            names = (PurePosixPath(path).name for path in given["paths"])
            return [Act(Verb.UPLOAD_FILE, text="\x1f".join(names))]
        case "browser_wait_for" if not any(given.values()):
            raise Refused("Give time, text or textGone.")
        case "send_msg_to_user":
            return [Act(Verb.STOP, text=given["text"])]
    return [_NOOP]


def _call_for(act: Act) -> tuple[str, dict[str, Any]]:
    target = {"target": act.label or ref_of(act.element)} if act.target else {}
    match act.verb:
        case Verb.DBLCLICK:
            return "browser_click", target | {"doubleClick": True}
        case Verb.FILL | Verb.TYPE:
            return "browser_type", target | {"text": act.text} | (
                {"slowly": True} if act.verb == Verb.TYPE else {}
            )
        case Verb.SELECT_OPTION:
            return "browser_select_option", target | {"values": act.text.split("\x1f")}
        case Verb.CHECK | Verb.UNCHECK:
            field = {"name": "box", "type": "checkbox", "value": json.dumps(act.verb == Verb.CHECK)}
            return "browser_fill_form", {"fields": [target | field]}
        case Verb.PRESS | Verb.SCROLL:
            return "browser_press_key", {"key": act.text or ("PageUp", "PageDown")[act.number > 0]}
        case Verb.GOTO:
            return "browser_navigate", {"url": act.text}
        case Verb.UPLOAD_FILE:
            return "browser_file_upload", {"paths": act.text.split("\x1f")}
        case Verb.NEW_TAB:
            return "browser_tabs", {"action": "new"}
        case Verb.TAB_FOCUS:
            return "browser_tabs", {"action": "select", "index": act.number}
        case Verb.TAB_CLOSE:
            return "browser_tabs", {
                "action": "close",
                "index": act.number - 1 if act.number else None,
            }
        case Verb.NOOP:
            return "browser_wait_for", {"time": 1}
    return _PLAIN.get(act.verb, ""), target


def reply_for(act: Act) -> str | None:
    """The reply that parses back to it, if there is one. What is said to the user is plain text."""
    if act.verb in (Verb.STOP, Verb.ASK_USER):
        is_plain = not _NOT_A_MESSAGE.search(act.text)
        return act.text if is_plain else f"send_msg_to_user(text={act.text!r})"
    name, arguments = _call_for(act)
    try:
        if acts_of(name, arguments) != [act]:
            return None
    except Refused:
        return None
    listed = (f"{key}={value!r}" for key, value in arguments.items() if value is not None)
    return f"{name}({', '.join(listed)})"
