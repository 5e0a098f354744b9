"""What the compiler takes for granted of a page's tree. One from a built file has to prove it."""

import re
from collections.abc import Iterator

from simdom.pack.trees import tree
from simdom.pack.trees.tree import (
    Branch,
    Element,
    Hole,
    Include,
    Let,
    Line,
    Live,
    Loop,
    Recur,
    Text,
)

DEEPEST = 10_000  # nodes inside one another, and levels of indentation

_PIECES = (str, Hole)
_NAMES = (str, Hole, Live, Branch, Loop, Let)
_CHILDREN = (Element, Text, Branch, Loop, Let, Include, tree.Slot, Recur)
_PART = re.compile("part [0-9]")

Run = tuple[list[tree.Node], tuple[type, ...]]  # nodes, and the kinds that may stand there


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def count_elements(page: tree.Page) -> int:
    """Raises ValueError if the page is not sound."""
    count, named = 0, set[int | None]()
    runs = [(page.root, _CHILDREN), *_runs_of_line(page.title)]
    waiting: list[tuple[tree.Node, tuple[type, ...], int, tuple[str, ...]]] = [
        (node, kinds, 0, ()) for nodes, kinds in runs for node in reversed(nodes)
    ]
    while waiting:
        node, kinds, level, files = waiting.pop()
        require(isinstance(node, kinds), "a node is out of place")
        depth = getattr(node, "depth", 0)
        require(0 <= depth <= DEEPEST and level <= DEEPEST, "a depth is out of range")
        match node:
            case str() | Hole():
                continue
            case Element():
                require(node.index == count, "a page's elements are out of order")
                count += 1
                named.update((node.target, node.form))
            case Live():
                named.add(node.element)
            case Include():
                files = (*files, node.file)
            case Recur():
                require(node.file.text in files, "a file recurs outside itself")
        for nodes, inner in reversed(list(_runs(node, kinds))):
            waiting += [(child, inner, level + 1, files) for child in reversed(nodes)]
    is_known = all(index is None or 0 <= index < count for index in named)
    require(count and is_known, "a page refers to an element that it lacks")
    return count


def _runs(node: tree.Node, kinds: tuple[type, ...]) -> Iterator[Run]:
    if isinstance(node, Element):
        yield node.name, _NAMES
        yield from ((pieces, _PIECES) for pieces in node.attributes.values())
    elif isinstance(node, Text):
        yield node.pieces, _PIECES
    for line in (*getattr(node, "lines", ()), *getattr(node, "closing", ())):
        yield from _runs_of_line(line)
    yield [*getattr(node, "children", ()), *getattr(node, "otherwise", ())], kinds


def _runs_of_line(line: Line) -> Iterator[Run]:
    require(0 <= line.depth <= DEEPEST, "a depth is out of range")
    for switch in (*line.when, *(name for state in line.properties for name in state.when)):
        require(not switch.startswith("part ") or _PART.fullmatch(switch), "a part is unknown")
    yield [*line.name, *line.echo, *(line.unless_in or ())], _NAMES
    for state in line.properties:
        yield [*(state.value or ()), *(state.needs or ())], _NAMES
