"""An entry's kernels to one LLVM module, by those of Numba's stages that kernels need.

Numba's own pipeline takes three times as long. It has passes for arrays, closures and reference
counts, and finds the lifetime of every variable again after each one.
"""

from enum import Enum
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from llvmlite import binding, ir
from numba.core import bytecode, cgutils, compiler, errors, funcdesc, rewrites, transforms, types
from numba.core.callconv import CPUCallConv, create_error_model, excinfo_ptr_t
from numba.core.codegen import JITCodeLibrary
from numba.core.cpu import CPUContext
from numba.core.interpreter import Interpreter
from numba.core.ir import Assign, Return
from numba.core.ir_utils import build_definitions
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.core.ssa import reconstruct_ssa
from numba.core.targetconfig import ConfigStack
from numba.core.typed_passes import PreLowerStripPhis
from numba.core.typeinfer import TypeInferer

from simdom.engine.numba_support.kernels import INLINING, declared, signature_of, symbol_of
from simdom.engine.numba_support.machine_code import FAILED, START
from simdom.engine.numba_support.spans import WORD

# LLVM optimises a kernel again in each caller that takes it in. Above this many instructions, that
# doubles its time and makes no step faster.
LARGEST_INLINED = 300
_REWRITES = (rewrites.static_getitem.RewriteConstGetitems, rewrites.static_raise.RewriteConstRaises)


class _Library(JITCodeLibrary):
    """Gathers the kernels, and the functions of Numba's that they call. It optimises nothing."""

    def __init__(self, context: Any, root: Any) -> None:
        super().__init__(context.codegen(), symbol_of(root))
        self.kernels = [root]  # grows as calls are met
        self.module = super().create_ir_module(self.name)

    def create_ir_module(self, name: str) -> ir.Module:
        return self.module

    def linked(self) -> binding.ModuleRef:
        module = binding.parse_assembly(str(self.module))
        for library in dict.fromkeys(self._linking_libraries):
            module.link_in(library._get_module_for_linking(), preserve=True)
        for value in (*module.functions, *module.global_variables):
            if not value.is_declaration and value.name != START:
                value.linkage = "internal"
        module.verify()
        return module


@cache
def _resolved(function: Any, arguments: tuple[types.Type, ...]) -> Any:
    return cpu_target.typing_context.resolve_function_type(function, arguments, {})


class _Typing(TypeInferer):
    def resolve_call(self, function: Any, arguments: Any, keywords: Any) -> Any:
        """Kernels make the same few calls, and Numba tries all of NumPy's rules for each."""
        if not keywords and isinstance(function, types.Function):
            try:
                return _resolved(function, tuple(map(types.unliteral, arguments)))
            except errors.TypingError:
                pass  # it may need a literal
        return super().resolve_call(function, arguments, keywords)


class _Convention(CPUCallConv):
    """A kernel that fails says so in its result, and not why. Numba's own functions are as ever."""

    def set_static_user_exc(self, builder: ir.IRBuilder, *exception: Any, **place: Any) -> None:
        if not hasattr(builder.function, "exception"):
            super().set_static_user_exc(builder, *exception, **place)

    def _get_excinfo_argument(self, function: ir.Function) -> ir.Value:
        return getattr(function, "exception", None) or super()._get_excinfo_argument(function)

    def _return_errcode_raw(self, builder: ir.IRBuilder, code: ir.Value) -> None:
        if hasattr(builder.function, "exception"):
            builder.branch(builder.function.exit)
        else:
            builder.ret(code)


class _Context(CPUContext):
    call_conv = property(_Convention)


