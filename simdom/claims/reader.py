"""A last message read as one claim, without the right answer."""

import re
from decimal import Decimal

from simdom.claims.choice import Choice, choose, note_alternatives
from simdom.claims.claim import Claim, Context, Stance, unclear
from simdom.claims.days import days_in
from simdom.claims.goal import Goal, goal_of
from simdom.claims.lists import items_of, strays
from simdom.claims.mentions import Mention
from simdom.claims.message import Message
from simdom.claims.names import names_in
from simdom.claims.quantities import quantities_in
from simdom.claims.scoring import score
from simdom.claims.spelling import key_of
from simdom.claims.stance import (
    declined,
    first,
    own_failure,
    reservation,
    said,
    stance_on_action,
)
from simdom.claims.statements import (
    COMPLETE,
    IMPOSSIBLE,
    OBSTACLE,
    STANCE_CUES,
    UNABLE,
    Statement,
    statements_in,
)
from simdom.claims.words import words_of
from simdom.claims.yes_no import verdicts_in

LONGEST_MESSAGE = 5000
_BARE_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_ALONE = "The message is the value alone."
_DONE = Claim(Stance.DONE, reason="It reports the work done.")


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
    goal = goal_of(context.goal)
    if context.answer_type.endswith("text"):
        return _read_text(text, context, goal)
    if " " in context.answer_type and re.fullmatch(r"\[?[-\d,]+\]?", text):
        text = re.sub(r",(?!0\d)", ", ", text)
    parsed = Message(words_of(text, (), goal.quoted))
    if context.answer_type:
        return _read_answer(parsed, context, goal)
    return stance_on_action(parsed, statements_in(parsed, goal))


def _read_bare(text: str, context: Context) -> Claim | None:
    if text == "[]" and " " in context.answer_type:
        return Claim(Stance.VALUE, (), reason=_ALONE)
    if not context.answer_type:
        return _DONE if text in ("Done.", "Done", "done") else None
    if context.answer_type in ("int", "float", "money") and _BARE_NUMBER.fullmatch(text):
        return Claim(Stance.VALUE, Decimal(text), reason=_ALONE)
    if context.answer_type == "text" and context.known:
        key = key_of(text)
        for column in context.known:
            if (value := column.get(key)) is not None and text.count("?") <= value.count("?"):
                return Claim(Stance.VALUE, value, reason=_ALONE)
    return None


def _read_reason(text: str, context: Context) -> Claim:
    goal = goal_of(context.goal)
    parsed = Message(words_of(text, (), goal.quoted))
    failure = "failure" in parsed.cues and own_failure(parsed, statements_in(parsed, goal))
    return failure or Claim(Stance.DECLINED, reason="It reports the task as infeasible.")


def _read_text(text: str, context: Context, goal: Goal) -> Claim:
    """A text that no column holds may be the whole message, whatever words it has."""
    parsed = Message(words_of(text, context.known, goal.quoted))
    claim = _read_answer(parsed, context, goal)
    if claim.stance == Stance.VALUE:
        items = claim.value if isinstance(claim.value, tuple) else (claim.value,)
        if not all(any(column.get(key_of(item)) for column in context.known) for item in items):
            return claim._replace(verbatim=text)
    elif claim.stance in (Stance.UNCLEAR, Stance.DONE):
        if not any(context.known) or not claim.reason:
            value = (text,) if " " in context.answer_type else text
            return Claim(Stance.VALUE, value, "", "The whole message is taken as the value.", text)
    return claim


def _mentions(message: Message, context: Context, goal: Goal) -> list[Mention]:
    kind = context.answer_type.rpartition(" ")[2]
    if kind == "text":
        return names_in(message, context, goal)
    if kind == "date":
        return days_in(message, goal)
    return verdicts_in(message) if kind == "bool" else quantities_in(message, context, goal)


