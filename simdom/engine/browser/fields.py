"""What controls hold now. An edit lasts until its control goes or its default changes."""

from simdom.engine.browser import page
from simdom.engine.browser.elements import Attribute, ElementKind, Trait
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.splitting import Side, trim
from simdom.engine.expressions.text import tidy
from simdom.engine.numba_support.intrinsics import copy, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Int32, Record
from simdom.engine.state import text_buffers
from simdom.engine.state.machine import Machine, Region, allocate
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    digest,
    equal,
    is_text,
    keep,
    length_of,
    mix,
    region_of,
)


class Edit(Record):
    next: Int32
    node: Int32
    layout: Int32  # the last that used it
    caret: Int32  # how many characters follow it
    key: int
    default: int
    value: int
    buffer: int  # the offset of its TextBuffer, or 0


SHORTEST_BUFFERED = 256  # bytes
EDIT_WORDS = Edit.words
EVERYTHING, AT_START = -1, 1 << 30  # carets


@leaf
def edit_at(m: Machine, offset: int) -> Edit:
    return Edit(m.words[Region.EPISODE], offset)


@leaf
def find_edit(m: Machine, node: int, key: int) -> int:
    offset = m.tab.edits
    while offset and (edit_at(m, offset).node != node or edit_at(m, offset).key != key):
        offset = edit_at(m, offset).next
    return offset


@leaf
def edited(m: Machine, node: int, key: int, default: int) -> int:
    """For a layout: the value of a control whose template gives `default`."""
    offset = find_edit(m, node, key)
    if not offset:
        return default
    edit = edit_at(m, offset)
    if not equal(m, edit.default, default):
        if not equal(m, edit.value, default):
            return default
        edit.default = edit.value  # the page has only echoed it, so its caret stays
    edit.layout = m.episode.layouts
    return edit.value


@kernel
def drop_edits(m: Machine, kinds: int, traits: int, layout: int) -> None:
    """Drop those of these kinds (a bit each) or traits, or last used before this layout.

    Dates, times and files are of no kind here: a browser restores them where it loses typed text.
    """
    offset, last = m.tab.edits, 0
    while offset:
        edit = edit_at(m, offset)
        node = m.nodes[edit.node]
        is_of_kind = kinds >> node.kind & 1 and not node.traits & (Trait.PARTS | Trait.FILE)
        if not (is_of_kind or node.traits & traits or edit.layout < layout):
            last = offset
        elif last:
            edit_at(m, last).next = edit.next
        else:
            m.tab.edits = edit.next
        offset = edit.next


@kernel
def edits_digest(m: Machine) -> int:
    total, offset = 0, m.tab.edits
    while offset:
        edit = edit_at(m, offset)
        if not equal(m, edit.value, edit.default):
            total ^= digest(m, mix(edit.key, edit.node), edit.value)
        if 0 < edit.caret < AT_START:
            total ^= mix(edit.node, edit.caret)
        offset = edit.next
    return total


@leaf
def live(m: Machine, place: int) -> int:
    return page.slot(m, place >> page.NODE_BITS, page.node_of(m, place).live)


@kernel
def set_live(m: Machine, place: int, value: int) -> None:
    node, key = page.index_of(place), page.instance_of(m, place).key
    offset = find_edit(m, node, key)
    if not offset:
        offset = allocate(m, Region.EPISODE, EDIT_WORDS)
        edit = edit_at(m, offset)
        edit.next, edit.node, edit.key, edit.layout = m.tab.edits, node, key, m.episode.layouts
        edit.default = keep(m, live(m, place), Region.EPISODE)
        edit.buffer, m.tab.edits = 0, offset
    if is_text(value) and length_of(value) >= SHORTEST_BUFFERED and region_of(value) > Region.PAGE:
        edit = edit_at(m, offset)
        edit.buffer = text_buffers.extend(m, edit.buffer, value)
        value = text_buffers.contents(m, edit.buffer)
    edit_at(m, offset).value, edit_at(m, offset).caret = keep(m, value, Region.EPISODE), 0
    page.set_slot(m, place >> page.NODE_BITS, m.nodes[node].live, edit_at(m, offset).value)


@leaf
def edit_of(m: Machine, place: int) -> int:
    return find_edit(m, page.index_of(place), page.instance_of(m, place).key)


@kernel
def caret_of(m: Machine, place: int) -> int:
    return edit_at(m, edit_of(m, place)).caret if edit_of(m, place) else AT_START


@kernel
def move_carets(m: Machine, caret: int) -> None:
    offset = m.tab.edits
    while offset:
        edit_at(m, offset).caret, offset = caret, edit_at(m, offset).next


@kernel
def copy_edits(m: Machine, offset: int) -> int:
    """Gives the first of the copies."""
    first, words = 0, m.words[Region.EPISODE]
    while offset:
        new = allocate(m, Region.EPISODE, EDIT_WORDS)
        copy(words, new, part(words, offset, EDIT_WORDS))
        edit_at(m, new).next, first, offset = first, new, edit_at(m, offset).next
    return first


@kernel
def value_of(m: Machine, place: int) -> int:
    """The text that a control would send."""
    kind = page.node_of(m, place).kind
    if page.node_of(m, place).traits & Trait.TRIMMED:
        return trim(m, live(m, place), NONE, Side.BOTH)
    if ElementKind.LINE <= kind <= ElementKind.HIDDEN or kind == ElementKind.SELECT:
        return live(m, place)
    value = page.attribute(m, place, Attribute.VALUE)
    if value == NONE:
        return label_of(m, place) if kind == ElementKind.OPTION else EMPTY_TEXT
    return value


