"""How a mention is joined to the next: as an alternative, in a series, or as its correction."""

from itertools import pairwise

from simdom.claims.language.message import REACH, Message
from simdom.claims.language.words import EDGE, cues_of
from simdom.claims.values.mentions import Mention

_LONGEST_LINK = 12  # words
_INHERITED = frozenset({"after than", "rival", "former", "after part", "part_clause", "detail"})
_NOUNS = frozenset({"asked unit", "other noun", "goal noun"})


def _are_alternatives(message: Message, left: Mention, right: Mention) -> bool:
    words = message.words
    between, lead = words[left.end : right.start], words[left.start - 1]
    if len(between) > 1 and "rate" in between[0].cues and "rate" not in words[right.end].cues:
        return False  # "$5 a night, or $10 for the stay"
    if len(between) > 5:
        between = [] if EDGE in between else between[-2:]
    cues = cues_of(between if len(between) == 1 else [w for w in between if w.text != "/"])
    if len(between) != 1 or isinstance(left.value, str) or "echo" in right.traits:
        return "or" in cues
    is_range = "range" in cues and "from" not in lead.cues and "equals" not in words[right.end].cues
    return "or" in cues or is_range or ("and" in cues and "between" in lead.cues)


def note_alternatives(message: Message, mentions: list[Mention]) -> None:
    """Mark the two sides of "5 or 6", "5 to 6" and "between 5 and 6"."""
    for left, right in pairwise([m for m in mentions if "wrong unit" not in m.traits]):
        is_near = right.start - left.end <= _LONGEST_LINK and left.key != right.key
        if is_near and "inexact" not in right.traits:
            if _are_alternatives(message, left, right):
                left.traits.add("alternative")
                right.traits.add("alternative")


def note_series(message: Message, rivals: list[Mention]) -> None:
    """Mark the members of a series such as "5, 6 and 7", which ends with the one after "and"."""
    is_closed = False
    for left, right in pairwise([mention for mention in rivals if "aside" not in mention.traits]):
        places = range(left.end, min(right.start, left.end + _LONGEST_LINK))
        between = [message.words[at] for at in places if not message.clause_at[at].is_aside]
        is_linked = all(w.text in (",", "、", ";") or w.cues & {"and", "article"} for w in between)
        closes, following = "and" in cues_of(between), message.words[right.end]
        goes_on = following.key and "and" not in following.cues
        is_pair = closes and len(between) == 1 and not (left.traits ^ right.traits) & _NOUNS
        is_new_clause = goes_on and not is_pair and not message.clause_at[right.end].is_aside
        if between and is_linked and left.key != right.key and not (is_closed or is_new_clause):
            left.traits.add("listed")
            right.traits |= {"listed"} | (left.traits & _INHERITED)
        if "bare item" in left.traits & right.traits and left.key != right.key:
            left.traits.add("listed")
            right.traits.add("listed")
        is_closed = closes and is_linked


def note_changes(message: Message, rivals: list[Mention]) -> None:
    """Mark the two sides of "from 5 to 6", of "5. Sorry, it is 6" and of "A, which owns B"."""
    for left, right in pairwise(rivals):
        if left.key == right.key:
            continue
        between = message.words[left.end : min(right.start, left.end + _LONGEST_LINK)]
        if "after from" in left.traits and "after to" in right.traits:
            right.traits.add("changed to")
        if any("correction" in word.cues and not last.key for last, word in pairwise(between)):
            left.traits.add("retracted")
            right.traits.add("corrected")
            right.traits.discard("disowned")
        if "opens" in left.traits and "relative" in cues_of(between[:2]):
            right.traits.add("describes the first")


def note_details(message: Message, rivals: list[Mention]) -> None:
    """Mark "5: 2 of this and 3 of that", where a colon leads from a value to its parts."""
    main, sentence = rivals[0], message.clause_at[rivals[0].start].sentence
    between = message.words[main.end : min(rivals[1].start, sentence.end, main.end + REACH)]
    if any(word.text == ":" for word in between):
        main.traits.add("has details")
        for other in rivals[1:]:
            theirs = message.clause_at[other.start].sentence
            if sentence in (theirs, theirs.heading):
                other.traits.add("detail")
