"""Tables as one episode sees them: the image's rows, under an overlay of those that it wrote."""

from simdom.engine.codes import Fault
from simdom.engine.expressions.instructions import Difference, Moment
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.sorting import sort_by
from simdom.engine.expressions.text import classified
from simdom.engine.numba_support.intrinsics import copy, part, trusted
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.processor import address
from simdom.engine.numba_support.spans import Int32, Record, Words
from simdom.engine.state.image import EVERY_COLUMN, EXISTS, Column
from simdom.engine.state.machine import Machine, Region, TableState, allocate, fail, spend
from simdom.engine.state.maps import map_add, map_get
from simdom.engine.state.prefetch import warm
from simdom.engine.state.values import (
    EMPTY_LIST,
    MAX_LENGTH,
    NONE,
    REFERENCE,
    digest,
    equal,
    items_of,
    keep,
    mix,
    region_of,
)


class Written(Record):
    """A row of the overlay. Its values follow."""

    earlier: Int32  # the table's overlay row before this one
    row: Int32
    alive: Int32
    step: Int32  # the last step that wrote it, or 0 if only the setup did
    before: Int32  # once a step has: where its values at the start are, or 0 if it had none
    columns: int  # the mask of what may differ from the image
    permit: int


HEADER = Written.words
WARMED = 24
STATE_WORDS = TableState.words


@leaf
def state_of(m: Machine, table: int) -> TableState:
    return TableState(m.words[Region.EPISODE], m.site.table_states + table * STATE_WORDS)


@leaf
def written_at(m: Machine, offset: int) -> Written:
    return Written(m.words[Region.EPISODE], offset)


@leaf
def row_key(table: int, row: int) -> int:
    return table << 24 | row & MAX_LENGTH


@leaf
def overlay_of(m: Machine, table: int, row: int) -> int:
    if m.interpreter.moment == Moment.BASE or not state_of(m, table).written >> (row & 63) & 1:
        return 0
    return map_get(m.words[Region.EPISODE], m.episode.overlay, row_key(table, row))


@outlined
def values_of(m: Machine, table: int, row: int) -> Words:
    info, offset = m.tables[table], overlay_of(m, table, row)
    if row == NONE:
        fail(m, Fault.NONE_USED_AS_A_VALUE)
    if offset:
        before = written_at(m, offset).before if m.interpreter.moment == Moment.START else 0
        return part(m.words[Region.EPISODE], before if before else offset + HEADER, info.width)
    if not 0 < row <= info.rows:
        fail(m, Fault.NO_SUCH_ROW)
    return part(m.words[Region.IMAGE], info.start + row * info.width, info.width)


@leaf
def read_cell(m: Machine, number: int, row: int) -> int:
    column = m.columns[number]
    written = trusted(m.words[Region.EPISODE])[column.written]
    if 0 < row <= column.rows and not written >> (row & 63) & 1:
        return trusted(m.words[Region.IMAGE])[column.start + row * column.width]
    return written_cell(m, column, row)


@outlined
def written_cell(m: Machine, column: Column, row: int) -> int:
    """One whose row the episode may have written."""
    words, key = m.words[Region.EPISODE], row_key(column.table, row)
    offset = map_get(words, m.episode.overlay, key) if 0 < row <= MAX_LENGTH else 0
    if offset and m.interpreter.moment == Moment.NOW:
        return words[offset + HEADER + column.offset]
    return values_of(m, column.table, row)[column.offset]


@kernel
def warm_rows(m: Machine, rows: int, table: int, first: int) -> int:
    """Start loading the first rows of a list together, rather than one after another."""
    items, info = items_of(m, rows), m.tables[table]
    cells, size = address(m.words[Region.IMAGE]) + 8 * info.start, 8 * info.width
    for i in range(first, min(len(items), WARMED)):
        warm(cells + (items[i] & MAX_LENGTH) * size, size)
    return rows


@kernel
def exists(m: Machine, table: int, row: int) -> bool:
    if not 0 < row <= state_of(m, table).rows:
        return False
    offset = overlay_of(m, table, row)
    if not offset:
        return row <= m.tables[table].rows
    written = written_at(m, offset)
    if m.interpreter.moment == Moment.START and written.step:
        return written.before != 0
    return written.alive != 0


@kernel
def row_with_id(m: Machine, table: int, id: int) -> int:
    """For a table whose rows in the image have their positions as ids. None if there is none."""
    if id <= m.tables[table].rows or m.site.id_gap == 1:
        return id if exists(m, table, id) else NONE
    low, high = m.tables[table].rows + 1, state_of(m, table).rows + 1
    while low < high and m.interpreter.moment != Moment.BASE:  # the ids of added rows rise
        middle = low + high >> 1
        found = values_of(m, table, middle)[0]
        if found == id:
            return middle if exists(m, table, middle) else NONE
        low, high = (middle + 1, high) if found < id else (low, middle)
    return NONE


