"""A page's accessibility tree as lines with no ids, from Chromium or from the simulator."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

Nodes = list[dict[str, Any]]

UNSHOWN = ("editable", "readonly", "level", "settable", "multiline", "invalid", "focusable", "url")
_ID = re.compile(r"^\t*(?:\[\w+\] )?")
_FOCUS = re.compile(r", focused(?=(?:, \w+(?:=[^,]*)?)*$)")
_CLOCK = re.compile(
    r"(\d+|an?|a few|less than a|about \w+) (second|minute|hour)s?( ago)?"
    r"|\d+:\d\d(:\d\d)?( ?[ap]\.?m\.?)?",
    re.IGNORECASE,
)


class Handle(NamedTuple):
    """An element, as both sides can find it. `nth` counts those before it of that role and name."""

    role: str
    name: str
    nth: int = 0

    def __str__(self) -> str:
        return f"{self.role} {self.name[:80]!r}" + f" (number {self.nth + 1})" * bool(self.nth)


class PageLines(NamedTuple):
    """`elements` gives each side's own id."""

    url: str
    lines: list[str]
    elements: dict[Handle, int]


def timeless(lines: Iterable[str]) -> Counter[str]:
    """Less what a clock changes."""
    return Counter(_CLOCK.sub("", line) for line in lines)


def shows_change(before: Counter[str], after: Counter[str], own: Counter[str]) -> bool:
    """Whether most of the lines that came or went on the live page did so in the pack's `own`."""
    if came := after - before:
        return 2 * (came & (own - before)).total() > came.total()
    went = before - after
    is_kept = 2 * (own & after).total() > after.total()
    return not went or (is_kept and 2 * (went & (own - after)).total() < went.total())


def counterpart(wanted: Handle, elements: dict[Handle, int]) -> int | None:
    """A name may hold a time or a count, which has moved on since the recording."""

    def lasting(handle: Handle) -> Handle:
        return handle._replace(name=re.sub(r"[\d\s]", "", _CLOCK.sub("", handle.name)))

    if wanted in elements:
        return elements[wanted]
    like = [number for handle, number in elements.items() if lasting(handle) == lasting(wanted)]
    return like[0] if len(like) == 1 else None


def handles(named: Iterable[tuple[int, str, str]]) -> dict[Handle, int]:
    counts, found = Counter[tuple[str, str]](), {}
    for number, role, name in named:
        key = role, " ".join(name.split())
        found[Handle(*key, counts[key])] = number
        counts[key] += 1
    return found


def simulated_lines(axtree: str) -> list[str]:
    lines = (_FOCUS.sub("", _ID.sub("", line)) for line in axtree.split("\n"))
    return [line for line in lines if not _is_scaffolding(line)]


def _is_scaffolding(line: str) -> bool:
    """A nameless box says nothing, and whether it shows can depend on focus."""
    return line in ("", "generic") or line.startswith("generic, ")


def live_lines_of(url: str, nodes: Nodes, inside: Callable[[int], Nodes]) -> PageLines:
    """`inside` gives the nodes of the page in a frame's element."""
    lined = ((node, _line(node)) for node in _shown(nodes, inside))
    shown = [(node, line) for node, line in lined if not _is_scaffolding(line)]
    named = (
        (node["backendDOMNodeId"], node["role"]["value"], node["name"]["value"])
        for node, _ in shown
        if "backendDOMNodeId" in node
    )
    return PageLines(url, [line for _, line in shown], handles(named))


def _shown(nodes: Nodes, inside: Callable[[int], Nodes]) -> Iterator[dict[str, Any]]:
    """In reading order, less text that is blank or repeats its parent's name."""
    by_id = {node["nodeId"]: node for node in nodes}
    waiting = [(node["nodeId"], "") for node in nodes[:1]]
    while waiting:
        number, above = waiting.pop()
        if not (node := by_id.pop(number, None)):
            continue
        role, name = node.get("role", {}).get("value"), node.get("name", {}).get("value")
        is_named = name is not None and role not in (None, "LineBreak", "InlineTextBox")
        if is_named and (role != "StaticText" or (name.strip() and name not in above)):
            yield node
        if role == "Iframe":
            yield from _shown(inside(node["backendDOMNodeId"]), inside)
        waiting += [(child, name or "") for child in reversed(node.get("childIds", ()))]


def _line(node: dict[str, Any]) -> str:
    role, name = node["role"]["value"], node["name"]["value"]
    line = f"{role} {name.strip()!r}" if name or role != "generic" else role
    if "value" in node.get("value", ()):
        line += f" value={node['value']['value']!r}"
    for state in node.get("properties", ()):
        key, value = state["name"], state.get("value", {}).get("value")
        if key in ("required", "atomic"):
            line += f", {key}" * bool(value)
        elif value is not None and key not in (*UNSHOWN, "focused"):
            line += f", {key}={value!r}"
    return line
