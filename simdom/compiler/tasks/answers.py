"""What the reader of last messages may know of a task: never its answer, only where answers lie."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from simdom.compiler.data import mask_of
from simdom.compiler.language import comprehensions, phrases, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.type_rules import list_of, row_of
from simdom.compiler.unit import Unit, Value
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.image import EXISTS
from simdom.engine.state.values import EMPTY_LIST
from simdom.pack import model
from simdom.pack.pages import elements
from simdom.pack.trees.tree import Hole, Text

# Built-in functions that give what they are given, or some of it.
PICKERS = {"choice", "sample", "shuffled", "set", "list", "sorted", "reversed"}
PICKERS |= {"min", "max", "next", "str", "old"}
MARGIN = 8  # characters beside a printed value, where its currency stands
_FIELD = re.compile(r"([^{}\"']{0,8})\{[^{}]+\}([^{}\"']{0,8})")

Assignments = dict[str, list[ast.expr]]


class Origins(NamedTuple):
    """All that a template's text answer can be: any cell of `columns`, or one of `literals`."""

    columns: list[tuple[str, str]] = []
    literals: list[str] = []


class Generated(Exception):
    """The answer is made up as the episode starts, so its possible values cannot be listed."""


def assignments_in(statements: list[ast.stmt]) -> Assignments:
    """For each name, the expressions whose values, or whose items, it may hold."""
    found: Assignments = {}
    for node in ast.walk(ast.Module(statements, [])):
        match node:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
                | ast.For(target=ast.Name(id=name), iter=value)
                | ast.Call(ast.Attribute(ast.Name(id=name), "append" | "add" | "extend"), [value])
            ):
                found.setdefault(name, []).append(value)
    return found


def trace(
    unit: Unit, node: ast.expr, names: Assignments, seen: set[ast.AST]
) -> Iterator[str | tuple[str, str]]:
    """The literals and columns that an expression takes its text from."""
    if node in seen:
        return
    seen.add(node)
    match node:
        case ast.Constant(value=literal):
            yield from [literal] if isinstance(literal, str) else []
            return
        case ast.Attribute() if node in unit.columns_read:
            yield unit.columns_read[node]
            return
        case ast.Name(id=name) if name in names:
            inner = names[name]
        case ast.Subscript(value=ast.Dict(values=inner)):
            pass
        case ast.Subscript(value=value):
            inner = [value]
        case ast.IfExp(body=first, orelse=second):
            inner = [first, second]
        case ast.BoolOp(values=inner) | ast.List(inner) | ast.Set(inner) | ast.Tuple(inner):
            pass
        case ast.ListComp(item, loops) | ast.SetComp(item, loops) | ast.GeneratorExp(item, loops):
            own = {loop.target.id: [loop.iter] for loop in loops if type(loop.target) is ast.Name}
            inner, names = [item], names | own
        case ast.Call(ast.Name(id=name)) if name in unit.functions:
            body = unit.functions[name].node
            inner = [n.value for n in ast.walk(body) if isinstance(n, ast.Return) and n.value]
            names = assignments_in(body.body)
        case ast.Call(ast.Name(id=name), [first, *_]) if name in PICKERS:
            inner = [first]
        case _:
            raise Generated
    for part in inner:
        yield from trace(unit, part, names, seen)


def origins_of(unit: Unit, task: model.Task) -> Origins:
    """Call it once the task's draw, setup and answer are compiled."""
    assert task.answer
    names = assignments_in(source.statements(unit, task.setup) if task.setup else [])
    for name, code in task.draw.items():
        names.setdefault(name, []).append(source.expression(unit, code))
    try:
        found = dict.fromkeys(trace(unit, source.expression(unit, task.answer), names, set()))
    except Generated:
        return Origins()
    columns = [origin for origin in found if isinstance(origin, tuple)]
    return Origins(columns, [origin for origin in found if isinstance(origin, str) and origin])


def compile_context(c: Coder, task: model.Task, origins: Origins) -> Value:
    """The answer's unit, and the cells that the episode has written in its columns."""
    cells = c.copy(c.word(EMPTY_LIST))
    for name, column in origins.columns:
        table = c.unit.tables[name]
        mask = mask_of([table.column(column)]) | EXISTS
        rows = c.op(Op.WRITTEN, list_of(row_of(name)), table.number, mask)
        with comprehensions.looping(c, rows) as (row, _, _):
            cell = c.cell(row, table, table.column(column))
            c.emit(Op.APPEND, cells.register, cells.register, cell.register)
    return c.pack([phrases.compile_phrase(c, task.unit) if task.unit else c.constant(""), cells])


def printed_values(pack: model.Pack) -> str:
    """How the site prints values, each as a 1 between the text on either side of it."""
    found = {
        f"{before}1{after}"
        for code in filter(None, [*pack.site.functions, *(t.setup for t in pack.tasks.values())])
        for before, after in _FIELD.findall(code.text)
    }
    children = (c for page in pack.pages.values() for e in elements(page) for c in e.children)
    for pieces in (child.pieces for child in children if isinstance(child, Text)):
        texts = ["", *(piece if isinstance(piece, str) else "" for piece in pieces), ""]
        found |= {
            f"{texts[place][-MARGIN:]}1{texts[place + 2][:MARGIN]}"
            for place, piece in enumerate(pieces)
            if isinstance(piece, Hole)
        }
    return "\n".join(sorted(found))
