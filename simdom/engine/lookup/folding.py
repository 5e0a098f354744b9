"""Texts made alike before they are compared. Python folds each character outside ASCII, once."""

import unicodedata
from enum import IntEnum

from simdom.engine.codes import Question
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import SPACE, Letter, decode, join, letter, lowered, recased
from simdom.engine.lookup.keys import is_digit, is_letter
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    bytes_of,
    length_of,
    new_text,
    subtext,
)

COLON, STAR = b":*"
FIRST_IDEOGRAPH, LAST_IDEOGRAPH = 0x4E00, 0x9FFF  # these fold to themselves
HANGUL_ENDINGS = range(0x1160, 0x1200)  # the vowels and last consonants of a syllable


class Folding(IntEnum):
    LOWER = 0
    CASE = 1
    NAME = 2  # also of compatibility forms and of apostrophes


def fold(text: str, folding: int) -> str:
    if folding == Folding.NAME:
        return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return text.lower() if folding == Folding.LOWER else text.casefold()


def fold_character(point: int, folding: int) -> str | None:
    """None where it may combine with the character before it."""
    first = unicodedata.normalize("NFKD", chr(point))[0]
    combines = unicodedata.category(first).startswith("M") or ord(first) in HANGUL_ENDINGS
    return None if combines and folding == Folding.NAME else fold(chr(point), folding)


@outlined
def lower(m: Machine, text: int) -> int:
    result = recased(m, text, False)
    return ask(m, Question.FOLD, text, Folding.LOWER) if result == NONE else result


@outlined
def folded(m: Machine, text: int, folding: int) -> int:
    result, pieces, start, position = lowered(m, bytes_of(m, text)), EMPTY_LIST, 0, 0
    source = bytes_of(m, result)
    while position < len(source):
        point, after = decode(source, position)
        if point >= 0x80 and not FIRST_IDEOGRAPH <= point <= LAST_IDEOGRAPH:
            piece = ask(m, Question.FOLD_CHARACTER, point, folding)
            if piece == NONE:
                return ask(m, Question.FOLD, text, folding)
            pieces = append(m, append(m, pieces, subtext(result, start, position)), piece)
            start = after
        position = after
    if not start:
        return result
    return join(m, EMPTY_TEXT, append(m, pieces, subtext(result, start, position)))


@outlined
def squeezed(m: Machine, text: int, keeps_spaces: bool) -> int:
    """Its words, with one space between them or with none."""
    source, result = bytes_of(m, text), new_text(m, length_of(text))
    target, length, position, has_gap = bytes_of(m, result), 0, 0, False
    while position < len(source):
        point, after = decode(source, position)
        if letter(m.letters, point) & Letter.SPACE:
            has_gap = keeps_spaces and length > 0
        else:
            target[length] = SPACE
            length, has_gap = length + has_gap, False
            for i in range(position, after):
                target[length] = source[i]
                length += 1
        position = after
    return subtext(result, 0, length)


@leaf
def is_decoration(byte: int) -> bool:
    return byte == SPACE or byte == COLON or byte == STAR


@outlined
def folded_name(m: Machine, name: int) -> int:
    """Without its case, its kinds of space and quote, or the marks that end a label."""
    text = squeezed(m, folded(m, name, Folding.NAME), True)
    source, start, end = bytes_of(m, text), 0, length_of(text)
    while start < end and is_decoration(source[start]):
        start += 1
    while start < end and is_decoration(source[end - 1]):
        end -= 1
    return subtext(text, start, end)


@kernel
def squashed(m: Machine, text: int) -> int:
    """Without its case or any white space."""
    return folded(m, squeezed(m, text, False), Folding.CASE)


@leaf
def is_passed_over(byte: int) -> bool:
    return byte < 0x80 and not is_letter(byte) and not is_digit(byte)


@outlined
def may_open(text: Bytes, wanted: Bytes) -> bool:
    """False if its ASCII letters and digits show that it cannot start `wanted`, once folded."""
    position = 0
    for i in range(len(text)):
        if is_passed_over(text[i]):
            continue
        while position < len(wanted) and is_passed_over(wanted[position]):
            position += 1
        if text[i] >= 0x80 or (position < len(wanted) and wanted[position] >= 0x80):
            return True
        if position == len(wanted) or text[i] | 32 != wanted[position]:
            return False
        position += 1
    return True
