"""The short forms that authors write, rewritten in place into the fields of the models."""

import re
from collections.abc import Sequence
from typing import Any

from simdom.pack.hosts import normal_host
from simdom.pack.yaml.reading import refuse
from simdom.pack.yaml.written import Items, Scalar, Section, Written, is_null

_EVENT_KEYS: dict[str, tuple[str, ...]] = {"keys": ("press",), "form": ("submit",)}
_VERB_KEYS = {
    "value": ("fill", "select"),
    "key": ("press",),
    "values": ("form",),
    "submit": ("form",),
    "with": ("use",),
}


def site(given: dict[str, Any]) -> None:
    """Routes are written as a mapping from their patterns."""
    if given.get("format") in ("1", "2"):
        given["format"] = int(given["format"])
    if isinstance(routes := given.get("routes"), Section):
        given["routes"] = Items(_route(*entry) for entry in routes.items()).at(routes)


def _route(pattern: Any, body: Written) -> Written:
    if isinstance(body, Section):
        return Section({**body, "pattern": pattern}).at(pattern)
    return Section(pattern=pattern, page=body).at(pattern)


def route(given: dict[str, Any]) -> None:
    pattern = given.get("pattern")
    if not isinstance(pattern, Scalar):
        raise refuse(given, "routes are a mapping", "write `/path: page.html`")
    if not pattern.startswith("/"):
        raise refuse(pattern, "a route starts with /", f"write /{pattern}")
    if not given.get("page") and not given.get("cases"):
        raise refuse(pattern, f"{pattern} leads nowhere", "give it a `page` or a `goto`")
    if own_host := re.fullmatch(r"//([^/]*)(.*)", pattern):
        host = normal_host(Scalar(own_host[1]).at(pattern))
        given["pattern"] = Scalar(f"//{host}{own_host[2] or '/'}").at(pattern)


def id_first(given: dict[str, Any]) -> None:
    """A table has an `id` column whether or not it declares one."""
    columns = given.get("columns")
    if isinstance(columns, Section):
        given["columns"] = Section({"id": Scalar("int").at(columns), **columns}).at(columns)


def one_key(given: dict[str, Any]) -> None:
    """`unique: [a, b]` is one key of two columns, and `unique: a` one key of one."""
    keys = given.get("unique")
    flat = isinstance(keys, Items) and all(isinstance(key, Scalar) for key in keys)
    if keys and (flat or isinstance(keys, Scalar)):
        given["unique"] = [keys]


def one_case(given: dict[str, Any], keys: Sequence[str]) -> None:
    """A lone case may be written in its route or transition itself."""
    inline = [key for key in given if key in keys]
    if inline and "cases" in given:
        cause = f"{str(inline[0])!r} stands beside 'cases'"
        raise refuse(given[inline[0]], cause, "move it into the case that it belongs to")
    if inline:
        case = {key: given.pop(key) for key in inline}
        given["cases"] = [Section(case).at(given) if isinstance(given, Written) else case]


def transition(given: dict[str, Any], events: Sequence[str]) -> None:
    """`click: selector` gives both the event and the selector."""
    given["event"], given["selector"] = _take_one(given, events, "event", _EVENT_KEYS)
    given.setdefault("cases", [{}])


def rule(given: dict[str, Any], verbs: Sequence[str]) -> None:
    """`click: selector` gives both the verb and its subject."""
    verb, subject = _take_one(given, verbs, "action", _VERB_KEYS)
    given["verb"], given["subject"] = verb, subject
    if verb in _VERB_KEYS["value"] and given.get("value") is None:
        raise refuse(given, f"{verb} has no 'value'", "add `value: expression`")
    if verb == "back" and str(subject).lower() != "true":
        raise refuse(subject, "back takes only true", "write `back: true`, and `when` if needed")
    if "with" in given:
        given["values"] = given.pop("with")
    match str(given.get("submit")).lower():
        case "true":
            del given["submit"]
        case "false":
            advice = "use fill, select and check rules to set fields without submitting"
            raise refuse(given["submit"], "a form rule always submits", advice)


def task(given: dict[str, Any]) -> None:
    """`may_change: [p.stock for p in wanted]` is one expression, though YAML sees a list."""
    allowed = given.get("may_change")
    if isinstance(allowed, Items) and allowed.source:
        if any(isinstance(item, Scalar) and item.plain and " for " in item for item in allowed):
            given["may_change"] = [allowed]


def _take_one(
    given: dict[str, Any], words: Sequence[str], noun: str, belongs: dict[str, tuple[str, ...]]
) -> tuple[str, Any]:
    found = [str(key) for key in given if key in words]
    if not found:
        raise refuse(given, f"this names no {noun}", f"add one of {', '.join(words)}")
    if len(found) > 1:
        cause = f"this has both {found[0]!r} and {found[1]!r}"
        raise refuse(given[found[1]], cause, f"write one entry for each {noun}")
    for key, owners in belongs.items():
        if not is_null(given.get(key)) and found[0] not in owners:
            cause = f"{key!r} does not go with {found[0]!r}"
            raise refuse(given[key], cause, f"remove it, or use {' or '.join(owners)}")
    return found[0], given.pop(found[0])
