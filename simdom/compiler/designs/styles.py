"""Whether a page's CSS could make a browser show a redesigned element otherwise than we expect.

A built page no longer has its cascade, so the answers err towards yes. A rule may apply wherever
the tags, classes, ids and attributes that its selector needs are all near.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

from simdom.dom.css.stylesheet import read_sheet
from simdom.pack.trees.tree import Element, Text

BY_PLACE = r"[+~](?!=)|:(first|last|only)-(child|of)|:nth-|:has\(|:empty"
BY_PARENT = BY_PLACE + "|>"
BY_ROLE = r"\[\s*(role|aria-label)"
_ANY = frozenset(
    """display visibility content-visibility content text-transform white-space list-style-type
    counter-increment""".split()
)
_USUAL = {  # the values that add no line, take none away and change no text
    "display": "block inline inline-block flow-root flex inline-flex grid inline-grid".split(),
    "text-transform": ["none"],
    "white-space": ["normal", "nowrap"],
}


class Rule(NamedTuple):
    selector: str
    needs: frozenset[str]
    is_drastic: bool  # it could change the lines of an element that we add
    case: str  # its `text-transform`


def by_name(*names: str) -> str:
    """A pattern for selectors that name one of these tags or attributes, or any tag."""
    return rf"(?<![\w.#-])({'|'.join(names)})(?![\w-])|\*(?!=)"


def marks_of(element: Element) -> Iterator[str]:
    """What a selector can ask of it. A class that holds `{{ }}` has no say in what shows."""
    yield element.tag
    yield from (f"[{name}" for name in (*element.attributes, *element.switches))
    for sign, name in ((".", "class"), ("#", "id")):
        for piece in element.attributes.get(name, ()):
            yield from (sign + word for word in piece.split()) if isinstance(piece, str) else ()


def _needs(tokens: list[Any]) -> Iterator[str]:
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "ident" and before != ":":
            yield f".{token.value}" if before == "." else token.lower_value
        elif token.type == "hash":
            yield f"#{token.value}"
        elif token.type == "[] block":
            yield from [f"[{t.lower_value}" for t in token.content if t.type == "ident"][:1]


@lru_cache(maxsize=32)
def _rules(css: str) -> list[Rule]:
    found = []
    for rule in read_sheet(css).rules:
        if not (values := {k: v for k, v in (rule.normal | rule.important).items() if k in _ANY}):
            continue
        is_drastic = any(
            value not in _USUAL.get(name, ())
            for name, value in values.items()
            if name != "list-style-type" or value != "none"
        )
        counts = " :nth-" * ("counter-increment" in values)
        selectors: list[list[Any]] = [[]]
        for token in tinycss2.parse_component_value_list(rule.selectors):
            selectors.append([]) if token == "," else selectors[-1].append(token)
        for tokens in selectors:
            text, case = tinycss2.serialize(tokens).strip(), values.get("text-transform", "none")
            if (text, values) != ("summary", {"display": "list-item"}):  # which is the default
                found.append(Rule(text + counts, frozenset(_needs(tokens)), is_drastic, str(case)))
    return found


class Styles:
    def __init__(self, elements: list[Element]) -> None:
        sheets = (
            "".join(map(str, child.pieces))
            for element in elements
            if element.tag == "style"
            for child in element.children
            if isinstance(child, Text)
        )
        self.rules = [rule for css in sheets for rule in _rules(css)]
        self._matching: dict[tuple[str, bool], list[Rule]] = {}
        self._recasing = [rule for rule in self.rules if rule.case != "none"]

    def depend(
        self,
        pattern: str,
        near: Iterable[Element],
        added: Iterable[str] = (),
        drastic: bool = False,
    ) -> bool:
        """Whether a rule whose selector has the pattern may apply among these elements."""
        if (pattern, drastic) not in self._matching:
            self._matching[pattern, drastic] = [
                rule
                for rule in self.rules
                if rule.is_drastic >= drastic and re.search(pattern, rule.selector, re.IGNORECASE)
            ]
        if not (rules := self._matching[pattern, drastic]):
            return False
        marks = {*added, *(mark for element in near for mark in marks_of(element))}
        return any(rule.needs <= marks for rule in rules)

    def cases(self, chain: list[Element]) -> set[str]:
        """The values of `text-transform` that text inside these elements may have, but `none`."""
        inline = any("text-transform" in str(e.attributes.get("style", "")) for e in chain)
        marks = {mark for element in chain for mark in marks_of(element)} if self._recasing else ()
        # A rule about siblings needs marks that are not on the chain.
        found = {
            rule.case
            for rule in self._recasing
            if rule.needs.issubset(marks) or re.search("[+~]", rule.selector)
        }
        return found | ({"unknown"} if inline else set())
