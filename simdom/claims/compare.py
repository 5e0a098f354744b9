"""A claimed value beside the expected one. Only this file sees the right answer."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from simdom.claims.claim import Claim, Context, Stance
from simdom.claims.language.known import is_known
from simdom.claims.language.spelling import BULLET, key_of, tokens_of
from simdom.claims.language.words import Word, word_of
from simdom.claims.values.numerals import EXACT

_SEPARATORS = frozenset({",", ";", "、", "\n", BULLET})


def _separates(word: Word) -> bool:
    return word.text in _SEPARATORS or "and" in word.cues


def _key(text: str) -> str:
    """A leading "the" is no more a part of a name than its case is."""
    return key_of(text[4:] if text[:4].lower() == "the " else text)


def _texts(items: Sequence[str], context: Context) -> list[str]:
    """With no column to say where a list's items end, every separator ends one."""
    if all(is_known(item, context.known) for item in items):
        return list(map(key_of, items))
    text = "; ".join(items).strip()
    parts = [text]
    if " " in context.answer_type:
        runs = groupby(map(word_of, tokens_of(text)), _separates)
        parts = [" ".join([word.text for word in run]) for is_gap, run in runs if not is_gap]
    return list(filter(None, map(_key, parts))) or [text]


def _comparable(value: Any, context: Context, is_claimed: bool) -> object:
    """The same for two values only if they are spellings of one."""
    container, _, kind = context.answer_type.rpartition(" ")
    items = list(value) if container else [value]
    if kind == "text":
        items = _texts(items, context)
    elif kind == "float":
        items = [float(f"{float(item):.12g}") for item in items]  # so that 0.1 + 0.2 is 0.3
    elif kind == "money" and is_claimed:
        items = [EXACT.multiply(item, 100) for item in items]
    return set(items) if container == "set" else items


def agrees(claim: Claim, context: Context, expected: Any) -> bool:
    """Whether the claim is of this value: money in cents, a date's ordinal, a bool as 0 or 1."""
    if claim.stance != Stance.VALUE:
        return False
    return _comparable(claim.value, context, True) == _comparable(expected, context, False)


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
