"""The limits on a policy's CSS selectors, so that none can be slow."""

from typing import Any

from simdom.dom.css.matching import Matcher, Unusable
from simdom.dom.css.selector_trees import XmlTree

LONGEST_SELECTOR = 2000
MOST_PASSES = 24  # over the whole page
SPARE_VISITS = 50_000  # so that a small page takes a long selector


def matching(root: Any, selector: str) -> list[Any]:
    """The elements that match, in document order. Raises Unusable."""
    if len(selector) > LONGEST_SELECTOR:
        raise Unusable("it is too long")
    tree = XmlTree(root)
    return Matcher(tree, visits=SPARE_VISITS + MOST_PASSES * len(tree)).select(selector)
