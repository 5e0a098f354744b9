"""A program that lists the cells and elements which a task's evidence asks to have seen."""

import ast

from simdom.compiler.assembly import Label
from simdom.compiler.language import comprehensions, expressions, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.pages.segments import Node
from simdom.compiler.tasks.checks import TaskScope, each_element, sought_cell
from simdom.compiler.tasks.clauses import attempt
from simdom.compiler.unit import Value
from simdom.engine.expert.windows import ELEMENT
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import EMPTY_LIST
from simdom.pack.trees.tree import Code


class _Lister:
    """`found` has a row and its cell's tag, or a place and ELEMENT, for each."""

    def __init__(self, c: Coder) -> None:
        self.c, self.found = c, c.copy(c.word(EMPTY_LIST))

    def add(self, item: Value, tag: int) -> None:
        for value in (item, self.c.word(tag)):
            self.c.emit(Op.APPEND, self.found.register, self.found.register, value.register)

    def add_elements(self, selector: str, conditions: list[ast.expr]) -> None:
        def add(place: Value, nodes: list[Node], again: Label) -> None:
            for condition in conditions:
                expressions.branch(self.c, condition, again, False)
            self.add(place, ELEMENT)
            self.c.jump(again)

        names = {name for condition in conditions for name in source.names_in(condition)}
        each_element(self.c, selector, names, add)

    def add_unless(self, test: ast.expr, outcome: bool, node: ast.expr) -> None:
        expressions.branch(self.c, test, skipped := Label(), outcome)
        self.add_all(node)
        self.c.mark(skipped)

    def add_all(self, node: ast.expr) -> Value:
        c = self.c
        match node:
            case ast.BoolOp(ast.Or(), [first, *others]) if "seen" not in source.names_in(first):
                rest = ast.BoolOp(ast.Or(), others) if others[1:] else others[0]
                self.add_unless(first, True, rest)
            case ast.BoolOp(values=parts):
                for part in parts:
                    attempt(c, lambda: self.add_all(part))  # noqa: B023
            case ast.IfExp(test, first, second):
                self.add_unless(test, False, first)
                self.add_unless(test, True, second)
            case ast.Call(ast.Name(id="all" | "any"), [ast.GeneratorExp(item, generators)]):
                with comprehensions.each(c, generators):
                    self.add_all(item)
            case ast.Call(ast.Name(id="ever"), [inner]):
                self.add_all(inner)
            case ast.Call(ast.Name(id="seen" | "visible"), [ast.Constant(str(selector)), *rest]):
                self.add_elements(selector, rest)
            case ast.Call(ast.Name(id="seen"), [what]):
                self.add(*sought_cell(c, what))
        return self.found


def citing_program(scope: TaskScope, code: Code | None) -> Label | int:
    if code is None:
        return 0
    unit = scope.pages.unit
    c, sought = Coder(unit), len(unit.sought)
    c.task = scope
    with c.within(code):
        c.give(_Lister(c).add_all(source.expression(unit, code)))
    del unit.sought[sought:]  # the check itself has asked for them
    return c.finish()
