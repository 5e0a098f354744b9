"""The words for the faults that the kernels find."""

from functools import cache, lru_cache

from simdom.actions.action_table import FORMS, own_forms, syntaxes
from simdom.actions.parser_memory import MAX_REPLY_BYTES, Fault
from simdom.actions.prompts import EXAMPLES, taught_forms, usage
from simdom.actions.vocabulary import WORDS

QUOTE_CHARACTERS = 60

_MESSAGES = {
    Fault.NOT_TEXT: "The reply is not text. Write an action, such as {example}.",
    Fault.TOO_LONG: f"The reply is too long. Keep it under {MAX_REPLY_BYTES:,} bytes.",
    Fault.CHARACTER: "The reply holds a NUL character or half of a surrogate pair. Leave it out.",
    Fault.NO_ACTION: "The reply has no action. End it with one on a line of its own, such as "
    "{example}. The actions are {actions}.",
    Fault.OPEN_REASONING: "The reasoning never ends. Close its tag, then write an action, such as "
    "{example}.",
    Fault.MENTIONED: "Nothing was done, because the reply speaks of an action within a sentence. "
    "Write only the one to take, on a line of its own. Found: {quotes}.",
    Fault.AMBIGUOUS: "The reply gives different actions in different places. Write only what you "
    "mean to do. Found: {quotes}.",
    Fault.TOO_MANY: "The reply has {count} actions; the limit is {limit}. Choose from {quotes}.",
    Fault.UNKNOWN: "{quotes} is not an action. Write one such as {example}. "
    "The actions are {actions}.",
    Fault.SYNTAX: "Cannot read {quotes}. Write {usage}.",
    Fault.TORN: "Cannot tell where the text in {quotes} ends. {closing}",
    Fault.ESCAPE: "{quotes} has a backslash escape that cannot be read. Write the character "
    "itself, and double a real backslash.",
    Fault.ARGUMENTS: "{quotes} has the wrong arguments. Write {usage}.",
    Fault.ELEMENT: "{quotes} does not give one element. Give {element}.",
    Fault.BUTTON: "Cannot do {quotes}: only the left button works, with no modifiers. "
    "Write {usage}.",
    Fault.MARKUP: "Nothing was done, because the action stands in markup that is not known here. "
    "Write it with nothing around it, such as {example}.",
    Fault.UNTYPED: "{quotes} has a character that cannot be typed. Type only plain punctuation, "
    "digits, and Latin or Greek letters.",
    Fault.FENCE: "Put {quotes} alone in the reply's first pair of triple backticks, as in "
    "{example}.",
}

_ELEMENTS = {
    "auto": "its id, its name or a CSS selector, as in click('12')",
    "browsergym": "its id as a string, as in click('12')",
    "webarena": "an id that is a number, as in click [12]",
    "webshop": "its text, as in click[Buy Now]",
    "json": 'either its id or name as "element", or a CSS selector as "element_selector"',
    "playwright": "its ref, as in target='e12'",
}

_CLOSINGS = {
    "auto": "Close each quote and bracket, and put a backslash before a quote inside a string.",
    "browsergym": "Close each string, put a backslash before a quote inside it, and write a new "
    "line as \\n.",
    "webarena": "Close each bracket, and keep the action on one line.",
    "webshop": "Close the bracket, and keep the action on one line.",
    "playwright": "Close each quote and bracket, and put a backslash before a quote in a string.",
    "json": "Write valid JSON, with a backslash before a quote inside a string.",
}


@lru_cache(1024)
def refusal(dialect: str, limit: int, fault: int, word: int, count: int, quotes: bytes) -> bytes:
    """The message for a Refusal record, whose quotations are given."""
    pieces = [_shown(piece) for piece in quotes.split(b"\0")[:-1]]
    if count > len(pieces) > 1:
        pieces.append(f"and {count - len(pieces)} more")
    message, advice = _MESSAGES[Fault(fault)], _advice(dialect, word)
    return message.format(quotes=", ".join(pieces), count=count, limit=limit, **advice).encode()


def _shown(piece: bytes) -> str:
    text = piece.decode(errors="ignore").strip()  # the kernel may have cut a character in two
    return repr(text if len(text) <= QUOTE_CHARACTERS else text[: QUOTE_CHARACTERS - 3] + "...")


@cache
def _advice(dialect: str, word: int) -> dict[str, str]:
    named = [form for form in FORMS if form.name == WORDS[word] and syntaxes(form, dialect)]
    own = [form for form in named if form in own_forms(dialect)]
    shapes = [usage(form, dialect) for form in own[:1] + [f for f in named if f not in own][:1]]
    return {
        "example": EXAMPLES[dialect],
        "actions": ", ".join(form.name for form in taught_forms(dialect)),
        "usage": " or ".join(shapes)
        + ", with each argument's name" * (dialect == "playwright" and bool(shapes))
        or f"an action such as {EXAMPLES[dialect]}",
        "element": _ELEMENTS[dialect],
        "closing": _CLOSINGS[dialect],
    }
