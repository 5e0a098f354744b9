"""The words that say what each mention is of, as "the subtotal" does in "the subtotal is $5"."""

from typing import NamedTuple

from simdom.claims.language.message import REACH, Message
from simdom.claims.language.words import Word
from simdom.claims.values.mentions import Mention

_TURNS = ("contrast", "so")


class Label(NamedTuple):
    """A label ends at the rival mentions on either side."""

    earlier: list[Word]  # in the clauses that lead up to its own
    before: list[Word]
    after: list[Word]
    is_attached: bool  # whether a rival stands before it in its clause


def _earlier(message: Message, start: int, floor: int) -> list[Word]:
    words, clause = message.words, message.clause_at[start]
    if start != clause.start or clause.is_aside:
        return []
    limit, back = max(clause.sentence.start, start - REACH), start
    if floor > limit and not message.clause_at[floor - 1].is_aside:
        limit = message.clause_at[floor - 1].end
    while back > limit and words[back - 1].text != ";" and words[back].cues.isdisjoint(_TURNS):
        back -= 1
    earlier = [words[at] for at in range(back, start) if not message.clause_at[at].is_aside]
    heading = clause.sentence.heading
    if heading and back == clause.sentence.start and not clause.sentence.is_item:
        return words[max(heading.start, heading.end - REACH) : heading.end] + earlier
    return earlier


def _column_title(message: Message, mention: Mention) -> list[Word]:
    """The words above a mention in the first row of its table."""
    sentence, words = message.clause_at[mention.start].sentence, message.words
    header = sentence.header
    if not (sentence.is_row and header) or mention.start - sentence.start > 2 * REACH:
        return []
    column = sum(word.text == "|" for word in words[sentence.start : mention.start])
    title = []
    for word in words[header.start : header.end][: 2 * REACH]:
        column -= word.text == "|"
        if column == 0 and word.text != "|":
            title.append(word)
    return title


def _divide(message: Message, floor: int, start: int) -> int:
    """Where the words between two mentions of one clause pass from the first to the second."""
    words = message.words
    places = range(max(floor, start - REACH), start)
    joints = [at for at in places if "and" in words[at].cues]
    joints += [at for at in places[:-1] if words[at].text == ":"]
    joints += [at + 1 for at in places if words[at].lower.endswith("than")]
    phrases = [
        at for at in places if "preposition" in words[at].cues and "article" in words[at + 1].cues
    ]
    return [*joints, *phrases[-1:], floor][0]


def label_of(message: Message, mention: Mention, floor: int, ceiling: int) -> Label:
    """`floor` is the end of the rival before it, and `ceiling` the start of the one after it."""
    words, clause = message.words, message.clause_at[mention.start]
    start = max(clause.start, mention.start - REACH)
    if floor > start:
        start = _divide(message, floor, mention.start)
    end = min(message.clause_at[mention.end - 1].end, mention.end + REACH)
    if ceiling < end:
        end = _divide(message, mention.end, ceiling)
        end += end == mention.end and bool(words[end].stem) and end < ceiling
    earlier = _earlier(message, start, floor)
    return Label(
        earlier,
        _column_title(message, mention) + words[start : mention.start],
        words[mention.end : end],
        floor > clause.start,
    )
