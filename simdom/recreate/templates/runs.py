"""Finding, among an element's children, the items that each show one row of a keyed table."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from simdom.recreate.entities.site import Site
from simdom.recreate.entities.tables import Table
from simdom.recreate.evidence.likeness import overlap, shape
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.templates.alignment import Run, Unit
from simdom.recreate.templates.slots import Place, Scope
from simdom.recreate.widgets.marks import GOES, is_added

ROWS = ("li", "tr", "dt", "article")
LONGEST_GAP = 3  # siblings between two items of one list
_INLINE = ("a", "span", "b", "strong", "em", "td", "th")
_NOT_LETTERS = re.compile(r"[\W\d]+")

Item = list[Node]
Items = dict[Place, list[Item]]
Named = dict[Table, list[str]]  # each table's keys, in the order of their links
Gap = tuple[tuple[str, int], ...]  # the tags between two items, and the cells of each row
Keyed = dict[int, str]  # the key of each child that has one, by its place among its siblings


def text_of(item: Item) -> str:
    return " ".join(node.words() for node in item)


def wording(item: Item) -> str:
    """What stays the same of it while its times and counts move on."""
    return _NOT_LETTERS.sub("", text_of(item))


class Runs:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._named: dict[Node, Named] = {}
        self._shapes: dict[Node, frozenset[str]] = {}

    def named(self, node: Node, host: str) -> Named:
        if node not in self._named:
            own = self._site.form_rows.get(node)
            if node.tag in ("a", "form"):
                own = own or self._site.families.named_by(node, host)
            found: Named = {own[0]: [own[1]]} if own else {}
            for child in (c for c in node.children if c.tag and (c.get(GOES) or not is_added(c))):
                for table, keys in self.named(child, host).items():
                    found[table] = list(dict.fromkeys([*found.get(table, ()), *keys]))[:4]
            self._named[node] = found
        return self._named[node]

    def are_like(self, first: Node, second: Node, least: float = 0.4) -> bool:
        for node in (first, second):
            if node not in self._shapes:
                self._shapes[node] = shape(node, 2)
        is_one_sort = bool(first.tag) and first.tag == second.tag
        return is_one_sort and overlap(self._shapes[first], self._shapes[second]) >= least

    def split(self, sequences: dict[Place, list[Node]], scope: Scope) -> dict[Place, list[Unit]]:
        """Each place's children, with a Run in place of each stretch of such items."""
        sorts: dict[tuple[Table, str], dict[Place, Keyed]] = defaultdict(lambda: defaultdict(dict))
        for place, nodes in sequences.items():
            for number, node in enumerate(nodes):
                for table, key in self._keys(node, place).items() if node.tag else ():
                    sorts[table, node.tag][place][number] = key
        ranked = sorted(
            sorts,
            key=lambda sort: (
                -sum(len({*k.values()}) for k in sorts[sort].values()),
                -len(sort[0].columns),
            ),
        )
        for table, tag in ranked:
            if self._are_hits(sorts[table, tag], sequences, scope, tag):
                tables = [other for other, own in ranked if own == tag]
                return {p: self._hits(nodes, p, tables, tag) for p, nodes in sequences.items()}
            found = {
                p: self._alike(own, sequences[p], p, table) for p, own in sorts[table, tag].items()
            }
            if self._is_list(table, {p: own for p, own in found.items() if own}, sequences, scope):
                gaps = {
                    _tags(sequences[p][a + 1 : b])
                    for p, keyed in found.items()
                    for a, b in pairwise(keyed)
                    if b - a <= LONGEST_GAP + 1
                }
                return {
                    p: _with_runs(nodes, found.get(p, {}), table, gaps)
                    for p, nodes in sequences.items()
                }
        return {place: list(nodes) for place, nodes in sequences.items()}

    def options(self, sequences: dict[Place, list[Node]]) -> dict[Place, list[Unit]]:
        """A select's children, with a Run for those that are the rows of a table."""
        rows, split = self._site.option_rows, dict[Place, list[Unit]]()
        for place, nodes in sequences.items():
            split[place] = []
            for table, own in groupby(nodes, lambda node: rows[node][0] if node in rows else None):
                items = [[node] for node in own]
                keys = [rows[node][1] for [node] in items if table]
                split[place] += (
                    [Run(0, table, items, keys)] if table else [node for [node] in items]
                )
        return split

    def _keys(self, node: Node, place: Place) -> dict[Table, str]:
        """The row of each table that it is about. The page's own row yields to any other."""
        found, host = {}, place.visit.address.host
        for table, keys in self.named(node, host).items():
            others = [key for key in keys if not place.is_about(table, key)] or keys
            if len(others) == 1:
                found[table] = others[0]
            elif len(others) == 2 and node.tag in ROWS:  # as with a link to its parent
                inner = (self.named(each, host).get(table, ()) for each in node.find(*ROWS)[1:])
                found |= {} if any(others[1] in own for own in inner) else {table: others[0]}
        return found

    def _alike(self, keyed: Keyed, nodes: list[Node], place: Place, table: Table) -> Keyed:
        """Less those that are built otherwise, and the further siblings of one item."""
        others = [n for n, key in keyed.items() if not place.is_about(table, key)]
        if not others:
            return {}
        model = nodes[others[len(others) // 2]]
        like = [
            n for n in keyed if self.are_like(model, nodes[n], 0.25 if model.tag in ROWS else 0.4)
        ]
        if model.tag not in ROWS and (classes := set(model.get("class").split())):
            like = [n for n in like if not classes.isdisjoint(nodes[n].get("class").split())]
        like = like if len(others) > 1 else [n for n in like if n in others]
        repeated = {
            n for before, n in pairwise(like) if keyed[before] == keyed[n] and n - before < 3
        }
        is_paired = len(repeated) * 2 == len(like)
        return {n: keyed[n] for n in like if not (is_paired and n in repeated)}

    def _is_list(
        self,
        table: Table,
        found: dict[Place, Keyed],
        sequences: dict[Place, list[Node]],
        scope: Scope,
    ) -> bool:
        if not found or any(outer.table is table for outer in scope.chain[:-1]):
            return False
        total, longest = sum(map(len, found.values())), max(map(len, found.values()))
        distinct = sum(len({*keyed.values()}) for keyed in found.values())
        if distinct < 0.9 * total or not _read_the_same(found, sequences):
            return False
        strangers, like_strangers = 0, 0
        for place, keyed in found.items():
            nodes, host = sequences[place], place.visit.address.host
            model = nodes[next(iter(keyed))]
            rest = [x for n, x in enumerate(nodes) if n not in keyed and x.tag == model.tag]
            rest = [node for node in rest if node.find("td") or not node.find("th")]
            strangers += len(rest)
            like = (node for node in rest if self.are_like(model, node, 0.7))
            like_strangers += sum(table not in self.named(node, host) for node in like)
        if like_strangers * 2 > total or (model.tag == "td" and scope.outer):
            return False
        if longest == 1:
            keys = {key for keyed in found.values() for key in keyed.values()}
            is_open = any(table.rows[key].born for key in keys & table.rows.keys())
            is_open |= table.grows and (len(keys) > 1 or model.tag == "tr")
            is_open |= not scope.outer and all(scope.kind.words(place.visit) for place in found)
            return is_open and model.tag in ROWS and strangers <= total * (model.tag == "tr") // 2
        is_varied = len({len(keyed) for keyed in found.values()}) > 1
        return model.tag not in _INLINE or longest > 2 or is_varied

    def _are_hits(
        self, found: dict[Place, Keyed], sequences: dict[Place, list[Node]], scope: Scope, tag: str
    ) -> bool:
        """Whether they are the results of a search that goes through several tables."""
        if scope.outer or tag in _INLINE or not all(scope.kind.words(p.visit) for p in found):
            return False
        items = {p: _cut(sequences[p], tag)[1] for p in found}
        if tag not in ROWS and len({i[0].get("class") for own in items.values() for i in own}) > 1:
            return False
        is_mixed = any(len(items[p]) > len({*found[p].values()}) for p in found)
        hits = [is_hit(item, p, scope) for p in found for item in items[p] if item[0].find("a")]
        return is_mixed and sum(hits) * 3 > 2 * sum(map(len, items.values()))

    def _hits(self, nodes: list[Node], place: Place, tables: list[Table], tag: str) -> list[Unit]:
        """One run for each table. A result that names no row is lost."""
        (before, items, after), runs = _cut(nodes, tag), [Run(n, t) for n, t in enumerate(tables)]
        for item in items:
            for table, key in list(self._keys(item[0], place).items())[:1]:
                if key not in (run := runs[tables.index(table)]).keys:
                    run.items.append(item)
                    run.keys.append(key)
        return [*before, *(run for run in runs if run.items), *after]


def is_hit(item: Item, place: Place, scope: Scope) -> bool:
    words = scope.kind.words(place.visit).lower().split()
    return bool(words) and words[0][:5] in text_of(item).lower()


def _cut(nodes: list[Node], tag: str) -> tuple[list[Node], list[Item], list[Node]]:
    """Into items that each start with the tag, and what stands before and after them."""
    starts = [n for n, node in enumerate(nodes) if node.tag == tag]
    if not starts:
        return nodes, [], []
    end = starts[-1] + min((b - a for a, b in pairwise(starts)), default=1 + (tag == "dt"))
    return nodes[: starts[0]], [nodes[a:b] for a, b in pairwise([*starts, end])], nodes[end:]


def _read_the_same(found: dict[Place, Keyed], sequences: dict[Place, list[Node]]) -> bool:
    """Whether a row's item does not depend on whose page it is on, as a line of an order does."""
    said: dict[object, dict[object, str]] = defaultdict(dict)
    for place, keyed in found.items():
        for number, key in keyed.items() if place.row else ():
            if not place.visit.step and not place.visit.address.query:
                said[key][place.row] = sequences[place][number].words()
    repeated = [texts for texts in said.values() if len(texts) > 1]
    return sum(len({*texts.values()}) > 1 for texts in repeated) * 2 <= len(repeated)


def _tags(nodes: list[Node]) -> Gap:
    return tuple((node.tag, len(node.children) * (node.tag == "tr")) for node in nodes)


def _with_runs(nodes: list[Node], keyed: Keyed, table: Table, gaps: set[Gap]) -> list[Unit]:
    stretches: list[list[int]] = []
    for number in keyed:
        if not stretches or number - stretches[-1][-1] > LONGEST_GAP + 1:
            stretches.append([])
        stretches[-1].append(number)
    units: list[Unit] = []
    done = 0
    for numbers in stretches:
        bounds = _bounds(nodes, numbers, done, gaps)
        items = {keyed[n]: nodes[a:b] for n, (a, b) in zip(numbers, pairwise(bounds), strict=True)}
        units += [*nodes[done : bounds[0]], Run(0, table, list(items.values()), list(items))]
        done = bounds[-1]
    return [*units, *nodes[done:]]


def _bounds(nodes: list[Node], numbers: list[int], first: int, gaps: set[Gap]) -> list[int]:
    """Where items start. What follows each of them is its own, and anything else heads the next."""
    last = numbers[-1] + 1
    is_term = nodes[last - 1].tag == "dt" or any(map(_is_one_cell, nodes[last : last + 1]))
    usual = min(sorted(gaps), key=len, default=_tags(nodes[last : last + is_term]))
    ends = (_tags(nodes[number + 1 :][: len(usual)]) for number in numbers)
    tail = len(usual) * all(end == usual for end in ends)
    start = numbers[0]
    for head in (gap[tail:] for gap in sorted(gaps) if gap[tail:]):
        is_headed = numbers[0] - len(head) >= first and head[0][0]
        if is_headed and _tags(nodes[numbers[0] - len(head) : numbers[0]]) == head:
            start = numbers[0] - len(head)
    return [start, *(number + 1 + tail for number in numbers)]


def _is_one_cell(node: Node) -> bool:
    """Whether it spans its table, as a group's heading or a row's details do."""
    cells = [child for child in node.children if child.tag]
    return node.tag == "tr" and len(cells) == 1 and bool(cells[0].get("colspan"))
