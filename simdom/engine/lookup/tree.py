"""The page on show as a DOM tree: a run of items in document order, each known by its offset.

The first item is none of the page's, so 0 means no item, and it has no parent or neighbours.
"""

from enum import IntEnum

from simdom.engine.browser import page
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Int32, Record, Words
from simdom.engine.state.dom import DomFlag, DomNode
from simdom.engine.state.machine import Machine, Region, allocate
from simdom.engine.state.values import items_of, new_list

EVERYTHING = 0  # as the bits that a node must have: elements and texts


class Item(Record):
    """One node of one instance. Its neighbours and its first child are elements."""

    instance: Int32
    node: Int32
    depth: Int32
    parent: Int32
    previous: Int32
    next: Int32
    child: Int32


ITEM = Item.words


class Direction(IntEnum):
    PARENT = 0
    PREVIOUS = 1
    NEXT = 2
    CHILD = 3


@outlined
def gather(m: Machine, needed: int) -> Words:
    """The nodes whose signatures have all these bits. They are not linked."""
    words, start, offset, depth = (
        m.words[Region.TEMP],
        allocate(m, Region.TEMP, ITEM),
        page.FIRST,
        0,
    )
    while offset:
        instance = page.instance_at(m, offset)
        segment = m.dom_segments[instance.segment]
        if segment.signature & needed == needed:
            top = allocate(m, Region.TEMP, ITEM * (segment.end_node - segment.first_node))
            for index in range(segment.first_node, segment.end_node):
                node, item = m.dom_nodes[index], Item(words, top)
                item.instance, item.node, item.depth = offset, index, depth + node.depth
                top += ITEM * (node.signature & needed == needed)
            m.tops[Region.TEMP] = top
        offset, depth = instance.next, depth + segment.rise
    return part(words, start, m.tops[Region.TEMP] - start)


@outlined
def linked(m: Machine, needed: int) -> Words:
    """All of the page's elements, and for EVERYTHING its texts too."""
    tree = gather(m, needed)
    latest = items_of(m, new_list(m, len(tree) // ITEM + 1))  # the element at each depth, from 1
    latest[0] = latest[1] = 0
    for at in range(ITEM, len(tree), ITEM):
        item = Item(tree, at)
        depth = item.depth
        item.parent, item.previous, item.next, item.child = latest[depth], 0, 0, 0
        if needed or node_at(m, tree, at).signature:
            item.previous = previous = latest[depth + 1]
            Item(tree, previous).next = at
            Item(tree, 0 if previous else latest[depth]).child = at
            latest[depth + 1], latest[depth + 2] = at, 0
    none = Item(tree, 0)
    none.parent = none.previous = none.next = none.child = 0
    return tree


@leaf
def node_at(m: Machine, tree: Words, at: int) -> DomNode:
    return m.dom_nodes[Item(tree, at).node]


@leaf
def neighbour(tree: Words, at: int, direction: int) -> int:
    item = Item(tree, at)
    if direction <= Direction.PREVIOUS:
        return item.parent if direction == Direction.PARENT else item.previous
    return item.next if direction == Direction.NEXT else item.child


@leaf
def is_inside(tree: Words, at: int, element: int) -> bool:
    """For the items that follow an element, up to the first that is not inside it."""
    return at < len(tree) and Item(tree, at).depth > Item(tree, element).depth


@kernel
def is_shown(m: Machine, tree: Words, at: int) -> bool:
    if not at or not node_at(m, tree, at).flags & DomFlag.RENDERED:
        return False
    return page.is_shown(m, page.instance_at(m, Item(tree, at).instance))


@kernel
def shown_id(m: Machine, tree: Words, at: int) -> int:
    """The id of an element that a policy can address, or else -1."""
    ordinal = node_at(m, tree, at).ordinal
    if ordinal < 0 or not is_shown(m, tree, at):
        return -1
    return page.instance_at(m, Item(tree, at).instance).base + ordinal


@outlined
def item_with_id(m: Machine, tree: Words, element: int, after: int) -> int:
    at = after + ITEM
    while shown_id(m, tree, at) != element:
        at += ITEM
    return at


@outlined
def zeros(m: Machine, count: int) -> int:
    result = new_list(m, count)
    items = items_of(m, result)
    for i in range(count):
        items[i] = 0
    return result


@outlined
def position(m: Machine, tree: Words, at: int, direction: int, of_type: bool, known: Words) -> int:
    """An element's place among its siblings, from 1. `known` keeps each item's, or 0."""
    key, count, end = node_at(m, tree, at).key, 0, at
    while end:
        if not of_type or node_at(m, tree, end).key == key:
            if known[end // ITEM]:
                break
            count += 1
        end = neighbour(tree, end, direction)
    place = result = count + known[end // ITEM]
    while at != end:
        if not of_type or node_at(m, tree, at).key == key:
            known[at // ITEM], place = place, place - 1
        at = neighbour(tree, at, direction)
    return result
