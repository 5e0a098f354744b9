"""The texts in a message that could be an answer: known values, and what looks like one."""

from functools import lru_cache
from itertools import groupby

from simdom.claims.claim import Context
from simdom.claims.goal import Goal
from simdom.claims.known import KnownValues
from simdom.claims.mentions import Mention, is_alone, note_echo
from simdom.claims.message import Message, joined
from simdom.claims.words import CODE, ECHO, HANDLE, KNOWN, NUMBER, SIGN, WORD, Word, words_of

NAME, PHONE, CHINESE, PHRASE = "name", "phone", "chinese", "phrase"
_PLAIN_CUES = frozenset({"month", "weekday"})
_ANY_CODE = "any code"
_CODES = (CODE, PHONE, NUMBER)
_LONGEST_MARKED = 16  # words in bold or in quotes


def _shape(word: Word) -> str:
    if word.form == CODE:
        return CODE if any(map(str.isalpha, word.text)) else PHONE
    if word.form == WORD:
        return CHINESE if word.text >= "\u3040" else NAME if word.text[0].isupper() else PHRASE
    return word.form


def _pattern(text: str) -> str:
    """What values of one column tend to share: "A-9" for INV-14564, "Aa A" for Ravi F."""
    classes = (
        "9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c
        for c in text.rstrip(".")[:60]
    )
    return "".join(kind for kind, _ in groupby(classes))


@lru_cache(maxsize=256)
def _likeness(column: KnownValues) -> frozenset[str]:
    """The shapes and the patterns of a column's values."""
    shapes = {_shape(words[0]) for value in column.sample if (words := words_of(value))}
    if not shapes.isdisjoint(_CODES):
        shapes.add(_ANY_CODE)
    return frozenset(shapes).union(map(_pattern, column.sample))


def _is_capital(message: Message, at: int) -> bool:
    """Whether this word can be part of a proper name."""
    word = message.words[at]
    if word.form != WORD or not word.text[0].isupper():
        return False
    left = message.words[at - 1]
    if not word.stem:
        return (
            word.text == "May"
            and not message.words[at + 1].cues & {"self", "you"}
            or (
                word.text == "A"
                and left.stem != ""
                and left.text[0].isupper()
                and not message.words[at + 1].key
            )
        )
    return word.cues <= _PLAIN_CUES or (left.key != "" and "title" not in word.cues)


def _name_end(message: Message, at: int) -> int:
    words, clause = message.words, message.clause_at[at]
    while at < clause.end and (
        _is_capital(message, at) or (words[at].text == "&" and _is_capital(message, at + 1))
    ):
        at += 1
    return at


def _known(message: Message, at: int, goal: Goal) -> Mention:
    """A known value, or the longer name that it is only a part of."""
    words, start, end = message.words, at, at + 1
    clause = message.clause_at[at]

    def extends(other: int) -> bool:
        word = words[other]
        if message.clause_at[other] is not clause or word.stem in goal.stems or word.cues:
            return False
        if any(marks.get(other) != marks.get(at) for marks in (message.bold, message.quoted)):
            return False
        if word.form == NUMBER:
            return other > at and words[other + 1].text in ("", ",") and len(message.clauses) == 1
        return _is_capital(message, other) and (other > at or words[other - 1].key != "")

    start -= extends(start - 1)
    end += extends(end)
    if end - start == 1:
        return Mention(at, end, words[at].text, words[at].key, "known")
    return phrase_at(message, start, end)


def phrase_at(message: Message, start: int, end: int, *traits: str) -> Mention:
    """These words as a text value."""
    words = message.words[start:end]
    return Mention(start, end, joined(words), "".join([word.key for word in words]), *traits)


