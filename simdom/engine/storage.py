"""Moving an episode between its home and the workspace. A home that is too small is left."""

from simdom.engine.codes import Fault
from simdom.engine.intrinsics import as_bytes, copy, part, prefetch
from simdom.engine.jit import kernel, leaf
from simdom.engine.machine import Episode, Machine, Region, allocate, fail
from simdom.engine.spans import Bytes
from simdom.engine.tabs import keep_variables

CACHE_LINE = 64
SMALLEST_HOME = 1544  # words: about 12 KB, and not a multiple of a cache's stride


@leaf
def warm(span: Bytes, start: int, size: int) -> None:
    for index in range(start, start + size, CACHE_LINE):
        prefetch(span, index)


@kernel
def warm_home(m: Machine, episode: int) -> None:
    """Ask for a block well before it is fetched, so that other work hides the wait."""
    home = m.homes[episode]
    if home.capacity:
        warm(as_bytes(m.chunks[home.chunk]), 8 * home.offset, 8 * min(home.used, SMALLEST_HOME))


@kernel
def fetch(m: Machine, episode: int) -> None:
    home = m.homes[episode]
    block = part(m.chunks[home.chunk], home.offset, home.capacity)
    size, page_size = Episode(block, 0).size, Episode(block, 0).page_size
    m.tops[Region.EPISODE] = m.tops[Region.PAGE] = 0
    allocate(m, Region.EPISODE, size)
    allocate(m, Region.PAGE, page_size)
    copy(m.words[Region.EPISODE], 0, part(block, 0, size))
    copy(m.words[Region.PAGE], 0, part(block, size, page_size))


@kernel
def commit(m: Machine, episode: int) -> None:
    keep_variables(m)
    work, home = m.work, m.homes[episode]
    size, page_size = m.tops[Region.EPISODE], m.tops[Region.PAGE]
    m.episode.size, m.episode.page_size = size, page_size
    if size + page_size > home.capacity:
        work.wanted = max(home.capacity, SMALLEST_HOME)
        while work.wanted < size + page_size:
            work.wanted *= 2
        if work.spare + work.wanted > len(m.chunks[work.spare_chunk]):
            fail(m, Fault.STORAGE)
        home.chunk, home.offset, home.capacity = work.spare_chunk, work.spare, work.wanted
        work.spare += work.wanted
    block, home.used = part(m.chunks[home.chunk], home.offset, home.capacity), size + page_size
    copy(block, 0, part(m.words[Region.EPISODE], 0, size))
    copy(block, size, part(m.words[Region.PAGE], 0, page_size))
