"""Fixed text with ids in it, drawn by one copy in which the ids are then filled in.

A stencil is a list: its lowest and highest ordinal, its text with room for ids of each of `WIDTHS`,
and three words for each id: the bytes of fixed text before it, its ordinal, and the bytes after it.
"""

from simdom.engine.drawing.output import write_text
from simdom.engine.numba_support.intrinsics import store_word, trusted, wrapping_multiply
from simdom.engine.numba_support.jit import leaf
from simdom.engine.state.image import NUMERALS, DrawOp
from simdom.engine.state.machine import Machine, Region

NARROWEST = 2
WIDTHS = (2, 3, 4)  # digits
TEXTS, IDS = 2, 2 + len(WIDTHS)
UNFIT = -1


@leaf
def draw_stencil(m: Machine, draw_op: DrawOp, base: int, position: int) -> int:
    """Gives the end, or UNFIT unless all its ids are of one of those widths."""
    words, numerals, start = trusted(m.words[Region.IMAGE]), trusted(m.numerals), draw_op.slot
    if base < 0 or base + words[start + 1] >= NUMERALS:
        return UNFIT
    width = numerals[base + words[start]] >> 56
    if width < NARROWEST or width != numerals[base + words[start + 1]] >> 56:
        return UNFIT
    end = write_text(m, position, words[start + TEXTS + width - NARROWEST])
    for i in range(draw_op.jump):
        at = start + IDS + 3 * i
        digits = numerals[base + words[at + 1]] & 0xFFFFFFFF
        after = wrapping_multiply(words[at + 2], 1 << 8 * width)
        store_word(trusted(m.output), position + words[at] + i * width, digits | after)
    return end