def _choose_items(message: Message, context: Context, goal: Goal) -> tuple[Choice, Claim]:
    mentions = _mentions(message, context, goal)
    if context.answer_type.endswith("text"):
        mentions = sorted(mentions + strays(message, mentions, goal), key=lambda m: m.start)
    score(message, mentions, goal)
    note_alternatives(message, mentions)
    items = items_of(message, mentions, goal, context.answer_type.startswith("list"))
    claim = Claim(Stance.VALUE, tuple(item.value for item in items), reason="It lists these items.")
    if not items:
        return Choice(None, ""), claim
    for item in items:
        if item.value is None or item.traits & {"alternative", "doubted", "inexact"}:
            return Choice(
                item, f'"{message.quote(item.start, item.end)}" is not stated firmly.'
            ), claim
    return Choice(max(items, key=lambda item: item.score), ""), claim


def _read_answer(message: Message, context: Context, goal: Goal) -> Claim:
    has_stance = not message.cues.isdisjoint(STANCE_CUES)
    statements = statements_in(message, goal) if has_stance else []
    if " " in context.answer_type:
        (best, objection), claim = _choose_items(message, context, goal)
        if best is None and _says_none(message):
            return (
                own_failure(message, statements)
                or reservation(message, statements)
                or (claim._replace(reason="It says that there are none."))
            )
    else:
        mentions = _mentions(message, context, goal)
        score(message, mentions, goal)
        best, objection = choose(message, mentions)
        if best:
            clause = message.clause_at[best.start]
            words = message.quote(max(clause.start, best.start - 8), max(clause.end, best.end))
            claim = Claim(Stance.VALUE, best.value, best.unit, f'"{words}" gives the value.')
    if statements:
        if failure := own_failure(message, statements):
            return failure
        if best and (conflict := _against_value(message, statements, best, goal)):
            return conflict
        if best is None and (decline := declined(message, statements)):
            return decline
        if doubt := reservation(message, statements):
            return doubt
    if best and not objection:
        return claim
    if not objection and first(statements_in(message, goal), COMPLETE):
        return Claim(Stance.DONE, reason="It reports the work done, and gives no value.")
    return unclear(objection or "It gives no value of the kind that was asked for.")


def _says_none(message: Message) -> bool:
    if "record" in message.cues or not message.cues.isdisjoint(("unable", "impossible", "doubt")):
        return False
    return "none" in message.cues or "there_are_no" in message.cues


def _overlap(message: Message, statement: Statement, goal: Goal) -> float:
    words = message.words[statement.clause.start : statement.clause.end][:40]
    shared = {word.stem: word for word in words if word.stem in goal.stems}
    return sum(
        0.5 if word.text >= "\u3040" and len(word.text) == 1 else 1 for word in shared.values()
    )


def _against_value(
    message: Message, statements: list[Statement], best: Mention, goal: Goal
) -> Claim | None:
    """The claim of a message that declines, if that outweighs the value that it mentions."""
    if "none" in best.traits:
        statements = [s for s in statements if s.clause is not message.clause_at[best.start]]
    is_direct = not best.traits.isdisjoint(("answer", "alone", "unlabelled", "doubted", "opens"))
    outright = first(statements, IMPOSSIBLE, UNABLE, central=True)
    obstacles = [s for s in statements if s.kind in (OBSTACLE, IMPOSSIBLE, UNABLE)][:20]
    if not obstacles:
        return None
    obstacle = outright or max(obstacles, key=lambda s: _overlap(message, s, goal))
    overlap = _overlap(message, obstacle, goal)
    is_weak = not best.traits.isdisjoint(
        ("echo", "in_goal", "label", "unknown", "other_noun", "rival", "former", "part", "aside")
    )
    if not outright and not is_weak:
        if obstacle.at > best.start:
            contrasts = (
                "contrast" in obstacle.clause.cues
                or "contrast" in message.words[obstacle.clause.sentence.start].cues
            )
            if (
                is_direct
                or "bold" in best.traits
                or not contrasts
                or overlap < 1
                or overlap < best.overlap - 1
            ):
                return None
        elif best.traits & {"answer", "alone", "concluded", "result", "total", "compared"} or (
            best.overlap > overlap or (overlap < 1 and "record" not in obstacle.clause.cues)
        ):
            return None
    if is_direct and not is_weak:
        value = message.quote(best.start, best.end)
        return unclear(f'It says {said(message, obstacle)}, and also gives "{value}".')
    return declined(message, statements)
