"""The page as markup: HTML for a policy or a browser, and XML for tools that read pages."""

import re
from collections.abc import Iterator

from simdom.pack.trees.designed import DesignedElement, Pick
from simdom.pack.trees.tree import Element, Line, Live, Node, Page, Text
from simdom.views.pieces import AttributeValue, Id, Markup, Piece, Quoted, View, When
from simdom.views.spelling import escape

VOID = frozenset(
    "area base br col embed hr img input keygen link meta param source track wbr".split()
)
RAW = frozenset("script style xmp iframe noembed noframes noscript plaintext".split())
NO_COMMENTS = RAW | {"title", "textarea"}
BUTTONS = ("submit", "button", "reset", "image")
CLICKED = (*BUTTONS, "checkbox", "radio", "file")  # inputs that take no typing
UNREAD = ("password", "checkbox", "radio")  # inputs whose value is not on screen
INLINE = frozenset("a abbr b bdi code em i label mark s small span strong sub sup time u".split())
URL_ATTRIBUTES = ("href", "action", "formaction", "src")
AROUND_URLS = "\0"  # which escaped text never holds
FRAME_START, FRAME_END = "\0\1", "\0\2"  # around a frame's letters, a space and its document
UNNAMED = "simdom-"  # before its letters, as the name by which a frame's script says which it is
_XML_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_.-]*")
_SERVED_NAME = re.compile(
    r"(?!(bid|http-equiv|ping|srcdoc|sandbox|loading|data-simdom-.*)$).*", re.DOTALL
)


def input_type(element: Element) -> str:
    given = element.attributes.get("type", []) if element.tag in ("input", "button") else []
    return "".join(map(str, given)).strip().lower()


def live_attribute(element: Element) -> str:
    """The attribute that gives a default to what the user can change, if there is one."""
    if element.tag == "input" and input_type(element) not in BUTTONS:
        return "checked" if input_type(element) in ("checkbox", "radio") else "value"
    return {"option": "selected", "details": "open", "dialog": "open"}.get(element.tag, "")


def attribute_values(element: Element) -> Iterator[tuple[str, dict[str, bool], Piece]]:
    """Each attribute that it may have: its name, the switches that it needs, and its value."""
    live = live_attribute(element)
    picked = element.picked if isinstance(element, DesignedElement) else {}
    for name in element.attributes | picked:
        if name != live:
            yield name, {}, picked.get(name) or AttributeValue(name)
    for name in element.switches:
        if name.startswith("aria-"):
            yield from ((name, {name: on}, str(on).lower()) for on in (True, False))
        elif name != live:
            yield name, {name: True}, ""
    if live == "value":
        yield live, {"filled": True}, Markup([Live(element.index)])
    elif live:
        yield live, {live: True}, ""


def attributes(element: Element, is_allowed: re.Pattern[str] | None = None) -> Iterator[Piece]:
    for name, switches, value in attribute_values(element):
        if switches:
            yield When(switches, [f' {name}="', value, '"'])
        elif isinstance(value, Pick):  # an empty text leaves the attribute out
            yield Pick(value.choice, tuple(t and f' {name}="{escape(t)}"' for t in value.texts))
        elif not is_allowed or is_allowed.fullmatch(name):
            yield from (f' {name}="', value, '"')


def xml_tag(element: Element) -> str:
    return element.tag.lower() if _XML_NAME.fullmatch(element.tag) else "unknown"


def text_content(text: Text, parent: Element | None) -> list[Node]:
    """A textarea's is its value, and a script or a style has none."""
    if parent and parent.tag == "textarea":
        return [Live(parent.index)]
    return text.pieces if parent and parent.tag not in RAW else []


def naming_line(element: Element) -> Line | None:
    """The line whose role and name a policy can address the element by."""
    line = element.lines[0] if element.lines and element.id_kind == "number" else None
    return line if line and line.numbered else None


class Html(View):
    shows_hidden = True

    def start(self, page: Page) -> list[Piece]:
        return ["\n" + page.doctype]

    def open(self, element: Element, events: list[str]) -> Iterator[Piece]:
        yield from (f"<{element.tag}", *self.attributes(element, events), ">")
        if element.tag in ("pre", "listing", "textarea"):
            yield "\n"  # a parser drops the first
        if element.tag == "textarea":
            yield Markup([Live(element.index)])

    def attributes(self, element: Element, events: list[str]) -> Iterator[Piece]:
        return attributes(element)

    def padding(self, markup: Pick) -> list[Piece]:
        return [markup]

    def close(self, element: Element) -> list[Piece]:
        return [] if element.tag in VOID else [f"</{element.tag}>"]

    def text(self, text: Text, parent: Element | None, after_boundary: bool) -> list[Piece]:
        tag = parent.tag if parent else ""
        if tag in RAW:
            return [piece for piece in text.pieces if isinstance(piece, str)]
        is_blank = all(isinstance(piece, str) and piece.isspace() for piece in text.pieces)
        comment = "<!---->" if after_boundary and not is_blank and tag not in NO_COMMENTS else ""
        return [] if tag == "textarea" else [comment, Markup(text.pieces)]


class Served(Html):
    """What `simdom serve` sends: the HTML, with what its script needs and its URLs marked."""

    is_observation = False

    def open(self, element: Element, events: list[str]) -> Iterator[Piece]:
        yield from super().open(element, events)
        yield from (FRAME_START, Id(), " ") if element.id_kind == "frame" else ()

    def close(self, element: Element) -> list[Piece]:
        return [FRAME_END * (element.id_kind == "frame"), *super().close(element)]

    def attributes(self, element: Element, events: list[str]) -> Iterator[Piece]:
        if element.id_kind != "none":
            yield from (' data-simdom-id="', Id(), '"')
        if element.id_kind == "frame" and "name" not in element.attributes:
            yield from (f' name="{UNNAMED}', Id(), '"')
        yield f' data-simdom-on="{" ".join(events)}"' if events else ""
        yield ' data-simdom-modal=""' if element.modal else ""
        for piece in attributes(element, _SERVED_NAME):
            is_url = (
                isinstance(piece, AttributeValue) and piece.name.split(":")[-1] in URL_ATTRIBUTES
            )
            yield from (AROUND_URLS, piece, AROUND_URLS) if is_url else (piece,)


class Outline(View):
    """Attributes that start with an underscore are ours: id, role, events, and whether it shows."""

    shows_hidden = True
    is_observation = False

    def start(self, page: Page) -> list[Piece]:
        return ["\n"]

    def open(self, element: Element, events: list[str]) -> Iterator[Piece]:
        yield from (f"<{xml_tag(element)}", *attributes(element, _XML_NAME))
        if element.id_kind == "number":
            yield from (' _id="', Id(), '"')
        if element.rendered:
            yield When({"shown": True}, [' _shown=""'])
        yield f' _on="{" ".join(events)}"' if events else ""
        yield ' _covers=""' if element.covers else ""
        yield ' _disabled="">' if element.disabled else ">"

    def close(self, element: Element) -> list[Piece]:
        return [f"</{xml_tag(element)}>"]

    def text(self, text: Text, parent: Element | None, after_boundary: bool) -> list[Piece]:
        return [Markup(text_content(text, parent))]


class Names(View):
    """A line for each element with a role: its id, role and name, with tabs between."""

    is_observation = False

    def line(self, line: Line, element: Element | None) -> list[Piece]:
        if not element or naming_line(element) != line:
            return []
        return ["\n", Id(), f"\t{line.role}\t", Quoted(line.name, True, True)]
