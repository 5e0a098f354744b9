"""Runs of mentions such as "A, B and C", with the words that are said of each run."""

from typing import NamedTuple

from simdom.claims.language.goal import Goal
from simdom.claims.language.message import REACH, Message
from simdom.claims.language.words import EDGE, WORD, Word, cues_of
from simdom.claims.values.mentions import Mention
from simdom.claims.values.phrases import phrase_at

_LONGEST_LINK = 12  # words


class Run(NamedTuple):
    """`said` is its clauses' other words, and its heading's. `is_item` if it opens an item."""

    mentions: list[Mention]
    traits: set[str]  # of any of its mentions
    said: list[Word]
    is_item: bool


def _is_separator(word: Word) -> bool:
    return word.text in (",", "、", ";", ">") or not word.cues.isdisjoint(("and", "or", "then"))


def _is_stray(message: Message, start: int, end: int, goal: Goal) -> bool:
    """Whether the words of a slot between separators are plain enough to be an item."""
    slot, clause = message.words[start:end], message.clause_at[start]
    left, right = message.words[start - 1], message.words[end]
    if clause.is_aside or right.text == ":" or all(word.stem in goal.stems for word in slot):
        return False
    if slot[0].is_chinese():
        is_listed = "、" in (left.text, right.text) or "and" in left.cues
        is_plain = all(word.form == WORD for word in slot)
    else:
        is_listed = _is_separator(left) or _is_separator(right)
        is_plain = len(slot) <= 3 and all(w.form == WORD and w.stem and not w.cues for w in slot)
    return is_plain and (is_listed or clause.sentence.is_item)


def with_strays(message: Message, mentions: list[Mention], goal: Goal) -> list[Mention]:
    """The mentions, and the words that are no known value but fill a place in a list of them."""
    words, found, start = message.words, list(mentions), 1
    taken = {at for mention in mentions for at in range(mention.start, mention.end)}
    for end, word in enumerate(words[1:], 1):
        if word is EDGE or word.text == ":" or _is_separator(word):
            first, start = start + ("article" in words[start].cues), end + 1
            if 0 < end - first <= _LONGEST_LINK and taken.isdisjoint(range(first, end)):
                is_beside = not taken.isdisjoint(range(first - 3, end + 2))
                if is_beside and _is_stray(message, first, end, goal):
                    found.append(phrase_at(message, first, end, "stray"))
    return sorted(found, key=lambda mention: mention.start)


def _are_linked(message: Message, left: Mention, right: Mention) -> bool:
    """Whether nothing but separators and asides stands between two mentions."""
    between, words = range(left.end, right.start), message.words
    stop, is_chinese = words[right.start - 1].text, words[right.start].is_chinese()
    if stop == ";" or (stop == "," and is_chinese):
        rest = words[right.end : min(message.clause_at[right.start].end, right.end + REACH)]
        if not cues_of(rest).isdisjoint(("copula", "auxiliary", "past", "future")):
            return False  # "A and B; C is not"
    return len(between) < _LONGEST_LINK and all(
        message.clause_at[at].is_aside
        or _is_separator(message.words[at])
        or "article" in message.words[at].cues
        for at in between
    )


def _end_of_comment(message: Message, end: int, ceiling: int) -> int:
    """Where what is said of a run ends. A list's item, an aside or a "but" carries it on."""
    words, clause = message.words, message.clause_at[end - 1]
    stop, is_last = clause.end, ceiling >= clause.sentence.end
    if stop >= clause.sentence.end or stop >= ceiling:
        return min(stop, ceiling)
    following = message.clause_at[stop]
    if is_last and (clause.sentence.is_item or "contrast" in following.cues):
        return clause.sentence.end
    if "contrast" in following.cues and following.end <= ceiling:
        return following.end
    is_bare = stop - end <= 2 and not any(word.stem for word in words[end:stop])
    if is_bare and (
        (following.is_aside and following.end - stop <= 8) or "relative" in words[stop].cues
    ):
        return min(following.end, ceiling)
    return stop


def _run(message: Message, mentions: list[Mention], floor: int, ceiling: int) -> Run:
    words, start, end = message.words, mentions[0].start, mentions[-1].end
    clause = message.clause_at[start]
    said = words[max(clause.start, floor, start - REACH) : start]
    said += words[end : min(_end_of_comment(message, end, ceiling), end + REACH)]
    if heading := clause.sentence.heading:
        last = message.clause_at[heading.end - 1]
        said += words[max(last.start, heading.end - REACH) : heading.end]
    traits = set[str]().union(*[mention.traits for mention in mentions])
    return Run(mentions, traits, said, clause.sentence.is_item and words[start - 1] is EDGE)


def runs_of(message: Message, mentions: list[Mention]) -> list[Run]:
    """The runs that these mentions form, in order."""
    groups: list[list[Mention]] = []
    for mention in mentions:
        if groups and _are_linked(message, groups[-1][-1], mention):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    floors = [0, *[group[-1].end for group in groups]]
    ceilings = [*[group[0].start for group in groups[1:]], len(message.words)]
    return [_run(message, *parts) for parts in zip(groups, floors, ceilings, strict=False)]
