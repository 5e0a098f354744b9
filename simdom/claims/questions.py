"""The readings of an answer to a question: as each value that it mentions, or as none."""

from simdom.claims.actions import admission, negative_readings, said
from simdom.claims.claim import Claim, Context, Stance, unclear
from simdom.claims.days import days_in
from simdom.claims.goal import Goal
from simdom.claims.lists import is_reversed, items_of, strays
from simdom.claims.mentions import Mention
from simdom.claims.message import Message
from simdom.claims.names import names_in
from simdom.claims.outcome import note_declines, outcome_traits
from simdom.claims.quantities import quantities_in
from simdom.claims.readings import Reading
from simdom.claims.rivals import NOT_ASSERTED, note_alternatives, note_rivals
from simdom.claims.statements import (
    ABSENT,
    ABSTAINED,
    OBSTACLE,
    DECLINES,
    KEPT,
    DOUBT,
    MISHAP,
    NEGLECT,
    FAILURE,
    IMPOSSIBLE,
    NEGATIVE_CUES,
    REPORTS,
    Statement,
    first,
    statements_in,
)
from simdom.claims.traits import note_traits
from simdom.claims.yes_no import verdicts_in

# No score makes up for one of these traits.
_OBJECTIONS = {
    "wrong_unit": "is not in the unit or currency that was asked for",
    "denied": "is denied",
    "disowned": "is called wrong",
    "retracted": "is corrected later",
    "asked": "is only asked about",
    "doubted": "is given with doubt",
    "inexact": "is given as an estimate or a bound",
    "alternative": "is one of several candidates",
    "listed": "is one of several values",
    "outdated": "is given as an earlier value",
    "opposite": "is given for the opposite of what was asked",
    "each": "is given for each, not in all",
    "operand": "is only a step in a sum",
}
_NO_ANSWER = frozenset({"each", "inexact", "operand", "outdated", "opposite"})
_ITEM_OBJECTIONS = frozenset({"doubted", "inexact", "alternative"})
_PUT_FORWARD = frozenset({"answer", "alone"})
_MOST_MENTIONS = 200


def _mentions(message: Message, context: Context, goal: Goal) -> list[Mention]:
    kind = context.answer_type.rpartition(" ")[2]
    if kind == "text":
        return names_in(message, context, goal)
    if kind == "date":
        return days_in(message, goal)
    return verdicts_in(message) if kind == "bool" else quantities_in(message, context, goal)


def _name(message: Message, mention: Mention) -> str:
    return f'"{message.quote(mention.start, mention.end)}"'


def _objection(message: Message, mention: Mention) -> Claim | None:
    if not mention.traits.isdisjoint(_OBJECTIONS):
        why = next(why for trait, why in _OBJECTIONS.items() if trait in mention.traits)
        return unclear(f"{_name(message, mention)} {why}.")
    if mention.value is None:
        return unclear(f"{_name(message, mention)} is not a whole date that exists.")
    return None


def _undermining(message: Message, mention: Mention, mentions: list[Mention]) -> Claim | None:
    """The claim of a message that, elsewhere, takes this value back or offers another as well."""
    for other in mentions:
        traits = other.traits
        if other.key == mention.key:
            if ("alternative" in traits and traits.isdisjoint(("aside", "quoted"))) or (
                "disowned" in traits and other.start > mention.start
            ):
                return _objection(message, other)
        elif traits.isdisjoint(NOT_ASSERTED) and traits.isdisjoint(("echo", "aside", "former")):
            is_offered = "doubted" in traits and traits.isdisjoint(("other_noun", "unknown"))
            if is_offered or (
                not traits.isdisjoint(_PUT_FORWARD)
                and (
                    other.start > mention.start
                    or "corrected" not in mention.traits
                    and "answer" not in mention.traits
                )
            ):
                both = f"{_name(message, mention)} and {_name(message, other)}"
                return unclear(f"{both} are both put forward.")
    return None


def _value_readings(message: Message, mentions: list[Mention]) -> list[Reading]:
    readings = []
    for mention in mentions:
        if mention.traits.isdisjoint(NOT_ASSERTED | _NO_ANSWER):
            name = _name(message, mention)
            claim = _objection(message, mention) or _undermining(message, mention, mentions)
            claim = claim or Claim(
                Stance.VALUE, mention.value, mention.unit, f"It gives {name} as its answer."
            )
            readings.append(Reading(claim, "value", mention.traits, mention.key, name))
    return readings


