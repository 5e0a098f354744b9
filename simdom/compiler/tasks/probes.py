"""Programs that only `simdom check`, `explain` and exports run, and the names they report by."""

import re
from itertools import chain
from typing import Any

from simdom.compiler.assembly import Label
from simdom.compiler.data import Table
from simdom.compiler.footprints import Footprint
from simdom.compiler.language import expressions, functions
from simdom.compiler.language.coder import Coder
from simdom.compiler.pages.routes import Pages, full_pattern, precedence
from simdom.compiler.pages.transitions import words_in
from simdom.compiler.tasks import clauses
from simdom.compiler.tasks.checks import TaskScope
from simdom.compiler.tasks.citations import citing_program
from simdom.compiler.tasks.guardrails import printed_by
from simdom.compiler.tasks.rivals import rival_programs
from simdom.compiler.unit import Unit, Value, Variable
from simdom.engine.codes import Builtin
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import EMPTY_LIST, NONE
from simdom.pack import model
from simdom.pack.patterns import JOINT
from simdom.pack.trees.tree import Code
from simdom.pack.types import Type

SCREEN_WORDS = {"seen", "visible", "at", "ever", "fields", "url", "path"}
_STRING, _HOLE = re.compile(r"""(["'])(.*?)\1"""), re.compile(r"\{+[^{}]*\}+")


def place(code: Code) -> str:
    return f"{code.file}:{code.line}"


def shape(kind: Type) -> list[str]:
    """The kind of a value or of its items, and their table if they are rows."""
    while kind.kind in ("list", "set"):
        kind = kind.items[0]
    return [kind.kind, kind.table or ""]


def row_text(table: Table) -> str:
    """An expression for the row `_r`, followed by its cells."""
    return "(_r, " + "".join(f"_r.{column}, " for column in table.columns) + ")"


def invariants(unit: Unit) -> Label:
    """Gives the number of the first that does not hold, from 1, or 0."""
    c = Coder(unit)
    for number, code in enumerate(unit.pack.site.invariants.values(), 1):
        broken, following = Label(), Label()
        with unit.reporting(code):
            expressions.compile_test(c, code, broken)
        c.jump(following)
        c.mark(broken)
        c.give(number)
        c.mark(following)
    c.give(0)
    return c.finish()


def changes(unit: Unit) -> Label:
    """Gives each table's rows that differ from the end of the setup: as they were, and are."""
    c, parts = Coder(unit), []
    for name, table in unit.tables.items():
        row = row_text(table)
        before = f"[old({row}) for _r in {name}.changed + {name}.removed]"
        after = f"[{row} for _r in {name}.changed + {name}.added]"
        parts.append(expressions.expand(c, f"{before}, {after}"))
    c.give(c.pack(parts))
    return c.finish()


def rows_in(c: Coder, value: Value) -> Value:
    """The rows that a value is or lists, each with its cells."""
    rows, done = c.copy(c.word(EMPTY_LIST)), Label()
    item = value.type.items[0] if value.type.kind in ("list", "set") else value.type
    if item.kind == "row":
        c.emit(Op.JUMP_SAME, value.register, c.word(NONE).register, done)
        source = "[_x]" if value.type.kind == "row" else "_x"
        text = f"[{row_text(c.unit.tables[item.table])} for _r in {source} if _r is not None]"
        c.move(rows.register, expressions.expand(c, text, _x=value))
    c.mark(done)
    return rows


def variables(unit: Unit, named: dict[str, Variable | None]) -> dict[str, Any]:
    """Two programs: for the values, and for the rows that each is or lists."""
    known = {name: variable for name, variable in named.items() if variable}
    values, rows = Coder(unit), Coder(unit)
    values.give(values.pack([values.load(variable) for variable in known.values()]))
    rows.give(rows.pack([rows_in(rows, rows.load(variable)) for variable in known.values()]))
    shapes = {name: shape(variable.type) for name, variable in known.items()}
    return {"values": values.finish(), "rows": rows.finish(), "shapes": shapes}


