"""A built page as a DOM again, for a view that needs more of the cascade than its lines hold."""

from collections.abc import Iterator

from simdom.dom.html import nodes as dom
from simdom.dom.html.document import Document, scope_after
from simdom.dom.marks import Marks
from simdom.pack.trees import tree
from simdom.pack.trees.designed import Pick, Shuffle, hole_for

_NAMESPACES = ("svg", "math")


def is_wording(attribute: str, pick: Pick) -> bool:
    """Whether a design only rewords it. If so, it is a hole here, which other names can take."""
    return attribute != "role" and all(pick.texts)


class PageDocument(Document):
    """Its `elements` are in the order of the page's."""

    def __init__(self, page: tree.Page) -> None:
        self.marks = Marks()
        scope: dom.Scope = ()
        for node in self._nodes(page.root, "html"):
            if isinstance(node, dom.Element):
                quirks, live = not page.doctype, page.is_live
                super().__init__(node, quirks=quirks, live=live, marks=self.marks, scope=scope)
            elif isinstance(node, dom.Boundary):
                scope = scope_after(scope, node)

    def marked(self, pieces: list[tree.Node]) -> str:
        return "".join(
            self.marks.text(piece, piece.code.text.strip())
            if isinstance(piece, tree.Hole)
            else piece
            for piece in pieces
            if isinstance(piece, str | tree.Hole)
        )

    def _nodes(self, nodes: list[tree.Node], namespace: str) -> Iterator[dom.Node]:
        for node in nodes:
            if isinstance(node, tree.Element):
                yield self._element(node, node.tag if node.tag in _NAMESPACES else namespace)
            elif isinstance(node, tree.Text):
                yield dom.Text(self.marked(node.pieces))
            else:
                block = _block_for(node)
                yield dom.Boundary(block, "open")
                yield from self._nodes(getattr(node, "children", []), namespace)
                if otherwise := getattr(node, "otherwise", []):
                    yield dom.Boundary(block, "otherwise")
                    yield from self._nodes(otherwise, namespace)
                yield dom.Boundary(block, "close")

    def _element(self, element: tree.Element, namespace: str) -> dom.Element:
        inner = "html" if element.tag == "foreignObject" else namespace
        attributes = {name: self.marked(pieces) for name, pieces in element.attributes.items()}
        for name, pick in getattr(element, "picked", {}).items():
            if is_wording(name, pick):
                hole = hole_for(pick, f"pages/{element.file}", element.line)
                attributes[name] = self.marked([hole])
        children = [*self._nodes(element.children, inner), *[dom.Comment()] * element.has_comment]
        made = dom.Element(element.tag, attributes, children, namespace, switches=element.switches)  # type: ignore[arg-type]
        if test := element.switches.get("hidden"):
            made.guard = dom.Block("branch", tree.Branch(test, []))
        return made


def _block_for(node: tree.Node) -> dom.Block:
    if isinstance(node, Shuffle):
        return dom.Block("plain")
    if isinstance(node, tree.Branch | tree.Loop):
        return dom.Block(node.kind, node)
    return dom.Block("plain", node)
