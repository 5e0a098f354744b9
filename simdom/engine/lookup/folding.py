"""Texts made alike before they are compared."""

from simdom.engine.expressions.casing import Casing, recased
from simdom.engine.expressions.characters import is_digit, is_letter
from simdom.engine.expressions.text import SPACE, Letter, decode, letter
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import (
    bytes_of,
    length_of,
    new_text,
    subtext,
)

COLON, STAR = b":*"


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
    text = squeezed(m, recased(m, name, Casing.NAME), True)
    source, start, end = bytes_of(m, text), 0, length_of(text)
    while start < end and is_decoration(source[start]):
        start += 1
    while start < end and is_decoration(source[end - 1]):
        end -= 1
    return subtext(text, start, end)


@kernel
def squashed(m: Machine, text: int) -> int:
    """Without its case or any white space."""
    return recased(m, squeezed(m, text, False), Casing.FOLDED)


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
