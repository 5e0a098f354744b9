"""Addresses that differ only in a key, and the table whose rows they name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from simdom.recreate.entities.keys import (
    NUMBER_FIRST,
    NUMBER_LAST,
    TITLE,
    WILD,
    WORD,
    Keys,
    Shape,
    key_in,
)
from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.likeness import Structures
from simdom.recreate.evidence.names import Names, singular
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.timeline import Timeline

KEY = WILD  # in a mask, a part that varies
_VERBS = """view show edit detail details delete remove add update change index id pk php html title
name slug key api""".split()

RowKey = tuple[Table, str]


class Mask(NamedTuple):
    """`parameter` holds the key where no part of the path does. `style` is how keys are spelt.

    `span` has the parts that make the key. They are several where rows are numbered within each
    of their parents.
    """

    host: str
    parts: tuple[str, ...]
    parameter: str
    style: str
    span: range = range(0)

    @property
    def stem(self) -> Mask:
        """Shared by the pages of one row, such as its page and its form."""
        return self if self.parameter else self._replace(parts=self.parts[: self.span.stop])

    def key_of(self, address: Address) -> str:
        if self.parameter:
            return address.parameters[self.parameter]
        *parents, own = address.parts[self.span.start : self.span.stop]
        return "/".join([*parents, key_in(own, self.style)])


@dataclass(eq=False)
class Family:
    mask: Mask
    keys: set[str] = field(default_factory=set)
    table: Table = None  # type: ignore[assignment]


def _own_place(shape: Shape) -> int | None:
    places = (n for n, part in enumerate(shape[1:]) if part[:1] == WILD and part[1:] != TITLE)
    return max(places, default=None)


class Families:
    def __init__(self, timeline: Timeline, structures: Structures, names: Names) -> None:
        self._timeline, self._keys = timeline, Keys(timeline, structures)
        self._by_mask: dict[Mask, Family] = {}
        self._found: dict[Address, tuple[Family, str] | None] = {}
        nested = self._nested_stems()
        for address, shape in self._keys.shapes.items():
            self._found[address] = None
            if mask := self._mask(address, shape, nested):
                family = self._by_mask.setdefault(mask, Family(mask))
                family.keys.add(key := mask.key_of(address))
                self._found[address] = family, key
        self._make_tables(names)

    def __iter__(self) -> Iterator[Family]:
        return iter(self._by_mask.values())

    def locate(self, address: Address | None) -> tuple[Family, str] | None:
        """The family that an address belongs to, and its key."""
        if address is None:
            return None
        if address not in self._found:
            self._found[address] = self._found.get(self._timeline.plain(address))
        return self._found[address]

    def row_key(self, address: Address | None) -> RowKey | None:
        found = self.locate(address)
        return (found[0].table, found[1]) if found else None

    def named_by(self, node: Node, host: str) -> RowKey | None:
        """The row that a link or a form leads to."""
        return self.row_key(linked(node.get("href") or node.get("action"), host))

    def _nested_stems(self) -> set[Shape]:
        """Those under which two parents each have a row with one key."""
        parents: dict[tuple[Shape, str], set[tuple[str, ...]]] = defaultdict(set)
        for address, shape in self._keys.shapes.items():
            if place := _own_place(shape):
                parents[shape[: place + 2], address.parts[place]].add(address.parts[:place])
        counts: dict[Shape, list[bool]] = defaultdict(list)
        for (stem, _), own in parents.items():
            counts[stem].append(len(own) > 1)
        titled = {WILD + NUMBER_LAST, WILD + NUMBER_FIRST}
        return {stem for stem, shared in counts.items() if any(shared) and titled.isdisjoint(stem)}

    def _mask(self, address: Address, shape: Shape, nested: set[Shape]) -> Mask | None:
        parts = tuple(KEY if part[:1] == WILD else part for part in shape[1:])
        if (place := _own_place(shape)) is not None:
            first = parts.index(KEY) if shape[: place + 2] in nested else place
            return Mask(address.host, parts, "", shape[place + 1][1:], range(first, place + 1))
        for name, style in self._keys.parameters.get(shape, {}).items():
            if address.parameters.get(name):
                return Mask(address.host, parts, name, style)
        return None

    def _neighbours(self) -> Iterator[dict[Mask, set[str]]]:
        """The keys that are named together: by one item of a list, or by a row's own page."""
        for address, page in self._keys.pages.items():
            here = self.locate(address)
            for item in (*page.body.find("tr", "li", "article"), *[page.body] * bool(here)):
                keys: dict[Mask, set[str]] = defaultdict(set)
                links = (n.get("href") or n.get("action") for n in item.find("a", "form"))
                for family, key in filter(None, (self.locate(linked(x, page.host)) for x in links)):
                    keys[family.mask.stem].add(key)
                if here and item is page.body:
                    stem = here[0].mask.stem
                    yield from ({other: own, stem: {here[1]}} for other, own in keys.items())
                else:
                    yield keys

    def _same_rows(self) -> Iterator[tuple[Mask, Mask]]:
        """Stems that keep being named with one key. Two nouns are two tables all the same."""
        together: dict[tuple[Mask, Mask], set[str]] = defaultdict(set)
        apart: dict[tuple[Mask, Mask], set[str]] = defaultdict(set)
        for keys in self._neighbours():
            for first, second in permutations([s for s in keys if len(keys[s]) == 1][:8], 2):
                (together if keys[first] == keys[second] else apart)[first, second] |= keys[first]
        shown = {found[0].mask.stem for found in map(self.locate, self._keys.pages) if found}
        for pair, own in together.items():
            words = [set(_words(stem)) for stem in pair]
            is_one_noun = len({*map(_noun, pair)} - {""}) < 2
            is_kin = is_one_noun or _noun(pair[0]) in words[1] or not shown.issuperset(pair)
            is_sure = len(own) >= (1 if is_one_noun else 2) and len(own) > 4 * len(apart[pair])
            if is_sure and (is_kin or pair[0].style == WORD):
                yield pair

    def _make_tables(self, names: Names) -> None:
        leader = {family.mask.stem: family.mask.stem for family in self}
        for first, second in self._same_rows():
            old, new = leader[second], leader[first]
            leader = {stem: new if was == old else was for stem, was in leader.items()}
        tables: dict[Mask, Table] = {}
        for family in sorted(self, key=lambda family: (not _noun(family.mask), -len(family.keys))):
            stem = leader[family.mask.stem]
            if stem not in tables:
                tables[stem] = Table.named(names, _noun(family.mask) or "entry", keyed=True)
            family.table = tables[stem]


