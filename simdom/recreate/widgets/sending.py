"""Making a form of the fields and the button that a script sends, so that it is sent as any is."""

from collections.abc import Iterable

from simdom.recreate.evidence.addresses import linked
from simdom.recreate.evidence.forms import CONTROLS, kind_of
from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.widgets.marks import SEARCHES, SENDS
from simdom.recreate.widgets.spots import Layout

_ROLES = {"a": "link", "li": "listitem"}
_NO_FORM_INSIDE = ("table", "tbody", "thead", "tfoot", "tr", "ul", "ol", "dl", "p", "select")


def is_field(node: Node) -> bool:
    return node.tag in CONTROLS and kind_of(node) not in ("submit", "button")


def can_send(control: Node) -> bool:
    """Whether it is, or can be made, a form's button or a field in which Enter sends the form."""
    if is_field(control):
        return control.tag == "input" and kind_of(control) not in ("checkbox", "radio")
    is_cell = control.tag in (*_NO_FORM_INSIDE, "td", "th", "body", "svg", "img")
    return not is_cell and not any(n.find("a", *CONTROLS) for n in control.children)


def reach(control: Node, fields: Iterable[Node], layout: Layout) -> int:
    """How many parents up from the control its form starts: at its dialog, or round the fields."""
    above = layout.above(control)
    dialogs = (n for n, node in enumerate(above) if "dialog" in f"{node.tag} {node.get('role')}")
    return max([next(dialogs, 0), *(layout.way(control, each).ups for each in fields)])


def make_forms(body: Node) -> dict[Node, Node]:
    """Act on the marks for sending and searching. Gives each marked control's form."""
    marked = [n for n in body.walk() if SENDS in n.attributes or SEARCHES in n.attributes]
    forms = {}
    for control in marked:
        is_post = SENDS in control.attributes
        said = control.attributes.pop(SENDS, "") or control.get(SEARCHES)
        control.attributes.pop(SEARCHES, None)
        ups, _, address = said.partition(" ")
        forms[control] = form = _form_round(_above(body, control), int(ups))
        _post(form, control, address) if is_post else _search(form, control, address)
    return forms


def _above(node: Node, wanted: Node) -> list[Node]:
    if node is wanted:
        return [node]
    found = next(filter(None, (_above(child, wanted) for child in node.children if child.tag)), [])
    return found and [*found, node]


def _form_round(above: list[Node], ups: int) -> Node:
    if form := next((node for node in above if node.tag == "form"), None):
        return form
    holder, form = above[min(ups, len(above) - 1)], Node("form", {"style": "display:contents"})
    if not ups or holder.tag in _NO_FORM_INSIDE or holder.find("form"):
        siblings = above[1].children
        siblings[siblings.index(above[0])], form.children = form, [above[0]]
    elif holder.tag == "div":
        form, holder.tag = holder, "form"
    else:
        form.children, holder.children = holder.children, [form]
    for button in form.find("button"):
        button.attributes["type"] = "button"
    form.attributes["novalidate"] = ""
    return form


def _post(form: Node, control: Node, address: str) -> None:
    if form.get("method").lower() != "post":
        form.attributes |= {"method": "post", "action": address}
    elif form.get("action") != address:
        (form if is_field(control) else control).attributes[
            "action" if is_field(control) else "formaction"
        ] = address
    if not is_field(control):
        if control.tag not in CONTROLS:
            role = {"role": _ROLES[control.tag]} if control.tag in _ROLES else {}
            control.attributes, control.tag = role | control.attributes, "button"
            control.attributes.pop("href", None)
        control.attributes["type"] = "submit"
    labels = {label.get("for"): label.words() for label in form.find("label") if label.get("for")}
    labels_round = {n: label.words() for label in form.find("label") for n in label.find(*CONTROLS)}
    fields = [node for node in form.walk() if is_field(node)]
    names = Names(node.get("name") for node in fields)
    for node in (node for node in fields if not node.get("name")):
        said = labels.get(node.get("id")) or labels_round.get(node) or node.get("aria-label")
        said = "password" if kind_of(node) == "password" else said or node.get("placeholder")
        node.attributes["name"] = names.new(said, "field")


def _search(form: Node, box: Node, href: str) -> None:
    """The address ends with the box's own parameter."""
    address = linked(href, "")
    assert address
    *others, (name, _) = address.parameters.items()
    form.attributes |= {"method": "get", "action": href.partition("?")[0]}
    box.attributes["name"] = name
    named = {node.get("name") for node in form.walk()}
    hidden = (
        {"type": "hidden", "name": n, "value": value} for n, value in others if n not in named
    )
    form.children += [Node("input", attributes) for attributes in hidden]
