"""A selector's *shape*: its text with a placeholder for each tag, id, class, value and position.

The host parses each shape once, so selectors that never repeat need no Python. No syntax is judged
here: a shape is valid just when its selector is.
"""

from simdom.engine.expressions.characters import is_digit, is_letter
from simdom.engine.expressions.lists import append, sorted_position
from simdom.engine.expressions.text import (
    APOSTROPHE,
    BACKSLASH,
    BAR,
    CLOSER,
    COMMA,
    EQUALS,
    MINUS,
    NUMBER_SIGN,
    OPENER,
    PARENTHESIS,
    POINT,
    QUOTE,
    ZERO,
    is_html_space,
    parse_digits,
)
from simdom.engine.expressions.urls import SLASH, UNDERSCORE
from simdom.engine.lookup.folding import COLON, STAR
from simdom.engine.lookup.keys import key_of
from simdom.engine.numba_support.intrinsics import copy, find_byte, part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import (
    EMPTY_LIST,
    NONE,
    bytes_of,
    length_of,
    new_text,
    subtext,
)

PLACEHOLDER = 0xE000  # the first; these are characters for private use
PLACEHOLDER_LEAD = 0xEE  # the first byte of each
END_OF_CALL, LETTER_C, LETTER_D, LETTER_L = b")cdl"
LONGEST_NESTING = len("matches")  # of the functions that take selectors


@leaf
def starts_name(byte: int) -> bool:
    return is_letter(byte) or byte == UNDERSCORE or byte >= 0x80


@leaf
def name_end(source: Bytes, position: int) -> int:
    while position < len(source) and (
        starts_name(source[position]) or is_digit(source[position]) or source[position] == MINUS
    ):
        position += 1
    return position


@leaf
def byte_at(source: Bytes, position: int) -> int:
    return source[position] if 0 <= position < len(source) else 0


@kernel
def may_match(m: Machine, label: int) -> bool:
    """False where each selector in it would start with a word that is no tag of the pack's."""
    source, start = bytes_of(m, label), 0
    while start < len(source):
        while is_html_space(byte_at(source, start)):
            start += 1
        end = name_end(source, start)
        after = byte_at(source, end)
        if after == BACKSLASH or after == BAR or after == SLASH:
            return True
        if start < end:
            if sorted_position(m, m.site.tags, key_of(part(source, start, end - start))) >= 0:
                return True
        elif after in (NUMBER_SIGN, POINT, OPENER, COLON, STAR):
            return True
        start = find_byte(source, COMMA, end, len(source)) + 1
    return False


@kernel
def is_plain_selector(source: Bytes) -> bool:
    """Whether it has no escape, comment, line break or placeholder."""
    for i in range(len(source)):
        byte = source[i]
        if byte == BACKSLASH or byte == PLACEHOLDER_LEAD or 10 <= byte <= 13:
            return False
        if byte == SLASH and byte_at(source, i + 1) == STAR:
            return False
    return True


@leaf
def takes_selectors(name: Bytes) -> bool:
    """Tells `not`, `has`, `is`, `where` and `matches` from `contains`, `dir`, `lang` and `nth-`."""
    return len(name) <= LONGEST_NESTING and name[0] | 32 not in (LETTER_C, LETTER_D, LETTER_L)


@outlined
def shape_of(m: Machine, selector: int) -> tuple[int, int]:
    """The shape, and the texts that its placeholders stand for. One that is not plain has None."""
    source = bytes_of(m, selector)
    if not is_plain_selector(source):
        return selector, NONE
    shape, texts = new_text(m, 3 * len(source)), EMPTY_LIST
    target, length, start, last, in_brackets, in_call = bytes_of(m, shape), 0, 0, 0, False, False
    while start < len(source):
        byte, end, before = source[start], name_end(source, start), byte_at(source, start - 1)
        is_name = starts_name(byte_at(source, start + (byte == MINUS)))
        if last == QUOTE:  # a string was opened, and this is what it holds
            end = find_byte(source, before, start, len(source))
            is_replaced = True
        elif start == end:
            end, is_replaced = start + 1, False
        elif in_call:
            is_whole = before == PARENTHESIS and byte_at(source, end) == END_OF_CALL
            is_replaced = is_whole and parse_digits(part(source, start, end - start)) != NONE
        elif before == NUMBER_SIGN or is_name:
            is_replaced = before != COLON and (not in_brackets or last == EQUALS)
            if byte_at(source, end) == PARENTHESIS:
                in_call = not takes_selectors(part(source, start, end - start))
        else:  # a number, or a stray hyphen: any is as wrong here as another
            target[length], length, start, last = ZERO, length + 1, end, ZERO
            continue
        if is_replaced:
            number = length_of(texts)
            texts = append(m, texts, subtext(selector, start, end))
            target[length], target[length + 1] = PLACEHOLDER_LEAD, 0x80 | number >> 6
            target[length + 2], length = 0x80 | number & 63, length + 3
            if last == QUOTE and end < len(source):
                target[length], length, end = before, length + 1, end + 1
            last = PLACEHOLDER_LEAD
        else:
            copy(target, length, part(source, start, end - start))
            length += end - start
            last = QUOTE if byte == APOSTROPHE else last if is_html_space(byte) else byte
            in_brackets = byte == OPENER or (in_brackets and byte != CLOSER)
            in_call = in_call and byte != END_OF_CALL
        start = end
    return subtext(shape, 0, length), texts
