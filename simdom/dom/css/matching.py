"""CSS selectors, for stylesheets and a pack's rules. The engine matches a policy's.

An element is matched right to left, as a style engine does. What is known of ancestors and
earlier siblings is remembered, so each part of a selector costs one pass over the page at most.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import cssselect
from cssselect import parser as syntax

from simdom.dom.css.selector_trees import Tree
from simdom.dom.marks import words

Test = Callable[[Any], bool]
_CONTROL = ":is(button, fieldset, input, optgroup, option, select, textarea)"
_FIELD = ":is(input, textarea)"
NEVER = frozenset(
    """active autofill focus focus-visible focus-within fullscreen host hover in-range indeterminate
    invalid modal out-of-range popover-open target user-invalid user-valid visited
    -webkit-autofill -webkit-full-screen""".split()
)
STATES = {  # pseudo-classes that other selectors can spell
    "link": ":is(a, area)[href]",
    "any-link": ":link",
    "checked": "option[selected], [checked]:not(option)",
    "required": f"{_CONTROL}[required]",
    "optional": f"{_CONTROL}:not([required])",
    "valid": ":optional",
    "read-only": f"[readonly], :not({_FIELD})",
    "read-write": f"{_FIELD}:not([readonly])",
    "placeholder-shown": '[placeholder]:not([value]), [placeholder][value=""]',
    "disabled": f"""{_CONTROL}[disabled], :is(optgroup, fieldset)[disabled] > {_CONTROL},
        fieldset[disabled] > :not(legend:first-of-type) {_CONTROL}:not(option):not(optgroup)""",
    "enabled": f"{_CONTROL}:not(:disabled)",
}
POSITIONS = ("nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type")
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "exists": lambda have, want: True,
    "=": lambda have, want: have == want,
    "~=": lambda have, want: want in words(have),
    "|=": lambda have, want: have == want or have.startswith(want + "-"),
    "^=": lambda have, want: bool(want) and have.startswith(want),
    "$=": lambda have, want: bool(want) and have.endswith(want),
    "*=": lambda have, want: bool(want) and want in have,
}
CASELESS = ("type", "align", "dir", "lang", "method", "rel", "target")

parse = lru_cache(maxsize=1024)(cssselect.parse)


class Unusable(ValueError):
    """It is not a selector."""


@dataclass
class Selector:
    test: Test
    specificity: tuple[int, int, int]
    key: str  # `#id`, `.class`, a tag or `*`: something that every match has
    above: str  # an id or class that some ancestor of every match has, or `*`
    pseudo: str


class Matcher:
    """`strict` refuses what browsers do: `:contains()` and `[a!=b]`."""

    def __init__(self, tree: Tree, strict: bool = False) -> None:
        self._tree, self._strict = tree, strict
        self._places: dict[tuple[Any, bool], tuple[int, list[Any]]] = {}
        self._keys: dict[Any, frozenset[str]] = {}

    def keys(self, element: Any) -> frozenset[str]:
        if element not in self._keys:
            has = self._tree.attributes(element)
            names = ["." + name for name in words(has.get("class", ""))] + ["#" + has.get("id", "")]
            self._keys[element] = frozenset([*map(self._fold, names), element.tag.lower(), "*"])
        return self._keys[element]

    def compile(self, text: str) -> list[Selector]:
        """Raises Unusable. One mistake spoils the whole list, as in a browser."""
        try:
            return [
                Selector(
                    self._test(parsed.parsed_tree),
                    parsed.specificity(),
                    self._key(parsed.parsed_tree),
                    self._key_above(parsed.parsed_tree),
                    _pseudo_element(parsed.pseudo_element),
                )
                for parsed in parse(text)
            ]
        except (cssselect.SelectorError, ValueError, RecursionError) as error:
            raise Unusable(str(error)) from None

    def select(self, text: str) -> list[Any]:
        """The elements that match, in document order. Raises Unusable."""
        selectors, found = self.compile(text), list[Any]()
        if any(selector.pseudo for selector in selectors):
            raise Unusable("a pseudo-element cannot be selected")
        try:
            for selector in selectors:
                found += filter(selector.test, self._tree.candidates(selector.key))
        except (ValueError, RecursionError) as error:
            raise Unusable(str(error)) from None
        if len(selectors) > 1 and found:
            distinct = set(found)
            return [element for element in self._tree.candidates("*") if element in distinct]
        return found

    def _fold(self, name: str) -> str:
        return name.lower() if self._tree.quirks else name

    def _key(self, part: Any) -> str:
        if isinstance(part, syntax.CombinedSelector):
            return self._key(part.subselector)
        if isinstance(part, syntax.Hash):
            return self._fold("#" + part.id)
        if isinstance(part, syntax.Class):
            return self._fold("." + part.class_name)
        if isinstance(part, syntax.Element):
            return (part.element or "*").lower()
        return self._key(part.selector)

    def _key_above(self, part: Any) -> str:
        while isinstance(part, syntax.CombinedSelector):
            if part.combinator in " >" and (key := self._key(part.selector))[0] in "#.":
                return key
            part = part.selector
        return "*"

    def _test(self, part: Any) -> Test:
        part = getattr(part, "parsed_tree", part)
        if isinstance(part, syntax.Element):
            tag = self._key(part)
            return (lambda e: True) if tag == "*" else lambda e: e.tag.lower() == tag
        rest = self._test(part.selector)
        if isinstance(part, syntax.CombinedSelector):
            own, before = self._test(part.subselector), self._related(part.combinator, rest)
            return lambda e: own(e) and before(e)
        own = self._simple(part)
        return lambda e: rest(e) and own(e)

    def _step_back(self, combinator: str) -> Callable[[Any], Any]:
        return self._tree.parent if combinator in " >" else self._previous

    def _related(self, combinator: str, test: Test) -> Test:
        step = self._step_back(combinator)
        if combinator in ">+":
            return lambda e: (other := step(e)) is not None and test(other)
        known: dict[Any, bool] = {}

        def any_before(element: Any) -> bool:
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

    def _simple(self, part: Any) -> Test:
        if isinstance(part, syntax.Hash | syntax.Class):
            key = self._key(part)
            return lambda e: key in self.keys(e)
        if isinstance(part, syntax.Attrib):
            return self._attribute(part)
        if isinstance(part, syntax.Negation):
            inner = self._test(part.subselector)
            return lambda e: not inner(e)
        if isinstance(part, syntax.Matching | syntax.SpecificityAdjustment):
            return self._any_of(part.selector_list)
        if isinstance(part, syntax.Relation):
            tests = [self._has(str(how.value), rest.parsed_tree) for how, rest in part.arguments]
            return lambda e: any(test(e) for test in tests)
        if isinstance(part, syntax.Function):
            return self._function(part)
        return self._pseudo_class(part.ident)

    def _any_of(self, parts: Iterable[Any]) -> Test:
        tests = list(map(self._test, parts))
        return lambda e: any(test(e) for test in tests)

    def _attribute(self, part: Any) -> Test:
        name, has = part.attrib.lower(), self._tree.attributes
        fold = str.lower if name in CASELESS or getattr(part, "flag", None) == "i" else str
        want = fold(part.value.value) if part.value else ""
        if part.operator == "!=" and not self._strict:
            return lambda e: fold(has(e).get(name, "")) != want
        if part.operator not in _COMPARISONS:
            raise ValueError(f"there is no operator {part.operator}")
        if name == "open" and part.operator == "exists":
            return self._tree.is_open
        compare = _COMPARISONS[part.operator]
        return lambda e: (have := has(e).get(name)) is not None and compare(fold(have), want)

    def _has(self, combinator: str, part: Any) -> Test:
        """Worked out for the whole page at its first use, backwards from the last compound."""
        compounds = []
        while isinstance(part, syntax.CombinedSelector):
            compounds.append((part.combinator, self._test(part.subselector)))
            part = part.selector
        compounds.append((combinator, self._test(part)))

        @cache
        def matches() -> set[Any]:
            among = set(self._tree.candidates("*"))
            for how, test in compounds:
                step, pending, among = self._step_back(how), list(filter(test, among)), set()
                while pending:
                    if (other := step(pending.pop())) is not None and other not in among:
                        among.add(other)
                        pending += [other] if how in " ~" else []
            return among

        return lambda e: e in matches()

    def _function(self, part: Any) -> Test:
        if part.name in ("lang", "dir") and part.arguments:
            return self._inherits(part.name, part.arguments[0].value.lower())
        if part.name == "contains" and len(part.arguments) == 1 and not self._strict:
            return lambda e: part.arguments[0].value in self._tree.text(e)
        if part.name not in POSITIONS:
            raise ValueError(f"there is no :{part.name}()")
        return self._nth(*syntax.parse_series(part.arguments), part.name)

    def _inherits(self, name: str, want: str) -> Test:
        def test(element: Any) -> bool:
            while element is not None and name not in self._tree.attributes(element):
                element = self._tree.parent(element)
            have = "" if element is None else self._tree.attributes(element)[name].strip().lower()
            return _COMPARISONS["|="](have or ("ltr" if name == "dir" else ""), want)

        return test

    def _pseudo_class(self, name: str) -> Test:
        tree = self._tree
        if name in NEVER:
            return lambda e: False
        if name in STATES:
            return self._any_of(parse(STATES[name]))
        if name == "defined":
            return lambda e: "-" not in e.tag
        if name in ("root", "scope"):
            return lambda e: tree.parent(e) is None
        if name in ("empty", "open"):
            return tree.is_empty if name == "empty" else tree.is_open
        which, _, among = name.partition("-")
        if which not in ("first", "last", "only") or among not in ("child", "of-type"):
            raise ValueError(f"there is no :{name}")
        first, last = self._nth(0, 1, among), self._nth(0, 1, "last-" + among)
        return {"first": first, "last": last}.get(which, lambda e: first(e) and last(e))

    def _nth(self, step: int, offset: int, name: str) -> Test:
        def test(element: Any) -> bool:
            place, siblings = self._place(element, name.endswith("of-type"))
            distance = (len(siblings) - place if "last" in name else place + 1) - offset
            return distance % step == 0 and distance // step >= 0 if step else distance == 0

        return test

    def _place(self, element: Any, of_type: bool) -> tuple[int, list[Any]]:
        if (element, of_type) not in self._places:
            parent, groups = self._tree.parent(element), defaultdict[str, list[Any]](list)
            for sibling in [element] if parent is None else self._tree.children(parent):
                group = groups[sibling.tag if of_type else ""]
                self._places[sibling, of_type] = len(group), group
                group.append(sibling)
        return self._places[element, of_type]

    def _previous(self, element: Any) -> Any:
        place, siblings = self._place(element, False)
        return siblings[place - 1] if place else None


def _pseudo_element(pseudo: Any) -> str:
    name = str(getattr(pseudo, "name", pseudo or "")).lower()
    if name.startswith("-") and not name.startswith("-webkit-"):
        raise ValueError(f"there is no ::{name}")
    return name
