"""A view of a page that has no holes and no state, with no engine."""

from collections.abc import Iterable
from itertools import count

from ada_url import check_url

from simdom.dom.ids import frame_id
from simdom.dom.urls import resolved
from simdom.pack.pages import elements, static_page
from simdom.pack.trees.tree import Element, Line, Node, Page, Text
from simdom.views import check_view
from simdom.views.catalog import view_named
from simdom.views.pieces import Piece
from simdom.views.spelling import finished, spell

NOWHERE = "http://localhost/"


def observe(html: bytes | str, view: str = "axtree", url: str = NOWHERE) -> str:
    """Any HTML page as an observation. `url` is its address, for a view that shows URLs."""
    check_view(view)
    if not check_url(url):
        raise ValueError(f"{url!r} is not a whole URL; give one such as https://shop.example/")
    page, shown = static_page(html), view_named(view)
    base = _base_of(page, url)
    shown.prepare(page)

    def resolve(target: str | None) -> str:
        return resolved(url, url) if target is None else resolved(base, target)

    def spelt(pieces: Iterable[Piece], element: Element | None, number: str = "") -> str:
        return "".join(spell(pieces, element, number, resolve))

    def add(own: list[Line], element: Element | None, number: str = "") -> None:
        lines.extend(
            (line.order, spelt(shown.line(line, element), element, number)) for line in own
        )

    markup = [spelt(shown.start(page), None)]
    lines = [(-1, spelt(shown.line(page.title, None), None))]
    counters = {"number": map(str, count()), "frame": map(frame_id, count())}
    pending: list[tuple[Node, Element | None, bool]] = [(n, None, False) for n in page.root[::-1]]
    while pending:
        node, parent, after_text = pending.pop()
        if isinstance(node, str):
            markup.append(node)
        elif isinstance(node, Text):
            markup.append(spelt(shown.text(node, parent, after_text), parent))
            add(node.lines, None)
        elif isinstance(node, Element):
            number = next(counters[node.id_kind]) if node.id_kind != "none" else ""
            markup.append(spelt(shown.open(node, []), node, number))
            add([*node.lines, *node.closing], node, number)
            pending.append((spelt(shown.close(node), node, number), None, False))
            before = [None, *node.children]
            children = zip(node.children, before, strict=False)
            pending += reversed([(child, node, isinstance(last, Text)) for child, last in children])
    parts = [*markup, *(text for _, text in sorted(lines))]
    return finished(parts) if (text := shown.finished(parts)) is None else text


def _base_of(page: Page, url: str) -> str:
    bases = (
        e.attributes["href"] for e in elements(page) if e.tag == "base" and "href" in e.attributes
    )
    base = resolved(url, "".join(map(str, next(bases, ()))))
    return base if check_url(base) else url
