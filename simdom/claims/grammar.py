"""The little grammar that statements need: a word's clause, its verb and its subject."""

from simdom.claims.mentions import REACH
from simdom.claims.message import Message
from simdom.claims.words import EDGE, SIGN, Word

NEGATIVE = frozenset({"negation", "disbelief", "unable", "impossible", "no", "none"})
_JOINTS = frozenset({"and", "or", "so", "contrast", "then"})
_BETWEEN = frozenset({"stress", "courtesy", "unable", "already", "negation"})  # subject and verb


def lead_of(message: Message, at: int, reach: int = REACH) -> list[Word]:
    """The words before this one in its clause."""
    return message.words[max(message.clause_at[at].start, at - reach) : at]


def rest_of(message: Message, at: int) -> list[Word]:
    """The next few words in its clause."""
    return message.words[at + 1 : min(message.clause_at[at].end, at + 9)]


def verb_after(message: Message, at: int) -> Word:
    """The verb that an auxiliary or a negation here belongs to, or EDGE."""
    for word in rest_of(message, at):
        if (word.stem or "do" in word.cues) and "stress" not in word.cues:
            return word
    return EDGE


def is_passive(message: Message, at: int) -> bool:
    """Whether a form of "be" comes just before this word."""
    words = message.words
    return (
        "copula" in words[at - 1 - ("stress" in words[at - 1].cues)].cues
        and words[at].text.isascii()
    )


def is_own(message: Message, at: int) -> bool:
    """Whether the policy is the subject of the verb here, as it is where a sentence has none."""
    lead = message.words[max(message.clause_at[at].sentence.start, at - REACH) : at]
    is_shared = False  # with an earlier verb, as in "I opened it and saved it"
    for place in range(len(lead) - 1, -1, -1):
        cues = lead[place].cues
        if "self" in cues:
            return True
        if is_shared:
            is_subject = place == 0 or not lead[place - 1].stem or "pronoun" in cues
            if (
                "copula" in cues
                and lead[place].lower != "'s"
                and "self" not in lead[place - 1].cues
                and not any("self" in w.cues for w in lead[:1])
            ):
                return False
            if "you" in cues and is_subject and "past" in lead[min(place + 1, len(lead) - 1)].cues:
                return False
        elif lead[place].form == SIGN or not cues.isdisjoint(_JOINTS):
            is_shared = True
        elif "pronoun" in cues or "article" in cues or "possessive" in cues:
            return False
        elif lead[place].stem and cues.isdisjoint(_BETWEEN):
            return False
    if not is_shared or not message.words[at].text.isascii():
        return True
    return not lead[0].cues.isdisjoint(("past", "courtesy", "complete", "contrast", "so"))


def is_disbelieved(message: Message, at: int) -> bool:
    """As in "not sold out", "nothing is missing" and "it is untrue that it is sold out"."""
    words = message.words
    left = words[at - 1 - (not words[at - 1].cues.isdisjoint(("stress", "copula")))]
    if left.text.isascii() and not left.cues.isdisjoint(("negation", "no", "none")):
        return True
    return any("disbelief" in word.cues for word in lead_of(message, at))
