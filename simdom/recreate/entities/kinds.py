"""Visits sorted into kinds: the pages that one template of the real site made."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import reduce
from operator import and_
from typing import NamedTuple

from simdom.recreate.entities.actions import Group
from simdom.recreate.entities.families import FREE, KEY, VIEWING, Families, Family
from simdom.recreate.entities.tables import Column, Row, Table
from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.forms import Field, Form, is_search_box
from simdom.recreate.evidence.likeness import alike, skeleton
from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Visit

SAME_PAGE = 0.5  # how alike two views of one path must be
MOST_VIEWS = 16  # kinds on one path

Path = tuple[str, tuple[str, ...]]


class Listing(NamedTuple):
    """A loop over a table. `link` selects each item's link to its row, and `label` names one."""

    table: Table
    variable: str
    link: str
    label: Column | None
    rows: list[Row]  # those on the page as an episode first finds it
    is_search: bool
    facts: dict[str, Column]


@dataclass(eq=False)
class Template:
    """`title` is an expression. `views` has a row for each visit, with what only that explains."""

    body: Node
    title: str
    lets: list[str] = field(default_factory=list)
    lists: dict[str, str] = field(default_factory=dict)  # lets that only it can work out
    views: Table | None = None
    inexact: set[Visit] = field(default_factory=set)  # those that it is known not to reproduce
    lacking: list[Row] = field(default_factory=list)  # those that it cannot show
    listed: list[Listing] = field(default_factory=list)
    facts: dict[str, Column] = field(default_factory=dict)  # what it shows of its row, by label
    visited: list[Row] = field(default_factory=list)
    searched: Table | None = None


@dataclass(eq=False)
class Kind:
    """`mode` is a family's query, less its key. An `answer` is shown only in reply to a post."""

    name: str
    family: Family | None
    mode: str
    is_answer: bool
    is_absent: bool  # it shows while its row does not exist
    search: str = ""  # the parameter that holds the words
    visits: list[Visit] = field(default_factory=list)
    template: Template | None = None

    @property
    def shown(self) -> list[Visit]:
        return [visit for visit in self.visits if visit.page]

    @property
    def path(self) -> Path:
        if self.family:
            return self.family.mask.host, self.family.mask.parts
        return path_of(self.visits[0].address)

    def words(self, visit: Visit) -> str:
        return visit.address.parameters.get(self.search, "") if self.search else ""


def path_of(address: Address) -> Path:
    return address.host, address.parts


def search_field(form: Form) -> Field | None:
    typed = [each for each in form.typed if each.kind in ("text", "search")]
    named = list(filter(is_search_box, typed))
    lone = [f for f in typed if len(form.typed) == 1 and not VIEWING.fullmatch(f.name.lower())]
    found = named or [each for each in lone if not each.values[0].isdigit()]
    return found[0] if found and not form.is_post else None


def search_parameters(timeline: Timeline) -> dict[Path, str]:
    """For each path that a search form is sent to, the parameter with the words."""
    found: dict[Path, str] = {}
    for visit in timeline.visits:
        for form in timeline.forms[visit.page] if visit.page else ():
            if each := search_field(form):
                path = path_of(form.target or visit.address)
                if path not in found or each.name in visit.address.parameters:
                    found[path] = each.name
    return found


def sort_visits(
    timeline: Timeline,
    families: Families,
    groups: list[Group],
    absent: set[Visit],
    mixed: set[Path],
) -> list[Kind]:
    """The pages of a `mixed` path are told apart by what is left once their frame is taken away."""
    frames = {path: _frame(timeline, path) for path in mixed}
    searches, names = search_parameters(timeline), Names(["not_recorded", "layout"])
    actions = {post: a.name for group in groups for a in group.actions for post in a.posts}
    kinds: dict[object, list[Kind]] = defaultdict(list)
    for visit in timeline.visits:
        address = timeline.plain(visit.address)
        search = searches.get(path_of(address), "")
        family, _ = families.locate(address) or (None, "")
        is_search = bool(address.parameters.get(search))
        if family and family.mask.parameter:
            family, search = (None, search) if is_search else (family, "")
        post = visit.landing if visit.exchange.method != "GET" else None
        answer = actions.get(post, post.role) if post else ""
        mode = address.without([family.mask.parameter, search]).query if family else ""
        near = kinds[family or path_of(address), mode, answer, visit in absent and bool(family)]
        frame = frames.get(path_of(address))
        kind = next((k for k in near if family or _belongs(visit, k, is_search, frame)), None)
        if not kind and len(near) < MOST_VIEWS:
            name = names.new(f"{_hint(address, family, mode)} {'answer' * bool(answer)}")
            kind = Kind(name, family, mode, bool(answer), visit in absent and bool(family), search)
            near.append(kind)
        (kind or near[-1]).visits.append(visit)
    for near in kinds.values():
        _settle(near, timeline)
    return [kind for near in kinds.values() for kind in near if kind.visits]


def _frame(timeline: Timeline, path: Path) -> Counter[int]:
    pages = (v.page for v in timeline.visits if v.page and path_of(v.address) == path)
    return reduce(and_, map(skeleton, pages))


def _belongs(visit: Visit, kind: Kind, is_search: bool, frame: Counter[int] | None) -> bool:
    if is_search and any(map(kind.words, kind.shown)):
        return True
    first = next((other.page for other in kind.visits if other.page), None)
    return (
        not visit.page
        or not first
        or first is visit.page
        or alike(first, visit.page, SAME_PAGE, frame)
    )


def _settle(near: list[Kind], timeline: Timeline) -> None:
    """All the visits to one address share a kind, and one kind of a path answers searches."""
    homes: dict[Address, Kind] = {}
    searching = next((k for k in near if any(map(k.words, k.visits))), near[0])
    visits = sorted(
        ((v, k) for k in near for v in k.visits), key=lambda p: (not p[0].page, p[0].id)
    )
    for kind in near:
        kind.visits = []
    for visit, kind in visits:
        home = searching if kind.words(visit) else kind
        homes.setdefault(timeline.plain(visit.address), home).visits.append(visit)
    for kind in near:
        kind.visits.sort(key=lambda visit: visit.id)
        kind.search *= kind is searching


def _hint(address: Address, family: Family | None, mode: str) -> str:
    if not family:
        parts = [re.sub(r"\.\w+$", "", part) for part in address.parts if part]
        return " ".join(parts[-2:]) or "home"
    after = family.mask.parts[len(family.mask.stem.parts) :]
    values = [pair.partition("=")[2] for pair in mode.split("&")]
    return " ".join([family.table.variable, *(p for p in after if p not in (KEY, FREE)), *values])
