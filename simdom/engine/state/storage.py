"""Copying an episode between its allocation and the workspace.

Its log is only ever added to, so a step neither fetches nor writes back its earlier turns.
"""

from simdom.engine.browser.tabs import keep_variables
from simdom.engine.codes import Fault
from simdom.engine.numba_support.intrinsics import as_bytes, copy, part, splice
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.machine import SPARE, Episode, Machine, Region, allocate, fail

SMALLEST_ALLOCATION = 1032  # words: about 8 KB, and not a multiple of a cache's stride


@leaf
def move_words(target: Words, position: int, source: Words, start: int, count: int) -> None:
    """Quicker than `copy` at this size, on processors where memmove turns to a string move."""
    splice(as_bytes(target), 8 * position, as_bytes(source), 8 * start, 8 * count)


@leaf
def stored(m: Machine, episode: int) -> Words:
    allocation = m.allocations[episode]
    return part(m.chunks[allocation.chunk], allocation.offset, allocation.capacity)


@kernel
def fetch(m: Machine, episode: int) -> None:
    words, logged = stored(m, episode), m.allocations[episode].logged
    size, page_size = Episode(words, logged).size, Episode(words, logged).page_size
    m.tops[Region.EPISODE] = m.tops[Region.PAGE] = m.tops[Region.LOG] = 0
    allocate(m, Region.EPISODE, size)
    allocate(m, Region.PAGE, page_size)
    allocate(m, Region.LOG, logged)
    move_words(m.words[Region.EPISODE], 0, words, logged, size)
    move_words(m.words[Region.PAGE], 0, words, logged + size, page_size)
    m.space.episode, m.space.log_start = episode, logged


@kernel
def fetch_log(m: Machine) -> None:
    """Also fetch the earlier turns, so that their actions can be read or kept in another slot."""
    move_words(m.words[Region.LOG], 0, stored(m, m.space.episode), 0, m.tops[Region.LOG])
    m.space.log_start = 0


@kernel
def reallocate(m: Machine, episode: int, words: int) -> None:
    allocation, space = m.allocations[episode], m.space
    space.wanted = max(allocation.capacity, SMALLEST_ALLOCATION)
    while space.wanted < words:
        space.wanted *= 2
    if space.offset + space.wanted > len(m.chunks[space.chunk]):
        fail(m, Fault.STORAGE)
    copy(m.chunks[space.chunk], space.offset, part(stored(m, episode), 0, space.log_start))
    allocation.chunk, allocation.offset = space.chunk, space.offset
    allocation.capacity = space.wanted
    space.offset += space.wanted


@kernel
def commit(m: Machine, episode: int) -> None:
    keep_variables(m)
    allocation, start, logged = m.allocations[episode], m.space.log_start, m.tops[Region.LOG]
    size, page_size = m.tops[Region.EPISODE], m.tops[Region.PAGE]
    m.episode.size, m.episode.page_size = size, page_size
    if logged + size + page_size + SPARE > allocation.capacity:
        reallocate(m, episode, logged + size + page_size + SPARE)
    allocation.used, allocation.logged = logged + size + page_size, logged
    allocation.group = (m.tab.route << 7) + m.episode.task & 0xFFFF
    words = stored(m, episode)
    move_words(words, start, m.words[Region.LOG], start, logged - start)
    move_words(words, logged, m.words[Region.EPISODE], 0, size)
    move_words(words, logged + size, m.words[Region.PAGE], 0, page_size)
