"""Keys, and the order in which Tab moves the focus."""

from simdom.engine.browser import documents, editing, events, fields, forms, page, pointer
from simdom.engine.browser.elements import Attribute, ElementKind, Event, Trait, Visibility
from simdom.engine.codes import Key, Question, Refusal
from simdom.engine.expert import page_queries
from simdom.engine.expressions.instructions import Register
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import join, parse_digits
from simdom.engine.guardrails.breaches import follows_old_rules
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Record
from simdom.engine.state.element_ids import LETTERS, frame_of, root_id
from simdom.engine.state.machine import Machine
from simdom.engine.state.memo import ask
from simdom.engine.state.values import EMPTY_TEXT, NONE, bytes_of, equal, items_of, length_of, pair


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
    button = page_queries.default_button(m, form)
    if button != NONE:
        if not page.is_disabled(m, button):
            pointer.activate(m, button)
        return
    count, place = 0, fields.next_in_form(m, form, NONE)
    while place != NONE:
        count += page.node_of(m, place).kind <= ElementKind.TYPED
        place = fields.next_in_form(m, form, place)
    if count == 1:
        forms.submit(m, form, NONE)


@leaf
def is_frame_root(element: int) -> bool:
    return element != 0 and element == root_id(frame_of(element))


@kernel
def has_no_stop(m: Machine, root: int) -> bool:
    """Then Tab stops at the frame itself."""
    frame, place = frame_of(page.id_of(m, root)), page.following(m, root)
    while place != NONE and not is_tab_stop(m, place, NONE):
        place = page.following(m, place)
    inner = 0 if place == NONE else frame_of(page.id_of(m, place))
    return inner != frame and inner // LETTERS != frame


@kernel
def is_tab_stop(m: Machine, place: int, focused: int) -> bool:
    """A radio group is one stop: its checked button, or else the first that Tab comes to."""
    node = page.node_of(m, place)
    if node.traits & Trait.FRAME:
        return False
    if node.ordinal == 0 and is_frame_root(page.id_of(m, place)):
        return page.is_visible(m, place) and has_no_stop(m, place)
    if not node.traits & Trait.TAB_STOP or not documents.can_focus(m, place):
        return False
    other = fields.next_in_group(m, place, NONE) if node.kind == ElementKind.RADIO else NONE
    while other != NONE:
        if other != place and (other == focused or fields.live(m, other)):
            return fields.live(m, place) != 0
        other = fields.next_in_group(m, place, other)
    return True


@kernel
def last_part(m: Machine, place: int, with_picker: bool) -> int:
    if place == NONE or not page.node_of(m, place).traits & Trait.PARTS:
        return 0
    with_picker &= page.attribute(m, place, Attribute.READONLY) == NONE
    return ask(m, Question.LAST_PART, page.attribute(m, place, Attribute.TYPE), with_picker)


@kernel
def move_within(m: Machine, place: int, backward: bool, with_picker: bool) -> bool:
    """Go to the next or previous part of a date or time, if it has one."""
    part = page.focused_part(m) + (-1 if backward else 1)
    if not 0 <= part <= last_part(m, place, with_picker):
        return False
    m.tab.selected = page.after(part)
    return True


@kernel
def move_focus(m: Machine, focused: int, backward: bool) -> None:
    if move_within(m, focused, backward, True):
        return
    start = focused if m.tab.focus >= -1 else page.locate(m, page.after(m.tab.focus))
    found, place = NONE, page.following(m, NONE if backward else start)
    while (
        place != NONE and (found == NONE or backward) and not (backward and place > start != NONE)
    ):
        is_here = place == start and is_frame_root(page.id_of(m, place))
        if place != focused and not is_here and is_tab_stop(m, place, focused):
            found = place
        place = page.following(m, place)
    found = events.give_focus(m, found)
    if m.tab.focus == -1 and not m.effects.event_taken:
        m.tab.focus = documents.OUTSIDE
    elif is_frame_root(m.tab.focus):
        m.tab.focus = page.after(m.tab.focus)
    elif found != NONE and page.node_of(m, found).traits & Trait.PARTS:
        m.tab.selected = page.after(last_part(m, found, True) if backward else 0)
    elif found != NONE and ElementKind.LINE <= page.node_of(m, found).kind <= ElementKind.TYPED:
        editing.set_caret(m, found, fields.EVERYTHING)


@kernel
def close_modal(m: Machine) -> None:
    dialog, place = NONE, page.following(m, NONE)
    while place != NONE:
        if page.node_of(m, place).kind == ElementKind.DIALOG and page.is_visible(m, place):
            dialog = place
        place = page.following(m, place)
    forms.set_open(m, dialog, False)


