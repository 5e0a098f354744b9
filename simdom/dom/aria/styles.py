"""The styles that Playwright reads, which it also does inside what is not displayed."""

from importlib.resources import files

from simdom.dom.aria.roles import is_listbox
from simdom.dom.css.boxes import PROPERTIES
from simdom.dom.css.cascade import CHILDLESS, Cascade, compute, declared
from simdom.dom.css.style import Style
from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Element
from simdom.dom.html.numbers import leading_integer
from simdom.dom.marks import without_surrogates

_BROWSER_CSS = files(__package__).joinpath("browser.css").read_text("utf-8")
_UNDRAWN = frozenset("desc metadata script style title".split())  # in an svg


class Styles(Cascade):
    """Sets each element's `style` and `boxed`, and gives it a bare `::before` and `::after`."""

    def __init__(self, document: Document) -> None:
        super().__init__(document, _BROWSER_CSS)
        self.disabled_cursors: dict[Element, str] = {}  # of those that are only sometimes so
        self.visit(document.root, Style(display="block"), True, frozenset("*"))

    def visit(self, element: Element, parent: Style, boxed: bool, above: frozenset[str]) -> None:
        if "disabled" in element.switches:
            element.attributes["disabled"] = ""
            values = declared(self.matching(element, above), "", element, True)
            self.disabled_cursors[element] = compute(values, parent).values.get("cursor", "")
            del element.attributes["disabled"]
        matched = self.matching(element, above)
        style = element.style = compute(
            _padding(element) | declared(matched, "", element, True), parent
        )
        is_undrawn = element.tag in (_UNDRAWN if element.namespace == "svg" else ("area",))
        element.boxed = boxed and style.display != "none" and not is_undrawn
        for name, held in (("before", element.before), ("after", element.after)):
            if "content" in (values := declared(matched, name, None, True)):
                own = compute(values, style)
                held.append(Element("::" + name, parent=element, style=own, boxed=element.boxed))
        if style.display == "contents":
            style = Style(parent.display, style.visible, values=style.values)
        shut = element.is_html("details") and not self.document.is_open(element)
        summary = element.elements("summary")[:1] if shut else []
        is_dropdown = element.is_html("select") and not is_listbox(element)
        is_empty = (
            is_dropdown or element.style.skips_content or element.is_html(*CHILDLESS, "canvas")
        )
        above |= self.matcher.keys(element)
        for child in element.elements():
            shows = element.boxed and not is_empty and (not shut or child in summary)
            self.visit(child, style, shows, above)


def _padding(element: Element) -> dict[str, bool]:
    """A cell's, unless CSS says otherwise."""
    table = element.closest("table") if element.tag in ("td", "th") else None
    if not table:
        return {}
    is_padded = not table.has("cellpadding") or bool(leading_integer(table.get("cellpadding")))
    return dict.fromkeys(PROPERTIES["padding"], is_padded)


def generated_text(pseudos: list[Element]) -> str:
    """That of a `::before` or `::after`, if it is made only of strings and attributes."""
    for pseudo in pseudos:
        assert pseudo.parent
        style, tokens, text = pseudo.style, pseudo.style.values.get("content", []), ""
        if not tokens or style.display == "none" or not style.visible:
            continue
        for token in tokens[tokens.index("/") + 1 :] if "/" in tokens else tokens:
            if token.type == "string":
                text += without_surrogates(token.value)  # which an escape could spell
            elif getattr(token, "lower_name", "") == "attr" and len(token.arguments) == 1:
                text += pseudo.parent.get(getattr(token.arguments[0], "lower_value", ""))
            else:
                return ""
        return text if style.display == "inline" else f" {text} "
    return ""
