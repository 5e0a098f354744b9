"""The accessibility tree, as BrowserGym prints Chromium's."""

from simdom.pack.trees.tree import Element, Line, Property
from simdom.views.pieces import (
    Bare,
    Id,
    Indent,
    Piece,
    Quoted,
    UnlessIn,
    View,
    When,
    guarded,
    name_of,
)


def state(shown: Property, lead: str) -> When:
    if shown.value is None:
        return When(shown.when, [lead + shown.name])
    pieces: list[Piece] = [f"{lead}{shown.name}=", (Quoted if shown.quoted else Bare)(shown.value)]
    return When(shown.when, [UnlessIn(shown.needs, [], pieces)] if shown.needs else pieces)


class AxTree(View):
    is_indented = True

    def line(self, line: Line, element: Element | None) -> list[Piece]:
        if line.part != "printed":
            return []
        pieces: list[Piece] = ["\n", Indent(line.depth)]
        pieces += ["[", Id(), "] "] if line.numbered else []
        pieces += (
            [line.role, " ", name_of(line)] if line.name or line.role != "generic" else [line.role]
        )
        return guarded(line, pieces + self.states(line, element))

    def states(self, line: Line, element: Element | None) -> list[Piece]:
        return [state(shown, " " if shown.name == "value" else ", ") for shown in line.properties]
