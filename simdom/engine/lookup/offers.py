"""The actions that the page offers, each with a selector that matches its element alone."""

from simdom.engine.codes import Phrase
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.text import (
    BACKSLASH,
    POINT,
    QUOTE,
    Letter,
    decode,
    join,
    letter,
    number_text,
)
from simdom.engine.lookup import keys
from simdom.engine.lookup.contents import (
    applies,
    attribute_text,
    find_attribute,
    is_present,
    name_in,
    value_of,
)
from simdom.engine.lookup.shapes import name_end, starts_name
from simdom.engine.lookup.shown_text import shown_text
from simdom.engine.lookup.tree import (
    EVERYTHING,
    ITEM,
    Direction,
    Item,
    is_shown,
    linked,
    node_at,
    position,
    shown_id,
    zeros,
)
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.dom import VERB_BITS, DomAttribute, DomFlag, Stability
from simdom.engine.state.machine import Machine
from simdom.engine.state.values import (
    EMPTY_LIST,
    EMPTY_TEXT,
    NONE,
    bytes_of,
    digest,
    items_of,
    length_of,
    mix,
    new_text,
    subtext,
)
from simdom.engine.verbs import Verb
from simdom.engine.wording import quote_within, say

LONGEST_VALUE = 199  # characters of an attribute in a selector
LONGEST_DESCRIPTION = 200
REPEATED = 1  # the lowest bit of an entry among the counts
UNDER_A_COVER = 1 << Verb.FILL | 1 << Verb.SELECT_OPTION | 1 << Verb.PRESS  # these need no pointer


@outlined
def is_identifier(m: Machine, text: int) -> bool:
    """Whether it is one in ASCII, which a selector may hold with no quotes."""
    source = bytes_of(m, text)
    for i in range(len(source)):
        if source[i] >= 0x80:
            return False
    return len(source) > 0 and starts_name(source[0]) and name_end(source, 0) == len(source)


@outlined
def is_usable(m: Machine, value: int) -> bool:
    source, at, count = bytes_of(m, value), 0, 0
    while at < len(source):
        point, at = decode(source, at)
        if count == LONGEST_VALUE or not letter(m.letters, point) & Letter.PRINTABLE:
            return False
        count += 1
    return True


@outlined
def candidate(m: Machine, item: Item, attribute: DomAttribute) -> int:
    """A hash of the selector that tests this attribute of the element, or 0 if none should."""
    if not attribute.stability or not is_present(m, item.instance, attribute):
        return 0
    node, value = m.dom_nodes[item.node], value_of(m, item.instance, attribute)
    key, needed = mix(node.key, attribute.key), value
    if attribute.stability == Stability.VALUE:
        needed = attribute_text(m, item.instance, node, keys.NAME)
        key = digest(m, key, needed) if is_usable(m, value) else 0
    elif attribute.stability == Stability.ID and is_identifier(m, value):
        key = attribute.key
    return digest(m, key, value) if key and length_of(needed) and is_usable(m, needed) else 0


@leaf
def entry_for(counts: Words, key: int) -> int:
    at = key >> 8 & len(counts) - 1
    while counts[at] and counts[at] | REPEATED != key | REPEATED:
        at = at + 1 & len(counts) - 1
    return at


@kernel
def count(counts: Words, key: int) -> None:
    at = entry_for(counts, key)
    counts[at] = key | REPEATED if counts[at] else key & ~REPEATED


@kernel
def is_unique(counts: Words, key: int) -> bool:
    return key != 0 and not counts[entry_for(counts, key)] & REPEATED


@kernel
def counted_candidates(m: Machine, tree: Words) -> Words:
    """A hash table that says of each candidate whether several elements have it."""
    most, size = 0, 1
    for at in range(ITEM, len(tree), ITEM):
        node = node_at(m, tree, at)
        most += node.end_attribute - node.first_attribute + (node.signature != 0)
    while size < 2 * most:
        size *= 2
    counts = items_of(m, zeros(m, size))
    for at in range(ITEM, len(tree), ITEM):
        node = node_at(m, tree, at)
        if node.signature:
            count(counts, node.key)
        for i in range(node.first_attribute, node.end_attribute):
            key = candidate(m, Item(tree, at), m.dom_attributes[i])
            if key:
                count(counts, key)
    return counts


@outlined
def escaped(m: Machine, text: int, sign: int) -> int:
    """With a backslash before each backslash, and before each such sign."""
    source, result, length = bytes_of(m, text), new_text(m, 2 * length_of(text)), 0
    target = bytes_of(m, result)
    for i in range(len(source)):
        target[length] = BACKSLASH
        length += source[i] == sign or source[i] == BACKSLASH
        target[length], length = source[i], length + 1
    return subtext(result, 0, length)


