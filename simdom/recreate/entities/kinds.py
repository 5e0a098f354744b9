"""Visits sorted into kinds: the pages that one template of the real site made."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations

from simdom.recreate.entities.actions import Group
from simdom.recreate.entities.families import KEY, Families, Family
from simdom.recreate.entities.parameters import COMMAND, IDENTIFIER, asked, is_viewing
from simdom.recreate.entities.tables import Row, Table
from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.forms import Field, Form, is_search_box
from simdom.recreate.evidence.likeness import Structures
from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Visit

ANY = "*"  # in a mode, for a parameter of which only the presence matters
MOST_COMPARED = 12  # values of a parameter
_WORD = re.compile(r"[A-Za-z_][A-Za-z_./:-]{0,60}")

Path = tuple[str, tuple[str, ...]]
Mode = tuple[tuple[str, str], ...]  # the parameters that choose among a path's templates


@dataclass(eq=False)
class Template:
    """`title` is an expression. `views` has a row for each visit, with what only that explains."""

    body: Node
    title: str
    lets: list[str] = field(default_factory=list)
    lists: dict[str, str] = field(default_factory=dict)  # lets that only it can work out
    views: Table | None = None
    understood: set[str] = field(default_factory=set)  # parameters that may have any value
    lacking: list[Row] = field(default_factory=list)  # those that it cannot show
    needs_row: bool = False
    listed: list[Table] = field(default_factory=list)
    searched: Table | None = None


@dataclass(eq=False)
class PageKind:
    """An `answer` is shown only in reply to a post. `stays` has the answers that are its own
    pages come back, each with the address at which the form stood.
    """

    name: str
    family: Family | None
    modes: list[Mode]
    is_answer: bool = False
    is_absent: bool = False  # it shows while its row does not exist
    search: str = ""  # the parameter that holds the words
    visits: list[Visit] = field(default_factory=list)
    stays: dict[Visit, Address] = field(default_factory=dict)
    template: Template | None = None

    @property
    def shown(self) -> list[Visit]:
        return [visit for visit in self.visits if visit.page]

    @property
    def mode(self) -> str:
        return " ".join(value for _, value in self.modes[0] if value not in ("", ANY))

    @property
    def path(self) -> Path:
        if self.family:
            return self.family.mask.host, self.family.mask.parts
        return path_of(self.address(self.visits[0]))

    def address(self, visit: Visit) -> Address:
        return self.stays.get(visit, visit.address)

    def words(self, visit: Visit) -> str:
        return self.address(visit).parameters.get(self.search, "") if self.search else ""


def path_of(address: Address) -> Path:
    return address.host, address.parts


def search_field(form: Form) -> Field | None:
    typed = [each for each in form.typed if each.kind in ("text", "search")]
    named = list(filter(is_search_box, typed))
    lone = [each for each in typed if len(form.typed) == 1 and not is_viewing(each.name)]
    found = named or [each for each in lone if not each.values[0].isdigit()]
    return found[0] if found and not form.is_post else None


def search_parameters(timeline: Timeline) -> dict[Path, str]:
    """For each path that a search form is sent to, the parameter with the words."""
    used = {(path_of(v.address), name) for v in timeline.visits for name in asked(v.address)}
    found: dict[Path, str] = {}
    for visit in timeline.visits:
        for form in timeline.forms[visit.page] if visit.page else ():
            if each := search_field(form):
                path = path_of(form.target or visit.address)
                if path not in found or (path, found[path]) not in used:
                    found[path] = each.name
    return found


class Sorter:
    """A path's parameters part its pages where they change the structure, and nowhere else."""

    def __init__(self, timeline: Timeline, structures: Structures, families: Families) -> None:
        self._timeline, self._structures, self._families = timeline, structures, families
        self._searches, self._names = search_parameters(timeline), Names(["not_recorded", "layout"])

    def sort(self, groups: list[Group], absent: set[Visit]) -> list[PageKind]:
        places: dict[object, list[Visit]] = defaultdict(list)
        timeline = self._timeline
        with_page = {timeline.plain(v.address) for v in timeline.visits if v.page}
        for visit in (v for v in timeline.visits if v.exchange.method == "GET"):
            family, _ = self._families.locate(visit.address) or (None, "")
            is_away = timeline.plain(visit.address) not in with_page
            if visit.page or visit not in absent:
                places[family or path_of(visit.address), visit in absent, is_away].append(visit)
        kinds = [kind for own in places.values() for kind in self._kinds(own, own[0] in absent)]
        kind_of = {visit: kind for kind in kinds for visit in kind.visits}
        actions = {post: a.name for group in groups for a in group.actions for post in a.posts}
        answers: dict[object, PageKind] = {}
        for visit in (v for v in timeline.visits if v.exchange.method != "GET"):
            post, family = visit.landing, (self._families.locate(visit.address) or [None])[0]
            source = post.source if post and post in actions else None
            if source and source in kind_of and self._came_back(source, visit, kind_of[source]):
                kind_of[visit] = kind = kind_of[source]
                kind.stays[visit] = kind.address(source)
            else:
                sort = family or path_of(visit.address), post and actions.get(post, post.role)
                if sort not in answers:
                    name = self._names.new(f"{_hint(visit.address, family)} answer")
                    answers[sort] = PageKind(name, family, [()], is_answer=True)
                kind_of[visit] = kind = answers[sort]
            kind.visits.append(visit)
        return [*kinds, *answers.values()]

    def _came_back(self, source: Visit, answer: Visit, kind: PageKind) -> bool:
        pages = source.page, answer.page
        return bool(pages[0] and pages[1] and not kind.is_answer) and self._are_alike(*pages)

    def _are_alike(self, first: Page | None, second: Page | None) -> bool:
        return bool(first and second and self._structures.are_alike(first, second))

    def _kinds(self, visits: list[Visit], is_absent: bool) -> list[PageKind]:
        first = visits[0].address
        family, _ = self._families.locate(first) or (None, "")
        searches = (self._searches.get(path_of(visit.address)) for visit in visits)
        search = next(filter(None, searches), "")
        own = {search, family.mask.parameter if family else "", *self._timeline.passengers}
        kinds: list[PageKind] = []
        for mode, part in self._parted(visits, own, (), search).items():
            page = _typical(part)
            kind = next((k for k in kinds if self._are_alike(_typical(k.visits), page)), None)
            if kind and self._structures.have_one_subject(_typical(kind.visits), page):
                kind.modes.append(mode)
            else:
                kinds.append(kind := PageKind("", family, [mode], is_absent=is_absent))
            kind.visits = sorted([*kind.visits, *part], key=lambda visit: visit.id)
        asking = [k for k in kinds if any(search in asked(v.address) for v in k.visits)]
        for kind in kinds:
            kind.modes.sort(key=lambda mode: sum(bool(value) for _, value in mode))
            kind.name = self._names.new(f"{_hint(first, family)} {kind.mode}")
            kind.search = search * (kind in (asking or kinds[:1]))
        return kinds

    def _parted(
        self, visits: list[Visit], taken: set[str], mode: Mode, search: str
    ) -> dict[Mode, list[Visit]]:
        """By the parameter with the fewest values that matters, and each part again."""
        names = {name for visit in visits for name in asked(visit.address)}
        names -= {name for name, _ in mode} | (taken - {search})
        ways = {name: _by_value(visits, name, name == search) for name in sorted(names)}
        for name in sorted(ways, key=lambda n: (not COMMAND.fullmatch(n), len(ways[n]))):
            if self._chooses(name, ways[name]):
                parts = (
                    self._parted(own, taken, (*mode, (name, value)), search)
                    for value, own in ways[name].items()
                )
                return {each: own for part in parts for each, own in part.items()}
        return {mode: visits}

    def _chooses(self, name: str, parts: dict[str, list[Visit]]) -> bool:
        if COMMAND.fullmatch(name) and ANY not in parts:
            return True
        if is_viewing(name) and ANY in parts:
            return False
        pages = [page for page in map(_typical, list(parts.values())[:MOST_COMPARED]) if page]
        return not all(self._structures.are_related(*pair) for pair in combinations(pages, 2))


def _by_value(visits: list[Visit], name: str, is_typed: bool) -> dict[str, list[Visit]]:
    parts: dict[str, list[Visit]] = defaultdict(list)
    for visit in visits:
        value = asked(visit.address).get(name, "")
        is_word = _WORD.fullmatch(value) and not (is_typed or IDENTIFIER.fullmatch(name))
        parts[value if is_word or not value else ANY].append(visit)
    return parts


def _typical(visits: list[Visit]) -> Page:
    pages = sorted((visit.page for visit in visits if visit.page), key=lambda page: page.size)
    return pages[len(pages) // 2] if pages else None  # type: ignore[return-value]


def _hint(address: Address, family: Family | None) -> str:
    if not family:
        parts = [re.sub(r"\.\w+$", "", part) for part in address.parts if part]
        return " ".join(parts[-2:]) or "home"
    mask = family.mask
    after = mask.parts[-2:] if mask.parameter else mask.parts[mask.span.stop :]
    own = [part for part in after if part not in (KEY, family.table.variable) and "." not in part]
    return " ".join([family.table.variable, *own])
