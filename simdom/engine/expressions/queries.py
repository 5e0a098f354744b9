"""The parts of a query.

A query runs once on the image's rows and is remembered. An episode then takes out the rows that it
has written, and puts them back where they now belong, so its cost follows its own writes.
"""

from simdom.engine.expressions.instructions import Moment
from simdom.engine.expressions.lists import append, sorted_position
from simdom.engine.expressions.sorting import sort_by
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.image import EXISTS, Index
from simdom.engine.state.machine import Machine, Region, spend
from simdom.engine.state.tables import HEADER, exists, overlay_of, read_cell, state_of, written_at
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
    reference,
    sublist,
)


@leaf
def indexed(m: Machine, index: Index, key: int) -> int:
    """What an index holds for a key."""
    place = max(key, 0) if index.keys == NONE else sorted_position(m, index.keys, key)
    starts = items_of(m, index.starts)
    if not 0 <= place < len(starts) - 1:
        return EMPTY_LIST
    count = starts[place + 1] - starts[place]
    return reference(Tag.LIST, Region.IMAGE, index.items + starts[place], count)


@leaf
def has_cells(m: Machine, row: int, wanted: Words) -> bool:
    """`wanted` holds columns, each followed by its value."""
    for i in range(len(wanted) >> 1):
        if not equal(m, read_cell(m, wanted[2 * i], row), wanted[2 * i + 1]):
            return False
    return True


@leaf
def is_match(m: Machine, table: int, offset: int, wanted: Words) -> bool:
    """Whether a row of the overlay exists and has these cells. It need not be looked up."""
    written = written_at(m, offset)
    if m.interpreter.moment != Moment.NOW:
        unlikely()
        return exists(m, table, written.row) and has_cells(m, written.row, wanted)
    for i in range(len(wanted) >> 1):
        cell = m.words[Region.EPISODE][offset + HEADER + m.columns[wanted[2 * i]].offset]
        if not equal(m, cell, wanted[2 * i + 1]):
            return False
    return written.alive != 0


@outlined
def written_matches(m: Machine, table: int, columns: int, wanted: Words) -> int:
    """The rows, in order, that the episode wrote in any of these columns and that now match."""
    state, rows = state_of(m, table), EMPTY_LIST
    offset = state.latest if state.columns & columns else 0
    while offset:
        spend(m, 1)
        written = written_at(m, offset)
        if written.columns & columns and is_match(m, table, offset, wanted):
            rows = append(m, rows, written.row)
        offset = written.earlier
    return sort_by(m, rows, rows, 1)


@leaf
def written_rows(m: Machine, table: int, columns: int) -> int:
    return written_matches(m, table, columns, items_of(m, EMPTY_LIST))


@leaf
def candidates(m: Machine, base: int, table: int, columns: int, wanted: Words) -> int:
    """The rows of `base` and those written in `columns`, in order, that exist and have these cells.

    Those of `base` must have them in the image.
    """
    if m.interpreter.moment == Moment.BASE or not state_of(m, table).columns & columns:
        return base
    written = written_matches(m, table, columns, wanted)
    return merged(m, base, written, table, columns) if length_of(base) else written


@outlined
def merged(m: Machine, base: int, written: int, table: int, columns: int) -> int:
    """The rows of `written`, among those of `base` that were not written in `columns`.

    Both are sorted. Each item is a row, perhaps with a rank above it.
    """
    old, new = items_of(m, base), items_of(m, written)
    result = new_list(m, min(len(old) + len(new), MAX_LENGTH))
    rows, count, j = items_of(m, result), 0, 0
    spend(m, len(old))
    for i in range(len(old)):
        while j < len(new) and new[j] < old[i]:
            rows[count], count, j = new[j] & MAX_LENGTH, count + 1, j + 1
        offset = overlay_of(m, table, old[i] & MAX_LENGTH)
        if not offset or not written_at(m, offset).columns & columns:
            rows[count], count = old[i] & MAX_LENGTH, count + 1
    for rest in range(j, len(new)):
        rows[count], count = new[rest] & MAX_LENGTH, count + 1
    return sublist(result, 0, count)


@outlined
def first_row(m: Machine, base: int, wanted: int) -> int:
    """The first row of `base` or of the overlay that has these cells, or None."""
    rows, cells, found = items_of(m, base), items_of(m, wanted), NONE
    table = m.columns[cells[0]].table
    is_base = m.interpreter.moment == Moment.BASE or not state_of(m, table).columns
    spend(m, len(rows))
    for i in range(len(rows)):
        if has_cells(m, rows[i], cells) and (is_base or exists(m, table, rows[i])):
            found = rows[i]
            break
    offset = 0 if is_base else state_of(m, table).latest
    while offset:
        spend(m, 1)
        written = written_at(m, offset)
        if (found == NONE or written.row < found) and is_match(m, table, offset, cells):
            found = written.row
        offset = written.earlier
    return found


@kernel
def count_rows(m: Machine, table: int, base: int) -> int:
    if m.interpreter.moment == Moment.NOW:
        return state_of(m, table).alive
    return length_of(candidates(m, base, table, EXISTS, items_of(m, EMPTY_LIST)))


@leaf
def untouched(m: Machine, masks: int) -> bool:
    """Given tables, each followed by a mask: whether the episode wrote none of those columns."""
    items = items_of(m, masks)
    for i in range(len(items) >> 1):
        if state_of(m, items[2 * i]).columns & items[2 * i + 1]:
            return m.interpreter.moment == Moment.BASE
    return True


@kernel
def place_in(m: Machine, result: int, other: int, index: int, direction: int) -> int:
    """Where the row at `index` of one result belongs in another. A result is (rows, keys)."""
    rows, keys = items_of(m, items_of(m, result)[0]), items_of(m, items_of(m, result)[1])
    row, key = items_of(m, items_of(m, other)[0])[index], items_of(m, items_of(m, other)[1])[index]
    low, high = 0, len(rows)
    while low < high:
        middle = low + high >> 1
        order = compare(m, keys[middle], key) * direction
        if order < 0 or (order == 0 and rows[middle] < row):
            low = middle + 1
        else:
            high = middle
    return low


@outlined
def patch(m: Machine, base: int, gone: int, come: int, direction: int) -> int:
    """The rows of the result `base`, less those of `gone` and with those of `come`."""
    rows, arrivals = items_of(m, base)[0], items_of(m, come)[0]
    leaving, arriving = length_of(items_of(m, gone)[0]), length_of(arrivals)
    if leaving + arriving == 0:
        return rows
    pieces, start, i, j = append(m, EMPTY_LIST, 0), 0, 0, 0
    beyond = length_of(rows) + 1
    while i < leaving or j < arriving:
        leaves = place_in(m, base, gone, i, direction) if i < leaving else beyond
        arrives = place_in(m, base, come, j, direction) if j < arriving else beyond
        pieces = append(m, pieces, sublist(rows, start, min(leaves, arrives)))
        if arrives <= leaves:
            pieces = append(m, pieces, sublist(arrivals, j, j + 1))
            start, j = arrives, j + 1
        else:
            start, i = leaves + 1, i + 1
    pieces = append(m, pieces, sublist(rows, start, length_of(rows)))
    items_of(m, pieces)[0] = length_of(pieces) - 1
    total = length_of(rows) - leaving + arriving
    return reference(Tag.ROPE, Region.TEMP, offset_of(pieces), total)
