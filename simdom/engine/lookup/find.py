"""The element that an action's label means: by name, then by selector, then by visible text."""

from simdom.engine.codes import Phrase
from simdom.engine.expressions.lists import append
from simdom.engine.lookup import keys
from simdom.engine.lookup.contents import attribute_text
from simdom.engine.lookup.names import find_name, initials_among, names_on_page, readings_of
from simdom.engine.lookup.roles import ANY_ROLE, CONTROL_BITS
from simdom.engine.lookup.selectors import select
from simdom.engine.lookup.shapes import may_match
from simdom.engine.lookup.shown_text import showing_text, shown_text
from simdom.engine.lookup.suggestions import not_found
from simdom.engine.lookup.tree import EVERYTHING, Item, item_with_id, linked, node_at
from simdom.engine.numba_support.jit import kernel, outlined
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import EMPTY_LIST, MAX_LENGTH, NONE, items_of, length_of
from simdom.engine.verbs import Target
from simdom.engine.wording import MOST_LISTED, id_text, listing, quote, quote_within, say

LONGEST_CHOICE = 40  # characters of an element's text


@kernel
def choices_among(m: Machine, elements: Words) -> int:
    tree, choices, at = linked(m, EVERYTHING), EMPTY_LIST, 0
    for i in range(min(len(elements), MOST_LISTED)):
        at = item_with_id(m, tree, elements[i], at)
        node = node_at(m, tree, at)
        name = attribute_text(m, Item(tree, at).instance, node, keys.ARIA_LABEL)
        name = name if length_of(name) else shown_text(m, tree, at, LONGEST_CHOICE)
        phrase, number = (
            Phrase.NAMED if length_of(name) else Phrase.UNNAMED,
            id_text(m, elements[i]),
        )
        choice = say(m, phrase, number, node.content, quote_within(m, name, LONGEST_CHOICE))
        choices = append(m, choices, choice)
    return listing(m, choices, len(elements))


@outlined
def find_element(m: Machine, verb: int, target: int, label: int) -> int:
    """An id, or else the text of a refusal."""
    if target != Target.SELECTOR:
        readings = readings_of(m, label, target)
        names = names_on_page(m, initials_among(m, readings), ANY_ROLE)
        element = find_name(m, names, readings, verb, label)
        if element != NONE:
            return element
    found = EMPTY_LIST
    if target == Target.SELECTOR or (target == Target.ANY and may_match(m, label)):
        found = select(m, label)
    if not length_of(found) and target == Target.SELECTOR:
        phrase = Phrase.UNUSABLE if found == NONE else Phrase.NO_MATCH
        return say(m, phrase, quote(m, label), NONE, NONE)
    elements = items_of(m, found if length_of(found) else showing_text(m, label))
    if len(elements) > 1:
        return say(m, Phrase.MATCHES, quote(m, label), choices_among(m, elements), NONE)
    if len(elements):
        return elements[0]
    return not_found(m, names_on_page(m, keys.ANY_INITIAL, CONTROL_BITS), label)


@outlined
def text_of(m: Machine, element: int) -> int:
    """All the text that a visible element shows."""
    tree = linked(m, EVERYTHING)
    return shown_text(m, tree, item_with_id(m, tree, element, 0), MAX_LENGTH)
