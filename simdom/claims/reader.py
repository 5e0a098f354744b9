"""A last message read as one claim, without the right answer."""

import re
from decimal import Decimal

from simdom.claims.claim import Claim, Context, Stance, unclear
from simdom.claims.language.dates import Day
from simdom.claims.language.goal import goal_of, names_currency
from simdom.claims.language.message import Message
from simdom.claims.language.spelling import key_of
from simdom.claims.language.words import words_of
from simdom.claims.questions import question_readings
from simdom.claims.readings import Reading, leading
from simdom.claims.stances import action_readings, plain_admission
from simdom.claims.verbatim import as_given

LONGEST_MESSAGE = 5000
_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_AMOUNT = re.compile(r"[$€£](?:[0-9]{1,3}(?:,[0-9]{3}){1,9}|[0-9]{1,30})(?:\.[0-9]{2})?")
_DATE = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_NUMBERS = re.compile(r"\[?[-0-9,]+\]?")
_THOUSANDS = re.compile(r"-?[0-9]{1,2}(?:,[0-9]{3})+")  # unlike "100,200"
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
    return _read_bare(text, context) or as_given(leading(readings_of(text, context)), text, context)


def readings_of(text: str, context: Context) -> list[Reading]:
    """Every way to read the message, each with its evidence."""
    kind, goal = context.answer_type, goal_of(context.goal, bool(context.answer_type))
    if not kind:
        return action_readings(Message(words_of(text, (), goal.quoted)), goal)
    if kind.endswith("text"):
        message = Message(words_of(text, context.known, goal.quoted))
        return question_readings(message, context, goal)
    if " " in kind and _NUMBERS.fullmatch(text) and not _THOUSANDS.fullmatch(text):
        text = re.sub(r",(?!0[0-9])", ", ", text)
    return question_readings(Message(words_of(text, (), goal.quoted)), context, goal)


def _bare_value(text: str, context: Context) -> object:
    """The value of a message that is nothing else, for the kinds that need no grammar."""
    kind = context.answer_type
    if kind in ("int", "float", "money") and _NUMBER.fullmatch(text):
        return Decimal(text)
    if kind == "date" and (date := _DATE.fullmatch(text)):
        return Day(*map(int, date.groups())).ordinal()
    if kind == "text" and context.known and "?" not in text:
        key = key_of(text)
        return next(filter(None, [column.get(key) for column in context.known]), None)
    return () if text == "[]" and " " in kind else None


def _read_bare(text: str, context: Context) -> Claim | None:
    if not context.answer_type:
        return _DONE if text in ("Done.", "Done", "done") else None
    if context.answer_type == "money" and _AMOUNT.fullmatch(text):
        if (
            context.currencies == {text[0]}
            and not context.unit
            and not names_currency(context.goal)
        ):
            return Claim(Stance.VALUE, Decimal(text[1:].replace(",", "")), text[0], _ALONE)
    if (value := _bare_value(text, context)) is not None:
        return Claim(Stance.VALUE, value, reason=_ALONE)
    return None


def _read_reason(text: str, context: Context) -> Claim:
    goal = goal_of(context.goal, bool(context.answer_type))
    failure = text and plain_admission(Message(words_of(text, (), goal.quoted)), goal)
    return failure or Claim(Stance.DECLINED, reason="It reports the task as infeasible.")
