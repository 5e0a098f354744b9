"""Finding the lists in each tree, and the row that each of their items shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from simdom.recreate.evidence.forms import kind_of
from simdom.recreate.evidence.likeness import overlap, shape
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.singlepage.mentions import Mention, Mentions
from simdom.recreate.singlepage.model import ITEM, LOOP, Tree
from simdom.recreate.singlepage.tables import Row, Table

LEAST_WEIGHT, LEAD = 1.5, 1.5  # of the cells that an item shows, and over those of any other row
LARGEST_LONE = 150  # nodes
_ROWS = ("tr", "li", "row", "listitem", "option")
_NO_ROWS = ("", "th", "td", "thead", "tab", "columnheader", "cell", "gridcell", "dt", "dd", "label")
_UNTYPED = ("checkbox", "radio", "submit", "button")


class Run(NamedTuple):
    """Siblings that each show a row of one table. `spot` is equal for that list in all trees."""

    parent: Node
    spot: object
    table: Table
    items: dict[Node, Row]
    weight: float


def _first_class(node: Node) -> str:
    return "".join(node.get("class").split()[:1]).rstrip("0123456789")


class Lists:
    """Puts a loop's node round each list, and an item's round each row."""

    def __init__(self, trees: Iterable[Tree], mentions: Mentions) -> None:
        self._mentions, self._shown = mentions, dict[Node, set[Mention]]()
        runs = {tree: list(self._runs(tree)) for tree in trees}
        found = [run for own in runs.values() for run in own]
        known: dict[object, set[frozenset[str]]] = defaultdict(set)
        for run in found:
            if len(run.items) > 1 or _is_lone_row(run):
                known[run.spot, run.table].update(shape(item, 2) for item in run.items)
        self._between = {(run.spot, _likeness(node)) for run in found for node in _between(run)}
        for tree, own in runs.items():
            best: dict[Node, Run] = {}
            for run in sorted(own, key=lambda run: (len(run.items), run.weight)):
                own_shape = shape(next(iter(run.items)), 2)
                if any(overlap(own_shape, each) > 0.5 for each in known[run.spot, run.table]):
                    best[run.parent] = run
            self._wrap_all(tree, tree.body, best, ())

    def _runs(self, tree: Tree) -> Iterator[Run]:
        runs: list[Run] = []
        self._gather(tree.body, 0, runs)
        return iter(runs)

    def _gather(self, node: Node, spot: int, runs: list[Run]) -> set[Mention]:
        """Gives the cells that the node shows."""
        mentions = self._mentions
        if not node.tag:
            return set(mentions.in_text(node.text))
        shown = set(mentions.in_address(node.get("href")))
        for name in ("value", "aria-label", "title", "alt"):
            shown.update(mentions.in_text(node.get(name)) if node.get(name) else ())
        spot = hash((spot, node.tag))
        self._shown[node] = shown
        candidates: dict[tuple[Table, str], dict[Node, tuple[Row, float]]] = defaultdict(dict)
        for child in node.children:
            shown |= (own := self._gather(child, spot, runs))
            if own and child.tag not in _NO_ROWS and child.get("role") not in _NO_ROWS[1:]:
                for row, weight in _rows_shown(frozenset(own)):
                    candidates[row.table, child.tag][child] = row, weight
        for (table, tag), items in candidates.items():
            rows = _alike({child: row for child, (row, _) in items.items()})
            counts = Counter(rows.values())
            is_list = 3 * len(counts) > 2 * len(rows)
            rows = {child: row for child, row in rows.items() if counts[row] == 1}
            like = sum(child.tag == tag for child in node.children)
            is_list = is_list and (like < 5 or 2 * len(items) >= like)
            if is_list and rows and not _is_form(rows, table):
                weight = sum(items[child][1] for child in rows)
                runs.append(Run(node, (spot, _first_class(node), tag), table, rows, weight))
        return shown

    def _wrap_all(
        self, tree: Tree, node: Node, runs: dict[Node, Run], outer: tuple[Table, ...]
    ) -> None:
        run = runs.get(node)
        run = run if run and run.table not in outer else None
        for child in node.children:
            inside = (*outer, run.table) if run and child in run.items else outer
            self._wrap_all(tree, child, runs, inside)
        if run:
            self._wrap(tree, run)

    def _with_doubtful(self, run: Run) -> dict[Node, Row]:
        """Among items of a table, one that is like them shows the likeliest of its other rows."""
        items, model = dict(run.items), next(iter(run.items))
        for child in run.parent.children:
            if child not in items and child.tag and _is_like(child, model):
                weights = _weights(self._shown[child])[run.table]
                free = [row for row in weights if row not in items.values() and weights[row] >= 1]
                items |= {child: max(free, key=lambda r: (weights[r], r.key))} if free else {}
        return {child: items[child] for child in run.parent.children if child in items}

    def _wrap(self, tree: Tree, run: Run) -> None:
        """What stands between two items, such as a rule or a row's details, goes with the first."""
        children = run.parent.children
        run = run._replace(items=self._with_doubtful(run))
        start, end = (children.index(item) for item in (next(iter(run.items)), [*run.items][-1]))
        while end + 1 < len(children) and (run.spot, _likeness(children[end + 1])) in self._between:
            end += 1
        loop, strays = Node(LOOP), []
        for child in children[start : end + 1]:
            if child in run.items:
                loop.children.append(Node(ITEM, None, [child]))
                tree.rows[loop.children[-1]] = run.items[child]
            elif child.tag and _is_like(child, loop.children[0].children[0]):
                strays.append(child)
            else:
                loop.children[-1].children.append(child)
        tree.tables[loop] = run.table
        children[start : end + 1] = [loop, *strays]


