"""The page on show: a chain of instances of its template's segments, each with its slots' values.

A place is one element of it: an instance's offset above a node. Places go stale at each layout;
ids do not.
"""

from simdom.engine.browser import frames
from simdom.engine.browser.elements import Attribute, Trait, Visibility
from simdom.engine.expressions import vm
from simdom.engine.expressions.instructions import Register
from simdom.engine.expressions.text import classified
from simdom.engine.numba_support.intrinsics import copy, part, trusted
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.processor import address, prefetch
from simdom.engine.numba_support.spans import Int32, Record
from simdom.engine.state.element_ids import FRAMED, frame_of
from simdom.engine.state.image import Node
from simdom.engine.state.machine import Machine, Region, allocate
from simdom.engine.state.values import (
    NONE,
    REFERENCE,
    Tag,
    items_of,
    keep,
    length_of,
    new_list,
    offset_of,
    stir,
)

FIRST = 1
NODE_BITS = 24
PLAIN_IN_IMAGE = Tag.PLAIN << 3 | Region.IMAGE  # a value's top bits


class Instance(Record):
    """Its slots follow. `key` is a hash of the keys of the loops around it."""

    segment: Int32
    next: Int32
    base: Int32  # its first id
    visibility: Int32
    key: int


HEADER = Instance.words


@leaf
def instance_at(m: Machine, offset: int) -> Instance:
    return Instance(m.words[Region.PAGE], offset)


@leaf
def place_at(offset: int, node: int) -> int:
    return offset << NODE_BITS | node


@leaf
def index_of(place: int) -> int:
    return place & (1 << NODE_BITS) - 1


@leaf
def node_of(m: Machine, place: int) -> Node:
    return m.nodes[index_of(place)]


@leaf
def instance_of(m: Machine, place: int) -> Instance:
    return instance_at(m, place >> NODE_BITS)


@leaf
def id_of(m: Machine, place: int) -> int:
    ordinal = node_of(m, place).ordinal
    return instance_of(m, place).base + ordinal if ordinal >= 0 else -1


@leaf
def after(number: int) -> int:
    """Its own inverse, for a second meaning of fields in which -1 means none.

    As `focus`, nothing has it, and Tab goes on from this element. As `selected`, the focus is on
    this part of a date or time.
    """
    return -2 - number


@leaf
def focused_part(m: Machine) -> int:
    return max(after(m.tab.selected), 0)


@leaf
def slot(m: Machine, offset: int, number: int) -> int:
    """A slot's value, safe to hold across layouts."""
    return keep(m, m.words[Region.PAGE][offset + HEADER + number], Region.TEMP)


@leaf
def set_slot(m: Machine, offset: int, number: int, value: int) -> None:
    m.words[Region.PAGE][offset + HEADER + number] = keep(m, classified(m, value), Region.PAGE)


@leaf
def is_shown(m: Machine, instance: Instance) -> bool:
    return is_shown_unless(m, instance, Visibility.HIDDEN | Visibility.FOLDED)


@leaf
def is_shown_unless(m: Machine, instance: Instance, hiding: int) -> bool:
    if instance.visibility & hiding:
        return False
    behind = m.tab.visibility & ~instance.visibility & Visibility.MODAL
    return behind == 0 or (m.segments[instance.segment].always != 0 and instance.base < FRAMED)


@kernel
def is_visible(m: Machine, place: int) -> bool:
    return node_of(m, place).traits & Trait.RENDERED != 0 and is_shown(m, instance_of(m, place))


@kernel
def is_within_reach(m: Machine, place: int) -> bool:
    """Whether it is visible, or would be if the design had not folded it away."""
    is_rendered = node_of(m, place).traits & Trait.RENDERED != 0
    return is_rendered and is_shown_unless(m, instance_of(m, place), Visibility.HIDDEN)


@kernel
def is_covered(m: Machine, place: int) -> bool:
    on_top = instance_of(m, place).visibility & (Visibility.COVER | Visibility.MODAL)
    return m.tab.visibility & Visibility.COVER != 0 and not on_top


