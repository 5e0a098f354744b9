"""Text by its characters: listing them, telling their kinds, and matching patterns."""

from enum import IntFlag

from simdom.engine.codes import Question
from simdom.engine.expressions.text import LETTER_A, ZERO, characters, decode, find_text
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine, Region, spend
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    NONE,
    bytes_of,
    items_of,
    length_of,
    new_list,
    new_text,
    region_of,
    subtext,
)

RUN_SHIFT = 8  # among a pattern's classes, the longest run that matters lies above the stand-in


class Kind(IntFlag):
    DIGIT = 1
    LETTER = 2
    SIGN = 4  # any other in ASCII
    BEYOND_ASCII = 8


@leaf
def is_letter(byte: int) -> bool:
    return 0 <= (byte | 32) - LETTER_A < 26


@leaf
def is_digit(byte: int) -> bool:
    return 0 <= byte - ZERO <= 9


@outlined
def kinds_in(source: Bytes) -> int:
    kinds = 0
    for i in range(len(source)):
        other = Kind.SIGN if source[i] < 0x80 else Kind.BEYOND_ASCII
        kinds |= (
            Kind.LETTER if is_letter(source[i]) else Kind.DIGIT if is_digit(source[i]) else other
        )
    return kinds


@kernel
def is_all_of(source: Bytes, allowed: int) -> int:
    """Whether it has characters, all of these kinds. None if that turns on one beyond ASCII."""
    kinds = kinds_in(source)
    if kinds & ~allowed == Kind.BEYOND_ASCII:
        return NONE
    return int(kinds != 0 and kinds & ~allowed == 0)


@kernel
def each_character(m: Machine, text: int) -> int:
    source, start = bytes_of(m, text), 0
    result = new_list(m, characters(source))
    items = items_of(m, result)
    spend(m, 64 * len(items))
    for i in range(len(items)):
        end = decode(source, start)[1]
        items[i], start = subtext(text, start, end), end
    return result


@kernel
def index_in(m: Machine, text: int, piece: int) -> int:
    """How many characters come before the piece, or -1."""
    start = find_text(m, text, piece, 0) if length_of(piece) else 0
    return characters(bytes_of(m, subtext(text, 0, start))) if start > 0 else start


@kernel
def stand_in(m: Machine, text: int, classes: int) -> int:
    """A text that a pattern cannot tell from this one, and that stands for all such texts."""
    source, table = bytes_of(m, text), items_of(m, classes)
    result, length, run = new_text(m, len(source)), 0, 0
    target = bytes_of(m, result)
    for i in range(len(source)):
        entry = table[source[i]] if source[i] < len(table) else source[i]
        byte, longest = entry & (1 << RUN_SHIFT) - 1, entry >> RUN_SHIFT
        run = run + 1 if length and target[length - 1] == byte else 1
        if run <= longest or not longest:
            target[length], length = byte, length + 1
    return subtext(result, 0, length)


@outlined
def matches(m: Machine, pattern: int, text: int) -> int:
    """Whether all of the text fits, or None if the pattern is no pattern.

    RE2 is asked about a stand-in, so that one answer serves texts that never repeat.
    """
    spend(m, 256 + (length_of(text) >> 2))
    if region_of(pattern) == Region.IMAGE:
        text = stand_in(m, text, ask(m, Question.CLASSES, pattern, 0))
    return ask(m, Question.MATCHES, pattern, text)
