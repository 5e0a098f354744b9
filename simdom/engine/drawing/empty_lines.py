"""Taking the empty lines out of a drawn page, for a view that breaks lines wherever it may."""

from simdom.engine.expressions.text import NEWLINE
from simdom.engine.numba_support.intrinsics import copy, part
from simdom.engine.numba_support.jit import leaf, outlined
from simdom.engine.numba_support.lanes import LANES, find_pairs
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine

FORM_FEED = 12  # such a view starts with one, in place of a newline


@leaf
def next_gap(out: Bytes, position: int, end: int) -> int:
    """The place of the next newline that follows another, or else `end`."""
    while position < end and not find_pairs(out, position, NEWLINE, 1, NEWLINE):
        position += LANES
    while position < end and (out[position] != NEWLINE or out[position + 1] != NEWLINE):
        position += 1
    return min(position + 1, end)


@outlined
def close_gaps(m: Machine, start: int, end: int) -> int:
    """What was noted as seen moves with its text. Gives the new end."""
    out, low, position, noted = m.output, start, start, 0
    out[start] = NEWLINE
    while low < end:
        high = after = next_gap(out, low, end)
        while after < end and out[after] == NEWLINE:
            after += 1
        copy(out, position, part(out, low, high - low))
        while noted < m.drawing.noted and m.drawn_cells[noted] <= after:
            place = position + min(m.drawn_cells[noted], high) - low
            if m.drawn_cells[noted + 1] < 0 and place > start and out[place - 1] == NEWLINE:
                place -= 1  # an instance that starts a line starts at its newline
            m.drawn_cells[noted], noted = place, noted + 2
        position, low = position + high - low, after
    return position - (position > start + 1 and out[position - 1] == NEWLINE)
