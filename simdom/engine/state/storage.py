"""Copying an episode between its allocation and the workspace.

Its log is only ever added to, so a step neither fetches nor writes back its earlier turns.
"""

from simdom.engine.browser.tabs import keep_variables
from simdom.engine.codes import Command, Fault
from simdom.engine.numba_support.intrinsics import as_bytes, copy, part, splice
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.machine import SPARE, Episode, Machine, Region, allocate, fail

SMALLEST_ALLOCATION = 1032  # words: about 8 KB, and not a multiple of a cache's stride
OFFSET_BITS = 32
OFFSET_MASK = (1 << OFFSET_BITS) - 1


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


@leaf
def size_class(words: int) -> int:
    """How often the smallest allocation must double to hold so many."""
    doublings = 0
    while SMALLEST_ALLOCATION << doublings < words:
        doublings += 1
    return doublings


@kernel
def take_allocation(m: Machine, doublings: int) -> int:
    """A vacant one, or else a new one. Gives its chunk above its offset."""
    space, capacity = m.space, SMALLEST_ALLOCATION << doublings
    if doublings < len(m.vacant) and m.vacant[doublings]:
        place = m.vacant[doublings]
        m.vacant[doublings] = m.chunks[place >> OFFSET_BITS][place & OFFSET_MASK]
        space.vacant_words -= capacity
        return place
    if space.offset + capacity > len(m.chunks[space.chunk]):
        space.wanted = capacity
        fail(m, Fault.STORAGE)
    space.offset += capacity
    return space.chunk << OFFSET_BITS | space.offset - capacity


@kernel
def vacate(m: Machine, episode: int) -> None:
    """Keep an allocation for the next episode that needs its size, to spare clearing new pages."""
    allocation = m.allocations[episode]
    doublings = size_class(allocation.capacity)
    m.space.vacant_words += allocation.capacity
    if allocation.capacity and doublings < len(m.vacant):
        stored(m, episode)[0] = m.vacant[doublings]
        m.vacant[doublings] = allocation.chunk << OFFSET_BITS | allocation.offset


@outlined
def reallocate(m: Machine, episode: int, words: int) -> None:
    allocation, doublings = m.allocations[episode], size_class(words)
    place = take_allocation(m, doublings)
    chunk, offset = place >> OFFSET_BITS, place & OFFSET_MASK
    copy(m.chunks[chunk], offset, part(stored(m, episode), 0, m.space.log_start))
    vacate(m, episode)
    allocation.chunk, allocation.offset = chunk, offset
    allocation.capacity = SMALLEST_ALLOCATION << doublings


@kernel
def commit(m: Machine, episode: int) -> None:
    keep_variables(m)
    allocation, start, logged = m.allocations[episode], m.space.log_start, m.tops[Region.LOG]
    size, page_size = m.tops[Region.EPISODE], m.tops[Region.PAGE]
    m.episode.size, m.episode.page_size = size, page_size
    needed = logged + size + page_size + SPARE
    is_loose = 2 * max(needed, SMALLEST_ALLOCATION) <= allocation.capacity
    if needed > allocation.capacity or (is_loose and m.batch.command == Command.RESET):
        reallocate(m, episode, needed)
    allocation.used, allocation.logged = logged + size + page_size, logged
    allocation.group = (m.tab.route << 7) + m.episode.task & 0xFFFF
    words = stored(m, episode)
    move_words(words, start, m.words[Region.LOG], start, logged - start)
    move_words(words, logged, m.words[Region.EPISODE], 0, size)
    move_words(words, logged + size, m.words[Region.PAGE], 0, page_size)
