"""What each loop goes over: a table's rows, searched, filtered, sorted and cut into pages."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from textwrap import indent

from simdom.recreate.entities.parameters import asked, is_viewing
from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Row, Table
from simdom.recreate.templates.filters import Filter, Offers, find_filters
from simdom.recreate.templates.looks import Look, Paging, find_paging, joined, looks_at
from simdom.recreate.templates.membership import Claims, Membership
from simdom.recreate.templates.ordering import Sorting
from simdom.recreate.templates.searching import Search, search_function
from simdom.recreate.templates.slots import Loop, Place, Scope, Term, Test

MOST_PARENTS = 20
NO_OFFERS = Offers({}, set(), set(), [])


class Lister:
    """`counts` and `tests` gather what the scope's other slots may say about its loops.

    `understood` are the parameters for which any value will do.
    """

    def __init__(self, site: Site, scope: Scope, offers: Offers | None) -> None:
        self._site, self._scope, self._offers = site, scope, offers or NO_OFFERS
        self.fields = self._offers.typed | self._offers.chosen
        self.counts: list[Term] = []
        self.pages: list[Term] = []  # the numbers of this page, its neighbours and the last
        self.tests: list[Test] = []
        self.lets: dict[str, str] = {}
        self.understood: set[str] = set()
        self.recorded: set[str] = set()  # those for which only the recorded values will
        self.needs_row = False

    def explain(self, loop: Loop) -> None:
        table, scope = loop.scope.table, self._scope
        assert table
        if loop.is_trail:
            loop.slot.say(f"[r for r in {table.name} if False]")
            return
        pages = looks_at(self._site, loop)
        if loop.scope.select:  # neither the page's row nor its query decides what is on offer
            pages = [replace(look, asked={}, within=None) for look in pages if look.rows]
        is_plain = scope.outer or loop.scope.select
        paging = None if is_plain else find_paging(pages, set(self._offers.labels))
        looks = joined(pages, paging)
        code, found = self._query(loop, table, looks)
        if not scope.outer and code != table.name:
            name = self._site.names.new(f"listed {table.name}")
            self.lets[name], code = code, name
        shown = code
        code = f"list({code})" if paging and code == table.name else code
        if paging:
            start, size = paging.start_code, paging.size_code
            shown = f"{code}[{start}:][:{size}]" if paging.number else f"{code}[:{size}]"
            self.understood |= {paging.number, paging.size_parameter}
        loop.slot.say(shown)
        if not loop.scope.select:
            self._note_counts(loop, code, found, paging)

    def _query(self, loop: Loop, table: Table, looks: list[Look]) -> tuple[str, dict[Place, int]]:
        """An expression for the rows of all its pages, and how many they were in each place."""
        site, scope = self._site, self._scope
        search = scope.kind.search * loop.is_search
        filters = (
            []
            if scope.outer or loop.scope.select
            else find_filters(table, looks, self._offers, {scope.kind.search})
        )
        plain = [look for look in looks if search not in look.asked]
        claims = _claims(table, looks, filters, search)
        if search and not any(look.rows for look in plain):  # it shows nothing but results
            claims = {}
        taken = {scope.kind.search, *(each.name for each in filters if each.test != "==")}
        free = {name for look in looks for name in look.asked if not is_viewing(name)} - taken
        members = Membership(table, scope, claims, free)
        sorts = {name for look in looks for name in look.asked} - taken - {f.name for f in filters}
        headed = {s.label: c for s in loop.scope.slots[::-1] for c in s.columns[:1]}
        headed = {
            label: c for label, c in headed.items() if c in table.columns and c.type == "text"
        }
        offers = NO_OFFERS if loop.scope.select else self._offers
        sorting = Sorting(table, plain if claims else looks, offers, headed, sorts)
        self.understood |= {*taken, *sorting.names, *(each.name for each in filters)}
        self.recorded |= set(members.names) - {each.name for each in filters}
        self.needs_row |= members.needs_row
        source, lines = (
            table.name,
            [] if claims or not search else ["if not words:", "    return []"],
        )
        if search:
            name = site.names.new(f"search {table.name}")
            searches = [self._search(x, plain, filters) for x in looks if search in x.asked]
            site.functions.append(search_function(site, name, loop, searches))
            source = f"{name}(words)"
        codes = [each.code(f"wanted_{n}") for n, each in enumerate(filters, 1)]
        lines += [statement for statement, _ in codes] + members.statements
        tests = " and ".join([*members.tests, *(test for _, test in codes)])
        rows = f"[r for r in {source} if {tests}]" if tests else source
        if len(returns := sorting.statements(rows)) > 1:
            returns = [f"found = {rows if tests or search else f'list({rows})'}"]
            returns += sorting.statements("found")
        totals = {place: self._total(x, claims) for x in looks for place in x.places}
        return self._function(table, [*lines, *returns], members.needs_row), totals

    def _function(self, table: Table, lines: list[str], needs_row: bool) -> str:
        outer = self._scope
        if len(lines) == 1 and not needs_row:
            return lines[0].removeprefix("return ")
        name = self._site.names.new(f"{outer.kind.name} {table.name}")
        own = f"within: {outer.table.name}" if outer.table and needs_row else ""
        lines[-1] = lines[-1].replace(
            f"return {table.name}",
            f"return list({table.name})",
            lines[-1] == f"return {table.name}",
        )
        body = indent("\n".join(lines), "    ")
        self._site.functions.append(f"def {name}({own}) -> list[{table.name}]:\n{body}\n")
        return f"{name}({outer.variable * needs_row})"

    def _search(self, look: Look, plain: list[Look], filters: list[Filter]) -> Search:
        """A row that it left out tells against a column only if the list otherwise has it."""
        words = self._scope.kind.words(look.places[0].visit).lower().split()
        usual = [other for other in plain if other.within is look.within and other.rows]
        rows = min(usual, key=lambda other: len(other.asked)).rows if usual else None
        table = (r for r in rows or () if all(each.passes(r, look) for each in filters))
        return Search(words, look.rows, look.step, set(table) if rows else None, look.is_whole)

    @staticmethod
    def _total(look: Look, claims: Claims) -> int:
        """Where not all its pages were seen, as many as a pack will list."""
        if look.is_whole:
            return len(look.rows)
        alike = (x for x in claims if x.within is look.within and _filtering(x) == _filtering(look))
        rows = {row for other in (look, *alike) for row in other.rows}
        return sum(row.is_alive(look.step) for row in rows)

    def _note_counts(
        self, loop: Loop, code: str, found: dict[Place, int], paging: Paging | None
    ) -> None:
        def add(code: str, count: Callable[[Place], int]) -> None:
            self.counts.append(Term(code, lambda p: str(count(p)), is_telling=True, is_count=True))

        def total(place: Place) -> int:
            return found.get(place, 0)

        add(f"len({code})", total)
        self.tests += [(f"len({code}) > {n}", partial(_exceeds, total, n)) for n in (0, 1)]
        if paging and paging.number:
            start, shown = paging.start_code, lambda p: len(loop.slot.values.get(p, ()))
            add(f"len({loop.slot.code})", shown)
            add(f"{start} + 1", lambda p: paging.start_at(asked(p.address)) + 1)
            end = f"{start} + len({loop.slot.code})"
            size = paging.size_code
            for first in (
                range(paging.first - 1, paging.first + 2) if paging.first is not None else ()
            ):
                number = partial(_page_number, paging, first)
                self.pages.append(Term(f"{start} // {size} + {first}", number, is_count=True))
            self.pages.append(
                Term(
                    f"(len({code}) + {size} - 1) // {size}",
                    lambda p: str(-(-total(p) // paging.size_at(asked(p.address)))),
                    is_count=True,
                )
            )
            add(end, lambda p: paging.start_at(asked(p.address)) + shown(p))
            self.tests += [
                (
                    f"len({code}) > {paging.size_code}",
                    lambda p: total(p) > paging.size_at(asked(p.address)),
                ),
                (
                    f"len({code}) > {end}",
                    lambda p: total(p) > paging.start_at(asked(p.address)) + shown(p),
                ),
                (f"{start} > 0", lambda p: paging.start_at(asked(p.address)) > 0),
            ]


def _claims(table: Table, looks: list[Look], filters: list[Filter], search: str) -> Claims:
    """Past a few parents, a look is held only against the rows that its own parent ever listed."""
    under: dict[Row | None, dict[Row, None]] = defaultdict(dict)
    for look in looks:
        under[look.within] |= dict.fromkeys(look.rows)
    first, claims = set(list(under)[:MOST_PARENTS]), {}
    for look in looks:
        claims[look] = own = dict.fromkeys(look.rows, True)
        if look.is_whole and search not in look.asked:
            rows = table.alive(look.step) if look.within in first else under[look.within]
            others = (row for row in rows if row not in own and row.is_alive(look.step))
            own |= {row: False for row in others if all(f.passes(row, look) for f in filters)}
    return claims


def _filtering(look: Look) -> dict[str, str]:
    return {name: value for name, value in look.asked.items() if not is_viewing(name)}


def _page_number(paging: Paging, first: int, place: Place) -> str:
    values = asked(place.address)
    return str(paging.start_at(values) // paging.size_at(values) + first)


def _exceeds(count: Callable[[Place], int], least: int, place: Place) -> bool:
    return count(place) > least
