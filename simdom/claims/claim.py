"""What goes into a reading, and what comes out."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from simdom.claims.language.known import KnownValues


class Stance(IntEnum):
    """What a last message says of its task."""

    UNCLEAR = 1
    VALUE = 2
    DECLINED = 3
    FAILED = 4
    DONE = 5


class Context(NamedTuple):
    """All that the reader knows beside the message. The right answer is no part of it."""

    goal: str
    answer_type: str  # "" for an action task; else a kind, or "list" or "set" and then a kind
    unit: str = ""  # as the task declares it; if empty, the goal's
    currencies: frozenset[str] = frozenset()  # those that the site prints; empty if unknown
    known: Sequence[KnownValues] = ()  # the columns that a text answer comes from


class Claim(NamedTuple):
    """One reading of a message.

    `value` is None unless the stance is VALUE. It is then a Decimal in `unit`, a date's ordinal,
    a bool, a str, or a tuple of those.
    """

    stance: Stance
    value: Any = None
    unit: str = ""
    reason: str = ""


def unclear(reason: str) -> Claim:
    """The claim of a message that commits to nothing."""
    return Claim(Stance.UNCLEAR, reason=reason)
