"""What a view is made of. Every line starts with a newline; the first is cut off."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from simdom.engine.browser.elements import Spacing
from simdom.pack.trees.designed import Pick
from simdom.pack.trees.tree import Element, Line, Node, Page, Text


@dataclass
class Id:
    """The id of the element."""


@dataclass
class OwnerId:
    """The id of the element, or else that of the nearest one around the line that has a number."""


@dataclass
class Indent:
    """A tab for each level."""

    depth: int


@dataclass
class Url:
    """The URL in one of the element's attributes, or with none that of its document.

    Unless it is `absolute` it is as written, and must then stand in a Quoted.
    """

    attribute: str = ""
    absolute: bool = True
    with_origin: bool = True  # or else the document's own may be left out


@dataclass
class Quoted:
    """Text as Python's `repr` writes it. With `drop`, empty text takes its whole line away.

    With a `lead`, it has no quotes: it follows that one character, a backslash stands before any
    sign that the view could have written, and `drop` takes only the lead away.
    """

    nodes: Sequence[Node | Url]
    collapse: bool = False
    strip: bool = False
    drop: bool = False
    each_line: bool = False
    lead: str = ""


@dataclass
class Bare:
    """A fixed word, or a number."""

    nodes: list[Node]


@dataclass
class Raw:
    """Text as it is, for a view whose page the engine reads again, and escapes then."""

    nodes: list[Node]


@dataclass
class Markup:
    """Text escaped for HTML or XML."""

    nodes: list[Node]


@dataclass
class AttributeValue:
    """One of the element's attributes, escaped."""

    name: str


@dataclass
class When:
    """Pieces shown while the element's switches are so. `shown` is whether it is on screen."""

    switches: dict[str, bool]
    pieces: list["Piece"]


@dataclass
class WhenPicked:
    """Pieces shown for some values of one of the design's choices."""

    choice: int
    holds: tuple[bool, ...]
    pieces: list["Piece"]


@dataclass
class UnlessIn:
    """Pieces left out while one text is part of another."""

    text: list[Node]
    other: list[Node]
    pieces: list["Piece"] = field(default_factory=list)


Fixed = str | Pick | Id | OwnerId | Indent
Varying = Quoted | Bare | Raw | Markup | Url | AttributeValue | Spacing
Piece = Fixed | Varying | When | WhenPicked | UnlessIn

GAPS = "\f"  # a view that starts with this, in place of a newline, has its empty lines taken out
BREAK = Quoted([], lead="\n")


class View:
    """Override what the view shows. Lines are sorted by `Line.order` where they can be."""

    shows_hidden = False
    is_indented = False  # if so, lines in a frame or a recursive include get more tabs
    is_marked = True  # whether its harness gives elements an ARIA attribute, as BrowserGym does
    is_observation = True  # what it shows counts as seen

    def prepare(self, page: Page) -> None:
        """It is about to write a page, or a block that pages share, which has no `start`."""

    def finished(self, parts: list[str]) -> str | None:
        """A page with no episode, from its spelt pieces, if the engine does more than join them."""
        return None

    def start(self, page: Page) -> Iterable[Piece]:
        return ()

    def line(self, line: Line, element: Element | None) -> Iterable[Piece]:
        return ()

    def open(self, element: Element, events: list[str]) -> Iterable[Piece]:
        return ()

    def padding(self, markup: Pick) -> Iterable[Piece]:
        """Elements in the head that nothing can use."""
        return ()

    def close(self, element: Element) -> Iterable[Piece]:
        return ()

    def text(self, text: Text, parent: Element | None, after_boundary: bool) -> Iterable[Piece]:
        return ()


def name_of(line: Line) -> Quoted:
    is_text = line.role == "StaticText"
    return Quoted(line.name, not line.verbatim, True, is_text, line.each_line)


def guarded(line: Line, pieces: list[Piece], repeats: bool = False) -> list[Piece]:
    """The pieces, under the line's own conditions. It `repeats` its parent's name if asked."""
    if line.unless_in is not None and not repeats:
        pieces = [UnlessIn(line.name, line.unless_in, pieces)]
    return [When(line.when, pieces)] if line.when else pieces
