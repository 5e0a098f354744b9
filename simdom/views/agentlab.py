"""BrowserGym's text with the marks that AgentLab asks it for, or with some of them."""

from simdom.pack.trees.tree import Element, Line
from simdom.views.axtree import AxTree
from simdom.views.pieces import Piece, Quoted
from simdom.views.urls import url_of


class AgentLab(AxTree):
    def __init__(self, *marks: str) -> None:
        self.marks = marks

    def states(self, line: Line, element: Element | None) -> list[Piece]:
        marks: list[Piece] = []
        if line.numbered and element:
            is_control = element.tag in ("a", "button", "input")
            marks += [", clickable"] * (is_control and "clickable" in self.marks)
            marks += [", visible"] * ("visible" in self.marks)
        pieces = super().states(line, element)
        values = sum(shown.name == "value" for shown in line.properties)
        pieces[values:values] = marks
        if "url" in self.marks and (url := url_of(line, element)):
            pieces += [", url=", Quoted([url])]
        return pieces
