"""Putting text into fields, and choosing options."""

from simdom.engine.browser import documents, events, fields, forms, page, plain_input, pointer
from simdom.engine.browser.elements import Attribute, ElementKind, Trait
from simdom.engine.codes import Command, Question, Refusal
from simdom.engine.expressions.lists import append, position_of
from simdom.engine.expressions.text import join, parse_digits, substring
from simdom.engine.guardrails.breaches import follows_old_rules
from simdom.engine.numba_support.intrinsics import find_byte
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.state.machine import Machine
from simdom.engine.state.memo import ask
from simdom.engine.state.text_buffers import set_error
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    bytes_of,
    items_of,
    length_of,
    pair,
    subtext,
)
from simdom.engine.wording import explained, refuse

SEPARATOR = 0x1F


@kernel
def control_of(m: Machine, place: int) -> int:
    """A label stands for its control."""
    node = page.node_of(m, place)
    target = page.related(m, place, node.target) if node.kind == ElementKind.LABEL else NONE
    return place if target == NONE else target


@kernel
def control_meant(m: Machine, place: int) -> int:
    """When Playwright sets a control, whatever is inside a label stands for it too."""
    actor = place if follows_old_rules(m) else pointer.actor_of(m, place)
    control = NONE if actor == NONE else control_of(m, actor)
    return place if control == actor else control


@leaf
def takes_text(m: Machine, place: int) -> bool:
    return ElementKind.LINE <= page.node_of(m, place).kind <= ElementKind.TEXTAREA


@kernel
def require_editable(m: Machine, place: int) -> None:
    element = page.id_of(m, place)
    if not takes_text(m, place):
        refuse(m, Refusal.NOT_EDITABLE, pair(m, element, page.node_of(m, place).kind))
    if page.is_disabled(m, place):
        refuse(m, Refusal.DISABLED, element)
    if page.attribute(m, place, Attribute.READONLY) != NONE:
        refuse(m, Refusal.READ_ONLY, element)


@kernel
def refuse_late(m: Machine, refusal: int, detail: int) -> None:
    """Refuse an action, but keep what the browser did on the way: a new focus, an emptied field.

    If the site heard of it, or the reply holds other actions, all is undone as usual.
    """
    row = m.rows[m.batch.row]
    alone = m.batch.command == Command.STEP and m.action_starts[row + 1] - m.action_starts[row] == 1
    if m.effects.event_taken or not alone:
        refuse(m, refusal, detail)
    set_error(m, explained(m, refusal, detail))
    m.effects.complained = True


@kernel
def refuse_malformed(m: Machine, place: int) -> None:
    kind = page.attribute(m, place, Attribute.TYPE)
    refuse(m, Refusal.MALFORMED, pair(m, page.id_of(m, place), kind))


@kernel
def set_caret(m: Machine, place: int, caret: int) -> None:
    if page.node_of(m, place).traits & (Trait.PARTS | Trait.FILE):
        return
    m.tab.selected = page.id_of(m, place) if caret == fields.EVERYTHING else -1
    if length_of(fields.live(m, place)):
        fields.set_live(m, place, fields.live(m, place))
        fields.edit_at(m, fields.edit_of(m, place)).caret = caret


@kernel
def value_changed(m: Machine, place: int) -> int:
    """Gives the control's place afterwards."""
    if m.tab.alerted == page.id_of(m, place):
        message = forms.complaint(m, place)
        if message == NONE:
            documents.clear_alert(m)
        else:
            documents.alert(m, m.tab.alerted, message)
    return events.changed(m, place)


@kernel
def accepted(m: Machine, place: int, text: int) -> int:
    """What the browser would make of this text in this field, or None."""
    typed = page.node_of(m, place).kind == ElementKind.TYPED
    if not plain_input.is_kept(m, place, text):
        text = ask(m, Question.SANITISE, page.attribute(m, place, Attribute.TYPE), text)
    longest = page.attribute(m, place, Attribute.MAXLENGTH)
    if longest != NONE and not typed:
        return substring(m, text, 0, parse_digits(bytes_of(m, longest)))
    return text


@kernel
def set_text(m: Machine, place: int, text: int) -> int:
    """Gives the field's place afterwards."""
    text = accepted(m, place, text)
    if text == NONE:
        refuse_malformed(m, place)
    fields.set_live(m, place, text)
    m.tab.selected = min(m.tab.selected, -1)
    return value_changed(m, place)


@kernel
def fill(m: Machine, place: int, text: int) -> int:
    place = control_meant(m, place)
    require_editable(m, place)
    place = events.give_focus(m, place)
    if place == NONE:
        return NONE
    if page.node_of(m, place).traits & Trait.PARTS and accepted(m, place, text) == NONE:
        fields.set_live(m, place, EMPTY_TEXT)
        kind = page.attribute(m, place, Attribute.TYPE)
        refuse_late(m, Refusal.MALFORMED, pair(m, page.id_of(m, place), kind))
        return NONE
    return set_text(m, place, text)


@kernel
def insert_text(m: Machine, place: int, text: int) -> int:
    """Type at the end of the field. A date or time is replaced."""
    if not page.node_of(m, place).traits & Trait.PARTS:
        text = join(m, EMPTY_TEXT, pair(m, fields.live(m, place), text))
    return set_text(m, place, text)


@kernel
def give_file(m: Machine, place: int, name: int) -> None:
    if position_of(m, m.site.files, name) < 0:
        refuse(m, Refusal.NO_FILE, pair(m, name, m.site.files))
    fields.set_live(m, place, name)
    value_changed(m, place)


@kernel
def labels_of(m: Machine, select: int) -> int:
    options, labels = items_of(m, fields.options_of(m, select)), EMPTY_LIST
    for i in range(len(options)):
        usable = not page.is_disabled(m, options[i])
        labels = append(m, labels, fields.label_of(m, options[i]) if usable else NONE)
    return labels


@kernel
def select_options(m: Machine, place: int, names: int) -> None:
    select = control_meant(m, place)
    node, source, start = page.node_of(m, select), bytes_of(m, names), 0
    if node.kind != ElementKind.SELECT:
        is_group = fields.next_option(m, select, select) != NONE
        refuse(m, Refusal.RADIO_GROUP if is_group else Refusal.NOT_A_SELECT, page.id_of(m, select))
    if page.is_disabled(m, select):
        refuse(m, Refusal.DISABLED, page.id_of(m, select))
    while start == 0 or (start <= len(source) and node.traits & Trait.MULTIPLE):
        end = find_byte(source, SEPARATOR, start, len(source))
        option = fields.find_option(m, select, subtext(names, start, end))
        if option == NONE and (len(source) or not node.traits & Trait.MULTIPLE):
            refuse(m, Refusal.NO_OPTION, pair(m, subtext(names, start, end), labels_of(m, select)))
        fields.choose(m, select, option, start == 0)
        start = end + 1
    value_changed(m, select)


@kernel
def type_ahead(m: Machine, select: int, text: int) -> None:
    labels = labels_of(m, select)
    index = ask(m, Question.TYPE_AHEAD, labels, text)
    if index == NONE:
        refuse(m, Refusal.NO_OPTION, pair(m, text, labels))
    fields.choose(m, select, items_of(m, fields.options_of(m, select))[index], True)
    m.tab.expanded = -1
    value_changed(m, select)
