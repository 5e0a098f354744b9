"""Give every element its computed style, and its generated content."""

from collections import defaultdict
from functools import partial
from importlib.resources import files
from typing import Any

from simdom.dom.css.conditions import media_holds
from simdom.dom.css.declarations import GLOBAL, Pending, longhands
from simdom.dom.css.generated import Generator
from simdom.dom.css.hints import presentational_hints
from simdom.dom.css.matching import Matcher, Selector, Test, Unusable
from simdom.dom.css.selector_trees import DocumentTree
from simdom.dom.css.style import Style
from simdom.dom.css.stylesheet import Rule, Sheet, read_inline, read_sheet
from simdom.dom.html.document import Document, exclusive
from simdom.dom.html.nodes import Element, text_content
from simdom.dom.marks import has_marks

_BROWSER_CSS = files(__package__).joinpath("browser.css").read_text("utf-8")
_INHERITED = frozenset(
    "visibility text-transform white-space list-style-type quotes border-spacing border-collapse "
    "empty-cells cursor pointer-events font-size text-indent".split()
)
_BLOCKIFIED = {"inline-flex": "flex", "inline-grid": "grid", "inline-table": "table"}
_BLOCKS = ("none", "contents", "list-item", "flex", "grid", "table")
_ARRANGING = ("flex", "inline-flex", "grid", "inline-grid")
CHILDLESS = frozenset(
    "audio br embed frame iframe img input meter progress textarea video wbr".split()
)
_BROWSER = -1  # the layer of the browser's own rules

_Entry = tuple[tuple[int, tuple[int, int, int], int], Selector, Rule]


def apply_styles(document: Document) -> None:
    Cascade(document).visit(document.root, Style(display="block"), True, frozenset("*"))


class Cascade:
    """With `box_css`, which adds to the browser's own, it also reads what `boxes` lists."""

    def __init__(self, document: Document, box_css: str = "") -> None:
        self.document = document
        self.matcher = Matcher(DocumentTree(document), strict=True)
        self._generator = Generator()
        self._index: dict[str, dict[str, list[_Entry]]] = defaultdict(dict)
        self._count = 0
        holders = _holders(document)
        read = partial(read_sheet, boxes=True) if box_css else read_sheet
        sheets = [read(text_content(holder, document.marks)) for holder in holders]
        names = dict.fromkeys([*(layer for sheet in sheets for layer in sheet.layers), ""])
        self._add(read(_BROWSER_CSS + box_css), {"": _BROWSER})
        for sheet, holder in zip(sheets, holders, strict=True):
            self._add(sheet, {name: rank for rank, name in enumerate(names)}, holder)

    def _add(self, sheet: Sheet, layers: dict[str, int], holder: Element | None = None) -> None:
        for rule in sheet.rules:
            try:
                selectors = self.matcher.compile(rule.selectors)
            except Unusable:
                continue  # as a browser drops the rule
            for selector in selectors:
                if holder and holder.scope:
                    selector.test = partial(_matches_beside, holder, selector.test)
                self._count += 1
                rank = layers[rule.layer], selector.specificity, self._count
                self._index[selector.key].setdefault(selector.above, []).append(
                    (rank, selector, rule)
                )

    def matching(self, element: Element, above: frozenset[str]) -> list[_Entry]:
        matched = []
        for key in self.matcher.keys(element):
            by_ancestor = self._index.get(key, {})
            for ancestor in min(by_ancestor, above, key=len):
                for entry in by_ancestor.get(ancestor, ()) if ancestor in above else ():
                    applies = entry[0][0] != _BROWSER or element.namespace == "html"
                    if applies and entry[1].test(element):
                        matched.append(entry)
        return sorted(matched, key=lambda entry: entry[0])

    def visit(self, element: Element, parent: Style, boxed: bool, above: frozenset[str]) -> None:
        """`above` holds the tags, ids and classes of the element's ancestors."""
        matched = self.matching(element, above)
        style = element.style = compute(declared(matched, "", element), parent)
        element.boxed = boxed and style.display != "none"
        if not element.boxed:
            return
        generates = element.namespace == "html" and element.tag not in CHILDLESS
        generates = generates and element.tag not in ("select", "option", "optgroup")
        self._generator.enter(element)
        if generates:
            if style.display == "list-item":
                element.before += self._pseudo(element, "marker", matched)
            element.before += self._pseudo(element, "before", matched)
        if style.display == "contents":
            style = Style(parent.display, style.visible, values=style.values)
        shut = element.is_html("details") and not self.document.is_open(element)
        summary = element.elements("summary")[:1] if shut else []
        above |= self.matcher.keys(element)
        for child in element.elements():
            skipped = element.style.skips_content or element.is_html(*CHILDLESS)
            self.visit(child, style, not skipped and (not shut or child in summary), above)
        if generates:
            element.after += self._pseudo(element, "after", matched)
        self._generator.leave(element)

    def _pseudo(self, element: Element, name: str, matched: list[_Entry]) -> list[Element]:
        values = declared(matched, name, None)
        if name != "marker" and "content" not in values:
            return []
        pseudo = Element("::" + name, parent=element, scope=element.scope, boxed=True)
        pseudo.style = compute(values, element.style)
        return [pseudo] if pseudo.style.display != "none" and self._generator.fill(pseudo) else []


