"""The two kinds of tree that selectors are matched on."""

from collections.abc import Iterable, Mapping
from operator import attrgetter, methodcaller
from typing import Any, Protocol

from lxml import etree

from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Element, Text, text_content

_WITH_ID = etree.XPath("//*[@id = $name]")
_WITH_CLASS = etree.XPath("//*[contains(@class, $name)]")


class Tree(Protocol):
    """Its elements are hashable, and have a `tag`."""

    quirks: bool  # ids and classes match in any case

    def parent(self, element: Any, /) -> Any: ...

    def children(self, element: Any, /) -> list[Any]: ...

    def attributes(self, element: Any, /) -> Mapping[str, str]: ...

    def text(self, element: Any, /) -> str: ...

    def is_empty(self, element: Any, /) -> bool: ...

    def is_open(self, element: Any, /) -> bool: ...

    def candidates(self, key: str, /) -> Iterable[Any]:
        """In document order, at least those that have this `#id`, `.class` or tag, or `*`."""


class DocumentTree:
    """A parsed page, as stylesheets see it."""

    parent = staticmethod(attrgetter("parent"))
    children = staticmethod(methodcaller("elements"))
    attributes = staticmethod(attrgetter("attributes"))

    def __init__(self, document: Document) -> None:
        self._document, self.quirks = document, document.quirks

    def text(self, element: Element) -> str:
        return text_content(element, self._document.marks)

    def is_empty(self, element: Element) -> bool:
        return not any(isinstance(child, Element | Text) for child in element.children)

    def is_open(self, element: Element) -> bool:
        return element.tag in ("details", "dialog") and self._document.is_open(element)

    def candidates(self, key: str) -> Iterable[Element]:
        return self._document.elements


class XmlTree:
    """An lxml tree: a template as it is written."""

    quirks = False
    parent = staticmethod(methodcaller("getparent"))
    attributes = staticmethod(attrgetter("attrib"))

    def __init__(self, root: Any) -> None:
        self._root = root

    def children(self, element: Any) -> list[Any]:
        return list(element.iterchildren("*"))

    def text(self, element: Any) -> str:
        return str(element.xpath("string()"))

    def is_empty(self, element: Any) -> bool:
        return not len(element) and not element.text

    def is_open(self, element: Any) -> bool:
        return "open" in element.attrib

    def candidates(self, key: str) -> Iterable[Any]:
        if key[0] in "#.":
            return (_WITH_ID if key[0] == "#" else _WITH_CLASS)(self._root, name=key[1:])
        return self._root.iter(key)
