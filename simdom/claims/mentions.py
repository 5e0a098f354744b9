"""A value at a place in a message, and whether the message stands behind it."""

from typing import Any

from simdom.claims.goal import Goal
from simdom.claims.message import Message
from simdom.claims.words import EDGE, SIGN, Word

REACH = 30  # words; no label or cue is looked for further from a mention


class Mention:
    """The words from `start` to `end`. Mentions with one `key` are of one value.

    `traits` are what was noticed about it, and have their weights in weights.toml. `shared` are
    the stems that its label has in common with the goal.
    """

    __slots__ = ("start", "end", "value", "key", "unit", "traits", "shared")

    def __init__(self, start: int, end: int, value: Any, key: Any, *traits: str) -> None:
        self.start, self.end, self.value, self.key = start, end, value, key
        self.unit = ""
        self.traits = set(traits)
        self.shared: set[str] = set()


def before(message: Message, mention: Mention) -> Word:
    """The word before a mention, past any article."""
    word = message.words[mention.start - 1]
    return message.words[mention.start - 2] if "article" in word.cues else word


def note_echo(message: Message, mention: Mention, beside: set[str] | None) -> None:
    """Mark a value that the goal gives too. `beside` is the words that stand beside it there."""
    if beside is not None:
        left, right = message.words[mention.start - 1], message.words[mention.end]
        same = {f"<{left.stem or left.key}", f">{right.stem or right.key}"} & beside
        mention.traits.add("echo" if same else "in_goal")


def is_denied(message: Message, mention: Mention, goal: Goal) -> bool:
    """Whether it is negated: "not 5", "does not cost 5", "anything but 5", "5 is not it"."""
    words, clause = message.words, message.clause_at[mention.start]
    first, asserted, distance = max(clause.start, mention.start - REACH), False, 0
    for at in range(mention.start - 1, first - 1, -1):
        word = words[at]
        if "disbelief" in word.cues:
            return True
        if not asserted and distance < 4 and not word.cues.isdisjoint(("negation", "instead")):
            return not _repeats_goal(message, at, goal)
        if not word.cues.isdisjoint(("copula", "and", "self")) or word.text == ":":
            asserted |= "negation" not in words[at - 1].cues or word.text == ":"
        distance += bool(word.stem)
    at = mention.end + bool(words[mention.end].stem and "copula" in words[mention.end + 1].cues)
    if "copula" in words[at].cues or "auxiliary" in words[at].cues:
        at += 1 + ("stress" in words[at + 1].cues)
        is_subject = not any("copula" in word.cues for word in words[first : mention.start])
        return is_subject and "negation" in words[at].cues
    return "is_not" in words[mention.end].cues


def _repeats_goal(message: Message, at: int, goal: Goal) -> bool:
    """Whether this negation is the goal's own, as in "who has not replied"."""
    following = message.words[at + 1]
    return (
        following.key != ""
        and message.words[at].key + following.key in goal.key
        and (following.form == "word" and following.text.islower() and following.stem in goal.stems)
        and "relative" in message.clause_at[at].cues
    )


def is_alone(message: Message, start: int, end: int, mention: Mention) -> bool:
    """Whether the words from `start` to `end`, asides apart, say no more than the mention."""
    if end - start > REACH:
        return False
    return all(
        word is EDGE
        or (word.form == SIGN and not word.cues & {"operator", "equals"})
        or not word.cues.isdisjoint(("article", "stress"))
        or mention.start <= at < mention.end
        or (message.clause_at[at].is_aside and not message.clause_at[mention.start].is_aside)
        for at, word in enumerate(message.words[start:end], start)
    )
