"""Frames: documents of the pack that are laid out inside a page, each with an address and ids.

A frame's instances lie in the page's own chain, so all that reads a page sees them too. While its
programs run, its `Document` changes places with the tab's.
"""

from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Record
from simdom.engine.state.element_ids import LETTERS
from simdom.engine.state.machine import Document, Episode, Machine, Region
from simdom.engine.state.values import (
    NONE,
    digest,
    equal,
    is_true,
)

TAB_START, DOCUMENT_WORDS = Episode.words, Document.words


class Frame(Record):
    """Its Document follows."""

    next: int
    number: int
    owner: int  # a hash of its element's place in the page
    origin: int  # of that and its `src`: what a history entry knows it by
    name: int
    wanted: int  # the URL that it was last sent to
    due: int  # it has yet to load that
    sent: int  # by the policy, and not by the page around it
    fresh: int  # its next layout takes new ids


HEADER = Frame.words


@leaf
def frame_at(m: Machine, offset: int) -> Frame:
    return Frame(m.words[Region.EPISODE], offset)


@leaf
def document_of(m: Machine, offset: int) -> Document:
    """A frame's, while the tab is not inside it."""
    return Document(m.words[Region.EPISODE], offset + HEADER)


@kernel
def find(m: Machine, number: int) -> int:
    """The offset of the frame with this number, or 0."""
    offset = m.tab.frames
    while offset and frame_at(m, offset).number != number:
        offset = frame_at(m, offset).next
    return offset


@kernel
def trade(m: Machine, offset: int) -> None:
    words = m.words[Region.EPISODE]
    for i in range(DOCUMENT_WORDS if offset else 0):
        own = words[TAB_START + i]
        words[TAB_START + i], words[offset + HEADER + i] = words[offset + HEADER + i], own


@leaf
def enter(m: Machine, offset: int) -> int:
    """Make a frame, or for 0 the page itself, the tab's document. Gives the one that was."""
    former = m.tab.inside
    if offset != former:
        trade(m, former)
        trade(m, offset)
        m.tab.inside = offset
    return former


@kernel
def addressed(m: Machine, own: int, target: int) -> int:
    """The frame that a `target` means from inside `own`: 0 for the page, None for a new tab."""
    if not is_true(target) or equal(m, target, m.site.self_target):
        return own
    if equal(m, target, m.site.parent_target):
        return find(m, frame_at(m, own).number // LETTERS) if own else 0
    offset = m.tab.frames
    while offset and not equal(m, frame_at(m, offset).name, target):
        offset = frame_at(m, offset).next
    return offset if offset or equal(m, target, m.site.top_target) else NONE


@kernel
def frames_digest(m: Machine) -> int:
    total, offset = 0, m.tab.frames
    while offset:
        total ^= digest(m, frame_at(m, offset).number, document_of(m, offset).url)
        offset = frame_at(m, offset).next
    return total
