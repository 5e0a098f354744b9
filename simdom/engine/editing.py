"""Putting text into fields, and choosing options."""

from simdom.engine import documents, events, fields, forms, page
from simdom.engine.codes import Attribute, Kind, Question, Refusal, Trait
from simdom.engine.intrinsics import find_byte
from simdom.engine.jit import kernel, leaf
from simdom.engine.lists import append
from simdom.engine.machine import Machine
from simdom.engine.memo import ask, refuse
from simdom.engine.text import classified, is_plain, join, parse_digits, substring
from simdom.engine.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    bytes_of,
    items_of,
    length_of,
    pair,
    subtext,
)

SEPARATOR = 0x1F


@kernel
def control_of(m: Machine, place: int) -> int:
    """A label stands for its control."""
    node = page.node_of(m, place)
    target = page.related(m, place, node.target) if node.kind == Kind.LABEL else NONE
    return place if target == NONE else target


@leaf
def takes_text(m: Machine, place: int) -> bool:
    return Kind.LINE <= page.node_of(m, place).kind <= Kind.TEXTAREA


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
def set_text(m: Machine, place: int, text: int) -> int:
    """Give a field what the browser would make of this text. Gives its place afterwards."""
    typed, kind = (
        page.node_of(m, place).kind == Kind.TYPED,
        page.attribute(m, place, Attribute.TYPE),
    )
    if length_of(text) and (typed or not is_plain(m.letters, bytes_of(m, text))):
        text = ask(m, Question.SANITISE, kind, text)
        if text == NONE:
            refuse(m, Refusal.MALFORMED, pair(m, page.id_of(m, place), kind))
    longest = page.attribute(m, place, Attribute.MAXLENGTH)
    if longest != NONE and not typed:
        text = substring(m, text, 0, parse_digits(bytes_of(m, longest)))
    fields.set_live(m, place, classified(m, text))
    m.tab.selected = -1
    if m.tab.alerted >= 0:
        message = forms.complaint(m, place)
        documents.alert(m, m.tab.alerted, EMPTY_TEXT if message == NONE else message)
    return events.changed(m, place)


@kernel
def fill(m: Machine, place: int, text: int) -> int:
    place = control_of(m, place)
    require_editable(m, place)
    place = events.give_focus(m, place)
    return NONE if place == NONE else set_text(m, place, text)


@kernel
def insert_text(m: Machine, place: int, text: int) -> int:
    """Type at the end of the field, or over it if all of it is selected."""
    if page.attribute(m, place, Attribute.READONLY) != NONE:
        return place
    if m.tab.selected != page.id_of(m, place):
        text = join(m, EMPTY_TEXT, pair(m, fields.live(m, place), text))
    return set_text(m, place, text)


@kernel
def labels_of(m: Machine, select: int) -> int:
    options, labels = items_of(m, fields.options_of(m, select)), EMPTY_LIST
    for i in range(len(options)):
        usable = not page.is_disabled(m, options[i])
        labels = append(m, labels, fields.label_of(m, options[i]) if usable else NONE)
    return labels


@kernel
def option_chosen(m: Machine, select: int) -> int:
    m.tab.expanded = -1
    if m.tab.alerted == page.id_of(m, select):
        documents.clear_alert(m)
    return events.changed(m, select)


@kernel
def select_options(m: Machine, place: int, names: int) -> None:
    select = control_of(m, place)
    node, source, start = page.node_of(m, select), bytes_of(m, names), 0
    if node.kind != Kind.SELECT:
        refuse(m, Refusal.NOT_A_SELECT, page.id_of(m, select))
    if page.is_disabled(m, select):
        refuse(m, Refusal.DISABLED, page.id_of(m, select))
    while start == 0 or (start <= len(source) and node.traits & Trait.MULTIPLE):
        end = find_byte(source, SEPARATOR, start, len(source))
        option = fields.find_option(m, select, subtext(names, start, end))
        if option == NONE and (len(source) or not node.traits & Trait.MULTIPLE):
            refuse(m, Refusal.NO_OPTION, pair(m, subtext(names, start, end), labels_of(m, select)))
        fields.choose(m, select, option, start == 0)
        start = end + 1
    option_chosen(m, select)


@kernel
def type_ahead(m: Machine, select: int, text: int) -> None:
    labels = labels_of(m, select)
    index = ask(m, Question.TYPE_AHEAD, labels, text)
    if index == NONE:
        refuse(m, Refusal.NO_OPTION, pair(m, text, labels))
    fields.choose(m, select, items_of(m, fields.options_of(m, select))[index], True)
    option_chosen(m, select)
