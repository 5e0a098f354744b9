"""Programs for `explain` that say which clause of a check is false, and with what values.

Each gives True if its clause holds. Otherwise it gives the number of the innermost part that does
not, and then the value of each of that part's operands.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from simdom.compiler.assembly import Label
from simdom.compiler.language import comprehensions, expressions, members, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import coerce
from simdom.compiler.language.queries import conjuncts
from simdom.compiler.language.type_rules import ANY
from simdom.compiler.tasks.checks import TaskScope
from simdom.compiler.unit import Reported, Value
from simdom.engine.expressions.instructions import Op
from simdom.pack.patterns import JOINT
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code
from simdom.pack.types import Type

DEEPEST_CALL = 2  # of the pack's functions, whose clauses are told apart too


def shape(kind: Type) -> list[Any]:
    """A type as plain data: its kind, its table, and the shapes of its items."""
    return [kind.kind, kind.table or "", [shape(item) for item in kind.items]]


def written(node: ast.AST) -> str:
    return ast.unparse(node).replace(JOINT, ".")


def operands_of(c: Coder, node: ast.expr) -> Iterator[ast.expr]:
    """The values that a reader of a false clause would want to know."""
    match node:
        case ast.UnaryOp(ast.Not(), inner):
            yield from operands_of(c, inner)
        case ast.BoolOp(values=parts):
            for part in parts:
                yield from operands_of(c, part)
        case ast.IfExp(test, first, second):
            for part in (test, first, second):
                yield from operands_of(c, part)
        case ast.Compare(left, _, others):
            for part in (left, *others):
                is_length = isinstance(part, ast.Call) and written(part.func) == "len"
                yield from (part, *part.args) if is_length else [part]  # type: ignore[attr-defined]
        case ast.Call(ast.Name(id="seen"), [ast.Attribute(value=row) as cell]):
            yield from (cell, row)
        case ast.Call(ast.Name(id="seen" | "visible" | "ever" | "at"), [ast.Constant(), *_]):
            yield from variables_in(c, node)
        case ast.Call(ast.Name(id="any"), [ast.GeneratorExp(generators=[loop, *_])]):
            yield from (loop.iter, *variables_in(c, node))
        case ast.Call(ast.Name(), arguments):
            yield from arguments
        case _:
            yield node


def variables_in(c: Coder, node: ast.expr) -> list[ast.expr]:
    known = c.task.variables if c.task else {}
    return [ast.Name(name) for name in sorted(source.names_in(node) & {*known, *c.names})]


def attempt(c: Coder, compute: Callable[[], Value]) -> Value:
    """What `compute` gives, or None where that faults."""
    start, past, steps = Label(), Label(), []  # type: ignore[var-annotated]
    with c.having(steps=steps):
        c.jump(past)
        c.mark(start)
        value = compute()
        c.give(value)
        c.mark(past)
    c.steps += steps
    result = Value(c.register(), value.type)
    c.emit(Op.ATTEMPT, result.register, c=start)
    return result


class ClauseCompiler:
    """`parts` has the text of each part that can be false, with its values' names and shapes."""

    def __init__(self, c: Coder) -> None:
        self.c, self.parts = c, list[list[Any]]()

    def require(self, node: ast.expr, loops: list[str], depth: int = 0) -> None:
        """Go on if it holds, and else give the reason. `loops` are the variables of `all`."""
        c = self.c
        match node:
            case ast.BoolOp(ast.And(), parts):
                for part in parts:
                    self.require(part, loops, depth)
            case ast.Call(ast.Name(id="all"), [ast.GeneratorExp(item, generators)]):
                names = [name for loop in generators for name in source.names_in(loop.target)]
                with comprehensions.each(c, generators):
                    self.require(item, loops + sorted(names), depth)
            case ast.Call(ast.Name(id=name), given, []) if body := self.clauses_of(name, given):
                if depth == DEEPEST_CALL:
                    return self.require_whole(node, loops)
                parameters = c.unit.functions[name].parameters.items()
                values = {
                    parameter: coerce(c, expressions.value(c, argument), kind)
                    for (parameter, kind), argument in zip(parameters, given, strict=True)
                }
                with c.having(names=values, task=None, origin=None):
                    self.require(body, [], depth + 1)
            case _:
                self.require_whole(node, loops)

    def clauses_of(self, name: str, given: list[ast.expr]) -> ast.expr | None:
        """What a pack's function returns, if it is only several tests joined by `and`."""
        function = self.c.unit.functions.get(name)
        match function.node.body if function and len(function.parameters) == len(given) else None:
            case [ast.Return(value=ast.BoolOp(op=ast.And()) as tests)]:
                return tests
        return None

    def require_whole(self, node: ast.expr, loops: list[str]) -> None:
        c, holds = self.c, Label()
        truth = attempt(c, lambda: expressions.as_bool(c, node))
        c.emit(Op.JUMP_IF, truth.register, c=holds)
        values: dict[str, Value] = {}
        for operand in (*operands_of(c, node), *map(ast.Name, loops)):
            is_idle = isinstance(operand, ast.Constant | ast.Lambda)
            if not (is_idle or written(operand) in values or members.table_named(c, operand)):
                with suppress(Mistake, Reported):
                    value = attempt(c, lambda: expressions.value(c, operand))  # noqa: B023
                    values[written(operand)] = value
        c.give(c.pack([len(self.parts), truth, *values.values()], ANY))
        shapes = [[name, shape(value.type)] for name, value in values.items()]
        self.parts.append([written(node), shapes])
        c.mark(holds)


def clause_programs(
    scope: TaskScope, code: Code | None, negated: bool = False
) -> list[dict[str, Any]]:
    """One for each of the tests that a check joins with `and`.

    Those of a `negated` check give the values that make a test true.
    """
    unit, found = scope.pages.unit, []
    sought = len(unit.sought)
    for clause in conjuncts([source.expression(unit, code)]) if code else ():
        assert code
        c = Coder(unit)
        c.task, compiler = scope, ClauseCompiler(c)
        with c.within(code):
            compiler.require(ast.UnaryOp(ast.Not(), clause) if negated else clause, [])
        if negated:
            compiler.parts[0][0] = written(clause)
        c.give(True)
        place = f"{code.file}:{code.line + clause.lineno - 1}"
        found.append({"program": c.finish(), "parts": compiler.parts, "place": place})
    del unit.sought[sought:]  # the check itself has asked for them
    return found
