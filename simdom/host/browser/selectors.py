"""A policy's CSS selectors, matched a set of elements at a time so that none can be slow.

cssselect parses them, and turns each test of a single element into XPath. Relations between
elements are worked out here, since XPath takes quadratic time or worse over them.
"""

from collections.abc import Iterator
from copy import copy
from typing import Any

import cssselect
from cssselect import parser as syntax
from lxml import etree

LONGEST_SELECTOR = 2000
MOST_PASSES = 24  # over the whole page
SPARE_VISITS = 50_000  # so that a small page takes a long selector

Elements = set[Any]
_XPATH = cssselect.HTMLTranslator()
_POSITIONS = ("nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type")
_FIRST_OR_LAST = {"first": ("nth",), "last": ("nth-last",), "only": ("nth", "nth-last")}


class Unusable(Exception):
    """It is not a selector, or it would take too long."""


def _after(element: Any, combinator: str) -> Iterator[Any]:
    """The elements one step on from this one."""
    if combinator in " >":
        yield from element
    elif (following := element.getnext()) is not None:
        yield following


def _before(element: Any, combinator: str) -> Iterator[Any]:
    other = element.getparent() if combinator in " >" else element.getprevious()
    if other is not None:
        yield other


class Search:
    def __init__(self, root: Any) -> None:
        self.root, self.everything = root, set(root.iter())
        self.visits_left = SPARE_VISITS + MOST_PASSES * len(self.everything)

    def spend(self, visits: int) -> None:
        self.visits_left -= visits
        if self.visits_left < 0:
            raise Unusable

    def related(self, elements: Elements, combinator: str, backwards: bool = False) -> Elements:
        """What the combinator leads to from these."""
        found: Elements = set()
        step, pending = _before if backwards else _after, list(elements)
        while pending:
            new = [other for other in step(pending.pop(), combinator) if other not in found]
            found.update(new)
            pending += new if combinator in " ~" else ()
        self.spend(len(elements) + len(found))
        return found

    def at_position(self, among: Elements, name: str, step: int, first: int) -> Elements:
        """As `:nth-child(step * n + first)`, or whichever of its family `name` is."""
        found = set()
        for parent in {element.getparent() for element in among}:
            siblings = [self.root] if parent is None else list(parent)
            self.spend(len(siblings))
            counts: dict[str, int] = {}
            for element in reversed(siblings) if "last" in name else siblings:
                group = element.tag if name.endswith("type") else ""
                counts[group] = counts.get(group, 0) + 1
                beyond = counts[group] - first
                if beyond == 0 or (step and beyond % step == 0 and beyond // step > 0):
                    found.add(element)
        return found & among

    def leading_to(self, tree: Any, combinator: str) -> Elements:
        """The elements that `:has(combinator tree)` matches."""
        among = self.everything
        while isinstance(tree, syntax.CombinedSelector):
            among = self.related(self.matching(tree.subselector, among), tree.combinator, True)
            tree = tree.selector
        return self.related(self.matching(tree, among), combinator, True)

    def by_xpath(self, tree: Any, among: Elements) -> Elements:
        """Apply the outermost test of a compound selector, and none of the others."""
        alone = copy(tree)
        alone.selector = syntax.Element()
        self.spend(len(self.everything))
        return among.intersection(self.root.xpath(_XPATH.selector_to_xpath(syntax.Selector(alone))))

    def matching(self, tree: Any, among: Elements) -> Elements:
        if isinstance(tree, syntax.CombinedSelector):
            left = self.matching(tree.selector, self.everything)
            return self.matching(tree.subselector, among & self.related(left, tree.combinator))
        self.spend(len(among))
        if isinstance(tree, syntax.Element):
            tag = tree.element and tree.element.lower()
            return {e for e in among if e.tag == tag} if tag else among
        among = self.matching(tree.selector, among)
        match tree:
            case syntax.Negation():
                return among - self.matching(tree.subselector, among)
            case syntax.Matching() | syntax.SpecificityAdjustment():
                return {e for other in tree.selector_list for e in self.matching(other, among)}
            case syntax.Relation():
                options = (self.leading_to(s.parsed_tree, str(c.value)) for c, s in tree.arguments)
                return among & set().union(*options)
            case syntax.Function(name=name) if name in _POSITIONS:
                return self.at_position(among, name, *syntax.parse_series(tree.arguments))
            case syntax.Pseudo(ident=name) if name.endswith(("-child", "-of-type")):
                end, _, family = name.partition("-")
                if end in _FIRST_OR_LAST and family in ("child", "of-type"):
                    for start in _FIRST_OR_LAST[end]:
                        among = self.at_position(among, f"{start}-{family}", 0, 1)
                    return among
            case syntax.Pseudo(ident="scope"):
                return among & {self.root}
        return self.by_xpath(tree, among)


def matching(root: Any, selector: str) -> list[Any]:
    """The elements that match, in document order. Raises Unusable."""
    search, found = Search(root), set()
    try:
        if len(selector) > LONGEST_SELECTOR:
            raise Unusable
        for parsed in cssselect.parse(selector):
            if parsed.pseudo_element:
                raise Unusable
            found |= search.matching(parsed.parsed_tree, search.everything)
    except (cssselect.SelectorError, etree.XPathError, RecursionError, ValueError):
        raise Unusable from None
    return [element for element in root.iter() if element in found]
