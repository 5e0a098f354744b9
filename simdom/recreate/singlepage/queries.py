"""What each list shows of its table: a search, a filter, an order, and a window on the result."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple
from urllib.parse import unquote

from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.criteria import find_criteria
from simdom.recreate.singlepage.filters import (
    Filter,
    child_of,
    chosen_in,
    compared,
    name_field,
    owned_by,
)
from simdom.recreate.singlepage.mentions import Mentions, is_telling
from simdom.recreate.singlepage.model import COVERED, Field, Part, Place, Scene, Variable, View
from simdom.recreate.singlepage.tables import OWNERS, Cells, Row
from simdom.recreate.singlepage.using import is_ticked, is_typed, shown_value

ASPECTS = ("filter", "order", "offset", "limit")
UNLIMITED = 10_000
_SEARCHES = re.compile(r"search|filter|find", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e-?\d+)?")


class Order(NamedTuple):
    """With no `field`, rows are in the order of `keys`, or else in that of their table.

    New rows come first if it `is_reversed`, as do the later of two rows that are equal.
    """

    field: str = ""
    descends: bool = False
    is_reversed: bool = False
    keys: tuple[str, ...] = ()


class Query(NamedTuple):
    filters: tuple[Filter, ...] = ()
    order: Order = Order()
    offset: int = 0
    limit: int = UNLIMITED


class Listing:
    """Works out a loop's query in each view. `found` names its rows before the window is cut."""

    def __init__(self, part: Part, mentions: Mentions, names: Names) -> None:
        assert part.table
        self.part, self.table = part, part.table
        self.found, self.listed = (names.new(f"{w} {self.table.name}") for w in ("found", "listed"))
        self.filters: list[tuple[Filter, ...]] = [()]
        self.orders: list[Order] = []
        self._rows = {
            view: [view.scene.tree.rows[item] for item in node.children]
            for view, node in part.seen.items()
        }
        self.is_nested = bool(part.parent and part.parent.table)
        places = dict.fromkeys(view.scene.place for view in self._rows)
        scenes = sorted(
            (scene for place in places for scene in place.scenes), key=lambda s: s.moment
        )
        self._views = list(self._rows) if self.is_nested else list(map(View, scenes))
        self._numeric = {name for name in self.table.columns if self._is_numeric(name)}
        self.search, self.searched = self._find_search(mentions)
        self.criteria = [] if self.is_nested else find_criteria(self.table, scenes, self._numeric)
        if any(self.search == Field(each.box) for each in self.criteria):
            self.search = None
        self._ranked, self._limits = self._rank_orders(), set[int]()
        self.queries: dict[View, Query] = {}
        self.empty: set[Scene] = set()  # where nothing was found, and so the list did not show
        self._usual: dict[Place, Query] = {}
        for place in places:
            self._usual[place] = self._first_query(place)
        for view in self._views:
            self._explain(view)

    def _is_numeric(self, name: str) -> bool:
        values = {version.get(name, "") for r in self.table.rows.values() for version in r.versions}
        return any(values) and all(_NUMBER.fullmatch(value) for value in values if value)

    def _matches(self, cells: Cells, text: str, fields: list[str]) -> bool:
        said = " ".join(cells.get(name, "") for name in fields).lower()
        return all(word in said for word in text.lower().split())

    def _find_search(self, mentions: Mentions) -> tuple[Field | None, list[str]]:
        """A field whose words made the list lose the rows without them, and the cells searched."""
        rows = self.table.rows.values()
        texts = [
            n
            for n in self.table.columns
            if n != OWNERS and any(is_telling(r.versions[-1].get(n, "")) for r in rows)
        ]
        words = {node.text for loop in self.part.seen.values() for node in loop.walk() if node.text}
        shown = {each.field for text in words for each in mentions.in_text(text)}
        choices = [[name for name in texts if name in shown], [name_field(self.table)], texts]
        votes: Counter[tuple[Field, int]] = Counter()
        for view in self._views:
            scene, act = view.scene, view.scene.cause
            if not act or act.effects or act.signs_in or self._is_covered(scene):
                continue
            before, after = self._rows.get(View(act.before), []), self._rows.get(view, [])
            for box, text in scene.entries.items():
                is_new = act.control is box.part or scene.is_loaded
                last = act.before.cause
                is_sent = bool(last and last.control is box.part and last.event == "input")
                is_used = is_new or (is_sent and bool(before))
                if not (is_used and is_typed(box.part.model) and text.strip()):
                    continue
                for number, fields in enumerate(choices):
                    alive = self.table.alive(scene.moment)
                    hits = {r for r in alive if self._matches(r.at(scene.moment), text, fields)}
                    is_cut = not hits.issuperset(before or alive) and hits.issuperset(after)
                    if is_cut and (after or (before and not hits and not scene.is_arrival)):
                        votes[box, number] += 1 + bool(after) + 2 * (hits == set(after))
        if not votes:
            return self._untried_search(), choices[0] or choices[1]
        box, number = votes.most_common(1)[0][0]
        for view in self._views:
            if held := shown_value(box, view.scene):
                view.scene.entries.setdefault(box, held)
        return box, choices[number]

    def _untried_search(self) -> Field | None:
        """A box beside the page's longest list that says it searches, and was never typed in."""
        scene = next(iter(self._rows)).scene
        longest = max(scene.tree.tables, key=lambda loop: len(loop.children))
        for node, part in scene.parts.items() if scene.parts[longest] is self.part else ():
            said = " ".join(map(node.get, ("type", "placeholder", "aria-label", "name")))
            if is_typed(node) and "readonly" not in node.attributes and _SEARCHES.search(said):
                is_tried = any(Field(part) in view.scene.entries for view in part.seen)
                return None if is_tried or part.table or self.is_nested else Field(part)
        return None

    def _is_covered(self, scene: Scene) -> bool:
        nodes = (part.seen.get(View(scene)) for part in self.part.above())
        return any(node and COVERED in node.attributes for node in nodes)

    def _sorted(self, rows: list[Row], order: Order, moment: int) -> list[Row]:
        rows = sorted(rows, key=lambda row: row.born or 0)
        if order.keys:
            places = {key: number for number, key in enumerate(order.keys)}
            return sorted(rows, key=lambda row: places.get(row.key, len(places)))
        if not order.field:
            new = [row for row in rows if row.born is not None]
            return new[::-1] + rows[: len(rows) - len(new)] if order.is_reversed else rows

        def key(row: Row) -> Any:
            cell = row.at(moment).get(order.field, "")
            return float(cell or 0) if order.field in self._numeric else cell.lower()

        return sorted(rows[::-1] if order.is_reversed else rows, key=key, reverse=order.descends)

    def order_code(self, order: Order) -> str:
        row, found = self.table.variable, self.found
        if order.keys:
            keys = f"[{', '.join(map(quoted, order.keys))}]"
            return f"sorted({found}, key=lambda {row}: place_in({keys}, {row}.key))"
        if not order.field:
            newest = f"sorted({found}, key=lambda {row}: -{row}.id if {row}.is_new else 0)"
            return newest if order.is_reversed else found
        cell = self.table.cell(order.field)
        key = f"float({cell}) or 0.0" if order.field in self._numeric else f"{cell}.lower()"
        rows = f"reversed({found})" if order.is_reversed else found
        return f"sorted({rows}, key=lambda {row}: {key}{', reverse=True' * order.descends})"

    def _rank_orders(self) -> list[Order]:
        """Those that fit the most lists come first, so new rows decide among equal ones."""
        fields = sorted(self.table.columns.keys() - {OWNERS}, key=list(self.table.columns).index)
        fields.sort(key=lambda name: name != self.table.key_field or name not in self._numeric)
        orders = [
            Order(name, descends, is_reversed)
            for name, descends, is_reversed in product(fields, (False, True), (False, True))
        ]
        rows, natural = list(self.table.rows.values()), [Order(), Order(is_reversed=True)]
        rows = [row for row in rows if row.born is None]
        times = (Order(name, True) for name in fields if self.table.is_time(name))
        if len(rows) > 2 and any(self._sorted(rows[::-1], each, -1) == rows for each in times):
            natural.reverse()  # the newest row comes first
        orders[4 * (self.table.key_field in self._numeric) : 0] = natural
        lists = {tuple(rows): view.scene.moment for view, rows in self._rows.items()}

        def fits(order: Order) -> int:
            own = ((rows, self._in_table_order(rows), moment) for rows, moment in lists.items())
            return sum(self._sorted(each, order, t) == list(rows) for rows, each, t in own)

        return sorted(orders, key=fits, reverse=True)

    def _in_table_order(self, rows: Any) -> list[Row]:
        wanted = set(rows)
        return [row for row in self.table.rows.values() if row in wanted]

    def _pool(self, view: View, filters: tuple[Filter, ...], searches: bool = True) -> list[Row]:
        moment, text = (
            view.scene.moment,
            searches and self.search and view.scene.entries.get(self.search),
        )
        given = [
            each for each in self.criteria if searches and Field(each.box) in view.scene.entries
        ]
        return [
            row
            for row in self.table.alive(moment)
            if all(each.holds(row, view) for each in filters)
            and all(each.holds(row.at(moment), view.scene) for each in given)
            and (not text or self._matches(row.at(moment), text, self.searched))
        ]

    def _first_query(self, place: Place) -> Query:
        views = [view for view in self._rows if view.scene.place is place]
        view = next((view for view in views if not view.scene.entries), views[0])
        return self._best(view, self._rows[view], Query(order=self._ranked[0]))

    def _explain(self, view: View) -> None:
        scene, rows = view.scene, self._rows.get(view)
        last = self.queries.get(View(scene.previous, view.rows)) if scene.previous else None
        query = (None if scene.is_arrival else last) or self._usual[scene.place]
        if rows and not self._still_holds(query, view, rows):
            query = self._best(view, rows, query)
        self.queries[view] = query
        if self.is_nested:
            return
        pool = self._pool(view, query.filters)
        is_unsent = bool(rows) and not set(pool).issuperset(rows or ())
        count = len(self._pool(view, query.filters, False) if is_unsent else pool)
        if not (count or rows or self._is_covered(scene)):
            self.empty.add(scene)
        scene.counts[f"len({self.found})"] = str(count)
        scene.counts[f"len({self.listed})"] = str(
            len(rows or ()) if rows or not count else min(count, query.limit)
        )
        if loop := self.part.seen.get(view):
            boxes = (
                node for node in loop.walk() if is_ticked(node) and "checked" in node.attributes
            )
            scene.counts[f"{self.listed}_ticked"] = str(
                len({scene.rows[node][-1] for node in boxes})
            )
        if query.limit < UNLIMITED:
            scene.counts[f"{self.listed}_end"] = str(min(count, query.offset + query.limit))
            scene.counts[f"{self.listed}_start"] = str(query.offset + 1)

    def _still_holds(self, query: Query, view: View, rows: list[Row]) -> bool:
        """A write that was not understood, or a search that is yet to be sent, changes no query."""
        scene = view.scene
        pool = self._sorted(self._pool(view, query.filters), query.order, scene.moment)
        if pool[query.offset : query.offset + query.limit] == rows:
            return True
        is_same = scene.previous and self._rows.get(View(scene.previous, view.rows)) == rows
        is_written = scene.cause and scene.cause.effects and not scene.is_arrival
        return bool((is_same and not scene.is_arrival) or is_written)

    def _best(self, view: View, rows: list[Row], last: Query) -> Query:
        scene, found = view.scene, []
        said = unquote(
            f"{scene.address.query} {scene.cause.step.label if scene.cause else ''}"
        ).lower()
        own = self._in_table_order(rows)
        act = scene.cause
        asked = (
            [int(act.value)]
            if act and act.value.isdecimal() and 0 < int(act.value) < UNLIMITED
            else []
        )
        orders = [o for o in self._ranked if self._sorted(own, o, scene.moment) == rows]
        singles = [(each,) for each in self._filters(view, rows)]
        kept = tuple(each for each in last.filters if all(each.holds(row, view) for row in rows))
        pairs = [(*kept, *each) for each in singles if kept and each[0] not in kept]
        for filters in dict.fromkeys([kept, (), *singles, *pairs]):
            pool = self._pool(view, filters)
            for rank, order in enumerate(orders if set(pool) >= set(rows) else ()):
                if window := self._window(
                    self._sorted(pool, order, scene.moment), rows, last, asked
                ):
                    is_said = bool(order.field) and order.field.lower().rpartition(".")[2] in said
                    cost = (filters != last.filters) + sum(each.cost for each in filters)
                    cost += (order != last.order) * (1.2 - is_said / 2) + rank / 1000 + window[2]
                    found.append((cost, Query(filters, order, *window[:2])))
        if not found:
            return self._as_listed(rows, orders, last)
        query = min(found, key=lambda pair: pair[0])[1]
        self._limits.add(query.limit)
        return query

    def _window(
        self, pool: list[Row], rows: list[Row], last: Query, asked: list[int]
    ) -> tuple[int, int, float] | None:
        """An offset and a limit, with their cost."""
        offset = pool.index(rows[0])
        if pool[offset : offset + len(rows)] != rows:
            return None
        sizes = [
            *asked,
            last.limit,
            *sorted(self._limits),
            *[offset] * (offset >= len(rows)),
            UNLIMITED,
        ]
        sizes = [len(rows)] if offset + len(rows) < len(pool) else sizes
        limit = next((n for n in sizes if n >= len(rows) and not offset % n), None)
        if limit is None:
            return None
        is_new = limit not in (*self._limits, *asked, UNLIMITED)
        cost = 0.6 * ((offset, limit) != last[2:]) + is_new * (1.5 if limit % 5 else 0.5)
        return offset, limit, cost + 3 * (is_new and limit < 3)

    def _as_listed(self, rows: list[Row], orders: list[Order], last: Query) -> Query:
        """These rows, and any that an episode adds."""
        keys = tuple(row.key for row in rows if row.born is None)
        row = self.table.variable
        code = f"{row}.key in [{', '.join(map(quoted, keys))}] or " * bool(keys) + f"{row}.is_new"
        among = Filter(f"({code})", lambda each, _: each.key in keys or each.born is not None, 3)
        return Query(
            (among,), last.order if last.order in orders else (*orders, Order(keys=keys))[0]
        )

    def _filters(self, view: View, rows: list[Row]) -> Iterator[Filter]:
        """Those that all these rows pass."""
        table, moment = self.table, view.scene.moment
        found = [owned_by(table, other) for other in view.context if other is not table]
        alive = [row.at(moment) for row in table.alive(moment)]
        for name in table.columns.keys() - {OWNERS}:
            other = table.references.get(name)
            found += [child_of(table, name, other)] if other and other in view.context else []
            values, own = (
                {c.get(name, "") for c in cells} for cells in (alive, (r.at(moment) for r in rows))
            )
            if len(own) == 1 and 1 < len(values) < len(alive):
                chosen = (box for box in view.scene.entries if box != self.search and not box.row)
                found += [chosen_in(table, name, box) for box in chosen]
                found.append(compared(table, name, own.pop(), True))
            elif len(values - own) == 1 and len(values) * 2 <= len(alive):
                found.append(compared(table, name, (values - own).pop(), False))
        found.sort(key=lambda each: each.code)
        return (each for each in found if all(each.holds(row, view) for row in rows))

    def make_variables(self) -> None:
        for view, query in self.queries.items():
            self.filters += [query.filters] * (query.filters not in self.filters)
            self.orders += [query.order] * (query.order not in self.orders)
            numbers = self.filters.index(query.filters), self.orders.index(query.order), *query[2:]
            for aspect, number in zip(ASPECTS, numbers, strict=True):
                variable = self.part.variables.setdefault(aspect, Variable(self.part, aspect, {}))
                variable.values[view] = number