@leaf
def frame_around(m: Machine, place: int) -> int:
    """The frame that holds a place, or 0."""
    return frames.find(m, frame_of(instance_of(m, place).base)) if m.tab.frames else 0


@outlined
def run_inside(m: Machine, place: int, program: int) -> int:
    """Run one of an element's programs, at the address of the document that holds it."""
    former = frames.enter(m, frame_around(m, place))
    m.registers[Register.OWNER] = place >> NODE_BITS
    result = vm.run(m, program)
    frames.enter(m, former)
    return result


@kernel
def address_of(m: Machine, place: int) -> int:
    """The path and query of the document that holds a place."""
    offset = frame_around(m, place)
    return frames.document_of(m, offset).address if offset else m.tab.address


@leaf
def attribute(m: Machine, place: int, name: int) -> int:
    """Text, or None if the element lacks it."""
    value = m.words[Region.IMAGE][offset_of(node_of(m, place).attributes) + name]
    return value if value == NONE or value >= REFERENCE else run_inside(m, place, value)


@leaf
def is_disabled(m: Machine, place: int) -> bool:
    return attribute(m, place, Attribute.DISABLED) != NONE


@kernel
def locate(m: Machine, element: int) -> int:
    """The place with this id, or None."""
    offset = FIRST if element >= 0 else 0
    while offset:
        instance = instance_at(m, offset)
        segment, ordinal = m.segments[instance.segment], element - instance.base
        if 0 <= ordinal < segment.ids:
            node = segment.first_node + ordinal
            while m.nodes[node].ordinal != ordinal:
                node += 1
            return place_at(offset, node)
        offset = instance.next
    return NONE


@kernel
def related(m: Machine, place: int, node: int) -> int:
    """The instance of `node` that goes with a place: the nearest on the side where it stands."""
    if node < 0:
        return NONE
    own, segment = place >> NODE_BITS, m.nodes[node].segment
    if segment == instance_at(m, own).segment:
        return place_at(own, node)
    ceiling = instance_at(m, own).visibility | Visibility.LEVEL - 1
    earlier = node < index_of(place)
    offset, found = FIRST if earlier else own, NONE
    while offset and (offset != own if earlier else found == NONE):
        instance = instance_at(m, offset)
        if instance.segment == segment and instance.visibility <= ceiling:
            found = place_at(offset, node)
        offset = instance.next
    return found


@leaf
def parent_of(m: Machine, place: int) -> int:
    return related(m, place, node_of(m, place).parent)


@kernel
def following(m: Machine, place: int) -> int:
    """The next element in document order; the first, after None."""
    offset = FIRST
    if place != NONE:
        if index_of(place) + 1 < m.segments[node_of(m, place).segment].end_node:
            return place + 1
        offset = instance_of(m, place).next
    while offset:
        segment = m.segments[instance_at(m, offset).segment]
        if segment.first_node < segment.end_node:
            return place_at(offset, segment.first_node)
        offset = instance_at(m, offset).next
    return NONE


@kernel
def next_control(m: Machine, place: int) -> int:
    """As `following`, for controls only."""
    offset = FIRST
    if place != NONE:
        if node_of(m, place).next_control >= 0:
            return place_at(place >> NODE_BITS, node_of(m, place).next_control)
        offset = instance_of(m, place).next
    while offset:
        node = m.segments[instance_at(m, offset).segment].first_control
        if node >= 0:
            return place_at(offset, node)
        offset = instance_at(m, offset).next
    return NONE


@leaf
def first_probe(segment: int, key: int, size: int) -> int:
    return stir(key, segment) >> 32 & size - 1


@kernel
def map_instances(m: Machine) -> int:
    """A hash table of the offsets of those that have ids. Of two alike, the first is met first."""
    offset, count = FIRST, 0
    while offset:
        offset, count = instance_at(m, offset).next, count + 1
    offset, size = FIRST, 16
    while 2 * size < 3 * count:
        size *= 2
    result = new_list(m, size)
    table = trusted(items_of(m, result))
    for i in range(size):
        table[i] = 0
    while offset:
        instance = instance_at(m, offset)
        if m.segments[instance.segment].ids:
            probe = first_probe(instance.segment, instance.key, size)
            while table[probe]:
                probe = probe + 1 & size - 1
            table[probe] = offset
        offset = instance.next
    return result


