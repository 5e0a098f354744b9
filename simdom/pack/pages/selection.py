"""CSS selectors, matched against a page as it is written."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from lxml import etree

from simdom.dom.css.matching import Matcher, Unusable
from simdom.dom.css.selector_trees import XmlTree
from simdom.dom.marks import words
from simdom.pack.trees.tree import Element, Hole, Node, Page, Text

_NOT_IN_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_INDEX = "simdom-index"


def elements(page: Page) -> list[Element]:
    """Every element, in index order."""
    return [node for node, _ in _walk(page) if isinstance(node, Element)]


class _IndexedTree(XmlTree):
    """A pack tries hundreds of selectors on every page, and most match nothing there."""

    def __init__(self, root: Any) -> None:
        super().__init__(root)
        self._named: dict[str, list[Any]] = {}
        for element in root.iter("*"):
            classes = words(element.get("class", ""))
            for key in {"#" + element.get("id", ""), *(f".{name}" for name in classes)}:
                self._named.setdefault(key, []).append(element)

    def candidates(self, key: str) -> Iterable[Any]:
        return self._named.get(key, ()) if key[0] in "#." else super().candidates(key)


class Selectable:
    """Every branch is present and each loop's body stands once.

    A hole reads as its own source, so `[href^="/product/"]` and the plain words of a class match.
    An attribute that is a switch counts as present.
    """

    def __init__(self, page: Page) -> None:
        mirrors: dict[int, Any] = {}
        for node, parent in _walk(page):
            if isinstance(node, Element):
                mirrors[node.index] = _mirror(node)
                if parent:
                    mirrors[parent.index].append(mirrors[node.index])
            elif parent:
                holder = mirrors[parent.index]
                holder.text = (holder.text or "") + _spell(node.pieces)
        self._matcher = Matcher(_IndexedTree(mirrors[0]))
        self._found: dict[str, list[int]] = {}  # shared expert rules ask again at every use

    def select(self, selector: str) -> list[int]:
        """The indexes of the matching elements, in order. Raises ValueError for a bad selector."""
        if selector not in self._found:
            try:
                found = self._matcher.select(selector)
            except Unusable as error:
                raise ValueError(f"{selector!r} is not a valid CSS selector ({error})") from None
            self._found[selector] = [int(mirror.get(_INDEX)) for mirror in found]
        return list(self._found[selector])


def _walk(page: Page) -> Iterator[tuple[Element | Text, Element | None]]:
    """Elements and texts in document order, each with its parent element."""
    stack: list[tuple[Node, Element | None]] = [(node, None) for node in reversed(page.root)]
    while stack:
        node, parent = stack.pop()
        if isinstance(node, Element | Text):
            yield node, parent
        inside = [*getattr(node, "children", ()), *getattr(node, "otherwise", ())]
        owner = node if isinstance(node, Element) else parent
        stack += [(child, owner) for child in reversed(inside)]


def _mirror(element: Element) -> Any:
    mirror = etree.Element(element.tag.lower() if _NAME.fullmatch(element.tag) else "unknown")
    values = {name: _spell(pieces) for name, pieces in element.attributes.items()}
    for name, value in (dict.fromkeys(element.switches, "") | values).items():
        if _NAME.fullmatch(name):
            mirror.set(name.lower(), value)
    mirror.set(_INDEX, str(element.index))
    return mirror


def _spell(pieces: list[Node]) -> str:
    """A hole is written without white space, so that it adds no word to a class."""
    spelt = (
        "{{" + "".join(piece.code.text.split()) + "}}" if isinstance(piece, Hole) else str(piece)
        for piece in pieces
    )
    return _NOT_IN_TEXT.sub("\ufffd", "".join(spelt))
