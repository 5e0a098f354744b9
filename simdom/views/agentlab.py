"""BrowserGym's text with the marks that AgentLab asks it for, or with some of them."""

from dataclasses import replace

from simdom.engine.browser.elements import Spacing
from simdom.pack.trees.tree import Element, Line, Page, Text
from simdom.views.axtree import AxTree
from simdom.views.element_marks import ElementMarks
from simdom.views.gaps import Gaps, is_space
from simdom.views.pieces import Indent, Piece, Quoted, UnlessIn, guarded, name_of
from simdom.views.urls import url_of

BEFORE_URL = ("value", "live", "atomic", "relevant", "disabled", "focused")


class AgentLab(AxTree):
    def __init__(self, *marks: str) -> None:
        self._chosen, self._elements = marks, ElementMarks()
        self._marks: list[Piece] = []  # of the element whose lines come next
        self._gaps = Gaps()
        self._text = Text([])  # the last that was met
        self._pages: list[
            Page
        ] = []  # kept, so that no other node takes the identity of one of theirs

    def prepare(self, page: Page) -> None:
        self._pages.append(page)
        self._elements.read(page.root)

    def open(self, element: Element, events: list[str]) -> list[Piece]:
        self._marks = []
        if "clickable" in self._chosen:
            self._marks += self._elements.clickable(element, events, ", clickable")
        if "visible" in self._chosen and self._elements.is_visible(element):
            self._marks.append(", visible")
        self._gaps.read(element)
        return [*self._gaps.at_start(element)]

    def close(self, element: Element) -> list[Piece]:
        return [*self._gaps.at_end(element)]

    def text(self, text: Text, parent: Element | None, after_boundary: bool) -> list[Piece]:
        self._text = text
        return [*self._gaps.at_end(text)]

    def line(self, line: Line, element: Element | None) -> list[Piece]:
        start: list[Piece] = ["\n", Indent(line.depth)]
        if is_space(line):
            is_generated = all(line.order != own.order for own in self._text.lines)
            is_printed = line.part == "blank" if is_generated else self._gaps.is_printed(self._text)
            if is_printed is None:
                return [*start, Spacing.GAP]
            return guarded(line, [*start, "StaticText ''"]) if is_printed else []
        if line.role == "StaticText" and line.when.get("filled") and not line.each_line:
            return guarded(line, [*start, "StaticText ", replace(name_of(line), drop=False)])
        return super().line(line, element)

    def states(self, line: Line, element: Element | None) -> list[Piece]:
        pieces, names = super().states(line, element), [state.name for state in line.properties]
        if "url" in self._chosen and (url := url_of(line, element)):
            place = sum(name in BEFORE_URL for name in names)
            shown: list[Piece] = [", url=", Quoted([url])]
            source = element.attributes["src"] if element and url.attribute == "src" else []
            may_be_empty = source and not any(isinstance(part, str) for part in source)
            pieces[place:place] = [UnlessIn(source, [], shown)] if may_be_empty else shown
        values = names.count("value")
        pieces[values:values] = self._marks * line.numbered
        return pieces
