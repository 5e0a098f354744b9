"""From source files to a Page."""

from collections.abc import Mapping
from functools import partial

from simdom.dom.accessibility.focus import disablers
from simdom.dom.accessibility.states import INHERITED_DISABLED
from simdom.dom.html.document import Document, scope_after
from simdom.dom.html.encoding import decode
from simdom.dom.html.limits import Excess
from simdom.dom.html.nodes import Boundary, Element, Node, Scope, Text
from simdom.dom.html.parser import parse_document
from simdom.dom.marks import is_blank
from simdom.dom.outline import deep_trees
from simdom.pack.pages.attributes import either
from simdom.pack.pages.conversion import Conversion
from simdom.pack.pages.expansion import Expander
from simdom.pack.pages.placement import Placement
from simdom.pack.pages.selection import elements
from simdom.pack.problems import Problem, suggest
from simdom.pack.trees.tree import Page

_BULLETS = ("•", "◦", "■")


def build_page(
    file: str, sources: Mapping[str, bytes], problems: list[Problem], *, verbatim: bool = False
) -> Page | None:
    """Build a template, adding its mistakes to `problems`.

    `file` and the keys of `sources` are names within pages/. A page with mistakes is still built
    where that is possible, so that those in its expressions can be found in the same run.
    """
    if file not in sources:
        pages = [name for name in sources if not name.endswith(".css")]
        problems.append(Problem("pages/" + file, 1, "there is no such file", suggest(file, pages)))
        return None
    try:
        with deep_trees():
            expander = Expander(sources, problems, verbatim, copies=1)
            page = _build(file, expander, problems)
            if page and _bullets_recur(page, expander.recursive_files):
                page = _build(file, Expander(sources, [], verbatim, copies=len(_BULLETS)), [])
            return page
    except Excess as excess:
        way_out = "simplify it, and repeat things with s-for"
        problems.append(Problem("pages/" + file, 1, str(excess), way_out))
        return None


def static_page(html: bytes | str, is_marked: bool = True) -> Page:
    """Any page as it is at load: its pieces are all `str`, and nothing has a `when`."""
    with deep_trees():
        parsed = parse_document(decode(html))
        [root] = [node for node in parsed.nodes if isinstance(node, Element)]
        document = Document(root, quirks=parsed.quirks)
        document.is_marked = is_marked
        return Conversion(document, "", {}).page([root], parsed.doctype)


def _build(file: str, expander: Expander, problems: list[Problem]) -> Page | None:
    top = [n for n in expander.page(file) if not (isinstance(n, Text) and is_blank(n.data))]
    if not (found := _lone_root(top)):
        cause = "the page must come to exactly one whole document, and nothing outside it"
        way_out = "put all of it, with its s-if and s-for, inside the layout's <template>"
        problems.append(Problem("pages/" + file, 1, cause, way_out))
        return None
    root, scope = found
    placement = Placement(expander.origins, problems)
    placement.settle(root)
    quirks, doctype = expander.document.quirks, expander.document.doctype
    read = partial(Document, root, quirks=quirks, live=True, marks=expander.marks, scope=scope)
    document = read()
    if expander.found_template and placement.protect_labels(document):
        document = read()
    _hand_down_disabled(document)
    _find_modals(document)
    return Conversion(document, file, expander.origins).page(top, doctype)


def _bullets_recur(page: Page, files: set[str]) -> bool:
    """Whether a recursive partial has bullets, which change over its first levels."""
    return any(
        line.role == "ListMarker" and line.name[0] in _BULLETS[:-1]
        for element in elements(page)
        if element.file in files
        for line in element.lines
        if line.name
    )


def _lone_root(top: list[Node]) -> tuple[Element, Scope] | None:
    scope: Scope = ()
    found = []
    for node in top:
        if isinstance(node, Boundary) and node.block.kind == "plain":
            scope = scope_after(scope, node)
        elif isinstance(node, Element) and node.tag == "html":
            found.append((node, scope))
        else:
            return None
    return found[0] if len(found) == 1 else None


def _find_modals(document: Document) -> None:
    for button in document.elements:
        if button.is_html("button") and button.token("command") == "show-modal":
            dialog = document.by_id(button.get("commandfor"), button)
            if dialog and dialog.is_html("dialog"):
                dialog.modal = True


def _hand_down_disabled(document: Document) -> None:
    """A line can depend only on its own element's switches, so controls copy their group's."""
    for element in reversed(document.elements):
        holders = [holder for holder in disablers(element) if "disabled" in holder.switches]
        inherited = [holder.switches["disabled"] for holder in holders if holder is not element]
        if inherited and element.tag == "option":
            element.switches[INHERITED_DISABLED] = either(inherited)
        elif inherited and "disabled" not in element.attributes:
            element.switches["disabled"] = either([h.switches["disabled"] for h in holders])
