"""Clicks and hovers, and what elements do when activated."""

from simdom.engine.browser import documents, editing, events, fields, forms, page
from simdom.engine.browser.elements import Attribute, ElementKind, Event, Trait, Visibility
from simdom.engine.codes import Refusal
from simdom.engine.guardrails import consent
from simdom.engine.numba_support.jit import kernel
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import NONE
from simdom.engine.wording import refuse


@kernel
def actor_of(m: Machine, place: int) -> int:
    """The element that acts when this one is clicked: itself or an ancestor, or None."""
    while place != NONE:
        kind = page.node_of(m, place).kind
        if ElementKind.LINK <= kind <= ElementKind.SUMMARY or kind >= ElementKind.LINE:
            break
        place = page.parent_of(m, place)
    return place


@kernel
def require_enabled(m: Machine, place: int) -> None:
    actor = actor_of(m, place)
    if actor != NONE and page.node_of(m, actor).kind == ElementKind.LABEL:
        actor = page.related(m, actor, page.node_of(m, actor).target)
    if page.is_disabled(m, place) or (actor != NONE and page.is_disabled(m, actor)):
        refuse(m, Refusal.DISABLED, page.id_of(m, place))


@kernel
def leave_listener(m: Machine, place: int) -> int:
    """The element or its nearest ancestor that has a transition on `leave`, or None."""
    while place != NONE:
        node = page.node_of(m, place)
        for number in range(node.first_handler, node.end_handler):
            if m.handlers[number].event == Event.LEAVE:
                return place
        place = page.parent_of(m, place)
    return NONE


@kernel
def is_within(m: Machine, place: int, ancestor: int) -> bool:
    while place != NONE and place != ancestor:
        place = page.parent_of(m, place)
    return place != NONE


@kernel
def move_pointer(m: Machine, place: int) -> int:
    """Tell what the pointer leaves on its way to an element. Gives that one's place afterwards."""
    element, document = page.id_of(m, place), m.tab.document
    left, entered = page.locate(m, m.tab.pointer), leave_listener(m, place)
    m.tab.pointer = -1 if entered == NONE else page.id_of(m, entered)
    while left != NONE and not is_within(m, place, left):
        left = events.fire(m, left, Event.LEAVE)
        left = NONE if left == NONE else leave_listener(m, page.parent_of(m, left))
        place = events.find_again(m, element, document)
    return place


@kernel
def hover(m: Machine, place: int) -> int:
    if page.is_covered(m, place):
        refuse(m, Refusal.COVERED, page.id_of(m, place))
    if m.routes[m.tab.route].leaves or m.tab.frames:
        place = move_pointer(m, place)
    return events.fire(m, place, Event.HOVER)


@kernel
def press_down(m: Machine, place: int) -> int:
    """Move the focus as the mouse going down on an element does. Gives its place afterwards."""
    element, document, layouts = page.id_of(m, place), m.tab.document, m.episode.layouts
    taker = place
    while taker != NONE and not documents.can_focus(m, taker):
        taker = page.parent_of(m, taker)
    if taker == NONE:
        events.give_focus(m, NONE)
        documents.focus_near(m, place)
    elif events.give_focus(m, taker) == place and layouts == m.episode.layouts:
        if editing.takes_text(m, place):
            editing.set_caret(m, place, 0)
    return place if layouts == m.episode.layouts else events.find_again(m, element, document)


@kernel
def hides_a_fold(m: Machine, summary: int) -> bool:
    """Whether it opens what the design has folded away, which the task's steps do not allow for."""
    inside = page.instance_of(m, summary).next
    return inside != 0 and page.instance_at(m, inside).visibility & Visibility.FOLDED != 0


@kernel
def default_action(m: Machine, actor: int) -> None:
    node = page.node_of(m, actor)
    target = page.related(m, actor, node.target)
    if node.kind == ElementKind.LINK:
        forms.go(m, actor, page.attribute(m, actor, Attribute.URL))
    elif node.kind == ElementKind.LABEL and target != NONE and not page.is_disabled(m, target):
        activate(m, events.give_focus(m, target) if documents.can_focus(m, target) else target)
        m.tab.expanded = -1
    elif node.kind == ElementKind.SUMMARY and target != NONE:
        m.episode.spare_steps += hides_a_fold(m, actor)
        forms.set_open(m, target, not fields.live(m, target))
    elif node.kind == ElementKind.SUBMIT and node.form >= 0:
        form = fields.form_of(m, actor)
        if form != NONE:
            forms.submit(m, form, actor)
    elif node.kind == ElementKind.SUBMIT or node.kind == ElementKind.BUTTON:
        forms.set_open(m, target, node.traits & Trait.OPENS != 0)
    elif node.kind == ElementKind.SELECT and not node.traits & Trait.LISTBOX:
        m.tab.expanded = -1 if m.tab.expanded >= 0 else page.id_of(m, actor)
    elif node.kind == ElementKind.OPTION and target != NONE:
        fields.choose(m, target, actor, True)
        editing.value_changed(m, target)


@kernel
def activate(m: Machine, place: int) -> None:
    """A click's event and its effect, whether from the mouse or a key."""
    actor = actor_of(m, place)
    consent.note_press(m, place if actor == NONE else actor)
    if actor == NONE:
        events.fire(m, place, Event.CLICK)
        return
    element, document, kind = page.id_of(m, actor), m.tab.document, page.node_of(m, actor).kind
    toggles = kind == ElementKind.CHECKBOX or (
        kind == ElementKind.RADIO and not fields.live(m, actor)
    )
    if toggles:
        fields.set_checked(m, actor, not fields.live(m, actor))
        documents.clear_alert(m)
    events.fire(m, place, Event.CLICK)
    if toggles:
        events.changed(
            m, events.find_again(m, element, document) if m.effects.event_taken else actor
        )
    elif not m.effects.event_taken:
        default_action(m, actor)


@kernel
def click(m: Machine, place: int) -> None:
    node = page.node_of(m, place)
    if node.kind == ElementKind.OPTION and node.target >= 0:
        if not m.nodes[node.target].traits & Trait.LISTBOX:
            refuse(m, Refusal.OPTION_CLICKED, page.id_of(m, page.related(m, place, node.target)))
    require_enabled(m, place)
    place = hover(m, place)
    place = place if place == NONE else press_down(m, place)
    if place != NONE:
        activate(m, place)


@kernel
def upload(m: Machine, place: int, name: int) -> None:
    """Click a file input or its label, and pick the file."""
    control, document = editing.control_of(m, place), m.tab.document
    element = page.id_of(m, control)
    if not page.node_of(m, control).traits & Trait.FILE:
        refuse(m, Refusal.NOT_AN_UPLOAD, element)
    click(m, place)
    control = events.find_again(m, element, document)
    if control != NONE:
        editing.give_file(m, control, name)


@kernel
def double_click(m: Machine, place: int) -> None:
    element, document = page.id_of(m, place), m.tab.document
    click(m, place)
    place = events.find_again(m, element, document)
    if place != NONE and page.is_visible(m, place) and not page.is_disabled(m, place):
        activate(m, place)
        events.fire(m, events.find_again(m, element, document), Event.DBLCLICK)
