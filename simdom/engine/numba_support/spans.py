"""The memory that kernels see: spans, records and structs.

Each passes as a pointer (a span with its length), and every integer loads as int64. Every index is
checked, negative ones included, but for those into a `Trusted` span. With the JIT off they are
memoryviews and plain objects.
"""

import ctypes
import operator
import struct
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from typing import Annotated, Any, ClassVar, Generic, TypeVar, get_args, get_origin, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import templates
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

JIT = not numba.config.DISABLE_JIT

Item = TypeVar("Item")
Byte = Annotated[int, "B"]
Int32 = Annotated[int, "i"]

WORD = ir.IntType(64)
BINARY = ir.FunctionType(WORD, [WORD, WORD])
POINTER = cgutils.voidptr_t
_SCALARS = {"B": ir.IntType(8), "i": ir.IntType(32), "q": WORD, "d": ir.DoubleType()}


class Span(Generic[Item]):
    """A run of scalars, records or other spans. With the JIT off, this class holds records."""

    def __init__(self, item: Any, memory: memoryview) -> None:
        self.item, self.memory = item, memory

    def __len__(self) -> int:
        return len(self.memory) // self.item.words

    def __getitem__(self, index: int) -> Item:
        return self.item(self.memory, index * self.item.words)

    def __setitem__(self, index: int, value: Item) -> None:
        raise TypeError("set a record's fields one by one")

    def __iter__(self) -> Iterator[Item]:
        return (self[index] for index in range(len(self)))


class Eight(Span[Item]):
    """Up to eight spans or ints in the struct itself, so that picking one needs no check."""


class Trusted(Span[Item]):
    """Its indexes are not checked. None may come from a pack, a reply or an episode's data."""


Bytes = Span[Byte]
Words = Span[int]
SPANS = (Span, Eight, Trusted)
Setter = Callable[[Any, int, Any], Any]
Callback = Callable[[int, int, int], int]


def _code(hint: Any) -> str | None:
    """The struct module's letter for a scalar annotation."""
    if get_origin(hint) is Annotated:
        return get_args(hint)[1]
    return {int: "q", float: "d"}.get(hint)


