"""A policy's CSS selector, or its shape, compiled to the tests that the engine matches."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import cssselect
from cssselect import parser as syntax

from simdom.dom.css.matching import CASELESS, NEVER, POSITIONS, STATES, parse
from simdom.engine.lookup.keys import key_of
from simdom.engine.lookup.selectors import HEAD, TEST, Check, Comparison, Test
from simdom.engine.lookup.shapes import PLACEHOLDER
from simdom.engine.lookup.tree import Direction

FURTHEST = 1 << 40  # a position that no element has
COMPARISONS = {
    "exists": Comparison.EXISTS,
    "=": Comparison.EQUALS,
    "~=": Comparison.HAS_WORD,
    "|=": Comparison.IS_KIND,
    "^=": Comparison.STARTS,
    "$=": Comparison.ENDS,
    "*=": Comparison.HAS_PART,
}

Fields = dict[str, Any]


class _Compiler:
    """Its methods give the fields of a test, or the offset of one that they have stored."""

    def __init__(self, is_shape: bool) -> None:
        self.is_shape = is_shape
        self.tests: list[Fields] = []

    def program(self, selectors: list[Any]) -> list[Any]:
        first = self._store(*self._any_of(selectors))
        checks = {test["check"] for test in self.tests}
        local = {Check.TAG, Check.ATTRIBUTE, Check.TAG_NAME, Check.EITHER, Check.NOT}
        blank = dict.fromkeys(Test.fields, 0) | {"value": None, "default": None}
        words = [word for test in self.tests for word in (blank | test).values()]
        return [first, not checks <= local, Check.TEXT in checks, 0, *words]

    def _store(self, *tests: Fields) -> int:
        """An element must pass them all, and they are tried in this order."""
        at = 0
        for test in reversed(tests):
            test["rest"], at = at, HEAD + TEST * len(self.tests)
            self.tests.append(test)
        return at

    def _value(self, text: str) -> str | int:
        is_placeholder = self.is_shape and len(text) == 1 and 0 <= ord(text) - PLACEHOLDER < 0x1000
        return ord(text) - PLACEHOLDER if is_placeholder else text

    def _compare(self, check: Check, name: str, how: Comparison, value: str, **more: Any) -> Fields:
        key = key_of(name.encode())  # type: ignore[arg-type]
        return {"check": check, "key": key, "comparison": how, "value": self._value(value), **more}

    def _around(self, check: Check, *tests: Fields, direction: int = 0) -> Fields:
        return {"check": check, "inner": self._store(*tests), "direction": direction}

    def _either(self, first: list[Fields], second: list[Fields]) -> list[Fields]:
        return [self._around(Check.EITHER, *first) | {"other": self._store(*second)}]

    def _any_of(self, parts: Iterable[Any]) -> list[Fields]:
        return reduce(self._either, map(self._tests, parts))

    def _related(self, step: Direction, onward: Direction | None, tests: list[Fields]) -> Fields:
        """One step leads to an element that passes the tests, or from which more steps do."""
        if onward is not None:
            tests = [self._around(Check.ALONG, *tests, direction=onward)]
        return self._around(Check.NEIGHBOUR, *tests, direction=step)

    def _tests(self, part: Any) -> list[Fields]:
        part = getattr(part, "parsed_tree", part)
        if isinstance(part, syntax.Element):
            is_any = part.element in (None, "*")
            return [] if is_any else [{"check": Check.TAG, "value": self._value(str(part.element))}]
        if isinstance(part, syntax.CombinedSelector):
            step = Direction.PARENT if part.combinator in " >" else Direction.PREVIOUS
            onward = step if part.combinator in " ~" else None
            before = self._related(step, onward, self._tests(part.selector))
            return [*self._tests(part.subselector), before]
        return [*self._tests(part.selector), *self._simple(part)]

    def _simple(self, part: Any) -> list[Fields]:
        match part:
            case syntax.Hash():
                return [self._compare(Check.ATTRIBUTE, "id", Comparison.EQUALS, part.id)]
            case syntax.Class():
                return [
                    self._compare(Check.ATTRIBUTE, "class", Comparison.HAS_WORD, part.class_name)
                ]
            case syntax.Attrib():
                return [self._attribute(part)]
            case syntax.Negation():
                return [self._around(Check.NOT, *self._tests(part.subselector))]
            case syntax.Matching() | syntax.SpecificityAdjustment():
                return self._any_of(part.selector_list)
            case syntax.Relation():
                found = (
                    [self._has(str(how.value), rest.parsed_tree)] for how, rest in part.arguments
                )
                return reduce(self._either, found)
            case syntax.Function():
                return [self._function(part.name, part.arguments)]
        return self._pseudo_class(part.ident)

    def _attribute(self, part: Any) -> Fields:
        name, value = part.attrib.lower(), part.value.value if part.value else ""
        how = COMPARISONS.get(part.operator, Comparison.EQUALS)
        is_caseless = name in CASELESS or getattr(part, "flag", None) == "i"
        test = self._compare(Check.ATTRIBUTE, name, how, value, is_caseless=is_caseless)
        return self._around(Check.NOT, test | {"default": ""}) if part.operator == "!=" else test

    def _has(self, combinator: str, part: Any) -> Fields:
        """Read from the last compound back, each of which must lead on to the one after it."""
        after: list[Fields] = []
        while isinstance(part, syntax.CombinedSelector):
            after = [self._ahead(part.combinator, [*self._tests(part.subselector), *after])]
            part = part.selector
        return self._ahead(combinator, [*self._tests(part), *after])

    def _ahead(self, combinator: str, tests: list[Fields]) -> Fields:
        if combinator in "+~":
            return self._related(
                Direction.NEXT, Direction.NEXT if combinator == "~" else None, tests
            )
        if combinator == ">":
            return self._related(Direction.CHILD, Direction.NEXT, tests)
        deeper: Fields = {}  # the same test again, of each child
        among_children = self._related(
            Direction.CHILD, Direction.NEXT, self._either(tests, [deeper])
        )
        deeper |= among_children
        return among_children

    def _function(self, name: str, arguments: Sequence[Any]) -> Fields:
        if name in ("lang", "dir") and arguments:
            more = {"is_caseless": True, "default": "ltr" if name == "dir" else ""}
            return self._compare(
                Check.INHERITED, name, Comparison.IS_KIND, arguments[0].value, **more
            )
        if name == "contains" and len(arguments) == 1:
            return self._compare(Check.TEXT, "", Comparison.CONTAINS, arguments[0].value)
        if name not in POSITIONS:
            raise ValueError(f"there is no :{name}()")
        if [token.type for token in arguments] == ["IDENT"]:
            if isinstance(number := self._value(arguments[0].value), int):
                return _position(name, 0, 0) | {"value": number}
        return _position(name, *syntax.parse_series(arguments))

    def _pseudo_class(self, name: str) -> list[Fields]:
        if name in NEVER:
            return [self._around(Check.NOT)]
        if name in STATES or name == "open":
            return self._any_of(parse(STATES.get(name, "[open]")))
        if name in ("root", "scope"):
            return [self._around(Check.NOT, self._related(Direction.PARENT, None, []))]
        if name == "empty":
            childless = self._around(Check.NOT, self._related(Direction.CHILD, None, []))
            return [childless, self._compare(Check.TEXT, "", Comparison.EQUALS, "")]
        if name == "defined":
            is_custom = self._compare(Check.TAG_NAME, "", Comparison.CONTAINS, "-")
            return [self._around(Check.NOT, is_custom)]
        which, _, among = name.partition("-")
        if which not in ("first", "last", "only") or among not in ("child", "of-type"):
            raise ValueError(f"there is no :{name}")
        first, last = _position(among, 0, 1), _position("last-" + among, 0, 1)
        return {"first": [first], "last": [last]}.get(which, [first, last])


def _position(name: str, step: int, offset: int) -> Fields:
    return {
        "check": Check.POSITION_OF_TYPE if name.endswith("of-type") else Check.POSITION,
        "direction": Direction.NEXT if "last" in name else Direction.PREVIOUS,
        "step": max(-FURTHEST, min(step, FURTHEST)),
        "offset": max(-FURTHEST, min(offset, FURTHEST)),
    }


def compile_selector(text: str, is_shape: bool) -> list[Any] | None:
    """The words of a `Program`, or None if it is not a selector of elements."""
    try:
        selectors = parse(text)
        if any(selector.pseudo_element for selector in selectors):
            return None
        return _Compiler(is_shape).program(selectors)
    except (cssselect.SelectorError, ValueError, RecursionError):
        return None
