"""A view of a page that has no holes and no state, with no engine."""

from itertools import count

from simdom.dom.ids import frame_id
from simdom.pack.pages import static_page
from simdom.pack.trees.tree import Element, Line, Node, Text
from simdom.views import check_view
from simdom.views.catalog import CATALOG
from simdom.views.pieces import View
from simdom.views.spelling import finished, spell


def observe(html: bytes | str, view: str = "axtree") -> str:
    """Any HTML page as an observation."""
    check_view(view)
    page, shown = static_page(html), CATALOG[view]
    markup = [*spell(shown.start(page), None, "")]
    lines = [(-1, "".join(spell(shown.line(page.title, None), None, "")))]
    counters = {"number": map(str, count()), "frame": map(frame_id, count())}
    pending: list[tuple[Node, Element | None, bool]] = [(n, None, False) for n in page.root[::-1]]
    while pending:
        node, parent, after_text = pending.pop()
        if isinstance(node, str):
            markup.append(node)
        elif isinstance(node, Text):
            markup += spell(shown.text(node, parent, after_text), parent, "")
            lines += _lines(shown, node.lines, None, "")
        elif isinstance(node, Element):
            number = next(counters[node.id_kind]) if node.id_kind != "none" else ""
            markup += spell(shown.open(node, []), node, number)
            lines += _lines(shown, [*node.lines, *node.closing], node, number)
            pending.append(("".join(spell(shown.close(node), node, number)), None, False))
            before = [None, *node.children]
            children = zip(node.children, before, strict=False)
            pending += reversed([(child, node, isinstance(last, Text)) for child, last in children])
    return finished([*markup, *(text for _, text in sorted(lines))])


def _lines(
    view: View, lines: list[Line], element: Element | None, number: str
) -> list[tuple[int, str]]:
    return [
        (line.order, "".join(spell(view.line(line, element), element, number))) for line in lines
    ]
