"""An element's role."""

from simdom.dom.html.document import Document
from simdom.dom.html.nodes import Element, text_content
from simdom.dom.html.numbers import leading_integer
from simdom.dom.marks import is_blank

PRESENTATIONAL = ("none", "presentation")
_ROLES = frozenset(
    """alert alertdialog application article banner blockquote button caption cell checkbox code
    columnheader combobox complementary contentinfo definition deletion dialog directory document
    emphasis feed figure form generic grid gridcell group heading img insertion link list listbox
    listitem log main mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter
    navigation none note option paragraph presentation progressbar radio radiogroup region row
    rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong
    subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip
    tree treegrid treeitem""".split()
)
_OWN_NAMES = """article blockquote button caption code dialog figure main mark math meter option
    search strong table time""".split()
_TAGS = {
    "complementary": "aside", "definition": "dd", "deletion": "del", "emphasis": "em",
    "group": "details fieldset optgroup", "heading": "h1 h2 h3 h4 h5 h6", "img": "svg",
    "insertion": "ins", "list": "menu ol ul", "listbox": "datalist", "listitem": "li",
    "navigation": "nav", "paragraph": "p", "progressbar": "progress", "row": "tr",
    "rowgroup": "tbody tfoot thead", "separator": "hr", "status": "output", "subscript": "sub",
    "superscript": "sup", "term": "dfn dt", "textbox": "textarea",
}  # fmt: skip
_BY_TAG = {tag: tag for tag in _OWN_NAMES}
_BY_TAG |= {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_BY_TYPE = dict.fromkeys(("button", "file", "image", "reset", "submit"), "button")
_BY_TYPE |= {"checkbox": "checkbox", "radio": "radio", "number": "spinbutton", "range": "slider"}
_BY_TYPE |= {"hidden": "", "search": "searchbox"}
_BY_SCOPE = dict.fromkeys(("col", "colgroup"), "columnheader")
_BY_SCOPE |= dict.fromkeys(("row", "rowgroup"), "rowheader")
_SECTIONS = {"article": "article", "aside": "complementary", "main": "main"}
_SECTIONS |= {"nav": "navigation", "section": "region"}
_GLOBAL = frozenset(
    f"aria-{name}"
    for name in """atomic busy controls current describedby details dropeffect flowto grabbed hidden
    keyshortcuts live owns relevant roledescription""".split()
)
_LABELS = ("aria-label", "aria-labelledby")
_UNLABELLED = frozenset(
    """caption code deletion emphasis generic insertion paragraph presentation strong subscript
    superscript""".split()
)
_ROW_GROUPS = ("thead", "tbody", "tfoot")
_OWNERS = {  # whose `role="none"` an element takes
    **{"dd": ("dl", "div"), "dt": ("dl", "div"), "div": ("dl",), "li": ("ol", "ul")},
    **{"td": ("tr",), "th": ("tr",), "tr": (*_ROW_GROUPS, "table")},
    **dict.fromkeys(_ROW_GROUPS, ("table",)),
}
_CONTROLS = ("button", "input", "select", "textarea", "option", "optgroup")


def is_listbox(select: Element) -> bool:
    return "multiple" in select.attributes or (leading_integer(select.get("size")) or 0) > 1


def is_natively_disabled(element: Element) -> bool:
    if element.tag not in _CONTROLS:
        return False
    holders = [element, element.closest("optgroup") if element.tag == "option" else None]
    if any(holder and "disabled" in holder.attributes for holder in holders):
        return True
    chain = list(element.ancestors())
    fieldset = next((e for e in chain if e.tag == "fieldset" and "disabled" in e.attributes), None)
    return fieldset is not None and not any(e in chain for e in fieldset.elements("legend")[:1])


def role_of(element: Element, document: Document) -> str:
    """Empty for an element that has none."""
    written = _written(element)
    if written and written not in PRESENTATIONAL:
        return written
    implied = _implied(element, document)
    if written:
        return implied if _resists(element, implied) else written
    while implied and (parent := element.parent) and parent.tag in _OWNERS.get(element.tag, ()):
        if (role := _written(parent)) in PRESENTATIONAL and not _resists(parent, role):
            return role
        element = parent
    return implied


def _written(element: Element) -> str:
    words = (word.strip() for word in element.get("role").lower().split(" "))
    return next((word for word in words if word in _ROLES), "")


def _is_labelled(element: Element) -> bool:
    return any(name in element.attributes for name in _LABELS)


def _is_marked(element: Element, role: str) -> bool:
    """Whether it has a `tabindex`, or an ARIA attribute that any element may have."""
    has_index = element.has("tabindex") and not element.get("tabindex").strip("+-.0123456789 ")
    is_labelled = role not in _UNLABELLED and _is_labelled(element)
    return has_index or is_labelled or not _GLOBAL.isdisjoint(element.attributes)


def _resists(element: Element, role: str) -> bool:
    """Whether it keeps its role in spite of `role="none"`."""
    is_link = element.tag in ("a", "area") and element.has("href")
    is_control = element.tag in ("button", "details", "input", "select", "textarea")
    is_focusable = (is_link or is_control) and not is_natively_disabled(element)
    return is_focusable or _is_marked(element, role)


def _is_section(element: Element) -> bool:
    if "role" in element.attributes:
        return element.get("role") in _SECTIONS.values()
    return element.tag in _SECTIONS


def _implied(element: Element, document: Document) -> str:
    match element.tag:
        case "a" | "area":
            return "link" * element.has("href")
        case "header" | "footer":
            role = "banner" if element.tag == "header" else "contentinfo"
            return role * (not any(map(_is_section, element.ancestors())))
        case "form" | "section":
            return _SECTIONS.get(element.tag, "form") * _is_labelled(element)
        case "img":
            is_bare = element.attributes.get("alt") == "" and not element.get("title")
            return "presentation" if is_bare and not _is_marked(element, "") else "img"
        case "input":
            takes_list = element.input_type in ("email", "search", "tel", "text", "url")
            lists = document.referenced(element, "list")[:1] if takes_list else []
            is_listed = any(each.tag == "datalist" for each in lists)
            return "combobox" if is_listed else _BY_TYPE.get(element.input_type, "textbox")
        case "select":
            return "listbox" if is_listbox(element) else "combobox"
        case "td":
            table = element.closest("table")
            return "gridcell" if table and _written(table) in ("grid", "treegrid") else "cell"
        case "th":
            return _BY_SCOPE.get(element.get("scope")) or _header_role(element, document)
    return _BY_TAG.get(element.tag, "")


def _header_role(cell: Element, document: Document) -> str:
    row = cell.parent.elements() if cell.parent else [cell]
    if len(row) == 1 and (table := cell.closest("table")):
        rows = [each for group in (table, *table.elements()) for each in group.elements("tr")]
        return "columnheader" * (len(rows) > 1)
    place = row.index(cell)
    has_data = any(
        other.tag == "td"
        and (other.elements() or not is_blank(text_content(other, document.marks)))
        for other in row[max(place - 1, 0) : place + 2]
    )
    return "rowheader" if has_data else "columnheader"
