"""Machine operations that Python cannot spell. Each has a plain twin for when the JIT is off."""

import struct
from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin

from simdom.engine.numba_support.spans import (
    POINTER,
    WORD,
    Bytes,
    Item,
    Span,
    SpanType,
    Trusted,
    Words,
    declare,
    machine_type,
    run_at,
)

Function = TypeVar("Function", bound=Callable[..., Any])
Run = TypeVar("Run", Bytes, Words)

STRIDE = 64  # `splice` moves this many bytes at a time


def native(result: Any, generate: Callable[..., Any]) -> Callable[[Function], Function]:
    """Compile calls to the twin with `generate`. `Run` and `Trusted` follow the first span."""

    def register(twin: Function) -> Function:
        def resolve(*given: types.Type) -> Any:
            kinds = [types.int64 if isinstance(k, types.Integer) else k for k in given]
            if result is Trusted:
                return SpanType(kinds[0].item, trusted=True)(*kinds)
            return (kinds[0] if result is Run else machine_type(result))(*kinds)

        declare(twin, resolve)

        @lower_builtin(twin, types.VarArg(types.Any))
        def lower(context: Any, builder: ir.IRBuilder, shape: Any, values: Any) -> ir.Value:
            spans = [kind for kind in shape.args if isinstance(kind, SpanType)]
            if len({kind.item for kind in spans}) > 1:
                raise TypeError(f"{twin.__name__} needs spans of one type")

            def at(span: ir.Value, start: ir.Value, count: ir.Value) -> ir.Value:
                kind = next(k for k, v in zip(shape.args, values, strict=True) if v is span)
                return run_at(context, builder, kind, span, start, count)

            value = generate(builder, at, *values)
            return context.get_dummy_value() if value is None else value

        return twin

    return register


def call_named(builder: ir.IRBuilder, name: str, result: ir.Type, *values: ir.Value) -> ir.Value:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _part(b: ir.IRBuilder, at: Any, span: Any, start: Any, count: Any) -> ir.Value:
    return cgutils.make_anonymous_struct(b, [at(span, start, count), count])


@native(Run, _part)
def part(span: Run, start: int, count: int) -> Run:
    """`count` items from `start`."""
    if start < 0 or count < 0 or start + count > len(span):
        raise IndexError("out of bounds")
    return span[start : start + count]  # type: ignore[index, return-value]


def _copy(b: ir.IRBuilder, at: Any, target: Any, position: Any, source: Any) -> None:
    count = b.extract_value(source, 1)
    start, end = at(target, position, count), at(target, b.add(position, count), WORD(0))
    size = b.sub(b.ptrtoint(end, WORD), b.ptrtoint(start, WORD))
    cgutils.raw_memmove(b, start, b.extract_value(source, 0), size, WORD(1))


@native(type(None), _copy)
def copy(target: Run, position: int, source: Run) -> None:
    """Put all of `source` into `target` at `position`. They may overlap."""
    part(target, position, len(source))[:] = source  # type: ignore[index, assignment]


def _splice(b: Any, at: Any, target: Any, position: Any, source: Any, start: Any, n: Any) -> None:
    n = b.and_(n, WORD(2**32 - 1))  # so that the sum cannot overflow
    reach = b.add(n, WORD(STRIDE))
    to, origin = at(target, position, reach), at(source, start, reach)
    chunk = ir.VectorType(ir.IntType(8), STRIDE).as_pointer()

    def move(offset: ir.Value) -> None:
        value = b.load(b.bitcast(b.gep(origin, [offset]), chunk), align=1)
        b.store(value, b.bitcast(b.gep(to, [offset]), chunk), align=1)

    move(WORD(0))
    with b.if_then(b.icmp_unsigned(">", n, WORD(STRIDE)), likely=False):
        with cgutils.for_range_slice(b, WORD(STRIDE), n, WORD(STRIDE)) as (offset, _):
            move(offset)


@native(type(None), _splice)
def splice(target: Bytes, position: int, source: Bytes, start: int, count: int) -> None:
    """A fast copy for short runs: both sides need STRIDE spare bytes, and the target's are lost."""
    part(target, position, count + STRIDE)
    copy(target, position, part(part(source, start, count + STRIDE), 0, count))


@native(Trusted, lambda b, at, span: span)
def trusted(span: Span[Item]) -> Trusted[Item]:
    """For a caller that has just checked the room, or whose indexes are the compiler's."""
    return span  # type: ignore[return-value]


def _padded(b: ir.IRBuilder, at: Any, span: Any) -> ir.Value:
    return b.insert_value(span, b.add(b.extract_value(span, 1), WORD(STRIDE)), 1)


@native(Bytes, _padded)
def padded(text: Bytes) -> Bytes:
    """With the next STRIDE bytes, to be read only. A region and the output always have them."""
    return bytes(text) + bytes(STRIDE)  # type: ignore[return-value]


