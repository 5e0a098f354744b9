"""How kernels are compiled.

A `kernel` is a function whose annotations are its machine types. It allocates nothing, is compiled
once for those types, and can only be run through an `entry` (or with NUMBA_DISABLE_JIT=1).

Numba optimises a callee again in each of its callers. An entry instead gathers all the kernels
that it reaches in one module, which is optimised once, so compile time follows the code's size
and kernels may call each other in cycles.
"""

import sys
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import xxhash
from numba.core.compiler_lock import global_compiler_lock

from simdom.engine.numba_support import kernels, machine_code
from simdom.engine.numba_support.cache import exists, made_once
from simdom.engine.numba_support.collector import collector_paused
from simdom.engine.numba_support.sources import source_digest
from simdom.engine.numba_support.spans import JIT, Struct

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Make a function callable from entries and other kernels, by position only."""
    if JIT:
        kernels.register(function)
    return function


def leaf(function: Function) -> Function:
    """A kernel that is always inlined."""
    kernels.INLINING[function] = "alwaysinline"
    return kernel(function)


def outlined(function: Function) -> Function:
    """A kernel that is never inlined, so that it does not crowd a hot loop's registers."""
    kernels.INLINING[function] = "noinline"
    return kernel(function)


class Entry:
    """A kernel of one Struct that Python can call. It releases the GIL and returns an int."""

    def __init__(self, function: Callable[[Any], int]) -> None:
        self.function = kernel(function)

    def __call__(self, argument: Struct) -> int:
        if not JIT:
            return self.function(argument)
        if (result := self._compiled(argument.address)) == machine_code.FAILED:
            raise IndexError(f"{self.function.__name__} failed outside any `try`")
        return result

    def prepare(self) -> None:
        """Compile or load now, rather than at the first call."""
        if JIT:
            self._compiled  # noqa: B018

    @property
    def is_cached(self) -> bool:
        return not JIT or "_compiled" in vars(self) or exists(self.file_name)

    @property
    def file_name(self) -> str:
        """In the cache. It changes with the sources and the processor."""
        sources = source_digest(self.function.__code__.co_filename, __file__)
        key = xxhash.xxh3_128_hexdigest(repr((sources, machine_code.target())).encode())
        return f"{self.function.__name__}-{key}.kernels"

    @cached_property
    def _compiled(self) -> Callable[[int], int]:
        return machine_code.loaded(made_once(self.file_name, self._compile))

    def _compile(self) -> bytes:
        from simdom.engine.numba_support.lowering import lowered

        job = self.function.__name__.replace("_", " ")
        print(f"simdom: compiling kernels ({job}), once", file=sys.stderr)
        with global_compiler_lock, collector_paused():
            return machine_code.object_file(lowered(self.function))


entry = Entry
