"""Stretches of words that have the form of a name or a code, though no column holds them."""

from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message, joined
from simdom.claims.language.words import (
    CODE,
    ECHO,
    EDGE,
    HANDLE,
    KNOWN,
    NUMBER,
    SIGN,
    WORD,
    Word,
    cues_of,
)
from simdom.claims.values.mentions import Mention

# Shapes, beside the forms CODE, HANDLE, NUMBER and DATE.
NAME, PHONE, CHINESE, PHRASE = "name", "phone", "chinese", "phrase"
_LONGEST_MARKED = 16  # words in bold or in quotes
_CALENDAR = frozenset({"month", "weekday"})
_AFTER_A_SUBJECT = frozenset({"past", "copula", "auxiliary", "and", "or"})


def shape_of(word: Word) -> str:
    """The shape of a text that starts with this word."""
    if word.form == CODE:
        return CODE if any(map(str.isalpha, word.text)) else PHONE
    if word.form == WORD:
        return CHINESE if word.is_chinese() else NAME if word.text[0].isupper() else PHRASE
    return word.form


def phrase_at(message: Message, start: int, end: int, *traits: str) -> Mention:
    """These words as a text value."""
    words = message.words[start:end]
    return Mention(start, end, joined(words), "".join([word.key for word in words]), *traits)


def is_capital(message: Message, at: int) -> bool:
    """Whether this word can be part of a proper name."""
    word = message.words[at]
    if word.form != WORD or not word.text[0].isupper():
        return False
    left, right = message.words[at - 1], message.words[at + 1]
    if word.stem:
        is_adjective = word.cues == {"past"} and right.text[:1].isupper()  # "Crooked Bridge"
        return (
            is_adjective or word.cues <= _CALENDAR or (left.key != "" and "title" not in word.cues)
        )
    is_initial = len(word.text) == 1 and left.text[:1].isupper() and not right.key
    return is_initial or (word.text == "May" and right.cues.isdisjoint(("self", "you")))


def _proper_name(message: Message, start: int, goal: Goal) -> Mention | None:
    words, limit, end = message.words, message.clause_at[start].end, start
    limit = min(limit, start + _LONGEST_MARKED)
    while end < limit and is_capital(message, end + (words[end].text == "&")):
        end += 1
    following = words[end]
    if end == start + 1 < limit and not words[start - 1].key and following.key:
        if following.cues.isdisjoint(_AFTER_A_SUBJECT) or words[start].stem in goal.stems:
            return None  # a capital that only starts a sentence
    if following.form in (KNOWN, CODE) or following.text == ":":
        return None  # "Bin D58", "Mayor: Ann"
    has_number = following.form == NUMBER and not words[end + 1].text and not words[end - 1].cues
    return phrase_at(message, start, end + has_number)


def _marked(message: Message, at: int, goal: Goal) -> Mention | None:
    """A phrase in quotes or in bold, unless it is a label or a clause, or holds a better one."""
    span = message.quoted.get(at) or message.bold.get(at)
    if not span or span.start != at or len(span) > _LONGEST_MARKED:
        return None
    words = message.words[span.start : span.stop]
    if (
        ":" in (words[-1].text, message.words[span.stop].text)
        or any(word.form in (KNOWN, CODE, HANDLE, ECHO) for word in words)
        or not cues_of(words).isdisjoint(("answer", "negation", "copula", "impossible", "unable"))
        or all(not word.stem or word.stem in goal.stems for word in words)
    ):
        return None
    return phrase_at(message, span.start, span.stop)


def _complement(message: Message, at: int) -> Mention | None:
    """The few plain words that end a clause after "is" or a colon, or a short Chinese line."""
    words, word, end = message.words, message.words[at], message.clause_at[at].end
    is_short = word.is_chinese() and end - at <= 4 and not cues_of(words[at:end])
    is_sentence = is_short and words[at - 1] is EDGE and words[end] is EDGE
    if "copula" not in words[at - 1].cues and words[at - 1].text != ":" and not is_sentence:
        return None
    end -= words[end - 1].form == SIGN
    if not 0 < end - at <= (12 if word.is_chinese() else 3) or word.cues - {"numeral"}:
        return None
    is_plain = all(other.form == WORD for other in words[at:end])
    return phrase_at(message, at, end) if is_plain and word.stem and words[end - 1].stem else None


def unknown_at(message: Message, at: int, goal: Goal, is_list: bool) -> Mention | None:
    """What starts here that has the form of a text answer."""
    form = message.words[at].form
    if form in (CODE, HANDLE):
        return phrase_at(message, at, at + 1)
    if marked := _marked(message, at, goal):
        inner = message.words[marked.start : marked.end]
        if not is_list or not any(word.text in (",", "、", "and") for word in inner):
            return marked
    if form == NUMBER:
        return None if message.words[at + 1].unit else phrase_at(message, at, at + 1)
    return _proper_name(message, at, goal) if is_capital(message, at) else _complement(message, at)