def _matches_beside(holder: Element, test: Test, element: Element) -> bool:
    """A stylesheet in one branch of a template is never on the page with another branch."""
    return not exclusive(holder, element) and test(element)


def _holders(document: Document) -> list[Element]:
    return [
        element
        for element in document.elements
        if element.tag == "style"
        and element.token("type") in ("", "text/css")
        and media_holds(element.get("media"))
    ]


def declared(
    matched: list[_Entry], pseudo: str, element: Element | None, boxes: bool = False
) -> dict[str, Any]:
    entries = [(rank[0], rule) for rank, selector, rule in matched if selector.pseudo == pseudo]
    browser = [rule for layer, rule in entries if layer == _BROWSER]
    author = [(layer, rule) for layer, rule in entries if layer != _BROWSER]
    inline = Rule()
    values: dict[str, Any] = {}
    for rule in browser:
        values |= rule.normal
    defaults = dict(values)
    if element:
        values |= presentational_hints(element)
        if css := element.get("style"):
            fixed = (part for part in css.split(";") if not has_marks(part))
            inline = read_inline(";".join(fixed), boxes)
    for _, rule in author:
        values |= rule.normal
    values |= inline.normal
    for _, rule in sorted(author, key=lambda entry: -entry[0]):
        values |= rule.important
    for rule in (inline, *browser):
        values |= rule.important
    for name, value in values.items():
        if value in ("revert", "revert-layer"):
            values[name] = defaults.get(name, "unset")
    return values


def compute(declared: dict[str, Any], parent: Style) -> Style:
    values = {name: value for name, value in parent.values.items() if name in _INHERITED}
    own = {name: value for name, value in declared.items() if name.startswith("--")}
    variables = parent.values.get("variables", {})
    values["variables"] = variables = variables | own if own else variables
    for name, value in declared.items():
        if name in own:
            continue
        if isinstance(value, Pending):
            value = longhands(value.name, _substitute(value.tokens, variables)).get(name, "unset")
        if value == "inherit" and name in parent.values:
            values[name] = parent.values[name]
        elif value == "initial":
            values.pop(name, None)
        elif value not in GLOBAL:
            values[name] = value
    display = values.get("display", "inline")
    out_of_flow = values.get("float", "none") != "none"
    out_of_flow = out_of_flow or values.get("position") in ("absolute", "fixed")
    if (out_of_flow or parent.display in _ARRANGING) and display not in _BLOCKS:
        display = _BLOCKIFIED.get(display, "block")
    return Style(
        display,
        visible=values.get("visibility", "visible") == "visible",
        out_of_flow=out_of_flow,
        skips_content=values.get("content-visibility") == "hidden" and display != "inline",
        values=values,
    )


def _substitute(tokens: list[Any], variables: dict[str, Any], depth: int = 0) -> list[Any]:
    result = []
    for token in tokens:
        if token.type != "function" or token.lower_name != "var":
            result.append(token)
        elif depth < 8 and len(result) < 256:
            arguments = [argument for argument in token.arguments if argument.type != "whitespace"]
            name = getattr(arguments[0], "value", "") if arguments else ""
            result += _substitute(variables.get(name, arguments[2:]), variables, depth + 1)
    return result
