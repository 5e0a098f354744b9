"""One document for pages that had different ones, since a route has only one."""

from dataclasses import dataclass

from simdom.dom.css.cascade import apply_styles
from simdom.dom.html import nodes as dom
from simdom.dom.html.document import Document
from simdom.dom.html.parser import parse_document
from simdom.recreate.evidence.nodes import Node, Source, spell
from simdom.recreate.evidence.pages import Page, Shell

_PINNED = {
    **{"visibility": "visible", "text-transform": "none", "white-space": "normal"},
    **{"list-style-type": "disc", "float": "none", "position": "static"},
}
ROUNDS = 3  # what was hidden has no style until it is shown


def document(shell: Shell, head: list[Node], body: Node) -> str:
    for node in head:
        node.spaced = True
    own = Node("body", dict(shell.body), body.children, padded=body.padded)
    html = Node("html", dict(shell.html), [Node("head", None, head), own])
    return f"{shell.doctype}\n{spell([html], -2)}".lstrip()


def standalone(page: Page, shell: Shell, sheets: dict[str, str]) -> str:
    """The page with its stylesheets inside it."""
    texts = [Source(sheets[name].replace("</", "<\\/")) for name in shell.sheets]
    head = [Node("style", None, [Node("", text=css)]) for css in texts]
    return document(shell, [Node("title", None, [Node("", text=page.title)]), *head], page.body)


def copied(node: Node) -> Node:
    return node.holding([copied(child) for child in node.children])


@dataclass
class Wardrobe:
    """Pins, as inline styles, what a page's own `html` and `body` attributes decided."""

    sheets: dict[str, str]

    def __post_init__(self) -> None:
        self._dressed: dict[tuple[Page, Shell], Node] = {}

    def body(self, page: Page, shell: Shell) -> Node:
        shell = shell._replace(sheets=page.shell.sheets, doctype=page.shell.doctype)
        if shell == page.shell or not shell.sheets:
            return page.body
        if (page, shell) not in self._dressed:
            self._dressed[page, shell] = self._pinned(page, shell)
        return self._dressed[page, shell]

    def _styled(self, page: Page, shell: Shell) -> list[dom.Element]:
        parsed = parse_document(standalone(page, shell, self.sheets))
        [root] = [node for node in parsed.nodes if isinstance(node, dom.Element)]
        apply_styles(Document(root, quirks=parsed.quirks, live=True))
        return [e for body in root.elements("body") for e in body.descendants()]

    def _pinned(self, page: Page, shell: Shell) -> Node:
        wanted = self._styled(page, page.shell)
        moved = Page(shell, page.title, copied(page.body))
        nodes = list(_elements(moved.body))
        for _ in range(ROUNDS if len(nodes) == len(wanted) else 0):
            pins = [
                _differences(*pair)
                for pair in zip(wanted, self._styled(moved, shell), strict=False)
            ]
            for node, css in zip(nodes, pins, strict=False):
                if css:
                    node.attributes["style"] = f"{node.get('style')};{css}".lstrip(";")
            if not any(pins):
                break
        return moved.body


def _elements(node: Node) -> list[Node]:
    inside = [child for child in node.children if child.tag and node.tag != "template"]
    return [each for child in inside for each in (child, *_elements(child))]


def _differences(wanted: dom.Element, got: dom.Element) -> str:
    assert wanted.parent and got.parent
    if not (wanted.parent.boxed and got.parent.boxed) or not (wanted.boxed or got.boxed):
        return ""
    pins = {"display": wanted.style.display} if wanted.style.display != got.style.display else {}
    for name, default in _PINNED.items():
        own, other = (e.style.values.get(name, default) for e in (wanted, got))
        above = tuple(e.style.values.get(name, default) for e in (wanted.parent, got.parent))
        if own != other and (own, other) != above and not own.startswith('"'):
            pins[name] = own
    return ";".join(f"{name}:{value}!important" for name, value in pins.items())
