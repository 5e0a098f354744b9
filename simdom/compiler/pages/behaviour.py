"""What plain HTML does: each element's kind and traits."""

from simdom.dom.accessibility.moments import LAYOUTS
from simdom.engine.browser.elements import ElementKind, Trait
from simdom.pack.trees.tree import Element
from simdom.views.markup import input_type

TAGS = {
    "label": ElementKind.LABEL,
    "summary": ElementKind.SUMMARY,
    "form": ElementKind.FORM,
    "details": ElementKind.DETAILS,
    "dialog": ElementKind.DIALOG,
    "textarea": ElementKind.TEXTAREA,
    "select": ElementKind.SELECT,
    "option": ElementKind.OPTION,
}
INPUTS = {
    **dict.fromkeys(
        "number date time month week datetime-local range color file".split(), ElementKind.TYPED
    ),
    **dict.fromkeys(("submit", "image"), ElementKind.SUBMIT),
    **dict.fromkeys(("button", "reset"), ElementKind.BUTTON),
    "hidden": ElementKind.HIDDEN,
    "checkbox": ElementKind.CHECKBOX,
    "radio": ElementKind.RADIO,
}
METHODS = {"get": Trait.GET, "post": Trait.POST, "dialog": Trait.CLOSES}
SEARCH_NAMES = ("q", "query", "search", "s", "keywords")


def word(element: Element, name: str) -> str:
    """A fixed attribute, in lower case."""
    pieces = element.attributes.get(name, [])
    return "".join(piece for piece in pieces if isinstance(piece, str)).strip().lower()


def has(element: Element, name: str) -> bool:
    return name in element.attributes or name in element.switches


def kind_of(element: Element) -> ElementKind:
    if element.tag == "input":
        return INPUTS.get(input_type(element), ElementKind.LINE)
    if element.tag == "button":
        plain = input_type(element) in ("button", "reset")
        is_command = element.target is not None and input_type(element) != "submit"
        return ElementKind.BUTTON if plain or is_command else ElementKind.SUBMIT
    if element.tag in ("a", "area"):
        return ElementKind.LINK if "href" in element.attributes else ElementKind.OTHER
    return TAGS.get(element.tag, ElementKind.OTHER)


def traits_of(element: Element, kind: ElementKind, in_search: bool) -> int:
    own = "form" if kind == ElementKind.SUBMIT else ""
    size, given = word(element, "size"), input_type(element)
    multiple = kind == ElementKind.SELECT and has(element, "multiple")
    patterned = kind == ElementKind.TYPED or (
        kind in (ElementKind.LINE, ElementKind.TEXTAREA)
        and (given in ("email", "url") or has(element, "pattern") or has(element, "minlength"))
    )
    is_search = in_search or element.role == "searchbox" or word(element, "name") in SEARCH_NAMES
    traits = {
        Trait.RENDERED: element.rendered,
        Trait.FOCUSABLE: element.focusable or kind == ElementKind.DIALOG,
        Trait.TAB_STOP: element.focusable and not word(element, "tabindex").startswith("-"),
        Trait.AUTOFOCUS: has(element, "autofocus"),
        Trait.MULTIPLE: multiple,
        Trait.LISTBOX: multiple
        or (kind == ElementKind.SELECT and size.isdecimal() and size[:9] > "1"),
        Trait.PASSWORD: given == "password",
        Trait.SEARCH_BOX: kind == ElementKind.LINE and is_search,
        Trait.CONSTRAINED: kind != ElementKind.HIDDEN and (patterned or has(element, "required")),
        Trait.PATTERNED: patterned,
        Trait.TRIMMED: given in ("email", "url"),
        Trait.PARTS: given in LAYOUTS,
        Trait.NUMBER: kind == ElementKind.TYPED and given in ("number", "range"),
        Trait.DATE: given == "date",
        Trait.EMAIL: given == "email",
        Trait.FILE: given == "file",
        Trait.ESCAPABLE: given == "search" and not has(element, "readonly"),
        Trait.REWINDS: kind == ElementKind.LINE and given != "email",
        Trait.FRAME: element.id_kind == "frame",
        Trait.OPENS: word(element, "command") == "show-modal",
        Trait.NO_VALIDATE: has(element, own + "novalidate"),
    }
    method = (
        METHODS.get(word(element, own + "method"), 0)
        if kind in (ElementKind.FORM, ElementKind.SUBMIT)
        else 0
    )
    return sum(trait for trait, holds in traits.items() if holds) | method
