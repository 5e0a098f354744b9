"""Going to a URL, and back and forward. Every address passes the one gate on hosts."""

from simdom.engine.browser import documents, fields, glitches, page
from simdom.engine.browser.elements import Attribute, ElementKind
from simdom.engine.codes import Builtin, Fault, Outcome, Refusal, Risk
from simdom.engine.expressions import vm
from simdom.engine.expressions.text import join
from simdom.engine.expressions.urls import (
    HASH,
    LONGEST_URL,
    QUESTION,
    from_root,
    path_start,
    read_site,
    read_url,
    simple_address,
    unescape,
)
from simdom.engine.guardrails import permissions, traffic
from simdom.engine.numba_support.intrinsics import copy, find_byte
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Int32, Record
from simdom.engine.state.machine import Machine, Region, allocate, fail
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    Tag,
    bytes_of,
    equal,
    is_text,
    items_of,
    keep,
    length_of,
    new_list,
    pair,
    reference,
    subtext,
)
from simdom.engine.wording import refuse

MOST_REDIRECTS = 20
INERT = 0  # the host's answer for a link that loads nothing, such as mailto:
LOST_ON_RETURN = (
    1 << ElementKind.LINE
    | 1 << ElementKind.TYPED
    | 1 << ElementKind.HIDDEN
    | 1 << ElementKind.DETAILS
)
LOST_ON_RETURN |= 1 << ElementKind.DIALOG


class Location(Record):
    """The host's reading of a URL."""

    url: int
    origin: int
    host: int
    ours: int


class Entry(Record):
    """One entry of a tab's history."""

    previous: Int32
    next: Int32
    edits: Int32
    document: Int32
    depth: int
    url: int
    variables: int
    frames: int  # where its frames have been sent: each one's `Frame.origin`, then a URL


ENTRY_WORDS = Entry.words


@leaf
def entry_at(m: Machine, offset: int) -> Entry:
    return Entry(m.words[Region.EPISODE], offset)


@kernel
def locate(m: Machine, target: int, typed: bool) -> int:
    """A Location, INERT, or None. Where its address is simple, the host is asked only the site."""
    start = path_start(bytes_of(m, target))
    address = simple_address(m, subtext(target, start, length_of(target)))
    site = NONE if address == NONE else read_site(m, subtext(target, 0, start + 1), typed)
    if site == NONE:
        return read_url(m, target, typed)
    result = new_list(m, length_of(site))
    copy(items_of(m, result), 0, items_of(m, site))
    location = Location(items_of(m, result), 0)
    location.url = join(m, EMPTY_TEXT, pair(m, subtext(location.url, 0, location.origin), address))
    return result


@kernel
def set_address(m: Machine, target: int, typed: bool) -> bool:
    """Point the tab at a URL. False if it is of a kind that loads nothing."""
    tab, size = m.tab, length_of(m.tab.origin)
    local = size > 0 and length_of(target) > size and equal(m, subtext(target, 0, size), tab.origin)
    rest = subtext(target, size, length_of(target)) if local else target
    address = simple_address(m, rest if local or typed else from_root(m, rest))
    if address != NONE and (local or (size and not typed)):
        is_as_given = local and length_of(address) == length_of(target) - size
        url = target if is_as_given else join(m, EMPTY_TEXT, pair(m, tab.origin, address))
    else:
        answer = locate(m, target, typed)
        if answer == NONE:
            refuse(m, Refusal.BAD_URL, target)
        if answer == INERT:
            return False
        location = Location(items_of(m, answer), 0)
        url, size = location.url, location.origin
        tab.host = keep(m, location.host, Region.EPISODE)
        tab.ours, tab.barred = location.ours, -1
    if length_of(url) > LONGEST_URL:
        refuse(m, Refusal.BAD_URL, target)
    tab.url = keep(m, url, Region.EPISODE)
    source = bytes_of(m, tab.url)
    end = find_byte(source, HASH, size, len(source))
    tab.origin, tab.address = subtext(tab.url, 0, size), subtext(tab.url, size, end)
    tab.path = subtext(tab.url, size, find_byte(source, QUESTION, size, end))
    traffic.gate(m)
    return True