@kernel
def next_id(m: Machine, table: int) -> int:
    """A setup's rows leave seeded gaps, so that a task's target has no constant address."""
    episode, last = m.episode, state_of(m, table).last_id
    if episode.playing:
        return last + 1
    drawn = mix(mix(m.tasks[episode.task].salt, episode.seed), episode.split << 8 | table)
    return last + 1 + (mix(drawn, last) & MAX_LENGTH) % m.site.id_gap


@kernel
def toggle_cell(m: Machine, table: int, row: int, column: int, value: int) -> None:
    """Put a cell into the episode's digest, or take it out."""
    m.episode.digest ^= digest(m, mix(column, row_key(table, row) << 8), value)


@kernel
def toggle_row(m: Machine, table: int, row: int) -> None:
    values = values_of(m, table, row)
    for i in range(len(values)):
        toggle_cell(m, table, row, i, values[i])


@leaf
def as_cell(m: Machine, value: int) -> int:
    """New text is looked at once here, rather than by each layout that shows it."""
    is_new = region_of(value) != Region.IMAGE
    return keep(m, classified(m, value) if is_new else value, Region.EPISODE)


@kernel
def add_to_overlay(m: Machine, table: int, row: int, values: Words) -> int:
    state, offset = state_of(m, table), allocate(m, Region.EPISODE, HEADER + len(values))
    written = written_at(m, offset)
    written.earlier, written.row, written.alive = state.latest, row, True
    written.step = written.before = written.columns = 0
    for i in range(len(values)):
        m.words[Region.EPISODE][offset + HEADER + i] = as_cell(m, values[i])
    state.latest = offset
    state.written |= 1 << (row & 63) if row & 63 != 63 else -(1 << 63)
    m.episode.overlay = map_add(m, Region.EPISODE, m.episode.overlay, row_key(table, row), offset)
    return offset


@kernel
def note_write(m: Machine, table: int, written: Written, columns: int) -> None:
    written.columns |= columns
    state_of(m, table).columns |= columns
    if m.episode.playing:
        written.step = m.episode.steps
        m.effects.wrote = m.episode.wrote = True
        m.effects.writes += 1


@kernel
def begin_change(m: Machine, table: int, row: int, columns: int) -> Written:
    """Make a row ready to be written."""
    if not exists(m, table, row):
        fail(m, Fault.NO_SUCH_ROW)
    values, offset = values_of(m, table, row), overlay_of(m, table, row)
    written = written_at(m, offset if offset else add_to_overlay(m, table, row, values))
    if m.episode.playing and not written.step:
        written.before = allocate(m, Region.EPISODE, len(values))
        copy(m.words[Region.EPISODE], written.before, values)
    note_write(m, table, written, columns)
    return written


@outlined
def write_cell(m: Machine, column: int, row: int, value: int) -> None:
    table, offset = m.columns[column].table, m.columns[column].offset
    former = values_of(m, table, row)[offset]
    if not equal(m, former, value):
        begin_change(m, table, row, 1 << offset)
        values_of(m, table, row)[offset] = as_cell(m, value)
        toggle_cell(m, table, row, offset, former)
        toggle_cell(m, table, row, offset, value)


@outlined
def insert_row(m: Machine, table: int, row_values: int) -> int:
    """An id of None takes the next number."""
    state, values = state_of(m, table), items_of(m, row_values)
    if state.rows >= MAX_LENGTH - 1:
        fail(m, Fault.VALUE_TOO_LARGE)
    if values[0] == NONE:
        values[0] = next_id(m, table)
    if values[0] < REFERENCE:
        state.last_id = max(state.last_id, values[0])
    state.rows += 1
    state.alive += 1
    written = written_at(m, add_to_overlay(m, table, state.rows, values))
    note_write(m, table, written, EVERY_COLUMN | EXISTS)
    toggle_row(m, table, state.rows)
    return state.rows


@outlined
def delete_row(m: Machine, table: int, row: int) -> None:
    begin_change(m, table, row, EXISTS).alive = False
    state_of(m, table).alive -= 1
    toggle_row(m, table, row)


@kernel
def changed_columns(m: Machine, table: int, offset: int) -> int:
    """The mask of a row's differences from the start. EXISTS alone if it came or went."""
    written, heap = written_at(m, offset), m.words[Region.EPISODE]
    if not written.step or not written.before or not written.alive:
        return EXISTS if written.step and (written.before != 0) != (written.alive != 0) else 0
    mask = 0
    for i in range(m.tables[table].width):
        if not equal(m, heap[written.before + i], heap[offset + HEADER + i]):
            mask |= 1 << i
    return mask


@outlined
def different_rows(m: Machine, table: int, wanted: int) -> int:
    rows, offset = EMPTY_LIST, state_of(m, table).latest
    while offset:
        spend(m, 1)
        written, mask = written_at(m, offset), changed_columns(m, table, offset)
        found = Difference.CHANGED
        if mask == EXISTS:
            found = Difference.ADDED if written.alive else Difference.REMOVED
        if mask and found == wanted:
            rows = append(m, rows, written.row)
        offset = written.earlier
    return sort_by(m, rows, rows, 1)
