"""Turning the kinds of page that can bear it into templates over tables."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial

from simdom.recreate.entities.kinds import PageKind, Template, path_of, search_field
from simdom.recreate.entities.mentions import holds, telling_values
from simdom.recreate.entities.parameters import IDENTIFIER, asked, is_viewing
from simdom.recreate.entities.seeding import seed_columns
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Column
from simdom.recreate.evidence.forms import is_search_box
from simdom.recreate.evidence.likeness import LARGEST_FOLDED
from simdom.recreate.evidence.nodes import spell
from simdom.recreate.output.routes import usual_shell
from simdom.recreate.templates import gaps
from simdom.recreate.templates.answers import Answers
from simdom.recreate.templates.counting import NUMBER, position_tests, table_counts, with_offsets
from simdom.recreate.templates.explaining import Explainer
from simdom.recreate.templates.filters import offers_of
from simdom.recreate.templates.folding import Around, Folder
from simdom.recreate.templates.links import put_carried, take_carried
from simdom.recreate.templates.listing import Lister
from simdom.recreate.templates.options import explain_options
from simdom.recreate.templates.ordering import number_rows
from simdom.recreate.templates.relations import Relation, find_relations
from simdom.recreate.templates.runs import text_of
from simdom.recreate.templates.searching import make_excerpt, may_be_excerpt
from simdom.recreate.templates.slots import Loop, Part, Place, Scope, Slot, Term, operand
from simdom.recreate.templates.storing import Keeper
from simdom.recreate.templates.terms import Terms
from simdom.recreate.templates.writing import Writer

SMALL_SITE = 30_000  # elements; a larger site's lone pages are not searched for rows


class Inference:
    """Fills in the site's templates, tables and functions, and its actions' statements.

    The kinds named in `replayed` are left as copies. `active` are those that a write or a search
    can change. So are those in `failed`, each with the error that its pages caused.
    """

    def __init__(self, site: Site, replayed: Container[str]) -> None:
        self._site, self._terms = site, Terms(site)
        self._explainer = Explainer(site, self._terms)
        self._keeper = Keeper(site, self._terms, self._explainer)
        self.scopes: list[Scope] = []
        self._pages: dict[Scope, tuple[Part, Slot]] = {}
        self.failed: dict[PageKind, Exception] = {}
        seed_columns(site)
        self._fold_all([k for k in site.kinds if k.name not in replayed and _is_small(k)])
        gaps.add_linked_rows(site)
        site.tables = [*dict.fromkeys(s.table for s in self.scopes if s.table), *site.singles]
        loops = [loop for scope in self.scopes for loop in scope.loops]
        for table in site.tables:
            own = (loop.slot.values.values() for loop in loops if loop.scope.table is table)
            number_rows(table, [rows for lists in own for rows in lists])
        _mark_trails(loops)
        answers = {scope: Answers(site, self._terms, scope) for scope in self._pages}
        for scope, slot in self._slots():
            with self._trying(scope.kind):
                if slot.role == "url":
                    take_carried(site, scope, slot)
                if scope in answers:
                    answers[scope].set_aside(slot)
        self._explain_rows()
        for scope in (scope for scope in self._sound() if scope.select):
            with self._trying(scope.kind):
                explain_options(site, scope)
        self._relate()
        listers = self._explain_lists()
        for scope in self._sound():
            with self._trying(scope.kind):
                self._explain_rest(scope, listers)
        for scope, slot in self._slots():
            with self._trying(scope.kind):
                if scope in answers:
                    answers[scope].put_back(slot)
                put_carried(slot)
        relations, views = self._relate(), list(self._keeper.views.values())
        for table in (*site.tables, *views):
            gaps.choose_defaults(table, table in views)
        for scope in (scope for scope in self._sound() if scope in self._pages):
            with self._trying(scope.kind):
                self._finish(scope, listers[scope])
        self._write_actions(relations)
        site.tables += views

    @contextmanager
    def _trying(self, kind: PageKind) -> Iterator[None]:
        """A page can be anything, so what one sets off must cost no more than its own kind."""
        try:
            yield
        except Exception as error:
            self.failed[kind], kind.template = error, None

    def _sound(self) -> Iterator[Scope]:
        return (scope for scope in self.scopes if scope.kind not in self.failed)

    def _slots(self) -> Iterator[tuple[Scope, Slot]]:
        return ((scope, s) for scope in self._sound() for s in scope.slots if s.role != "rows")

    def _write_actions(self, relations: dict[Column, Relation]) -> None:
        """One that fails is left with no statements, and so is replayed."""
        said = " ".join(s.code for scope, s in self._slots() if s.answers or scope.kind.is_answer)
        for action in (action for group in self._site.groups for action in group.actions):
            with suppress(Exception):
                Writer(self._site, list(self._sound()), relations, action).write(said)

    def _relate(self) -> dict[Column, Relation]:
        return {c: each for table in self._site.tables for c, each in find_relations(table).items()}

    def _fold_all(self, possible: list[PageKind]) -> None:
        site = self._site
        accepted = (post for post, action in site.actions.items() if action.effect != "refused")
        self._sent = [value for post in accepted for value in telling_values(post)]
        self.active = set(filter(self._is_active, possible))
        is_small_site = sum(page.size for page in site.timeline.forms) < SMALL_SITE
        kinds = [
            k
            for k in possible
            if k in self.active or self._repeats(k) or (is_small_site and self._has_rows(k))
        ]
        for kind in kinds:
            if kind.path not in site.shells:
                alongside = [visit for k in kinds if k.path == kind.path for visit in k.visits]
                site.shells[kind.path] = usual_shell(alongside)
            with self._trying(kind):
                self._fold(kind)

    def _is_active(self, kind: PageKind) -> bool:
        site = self._site
        if kind.is_answer or kind.stays or (kind.family and kind.family.table.changes):
            return True
        if any(map(kind.words, kind.shown)) or self._searches_itself(kind):
            return True
        for visit in {visit.page: visit for visit in kind.shown}.values():
            assert visit.page
            named = filter(None, map(site.families.row_key, site.timeline.targets(visit.page)))
            if any(table.changes for table, _ in named):
                return True
            if visit.step and holds(visit.page.text, self._sent):
                return True
        return any(visit.landing in site.actions for visit in kind.shown) or any(
            form in group.forms
            for group in site.groups
            if any(action.table in site.singles for action in group.actions)
            for form in site.timeline.forms[kind.shown[0].page]  # type: ignore[index]
        )

    def _searches_itself(self, kind: PageKind) -> bool:
        visit = kind.shown[0]
        forms = self._site.timeline.forms[visit.page] if visit.page and kind.search else []
        own = (f for f in forms if path_of(f.target or visit.address) == path_of(visit.address))
        return any(map(is_search_box, filter(None, map(search_field, own))))

    def _repeats(self, kind: PageKind) -> bool:
        pages = list(dict.fromkeys(visit.page for visit in kind.shown if visit.page))
        usual = sorted(pages, key=lambda page: page.size)[len(pages) // 2]
        is_many = len({visit.address for visit in kind.shown}) > 1 and len(pages) > 1
        structures = self._site.structures
        test = structures.are_alike if kind.family else structures.are_related
        return is_many and sum(test(usual, page) for page in pages) >= max(2, 0.7 * len(pages))

    def _has_rows(self, kind: PageKind) -> bool:
        page = kind.shown[0].page
        assert page
        named = set(filter(None, map(self._site.families.row_key, self._site.timeline.links[page])))
        is_lone = len({visit.page for visit in kind.shown}) == 1 and not kind.family
        return is_lone and (
            len(named) > 2 or (len(page.body.find("tr")) > 4 and bool(page.body.find("th")))
        )

    def _fold(self, kind: PageKind) -> None:
        site = self._site
        table = kind.family.table if kind.family and not kind.is_absent else None
        scope = Scope(kind, table, table.variable if table else "")
        scope.settings = [Scope(kind, each, f"{each.name}[1]") for each in site.singles]
        bodies, seen = {}, set[object]()
        for visit in sorted(kind.shown, key=site.distance):
            assert visit.page
            address = site.timeline.plain(kind.address(visit))
            if (
                state := (visit.page, address, visit.step, visit.landing, visit.account)
            ) not in seen:
                seen.add(state)
                named = site.families.row_key(address)
                scope.places.append(
                    Place(visit, address, table.row(named[1]) if table and named else None)
                )
                bodies[scope.places[-1]] = site.wardrobe.body(visit.page, site.shells[kind.path])
        folder = Folder(site)
        titles = {place: place.visit.page.title for place in scope.places if place.visit.page}
        title = folder.slot("text", titles, Around(scope, tags=("title",)))
        page = folder.fold(scope, bodies)
        if not folder.is_exact and kind not in self.active:
            return
        self._pages[scope] = page, title
        self.scopes += folder.scopes
        searches = [loop for loop in scope.loops if loop.is_search]
        if not searches and self._searches_itself(kind):
            searches = [loop for loop in scope.loops if loop.scope.table and loop.scope.table.keyed]
            searches = [loop for loop in searches if not loop.scope.select]
            searches *= not any(map(kind.words, kind.shown))
        for loop in scope.loops:
            is_main = bool(searches) and loop is max(searches, key=_weight)
            loop.is_by_name = not is_main and loop.is_search and _lists_only_names(loop)
            loop.is_search |= is_main

    def _explain_rows(self) -> None:
        """Short texts first, since longer ones are often made of them. Fields name the columns.

        What may depend on a list waits until lists are known.
        """
        explainer, keeper = self._explainer, self._keeper
        slots = [(scope, slot) for scope, slot in self._slots() if scope.table and slot.values]
        slots = [(scope, slot) for scope, slot in slots if not _may_count(scope, slot)]
        excerpts = [pair for pair in slots if may_be_excerpt(*pair)]
        texts = [pair for pair in slots if pair[1].is_text and pair not in excerpts]
        texts.sort(key=lambda pair: (not pair[1].control, *_turn(pair[1])))
        for scope, slot in texts:
            if len(set(slot.values.values())) > 1 and scope.table and scope.table.columns:
                with self._trying(scope.kind):
                    explainer.by_terms(scope, slot)
        for scope, slot in texts:
            with self._trying(scope.kind):
                if slot.pattern is None and not explainer.by_terms(scope, slot):
                    is_kept = keeper.is_of_row(slot) or (scope.outer and not _is_numeric(slot))
                    if is_kept and not explainer.by_test(scope, slot):
                        keeper.keep(scope, slot)
        for scope, slot in excerpts:
            with self._trying(scope.kind):
                if not explainer.is_cell(scope, slot):
                    make_excerpt(scope, slot)

    def _explain_lists(self) -> dict[Scope, Lister]:
        listers, offers = {}, cache(partial(offers_of, self._site))
        for scope in self._sound():
            with self._trying(scope.kind):
                own = offers(scope.kind) if scope.loops else None
                listers[scope] = Lister(self._site, scope, own)
                for loop in scope.loops:
                    listers[scope].explain(loop)
        return listers

    def _explain_rest(self, scope: Scope, listers: dict[Scope, Lister]) -> None:
        explainer, lister = self._explainer, listers[scope]
        tests, totals = list(lister.tests), list(table_counts(self._site, scope))
        tests += [(f"{t.code} > 0", partial(_is_some, t)) for t in _whole(scope, totals)]
        for loop in scope.outer.loops if scope.outer else ():
            if loop.scope is scope and not loop.is_trail:
                tests += position_tests(loop, loop.slot.code)
        for slot in (slot for slot in scope.slots if slot.pattern is None and slot.values):
            counts = (lister.counts + _whole(scope, totals)) * _is_numeric(slot)
            every = with_offsets(slot, counts + totals * _moves(slot)) if _is_numeric(slot) else []
            if slot.is_text and explainer.by_terms(scope, slot, every + lister.pages, tests):
                continue
            if not explainer.by_test(scope, slot, tests):
                self._keeper.keep(scope, slot, counts, tests)
                held = (loop for loop in scope.loops if (slot, True) in loop.slot.guards)
                for loop in (loop for loop in held if _only_hides_empty(slot, loop)):
                    slot.say(f"len({loop.slot.code}) > 0 or {operand(slot.code)}")

    def _finish(self, scope: Scope, lister: Lister) -> None:
        kind, table, (part, title) = scope.kind, scope.table, self._pages[scope]
        loops = [loop for loop in scope.loops if not (loop.is_trail or loop.scope.select)]
        listed = [loop.scope.table for loop in loops if loop.scope.table]
        [body] = part.write()
        template = kind.template = Template(body, title.code, lists=lister.lets, listed=listed)
        template.views = self._keeper.views.get(scope)
        template.searched = next((loop.scope.table for loop in loops if loop.is_search), None)
        names = {name for place in scope.places for name in asked(place.address)}
        free = (
            {n for n in names if IDENTIFIER.fullmatch(n) or is_viewing(n)} if kind.family else set()
        )
        template.understood = (lister.understood | free | lister.fields) - lister.recorded
        if table:
            reads = re.search(rf"(?<![\w./]){table.variable}\.\w", spell([body]) + title.code)
            template.needs_row = bool(reads or lister.needs_row)
        if table and template.needs_row:
            template.lets.append(f"{table.variable} = {table.name}.get(key=key)")
            if unshown := gaps.unshown_rows(scope):
                gaps.mark_pages(scope, unshown)
                template.lacking = [] if table.is_written else unshown
                body.children += [gaps.notice(scope)] * table.is_written
        if template.views:
            template.lets.append(f"{template.views.variable} = {template.views.name}.get(visit)")


def _is_numeric(slot: Slot) -> bool:
    return slot.role == "text" and any(map(NUMBER.search, set(slot.values.values())))


def _is_some(count: Term, place: Place) -> bool:
    return count.value(place) != "0"


def _only_hides_empty(flag: Slot, loop: Loop) -> bool:
    """Whether a part round a page's only such list may be missing just for want of items."""
    outer, table = loop.scope.outer, loop.scope.table
    is_only = bool(outer) and sum(each.scope.table is table for each in outer.loops) == 1  # type: ignore[union-attr]
    return (
        is_only
        and not loop.is_trail
        and not flag.is_notice
        and all(
            p.visit.account == q.visit.account for p in flag.values for q in list(flag.values)[:1]
        )
    )


