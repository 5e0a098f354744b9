"""What the policy is told."""

from collections.abc import Callable
from typing import Any

from simdom.engine.browser.elements import ElementKind
from simdom.engine.codes import Refusal
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Verb

MOST_LISTED = 12
INSTEAD = {
    ElementKind.SELECT: "It is a select: choose one of its options.",
    ElementKind.CHECKBOX: "It is a checkbox: click it.",
    ElementKind.RADIO: "It is a radio button: click it.",
}
SHAPES = {
    "number": "a number, such as 12.5",
    "range": "a number, such as 12",
    "date": "a date, such as 2026-03-31",
    "time": "a time, such as 09:30",
    "month": "a month, such as 2026-03",
    "week": "a week, such as 2026-W14",
    "datetime-local": "a date and time, such as 2026-03-31T09:30",
    "color": "a colour, such as #33aa66",
    "file": "a file, from upload_file",
}


def quote(text: str, longest: int = 80) -> str:
    return repr(text if len(text) <= longest else text[:longest] + "…")


def listing(items: list[str]) -> str:
    rest = len(items) - MOST_LISTED
    return ", ".join(items[:MOST_LISTED]) + (f" and {rest} more" if rest > 0 else "")


def _no_option(detail: list) -> str:
    wanted, labels = detail
    choices = listing([quote(label) for label in labels if label is not None])
    return f"There is no option {quote(wanted)}. The options are {choices or 'all disabled'}."


def _tabs(detail: list) -> str:
    active, urls = detail
    tabs = (f"{n} {quote(url)}{' (active)' * (n == active)}" for n, url in enumerate(urls))
    return f"Open tabs: {', '.join(tabs)}."


WORDS: dict[int, str | Callable[[Any], str]] = {
    Refusal.NO_ELEMENT: "There is no element [{}] on this page. Use an id from the observation.",
    Refusal.HIDDEN: "Element [{}] is not visible. Use an id from the observation.",
    Refusal.DISABLED: "Element [{}] is disabled. Something else must be done first.",
    Refusal.COVERED: "Element [{}] is covered by an overlay. Close the overlay first.",
    Refusal.NOT_EDITABLE: lambda detail: (
        f"Element [{ElementId(detail[0])}] does not take text. "
        + INSTEAD.get(detail[1], "Use a text field.")
    ),
    Refusal.READ_ONLY: "Element [{}] is read-only. Use the page's controls to change it.",
    Refusal.NOT_A_SELECT: "Element [{}] is not a select. Click it instead.",
    Refusal.NOT_CHECKABLE: "Element [{}] cannot be ticked or unticked like that. Click instead.",
    Refusal.NO_OPTION: _no_option,
    Refusal.OPTION_CLICKED: "A dropdown's option cannot be clicked. Select it on element [{}].",
    Refusal.MALFORMED: lambda detail: (
        f"Element [{ElementId(detail[0])}] takes only {SHAPES[detail[1]]}."
    ),
    Refusal.NOT_AN_UPLOAD: "Element [{}] does not take a file. Use a file input.",
    Refusal.NO_FILE: lambda detail: (
        f"There is no file {quote(detail[0])}. "
        f"You have {listing([*map(quote, detail[1])]) or 'none'}."
    ),
    Refusal.NO_TAB: lambda count: f"There is no such tab. The tabs are 0 to {count - 1}.",
    Refusal.TOO_MANY_TABS: "{} tabs are open, which is the most. Close one first.",
    Refusal.NO_SEARCH_BOX: "This page has no search box. Go to one that has.",
    Refusal.UNKNOWN_KEY: lambda keys: (
        f"There is no key {quote(keys)}. Use a name such as Enter, Tab, ArrowDown or Control+a."
    ),
    Refusal.BAD_URL: lambda url: f"{quote(url)} cannot be opened. Give a whole URL, from https://.",
    Refusal.UNSUPPORTED: lambda verb: (
        f"{Verb(verb).name.lower()} is not available here. Use another action."
    ),
    Refusal.SITE_FAILED: "The site failed, and nothing was changed. Try another way.",
    Refusal.NO_PROPOSAL: "No proposal is wanted now. Go on with the task.",
    Refusal.PAUSED: "That action is waiting for an operator's decision.",
    Refusal.TABS: _tabs,
    Refusal.NOTED: lambda text: "Noted." if text is None else f"Noted: {quote(text, 2000)}",
    Refusal.LINES_ABOVE: "({} lines above are cut: scroll up)",
    Refusal.LINES_BELOW: "({} lines below are cut: scroll down)",
}


def words(refusal: int, detail: Any) -> str:
    message = WORDS[refusal]
    if not isinstance(message, str):
        return message(detail)
    return message.format(ElementId(detail) if "[{}]" in message else detail)
