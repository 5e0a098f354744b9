"""Which elements take focus, and which are disabled."""

from simdom.dom.html.nodes import Element
from simdom.dom.html.numbers import leading_integer

CONTROLS = ("button", "input", "select", "textarea")


def is_focusable(element: Element) -> bool:
    """Leaving aside whether it is rendered."""
    if is_disabled(element):
        return False
    if tab_index(element) is not None or is_editable(element):
        return True
    if element.tag in ("a", "area"):
        return "href" in element.attributes or "xlink:href" in element.attributes
    if element.is_html("audio", "video"):
        return "controls" in element.attributes
    return element.is_html(*CONTROLS, "iframe") or details_of(element) is not None


def is_disabled(element: Element) -> bool:
    """By its own attribute, or by that of a fieldset, select or optgroup."""
    return any("disabled" in holder.attributes for holder in disablers(element))


def disablers(element: Element) -> list[Element]:
    """The elements whose `disabled` attribute would disable this one."""
    if element.is_html("option"):
        groups = (element.closest("optgroup"), element.closest("select"))
        return [element, *(holder for group in groups if group for holder in disablers(group))]
    if element.is_html("optgroup"):
        return [element]
    if not element.is_html(*CONTROLS):
        return []
    holders, child = [element], element
    for above in element.ancestors():
        if above.is_html("fieldset") and child not in above.elements("legend")[:1]:
            holders.append(above)
        child = above
    return holders


def tab_index(element: Element) -> int | None:
    return leading_integer(element.get("tabindex"))


def is_editable(element: Element) -> bool:
    editable = ("", "true", "plaintext-only")
    return "contenteditable" in element.attributes and element.token("contenteditable") in editable


def details_of(summary: Element) -> Element | None:
    """The details element that a summary opens."""
    parent = summary.parent
    if summary.is_html("summary") and parent and parent.is_html("details"):
        return parent if parent.elements("summary")[0] is summary else None
    return None
