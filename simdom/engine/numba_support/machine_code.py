"""An LLVM module to an object file for this processor, and an object file to a function."""

import ctypes
from collections.abc import Callable

import llvmlite
import numba
from llvmlite import binding
from numba.core.registry import cpu_target

START = "start"  # the one function that an object file exports
FAILED = -(1 << 63)

_loaded: list[binding.ExecutionEngine] = []  # each owns the memory of its code


def target() -> tuple[str, ...]:
    """All that machine code depends on, beside its sources. Numba's settings are heeded."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    return *processor, str(int(numba.config.OPT)), numba.__version__, llvmlite.__version__


def _machine() -> binding.TargetMachine:
    options = {"opt": numba.config.OPT}
    cpu_target.target_context.codegen()._customize_tm_options(options)
    return binding.Target.from_triple(binding.get_process_triple()).create_target_machine(**options)


def object_file(module: binding.ModuleRef) -> bytes:
    machine = _machine()
    tuning = binding.create_pipeline_tuning_options(int(numba.config.OPT))
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    builder = binding.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return machine.emit_object(module)


def loaded(code: bytes) -> Callable[[int], int]:
    """ctypes releases the GIL while it runs."""
    empty, in_one_block = binding.parse_assembly(""), numba.config.USE_LLVMLITE_MEMORY_MANAGER
    _loaded.append(engine := binding.create_mcjit_compiler(empty, _machine(), in_one_block))
    engine.add_object_file(binding.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(engine.get_function_address(START))