def _weights(mentions: Iterable[Mention]) -> dict[Table, dict[Row, float]]:
    values: dict[tuple[Row, str], float] = {}
    for each in mentions:
        weight = 2 if each.names_row else each.share
        values[each.row, each.value] = max(weight, values.get((each.row, each.value), 0))
    weights: dict[Table, dict[Row, float]] = defaultdict(lambda: defaultdict(float))
    for (row, _), weight in values.items():
        weights[row.table][row] += weight
    return weights


@lru_cache(maxsize=1 << 14)
def _rows_shown(mentions: frozenset[Mention]) -> list[tuple[Row, float]]:
    """For each table, the row that stands out among these cells, if one does."""
    found = []
    for rows in _weights(mentions).values():
        (row, weight), *others = sorted(rows.items(), key=lambda pair: -pair[1])[:2]
        if row.table.key_field and weight >= max(LEAST_WEIGHT, *(LEAD * w for _, w in others), 0):
            found.append((row, weight))
    return found


def _likeness(node: Node) -> object:
    return node.tag, _first_class(node), shape(node, 1)


def _is_like(first: Node, second: Node) -> bool:
    return first.tag == second.tag and overlap(shape(first, 2), shape(second, 2)) >= 0.5


def _alike(items: dict[Node, Row]) -> dict[Node, Row]:
    if len(items) < 2:
        return items
    usual = Counter(shape(node, 2) for node in items).most_common(1)[0][0]
    return {node: row for node, row in items.items() if overlap(shape(node, 2), usual) >= 0.4}


def _between(run: Run) -> list[Node]:
    children, items = run.parent.children, list(run.items)
    inside = children[children.index(items[0]) : children.index(items[-1])]
    return [n for n in inside if n not in run.items and not (n.tag and _is_like(n, items[0]))]


def _is_form(items: dict[Node, Row], table: Table) -> bool:
    """Whether they are the fields of a form that a schema describes, and no rows of data."""
    if len(items) < 2:
        return False
    fields = (
        [n for n in item.find("input", "textarea") if kind_of(n) not in _UNTYPED] for item in items
    )
    has_fields = 2 * sum(map(bool, fields)) > len(items)
    return has_fields and all(len(row.versions) == 1 for row in table.rows.values())


def _is_lone_row(run: Run) -> bool:
    """Whether it is the only row of a list that was never seen with more."""
    item = next(iter(run.items))
    others = (n for n in run.parent.children if n is not item and n.tag == item.tag)
    is_row = item.tag in _ROWS or item.get("role") in _ROWS
    is_row = is_row and not item.find("th") and len(list(item.walk())) < LARGEST_LONE
    is_data = len(run.table.rows) > 1 or run.weight > 2
    return is_row and is_data and run.weight >= 2 and all(n.find("th") for n in others)
