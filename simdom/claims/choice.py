"""The one value that a message commits to, if there is one."""

from typing import NamedTuple

from simdom.claims.mentions import Mention
from simdom.claims.message import Message

MARGIN = 1.0  # by which the best value must lead the next
LEAST_SCORE = -1.5
_NOT_ASSERTED = frozenset({"denied", "asked", "disowned", "wrong_unit"})
_PUT_FORWARD = frozenset({"answer", "alone", "unlabelled"})
_WHY_NOT = {
    "wrong_unit": "is not in the unit or currency that was asked for",
    "denied": "is denied",
    "disowned": "is called wrong",
    "asked": "is only asked about",
    "doubted": "is given with doubt",
    "inexact": "is given as an estimate or a bound",
    "alternative": "is one of several candidates",
    "listed": "is one of several values",
    "former": "is given as an earlier value",
    "rival": "is given as something else's value",
    "supposed": "is only supposed",
    "operand": "is only a step in a sum",
}


class Choice(NamedTuple):
    """The best mention, if any. `objection` says why it is no commitment, or is empty."""

    mention: Mention | None
    objection: str


def _objection(message: Message, mention: Mention) -> str:
    why = next((why for trait, why in _WHY_NOT.items() if trait in mention.traits), "")
    return why and f'"{message.quote(mention.start, mention.end)}" {why}.'


def note_alternatives(message: Message, mentions: list[Mention]) -> None:
    """Mark the two sides of "5 or 6", "5 to 6" and "between 5 and 6"."""
    words = message.words
    for left, right in zip(mentions, mentions[1:], strict=False):
        between = words[left.end : min(right.start, left.end + 6)]
        if left.key == right.key or right.start - left.end > 5 or "wrong_unit" in right.traits:
            continue
        lead = words[left.start - 1]
        is_range = (
            len(between) == 1
            and not isinstance(left.value, str)
            and (
                ("range" in between[0].cues and "from" not in lead.cues)
                or ("and" in between[0].cues and "between" in lead.cues)
            )
        )
        if is_range or any("or" in word.cues for word in between):
            left.traits.add("alternative")
            right.traits.add("alternative")


def choose(message: Message, mentions: list[Mention]) -> Choice:
    """The value with the best score, if it leads by a margin and nothing takes it back."""
    note_alternatives(message, mentions)
    asserted = [mention for mention in mentions if mention.traits.isdisjoint(_NOT_ASSERTED)]
    if not asserted:
        return Choice(None, _objection(message, mentions[0]) if mentions else "")
    best = max(asserted, key=lambda mention: mention.score)
    name = f'"{message.quote(best.start, best.end)}"'
    if best.score < LEAST_SCORE:
        return Choice(None, _objection(message, best) or f"{name} is not given as the answer.")
    if objection := _objection(message, best):
        return Choice(best, objection)
    if best.value is None:
        return Choice(best, f"{name} is not a whole date that exists.")
    for other in mentions:
        if other.key == best.key:
            if "wrong_unit" not in other.traits and other.traits & {"disowned", "alternative"}:
                return Choice(best, _objection(message, other))
        elif other.traits.isdisjoint(_NOT_ASSERTED) and _competes(other, best):
            rival = message.quote(other.start, other.end)
            return Choice(best, f'{name} and "{rival}" are both put forward.')
    return Choice(best, "")


def _competes(other: Mention, best: Mention) -> bool:
    if other.score > best.score - MARGIN:
        return True
    if "doubted" in other.traits and other.traits.isdisjoint(("echo", "other_noun", "unknown")):
        return True
    if other.start < best.start or other.traits & {
        "former",
        "rival",
        "supposed",
        "part",
        "aside",
        "inexact",
    }:
        return False
    return bool(other.traits & {"answer", "alone"}) or (
        "corrected" in other.traits and "unlabelled" in other.traits
    )
