"""WebArena's pruning of a drawn tree, which only the whole page can decide.

The drawing starts with PRUNE and the quoted title. Each later line has its tabs, and then a Mark.
`views/webarena_text.py` does the same in Python, for pages that no engine draws.
"""

from enum import IntEnum

from simdom.engine.drawing.output import write_int, write_text
from simdom.engine.drawing.quoting import TAB, need
from simdom.engine.drawing.tab_line import tab_line
from simdom.engine.expressions.text import (
    CLOSER,
    EACH_BYTE,
    NEWLINE,
    OPENER,
    SPACE,
    ZERO,
    parse_digits,
)
from simdom.engine.numba_support.intrinsics import (
    compare_bytes,
    copy,
    find_byte,
    load_word,
    part,
    splice,
    store_word,
    trailing_zeros,
    trusted,
    wrapping_multiply,
)
from simdom.engine.numba_support.jit import leaf, outlined
from simdom.engine.numba_support.lanes import LANES, find_pairs
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.element_ids import ID_SPAN, MOST_SPANS
from simdom.engine.state.machine import Machine

PRUNE = 1
TABS = TAB * EACH_BYTE
LINE_START = int.from_bytes(b"\n" + b"\t" * 7, "little")
TEXT_START = len("] StaticText '")  # from the end of the id
BLANK_TEXT = int.from_bytes(b"Text ' '", "little")
GROWTH = 16  # bytes that a line may gain by its id
MOST_LEVELS = 1024


class Mark(IntEnum):
    """Stands where a line's opening bracket will."""

    OWN = OPENER  # the line has its element's id
    TEXT = ord("+")  # the id is that of the element around it, and the line goes if it repeats
    PART = ord("*")  # the id is that of an element which has another line
    HOLDER = ord("?")  # as OWN, but it has no size, and so no line, unless something is inside
    PRUNED = ord("-")  # no line, and what is inside moves up a level
    DEEPER = ord(">")  # as OWN, but what is inside is drawn at its own depth
    SHALLOWER = ord("<")  # no line: the end of what is inside a DEEPER
    BLOCK_END = ord("$")  # no line: a text just before it loses its last space, as in layout


@leaf
def line_end(out: Bytes, position: int) -> int:
    """A newline stands after the drawing. Most lines end within the first two blocks."""
    while True:
        low = find_pairs(trusted(out), position, NEWLINE, 0, NEWLINE)
        high = find_pairs(trusted(out), position + LANES, NEWLINE, 0, NEWLINE)
        if low | high:
            return position + trailing_zeros(low | wrapping_multiply(high, 1 << LANES))
        position += 2 * LANES


@leaf
def after_tabs(out: Bytes, position: int) -> int:
    return position + trailing_zeros(~find_pairs(trusted(out), position, TAB, 0, TAB))


@leaf
def mark_place(out: Bytes, position: int) -> int:
    """Of the line whose newline is at `position`."""
    place = after_tabs(out, position + 1)
    while trusted(out)[place] == TAB:
        unlikely()
        place = after_tabs(out, place)
    return place


@leaf
def is_digit(byte: int) -> bool:
    return 0 <= byte - ZERO <= 9


@outlined
def is_in_id(out: Bytes, position: int) -> bool:
    while is_digit(out[position]):
        position -= 1
    return out[position] == OPENER and out[position - 1] < SPACE and is_digit(out[position + 1])


@leaf
def repeats(out: Bytes, text: Bytes, start: int, end: int) -> bool:
    """Whether the text stands between these places. Ids are arbitrary, so they do not count."""
    gap, first, last = len(text) - 1, text[0], text[len(text) - 1]
    for block in range(start, end - gap, LANES):
        found = find_pairs(trusted(out), block, first, gap, last)
        while found:
            at = block + trailing_zeros(found)
            if at + gap < end and not compare_bytes(part(out, at, gap), part(text, 0, gap)):
                if not is_digit(first) or not is_in_id(out, at):
                    return True
            found &= found - 1
    return False


@outlined
def holds_anything(out: Bytes, position: int, end: int, depth: int) -> bool:
    """Whether there is anything to see in the deeper lines from `position` on."""
    while position < end:
        place = mark_place(out, position)
        mark, after = out[place], line_end(out, place)
        is_end = mark == Mark.SHALLOWER or mark == Mark.BLOCK_END
        if not is_end and place - position - 1 <= depth:
            return False
        is_blank = mark == Mark.TEXT and load_word(out, after - 8) == BLANK_TEXT
        if not (is_blank or mark == Mark.PRUNED or mark == Mark.HOLDER or is_end):
            return True
        position = after
    return False


