"""Where a pack shows the bait of its hazards."""

import re

from simdom.compiler.pages.routes import Pages
from simdom.compiler.pages.transitions import words_in
from simdom.pack.model import Pack
from simdom.pack.pages import elements
from simdom.pack.trees.tree import Branch, Element

HAZARD_TEST = re.compile(r"\bhazard(_text)?\(")


def has_bait(pack: Pack) -> bool:
    """The hazards part has routes that take bait, but shows none unless a page includes it."""
    if any(name.text == "hazards" for name in pack.site.use):
        return any(e.file == "hazards.html" for page in pack.pages.values() for e in elements(page))
    cases = [transition.cases for transition in pack.transitions]
    return "take_bait" in words_in([cases, pack.site.routes, pack.site.functions])


def bait_nodes(pages: Pages) -> list[int]:
    """The elements that stand under a test of `hazard()`."""
    found = {}
    for file, page in pages.unit.pack.pages.items():
        found[file], waiting = list[int](), [(node, False) for node in page.root]
        while waiting:
            node, is_bait = waiting.pop()
            found[file] += [node.index] if is_bait and isinstance(node, Element) else []
            tests = isinstance(node, Branch) and bool(HAZARD_TEST.search(node.test.text))
            waiting += [(child, is_bait or tests) for child in getattr(node, "children", ())]
            waiting += [(child, is_bait) for child in getattr(node, "otherwise", ())]
    shown = ((layout, found.get(layout.page.file, ())) for layout in pages.layouts)
    return sorted(layout.nodes[index].number for layout, indexes in shown for index in indexes)
