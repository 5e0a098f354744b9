"""What each loop goes over: a whole table, a search of it, or a recorded list and the new rows."""

from dataclasses import replace
from typing import Any

from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import IS_NEW, OWNER, Row, Table
from simdom.recreate.templates.explaining import Explainer, Test
from simdom.recreate.templates.ordering import NEWEST_FIRST, OLDEST_FIRST, Listed, Order, find_order
from simdom.recreate.templates.searching import Search, search_function
from simdom.recreate.templates.slots import Loop, Place, Scope, Term

LONGEST_INLINE = 40  # ids


class Lister:
    """`counts` and `tests` gather what a page's other slots may say about its loops."""

    def __init__(self, site: Site, explainer: Explainer, scope: Scope) -> None:
        self._site, self._explainer, self._scope = site, explainer, scope
        self.counts: list[Term] = []
        self.tests: list[Test] = []
        self.lets: dict[str, str] = {}

    def explain(self, loop: Loop) -> None:
        table, kind, values = loop.scope.table, self._scope.kind, loop.slot.values
        assert table
        searched = {
            p: values.get(p, ())
            for p in self._scope.places
            if loop.is_search and kind.words(p.visit)
        }
        lists = {place: rows for place, rows in values.items() if place not in searched}
        is_plain = [p for p in lists if not self._mode(p)] or list(lists or searched)
        order = find_order(table, _listed({p: values.get(p, ()) for p in is_plain}))
        code = self._unsearched(loop, table, lists, order) if lists else "[]"
        if loop.is_search:
            name = self._site.names.new(f"search {table.name}")
            searches = [
                Search(kind.words(p.visit).lower().split(), rows, p.visit.step)
                for p, rows in searched.items()
            ]
            self._site.functions.append(search_function(self._site, name, loop, searches, order))
            code = f"{name}(words)" if code == "[]" else f"{name}(words) if words else {code}"
        is_live = loop.is_search or table.grows or table.shrinks
        if is_live and not self._scope.outer and code != table.name:
            name = self._site.names.new(f"listed {table.name}")
            self.lets[name], code = code, name
        loop.slot.say(code)
        if is_live:
            self._note_counts(loop, table, code)

    def _mode(self, place: Place) -> str:
        address = self._site.timeline.plain(place.visit.address)
        return "" if self._scope.kind.family else address.without([self._scope.kind.search]).query

    def _note_counts(self, loop: Loop, table: Table, code: str) -> None:
        def count(place: Place) -> int:
            return len(loop.slot.values.get(place, ()))

        def total(place: Place) -> str:
            return str(table.count(place.visit.step))

        own = Term(f"len({code})", lambda place: str(count(place)), is_telling=True, is_count=True)
        self.counts += [own, Term(f"len({table.name})", total, is_telling=True, is_count=True)]
        self.tests += [
            (f"len({code}) > 0", lambda p: count(p) > 0),
            (f"len({code}) > 1", lambda p: count(p) > 1),
        ]

    def _unsearched(
        self, loop: Loop, table: Table, lists: dict[Place, tuple[Row, ...]], order: Order | None
    ) -> str:
        def is_whole(place: Place) -> bool:
            rows, step = lists[place], place.visit.step
            return order is not None and len(rows) == table.count(step) and order.holds(rows, step)

        owned = self._is_owned(table, lists)
        wholes = {place: is_whole(place) and not owned for place in lists}
        whole = f"list({table.name})" if loop.is_search or not all(wholes.values()) else table.name
        whole = order.of(whole) if order else ""
        if all(wholes.values()):
            return whole
        is_live = table.is_written or table.grows
        parts = {place: rows for place, rows in lists.items() if not (is_live and wholes[place])}
        code = self._recorded(loop, table, parts)
        if table.shrinks:
            code = f"[r for r in {code} if {table.name}.get(r.id) is not None]"
        if table.grows:
            code = self._grown(loop, table, parts, code, owned)
        if order and order not in (OLDEST_FIRST, NEWEST_FIRST):
            if all(order.holds(rows, place.visit.step) for place, rows in parts.items()):
                code = order.of(code)
        if len(parts) < len(lists):
            return f"{whole} if {self._stored(loop, 'flag', wholes, 'is whole')} else {code}"
        return code

    def _is_owned(self, table: Table, lists: dict[Place, tuple[Row, ...]]) -> bool:
        """Whether new items show only on the page of the row that their form was about."""
        born = [(p, row) for p, rows in lists.items() for row in rows if row.born]
        posts, written = self._site.timeline.posts, self._explainer.terms.written
        if table.keyed or not born or not self._scope.table:
            return False
        if all(
            place.row and written.get(posts[row.born - 1]) == place.row.key for place, row in born
        ):
            table.column(OWNER)
        return any(column.name == OWNER for column in table.columns)

    def _stored(self, loop: Loop, role: Any, values: dict[Place, Any], hint: str) -> str:
        assert loop.scope.table
        name = loop.scope.table.name
        slot = replace(
            loop.slot,
            role=role,
            values=values,
            label=f"{name} {hint}",
            attribute=f"list[{name}]" * (role == "rows"),
        )
        self._explainer.store(self._scope, slot)
        self._scope.slots.append(slot)
        return slot.code

    def _recorded(self, loop: Loop, table: Table, lists: dict[Place, tuple[Row, ...]]) -> str:
        first = {p: tuple(row for row in rows if not row.born) for p, rows in lists.items()}
        [rows, *others] = set(first.values())
        if others or len(rows) > LONGEST_INLINE or (rows and self._scope.table):
            return self._stored(loop, "rows", dict(first), "")
        return f"[{table.name}[n] for n in {[row.id for row in rows]}]" if rows else "[]"

    def _grown(
        self, loop: Loop, table: Table, lists: dict[Place, tuple[Row, ...]], code: str, owned: bool
    ) -> str:
        table.column(IS_NEW, "bool")
        shows: dict[object, bool] = {}
        born = [row for row in table.rows.values() if row.born]
        for place, rows in sorted(lists.items(), key=lambda pair: pair[0].visit.step):
            address = self._site.timeline.plain(place.visit.address)
            if any(row.is_alive(place.visit.step) for row in born):
                shows[address] = shows.get(address, False) or any(row.born for row in rows)
        grows = {
            place: not (table.keyed or self._scope.kind.words(place.visit))
            or shows.get(
                self._site.timeline.plain(place.visit.address),
                table.keyed and not self._mode(place) and len(rows) * 2 > table.count(0),
            )
            for place, rows in lists.items()
        }
        if not any(grows.values()):
            return code
        test = f"r.{IS_NEW}" + f" and r.{OWNER} == key" * owned
        new = f"[r for r in {table.name} if {test}]"
        if not all(grows.values()):
            new = f"({new} if {self._stored(loop, 'flag', dict(grows), 'grows')} else [])"
        mixed = [rows for rows in lists.values() if len({bool(row.born) for row in rows}) > 1]
        fresh = [[row for row in rows if row.born] for rows in lists.values()]
        falling = [rows[0].id > rows[-1].id for rows in (*fresh, *lists.values()) if len(rows) > 1]
        is_first = (
            not mixed[0][-1].born and bool(mixed[0][0].born) if mixed else falling[:1] == [True]
        )
        if code == "[]":
            return f"reversed({new})" if is_first else new
        return f"reversed({new}) + {code}" if is_first else f"{code} + {new}"


def _listed(lists: dict[Place, tuple[Row, ...]]) -> list[Listed]:
    return [(rows, place.visit.step) for place, rows in lists.items()]
