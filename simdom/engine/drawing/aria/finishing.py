"""Putting the snapshot in the place of its tokens: in an episode's output, or for `observe`."""

import numpy as np

from simdom.engine.drawing.aria.lines import ROOM, write_lines
from simdom.engine.drawing.aria.pruning import FULL, SIZE, prune
from simdom.engine.drawing.aria.tokens import MARK, Token
from simdom.engine.drawing.quoting import need
from simdom.engine.expressions.text import NEWLINE
from simdom.engine.numba_support.intrinsics import STRIDE, copy, part, trusted
from simdom.engine.numba_support.jit import outlined
from simdom.engine.state.machine import SPARE, Machine, Region, allocate


@outlined
def finish(m: Machine, start: int, end: int) -> int:
    """What was noted as seen moves with its text. Gives the new end."""
    out, words, used = m.output, m.words[Region.TEMP], m.tops[Region.TEMP]
    need(m, end, ROOM)
    out[end], out[end + 1] = MARK, Token.END
    allocate(m, Region.TEMP, SIZE)
    m.tops[Region.TEMP] = used
    nodes = part(words, used, len(words) - SPARE - used)
    size = prune(out, start + 1, trusted(nodes))
    if size == FULL:
        allocate(m, Region.TEMP, len(words))  # which fails, and so asks for a larger workspace
    notes, first = part(m.drawn_cells, 0, m.drawing.noted), end + STRIDE
    last = write_lines(out, first, trusted(part(nodes, 0, size)), notes)
    need(m, len(out) if last == FULL else last, 0)
    for i in range(0, len(notes), 2):
        notes[i] = notes[i] - (first - start) if notes[i + 1] else 0
    out[start] = NEWLINE
    copy(out, start, part(out, first, last - first))
    return start + max(last - first, 1)


def finished(tokens: bytes) -> str:
    """The same kernels, as plain Python."""
    first, room, last = len(tokens) + STRIDE, len(tokens) + 2 * ROOM, FULL
    while last == FULL:
        room *= 4
        out = memoryview(bytearray(tokens + bytes([MARK, Token.END]) + bytes(room)))
        nodes = np.zeros(SIZE * (tokens.count(MARK) + 4), np.int64).data
        size = prune(out, 1, nodes)  # type: ignore[arg-type]
        last = write_lines(out, first, nodes[:size], nodes[:0])  # type: ignore[arg-type]
    return bytes(out[first + 1 : last]).decode()