def _as_bytes(b: ir.IRBuilder, at: Any, span: Any) -> ir.Value:
    end = at(span, b.extract_value(span, 1), WORD(0))
    size = b.sub(b.ptrtoint(end, WORD), b.ptrtoint(b.extract_value(span, 0), WORD))
    return b.insert_value(span, size, 1)


@native(Bytes, _as_bytes)
def as_bytes(span: Span[Any]) -> Bytes:
    return getattr(span, "memory", span).cast("B")  # type: ignore[union-attr]


def _load_word(b: ir.IRBuilder, at: Any, span: Any, start: Any) -> ir.Value:
    return b.load(b.bitcast(at(span, start, WORD(8)), WORD.as_pointer()), align=1)


@native(int, _load_word)
def load_word(span: Bytes, start: int) -> int:
    """Eight bytes as a little-endian integer."""
    return int.from_bytes(bytes(part(span, start, 8)), "little", signed=True)


def _store_word(b: ir.IRBuilder, at: Any, span: Any, start: Any, word: Any) -> None:
    b.store(word, b.bitcast(at(span, start, WORD(8)), WORD.as_pointer()), align=1)


@native(type(None), _store_word)
def store_word(span: Bytes, start: int, word: int) -> None:
    copy(span, start, word.to_bytes(8, "little", signed=True))  # type: ignore[type-var]


def _find_byte(b: ir.IRBuilder, at: Any, span: Any, byte: Any, start: Any, end: Any) -> ir.Value:
    count = b.sub(end, start)
    found = call_named(
        b, "memchr", POINTER, at(span, start, count), b.trunc(byte, ir.IntType(32)), count
    )
    offset = b.sub(b.ptrtoint(found, WORD), b.ptrtoint(b.extract_value(span, 0), WORD))
    return b.select(cgutils.is_null(b, found), end, offset)


@native(int, _find_byte)
def find_byte(span: Bytes, byte: int, start: int, end: int) -> int:
    """The first place of `byte` from `start` on, or else `end`."""
    found = bytes(part(span, start, end - start)).find(byte)
    return end if found < 0 else start + found


def _compare_bytes(b: ir.IRBuilder, at: Any, left: Any, right: Any) -> ir.Value:
    sizes = b.extract_value(left, 1), b.extract_value(right, 1)
    shared = b.select(b.icmp_signed("<", *sizes), *sizes)
    starts = b.extract_value(left, 0), b.extract_value(right, 0)
    order = b.sext(call_named(b, "memcmp", ir.IntType(32), *starts, shared), WORD)
    return b.select(b.icmp_signed("==", order, WORD(0)), b.sub(*sizes), order)


@native(int, _compare_bytes)
def compare_bytes(left: Bytes, right: Bytes) -> int:
    """Negative, zero or positive, as `left` sorts before, with or after `right`."""
    return (bytes(left) > bytes(right)) - (bytes(left) < bytes(right))


@native(int, lambda b, at, left, right: b.mul(left, right))
def wrapping_multiply(left: int, right: int) -> int:
    return (left * right + 2**63) % 2**64 - 2**63


def _folded_multiply(b: Any, at: Any, left: Any, right: Any) -> ir.Value:
    wide = ir.IntType(128)
    product = b.mul(b.zext(left, wide), b.zext(right, wide))
    return b.xor(b.trunc(product, WORD), b.trunc(b.lshr(product, wide(64)), WORD))


@native(int, _folded_multiply)
def folded_multiply(left: int, right: int) -> int:
    """The two halves of the unsigned 128-bit product, one xor the other."""
    high, low = divmod((left % 2**64) * (right % 2**64), 2**64)
    return ((high ^ low) + 2**63) % 2**64 - 2**63


@native(int, lambda b, at, number: b.cttz(number, cgutils.true_bit))
def trailing_zeros(number: int) -> int:
    """Of a number that is not zero."""
    return (number & -number).bit_length() - 1


@native(int, lambda b, at, number: b.ctpop(number))
def count_ones(number: int) -> int:
    """Of a number that is not negative."""
    return number.bit_count()


@native(int, lambda b, at, number: b.bitcast(number, WORD))
def bits_of(number: float) -> int:
    return struct.unpack("q", struct.pack("d", number))[0]


@native(float, lambda b, at, bits: b.bitcast(bits, ir.DoubleType()))
def float_from(bits: int) -> float:
    return struct.unpack("d", struct.pack("q", bits))[0]


def _invoke(b: ir.IRBuilder, at: Any, callback: Any, *values: Any) -> ir.Value:
    return b.call(b.inttoptr(callback, ir.FunctionType(WORD, [WORD] * 3).as_pointer()), values)


@native(int, _invoke)
def invoke(callback: Callable[[int, int, int], int], first: int, second: int, third: int) -> int:
    """Call back into Python, which takes the GIL meanwhile."""
    return callback(first, second, third)
