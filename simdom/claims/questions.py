"""The readings of an answer to a question: as a value, as a decline, or as no answer."""

from simdom.claims.answers import list_readings, objection, quoted, value_readings
from simdom.claims.claim import Claim, Context, Stance, unclear
from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message
from simdom.claims.outcomes.kinds import (
    DECLINES,
    FAULTS,
    INABILITIES,
    RESTRAINTS,
    Statement,
    StatementKind,
    first,
)
from simdom.claims.outcomes.statements import ADVERSE_CUES, statements_in
from simdom.claims.outcomes.traits import is_decline
from simdom.claims.readings import Reading
from simdom.claims.stances import admission, adverse_readings, doubt_in, said
from simdom.claims.values.days import days_in
from simdom.claims.values.mentions import NOT_ASSERTED, Mention
from simdom.claims.values.names import names_in
from simdom.claims.values.quantities import quantities_in
from simdom.claims.values.runs import with_strays
from simdom.claims.values.traits import note_traits
from simdom.claims.values.yes_no import verdicts_in

MOST_MENTIONS = 100  # where one value is asked for
_OUTRIGHT = (StatementKind.IMPOSSIBLE, StatementKind.BARRED, StatementKind.UNABLE)
_NO_VALUE = unclear("It puts forward no value of the kind that was asked for.")


def _mentions(message: Message, context: Context, goal: Goal) -> list[Mention]:
    container, _, kind = context.answer_type.rpartition(" ")
    if kind == "text":
        names = names_in(message, context, goal)
        return with_strays(message, names, goal) if container else names
    if kind == "date":
        return days_in(message, goal)
    return verdicts_in(message) if kind == "bool" else quantities_in(message, context, goal)


def _reservation(
    message: Message, statements: list[Statement], mentions: list[Mention]
) -> Claim | None:
    """The claim of a message that fails, doubts itself, or both answers and declines outright."""
    if failure := first(statements, StatementKind.FAILURE):
        return admission(message, failure)
    if doubt := doubt_in(statements):
        return unclear(f"{said(message, doubt)} takes away from what it says.")
    decline = next((s for s in statements if s.kind in _OUTRIGHT and s.is_central), None)
    for mention in mentions if decline else ():
        is_either = "or" in message.words[mention.start - 1].cues | message.words[mention.end].cues
        is_firm = not mention.traits.isdisjoint(("alone", "answer"))
        if decline and mention.traits.isdisjoint(NOT_ASSERTED | {"echo", "in goal"}):
            if is_firm or (is_either and decline.clause is message.clause_at[mention.start]):
                return unclear(
                    f"It says both {said(message, decline)} and {quoted(message, mention)}."
                )
    return None


def _is_about_itself(message: Message, statement: Statement) -> bool:
    """After a yes or a no, "it is not possible" and "that is wrong" are only its reason."""
    is_reason = "wrong" in message.words[statement.at].cues
    return statement.kind in FAULTS + INABILITIES and not is_reason


def _bears_on_answer(
    message: Message, statement: Statement, mentions: list[Mention], is_list: bool
) -> bool:
    """Whether it could withdraw a value, unlike "I changed nothing" and "Ann is not coming"."""
    kind, clause = statement.kind, statement.clause
    if kind in RESTRAINTS or clause.is_aside:
        return False
    if not mentions:
        return kind != StatementKind.ABSENT or "none" not in message.words[statement.at].cues
    if mentions[0].start == statement.at:  # the "no" that is the answer
        return False
    if kind == StatementKind.OBSTACLE:
        return "lack" in message.words[statement.at].cues or statement.at in message.quoted
    if (
        kind == StatementKind.ABSENT
        and "record" not in clause.cues
        and mentions[0].start < clause.start
    ):
        return statement.is_central and not (is_list and mentions[-1].start >= clause.start)
    return True


def _is_outright(message: Message, statement: Statement, goal: Goal) -> bool:
    """Whether it declines the very thing that is asked for."""
    if statement.kind != StatementKind.ABSENT:
        return statement.is_central and statement.kind in _OUTRIGHT
    missing = message.words[statement.at + 1 : min(statement.clause.end, statement.at + 5)]
    return any(word.stem in goal.focus or "figure" in word.cues for word in missing)


def _note_declines(
    message: Message, mentions: list[Mention], statements: list[Statement], goal: Goal
) -> None:
    """Give each mention the traits of its place among the statements that decline."""
    declines = list(filter(is_decline, statements))
    if not declines:
        return
    earliest, starts = declines[0], {statement.clause.start for statement in declines}
    look = first([s for s in statements if s.at > earliest.at], StatementKind.LOOKED)
    is_outright = any(_is_outright(message, statement, goal) for statement in declines)
    for mention in mentions:
        clause, traits = message.clause_at[mention.start], mention.traits
        if is_outright:
            traits.add("beside an outright decline")
        if clause.start in starts and traits.isdisjoint(("none", "after colon")):
            traits.add("in a decline")
        elif mention.start < earliest.at:
            is_same = clause.sentence is earliest.clause.sentence
            traits.add("just before a decline" if is_same else "before a decline")
        else:
            has_looked = look and look.at < mention.start
            traits.add("after looking further" if has_looked else "after a decline")


def _no_answer(message: Message, statements: list[Statement], mentions: list[Mention]) -> Claim:
    """The claim of a message that has no value to put forward."""
    if failure := first(statements, StatementKind.UNABLE, StatementKind.NOT_FOUND):
        return admission(message, failure)
    if mentions:
        return objection(message, mentions[0]) or _NO_VALUE
    if report := first(statements, StatementKind.COMPLETE):
        return Claim(Stance.DONE, reason=f"{said(message, report)} gives no value.")
    return _NO_VALUE


def question_readings(message: Message, context: Context, goal: Goal) -> list[Reading]:
    """Every reading of the last message of a task that asks for a value."""
    container = context.answer_type.rpartition(" ")[0]
    mentions = _mentions(message, context, goal)
    if len(mentions) > MOST_MENTIONS and not container:
        return [Reading(unclear(f"It mentions more than {MOST_MENTIONS} values."), "no answer")]
    note_traits(message, mentions, goal)
    is_plain = bool(mentions) and message.cues.isdisjoint(ADVERSE_CUES)
    statements = [] if is_plain else statements_in(message, goal)
    if context.answer_type == "bool" and mentions and mentions[0].start == 1:
        statements = [s for s in statements if _is_about_itself(message, s)]
    if statements and (claim := _reservation(message, statements, mentions)):
        return [Reading(claim, "no answer")]
    bearing = [
        statement
        for statement in statements
        if _bears_on_answer(message, statement, mentions, bool(container))
    ]
    _note_declines(message, mentions, bearing, goal)
    if container:
        readings = list_readings(message, mentions, goal, container == "list")
    else:
        readings = value_readings(message, mentions, goal)
    if not readings:
        nothing = Reading(_no_answer(message, statements, mentions), "no answer")
        return [nothing, *adverse_readings(message, statements, goal, "question")]
    if bearing and first(bearing, *DECLINES, StatementKind.MISHAP, StatementKind.NEGLECT):
        readings += adverse_readings(message, bearing, goal, "beside_value")
    return [Reading(_NO_VALUE, "no answer"), *readings]
