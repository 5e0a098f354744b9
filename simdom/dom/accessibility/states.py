"""The value and properties that follow a line's name, in Chromium's order."""

from collections.abc import Iterator

from simdom.dom.accessibility.focus import details_of, is_disabled, is_editable, is_focusable
from simdom.dom.accessibility.names import Names
from simdom.dom.accessibility.objects import Accessible, Tree
from simdom.dom.accessibility.ranges import RANGE_ROLES, range_of
from simdom.dom.accessibility.roles import has_suggestions
from simdom.dom.accessibility.values import NO_FILE, Values, is_text_field, options
from simdom.dom.html.nodes import Element, text_content
from simdom.dom.lines import State, When
from simdom.dom.marks import collapse, has_marks, is_blank

FILLED, EMPTY = {"filled": True}, {"filled": False}
INHERITED_DISABLED = "data-disabled"  # the switch of an option whose select may be disabled

_LIVE = {"alert": "assertive", "log": "polite", "status": "polite"}
_POPUPS = ("dialog", "grid", "listbox", "menu", "tree")
_MULTISELECTABLE = ("grid", "listbox", "tablist", "tree", "treegrid")
_ORIENTATIONS = {
    **dict.fromkeys(("listbox", "menu", "scrollbar", "tree"), "vertical"),
    **dict.fromkeys(("menubar", "separator", "slider", "tablist", "toolbar"), "horizontal"),
    **dict.fromkeys(("radiogroup", "treegrid"), ""),
}
_REQUIRABLE = frozenset(
    """columnheader combobox gridcell listbox radiogroup rowheader spinbutton textbox tree
    treegrid""".split()
)
_CHECKABLE = ("checkbox", "menuitemcheckbox", "menuitemradio", "radio", "switch")
_EXPANDABLE = frozenset(
    """application button checkbox columnheader combobox DisclosureTriangle gridcell link listitem
    menuitem menuitemcheckbox menuitemradio row rowheader switch tab treeitem""".split()
)
_ITEM_CONTAINERS = {"option": "listbox", "tab": "tablist", "treeitem": "tree"}
_GRID_PARTS = ("columnheader", "gridcell", "row", "rowheader")