class _Lowering(Lower):
    kernel: Any

    def setup_function(self, described: Any) -> None:
        self.function = declared(self.context, self.module, self.kernel)
        self.entry_block = self.function.append_basic_block("entry")
        self.builder = ir.IRBuilder(self.entry_block)
        self.function.exception = cgutils.alloca_once(self.builder, excinfo_ptr_t)  # `try` reads it
        kinds = self.function.ftype.return_type.elements
        self.outcome = [cgutils.alloca_once(self.builder, kind) for kind in kinds]
        self.function.exit = self.function.append_basic_block("exit")
        last = ir.IRBuilder(self.function.exit)  # LLVM sees through one return better than many
        last.ret(cgutils.make_anonymous_struct(last, [*map(last.load, self.outcome)]))

    def extract_function_arguments(self) -> None:
        self.fnargs = self.function.args

    def lower_inst(self, statement: Any) -> None:
        if isinstance(statement, Assign):
            name = statement.target.name
            self.storevar(self.lower_assign(self.typeof(name), statement), name)
        elif isinstance(statement, Return):
            outcome = [cgutils.true_bit, self.loadvar(statement.value.name)]
            for value, slot in zip(outcome, self.outcome, strict=True):
                self.builder.store(value, slot)
            self.builder.branch(self.function.exit)
        else:
            super().lower_inst(statement)

    def lower_binop(self, result: Any, expression: Any, operator: Any) -> ir.Value:
        context, builder = self.context, self.builder
        function = context.typing_context.resolve_value_type(operator)
        shape = _resolved(function, self.fndesc.calltypes[expression].args)
        values = [
            context.cast(builder, self.loadvar(side.name), self.typeof(side.name), wanted)
            for side, wanted in zip((expression.lhs, expression.rhs), shape.args, strict=True)
        ]
        value = context.get_function(function, shape)(builder, values)
        return context.cast(builder, value, shape.return_type, result)

    def alloca_lltype(self, name: str, kind: ir.Type, datamodel: Any = None) -> ir.Value:
        """With no note for a debugger, which costs a call into LLVM."""
        return cgutils.alloca_once(self.builder, kind, name=name)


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


def _read(function: Any) -> Any:
    """Its bytecode as Numba's IR, with each variable assigned once."""
    identity = bytecode.FunctionIdentity.from_function(_with_plain_enums(function))
    code = Interpreter(identity).interpret(bytecode.ByteCode(identity))
    code.blocks = transforms.canonicalize_cfg(code.blocks)
    for rewrite in (kind() for kind in _REWRITES):
        for label, block in code.blocks.items():
            if rewrite.match(code, block, None, None):
                code.blocks[label] = rewrite.apply()
    code = reconstruct_ssa(code)
    code._definitions = build_definitions(code.blocks)
    return code


def _typed(context: Any, code: Any, shape: Any) -> funcdesc.FunctionDescriptor:
    warnings = errors.WarningsFixer(errors.NumbaWarning)
    typing = _Typing(context.typing_context, code, warnings)
    with typing.context.callstack.register(context.target, typing, code.func_id, shape.args):
        for index, (name, kind) in enumerate(zip(code.arg_names, shape.args, strict=True)):
            typing.seed_argument(name, index, kind)
        typing.seed_return(shape.return_type)
        typing.build_constraint()
        typing.propagate()
        variables, result, calls = typing.unify()
    warnings.flush()
    return funcdesc.PythonFunctionDescriptor.from_specialized_function(
        code, variables, result, calls, context.mangler, inline=False, noalias=False, abi_tags=()
    )


def _lower(context: Any, library: _Library, function: Any) -> None:
    code, shape = _read(function), signature_of(function)
    described = _typed(context, code, shape)
    PreLowerStripPhis()._strip_phi_nodes(code)
    code._definitions = build_definitions(code.blocks)
    lowering = _Lowering(context, library, described, code, metadata={})
    lowering.kernel = function
    lowering.lower_normal_function(described)
    lowering.function.attributes.add("noimplicitfloat")  # loops here are too short to vectorise
    if function in INLINING:
        lowering.function.attributes.add(INLINING[function])
    elif sum(len(block.instructions) for block in lowering.function.blocks) > LARGEST_INLINED:
        lowering.function.attributes.add("noinline")


def lowered(root: Any) -> binding.ModuleRef:
    """All that `root` reaches. START takes its Struct's address, and gives its result or FAILED."""
    flags = compiler.Flags()
    flags.nrt = False
    cpu_target.typing_context.refresh()
    cpu_target.target_context.refresh()
    context = cpu_target.target_context.subtarget(enable_nrt=False)
    context.__class__ = _Context
    context.error_model = create_error_model("python", context)
    library = _Library(context, root)
    start = ir.Function(library.module, ir.FunctionType(WORD, [cgutils.voidptr_t]), START)
    builder = ir.IRBuilder(start.append_basic_block())
    outcome = builder.call(declared(context, library.module, root), start.args)
    succeeded, result = (builder.extract_value(outcome, index) for index in (0, 1))
    builder.ret(builder.select(succeeded, result, WORD(FAILED)))
    with ConfigStack().enter(flags), context.push_code_library(library):
        for function in library.kernels:
            _lower(context, library, function)
    return library.linked()
