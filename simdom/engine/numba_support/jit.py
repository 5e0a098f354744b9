"""How kernels are compiled.

A `kernel` is a function whose annotations are its machine types. It allocates nothing, is compiled
once for those types, and can only be run through an `entry` (or with NUMBA_DISABLE_JIT=1).

Numba optimises a callee again in each of its callers. An entry instead gathers all the kernels
that it reaches in one module, which is optimised once, so compile time follows the code's size
and kernels may call each other in cycles.
"""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, get_type_hints

import numba
from llvmlite import binding, ir
from numba.core import cgutils, compiler, types
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin

from simdom.engine.numba_support.cache import verified, writable_cache
from simdom.engine.numba_support.spans import JIT, Struct, declare, machine_type, require

Function = TypeVar("Function", bound=Callable[..., Any])

_INLINING: dict[Callable[..., Any], str] = {}


class _Bundle(JITCodeLibrary):
    """The unoptimised code of one entry's kernels."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.kernels: list[Any] = []

    def add_ir_module(self, module: ir.Module) -> None:
        """Take a kernel, inside a function that its callers know by name."""
        (body,) = (f for f in module.functions if f.blocks and not f.linkage)
        outer, shape = _declared(self.context, module, self.current), _signature(self.current)
        builder = ir.IRBuilder(outer.append_basic_block())
        status, result = self.context.call_conv.call_function(
            builder, body, shape.return_type, shape.args, outer.args
        )
        builder.ret(cgutils.make_anonymous_struct(builder, [status.is_ok, result]))
        body.linkage = "internal"
        body.attributes.add("alwaysinline")
        for function in (body, outer):
            function.attributes.add("noimplicitfloat")  # loops here are too short to vectorise
        if self.current in _INLINING:
            outer.attributes.add(_INLINING[self.current])
        self.add_llvm_module(binding.parse_assembly(str(module)))

    def finalize(self) -> None:
        """Stay open for the next kernel."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        """The entry's own library optimises what it links."""

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def gather(self, context: Any, root: Any) -> None:
        """Compile `root` and, as their calls are met, all that it reaches."""
        self.context = context
        self.kernels.append(root)
        for function in self.kernels:
            flags = compiler.Flags()
            flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
            flags.nrt = False
            shape, self.current = _signature(function), function
            compiler.compile_extra(
                context.typing_context, context, _with_plain_enums(function),
                shape.args, shape.return_type, flags, {}, library=self,
            )  # fmt: skip
        for function in self.kernels[1:]:
            self.get_function(_symbol(function)).linkage = "internal"
        super().finalize()


def _symbol(function: Any) -> str:
    return f"{function.__module__}.{function.__name__}"


@cache
def _signature(function: Any) -> templates.Signature:
    hints = {
        name: machine_type(hint)
        for name, hint in get_type_hints(function, include_extras=True).items()
    }
    return hints.pop("return")(*hints.values())


def _with_plain_enums(function: Any) -> FunctionType:
    """A copy that reads enum members as plain integers, which every operator takes."""
    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        if isinstance(names.get(name), type) and issubclass(names[name], Enum):
            members = ModuleType(name)
            vars(members).update({k: int(v) for k, v in names[name].__members__.items()})
            names[name] = members
        elif isinstance(names.get(name), Enum):
            names[name] = int(names[name])
    return FunctionType(function.__code__, names)


def _declared(context: Any, module: ir.Module, function: Any) -> ir.Function:
    """A kernel gives whether it succeeded and its result, in registers, where Numba uses memory."""
    shape = _signature(function)
    result, *arguments = map(context.get_value_type, (shape.return_type, *shape.args))
    kind = ir.FunctionType(ir.LiteralStructType([cgutils.bool_t, result]), arguments)
    return cgutils.get_or_insert_function(module, kind, _symbol(function))


def _call(context: Any, builder: ir.IRBuilder, function: Any, values: Any) -> ir.Value:
    outcome = builder.call(_declared(context, builder.module, function), values)
    require(context, builder, builder.extract_value(outcome, 0))
    return builder.extract_value(outcome, 1)


def kernel(function: Function) -> Function:
    """Make a function callable from entries and other kernels, by position only."""
    if not JIT:
        return function

    def resolve(*arguments: types.Type) -> templates.Signature | None:
        shape = _signature(function)
        fits = len(arguments) == len(shape.args) and all(
            cpu_target.typing_context.can_convert(given, wanted) is not None
            for given, wanted in zip(arguments, shape.args, strict=True)
        )
        return shape if fits else None

    declare(function, resolve)

    @lower_builtin(function, types.VarArg(types.Any))
    def lower(context: Any, builder: ir.IRBuilder, shape: Any, values: Any) -> ir.Value:
        if function not in context.active_code_library.kernels:
            context.active_code_library.kernels.append(function)
        return _call(context, builder, function, values)

    return function


def leaf(function: Function) -> Function:
    """A kernel that is always inlined."""
    _INLINING[function] = "alwaysinline"
    return kernel(function)


def outlined(function: Function) -> Function:
    """A kernel that is never inlined, so that it does not crowd a hot loop's registers."""
    _INLINING[function] = "noinline"
    return kernel(function)


@cache
def _source_digest(folder: Path) -> str:
    """Of every file that an entry in this folder may call into: its own, and all the engine's."""
    files = sorted({*folder.rglob("*.py"), *Path(__file__).parents[1].rglob("*.py")})
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def _start(address: int) -> int:
    return _root(address)  # type: ignore[name-defined]  # noqa: F821


class Entry:
    """A kernel of one Struct that Python can call. It releases the GIL and returns an int."""

    def __init__(self, function: Callable[[Any], int]) -> None:
        self.function = kernel(function)

    def __call__(self, argument: Struct) -> int:
        return self._compiled(argument.address) if JIT else self.function(argument)

    def prepare(self) -> None:
        """Compile or load now, rather than at the first call."""
        if JIT:
            self._compiled  # noqa: B018

    @cached_property
    def _compiled(self) -> Callable[[int], int]:
        function = self.function

        def gather(context: Any, builder: ir.IRBuilder, shape: Any, values: Any) -> ir.Value:
            job = function.__name__.replace("_", " ")
            print(
                f"simdom: compiling kernels ({job}), once; this can take a minute", file=sys.stderr
            )
            bundle = _Bundle(context.codegen(), _symbol(function))
            bundle.gather(context, function)
            context.add_linking_libs([bundle])
            return _call(
                context, builder, function, [builder.inttoptr(values[0], cgutils.voidptr_t)]
            )

        root = intrinsic(lambda typing, address: (types.int64(types.int64), gather))
        signature = (types.int64,)

        def dispatcher(file: str) -> Any:
            start = FunctionType(
                _start.__code__.replace(co_filename=file), globals() | {"_root": root}
            )
            return numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True)(start)

        # Numba keeps its cache beside a function's file, and looks only at that file for changes.
        # So the function claims to be from an empty file whose name changes with the sources.
        name = f"{function.__name__}_{_source_digest(Path(function.__code__.co_filename).parent)}"
        with suppress(OSError, RuntimeError), writable_cache(name) as folder:
            if not (stub := folder / f"{name}.py").exists():
                stub.touch()
            cached = dispatcher(str(stub))
            cached.enable_caching()
            with verified(Path(cached.stats.cache_path), name):
                return cached.compile(signature)
        return dispatcher(__file__).compile(signature)  # no folder can be written


entry = Entry
