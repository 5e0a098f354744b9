"""Accessible names, by Chromium's reading of the accessible name computation."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from simdom.dom.accessibility.focus import is_editable
from simdom.dom.accessibility.objects import Accessible, Tree
from simdom.dom.accessibility.ranges import RANGE_ROLES, range_of
from simdom.dom.accessibility.values import NO_FILE, Values, is_text_field
from simdom.dom.css.flow import is_atomic
from simdom.dom.html.nodes import Boundary, Element, Text, edge_mark, text_content
from simdom.dom.html.numbers import read_float
from simdom.dom.marks import SPACE, collapse, is_blank, without_edges

FROM_CONTENT = frozenset(
    """button cell checkbox columnheader DisclosureTriangle DisclosureTriangleGrouped doc-backlink
    doc-biblioref doc-glossref doc-noteref gridcell heading LayoutTableCell link math
    menuitem menuitemcheckbox menuitemradio option radio rowheader switch tab term tooltip
    treeitem""".split()
)
# These lend their content to a name being built above them. All other roles keep it to themselves.
TRANSPARENT = frozenset(
    """Abbr Canvas caption code definition deletion DescriptionList emphasis Figcaption generic
    insertion LabelText LayoutTable LayoutTableRow Legend list listitem mark none paragraph region
    Ruby strong subscript superscript time""".split()
)
_TRANSPARENT_TAGS = (("group", "details"), ("group", "address"), ("contentinfo", "footer"))
_NAMELESS = frozenset(
    """caption code definition deletion emphasis generic insertion mark none paragraph strong
    subscript suggestion superscript term time""".split()
)
_WIDGETS = frozenset(
    """button checkbox ColorWell combobox Date DateTime DisclosureTriangle InputTime listbox menu
    menubar menuitem menuitemcheckbox menuitemradio option radio scrollbar searchbox slider
    spinbutton switch tab textbox tree treeitem""".split()
)
_MAX_VISITS = 100


class Name(NamedTuple):
    text: str
    from_content: bool = False
    from_title: bool = False  # a legend, a caption, or what `aria-labelledby` names


def _titles(element: Element) -> list[Element]:
    tag = {"table": "caption", "fieldset": "legend"}.get(element.tag)
    return element.elements(tag)[:1] if tag else []


def _seen(element: Element) -> str:
    """Much as `innerText`, with a pilcrow where that has a new line."""
    parts = []
    for child in element.children:
        if isinstance(child, Text) and element.style.visible:
            parts.append(child.shown or "")
        elif isinstance(child, Element) and not child.tag.startswith("::"):
            edge = "" if child.style.is_inline or not child.boxed else "¶"
            parts += [edge, _seen(child), edge]
    return "".join(parts).strip("¶")


class Names:
    def __init__(self, tree: Tree, values: Values) -> None:
        self._tree = tree
        self._document = tree.document
        self._values = values
        self._visited: set[Accessible] = set()

    def of(self, node: Accessible) -> Name:
        """With a space at either end where the content had one, as Chromium leaves it."""
        self._visited = set()
        name = self._name(node, False, None)
        return Name("") if is_blank(name.text) else name._replace(text=collapse(name.text))

    def is_labelled(self, control: Element) -> bool:
        """Whether it is shown, and takes its name from its `label` elements."""
        node = self._tree.objects.get(control)
        if not node or node.hidden or not is_blank(control.get("aria-label")):
            return False
        return not self._document.referenced(control, "aria-labelledby")

    def content_of(self, node: Accessible) -> str:
        self._visited = {node}
        return self._content(node, None)

    def _name(self, node: Accessible, nested: bool, root: Accessible | None) -> Name:
        """`root` is the target of the `aria-labelledby` that is being followed, if any."""
        element, seen = node.element, node in self._visited
        if seen and not root:
            return Name("")
        self._visited.add(node)
        if node.text:
            return Name(node.text.data if node.text.shown is None else node.text.shown or " ", True)
        if element.style.alternative is not None:
            return Name(element.style.alternative)
        if element.is_html("br", "wbr"):
            return Name("\n", True)

        def own() -> Name:
            return self._own_name(node, nested, root, follow=not root and not seen)

        if nested and not seen and (value := self._value(node, lambda: own().text)) is not None:
            return Name(value)
        return own()

    def _own_name(
        self, node: Accessible, nested: bool, root: Accessible | None, follow: bool
    ) -> Name:
        element = node.element
        if node.hidden and nested and not (root and root.hidden):
            return Name(self._content(node, root) if element.boxed else "", True)
        if follow:
            attribute = "aria-labelledby" if element.has("aria-labelledby") else "aria-labeledby"
            targets = self._document.referenced(element, attribute)
            if not is_blank(text := self._joined(targets, element, True)):
                return Name(text, from_title=True)
        if not is_blank(element.get("aria-label")):
            return Name(element.get("aria-label"))
        native = self._native(node)
        if native is not None and (native or not nested or element.tag in ("img", "area")):
            return Name(native, element.tag == "option", bool(_titles(element)))
        if (root or self._takes_content(node, nested)) and not element.is_html("select"):
            if without_edges(text := self._content(node, root)):
                return Name(text, True)
        return Name(self._tooltip(element) if root or node.role not in _NAMELESS else "")

    def _tooltip(self, element: Element) -> str:
        """A title that only repeats the element's visible text is not used."""
        title = element.get("title")
        if title and element.tag != "textarea":
            text = _seen(element) if element.boxed else text_content(element, self._document.marks)
            return "" if collapse(text).strip() == title.strip() else title
        return title

    def _takes_content(self, node: Accessible, nested: bool) -> bool:
        element = node.element
        if node.role in FROM_CONTENT:
            return True
        if node.role == "row" and not nested:
            roles = (self._tree.roles.of(above) for above in element.ancestors())
            outer = next(
                (r for r in roles if r not in ("generic", "none", "rowgroup", "group")), ""
            )
            if outer in ("grid", "treegrid"):
                return True
        by_tag = (node.role, element.tag) in _TRANSPARENT_TAGS
        return nested and (node.role in TRANSPARENT or by_tag)

    def _native(self, node: Accessible) -> str | None:
        """The name that HTML itself provides. Empty where that settles it, and None to go on."""
        element, kind = node.element, node.element.input_type
        marks = self._document.marks
        if element.namespace == "svg":
            titles = [text_content(title, marks) for title in element.elements("title")[:1]]
            return "".join(titles) or element.get("xlink:title") or None
        if element.tag == "option":
            if element.get("label") and is_blank(element.get("label")):
                return ""
            return self._values.label(element) or None if element.children else None
        if element.is_html("audio", "video"):
            return "Unable to play media."
        if element.tag == "optgroup":
            return element.get("label") or None
        if labels := self._document.labels(element):
            return self._joined(labels, element, False).strip(SPACE)
        if kind in ("button", "reset", "submit"):
            return element.get("value")
        if kind == "image":
            return element.get("alt") or element.get("value")
        if kind == "file":
            return "Choose Files" if "multiple" in element.attributes else "Choose File"
        if is_text_field(element) or node.role in ("textbox", "searchbox"):
            hint = element.get("placeholder") if is_text_field(element) else ""
            hint = hint.replace("\n", "") or element.get("aria-placeholder")
            return element.get("title") or hint or None
        if element.tag in ("img", "area"):
            return element.attributes.get("alt")
        if title := _titles(element):
            return self._joined(title, element, False)
        return element.get("summary") or None if element.tag == "table" else None

    def _value(self, node: Accessible, fallback: Callable[[], str]) -> str | None:
        """What a control gives to the name of something else."""
        element = node.element
        if is_text_field(element):
            form = "masked" if element.input_type == "password" else "text"
            return self._values.shown(element, form, fallback())
        if element.is_html("select"):
            return self._values.shown(element, "label", fallback())
        if element.input_type == "file":
            return f"{fallback()}: {self._values.shown(element, otherwise=NO_FILE)}"
        if element.input_type == "range":
            return element.get("aria-valuetext") or self._values.shown(element)
        if node.role in RANGE_ROLES and (limits := range_of(element, node.role)):
            number = read_float(limits.value or "")
            return element.get("aria-valuetext") or (
                limits.value if number is None else f"{number:g}"
            )
        if node.role in ("textbox", "searchbox") or is_editable(element):
            return text_content(element, self._document.marks) or None
        if node.role in ("listbox", "combobox"):
            chosen = [e for e in element.descendants() if e.token("aria-selected") == "true"]
            if chosen or node.role == "listbox":
                return self._joined(chosen, element, False) or None
            return self._content(node, None) or None
        return None

    def _joined(self, targets: list[Element], reader: Element, as_roots: bool) -> str:
        parts = []
        for target in targets:
            if node := self._tree.objects.get(target):
                text = self._name(node, True, node if as_roots else None).text
                parts.append(self._document.rescope(text, target, reader.scope))
        return " ".join(filter(None, parts))

    def _content(self, node: Accessible, root: Accessible | None) -> str:
        marks = self._document.marks
        parts: list[str] = []
        previous: Accessible | None = None
        set_apart = False  # the last text came from an attribute
        last = ""  # the last character; at a boundary, one that is not a space
        for place, child in enumerate(node.children):
            if isinstance(child, Boundary):
                if child.block.kind != "plain":
                    repeats = child.block.kind == "loop" and child.edge != "open"
                    more = repeats or any(isinstance(c, Accessible) for c in node.children[place:])
                    if previous and more and (set_apart or _stands_apart(previous, True)):
                        parts.append(" ")
                    previous, set_apart, last = None, False, last and "."
                parts.append(edge_mark(marks, child.block, child.edge))
                continue
            if len(self._visited) > _MAX_VISITS:
                continue
            if child.element.tag == "::marker" or not self._counts(child, root):
                continue
            if child.role == "none":
                part = Name(self._content(child, root), True)
            else:
                part = self._name(child, True, root)
            if text := without_edges(part.text):
                touching = last not in SPACE and (text[0] not in SPACE or text != part.text)
                apart = set_apart or not part.from_content or _stands_apart(child, False)
                if touching and (apart or (previous and _stands_apart(previous, True))):
                    parts.append(" ")
                parts.append(part.text)
                last, set_apart = part.text[-1], not part.from_content
            previous = child
        return "".join(parts)

    @staticmethod
    def _counts(node: Accessible, root: Accessible | None) -> bool:
        """An invisible element is entered, since something inside it may be visible."""
        if not node.hidden or (root and root.hidden):
            return True
        return not node.text and node.element.boxed and not node.element.style.visible


def _stands_apart(node: Accessible, from_next: bool) -> bool:
    """Whether a space separates the object from its neighbour in a name."""
    if node.text or not node.has_box:
        return not node.has_box
    element = node.element
    if not element.style.is_inline or is_atomic(element) or node.role in _WIDGETS:
        return True
    return from_next and _holds_block(element)


def _holds_block(element: Element) -> bool:
    return any(
        _holds_block(child) if child.style.is_inline else not child.style.out_of_flow
        for child in element.with_generated()
        if isinstance(child, Element) and child.boxed and not is_atomic(child)
    )
