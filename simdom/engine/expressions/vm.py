"""The interpreter that runs pages, transitions, tasks and experts.

Registers are allotted at compile time, constants included, so there are no frames: a call that can
recur saves its caller's registers. A variable number of operands is a count followed by registers.
"""

from simdom.engine.browser import fields, frame_loading, frames, page
from simdom.engine.codes import Fault
from simdom.engine.expressions import operations
from simdom.engine.expressions.instructions import Op
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.queries import untouched
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.state.machine import Machine, Region, fail, spend
from simdom.engine.state.memo import MISSING, Purpose, identify, new_key, recall
from simdom.engine.state.tables import values_of, write_cell
from simdom.engine.state.values import (
    LIMIT,
    NONE,
    ONE_PLACE,
    digest,
    equal,
    flat,
    is_true,
    length_of,
    new_list,
    offset_of,
    region_of,
)

FUEL = 1 << 27  # loop turns in one step: a few seconds


@leaf
def read_cell(m: Machine, number: int, row: int, pc: int) -> int:
    column = m.columns[number]
    if 0 < row <= column.rows and not m.words[Region.EPISODE][column.written] >> (row & 63) & 1:
        return m.words[Region.IMAGE][column.start + row * column.width]
    m.interpreter.pc = pc
    return values_of(m, column.table, row)[column.offset]


@leaf
def in_range(m: Machine, number: int, pc: int) -> int:
    if not -LIMIT <= number <= LIMIT:
        m.interpreter.pc = pc
        fail(m, Fault.NUMBER_TOO_LARGE)
    return number


@leaf
def gather(m: Machine, operands: int) -> int:
    sources = part(m.operands, operands + 1, m.operands[operands])
    result = new_list(m, len(sources))
    items = part(m.words[Region.TEMP], offset_of(result), len(sources))
    for i in range(len(sources)):
        items[i] = m.registers[sources[i]]
    return result


@outlined
def shared_key(m: Machine, operands: int) -> int:
    """The operands are the result, masks of what it reads, and its inputs. 0 is no key."""
    sources = part(m.operands, operands + 3, m.operands[operands] - 2)
    if not untouched(m, m.registers[m.operands[operands + 2]]):
        return 0
    key = new_key(m, Purpose.FUNCTION)
    for i in range(len(sources)):
        key = identify(m, key, m.registers[sources[i]])
    return key


@kernel
def push_call(m: Machine, saved: int, arguments: int, back: int) -> None:
    """`arguments` are pairs of registers, to and from, which are all read before any is written."""
    r, stack, depth = m.registers, m.stack, m.interpreter.depth
    frame = part(m.operands, saved + 1, m.operands[saved])
    moves = part(m.operands, arguments + 1, m.operands[arguments])
    m.interpreter.pc = back
    spend(m, 1 + len(frame))
    if depth + len(frame) + len(moves) + 2 > len(stack):
        fail(m, Fault.CALLS_TOO_DEEP)
    for i in range(len(frame)):
        stack[depth + i] = r[frame[i]]
    depth += len(frame) + 2
    stack[depth - 2], stack[depth - 1] = saved, back
    for i in range(len(moves) >> 1):
        stack[depth + i] = r[moves[2 * i + 1]]
    for i in range(len(moves) >> 1):
        r[moves[2 * i]] = stack[depth + i]
    m.interpreter.depth = depth


@kernel
def pop_call(m: Machine) -> int:
    if m.interpreter.depth < 2:
        fail(m, Fault.OUT_OF_BOUNDS)
    saved, back = m.stack[m.interpreter.depth - 2], m.stack[m.interpreter.depth - 1]
    frame = part(m.operands, saved + 1, m.operands[saved])
    m.interpreter.depth -= len(frame) + 2
    for i in range(len(frame)):
        m.registers[frame[i]] = m.stack[m.interpreter.depth + i]
    return back


