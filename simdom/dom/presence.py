"""Which of BrowserGym's lines WebArena has too.

It drops what has no size or lies off the page. And it leaves the page unmarked, so Chromium ignores
some elements that BrowserGym's attributes make it keep.
"""

from enum import IntEnum

from simdom.dom.accessibility.roles import is_exposed
from simdom.dom.aria.boxes import Boxes
from simdom.dom.aria.styles import Styles
from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Boundary, Element, Text
from simdom.dom.marks import has_marks, words

_OWNERS = {  # a presentational element's own parts are presentational too
    "li": ("ul", "ol", "menu"),
    **dict.fromkeys(("thead", "tbody", "tfoot"), ("table",)),
    "tr": ("table", "thead", "tbody", "tfoot"),
    **dict.fromkeys(("td", "th"), ("tr",)),
}


class Presence(IntEnum):
    ABSENT = 0
    IF_FILLED = 1  # it has a size only while the template puts something in it
    PRESENT = 2


def _is_presentational(element: Element) -> bool:
    written, parent = words(element.token("role"))[:1], element.parent
    if written:
        return written[0] in ("none", "presentation") and not is_exposed(element)
    is_part = parent is not None and parent.tag in _OWNERS.get(element.tag, ())
    return bool(parent and is_part and _is_presentational(parent) and not is_exposed(element))


def _is_ignored(element: Element) -> bool:
    is_plain = not (element.has("role") or element.get("title") or is_exposed(element))
    is_decoration = element.tag == "img" and element.attributes.get("alt") == ""
    return _is_presentational(element) or (is_plain and (is_decoration or element.tag == "tbody"))


def _varies(element: Element) -> bool:
    return any(
        isinstance(child, Boundary)
        or (isinstance(child, Text) and has_marks(child.data))
        or (isinstance(child, Element) and child.guard is not None)
        for inner in (element, *element.descendants())
        for child in inner.children
    )


class Presences:
    def __init__(self, document: Document) -> None:
        Styles(document)
        self._is_live, self._boxes = document.live, Boxes()
        self._off_page: set[Element] = set()
        self._indented: set[Element] = set()  # those whose text is pushed off the page
        for element in document.elements:
            self._place(element)

    def _place(self, element: Element) -> None:
        values, style = element.style.values, element.style
        is_placed = values.get("position", "static") != "static"
        is_moved = values.get("margin-left") or (
            is_placed and (values.get("left") or values.get("top"))
        )
        is_in_line = style.is_inline and element.parent in self._indented
        if is_moved or element.parent in self._off_page or is_in_line:
            self._off_page.add(element)
        elif values.get("text-indent") and style.display != "inline":
            self._indented.add(element)

    def of(self, element: Element) -> Presence:
        if element in self._off_page or _is_ignored(element):
            return Presence.ABSENT
        if self._boxes.has_box(element):
            return Presence.PRESENT
        may_grow = self._is_live and self._boxes.may_grow(element) and _varies(element)
        return Presence.IF_FILLED if may_grow else Presence.ABSENT

    def may_end_in_space(self, element: Element) -> bool:
        """Whether it is a block in which the template decides if a space is the last thing."""
        return self._is_live and element.style.display != "inline" and _varies(element)

    def shows_text(self, parent: Element) -> bool:
        is_away = parent in self._off_page or parent in self._indented
        return not is_away and parent.style.values.get("font-size") is not False
