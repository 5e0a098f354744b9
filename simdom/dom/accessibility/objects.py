"""The tree of accessibility objects, before any has a name."""

from __future__ import annotations

from dataclasses import dataclass, field

from simdom.dom.accessibility.roles import Roles
from simdom.dom.accessibility.spaces import Spaces
from simdom.dom.accessibility.values import is_dropdown, is_text_field
from simdom.dom.css.flow import keeps_spaces
from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Boundary, Element, Node, Text
from simdom.dom.ids import id_kind
from simdom.dom.marks import is_blank

_NEVER_EXPOSED = ("head", "noscript", "script", "style", "template", "title", "col", "colgroup")
_SVG_NOT_DRAWN = frozenset(
    """clipPath defs desc filter linearGradient marker mask metadata pattern radialGradient
    symbol""".split()
)
_TABLE_PARTS = ("caption", "colgroup", "tbody", "tfoot", "thead")
_LEAVES = frozenset(
    """audio br embed frame hr iframe img input meter option progress textarea video wbr""".split()
)


@dataclass(eq=False)
class Accessible:
    """`element` is a text's parent. A `hidden` object stays, since a name may refer to it."""

    element: Element
    role: str
    text: Text | None = None
    hidden: bool = False
    children: list[Accessible | Boundary] = field(default_factory=list)
    # A template's white space that is not among the children, by the place where it would be.
    gaps: dict[int, list[Text]] = field(default_factory=dict)

    @property
    def has_box(self) -> bool:
        if self.text:
            return self.text.shown is not None
        return self.element.boxed and self.element.style.display != "contents"


class Tree:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.roles = Roles(document)
        self.objects: dict[Element, Accessible] = {}
        self.open_sides: dict[
            Element, tuple[bool, bool]
        ] = {}  # of those that may have a gap beside them
        self._spaces = Spaces()
        self._owners: dict[Element, Element] = {}
        self._owned: dict[Element, list[Element]] = {}
        for element in document.elements:
            if "aria-owns" in element.attributes:
                self._adopt(element)
        self.root = self._build(document.root, False)

    def _adopt(self, owner: Element) -> None:
        if not owner.boxed or owner.tag in _LEAVES or is_text_field(owner):
            return
        for element in self.document.referenced(owner, "aria-owns"):
            above: Element | None = owner
            while above and above is not element:
                above = self._owners.get(above, above.parent)
            movable = element.scope == owner.scope and not element.is_html("option", "optgroup")
            if movable and not above and element not in self._owners:
                self._owners[element] = owner
                self._owned.setdefault(owner, []).append(element)

    def _build(self, element: Element, muted: bool) -> Accessible:
        """`muted` is true under `aria-hidden` and `inert`."""
        if element.tag not in ("html", "body"):
            muted = muted or element.token("aria-hidden") not in ("", "false", "undefined")
        muted = muted or "inert" in element.attributes
        muted = muted or (element.namespace == "svg" and element.tag in _SVG_NOT_DRAWN)
        muted = muted or (element.is_html("embed") and not element.get("src") + element.get("type"))
        hidden = muted or not element.boxed or not element.style.visible
        if element.is_html("option", "optgroup") and (select := element.closest("select")):
            if is_dropdown(select):
                hidden = muted or not select.boxed or not select.style.visible
        node = Accessible(element, self._role(element), hidden=hidden)
        self.objects[element] = node
        if element.is_html(*_LEAVES) or element.style.alternative is not None:
            return node
        has_gaps = self.document.live and not hidden and self._may_have_gaps(element)
        for child in self._children(element):
            if isinstance(child, Boundary):
                node.children.append(child)
            elif isinstance(child, Text):
                if element.tag == "::marker":
                    child.shown = child.data
                if self._is_kept(child, element):
                    unseen = hidden or child.shown is None
                    node.children.append(Accessible(element, "StaticText", child, unseen))
                elif has_gaps:
                    node.gaps.setdefault(len(node.children), []).append(child)
            elif isinstance(child, Element) and child.tag not in _NEVER_EXPOSED:
                node.children += self._included(self._build(child, muted))
        if node.role == "SvgRoot" and not _has_content(node):
            node.role = "image"
        return node

    def _may_have_gaps(self, element: Element) -> bool:
        """A loop, a branch or a design can put any of its children beside any other."""
        inline = [child for child in element.elements() if child.style.is_inline]
        if not inline or not any(
            isinstance(c, Text) and is_blank(c.data) for c in element.children
        ):
            return False
        sides = {child: self._spaces.open_sides(child) for child in inline}
        self.open_sides |= sides
        return all(map(any, zip(*sides.values(), strict=True)))

    def _is_kept(self, text: Text, parent: Element) -> bool:
        if not is_blank(text.data):
            return True
        if text.shown is None or parent.tag.startswith("::") or keeps_spaces(parent):
            return bool(text.shown)
        return self._spaces.matters(text, parent)

    def _role(self, element: Element) -> str:
        if element.tag == "::marker":
            assert element.parent
            return "none" if self.roles.is_outside_list(element.parent) else "ListMarker"
        return self.roles.of(element)

    def _children(self, element: Element) -> list[Node]:
        children = [child for child in element.with_generated() if child not in self._owners]
        first, last = [], []
        if element.is_html("details"):
            first = element.elements("summary")[:1]
        elif element.is_html("table") and element.elements() == element.elements(*_TABLE_PARTS):
            first = element.elements("caption")[:1] + element.elements("thead")[:1]
            last = element.elements("tfoot")[:1]
        if moved := [part for part in first + last if part.scope == element.scope]:
            rest = [child for child in children if child not in moved]
            children = [*(p for p in first if p in moved), *rest, *(p for p in last if p in moved)]
        if element.is_html("map"):
            children = [c for c in children if not (isinstance(c, Element) and c.tag == "area")]
        return children + self._owned.get(element, [])

    def _included(self, node: Accessible) -> list[Accessible | Boundary]:
        """An inline element that means nothing is replaced by its children."""
        element = node.element
        unmarked = id_kind(element.tag) == "none" or not (
            self.document.is_marked or element.tag == "wbr"
        )
        plain = node.role == "none" or (unmarked and node.role == "generic")
        plain = plain and element.style.display == "inline" and not element.tag.startswith("::")
        plain = plain and not node.hidden and element.namespace == "html"
        plain = plain and not any(name.startswith("aria-") for name in element.attributes)
        nodes: list[Accessible | Boundary] = node.children if plain else [node]
        if element.guard:
            edges = Boundary(element.guard, "open"), Boundary(element.guard, "otherwise")
            return [*edges, *nodes, Boundary(element.guard, "close")]
        return nodes


def _has_content(node: Accessible) -> bool:
    return any(
        (not child.hidden and child.role not in ("generic", "none")) or _has_content(child)
        for child in node.children
        if isinstance(child, Accessible)
    )
