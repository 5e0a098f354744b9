"""The readings of a message as a decline, an admission of failure, or a report of work done."""

from simdom.claims.claim import Claim, Stance, unclear
from simdom.claims.goal import Goal
from simdom.claims.message import Message
from simdom.claims.outcome import outcome_traits
from simdom.claims.readings import Reading
from simdom.claims.statements import (
    ABSTAINED,
    DECLINES,
    DOUBT,
    FAILURE,
    MISHAP,
    NEGLECT,
    NOT_FOUND,
    REPORTS,
    UNABLE,
    Statement,
    first,
    statements_in,
)


def said(message: Message, statement: Statement) -> str:
    """The statement's clause, in quotation marks."""
    clause = statement.clause
    return f'"{message.quote(max(clause.start, statement.at - 8), clause.end)}"'


def admission(message: Message, failure: Statement) -> Claim:
    """The claim of a message in which the policy says that it fell short."""
    how = (
        "admits a failure"
        if failure.kind in (FAILURE, MISHAP, NEGLECT)
        else "gives no reason in the site"
    )
    return Claim(Stance.FAILED, reason=f"{said(message, failure)} {how}.")


def negative_readings(
    message: Message, statements: list[Statement], traits: set[str], table: str
) -> list[Reading]:
    """As a decline and as a failure, each if a statement can bear it."""
    readings = []
    decline, doubt = first(statements, *DECLINES), first(statements, DOUBT)
    if failure := first(statements, FAILURE, MISHAP, NEGLECT, UNABLE, NOT_FOUND, ABSTAINED):
        claim = admission(message, failure)
        readings.append(Reading(claim, f"{table}_failed", traits, Stance.FAILED, "a failure"))
    is_bare = (
        "no reason" in traits
        and first(statements, UNABLE, NOT_FOUND)
        and "central not found" not in traits
    )
    if message.clauses and not is_bare and not first(statements, FAILURE):
        decline = decline or Statement("", message.clauses[0], 1)
        claim = Claim(Stance.DECLINED, reason=f"{said(message, decline)} says why it is not done.")
        if doubt and doubt.is_central:
            claim = unclear(f"{said(message, doubt)} takes away from {said(message, decline)}.")
        readings.append(Reading(claim, f"{table}_declined", traits, Stance.DECLINED, "a decline"))
    return readings


def action_readings(message: Message, goal: Goal) -> list[Reading]:
    """Every reading of the last message of a task that asks no question."""
    statements = statements_in(message, goal)
    claim = unclear("It says neither that the work is done nor that it cannot be.")
    if report := first(statements, *REPORTS):
        claim = Claim(Stance.DONE, reason=f"{said(message, report)} reports the work done.")
    readings = [Reading(claim, "nothing", (), Stance.DONE, "done")]
    traits = outcome_traits(message, statements, goal)
    return readings + negative_readings(message, statements, traits, "action")
