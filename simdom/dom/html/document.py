"""A whole page: its elements in order, and the references between them."""

from __future__ import annotations

from collections import defaultdict

from simdom.dom.html.nodes import Boundary, Element, Scope, edge_mark
from simdom.dom.marks import Marks, has_marks, words

_LABELABLE = ("button", "input", "meter", "output", "progress", "select", "textarea")
_TABLE_PARTS = ("table", "tbody", "tfoot", "thead", "tr")
_LISTED = ("button", "fieldset", "input", "object", "output", "select", "textarea")


class Document:
    """In a `live` one, controls change, and every details and dialog counts as open."""

    is_marked = True  # by BrowserGym, whose attributes keep even a bare `span` in the tree

    def __init__(
        self,
        root: Element,
        *,
        quirks: bool = False,
        live: bool = False,
        marks: Marks | None = None,
        scope: Scope = (),
    ) -> None:
        self.root = root
        self.quirks = quirks
        self.live = live
        self.marks = marks or Marks()
        self.elements: list[Element] = []
        self._ids: dict[str, list[Element]] = defaultdict(list)
        self._labels: dict[Element, list[Element]] = defaultdict(list)
        self._owners: dict[Element, list[Element]] = defaultdict(list)
        self._row_forms: dict[Element, list[Element]] = defaultdict(list)
        self._enter(root, scope)
        for element in self.elements:
            if element.is_html("form") and element.parent and element.parent.tag in _TABLE_PARTS:
                self._row_forms[element.closest("table") or element.parent].append(element)
            for owned in self.referenced(element, "aria-owns"):
                self._owners[owned].append(element)
            if element.is_html("label"):
                for control in self.controls(element):
                    self._labels[control].append(element)

    def by_id(self, name: str, near: Element) -> Element | None:
        return next(iter(self._alternatives(name, near)), None)

    def referenced(self, element: Element, attribute: str) -> list[Element]:
        """The elements that an attribute lists by id."""
        names = words(element.get(attribute))
        return [found for name in names for found in self._alternatives(name, element)]

    def owners(self, element: Element) -> list[Element]:
        """Those that name the element in `aria-owns`."""
        return self._owners.get(element, [])

    def labels(self, control: Element) -> list[Element]:
        return self._labels.get(control, [])

    def control(self, label: Element) -> Element | None:
        return next(iter(self.controls(label)), None)

    def form(self, element: Element) -> Element | None:
        if not element.is_html(*_LISTED):
            return None
        if "form" not in element.attributes:
            return element.closest("form") or self._form_in_table(element)
        owner = self.by_id(element.get("form"), element)
        return owner if owner and owner.is_html("form") else None

    def is_open(self, element: Element) -> bool:
        return self.live or "open" in element.attributes

    def rescope(self, text: str, source: Element, scope: Scope) -> str:
        """Put the blocks around `source` around its text, so that it can be read from `scope`."""
        if not text:
            return text
        for block, otherwise in reversed(source.scope[_shared(source.scope, scope) :]):
            start = edge_mark(self.marks, block, "open")
            if otherwise:
                start += edge_mark(self.marks, block, "otherwise")
            text = start + text + edge_mark(self.marks, block, "close")
        return text

    def sign_of(self, target: Element, reader: Element, hidden_too: bool) -> str:
        """Text that `reader` finds empty while `target` is not on the page."""
        text = "x"
        if target.guard and not hidden_too:
            edges = (edge_mark(self.marks, target.guard, edge) for edge in ("open", "otherwise"))
            text = "".join(edges) + text + edge_mark(self.marks, target.guard, "close")
        return self.rescope(text, target, reader.scope)

    @staticmethod
    def first_of_each_branch(elements: list[Element]) -> list[Element]:
        """The first element, and those that stand in for it where it is left out."""
        kept: list[Element] = []
        for element in elements:
            if all(exclusive(element, other) for other in kept):
                kept.append(element)
        return kept

    def _enter(self, element: Element, scope: Scope) -> None:
        element.index, element.scope = len(self.elements), scope
        self.elements.append(element)
        if name := element.get("id"):
            self._ids[self.marks.spell(name)].append(element)
        for child in element.children:
            if isinstance(child, Element):
                child.parent = element
                self._enter(child, scope)
            elif isinstance(child, Boundary):
                scope = scope_after(scope, child)

    def _alternatives(self, name: str, near: Element) -> list[Element]:
        """The element with this id, then those that take its place in other branches."""
        found = self._ids.get(self.marks.spell(name), [])
        if not any(element.scope for element in found):
            return found[:1]
        found = [element for element in found if not exclusive(element, near)]
        distance = (lambda e: abs(e.index - near.index)) if has_marks(name) else (lambda e: e.index)
        found.sort(key=lambda element: (-_shared(element.scope, near.scope), distance(element)))
        return self.first_of_each_branch(found)

    def _form_in_table(self, control: Element) -> Element | None:
        """A form written between a table's rows is left empty, yet owns the controls after it."""
        for above in control.ancestors():
            forms = [form for form in self._row_forms.get(above, ()) if form.index < control.index]
            if forms:
                return forms[-1]
        return None

    def controls(self, label: Element) -> list[Element]:
        """Its control, and those that take that one's place in other branches."""
        if "for" in label.attributes:
            return list(filter(_is_labelable, self._alternatives(label.get("for"), label)))
        return self.first_of_each_branch(list(filter(_is_labelable, label.descendants())))


def scope_after(scope: Scope, boundary: Boundary) -> Scope:
    if boundary.edge == "open":
        return (*scope, (boundary.block, False))
    return scope[:-1] if boundary.edge == "close" else (*scope[:-1], (boundary.block, True))


def _is_labelable(element: Element) -> bool:
    return element.is_html(*_LABELABLE) and element.input_type != "hidden"


def _shared(first: Scope, second: Scope) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(first), len(second)))


def exclusive(first: Element, second: Element) -> bool:
    """Whether the two are on opposite sides of one block, and so never on the page together."""
    place = _shared(first.scope, second.scope)
    if place == min(len(first.scope), len(second.scope)):
        return False
    return first.scope[place][0] is second.scope[place][0]
