"""Related items: rows of the site's own whose names share a rare word with the goal.

They come from the goal's words alone, as a search would find them, so they tell nothing of the
answer. Their cells do not count as seen.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from simdom.compiler.data import Table, search_index
from simdom.compiler.extras.markup import BLOCK_CLASS, tag, text
from simdom.compiler.extras.partials import FILE
from simdom.compiler.extras.vocabulary import UNSPACED, Vocabulary
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.comprehensions import looping
from simdom.compiler.language.expressions import expand
from simdom.compiler.language.type_rules import TEXT, list_of, row_of
from simdom.compiler.pages.routes import precedence, split_pattern
from simdom.compiler.pages.segments import Node
from simdom.compiler.pages.transitions import words_in
from simdom.compiler.unit import Unit, Value, Variable, episode_word
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import EMPTY_LIST
from simdom.pack.patterns import PARAMETER
from simdom.pack.trees import tree

SHOWN = 4
FEWEST_ALIKE = 6  # with fewer, the list would point at the target
FEWEST_ROWS, MOST_ROWS = 24, 200_000
PICK = f"""
    _pool = _found if _found else _all
    _first = noise(_design, 2) % max(len(_pool), 1)
    _next = _pool[_first : _first + {3 * SHOWN}] + _pool[: min(_first, {3 * SHOWN})]
    _goal = _goal.lower()
    [_r for _r in _next if 0 < len(_r.NAME) < 120 and _r.NAME.lower() not in _goal][:{SHOWN}]
"""
_CELL = re.compile(r"(\w+)((?:\.\w+)+)")


class Listing(NamedTuple):
    """How a site links to the rows of a table. `address` has `ROW` for the row."""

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


def _is_public(unit: Unit, host: str | None, address: str) -> bool:
    """Whether its route lets anyone in, whatever the row, and does nothing. A hole is `{}`."""
    wanted = address.partition("?")[0].split("/")[1:]
    for route in sorted(unit.pack.site.routes, key=precedence):
        own_host, parts = split_pattern(route.pattern.text)
        if own_host not in (None, host) or len(parts) != len(wanted):
            continue
        if all("{" in part or part == given for part, given in zip(parts, wanted, strict=True)):
            names = {found[1] for found in PARAMETER.finditer(route.pattern.text)}
            acts = any(case.do or case.checks for case in route.cases)
            return bool(route.page) and not acts and not names & words_in(route.cases)
    return False


def _listings(unit: Unit, host: str | None, nodes: list[Node]) -> Iterator[Listing]:
    for node in nodes:
        name = [p for p in node.element.name if not (isinstance(p, str) and p.isspace())]
        address = node.element.attributes.get("href", [])
        if len(name) != 1 or not isinstance(name[0], tree.Hole) or len(address) < 2:
            continue
        named = _cell_of(unit, node, name[0])
        cells = [_cell_of(unit, node, p) if isinstance(p, tree.Hole) else p for p in address]
        if not named or named[2] != "text" or named[1].count(".") > 1:
            continue
        if not all(
            isinstance(c, str) or (isinstance(c, tuple) and c[0] == named[0]) for c in cells
        ):
            continue
        pieces = tuple((True, c[1]) if isinstance(c, tuple) else (False, str(c)) for c in cells)
        shape, table = "".join("{}" if h else p for h, p in pieces), named[0].type.table
        is_sized = FEWEST_ROWS <= len(unit.tables[table].data) <= MOST_ROWS
        if re.match("/[^/]", shape) and is_sized and _is_public(unit, host, shape):
            yield Listing(table, named[1][1:], pieces)


def listing_of(unit: Unit, host: str | None, nodes: list[Node]) -> Listing | None:
    """Of the tables that one host's pages link to, the one with the longest names."""
    counts = Counter(_listings(unit, host, nodes))

    def wordiness(listing: Listing) -> int:
        names = unit.tables[listing.table].data[listing.column][:FEWEST_ROWS].to_pylist()
        return sum(map(len, names))

    return max((listing for listing, _ in counts.most_common()), key=wordiness, default=None)


def _search(unit: Unit, table: Table, column: str) -> int:
    """The operand for a search of names alone, for rows that hold every word."""
    unit.indexes.append(
        search_index(replace(table, searched=[table.column(column)]), False, unit.heap)
    )
    return len(unit.indexes) - 1 << 1 | 1


def pick_rows(c: Coder, listing: Listing, language: str) -> Value:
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


def bind_rows(c: Coder, listing: Listing, rows: Value) -> None:
    """Name the rows, and texts that carry no cells."""
    table = c.unit.tables[listing.table]
    for number in range(SHOWN):
        row = c.names[f"_row{number}"] = c.op(Op.ITEM, row_of(listing.table), rows, number)
        c.names[f"_name{number}"] = c.cell(row, table, table.column(listing.column))


def all_stand(listing: Listing) -> tree.Code:
    """Whether the episode has enough rows in `_rows`, and has deleted none of them."""
    stand = f"all({listing.table}.get(_r.id) is not None for _r in _rows)"
    return tree.Code(f"len(_rows) == {SHOWN} and {stand}", FILE, 1)


def related_markup(listing: Listing, words: Vocabulary) -> str:
    """A link's name is longer than the row's, so that the site's own link keeps its name."""

    def item(number: int) -> str:
        name = f"{{{{ _name{number} }}}} · {text(words.suggested)}"
        return tag("li", tag("a", name, href=listing.markup(f"_row{number}")))

    heading = f"{[*map(words.apart, words.related)]!r}[_design % {len(words.related)}]"
    items = tag("ul", *map(item, range(SHOWN)))
    return tag("div", tag("h2", "{{ " + heading + " }}"), items, class_=BLOCK_CLASS)
