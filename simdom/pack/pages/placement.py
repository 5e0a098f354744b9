"""Make an expanded page into the tree that a browser would build from its html view."""

from collections.abc import Iterator

from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Boundary, Element, Node, Text
from simdom.dom.marks import is_blank
from simdom.pack.pages.expansion import Origin
from simdom.pack.problems import Problem

_METADATA = ("base", "link", "meta", "noscript", "script", "style", "template", "title")
_BLOCKS = frozenset(
    """address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre search section
    summary table ul""".split()
)
_SECTIONS = ("tbody", "thead", "tfoot")
_PARENTS = {
    **dict.fromkeys(("caption", "colgroup", *_SECTIONS), ("table",)),
    **{"tr": _SECTIONS, "td": ("tr",), "th": ("tr",), "col": ("colgroup",), "html": ()},
}
_TABLE_PARTS = ("table", "tr", *_SECTIONS)
_FRESH_START = ("button", "caption", "object", "td", "th")


class Placement:
    def __init__(self, origins: dict[Element, Origin], problems: list[Problem]) -> None:
        self._origins = origins
        self._problems = problems

    def settle(self, html: Element) -> None:
        heads, bodies = html.elements("head"), html.elements("body")
        if heads and bodies:
            runs = list(_runs(heads[0].children))
            first = next((n for n, run in enumerate(runs) if any(map(_is_content, run))), len(runs))
            heads[0].children = [node for run in runs[:first] for node in run]
            bodies[0].children[:0] = [node for run in runs[first:] for node in run]
        self._visit(html, {})

    def protect_labels(self, document: Document) -> bool:
        """Put the bare text of checkbox and radio labels in spans, and say whether there was any.

        Chromium drops such text from its tree at unforeseeable moments, but never from a span.
        """
        changed = False
        for label in document.elements:
            control = document.control(label) if label.is_html("label") else None
            if not control or control.input_type not in ("checkbox", "radio"):
                continue
            if all(child.tag == "input" for child in label.elements()):
                for place, child in enumerate(label.children):
                    if isinstance(child, Text) and not is_blank(child.data):
                        span = label.children[place] = Element("span", children=[child])
                        self._origins[span] = Origin(
                            self._origins[label].file, self._origins[label].line
                        )
                        changed = True
        return changed

    def _visit(self, element: Element, around: dict[str, int]) -> None:
        """`around` has the open elements that a child could close, with each one's block depth."""
        if element.is_html("table"):
            self._add_bodies(element)
        if element.tag in _FRESH_START or element.namespace != "html":
            around = {tag: depth for tag, depth in around.items() if tag == "form"}
        around = around | {element.tag: 0} if element.is_html("a", "form", "p") else around
        depth = 0
        for child in element.children:
            if isinstance(child, Boundary):
                depth += {"open": 1, "close": -1}.get(child.edge, 0)
            elif isinstance(child, Element):
                if depth and element.namespace == "svg" and element.tag != "foreignObject":
                    for drawn in (child, *child.descendants()):
                        drawn.namespace = "svg"
                inside = {tag: outer + depth for tag, outer in around.items()}
                self._check(child, element, depth > 0, inside)
                self._visit(child, inside)

    def _check(self, child: Element, parent: Element, moved: bool, around: dict[str, int]) -> None:
        """The parser has already put right whatever no template stands between."""
        tag, outer = child.tag, ""
        if child.namespace != "html":
            return
        if moved and tag in _PARENTS and parent.tag not in _PARENTS[tag]:
            outer = parent.tag
        elif moved and parent.tag in _TABLE_PARTS and tag not in (*_PARENTS, *_METADATA):
            outer = "" if child.input_type == "hidden" else parent.tag
        elif tag in _BLOCKS and around.get("p"):
            outer = "p"
        elif tag in ("a", "form") and around.get(tag):
            outer = tag
        if outer:
            origin = self._origins[child]
            cause = f"<{tag}> ends up inside <{outer}>, where a browser would not leave it"
            way_out = "move it out, or change one of the two elements"
            self._problems.append(Problem("pages/" + origin.file, origin.line, cause, way_out))

    def _add_bodies(self, table: Element) -> None:
        children: list[Node] = []
        body = None
        for run in _runs(table.children):
            tags = {node.tag for node in run if isinstance(node, Element)}
            if tags & {"caption", "colgroup", *_SECTIONS}:
                body = None
            elif "tr" in tags and body is None:
                body = Element("tbody")
                self._origins[body] = Origin(self._origins[table].file, self._origins[table].line)
                children.append(body)
            (body.children if body else children).extend(run)
        table.children = children


def _runs(nodes: list[Node]) -> Iterator[list[Node]]:
    """Siblings one at a time, with each block kept whole."""
    start = depth = 0
    for place, node in enumerate(nodes):
        if isinstance(node, Boundary):
            depth += {"open": 1, "close": -1}.get(node.edge, 0)
        if not depth:
            yield nodes[start : place + 1]
            start = place + 1


def _is_content(node: Node) -> bool:
    if isinstance(node, Text):
        return not is_blank(node.data)
    return isinstance(node, Element) and node.tag not in (*_METADATA, "basefont", "noframes")
