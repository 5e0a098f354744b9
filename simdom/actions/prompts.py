"""The table of actions in words: for a model's system prompt, and for the docs."""

from collections.abc import Sequence
from dataclasses import replace

from simdom.actions.action_table import (
    CHATS,
    FORMS,
    Form,
    Slot,
    Syntax,
    json_key,
    own_forms,
    used_parameters,
)
from simdom.engine.verbs import Verb

NO_CALL = (
    "A reply with no call is a message to the user. One that only asks a question, or for "
    "approval, gets an answer, and the task goes on. Any other ends the task, so give the answer "
    "in it if the task asks for one."
)
EXAMPLES = {
    "auto": "fill('12', 'red shoes')",
    "browsergym": "fill('12', 'red shoes')",
    "webarena": "```type [12] [red shoes] [1]```",
    "webshop": "search[red shoes]",
    "json": '{"action_type": "fill", "element": "12", "value": "red shoes"}',
    "playwright": "browser_type(target='e12', text='red shoes')",
}

_PLACES = {
    "auto": "in <action> tags",
    "browsergym": "in <action> tags",
    "webarena": "between triple backticks, which you must use for nothing else",
    "webshop": 'on a line that starts with "Action:"',
    "json": "as JSON, on a line of its own",
    "playwright": "on a line of its own",
}

_NOTES = {
    "auto": (
        "Arguments are Python literals. A bid is an element's id on the page, as in click('12'). "
        "You may give the element's name instead, as in click('Log in') or "
        "click(\"'Log in' button\"), or a CSS selector, as in click('#login')."
    ),
    "browsergym": (
        "Arguments are Python literals. A bid is an element's id on the page, as a string: "
        "click('12')."
    ),
    "webarena": (
        "An id is the number of an element on the page. Keep an action on one line. To choose an "
        "option of a dropdown, type it. Type a whole date into its first part, as 03/31/2026, and "
        "a time as 09:30AM. To empty a field, click it, and press Control+a and then Backspace. "
        "To wait, scroll up."
    ),
    "webshop": "Keep an action on one line.",
    "json": (
        'An "element" is the id of an element on the page, or its name, such as "Log in". '
        'To give a CSS selector, write "element_selector" instead.'
    ),
    "playwright": (
        "Give arguments by name, as Python literals. A target is an element's ref on the page, "
        "such as 'e12'. Each of a form's fields has a target, a name, a value, and a type: "
        "textbox, checkbox, radio, combobox or slider. A tab's action is list, new, close or "
        f"select, and the last two take an index. {NO_CALL}"
    ),
}

_KEYS = "target text submit values key url fields paths action index time doubleClick".split()
_CHAT = (
    "Send the user a message. One that only asks a question, or for approval, gets a reply, and "
    "the task goes on. Any other ends the task, so give the answer in it if the task asks for one."
)


def _as_taught(form: Form, dialect: str) -> Form:
    if form.origin == dialect and not form.is_stock:
        return replace(form, taught=False)
    return replace(form, summary=_CHAT) if dialect in CHATS and form.verb == Verb.STOP else form


def taught_forms(dialect: str, files: Sequence[str] | None = ()) -> list[Form]:
    """Uploading is taught only where there are `files`, which its summary then names.

    None stands for files that differ between episodes, and that each goal names.
    """
    forms = [_as_taught(form, dialect) for form in own_forms(dialect)]
    offer = "Your goal's rules list those that you have, if any."
    offer = offer if files is None else f"You have {', '.join(map(repr, files))}."
    return [form for form in forms if form.taught] + [
        replace(form, summary=f"{form.summary} {offer}")
        for form in forms
        if (files or files is None) and form.verb == Verb.UPLOAD_FILE
    ]


def usage(form: Form, dialect: str) -> str:
    """A form's shape in a dialect, without the parameters that change nothing here."""
    shown = form.parameters if form.syntax == Syntax.BRACKETS else used_parameters(form)
    if dialect == "playwright":
        return f"{form.name}({', '.join(p.keyword for p in form.parameters if p.keyword in _KEYS)})"
    if dialect == "json":
        members = "".join(f', "{json_key(form, p)}": ...' for p in shown)
        return f'{{"action_type": "{form.name}"{members}}}'
    if form.syntax == Syntax.CALL:
        return f"{form.name}({', '.join(p.keyword for p in shown)})"
    gap = " " if form.origin == "webarena" else ""
    choices = {Slot.DIRECTION: "up|down", Slot.ENTER: "0|1"}
    return form.name + "".join(f"{gap}[{choices.get(p.slot, p.keyword)}]" for p in shown)


def tagged(action: str) -> str:
    return f"<action>{action}</action>"


def prompt(dialect: str, max_actions: int = 1, files: Sequence[str] | None = ()) -> str:
    """The part of a system prompt that tells a model how to act. It may upload `files`."""
    lines = [f"{usage(form, dialect)}: {form.summary}" for form in taught_forms(dialect, files)]
    example, place = EXAMPLES[dialect], _PLACES[dialect]
    if "<action>" in place:
        example = tagged(example)
    elif "Action:" in place:
        example = f"Action: {example}"
    if max_actions == 1:
        request = f"Then give exactly one action, {place}."
    else:
        request = f"Then give up to {max_actions} actions, one a line, {place}."
    return "\n".join(
        [
            "You can take these actions:",
            *lines,
            "",
            _NOTES[dialect],
            f"You may reason first. {request} For example:",
            example,
        ]
    )


def reference_table() -> str:
    """Every form, as the Markdown table in the docs."""
    rows = ["| Dialect | Action | What it does | In the prompt |", "|---|---|---|---|"]
    for origin in ("browsergym", "auto", "webarena", "webshop"):
        for form in (_as_taught(form, origin) for form in FORMS if form.origin == origin):
            shape = usage(form, origin).replace("|", "\\|")
            rows.append(
                f"| {origin} | `{shape}` | {form.summary} | {'yes' if form.taught else 'no'} |"
            )
    return "\n".join(rows)
