"""Cutting text as Python's `split`, `splitlines` and `strip` do. The pieces are not copied."""

from enum import IntEnum

from simdom.engine.codes import Fault
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import (
    NEWLINE,
    Letter,
    decode,
    find_text,
    has_text,
    letter,
    starts_character,
)
from simdom.engine.numba_support.intrinsics import trailing_zeros
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.lanes import LANES, lanes_between
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine, fail, spend
from simdom.engine.state.values import (
    EMPTY_LIST,
    NONE,
    bytes_of,
    length_of,
    offset_of,
    region_of,
    subtext,
)

RETURN = ord("\r")


class Side(IntEnum):
    LEFT = 1
    RIGHT = 2
    BOTH = 3


@leaf
def is_among(m: Machine, text: int, start: int, characters: int) -> bool:
    """Whether the character at `start` is one of these or, for None, white space."""
    point, end = decode(bytes_of(m, text), start)
    if characters == NONE:
        return letter(m.letters, point) & Letter.SPACE != 0
    return has_text(m, characters, subtext(text, start, end))


@kernel
def trim(m: Machine, text: int, characters: int, sides: int) -> int:
    source, start, end = bytes_of(m, text), 0, length_of(text)
    while sides & Side.LEFT and start < end and is_among(m, text, start, characters):
        spend(m, 1 + (0 if characters == NONE else length_of(characters) >> 5))
        start = decode(source, start)[1]
    while sides & Side.RIGHT and start < end:
        spend(m, 1 + (0 if characters == NONE else length_of(characters) >> 5))
        last = end - 1
        while not starts_character(source[last]):
            last -= 1
        if not is_among(m, text, last, characters):
            break
        end = last
    return text if end - start == length_of(text) else subtext(text, start, end)


@kernel
def split_words(m: Machine, text: int, most: int) -> int:
    words, rest = EMPTY_LIST, trim(m, text, NONE, Side.LEFT)
    while length_of(rest):
        end = length_of(rest) if length_of(words) == most else 0
        while end < length_of(rest) and not is_among(m, rest, end, NONE):
            end = decode(bytes_of(m, rest), end)[1]
        words = append(m, words, subtext(rest, 0, end))
        rest = trim(m, subtext(rest, end, length_of(rest)), NONE, Side.LEFT)
    return words


@kernel
def split(m: Machine, text: int, separator: int, most: int) -> int:
    """At most `most` times, unless that is negative."""
    if separator == NONE:
        return split_words(m, text, most)
    if not length_of(separator):
        fail(m, Fault.BAD_ARGUMENT)
    pieces, start = EMPTY_LIST, 0
    while length_of(pieces) != most:
        found = find_text(m, text, separator, start)
        if found < 0:
            break
        spend(m, 1)
        pieces, start = append(m, pieces, subtext(text, start, found)), found + length_of(separator)
    return append(m, pieces, subtext(text, start, length_of(text)) if start else text)


@leaf
def ends_line(point: int) -> bool:
    return (
        NEWLINE <= point <= RETURN or 0x1C <= point <= 0x1E or point == 0x85 or point >> 1 == 0x1014
    )


@leaf
def next_break(source: Bytes, position: int, end: int) -> int:
    """The next character that starts as those that end lines do, or else `end`."""
    while position < end:
        found = lanes_between(source, position, NEWLINE, 0x1E)
        found |= lanes_between(source, position, 0xC2, 0xE2)
        if found:
            return min(position + trailing_zeros(found), end)
        position += LANES
    return end


@kernel
def split_lines(m: Machine, text: int) -> int:
    source, first, lines = m.bytes[region_of(text)], offset_of(text), EMPTY_LIST
    start, end = first, first + length_of(text)
    position = next_break(source, start, end)
    while position < end:
        point, after = decode(source, position)
        if ends_line(point):
            after += point == RETURN and after < end and source[after] == NEWLINE
            lines, start = append(m, lines, subtext(text, start - first, position - first)), after
        position = next_break(source, after, end)
    return append(m, lines, subtext(text, start - first, end - first)) if start < end else lines
