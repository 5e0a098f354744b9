"""Making a form of the fields and the button that a script sends, so that it is sent as any is."""

from simdom.recreate.singlepage.model import Act, Part
from simdom.recreate.singlepage.using import is_typed

_HOLDERS = ("div", "section")


def make_forms(acts: list[Act]) -> dict[Part, Part]:
    """Gives each form's button. Its clicks become that form's events."""
    buttons: dict[Part, Part] = {}
    for act in acts:
        is_sent = act.event == "click" and act.control.tag == "button" and bool(act.write)
        if is_sent and act.control not in buttons.values():
            form = _form_for(act)
            if form and form not in buttons and not _is_used_otherwise(form, act.control, acts):
                buttons[form] = act.control
    forms = {button: form for form, button in buttons.items()}
    for act in acts:
        if act.event == "click" and act.control in forms:
            act.event, act.control = "submit", forms[act.control]
    return buttons


def _form_for(act: Act) -> Part | None:
    """The one that its fields are in, or else the nearest element round them and the button."""
    shown, button = set(act.before.parts.values()), act.control
    fields = [field.part for field in act.after.sent if is_typed(field.part.model)]
    if not (fields := [part for part in fields if part in shown]):
        return None
    round_fields = [p for p in fields[0].above() if all(p in each.above() for each in fields)]
    form = next((part for part in round_fields if part.tag == "form"), None)
    if not form:
        holders = (p for p in round_fields if p in button.above() and p.tag in _HOLDERS)
        form = next(holders, None)
        if not form or any(part.tag == "form" for part in form.walk()):
            return None
    is_alike = form.table is button.table and all(view in form.seen for view in button.seen)
    is_in_other = any(p.tag == "form" and p is not form for p in button.above())
    return form if is_alike and not is_in_other else None


def _is_used_otherwise(form: Part, button: Part, acts: list[Act]) -> bool:
    """Whether another button sends it, or it takes clicks of its own."""
    own = (act for act in acts if act.control is form and act.step.verb == "click")
    return any(act.before.parts[act.target] is not button for act in own)
