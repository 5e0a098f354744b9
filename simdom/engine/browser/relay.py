"""A served episode. A real browser keeps the focus, the history and the fields, and relays here
only what a site's server and scripts would be told. Each document that it loads has a tab.
"""

from enum import IntEnum

from simdom.engine.browser import (
    documents,
    events,
    fields,
    frame_loading,
    frames,
    glitches,
    navigation,
    page,
    tabs,
)
from simdom.engine.browser.elements import ElementKind, Event, Trait
from simdom.engine.expert import page_queries
from simdom.engine.expressions.instructions import Register
from simdom.engine.expressions.urls import path_parts
from simdom.engine.guardrails import consent
from simdom.engine.numba_support.intrinsics import copy
from simdom.engine.numba_support.jit import kernel
from simdom.engine.state.machine import Machine, Region
from simdom.engine.state.values import EMPTY_LIST, NONE, items_of, length_of


class Relay(IntEnum):
    """The `number` of an action whose verb is RELAY."""

    OPEN = 0  # text is a URL
    SHOW = 1  # element is a tab
    RECALL = 2  # element is the history entry whose variables come back
    SET = 3  # text is a control's value or, for one that is on or off, empty for off
    SEND = 4  # element is a frame's number, and text its next URL
    RESTORE = 5  # element is the first of the edits that a document had when it was left
    STEP = 6  # one of the policy's steps has ended
    FIRE = 7  # plus the Event; text is the key, or a form's names and values as a URL's path


@kernel
def set_control(m: Machine, place: int, text: int) -> None:
    node = page.node_of(m, place)
    if node.live < 0 or node.kind == ElementKind.SELECT or node.traits & Trait.FRAME:
        return
    fields.set_live(
        m,
        place,
        text if ElementKind.LINE <= node.kind <= ElementKind.HIDDEN else length_of(text) > 0,
    )
    if node.kind == ElementKind.OPTION and node.target >= 0:
        fields.settle_select(m, page.related(m, place, node.target))
    elif node.kind == ElementKind.DETAILS or node.kind == ElementKind.DIALOG:
        m.guard.confirming = True  # the press that opened it is not relayed
        documents.update(m)


@kernel
def fire(m: Machine, place: int, event: int, text: int) -> None:
    if event == Event.INPUT:
        if ElementKind.LINE <= page.node_of(m, place).kind <= ElementKind.SELECT:
            events.changed(m, place)
        return
    pressed = page_queries.default_button(m, place) if event == Event.SUBMIT else place
    if pressed != NONE and (event == Event.CLICK or event == Event.SUBMIT):
        consent.note_press(m, pressed)
    m.registers[Register.KEY] = text
    m.registers[Register.FORM] = path_parts(m, text) if length_of(text) else EMPTY_LIST
    events.fire(m, place, event)


@kernel
def relay(m: Machine, what: int, element: int, text: int) -> None:
    m.episode.is_served = True
    if what == Relay.OPEN or what == Relay.SHOW:
        navigation.leave_entry(m)
        tabs.put_away(m)
        if what == Relay.OPEN:
            tabs.start_tab(m, text)
        else:
            tabs.take_out(m, element)
    elif what == Relay.STEP:
        glitches.let_time_pass(m)
    elif what == Relay.SEND:
        if frames.find(m, element):
            frame_loading.send(m, frames.find(m, element), text)
    elif what == Relay.RECALL:
        variables = items_of(m, navigation.entry_at(m, element).variables)
        copy(m.words[Region.EPISODE], m.site.history_variables, variables)
        documents.update(m)
    elif what == Relay.RESTORE:
        m.tab.edits = fields.copy_edits(m, element)
        fields.drop_edits(m, navigation.LOST_ON_RETURN, 0, 0)
        documents.update(m)
    else:
        place = page.locate(m, element)
        if place != NONE and what == Relay.SET:
            set_control(m, place, text)
        elif place != NONE:
            fire(m, place, what - Relay.FIRE, text)
