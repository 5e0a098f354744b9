"""Content and controls in few tokens: text is bare, and all else is in brackets or marks a line."""

from simdom.dom.places import ALWAYS, BLOCKS, CELLS
from simdom.pack.trees.tree import Element, Line, Page, Property
from simdom.views.pieces import BREAK, GAPS, Bare, Id, Piece, Quoted, UnlessIn, View, When, guarded

# These have no word of their own. A name that one has is a line of text.
STRUCTURE = frozenset(
    """generic list listitem paragraph LabelText Legend MenuListPopup strong emphasis group form
    article section sectionheader sectionfooter figure Figcaption DescriptionList term definition
    rowgroup separator superscript subscript time code mark insertion blockquote Abbr LayoutTable
    LayoutTableRow LayoutTableCell caption table navigation main banner contentinfo complementary
    region search""".split()
)
PASSIVE = STRUCTURE | frozenset(
    "heading cell columnheader rowheader row image alert status dialog deletion".split()
)
MARKERS = {"heading": "#", "row": "", "deletion": "[struck"} | dict.fromkeys(CELLS, "|")
WORDS = {"link": "", "DisclosureTriangle": ":summary"}
STATES = ("checked", "selected", "expanded", "pressed", "disabled", "required", "focused")
FIELDS = ("input", "textarea")
ON_OWN_LINE = frozenset("checkbox combobox listbox radio searchbox spinbutton textbox".split())


def flag(state: Property) -> When | None:
    if state.name not in STATES or state.value in (["false"], ["False"]):
        return None
    pieces: list[Piece] = [":" + state.name]
    if state.value not in (None, ["true"], ["True"]):
        pieces.append(Quoted(state.value or [], lead="="))
    return When(state.when, pieces)


def value(state: Property) -> When | None:
    if state.name != "value" or state.value is None:
        return None
    shown: list[Piece] = (
        [Quoted(state.value, lead=" ")] if state.quoted else [" ", Bare(state.value)]
    )
    pieces: list[Piece] = [" =", *shown]
    return When(state.when, [UnlessIn(state.needs, [], pieces)] if state.needs else pieces)


def name(line: Line, lead: str = " ") -> list[Piece]:
    if line.spelled and line.role != "StaticText":
        return []
    return [Quoted(line.name, not line.verbatim, True, True, lead=lead)]


def text(line: Line) -> list[Piece]:
    return name(line, " " if line.flow == "run" else "\n")


def bracketed(line: Line, *opening: Piece) -> list[Piece]:
    flags, values = (filter(None, map(read, line.properties)) for read in (flag, value))
    return ["[", *opening, *flags, *name(line), *values, "]"]


def edge(line: Line) -> list[Piece]:
    """What sets it apart from the line that is being written."""
    if line.role == "row":
        return [BREAK]
    if line.flow == "run" or (line.flow == "menu" and line.role in ("list", "listitem")):
        return []
    apart = line.role in BLOCKS or line.role in ON_OWN_LINE or line.role in ("alert", "status")
    return [BREAK] if apart and line.role != "deletion" else []


def is_usable(line: Line, element: Element | None) -> bool:
    return element is not None and line.numbered and (element.focusable or line.role not in PASSIVE)


def own(line: Line, element: Element | None) -> list[Piece]:
    role = line.role
    if element and element.tag == "option":
        return bracketed(line, "option")
    marker = "" if role == "heading" and line.flow == "run" else MARKERS.get(role, "")
    if is_usable(line, element):
        return [marker, *bracketed(line, Id(), WORDS.get(role, ":" + role))]
    if role in MARKERS:
        return [marker, *name(line)]
    if role in STRUCTURE or role == "StaticText":
        return text(line)
    if role == "ListMarker" or (role == "image" and not line.name):
        return []
    return bracketed(line, role)


class Compact(View):
    def start(self, page: Page | None) -> list[Piece]:
        return [GAPS]

    def line(self, line: Line, element: Element | None) -> list[Piece]:
        if line.role == "RootWebArea":
            return [*text(line), BREAK]
        if line.part in ("blank", "gap"):
            return []
        if line.part == "end":
            pieces: list[Piece] = ["]"] if line.role == "deletion" else edge(line)
        elif element and element.tag in FIELDS and line is not element.lines[0]:
            return []  # the parts of a field repeat its value
        else:
            pieces = [*edge(line), *own(line, element)]
        echo = [] if is_usable(line, element) else line.echo
        if echo == [ALWAYS] or not any(pieces):
            return []
        if echo:
            pieces = [UnlessIn([ALWAYS], echo, pieces)]
        return guarded(line, pieces, repeats=line.spelled)
