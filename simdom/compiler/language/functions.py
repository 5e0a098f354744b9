"""A pack's own functions. Each is compiled once, when it is first called."""

import ast
import re
import zlib

from simdom.compiler.assembly import Step
from simdom.compiler.footprints import Footprint
from simdom.compiler.language import calls, source, statements
from simdom.compiler.language.coder import SETS_UP, Coder
from simdom.compiler.language.sharing import shared
from simdom.compiler.language.type_rules import NOTHING
from simdom.compiler.unit import Effects, Function, Unit, Value
from simdom.engine.codes import Fault
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import NONE
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code
from simdom.pack.types import read_type

SHORT = 20  # instructions, which run faster than a shared result is found
COSTLY = frozenset(
    {Op.NEXT, Op.CALL, Op.PYTHON, Op.SPLIT, Op.LINES, Op.SEARCH, Op.MATCHES, Op.EACH_CHARACTER}
)


def is_of_part(unit: Unit, code: Code) -> bool:
    return code.file.split("/")[2 * len(unit.scopes.path_of(code.file))] == "parts"


def declare(unit: Unit, code: Code, node: ast.stmt) -> None:
    if not isinstance(node, ast.FunctionDef):
        raise Mistake(
            "only `def` can stand among the functions",
            "for a constant, write a function of nothing",
        )
    arguments = node.args
    if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
        raise Mistake("a function takes plain parameters only", "name each of them")
    if node.name in calls.FUNCTIONS:
        raise Mistake(f"{node.name} is built in", "choose another name")
    if first := unit.functions.get(node.name):
        if is_of_part(unit, code) and not is_of_part(unit, first.code):
            return  # the pack's own replaces it
        raise Mistake(f"{node.name} is defined twice", "remove or rename one")
    if node.decorator_list:
        raise Mistake("a function cannot be decorated", "remove the line with @")
    parameters = {}
    for argument in arguments.args:
        if not argument.annotation:
            raise Mistake(f"{argument.arg} has no type", f"write {argument.arg}: int, say")
        if argument.arg in parameters:
            raise Mistake(f"two parameters are named {argument.arg}", "rename one")
        parameters[argument.arg] = read_type(argument.annotation, unit.tables)
    result = read_type(node.returns, unit.tables) if node.returns else NOTHING
    unit.functions[node.name] = Function(
        code,
        node,
        parameters,
        result,
        mentions=source.names_in(node),
        assigns=source.assigned_in(node),
    )


def declare_all(unit: Unit) -> None:
    for code in unit.pack.site.functions:
        with unit.reporting(code):
            for node in source.statements(unit, code):
                with unit.reporting(Code("", code.file, code.line + node.lineno - 1)):
                    declare(unit, code, node)
        for written in re.findall(r"(?m)^\s*def +(\w+)", code.text):
            name = unit.scopes.look_up(written, code.file)
            if name not in unit.functions and name not in calls.FUNCTIONS:
                unit.variables.setdefault(name, None)  # so that its calls are not reported too


def reached_from(unit: Unit, start: Function) -> set[str]:
    """The function's name, and those of all that it may come to call."""
    seen, pending = {start.node.name}, [start]
    while pending:
        for name in pending.pop().mentions & unit.functions.keys() - seen:
            seen.add(name)
            pending.append(unit.functions[name])
    return seen


def with_callees(unit: Unit, footprint: Footprint) -> Footprint:
    included: set[str] = set()
    while names := footprint.calls - included:
        for name in names:
            footprint = footprint | unit.functions[name].footprint
        included |= names
    return footprint


def share_chances(c: Coder, name: str) -> None:
    """A function that signs a user in draws the same for all the parts of a chain."""
    rows = {v.offset for v in c.unit.variables.values() if v and v.type.kind == "row"}
    if rows & c.footprint.stores:
        steps = (step for step in c.steps if isinstance(step, Step) and step.op == Op.RANDOM)
        for number, step in enumerate(steps):
            key = c.word(1 + number + (zlib.crc32(name.encode()) << 16))
            step.operands = (*step.operands[:2], key.register)


