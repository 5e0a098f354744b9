"""Where on the page things are drawn: the element of a move, and what the evidence rests on."""

from simdom.engine.browser import page
from simdom.engine.browser.elements import Visibility
from simdom.engine.drawing.draw import draw
from simdom.engine.expressions import vm
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import CLOSER, OPENER, SPACE, ZERO, number_text
from simdom.engine.expressions.urls import COLON
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.element_ids import frame_of, root_id
from simdom.engine.state.machine import Machine
from simdom.engine.state.tables import row_key
from simdom.engine.state.values import EMPTY_LIST, NONE, bytes_of, items_of, length_of, pair

OFF_SCREEN, NEARBY, ON_SCREEN = 0, 1, 2
LONGEST_PREFIX = 12  # characters between a bracket and an id's number, as in `[ref=f1e`
ELEMENT = -1  # in place of a cell's tag


@kernel
def has_id(text: Bytes, digits: Bytes) -> bool:
    for start in range(1, len(text) - len(digits)):
        matched, after = 0, text[start + len(digits)]
        while matched < len(digits) and text[start + matched] == digits[matched]:
            matched += 1
        is_whole = matched == len(digits) and not 0 <= text[start - 1] - ZERO <= 9
        if is_whole and (after == CLOSER or after == SPACE or after == COLON):
            at = start - 1
            while at > max(start - LONGEST_PREFIX, 0) and text[at] > SPACE and text[at] != OPENER:
                at -= 1
            if text[at] == OPENER:
                return True
    return False


@kernel
def prominence(m: Machine, place: int) -> int:
    """How well the observation that was just made shows an element. A view may have no ids."""
    if place == NONE:
        return ON_SCREEN
    if page.instance_of(m, place).visibility & Visibility.CUT:
        return OFF_SCREEN
    element = page.id_of(m, place)
    digits = bytes_of(m, number_text(m, element - root_id(frame_of(element)), 0, False))
    text = part(m.output, m.cursor.start, m.cursor.end - m.cursor.start)
    return ON_SCREEN if has_id(text, digits) else NEARBY


@kernel
def cite(m: Machine, program: int) -> int:
    """Draw the whole page, and list what it has of the cells and elements that a program lists.

    Gives each cell's tag with its place in the output, and the elements' ids.
    """
    sought, cells, ids = vm.attempt(m, program), EMPTY_LIST, EMPTY_LIST
    m.tab.witnessed = -1  # or cells that have been seen would not be noted again
    m.cursor.end = draw(m, m.batch.view_number, 0)
    for i in range(0, 0 if sought == NONE else length_of(sought), 2):
        item, tag = items_of(m, sought)[i], items_of(m, sought)[i + 1]
        if tag == ELEMENT:
            ids = append(m, ids, page.id_of(m, item))
        elif item != NONE:
            key, column = row_key(tag >> 8, item), tag & 255
            for j in range(0, m.drawing.noted, 2):
                drawn = m.drawn_cells[j + 1]
                if drawn >> 8 == key and (column == 0 or drawn & 255 == column):
                    cells = append(m, cells, pair(m, drawn, m.drawn_cells[j]))
    return pair(m, cells, ids)
