"""How much two pages, or two elements, are built alike."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from simdom.recreate.evidence.forms import CONTROLS
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page
from simdom.recreate.widgets.marks import is_added

LARGEST_FOLDED = 6000  # elements; a larger page is only replayed
FRAME_SHARE = 0.8  # of the structures, for a part to belong to the site's frame
SLACK = 4  # parts by which pages with next to no content of their own may differ
_DIGITS = re.compile(r"\d+")


def _parts(page: Page) -> frozenset[int]:
    """Its paths of tags, each with its last element's first class. Rows count once."""
    parts, pending = set(), [(page.body, 0)]
    while pending:
        node, above = pending.pop()
        path = hash((above, node.tag))
        parts.add(hash((path, _DIGITS.sub("", node.get("class").partition(" ")[0]))))
        pending += [(child, path) for child in node.children if child.tag and not is_added(child)]
    return frozenset(parts)


def _subjects(page: Page) -> frozenset[str]:
    """The names of its fields and of its tables' columns, which say what it is about."""
    fields = (n.get("name") for n in page.body.find(*CONTROLS) if n.get("type") != "hidden")
    rows = (row for table in page.body.find("thead") for row in table.find("th"))
    return frozenset(_DIGITS.sub("", name) for name in (*fields, *(n.words() for n in rows)))


class Structures:
    """Compares pages by their content: what is left once the site's frame is taken away."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self._parts, self._subjects = cache(_parts), cache(_subjects)
        sorts = {self._parts(page): page for page in pages if page.size <= LARGEST_FOLDED}
        counts = Counter[object](part for parts in sorts for part in parts)
        counts.update(name for page in sorts.values() for name in self._subjects(page))
        least = max(FRAME_SHARE * len(sorts), 3)
        self._frame = {part for part, count in counts.items() if count >= least}

    def _compare(self, first: Page, second: Page) -> tuple[int, int, int]:
        """How many parts they share, and the fewer and the more that only one has."""
        ours, theirs = self._parts(first), self._parts(second)
        fewer, more = sorted((len(ours - theirs), len(theirs - ours)))
        return len((ours & theirs) - self._frame) + SLACK, fewer, more

    def are_related(self, first: Page, second: Page) -> bool:
        """Whether one may be the other with parts left out, as a list with no rows is."""
        shared, fewer, _ = self._compare(first, second)
        return shared >= fewer

    def are_alike(self, first: Page, second: Page) -> bool:
        if max(first.size, second.size) > LARGEST_FOLDED:
            return False
        shared, fewer, more = self._compare(first, second)
        return shared >= 2 * fewer + more / 2

    def have_one_subject(self, first: Page, second: Page, may_lack: bool = True) -> bool:
        """With `may_lack`, one may have no fields or columns at all, as an empty list has not."""
        ours, theirs = (self._subjects(page) - self._frame for page in (first, second))
        shared, fewer = len(ours & theirs), min(len(ours - theirs), len(theirs - ours))
        is_bare = may_lack and not (ours and theirs)
        return is_bare or (shared >= 3 * fewer and shared >= 2 * len(ours ^ theirs))


def shape(node: Node, depth: int = 3) -> frozenset[str]:
    """The paths of tags near the top of an element."""
    inner = (shape(child, depth - 1) for child in node.children if child.tag and depth)
    return frozenset([node.tag, *(f"{node.tag}/{path}" for paths in inner for path in paths)])


def overlap(first: frozenset, second: frozenset) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0
