"""CSS declarations to the few longhands that matter here. Invalid values are dropped."""

import re
from dataclasses import dataclass
from typing import Any

from tinycss2.color4 import parse_color

from simdom.dom.css import boxes
from simdom.dom.css.boxes import SIDES, by_side, is_wide

GLOBAL = ("inherit", "initial", "unset", "revert", "revert-layer")
_DISPLAYS = frozenset(
    """none contents block inline inline-block flow-root list-item flex inline-flex grid inline-grid
    table inline-table table-caption table-cell table-column table-column-group table-footer-group
    table-header-group table-row table-row-group ruby ruby-text math""".split()
)
_DISPLAY_ALIASES = {
    **{"-webkit-box": "block", "-webkit-inline-box": "inline-block", "-webkit-flex": "flex"},
    **{"-webkit-inline-flex": "inline-flex", "block flow": "block", "inline flow": "inline"},
    **{"inline flow-root": "inline-block", "block flex": "flex", "inline flex": "inline-flex"},
    **{"block grid": "grid", "inline grid": "inline-grid"},
}
_KEYWORDS = {
    "display": _DISPLAYS,
    "visibility": {"visible", "hidden", "collapse"},
    "content-visibility": {"visible", "hidden", "auto"},
    "float": {"none", "left", "right", "inline-start", "inline-end"},
    "position": {"static", "relative", "absolute", "fixed", "sticky"},
    "text-transform": {"none", "uppercase", "lowercase", "capitalize"},
    "white-space": {"normal", "nowrap", "pre", "pre-wrap", "pre-line", "break-spaces"},
    "border-collapse": {"collapse", "separate"},
    "empty-cells": {"show", "hide"},
}
_AS_TOKENS = ("content", "quotes", "counter-reset", "counter-increment", "counter-set")
_BORDER_STYLES = "none hidden dotted dashed solid double groove ridge inset outset".split()
_BORDER = re.compile(r"border(?:-(top|right|bottom|left))?(?:-(width|style))?")
_OTHERS = ("list-style", "list-style-type", "background", "background-color", "border-spacing")


@dataclass
class Pending:
    """A value that holds `var()`, and so cannot be read until the element is known."""

    name: str
    tokens: list[Any]


def matters(name: str, with_boxes: bool = False) -> bool:
    known = name in _KEYWORDS or name in _AS_TOKENS or name in _OTHERS
    known = known or (with_boxes and name in boxes.PROPERTIES)
    return known or name.startswith("--") or bool(_BORDER.fullmatch(name))


def longhands(name: str, value: list[Any]) -> dict[str, Any]:
    tokens = [token for token in value if token.type not in ("whitespace", "comment")]
    if name.startswith("--"):
        return {name: tokens}
    if not tokens:
        return {}
    if any(token.type == "function" and token.lower_name == "var" for token in tokens):
        return dict.fromkeys(_names(name), Pending(name, tokens))
    keyword = " ".join(token.lower_value if token.type == "ident" else "?" for token in tokens)
    if keyword in GLOBAL:
        return dict.fromkeys(_names(name), keyword)
    if name in _KEYWORDS:
        keyword = _DISPLAY_ALIASES.get(keyword, keyword)
        return {name: keyword} if keyword in _KEYWORDS[name] else {}
    if name in _AS_TOKENS:
        return {name: tokens}
    if name in boxes.PROPERTIES:
        return boxes.longhands(name, tokens)
    if name == "border-spacing":
        return {name: all(map(is_wide, tokens))}
    if name.startswith("list-style"):
        return {"list-style-type": _list_type(tokens)}
    if name.startswith("background"):
        return {"background-color": next(filter(None, map(colour, tokens)), None)}
    return _borders(name, tokens)


def colour(token: Any) -> str | None:
    """Equal for equal colours; None for transparent, and for what is no colour."""
    parsed = parse_color(token)
    if parsed is None or isinstance(parsed, str):
        return parsed
    return repr(parsed) if parsed.alpha else None


def _names(name: str) -> list[str]:
    if found := _BORDER.fullmatch(name):
        parts = [found[2]] if found[2] else ["width", "style"]
        return [f"border-{s}-{part}" for s in ([found[1]] if found[1] else SIDES) for part in parts]
    if name in boxes.PROPERTIES:
        return boxes.PROPERTIES[name]
    return [{"list-style": "list-style-type", "background": "background-color"}.get(name, name)]


def _list_type(tokens: list[Any]) -> str:
    """A keyword, or a literal marker after a quotation mark."""
    for token in tokens:
        if token.type == "string":
            return '"' + token.value
    names = [token.lower_value for token in tokens if token.type == "ident"]
    styles = [name for name in names if name not in ("inside", "outside", "none")]
    return styles[0] if styles else "none" if "none" in names else "disc"


def _is_drawn(token: Any) -> bool:
    return token.type == "ident" and token.lower_value in _BORDER_STYLES[2:]


def _borders(name: str, tokens: list[Any]) -> dict[str, Any]:
    """Whether each side has a width and a style."""
    if name in ("border-width", "border-style"):
        read = is_wide if name == "border-width" else _is_drawn
        return dict(zip(_names(name), map(read, by_side(tokens)), strict=True))
    wide, drawn = all(map(is_wide, tokens)), any(map(_is_drawn, tokens))
    return {side: wide if side.endswith("width") else drawn for side in _names(name)}
