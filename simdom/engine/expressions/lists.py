"""Lists, tuples and sets. A set is a sorted list with no repeats."""

from simdom.engine.codes import Fault
from simdom.engine.numba_support.intrinsics import copy, part, trusted
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.machine import Machine, Region, allocate, fail, spend
from simdom.engine.state.values import (
    EMPTY_LIST,
    MAX_LENGTH,
    NONE,
    Tag,
    compare,
    equal,
    items_of,
    length_of,
    new_list,
    offset_of,
    pieces_of,
    reference,
    sublist,
)

FREE = NONE - 1  # marks the room after a grown list; whoever appends first takes it


@leaf
def append(m: Machine, value: int, item: int) -> int:
    words = m.words[Region.TEMP]
    if value >> 60 != Tag.GROWN or words[offset_of(value) + length_of(value)] != FREE:
        value = with_room(m, value) if length_of(value) else new_room(m)
    words[offset_of(value) + length_of(value)] = item
    return value + 1


@outlined
def new_room(m: Machine) -> int:
    offset = allocate(m, Region.TEMP, 6)
    room = trusted(part(m.words[Region.TEMP], offset, 6))
    room[1] = room[2] = room[3] = room[4] = FREE
    room[5] = 0
    return reference(Tag.GROWN, Region.TEMP, offset, 0)


@outlined
def with_room(m: Machine, value: int) -> int:
    length = length_of(value)
    if length >= MAX_LENGTH - 1:
        fail(m, Fault.VALUE_TOO_LARGE)
    spend(m, length)
    larger = new_list(m, min(2 * length + 8, MAX_LENGTH))
    items = part(m.words[Region.TEMP], offset_of(larger), length_of(larger))
    copy(items, 0, items_of(m, value))
    room = part(items, length, len(items) - length)
    for i in range(len(room)):
        room[i] = FREE
    items[len(items) - 1] = 0
    return reference(Tag.GROWN, Region.TEMP, offset_of(larger), length)


@kernel
def extend(m: Machine, value: int, more: int) -> int:
    items = items_of(m, more)
    spend(m, len(items))
    for i in range(len(items)):
        value = append(m, value, items[i])
    return value


@leaf
def item_at(m: Machine, value: int, index: int) -> int:
    if index < 0:
        index += length_of(value)
    if not 0 <= index < length_of(value):
        fail(m, Fault.NO_SUCH_ITEM)
    if value >> 60 == Tag.ROPE:
        unlikely()
        value, index = list_slice(m, value, index, index + 1), 0
    return items_of(m, value)[index]


@leaf
def bounds(start: int, end: int, length: int) -> tuple[int, int]:
    """A slice's ends, either of which may be None or negative, as Python reads them."""
    start = 0 if start == NONE else max(start + length, 0) if start < 0 else min(start, length)
    end = length if end == NONE else max(end + length, 0) if end < 0 else min(end, length)
    return start, max(start, end)


@kernel
def list_slice(m: Machine, value: int, start: int, end: int) -> int:
    start, end = bounds(start, end, length_of(value))
    if value >> 60 != Tag.ROPE:
        return sublist(value, start, end)
    result = new_list(m, end - start)
    pieces, passed = pieces_of(m, value), 0
    for i in range(len(pieces)):
        low, high = max(start - passed, 0), min(end - passed, length_of(pieces[i]))
        if low < high:
            source = part(items_of(m, pieces[i]), low, high - low)
            copy(items_of(m, result), passed + low - start, source)
        passed += length_of(pieces[i])
    return result


@kernel
def position_of(m: Machine, value: int, item: int) -> int:
    """The item's first index, or -1."""
    items = items_of(m, value)
    spend(m, len(items) >> 2)
    for i in range(len(items)):
        if equal(m, items[i], item):
            return i
    return -1


@kernel
def bisect(m: Machine, items: Words, item: int) -> int:
    """How many of the sorted items are less than `item`."""
    low, high = 0, len(items)
    while low < high:
        middle = low + high >> 1
        if compare(m, items[middle], item) < 0:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def sorted_position(m: Machine, value: int, item: int) -> int:
    """The item's index in a sorted list, or -1."""
    items = items_of(m, value)
    index = bisect(m, items, item)
    return index if index < len(items) and equal(m, items[index], item) else -1


@kernel
def include(m: Machine, value: int, item: int) -> int:
    """A set with one more item."""
    items = items_of(m, value)
    index = bisect(m, items, item)
    if index == len(items):
        return append(m, value, item)
    if equal(m, items[index], item):
        return value
    spend(m, len(items) >> 3)
    result = new_list(m, len(items) + 1)
    copy(items_of(m, result), 1, items)
    copy(items_of(m, result), 0, part(items, 0, index))
    items_of(m, result)[index] = item
    return result


@kernel
def reverse(m: Machine, value: int) -> int:
    result = new_list(m, length_of(value))
    items, target = items_of(m, value), items_of(m, result)
    for i in range(len(items)):
        target[i] = items[len(items) - 1 - i]
    return result


@kernel
def number_range(m: Machine, start: int, end: int, step: int) -> int:
    if step == 0:
        fail(m, Fault.BAD_ARGUMENT)
    result = new_list(m, max(0, -((start - end) // step)))
    items = items_of(m, result)
    for i in range(len(items)):
        items[i] = start + i * step
    return result


@kernel
def look_up(m: Machine, pairs: int, key: int) -> int:
    """In a list of keys each followed by a value: the key's first value, or None."""
    items = items_of(m, pairs)
    for i in range(0, len(items), 2):
        if equal(m, items[i], key):
            return items[i + 1]
    return NONE


@kernel
def look_up_all(m: Machine, pairs: int, key: int) -> int:
    items, result = items_of(m, pairs), EMPTY_LIST
    spend(m, len(items))
    for i in range(0, len(items), 2):
        if equal(m, items[i], key):
            result = append(m, result, items[i + 1])
    return result