@kernel
def begin_layout(m: Machine, in_place: bool) -> None:
    """Empty the page. For an update in place, first note the ids of what was there."""
    m.layout.former_frames = m.tab.frames if in_place else 0
    m.layout.previous_map = m.tab.frames = 0
    if in_place:
        m.layout.previous = allocate(m, Region.TEMP, m.tops[Region.PAGE])
        copy(
            m.words[Region.TEMP],
            m.layout.previous,
            part(m.words[Region.PAGE], 0, m.tops[Region.PAGE]),
        )
        m.layout.previous_map = map_instances(m)
    else:
        m.tab.next_id = m.tab.lettered = 0
    m.tops[Region.PAGE] = FIRST
    m.tab.last = m.tab.visibility = 0
    m.episode.layouts += 1


@outlined
def former_base(m: Machine, segment: int, key: int) -> int:
    """Take the ids that this instance had before the update, or else give -1."""
    words, size = m.words[Region.TEMP], length_of(m.layout.previous_map)
    table, probe = (
        part(words, offset_of(m.layout.previous_map), size),
        first_probe(segment, key, size),
    )
    while table[probe]:
        old = Instance(words, m.layout.previous + table[probe])
        if old.segment == segment and old.key == key:
            old.segment = -1 - segment
            return old.base
        probe = probe + 1 & size - 1
    return -1


@kernel
def survivor_before(m: Machine, element: int) -> int:
    """After an update, the last element that is still there of those that came before this one."""
    offset, found = FIRST, 0
    while offset:
        old = Instance(m.words[Region.TEMP], m.layout.previous + offset)
        if old.segment < 0:
            found = old.base + m.segments[-1 - old.segment].ids - 1
        elif 0 <= element - old.base < m.segments[old.segment].ids:
            break
        offset = old.next
    return found


@outlined
def settle_slots(m: Machine, offset: int, count: int) -> None:
    """Make their values last as long as the page, and mark the texts that are plain."""
    slots = part(m.words[Region.PAGE], offset + HEADER, count)
    for i in range(count):
        if slots[i] >= REFERENCE and slots[i] >> 57 != PLAIN_IN_IMAGE and length_of(slots[i]):
            slots[i] = keep(m, classified(m, slots[i]), Region.PAGE)


@leaf
def add_instance(m: Machine, segment: int, operands: int) -> int:
    """The operands name the registers of its key, its visibility and then its slots."""
    registers, tab, sources, words = m.registers, m.tab, m.operands, trusted(m.words[Region.PAGE])
    count, is_settled = sources[operands] - 2, True
    offset = allocate(m, Region.PAGE, HEADER + count)
    for i in range(count):
        value = words[offset + HEADER + i] = registers[sources[operands + 3 + i]]
        if value >> 57 == PLAIN_IN_IMAGE:
            prefetch(address(m.bytes[Region.IMAGE]) + offset_of(value))
        elif value >= REFERENCE and length_of(value):
            is_settled = False
    instance, ids = Instance(words, offset), trusted(m.segments)[segment].ids
    visibility = registers[sources[operands + 2]] | tab.frame_visibility
    instance.segment, instance.next, instance.base = segment, 0, tab.next_id
    instance.visibility, instance.key = visibility, registers[sources[operands + 1]] ^ tab.salt
    if visibility and not visibility & Visibility.HIDDEN:
        tab.visibility |= visibility & (Visibility.MODAL | Visibility.COVER)
    Instance(words, tab.last).next = offset  # for the first, in the spare word before it
    tab.last = offset
    base = former_base(m, segment, instance.key) if m.layout.previous_map and ids else -1
    if base < 0:
        tab.next_id += ids
    else:
        instance.base = base
    if not is_settled:
        settle_slots(m, offset, count)
    return offset