def _moves(slot: Slot) -> bool:
    """Whether it changed between two looks at one page."""
    seen: dict[object, object] = {}
    return any(seen.setdefault((p.address, p.row), v) != v for p, v in slot.values.items())


def _whole(scope: Scope, totals: list[Term]) -> list[Term]:
    own = {f"len({loop.scope.table.name})" for loop in scope.loops if loop.scope.table}
    return [replace(term, is_telling=True) for term in totals if term.code in own]


def _mark_trails(loops: list[Loop]) -> None:
    """A list that grows as pages are only read is a trail, wherever it stands."""
    sorts: dict[object, list[Loop]] = defaultdict(list)
    for loop in loops:
        sorts[loop.scope.table, loop.slot.hints, loop.slot.tags].append(loop)
    for own in sorts.values():
        lengths: dict[object, set[int]] = defaultdict(set)
        for loop in own:
            for place, rows in loop.slot.values.items():
                state = loop, place.address, place.row, place.visit.step, place.visit.account
                lengths[state].add(len(rows))
        for loop in own if len(own) > 1 and any(len(each) > 2 for each in lengths.values()) else ():
            loop.is_trail, loop.is_search = True, False


def _is_small(kind: PageKind) -> bool:
    return bool(kind.shown) and all(v.page and v.page.size <= LARGEST_FOLDED for v in kind.shown)


def _weight(loop: Loop) -> int:
    return sum(len(node.words()) for place in loop.scope.places for node in place.nodes)


def _lists_only_names(loop: Loop) -> bool:
    said = (
        (loop.scope.kind.words(place.visit).lower(), text_of(place.nodes).lower())
        for place in loop.scope.places
    )
    is_keyed = bool(loop.scope.table and loop.scope.table.keyed)
    return is_keyed and all(words and words in text and len(text) < 60 for words, text in said)


def _may_count(scope: Scope, slot: Slot) -> bool:
    """Whether it holds the length of a list, and so must wait for that to be known."""
    return slot.role == "text" and any(
        all(
            str(len(loop.slot.values.get(place, ()))) in text for place, text in slot.values.items()
        )
        for loop in scope.loops
    )


def _turn(slot: Slot) -> tuple[bool, bool, float]:
    distinct = set(slot.values.values())
    return len(distinct) < 2, slot.role != "text", sum(map(len, distinct)) / len(distinct)
