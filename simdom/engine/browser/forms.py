"""Forms: the browser's own validation, what is sent, and where."""

from simdom.engine.browser import documents, events, fields, frames, navigation, page, plain_input
from simdom.engine.browser.elements import Attribute, ElementKind, Event, Trait
from simdom.engine.codes import Question
from simdom.engine.expressions.instructions import Register
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import NEWLINE
from simdom.engine.expressions.urls import with_query
from simdom.engine.numba_support.intrinsics import find_byte
from simdom.engine.numba_support.jit import kernel
from simdom.engine.state.machine import Machine
from simdom.engine.state.memo import ask
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    bytes_of,
    is_true,
    items_of,
    length_of,
)


@kernel
def has_value(m: Machine, place: int) -> bool:
    if page.node_of(m, place).kind != ElementKind.RADIO:
        return is_true(
            fields.live(m, place) if fields.is_checkable(m, place) else fields.value_of(m, place)
        )
    other = fields.next_in_group(m, place, NONE)
    while other != NONE and not fields.live(m, other):
        other = fields.next_in_group(m, place, other)
    return other != NONE


@kernel
def constraints_of(m: Machine, place: int, end: int) -> int:
    constraints = EMPTY_LIST
    for name in range(Attribute.TYPE, end):
        constraints = append(m, constraints, page.attribute(m, place, name))
    return constraints


@kernel
def complaint(m: Machine, place: int) -> int:
    """Why the browser would not send this control, or None."""
    node = page.node_of(m, place)
    if node.kind > ElementKind.SELECT or not node.traits & Trait.CONSTRAINED:
        return NONE
    if page.is_disabled(m, place) or page.attribute(m, place, Attribute.READONLY) != NONE:
        return NONE
    filled = has_value(m, place)
    if not filled and page.attribute(m, place, Attribute.REQUIRED) == NONE:
        return NONE
    if filled and not node.traits & Trait.PATTERNED:
        return NONE
    value = fields.value_of(m, place) if filled else EMPTY_TEXT
    if length_of(value) and plain_input.is_valid(m, place, value):
        return NONE
    message = plain_input.plain_complaint(m, place, value) if length_of(value) else NONE
    if message != NONE:
        return message
    return ask(m, Question.VALIDITY, constraints_of(m, place, Attribute.MAXLENGTH), value)


@kernel
def passes_validation(m: Machine, form: int) -> bool:
    place = fields.next_in_form(m, form, NONE)
    while place != NONE:
        message = complaint(m, place)
        if message != NONE:
            m.effects.complained = True
            has_parts = page.node_of(m, place).traits & Trait.PARTS  # then no alert is in the tree
            if documents.can_focus(m, place) and events.give_focus(m, place) != NONE:
                if not has_parts:
                    documents.alert(m, m.tab.focus, message)
            return False
        place = fields.next_in_form(m, form, place)
    return True


@kernel
def form_data(m: Machine, form: int, submitter: int) -> int:
    pairs, place = EMPTY_LIST, fields.next_in_form(m, form, NONE)
    while place != NONE:
        name, kind = page.attribute(m, place, Attribute.NAME), page.node_of(m, place).kind
        if is_true(name) and not page.is_disabled(m, place):
            if kind == ElementKind.SELECT:
                options = items_of(m, fields.options_of(m, place))
                for i in range(len(options)):
                    if fields.live(m, options[i]) and not page.is_disabled(m, options[i]):
                        pairs = append(m, append(m, pairs, name), fields.value_of(m, options[i]))
            elif kind <= ElementKind.HIDDEN or place == submitter:
                pairs = append(m, append(m, pairs, name), fields.value_of(m, place))
            elif kind <= ElementKind.RADIO and fields.live(m, place):
                pairs = append(m, append(m, pairs, name), fields.value_of(m, place))
        place = fields.next_in_form(m, form, place)
    return pairs


@kernel
def set_open(m: Machine, place: int, opened: bool) -> None:
    """Open or close a details or dialog."""
    if place != NONE:
        fields.set_live(m, place, opened)
        documents.update(m)


@kernel
def go(m: Machine, place: int, url: int) -> None:
    """Go to a URL, wherever this link's or form's target says."""
    target = page.attribute(m, place, Attribute.TARGET)
    events.go(m, place, url, frames.addressed(m, page.frame_around(m, place), target))


@kernel
def as_query(m: Machine, url: int, pairs: int) -> int:
    items = items_of(m, pairs)
    for i in range(len(items)):
        text = bytes_of(m, items[i])
        if find_byte(text, NEWLINE, 0, len(text)) < len(text):
            items[i] = ask(m, Question.AS_SENT, items[i], 0)
    return with_query(m, url, pairs)


@kernel
def keep_in_history(m: Machine, document: int, edits: int) -> None:
    """A POST adds to the history even where it ends at the URL that it started from."""
    left = navigation.entry_at(m, m.tab.entry)
    navigation.push_entry(m)
    left.document, left.edits = document, fields.copy_edits(m, edits) if m.tab.edits else edits


@kernel
def submit(m: Machine, form: int, submitter: int) -> None:
    """The submitter may be None. Its own form attributes win over the form's."""
    traits, url = page.node_of(m, form).traits, page.attribute(m, form, Attribute.URL)
    if submitter != NONE:
        own, own_url = (
            page.node_of(m, submitter).traits,
            page.attribute(m, submitter, Attribute.URL),
        )
        methods = Trait.GET | Trait.POST | Trait.CLOSES
        traits = (traits & ~methods if own & methods else traits) | own
        url = own_url if own_url != NONE else url
    if not traits & Trait.NO_VALIDATE and not passes_validation(m, form):
        return
    pairs = form_data(m, form, submitter)
    m.registers[Register.FORM] = pairs
    entry, document, edits = m.tab.entry, m.tab.document, m.tab.edits
    form = events.fire(m, form, Event.SUBMIT)
    if traits & Trait.CLOSES and form != NONE:
        set_open(m, page.related(m, form, page.node_of(m, form).target), False)
    elif not m.effects.event_taken:
        m.effects.sent = pairs
        url = url if url != NONE and length_of(url) else page.address_of(m, form)
        aims = submitter != NONE and page.attribute(m, submitter, Attribute.TARGET) != NONE
        go(m, submitter if aims else form, url if traits & Trait.POST else as_query(m, url, pairs))
    if traits & Trait.POST and m.tab.entry == entry and m.tab.document != document:
        keep_in_history(m, document, edits)
