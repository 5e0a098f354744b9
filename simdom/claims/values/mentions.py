"""A value at a place in a message."""

from typing import Any

from simdom.claims.language.message import REACH, Message
from simdom.claims.language.words import SIGN, Word

# A mention with one of these traits does not compete with the others...
NO_RIVAL = frozenset({"wrong unit", "echo", "numbering"})
# ...and one with one of these is not asserted at all.
NOT_ASSERTED = frozenset({"denied", "asked", "disowned", "retracted", "wrong unit"})


class Mention:
    """The words from `start` to `end`. Mentions with one `key` are of one value.

    `traits` are what was noticed about it, and have their weights in weights.toml. `shared` are
    the stems that its label has in common with the goal, and `fit` is how well it matches in all.
    """

    __slots__ = ("start", "end", "value", "key", "unit", "traits", "shared", "fit")

    def __init__(self, start: int, end: int, value: Any, key: Any, *traits: str) -> None:
        self.start, self.end, self.value, self.key = start, end, value, key
        self.unit = ""
        self.traits = set(traits)
        self.shared: set[str] = set()
        self.fit = 0.0


def word_before(message: Message, mention: Mention) -> Word:
    """The word before a mention, past any article."""
    word = message.words[mention.start - 1]
    return message.words[mention.start - 2] if "article" in word.cues else word


def note_echo(message: Message, mention: Mention, beside: set[str] | None) -> None:
    """Mark a value that the goal gives too. `beside` is the words that stand beside it there."""
    if beside is not None:
        left, right = message.words[mention.start - 1], message.words[mention.end]
        same = {f"<{left.stem or left.key}", f">{right.stem or right.key}"} & beside
        mention.traits.add("echo" if same else "in goal")


def is_alone(message: Message, start: int, end: int, mention: Mention) -> bool:
    """Whether the words from `start` to `end`, asides apart, say no more than the mention."""
    if end - start > REACH:
        return False
    is_aside = message.clause_at[mention.start].is_aside
    for at in (*range(start, mention.start), *range(mention.end, end)):
        word = message.words[at]
        is_mark = word.form == SIGN and word.cues.isdisjoint(("operator", "equals"))
        if not is_mark and word.cues.isdisjoint(("article", "stress")):
            if is_aside or not message.clause_at[at].is_aside:
                return False
    return True