def task_probes(scope: TaskScope, task: model.Task, milestones: list[str]) -> dict[str, Any]:
    unit = scope.pages.unit
    if unit.problems:
        return {}
    return {
        "place": place(task.name),
        "variables": variables(unit, scope.variables),
        "rivals": [[label, place(code)] for label, code in rival_programs(scope, task)],
        "watches": bool(words_in(task.evidence) & SCREEN_WORDS),
        "answer": task.answer.text if task.answer else "",
        "success": clauses.clause_programs(scope, task.success),
        "evidence": clauses.clause_programs(scope, task.evidence),
        "cites": citing_program(scope, task.evidence),
        "infeasible": clauses.clause_programs(scope, task.infeasible, negated=True),
        "milestones": [name.replace(JOINT, ".") for name in milestones],
    }


def words_of(named: dict[str, Variable | None]) -> dict[str, list]:
    """Each variable's word in the episode, and its shape."""
    return {name: [v.offset, clauses.shape(v.type)] for name, v in named.items() if v}


def chain_probes(
    scope: TaskScope, task: model.Task, footprints: dict[str, Footprint | None]
) -> dict[str, Any]:
    """What tells whether a template fits in a chain. `footprints` are by program."""
    unit = scope.pages.unit
    printed = [printed_by(unit, goal) for goal in task.goal]
    return {
        "words": words_of(scope.variables),
        "drawn": list(task.draw),
        "printed": sorted(set.intersection(*printed)) if printed else [],
        "footprints": {
            key: functions.with_callees(unit, footprint or Footprint()).plain()
            for key, footprint in footprints.items()
        },
    }


def expert_literals(unit: Unit) -> list[str]:
    """The texts that the expert's rules spell out, which it knows without reading the site."""
    shared, tasks = unit.pack.experts.values(), unit.pack.tasks.values()
    rules = chain(*(each.rules for each in shared), *(task.expert for task in tasks))
    found = set()
    for rule in rules:
        if rule.verb == "goto":
            found.add(_HOLE.sub(" ", rule.subject.text))
        for code in filter(None, (rule.value, *rule.values.values())):
            found.update(text for _, text in _STRING.findall(_HOLE.sub(" ", code.text)))
    return sorted(found)


def site_probes(pages: Pages) -> dict[str, Any]:
    unit, site = pages.unit, pages.unit.pack.site
    never = Coder(unit)
    never.give(False)
    scratch = {unit.scopes.look_up(code.text, code.file) for code in site.scratch}
    routes: list[list[str] | None] = [None] * len(Builtin)
    for route in sorted(site.routes, key=precedence):
        routes.append(
            [full_pattern(unit, route.pattern), place(route.pattern)] if route.page else None
        )
    return {
        "tasks": {},  # filled in as each is compiled
        "never": never.finish(),
        "invariant": invariants(unit),
        "invariants": [[name, place(code)] for name, code in site.invariants.items()],
        "changes": 0 if unit.problems else changes(unit),
        "tables": {
            name: {column.name: shape(column.type) for column in table.columns.values()}
            for name, table in unit.tables.items()
        },
        "columns": {
            name: {column.name: clauses.shape(column.type) for column in table.columns.values()}
            for name, table in unit.tables.items()
        },
        "scratch": sorted(scratch),
        "expert_literals": expert_literals(unit),
        "session": variables(unit, {name: unit.variables[name] for name in site.session}),
        "words": words_of(unit.variables),
        "routes": routes,
        "transitions": [
            [f"{t.event}: {t.selector.text}", place(t.selector)] for t in unit.pack.transitions
        ],
    }


def linked(probes: Any) -> Any:
    """With each program as its first instruction."""
    if isinstance(probes, dict):
        return {name: linked(part) for name, part in probes.items()}
    if isinstance(probes, list):
        return [linked(part) for part in probes]
    return probes.pc if isinstance(probes, Label) else probes
