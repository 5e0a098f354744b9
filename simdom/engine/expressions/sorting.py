"""Stable sorting. Numbers are sorted as plain words, and anything else through its references."""

from simdom.engine.expressions.lists import append
from simdom.engine.numba_support.intrinsics import bits_of
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.machine import Machine, spend
from simdom.engine.state.values import (
    EMPTY_LIST,
    NONE,
    REFERENCE,
    Tag,
    compare,
    equal,
    float_of,
    items_of,
    length_of,
    new_list,
    pair,
)

MAGNITUDE = (1 << 63) - 1


@leaf
def as_number(m: Machine, key: int) -> int:
    """A word that sorts as the key does: a float's bits, by sign and magnitude."""
    if key < REFERENCE:
        return -MAGNITUDE if key == NONE else key
    bits = bits_of(float_of(m, key))
    return -(bits & MAGNITUDE) if bits < 0 else bits


@leaf
def merge(m: Machine, source: Words, target: Words, width: int, direction: int) -> None:
    """One pass over pairs of key and index. A `direction` of 0 means that keys are numbers."""
    for start in range(0, len(source), 2 * width):
        middle, end = min(start + width, len(source)), min(start + 2 * width, len(source))
        left, right, position = start, middle, start
        while left < middle and right < end:
            if direction:
                from_right = compare(m, source[left], source[right]) * direction > 0
            else:
                from_right = source[left] > source[right]
            taken = right if from_right else left
            target[position], target[position + 1] = source[taken], source[taken + 1]
            left, right, position = left + 2 - 2 * from_right, right + 2 * from_right, position + 2
        rest = left if left < middle else right
        for i in range(end - position):
            target[position + i] = source[rest + i]


@leaf
def is_run(m: Machine, by: Words, direction: int, is_reversed: bool) -> bool:
    """Whether the keys are in order as they stand, or in reverse with no two equal."""
    for i in range(1, len(by)):
        if (compare(m, by[i - 1], by[i]) * direction > 0) != is_reversed:
            return False
    return True


@outlined
def order_of(m: Machine, keys: int, direction: int) -> Words:
    """Pairs, each ending in an index of two `keys` or more. `direction` -1 is largest first."""
    by, numeric = items_of(m, keys), True
    pairs = items_of(m, new_list(m, 2 * len(by)))
    is_reversed = compare(m, by[0], by[1]) * direction > 0
    if is_run(m, by, direction, is_reversed):  # as a table's rows often are, by date
        spend(m, len(by))
        for i in range(len(by)):
            pairs[2 * i + 1] = len(by) - 1 - i if is_reversed else i
        return pairs
    for i in range(len(by)):
        numeric &= by[i] < REFERENCE or by[i] >> 60 == Tag.FLOAT
    merged = items_of(m, new_list(m, 2 * len(by)))
    for i in range(len(by)):
        pairs[2 * i], pairs[2 * i + 1] = as_number(m, by[i]) * direction if numeric else by[i], i
    width = 2
    while width < len(pairs):
        spend(m, len(by))
        if numeric:
            merge(m, pairs, merged, width, 0)
        else:
            merge(m, pairs, merged, width, direction)
        pairs, merged, width = merged, pairs, 2 * width
    return pairs


@kernel
def in_order(m: Machine, value: int, order: Words) -> int:
    result = new_list(m, length_of(value))
    items, target = items_of(m, value), items_of(m, result)
    for i in range(len(items)):
        target[i] = items[order[2 * i + 1]]
    return result


@kernel
def sort_by(m: Machine, value: int, keys: int, direction: int) -> int:
    return value if length_of(value) < 2 else in_order(m, value, order_of(m, keys, direction))


@kernel
def ranked(m: Machine, rows: int, keys: int, direction: int) -> int:
    """Both lists, sorted by the keys."""
    if length_of(rows) < 2:
        return pair(m, rows, keys)
    order = order_of(m, keys, direction)
    return pair(m, in_order(m, rows, order), in_order(m, keys, order))


@kernel
def distinct(m: Machine, value: int) -> int:
    items, result = items_of(m, sort_by(m, value, value, 1)), EMPTY_LIST
    for i in range(len(items)):
        if i == 0 or not equal(m, items[i - 1], items[i]):
            result = append(m, result, items[i])
    return result
