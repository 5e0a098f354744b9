"""An element's children, whatever loops, branches and includes they stand in."""

from collections.abc import Iterator

from simdom.pack.trees.tree import Element, Node, Recur, Text


def flattened(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, Element | Text | Recur):
            yield node
        else:
            yield from flattened([*getattr(node, "children", ()), *getattr(node, "otherwise", ())])
