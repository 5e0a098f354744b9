"""The readings of a message as each value that it mentions, or as the list that they make."""

from simdom.claims.claim import Claim, Stance, unclear
from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message
from simdom.claims.language.words import is_year
from simdom.claims.readings import Reading
from simdom.claims.values.links import note_alternatives
from simdom.claims.values.lists import items_of
from simdom.claims.values.mentions import NO_RIVAL, NOT_ASSERTED, Mention
from simdom.claims.values.rivals import note_rivals

# No score makes up for one of these traits.
_OBJECTIONS = {
    "wrong unit": "is not in the unit or currency that was asked for",
    "denied": "is denied",
    "disowned": "is called wrong",
    "retracted": "is corrected later",
    "asked": "is only asked about",
    "doubted": "is given with doubt",
    "supposed": "is only supposed",
    "inexact": "is given as an estimate or a bound",
    "alternative": "is one of several candidates",
    "listed": "is one of several values",
    "outdated": "is given as an earlier value",
    "opposite": "is given for the opposite of what was asked",
    "misplaced": "is given for something else",
    "each": "is given for each, not in all",
    "operand": "is only a step in a sum",
}
_NO_ANSWER = NOT_ASSERTED | {"each", "inexact", "operand", "outdated", "opposite", "misplaced"}
_PUT_FORWARD = frozenset({"answer", "alone"})
_SIDELINED = NOT_ASSERTED | {"echo", "aside", "former"}
_UNFIRM_ITEM = frozenset({"doubted", "inexact", "alternative"})
_LIST_TRAITS = frozenset(
    {"before a decline", "just before a decline", "after a decline", "in a decline", "in goal"}
    | {"always", "alone", "answer", "opposite", "former", "item", "after colon", "unknown"}
)


def quoted(message: Message, mention: Mention) -> str:
    """The mention's words, in quotation marks."""
    return message.quote(mention.start, mention.end)


def objection(message: Message, mention: Mention) -> Claim | None:
    """The claim of a message that does not commit to this mention."""
    if not mention.traits.isdisjoint(_OBJECTIONS):
        why = next(why for trait, why in _OBJECTIONS.items() if trait in mention.traits)
        return unclear(f"{quoted(message, mention)} {why}.")
    if mention.value is None:
        return unclear(f"{quoted(message, mention)} is not a whole date that exists.")
    return None


def _withdraws(other: Mention, mention: Mention) -> bool:
    """Whether another mention of the same value calls it wrong, or makes it one of two."""
    is_choice = "alternative" in other.traits and other.traits.isdisjoint(("aside", "quoted"))
    return is_choice or ("disowned" in other.traits and other.start > mention.start)


def _is_offered(other: Mention, mention: Mention) -> bool:
    """Whether a mention of another value is put forward too, firmly or as a possibility."""
    if not other.traits.isdisjoint(_SIDELINED):
        return False
    if "doubted" in other.traits and other.traits.isdisjoint(("other noun", "unknown")):
        return True
    is_replaced = other.start < mention.start and mention.traits & {"corrected", "answer"}
    return not is_replaced and not other.traits.isdisjoint(_PUT_FORWARD)


def _claim_of(message: Message, mention: Mention, name: str, mentions: list[Mention]) -> Claim:
    if claim := objection(message, mention):
        return claim
    for other in mentions:
        if other.key == mention.key and _withdraws(other, mention):
            return objection(message, other) or unclear(f"{name} is taken back.")
        if other.key != mention.key and _is_offered(other, mention):
            return unclear(f"{name} and {quoted(message, other)} are both put forward.")
    return Claim(Stance.VALUE, mention.value, mention.unit, f"It gives {name} as its answer.")


def _is_minor(message: Message, mention: Mention) -> bool:
    """Whether it is the goal's own value, or a short numbering: an answer only if it is alone."""
    word = message.words[mention.end - 1]
    is_short = len(word.key) < 4 or is_year(word)
    return "echo" in mention.traits or ("numbering" in mention.traits and is_short)


def value_readings(message: Message, mentions: list[Mention], goal: Goal) -> list[Reading]:
    """One for each mention that could be the answer."""
    note_rivals(message, mentions, goal)
    has_rival = any(mention.traits.isdisjoint(NO_RIVAL | NOT_ASSERTED) for mention in mentions)
    tables = ("value", "value_alone") if any("only" in m.traits for m in mentions) else ("value",)
    names = {
        m: quoted(message, m)
        for m in mentions
        if m.traits.isdisjoint(_NO_ANSWER) and not (has_rival and _is_minor(message, m))
    }
    return [
        Reading(_claim_of(message, m, name, mentions), name, m.key, tables, m.traits)
        for m, name in names.items()
    ]


def list_readings(
    message: Message, mentions: list[Mention], goal: Goal, ordered: bool
) -> list[Reading]:
    """One for the items that the message includes, or for "none", or no reading at all."""
    if "offering" not in message.cues | goal.cues:  # "choose from A, B or C" is no hedge
        note_alternatives(message, mentions)
    items = items_of(message, mentions, goal, ordered)
    if not items:
        is_missing = not message.cues.isdisjoint(("data", "unable", "impossible", "lack", "doubt"))
        if is_missing or message.cues.isdisjoint(("none", "there_are_no")):
            return []
        claim = Claim(Stance.VALUE, (), reason="It says that there are none.")
        return [Reading(claim, "an empty list", (), ("list",), ("empty",))]
    values = tuple([item.value for item in items])
    claim = Claim(Stance.VALUE, values, reason="It lists these items, and leaves out any others.")
    for item in items:
        if item.value is None or not item.traits.isdisjoint(_UNFIRM_ITEM):
            claim = objection(message, item) or claim
    traits = {"several" if items[1:] else "single"}.union(*[i.traits & _LIST_TRAITS for i in items])
    return [Reading(claim, "a list", (), ("list",), traits)]
