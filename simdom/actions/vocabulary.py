"""The table of actions and the words around it as arrays, and the kernels that look them up."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np

from simdom.actions.action_table import FORMS, Slot, syntaxes, value_parameter
from simdom.actions.characters import LOWER, Char, classes, is_blank, is_digit, is_letter, peek
from simdom.actions.families import CallSyntax, marks
from simdom.actions.parser_memory import Formal, Mark, Phrase, Reader, Signature, Term
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.verbs import Target

BUCKETS = 512


class Word(IntEnum):
    """The words that kernels know by name, each spelt as its name. Ranges of them are tested."""

    OTHER = 0
    TRUE = 1
    FALSE = 2
    NONE = 3
    NULL = 4
    UP = 5
    DOWN = 6
    LEFT = 7
    RIGHT = 8
    VALUE = 9
    TEXT = 10
    NAME = 11
    ACTION_TYPE = 12
    ACTIONS = 13
    ACTION = 14  # from here, the tags that hold an action
    ANSWER = 15
    TOOL_CALL = 16
    THINK = 17  # from here, the tags that hold reasoning
    THINKING = 18
    THOUGHT = 19
    REASONING = 20
    PLAN = 21
    MEMORY = 22
    ARGUMENTS = 23  # from here, the keys under which a tool call puts its arguments
    ARGS = 24
    PARAMETERS = 25
    STRING = 26
    ID = 27


class Cue(IntEnum):
    """What the words before an action say about it."""

    NONE = 0
    RECALLS = 1
    ANNOUNCES = 2
    LABELS = 3  # announces, if it starts a sentence and a colon follows


TARGET_KEYWORDS = {
    "element": Target.ANY,
    "element_id": Target.ANY,
    "id": Target.ANY,
    "bid": Target.ANY,
    "element_name": Target.NAME,
    "name": Target.NAME,
    "element_selector": Target.SELECTOR,
    "selector": Target.SELECTOR,
    "element_text": Target.TEXT,
}

_CUES = {
    Cue.RECALLS: ("previous action", "previous actions", "last action", "上一个动作："),
    Cue.ANNOUNCES: (
        "i will perform is", "next action is", "my action is", "action will be",
        "next action should be", "will perform the following action", "动作：",
    ),
    Cue.LABELS: ("action", "actions", "next action", "final action", "my action", "my next action"),
}  # fmt: skip

WORDS = tuple(
    dict.fromkeys(
        [
            "",
            *(word.name.lower() for word in Word if word),
            *TARGET_KEYWORDS,
            *(form.name for form in FORMS),
            *(parameter.keyword for form in FORMS for parameter in form.parameters),
        ]
    )
)


@cache
def tables(dialect: str) -> dict[str, Any]:
    """The fields of a Reader that describe a dialect."""
    forms = [form for form in FORMS if syntaxes(form, dialect)]
    names = [form.name for form in forms]

    def first_named(name: str, start: int = 0) -> int:
        return names.index(name, start) if name in names[start:] else -1

    signatures = []
    formals: list[tuple[int, int]] = []
    for index, form in enumerate(forms):
        required = sum(p.required << place for place, p in enumerate(form.parameters))
        value = value_parameter(form)
        signatures.append((
            WORDS.index(form.name), syntaxes(form, dialect), form.verb, form.number,
            len(formals), len(form.parameters), required,
            form.parameters.index(value) if value else -1, first_named(form.name, index + 1),
        ))  # fmt: skip
        formals += [(WORDS.index(p.keyword), p.slot) for p in form.parameters]

    spellings = bytearray()

    def spell(text: str) -> tuple[int, int]:
        start = len(spellings)
        spellings.extend(text.encode())
        return start, len(spellings) - start

    actions = {form.name for form in FORMS}
    lists = {p.keyword for form in FORMS for p in form.parameters if p.slot == Slot.TEXTS}
    terms = [
        (*spell(w), TARGET_KEYWORDS.get(w, 0), first_named(w), w in actions, w in lists)
        for w in WORDS
    ]
    marked = [_mark(spell, *mark) for mark in marks()]
    phrases = [(*spell(phrase), cue) for cue, group in _CUES.items() for phrase in group]
    return {
        "classes": classes(),
        "spellings": np.frombuffer(spellings, np.uint8),
        "buckets": _buckets(),
        "terms": np.array(terms, Term.dtype),
        "phrases": np.array(phrases, Phrase.dtype),
        "marks": np.array(marked, Mark.dtype),
        "mark_starts": _mark_starts(),
        "signatures": np.array(signatures, Signature.dtype),
        "formals": np.array(formals, Formal.dtype),
    }


def _mark(
    spell: Callable[[str], tuple[int, int]], opener: str, role: int, more: str | CallSyntax
) -> tuple[int, ...]:
    call = CallSyntax((), "", end=more) if isinstance(more, str) else more
    texts = opener, call.name_end, call.key, call.value, call.value_end, call.end
    return role, *(start << 8 | length for start, length in map(spell, texts)), call.pads


def _mark_starts() -> np.ndarray:
    starts = np.zeros(1 << 16, np.uint8)
    starts[[int.from_bytes(text.encode()[:2], "big") for text, *_ in marks()]] = 1
    return starts


def _buckets() -> np.ndarray:
    buckets = np.zeros(BUCKETS, np.int64)
    for index, word in enumerate(WORDS[1:], 1):
        bucket = first_bucket(word.encode())  # type: ignore[arg-type]
        while buckets[bucket]:
            bucket = (bucket + 1) % BUCKETS
        buckets[bucket] = index
    return buckets


@kernel
def first_bucket(word: Bytes) -> int:
    return (len(word) * 67 + (word[0] | LOWER) * 13 + (word[len(word) - 1] | LOWER)) % BUCKETS


@kernel
def is_spelt(given: Bytes, known: Bytes, any_case: bool) -> bool:
    if len(given) != len(known):
        return False
    for at in range(len(given)):
        byte = given[at]
        if byte != known[at] and not (any_case and is_letter(byte) and byte | LOWER == known[at]):
            return False
    return True


@kernel
def find_word(reader: Reader, given: Bytes, any_case: bool) -> int:
    """The place of a word in WORDS, or else Word.OTHER."""
    if len(given) == 0:
        return Word.OTHER
    bucket = first_bucket(given)
    while reader.buckets[bucket]:
        term = reader.terms[reader.buckets[bucket]]
        if is_spelt(given, part(reader.spellings, term.start, term.length), any_case):
            break
        bucket = (bucket + 1) % BUCKETS
    return reader.buckets[bucket]


@kernel
def cue_before(reader: Reader, source: Bytes, prose_end: int) -> int:
    """What the prose that stops at `prose_end` says of an action that follows it."""
    end = prose_end
    while end and (is_blank(source[end - 1]) or source[end - 1] == Char.STAR):
        end -= 1
    while end and (is_digit(source[end - 1]) or source[end - 1] == Char.SPACE):  # "Action 3:"
        end -= 1
    for index in range(len(reader.phrases) if end else 0):
        phrase = reader.phrases[index]
        start, known = end - phrase.length, part(reader.spellings, phrase.start, phrase.length)
        if start < 0 or not is_spelt(part(source, start, phrase.length), known, True):
            continue
        if phrase.cue != Cue.LABELS:
            return phrase.cue
        before = peek(source, start - 2 if peek(source, start - 1) == Char.SPACE else start - 1)
        if peek(source, prose_end) == Char.COLON and not is_letter(before):
            return Cue.ANNOUNCES
    return Cue.NONE
