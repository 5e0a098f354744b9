"""simdom's views of any page that BrowserGym observes. It needs BrowserGym, and not Numba."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from browsergym.utils.obs import IGNORED_AXTREE_PROPERTIES, flatten_axtree_to_str

from simdom.pack.tree import Element, Line, Property
from simdom.views.compact import FIELDS, Compact
from simdom.views.spelling import spell

_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_LINE = re.compile(rf"(\t*)(?:\[(\w+)\] )?([\w-]*)(?: ({_STRING}))?(.*)")
_PROPERTY = re.compile(rf",? (\w+)(?:=(?:({_STRING})|([^,]*)))?")


class Shown(NamedTuple):
    """A line of the tree. `id` is empty where it shows none."""

    id: str
    line: Line


def axtree_text(observation: Mapping[str, Any]) -> str:
    """BrowserGym's text, less what varies with layout or with Chromium's version."""

    def without_blank_name(node: dict[str, Any]) -> dict[str, Any]:
        is_text = node["role"]["value"] == "StaticText"
        is_blank = is_text and not node.get("name", {}).get("value", "").strip()
        return {key: value for key, value in node.items() if not (is_blank and key == "name")}

    return flatten_axtree_to_str(
        {"nodes": [*map(without_blank_name, observation["axtree_object"]["nodes"])]},
        ignored_roles=["LineBreak", "InlineTextBox"],
        ignored_properties=[*IGNORED_AXTREE_PROPERTIES, "url"],
    )


def lines(observation: Mapping[str, Any]) -> Iterator[Shown]:
    for order, text in enumerate(axtree_text(observation).split("\n")):
        if found := _LINE.fullmatch(text):
            indent, bid, role, name, rest = found.groups("")
            properties = [
                Property(key, [ast.literal_eval(quoted)], True)
                if quoted
                else Property(key, [bare] if bare else None)
                for key, quoted, bare in _PROPERTY.findall(rest)
            ]
            words = ast.literal_eval(name or "''")
            yield Shown(
                bid,
                Line(
                    order,
                    len(indent),
                    role,
                    [words] * bool(words),
                    bool(bid),
                    properties,
                    verbatim=True,
                ),
            )


def _elements(observation: Mapping[str, Any]) -> dict[str, Element]:
    """By id, with the little that a view reads of them."""
    dom = observation["dom_object"]
    tags = {
        number: dom["strings"][name].lower()
        for nodes in (document["nodes"] for document in dom["documents"])
        for number, name in zip(nodes["backendNodeId"], nodes["nodeName"], strict=True)
    }
    elements: dict[str, Element] = {}
    for node in observation["axtree_object"]["nodes"]:
        if "browsergym_id" in node and (tag := tags.get(node.get("backendDOMNodeId"))):
            focusable = any(
                state["name"] == "focusable" and state["value"].get("value")
                for state in node.get("properties", ())
            )
            elements.setdefault(
                node["browsergym_id"],
                Element(0, tag, "", 0, focusable=focusable and tag != "dialog"),
            )
    return elements


def compact_text(observation: Mapping[str, Any]) -> str:
    elements, view = _elements(observation), Compact()
    text: list[str] = []
    field_depth = None
    for bid, line in lines(observation):
        if field_depth is not None and line.depth > field_depth:
            continue
        if element := elements.get(bid):
            element.lines = [line]
        field_depth = line.depth if element and element.tag in FIELDS else None
        text += spell(view.line(line, element), element, bid)
    return "".join(text)[1:]


TEXTS = {"axtree": axtree_text, "compact": compact_text}
