"""`@media` and `@supports`, as a desktop Chromium with a 1280 by 720 window answers them."""

import operator
import re
from collections.abc import Callable
from typing import Any

import tinycss2

_NUMBERS = {
    **{"width": 1280.0, "height": 720.0, "aspect-ratio": 1280 / 720},
    **{"device-width": 1280.0, "device-height": 720.0, "device-aspect-ratio": 1280 / 720},
    **{"resolution": 1.0, "-webkit-device-pixel-ratio": 1.0, "color": 8.0, "monochrome": 0.0},
}
_KEYWORDS = {
    **{"hover": "hover", "any-hover": "hover", "pointer": "fine", "any-pointer": "fine"},
    **{"orientation": "landscape", "prefers-color-scheme": "light", "scripting": "enabled"},
    **{"prefers-reduced-motion": "no-preference", "prefers-contrast": "no-preference"},
    **{"forced-colors": "none", "display-mode": "browser"},
}
_UNITS = {"": 1, "px": 1, "em": 16, "rem": 16, "pt": 4 / 3, "in": 96, "cm": 96 / 2.54}
_UNITS |= {"dppx": 1, "x": 1, "dpi": 1 / 96}
_QUANTITY = re.compile(r"(\d*\.?\d+)([a-z]*)(?:/(\d*\.?\d+))?")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ORDERS |= {"=": operator.eq}


def media_holds(query: str) -> bool:
    tokens = tinycss2.parse_component_value_list(query.lower(), skip_comments=True)
    choices: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            choices.append([])
        else:
            choices[-1].append(token)
    return not query.strip() or any(_condition(choice, _feature) for choice in choices)


def supports(prelude: list[Any]) -> bool:
    """Everything is supported but other browsers' own features."""
    return _condition(prelude, lambda text: not re.search("-(moz|ms|o|apple)-|touch-callout", text))


def _condition(tokens: list[Any], leaf: Callable[[str], bool]) -> bool:
    results, keywords = [], set()
    for token in tokens:
        if token.type == "ident" and token.lower_value in ("not", "only", "and", "or"):
            keywords.add(token.lower_value)
        elif token.type == "ident":
            results.append(token.lower_value in ("all", "screen"))
        elif token.type == "() block" and any(inner.type == "() block" for inner in token.content):
            results.append(_condition(token.content, leaf))
        elif token.type == "() block":
            results.append(leaf("".join(tinycss2.serialize(token.content).split())))
        elif token.type == "function":
            results.append(token.lower_name == "selector")
        elif token.type not in ("whitespace", "comment"):
            return False
    holds = any(results) if "or" in keywords else bool(results) and all(results)
    return holds != ("not" in keywords)


def _feature(text: str) -> bool:
    name, colon, value = text.partition(":")
    if name in _KEYWORDS:
        return _KEYWORDS[name] == value if colon else not _KEYWORDS[name].startswith("no")
    if colon:
        order = ">=" if "min-" in name else "<=" if "max-" in name else "="
        text = re.sub("min-|max-", "", name) + order + value
    parts = re.split("([<>]=?|=)", text)
    sides = [_number(part) for part in parts[::2]]
    if len(sides) == 1:
        return bool(sides[0])
    return all(
        left is not None and right is not None and _ORDERS[order](left, right)
        for left, order, right in zip(sides, parts[1::2], sides[1:], strict=False)
    )


def _number(text: str) -> float | None:
    found = _QUANTITY.fullmatch(text)
    if not found or found[2] not in _UNITS:
        return _NUMBERS.get(text)
    return float(found[1]) * _UNITS[found[2]] / (float(found[3] or 1) or 1)
