"""Asking for memory well before it is needed, so that other work hides the wait.

A burst of requests stalls the processor, so most are made a few at a time while a page is drawn.
"""

from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.processor import LINE, address, prefetch
from simdom.engine.state.machine import Allocation, Machine, Result, Text, View
from simdom.engine.verbs import Action

MOST_OF_A_BLOCK = 16384  # bytes
RECENT_LOG = 512  # words, in which a step looks for repeats
VIEW_BYTES, RESULT_BYTES = 8 * len(Text) * View.words, 8 * Result.words
ALLOCATION_BYTES, ACTION_BYTES = 8 * Allocation.words, 8 * Action.words


@leaf
def warm(start: int, size: int) -> None:
    for offset in range(0, size, LINE):
        prefetch(start + offset)
    prefetch(start + size - 1)


@leaf
def row_ahead(m: Machine, distance: int) -> int:
    return m.rows[min(m.batch.row + distance, len(m.rows) - 1)]


@kernel
def look_ahead(m: Machine) -> None:
    """Each link from a row to its block is asked for a turn before the one that it leads to."""
    third, second, first = row_ahead(m, 3), row_ahead(m, 2), row_ahead(m, 1)
    prefetch(address(m.ids) + 8 * third)
    prefetch(address(m.action_starts) + 8 * third)
    warm(address(m.allocations) + ALLOCATION_BYTES * m.ids[second], ALLOCATION_BYTES)
    if second < len(m.action_starts):
        warm(address(m.actions) + ACTION_BYTES * m.action_starts[second], ACTION_BYTES)
    if first < len(m.action_starts) and m.action_starts[first] < len(m.actions):
        prefetch(address(m.replies) + m.actions[m.action_starts[first]].text_start)
    warm(address(m.views) + VIEW_BYTES * first, VIEW_BYTES)
    warm(address(m.results) + RESULT_BYTES * first, RESULT_BYTES)
    allocation, ahead = m.allocations[m.ids[first]], m.prefetch
    chunk, skipped = allocation.chunk, max(allocation.logged - RECENT_LOG, 0)
    if chunk < len(m.chunks):  # or else another thread has just moved it
        ahead.start = address(m.chunks[chunk]) + 8 * (allocation.offset + skipped)
        ahead.end = ahead.start + min(8 * (allocation.used - skipped), MOST_OF_A_BLOCK)


@leaf
def warm_a_little(m: Machine) -> None:
    start = m.prefetch.start
    if start < m.prefetch.end:
        prefetch(start)
        prefetch(start + LINE)
        prefetch(start + 2 * LINE)
        prefetch(start + 3 * LINE)
        m.prefetch.start = start + 4 * LINE


@leaf
def warm_the_rest(m: Machine) -> None:
    while m.prefetch.start < m.prefetch.end:
        warm_a_little(m)