@outlined
def with_test(m: Machine, selector: int, item: Item, attribute: DomAttribute) -> int:
    value = value_of(m, item.instance, attribute)
    if not is_identifier(m, value):
        return say(m, Phrase.QUOTED_TEST, selector, attribute.name, escaped(m, value, QUOTE))
    if attribute.stability == Stability.ID:
        return say(m, Phrase.ID_TEST, value, NONE, NONE)
    return say(m, Phrase.BARE_TEST, selector, attribute.name, value)


@outlined
def selector_of(m: Machine, tree: Words, at: int, counts: Words, positions: Words) -> int:
    """By its most stable attribute that no other shares, its tag, or its place in its parent."""
    item, node, best = Item(tree, at), node_at(m, tree, at), -1
    if not item.parent:
        return say(m, Phrase.ROOT, NONE, NONE, NONE)
    for i in range(node.first_attribute, node.end_attribute):
        if best < 0 or m.dom_attributes[i].stability < m.dom_attributes[best].stability:
            best = i if is_unique(counts, candidate(m, item, m.dom_attributes[i])) else best
    tag = escaped(m, node.content, POINT)
    if best >= 0:
        if m.dom_attributes[best].stability == Stability.VALUE:
            name = m.dom_attributes[find_attribute(m, item.instance, node, keys.NAME)]
            tag = with_test(m, tag, item, name)
        return with_test(m, tag, item, m.dom_attributes[best])
    if is_unique(counts, node.key):
        return say(m, Phrase.ONLY_TAG, tag, NONE, NONE)
    place = position(m, tree, at, Direction.PREVIOUS, True, positions)
    parent = selector_of(m, tree, item.parent, counts, positions)
    return say(m, Phrase.NTH_CHILD, parent, tag, number_text(m, place, 0, False))


@kernel
def description_of(m: Machine, tree: Words, at: int) -> int:
    node, offset, role, name = node_at(m, tree, at), Item(tree, at).instance, NONE, NONE
    for i in range(node.first_label, node.end_label):
        label = m.dom_labels[i]
        if applies(m, offset, label):
            role, name = label.role, name_in(m, offset, label.content)
    if role == NONE:
        role, name = node.content, shown_text(m, tree, at, LONGEST_DESCRIPTION)
    return say(m, Phrase.SPACED, role, quote_within(m, name, LONGEST_DESCRIPTION), NONE)


@kernel
def verbs_of(m: Machine, item: Item) -> int:
    node = m.dom_nodes[item.node]
    if node.flags & DomFlag.DISABLED or find_attribute(m, item.instance, node, keys.DISABLED) >= 0:
        return 0
    is_read_only = find_attribute(m, item.instance, node, keys.READONLY) >= 0
    return node.read_only_verbs if is_read_only else node.verbs


@kernel
def on_covers(m: Machine, tree: Words) -> Words:
    """For each item, whether it is on an overlay. The first says whether the page has any."""
    on_top, has_cover = items_of(m, zeros(m, len(tree) // ITEM)), False
    for at in range(ITEM, len(tree), ITEM):
        covers = node_at(m, tree, at).flags & DomFlag.COVERS != 0 and is_shown(m, tree, at)
        on_top[at // ITEM] = covers or on_top[Item(tree, at).parent // ITEM] != 0
        has_cover |= covers
    on_top[0] = has_cover
    return on_top


@outlined
def offers(m: Machine) -> int:
    """For each action, a line each for its Verb, its element's id, selector and description."""
    tree, lines = linked(m, EVERYTHING), EMPTY_LIST
    counts, on_top = counted_candidates(m, tree), on_covers(m, tree)
    positions = items_of(m, zeros(m, len(tree) // ITEM))
    for at in range(ITEM, len(tree), ITEM):
        element = shown_id(m, tree, at) if node_at(m, tree, at).verbs else -1
        verbs = verbs_of(m, Item(tree, at)) if element >= 0 else 0
        while verbs:
            verb, verbs = verbs & (1 << VERB_BITS) - 1, verbs >> VERB_BITS
            if not on_top[0] or on_top[at // ITEM] or UNDER_A_COVER >> verb & 1:
                lines = append(m, lines, number_text(m, verb, 0, False))
                lines = append(m, lines, number_text(m, element, 0, False))
                lines = append(m, lines, selector_of(m, tree, at, counts, positions))
                lines = append(m, lines, description_of(m, tree, at))
    return join(m, m.site.newline, lines) if length_of(lines) else EMPTY_TEXT
