"""A document as BrowserGym's lines: which objects show, how deep, and which text is dropped."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from simdom.dom.accessibility.focus import details_of, is_focusable
from simdom.dom.accessibility.names import Names
from simdom.dom.accessibility.objects import Accessible, Tree
from simdom.dom.accessibility.shadow import shadow_lines
from simdom.dom.accessibility.states import States
from simdom.dom.accessibility.values import Values, is_dropdown
from simdom.dom.css.cascade import apply_styles
from simdom.dom.css.flow import keeps_spaces, lay_out, transformed
from simdom.dom.html.document import Document
from simdom.dom.html.limits import Excess
from simdom.dom.html.nodes import Element, text_content
from simdom.dom.ids import id_kind
from simdom.dom.lines import AxLine, State, When
from simdom.dom.marks import collapse, has_marks
from simdom.dom.places import BLOCKS, TITLED, Part, Place
from simdom.system.locks import deep_stack

_STACK_FRAMES = 20_000


@dataclass
class Entry:
    """What an element comes to. `depth` is that of a line directly inside it."""

    role: str = ""
    name: str = ""
    depth: int = 0
    open_sides: tuple[bool, bool] = (False, False)


@dataclass
class Outline:
    title: str
    lines: list[AxLine] = field(default_factory=list)  # in order, the root's left out
    entries: dict[Element, Entry] = field(default_factory=dict)


@contextmanager
def deep_trees() -> Iterator[None]:
    """Leave room to walk a page that is nested as deeply as a browser allows."""
    try:
        with deep_stack(_STACK_FRAMES):
            yield
    except RecursionError:
        raise Excess("the page or its stylesheet is nested too deep") from None


def outline(document: Document) -> Outline:
    """Unless the document is live, no line or state is left with a condition."""
    apply_styles(document)
    lay_out(document)
    walk = _Walk(document)
    walk.visit(walk.tree.root, 1, "", Place())
    return walk.outline


def _title(document: Document) -> str:
    titles = [element for element in document.elements if element.is_html("title")]
    return "".join(
        document.rescope(collapse(text_content(title, document.marks)), title, ())
        for title in document.first_of_each_branch(titles)
    )


def _label_of(element: Element) -> Element | None:
    return element if element.is_html("label") else element.closest("label")


class _Walk:
    def __init__(self, document: Document) -> None:
        self.tree = Tree(document)
        self.outline = Outline(_title(document))
        self._document = document
        self._values = Values(document)
        self._names = Names(self.tree, self._values)
        self._states = States(self.tree, self._values, self._names)
        self._focused = next(filter(self._takes_autofocus, document.elements), None)

    def visit(self, node: Accessible, depth: int, parent_name: str, place: Place) -> None:
        element = node.element
        if (label := _label_of(element)) is not place.label:
            place = place.in_label(label, self._echo(label) if label else "")
        if node.text:
            if not node.hidden and node.text.shown and element.tag != "rt":
                self._text(node, node.text.shown, depth, parent_name, place)
            return
        if not element.boxed and node.hidden:
            return
        name, line, inner = "", None, place.inside("none", False)
        depth = 1 if element.modal else depth
        entry = self.outline.entries[element] = Entry()
        entry.open_sides = self.tree.open_sides.get(element, entry.open_sides)
        if node.role == "ListMarker":
            if not node.hidden:
                self._add(node, depth, "ListMarker", text_content(element, self._document.marks))
            return
        if element.style.alternative and not node.hidden:
            self._text(node, element.style.alternative, depth, parent_name, place)
        elif not node.hidden and node.role not in ("none", "LineBreak"):
            name, from_content, from_title = self._names.of(node)
            entry.name, inner = name, place.inside(node.role, from_content)
            if line := self._show(node, name, depth):
                line.flow, line.echo = place.flow, place.echo_of(node.role)
                line.spelled = inner.spelled or (from_title and node.role in TITLED)
                if not line.when:
                    entry.role = node.role
                    depth += 1
            depth = self._inside(node, name, depth)
        entry.depth = depth
        for number, child in enumerate([*node.children, None]):
            for gap in node.gaps.get(number, ()):
                self._space(Accessible(element, "StaticText", gap), " ", depth, name, inner, "gap")
            if isinstance(child, Accessible):
                self.visit(child, depth, name, inner)
        if line and line.role in BLOCKS:
            end = replace(line, name="", numbered=False, states=[], closing=True, part="end")
            self.outline.lines.append(end)

    def _echo(self, label: Element) -> str:
        """Text that is empty unless the label is the name of a control on the page."""
        controls = filter(self._names.is_labelled, self._document.controls(label))
        return "".join(self._document.sign_of(control, label, False) for control in controls)

    def _show(self, node: Accessible, name: str, depth: int) -> AxLine | None:
        """Add the object's own line, if it ever has one."""
        element = node.element
        states = [] if element.tag.startswith("::") else self._states.of(node)
        states = self._settled(states, element)
        printed = [state for state in states if state.name != "value"]
        if node.role == "generic" and not printed:
            return None
        line = self._add(node, depth, node.role, name)
        line.numbered, line.states = id_kind(element.tag) != "none", states
        if node.role == "generic" and all(state.when for state in printed):
            # It shows only while it has focus, and Chromium then names it from its content.
            line.when = printed[0].when
            line.name = name or collapse(self._names.content_of(node))
        return line

    def _inside(self, node: Accessible, name: str, depth: int) -> int:
        """Add what the browser itself puts in an element, and give the depth of its children."""
        element = node.element
        for line in shadow_lines(element, name, depth, self._values, self._document):
            if self._document.live:
                self.outline.lines.append(line)
            elif self._holds(line.when, element):
                self._add_settled(line, element)
        if element.input_type in ("button", "reset", "submit"):
            label = transformed(element.get("value"), element, " ", self._document.marks)
            self._text(node, label, depth, name, Place())
        elif element.is_html("details") and not element.elements("summary"):
            self._add(node, depth, "DisclosureTriangle", "Details")
        elif element.is_html("select") and is_dropdown(element):
            self._add(node, depth, "MenuListPopup", "")
            return depth + 1
        return depth

    def _text(self, node: Accessible, text: str, depth: int, parent_name: str, at: Place) -> None:
        if text.strip() and (at.spelled or text not in parent_name):
            line = self._add(node, depth, "StaticText", text)
            line.flow, line.echo, line.spelled = at.flow, at.echo, at.spelled
            line.part = "repeated" if text in parent_name else "printed"
            line.verbatim = collapse(text) != text or (
                has_marks(text) and keeps_spaces(node.element)
            )
            if parent_name and has_marks(text + parent_name):
                line.unless_in = parent_name
        elif not text.strip():
            self._space(node, text, depth, parent_name, at, "blank")

    def _space(
        self, node: Accessible, text: str, depth: int, parent_name: str, at: Place, part: Part
    ) -> None:
        """One in its parent's name is `spelled`, since a design may take that name away."""
        is_in_name = text in parent_name or has_marks(parent_name)
        if not is_in_name or (at.spelled and self._document.live):
            line = self._add(node, depth, "StaticText", collapse(text))
            line.part, line.spelled = "gap" if is_in_name else part, is_in_name

    def _add(self, node: Accessible, depth: int, role: str, name: str) -> AxLine:
        host, closing = node.element, False
        while host.tag.startswith("::"):
            assert host.parent
            host, closing = host.parent, host.tag == "::after"
        written = node.text if host is node.element else None
        line = AxLine(written or host, depth, role, name, closing=closing)
        self.outline.lines.append(line)
        return line

    def _add_settled(self, line: AxLine, element: Element) -> None:
        states = self._settled(line.states, element)
        for name in line.name.split("\n") if line.each_line else [line.name]:
            if name or line.role != "StaticText":
                settled = AxLine(element, line.depth, line.role, name, line.numbered, states)
                settled.verbatim = line.verbatim
                settled.part = (
                    "blank" if line.role == "StaticText" and name.isspace() else "printed"
                )
                self.outline.lines.append(settled)

    def _settled(self, states: list[State], element: Element) -> list[State]:
        if self._document.live:
            return states
        return [State(s.name, s.value, s.quoted) for s in states if self._holds(s.when, element)]

    def _holds(self, when: When, element: Element) -> bool:
        return all(self._at_load(switch, element) == wanted for switch, wanted in when.items())

    def _at_load(self, switch: str, element: Element) -> bool:
        if switch == "filled":
            return bool(self._values.at_load(element))
        if switch == "checked":
            return self._values.is_checked(element)
        if switch == "selected" and (select := element.closest("select")):
            return element in self._values.chosen(select)
        if switch == "part 0":
            return True
        if switch == "open":
            return "open" in (details_of(element) or element).attributes
        return switch == "focused" and element is self._focused

    def _takes_autofocus(self, element: Element) -> bool:
        shown = element.boxed and element.style.visible
        return "autofocus" in element.attributes and shown and is_focusable(element)
