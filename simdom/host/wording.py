"""What the policy is told. The engine fills in each `{}`."""

from collections.abc import Callable
from typing import Any

from simdom.engine.browser.elements import ElementKind
from simdom.engine.codes import Phrase, Refusal
from simdom.engine.verbs import Verb
from simdom.engine.wording import LONGEST_QUOTE, MOST_LISTED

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


def quote(text: str, longest: int = LONGEST_QUOTE) -> str:
    return repr(text if len(text) <= longest else text[:longest] + "…")


def listing(items: list[str]) -> str:
    rest = len(items) - MOST_LISTED
    return ", ".join(items[:MOST_LISTED]) + (f" and {rest} more" if rest > 0 else "")


WORDS: dict[int, str | Callable[[Any], str]] = {
    Refusal.NO_ELEMENT: "There is no element [{}] on this page. Use an id from the observation.",
    Refusal.HIDDEN: "Element [{}] is not visible. Use an id from the observation.",
    Refusal.ABOVE_WINDOW: "Element [{}] is not visible. Scroll up to it first.",
    Refusal.BELOW_WINDOW: "Element [{}] is not visible. Scroll down to it first.",
    Refusal.DISABLED: "Element [{}] is disabled. Something else must be done first.",
    Refusal.COVERED: "Element [{}] is covered by an overlay. Close the overlay first.",
    Refusal.NOT_EDITABLE: lambda kind: (
        "Element [{}] does not take text. " + INSTEAD.get(kind, "Use a text field.")
    ),
    Refusal.READ_ONLY: "Element [{}] is read-only. Use the page's controls to change it.",
    Refusal.NOT_A_SELECT: "Element [{}] is not a select. Click it instead.",
    Refusal.RADIO_GROUP: "Element [{}] is not a select. Click the choice in it that you want.",
    Refusal.NOT_CHECKABLE: "Element [{}] cannot be ticked or unticked like that. Click instead.",
    Refusal.NO_OPTION: lambda has_any: (
        "There is no option {}. The options are " + ("{}." if has_any else "all disabled.")
    ),
    Refusal.OPTION_CLICKED: "A dropdown's option cannot be clicked. Select it on element [{}].",
    Refusal.MALFORMED: lambda kind: f"Element [{{}}] takes only {SHAPES[kind]}.",
    Refusal.NOT_AN_UPLOAD: "Element [{}] does not take a file. Use a file input.",
    Refusal.NO_CHOOSER: "No file chooser is open. Click a file input first.",
    Refusal.NO_FILE: lambda has_any: (
        "There is no file {}. You have " + ("{}." if has_any else "none.")
    ),
    Refusal.NO_TAB: "There is no such tab. The tabs are 0 to {}.",
    Refusal.TOO_MANY_TABS: "{} tabs are open, which is the most. Close one first.",
    Refusal.NO_SEARCH_BOX: "This page has no search box. Go to one that has.",
    Refusal.UNKNOWN_KEY: (
        "There is no key {}. Use a name such as Enter, Tab, ArrowDown or Control+a."
    ),
    Refusal.BAD_URL: "{} cannot be opened. Give a whole URL, from https://.",
    Refusal.UNSUPPORTED: lambda verb: (
        f"{Verb(verb).name.lower()} is not available here. Use another action."
    ),
    Refusal.SITE_FAILED: "The site failed, and nothing was changed. Try another way.",
    Refusal.UNSEEN_ID: "Nothing was done: a later action gives an id of a page that you have not "
    "seen. End the reply with the action that changes the page.",
    Refusal.NO_PROPOSAL: "No proposal is wanted now. Go on with the task.",
    Refusal.PAUSED: "That action is waiting for an operator's decision.",
    Refusal.TABS: "Open tabs: {}.",
    Refusal.NOTED: "Noted: {}",
    Refusal.LINES_ABOVE: "({} lines above are cut: scroll up)",
    Refusal.LINES_BELOW: "({} lines below are cut: scroll down)",
    Phrase.CUT: "{}…",
    Phrase.BOTH: "{}, {}",
    Phrase.EITHER: "{} or {}",
    Phrase.AND_MORE: "{} and {} more",
    Phrase.NAMED: "[{}] {} {}",
    Phrase.UNNAMED: "[{}] {}",
    Phrase.COULD_BE: "{} could be {}. Use the id of the one you mean.",
    Phrase.MATCHES: "{} matches {}. Use the id of the one you mean.",
    Phrase.NOT_NAMED: "Nothing on this page is named {}. Use an id from the observation.",
    Phrase.NEARLY_NAMED: "Nothing on this page is named {}. Did you mean {}?",
    Phrase.NO_MATCH: "{} matches nothing that is visible. Use another selector, or an id.",
    Phrase.UNUSABLE: "{} is not a CSS selector that can be used. Use another selector, or an id.",
    Phrase.NOTED_UNSEEN: "Noted.",
    Phrase.NO_AT_SIGN: "Please include an '@' in the email address. '{}' is missing an '@'.",
    Phrase.USER_SAYS: "The user says: {}",
    Phrase.SPACED: "{} {}",
    Phrase.ACTIVE_TAB: "{} {} (active)",
    Phrase.TITLED_TAB: "Tab {}: {}",
    Phrase.CURRENT_TAB: "Tab {} (current): {}",
    Phrase.NEXT_TAB: "{} | {}",
    Phrase.ROOT: ":root",
    Phrase.ONLY_TAG: ":root {}",  # a tag alone could be read as an element's name
    Phrase.NTH_CHILD: "{} > {}:nth-of-type({})",
    Phrase.ID_TEST: "#{}",
    Phrase.BARE_TEST: "{}[{}={}]",
    Phrase.QUOTED_TEST: '{}[{}="{}"]',
}


def template(phrase: int, variant: Any = None) -> str:
    """Of a Refusal or a Phrase. A few have a wording for each `variant`."""
    message = WORDS[phrase]
    return message if isinstance(message, str) else message(variant)
