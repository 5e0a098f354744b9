"""The observation: the part of the drawn page that fits `max_chars`, and what it let be seen."""

from simdom.engine.browser.elements import Standing
from simdom.engine.browser.page import instance_at
from simdom.engine.codes import Question, Refusal
from simdom.engine.drawing.draw import draw
from simdom.engine.drawing.output import write_text
from simdom.engine.drawing.quoting import need
from simdom.engine.expressions.text import BACKSLASH, CLOSER, NEWLINE, OPENER, characters, skip
from simdom.engine.numba_support.intrinsics import copy, part, store_word
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.maps import map_add, map_get
from simdom.engine.state.memo import ask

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
def lines_in(text: Bytes, start: int, end: int) -> int:
    count = 1
    for i in range(start + 1, end):
        count += text[i] == NEWLINE
    return count


@kernel
def record_sights(m: Machine, start: int, end: int) -> None:
    """Mark as seen what was drawn between these places of the output."""
    episode, instance = m.episode, 0
    m.work.more_below = False
    for i in range(0, m.work.sights, 2):
        position, sight = m.sights[i], m.sights[i + 1]
        if sight < 0:
            if instance and position <= start:
                instance_at(m, instance).standing |= Standing.CUT
            instance = -sight
            instance_at(m, instance).standing &= ~Standing.CUT
            if position >= end:
                instance_at(m, instance).standing |= Standing.CUT
        elif start <= position <= end:
            bits = 1 | 1 << (sight & 255)
            episode.seen = map_add(m, Region.EPISODE, episode.seen, sight >> 8, bits)
        elif position > end:
            known = map_get(m.words[Region.EPISODE], episode.seen, sight >> 8)
            m.work.more_below |= not known >> (sight & 255) & 1


@kernel
def observe(m: Machine) -> None:
    """Leave the observation in the output, from `work.start` to `work.end`."""
    work, out, limit = m.work, m.output, m.options.max_chars
    work.end = draw(m, work.shown, work.output)
    work.start = work.output + 1  # every line is drawn after a newline
    text = part(out, work.start, work.end - work.start)
    if not limit or len(text) <= limit or characters(text) <= limit:
        m.tab.scroll, m.tab.witnessed = 0, m.episode.layouts
        record_sights(m, work.output - 1, work.end + 1)
        return
    low, high, scroll = 0, window_end(text, 0, limit), 0
    while scroll < m.tab.scroll and high < len(text):
        low, high, scroll = high, window_end(text, high, limit), scroll + 1
    m.tab.scroll = scroll
    record_sights(m, work.start + low if low else work.output - 1, work.start + high)
    work.more_below |= high < len(text) and m.tasks[m.episode.task].latches != 0
    position = work.end
    if low:
        above = ask(m, Question.WORDS, Refusal.LINES_ABOVE, lines_in(text, 0, low))
        position = write_text(m, position, above)
        if text[low] != NEWLINE:  # the rest of a line must not look like the start of one
            store_word(out, position, NEWLINE | ELLIPSIS << 8)
            position += 4
    need(m, position, high - low)
    copy(out, position, part(text, low, high - low))
    position += high - low
    if high < len(text):
        below = ask(m, Question.WORDS, Refusal.LINES_BELOW, lines_in(text, high, len(text)))
        out[position] = NEWLINE
        position = write_text(m, position + 1, below)
    copy(out, work.start, part(out, work.end, position - work.end))
    work.end = work.start + position - work.end
