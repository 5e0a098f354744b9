"""Intrinsics that look at many bytes of a text at once."""

import re
from functools import partial
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from simdom.engine.numba_support.intrinsics import copy, native, part
from simdom.engine.numba_support.spans import WORD, Bytes

LANES = 32  # bytes that are compared at once
SPECIAL = b"'\"\\[]|="
SPECIAL_IN_YAML = b'"\\:#{}`'
_ORDINARY = {
    special: re.compile(b"(?:(?!  |[%s])[ -~])*" % re.escape(special))
    for special in (SPECIAL, SPECIAL_IN_YAML)
}
VECTOR = ir.VectorType(ir.IntType(8), LANES)


def _lanes(b: ir.IRBuilder, at: Any, span: Any, start: Any) -> ir.Value:
    return b.bitcast(at(span, start, WORD(LANES)), VECTOR.as_pointer())


def _each_lane(b: ir.IRBuilder, byte: Any) -> ir.Value:
    one = b.insert_element(VECTOR(None), b.trunc(byte, VECTOR.element), WORD(0))
    return b.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))


def _find_pairs(
    b: Any, at: Any, span: Any, start: Any, first: Any, gap: Any, last: Any
) -> ir.Value:
    firsts, lasts = (
        b.icmp_unsigned("==", b.load(_lanes(b, at, span, place), align=1), _each_lane(b, byte))
        for place, byte in ((start, first), (b.add(start, gap), last))
    )
    return b.zext(b.bitcast(b.and_(firsts, lasts), ir.IntType(LANES)), WORD)


@native(int, _find_pairs)
def find_pairs(span: Bytes, start: int, first: int, gap: int, last: int) -> int:
    """A bit for each of `LANES` places from `start` that has `first`, and `last` `gap` further."""
    return sum(
        (span[start + i] == first and span[start + i + gap] == last) << i for i in range(LANES)
    )


def _lanes_between(b: Any, at: Any, span: Any, start: Any, low: Any, high: Any) -> ir.Value:
    above = b.sub(b.load(_lanes(b, at, span, start), align=1), _each_lane(b, low))
    found = b.icmp_unsigned("<=", above, _each_lane(b, b.sub(high, low)))
    return b.zext(b.bitcast(found, ir.IntType(LANES)), WORD)


@native(int, _lanes_between)
def lanes_between(span: Bytes, start: int, low: int, high: int) -> int:
    """A bit for each of `LANES` bytes from `start` that is from `low` to `high`."""
    return sum((low <= span[start + i] <= high) << i for i in range(LANES))


def _next_special(special: bytes, b: Any, at: Any, span: Any, start: Any) -> ir.Value:
    here, following = (
        b.load(_lanes(b, at, span, place), align=1) for place in (start, b.add(start, WORD(1)))
    )
    space = VECTOR([ord(" ")] * LANES)
    found = b.icmp_unsigned(">", b.sub(here, space), VECTOR([ord("~") - ord(" ")] * LANES))
    spaces = (b.icmp_unsigned("==", lanes, space) for lanes in (here, following))
    found = b.or_(found, b.and_(*spaces))
    for byte in special:
        found = b.or_(found, b.icmp_unsigned("==", here, VECTOR([byte] * LANES)))
    return b.zext(b.cttz(b.bitcast(found, ir.IntType(LANES)), cgutils.false_bit), WORD)


def _ordinary_lanes(special: bytes, span: Bytes, start: int) -> int:
    return len(_ORDINARY[special].match(bytes(part(span, start, LANES + 1)))[0][:LANES])  # type: ignore[index]


@native(int, partial(_next_special, SPECIAL))
def ordinary_lanes(span: Bytes, start: int) -> int:
    """How many bytes from `start`, up to `LANES`, are printable ASCII that no view treats apart.

    A space before another is not. One more byte is read.
    """
    return _ordinary_lanes(SPECIAL, span, start)


@native(int, partial(_next_special, SPECIAL_IN_YAML))
def yaml_lanes(span: Bytes, start: int) -> int:
    """As `ordinary_lanes`, for the signs that YAML treats apart."""
    return _ordinary_lanes(SPECIAL_IN_YAML, span, start)


def _lower_lanes(b: ir.IRBuilder, at: Any, span: Any, start: Any) -> None:
    address = _lanes(b, at, span, start)
    given = b.load(address, align=1)
    a, letters, case = (VECTOR([byte] * LANES) for byte in (ord("A"), 26, 32))
    is_capital = b.icmp_unsigned("<", b.sub(given, a), letters)
    b.store(b.select(is_capital, b.add(given, case), given), address, align=1)


@native(type(None), _lower_lanes)
def lower_lanes(span: Bytes, start: int) -> None:
    """Lower the ASCII letters among `LANES` bytes."""
    copy(span, start, bytes(part(span, start, LANES)).lower())  # type: ignore[type-var]
