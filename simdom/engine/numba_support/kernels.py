"""What Numba is told of a kernel: its signature, and how it is called."""

from collections.abc import Callable
from functools import cache
from typing import Any, get_type_hints

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target
from numba.core.typing import templates
from numba.extending import lower_builtin

from simdom.engine.numba_support.spans import declare, machine_type, require

INLINING: dict[Callable[..., Any], str] = {}


def symbol_of(function: Any) -> str:
    return f"{function.__module__}.{function.__name__}"


@cache
def signature_of(function: Any) -> templates.Signature:
    hints = {
        name: machine_type(hint)
        for name, hint in get_type_hints(function, include_extras=True).items()
    }
    return hints.pop("return")(*hints.values())


def declared(context: Any, module: ir.Module, function: Any) -> ir.Function:
    """A kernel gives whether it succeeded and its result, in registers, where Numba uses memory."""
    if (name := symbol_of(function)) in module.globals:
        return module.globals[name]
    shape = signature_of(function)
    result, *arguments = map(context.get_value_type, (shape.return_type, *shape.args))
    kind = ir.FunctionType(ir.LiteralStructType([cgutils.bool_t, result]), arguments)
    return ir.Function(module, kind, name)


def register(function: Any) -> None:
    def resolve(*arguments: types.Type) -> templates.Signature | None:
        shape = signature_of(function)
        fits = len(arguments) == len(shape.args) and all(
            cpu_target.typing_context.can_convert(given, wanted) is not None
            for given, wanted in zip(arguments, shape.args, strict=True)
        )
        return shape if fits else None

    declare(function, resolve)

    @lower_builtin(function, types.VarArg(types.Any))
    def lower(context: Any, builder: ir.IRBuilder, shape: Any, values: Any) -> ir.Value:
        if symbol_of(function) not in builder.module.globals:
            context.active_code_library.kernels.append(function)
        outcome = builder.call(declared(context, builder.module, function), values)
        require(context, builder, builder.extract_value(outcome, 0))
        return builder.extract_value(outcome, 1)
