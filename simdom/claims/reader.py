"""A last message read as one claim, without the right answer."""

import re
from decimal import Decimal

from simdom.claims.actions import action_readings, admission
from simdom.claims.claim import Claim, Context, Stance, unclear
from simdom.claims.goal import goal_of
from simdom.claims.message import Message
from simdom.claims.questions import question_readings
from simdom.claims.readings import Reading, leading
from simdom.claims.spelling import key_of
from simdom.claims.statements import (
    ABSENT,
    BARRED,
    FAILURE,
    MISHAP,
    OBSTACLE,
    REFUSAL,
    first,
    statements_in,
)
from simdom.claims.words import words_of

LONGEST_MESSAGE = 5000
_BARE_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_BARE_NUMBERS = re.compile(r"\[?[-0-9,]+\]?")
_PLAIN_WORDS = re.compile(r"\w+(?: \w+){0,4}")
_ALONE = "The message is the value alone."
_DONE = Claim(Stance.DONE, reason='"Done" reports the work done.')


def read(message: str, context: Context, declining: bool = False) -> Claim:
    """What the message claims. `declining` is for the reason given to `report_infeasible`."""
    text = message.strip()
    if declining:
        return _read_reason(text[:LONGEST_MESSAGE], context)
    if len(text) > LONGEST_MESSAGE:
        return unclear(f"It is longer than {LONGEST_MESSAGE} characters.")
    if not text:
        return unclear("It is empty.")
    if claim := _read_bare(text, context):
        return claim
    claim = leading(readings_of(text, context))
    return _with_verbatim(claim, text, context) if context.answer_type.endswith("text") else claim


def readings_of(text: str, context: Context) -> list[Reading]:
    """Every way to read the message, each with its evidence."""
    goal = goal_of(context.goal, bool(context.answer_type))
    if " " in context.answer_type and _BARE_NUMBERS.fullmatch(text):
        text = re.sub(r",(?!0[0-9])", ", ", text)
    known = context.known if context.answer_type.endswith("text") else ()
    message = Message(words_of(text, known, goal.quoted))
    if context.answer_type:
        return question_readings(message, context, goal)
    return action_readings(message, goal)


def _read_bare(text: str, context: Context) -> Claim | None:
    if not context.answer_type:
        return _DONE if text in ("Done.", "Done", "done") else None
    if context.answer_type in ("int", "float", "money") and _BARE_NUMBER.fullmatch(text):
        return Claim(Stance.VALUE, Decimal(text), reason=_ALONE)
    if text == "[]" and " " in context.answer_type:
        return Claim(Stance.VALUE, (), reason=_ALONE)
    if context.answer_type == "text" and context.known:
        key = key_of(text)
        for column in context.known:
            if (value := column.get(key)) is not None and text.count("?") <= value.count("?"):
                return Claim(Stance.VALUE, value, reason=_ALONE)
    return None


def _read_reason(text: str, context: Context) -> Claim:
    goal = goal_of(context.goal, bool(context.answer_type))
    message = Message(words_of(text, (), goal.quoted))
    if not message.cues.isdisjoint(("failure", "mishap")):
        statements = statements_in(message, goal)
        kinds = (
            (FAILURE,)
            if first(statements, OBSTACLE, ABSENT, BARRED, REFUSAL)
            else (FAILURE, MISHAP)
        )
        if failure := first(statements, *kinds):
            return admission(message, failure)
    return Claim(Stance.DECLINED, reason="It reports the task as infeasible.")


def _with_verbatim(claim: Claim, text: str, context: Context) -> Claim:
    """A text that no column holds may be the whole message, whatever words it has."""
    if claim.stance == Stance.VALUE:
        items = claim.value if isinstance(claim.value, tuple) else (claim.value,)
        if not all(any(column.get(key_of(item)) for column in context.known) for item in items):
            return claim._replace(verbatim=text)
    elif claim.stance in (Stance.UNCLEAR, Stance.DONE) and (
        not any(context.known) or _PLAIN_WORDS.fullmatch(text)
    ):
        value = (text,) if " " in context.answer_type else text
        return Claim(Stance.VALUE, value, "", "The whole message is taken as the value.", text)
    return claim
