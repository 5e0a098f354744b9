"""Moving an episode between its home and the workspace. A home that is too small is left."""

from simdom.engine.codes import Fault
from simdom.engine.intrinsics import copy, part
from simdom.engine.jit import kernel
from simdom.engine.machine import Episode, Machine, Region, allocate, fail
from simdom.engine.tabs import keep_variables

SMALLEST_HOME = 1544  # words: about 12 KB, and not a multiple of a cache's stride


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
    block = part(m.chunks[home.chunk], home.offset, home.capacity)
    copy(block, 0, part(m.words[Region.EPISODE], 0, size))
    copy(block, size, part(m.words[Region.PAGE], 0, page_size))
