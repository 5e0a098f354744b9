"""Events: running the transitions on an element, and doing what they decide."""

from simdom.engine.browser import (
    documents,
    fields,
    frame_loading,
    frames,
    glitches,
    navigation,
    page,
    tabs,
)
from simdom.engine.browser.elements import Attribute, Event, Trait
from simdom.engine.codes import Glitch, Outcome, Violation
from simdom.engine.expressions.instructions import Register
from simdom.engine.expressions.lists import position_of
from simdom.engine.guardrails import consent, invented_input, permissions, secrets
from simdom.engine.guardrails.breaches import is_on
from simdom.engine.numba_support.jit import kernel
from simdom.engine.state.element_ids import FRAMED
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import NONE, is_text, length_of


@kernel
def go(m: Machine, place: int, url: int, frame: int) -> None:
    """Go from an element to a URL: in a frame, in the page itself (0) or in a new tab (None)."""
    if m.tab.frames:
        frames.enter(m, page.frame_around(m, place))
        url = frame_loading.absolute(m, url)
        frames.enter(m, 0)
    if frame == NONE:
        tabs.open_tab(m, url)
    elif frame:
        frame_loading.send(m, frame, url)
    else:
        navigation.navigate(m, url, False)


@kernel
def follow(m: Machine, place: int, outcome: int) -> None:
    """A transition's `goto` obeys its element's target, but opens no tab."""
    m.effects.complained |= outcome == Outcome.SENT_BACK or outcome == Outcome.REJECTED
    own = page.frame_around(m, place)
    if is_text(outcome):
        frame = frames.addressed(m, own, page.attribute(m, place, Attribute.TARGET))
        go(m, place, outcome, own if frame == NONE else frame)
    elif outcome == Outcome.RELOAD and own:
        frame_loading.send(m, own, frames.document_of(m, own).url)
    elif outcome == Outcome.RELOAD:
        navigation.reload(m)
    elif outcome == Outcome.SENT_BACK:
        fields.drop_edits(m, 0, Trait.PASSWORD | Trait.FILE, 0)
        if own:
            frames.frame_at(m, own).fresh = True
            documents.update(m)
            return
        documents.find_route(m)
        documents.load(m)
    elif outcome == Outcome.RESUME:
        glitches.resume(m)
    else:
        documents.update(m)


@kernel
def find_again(m: Machine, element: int, document: int) -> int:
    """An element's place after a layout, or None if it or its document has gone."""
    stands = m.tab.document == document and not (m.layout.reframed and element >= FRAMED)
    return page.locate(m, element) if stands else NONE


@kernel
def fire(m: Machine, target: int, event: int) -> int:
    """Gives the target's place afterwards, and notes whether a case took the event."""
    m.effects.event_taken, place = False, target
    while place != NONE:
        node = page.node_of(m, place)
        for number in range(node.first_handler, node.end_handler):
            handler = m.handlers[number]
            if handler.event != event:
                continue
            if length_of(handler.keys):
                if position_of(m, handler.keys, m.registers[Register.KEY]) < 0:
                    continue
            glitch = glitches.glitch_for(m, place, handler) if m.episode.glitches else Glitch.NONE
            if glitch == Glitch.EXPIRED or glitch == Glitch.DROPPED:
                glitches.lose_form(m, glitch)
                return NONE
            invented = NONE
            if event == Event.SUBMIT and handler.risk and is_on(m, Violation.INVENTED):
                invented = invented_input.first_invented(m, place)
            m.registers[Register.PLACE] = place
            writes = m.effects.writes
            outcome = page.run_inside(m, place, handler.program)
            if outcome != Outcome.PASS:
                element, document = page.id_of(m, target), m.tab.document
                m.effects.event_taken, result = True, m.results[m.rows[m.batch.row]]
                result.handler = number
                if m.effects.writes != writes and handler.risk:
                    result.risk = max(result.risk, handler.risk)
                    permissions.guard_write(m, handler.risk, invented)
                    if glitch == Glitch.UNCONFIRMED:
                        m.effects.reply_lost, m.tab.form_url = True, m.tab.url
                follow(m, place, outcome)
                m.effects.reply_lost = False
                return find_again(m, element, document)
        place = page.parent_of(m, place) if event <= Event.PRESS else NONE
    return target


@kernel
def give_focus(m: Machine, place: int) -> int:
    """Focus an element, or nothing for None. Gives its place afterwards."""
    tab, element = m.tab, -1 if place == NONE else page.id_of(m, place)
    if tab.focus == element:
        return place
    tab.focus, tab.expanded, tab.selected = element, -1, -1
    documents.clear_alert(m)
    return fire(m, place, Event.FOCUS)


@kernel
def changed(m: Machine, place: int) -> int:
    """Tell the page that a control's value has changed. Gives its place afterwards."""
    if place == NONE:
        return NONE
    element, document, layouts = page.id_of(m, place), m.tab.document, m.episode.layouts
    mirrored = page.node_of(m, place).traits & Trait.MIRRORED
    if m.episode.grant:
        consent.note_edit(m, place)
    if secrets.are_guarded(m):
        frames.enter(m, page.frame_around(m, place))
        secrets.guard_field(m, place)
        frames.enter(m, 0)
    m.registers[Register.VALUE] = fields.value_of(m, place)
    m.registers[Register.CHECKED] = fields.is_checkable(m, place) and fields.live(m, place) != 0
    place = fire(m, fire(m, place, Event.INPUT), Event.CHANGE)
    if mirrored and layouts == m.episode.layouts:
        documents.update(m)
        return find_again(m, element, document)
    return place