def define(unit: Unit, function: Function) -> None:
    if function.effects is not None:
        return
    c = Coder(unit, None, SETS_UP)
    c.function, c.label = function, function.label
    c.steps, c.footprint = [function.label], function.footprint
    function.registers = [c.register() for _ in function.parameters]
    function.registers.append(unit.assembly.new_register())
    for register, (name, kind) in zip(
        function.registers, function.parameters.items(), strict=False
    ):
        c.names[name] = Value(register, kind)
    function.effects, function.compiling = Effects(), True
    with c.having(recorders=[function.effects]), c.within(function.code):
        statements.block(c, function.node.body)
    if function.result.kind != "none" and not function.result.optional:
        c.op(Op.FAIL, NOTHING, Fault.NONE_USED_AS_A_VALUE)
    c.emit(Op.BACK, function.registers[-1], c.word(NONE).register)
    function.compiling = False
    share_chances(c, function.node.name)
    ops = [step.op for step in c.steps if isinstance(step, Step)]
    function.is_costly = len(ops) > SHORT or not COSTLY.isdisjoint(ops)
    c.finish()


def arguments_of(c: Coder, function: Function, node: ast.Call) -> list[Value]:
    names, defaults = list(function.parameters), function.node.args.defaults
    given = dict(zip(names, node.args, strict=False))
    keywords = calls.keywords_of(node)
    absent = dict(zip(reversed(names), reversed(defaults), strict=False))
    if (
        node.args[len(names) :]
        or given.keys() & keywords
        or {*given, *keywords, *absent} != {*names}
    ):
        raise Mistake(
            f"wrong arguments for {function.node.name}()", f"it takes ({', '.join(names)})"
        )
    values = {
        name: calls.typed(c, argument, function.parameters[name])
        for name, argument in (given | keywords).items()
    }
    with c.having(names={}, origin=None):
        return [
            values.get(name) or calls.typed(c, absent[name], function.parameters[name])
            for name in names
        ]


def take_effects(c: Coder, function: Function, arguments: list[Value]) -> None:
    """What the function reads and does is read and done here, through its arguments."""
    effects = function.effects or Effects()
    if function.compiling:  # it calls itself, and not all that it does is known yet
        c.does("recurs")
        c.does("volatile")
        return
    passed = {
        register: argument.register
        for name, register, argument in zip(
            function.parameters, function.registers, arguments, strict=False
        )
        if name not in function.assigns
    }
    for name in sorted(reached_from(c.unit, function)) if "recurs" in effects.flags else ():
        effects.flags |= (c.unit.functions[name].effects or Effects()).flags
    for flag in sorted(effects.flags):
        c.does(flag)
    for cell in sorted(effects.cells):
        c.read(cell._replace(register=passed.get(cell.register, -1)))
    for table, mask in effects.masks.items():
        c.scans(table, mask)
    for recorder in c.recorders:
        recorder.variables |= effects.variables


def call(c: Coder, function: Function, node: ast.Call) -> Value:
    define(c.unit, function)
    c.footprint.calls.add(function.node.name)
    arguments = arguments_of(c, function, node)
    take_effects(c, function, arguments)
    recurs = c.function is not None and c.function.node.name in reached_from(c.unit, function)
    moves = [
        r
        for pair in zip(function.registers, arguments, strict=False)
        for r in (pair[0], pair[1].register)
    ]

    def run() -> Value:
        c.emit(Op.CALL, c.bank if recurs else [], moves, function.label)
        return Value(function.registers[-1], function.result)

    if recurs or not function.is_costly or not function.effects or function.effects.flags:
        return c.copy(run())
    return shared(c, function.node.name, arguments, function.effects, function.result, run)
