"""Notes of the pages that an episode has been shown, from which they can be laid out again."""

from simdom.engine.numba_support.intrinsics import copy, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Record, Words
from simdom.engine.state.machine import Episode, Machine, Region, allocate
from simdom.engine.state.values import (
    REFERENCE,
    keep,
)

TAB_START = Episode.words


class SeenPage(Record):
    """The words of `setting` follow."""

    earlier: int
    data: int  # the episode's digest at the time


HEADER = SeenPage.words


@leaf
def setting(m: Machine) -> Words:
    """The tab and the site's variables: all that a layout reads, but for the tables."""
    return part(m.words[Region.EPISODE], TAB_START, m.site.task_variables - TAB_START)


@kernel
def keep_page(m: Machine) -> None:
    words, own = m.words[Region.EPISODE], setting(m)
    for i in range(m.site.page_variables, m.site.task_variables):
        if words[i] >= REFERENCE:
            words[i] = keep(m, words[i], Region.EPISODE)
    offset = allocate(m, Region.EPISODE, HEADER + len(own))
    kept = SeenPage(words, offset)
    kept.earlier, kept.data, m.episode.seen_pages = m.episode.seen_pages, m.episode.digest, offset
    copy(words, offset + HEADER, own)
