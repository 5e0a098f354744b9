"""Related items: rows of the site's own whose names share a rare word with the goal.

They come from the goal's words alone, as a search would find them, so they tell nothing of the
answer. Their cells do not count as seen.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from simdom.compiler.assembly import Label
from simdom.compiler.data import Table, search_index
from simdom.compiler.extras.markup import BLOCK_CLASS, tag, text
from simdom.compiler.extras.partials import FILE, lay_out_fragment
from simdom.compiler.extras.vocabulary import UNSPACED, Vocabulary
from simdom.compiler.language.coder import CHANGES, Coder
from simdom.compiler.language.comprehensions import looping
from simdom.compiler.language.expressions import compile_test, expand
from simdom.compiler.language.type_rules import INT, TEXT, list_of, row_of
from simdom.compiler.pages.cases import compile_cases
from simdom.compiler.pages.routes import Pages, precedence, read_parameters, split_pattern
from simdom.compiler.pages.segments import Node
from simdom.compiler.pages.transitions import names_used
from simdom.compiler.unit import Unit, Value, Variable, episode_word
from simdom.engine.codes import Outcome
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.machine import WHOLE
from simdom.engine.state.values import EMPTY_LIST, NONE
from simdom.pack import model
from simdom.pack.trees import tree

SHOWN = 4
FEWEST_ALIKE = 6  # with fewer, the list would point at the target
FEWEST_ROWS, MOST_ROWS = 12, 200_000
MOST_ADDRESSES = 2000  # in a column that holds whole ones
PICK = f"""
    _pool = _found if _found else _all
    _first = noise(_design, 2) % max(len(_pool), 1)
    _next = _pool[_first : _first + {3 * SHOWN}] + _pool[: min(_first, {3 * SHOWN})]
    _goal = _goal.lower()
    [_r for _r in _next if 0 < len(_r.NAME) < 120 and _r.NAME.lower() not in _goal][:{SHOWN}]
"""
_CELL = re.compile(r"(\w+)((?:\.\w+)+)")


class Listing(NamedTuple):
    """How a site links to a table's rows. A hole of `address` is a path such as `.brand.id`."""

    table: str
    column: str
    address: tuple[tuple[bool, str], ...]  # each piece, and whether it is a hole

    def markup(self, row: str) -> str:
        return "".join(
            "{{ " + row + piece + " }}" if is_hole else text(piece)
            for is_hole, piece in self.address
        )


def _cell_of(unit: Unit, node: Node, hole: tree.Hole) -> tuple[Value, str, str] | None:
    """The row that a hole such as `p.brand.name` starts from, the rest, and the cell's kind."""
    found = _CELL.fullmatch(hole.code.text)
    row = found and node.names.get(unit.scopes.look_up(found[1], hole.code.file))
    if not found or not row:
        return None
    kind = row.type
    for name in found[2].split(".")[1:]:
        column = kind.kind == "row" and unit.tables[kind.table].columns.get(name)
        if not column or column.type.optional:
            return None
        kind = column.type
    return row, found[2], kind.kind


def _route_of(unit: Unit, host: str | None, address: str) -> model.Route | None:
    given = re.split("[?#]", address)[0].split("/")[1:]
    for route in sorted(unit.pack.site.routes, key=precedence):
        own_host, parts = split_pattern(route.pattern.text)
        if own_host in (None, host) and len(parts) == len(given) and re.match("/[^/]", address):
            if all("{" in part or part == step for part, step in zip(parts, given, strict=True)):
                return route
    return None


def _is_public(unit: Unit, route: model.Route, table: Table) -> bool:
    """Whether a route shows a page, writes nothing, and does not ask whose the row is.

    It may ask that if its cases read a parameter, and rows refer to what a session holds.
    """
    c = Coder(unit, allowed=CHANGES)
    with c.recording() as effects:
        read_parameters(c, route, Label())
        compile_cases(c, route.cases, Outcome.PASS)
    read = [c.names.get(name) for name in names_used(unit, route.cases) & c.names.keys()]
    held = {each.type.table for name in unit.pack.site.session if (each := unit.variables[name])}
    has_owner = any(
        column.type.table in held for column in table.columns.values() if column.type.kind == "row"
    )
    asks = any(value and (value.type.kind == "row" or has_owner) for value in read)
    return bool(route.page) and "writes" not in effects.flags and not asks


def _addresses(table: Table, listing: Listing) -> set[str]:
    """As far as they decide the route. A column that starts an address may hold any."""
    (is_hole, first), *rest = listing.address
    ending = "".join("1" if is_hole else piece for is_hole, piece in rest)
    if not is_hole:
        return {first + ending}
    is_known = first[1:] in table.columns and len(table.data) <= MOST_ADDRESSES
    return {f"{start}{ending}" for start in table.data[first[1:]].to_pylist()} if is_known else {""}


def _listing_at(unit: Unit, node: Node) -> Listing | None:
    """If it is a link whose name is a cell of a row, and whose address is made of that row's."""
    name = [p for p in node.element.name if not (isinstance(p, str) and p.isspace())]
    address = node.element.attributes.get("href", [])
    named = len(name) == 1 and isinstance(name[0], tree.Hole) and _cell_of(unit, node, name[0])
    if not named or named[2] != "text" or named[1].count(".") > 1:
        return None
    pieces = []
    for piece in address:
        cell = isinstance(piece, tree.Hole) and _cell_of(unit, node, piece)
        if not isinstance(piece, str) and not (cell and cell[0] == named[0]):
            return None
        pieces.append((True, cell[1]) if cell else (False, str(piece)))
    is_rows = any(is_hole for is_hole, _ in pieces)
    return Listing(named[0].type.table, named[1][1:], tuple(pieces)) if is_rows else None


