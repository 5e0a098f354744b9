"""The accessibility tree as WebArena prints it, before the pruning that needs the whole page."""

from dataclasses import replace

from simdom.dom.outline import deep_trees
from simdom.dom.presence import Presence, Presences
from simdom.pack.pages.documents import PageDocument
from simdom.pack.trees.tree import Element, Line, Node, Page, Property, Text
from simdom.views.pieces import (
    Bare,
    Indent,
    OwnerId,
    Piece,
    Quoted,
    UnlessIn,
    View,
    When,
    name_of,
)
from simdom.views.urls import url_of
from simdom.views.webarena_text import (
    BLOCK_END,
    DEEPER,
    HOLDER,
    OWN,
    PART,
    PRUNE,
    PRUNED,
    SHALLOWER,
    TEXT,
    pruned,
)

# These have no line unless they have a name or a state. A listitem needs a name.
CONTAINERS = frozenset(
    "generic list strong paragraph banner navigation Section LabelText Legend listitem".split()
)
UNBOXED = ("ListMarker", "MenuListPopup")
REQUIRABLE = frozenset(
    """columnheader combobox gridcell listbox radiogroup rowheader spinbutton textbox tree
    treegrid""".split()
)
BEFORE_REQUIRED = frozenset(  # Chromium's order
    """live atomic relevant disabled focused autocomplete hasPopup multiselectable
    orientation""".split()
)
BEFORE_URL = ("live", "atomic", "relevant", "disabled", "focused")
HAVE_INNER_TEXT = ("input", "textarea")  # any other element's own text is from a stylesheet


def _state(shown: Property) -> When:
    value: list[Node] = shown.value if shown.value is not None else ["True"]
    is_plain = all(isinstance(node, str) and node.isprintable() for node in value)
    is_text = shown.quoted and not is_plain
    pieces: list[Piece] = [
        f" {shown.name}:",
        *([Quoted(value, lead=" ")] if is_text else [" ", Bare(value)]),
    ]
    return When(shown.when, [UnlessIn(shown.needs, [], pieces)] if shown.needs else pieces)


def _states(line: Line, element: Element | None) -> list[Piece]:
    """BrowserGym's, but for the value, and with those that it leaves out while they are false."""
    given = [shown for shown in line.properties if shown.name != "value"]
    names = [shown.name for shown in given]
    if "live" in names and "atomic" not in names:
        given.insert(names.index("live") + 1, Property("atomic", ["False"]))
    is_dropdown = line.role == "combobox" and element is not None and element.tag == "select"
    if line.role in REQUIRABLE and not is_dropdown:
        own = next((shown for shown in given if shown.name == "required"), None)
        if not own or own.when:
            when = {name: not on for name, on in own.when.items()} if own else {}
            place = sum(shown.name in BEFORE_REQUIRED for shown in given)
            given.insert(place, Property("required", ["False"], when=when))
    pieces: list[Piece] = [*map(_state, given)]
    if url := url_of(line, element):
        place = sum(shown.name in BEFORE_URL for shown in given)
        pieces[place:place] = [" url: ", url]
    return pieces


def _name(line: Line) -> Quoted:
    """WebArena strips nothing. Where layout leaves no space at an end, a hole's is dropped too."""
    nodes = [*filter(None, [line.before]), *line.name, *filter(None, [line.after])]
    is_stripped = not (line.before or line.after or line.verbatim)
    return replace(name_of(line), nodes=nodes, strip=is_stripped)


def _has_own_id(line: Line, element: Element) -> bool:
    """A date is typed into its first part, so that has the field's id."""
    parts = [own for own in element.lines[1:] if own.role == "spinbutton"]
    return element.id_kind == "number" and line.order == [*parts, *element.lines, line][0].order


class WebArena(View):
    is_indented = True
    is_marked = False

    def prepare(self, page: Page) -> None:
        document = PageDocument(page)
        with deep_trees():
            presences = Presences(document)
            self._presences = [presences.of(element) for element in document.elements]
        self._show_text = [presences.shows_text(element) for element in document.elements]
        self._may_end_in_space = [*map(presences.may_end_in_space, document.elements)]
        self._has_end_space = False  # whether a text has had one since the last such block ended
        self._is_text_shown = True  # in the element whose lines come next
        self._spelling: set[int] = set()  # the orders of lines that are named by their content

    def finished(self, parts: list[str]) -> str:
        return pruned("".join(parts))

    def start(self, page: Page) -> list[Piece]:
        return [PRUNE, name_of(page.title)]

    def _is_named_container(self, element: Element) -> bool:
        """BrowserGym has no line for it."""
        is_present = self._presences[element.index] != Presence.ABSENT
        is_labelled = not element.attributes.keys().isdisjoint(("aria-label", "aria-labelledby"))
        return bool(element.name) and is_labelled and not element.lines and is_present

    def open(self, element: Element, events: list[str]) -> list[Piece]:
        self._is_text_shown = self._show_text[element.index]
        if not self._is_named_container(element):
            return []
        name = Quoted(element.name, True, True)
        return ["\n", Indent(element.depth), DEEPER, OwnerId(), "] generic ", name]

    def text(self, text: Text, parent: Element | None, after_boundary: bool) -> list[Piece]:
        self._is_text_shown = not parent or self._show_text[parent.index]
        return []

    def close(self, element: Element) -> list[Piece]:
        pieces: list[Piece] = []
        if self._has_end_space and self._may_end_in_space[element.index]:
            pieces, self._has_end_space = ["\n", BLOCK_END], False
        return pieces + ["\n", SHALLOWER] * self._is_named_container(element)

    def line(self, line: Line, element: Element | None) -> list[Piece]:
        if line.part == "end" or "alert" in line.when:
            return []
        write = self._text_line if line.role == "StaticText" else self._object_line
        pieces = write(line, element)
        return [When(line.when, pieces)] if line.when and pieces else pieces

    def _text_line(self, line: Line, element: Element | None) -> list[Piece]:
        """It is left out here if the pruning would surely drop it."""
        is_generated = element and element.tag not in HAVE_INNER_TEXT and not line.when
        is_space = not line.name and line.before in ("", " ")
        is_repeated = line.part == "repeated" and line.order - 1 in self._spelling
        if is_generated or is_space or is_repeated or not self._is_text_shown:
            return []
        self._has_end_space |= line.after == " " and not line.verbatim
        return ["\n", Indent(line.depth), TEXT, OwnerId(), "] StaticText ", _name(line)]

    def _object_line(self, line: Line, element: Element | None) -> list[Piece]:
        presence = self._presences[element.index] if element else Presence.PRESENT
        start: list[Piece] = ["\n", Indent(line.depth)]
        is_absent = line.role in UNBOXED or presence == Presence.ABSENT
        self._spelling.discard(line.order)
        if is_absent:
            return [*start, PRUNED]
        if line.spelled:
            self._spelling.add(line.order)
        mark = HOLDER if presence == Presence.IF_FILLED and not line.name else OWN
        mark = mark if not element or _has_own_id(line, element) else PART
        own = [*start, mark, OwnerId(), f"] {line.role} ", _name(line), *_states(line, element)]
        has_name = any(isinstance(node, str) and node.strip() for node in line.name)
        stated = [s.when for s in line.properties if s.name != "value" and line.role != "listitem"]
        if line.role not in CONTAINERS or has_name or line.when or {} in stated:
            return own
        if line.name:
            return [*start, PRUNED, UnlessIn(line.name, [], own)]
        return [*start, PRUNED, *(When(when, own) for when in stated[:1])]
