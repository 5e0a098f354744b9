"""Tokens joined into words: a known value or a phrase of the vocabulary is one word."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from simdom.claims.language.dates import day_of
from simdom.claims.language.known import KnownValues
from simdom.claims.language.spelling import key_of, stem_of, tokens_of
from simdom.claims.language.vocabulary import Unit, vocabulary

# A word's form.
WORD, SIGN, NUMBER, DATE, CODE, HANDLE, KNOWN, ECHO = (
    "word sign number date code handle known echo".split()
)
_FIGURE = re.compile(
    r"(?=\.?\d)((?:\d{1,3}(?:[, ]\d{3})+|\d*)(?:\.\d+)?(?:e[-+]?\d{1,3})?)(?:/(5|10|100))?(\D*2?)"
)
_HANDLE = re.compile(r"\w\w[._@]\w|[a-z][A-Z]")
_PAST = re.compile(r"[a-z]{1,30}[a-z](?<!e)ed|agreed|freed")
_GRAMMAR = frozenset({"filler", "copula", "self", "pronoun", "and", "or", "negation", "article"})
_NO_CUES: frozenset[str] = frozenset()


class Word(NamedTuple):
    """`stem` is empty for a sign or a word of grammar. `cues` name the lists that hold it."""

    text: str
    lower: str
    key: str
    stem: str
    form: str
    cues: frozenset[str]
    unit: Unit | None = None

    def is_chinese(self) -> bool:
        """Or Japanese: whether it is of a script that has no spaces between its words."""
        return self.text >= "\u3040"


EDGE = Word("", "", "", "", SIGN, frozenset({"edge"}))  # stands before and after a message


def cues_of(words: Sequence[Word]) -> frozenset[str]:
    """The cues of all these words."""
    return _NO_CUES.union(*[word.cues for word in words])


def first_extreme(words: Sequence[Word]) -> frozenset[str]:
    """The cue "high" or "low" of the first word that has one."""
    return next(filter(None, (word.cues & {"high", "low"} for word in words)), _NO_CUES)


def words_in(stems: set[str]) -> float:
    """How many words these stems are. A Chinese character counts as half of one."""
    return sum([0.5 if len(stem) == 1 and stem >= "\u3040" else 1.0 for stem in stems])


def size_traits(name: str, stems: set[str]) -> list[str]:
    """A trait for each of 1, 2 and 4 words that these stems come to."""
    size = words_in(stems) if stems else 0
    return [f"{name} {step}+" for step in (1, 2, 4) if size >= step]


def figure_of(word: Word) -> tuple[Decimal, str]:
    """The value of a word of the form NUMBER, and the letters that cling to it."""
    figure = _FIGURE.fullmatch(word.lower)
    assert figure
    return Decimal(figure[1].replace(",", "").replace(" ", "")), figure[3]


def is_year(word: Word) -> bool:
    """Whether it is a number of four digits that may be a recent year."""
    return len(word.text) == 4 and word.text.isdecimal() and "1900" <= word.text < "2100"


def _form(text: str, lower: str) -> str:
    if not any(map(str.isalnum, text)):
        return SIGN
    if not any(map(str.isdecimal, text)):
        return HANDLE if _HANDLE.search(text) else WORD
    if not text.isdecimal() and day_of(lower):
        return DATE
    figure = _FIGURE.fullmatch(lower)
    if figure and figure[1]:
        suffix, lists = figure[3], vocabulary()
        if not suffix or suffix in lists.units or "suffix" in lists.cues.get(suffix, ()):
            return NUMBER
    return CODE


@lru_cache(maxsize=1 << 15)
def word_of(text: str) -> Word:
    """The word for one token, or for a phrase's tokens with spaces between them."""
    lists, lower = vocabulary(), text.lower()
    if lower.endswith("days") and "weekday" in lists.cues.get(lower[:-1], ()):
        return word_of(text[:-1])
    cues, unit = lists.cues.get(lower, _NO_CUES), lists.units.get(lower)
    form = WORD if lower in lists.cues and lower[0].isalpha() else _form(text, lower)
    if form == WORD and _PAST.fullmatch(lower) and cues.isdisjoint(("copula", "not_past")):
        cues |= {"past"}
    if form == WORD and lower in lists.numbers:
        cues |= {"numeral"}
    grammar = form == SIGN or not cues.isdisjoint(_GRAMMAR)
    stem = "" if grammar else stem_of(lower) if form == WORD else key_of(text)
    stem = lists.stems.get(stem, stem)
    return Word(text, lower, key_of(text), stem, form, cues, unit)


def _phrase_end(words: list[Word], start: int, limit: int) -> int:
    lists, phrase, found = vocabulary(), words[start].lower, start + 1
    for end in range(start + 1, limit):
        if words[end].lower not in lists.sequels.get(phrase, ()):
            break
        phrase += " " + words[end].lower
        if phrase in lists.cues:
            found = end + 1
    return found


def _named(
    words: list[Word], known: Sequence[KnownValues], quoted: KnownValues | None
) -> dict[int, tuple[int, Word]]:
    """By their start, the end and the word of the runs that spell a known or a quoted text."""
    tokens, keys = [word.text for word in words], [word.key for word in words]
    sources = [(column, KNOWN) for column in known] + ([(quoted, ECHO)] if quoted else [])
    found, reached = {}, 0
    for start, word in enumerate(words):
        if start < reached or not word.key:
            continue
        for column, form in sources:
            end, value = column.match(tokens, keys, start)
            if end <= reached:
                continue
            is_grammar = end == start + 1 and word.cues and word.text.islower()
            is_grammar = is_grammar or (end == start + 1 and "no" in word.cues)
            if not (is_grammar and word.text != value and (not word.stem or "no" in word.cues)):
                reached, key = end, "".join(keys[start:end])
                found[start] = end, Word(value, value.lower(), key, key, form, _NO_CUES)
    return found


def words_of(
    text: str, known: Sequence[KnownValues] = (), quoted: KnownValues | None = None
) -> list[Word]:
    """Words inside a known value, or inside a text that the goal quotes, are no cues."""
    singles = list(map(word_of, tokens_of(text)))
    named = _named(singles, known, quoted) if known or quoted else {}
    limits = [len(singles), *reversed(named)]
    sequels, words, reached = vocabulary().sequels, [], 0
    for at, (word, following) in enumerate(pairwise([*singles, EDGE])):
        if at < reached:
            continue
        if at in named:
            reached, word = named[limits.pop()]
        elif following.lower in sequels.get(word.lower, ()):
            reached = _phrase_end(singles, at, limits[-1])
            word = word_of(" ".join([single.text for single in singles[at:reached]]))
        words.append(word)
    return words
