"""Intrinsics for the processor's branches, caches and other cores."""

import threading
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from simdom.engine.numba_support.intrinsics import call_named, copy, native, part
from simdom.engine.numba_support.spans import POINTER, WORD, Bytes, Span, Words

LINE = 64  # bytes of a cache line
INT32 = ir.IntType(32)

_adding = threading.Lock()


def _unlikely(b: ir.IRBuilder, at: Any) -> None:
    call = call_named(b, "llvm.sideeffect", ir.VoidType())
    set.add(call.attributes, "cold")  # llvmlite does not know that a call may have it


@native(type(None), _unlikely)
def unlikely() -> None:
    """Keep the arm that this stands in a branch, and give the other arm the registers."""


@native(int, lambda b, at, span: b.ptrtoint(b.extract_value(span, 0), WORD))
def address(span: Span[Any]) -> int:
    """Only for `prefetch`."""
    return 0


def _prefetch(b: ir.IRBuilder, at: Any, place: Any) -> None:
    hints = map(INT32, (0, 2, 1))
    call_named(b, "llvm.prefetch.p0", ir.VoidType(), b.inttoptr(place, POINTER), *hints)


@native(type(None), _prefetch)
def prefetch(address: int) -> None:
    """Start bringing a line into the second-level cache. Any address is safe."""


def _stream(b: ir.IRBuilder, at: Any, target: Any, position: Any, source: Any, lines: Any) -> None:
    size = b.mul(b.and_(lines, WORD(2**32 - 1)), WORD(LINE))
    to, origin = at(target, position, size), at(source, WORD(0), size)
    line = ir.VectorType(WORD, LINE // 8).as_pointer()
    is_aligned = b.icmp_unsigned("==", b.and_(b.ptrtoint(to, WORD), WORD(LINE - 1)), WORD(0))
    with b.if_else(is_aligned) as (aligned, otherwise):
        with aligned, cgutils.for_range_slice(b, WORD(0), size, WORD(LINE)) as (offset, _):
            value = b.load(b.bitcast(b.gep(origin, [offset]), line), align=1)
            stored = b.store(value, b.bitcast(b.gep(to, [offset]), line), align=LINE)
            stored.set_metadata("nontemporal", b.module.add_metadata([INT32(1)]))
        with otherwise:
            cgutils.raw_memmove(b, to, origin, size, WORD(1))


@native(type(None), _stream)
def stream(target: Bytes, position: int, source: Bytes, lines: int) -> None:
    """Copy the source's first lines past the caches. Other threads see them after a `fence`."""
    copy(target, position, part(source, 0, lines * LINE))


def _fence(b: ir.IRBuilder, at: Any) -> None:
    b.fence("seq_cst")


@native(type(None), _fence)
def fence() -> None:
    """Finish every store so far."""


def _fetch_add(b: ir.IRBuilder, at: Any, words: Any, index: Any, amount: Any) -> ir.Value:
    word = b.bitcast(at(words, index, WORD(1)), WORD.as_pointer())
    return b.atomic_rmw("add", word, amount, "monotonic")


@native(int, _fetch_add)
def fetch_add(words: Words, index: int, amount: int) -> int:
    """Add to a word that threads share. Gives what it held."""
    with _adding:
        words[index] += amount
        return words[index] - amount
