"""Which of a site's words are fit for a goal, and how a goal puts them."""

import re
from collections.abc import Sequence

from simdom.recreate.evidence.names import plural, singular
from simdom.recreate.output.routes import phrase

LONGEST_NAME, LONGEST_LABEL, LONGEST_ANSWER = 90, 40, 40
_MARKED = re.compile(r"zeq[a-z]{2}|qwxzzy|scrubbed|not recorded", re.IGNORECASE)
_PASSING = re.compile(
    r"(?i)\bago\b|\b(now|today|yesterday|tomorrow|moments?)\b|\d:\d\d"
    r"|\d ?(ms|µs|s|secs?|seconds?|mins?|minutes?|h|hours?|days?)\b"
)
_DENIAL = re.compile(r"(?i)\b(no|not|none|never|n/a|null|unknown|yes|true|false|fail\w*|or)\b")
_NO_NOUN = re.compile(
    r"(?<!e)ed$|\b(to|by|at|on|in|of|for|from|as|with|is|has|can|the|your|my|an?|this)\b"
    r"|^(open|active|done|new|public|private|due|last|hidden|paid)$"
)
_ADDING = re.compile(r"(?i)\W*(?:(?:add|create|new|post|write|leave|enter|your|an?)\b\W*)+(.*)")
_QUALIFIER = re.compile(
    r"(?i)^((all|my|your|view|manage|list|browse|show|of|the|new|most|recent|latest)\s+)+"
)
_NOT_THINGS = frozenset(
    """setting preference option detail result statistic analytic action tool new other view index
    row home admin api app list page entry edit show id""".split()
)
DELETING = re.compile(r"(?i)\b(delete|remove|destroy|trash|drop)\b")
PAGING = re.compile(r"(?i)\W*(\d+|(next|prev(ious)?|first|last|older|newer)( page)?|.{0})\W*")


def is_made_up(text: str) -> bool:
    """Whether the recorder or the pack put it there."""
    return bool(_MARKED.search(text))


def is_name(text: str) -> bool:
    """Whether a goal can quote it to say which row it means."""
    is_whole = not text.endswith(":") and '"' not in text and text.isprintable()
    return is_whole and is_lasting(text) and 1 < len(text) <= LONGEST_NAME and has_letters(text)


def is_lasting(text: str) -> bool:
    """Whether it is whole, and the live site would show it at another time."""
    return not _PASSING.search(text) and not is_made_up(text) and not text.endswith(("...", "…"))


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_answer(text: str) -> bool:
    """Whether a message can give it as a value, and not seem to decline or to hedge."""
    is_short = len(text) <= LONGEST_ANSWER and text.count(" ") < 6 and "," not in text.strip("$")
    is_plain = (text[:1].isalnum() or text[:1] in "$€£") and not _DENIAL.search(text)
    is_date = bool(re.fullmatch(r"\w+\.? \d+, \d{4}", text))
    return bool(text) and (is_short or is_date) and is_plain and is_lasting(text)


def as_label(text: str) -> str:
    """Less icons, counts and the marks that end a label; "" if no words are left."""
    text = "".join(c if c.isprintable() else " " for c in text).replace('"', "")
    text = re.sub(
        r"\s*(\(\d+\)|\[[\w+-]{1,12}\])$|\s+\d+$|(?i:\(?required\)?$)", "", " ".join(text.split())
    )
    text = re.sub(r"^[^\w(]+|[^\w)?]+$", "", text)
    return text if has_letters(text) and len(text) <= LONGEST_LABEL and is_lasting(text) else ""


def quoted(text: str) -> str:
    return f'"{phrase(text)}"'


def hole(code: str) -> str:
    return f'"{{{{ {code} }}}}"'


def lowered(label: str) -> str:
    return " ".join(word if word[1:2].isupper() else word.lower() for word in label.split())


def is_noun(label: str) -> bool:
    is_wordy = bool(re.fullmatch(r"[A-Za-z-]{2,}( [A-Za-z-]+){0,2}", label))
    return is_wordy and not _NO_NOUN.search(label.lower())


def attribute(label: str) -> str:
    """To follow "the": `price`, or `"Assigned to" value`."""
    return lowered(label) if is_noun(label) and not is_plural(label) else f"{quoted(label)} value"


def added_noun(label: str) -> str:
    """`book` from "Add a book"; "" if the label is of no such form."""
    found = _ADDING.fullmatch(label)
    return as_noun(found[1]) if found else ""


def as_noun(words: str) -> str:
    noun = singular(lowered(_QUALIFIER.sub("", words.replace("_", " ").strip())))
    return noun if is_noun(noun) and len(noun) > 2 and noun not in _NOT_THINGS else ""


def is_plural(words: str) -> bool:
    return singular(words.lower()) != words.lower()


def mentions(text: str, noun: str) -> bool:
    return bool(re.search(rf"(?i)\b({re.escape(noun)}|{re.escape(plural(noun))})\b", text))


def listed(parts: Sequence[str]) -> str:
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_named_answer(name: str) -> bool:
    """Whether a message can give a row's name as its answer."""
    return is_name(name) and not _DENIAL.search(name) and not re.search(r"[,;?]|\. ", name)
