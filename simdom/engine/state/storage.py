"""Copying an episode's block between its allocation and the workspace."""

from simdom.engine.browser.tabs import keep_variables
from simdom.engine.codes import Fault
from simdom.engine.numba_support.intrinsics import as_bytes, part, splice
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.machine import SPARE, Episode, Machine, Region, allocate, fail

GROUPS, GROUPED = 4096, 1 << 16
SMALLEST_ALLOCATION = 1032  # words: about 8 KB, and not a multiple of a cache's stride


@leaf
def move_words(target: Words, position: int, source: Words, start: int, count: int) -> None:
    """Quicker than `copy` at this size, on processors where memmove turns to a string move."""
    splice(as_bytes(target), 8 * position, as_bytes(source), 8 * start, 8 * count)


@kernel
def fetch(m: Machine, episode: int) -> None:
    allocation = m.allocations[episode]
    block = part(m.chunks[allocation.chunk], allocation.offset, allocation.capacity)
    size, page_size = Episode(block, 0).size, Episode(block, 0).page_size
    m.tops[Region.EPISODE] = m.tops[Region.PAGE] = 0
    allocate(m, Region.EPISODE, size)
    allocate(m, Region.PAGE, page_size)
    move_words(m.words[Region.EPISODE], 0, block, 0, size)
    move_words(m.words[Region.PAGE], 0, block, size, page_size)


@kernel
def commit(m: Machine, episode: int) -> None:
    keep_variables(m)
    allocation = m.allocations[episode]
    size, page_size = m.tops[Region.EPISODE], m.tops[Region.PAGE]
    m.episode.size, m.episode.page_size = size, page_size
    if size + page_size + SPARE > allocation.capacity:
        m.space.wanted = max(allocation.capacity, SMALLEST_ALLOCATION)
        while m.space.wanted < size + page_size + SPARE:
            m.space.wanted *= 2
        if m.space.offset + m.space.wanted > len(m.chunks[m.space.chunk]):
            fail(m, Fault.STORAGE)
        allocation.chunk, allocation.offset = m.space.chunk, m.space.offset
        allocation.capacity = m.space.wanted
        m.space.offset += m.space.wanted
    block = part(m.chunks[allocation.chunk], allocation.offset, allocation.capacity)
    allocation.used = size + page_size
    allocation.group = m.tab.route * 61 + m.episode.task & GROUPS - 1
    move_words(block, 0, m.words[Region.EPISODE], 0, size)
    move_words(block, size, m.words[Region.PAGE], 0, page_size)


@kernel
def group_rows(m: Machine) -> None:
    """Put episodes that stand on one page side by side, so that its code stays in the cache."""
    rows, ends = m.rows, part(m.stack, 0, GROUPS)  # the stack holds GROUPS + GROUPED words
    for start in range(0, len(rows), GROUPED):
        own = part(rows, start, min(GROUPED, len(rows) - start))
        given = part(m.stack, GROUPS, len(own))
        for group in range(GROUPS):
            ends[group] = 0
        for i in range(len(own)):
            given[i] = own[i] * GROUPS + (m.allocations[m.ids[own[i]]].group & GROUPS - 1)
            ends[given[i] & GROUPS - 1] += 1
        for group in range(1, GROUPS):
            ends[group] += ends[group - 1]
        for i in range(len(own) - 1, -1, -1):
            ends[given[i] & GROUPS - 1] -= 1
            own[ends[given[i] & GROUPS - 1]] = given[i] // GROUPS
