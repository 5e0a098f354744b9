"""Boundaries and marks, folded back into the blocks and holes that they stand for."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from simdom.dom.accessibility.shadow import DateLimit
from simdom.dom.accessibility.values import Value
from simdom.dom.html import nodes as dom
from simdom.dom.marks import Marks, has_marks
from simdom.pack.pages.attributes import date_limit_hole
from simdom.pack.trees import tree


class Nesting:
    def __init__(self, marks: Marks) -> None:
        self._marks = marks

    def _nest(self, items: Iterable[object], depth: int | None) -> list[tree.Node]:
        """Fold what stands between boundaries into blocks. `depth` is None inside a name."""
        stack: list[list[tree.Node]] = [[]]
        blocks: list[Any] = []
        for item in items:
            if isinstance(item, dom.Comment):
                continue
            if not isinstance(item, dom.Boundary):
                stack[-1].append(self._leaf(item, depth or 0))
            elif depth is None and isinstance(
                item.block.meaning, tree.Include | tree.Slot | tree.Recur
            ):
                continue
            elif item.edge == "open":
                blocks.append(_fresh(item.block.meaning, depth or 0))
                stack.append(getattr(blocks[-1], "children", []))
            elif item.edge == "otherwise":
                stack[-1] = blocks[-1].otherwise
            else:
                stack.pop()
                block = blocks.pop()
                if depth is not None or block.children or getattr(block, "otherwise", None):
                    stack[-1].append(block)
        return stack[0]

    def _leaf(self, item: object, depth: int) -> tree.Node:
        if isinstance(item, Value):
            form: Any = item.form
            return tree.Live(item.control.index, form, otherwise=self._name(item.otherwise))
        if isinstance(item, DateLimit):
            return date_limit_hole(item, self._marks)
        assert isinstance(item, str | tree.Hole)
        return item

    def pieces(self, text: str) -> list[tree.Node]:
        if not has_marks(text):
            return [text] if text else []
        return self._nest(self._marks.split(text), None)

    def _name(self, text: str) -> list[tree.Node]:
        return self.pieces(text.strip())


def _fresh(block: Any, depth: int) -> Any:
    """An empty copy, since one block may appear in the page and in several names."""
    if isinstance(block, tree.Recur):
        return replace(block, depth=depth)
    if isinstance(block, tree.Include):
        return replace(block, children=[], depth=depth)
    if isinstance(block, tree.Branch | tree.Loop):
        return replace(block, children=[], otherwise=[])
    return replace(block, children=[])
