"""Which rows belong in a list, beyond what its search and its filters decide.

What no column says gets a column, so that a write changes it as it changes any other.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import product

from simdom.recreate.entities.tables import LISTED, OWNER, Column, Row, Table
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.looks import Feature, Look, deciding
from simdom.recreate.templates.slots import Scope

MOST_FLAGS = 8  # views of one list that get a column each

Claims = dict[Look, dict[Row, bool]]  # whether each row that might have been listed was
Link = Callable[[Row, Row, int], bool | None]  # whether a row belongs under another at a step


def _value(name: str, look: Look) -> str:
    return look.asked.get(name, "")


def _by_version(claims: Claims) -> dict[Look, dict[Hashable, bool]]:
    return {
        look: {
            (row, row.version(look.step), 0 if row.born else look.step): is_in
            for row, is_in in own.items()
        }
        for look, own in claims.items()
    }


def _is_shared(claims: Claims) -> bool:
    """Whether the pages of all rows list nearly the same, as they do the site's latest changes."""
    lists: dict[Row | None, set[Row]] = defaultdict(set)
    for look in claims:
        lists[look.within].update(look.rows)
    return len(set.intersection(*lists.values())) * 2 > len(set.union(*lists.values()))


class Membership:
    """`tests` are conditions on a row `r`. `names` are the parameters that they read."""

    def __init__(self, table: Table, outer: Scope, claims: Claims, free: set[str]) -> None:
        self._table, self._outer, self._claims = table, outer, claims
        self.tests: list[str] = []
        self.statements: list[str] = []
        self.needs_row = False
        features: dict[str, Feature] = {name: partial(_value, name) for name in sorted(free)}
        contexts = {look.within for look in claims}
        if outer.table and contexts != {None}:
            chosen = deciding(_by_version(claims), {"": lambda look: look.within} | features)
            is_lone = len(contexts) == 1 and outer.table is not table
            self.needs_row = is_lone or ("" in chosen and not _is_shared(claims))
            if self.needs_row:
                self._keep_to_parent(outer.table)
        self.names = list(deciding(_by_version(self._claims), features))
        if len(self.names) > 1 and (apart := self._apart()):
            for name, claims in apart.items():
                self._keep_to_views([name], claims)
        else:
            self._keep_to_views(self.names, self._claims)

    def _apart(self) -> dict[str, Claims]:
        """Each parameter's own claims, if a list is just the rows that all of them let through."""
        through: dict[tuple[str, str], set[Row]] = defaultdict(set)
        for look, name in product(self._claims, self.names):
            through[name, _value(name, look)].update(look.rows)
        apart: dict[str, Claims] = {name: {} for name in self.names}
        for look, own in self._claims.items():
            kept = {name: through[name, _value(name, look)] for name in self.names}
            left_out = (row for row, is_in in own.items() if not (is_in or look.step))
            if any(all(row in rows for rows in kept.values()) for row in left_out):
                return {}
            for name, rows in kept.items():
                others = [kept[other] for other in kept if other != name]
                apart[name][look] = {
                    row: is_in
                    for row, is_in in own.items()
                    if is_in
                    or (row not in rows and (not look.rows or all(row in o for o in others)))
                }
        return apart

    def _listed(self) -> Iterator[tuple[Row, Row, int]]:
        for look, own in self._claims.items():
            yield from ((row, look.within, look.step) for row in own if own[row] and look.within)

    def _links(self, parent: Table) -> Iterator[tuple[str, Link]]:
        """A row's choice may name its parent, and a parent's choices may name its rows."""
        named = ((own, other) for own in self._table.columns for other in parent.columns)
        for own, other in named:
            texts = all(c.type == "text" and (c.fields or c.is_shown) for c in (own, other))
            if texts and own.options and not other.options:
                yield f"r.{own.member} == within.{other.member}", partial(_names, own, other)
            elif texts and other.options and not own.options:
                code = f'r.{own.member} in within.{other.member}.split(", ")'
                yield code, partial(_is_named, own, other)

    def _keep_to_parent(self, parent: Table) -> None:
        listed = list(self._listed())
        for code, link in self._links(parent):
            if listed and all(link(*each) for each in listed):
                self._keep(code, link)
                return
        parents: dict[tuple[Row, int], set[str]] = defaultdict(set)
        for row, within, step in listed:
            parents[row, row.version(step)].add(within.key)
        if any(len(keys) > 1 for keys in parents.values()):
            column = self._table.add_column(f"in {parent.name}", "list[text]")
            column.cells, column.parent = (
                {at: tuple(sorted(k)) for at, k in parents.items()},
                parent,
            )
            self._keep(f"within.key in r.{column.member}", partial(_is_among, column))
            return
        cells = {at: keys.pop() for at, keys in parents.items()}
        fits = (
            column
            for column in self._table.columns
            if column.parent is parent and column.type == "text"
            if all(column.cells.get(at, key) == key for at, key in cells.items())
        )
        column = next(fits, None) or (
            self._table.add_column(f"{parent.variable} key")
            if self._table.keyed
            else self._table.column(OWNER)
        )
        column.cells, column.parent = column.cells | cells, parent
        self._keep(f"r.{column.member} == within.key", partial(_is_under, column))

    def _keep(self, code: str, link: Link) -> None:
        self.tests.append(code)
        self._claims = {
            look: {r: is_in for r, is_in in own.items() if link(r, look.within, look.step)}
            for look, own in self._claims.items()
            if look.within
        }

    def _keep_to_views(self, names: list[str], claims: Claims) -> None:
        """A view is a set of values of `names`. An unseen one is like the usual or the widest."""
        views: dict[str, dict[tuple[Row, int], bool]] = defaultdict(dict)
        for look, own in claims.items():
            cells = views[" ".join(_value(name, look) for name in names)]
            for row, is_in in own.items():
                cells.setdefault((row, row.version(look.step)), is_in)
        if all(all(cells.values()) for cells in views.values()):
            return
        shows = f"shows_{len(self.statements) + 1}"
        given = ' + " " + '.join(f"parameter({literal(name)})" for name in names)
        self.statements += [f"{shows} = {given}"] * bool(names)
        if sum(not all(cells.values()) for cells in views.values()) > MOST_FLAGS:
            self._list_views(shows, views)
            return
        plainest, *others = sorted(views, key=lambda v: (bool(v.strip()), -sum(views[v].values())))
        codes = {view: self._flag(view, views[view]) for view in (plainest, *others)}
        others = [view for view in others if codes[view] != codes[plainest]]
        cases = "".join(f"{codes[view]} if {shows} == {literal(view)} else " for view in others)
        self.tests.append(f"({cases}{codes[plainest]})" if cases else codes[plainest])

    def _flag(self, view: str, cells: dict[tuple[Row, int], bool]) -> str:
        if len(set(cells.values())) < 2:
            return str(all(cells.values()))
        flags = (c for c in self._table.columns if c.type == "bool" and c.label == LISTED)
        for column in flags:
            shared = cells.keys() & column.cells.keys()
            if len(shared) * 2 > len(cells) and all(column.cells[at] == cells[at] for at in shared):
                break
        else:
            column = self._table.add_column(f"in {view.strip() or self._outer.kind.name}", "bool")
        column.cells, column.label = column.cells | cells, LISTED
        column.default = Counter(cells.values())[True] * 2 >= len(cells)
        return f"r.{column.member}"

    def _list_views(self, shows: str, views: dict[str, dict[tuple[Row, int], bool]]) -> None:
        column = self._table.add_column(f"{self._outer.kind.name} views", "list[text]")
        whole = [view for view, cells in views.items() if all(cells.values())]
        for view, cells in views.items():
            for at in (at for at, is_in in cells.items() if is_in and view not in whole):
                column.cells[at] = (*column.cells.get(at, ()), view)
        self.tests.append(f"({shows} in {whole or ['*']} or {shows} in r.{column.member})")


def _names(own: Column, other: Column, row: Row, within: Row, step: int) -> bool:
    cell = own.near(row, step)
    return bool(cell) and cell == other.near(within, step)


def _is_named(own: Column, other: Column, row: Row, within: Row, step: int) -> bool:
    cell = own.near(row, step)
    return bool(cell) and cell in (other.near(within, step) or "").split(", ")


def _is_among(column: Column, row: Row, within: Row, step: int) -> bool:
    return within.key in (column.near(row, step) or ())


def _is_under(column: Column, row: Row, within: Row, step: int) -> bool:
    return bool(column.near(row, step) == within.key)