class States:
    def __init__(self, tree: Tree, values: Values, names: Names) -> None:
        self._tree = tree
        self._document = tree.document
        self._values = values
        self._names = names
        self._explicit: dict[Element, bool] = {}

    def of(self, node: Accessible) -> list[State]:
        element, role = node.element, node.role
        return [
            *self._value(node),
            *_live_region(element, role),
            *disabled_states(element),
            *self._focused(element),
            *self._widget(element, role),
            *self._range(element, role),
            *_checked(element, role),
            *_expanded(element, role),
            *self._selected(element, role),
            *_modal(element, role),
            *self._relations(element, role),
        ]

    def _value(self, node: Accessible) -> Iterator[State]:
        element, kind, shown = node.element, node.element.input_type, self._values.shown
        if element.is_html("select"):
            if node.role == "combobox":
                yield from self._choice(element)
        elif kind in ("number", "range"):
            yield State("value", shown(element, "number"), False, FILLED)
            if kind == "range" and (limits := range_of(element, "slider")):
                yield State("value", limits.value, False, EMPTY)
        elif is_text_field(element) or node.role in ("Date", "DateTime", "InputTime"):
            yield State(
                "value", shown(element, "masked" if kind == "password" else "text"), True, FILLED
            )
        elif kind in ("color", "file"):
            yield State("value", shown(element), True, FILLED)
            yield State("value", "#000000" if kind == "color" else NO_FILE, True, EMPTY)
        elif node.role in RANGE_ROLES:
            if (limits := range_of(element, node.role)) and limits.value is not None:
                yield State("value", limits.value)
        elif node.role in ("textbox", "searchbox") or is_editable(element):
            if text := collapse(text_content(element, self._document.marks)).strip():
                yield State("value", text, True)
        elif node.role == "combobox" and is_focusable(element):
            if not is_blank(text := self._names.content_of(node)):
                yield State("value", text, True)

    def _choice(self, select: Element) -> Iterator[State]:
        """An option with no label gives no value. As a rule it is the one whose value is empty."""
        label, choices = self._values.shown(select, "label"), options(select)
        blank = [option for option in choices if not self._values.label(option)]
        if label and len(blank) < len(choices):
            valueless = blank and not any(option.get("value") for option in blank)
            yield State("value", label, True, FILLED if valueless and self._document.live else {})

    def _focused(self, element: Element) -> Iterator[State]:
        """A date's focus is on one of its parts."""
        has_parts = self._tree.objects[element].role in ("Date", "DateTime", "InputTime")
        if (is_focusable(element) or element.is_html("dialog")) and not has_parts:
            yield State("focused", when={"focused": True})

    def _widget(self, element: Element, role: str) -> Iterator[State]:
        suggests = has_suggestions(element, self._document) and role == "combobox"
        completion = element.token("aria-autocomplete") or ("list" if suggests else "none")
        if completion != "none" and (is_text_field(element) or role in ("textbox", "combobox")):
            yield State("autocomplete", completion, True)
        popup = element.token("aria-haspopup")
        if not popup and role == "combobox":
            popup = "menu" if element.tag == "select" else "listbox"
        if popup == "true" or popup in _POPUPS:
            yield State("hasPopup", popup.replace("true", "menu"), True)
        if role in _MULTISELECTABLE:
            several = element.token("aria-multiselectable") == "true" or element.has("multiple")
            yield State("multiselectable", str(several))
        if role in _ORIENTATIONS:
            given = element.token("aria-orientation")
            if way := (given if given in ("horizontal", "vertical") else _ORIENTATIONS[role]):
                yield State("orientation", way, True)
        if role in _REQUIRABLE and (role, element.tag) != ("combobox", "select"):
            native = element.is_html("input", "select", "textarea")
            if element.token("aria-required") == "true" or (native and element.has("required")):
                when = {"required": True} if "required" in element.switches else {}
                yield State("required", when=when)

    def _range(self, element: Element, role: str) -> Iterator[State]:
        if role in RANGE_ROLES and (limits := range_of(element, role)):
            yield State("valuemin", limits.low)
            yield State("valuemax", limits.high)
            typed = self._values.shown(element) if element.tag == "input" else ""
            yield State("valuetext", typed, True)

    def _selected(self, element: Element, role: str) -> Iterator[State]:
        if role not in _ITEM_CONTAINERS and not (role in _GRID_PARTS and self._in_grid(element)):
            return
        if _is_set(element, "aria-selected"):
            yield from _aria(element, "aria-selected", "selected", "True", "False")
        elif element.is_html("option"):
            if not is_disabled(element):
                off = dict.fromkeys(_disabling_switches(element), False)
                yield from _either("selected", "selected", "True", "False", also=off)
        elif role in _ITEM_CONTAINERS and not self._has_explicit_selection(element, role):
            if is_focusable(element):
                yield from _either("focused", "selected", "True", "False")
            else:
                yield State("selected", "False")

    def _in_grid(self, element: Element) -> bool:
        tables = (self._tree.roles.of(above) for above in element.ancestors())
        return next((r for r in tables if r in ("table", "grid", "treegrid")), "table") != "table"

    def _has_explicit_selection(self, item: Element, role: str) -> bool:
        """Whether any item beside this one says that it is selected or checked."""
        roles = self._tree.roles
        container = next(
            (e for e in item.ancestors() if roles.of(e) == _ITEM_CONTAINERS[role]), None
        )
        if container is None:
            return False
        if container not in self._explicit:
            self._explicit[container] = container.token("aria-multiselectable") == "true" or any(
                _is_set(element, "aria-selected") or _is_set(element, "aria-checked")
                for element in container.descendants()
            )
        return self._explicit[container]

    def _relations(self, element: Element, role: str) -> Iterator[State]:
        def related(name: str, hidden_too: bool = False) -> Iterator[State]:
            targets = self._document.referenced(element, "aria-" + name)
            nodes = [node for target in targets if (node := self._tree.objects.get(target))]
            shown = [n.element for n in nodes if hidden_too or not (n.hidden or n.role == "none")]
            signs = [self._document.sign_of(target, element, hidden_too) for target in shown]
            if signs:
                needs = "".join(signs) if all(map(has_marks, signs)) else None
                yield State(name, element.get("aria-" + name), True, needs=needs)

        yield from related("describedby", hidden_too=True)
        yield from related("owns")
        if element.token("aria-busy") == "true":
            yield State("busy", "1")
        key = element.get("accesskey")
        if shortcut := element.get("aria-keyshortcuts") or (key and "Alt+" + key):
            yield State("keyshortcuts", shortcut, True)
        if role != "generic" and element.get("aria-roledescription"):
            yield State("roledescription", element.get("aria-roledescription"), True)
        for state in related("errormessage"):
            if "aria-invalid" in element.switches:
                state.when = {"aria-invalid": True}
            if state.when or element.token("aria-invalid") not in ("", "false"):
                yield state
        if element.is_html("input", "select", "textarea") and self._document.live:
            yield from _complained_of(element)
        for name in ("controls", "details", "flowto"):
            yield from related(name)


