"""What expert rules and checks ask of the page. A move is a list: verb, place and text."""

from simdom.engine.browser import fields, page
from simdom.engine.browser.elements import Attribute, ElementKind, Trait, Visibility
from simdom.engine.expressions.lists import append, bisect, position_of
from simdom.engine.expressions.text import join
from simdom.engine.numba_support.jit import kernel
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    REFERENCE,
    equal,
    is_text,
    items_of,
    length_of,
    pair,
)
from simdom.engine.verbs import Verb


@kernel
def next_match(m: Machine, place: int, nodes: int) -> int:
    """The next visible element after `place` (the first, after None) among these sorted nodes."""
    wanted, route = items_of(m, nodes), m.routes[m.tab.route]
    is_absent = bisect(m, wanted, route.first_node) == bisect(m, wanted, route.end_node)
    if is_absent and not m.tab.frames:
        return NONE
    offset = page.FIRST if place == NONE else place >> page.NODE_BITS
    while offset:
        instance = page.instance_at(m, offset)
        segment = m.segments[instance.segment]
        i = bisect(m, wanted, segment.first_node)
        while i < len(wanted) and wanted[i] < segment.end_node:
            found = page.place_at(offset, wanted[i])
            if found > place and page.is_within_reach(m, found):
                return found
            i += 1
        offset = instance.next
    return NONE


@kernel
def move(m: Machine, verb: int, place: int, text: int) -> int:
    return append(m, pair(m, verb, place), text)


@kernel
def can_act_on(m: Machine, place: int, points: bool) -> bool:
    """A rule that would set a select has to click the radio that stands for it."""
    points = points or page.node_of(m, place).kind == ElementKind.RADIO
    return not page.is_disabled(m, place) and not (points and page.is_covered(m, place))


@kernel
def unfolded(m: Machine, wanted: int) -> int:
    """The move itself, or a click on the summary of the fold that hides its element."""
    place = items_of(m, wanted)[1]
    if place == NONE or not page.instance_of(m, place).visibility & Visibility.FOLDED:
        return wanted
    while page.instance_of(m, place).visibility & Visibility.FOLDED:
        place = page.parent_of(m, place)
    return move(m, Verb.CLICK, page.following(m, place), EMPTY_TEXT)


@kernel
def select_setting(m: Machine, select: int, value: int) -> int:
    wanted = append(m, EMPTY_LIST, value) if is_text(value) else value
    options, chosen, matched = items_of(m, fields.options_of(m, select)), 0, 0
    for i in range(len(options)):
        if fields.live(m, options[i]):
            by_value = position_of(m, wanted, fields.value_of(m, options[i])) >= 0
            chosen += 1
            matched += by_value or position_of(m, wanted, fields.label_of(m, options[i])) >= 0
    if chosen == matched == length_of(wanted):
        return NONE
    labels, items = EMPTY_LIST, items_of(m, wanted)
    for i in range(len(items)):  # a policy sees labels, never values
        option = fields.find_option(m, select, items[i])
        labels = append(m, labels, items[i] if option == NONE else fields.label_of(m, option))
    return move(m, Verb.SELECT_OPTION, select, join(m, m.site.separator, labels))


@kernel
def setting(m: Machine, place: int, value: int) -> int:
    """The move that gives a control this value, or None if it has it."""
    kind = page.node_of(m, place).kind
    if kind == ElementKind.SELECT and value >= REFERENCE:
        return select_setting(m, place, value)
    if fields.is_checkable(m, place):
        wanted, own = value != 0, fields.value_of(m, place)
        if value >= REFERENCE:
            wanted = equal(m, value, own) if is_text(value) else position_of(m, value, own) >= 0
            if is_text(value) and page.node_of(m, place).target >= 0:  # it stands for an option
                wanted = wanted or equal(m, value, fields.label_of(m, place))
        if wanted == (fields.live(m, place) != 0) or (kind == ElementKind.RADIO and not wanted):
            return NONE
        return move(m, Verb.CLICK, place, EMPTY_TEXT)
    if ElementKind.LINE <= kind <= ElementKind.TEXTAREA and is_text(value):
        if not equal(m, fields.live(m, place), value):
            is_file = page.node_of(m, place).traits & Trait.FILE
            return move(m, Verb.UPLOAD_FILE if is_file else Verb.FILL, place, value)
    return NONE


@kernel
def form_setting(m: Machine, form: int, name: int, value: int) -> int:
    place = fields.next_in_form(m, form, NONE)
    while place != NONE:
        if equal(m, page.attribute(m, place, Attribute.NAME), name):
            if page.is_within_reach(m, place) and not page.is_disabled(m, place):
                needed = setting(m, place, value)
                if needed != NONE:
                    return needed
        place = fields.next_in_form(m, form, place)
    return NONE


@kernel
def default_button(m: Machine, form: int) -> int:
    place = fields.next_in_form(m, form, NONE)
    while place != NONE and page.node_of(m, place).kind != ElementKind.SUBMIT:
        place = fields.next_in_form(m, form, place)
    return place
