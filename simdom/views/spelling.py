"""A view's pieces as text, where every value is already known."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from simdom.pack.trees.tree import Element, Live, Node, Text
from simdom.views.pieces import (
    GAPS,
    AttributeValue,
    Bare,
    Id,
    Indent,
    Markup,
    OwnerId,
    Piece,
    Quoted,
    Raw,
    Url,
    When,
)

_SPACES = re.compile("[ \t\n\f\r]+")
_NOT_MARKUP = re.compile("[\x00-\x08\x0b\x0d-\x1f]")
_RESERVED_IN_LINE = re.compile(r"[\[\]\\]|^[#(|]")
_RESERVED_IN_RUN = re.compile(r"[\[\]\\|]|(?<![^ ])=")
_EMPTY_LINES = re.compile("\n\n+")


def collapse(text: str) -> str:
    return _SPACES.sub(" ", text)


def escape(text: str) -> str:
    return _NOT_MARKUP.sub(lambda found: f"&#{ord(found[0])};", html.escape(text))


def bare(text: str, lead: str) -> str:
    """The text as it is written after `lead`, with no quotes."""
    text = (_RESERVED_IN_LINE if lead == "\n" else _RESERVED_IN_RUN).sub(r"\\\g<0>", text)
    if text.isprintable():
        return text
    return "".join(sign if sign.isprintable() else repr(sign)[1:-1] for sign in text)


def as_drawn(text: str) -> bytes:
    """A view writes a byte that no UTF-8 holds as a lone surrogate."""
    return text.encode(errors="surrogateescape")


def finished(parts: Iterable[str]) -> str:
    """The observation, from all that a view has spelled."""
    text = "".join(parts)
    return _EMPTY_LINES.sub("\n", text[1:]).strip("\n") if text.startswith(GAPS) else text[1:]


def tidied(text: str, piece: Quoted) -> str:
    text = collapse(text) if piece.collapse else text
    return text.strip() if piece.strip else text


def _default(element: Element) -> list[Node]:
    if element.tag != "textarea":
        return element.attributes.get("value", [])
    return [piece for text in element.children if isinstance(text, Text) for piece in text.pieces]


def spell(
    pieces: Iterable[Piece],
    element: Element | None,
    number: str,
    resolve: Callable[[str | None], str] = str,
    owner: str = "0",
) -> Iterator[str]:
    """`resolve` makes a URL absolute, and gives the document's own for None."""

    def text_of(node: Node | Url) -> str:
        if isinstance(node, Url):
            written = (
                joined(element.attributes[node.attribute]) if element and node.attribute else None
            )
            return resolve(written) if node.absolute else written or ""
        return joined(_default(element)) if isinstance(node, Live) and element else str(node)

    def joined(nodes: Sequence[Node | Url]) -> str:
        return "".join(map(text_of, nodes))

    for piece in pieces:
        match piece:
            case str():
                yield piece
            case Id():
                yield number
            case OwnerId():
                yield owner
            case Indent(depth):
                yield "\t" * depth
            case Quoted(nodes) if piece.lead:
                if (text := tidied(joined(nodes), piece)) or not piece.drop:
                    yield piece.lead + bare(text, piece.lead)
            case Quoted(nodes):
                yield repr(tidied(joined(nodes), piece))
            case Bare(nodes) | Raw(nodes):
                yield joined(nodes)
            case Markup(nodes):
                yield escape(joined(nodes))
            case Url():
                yield text_of(piece)
            case AttributeValue(name) if element:
                yield escape(joined(element.attributes[name]))
            case When(switches, inner):
                present = element.attributes if element else {}
                if all(
                    (name.replace("filled", "value") in present) == on
                    for name, on in switches.items()
                ):
                    yield from spell(inner, element, number, resolve, owner)
