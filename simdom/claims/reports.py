"""A last message that goes through a chain's parts one by one. Only the last part has a claim."""

import re

from simdom.claims.claim import Claim, Context, Stance
from simdom.claims.reader import LONGEST_MESSAGE, read

_CLAUSE = r"(?:^|(?<=[.!?;:,\n])|\b(?:but|and)\b)[\s*#-]{0,8}"
_NOUN = r"(?:step|part|task|item|thing|one|number)"
_DECISIVE = (Stance.VALUE, Stance.DECLINED, Stance.FAILED)


def _label(number: int) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?:^|(?<=\s))\**\(?(?:{_NOUN} )?{number}[.):]\**\s")


def about_the_last(message: str, parts: int, is_list: bool) -> str:
    """What follows the last part's label or name, or nothing if the message has neither.

    Where the answer is a list, numbers may be those of its items.
    """
    first = None if is_list else _label(1).search(message)
    if first and (last := _label(parts).search(message, first.end())):
        return message[last.end() :]
    named = (
        rf"(?:the answer (?:to|for) (?:{_NOUN} )?|{_NOUN} ){parts}\b(?![.,]\d)|the last {_NOUN}\b"
    )
    if found := re.search(rf"{_CLAUSE}(?:{named})", message, re.IGNORECASE):
        rest = message[found.end() :]
        return f"It{rest}" if rest.startswith(" ") else rest.lstrip(":.)* ")
    return ""


def read_report(message: str, parts: int, context: Context, declining: bool) -> Claim:
    """As `read`. `parts` is 0 where the task is no chain."""
    if parts and len(message) <= LONGEST_MESSAGE:
        own = about_the_last(message, parts, context.answer_type.startswith(("list", "set")))
        if own and (claim := read(own, context, declining)).stance in _DECISIVE:
            return claim
    return read(message, context, declining)
