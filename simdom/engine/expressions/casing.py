"""Changing the case of text. Python changes each character outside ASCII, once."""

import unicodedata
from enum import IntEnum

from simdom.engine.codes import Question
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import (
    LETTER_A,
    LETTER_Z,
    Letter,
    characters,
    decode,
    join,
    letter,
    lowered,
)
from simdom.engine.numba_support.jit import outlined
from simdom.engine.state.machine import Machine
from simdom.engine.state.memo import ask
from simdom.engine.state.values import EMPTY_LIST, EMPTY_TEXT, NONE, bytes_of, subtext

FIRST_IDEOGRAPH, LAST_IDEOGRAPH = 0x4E00, 0x9FFF  # these have no other form
HANGUL_ENDINGS = range(0x1160, 0x1200)  # the vowels and last consonants of a syllable


class Casing(IntEnum):
    LOWER = 0
    UPPER = 1
    FOLDED = 2
    NAME = 3  # folded, and so are its compatibility forms and its apostrophes


def recase(text: str, casing: int) -> str:
    if casing == Casing.NAME:
        return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return (str.lower, str.upper, str.casefold)[casing](text)


def recase_character(point: int, casing: int) -> str | None:
    """None where that depends on its neighbours: it may combine with one, or be a final sigma."""
    first = unicodedata.normalize("NFKD", chr(point))[0]
    combines = unicodedata.category(first).startswith("M") or ord(first) in HANGUL_ENDINGS
    depends = combines if casing == Casing.NAME else casing == Casing.LOWER and chr(point) == "Σ"
    return None if depends else recase(chr(point), casing)


@outlined
def recased(m: Machine, text: int, casing: int) -> int:
    result, pieces, start = lowered(m, bytes_of(m, text)), EMPTY_LIST, 0
    source = bytes_of(m, result)
    for i in range(len(source) * (casing == Casing.UPPER)):
        source[i] -= 32 * (LETTER_A <= source[i] <= LETTER_Z)
    position = len(source) if characters(source) == len(source) else 0
    while position < len(source):
        point, after = decode(source, position)
        stays = point < 0x80 or FIRST_IDEOGRAPH <= point <= LAST_IDEOGRAPH
        if not (stays or (casing <= Casing.UPPER and letter(m.letters, point) & Letter.CASELESS)):
            piece = ask(m, Question.RECASE_CHARACTER, point, casing)
            if piece == NONE:
                return ask(m, Question.RECASE, text, casing)
            pieces = append(m, append(m, pieces, subtext(result, start, position)), piece)
            start = after
        position = after
    if not start:
        return result
    return join(m, EMPTY_TEXT, append(m, pieces, subtext(result, start, position)))
