"""Which runs of bare white space Chromium keeps in the tree, where they part the words of a name.

It drops a space whenever a neighbour seems to supply one, and it takes anything without a box for
such a neighbour. So `<b>a</b> <!----><b>b</b>` is named `ab`.
"""

from simdom.dom.css.flow import is_atomic
from simdom.dom.html.nodes import Comment, Element, Node, Text
from simdom.dom.marks import SPACE

_MAX_STEPS = 4
_CELLS = ("cell", "columnheader", "gridcell", "rowheader")


class Spaces:
    def __init__(self) -> None:
        self._places: dict[Node, int] = {}

    def matters(self, space: Text, parent: Element) -> bool:
        sides = [(self._beside(space, parent, step), step) for step in (-1, 1)]
        return all(found and not self._separates(*found, step, 0) for found, step in sides)

    def open_sides(self, element: Element) -> tuple[bool, bool]:
        """Whether it would let a space before it be kept, and one after it."""
        parent = element.parent or element
        return not self._separates(element, parent, 1, 0), not self._separates(
            element, parent, -1, 0
        )

    def _beside(self, node: Node, parent: Element, step: int) -> tuple[Node, Element] | None:
        """The nearest sibling of the node or of an ancestor, with its parent."""
        while True:
            if node not in self._places:
                self._places |= {child: place for place, child in enumerate(parent.children)}
            place = self._places.get(node, -2) + step
            if 0 <= place < len(parent.children):
                sibling = parent.children[place]
                parted = isinstance(node, Text) and isinstance(sibling, Text)
                return Comment() if parted else sibling, parent
            if parent.parent is None:
                return None
            node, parent = parent, parent.parent

    def _separates(self, node: Node, parent: Element, step: int, steps: int) -> bool:
        if steps > _MAX_STEPS:
            return False
        if isinstance(node, Text):
            edge = (node.shown or "")[: step if step > 0 else None][-1:]
            return not node.data.strip(SPACE) or edge in SPACE
        if not isinstance(node, Element) or not node.boxed or node.is_html("br"):
            return True
        if not node.style.is_inline or node.token("role") in _CELLS:
            return True
        if is_atomic(node) or node.is_html("wbr"):
            return node.tag not in ("img", "::image", "wbr")
        boxes = [child for child in node.with_generated() if _has_box(child)]
        if boxes:
            return self._separates(boxes[0 if step > 0 else -1], node, step, steps + 1)
        further = None if node.tag.startswith("::") else self._beside(node, parent, step)
        return further is not None and self._separates(*further, step, steps + 1)


def _has_box(node: Node) -> bool:
    return isinstance(node, Text) or (isinstance(node, Element) and node.boxed)
