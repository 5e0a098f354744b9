"""Loading a page's frames, and laying them out inside it."""

from simdom.engine.browser import documents, navigation, page
from simdom.engine.browser.elements import Attribute, Trait, Visibility
from simdom.engine.browser.frames import (
    DOCUMENT_WORDS,
    HEADER,
    TAB_START,
    document_of,
    enter,
    frame_at,
)
from simdom.engine.codes import Builtin, Violation
from simdom.engine.expressions.lists import extend, look_up
from simdom.engine.expressions.urls import read_url
from simdom.engine.guardrails import traffic
from simdom.engine.guardrails.breaches import is_on
from simdom.engine.guardrails.seen_pages import keep_page
from simdom.engine.numba_support.intrinsics import copy, part
from simdom.engine.numba_support.jit import kernel, outlined
from simdom.engine.state.element_ids import LETTERS, frame_of, root_id
from simdom.engine.state.machine import Machine, Region, allocate
from simdom.engine.state.values import (
    LIMIT,
    NONE,
    digest,
    equal,
    is_true,
    items_of,
    keep,
    mix,
    pair,
)


@kernel
def absolute(m: Machine, url: int) -> int:
    """A URL as read against the current document's. One that loads nothing is left as it is."""
    answer = read_url(m, url, False)
    return navigation.Location(items_of(m, answer), 0).url if is_true(answer) else url


@kernel
def taken_over(m: Machine, owner: int) -> int:
    """The frame that this element had at the last layout, or 0."""
    offset, last = m.layout.former_frames, 0
    while offset and frame_at(m, offset).owner != owner:
        offset, last = frame_at(m, offset).next, offset
    if offset and last:
        frame_at(m, last).next = frame_at(m, offset).next
    elif offset:
        m.layout.former_frames = frame_at(m, offset).next
    return offset


@kernel
def new_frame(m: Machine, owner: int, number: int) -> int:
    words, offset = (
        m.words[Region.EPISODE],
        allocate(m, Region.EPISODE, HEADER + DOCUMENT_WORDS),
    )
    frame = frame_at(m, offset)
    frame.number, frame.owner, frame.wanted = number, owner, NONE
    frame.due = frame.fresh = False
    copy(words, offset + HEADER, part(words, TAB_START, DOCUMENT_WORDS))
    return offset


@outlined
def embed(m: Machine, place: int) -> None:
    """Lay out the frame of an element that has just been added, unless it has yet to load."""
    tab, node, instance = m.tab, page.node_of(m, place), page.instance_of(m, place)
    outer = frame_of(instance.base)
    owner = mix(instance.key, instance.segment | (tab.document << 32 if outer else 0))
    offset = taken_over(m, owner)
    if not offset:
        if outer >= LETTERS or tab.lettered == LETTERS - 1:
            return
        tab.lettered += 1
        offset = new_frame(m, owner, outer * LETTERS + tab.lettered)
    frame, source = frame_at(m, offset), page.attribute(m, place, Attribute.URL)
    frame.next, tab.frames = tab.frames, offset
    frame.name = keep(m, page.attribute(m, place, Attribute.NAME), Region.EPISODE)
    frame.origin = digest(m, owner, source) & LIMIT - 1
    page.set_slot(m, place >> page.NODE_BITS, node.live, frame.number)
    wanted = look_up(m, navigation.entry_at(m, tab.entry).frames, frame.origin)
    frame.sent = wanted != NONE
    if not frame.sent:
        wanted = absolute(m, source) if is_true(source) else m.site.blank_url
    if not equal(m, wanted, frame.wanted):
        frame.wanted, frame.due = keep(m, wanted, Region.EPISODE), True
    if not frame.due:
        hidden = 0 if node.traits & Trait.RENDERED else Visibility.HIDDEN
        document_of(m, offset).frame_visibility = instance.visibility | hidden
        lay_out(m, offset)


@kernel
def lay_out(m: Machine, offset: int) -> None:
    frame, former = frame_at(m, offset), enter(m, offset)
    previous = m.layout.previous_map
    if frame.fresh:
        m.episode.documents += 1
        m.tab.document, m.tab.next_id = m.episode.documents, root_id(frame.number)
        m.layout.previous_map, m.tab.lettered, frame.fresh = 0, 0, False
        if frame_of(max(m.tab.focus, page.after(m.tab.focus))) == frame.number:
            m.tab.focus = page.after(root_id(frame.number))
            m.tab.opener = m.tab.expanded = m.tab.selected = m.tab.pointer = -1
        m.layout.reframed = True
    if is_on(m, Violation.INVENTED):
        keep_page(m)
    documents.read_path(m)
    documents.run_layout(m)
    m.layout.previous_map = previous
    enter(m, former)


@kernel
def load(m: Machine, offset: int) -> None:
    """What the page itself embeds is nobody's violation: on a barred host, it stays blank."""
    frame, tab = frame_at(m, offset), m.tab
    enter(m, offset)
    m.layout.is_embedding = not frame.sent
    if not navigation.set_address(m, frame.wanted, False):
        navigation.set_address(m, m.site.blank_url, False)
    navigation.follow_redirects(m)
    m.layout.is_embedding = False
    if frame.sent:
        tab.depth += 1
        traffic.count_page(m)
    tab.route = tab.route if tab.ours else Builtin.BLANK
    tab.salt = mix(frame.owner, m.episode.layouts)
    frame.due, frame.fresh = False, True
    enter(m, 0)


@kernel
def load_all(m: Machine) -> bool:
    """Load the frames that are due. Gives whether there were any."""
    offset, found = m.tab.frames, False
    while offset:
        if frame_at(m, offset).due:
            load(m, offset)
            found = True
        offset = frame_at(m, offset).next
    return found


@kernel
def send(m: Machine, offset: int, url: int) -> None:
    """Take a frame to a whole URL. That adds to the tab's history, as in a browser."""
    frame, entry = frame_at(m, offset), navigation.entry_at(m, m.tab.entry)
    if not equal(m, url, document_of(m, offset).url):
        navigation.push_entry(m)
        entry = navigation.entry_at(m, m.tab.entry)
    entry.frames = keep(m, extend(m, pair(m, frame.origin, url), entry.frames), Region.EPISODE)
    frame.wanted = NONE
    documents.forget_messages(m)
    documents.update(m)
