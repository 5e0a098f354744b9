"""Notes of the pages that an episode has been shown, from which they can be laid out again."""

from simdom.engine.browser.frames import frames_digest
from simdom.engine.numba_support.intrinsics import copy, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Record, Words
from simdom.engine.state.machine import Episode, Machine, Region, allocate
from simdom.engine.state.values import (
    REFERENCE,
    digest,
    keep,
)

TAB_START = Episode.words


class SeenPage(Record):
    """The words of `setting` follow."""

    earlier: int
    key: int  # a hash of its URLs and variables
    data: int  # the episode's digest when it was first shown
    has_varied: int  # whether it has been shown with other data too


HEADER = SeenPage.words


@leaf
def setting(m: Machine) -> Words:
    """The tab and the site's variables: all that a layout reads, but for the tables."""
    return part(m.words[Region.EPISODE], TAB_START, m.site.task_variables - TAB_START)


@kernel
def keep_page(m: Machine) -> None:
    """A page that is shown again keeps its one note."""
    words, own = m.words[Region.EPISODE], setting(m)
    key, offset = digest(m, frames_digest(m), m.tab.url), m.episode.seen_pages
    for i in range(m.site.page_variables, m.site.task_variables):
        key = digest(m, key, words[i])
    while offset:
        seen = SeenPage(words, offset)
        if seen.key == key:
            seen.has_varied |= seen.data != m.episode.digest
            return
        offset = seen.earlier
    for i in range(m.site.page_variables, m.site.task_variables):
        if words[i] >= REFERENCE:
            words[i] = keep(m, words[i], Region.EPISODE)
    offset = allocate(m, Region.EPISODE, HEADER + len(own))
    kept = SeenPage(words, offset)
    kept.earlier, kept.data, m.episode.seen_pages = m.episode.seen_pages, m.episode.digest, offset
    kept.key, kept.has_varied = key, False
    copy(words, offset + HEADER, own)
