"""The states in an element's line, in Playwright's order."""

from collections.abc import Iterator
from typing import NamedTuple

from simdom.dom.accessibility.values import Values
from simdom.dom.aria.roles import is_natively_disabled
from simdom.dom.html.nodes import Element


def _roles(*groups: str) -> frozenset[str]:
    return frozenset(" ".join(groups).split())


_FIELDS = "checkbox columnheader combobox gridcell listbox rowheader switch"
_ENTERED = f"{_FIELDS} radiogroup searchbox spinbutton textbox tree"
_ITEMS = "menuitemcheckbox menuitemradio treeitem"
_OPENED = f"{_FIELDS} {_ITEMS} application button link menuitem row tab"
_CHECKED = _roles(_ITEMS, "checkbox option radio switch")
_EXPANDED = _roles(_OPENED)
_DISABLED = _roles(
    _OPENED,
    _ENTERED,
    "grid group menu menubar option radio scrollbar separator slider tablist toolbar treegrid",
)
_INVALID = _roles(_ENTERED, "application slider")
_REQUIRED = _roles(_ENTERED, "treegrid")
_SELECTED = _roles("columnheader gridcell option row rowheader tab treeitem")
_LEVELLED = _roles("heading listitem row treeitem")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}


class State(NamedTuple):
    text: str
    switch: str = ""  # it shows only while this is on; see `tree.Line`


def _aria(element: Element, state: str, *words: str) -> Iterator[State]:
    """`words` are the values that it may have beside true."""
    name = f"aria-{state}"
    if name in element.switches:
        yield State(state, name)
    elif (value := element.get(name).lower()) in words:
        yield State(f"{state}={value}")
    elif value == "true" or (state == "invalid" and value.strip() and value != "false"):
        yield State(state)


def _disabled(element: Element) -> Iterator[State]:
    written = (each.get("aria-disabled").lower() for each in (element, *element.ancestors()))
    is_said = next((value for value in written if value in ("true", "false")), "") == "true"
    if is_said or is_natively_disabled(element):
        yield State("disabled")
    elif "disabled" in element.switches and element.tag != "fieldset":
        yield State("disabled", "disabled")


def states_of(element: Element, role: str, values: Values, is_live: bool) -> Iterator[State]:
    """`active` is always among them, under the switch `focused`."""
    if role in _CHECKED and element.input_type not in ("checkbox", "radio"):
        yield from _aria(element, "checked", "mixed")
    elif role in _CHECKED and (is_live or values.is_checked(element)):
        yield State("checked", "checked" * is_live)
    yield from _disabled(element) if role in _DISABLED else ()
    yield from _aria(element, "expanded") if role in _EXPANDED else ()
    yield State("active", "focused")
    yield from _aria(element, "invalid", "grammar", "spelling") if role in _INVALID else ()
    written = element.get("aria-level").strip()
    level = _HEADINGS.get(element.tag) or (written.lstrip("0") if written.isdecimal() else "")
    if role in _LEVELLED and level and str(level).isascii():
        yield State(f"level={level}")
    yield from _aria(element, "pressed", "mixed") if role == "button" else ()
    if (
        role in _REQUIRED
        and element.is_html("input", "select", "textarea")
        and element.has("required")
    ):
        yield State("required", "required" * ("required" in element.switches))
    elif role in _REQUIRED:
        yield from _aria(element, "required")
    if role in _SELECTED and not (
        element.tag == "option" and (select := element.closest("select"))
    ):
        yield from _aria(element, "selected")
    elif role in _SELECTED and select and (is_live or element in values.chosen(select)):
        yield State("selected", "selected" * is_live)
    if element.token("aria-hidden") == "true":
        yield State("aria-hidden")
