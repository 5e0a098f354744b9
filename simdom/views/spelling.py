"""A view's pieces as text, where every value is already known."""

import html
import re
from collections.abc import Iterable, Iterator

from simdom.pack.tree import Element, Live, Node, Text
from simdom.views.pieces import (
    AttributeValue,
    Bare,
    Id,
    Indent,
    Markup,
    Piece,
    Quoted,
    When,
)

_SPACES = re.compile("[ \t\n\f\r]+")
_NOT_MARKUP = re.compile("[\x00-\x08\x0b\x0d-\x1f]")


def collapse(text: str) -> str:
    return _SPACES.sub(" ", text)


def escape(text: str) -> str:
    return _NOT_MARKUP.sub(lambda found: f"&#{ord(found[0])};", html.escape(text))


def tidied(text: str, piece: Quoted) -> str:
    text = collapse(text) if piece.collapse else text
    return text.strip() if piece.strip else text


def _default(element: Element) -> list[Node]:
    if element.tag != "textarea":
        return element.attributes.get("value", [])
    return [piece for text in element.children if isinstance(text, Text) for piece in text.pieces]


def spell(pieces: Iterable[Piece], element: Element | None, number: str) -> Iterator[str]:
    def joined(nodes: list[Node]) -> str:
        parts = (_default(element) if isinstance(n, Live) and element else [n] for n in nodes)
        return "".join(str(part) for group in parts for part in group)

    for piece in pieces:
        match piece:
            case str():
                yield piece
            case Id():
                yield number
            case Indent(depth):
                yield "\t" * depth
            case Quoted(nodes):
                yield repr(tidied(joined(nodes), piece))
            case Bare(nodes):
                yield joined(nodes)
            case Markup(nodes):
                yield escape(joined(nodes))
            case AttributeValue(name) if element:
                yield escape(joined(element.attributes[name]))
            case When(switches, inner):
                present = element.attributes if element else {}
                if all(
                    (name.replace("filled", "value") in present) == on
                    for name, on in switches.items()
                ):
                    yield from spell(inner, element, number)
