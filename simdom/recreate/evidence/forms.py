"""The forms of a page, and their fields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page

CONTROLS = ("input", "select", "textarea", "button")
CHOICES = ("select", "radio")
TICKS = ("checkbox", "multiple")
_SEARCH = re.compile(r"[qsk]|kw|.*(search|query|keyword|term|filter|find).*", re.IGNORECASE)
_TABLE_PARTS = ("table", "tbody", "thead", "tfoot", "tr")


def kind_of(control: Node) -> str:
    """An input's type, or else `textarea`, `select`, `multiple`, `submit` or `button`."""
    given = control.get("type").strip().lower()
    if control.tag == "button":
        return "button" if given in ("button", "reset") else "submit"
    if control.tag == "input":
        return {"": "text", "image": "submit", "reset": "button"}.get(given, given)
    return "multiple" if "multiple" in control.attributes else control.tag


def is_search_box(each: Field) -> bool:
    return each.kind == "search" or (each.kind == "text" and bool(_SEARCH.fullmatch(each.name)))


def option_value(option: Node) -> str:
    return option.attributes.get("value", option.words() if option.tag == "option" else "on")


@dataclass(eq=False)
class Field:
    """The controls of one name. `options` maps the values on offer to their labels."""

    name: str
    kind: str
    label: str
    controls: list[Node] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    values: list[str] = field(default_factory=list)  # as the page loads

    @property
    def is_typed(self) -> bool:
        return self.kind not in (*CHOICES, *TICKS, "hidden", "submit", "password")

    @property
    def is_shown(self) -> bool:
        return self.kind not in ("hidden", "submit")

    def add(self, control: Node, label: str) -> None:
        self.controls.append(control)
        if control.tag == "select":
            options = control.find("option")
            self.options |= {
                option_value(option): option.get("label") or option.words() for option in options
            }
            chosen = [option for option in options if "selected" in option.attributes]
            self.values += map(option_value, chosen or options[: self.kind == "select"])
        elif self.kind in ("radio", "checkbox"):
            self.options[option_value(control)] = label
            self.values += [option_value(control)] * ("checked" in control.attributes)
        elif self.kind == "submit":
            self.options[control.get("value")] = control.words() or control.get("value")
        else:
            self.values.append(control.words() or control.get("value"))


@dataclass(eq=False)
class Form:
    """`target` is None where it is sent to the page's own address."""

    node: Node
    target: Address | None
    is_post: bool
    fields: dict[str, Field] = field(default_factory=dict)
    buttons: list[Node] = field(default_factory=list)

    def of_kind(self, *kinds: str) -> list[Field]:
        return [each for each in self.fields.values() if each.kind in kinds]

    @property
    def typed(self) -> list[Field]:
        return [each for each in self.fields.values() if each.is_typed]


def read_forms(page: Page, disabled_too: bool = False) -> list[Form]:
    nodes = page.body.find("form", "label", *CONTROLS)
    forms = {
        node: Form(
            node, linked(node.get("action"), page.host), node.get("method").lower() == "post"
        )
        for node in nodes
        if node.tag == "form"
    }
    if not forms:
        return []
    by_id = {node.get("id"): node for node in forms}
    labels = {node.get("for"): node for node in nodes if node.tag == "label" and node.get("for")}
    for control, owner, label in _controls(page.body, None, None):
        owner = by_id.get(control.get("form")) if control.get("form") else owner
        if owner and (disabled_too or "disabled" not in control.attributes):
            _enter(forms[owner], control, labels.get(control.get("id"), label))
    return list(forms.values())


def _controls(
    node: Node, form: Node | None, label: Node | None
) -> Iterator[tuple[Node, Node | None, Node | None]]:
    """A form written between a table's rows is left empty, yet owns the controls after it."""
    for child in node.children:
        if child.tag in CONTROLS:
            yield child, form, label
        elif child.tag == "form" and node.tag in _TABLE_PARTS:
            form = child
        elif child.children:
            inside = child if child.tag == "form" else form
            yield from _controls(child, inside, child if child.tag == "label" else label)


def _enter(form: Form, control: Node, label: Node | None) -> None:
    kind, name = kind_of(control), control.get("name")
    if kind == "submit":
        form.buttons.append(control)
        form.is_post |= control.get("formmethod").lower() == "post"
    if not name or kind == "button":
        return
    said = " ".join(n.words() for n in label.children if n.tag not in CONTROLS) if label else ""
    said = said.strip(" :*") or control.get("aria-label") or control.get("placeholder") or name
    if name not in form.fields or (form.fields[name].kind == "hidden" and kind != "hidden"):
        form.fields[name] = Field(name, kind, name if kind == "radio" else said)
    if form.fields[name].kind == kind:
        form.fields[name].add(control, said)
