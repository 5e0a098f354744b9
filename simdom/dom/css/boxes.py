"""The properties that say whether a box is empty and how it takes the pointer.

Only Playwright's snapshot and WebArena's tree depend on them, so they are read only when asked for.
"""

from typing import Any

SIDES = ("top", "right", "bottom", "left")
_KEYWORDS = ("cursor", "pointer-events")
_LENGTHS = "width height min-width min-height max-width max-height font-size".split()
_PADDINGS = [f"padding-{side}" for side in SIDES]
PROPERTIES = {name: [name] for name in (*_KEYWORDS, *_LENGTHS, *_PADDINGS, "clear")}  # to longhands
PROPERTIES |= dict.fromkeys(("overflow", "overflow-x", "overflow-y"), ["overflow"])
PROPERTIES |= {"padding": _PADDINGS}
_SHIFTS = ("left", "top", "margin-left", "text-indent")
PROPERTIES |= {name: [name] for name in _SHIFTS}
_FAR = {"px": -1300, "em": -80, "rem": -80}  # further than the window is wide


def by_side(tokens: list[Any]) -> list[Any]:
    """A shorthand's value for each of SIDES."""
    order = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1)}.get(len(tokens), (0, 1, 2, 3))
    return [tokens[place] for place in order]


def is_wide(token: Any) -> bool:
    return token.type not in ("number", "dimension", "percentage") or token.value > 0


def longhands(name: str, tokens: list[Any]) -> dict[str, Any]:
    """A length is whether it is more than 0, or None where the content decides.

    A shift is whether it moves the element off the page.
    """
    last = tokens[-1]
    keyword = last.lower_value if last.type == "ident" else ""
    if name in _KEYWORDS:
        return {name: keyword if len(tokens) == 1 else "other"} if keyword else {}
    if name in _SHIFTS:
        return {name: last.type == "dimension" and last.value < _FAR.get(last.lower_unit, -1300)}
    if name == "padding":
        return dict(zip(_PADDINGS, map(is_wide, by_side(tokens)), strict=True))
    if name == "clear" or name.startswith("overflow"):
        return {PROPERTIES[name][0]: keyword not in ("none", "visible", "clip")}
    is_open = keyword or (last.type == "percentage" and name.endswith("height") and last.value)
    return {name: None if is_open else is_wide(last)}
