"""The statements that a message makes."""

from collections.abc import Iterator

from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Clause, Message
from simdom.claims.language.words import cues_of
from simdom.claims.outcomes.grammar import NEGATIVE, Place
from simdom.claims.outcomes.kinds import DECLINES, REASONS, Statement, StatementKind
from simdom.claims.outcomes.negatives import Said, negative_at
from simdom.claims.outcomes.operations import affirmation_at, operation_at

_FAULTS = {
    "failure": StatementKind.FAILURE,
    "mishap": StatementKind.MISHAP,
    "unsure": StatementKind.DOUBT,
}
_NEGATIVES = frozenset({"impossible", "unable", "negation", "no", "none", "obstacle", "refusal"})
# A message with none of these cues neither declines nor admits a failure outright.
ADVERSE_CUES = _NEGATIVES.union(_FAULTS, ("retraction", "keeping"))
_CUES = ADVERSE_CUES | {"past", "past_after", "complete", "now", "outcome"}


def _said_at(place: Place, goal: Goal) -> Said:
    cues = place.word.cues
    if "retraction" in cues:
        return StatementKind.DOUBT, True
    for cue, kind in _FAULTS.items():
        if cue in cues:
            is_fact = cues_of(place.lead[-4:]).isdisjoint(NEGATIVE | {"would", "instead"})
            return (kind, True) if is_fact else None
    if cues.isdisjoint(_NEGATIVES) or "past" in cues or "keeping" in cues:
        return operation_at(place, goal)
    return negative_at(place, goal)


def _said_in(message: Message, clause: Clause, goal: Goal) -> Iterator[tuple[int, Said]]:
    places = range(clause.start, clause.end)
    if not clause.cues.isdisjoint(_CUES):
        for at in places:
            if not message.words[at].cues.isdisjoint(_CUES):
                yield at, _said_at(Place(message, at), goal)
    elif "copula" in clause.cues and clause.cues.isdisjoint(("relative", "was")):
        if not goal.is_question:
            at = next(at for at in places if "copula" in message.words[at].cues)
            yield at, affirmation_at(Place(message, at), goal)


def statements_in(message: Message, goal: Goal) -> list[Statement]:
    """In the message's order. Questions, conditions and offers of more help state nothing.

    Quoted words are a page's and not the policy's, so they can be no more than an obstacle. An
    obstacle that is then said not to matter is none.
    """
    found: list[Statement] = []
    for clause in message.clauses:
        if clause.sentence.is_question or not clause.cues.isdisjoint(("condition", "offer")):
            continue
        for at, said in _said_in(message, clause, goal):
            if said and at in message.quoted and len(message.quoted[at]) < len(message.words) - 2:
                said = (StatementKind.OBSTACLE, False) if said[0] in DECLINES else None
            if said and said[0] in REASONS and found and found[-1].kind == StatementKind.CLEARED:
                said = None if found[-1].clause is clause and at - found[-1].at < 6 else said
            if said:
                found.append(Statement(*said, clause, at))
        if "dismissal" in clause.cues:
            found = [
                s._replace(kind=StatementKind.CLEARED) if s.kind in REASONS else s for s in found
            ]
    return found
