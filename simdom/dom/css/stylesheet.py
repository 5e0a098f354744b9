"""Stylesheets to flat lists of rules."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, product
from typing import Any

import tinycss2

from simdom.dom.css.conditions import media_holds, supports
from simdom.dom.css.declarations import longhands, matters
from simdom.dom.html.limits import DEEPEST_RULE, LONGEST_SELECTORS, Excess


@dataclass
class Rule:
    selectors: str = ""
    layer: str = ""
    normal: dict[str, Any] = field(default_factory=dict)
    important: dict[str, Any] = field(default_factory=dict)


@dataclass
class Sheet:
    rules: list[Rule] = field(default_factory=list)
    layers: list[str] = field(default_factory=list)
    boxes: bool = False  # whether it has the properties of `css.boxes` too


@lru_cache(maxsize=32)
def read_sheet(css: str, boxes: bool = False) -> Sheet:
    """Only the rules that apply on screen and set something that matters."""
    sheet = Sheet(boxes=boxes)
    _read(tinycss2.parse_stylesheet(css, True, True), Rule(), sheet)
    return sheet


@lru_cache(maxsize=1024)
def read_inline(css: str, boxes: bool = False) -> Rule:
    rule = Rule()
    for item in tinycss2.parse_blocks_contents(css, True, True):
        _declare(item, rule, boxes)
    return rule


def _declare(item: Any, rule: Rule, boxes: bool) -> None:
    if item.type == "declaration" and matters(item.lower_name, boxes):
        name = item.name if item.name.startswith("--") else item.lower_name
        (rule.important if item.important else rule.normal).update(longhands(name, item.value))


def _read(items: list[Any], outer: Rule, sheet: Sheet, depth: int = 0) -> None:
    if depth > DEEPEST_RULE:
        raise Excess(f"a stylesheet's rules are nested more than {DEEPEST_RULE} deep")
    rule = Rule(outer.selectors, outer.layer)
    for item in items:
        _declare(item, rule, sheet.boxes)
    if rule.selectors and (rule.normal or rule.important):
        sheet.rules.append(rule)
    for item in items:
        if item.type == "qualified-rule":
            inner = Rule(_nest(item.prelude, outer.selectors), outer.layer)
            _read(tinycss2.parse_blocks_contents(item.content, True, True), inner, sheet, depth + 1)
        elif item.type == "at-rule":
            _read_at_rule(item, outer, sheet, depth)


def _read_at_rule(item: Any, outer: Rule, sheet: Sheet, depth: int) -> None:
    prelude, keyword = tinycss2.serialize(item.prelude), item.lower_at_keyword
    if keyword == "layer":
        names = [name.strip() or f"#{len(sheet.layers)}" for name in prelude.split(",")]
        sheet.layers += [f"{outer.layer}.{name}" for name in names]
        outer = Rule(outer.selectors, sheet.layers[-1])
    applies = (
        keyword == "layer"
        or (keyword == "media" and media_holds(prelude))
        or (keyword == "supports" and supports(item.prelude))
    )
    if applies and item.content is not None:
        _read(tinycss2.parse_blocks_contents(item.content, True, True), outer, sheet, depth + 1)


def _nest(prelude: list[Any], parent: str) -> str:
    """Spell out a nested rule's selectors against each of its parent's."""
    if not parent:
        return str(tinycss2.serialize(prelude)).strip()
    outers = _split(tinycss2.parse_component_value_list(parent))
    inners = [inner if "&" in inner else "& " + inner for inner in _split(prelude)]
    pairs = list(islice(product(outers, inners), 256))
    if sum(len(outer) * inner.count("&") for outer, inner in pairs) > LONGEST_SELECTORS:
        raise Excess(f"a nested rule's selectors come to over {LONGEST_SELECTORS:,} characters")
    return ", ".join(inner.replace("&", outer) for outer, inner in pairs)


def _split(tokens: list[Any]) -> list[str]:
    parts = [""]
    for token in tokens:
        if token == ",":
            parts.append("")
        else:
            parts[-1] += token.serialize()
    return [part.strip() for part in parts]