def _complained_of(control: Element) -> Iterator[State]:
    """Under the browser's alert. An empty text field does not count as invalid."""
    when = {"focused": True, "alerted": True, **(FILLED if is_text_field(control) else {})}
    if "aria-invalid" in control.switches:
        when = {"focused": True, "alerted": True, "aria-invalid": True}
    if control.token("aria-invalid") != "false":
        yield State("errormessage", "", True, when)


def disabled_states(element: Element) -> Iterator[State]:
    holders = (element, *(element.ancestors() if is_focusable(element) else ()))
    by_aria = any(holder.token("aria-disabled") == "true" for holder in holders)
    cannot_load = element.is_html("audio", "embed", "object", "video")
    if by_aria or cannot_load or (is_disabled(element) and element.tag != "optgroup"):
        yield State("disabled", "True")
        return
    earlier: When = {}
    for switch in _disabling_switches(element):
        yield State("disabled", "True", when={**earlier, switch: True})
        earlier[switch] = False


def _disabling_switches(element: Element) -> list[str]:
    if not element.is_html("button", "input", "option", "select", "textarea"):
        return []
    return [name for name in ("disabled", INHERITED_DISABLED) if name in element.switches]


def _live_region(element: Element, role: str) -> Iterator[State]:
    live = element.token("aria-live") or _LIVE.get(role, "off")
    if live in ("polite", "assertive"):
        yield State("live", live, True)
        atomic = element.token("aria-atomic") or ("true" if role in ("alert", "status") else "")
        if atomic == "true":
            yield State("atomic")
        yield State("relevant", element.get("aria-relevant") or "additions text", True)


def _checked(element: Element, role: str) -> Iterator[State]:
    if element.input_type in ("checkbox", "radio") and role in _CHECKABLE:
        yield from _either("checked", "checked", "true", "false", quoted=True)
    elif role == "button" and _is_set(element, "aria-pressed"):
        yield from _aria(element, "aria-pressed", "pressed", "true", "false", mixed=True)
    elif role in _CHECKABLE or (
        role in ("option", "treeitem") and _is_set(element, "aria-checked")
    ):
        mixed = role not in ("radio", "menuitemradio", "switch")
        yield from _aria(element, "aria-checked", "checked", "true", "false", mixed)


def _expanded(element: Element, role: str) -> Iterator[State]:
    if element.is_html("select"):
        if role == "combobox":
            yield from _either("expanded", "expanded", "True", "False")
    elif details_of(element) and role.startswith("DisclosureTriangle"):
        yield from _either("open", "expanded", "True", "False")
    elif role in _EXPANDABLE and _is_set(element, "aria-expanded"):
        yield from _aria(element, "aria-expanded", "expanded", "True", "False")
    elif element.is_html("button", "input") and element.get("popovertarget"):
        yield State("expanded", "False")


def _modal(element: Element, role: str) -> Iterator[State]:
    if role in ("dialog", "alertdialog"):
        yield State("modal", str(element.modal or element.token("aria-modal") == "true"))


def _is_set(element: Element, attribute: str) -> bool:
    return attribute in element.switches or element.token(attribute) not in ("", "undefined")


def _either(
    switch: str, name: str, on: str, off: str, quoted: bool = False, also: When | None = None
) -> Iterator[State]:
    yield State(name, on, quoted, {switch: True, **(also or {})})
    yield State(name, off, quoted, {switch: False, **(also or {})})


def _aria(
    element: Element, attribute: str, name: str, on: str, off: str, mixed: bool = False
) -> Iterator[State]:
    """Chromium's three-way states are lower-case strings, and its two-way ones are booleans."""
    quoted, word = on == "true", element.token(attribute)
    if attribute in element.switches:
        yield from _either(attribute, name, on, off, quoted)
    elif word == "mixed" and quoted:
        yield State(name, word if mixed else off, quoted)
    else:
        yield State(name, off if word in ("", "false", "undefined") else on, quoted)