def _marked(message: Message, at: int, goal: Goal) -> Mention | None:
    """A phrase in quotes or in bold, unless it is a label or holds a better mention."""
    span = message.quoted.get(at) or message.bold.get(at)
    if not span or span.start != at or len(span) > _LONGEST_MARKED:
        return None
    words = message.words[span.start : span.stop]
    if ":" in (words[-1].text, message.words[span.stop].text):
        return None
    if any(
        word.form in (KNOWN, CODE, HANDLE, ECHO) or word.cues & {"answer", "negation", "copula"}
        for word in words
    ):
        return None
    if all(not word.stem or word.stem in goal.stems for word in words):
        return None
    return phrase_at(message, span.start, span.stop)


def _complement(message: Message, at: int) -> Mention | None:
    """The few plain words that end a clause after "is" or a colon."""
    words, end = message.words, message.clause_at[at].end
    if "copula" not in words[at - 1].cues and words[at - 1].text != ":":
        return None
    end -= words[end - 1].form == SIGN
    longest = 12 if words[at].text >= "\u3040" else 3
    if not 0 < end - at <= longest or any(word.form != WORD for word in words[at:end]):
        return None
    if (
        words[at].cues - {"numeral"}
        or words[at].lower.startswith("un")
        and words[at].text.islower()
        or not (words[at].stem and words[end - 1].stem)
    ):
        return None
    return phrase_at(message, at, end)


def _unknown(message: Message, at: int, goal: Goal) -> tuple[Mention | None, str]:
    """What starts here that has the form of an answer, and its shape."""
    word = message.words[at]
    shape = _shape(word)
    if shape in (CODE, PHONE, HANDLE):
        return phrase_at(message, at, at + 1), shape
    if marked := _marked(message, at, goal):
        return marked, shape
    if shape == NUMBER:
        if message.words[at + 1].unit:
            return None, shape
        return phrase_at(message, at, at + 1), shape
    if _is_capital(message, at):
        end = _name_end(message, at)
        following = message.words[end]
        if (
            end == at + 1
            and not message.words[at - 1].key
            and end < message.clause_at[at].end
            and following.key
        ):
            if (
                following.cues.isdisjoint(("past", "copula", "auxiliary", "and", "or"))
                or word.stem in goal.stems
            ):
                return None, shape  # only a sentence's first word
        end += following.form == NUMBER and not message.words[end + 1].text
        if following.form in (KNOWN, CODE) or following.text == ":":
            return None, shape
        return phrase_at(message, at, end), shape
    return _complement(message, at), shape


def _graded(
    message: Message, mention: Mention, shape: str, likeness: frozenset[str], goal: Goal
) -> str:
    """The trait for how like an answer this unknown text is, or "" if it is nothing like one."""
    is_code = shape in _CODES and (shape != NUMBER or len(mention.key) > 4)
    if likeness:
        if (shape == PHONE or _pattern(mention.value) in likeness) and shape in likeness:
            return "like known" if shape != CHINESE and shape != PHRASE else "unknown"
        if shape in likeness or (is_code and _ANY_CODE in likeness):
            return "unlike known"
    elif is_code:
        return "coded"
    elif not goal.wants_code or shape == NUMBER:
        return "proper" if shape == NAME else "unknown"
    return "unknown" if is_alone(message, 1, len(message.words), mention) else ""


def names_in(message: Message, context: Context, goal: Goal) -> list[Mention]:
    """Known values, and other texts of a shape that they have. With none known, any shape."""
    likeness = frozenset[str]().union(*map(_likeness, context.known))
    found, reached = [], 0
    for at, word in enumerate(message.words):
        if at < reached or word.form in (SIGN, ECHO):
            continue
        mention, shape = (
            (_known(message, at, goal), KNOWN)
            if word.form == KNOWN
            else _unknown(message, at, goal)
        )
        if mention is None:
            continue
        grade = (
            "known"
            if "known" in mention.traits
            else "like known"
            if shape == KNOWN
            else _graded(message, mention, shape, likeness, goal)
        )
        if grade:
            mention.traits.add(grade)
            beside = goal.neighbours(mention.key)
            if beside is None or grade in ("known", "like known", "coded") or "choice" in goal.cues:
                note_echo(message, mention, beside)
                found.append(mention)
            reached = mention.end
    return found
