"""A claimed value beside the expected one. Only this file sees the right answer."""

import datetime
import re
from decimal import Decimal
from typing import Any

from simdom.claims.claim import Claim, Context, Stance
from simdom.claims.language.spelling import BULLET, key_of, plain, tokens_of
from simdom.claims.language.words import word_of
from simdom.claims.values.numerals import EXACT

_LEAD = re.compile(
    r"(?i)\W{0,9}((the |my |final ){0,3}answer( is|\**:){1,2}|it is |it's |答案[是为]?:?)[\s*]*"
)
_SEPARATOR = re.compile("[,，;、\n]")
_MOST_STATES = 5000


def _comparable(kind: str, value: Any, is_claimed: bool) -> Any:
    if kind == "text":
        return key_of(value) or value.strip()
    if kind == "float":
        return float(f"{float(value):.12g}")  # so that 0.1 + 0.2 is 0.3
    return EXACT.multiply(value, 100) if kind == "money" and is_claimed else value


def _spells(text: str, items: list[str], ordered: bool) -> bool:
    """Whether the text is these items and no more. A separator splits no item that lacks it."""
    tokens = [token for token in tokens_of(text) if token != BULLET]
    key, starts, breaks, conjunctions = "", {0}, set(), {}
    for word in map(word_of, tokens):
        if _SEPARATOR.fullmatch(word.text):
            breaks.add(len(key))
        elif "and" in word.cues:
            conjunctions[len(key)] = len(word.key)
        key += word.key
        starts.add(len(key))
    keys = [key_of(item) for item in items]
    own = [{len(key_of(item[: m.start()])) for m in _SEPARATOR.finditer(item)} for item in items]
    pending = [(0, tuple(range(len(items))))]  # an offset, and the items still to come
    tried: set[tuple[int, tuple[int, ...]]] = set()
    while pending and len(tried) < _MOST_STATES:
        start, left = state = pending.pop()
        if not left and start == len(key):
            return True
        if not left or state in tried:
            continue
        tried.add(state)
        if start in conjunctions:
            pending.append((start + conjunctions[start], left))
        for place, item in enumerate(left[:1] if ordered else left):
            end = start + len(keys[item])
            if end in starts and key.startswith(keys[item], start):
                if all(at - start in own[item] for at in range(start + 1, end) if at in breaks):
                    pending.append((end, left[:place] + left[place + 1 :]))
    return False


def _is_verbatim(text: str, container: str, expected: Any) -> bool:
    items = list(expected) if container else [expected]
    if text == "; ".join(items).strip():
        return True
    if not items or not all(map(key_of, items)):
        return False
    lead = _LEAD.match(text := plain(text))
    readings = (text, text[lead.end() :]) if lead else (text,)
    if not container:
        return key_of(expected) in map(key_of, readings)
    return any(_spells(reading, items, container == "list") for reading in readings)


def agrees(claim: Claim, context: Context, expected: Any) -> bool:
    """Whether the claim is of this value: money in cents, a date's ordinal, a bool as 0 or 1."""
    if claim.stance != Stance.VALUE:
        return False
    container, _, kind = context.answer_type.rpartition(" ")
    given = [_comparable(kind, v, True) for v in (claim.value if container else [claim.value])]
    wanted = [_comparable(kind, v, False) for v in (expected if container else [expected])]
    if set(given) == set(wanted) if container == "set" else given == wanted:
        return True
    return bool(claim.verbatim) and _is_verbatim(claim.verbatim, container, expected)


def _shown_item(kind: str, value: Any, unit: str) -> str:
    if kind == "date":
        return datetime.date.fromordinal(value).isoformat()
    if kind == "bool":
        return "yes" if value else "no"
    if not isinstance(value, Decimal):
        return str(value)
    whole, _, fraction = f"{value:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(2 * (kind == "money"), "0")
    number = f"{whole}.{fraction}".rstrip(".")
    return unit + number if unit[-1:] in tuple("$€£¥₹") else f"{number} {unit}".strip()


def shown(claim: Claim, context: Context) -> str:
    """The claimed value for a person to read, or "" if there is none."""
    if claim.stance != Stance.VALUE:
        return ""
    container, _, kind = context.answer_type.rpartition(" ")
    items = claim.value if container else [claim.value]
    return "; ".join(_shown_item(kind, item, claim.unit) for item in items) or "none"
