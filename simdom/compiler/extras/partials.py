"""Markup that is compiled once, as a subroutine that many pages' layouts call."""

from collections.abc import Callable
from dataclasses import replace

from simdom.compiler.assembly import Label
from simdom.compiler.extras.markup import STYLE
from simdom.compiler.extras.survey import fixed_text
from simdom.compiler.language.coder import Coder
from simdom.compiler.pages.layouts import Layout
from simdom.compiler.pages.routes import Pages
from simdom.compiler.pages.segments import Node
from simdom.engine.browser.elements import Event
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import EMPTY_LIST
from simdom.pack.pages import build_page, elements
from simdom.pack.problems import PackError, Problem
from simdom.pack.trees import tree

FILE = "(extras)"  # where messages place this code; no route of a pack can name it
DOCUMENT = ("html", "head", "style", "body")


def page_of(markup: str) -> tree.Page:
    problems: list[Problem] = []
    page = build_page(FILE, {FILE: markup.encode()}, problems)
    if problems or not page:
        raise PackError(problems)
    return page


def fragment_of(markup: str, depth: int = 1) -> tree.Page:
    """In as many groups as put its lines at this depth."""
    return page_of(f"<!DOCTYPE html>{STYLE}<body>" + '<div role="group">' * (depth - 1) + markup)


def scripted(page: tree.Page) -> dict[int, list[str]]:
    """The events of the elements that a script makes into links."""
    return {e.index: ["click"] for e in elements(page) if "data-href" in e.attributes}


def on_click(node: Node, c: Coder) -> None:
    handler = {"event": Event.CLICK, "keys": EMPTY_LIST, "transition": -1}
    node.handlers.append(handler | {"program": c.finish()})


class Fragment(Layout):
    """Its first `wrappers` elements stand for those of the page that calls it."""

    def __init__(self, c: Coder, page: tree.Page, pages: Pages, wrappers: int) -> None:
        self.wrappers = wrappers
        super().__init__(c, page, pages.segments, len(pages.nodes), scripted(page), set())

    def place(self, element: tree.Element, live: object) -> None:
        if element.index >= self.wrappers:
            super().place(element, live)  # type: ignore[arg-type]
        else:
            self.new_node(replace(element, id_kind="none"), None)
            self.end_segment()  # which shows nothing, so that the node is never on a page
            self.begin_segment()
            self.children([] if element.tag == "style" else element.children)


def lay_out_fragment(pages: Pages, c: Coder, markup: str, depth: int) -> None:
    """Call it once no page is being laid out, since a page's nodes and segments are in one run."""
    layout = Fragment(c, fragment_of(markup, depth), pages, len(DOCUMENT) + depth - 1)
    pages.layouts.append(layout)
    pages.nodes += layout.nodes
    for index in layout.events:
        link, node = Coder(pages.unit), layout.nodes[index]
        link.give(link.constant(fixed_text(node.element.attributes["data-href"])))
        on_click(node, link)


class Subroutines:
    """Each is compiled if some page calls it, after all the pages."""

    def __init__(self, pages: Pages) -> None:
        self.pages = pages
        self.called: dict[tuple, Label] = {}

    def call(self, c: Coder, body: Callable[..., None], *key: object) -> None:
        """`body` is later given a coder and the key."""
        c.emit(Op.CALL, [], [], self.called.setdefault((body, *key), Label()))

    def compile(self) -> None:
        for (body, *key), label in self.called.items():
            c = Coder(self.pages.unit, "extras")
            c.mark(label)
            body(c, *key)
            c.emit(Op.BACK)
            c.finish()
