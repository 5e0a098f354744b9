"""Writing values into the output, and noting what they let be seen."""

from simdom.engine.codes import Fault
from simdom.engine.drawing.quoting import need
from simdom.engine.expressions.text import (
    POINT,
    write_number,
)
from simdom.engine.numba_support.intrinsics import splice, store_word, trusted
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.state.element_ids import BEFORE_A, FRAMED, LETTERS, frame_of, root_id
from simdom.engine.state.image import NUMERALS
from simdom.engine.state.machine import Machine, fail
from simdom.engine.state.values import (
    length_of,
    offset_of,
    region_of,
)


@leaf
def write_numeral(m: Machine, position: int, number: int) -> int:
    """Each is a small number's digits, with their count in the top byte. It fits in the slack."""
    digits = trusted(m.numerals)[number]
    store_word(trusted(m.output), position, digits)
    return position + (digits >> 56)


@leaf
def write_int(m: Machine, position: int, number: int) -> int:
    if not 0 <= number < NUMERALS:
        unlikely()
        return write_number(m.output, position, number, 0, False)
    return write_numeral(m, position, number)


@kernel
def write_letters(m: Machine, position: int, frame: int) -> int:
    if frame >= LETTERS:
        position = write_letters(m, position, frame // LETTERS)
    m.output[position] = BEFORE_A + frame % LETTERS
    return position + (frame > 0)


@leaf
def write_id(m: Machine, position: int, element: int) -> int:
    if 0 <= element < NUMERALS:
        return write_numeral(m, position, element)
    unlikely()
    if element >= FRAMED:
        position = write_letters(m, position, frame_of(element))
        element -= root_id(frame_of(element))
    return write_int(m, position, element)


@leaf
def write_money(m: Machine, position: int, cents: int) -> int:
    if cents < 0:
        unlikely()
        return write_number(m.output, position, cents, 2, False)
    position = write_int(m, position, cents // 100)
    store_word(m.output, position, POINT | (m.numerals[100 + cents % 100] & 0xFFFF00))
    return position + 3


@leaf
def write_text(m: Machine, position: int, text: int) -> int:
    need(m, position, length_of(text))
    splice(trusted(m.output), position, m.bytes[region_of(text)], offset_of(text), length_of(text))
    return position + length_of(text)


@leaf
def note_drawn(m: Machine, position: int, cell_tag: int) -> None:
    """Note where a cell was written or, with a negative `cell_tag`, where an instance starts."""
    count = m.drawing.noted
    if count + 2 > len(m.drawn_cells):
        fail(m, Fault.VALUE_TOO_LARGE if m.space.workspace_is_largest else Fault.WORKSPACE)
    cells = trusted(m.drawn_cells)
    cells[count], cells[count + 1] = position, cell_tag
    m.drawing.noted = count + 2
