"""Loading the page at the tab's address, and updating it in place."""

from enum import IntEnum

from simdom.engine.browser import fields, frame_loading, page
from simdom.engine.browser.elements import ElementKind, Trait, Visibility
from simdom.engine.codes import Builtin, Outcome, Violation
from simdom.engine.expressions import vm
from simdom.engine.expressions.instructions import Register
from simdom.engine.expressions.urls import path_parts
from simdom.engine.guardrails.breaches import is_on
from simdom.engine.guardrails.seen_pages import keep_page
from simdom.engine.numba_support.intrinsics import copy, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.element_ids import FRAMED, frame_of, root_id
from simdom.engine.state.image import Route
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.values import EMPTY_LIST, EMPTY_TEXT, NONE, equal, items_of, length_of

FIRST_ROUTE = len(Builtin)
MOST_FRAME_ROUNDS = 4  # of loading, each of which may change what the page embeds
OUTSIDE = 0  # as the focus, the root element's id means that Tab has taken it off the page


class Reserved(IntEnum):
    """The first page variables and, last here, the first session variable."""

    FLASHES = 0
    ERRORS = 1
    PENDING_FLASHES = 0


@kernel
def reset_variables(m: Machine, start: int, end: int) -> None:
    copy(m.words[Region.EPISODE], start, part(items_of(m, m.site.blank), start, end - start))


@leaf
def fits(m: Machine, route: Route, parts: Words) -> bool:
    count = length_of(route.parts)
    if count != len(parts) and not (route.rest and count < len(parts)):
        return False
    pattern = items_of(m, route.parts)
    for i in range(count):
        if length_of(parts[i]) == 0 if pattern[i] == NONE else not equal(m, pattern[i], parts[i]):
            return False
    return route.host == NONE or equal(m, route.host, m.tab.host)


@kernel
def read_path(m: Machine) -> None:
    m.registers[Register.PATH] = path_parts(m, m.tab.path) if m.tab.ours else EMPTY_LIST


@kernel
def find_route(m: Machine) -> None:
    tab = m.tab
    tab.shown_host, tab.shown_address, tab.shown_path = tab.host, tab.address, tab.path
    tab.route = Builtin.UNREACHABLE if length_of(tab.origin) else Builtin.BLANK
    if tab.ours:
        read_path(m)
        parts = items_of(m, m.registers[Register.PATH])
        tab.route = Builtin.NOT_FOUND
        for number in range(FIRST_ROUTE, len(m.routes)):
            if fits(m, m.routes[number], parts):
                tab.route = number
                break


@kernel
def run_layout(m: Machine) -> None:
    """A layout finds that its parameters name nothing before it adds anything."""
    tab = m.tab
    if vm.run(m, m.routes[tab.route].layout) == Outcome.NOT_FOUND:
        tab.route = Builtin.NOT_FOUND
        m.layout.previous_map, tab.next_id = 0, root_id(frame_of(tab.next_id))
        vm.run(m, m.routes[tab.route].layout)
    tab.page = m.routes[tab.route].page


@kernel
def forget_messages(m: Machine) -> None:
    words, first = m.words[Region.EPISODE], m.site.page_variables
    words[first + Reserved.FLASHES] = words[first + Reserved.ERRORS] = EMPTY_LIST


@kernel
def lay_out(m: Machine, in_place: bool) -> None:
    tab, words = m.tab, m.words[Region.EPISODE]
    pending = m.site.session_variables + Reserved.PENDING_FLASHES
    if (length_of(words[pending]) or not in_place) and tab.route != Builtin.GLITCH:
        words[m.site.page_variables + Reserved.FLASHES], words[pending] = words[pending], EMPTY_LIST
    if is_on(m, Violation.INVENTED):
        keep_page(m)
    page.begin_layout(m, in_place)
    run_layout(m)
    for _ in range(MOST_FRAME_ROUNDS):
        if not tab.frames or not frame_loading.load_all(m):
            break
        read_path(m)
        page.begin_layout(m, True)
        run_layout(m)
    m.effects.complained |= tab.route == Builtin.NOT_FOUND and not in_place
    tab.alerted = -1
    if tab.edits:
        fields.drop_edits(m, 0, 0, m.episode.layouts)


@kernel
def can_focus(m: Machine, place: int) -> bool:
    if not page.node_of(m, place).traits & Trait.FOCUSABLE:
        return False
    return page.is_visible(m, place) and not page.is_disabled(m, place)


@kernel
def focus_near(m: Machine, place: int) -> None:
    element = page.id_of(m, place)
    m.tab.focus = element if can_focus(m, place) else page.after(max(element, 0))


@kernel
def first_focus(m: Machine) -> int:
    """The id that takes the focus when a page loads or a modal dialog opens, or -1."""
    modal, found = m.tab.visibility & Visibility.MODAL, NONE
    place = page.following(m, NONE)
    while place != NONE:
        node = page.node_of(m, place)
        if node.traits & Trait.AUTOFOCUS and page.id_of(m, place) < FRAMED and can_focus(m, place):
            return page.id_of(m, place)
        if modal and (found == NONE or page.node_of(m, found).kind == ElementKind.DIALOG):
            if can_focus(m, place) or (
                node.kind == ElementKind.DIALOG and page.is_visible(m, place)
            ):
                found = place
        place = page.following(m, place)
    return -1 if found == NONE else page.id_of(m, found)


@kernel
def load(m: Machine) -> None:
    """Show a new document, with fresh ids."""
    tab = m.tab
    m.episode.documents += 1
    tab.document, tab.scroll = m.episode.documents, 0
    tab.focus = tab.opener = tab.expanded = tab.selected = tab.pointer = -1
    lay_out(m, False)
    if tab.edits:  # which the site has sent back as defaults, or the browser has restored
        fields.move_carets(m, fields.AT_START if m.effects.event_taken else 0)
    if m.routes[tab.route].autofocus or tab.visibility & Visibility.MODAL:
        tab.focus = first_focus(m)


@kernel
def update(m: Machine) -> None:
    """Lay the document out again. What stays keeps its id, its focus and its edits."""
    tab = m.tab
    was_modal = tab.visibility & Visibility.MODAL
    read_path(m)
    lay_out(m, True)
    if tab.visibility & Visibility.MODAL != was_modal:
        tab.focus, tab.opener = (tab.opener, -1) if was_modal else (first_focus(m), tab.focus)
    if tab.focus == -1:
        return
    element = max(tab.focus, page.after(tab.focus))
    place = page.locate(m, element)
    if place == NONE or not page.is_visible(m, place) or page.is_disabled(m, place):
        tab.focus = page.after(page.survivor_before(m, element) if place == NONE else element)
        tab.expanded = tab.selected = -1


@kernel
def alert(m: Machine, element: int, message: int) -> None:
    """Show the browser's own complaint about a field. Its document's first slot holds it."""
    m.tab.alerted = element
    root = page.locate(m, root_id(frame_of(element)))
    page.set_slot(m, root >> page.NODE_BITS, 0, message)


@leaf
def clear_alert(m: Machine) -> None:
    if m.tab.alerted >= 0:
        alert(m, m.tab.alerted, EMPTY_TEXT)
        m.tab.alerted = -1