@kernel
def follow_redirects(m: Machine) -> None:
    """Find the route that answers the tab's address."""
    for _ in range(MOST_REDIRECTS):
        documents.find_route(m)
        enter, writes = m.routes[m.tab.route].enter, m.effects.writes
        outcome = vm.run(m, enter) if enter else Outcome.PASS
        if m.effects.writes != writes:
            permissions.guard_write(m, Risk.WRITE, NONE)
        if not is_text(outcome):
            if outcome == Outcome.NOT_FOUND:
                m.tab.route = Builtin.NOT_FOUND
            return
        set_address(m, outcome, False)
    m.interpreter.pc = m.routes[m.tab.route].enter + 1  # so that the fault names the last route
    fail(m, Fault.TOO_MANY_REDIRECTS)


@kernel
def request(m: Machine) -> None:
    """Load the tab's address."""
    documents.reset_variables(m, m.site.page_variables, m.site.history_variables)
    writes = m.effects.writes
    follow_redirects(m)
    if m.episode.glitches:
        glitches.disturb_load(m, m.effects.writes != writes)
    documents.load(m)
    entry = entry_at(m, m.tab.entry)
    traffic.count_page(m)
    entry.url, entry.document, entry.depth = m.tab.url, m.tab.document, m.tab.depth


@kernel
def leave_entry(m: Machine) -> None:
    entry, site = entry_at(m, m.tab.entry), m.site
    count = site.session_variables - site.history_variables
    entry.edits, offset = m.tab.edits, allocate(m, Region.EPISODE, count)
    words = m.words[Region.EPISODE]
    for i in range(count):
        words[offset + i] = keep(m, words[site.history_variables + i], Region.EPISODE)
    entry.variables = reference(Tag.LIST, Region.EPISODE, offset, count)


@kernel
def push_entry(m: Machine) -> None:
    tab, offset = m.tab, allocate(m, Region.EPISODE, ENTRY_WORDS)
    if tab.entry:
        leave_entry(m)
        entry_at(m, tab.entry).next = offset
    entry = entry_at(m, offset)
    entry.previous, entry.next, entry.url, entry.document = tab.entry, 0, tab.url, tab.document
    entry.frames = entry_at(m, tab.entry).frames if tab.entry else EMPTY_LIST
    entry.depth, tab.entry = tab.depth, offset


@kernel
def focus_fragment(m: Machine) -> None:
    start = length_of(m.tab.origin) + length_of(m.tab.address) + 1
    name = unescape(m, subtext(m.tab.url, start, length_of(m.tab.url)), False)
    place = page.following(m, NONE) if length_of(name) else NONE
    while place != NONE and not equal(m, page.attribute(m, place, Attribute.ID), name):
        place = page.following(m, place)
    if place != NONE:
        documents.focus_near(m, place)


@kernel
def navigate(m: Machine, target: int, typed: bool) -> None:
    tab = m.tab
    url, origin, address = tab.url, tab.origin, tab.address
    if not set_address(m, target, typed):
        return
    has_fragment = length_of(tab.url) > length_of(tab.origin) + length_of(tab.address)
    same_document = equal(m, origin, tab.origin) and equal(m, address, tab.address)
    if not tab.entry or not equal(m, url, tab.url):
        push_entry(m)
    if not (has_fragment and same_document and tab.document and not m.effects.event_taken):
        tab.edits, entry_at(m, tab.entry).frames = 0, EMPTY_LIST
        tab.depth += m.episode.playing and length_of(tab.origin) > 0
        documents.reset_variables(m, m.site.history_variables, m.site.session_variables)
        request(m)
        has_fragment = length_of(tab.url) > length_of(tab.origin) + length_of(tab.address)
    if has_fragment:
        focus_fragment(m)


@kernel
def reload(m: Machine) -> None:
    m.tab.edits = 0
    request(m)


@kernel
def traverse(m: Machine, forward: bool) -> None:
    tab = m.tab
    offset = entry_at(m, tab.entry).next if forward else entry_at(m, tab.entry).previous
    if not offset:
        return
    leave_entry(m)
    entry, tab.entry = entry_at(m, offset), offset
    tab.depth = entry.depth
    set_address(m, entry.url, False)
    if entry.document != tab.document:
        copy(m.words[Region.EPISODE], m.site.history_variables, items_of(m, entry.variables))
        tab.edits = entry.edits
        fields.drop_edits(m, LOST_ON_RETURN, 0, 0)
        request(m)
    elif tab.frames:
        documents.update(m)
