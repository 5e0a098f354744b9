"""A view of a page that has no holes and no state, with no engine."""

from collections.abc import Iterable
from itertools import count
from operator import itemgetter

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
    shown = view_named(view)
    page = static_page(html, shown.is_marked)
    base = _base_of(page, url)
    shown.prepare(page)

    def resolve(target: str | None) -> str:
        return resolved(url, url) if target is None else resolved(base, target)

    def spelt(pieces: Iterable[Piece], element: Element | None, number: str = "") -> str:
        return "".join(spell(pieces, element, number, resolve, owner))

    def add(own: list[Line], element: Element | None, number: str = "") -> None:
        texts = (spelt(shown.line(line, element), element, number) for line in own)
        parts.extend((line.order, text) for line, text in zip(own, texts, strict=True) if text)

    def add_markup(text: str) -> None:
        """It stays with the line before it."""
        parts.append((parts[-1][0], text))

    owner, owners = "0", dict[int, str]()  # by each element's identity, the nearest number
    parts = [(-1, spelt([*shown.start(page), *shown.line(page.title, None)], None))]
    counters = {"number": map(str, count()), "frame": map(frame_id, count())}
    pending: list[tuple[Node, Element | None, bool]] = [(n, None, False) for n in page.root[::-1]]
    while pending:
        node, parent, after_text = pending.pop()
        owner = owners.get(id(parent), "0")
        if isinstance(node, str):
            add_markup(node)
        elif isinstance(node, Text):
            add_markup(spelt(shown.text(node, parent, after_text), parent))
            add(node.lines, None)
        elif isinstance(node, Element):
            number = next(counters[node.id_kind]) if node.id_kind != "none" else ""
            owner = owners[id(node)] = number if node.id_kind == "number" else owner
            add_markup(spelt(shown.open(node, []), node, number))
            add([*node.lines, *node.closing], node, number)
            pending.append((spelt(shown.close(node), node, number), None, False))
            before = [None, *node.children]
            children = zip(node.children, before, strict=False)
            pending += reversed([(child, node, isinstance(last, Text)) for child, last in children])
    texts = [text for _, text in sorted(parts, key=itemgetter(0))]
    return finished(texts) if (text := shown.finished(texts)) is None else text


def _base_of(page: Page, url: str) -> str:
    bases = (
        e.attributes["href"] for e in elements(page) if e.tag == "base" and "href" in e.attributes
    )
    base = resolved(url, "".join(map(str, next(bases, ()))))
    return base if check_url(base) else url