@kernel
def label_of(m: Machine, option: int) -> int:
    return tidy(m, page.attribute(m, option, Attribute.LABEL))


@kernel
def next_option(m: Machine, select: int, place: int) -> int:
    """The option after `place`, which is the select itself or one of its options.

    Where a design has radios in place of a select, they are the options of their group.
    """
    place = page.next_control(m, place)
    if place == NONE:
        return NONE
    return place if page.node_of(m, place).target == page.index_of(select) else NONE


@kernel
def settle_select(m: Machine, select: int) -> None:
    """Leave a select with the choice that a browser would, and note its value and label."""
    node, chosen, first = page.node_of(m, select), NONE, NONE
    option = next_option(m, select, select)
    while option != NONE:
        if first == NONE and not page.is_disabled(m, option):
            first = option
        if live(m, option) and (chosen == NONE or not node.traits & Trait.MULTIPLE):
            if chosen != NONE:
                page.set_slot(m, chosen >> page.NODE_BITS, page.node_of(m, chosen).live, False)
            chosen = option
        option = next_option(m, select, option)
    if chosen == NONE and first != NONE and not node.traits & Trait.LISTBOX:
        chosen = first
        page.set_slot(m, chosen >> page.NODE_BITS, page.node_of(m, chosen).live, True)
    offset = select >> page.NODE_BITS
    page.set_slot(m, offset, node.live, EMPTY_TEXT if chosen == NONE else value_of(m, chosen))
    page.set_slot(m, offset, node.live + 1, EMPTY_TEXT if chosen == NONE else label_of(m, chosen))


@kernel
def options_of(m: Machine, select: int) -> int:
    options, option = EMPTY_LIST, next_option(m, select, select)
    while option != NONE:
        options = append(m, options, option)
        option = next_option(m, select, option)
    return options


@kernel
def find_option(m: Machine, select: int, wanted: int) -> int:
    """The first option with this value or label, or None. Playwright takes a disabled one too."""
    option = next_option(m, select, select)
    while option != NONE:
        if equal(m, value_of(m, option), wanted) or equal(m, label_of(m, option), wanted):
            break
        option = next_option(m, select, option)
    return option


@kernel
def choose(m: Machine, select: int, chosen: int, alone: bool) -> None:
    """Select an option (None for none) and, if it is to be `alone`, no other."""
    option = next_option(m, select, select)
    while option != NONE:
        if option == chosen or (alone and live(m, option)):
            set_live(m, option, option == chosen)
        option = next_option(m, select, option)
    settle_select(m, select)


@kernel
def form_of(m: Machine, control: int) -> int:
    return page.related(m, control, page.node_of(m, control).form)


@kernel
def next_in_form(m: Machine, form: int, place: int) -> int:
    """The form's control after `place`; its first, after None. Options do not count."""
    index, only_one = page.index_of(form), page.instance_of(m, form).key == 0
    while True:
        place = page.next_control(m, place)
        if place == NONE:
            return NONE
        node = page.node_of(m, place)
        if node.form == index and node.kind != ElementKind.OPTION:
            if only_one or form_of(m, place) == form:
                return place


@kernel
def next_in_group(m: Machine, radio: int, place: int) -> int:
    """The radio after `place` (the first, after None) that shares this one's name and form."""
    name, form = page.attribute(m, radio, Attribute.NAME), form_of(m, radio)
    frame = page.frame_around(m, radio)
    if name == NONE or length_of(name) == 0:
        return radio if place == NONE else NONE
    while True:
        place = page.next_control(m, place)
        if place == NONE:
            return NONE
        if page.node_of(m, place).kind == ElementKind.RADIO:
            if equal(m, page.attribute(m, place, Attribute.NAME), name):
                if form_of(m, place) == form and page.frame_around(m, place) == frame:
                    return place


@kernel
def set_checked(m: Machine, place: int, checked: bool) -> None:
    if checked and page.node_of(m, place).kind == ElementKind.RADIO:
        other = next_in_group(m, place, NONE)
        while other != NONE:
            if other != place and live(m, other):
                set_live(m, other, False)
            other = next_in_group(m, place, other)
    set_live(m, place, checked)


@kernel
def next_named(m: Machine, name: int, place: int) -> int:
    while True:
        place = page.next_control(m, place)
        if place == NONE:
            return NONE
        is_near = not m.tab.inside or page.frame_around(m, place) == m.tab.inside
        if is_near and page.node_of(m, place).kind <= ElementKind.SELECT:
            if equal(m, page.attribute(m, place, Attribute.NAME), name):
                return place
            if equal(m, page.attribute(m, place, Attribute.ID), name):
                return place


@leaf
def is_checkable(m: Machine, place: int) -> bool:
    return ElementKind.CHECKBOX <= page.node_of(m, place).kind <= ElementKind.RADIO


@kernel
def read_field(m: Machine, name: int) -> int:
    place = next_named(m, name, NONE)
    while place != NONE and is_checkable(m, place) and not live(m, place):
        place = next_named(m, name, place)
    return EMPTY_TEXT if place == NONE else value_of(m, place)


@kernel
def write_field(m: Machine, name: int, value: int) -> None:
    place = next_named(m, name, NONE)
    while place != NONE and is_checkable(m, place):
        set_live(m, place, equal(m, value_of(m, place), value))
        place = next_named(m, name, place)
    if place != NONE and page.node_of(m, place).kind == ElementKind.SELECT:
        choose(m, place, find_option(m, place, value), True)
    elif place != NONE:
        set_live(m, place, value)
