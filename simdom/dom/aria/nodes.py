"""Which elements are nodes of the snapshot before it is pruned, and what is known of each."""

from simdom.dom.accessibility.values import Values
from simdom.dom.aria.boxes import Boxes
from simdom.dom.aria.names import Name, Names
from simdom.dom.aria.roles import PRESENTATIONAL, role_of
from simdom.dom.aria.styles import Styles, generated_text
from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Element, Text
from simdom.dom.marks import is_blank

FRAMES = ("iframe", "frame")
_NO_VALUE = ("checkbox", "radio", "file")


class Nodes:
    """`roles` has the nodes, and `holders` the nearest node around each element, or else itself."""

    def __init__(self, document: Document) -> None:
        self.document, self.styles, self.boxes = document, Styles(document), Boxes()
        self._fullest = Boxes(is_full=True) if document.live else self.boxes
        self.values = Values(document)
        self.naming = Names(document, self.values)
        self.roles: dict[Element, str] = {}
        self.holders: dict[Element, Element] = {}
        self.names: dict[Element, Name] = {}
        self.parents: set[Element] = set()  # the nodes that may hold another
        self.worded: set[Element] = set()  # and those that may hold text
        self.lenders: set[Element] = set()  # those that give to the name of an ancestor
        self.borrowers: set[Element] = set()
        for body in document.root.elements("body", "frameset")[:1]:
            self.holders[document.root] = document.root
            for element in (body, *body.descendants()):
                self._add(element)
        for element, name in self.names.items():
            inner = {s for s in name.sources if s in self.roles and element in s.ancestors()}
            self.lenders |= inner
            self.borrowers |= {element} if inner else set()

    def is_shown(self, element: Element) -> bool:
        """What is hidden only from assistive technology still shows, if it has a box."""
        return not self.naming.is_hidden(element) or self.may_have_box(element)

    def may_have_box(self, element: Element) -> bool:
        """Clutter may come into the body and into `main`."""
        is_open = self.document.live and element.tag in ("body", "main")
        return self.boxes.may_grow(element) if is_open else self._fullest.has_box(element)

    def role(self, element: Element) -> str:
        if element.tag in FRAMES:
            return "iframe"
        return role_of(element, self.document) or "generic"

    def shows_text(self, parent: Element) -> bool:
        holder = self.holders.get(parent)
        is_field = parent.is_html("textarea", *FRAMES) or self.roles.get(holder) == "textbox"  # type: ignore[arg-type]
        return bool(
            holder and not is_field and self.naming.shows_text(parent) and self.is_shown(parent)
        )

    def value(self, element: Element) -> str:
        """The text that a field holds."""
        is_field = element.is_html("input", "textarea") and element.input_type not in _NO_VALUE
        if element.input_type in ("button", "image", "reset", "submit"):
            return element.get("value")
        if not is_field or element not in self.roles:
            return ""
        is_never_empty = element.input_type in ("color", "range")
        return self.values.shown(element, otherwise=self.values.at_load(element) * is_never_empty)

    def is_inline(self, element: Element, role: str) -> bool:
        """Whether it is no node while it holds just one text."""
        return role == "generic" and element.style.display in ("inline", "contents")

    def _add(self, element: Element) -> None:
        assert element.parent
        holder, role = self.holders[element.parent], self.role(element)
        is_inline = self.is_inline(element, role)
        is_text = is_inline and [type(child) for child in element.children] == [Text]
        is_node = role not in PRESENTATIONAL and not is_text and self.is_shown(element)
        self.holders[element] = element if is_node else holder
        if is_node:
            self.roles[element] = role
            self.names[element] = Name() if role == "iframe" else self.naming.of(element)
            self.parents.add(holder)
        texts = (child.data for child in element.children if isinstance(child, Text))
        if not is_blank("".join([*texts, *map(generated_text, (element.before, element.after))])):
            self.worded |= {self.holders[element], holder if is_inline else element}