class Record:
    """Named scalars (`int`, `Int32`, `float`) that lie in a run of words.

    `Kind(words, offset)` is the record at that word, in kernels too. `Kind.dtype` makes arrays.
    """

    dtype: ClassVar[np.dtype]
    words: ClassVar[int]
    fields: ClassVar[dict[str, tuple[Any, int]]]

    def __init__(self, memory: Any, offset: int) -> None:
        if not 0 <= offset <= len(memory) - self.words:
            raise IndexError("out of bounds")
        self._memory, self._start = memory, offset * 8

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        hints = {name: hint for name, hint in hints.items() if _code(hint)}
        if not hints:
            return
        layout = np.dtype([(name, _code(hint)) for name, hint in hints.items()], align=True)
        cls.words = -(-layout.itemsize // 8)
        cls.fields = {name: (hint, layout.fields[name][1]) for name, hint in hints.items()}  # type: ignore[index]
        formats = [layout[name] for name in hints]
        offsets = [offset for _, offset in cls.fields.values()]
        cls.dtype = np.dtype(
            {
                "names": list(hints),
                "formats": formats,
                "offsets": offsets,
                "itemsize": cls.words * 8,
            }
        )
        for name, (hint, offset) in cls.fields.items():
            setattr(cls, name, _field(struct.Struct(str(_code(hint))), offset))
        type_callable(cls)(lambda context: lambda memory, offset: PointerType(cls))
        lower_builtin(cls, SpanType, types.Integer)(_lower_record)


class Inline(Record):
    """A record that lies in a struct itself, so that a field of it is one load away."""


def _field(scalar: struct.Struct, offset: int) -> property:
    return property(
        lambda self: scalar.unpack_from(self._memory, self._start + offset)[0],
        lambda self, value: scalar.pack_into(self._memory, self._start + offset, value),
    )


class Struct:
    """What Python hands to an entry: ints, spans, single records and callbacks, by name.

    Assign a contiguous array to a span or record field, and a list of arrays to a span of spans.
    Kernels cannot assign to the fields, only through them. An `Inline` record and an `Eight` of
    ints start as zeros, and are never assigned.
    """

    fields: ClassVar[dict[str, tuple[Any, int]]]
    address: int
    _bytes: ClassVar[int]
    _setters: ClassVar[dict[str, tuple[Setter, int]]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        hints = {name: hints[name] for name in hints if name not in Struct.__annotations__}
        *offsets, cls._bytes = accumulate(map(_room, hints.values()), initial=0)
        cls.fields = dict(zip(hints, zip(hints.values(), offsets, strict=True), strict=True))
        cls._setters = {name: (_native(hint), at // 8) for name, (hint, at) in cls.fields.items()}

    def __init__(self, **values: Any) -> None:
        slots = np.zeros(self._bytes // 8, np.int64)
        vars(self).update(_slots=slots.data, _alive={}, address=address_of(slots))
        for name, (hint, at) in self.fields.items():
            if _is_inline(hint):
                vars(self)[name] = hint(slots.data, at // 8)
            elif hint == Eight[int]:
                vars(self)[name] = slots[at // 8 :][:8].data
        for name, value in values.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        own = self.__dict__
        own[name] = value if JIT else _plain(self.fields[name][0], value)
        if JIT:
            convert, word = self._setters[name]
            own["_alive"][name] = convert(own["_slots"], word, value)


def address_of(array: np.ndarray) -> int:
    """Read from the object itself, as NumPy's C interface does. Its Python ways are far slower."""
    return ctypes.c_ssize_t.from_address(id(array) + object.__basicsize__).value


def _is_inline(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Inline)


def _room(hint: Any) -> int:
    """The bytes that a field takes in its struct."""
    if get_origin(hint) is Eight:
        return 8 * _size(get_args(hint)[0])
    return _size(hint) if _is_inline(hint) else 16


def _size(hint: Any) -> int:
    if code := _code(hint):
        return struct.calcsize(code)
    return 16 if get_origin(hint) is Span else hint.words * 8


@cache
def _native(hint: Any) -> Setter:
    """How to write a field's words. A setter gives the object that must outlive them."""
    item = get_args(hint)[0] if get_origin(hint) in SPANS else hint
    size = 0 if hint == Callback else _size(item)

    def number(words: Any, at: int, value: Any) -> None:
        words[at] = int(value)

    def callback(words: Any, at: int, function: Any) -> Any:
        wrapped = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 4)(function)
        words[at] = ctypes.cast(wrapped, ctypes.c_void_p).value
        return wrapped

    def span(words: Any, at: int, array: np.ndarray) -> Any:
        if not array.flags.c_contiguous or (item is hint and array.nbytes < size):
            raise ValueError("a kernel needs a contiguous array that holds the whole field")
        words[at], words[at + 1] = address_of(array), array.nbytes // size
        return array

    def inline(words: Any, at: int, arrays: Any) -> Any:
        return [_native(item)(words, at + 2 * i, array) for i, array in enumerate(arrays)]

    def spans(words: Any, at: int, arrays: Any) -> Any:
        table = np.zeros(2 * len(arrays), np.int64)
        return inline(table, 0, arrays), span(words, at, table)

    if hint is int or hint == Callback:
        return number if hint is int else callback
    return inline if get_origin(hint) is Eight else spans if get_origin(item) is Span else span


def _plain(hint: Any, value: Any) -> Any:
    if hint is int or hint == Callback:
        return int(value) if hint is int else value
    item = get_args(hint)[0] if get_origin(hint) in SPANS else hint
    if get_origin(item) is Span:
        return [_plain(item, array) for array in value]
    memory = memoryview(value.reshape(-1).view(_code(item) or "q"))
    if _code(item):
        return memory
    return item(memory, 0) if item is hint else Span(item, memory)


class SpanType(types.Type):
    def __init__(self, item: Any, trusted: bool = False) -> None:
        self.item, self.trusted = item, trusted
        super().__init__(f"{'Trusted' if trusted else 'Span'}[{_code(item) or machine_type(item)}]")


class PointerType(types.Type):
    def __init__(self, layout: Any) -> None:
        self.layout = layout
        super().__init__(f"{layout.__module__}.{layout.__qualname__}")


register_model(PointerType)(models.OpaqueModel)


@register_model(SpanType)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, span: SpanType) -> None:
        super().__init__(manager, span, [("data", types.voidptr), ("length", types.int64)])


def machine_type(hint: Any) -> types.Type:
    """The Numba type of an annotation."""
    if code := _code(hint):
        return types.float64 if code == "d" else types.int64
    if hint in (bool, type(None), Callback):
        return {bool: types.boolean, type(None): types.none}.get(hint, types.int64)
    if get_origin(hint) is tuple:
        return types.Tuple([machine_type(part) for part in get_args(hint)])
    if get_origin(hint) in SPANS:
        return SpanType(get_args(hint)[0], get_origin(hint) is Trusted)
    return PointerType(hint)


def require(context: Any, builder: ir.IRBuilder, holds: ir.Value) -> None:
    """Raise unless it holds. Checks share one block that does so, or one for each `try`."""
    handler = getattr(builder, "_in_try_block", {}).get("target")
    failures, passed = vars(builder).setdefault("failures", {}), builder.append_basic_block()
    if handler not in failures:
        failures[handler] = builder.append_basic_block()
        with builder.goto_block(failures[handler]):
            context.call_conv.return_user_exc(builder, IndexError, ())
    builder.cbranch(holds, passed, failures[handler]).set_weights([99, 1])
    builder.position_at_end(passed)


def run_at(
    context: Any, builder: ir.IRBuilder, kind: SpanType, span: ir.Value, start: Any, count: Any
) -> ir.Value:
    """The address of `count` items from `start`, which must all lie inside the span."""
    length = builder.extract_value(span, 1)
    if kind.trusted:
        pass
    elif count is None:
        require(context, builder, builder.icmp_unsigned("<", start, length))
    elif isinstance(count, ir.Constant) and count.constant > 0:
        less = builder.module.declare_intrinsic("llvm.usub.sat", [WORD], BINARY)
        starts = builder.call(less, [length, WORD(count.constant - 1)])
        require(context, builder, builder.icmp_unsigned("<", start, starts))
    else:
        fits = builder.icmp_unsigned("<=", count, builder.sub(length, start))
        require(context, builder, builder.and_(builder.icmp_unsigned("<=", start, length), fits))
    offset = builder.mul(start, WORD(_size(kind.item)))
    return builder.gep(builder.extract_value(span, 0), [offset], inbounds=True)


def _load(builder: ir.IRBuilder, hint: Any, address: ir.Value, fixed: bool = False) -> ir.Value:
    def read(kind: ir.Type, offset: int = 0, fixed: bool = fixed) -> ir.Value:
        place = builder.bitcast(builder.gep(address, [WORD(offset)]), kind.as_pointer())
        value = builder.load(place, align=1)
        if fixed:
            value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    if code := _code(hint):
        value = read(_SCALARS[code])
        return {"B": builder.zext, "i": builder.sext}[code](value, WORD) if code in "Bi" else value
    if get_origin(hint) in (Span, Trusted):
        return cgutils.make_anonymous_struct(builder, [read(POINTER, 0, True), read(WORD, 8, True)])
    if get_origin(hint) is Eight:
        return cgutils.make_anonymous_struct(builder, [address, WORD(8)])
    if hint == Callback:
        return read(WORD)
    return read(POINTER) if fixed and not _is_inline(hint) else address


def _store(
    context: Any, builder: ir.IRBuilder, hint: Any, address: ir.Value, given: Any, value: ir.Value
) -> None:
    kind = _SCALARS[str(_code(hint))]
    value = context.cast(builder, value, given, machine_type(hint))
    value = value if value.type == kind else builder.trunc(value, kind)
    builder.store(value, builder.bitcast(address, kind.as_pointer()), align=1)


def _lower_record(context: Any, builder: ir.IRBuilder, shape: Any, values: Any) -> ir.Value:
    offset = context.cast(builder, values[1], shape.args[1], types.int64)
    words = WORD(shape.return_type.layout.words)
    return run_at(context, builder, shape.args[0], values[0], offset, words)


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = PointerType

    def generic_resolve(self, pointer: PointerType, name: str) -> types.Type | None:
        field = pointer.layout.fields.get(name)
        return machine_type(field[0]) if field else None


@lower_getattr_generic(PointerType)
def _get_field(context: Any, builder: Any, pointer: PointerType, value: Any, name: str) -> ir.Value:
    hint, offset = pointer.layout.fields[name]
    address = builder.gep(value, [WORD(offset)], inbounds=True)
    return _load(builder, hint, address, fixed=issubclass(pointer.layout, Struct))


@lower_setattr_generic(PointerType)
def _set_field(context: Any, builder: ir.IRBuilder, shape: Any, values: Any, name: str) -> None:
    if issubclass(shape.args[0].layout, Struct):
        raise TypeError(f"kernels cannot assign to a struct's field {name!r}")
    hint, offset = shape.args[0].layout.fields[name]
    address = builder.gep(values[0], [WORD(offset)], inbounds=True)
    _store(context, builder, hint, address, shape.args[1], values[1])


def declare(function: Any, resolve: Callable[..., templates.Signature | None]) -> None:
    """Tell Numba a function's signature, given the types of a call's arguments."""

    class Typing(templates.AbstractTemplate):
        key = staticmethod(function)

        def generic(self, arguments: Any, keywords: Any) -> templates.Signature | None:
            return None if keywords else resolve(*arguments)

    templates.infer_global(function, types.Function(Typing))


def _typing(function: Any, result: Callable[[Any], templates.Signature]) -> None:
    declare(function, lambda span, *rest: result(span) if isinstance(span, SpanType) else None)


_typing(len, lambda span: types.int64(span))
_typing(operator.getitem, lambda span: machine_type(span.item)(span, types.int64))
_typing(operator.setitem, lambda span: types.none(span, types.int64, machine_type(span.item)))
lower_builtin(len, SpanType)(lambda context, builder, _, args: builder.extract_value(args[0], 1))


@lower_builtin(operator.getitem, SpanType, types.int64)
def _get_item(context: Any, builder: ir.IRBuilder, shape: Any, values: Any) -> ir.Value:
    span = shape.args[0]
    return _load(builder, span.item, run_at(context, builder, span, values[0], values[1], None))


@lower_builtin(operator.setitem, SpanType, types.int64, types.Number)
def _set_item(context: Any, builder: ir.IRBuilder, shape: Any, values: Any) -> ir.Value:
    span = shape.args[0]
    address = run_at(context, builder, span, values[0], values[1], None)
    _store(context, builder, span.item, address, shape.args[2], values[2])
    return context.get_dummy_value()
