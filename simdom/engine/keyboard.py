"""Keys. The caret is always at the end of its field."""

from simdom.engine import documents, editing, events, experts, fields, forms, page, pointer
from simdom.engine.codes import Event, Key, Kind, Question, Refusal, Register, Standing, Trait
from simdom.engine.jit import kernel
from simdom.engine.machine import Machine
from simdom.engine.memo import ask, refuse
from simdom.engine.spans import Record
from simdom.engine.text import substring
from simdom.engine.values import EMPTY_TEXT, NONE, items_of


class Keystroke(Record):
    """The host's reading of a key combination."""

    key: int
    name: int  # as a transition sees it
    text: int  # what it types


@kernel
def submit_implicitly(m: Machine, field: int) -> None:
    form = fields.form_of(m, field)
    if form == NONE:
        return
    button = experts.default_button(m, form)
    if button != NONE:
        if not page.is_disabled(m, button):
            pointer.activate(m, button)
        return
    count, place = 0, fields.next_in_form(m, form, NONE)
    while place != NONE:
        count += page.node_of(m, place).kind <= Kind.TYPED
        place = fields.next_in_form(m, form, place)
    if count == 1:
        forms.submit(m, form, NONE)


@kernel
def is_tab_stop(m: Machine, place: int) -> bool:
    node = page.node_of(m, place)
    if not node.traits & Trait.TAB_STOP or not documents.can_focus(m, place):
        return False
    if node.kind != Kind.RADIO or fields.live(m, place):
        return True
    return not forms.has_value(m, place) and fields.next_in_group(m, place, NONE) == place


@kernel
def move_focus(m: Machine, focused: int, backward: bool) -> None:
    found, place = NONE, page.following(m, NONE if backward else focused)
    while place != NONE and place != focused and (backward or found == NONE):
        if is_tab_stop(m, place):
            found = place
        place = page.following(m, place)
    found = events.give_focus(m, found)
    if found != NONE and page.node_of(m, found).kind == Kind.LINE:
        m.tab.selected = m.tab.focus


@kernel
def close_modal(m: Machine) -> None:
    dialog, place = NONE, page.following(m, NONE)
    while place != NONE:
        if page.node_of(m, place).kind == Kind.DIALOG and page.is_visible(m, place):
            dialog = place
        place = page.following(m, place)
    forms.set_open(m, dialog, False)


@kernel
def step_option(m: Machine, select: int, direction: int) -> None:
    options, index = items_of(m, fields.options_of(m, select)), -1
    for i in range(len(options)):
        index = i if fields.live(m, options[i]) else index
    index += direction
    while 0 <= index < len(options) and page.is_disabled(m, options[index]):
        index += direction
    if 0 <= index < len(options):
        fields.choose(m, select, options[index], True)
        events.changed(m, select)


@kernel
def step_radio(m: Machine, radio: int, direction: int) -> None:
    """Go to the next or previous radio of the group, round its ends."""
    first = last = before = after = NONE
    place = fields.next_in_group(m, radio, NONE)
    while place != NONE:
        if documents.can_focus(m, place):
            first, last = place if first == NONE else first, place
            before = place if place < radio else before
            after = place if place > radio and after == NONE else after
        place = fields.next_in_group(m, radio, place)
    onward, back = first if after == NONE else after, last if before == NONE else before
    pointer.activate(m, events.give_focus(m, onward if direction > 0 else back))


@kernel
def press_enter(m: Machine, place: int, newline: int) -> None:
    kind = page.node_of(m, place).kind
    if kind == Kind.TEXTAREA:
        editing.insert_text(m, place, newline)
    elif Kind.LINE <= kind <= Kind.RADIO:
        submit_implicitly(m, place)
    elif kind == Kind.SELECT:
        m.tab.expanded = -1
    elif kind == Kind.LINK or kind == Kind.SUMMARY or kind >= Kind.SUBMIT:
        pointer.activate(m, place)


@kernel
def press_in_field(m: Machine, place: int, key: int, text: int) -> None:
    everything = m.tab.selected == page.id_of(m, place)
    if key == Key.CHARACTER or key == Key.SPACE:
        editing.insert_text(m, place, text)
    elif key == Key.SELECT_ALL:
        m.tab.selected = page.id_of(m, place)
    elif key == Key.BACKSPACE or (key == Key.DELETE and everything):
        editing.require_editable(m, place)
        whole = everything or page.node_of(m, place).kind == Kind.TYPED
        rest = EMPTY_TEXT if whole else substring(m, fields.live(m, place), 0, -1)
        editing.set_text(m, place, rest)


@kernel
def press(m: Machine, combination: int) -> None:
    """Press keys on whatever has the focus."""
    answer = ask(m, Question.KEY, combination, 0)
    if answer == NONE:
        refuse(m, Refusal.UNKNOWN_KEY, combination)
    stroke, place = Keystroke(items_of(m, answer), 0), page.locate(m, m.tab.focus)
    key, m.registers[Register.KEY] = stroke.key, stroke.name
    events.fire(m, place, Event.PRESS)
    if m.work.taken:
        return
    kind = Kind.OTHER if place == NONE else page.node_of(m, place).kind
    if key == Key.TAB or key == Key.BACK_TAB:
        move_focus(m, place, key == Key.BACK_TAB)
    elif key == Key.ESCAPE:
        if m.tab.standing & Standing.MODAL and m.tab.expanded < 0:
            close_modal(m)
        m.tab.expanded = -1
    elif key == Key.PAGE_UP or key == Key.PAGE_DOWN:
        m.tab.scroll = max(0, m.tab.scroll + (1 if key == Key.PAGE_DOWN else -1))
    elif key == Key.ENTER and place != NONE:
        press_enter(m, place, stroke.text)
    elif Kind.LINE <= kind <= Kind.TEXTAREA:
        press_in_field(m, place, key, stroke.text)
    elif key == Key.SPACE and (kind >= Kind.CHECKBOX or kind == Kind.SUMMARY):
        pointer.activate(m, place)
    elif (key == Key.UP or key == Key.DOWN) and kind == Kind.SELECT:
        step_option(m, place, 1 if key == Key.DOWN else -1)
    elif (key == Key.UP or key == Key.DOWN) and kind == Kind.RADIO:
        step_radio(m, place, 1 if key == Key.DOWN else -1)
