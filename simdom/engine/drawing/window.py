"""The observation: the part of the drawn page that fits `max_chars`, and what it let be seen."""

from simdom.engine.browser.elements import Visibility
from simdom.engine.browser.page import instance_at
from simdom.engine.codes import Refusal
from simdom.engine.drawing.draw import draw
from simdom.engine.drawing.output import write_text
from simdom.engine.drawing.quoting import need
from simdom.engine.drawing.visible import unmark_outside
from simdom.engine.expressions.text import (
    BACKSLASH,
    CLOSER,
    NEWLINE,
    OPENER,
    characters,
    number_text,
    skip,
)
from simdom.engine.numba_support.intrinsics import copy, part, store_word
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.maps import map_add, map_get
from simdom.engine.state.values import NONE
from simdom.engine.wording import say

NOTE_ROOM = 50  # characters, for each of the two notes
SMALLEST_WINDOW = 200
ELLIPSIS = 0xA680E2  # its UTF-8, as a word


@kernel
def cut_in_line(text: Bytes, start: int, end: int) -> int:
    """Between two bracketed elements if it can be, and never between a backslash and its sign."""
    for cut in range(end, start + 1, -1):
        if text[cut] == OPENER and text[cut - 1] == CLOSER:
            return cut
    backslashes = 0
    while end - backslashes > start and text[end - backslashes - 1] == BACKSLASH:
        backslashes += 1
    return end - backslashes % 2


@kernel
def window_end(text: Bytes, start: int, limit: int) -> int:
    """Where the window that begins at `start` ends: at a line's end, unless one line fills it."""
    limit -= NOTE_ROOM if start else 0
    if skip(text, start, limit) == len(text):
        return len(text)
    end = cut = skip(text, start, limit - NOTE_ROOM)
    while cut > start and text[cut] != NEWLINE:
        cut -= 1
    return cut if cut > start else cut_in_line(text, start, end)


@kernel
def cut_note(m: Machine, refusal: int, cut: Bytes) -> int:
    lines = 1
    for i in range(1, len(cut)):
        lines += cut[i] == NEWLINE
    return say(m, refusal, number_text(m, lines, 0, False), NONE, NONE)


@kernel
def see(m: Machine, row: int, bits: int) -> None:
    if row:
        m.episode.seen = map_add(m, Region.EPISODE, m.episode.seen, row, bits)


@kernel
def mark_seen(m: Machine, start: int, end: int) -> None:
    """Mark as seen what was drawn between these places of the output."""
    episode, instance, row, bits = m.episode, 0, 0, 0
    m.drawing.more_below = False
    for i in range(0, m.drawing.noted, 2):
        position, cell_tag = m.drawn_cells[i], m.drawn_cells[i + 1]
        if cell_tag < 0:
            if instance and position <= start:
                instance_at(m, instance).visibility |= Visibility.CUT
            instance = -cell_tag
            instance_at(m, instance).visibility &= ~Visibility.CUT
            if position >= end:
                instance_at(m, instance).visibility |= Visibility.CUT
        elif start <= position <= end:
            if cell_tag >> 8 != row:
                see(m, row, bits)
                row, bits = cell_tag >> 8, 1
            bits |= 1 << (cell_tag & 255)
        elif position > end:
            see(m, row, bits)
            row = 0
            known = map_get(m.words[Region.EPISODE], episode.seen, cell_tag >> 8)
            m.drawing.more_below |= not known >> (cell_tag & 255) & 1
    see(m, row, bits)


@kernel
def observe(m: Machine) -> None:
    """Leave the observation in the output, from `m.cursor.start` to `m.cursor.end`."""
    out, limit = m.output, m.options.max_chars
    m.cursor.end = draw(m, m.batch.view_number, 0)
    m.cursor.start = 1  # every line is drawn after a newline
    text = part(out, m.cursor.start, m.cursor.end - m.cursor.start)
    if not limit or len(text) <= limit or characters(text) <= limit:
        m.tab.scroll, m.tab.witnessed = 0, m.episode.layouts
        mark_seen(m, -1, m.cursor.end + 1)
        return
    if m.options.marks_window:
        mark_seen(m, -1, m.cursor.end + 1)
        m.cursor.end = unmark_outside(m, m.cursor.end)
        return
    low, high, scroll = 0, window_end(text, 0, limit), 0
    while scroll < m.tab.scroll and high < len(text):
        low, high, scroll = high, window_end(text, high, limit), scroll + 1
    m.tab.scroll = scroll
    mark_seen(m, m.cursor.start + low if low else -1, m.cursor.start + high)
    position = m.cursor.end
    if low:
        above = cut_note(m, Refusal.LINES_ABOVE, part(text, 0, low))
        position = write_text(m, position, above)
        if text[low] != NEWLINE:  # the rest of a line must not look like the start of one
            store_word(out, position, NEWLINE | ELLIPSIS << 8)
            position += 4
    need(m, position, high - low)
    copy(out, position, part(text, low, high - low))
    position += high - low
    if high < len(text):
        below = cut_note(m, Refusal.LINES_BELOW, part(text, high, len(text) - high))
        out[position] = NEWLINE
        position = write_text(m, position + 1, below)
    copy(out, m.cursor.start, part(out, m.cursor.end, position - m.cursor.end))
    m.cursor.end = m.cursor.start + position - m.cursor.end