def split_at_key(href: str, key: str) -> tuple[str, str] | None:
    """What stands before and after a row's key in a link to it."""
    spelt = "".join(c if c.isascii() and c.isalnum() else "(?:.|(?:%..)+)" for c in key)
    for before, after in (("/=", "/?&#"), ("/=_-", "/?&#_-")):
        found = list(re.finditer(rf"(?<=[{before}]){spelt}(?![^{after}])", href))
        own = [each for each in found if _is_identifier(href[: each.start()])] or found
        if own:
            return href[: own[0].start()], href[own[0].end() :]
    return None


def _is_identifier(start: str) -> bool:
    return "?" not in start or start.lower().endswith("id=")


def _words(mask: Mask) -> list[str]:
    is_script = mask.parameter and mask.style == WORD and len(mask.parts) == 1
    parts = [] if is_script else [part for part in mask.stem.parts if part not in ("", KEY)][-2:]
    said = " ".join([*parts, mask.parameter, mask.style * ("#" in mask.style)])
    words = re.findall(r"[a-z]{2,}", re.sub("(?<=[a-z])(?=[A-Z])", " ", said).lower())
    return [singular(word) for word in words if word not in _VERBS]


def _noun(mask: Mask) -> str:
    """What the address calls its rows."""
    return "".join(_words(mask)[-1:])
