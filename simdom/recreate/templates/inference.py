"""Turning the kinds of page that can bear it into templates over tables."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import partial

from simdom.recreate.entities.effects import holds, telling_values
from simdom.recreate.entities.kinds import Kind, Listing, Template, path_of, search_field
from simdom.recreate.entities.seeding import seed_columns
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Column
from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.forms import is_search_box
from simdom.recreate.evidence.likeness import LARGEST_FOLDED, alike
from simdom.recreate.output.routes import usual_shell
from simdom.recreate.templates import gaps
from simdom.recreate.templates.explaining import Explainer
from simdom.recreate.templates.folding import Around, Folder
from simdom.recreate.templates.listing import Lister
from simdom.recreate.templates.ordering import number_rows
from simdom.recreate.templates.runs import text_of
from simdom.recreate.templates.searching import key_as_label, label_of, make_excerpt, may_be_excerpt
from simdom.recreate.templates.slots import Choice, Loop, Part, Piece, Place, Scope, Slot, Term
from simdom.recreate.templates.writing import Writer
from simdom.recreate.widgets.marks import GOES

SMALL_SITE = 30_000  # elements; a larger site's lone pages are not searched for rows
_NUMBER = re.compile(r"\d{1,9}")


class Level(IntEnum):
    """How much is attempted for a kind. Each failure moves it down one."""

    FOLDED = 0
    FEW_LOOPS = 1
    REPLAYED = 2


class Inference:
    """Fills in the site's templates, tables and functions, and its actions' statements."""

    def __init__(self, site: Site, levels: Mapping[str, Level]) -> None:
        self._site = site
        self._explainer = Explainer(site)
        self.scopes: list[Scope] = []
        self._pages: dict[Scope, tuple[Part, Slot]] = {}
        seed_columns(site)
        possible = [k for k in site.kinds if levels.get(k.name) != Level.REPLAYED and _is_small(k)]
        self.active = set(filter(self._is_active, possible))
        is_small_site = sum(page.size for page in site.timeline.forms) < SMALL_SITE
        kinds = [
            k
            for k in possible
            if k in self.active or _repeats(k) or (is_small_site and self._has_rows(k))
        ]
        for kind in kinds:
            site.shells[kind.path] = usual_shell(
                [v for k in kinds if k.path == kind.path for v in k.visits]
            )
            self._fold(kind, levels.get(kind.name) == Level.FEW_LOOPS)
        gaps.add_linked_rows(site)
        tables = list(dict.fromkeys(scope.table for scope in self.scopes if scope.table))
        loops = [loop for scope in self.scopes for loop in scope.loops]
        for table in tables:
            own = (loop.slot.values.values() for loop in loops if loop.scope.table is table)
            number_rows(table, [rows for lists in own for rows in lists])
        self._explain_rows()
        lets = {scope: self._explain_page(scope) for scope in self.scopes}
        site.tables = [*tables, *self._explainer.views.values()]
        for table in site.tables:
            gaps.choose_defaults(table, table not in tables)
        for scope in self._pages:
            self._finish(scope, lets[scope])
        for group in site.groups:
            for action in group.actions:
                Writer(site, self.scopes, action).write()

    def _is_active(self, kind: Kind) -> bool:
        """Whether a write or a search can change what it shows."""
        site = self._site
        if (
            kind.is_answer
            or (kind.family and kind.family.table.is_written)
            or any(map(kind.words, kind.shown))
        ):
            return True
        posts = [p for p in site.timeline.posts if p.form and p.role == "change"]
        for visit in kind.shown:
            assert visit.page
            named = filter(None, map(site.families.row_key, site.timeline.links[visit.page]))
            if any(table.is_written for table, _ in named) or self._searches_itself(kind):
                return True
            values = [
                value for post in posts if post.id <= visit.step for value in telling_values(post)
            ]
            if holds(visit.page.text, values) or (visit.landing in posts):
                return True
        return False

    def _searches_itself(self, kind: Kind) -> bool:
        visit = kind.shown[0]
        forms = self._site.timeline.forms[visit.page] if visit.page and kind.search else []
        own = (f for f in forms if path_of(f.target or visit.address) == path_of(visit.address))
        return any(map(is_search_box, filter(None, map(search_field, own))))

    def _has_rows(self, kind: Kind) -> bool:
        page = kind.shown[0].page
        assert page
        named = set(filter(None, map(self._site.families.row_key, self._site.timeline.links[page])))
        is_lone = len({visit.page for visit in kind.shown}) == 1 and not kind.family
        return is_lone and (
            len(named) > 2 or (len(page.body.find("tr")) > 4 and bool(page.body.find("th")))
        )

    def _fold(self, kind: Kind, only_needed: bool) -> None:
        site = self._site
        table = kind.family.table if kind.family and not kind.is_absent else None
        scope = Scope(kind, table, table.variable if table else "")
        bodies = {}
        for visit in kind.shown:
            assert visit.page
            named = site.families.row_key(visit.address)
            scope.places.append(Place(visit, table.row(named[1]) if table and named else None))
            bodies[scope.places[-1]] = site.wardrobe.body(visit.page, site.shells[kind.path])
        folder = Folder(site, only_needed)
        titles = {place: place.visit.page.title for place in scope.places if place.visit.page}
        title = folder.slot("text", titles, Around(scope, tags=("title",)))
        self._pages[scope] = folder.fold(scope, bodies), title
        self.scopes += folder.scopes
        searches = [loop for loop in scope.loops if loop.is_search]
        if not searches and self._searches_itself(kind) and not any(map(kind.words, kind.shown)):
            searches = [loop for loop in scope.loops if loop.scope.table and loop.scope.table.keyed]
        for loop in scope.loops:
            is_main = bool(searches) and loop is max(searches, key=_weight)
            loop.is_by_name = not is_main and loop.is_search and _lists_only_hits(loop)
            loop.is_search = is_main or loop.is_by_name

    def _explain_rows(self) -> None:
        """Short texts first, since longer ones are often made of them. Fields name the columns."""
        explainer = self._explainer
        slots = [(scope, slot) for scope in self.scopes if scope.table for slot in scope.slots]
        slots = [(scope, slot) for scope, slot in slots if not _may_count(scope, slot)]
        excerpts = [pair for pair in slots if may_be_excerpt(*pair)]
        slots = [pair for pair in slots if pair not in excerpts]
        texts = sorted((pair for pair in slots if pair[1].is_text), key=lambda pair: _turn(pair[1]))
        for scope, slot in texts:
            if len(set(slot.values.values())) > 1 and scope.table and scope.table.columns:
                explainer.text(scope, slot)
        for scope, slot in (
            *texts,
            *(pair for pair in slots if pair[1].role in ("flag", "choice")),
        ):
            if slot.pattern is None and not (slot.is_text and explainer.text(scope, slot)):
                if not explainer.switch(scope, slot, []):
                    explainer.store(scope, slot)
        for scope, slot in excerpts:
            if not explainer.is_cell(scope, slot):
                make_excerpt(scope, slot)

    def _explain_page(self, scope: Scope) -> dict[str, str]:
        explainer, lister = self._explainer, Lister(self._site, self._explainer, scope)
        for loop in scope.loops:
            lister.explain(loop)
        for slot in (slot for slot in scope.slots if slot.pattern is None):
            counts = (
                lister.counts + list(_offsets(slot, lister.counts)) if slot.role == "text" else []
            )
            if not (slot.is_text and explainer.text(scope, slot, counts, lister.tests)):
                if not explainer.switch(scope, slot, lister.tests):
                    explainer.store(
                        scope, slot, lister.counts * (slot.role == "text"), lister.tests
                    )
        return lister.lets

    def _finish(self, scope: Scope, lets: dict[str, str]) -> None:
        kind, table, (part, title) = scope.kind, scope.table, self._pages[scope]
        listed = [_listing(self._site, loop) for loop in scope.loops]
        [body] = part.write()
        template = kind.template = Template(body, title.code, listed=listed)
        template.views = self._explainer.views.get(scope)
        template.inexact = self._explainer.inexact.intersection(kind.visits)
        template.searched = next((each.table for each in listed if each.is_search), None)
        if table:
            template.lets.append(f"{table.variable} = {table.name}.get(key=key)")
            template.visited = list(
                dict.fromkeys(p.row for p in scope.places if p.row and not p.row.born)
            )
            template.facts = _facts(scope)
            if unshown := gaps.unshown_rows(scope):
                gaps.mark_pages(scope, unshown)
                template.lacking = [] if table.is_written else unshown
                body.children += [gaps.notice(scope)] * table.is_written
        if template.views:
            template.lets.append(f"{template.views.variable} = {template.views.name}.get(visit)")
        template.lists = lets


def _is_small(kind: Kind) -> bool:
    return bool(kind.shown) and all(v.page and v.page.size <= LARGEST_FOLDED for v in kind.shown)


def _repeats(kind: Kind) -> bool:
    pages = list(dict.fromkeys(visit.page for visit in kind.shown if visit.page))
    usual = sorted(pages, key=lambda page: page.size)[len(pages) // 2]
    is_many = len({visit.address for visit in kind.shown}) > 1 and len(pages) > 1
    return is_many and sum(alike(usual, page, 0.7) for page in pages) >= max(2, 0.7 * len(pages))


def _weight(loop: Loop) -> int:
    return sum(len(node.words()) for place in loop.scope.places for node in place.nodes)


def _lists_only_hits(loop: Loop) -> bool:
    said = (
        (loop.scope.kind.words(place.visit).lower(), text_of(place.nodes).lower())
        for place in loop.scope.places
    )
    is_keyed = bool(loop.scope.table and loop.scope.table.keyed)
    return is_keyed and all(words and words in text for words, text in said)


def _may_count(scope: Scope, slot: Slot) -> bool:
    """Whether it holds the length of a list that grows, and so must wait for that to be known."""
    place, text = next(iter(slot.values.items()))
    lists = (loop for loop in scope.loops if loop.scope.table and loop.scope.table.grows)
    lengths = {str(len(loop.slot.values.get(place, ()))) for loop in lists}
    return slot.role == "text" and " " in text and not lengths.isdisjoint(_NUMBER.findall(text))


def _turn(slot: Slot) -> tuple[bool, bool, float]:
    distinct = set(slot.values.values())
    return len(distinct) < 2, slot.role != "text", sum(map(len, distinct)) / len(distinct)


def _offsets(slot: Slot, counts: list[Term]) -> Iterator[Term]:
    """A total that counts rows beyond those that were recorded."""
    place, text = next(iter(slot.values.items()))
    for count in counts[1::2] if len(set(slot.values.values())) > 1 else ():
        for number in _NUMBER.findall(text)[:3]:
            if (more := int(number) - int(count.value(place) or 0)) > 0:
                yield Term(
                    f"{count.code} + {more}",
                    partial(_plus, count, more),
                    is_count=True,
                )


def _plus(count: Term, more: int, place: Place) -> str:
    return str(int(count.value(place) or 0) + more)


def _parts(pieces: list[Piece]) -> Iterator[Part]:
    for piece in pieces:
        if isinstance(piece, Part):
            yield piece
            yield from _parts(piece.children)
        elif isinstance(piece, Choice):
            yield from _parts([inner for branch in piece.branches.values() for inner in branch])


def _facts(scope: Scope) -> dict[str, Column]:
    """The columns that it always shows as they are, by the labels that it gives them."""
    return {
        slot.label: term.column
        for slot in scope.slots
        for term in slot.terms
        if slot.label and term.column and slot.code == f"{scope.variable}.{term.column.name}"
        if slot.role == "text" or slot.attribute == "value"
        if len(slot.values) == len(scope.places)
    }


def _is_recorded(site: Site, href: Slot) -> bool:
    """Whether a link leads to a kind of page that was seen."""
    place, text = next(iter(href.values.items()))
    address = linked(text, place.visit.address.host)
    if not address or not (found := site.families.locate(address)):
        return False
    mode = site.timeline.plain(address).without([found[0].mask.parameter]).query
    return any(kind.family is found[0] and kind.mode == mode for kind in site.kinds)


def _listing(site: Site, loop: Loop) -> Listing:
    """Give the item's link to its row a stable selector."""
    table, variable, selector = loop.scope.table, loop.scope.variable, ""
    assert table
    links = (
        part
        for part in _parts(loop.children)
        if part.model.tag == "a" and "href" in part.attributes and GOES not in part.model.attributes
    )
    own = (p for p in links if any(t.code == f"{variable}.key" for t in p.attributes["href"].terms))
    own = (part for part in own if _is_recorded(site, part.attributes["href"]))
    if (link := next(own, None)) and "data-testid" not in link.model.attributes:
        link.model.attributes["data-testid"] = f"{variable}_link"
        selector = f"a[data-testid={variable}_link]"
    kind = loop.scope.kind
    plain = [p for p in loop.slot.values if not kind.words(p.visit) and not p.visit.address.query]
    first = loop.slot.values[plain[0]] if plain else ()
    return Listing(
        table,
        variable,
        selector,
        key_as_label(loop) or label_of(loop),
        [r for r in first if not r.born],
        loop.is_search and not loop.is_by_name,
        _facts(loop.scope),
    )