@kernel
def press_in_select(m: Machine, select: int, key: int, text: int) -> None:
    traits, options = page.node_of(m, select).traits, items_of(m, fields.options_of(m, select))
    if key == Key.ENTER or key == Key.SPACE:
        if not traits & Trait.LISTBOX:
            m.tab.expanded = -1 if key == Key.ENTER and m.tab.expanded >= 0 else m.tab.focus
        elif key == Key.ENTER:
            submit_implicitly(m, select)
        return
    current = -1
    for i in range(len(options)):
        if (
            key == Key.SELECT_ALL
            and traits & Trait.MULTIPLE
            and not page.is_disabled(m, options[i])
        ):
            fields.choose(m, select, options[i], False)
        current = i if fields.live(m, options[i]) else current
    if traits & Trait.LISTBOX and (key == Key.LEFT or key == Key.RIGHT):
        return
    key_press = append(m, pair(m, key, text), current)
    index = ask(m, Question.NEXT_OPTION, editing.labels_of(m, select), key_press)
    if index != NONE:
        fields.choose(m, select, options[index], True)
    if (index != NONE and index != current) or (key == Key.SELECT_ALL and traits & Trait.MULTIPLE):
        editing.value_changed(m, select)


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
    place = events.give_focus(m, onward if direction > 0 else back) if first != last else NONE
    if place != NONE:
        pointer.activate(m, place)


@kernel
def adds_at_the_end(m: Machine, place: int, key: int) -> bool:
    """Whether a key surely just adds its text to a field."""
    is_typing = key == Key.CHARACTER or key == Key.SPACE or key == Key.ENTER
    if (
        not is_typing
        or page.node_of(m, place).kind == ElementKind.TYPED
        or fields.caret_of(m, place)
    ):
        return False
    longest = page.attribute(m, place, Attribute.MAXLENGTH)
    return longest == NONE or length_of(fields.live(m, place)) < parse_digits(bytes_of(m, longest))


@kernel
def press_in_field(m: Machine, place: int, key: int, text: int) -> None:
    if page.node_of(m, place).traits & Trait.PARTS and (key == Key.LEFT or key == Key.RIGHT):
        move_within(m, place, key == Key.LEFT, False)
        return
    if page.attribute(m, place, Attribute.READONLY) != NONE:
        return
    old = fields.live(m, place)
    if adds_at_the_end(m, place, key):
        answer = pair(m, join(m, EMPTY_TEXT, pair(m, old, text)), 0)
    else:
        key_press = append(m, append(m, pair(m, key, text), old), fields.caret_of(m, place))
        constraints = forms.constraints_of(m, place, Attribute.MAXLENGTH + 1)
        answer = ask(m, Question.EDIT, constraints, key_press)
    if answer == NONE:
        editing.refuse_malformed(m, place)
    new, caret = items_of(m, answer)[0], items_of(m, answer)[1]
    fields.set_live(m, place, new)
    editing.set_caret(m, place, caret if length_of(new) else 0)
    if not equal(m, old, new):
        editing.value_changed(m, place)


@kernel
def press(m: Machine, combination: int) -> None:
    """Press keys on whatever has the focus."""
    answer = ask(m, Question.KEY, combination, follows_old_rules(m))
    if answer == NONE:
        editing.refuse_late(m, Refusal.UNKNOWN_KEY, combination)
        return
    keystroke = Keystroke(items_of(m, answer), 0)
    place = NONE if m.tab.focus == documents.OUTSIDE else page.locate(m, m.tab.focus)
    key, m.registers[Register.KEY] = keystroke.key, keystroke.name
    events.fire(m, place, Event.PRESS)
    if m.effects.event_taken:
        return
    kind = ElementKind.OTHER if place == NONE else page.node_of(m, place).kind
    if m.tab.expanded >= 0 and (key == Key.TAB or key == Key.BACK_TAB or key == Key.ESCAPE):
        m.tab.expanded = -1
    elif key == Key.TAB or key == Key.BACK_TAB:
        move_focus(m, place, key == Key.BACK_TAB)
    elif key == Key.ESCAPE:
        if (
            kind == ElementKind.LINE
            and page.node_of(m, place).traits & Trait.ESCAPABLE
            and length_of(fields.live(m, place))
        ):
            editing.set_text(m, place, EMPTY_TEXT)
        elif m.tab.visibility & Visibility.MODAL:
            close_modal(m)
    elif kind == ElementKind.SELECT:
        press_in_select(m, place, key, keystroke.text)
    elif key == Key.PAGE_UP or key == Key.PAGE_DOWN:
        m.tab.scroll = max(0, m.tab.scroll + (1 if key == Key.PAGE_DOWN else -1))
    elif place == NONE or page.node_of(m, place).traits & Trait.FILE:
        return
    elif (
        key == Key.ENTER
        and ElementKind.LINE <= kind <= ElementKind.RADIO
        and kind != ElementKind.TEXTAREA
    ):
        submit_implicitly(m, place)
    elif ElementKind.LINE <= kind <= ElementKind.TEXTAREA:
        press_in_field(m, place, key, keystroke.text)
    elif key == Key.ENTER and kind == ElementKind.LINK:
        pointer.activate(m, place)
    elif (key == Key.ENTER or key == Key.SPACE) and (
        kind >= ElementKind.CHECKBOX or kind == ElementKind.SUMMARY
    ):
        pointer.activate(m, place)
    elif Key.UP <= key <= Key.RIGHT and kind == ElementKind.RADIO:
        step_radio(m, place, 1 if key == Key.DOWN or key == Key.RIGHT else -1)
