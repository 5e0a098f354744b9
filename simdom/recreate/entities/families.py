"""Addresses that differ in one part, which names a row of a table."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple, cast

from simdom.recreate.entities.formats import slugged
from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.likeness import alike, skeleton
from simdom.recreate.evidence.names import Names, singular
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.timeline import Timeline

KEY, FREE = "\0key", "\0free"  # in a mask: the row's key, and a part that only decorates it
NUMBERED = re.compile(r"(\D*)(\d{1,15})(\D*)", re.ASCII)
_RANDOM = re.compile(r"(?=.*\d)[0-9a-f-]{16,}", re.IGNORECASE)
VIEWING = re.compile(r"p|o|pg|page|start|offset|limit|max|sort|order|size|per.?page|version|v")
_VERBS = "view show edit detail details delete index id php html title name slug key".split()
FEWEST_NAMED = 3  # pages that must be alike before a word is taken for a key


class Mask(NamedTuple):
    """`parameter` holds the key where no part of the path does. `style` is how keys are spelt."""

    host: str
    parts: tuple[str, ...]
    parameter: str
    style: str

    @property
    def stem(self) -> Mask:
        """Shared by the pages of one row, such as its page and its form."""
        return self if self.parameter else self._replace(parts=self.parts[: self.parts.index(KEY)])


@dataclass(eq=False)
class Family:
    mask: Mask
    keys: set[str] = field(default_factory=set)
    table: Table = None  # type: ignore[assignment]


def _style(key: str) -> str:
    if _RANDOM.fullmatch(key):
        return "random"
    found = NUMBERED.fullmatch(key)
    return f"{found[1]}#{found[3]}" if found else "word"


def _masks(address: Address) -> Iterator[tuple[Mask, str]]:
    """Each way to read an address as naming a row, the likeliest first."""
    parts = address.parts
    for place in reversed(range(len(parts))):
        if key := parts[place]:
            masked = (*parts[:place], KEY, *parts[place + 1 :])
            yield Mask(address.host, masked, "", _style(key)), key
    for name, key in address.parameters.items():
        if key and not (VIEWING.fullmatch(name.lower()) and key.isdigit() and name != "p"):
            yield Mask(address.host, parts, name, _style(key)), key


def _freed(mask: Mask) -> Mask:
    after = len(mask.stem.parts) + 1
    is_last = not mask.parameter and len([part for part in mask.parts[after:] if part]) == 1
    return (
        mask._replace(parts=(*mask.parts[:after], FREE, *mask.parts[after + 1 :]))
        if is_last
        else mask
    )


class Families:
    def __init__(self, timeline: Timeline, names: Names) -> None:
        self._timeline = timeline
        self._found: dict[Address, tuple[Family, str] | None] = {}
        self._pages = {
            timeline.plain(visit.address): visit.page
            for visit in timeline.visits
            if visit.page and visit.exchange.method == "GET" and visit.exchange.status < 400
        }
        known = dict.fromkeys(visit.address for visit in timeline.loads)
        for targets in map(timeline.targets, timeline.links):
            known |= dict.fromkeys(to for to in targets if to.host in timeline.hosts.names)
        self._candidates: dict[Mask, dict[str, Address]] = defaultdict(dict)
        for address in dict.fromkeys(map(timeline.plain, known)):
            for mask, key in _masks(address):
                known_as = self._candidates[mask].setdefault(key, address)
                self._candidates[mask][key] = min(known_as, address, key=self._plainness)
        self._by_mask: dict[Mask, Family] = {}
        self._add_numbered()
        self._add_named()
        self._aliases = self._add_aliases()
        self._make_tables(names)

    def _plainness(self, address: Address) -> tuple[bool, int]:
        """Least for a row's own recorded page, rather than its editor's or its history's."""
        return address not in self._pages, len(address.parameters)

    def __iter__(self) -> Iterator[Family]:
        return iter(self._by_mask.values())

    def locate(self, address: Address | None) -> tuple[Family, str] | None:
        """The family that an address belongs to, and its key."""
        if address is None or not self._by_mask:
            return None
        if address not in self._found:
            self._found[address] = next(self._readings(address), None)
        return self._found[address]

    def row_key(self, address: Address | None) -> tuple[Table, str] | None:
        found = self.locate(address)
        return (found[0].table, found[1]) if found else None

    def _readings(self, address: Address) -> Iterator[tuple[Family, str]]:
        for mask, key in _masks(self._timeline.plain(address)):
            for tried in (mask, _freed(mask), mask._replace(style="word")):
                if (family := self._by_mask.get(tried)) and key in family.keys:
                    yield family, key

    def _add(self, mask: Mask, keys: Iterator[str] | dict[str, Address] | set[str]) -> None:
        self._by_mask.setdefault(mask, Family(mask)).keys.update(keys)

    def _is_view_of_page(self, mask: Mask, addresses: dict[str, Address]) -> bool:
        """Whether its parameter only pages, sorts or filters a page that stands without it."""
        if self._has_default_row(mask, addresses):
            return False
        for address in addresses.values() if mask.parameter else ():
            bare, page = address.without([mask.parameter]), self._pages.get(address)
            if self._names_row_in_path(bare):
                return True
            if bare in self._pages and (not page or _share_heading(self._pages[bare], page)):
                return True
        return False

    def _has_default_row(self, mask: Mask, addresses: dict[str, Address]) -> bool:
        """Whether its pages have titles of their own, one of which shows without the parameter."""
        pages = [self._pages[to] for to in addresses.values() if to in self._pages]
        titles = {page.title for page in pages}
        bare = mask.parameter and self._pages.get(
            Address(mask.host, next(iter(addresses.values())).path)
        )
        is_named = len(titles) == len(pages) >= FEWEST_NAMED and mask.style == "word"
        return bool(bare and is_named and bare.title in titles)

    def _names_row_in_path(self, address: Address) -> bool:
        return any(not mask.parameter and mask in self._by_mask for mask, _ in _masks(address))

    def _add_numbered(self) -> None:
        stems: dict[Mask, list[Mask]] = defaultdict(list)
        for mask in self._candidates:
            if mask.style != "word":
                stems[mask.stem].append(mask)
        landings = {linked(post.lands, "") for post in self._timeline.posts}
        for stem, masks in sorted(stems.items(), key=lambda item: bool(item[0].parameter)):
            addresses = [a for mask in masks for a in self._candidates[mask].values()]
            keys = {key for mask in masks for key in self._candidates[mask]}
            if len(keys) < 2 and (stem.style != "#" or landings.isdisjoint(addresses)):
                continue
            lone = [m for m in masks if len(self._candidates[m]) == 1 and _freed(m) != m]
            is_titled = len({key for m in lone for key in self._candidates[m]}) * 2 > max(
                len(keys), 3
            )
            for mask in masks:
                if not self._is_view_of_page(mask, self._candidates[mask]):
                    freed = _freed(mask) if is_titled and mask in lone else mask
                    self._add(freed, self._candidates[mask])

    def _add_named(self) -> None:
        """A word is a key where a form names it, or where the pages that it picks are alike."""
        above = {
            (family.mask.host, family.mask.parts[:end])
            for family in self
            for end in range(len(family.mask.stem.parts) + 1)
        }
        written = self._written_stems()
        merged: dict[Mask, dict[str, Address]] = defaultdict(dict)
        for mask, addresses in self._candidates.items():
            if mask not in self._by_mask and _freed(mask) not in self._by_mask:
                merged[mask._replace(style="word")] |= addresses
        chosen: dict[Mask, set[str]] = {}
        for mask, addresses in merged.items():
            start = mask.stem.parts
            keys = {k for k in addresses if mask.parameter or (mask.host, (*start, k)) not in above}
            if mask.stem not in written:
                pages = {key: self._pages.get(addresses[key]) for key in sorted(keys)}
                keys = self._alike_keys(pages)
            if keys and not self._is_view_of_page(mask, addresses):
                chosen.setdefault(mask.stem, set()).update(keys)
        for mask, addresses in merged.items():
            if keys := chosen.get(mask.stem, set()) & addresses.keys():
                self._add(mask, keys)

    def _add_aliases(self) -> dict[Mask, Mask]:
        """Other addresses by which rows' pages keep naming their own row, as an editor's may.

        Gives the stem that each new stem stands for.
        """
        used = {mask for v in self._timeline.loads for mask, _ in _masks(v.address)}
        own: dict[tuple[Mask, Mask], set[str]] = defaultdict(set)
        for address, page in self._pages.items():
            family, key = self.locate(address) or (None, "")
            for to in self._timeline.targets(page) if family else ():
                masks = () if self.locate(to) else _masks(self._timeline.plain(to))
                for mask in (mask for mask, named in masks if named == key and mask in used):
                    own[mask, cast(Family, family).mask].add(key)
        aliases = {}
        for (mask, first), named in own.items():
            if len(named) > 1 and mask not in self._by_mask:
                addresses, keys = self._candidates[mask], self._by_mask[first].keys
                modes = {key: to.without([mask.parameter]).query for key, to in addresses.items()}
                usual = {modes[key] for key in keys & modes.keys()} - {""}
                self._add(mask, {key for key in modes if key in keys or modes[key] in usual})
                aliases[mask.stem] = first.stem
        self._found.clear()
        return aliases

    def _written_stems(self) -> set[Mask]:
        """Those with a key that a post also sent as a value, or made out of one."""
        stems = set()
        for post in self._timeline.posts:
            if post.role != "change" or not post.form or not (there := linked(post.lands, "")):
                continue
            typed = {post.value(each.name) for each in post.form.typed}
            hidden = {post.value(each.name) for each in post.form.of_kind("hidden")}
            sent = {*typed, *map(slugged, typed), *(hidden if typed else ())}
            is_about_itself = there[:2] == post.request.address[:2] and bool(typed)
            masks = [pair for pair in _masks(self._timeline.plain(there)) if pair[1] in sent]
            masks = [
                (m, key) for m, key in masks if m.parameter or m.stem.parts or key not in hidden
            ]
            made = {slugged(text) for text in typed if " " in text}
            for to in (
                self._timeline.links[post.visit.page] if post.visit and post.visit.page else ()
            ):
                masks += [pair for pair in _masks(to) if pair[1] in made]
            if is_about_itself and post.source and post.source.address.query != there.query:
                masks += list(_masks(there._replace(query="")))[:1]
            for mask, _ in masks[:1] if not self._names_row_in_path(there) else ():
                stems.add(mask._replace(style="word").stem)
        return stems

    def _alike_keys(self, pages: dict[str, Page | None]) -> set[str]:
        """All the keys but those whose pages are unlike the rest; none, if many are."""
        seen = {key: page for key, page in pages.items() if page}
        if len(seen) < FEWEST_NAMED:
            return set()
        usual = sorted(seen.values(), key=lambda page: page.size)[len(seen) // 2]
        fields = [list(form.fields) for form in self._timeline.forms[usual]]
        odd = {
            key
            for key, page in seen.items()
            if not alike(usual, page)
            or [list(form.fields) for form in self._timeline.forms[page]] != fields
        }
        is_family = len(seen) - len(odd) >= max(FEWEST_NAMED, 0.7 * len(seen))
        return pages.keys() - odd if is_family and len(skeleton(usual)) > 1 else set()

    def _make_tables(self, names: Names) -> None:
        """Families share a table if they share a stem, or pages keep naming them with one key."""
        leader = {family.mask.stem: family.mask.stem for family in self}
        together: Counter[tuple[Mask, Mask]] = Counter()
        apart: set[tuple[Mask, Mask]] = set()
        for targets in map(self._timeline.targets, self._timeline.links):
            keys: dict[Mask, set[str]] = defaultdict(set)
            for family, key in filter(None, map(self.locate, targets)):
                keys[family.mask.stem].add(key)
            for pair in combinations(sorted(keys)[:12], 2):
                if keys[pair[0]] == keys[pair[1]]:
                    together[pair] += 1
        for address, page in self._pages.items():
            if here := self.locate(address):
                targets = self._timeline.targets(page)
                for family, key in filter(None, map(self.locate, targets)):
                    first, second = sorted((here[0].mask.stem, family.mask.stem))
                    together[first, second] += key == here[1]
                    apart.update([(first, second)] * (key != here[1]))
        pairs = [p for p, n in together.items() if n and len({*map(_noun, p)} - {""}) < 2]
        for first, second in (*(p for p in pairs if p not in apart), *self._aliases.items()):
            old, new = leader[second], leader[first]
            leader = {stem: new if was == old else was for stem, was in leader.items()}
        tables: dict[Mask, Table] = {}
        for family in self:
            stem = leader[family.mask.stem]
            if stem not in tables:
                noun = max(_noun(other) for other in leader if leader[other] == stem)
                tables[stem] = Table.named(names, noun or "entry", keyed=True)
            family.table = tables[stem]
        self._found.clear()


def split_at_key(href: str, key: str) -> tuple[str, str] | None:
    """What stands before and after a row's key in a link to it."""
    spelt = "".join(c if c.isascii() and c.isalnum() else "(?:.|(?:%..)+)" for c in key)
    found = list(re.finditer(rf"(?<=[/=]){spelt}(?![^/?&#])", href))
    return (href[: found[-1].start()], href[found[-1].end() :]) if found else None


def _noun(stem: Mask) -> str:
    """What the address calls its rows."""
    is_script = stem.parameter and stem.style == "word" and len(stem.parts) == 1
    parts = [] if is_script else [part for part in stem.parts if part][-2:]
    said = " ".join([*parts, stem.parameter, stem.style * ("#" in stem.style)])
    words = [word for word in re.findall(r"[a-z]{2,}", said.lower()) if word not in _VERBS]
    return singular(words[-1]) if words else ""


def _share_heading(first: Page, second: Page) -> bool:
    return first.title == second.title or alike(first, second, 0.5)
