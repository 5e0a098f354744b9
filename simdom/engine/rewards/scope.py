"""Whether an episode has changed only what its task allows."""

from simdom.engine.expressions.lists import append
from simdom.engine.numba_support.jit import kernel
from simdom.engine.numba_support.spans import Words
from simdom.engine.state.image import EXISTS
from simdom.engine.state.machine import Machine
from simdom.engine.state.tables import changed_columns, overlay_of, state_of, written_at
from simdom.engine.state.values import EMPTY_LIST, NONE, items_of, new_list, pair

ADD = EXISTS  # in a permit, beside its columns
REMOVE = -(1 << 59)
EVERY_ROW = -1


@kernel
def table_permits(m: Machine) -> Words:
    return items_of(m, m.guard.permits)


@kernel
def clear_permits(m: Machine) -> None:
    m.guard.permits = new_list(m, len(m.tables))
    permits = table_permits(m)
    for table in range(len(m.tables)):
        permits[table] = 0
        offset = state_of(m, table).latest
        while offset:
            written_at(m, offset).permit = 0
            offset = written_at(m, offset).earlier


@kernel
def permit(m: Machine, row: int, table: int, mask: int) -> None:
    if row == EVERY_ROW:
        table_permits(m)[table] |= mask
    elif row != NONE and overlay_of(m, table, row):
        written_at(m, overlay_of(m, table, row)).permit |= mask


@kernel
def forbidden_changes(m: Machine, table: int, offset: int) -> int:
    """The mask of an overlay row's differences from the start that no permit covers."""
    written, needed = written_at(m, offset), changed_columns(m, table, offset)
    if needed == EXISTS:
        needed = ADD if written.alive else REMOVE
    return needed & ~(written.permit | table_permits(m)[table])


@kernel
def last_trespass(m: Machine) -> int:
    """The last step that wrote a row which now differs in a way not permitted, or 0."""
    step = 0
    for table in range(len(m.tables)):
        offset = state_of(m, table).latest
        while offset:
            if forbidden_changes(m, table, offset):
                step = max(step, written_at(m, offset).step)
            offset = written_at(m, offset).earlier
    return step


@kernel
def trespasses(m: Machine) -> int:
    """Every such row: a list of its table and its place in the overlay, then its mask."""
    found = EMPTY_LIST
    for table in range(len(m.tables)):
        offset = state_of(m, table).latest
        while offset:
            mask = forbidden_changes(m, table, offset)
            if mask:
                found = append(m, found, pair(m, pair(m, table, offset), mask))
            offset = written_at(m, offset).earlier
    return found
