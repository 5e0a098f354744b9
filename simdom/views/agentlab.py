"""BrowserGym's text with the marks that AgentLab asks it for, or with some of them."""

from dataclasses import replace

from simdom.pack.trees.tree import Element, Line, Page
from simdom.views.axtree import AxTree
from simdom.views.element_marks import ElementMarks
from simdom.views.pieces import Indent, Piece, Quoted, guarded, name_of
from simdom.views.urls import url_of

BEFORE_URL = ("value", "live", "atomic", "relevant", "disabled", "focused")


class AgentLab(AxTree):
    def __init__(self, *marks: str) -> None:
        self._chosen, self._elements = marks, ElementMarks()
        self._marks: list[Piece] = []  # of the element whose lines come next

    def prepare(self, page: Page) -> None:
        self._elements.read(page.root)

    def open(self, element: Element, events: list[str]) -> list[Piece]:
        self._marks = []
        if "clickable" in self._chosen:
            self._marks += self._elements.clickable(element, events, ", clickable")
        if "visible" in self._chosen and self._elements.is_visible(element):
            self._marks.append(", visible")
        return []

    def line(self, line: Line, element: Element | None) -> list[Piece]:
        is_typed = line.role == "StaticText" and "filled" in line.when and not line.each_line
        if line.part == "blank" or (is_typed and line.when["filled"]):
            name = replace(name_of(line), drop=False)
            return guarded(line, ["\n", Indent(line.depth), "StaticText ", name])
        return super().line(line, element)

    def states(self, line: Line, element: Element | None) -> list[Piece]:
        pieces, names = super().states(line, element), [state.name for state in line.properties]
        if "url" in self._chosen and (url := url_of(line, element)):
            place = sum(name in BEFORE_URL for name in names)
            pieces[place:place] = ", url=", Quoted([url])
        values = names.count("value")
        pieces[values:values] = self._marks * line.numbered
        return pieces
