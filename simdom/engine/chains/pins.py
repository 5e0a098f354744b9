"""Drawing a template's variables until they give a chain's user, or the answer that it uses."""

from simdom.engine.chains import parts
from simdom.engine.codes import Fault
from simdom.engine.expressions.instructions import Redraw
from simdom.engine.numba_support.jit import kernel, outlined
from simdom.engine.state.machine import Machine, Region, fail
from simdom.engine.state.tables import values_of
from simdom.engine.state.values import NONE, equal

TRIES_A_CHOICE = 3  # after which the value is taken not to be among a variable's choices
RESTART = 8  # the misses that drawing all the variables counts for
PIN_WORDS = parts.Pin.words


@kernel
def followed(m: Machine, row: int, column: int) -> int:
    if column < 0 or row == NONE:
        return row
    return values_of(m, m.columns[column].table, row)[m.columns[column].offset]


@kernel
def pinned_value(m: Machine, offset: int) -> int:
    """What the pin at this offset leads to now."""
    pin = parts.Pin(m.words[Region.EPISODE], offset)
    return followed(
        m, followed(m, parts.variable_words(m)[pin.variable - 1], pin.first), pin.second
    )


@kernel
def is_met(m: Machine, offset: int) -> bool:
    pin = parts.Pin(m.words[Region.EPISODE], offset)
    return not pin.variable or pin.value == NONE or equal(m, pinned_value(m, offset), pin.value)


@outlined
def redraw(m: Machine, word: int) -> int:
    """Gives the Redraw for the variable that has just been drawn into this word."""
    start = parts.place_of(m, m.episode.part)
    choices, m.interpreter.choices = m.interpreter.choices, 0
    for offset in range(start + parts.USER_PIN, start + parts.HEADER, PIN_WORDS):
        pin = parts.Pin(m.words[Region.EPISODE], offset)
        is_its_own = pin.variable - 1 == word - m.site.template_variables
        if is_its_own and not is_met(m, offset):
            pin.patience, pin.misses = pin.patience - 1, pin.misses + 1
            if pin.patience <= 0:
                fail(m, Fault.NO_DRAW_IN_THE_SPLIT)
            if pin.misses < TRIES_A_CHOICE * choices:
                return Redraw.VARIABLE
            pin.patience, pin.misses = pin.patience - RESTART, 0
            return Redraw.ALL
        if is_its_own:
            pin.misses = 0
    return Redraw.NOTHING
