"""Asking for memory well before it is needed, so that other work hides the wait.

A burst of requests stalls the processor, so most are made a few at a time while a page is drawn.
"""

from simdom.engine.numba_support.intrinsics import as_bytes, prefetch
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Bytes
from simdom.engine.state.machine import Machine, Result, Text, View

LINE = 64
OUTPUT_LEAD, MOST_OF_A_BLOCK = 4096, 16384  # bytes
RECENT_LOG = 512  # words, in which a step looks for repeats
VIEW_BYTES, RESULT_BYTES = 8 * len(Text) * View.words, 8 * Result.words


@leaf
def warm(span: Bytes, start: int, lines: int) -> None:
    for line in range(lines):
        prefetch(span, start + line * LINE)


@kernel
def aim_at(m: Machine, row: int) -> None:
    """Begin on the row that is served next."""
    allocation, ahead = m.allocations[m.ids[row]], m.prefetch
    skipped = max(allocation.logged - RECENT_LOG, 0)
    ahead.chunk, ahead.start = allocation.chunk, 8 * (allocation.offset + skipped)
    ahead.end = ahead.start + min(8 * (allocation.used - skipped), MOST_OF_A_BLOCK)
    warm(as_bytes(m.views), row * VIEW_BYTES, VIEW_BYTES // LINE + 2)
    warm(as_bytes(m.results), row * RESULT_BYTES, RESULT_BYTES // LINE + 2)


@leaf
def warm_block(m: Machine, lines: int) -> None:
    if m.prefetch.start < m.prefetch.end:
        warm(as_bytes(m.chunks[m.prefetch.chunk]), m.prefetch.start, lines)
        m.prefetch.start += lines * LINE


@leaf
def warm_a_little(m: Machine, position: int) -> None:
    warm(m.output, position + OUTPUT_LEAD, 3)
    warm_block(m, 4)


@leaf
def warm_the_rest(m: Machine) -> None:
    warm_block(m, (m.prefetch.end - m.prefetch.start) // LINE + 1)
