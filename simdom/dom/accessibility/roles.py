"""An element's role, under the name that Chromium's DevTools give it."""

from simdom.dom.accessibility.focus import is_focusable
from simdom.dom.accessibility.tables import header_role, is_data_table
from simdom.dom.accessibility.values import is_dropdown
from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Element
from simdom.dom.ids import id_kind
from simdom.dom.marks import is_blank, words

_ARIA = frozenset(
    """alert alertdialog application article banner blockquote button caption cell checkbox code
    columnheader combobox comment complementary contentinfo definition deletion dialog document
    emphasis feed figure form generic grid gridcell group heading image insertion link list listbox
    listitem log main mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter
    navigation none note option paragraph progressbar radio radiogroup region row rowgroup rowheader
    scrollbar search searchbox sectionfooter sectionheader separator slider spinbutton status strong
    subscript suggestion superscript switch tab table tablist tabpanel term textbox time timer
    toolbar tooltip tree treegrid treeitem graphics-document graphics-object
    graphics-symbol""".split()
) | frozenset(
    "doc-" + name
    for name in """abstract acknowledgments afterword appendix backlink biblioentry bibliography
    biblioref chapter colophon conclusion cover credit credits dedication endnote endnotes epigraph
    epilogue errata example footnote foreword glossary glossref index introduction noteref notice
    pagebreak pagefooter pageheader pagelist part preface prologue pullquote qna subtitle tip
    toc""".split()
)
_SYNONYMS = {"img": "image", "presentation": "none", "directory": "list"}
_BY_TAG = {
    **{tag: tag for tag in "article blockquote button caption code dialog figure form".split()},
    **{tag: tag for tag in "main mark meter search strong time".split()},
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("dir", "menu", "ol", "ul"), "list"),
    **dict.fromkeys(("address", "details", "fieldset", "hgroup", "optgroup"), "group"),
    **{"abbr": "Abbr", "audio": "Audio", "video": "Video", "br": "LineBreak"},
    **{"canvas": "Canvas", "dd": "definition", "del": "deletion", "s": "deletion", "dfn": "term"},
    **{"dl": "DescriptionList", "dt": "term", "em": "emphasis", "figcaption": "Figcaption"},
    **{"hr": "separator", "iframe": "Iframe", "frame": "Iframe", "img": "image", "p": "paragraph"},
    **{"ins": "insertion", "label": "LabelText", "legend": "Legend", "nav": "navigation"},
    **{"option": "option", "output": "status", "progress": "progressbar", "ruby": "Ruby"},
    **{"sub": "subscript", "sup": "superscript", "textarea": "textbox", "::image": "image"},
    **{"embed": "EmbeddedObject", "object": "PluginObject", "rt": "none", "marquee": "generic"},
}
_BY_INPUT_TYPE = {
    **dict.fromkeys(("button", "file", "image", "reset", "submit"), "button"),
    **dict.fromkeys(("datetime-local", "month", "week"), "DateTime"),
    **{"checkbox": "checkbox", "radio": "radio", "number": "spinbutton", "range": "slider"},
    **{"search": "searchbox", "color": "ColorWell", "date": "Date", "time": "InputTime"},
}
_GLOBAL_ARIA = tuple(
    "aria-" + name
    for name in """atomic braillelabel brailleroledescription busy controls current describedby
    description details flowto keyshortcuts label labelledby live owns relevant
    roledescription""".split()
)
_SHAPES = ("circle", "ellipse", "line", "path", "polygon", "polyline", "rect")
_TABLES = ("table", "grid", "treegrid")
_SECTIONING = ("article", "aside", "nav", "section")
_SECTIONING_ROLES = ("article", "complementary", "navigation")
_CONTEXTS = {
    "listitem": ("list", "directory", "group", "ul", "ol", "menu"),
    "option": ("listbox", "group", "select"),
    "treeitem": ("tree", "group", "treeitem"),
}
_MATH = {
    **{"math": "Math", "mi": "Identifier", "mn": "Number", "mo": "Operator", "mrow": "Row"},
    **{"mfrac": "Fraction", "mroot": "Root", "msqrt": "SquareRoot", "mtext": "Text"},
    **{"msub": "Sub", "msup": "Sup", "msubsup": "SubSup", "mover": "Over", "munder": "Under"},
    **{"munderover": "UnderOver", "mtable": "Table", "mtr": "TableRow", "mtd": "TableCell"},
    **{"mstyle": "Row", "mpadded": "Row", "semantics": "Row", "ms": "StringLiteral"},
}


