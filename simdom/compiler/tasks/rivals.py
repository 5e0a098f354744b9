"""Programs that look for a second row which a goal describes as well as the one that was drawn.

Each gives NO_RIVAL, RIVAL, or REJECTED_RIVAL if the task's checks would tell the two apart.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import pyarrow.compute as pc

from simdom.compiler.assembly import Label
from simdom.compiler.data import Table
from simdom.compiler.language import expressions, phrases, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.tasks.checks import TaskScope
from simdom.compiler.unit import Reported, Unit
from simdom.pack import model
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code, Hole

NO_RIVAL, RIVAL, REJECTED_RIVAL = range(3)
NAMING = 0.7  # the share of distinct values from which a column serves to name its rows


class Rivalry(NamedTuple):
    """`chosen` is a variable or an expression. `rivals` lists the rows that would do as well."""

    chosen: str
    rivals: str
    code: Code


def goal_paths(unit: Unit, task: model.Task) -> dict[str, list[list[str]]]:
    """For each name in the goal, the attributes that follow each of its uses."""
    paths: dict[str, list[list[str]]] = {}

    def visit(node: ast.AST, path: list[str]) -> None:
        if isinstance(node, ast.Name):
            paths.setdefault(node.id, []).append(path)
        elif isinstance(node, ast.Attribute):
            visit(node.value, [node.attr, *path])
        else:
            for child in ast.iter_child_nodes(node):
                visit(child, [])

    for code in task.goal:
        for hole in phrases.split(code):
            if isinstance(hole, Hole):
                visit(source.expression(unit, hole.code), [])
    return paths


def is_name_of(table: Table, column: str) -> bool:
    if column not in table.columns or table.columns[column].type.kind != "text":
        return False
    return pc.count_distinct(table.data[column]).as_py() >= NAMING * len(table.data)


def row_variables(scope: TaskScope) -> dict[str, Table]:
    return {
        name: scope.pages.unit.tables[variable.type.table]
        for name, variable in scope.variables.items()
        if variable and variable.type.kind == "row"
    }


def namesakes(scope: TaskScope, task: model.Task) -> Iterator[Rivalry]:
    """Rows of the same owner that agree in all that the goal says of a row which it names."""
    unit = scope.pages.unit
    paths = goal_paths(unit, task)
    session = (unit.variables[name] for name in unit.pack.site.session)
    owners = {variable.type.table for variable in session if variable and variable.type.table}
    for name, table in row_variables(scope).items():
        told = {path[0] if path else "" for path in paths.get(name, ())}
        if "" not in told and any(is_name_of(table, column) for column in told):
            owned = {
                column.name for column in table.columns.values() if column.type.table in owners
            }
            same = "".join(f" and not _r.{key} != {name}.{key}" for key in sorted(told | owned))
            rivals = f"[_r for _r in {table.name} if _r != {name}{same}]"
            yield Rivalry(name, rivals, task.goal[0])


def extreme(node: ast.AST) -> tuple[ast.expr, ast.Lambda | None] | None:
    """The items and the key of `min(...)`, `max(...)` or `sorted(...)[0]`."""
    match node:
        case ast.Call(func=ast.Name(id="min" | "max"), args=[items], keywords=keywords):
            pass
        case ast.Subscript(
            value=ast.Call(func=ast.Name(id="sorted"), args=[items], keywords=keywords),
            slice=ast.Constant() | ast.UnaryOp(),
        ):
            pass
        case _:
            return None
    keys = (word.value for word in keywords if word.arg == "key")
    return items, next((key for key in keys if isinstance(key, ast.Lambda)), None)


def tied(chosen: str, items: ast.expr, item: str, key: ast.expr, condition: str = "True") -> str:
    own = f"[{ast.unparse(key)} for {item} in [{chosen}]][0]"
    return (
        f"[{item} for _own in [{own}] if {condition} for {item} in {ast.unparse(items)} "
        f"if {item} != {chosen} and ({ast.unparse(key)}) == _own]"
    )


def named_values(unit: Unit, task: model.Task) -> Iterator[tuple[str, ast.expr, Code]]:
    """The expressions that decide a task, each with the variable that it is assigned to, or ""."""
    for name, code in task.draw.items():
        yield name, source.expression(unit, code), code
    for node in ast.walk(ast.Module(source.statements(unit, task.setup), [])) if task.setup else ():
        if isinstance(node, ast.Assign) and task.setup:
            code = Code("", task.setup.file, task.setup.line + node.lineno - 1)
            yield getattr(node.targets[0], "id", ""), node.value, code
    for check in filter(None, (task.answer, task.success)):
        yield "", source.expression(unit, check), check


def ties(scope: TaskScope, task: model.Task) -> Iterator[Rivalry]:
    """Rows that share the least or greatest value with the one that a task picked for it."""
    paths = goal_paths(scope.pages.unit, task)
    named = {name for name, uses in paths.items() if any(len(path) < 2 for path in uses)}
    for name, value, code in named_values(scope.pages.unit, task):
        for node in ast.walk(value):
            match extreme(node):
                case (items, ast.Lambda(args=ast.arguments(args=[item]), body=key)):
                    chosen = name if name and node is value else ast.unparse(node)
                    if chosen not in named:
                        yield Rivalry(chosen, tied(chosen, items, item.arg, key), code)
                case (
                    ast.GeneratorExp(elt=key, generators=[loop])
                    | ast.ListComp(elt=key, generators=[loop]),
                    None,
                ) if isinstance(loop.target, ast.Name):
                    rows, is_best = (
                        ast.ListComp(loop.target, [loop]),
                        f"_own == {ast.unparse(node)}",
                    )
                    for chosen in sorted(row_variables(scope).keys() - named):
                        yield Rivalry(
                            chosen, tied(chosen, rows, loop.target.id, key, is_best), code
                        )


def rival_program(scope: TaskScope, task: model.Task, rivalry: Rivalry) -> Label:
    unit, chosen = scope.pages.unit, rivalry.chosen
    name = chosen if chosen.isidentifier() else "_rival"
    checks = [task.success, task.answer]
    success, answer = (
        ast.unparse(source.expression(unit, code)) if code else "True" for code in checks
    )
    c = Coder(unit)
    c.task = scope

    def value(text: str) -> ast.expr:
        return source.expression(unit, Code(text, "", 0))

    c.names["_rivals"] = expressions.value(c, value(f"old({rivalry.rivals})"))
    c.names["_answer"] = expressions.value(c, value(answer))
    accepted = f"bool({success}) and ({answer}) == _answer".replace(chosen, name)
    verdict = f"{RIVAL} if all({accepted} for {name} in _rivals) else {REJECTED_RIVAL}"
    c.give(expressions.value(c, value(f"({verdict}) if _rivals else {NO_RIVAL}")))
    return c.finish()


def rival_programs(scope: TaskScope, task: model.Task) -> list[tuple[Label, Code]]:
    """A rivalry is left out if it has no meaning after the setup, or its types do not fit."""
    programs = []
    for rivalry in (*namesakes(scope, task), *ties(scope, task)):
        with suppress(Mistake, Reported):
            programs.append((rival_program(scope, task, rivalry), rivalry.code))
    return programs
