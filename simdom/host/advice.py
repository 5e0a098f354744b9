"""Other words for the messages whose advice a dialect could not follow."""

from collections.abc import Callable
from typing import Any

from simdom.engine.codes import Phrase, Refusal
from simdom.host import wording
from simdom.host.browser.typed_moments import EXAMPLES

SCROLL_LINKS = {"scroll up": -1, "scroll down": 1}  # for a dialect that can only click on text


def _untyped(kind: str) -> str:
    if kind in EXAMPLES:
        return f"Type the whole value, such as {EXAMPLES[kind]}, into the first part of [{{}}]."
    if kind == "number":
        return wording.template(Refusal.MALFORMED, kind)
    arrows = " Click it, and press the arrow keys." * (kind == "range")
    return "Element [{}] cannot be typed in." + arrows


_OTHER_TEXT = "Click a text that only the one you mean shows."
WORDS: dict[str, dict[int, str | Callable[[Any], str]]] = {
    "webarena": {
        Refusal.OPTION_CLICKED: "A dropdown's option cannot be clicked. Type it into element [{}].",
        Refusal.MALFORMED: _untyped,
    },
    "playwright": {
        Refusal.NO_ELEMENT: "Ref {} is not on this page. Use a ref from the latest snapshot.",
        Refusal.OPTION_CLICKED: "An option cannot be clicked. Use browser_select_option on {}.",
        Refusal.MALFORMED: lambda kind: wording.template(Refusal.MALFORMED, kind).replace(
            "from upload_file", "from browser_file_upload after a click"
        ),
        Refusal.LINES_ABOVE: "({} lines above are cut: press PageUp)",
        Refusal.LINES_BELOW: "({} lines below are cut: press PageDown)",
    },
    "webshop": {
        Refusal.HIDDEN: "Element [{}] is not visible. Click a text that the page shows.",
        Refusal.OPTION_CLICKED: "The dropdown [{}] cannot be used here. Try another way.",
        Refusal.TOO_MANY_TABS: "{} tabs are open, which is the most. Try another way.",
        Refusal.ABOVE_WINDOW: "Element [{}] is not visible. Use click[Scroll up] first.",
        Refusal.BELOW_WINDOW: "Element [{}] is not visible. Use click[Scroll down] first.",
        Refusal.LINES_ABOVE: "({} lines above are cut: click[Scroll up])",
        Refusal.LINES_BELOW: "({} lines below are cut: click[Scroll down])",
        Phrase.COULD_BE: "{} could be {}. " + _OTHER_TEXT,
        Phrase.MATCHES: "{} matches {}. " + _OTHER_TEXT,
        Phrase.NOT_NAMED: "Nothing on this page is named {}. Click a text that the page shows.",
    },
}


def template(dialect: str, phrase: int, variant: Any = None) -> str:
    """As `wording.template`, for a policy that speaks this dialect."""
    own = WORDS.get(dialect, {}).get(phrase)
    if own is None:
        return wording.template(phrase, variant)
    return own if isinstance(own, str) else own(variant)


def scroll_direction(label: str, _: object = None) -> int:
    """Of a click on the link in a note about cut lines, or else 0."""
    return SCROLL_LINKS.get(label.strip().lower(), 0)
