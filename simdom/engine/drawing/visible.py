"""A window that cuts nothing: the lines outside it only lose their mark `visible`.

The text here is the whole drawn page, in which every line starts with a newline.
"""

from simdom.engine.drawing.draw import draw
from simdom.engine.drawing.output import write_id
from simdom.engine.drawing.quoting import TAB
from simdom.engine.expressions.text import (
    APOSTROPHE,
    BACKSLASH,
    CLOSER,
    NEWLINE,
    OPENER,
    QUOTE,
    skip,
)
from simdom.engine.numba_support.intrinsics import copy, find_byte, load_word, part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine

COMMA, VISIBLE, MARK_LENGTH = ord(","), int.from_bytes(b" visible", "little"), len(", visible")


@leaf
def line_end(text: Bytes, start: int) -> int:
    return find_byte(text, NEWLINE, start + 1, len(text))


@kernel
def last_line_end(text: Bytes, start: int, limit: int) -> int:
    """A window has whole lines, and at least one."""
    end = skip(text, start, limit + 1)
    while start < end < len(text) and text[end] != NEWLINE:
        end -= 1
    return end if end > start else line_end(text, start)


@kernel
def window_start(m: Machine, text: Bytes) -> int:
    """It stops the tab from being scrolled past the last window."""
    low, high, scroll = 0, last_line_end(text, 0, m.options.max_chars), 0
    while scroll < m.tab.scroll and high < len(text):
        low, high, scroll = high, last_line_end(text, high, m.options.max_chars), scroll + 1
    m.tab.scroll = scroll
    return low


@kernel
def find_mark(text: Bytes, start: int, end: int) -> int:
    """Its place in a line, or else `end`. A page's own text is in quotes, and is passed over."""
    quote = 0
    while start + MARK_LENGTH <= end:
        byte = text[start]
        if quote:
            start += byte == BACKSLASH
            quote = 0 if byte == quote else quote
        elif byte == APOSTROPHE or byte == QUOTE:
            quote = byte
        elif byte == COMMA and load_word(text, start + 1) == VISIBLE:
            return start
        start += 1
    return end


@outlined
def unmark_outside(m: Machine, end: int) -> int:
    """Of the page that is drawn up to `end`. Gives the new end."""
    text = part(m.output, 0, end)
    low = window_start(m, text)
    high, start, position = last_line_end(text, low, m.options.max_chars), 0, 0
    while start < end:
        after = high if start == low else line_end(text, start)
        mark = after if start == low else find_mark(text, start, after)
        copy(text, position, part(text, start, mark - start))
        position, rest = position + mark - start, min(mark + MARK_LENGTH, after)
        copy(text, position, part(text, rest, after - rest))
        position, start = position + after - rest, after
    return position


@kernel
def has_label(text: Bytes, start: int, label: Bytes) -> bool:
    """Whether the line at `start` has this after its indentation."""
    start += 1
    while start < len(text) and text[start] == TAB:
        start += 1
    for i in range(len(label)):
        if start + i >= len(text) or text[start + i] != label[i]:
            return False
    return True


@outlined
def way_to_element(m: Machine, element: int) -> int:
    """1 or -1 if scrolling down or up would make it visible. 0 if it is, or could never be."""
    end = draw(m, m.batch.view_number, 0)
    closer = write_id(m, end + 1, element)
    m.output[end], m.output[closer] = OPENER, CLOSER
    text, label = part(m.output, 0, end), part(m.output, end, closer + 1 - end)
    low, start, way = window_start(m, text), 0, 0
    high = last_line_end(text, low, m.options.max_chars)
    while start < end:
        after = line_end(text, start)
        if has_label(text, start, label) and find_mark(text, start, after) < after:
            if low <= start < high:
                return 0
            way = -1 if start < low else 1
        start = after
    return way
