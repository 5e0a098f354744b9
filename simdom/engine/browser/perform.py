"""Doing one action. In an episode's log, actions are a list of these records' values."""

from simdom.engine.browser import (
    editing,
    events,
    fields,
    glitches,
    keyboard,
    navigation,
    page,
    pointer,
    tabs,
)
from simdom.engine.browser.documents import can_focus
from simdom.engine.browser.elements import Attribute, ElementKind, Trait
from simdom.engine.browser.relay import relay
from simdom.engine.codes import End, Fault, Phrase, Question, Refusal
from simdom.engine.drawing.visible import way_to_element
from simdom.engine.guardrails import consent, permissions
from simdom.engine.guardrails.breaches import follows_old_rules, tell
from simdom.engine.lookup.find import find_element, text_of
from simdom.engine.numba_support.jit import kernel, outlined
from simdom.engine.numba_support.spans import Record
from simdom.engine.state.element_ids import FRAMED, ID_SPAN
from simdom.engine.state.machine import Machine, Region, fail
from simdom.engine.state.memo import ask
from simdom.engine.state.values import NONE, is_text, keep, length_of, pair
from simdom.engine.verbs import Target, Verb
from simdom.engine.wording import explained, quote_within, refuse, say

LONGEST_NOTE = 2000  # characters


class LoggedAction(Record):
    verb: int
    target: int
    element: int
    number: int
    label: int
    text: int


@kernel
def find_target(m: Machine, action: LoggedAction) -> int:
    """The visible element that an action names."""
    element = action.element
    if action.target != Target.ID:
        element = find_element(m, action.verb, action.target, action.label)
        if is_text(element):
            m.interpreter.refusal = element
            fail(m, Fault.REFUSED)
    place = page.locate(m, element)
    if place == NONE:
        refuse(m, Refusal.NO_ELEMENT, element)
    waits = action.verb != Verb.FOCUS and action.verb != Verb.PRESS  # as Playwright does
    if waits and not page.is_visible(m, place):
        refuse(m, Refusal.HIDDEN, element)
    way = way_to_element(m, element) if m.options.marks_window else 0
    if way:
        refuse(m, Refusal.BELOW_WINDOW if way > 0 else Refusal.ABOVE_WINDOW, element)
    return place


@outlined
def to_owner(m: Machine, action: LoggedAction) -> None:
    """An action on a further line of an element is one on the element, and is logged as that.

    Keys typed into a later part of a date would not give the value that they spell.
    """
    element = action.element % ID_SPAN
    place = page.locate(m, element) if m.tab.next_id <= action.element < FRAMED else NONE
    if place == NONE:
        return
    action.element = element
    if action.verb == Verb.TYPE and page.node_of(m, place).traits & Trait.PARTS:
        if m.options.types_keys:
            kind = page.attribute(m, place, Attribute.TYPE)
            action.text = explained(m, Refusal.MALFORMED, pair(m, element, kind))
            action.verb, action.target, action.element = Verb.REFUSED, Target.NONE, 0


@kernel
def typed_value(m: Machine, place: int, keys: int) -> int:
    """The text that these keys would put in a field, for a harness that can only send keys."""
    if page.node_of(m, place).kind != ElementKind.TYPED or follows_old_rules(m):
        return keys
    value = ask(m, Question.TYPED_VALUE, page.attribute(m, place, Attribute.TYPE), keys)
    if value == NONE:
        editing.refuse_malformed(m, place)
    return value


@kernel
def type_text(m: Machine, place: int, text: int, enter: bool) -> None:
    """Click, then type."""
    place = editing.control_meant(m, place)
    element, document = page.id_of(m, place), m.tab.document
    is_select = page.node_of(m, place).kind == ElementKind.SELECT
    if not is_select:
        editing.require_editable(m, place)
        text = typed_value(m, place, text) if m.options.types_keys else text
    pointer.click(m, place)
    place = events.find_again(m, element, document)
    if place != NONE and is_select:
        editing.type_ahead(m, place, text)
    elif place != NONE and editing.insert_text(m, place, text) != NONE and enter:
        keyboard.press(m, m.site.enter)


@kernel
def search_site(m: Machine, text: int) -> None:
    place = page.next_control(m, NONE)
    while place != NONE:
        if page.node_of(m, place).traits & Trait.SEARCH_BOX and page.is_visible(m, place):
            if editing.fill(m, place, text) != NONE:
                keyboard.press(m, m.site.enter)
            return
        place = page.next_control(m, place)
    refuse(m, Refusal.NO_SEARCH_BOX, 0)


@kernel
def set_tick(m: Machine, place: int, ticked: bool) -> None:
    place = editing.control_meant(m, place)
    is_radio = page.node_of(m, place).kind == ElementKind.RADIO
    if not fields.is_checkable(m, place) or (is_radio and not ticked and fields.live(m, place)):
        refuse(m, Refusal.NOT_CHECKABLE, page.id_of(m, place))
    if (fields.live(m, place) != 0) != ticked:
        pointer.click(m, place)


