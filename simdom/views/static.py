"""A view of a page that has no holes and no state, with no engine."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import count

from simdom.dom.ids import frame_id
from simdom.pack.pages import static_page
from simdom.pack.tree import Element, Line, Live, Node, Text
from simdom.views import check_view
from simdom.views.catalog import CATALOG
from simdom.views.pieces import (
    AttributeValue,
    Bare,
    Id,
    Indent,
    Markup,
    Piece,
    Quoted,
    View,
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


def _spell(pieces: Iterable[Piece], element: Element | None, number: str) -> Iterator[str]:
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
                    yield from _spell(inner, element, number)


def observe(html: bytes | str, view: str = "axtree") -> str:
    """Any HTML page as an observation."""
    check_view(view)
    page, shown = static_page(html), CATALOG[view]
    markup = [*_spell(shown.start(page), None, "")]
    lines = [(-1, "".join(_spell(shown.line(page.title, None), None, "")))]
    counters = {"number": map(str, count()), "frame": map(frame_id, count())}
    pending: list[tuple[Node, Element | None, bool]] = [(n, None, False) for n in page.root[::-1]]
    while pending:
        node, parent, after_text = pending.pop()
        if isinstance(node, str):
            markup.append(node)
        elif isinstance(node, Text):
            markup += _spell(shown.text(node, parent, after_text), parent, "")
            lines += _lines(shown, node.lines, None, "")
        elif isinstance(node, Element):
            number = next(counters[node.id_kind]) if node.id_kind != "none" else ""
            markup += _spell(shown.open(node, []), node, number)
            lines += _lines(shown, [*node.lines, *node.closing], node, number)
            pending.append(("".join(_spell(shown.close(node), node, number)), None, False))
            before = [None, *node.children]
            children = zip(node.children, before, strict=False)
            pending += reversed([(child, node, isinstance(last, Text)) for child, last in children])
    return "".join([*markup, *(text for _, text in sorted(lines))])[1:]


def _lines(
    view: View, lines: list[Line], element: Element | None, number: str
) -> list[tuple[int, str]]:
    return [
        (line.order, "".join(_spell(view.line(line, element), element, number))) for line in lines
    ]
