"""The interpreter that runs pages, transitions, tasks and experts.

Registers are allotted at compile time, constants included, so there are no frames: a call that can
recur saves its caller's registers. A variable number of operands is a count followed by registers.
"""

from simdom.engine.browser import fields, frame_loading, frames, page
from simdom.engine.codes import Fault
from simdom.engine.expressions import operations
from simdom.engine.expressions.instructions import SIGN_BIT, Op
from simdom.engine.expressions.lists import append
from simdom.engine.expressions.queries import untouched
from simdom.engine.expressions.sorting import MAGNITUDE
from simdom.engine.numba_support.intrinsics import part, trusted
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.numba_support.processor import unlikely
from simdom.engine.state.machine import Machine, Region, fail, spend
from simdom.engine.state.memo import MISSING, Purpose, new_key, recall
from simdom.engine.state.tables import read_cell, write_cell
from simdom.engine.state.values import (
    LIMIT,
    NONE,
    ONE_PLACE,
    digest,
    equal,
    flat,
    identify,
    is_true,
    length_of,
    new_list,
    offset_of,
    region_of,
)

FUEL = 1 << 27  # loop turns in one step: a few seconds


@leaf
def taken(target: int) -> int:
    """A jump stays a branch, so that the processor runs ahead while its test waits for memory."""
    unlikely()
    return target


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
    items, start = trusted(m.words[Region.TEMP]), offset_of(result)
    for i in range(len(sources)):
        items[start + i] = m.registers[sources[i]]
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


@outlined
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
        i = code[pc]
        op, pc = i.op, pc + 1
        if op == Op.RETURN:
            return r[i.a]
        elif op == Op.MOVE:
            r[i.a] = r[i.b]
        elif op == Op.JUMP:
            pc = i.c
        elif op == Op.JUMP_IF:
            if is_true(r[i.a]):
                pc = taken(i.c)
        elif op == Op.JUMP_UNLESS:
            if not is_true(r[i.a]):
                pc = taken(i.c)
        elif op == Op.JUMP_SAME:
            if r[i.a] == r[i.b]:
                pc = taken(i.c)
        elif op == Op.JUMP_OTHER:
            if r[i.a] != r[i.b]:
                pc = taken(i.c)
        elif op == Op.JUMP_LESS:
            if r[i.a] < r[i.b]:
                pc = taken(i.c)
        elif op == Op.JUMP_AT_MOST:
            if r[i.a] <= r[i.b]:
                pc = taken(i.c)
        elif op == Op.JUMP_EQUAL:
            if equal(m, r[i.a], r[i.b]):
                pc = taken(i.c)
        elif op == Op.JUMP_UNEQUAL:
            if not equal(m, r[i.a], r[i.b]):
                pc = taken(i.c)
        elif op == Op.JUMP_AMONG:
            if i.b >> min(r[i.a] & MAGNITUDE, SIGN_BIT) & 1:
                pc = taken(i.c)
        elif op == Op.NEXT:  # take the first item off the flat list in b, and loop back to c
            rest = r[i.b]
            if length_of(rest):
                m.interpreter.pc = pc
                spend(m, 1)
                r[i.a] = m.words[region_of(rest)][offset_of(rest)]
                r[i.b] = rest + ONE_PLACE - 1
                pc = i.c
        elif op == Op.KNOWN:  # jump if a shared result is known; or else, `a` is its key
            r[i.a] = shared_key(m, i.b)
            result = recall(m, r[i.a]) if r[i.a] else MISSING
            if result != MISSING:
                r[m.operands[i.b + 1]], pc = result, i.c
        elif op == Op.CALL:
            push_call(m, i.a, i.b, pc)
            pc = i.c
        elif op == Op.BACK:
            result = r[i.b]
            pc = pop_call(m)
            r[i.a] = result
        elif op == Op.LOAD:
            r[i.a] = m.words[Region.EPISODE][i.b]
        elif op == Op.STORE:
            m.words[Region.EPISODE][i.a] = r[i.b]
        elif op == Op.CELL:
            m.interpreter.pc = pc
            r[i.a] = read_cell(m, i.c, r[i.b])
        elif op == Op.ADD:
            r[i.a] = in_range(m, r[i.b] + r[i.c], pc)
        elif op == Op.SUBTRACT:
            r[i.a] = in_range(m, r[i.b] - r[i.c], pc)
        elif op == Op.LENGTH:
            r[i.a] = length_of(r[i.b])
        elif op == Op.LIST:
            r[i.a] = gather(m, i.b)
        elif op == Op.KEY:
            r[i.a] = digest(m, r[i.b], r[i.c])
        elif op == Op.SEGMENT:
            r[i.a] = page.add_instance(m, i.b, i.c)
        elif op == Op.FRAME:
            push_call(m, i.a, 0, pc)
            frame_loading.embed(m, page.place_at(r[i.b], i.c))
            pop_call(m)
        elif op == Op.LIVE:
            r[i.a] = fields.edited(m, i.c, r[i.b] ^ m.tab.salt, r[i.a])
        elif op == Op.WRITE:
            m.interpreter.pc = pc
            write_cell(m, i.c, r[i.a], r[i.b])
        elif op == Op.SLOT:
            r[i.a] = page.slot(m, r[i.b], i.c)
        elif op == Op.RESUME_AT:
            m.interpreter.resume = i.c
        elif op == Op.ATTEMPT:
            r[i.a] = quietly(m, i.c)
        elif op == Op.APPEND:
            m.interpreter.pc = pc
            r[i.a] = append(m, r[i.b], r[i.c])
        elif op == Op.FLAT:
            r[i.a] = flat(m, r[i.b])
        else:
            m.interpreter.pc = pc
            r[i.a] = operations.operate(m, op, r[i.b], r[i.c])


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
