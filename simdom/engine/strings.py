"""A column of texts as Python's strings.

Arrow's own way waits for memory at each text, since a batch's texts do not lie in its rows' order,
and CPython decodes a byte or two at a time once a text has any character outside ASCII.
"""

from typing import Any

from llvmlite import ir

from simdom.engine.expressions.text import decode
from simdom.engine.numba_support.intrinsics import LANES, as_bytes, call_named, native, part
from simdom.engine.numba_support.jit import entry, kernel
from simdom.engine.numba_support.processor import address
from simdom.engine.numba_support.spans import WORD, Bytes, Span, Struct, Words
from simdom.engine.state.machine import INLINE, Text, View
from simdom.engine.state.prefetch import warm

TEXTS, VIEW_WORDS = len(Text), View.words
LEAD = 3  # rows
HEAP_LEAD, MOST_WARMED = 4096, 8192  # bytes
VECTOR = ir.VectorType(ir.IntType(8), LANES)


class TextColumn(Struct):
    views: Words  # as `Machine.views`
    column: int
    buffers: Span[Bytes]
    units: Bytes  # room to decode one text in, two bytes a character
    strings: int  # the address of a list that has a place for each row


def _python(name: str, result: ir.Type = WORD) -> Any:
    """One of CPython's own functions, which only compiled code calls."""

    def twin(*arguments: int) -> int:
        raise NotImplementedError(name)

    def generate(b: ir.IRBuilder, at: Any, *arguments: ir.Value) -> ir.Value:
        value = call_named(b, name, result, *arguments)
        return WORD(0) if result == ir.VoidType() else b.zext(value, WORD)

    return native(int, generate)(twin)


take_gil = _python("PyGILState_Ensure", ir.IntType(32))
release_gil = _python("PyGILState_Release", ir.VoidType())
from_utf8 = _python("PyUnicode_FromStringAndSize")
from_units = _python("PyUnicode_FromKindAndData")
set_item = _python("PyList_SetItem", ir.IntType(32))
clear_error = _python("PyErr_Clear", ir.VoidType())


def _ascii_lanes(b: ir.IRBuilder, at: Any, text: Any, start: Any) -> ir.Value:
    lanes = b.load(b.bitcast(at(text, start, WORD(LANES)), VECTOR.as_pointer()), align=1)
    others = b.bitcast(b.icmp_signed("<", lanes, VECTOR([0] * LANES)), ir.IntType(LANES))
    return b.zext(b.cttz(others, ir.IntType(1)(0)), WORD)


@native(int, _ascii_lanes)
def ascii_lanes(text: Bytes, start: int) -> int:
    """How many of `LANES` bytes come before the first that is not ASCII."""
    return next((i for i in range(LANES) if text[start + i] >= 0x80), LANES)


def _widen(b: ir.IRBuilder, at: Any, units: Any, position: Any, text: Any, start: Any) -> None:
    lanes = b.load(b.bitcast(at(text, start, WORD(LANES)), VECTOR.as_pointer()), align=1)
    wide = b.zext(lanes, ir.VectorType(ir.IntType(16), LANES))
    b.store(wide, b.bitcast(at(units, position, WORD(2 * LANES)), wide.type.as_pointer()), align=1)


@native(type(None), _widen)
def widen(units: Bytes, position: int, text: Bytes, start: int) -> None:
    """Write `LANES` bytes as two each."""
    for i in range(LANES):
        units[position + 2 * i], units[position + 2 * i + 1] = text[start + i], 0


@kernel
def is_ascii(text: Bytes) -> bool:
    """Up to its last few bytes."""
    for start in range(0, len(text) - LANES + 1, LANES):
        if ascii_lanes(text, start) < LANES:
            return False
    return True


@kernel
def decode_into(units: Bytes, text: Bytes) -> int:
    """Gives the count of characters, or -1 if one needs more than two bytes."""
    count = start = 0
    while start < len(text):
        if start + LANES <= len(text):
            widen(units, 2 * count, text, start)
            passed = ascii_lanes(text, start)
            if passed == LANES:
                count, start = count + LANES, start + LANES
                continue
            count, start = count + passed, start + passed
        point, start = decode(text, start)
        if point > 0xFFFF:
            return -1
        units[2 * count], units[2 * count + 1], count = point & 255, point >> 8, count + 1
    return count


@kernel
def text_at(job: TextColumn, row: int) -> Bytes:
    offset = (row * TEXTS + job.column) * VIEW_WORDS
    view = View(job.views, offset)
    if view.length > INLINE:
        return part(job.buffers[view.chunk], view.offset, view.length)
    return part(as_bytes(job.views), 8 * offset + 4, view.length)


@kernel
def fill_list(job: TextColumn) -> bool:
    rows = len(job.views) // (TEXTS * VIEW_WORDS)
    for row in range(rows):
        if row + LEAD < rows:
            later = text_at(job, row + LEAD)
            warm(address(later), min(len(later), MOST_WARMED))
        text = text_at(job, row)
        count = -1
        if 2 * len(text) <= len(job.units) and not is_ascii(text):
            count = decode_into(job.units, text)
        if count < 0:
            string = from_utf8(address(text), len(text))
        else:
            string = from_units(2, address(job.units), count)
        if not string or set_item(job.strings, row, string):
            return False
        warm(string + HEAP_LEAD, min(len(text), MOST_WARMED))  # where malloc is likely to go on
    return True


@kernel
def try_to_fill_list(job: TextColumn) -> bool:
    try:
        return fill_list(job)
    except Exception:
        return False


@entry
def make_strings(job: TextColumn) -> int:
    """Gives whether it has made them all."""
    state = take_gil()
    is_done = try_to_fill_list(job)
    clear_error()
    release_gil(state)
    return is_done
