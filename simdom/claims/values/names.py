"""The texts in a message that could be an answer: known values, and what looks like one."""

from functools import lru_cache
from itertools import groupby

from simdom.claims.claim import Context
from simdom.claims.language.goal import Goal
from simdom.claims.language.message import Message
from simdom.claims.language.words import CODE, ECHO, KNOWN, NUMBER, SIGN, words_of
from simdom.claims.values.mentions import Mention, is_alone, note_echo
from simdom.claims.values.phrases import (
    CHINESE,
    NAME,
    PHONE,
    PHRASE,
    is_capital,
    phrase_at,
    shape_of,
    unknown_at,
)

_CODES = frozenset({CODE, PHONE, NUMBER})
LIKELY = frozenset({"known", "like known", "coded"})


def _pattern(text: str) -> str:
    """What values of one column tend to share: "A-9" for INV-14564, "Aa A" for Ravi F."""
    classes = (
        "9" if sign.isdigit() else "A" if sign.isupper() else "a" if sign.isalpha() else sign
        for sign in text.rstrip(".")[:60]
    )
    return "".join([kind for kind, _ in groupby(classes)])


@lru_cache(maxsize=256)
def _likeness(sample: tuple[str, ...]) -> frozenset[str]:
    """The shapes and the patterns of a column's values."""
    shapes = [shape_of(words[0]) for value in sample if (words := words_of(value[:60]))]
    return frozenset(shapes).union(map(_pattern, sample))


def _extends(message: Message, at: int, other: int, goal: Goal) -> bool:
    """Whether the word at `other` makes the known value at `at` a part of a longer name."""
    words, word = message.words, message.words[other]
    if (
        message.clause_at[other] is not message.clause_at[at]
        or word.cues
        or word.stem in goal.stems
    ):
        return False
    if any(marks.get(other) != marks.get(at) for marks in (message.bold, message.quoted)):
        return False
    if word.form == NUMBER:
        return other > at and not words[other + 1].text and len(message.clauses) == 1
    return is_capital(message, other) and (other > at or words[other - 1].key != "")


def _known_at(message: Message, at: int, goal: Goal) -> Mention:
    start, end = (
        at - _extends(message, at, at - 1, goal),
        at + 1 + _extends(message, at, at + 1, goal),
    )
    if end - start > 1:
        return phrase_at(message, start, end, "like known")
    return Mention(at, end, message.words[at].text, message.words[at].key, "known")


def _grade(message: Message, mention: Mention, context: Context, goal: Goal) -> str:
    """The trait for how like an answer an unknown text is, or "" if it is nothing like one."""
    shape = shape_of(message.words[mention.start])
    is_code = shape in _CODES and (shape != NUMBER or len(mention.key) > 4)
    likeness = frozenset[str]().union(*[_likeness(column.sample) for column in context.known])
    if shape in likeness and (shape == PHONE or _pattern(mention.value) in likeness):
        return "unknown" if shape in (CHINESE, PHRASE) else "like known"
    if shape in likeness or (is_code and not likeness.isdisjoint(_CODES)):
        return "unlike known"
    if not likeness and is_code and ":" not in mention.value:  # a time is seldom what is asked
        return "coded"
    if not likeness and (shape == NUMBER or not goal.wants_code):
        return "proper" if shape == NAME else "unknown"
    return "unknown" if is_alone(message, 1, len(message.words), mention) else ""


def names_in(message: Message, context: Context, goal: Goal) -> list[Mention]:
    """Known values, and other texts of a shape that they have. With none known, any shape."""
    found, reached = [], 0
    for at, word in enumerate(message.words):
        if at < reached or word.form in (SIGN, ECHO):
            continue
        if word.form == KNOWN:
            mention = _known_at(message, at, goal)
        elif (other := unknown_at(message, at, goal, " " in context.answer_type)) and (
            grade := _grade(message, other, context, goal)
        ):
            mention = other
            mention.traits.add(grade)
        else:
            continue
        reached, beside = mention.end, goal.neighbours(mention.key)
        is_choice = "choice" in goal.cues and "unlike known" not in mention.traits
        if beside is None or is_choice or not mention.traits.isdisjoint(LIKELY):
            note_echo(message, mention, beside)
            is_candidate = not goal.operation_cues.isdisjoint(
                ("choice", "comparative", "superlative")
            )
            is_owner = message.words[mention.end].lower == "'s"
            if beside is not None and (is_owner or not is_candidate):
                mention.traits.add("echo")
            found.append(mention)
    return found
