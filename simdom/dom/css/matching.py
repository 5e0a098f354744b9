"""Match one element against a CSS selector, right to left, as a style engine does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cssselect
from cssselect import parser as syntax

from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Element, Text
from simdom.dom.marks import words

Test = Callable[[Element], bool]
_CONTROLS = ("button", "fieldset", "input", "optgroup", "option", "select", "textarea")
_NEVER = frozenset(
    """active autofill focus focus-visible focus-within fullscreen host hover in-range indeterminate
    invalid modal out-of-range popover-open target user-invalid user-valid visited
    -webkit-autofill -webkit-full-screen""".split()
)
_STATES: dict[str, Test] = {
    "root": lambda e: e.parent is None,
    "scope": lambda e: e.parent is None,
    "empty": lambda e: not any(isinstance(child, Element | Text) for child in e.children),
    "link": lambda e: e.tag in ("a", "area") and "href" in e.attributes,
    "any-link": lambda e: e.tag in ("a", "area") and "href" in e.attributes,
    "checked": lambda e: ("selected" if e.tag == "option" else "checked") in e.attributes,
    "disabled": lambda e: e.tag in _CONTROLS and "disabled" in e.attributes,
    "enabled": lambda e: e.tag in _CONTROLS and "disabled" not in e.attributes,
    "required": lambda e: e.tag in _CONTROLS and "required" in e.attributes,
    "optional": lambda e: e.tag in _CONTROLS and "required" not in e.attributes,
    "valid": lambda e: e.tag in _CONTROLS and "required" not in e.attributes,
    "read-only": lambda e: e.tag not in ("input", "textarea") or "readonly" in e.attributes,
    "read-write": lambda e: e.tag in ("input", "textarea") and "readonly" not in e.attributes,
    "placeholder-shown": lambda e: "placeholder" in e.attributes and not e.get("value"),
    "defined": lambda e: "-" not in e.tag,
}
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "exists": lambda have, want: True,
    "=": lambda have, want: have == want,
    "~=": lambda have, want: want in words(have),
    "|=": lambda have, want: have == want or have.startswith(want + "-"),
    "^=": lambda have, want: bool(want) and have.startswith(want),
    "$=": lambda have, want: bool(want) and have.endswith(want),
    "*=": lambda have, want: bool(want) and want in have,
}
_CASELESS = ("type", "align", "dir", "lang", "method", "rel", "target")


@dataclass
class Selector:
    test: Test
    specificity: tuple[int, int, int]
    key: str  # `#id`, `.class`, a tag or `*`: something that every match has
    above: str  # an id or class that some ancestor of every match has, or `*`
    pseudo: str


class Matcher:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._places: dict[tuple[Element, bool], tuple[int, list[Element]]] = {}
        self._keys: dict[Element, frozenset[str]] = {}

    def keys(self, element: Element) -> frozenset[str]:
        if element not in self._keys:
            names = ["." + name for name in words(element.get("class"))] + ["#" + element.get("id")]
            self._keys[element] = frozenset([*map(self._fold, names), element.tag.lower(), "*"])
        return self._keys[element]

    def compile(self, text: str) -> list[Selector]:
        """One mistake spoils the whole list, as in a browser."""
        try:
            return [
                Selector(
                    self._test(parsed.parsed_tree),
                    parsed.specificity(),
                    self._key(parsed.parsed_tree),
                    self._key_above(parsed.parsed_tree),
                    _pseudo_element(parsed.pseudo_element),
                )
                for parsed in cssselect.parse(text)
            ]
        except (cssselect.SelectorError, ValueError, RecursionError):
            return []

    def _fold(self, name: str) -> str:
        return name.lower() if self._document.quirks else name

    def _key(self, tree: Any) -> str:
        if isinstance(tree, syntax.CombinedSelector):
            return self._key(tree.subselector)
        if isinstance(tree, syntax.Hash):
            return self._fold("#" + tree.id)
        if isinstance(tree, syntax.Class):
            return self._fold("." + tree.class_name)
        if isinstance(tree, syntax.Element):
            return (tree.element or "*").lower()
        return self._key(tree.selector)

    def _key_above(self, tree: Any) -> str:
        while isinstance(tree, syntax.CombinedSelector):
            if tree.combinator in " >" and (key := self._key(tree.selector))[0] in "#.":
                return key
            tree = tree.selector
        return "*"

    def _test(self, tree: Any) -> Test:
        tree = getattr(tree, "parsed_tree", tree)
        if isinstance(tree, syntax.Element):
            tag = self._key(tree)
            return lambda e: tag in self.keys(e)
        rest = self._test(tree.selector)
        if isinstance(tree, syntax.CombinedSelector):
            own, rest = self._test(tree.subselector), self._related(tree.combinator, rest)
        else:
            own = self._simple(tree)
        return lambda e: own(e) and rest(e)

    def _related(self, combinator: str, test: Test) -> Test:
        step = (lambda e: e.parent) if combinator in " >" else self._previous
        if combinator in ">+":
            return lambda e: (other := step(e)) is not None and test(other)
        known: dict[Element, bool] = {}

        def any_before(element: Element) -> bool:
            trail, found = [], False
            while element not in known:
                trail.append(element)
                other = step(element)
                if other is None or (found := test(other)):
                    break
                element = other
            else:
                found = known[element]
            known.update(dict.fromkeys(trail, found))
            return found

        return any_before

    def _simple(self, tree: Any) -> Test:
        if isinstance(tree, syntax.Hash | syntax.Class):
            key = self._key(tree)
            return lambda e: key in self.keys(e)
        if isinstance(tree, syntax.Attrib):
            return self._attribute(tree)
        if isinstance(tree, syntax.Negation):
            inner = self._test(tree.subselector)
            return lambda e: not inner(e)
        if isinstance(tree, syntax.Matching | syntax.SpecificityAdjustment):
            tests = [self._test(choice) for choice in tree.selector_list]
            return lambda e: any(test(e) for test in tests)
        if isinstance(tree, syntax.Relation):
            return self._has(tree)
        if isinstance(tree, syntax.Function):
            return self._function(tree)
        return self._pseudo_class(tree.ident)

    def _attribute(self, tree: Any) -> Test:
        name = tree.attrib.lower()
        if tree.operator not in _COMPARISONS:
            raise ValueError(tree.operator)
        if name == "open" and tree.operator == "exists":
            return self._pseudo_class("open")
        compare = _COMPARISONS[tree.operator]
        fold = str.lower if name in _CASELESS or getattr(tree, "flag", None) == "i" else str
        want = fold(tree.value.value) if tree.value else ""
        return lambda e: name in e.attributes and compare(fold(e.attributes[name]), want)

    def _has(self, tree: Any) -> Test:
        pairs = getattr(tree, "arguments", None) or [(tree.combinator, tree.subselector)]
        tests = [(combinator.value, self._test(inner)) for combinator, inner in pairs]

        def candidates(element: Element, combinator: str) -> list[Element]:
            if combinator in " >":
                return element.elements() if combinator == ">" else list(element.descendants())
            place, siblings = self._place(element, False)
            return siblings[place + 1 : place + 2 if combinator == "+" else None]

        return lambda e: any(any(map(test, candidates(e, how))) for how, test in tests)

    def _function(self, tree: Any) -> Test:
        if tree.name in ("lang", "dir") and tree.arguments:
            want, default = tree.arguments[0].value.lower(), "ltr" if tree.name == "dir" else ""
            return lambda e: _COMPARISONS["|="](inherited(e, tree.name) or default, want)
        if tree.name not in ("nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type"):
            raise ValueError(tree.name)
        return self._nth(*syntax.parse_series(tree.arguments), tree.name)

    def _pseudo_class(self, name: str) -> Test:
        if name in _NEVER:
            return lambda e: False
        if name in _STATES:
            return _STATES[name]
        if name == "open":
            return lambda e: e.tag in ("details", "dialog") and self._document.is_open(e)
        which, _, among = name.partition("-")
        if which not in ("first", "last", "only") or among not in ("child", "of-type"):
            raise ValueError(name)
        first, last = self._nth(0, 1, among), self._nth(0, 1, "last-" + among)
        return {"first": first, "last": last}.get(which, lambda e: first(e) and last(e))

    def _nth(self, step: int, offset: int, name: str) -> Test:
        def test(element: Element) -> bool:
            place, siblings = self._place(element, name.endswith("of-type"))
            distance = (len(siblings) - place if "last" in name else place + 1) - offset
            return distance % step == 0 and distance // step >= 0 if step else distance == 0

        return test

    def _place(self, element: Element, of_type: bool) -> tuple[int, list[Element]]:
        if (element, of_type) not in self._places:
            tags = [element.tag] if of_type else []
            siblings = element.parent.elements(*tags) if element.parent else [element]
            for place, sibling in enumerate(siblings):
                self._places[sibling, of_type] = place, siblings
        return self._places[element, of_type]

    def _previous(self, element: Element) -> Element | None:
        place, siblings = self._place(element, False)
        return siblings[place - 1] if place else None


def inherited(element: Element, attribute: str) -> str:
    """A keyword attribute of the element, or else of its nearest ancestor that has it."""
    holders = (e for e in (element, *element.ancestors()) if attribute in e.attributes)
    return next((holder.token(attribute) for holder in holders), "")


def _pseudo_element(pseudo: Any) -> str:
    name = str(getattr(pseudo, "name", pseudo or "")).lower()
    if name.startswith("-") and not name.startswith("-webkit-"):
        raise ValueError(name)
    return name