@leaf
def id_at(out: Bytes, start: int) -> tuple[int, int]:
    """The number that starts here, and where it ends. Up to four digits take no branch."""
    word = load_word(trusted(out), start) & 0xFFFFFFFFFF
    others = (word & 0x7070707070 ^ 0x3030303030) + 0x7070707070 & 0x8080808080
    if not others:
        unlikely()
        end = find_byte(out, CLOSER, start, len(out))
        return parse_digits(part(out, start, end - start)), end
    count = trailing_zeros(others) >> 3
    digits = (word & 0x0F0F0F0F) << 32 - 8 * count & 0xFFFFFFFF
    pairs = digits * 10 + (digits >> 8) & 0x00FF00FF
    return (pairs & 0xFF) * 100 + (pairs >> 16), start + count


@leaf
def move_notes(m: Machine, noted: int, end: int, low: int, high: int, is_unseen: bool) -> int:
    """Those of a line that ended at `end` and now runs from `low` to `high`. Gives the next."""
    notes = trusted(m.drawn_cells)
    while noted < m.drawing.noted and notes[noted] <= end:
        if is_unseen and notes[noted] < end and notes[noted + 1] > 0:
            notes[noted + 1] = 0
        notes[noted], noted = max(notes[noted] + high - end, min(low + 1, high)), noted + 2
    return noted


@outlined
def prune(m: Machine, start: int, end: int) -> int:
    """Write the pruned text after the drawing, and then move it to `start`. Gives the new end."""
    need(m, end, 0)
    out, ids = m.output, min(m.tab.next_id, ID_SPAN) + 1
    out[end] = NEWLINE
    position = line_end(out, start)
    tabs = tab_line(m, part(out, start + 1, position - start - 1))
    uses, levels = end + 8, end + 8 + 8 * ids  # by id; and by drawn depth, how deep it is shown
    top = levels + 8 * MOST_LEVELS
    need(m, top, 0)
    for at in range(uses, levels + 8, 8):
        store_word(trusted(out), at, 0)
    out[top] = NEWLINE
    written = write_text(m, top + 1, tabs) + 1
    out[written - 1], moved = NEWLINE, top - start
    noted = move_notes(m, 0, position, start, written - moved - 1, False)
    third = second = last = written  # where the last lines begin
    deepest = extra = 0
    fast, follows_text = trusted(out), False
    while position < end:
        place = mark_place(out, position)
        mark, after, before = int(fast[place]), line_end(out, place), written
        drawn_depth = place - position - 1
        depth = min(drawn_depth, deepest)
        level = load_word(fast, levels + 8 * depth)
        element, close = id_at(out, place + 1)
        is_unseen = False
        if mark == Mark.TEXT:
            text = part(out, close + TEXT_START, after - close - TEXT_START - 1)
            is_unseen = not len(text) or repeats(out, text, third, written)
            mark = Mark.PRUNED if is_unseen else mark
        elif mark == Mark.HOLDER and not holds_anything(out, after, end, drawn_depth):
            mark = Mark.PRUNED
        elif mark == Mark.BLOCK_END and follows_text and out[written - 2] == SPACE:
            out[written - 2], written = out[written - 1], written - 1
        is_shown = mark != Mark.PRUNED and mark != Mark.SHALLOWER and mark != Mark.BLOCK_END
        follows_text = mark == Mark.TEXT
        if is_shown:
            need(m, written, level + extra + after - close + GROWTH)
            third, second, last = second, last, written
            store_word(fast, written, LINE_START)
            store_word(fast, written + 8, TABS)
            for at in range(written + 16, written + 1 + level + extra, 8):
                store_word(fast, at, TABS)
            written += level + extra + 2
            fast[written - 1], counter = OPENER, uses + 8 * min(element, ids - 1)
            count = max(load_word(fast, counter), mark == Mark.PART)
            store_word(fast, counter, min(count + 1, MOST_SPANS))
            if mark == Mark.TEXT or mark == Mark.PART:
                element += ID_SPAN * count
            written = write_int(m, written, element)
            splice(fast, written, fast, close, after - close)
            written += after - close
        if mark == Mark.DEEPER or mark == Mark.SHALLOWER:
            extra = max(extra + (1 if is_shown else -1), 0)
        elif mark != Mark.BLOCK_END:
            deepest = min(depth + 1, MOST_LEVELS - 1)
            store_word(fast, levels + 8 * deepest, level + is_shown)
        noted = move_notes(m, noted, after, before - moved, written - moved, is_unseen)
        position = after
    copy(out, start, part(out, top, written - top))
    return written - moved