def listing_of(unit: Unit, host: str | None, nodes: list[Node]) -> Listing | None:
    """Of the tables that one host's pages link to, the one with the longest names."""

    def wordiness(listing: Listing) -> int:
        names = unit.tables[listing.table].data[listing.column][:FEWEST_ROWS].to_pylist()
        return sum(map(len, names))

    found = set(filter(None, (_listing_at(unit, node) for node in nodes)))
    for listing in sorted(sorted(found), key=wordiness, reverse=True):
        table = unit.tables[listing.table]
        if FEWEST_ROWS <= len(table.data) <= MOST_ROWS:
            routes = (_route_of(unit, host, address) for address in _addresses(table, listing))
            distinct = {id(route): route for route in routes}.values()
            if all(route and _is_public(unit, route, table) for route in distinct):
                return listing
    return None


def _search(unit: Unit, table: Table, column: str) -> int:
    """The operand for a search of names alone, for rows that hold every word."""
    unit.indexes.append(
        search_index(replace(table, searched=[table.column(column)]), False, unit.heap)
    )
    return len(unit.indexes) - 1 << 1 | 1


def _pick_rows(c: Coder, listing: Listing, language: str) -> Value:
    """Each word is looked up alone, so that episodes share the results."""
    table, kind = c.unit.tables[listing.table], list_of(row_of(listing.table))
    goal = c.load(Variable(episode_word("goal"), TEXT))
    split = "[_w for _w in _goal.split()[:40] if len(_w) > 3]"
    if language in UNSPACED:
        split = "[_goal[_i : _i + 2] for _i in range(min(len(_goal) - 1, 60))]"
    found, index = c.copy(c.word(EMPTY_LIST, kind)), _search(c.unit, table, listing.column)
    with looping(c, expand(c, split, _goal=goal)) as (word, turn, _):
        hits = c.op(Op.SEARCH, kind, word, index)
        is_rarer = f"len(_hits) >= {FEWEST_ALIKE} and (not _found or len(_hits) < len(_found))"
        c.emit(Op.JUMP_UNLESS, expand(c, is_rarer, _hits=hits, _found=found).register, c=turn)
        c.move(found.register, hits)
    every = expand(c, f"[_r for _r in {listing.table}]")
    return expand(c, PICK.replace("NAME", listing.column), _found=found, _all=every, _goal=goal)


def _markup(listing: Listing, words: Vocabulary) -> str:
    links = (
        tag("a", f"{{{{ _labels[{n}] }}}}", href=listing.markup(f"_row{n}")) for n in range(SHOWN)
    )
    heading = f"{[*map(words.apart, words.related)]!r}[_design % {len(words.related)}]"
    items = tag("ul", *(tag("li", link) for link in links))
    return tag("div", tag("h2", "{{ " + heading + " }}"), items, class_=BLOCK_CLASS)


class Related:
    """One host's related items. An episode picks its rows once, and labels them after each write.

    A label is longer than its row's name, so that the site's own link keeps that name to itself.
    """

    def __init__(self, pages: Pages, listing: Listing, words: Vocabulary) -> None:
        self.pages, self.listing, self.words = pages, listing, words
        self.rows = pages.unit.add_variable(list_of(row_of(listing.table)), NONE)
        self.labels = pages.unit.add_variable(list_of(TEXT), EMPTY_LIST)
        self.labelled_at = pages.unit.add_variable(INT, NONE)  # a hash of the tables

    def pick(self, c: Coder) -> None:
        picked = Label()
        c.emit(Op.JUMP_OTHER, c.load(self.rows).register, c.word(NONE).register, picked)
        c.emit(Op.STORE, self.rows.offset, c.word(EMPTY_LIST).register)
        is_drawn = expand(c, f"noise(_design, 8) % {WHOLE} < _clutter")
        c.emit(Op.JUMP_UNLESS, is_drawn.register, c=picked)
        c.emit(
            Op.STORE, self.rows.offset, _pick_rows(c, self.listing, self.words.language).register
        )
        c.mark(picked)

    def lay_out(self, c: Coder, depth: int) -> None:
        """It shows nothing once one of the rows has been deleted."""
        table, column, _ = self.listing
        labelled, done = Label(), Label()
        now = c.op(Op.MODULO, INT, c.load(Variable(episode_word("digest"), INT)), 1 << 56)
        c.emit(Op.JUMP_SAME, now.register, c.load(self.labelled_at).register, labelled)
        self.pick(c)
        labelling = f"[_r.{column} + _mark for _r in _rows if {table}.get(_r.id) is not None]"
        mark = c.constant(f" · {self.words.suggested}")
        labels = expand(c, labelling, _rows=c.load(self.rows), _mark=mark)
        c.emit(Op.STORE, self.labels.offset, labels.register)
        c.emit(Op.STORE, self.labelled_at.offset, now.register)
        c.mark(labelled)
        c.names["_labels"], rows = c.load(self.labels), c.load(self.rows)
        compile_test(c, tree.Code(f"len(_labels) == {SHOWN}", FILE, 1), done)
        for number in range(SHOWN):
            c.names[f"_row{number}"] = c.op(Op.ITEM, row_of(table), rows, number)
        lay_out_fragment(self.pages, c, _markup(self.listing, self.words), depth)
        c.mark(done)
