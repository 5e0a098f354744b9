"""The style that old HTML attributes stand for."""

from typing import Any

from simdom.dom.css.boxes import SIDES
from simdom.dom.css.declarations import colour
from simdom.dom.html.nodes import Element
from simdom.dom.html.numbers import leading_integer

_LIST_TYPES = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha"}
_LIST_TYPES |= {"i": "lower-roman", "I": "upper-roman"}
_FLOATING = ("embed", "iframe", "img", "input", "object", "table")


def presentational_hints(element: Element) -> dict[str, Any]:
    hints: dict[str, Any] = {}
    attributes, tag = element.attributes, element.tag
    if element.namespace != "html":
        return {
            name: element.token(name) for name in ("display", "visibility") if element.get(name)
        }
    if element.token("hidden") == "until-found":
        hints["content-visibility"] = "hidden"
    elif "hidden" in attributes and tag != "embed":
        hints["display"] = "none"
    if tag in _FLOATING and element.token("align") in ("left", "right"):
        hints["float"] = element.token("align")
    if tag in ("ol", "ul", "li") and (kind := element.get("type")):
        if kind in _LIST_TYPES and tag != "ul":
            hints["list-style-type"] = _LIST_TYPES[kind]
        elif kind.lower() in ("disc", "circle", "square", "none") and tag != "ol":
            hints["list-style-type"] = kind.lower()
    if background := element.token("bgcolor"):
        named = colour(background) or colour("#" + background)
        hints["background-color"] = None if background == "transparent" else named or background
    if tag == "table" and "cellspacing" in attributes:
        hints["border-spacing"] = leading_integer(attributes["cellspacing"]) != 0
    if tag in ("td", "th") and (table := element.closest("table")):
        if "border" in table.attributes and leading_integer(table.get("border")) != 0:
            hints |= {f"border-{side}-style": True for side in SIDES}
    return hints
