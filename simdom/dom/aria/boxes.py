"""Whether an element's box has any width and height, judged from its style and content alone."""

from typing import NamedTuple

from simdom.dom.css.flow import is_atomic
from simdom.dom.html.nodes import Boundary, Element, Text
from simdom.dom.html.numbers import leading_integer
from simdom.dom.marks import has_marks, is_blank

_REPLACED = frozenset(
    """audio canvas embed frame iframe input meter object progress select svg textarea
    video""".split()
)
_SIZED = ("canvas", "embed", "iframe", "img", "object", "svg", "table", "td", "th", "tr", "video")
_FILLING = ("block", "flex", "grid", "list-item", "flow-root")  # as wide as what holds them
_IN_TABLES = ("table-cell", "table-row", "table-row-group")
_ARRANGING = ("flex", "inline-flex")


class Extent(NamedTuple):
    wide: bool = False
    tall: bool = False
    floats: bool = False  # it holds tall floats, which give it no height


class Boxes:
    """What depends on a template's holes, branches or switches counts only if it `is_full`."""

    def __init__(self, is_full: bool = False) -> None:
        self._is_full = is_full
        self._known: dict[Element, Extent] = {}

    def has_box(self, element: Element) -> bool:
        wide, tall, _ = self._extent(element)
        if element.boxed and element.style.display in _IN_TABLES and not (wide and tall):
            wide, tall = self._in_table(element)
        return wide and tall and element.style.visible

    def may_grow(self, element: Element) -> bool:
        """Whether any content at all would give it a box."""
        is_shut = any(_length(element, side) is False for side in ("width", "height"))
        return element.boxed and element.style.visible and not is_shut

    def _in_table(self, part: Element) -> tuple[bool, bool]:
        """A cell is as tall as its row and as wide as its column, and a row as its table."""
        table, row, own = part.closest("table"), part.parent, self._extent(part)
        if not table or not row:
            return own.wide, own.tall
        if part.style.display != "table-cell":
            return self._extent(table).wide, own.tall
        cells = row.elements("td", "th")
        place = cells.index(part) if part in cells else 0
        rows = (each for group in table.elements() for each in group.elements("tr"))
        column = (cell for each in rows for cell in each.elements("td", "th")[place : place + 1])
        is_stretched = _length(table, "width") and not any(
            self._extent(cell).wide and not _length(cell, "width") for cell in cells
        )
        wide = own.wide or is_stretched or len(cells) == 1 and self._extent(table).wide
        return bool(wide or any(self._extent(cell).wide for cell in column)), self._extent(row).tall

    def _extent(self, element: Element) -> Extent:
        if element not in self._known:
            self._known[element] = self._measure(element) if element.boxed else Extent()
        return self._known[element]

    def _measure(self, element: Element) -> Extent:
        style, values = element.style, element.style.values
        wide, tall, floats = self._content(element)
        if style.display == "contents":
            return Extent(wide, tall, floats)
        edges_wide, edges_tall = (
            _has_edge(element, "left", "right"),
            _has_edge(element, "top", "bottom"),
        )
        if style.display == "inline" and element.tag not in (*_REPLACED, "img"):
            return Extent(wide or edges_wide, tall or edges_wide, floats)
        is_item = bool(element.parent and element.parent.style.display in _ARRANGING)
        is_root = style.out_of_flow or is_item or style.display not in ("block", "list-item")
        is_root = is_root or values.get("overflow") or element.tag in ("fieldset", "button")
        if is_root and floats:
            tall, floats = True, False
        if style.display in _FILLING and not style.out_of_flow and not is_item:
            wide = wide or element.tag not in ("img", "button")
        if is_item and element.parent and not tall:  # it is stretched to its neighbours' height
            tall = wide and any(e is not element and e.boxed for e in element.parent.elements())
        width, height = _length(element, "width"), _length(element, "height")
        if style.display.startswith("table"):  # whose parts grow to fit what they hold
            is_spaced = style.display == "table" and values.get("border-spacing")
            is_spaced = is_spaced and self._has_cells(element)
            width, height = (length or is_spaced or None for length in (width, height))
        wide = (wide if width is None else width) or bool(values.get("min-width")) or edges_wide
        tall = (tall if height is None else height) or bool(values.get("min-height")) or edges_tall
        return Extent(wide, tall, floats)

    def _content(self, element: Element) -> Extent:
        style = element.style
        if element.tag == "img":
            shown = ("alt",) if element.has("alt") else ("src", "title")
            is_drawn = any(map(element.get, shown))
            return Extent(is_drawn, is_drawn)
        if element.tag in _REPLACED or element.namespace == "svg":
            return Extent(True, True)
        if element.tag.startswith("::"):
            is_drawn = any(_is_drawn(token) for token in style.values.get("content", ()))
            return Extent(is_drawn, is_drawn)
        is_marked = style.display == "list-item" and style.values.get("list-style-type") != "none"
        wide, tall, floats, depth = False, is_marked or element.tag == "br", False, 0
        for child in element.with_generated():
            if isinstance(child, Boundary) and child.block.kind != "plain" and not self._is_full:
                depth += {"open": 1, "close": -1}.get(child.edge, 0)
            elif isinstance(child, Text) and not depth and self._is_inked(child.data, element):
                wide = tall = True
            elif isinstance(child, Element) and not depth and child.boxed:
                if child.guard and not self._is_full:
                    continue
                values, inner = child.style.values, self._extent(child)
                if values.get("position") in ("absolute", "fixed") or child.tag == "dialog":
                    continue
                if child.style.out_of_flow and style.display not in (*_ARRANGING, "grid"):
                    floats |= inner.tall
                    wide |= inner.wide and style.display != "inline"
                    continue
                tall |= inner.tall or is_atomic(child) or (floats and _clears(child))
                wide, floats = wide or inner.wide, floats or inner.floats
        return Extent(wide, tall, floats)

    def _is_inked(self, text: str, parent: Element) -> bool:
        if has_marks(text) and not self._is_full:
            text = "".join(sign for sign in text if not "\ud800" <= sign <= "\udfff")
        return not is_blank(text) and parent.style.values.get("font-size") is not False

    def _has_cells(self, table: Element) -> bool:
        blocks = (
            [block.kind for block, _ in cell.scope[len(table.scope) :]]
            for cell in table.descendants()
            if cell.tag in ("td", "th")
        )
        return any(self._is_full or set(kinds) <= {"plain"} for kinds in blocks)


def _is_drawn(token: object) -> bool:
    kind = getattr(token, "type", "")
    return not is_blank(getattr(token, "value", "")) if kind == "string" else kind != "ident"


def _clears(element: Element) -> bool:
    is_block = not element.style.is_inline or element.tag == "br"
    return is_block and bool(element.style.values.get("clear") or element.get("clear"))


def _has_edge(element: Element, *sides: str) -> bool:
    values = element.style.values
    return any(
        values.get(f"padding-{side}")
        or (values.get(f"border-{side}-style") and values.get(f"border-{side}-width", True))
        for side in sides
    )


def _length(element: Element, side: str) -> bool | None:
    """Whether its width or height is set to more than 0, or None if its content decides."""
    values = element.style.values
    if values.get(f"max-{side}") is False:
        return False
    if side in values or element.tag not in _SIZED:
        return values.get(side)
    written = leading_integer(element.get(side))
    return None if written is None else written > 0
