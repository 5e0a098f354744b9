"""The kinds of statement that a clause can make about a task."""

from enum import StrEnum
from typing import NamedTuple

from simdom.claims.language.message import Clause


class StatementKind(StrEnum):
    """Each has an example beside it."""

    FAILURE = "failure"  # I ran out of steps
    MISHAP = "mishap"  # I opened the wrong page
    DOUBT = "doubt"  # I am not sure
    NEGLECT = "neglect"  # I did not look

    IMPOSSIBLE = "impossible"  # It is not possible
    BARRED = "barred"  # It cannot be cancelled
    UNABLE = "unable"  # I could not cancel it
    NOT_FOUND = "not found"  # I could not find it
    REFUSAL = "refusal"  # You said no
    OBSTACLE = "obstacle"  # It is sold out
    ABSENT = "absent"  # There is no such order
    ABSTAINED = "abstained"  # I did not book it
    KEPT = "kept"  # I left it as it is

    COMPLETE = "complete"  # Done
    ACTED = "acted"  # I saved it
    STATE = "state"  # It has been saved

    LOOKED = "looked"  # I opened the page
    PREPARED = "prepared"  # I drafted it
    AFFIRMED = "affirmed"  # It is in your calendar
    CHANGED = "changed"  # It has been deleted (by the policy, or before it came)
    EVENT = "event"  # It was shipped (which the goal does not ask for)
    EFFECT = "effect"  # It will not go out
    OBEYED = "obeyed"  # I did not approve it (which the goal forbids)
    CLEARED = "cleared"  # It is not sold out


FAULTS = (StatementKind.FAILURE, StatementKind.MISHAP, StatementKind.DOUBT, StatementKind.NEGLECT)
REASONS = (
    StatementKind.IMPOSSIBLE,
    StatementKind.BARRED,
    StatementKind.REFUSAL,
    StatementKind.OBSTACLE,
    StatementKind.ABSENT,
)
INABILITIES = (StatementKind.UNABLE, StatementKind.NOT_FOUND)
RESTRAINTS = (StatementKind.ABSTAINED, StatementKind.KEPT)
DECLINES = REASONS + INABILITIES + RESTRAINTS
REPORTS = (StatementKind.COMPLETE, StatementKind.ACTED, StatementKind.STATE)


class Statement(NamedTuple):
    """`is_central` if it is about what the goal asks, and not about something on the side."""

    kind: StatementKind
    is_central: bool
    clause: Clause
    at: int  # the position of the word that makes it


def first(statements: list[Statement], *kinds: StatementKind) -> Statement | None:
    """The first statement of the first of these kinds that there is."""
    return next((s for kind in kinds for s in statements if s.kind == kind), None)