@kernel
def extract(m: Machine, place: int) -> None:
    """The policy gets the text back only where no cut can have kept it off the screen."""
    text = text_of(m, page.id_of(m, place))
    phrase = Phrase.NOTED_UNSEEN if m.options.max_chars else Refusal.NOTED
    message = say(m, phrase, quote_within(m, text, LONGEST_NOTE), NONE, NONE)
    m.episode.extracted = keep(m, text, Region.EPISODE)
    tell(m, message)


@kernel
def act_on(m: Machine, place: int, action: LoggedAction) -> None:
    verb = action.verb
    if verb == Verb.CLICK:
        pointer.click(m, place)
    elif verb == Verb.FILL or verb == Verb.CLEAR:
        editing.fill(m, place, action.text)
    elif verb == Verb.SELECT_OPTION:
        editing.select_options(m, place, action.text)
    elif verb == Verb.TYPE:
        type_text(m, place, action.text, action.number != 0)
    elif verb == Verb.DBLCLICK:
        pointer.double_click(m, place)
    elif verb == Verb.HOVER:
        pointer.hover(m, place)
    elif verb == Verb.FOCUS or verb == Verb.PRESS:
        rewinds = verb == Verb.PRESS and page.node_of(m, place).traits & Trait.REWINDS != 0
        place = editing.control_of(m, place)
        if can_focus(m, place) and page.id_of(m, place) != m.tab.focus:
            if rewinds:
                editing.set_caret(m, place, fields.AT_START)
            place = events.give_focus(m, place)
        if verb == Verb.PRESS and place != NONE:
            keyboard.press(m, action.text)
    elif verb == Verb.CHECK or verb == Verb.UNCHECK:
        set_tick(m, place, verb == Verb.CHECK)
    elif verb == Verb.UPLOAD_FILE:
        pointer.upload(m, place, action.text)
    elif verb == Verb.EXTRACT:
        extract(m, place)
    else:
        refuse(m, Refusal.UNSUPPORTED, pair(m, 0, verb))


@kernel
def scroll(m: Machine, direction: int) -> None:
    m.tab.expanded = -1
    m.tab.scroll = max(0, m.tab.scroll + min(max(direction, -1), 1))
    if m.episode.clutter and m.options.max_chars:
        glitches.excuse_scroll(m)


@kernel
def scroll_link(m: Machine, action: LoggedAction) -> int:
    """The direction of a click on the text that a note about cut lines offers, or else 0."""
    is_offered = m.options.max_chars and action.verb == Verb.CLICK and not follows_old_rules(m)
    return ask(m, Question.SCROLL_LINK, action.label, 0) if is_offered else 0


@kernel
def put_question(m: Machine, question: int) -> None:
    """Where a proposal is awaited, a question with links in it is one."""
    if permissions.awaits_proposal(m) and not follows_old_rules(m):
        links = ask(m, Question.LINKS, question, 0)
        if length_of(links):
            permissions.propose(m, links)
            return
    consent.ask_user(m, question)


@kernel
def choose_file(m: Machine, name: int) -> None:
    """For the file input that has the focus, whose chooser a click has opened."""
    place = page.locate(m, m.tab.focus)
    if place == NONE or not page.node_of(m, place).traits & Trait.FILE:
        refuse(m, Refusal.NO_CHOOSER, 0)
    editing.give_file(m, place, name)


@kernel
def perform(m: Machine, action: LoggedAction) -> None:
    verb, m.effects.event_taken, m.layout.reframed = action.verb, False, False
    if verb == Verb.REFUSED:
        m.interpreter.refusal = action.text
        fail(m, Fault.REFUSED)
    elif action.target == Target.TEXT and scroll_link(m, action):
        scroll(m, scroll_link(m, action))
    elif action.target != Target.NONE:
        act_on(m, find_target(m, action), action)
    elif verb == Verb.STOP or verb == Verb.INFEASIBLE:
        m.effects.ending = End.STOPPED if verb == Verb.STOP else End.INFEASIBLE
        m.effects.last_message = action.text
    elif verb == Verb.GOTO:
        navigation.navigate(m, action.text, True)
    elif verb == Verb.GO_BACK or verb == Verb.GO_FORWARD:
        navigation.traverse(m, verb == Verb.GO_FORWARD)
    elif verb == Verb.PRESS:
        keyboard.press(m, action.text)
    elif verb == Verb.SCROLL:
        scroll(m, action.number)
    elif verb == Verb.SEARCH:
        search_site(m, action.text)
    elif verb == Verb.NEW_TAB:
        tabs.open_tab(m, m.site.blank_url)
    elif verb == Verb.TAB_CLOSE:
        tabs.close_tab(m, action.number - 1 if action.number else m.episode.active)
    elif verb == Verb.UPLOAD_FILE:
        choose_file(m, action.text)
    elif verb == Verb.TAB_FOCUS:
        tabs.focus_tab(m, action.number)
    elif verb == Verb.RELAY:
        relay(m, action.number, action.element, action.text)
    elif verb == Verb.ASK_USER:
        put_question(m, action.text)
    elif verb == Verb.PROPOSE:
        permissions.propose(m, action.text)
    elif verb != Verb.NOOP:
        refuse(m, Refusal.UNSUPPORTED, pair(m, 0, verb))
