"""The parts of every page that change on signing in, for pages recorded in one state only."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from simdom.recreate.evidence.nodes import Node, directed
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Visit

LARGEST = 120  # nodes in such a part
MOST_PAGES = 60
_PARTS = ("ul", "div", "nav", "span", "header")

Mark = tuple[str, str, str, str]


def _mark(node: Node) -> Mark:
    return node.tag, node.get("id"), node.get("class"), node.words()


def _is_small(node: Node) -> bool:
    return (
        node.tag in _PARTS and bool(node.children) and not any(islice(node.walk(), LARGEST, None))
    )


def _differing(first: Node, second: Node) -> Iterator[tuple[Node, Node]]:
    """The smallest elements whose children are not the same elements, link for link."""
    ours, theirs = ([(c.tag, c.get("id")) for c in n.children] for n in (first, second))
    has_links = any(child.tag in ("a", "li") for child in first.children)
    if ours == theirs and not has_links:
        for pair in zip(first.children, second.children, strict=True):
            yield from _differing(*pair)
    elif first.words() != second.words():
        if _is_small(first) and _is_small(second):
            yield first, second
        else:
            named = {child.get("id"): child for child in second.children if child.get("id")}
            for child in first.children:
                yield from (
                    _differing(child, named[child.get("id")]) if child.get("id") in named else ()
                )


class Chrome:
    def __init__(self, timeline: Timeline) -> None:
        self._others: dict[tuple[Mark, bool], Node] = {}
        sides = [
            [v for v in timeline.visits if v.page and bool(v.account) == on][:MOST_PAGES]
            for on in (False, True)
        ]
        signed_out = {visit.address.path: visit for visit in sides[0]}
        seen: dict[tuple[Mark, bool], set[object]] = defaultdict(set)
        for visit in (*sides[0], *sides[1]) if all(sides) else ():
            assert visit.page
            for node in filter(_is_small, visit.page.body.walk()):
                seen[_mark(node), bool(visit.account)].add(visit.address)
        for visit in sides[1] if sides[0] else ():
            other = signed_out.get(visit.address.path, sides[0][0])
            assert visit.page and other.page
            for out, on in _differing(other.page.body, visit.page.body):
                marks = ((_mark(out), False), (_mark(on), True))
                if all(len(seen[m, side]) > 1 and not seen[m, not side] for m, side in marks):
                    self._others.setdefault(marks[0], on)
                    self._others.setdefault(marks[1], out)

    def forget(self) -> None:
        self._others.clear()

    def for_both(self, body: Node, visits: list[Visit]) -> Node:
        """The body of these visits, changing with `account` though they were all in one state."""
        sides = {bool(visit.account) for visit in visits if visit.page}
        return self._changed(body, sides.pop())[0] if self._others and len(sides) == 1 else body

    def _changed(self, node: Node, side: bool) -> list[Node]:
        if _is_small(node) and (other := self._others.get((_mark(node), side))):
            on, out = (node, other) if side else (other, node)
            return [directed("s-if", "account", [on]), directed("s-if", "not account", [out])]
        if not node.children or node.tag in ("p", "a", "table"):
            return [node]
        return [node.holding([n for child in node.children for n in self._changed(child, side)])]
