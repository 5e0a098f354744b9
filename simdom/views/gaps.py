"""Which of a template's white space Chromium prints, as a line with no text.

That depends on what is beside it. Where a loop, a branch or a design's order decides this, each of
the parent's children tells the engine what kind of side it has.
"""

from collections.abc import Iterator

from simdom.engine.browser.elements import Spacing
from simdom.pack.trees.blocks import flattened
from simdom.pack.trees.designed import Shuffle
from simdom.pack.trees.tree import Element, Line, Node, Text


def is_space(line: Line) -> bool:
    return line.part in ("blank", "gap") and not line.spelled


def _is_open(neighbour: Node | None, side: str) -> bool | None:
    """None where only an episode can tell."""
    if not isinstance(neighbour, Element):
        return None
    return getattr(neighbour, side) and (None if "hidden" in neighbour.switches else True)


def _spaces(nodes: list[Node], is_shuffled: bool = False) -> Iterator[tuple[Text, bool | None]]:
    """Each, and whether it has a line. A shuffle keeps white space with what it follows."""
    for before, node, after in zip([None, *nodes], nodes, [*nodes[1:], None], strict=False):
        if isinstance(node, Text) and any(map(is_space, node.lines)):
            following = None if is_shuffled else after
            sides = _is_open(before, "open_after"), _is_open(following, "open_before")
            is_kept = node.lines[0].part == "blank"
            yield node, (is_kept if False in sides else None if None in sides else True)
        elif not isinstance(node, Element):
            for part in ("children", "otherwise"):
                yield from _spaces(getattr(node, part, []), isinstance(node, Shuffle))


class Gaps:
    """Nodes are known by identity."""

    def __init__(self) -> None:
        self._printed: dict[int, bool | None] = {}
        self._parents: set[int] = set()
        self._children: set[int] = set()

    def read(self, parent: Element) -> None:
        spaces = {id(text): is_printed for text, is_printed in _spaces(parent.children)}
        for text in parent.children[:1] + parent.children[-1:]:  # beside what is outside the parent
            if isinstance(text, Text) and id(text) in spaces:
                spaces[id(text)] = text.lines[0].part == "blank"
        self._printed |= spaces
        if None in spaces.values():
            self._parents.add(id(parent))
            self._children.update(map(id, flattened(parent.children)))

    def is_printed(self, text: Text) -> bool | None:
        return self._printed.get(id(text), False)

    def at_start(self, element: Element) -> list[Spacing]:
        marks = [Spacing.OPEN_START] * (id(element) in self._children and element.open_before)
        return marks or [Spacing.CLOSED] * (id(element) in self._parents)

    def at_end(self, node: Element | Text) -> list[Spacing]:
        if id(node) not in self._children:
            return []
        if isinstance(node, Element):
            return [Spacing.OPEN_END if node.open_after else Spacing.CLOSED]
        return [] if self.is_printed(node) is None else [Spacing.CLOSED]
