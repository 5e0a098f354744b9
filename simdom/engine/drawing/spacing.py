"""The line of white space between two inline elements, where an episode decides what they are."""

from simdom.engine.browser.elements import Spacing
from simdom.engine.drawing.quoting import TAB, need
from simdom.engine.expressions.text import NEWLINE
from simdom.engine.numba_support.intrinsics import store_word
from simdom.engine.numba_support.jit import outlined
from simdom.engine.state.machine import Machine

AFTER_OPEN_END = -1  # as `m.drawing.gap`, which is otherwise 0 or the depth of the line that is due
LINE = b"StaticText ''"
HEAD, TAIL, LENGTH = (
    int.from_bytes(LINE[:8], "little"),
    int.from_bytes(LINE[8:], "little"),
    len(LINE),
)


@outlined
def meet(m: Machine, met: int, position: int) -> int:
    """Gives the new end of the output."""
    out, gap = m.output, m.drawing.gap
    if met == Spacing.GAP:
        depth = 0
        while out[position - 1 - depth] == TAB:
            depth += 1
        m.drawing.gap = depth if gap else 0
        return position - 1 - depth
    m.drawing.gap = AFTER_OPEN_END if met == Spacing.OPEN_END else 0
    if met != Spacing.OPEN_START or gap <= 0:
        return position
    need(m, position, gap)
    for i in range(gap + 1):
        out[position + i] = TAB if i else NEWLINE
    store_word(out, position + gap + 1, HEAD)
    store_word(out, position + gap + 9, TAIL)
    return position + gap + 1 + LENGTH