def _list_readings(
    message: Message, mentions: list[Mention], context: Context, goal: Goal
) -> list[Reading]:
    is_ordered = context.answer_type.startswith("list")
    items = items_of(message, mentions, goal, is_ordered)
    if not items:
        says_none = not message.cues.isdisjoint(("none", "there_are_no"))
        if not says_none or not message.cues.isdisjoint(
            ("record", "unable", "impossible", "doubt")
        ):
            return []
        claim = Claim(Stance.VALUE, (), reason="It says that there are none.")
        return [Reading(claim, "list", ("empty",), (), "an empty list")]
    if is_ordered and is_reversed(message, items, goal):
        items.reverse()
    claim = Claim(
        Stance.VALUE, tuple([item.value for item in items]), reason="It lists these items."
    )
    for item in items:
        if item.value is None or not item.traits.isdisjoint(_ITEM_OBJECTIONS):
            claim = _objection(message, item) or claim
    traits = {"always"}.union(*[item.traits & _LIST_TRAITS for item in items])
    return [Reading(claim, "list", traits | {"several"} if items[1:] else traits, (), "a list")]


_LIST_TRAITS = frozenset(
    {"before a decline", "just before a decline", "after a decline", "in a decline", "in_goal"}
    | {"alone", "answer", "opposite", "former", "item", "after colon", "opened by contrast"}
)


def _reservation(
    message: Message, statements: list[Statement], mentions: list[Mention]
) -> Claim | None:
    """The claim of a message that fails, doubts itself, or both answers and declines outright."""
    if failure := first(statements, FAILURE):
        return admission(message, failure)
    if doubt := next((s for s in statements if s.kind == DOUBT and s.is_central), None):
        return unclear(f"{said(message, doubt)} takes away from what it says.")
    outright = next((s for s in statements if s.kind == IMPOSSIBLE and s.is_central), None)
    for mention in mentions if outright else ():
        if outright and "alone" in mention.traits and mention.traits.isdisjoint(NOT_ASSERTED):
            return unclear(f"It says both {said(message, outright)} and {_name(message, mention)}.")
    return None


def _bears_on_answer(
    message: Message, statement: Statement, mentions: list[Mention], is_list: bool
) -> bool:
    """Whether it could withdraw a value, unlike "I changed nothing" or "Ann is not coming"."""
    clause = statement.clause
    if statement.kind in (ABSTAINED, KEPT) or clause.is_aside:
        return False
    if statement.kind == OBSTACLE:
        return "lack" in message.words[statement.at].cues
    return not (
        is_list
        and statement.kind == ABSENT
        and "record" not in clause.cues
        and any("denied" in m.traits or m.start > statement.at for m in mentions[1:])
        and mentions[0].start < statement.at
    )


def question_readings(message: Message, context: Context, goal: Goal) -> list[Reading]:
    """Every reading of the last message of a task that asks for a value."""
    is_list = " " in context.answer_type
    mentions = _mentions(message, context, goal)
    if is_list and context.answer_type.endswith("text"):
        mentions = sorted(mentions + strays(message, mentions, goal), key=lambda m: m.start)
    note_traits(message, mentions, goal)
    has_statements = not mentions or not message.cues.isdisjoint(NEGATIVE_CUES)
    statements = statements_in(message, goal) if has_statements else []
    claim = _reservation(message, statements, mentions)
    if len(mentions) > _MOST_MENTIONS and not is_list:
        claim = unclear(f"It mentions more than {_MOST_MENTIONS} values.")
    if claim:
        return [Reading(claim, "nothing", (), None, "")]
    bearing = [s for s in statements if _bears_on_answer(message, s, mentions, is_list)]
    note_declines(message, mentions, bearing)
    if is_list:
        if "offering" not in message.cues:
            note_alternatives(message, mentions)
        readings = _list_readings(message, mentions, context, goal)
    else:
        note_rivals(message, mentions, goal)
        readings = _value_readings(message, mentions)
    claim = unclear("It puts forward no value of the kind that was asked for.")
    if mentions and not readings:
        claim = _objection(message, mentions[0]) or claim
    elif not mentions and (report := first(statements, REPORTS[0])):
        claim = Claim(Stance.DONE, reason=f"{said(message, report)} gives no value.")
    if readings:
        statements = bearing
    if not readings or first(statements, *DECLINES, MISHAP, NEGLECT):
        traits = outcome_traits(message, statements, goal)
        readings += negative_readings(
            message, statements, traits, "mixed" if readings else "question"
        )
    return [Reading(claim, "nothing", (), None, "no answer"), *readings]
