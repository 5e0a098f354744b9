"""How much two pages, or two elements, are built alike."""

from collections import Counter
from functools import lru_cache

from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page

LARGEST_FOLDED = 6000  # elements; a larger page is only replayed
_ROWS = ("li", "tr", "option")


@lru_cache(maxsize=4096)
def skeleton(page: Page) -> Counter[int]:
    """A count of its paths of tags, in which rows count once however often they repeat."""
    paths: Counter[int] = Counter()
    pending = [(page.body, 0, False)]
    while pending:
        node, above, in_row = pending.pop()
        path, in_row = hash((above, node.tag)), in_row or node.tag in _ROWS
        paths[path] = 1 if in_row else paths[path] + 1
        pending += [(child, path, in_row) for child in node.children if child.tag]
    return paths


def alike(first: Page, second: Page, least: float = 0.8, frame: Counter[int] | None = None) -> bool:
    """`frame` is what to leave out of their skeletons, as being on every page."""
    if max(first.size, second.size) > LARGEST_FOLDED:
        return False
    ours, theirs = (skeleton(page) - frame if frame else skeleton(page) for page in (first, second))
    return (ours & theirs).total() >= least * (ours | theirs).total()


def shape(node: Node, depth: int = 3) -> frozenset[str]:
    """The paths of tags near the top of an element."""
    inner = (shape(child, depth - 1) for child in node.children if child.tag and depth)
    return frozenset([node.tag, *(f"{node.tag}/{path}" for paths in inner for path in paths)])


def overlap(first: frozenset, second: frozenset) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0
