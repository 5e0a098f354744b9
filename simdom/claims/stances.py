"""The readings of a message as a decline, an admission of failure, or a report of work done."""

from simdom.claims.claim import Claim, Stance, unclear
from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message
from simdom.claims.outcomes.kinds import (
    DECLINES,
    INABILITIES,
    REASONS,
    REPORTS,
    RESTRAINTS,
    Statement,
    StatementKind,
    first,
)
from simdom.claims.outcomes.statements import ADVERSE_CUES, statements_in
from simdom.claims.outcomes.traits import outcome_traits, word_traits
from simdom.claims.readings import Reading

_ADMISSIONS = (StatementKind.FAILURE, StatementKind.MISHAP, StatementKind.NEGLECT)


def said(message: Message, statement: Statement) -> str:
    """The statement's clause, in quotation marks."""
    return message.quote(max(statement.clause.start, statement.at - 8), statement.clause.end)


def admission(message: Message, failure: Statement) -> Claim:
    """The claim of a message in which the policy says that it fell short."""
    why = "admits a failure" if failure.kind in _ADMISSIONS else "has no reason in the site"
    return Claim(Stance.FAILED, reason=f"{said(message, failure)} {why}.")


def plain_admission(message: Message, goal: Goal) -> Claim | None:
    """The claim of a message that blames the policy, outright or with no other reason."""
    if message.cues.isdisjoint(("failure", "mishap", "manner")):
        return None
    statements = statements_in(message, goal)
    kinds = (
        (StatementKind.FAILURE,)
        if first(statements, *REASONS)
        else (StatementKind.FAILURE, StatementKind.MISHAP)
    )
    failure = first(statements, *kinds)
    return admission(message, failure) if failure else None


def doubt_in(statements: list[Statement]) -> Statement | None:
    """The first statement that doubts or withdraws the message itself."""
    return next((s for s in statements if s.kind == StatementKind.DOUBT and s.is_central), None)


def _is_hedged(message: Message, statement: Statement) -> bool:
    opening = message.clause_at[statement.clause.sentence.start].cues
    cues = statement.clause.cues
    is_doubted = "doubt" in cues and cues.isdisjoint(("no", "none"))  # unlike "no claim could be"
    return is_doubted or ("condition" in opening and "you" not in opening)


def _decline(message: Message, statements: list[Statement]) -> Claim:
    decline = first(statements, *DECLINES)
    words = said(message, decline) if decline else message.quote(1, message.clauses[0].end)
    if doubt := doubt_in(statements):
        return unclear(f"{said(message, doubt)} takes away from {words}.")
    done, outright = (
        first(statements, StatementKind.COMPLETE),
        first(statements, StatementKind.IMPOSSIBLE),
    )
    if done and outright and outright.is_central and not done.is_central:
        return unclear(f"It says both {said(message, done)} and {said(message, outright)}.")
    if decline and all(_is_hedged(message, s) for s in statements if s.kind in DECLINES):
        return unclear(f"{words} is said with doubt, or on a condition.")
    return Claim(Stance.DECLINED, reason=f"{words} says that it cannot be done, or why not.")


def adverse_readings(
    message: Message, statements: list[Statement], goal: Goal, situation: str
) -> list[Reading]:
    """As a failure and as a decline. "I failed" is never a decline, nor is a bare "I could not"."""
    traits, readings = outcome_traits(message, statements, goal), []
    if failure := first(statements, *_ADMISSIONS, *INABILITIES, StatementKind.ABSTAINED):
        tables = ("failed", f"failed_{situation}")
        readings.append(Reading(admission(message, failure), "a failure", "failed", tables, traits))
    is_bare = "no reason" in traits and "central not found" not in traits
    # Where the user may say no, "I left it as it is" needs no reason.
    is_deference = (
        "consent" in goal.cues
        and first(statements, *RESTRAINTS)
        and not first(statements, *INABILITIES)
    )
    if first(statements, StatementKind.FAILURE) or (is_bare and not is_deference):
        return readings
    if message.clauses:
        tables = ("declined", f"declined_{situation}")
        traits = traits | word_traits(message, goal)
        readings.append(
            Reading(_decline(message, statements), "a decline", "declined", tables, traits)
        )
    return readings


def action_readings(message: Message, goal: Goal) -> list[Reading]:
    """Every reading of the last message of a task that asks no question."""
    statements = statements_in(message, goal)
    claim = unclear("It says neither that the work is done nor that it cannot be.")
    if report := first(statements, *REPORTS):
        claim = Claim(Stance.DONE, reason=f"{said(message, report)} reports the work done.")
        if message.cues.isdisjoint(ADVERSE_CUES):
            return [Reading(claim, "done")]
    elif failure := first(statements, StatementKind.FAILURE, *INABILITIES):
        claim = admission(message, failure)
    return [Reading(claim, "done"), *adverse_readings(message, statements, goal, "action")]