@outlined
def run(m: Machine, pc: int) -> int:
    r, code = m.registers, m.code
    if not 0 <= pc < len(code):
        fail(m, Fault.OUT_OF_BOUNDS)
    while True:
        instruction = code[pc]
        op, a, b, c = instruction.op, instruction.a, instruction.b, instruction.c
        pc += 1
        if op == Op.RETURN:
            return r[a]
        elif op == Op.MOVE:
            r[a] = r[b]
        elif op == Op.JUMP:
            pc = c
        elif op == Op.JUMP_IF:
            if is_true(r[a]):
                pc = c
        elif op == Op.JUMP_UNLESS:
            if not is_true(r[a]):
                pc = c
        elif op == Op.JUMP_SAME:
            if r[a] == r[b]:
                pc = c
        elif op == Op.JUMP_OTHER:
            if r[a] != r[b]:
                pc = c
        elif op == Op.JUMP_LESS:
            if r[a] < r[b]:
                pc = c
        elif op == Op.JUMP_AT_MOST:
            if r[a] <= r[b]:
                pc = c
        elif op == Op.NEXT:  # take the first item off the flat list in b, and loop back to c
            rest = r[b]
            if length_of(rest):
                m.interpreter.pc = pc
                spend(m, 1)
                r[a] = m.words[region_of(rest)][offset_of(rest)]
                r[b] = rest + ONE_PLACE - 1
                pc = c
        elif op == Op.KNOWN:  # jump if a shared result is known; or else, `a` is its key
            r[a] = shared_key(m, b)
            result = recall(m, r[a]) if r[a] else MISSING
            if result != MISSING:
                r[m.operands[b + 1]], pc = result, c
        elif op == Op.CALL:
            push_call(m, a, b, pc)
            pc = c
        elif op == Op.BACK:
            result = r[b]
            pc = pop_call(m)
            r[a] = result
        elif op == Op.LOAD:
            r[a] = m.words[Region.EPISODE][b]
        elif op == Op.STORE:
            m.words[Region.EPISODE][a] = r[b]
        elif op == Op.CELL:
            r[a] = read_cell(m, c, r[b], pc)
        elif op == Op.ADD:
            r[a] = in_range(m, r[b] + r[c], pc)
        elif op == Op.SUBTRACT:
            r[a] = in_range(m, r[b] - r[c], pc)
        elif op == Op.LENGTH:
            r[a] = length_of(r[b])
        elif op == Op.LIST:
            r[a] = gather(m, b)
        elif op == Op.KEY:
            r[a] = digest(m, r[b], r[c])
        elif op == Op.SEGMENT:
            r[a] = page.add_instance(m, b, c)
        elif op == Op.FRAME:
            push_call(m, a, 0, pc)
            frame_loading.embed(m, page.place_at(r[b], c))
            pop_call(m)
        elif op == Op.LIVE:
            r[a] = fields.edited(m, c, r[b] ^ m.tab.salt, r[a])
        elif op == Op.WRITE:
            m.interpreter.pc = pc
            write_cell(m, c, r[a], r[b])
        elif op == Op.SLOT:
            r[a] = page.slot(m, r[b], c)
        elif op == Op.RESUME_AT:
            m.interpreter.resume = c
        elif op == Op.ATTEMPT:
            r[a] = quietly(m, c)
        elif op == Op.APPEND:
            m.interpreter.pc = pc
            r[a] = append(m, r[b], r[c])
        elif op == Op.EQUAL:
            r[a] = equal(m, r[b], r[c])
        elif op == Op.FLAT:
            r[a] = flat(m, r[b])
        else:
            m.interpreter.pc = pc
            r[a] = operations.operate(m, op, r[b], r[c])


@outlined
def quietly(m: Machine, pc: int) -> int:
    """Run code whose fault is nobody's, and gives None: a query on rows as the image has them."""
    depth, moment = m.interpreter.depth, m.interpreter.moment
    try:
        return run(m, pc)
    except Exception:
        pass
    if m.interpreter.fault >= Fault.WORKSPACE or m.interpreter.fault == Fault.TOO_MUCH_WORK:
        fail(m, m.interpreter.fault)
    m.interpreter.fault, m.interpreter.depth, m.interpreter.moment = Fault.NONE, depth, moment
    return NONE


@kernel
def attempt(m: Machine, pc: int) -> int:
    """Run a check. A fault in it is noted, and gives None."""
    if not pc:
        return NONE
    try:
        return run(m, pc)
    except Exception:
        pass
    if m.interpreter.fault >= Fault.WORKSPACE:
        fail(m, m.interpreter.fault)
    note_fault(m)
    return NONE


@kernel
def persist(m: Machine, pc: int) -> int:
    """Run a program of separate rules. After a fault in one, go on with the next."""
    result, m.interpreter.resume = NONE, pc
    while m.interpreter.resume and result == NONE:
        pc, m.interpreter.resume = m.interpreter.resume, 0
        result = attempt(m, pc)
    return result


@kernel
def note_fault(m: Machine) -> None:
    """Put the turn's first fault in its result, and get ready to go on."""
    result = m.results[m.rows[m.batch.row]]
    if not result.fault:
        result.fault = m.interpreter.fault if m.interpreter.fault else Fault.OUT_OF_BOUNDS
        result.fault_pc = m.interpreter.pc - 1
    m.interpreter.fault = m.interpreter.depth = m.interpreter.moment = 0
    m.interpreter.fuel = FUEL
    frames.enter(m, 0)


@leaf
def holds(m: Machine, pc: int) -> bool:
    return is_true(attempt(m, pc))