class Roles:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._known: dict[Element, str] = {}

    def of(self, element: Element) -> str:
        if element not in self._known:
            self._known[element] = self.authored(element) or self._native(element)
        return self._known[element]

    def authored(self, element: Element) -> str:
        """The first word of `role` that Chromium accepts on this element."""
        for word in words(element.token("role")):
            role = _SYNONYMS.get(word, word)
            if role not in _ARIA:
                continue
            if role == "none" and element.is_html("iframe", "frame"):
                return "IframePresentational"
            if role == "none" and _must_be_exposed(element):
                return ""
            return role if self._has_context(element, role) else ""
        return ""

    def _has_context(self, element: Element, role: str) -> bool:
        """An item outside its kind of container loses its role."""
        if role not in _CONTEXTS or (role, element.tag) in (
            ("listitem", "li"),
            ("option", "option"),
        ):
            return True
        owners = self._document.owners(element)
        for above in (*owners, *element.ancestors()):
            written = next(iter(words(above.token("role"))), "")
            if written in _CONTEXTS[role] or above.tag in _CONTEXTS[role]:
                return True
            plain = above.tag in ("div", "span", "slot") or "-" in above.tag
            if above not in owners and written not in ("none", "presentation", "generic"):
                if written or not plain:
                    return False
        return False

    def _is_named(self, element: Element) -> bool:
        if not is_blank(element.get("aria-labelledby")):
            return True
        return not is_blank(element.get("aria-label") + element.get("title"))

    def _native(self, element: Element) -> str:
        tag = element.tag
        if element.namespace != "html":
            return self._foreign(element)
        if tag in ("a", "area"):
            return "link" if "href" in element.attributes else "generic"
        if tag == "input":
            return self._input(element)
        if tag == "select":
            return "combobox" if is_dropdown(element) else "listbox"
        if tag == "li":
            return "none" if self.is_outside_list(element) else "listitem"
        if tag == "summary" and element.parent and element.parent.is_html("details"):
            return "DisclosureTriangle" + ("Grouped" if element.parent.get("name") else "")
        if tag == "table":
            return "table" if is_data_table(element) else "LayoutTable"
        if tag in ("thead", "tbody", "tfoot", "tr", "td", "th"):
            return self._table_part(element)
        if tag in ("header", "footer", "aside", "section"):
            return self._section(element)
        return _BY_TAG.get(tag) or self._from_style(element)

    def is_outside_list(self, item: Element) -> bool:
        """Whether an item's list has been given some other role."""
        parent = item.parent
        if not parent or not parent.is_html("menu", "ol", "ul"):
            return False
        written = words(parent.token("role"))[:1]
        return bool(written) and written[0] not in ("list", "directory")

    def _input(self, element: Element) -> str:
        role = _BY_INPUT_TYPE.get(element.input_type, "textbox")
        suggests = role in ("textbox", "searchbox", "spinbutton") and has_suggestions(
            element, self._document
        )
        return "combobox" if suggests else role

    def _table_part(self, element: Element) -> str:
        table = element.closest("table")
        outer = self.of(table) if table else ""
        is_cell = element.tag in ("td", "th")
        if outer == "LayoutTable":
            return (
                "LayoutTableCell"
                if is_cell
                else {"tr": "LayoutTableRow"}.get(element.tag, "generic")
            )
        if outer not in _TABLES:
            return "generic"
        if not is_cell:
            return "row" if element.tag == "tr" else "rowgroup"
        if not element.parent or self.of(element.parent) != "row":
            return "generic"
        if element.tag == "th":
            return header_role(element)
        return "cell" if outer == "table" else "gridcell"

    def _section(self, element: Element) -> str:
        tag = element.tag
        if tag == "section":
            return "region" if self._is_named(element) else "generic"
        main = () if tag == "aside" else ("main",)
        nested = any(
            self.of(above) in (*_SECTIONING_ROLES, *main)
            or (above.tag in _SECTIONING and not self.authored(above))
            for above in element.ancestors()
        )
        if tag == "aside":
            return "generic" if nested and not self._is_named(element) else "complementary"
        return "section" + tag if nested else {"header": "banner", "footer": "contentinfo"}[tag]

    def _from_style(self, element: Element) -> str:
        if element.tag.startswith("::") or not element.boxed:
            return "generic"
        if element.style.display == "list-item":
            return "listitem"
        if element.style.display in ("table", "inline-table"):
            return "LayoutTable"
        if element.style.display in ("table-row", "table-cell"):
            outer = self.of(element.parent) if element.parent else ""
            if (outer, element.style.display) == ("LayoutTable", "table-row"):
                return "LayoutTableRow"
            if (outer, element.style.display) == ("LayoutTableRow", "table-cell"):
                return "LayoutTableCell"
        hinted = any(map(element.has, ("autofocus", "draggable", "popover")))
        return "group" if hinted and "role" not in element.attributes else "generic"

    def _foreign(self, element: Element) -> str:
        tag = element.tag
        if element.namespace == "math":
            return "MathML" + _MATH[tag] if tag in _MATH else "generic"
        if tag == "a" and is_focusable(element):
            return "link"
        if tag == "svg" and element.parent and element.parent.namespace != "svg":
            return "SvgRoot"
        described = element.elements("title", "desc") or self._is_named(element)
        if tag != "svg" and not described and not is_focusable(element):
            return "generic"
        if tag in _SHAPES:
            return "graphics-symbol"
        roles = {"image": "image", "use": "graphics-object", "text": "generic", "tspan": "generic"}
        return roles.get(tag, "group")


def _must_be_exposed(element: Element) -> bool:
    """BrowserGym passes ids in a global ARIA attribute, so `none` fails on whatever has an id."""
    return id_kind(element.tag) != "none" or is_exposed(element)


def is_exposed(element: Element) -> bool:
    """Whether the page itself gives it what overrules the role `none`."""
    return is_focusable(element) or any(map(element.has, _GLOBAL_ARIA))


def has_suggestions(element: Element, document: Document) -> bool:
    suggestions = document.by_id(element.get("list"), element)
    return element.tag == "input" and bool(suggestions and suggestions.is_html("datalist"))
