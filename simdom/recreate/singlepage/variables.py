"""What differs between the scenes of the merged tree, as variables, and what rows decide."""

from collections import Counter, defaultdict

from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.deciding import deciding_field
from simdom.recreate.singlepage.model import (
    COVERED,
    ITEM,
    OPENER,
    STATES,
    SWITCHES,
    Field,
    Part,
    Scene,
    Variable,
    View,
)
from simdom.recreate.singlepage.readings import expression
from simdom.recreate.singlepage.tables import OWNERS, Row, Table
from simdom.recreate.singlepage.using import label_of

_SUFFIXES = {"": "text", "shown": "shown", "covered": "covered"}


def make_variables(root: Part, scenes: list[Scene], names: Names) -> list[Variable]:
    """Also gives each scene its `state`."""
    parts = root.walk()
    for part in parts:
        _note_differences(part)
    _note_openers(scenes)
    variables = [each for part in parts for each in part.variables.values()]
    for variable in variables:
        part, aspect = variable.part, variable.aspect
        said = part.table.name if part.table and not part.is_in_row else part.name or label_of(part)
        said = "page" if aspect == "covered" else said
        variable.name = names.new(f"{said} {_SUFFIXES.get(aspect, aspect.removeprefix('aria-'))}")
        for view, value in variable.values.items():
            view.scene.state[variable, view.row] = value
        if variable.table:
            _find_base(variable, variable.table)
    return variables


def _note_differences(part: Part) -> None:
    found: dict[str, dict[View, int]] = {}
    if part.parent and part.tag != ITEM:
        above = (view for view, node in part.parent.seen.items() if COVERED not in node.attributes)
        found["shown"] = {view: int(view in part.seen) for view in above}
    found["covered"] = {view: int(COVERED in node.attributes) for view, node in part.seen.items()}
    seen = {view: node for view, node in part.seen.items() if COVERED not in node.attributes}
    select = next((each for each in part.above()[1:5] if each.tag == "select"), None)
    if select:
        seen = {v: node for v, node in seen.items() if Field(select) not in v.scene.entries}
    for name in {name for node in seen.values() for name in node.attributes}:
        if name in SWITCHES:
            found[name] = {view: int(name in node.attributes) for view, node in seen.items()}
        elif name in STATES:
            found[name] = {view: int(node.get(name) == "true") for view, node in seen.items()}
    for aspect, values in sorted(found.items()):
        is_unticked = aspect == "checked" and part.is_in_row
        if len(set(values.values())) > 1 or is_unticked:
            part.variables[aspect] = Variable(part, aspect, values)


def _note_openers(scenes: list[Scene]) -> None:
    """One dialog may add a row or change one, by which control opened it."""
    openers: dict[Part, dict[View, Part]] = defaultdict(dict)
    standing: dict[Scene | None, dict[Part, Part]] = defaultdict(dict)
    for scene in scenes:
        own = standing[scene] = {} if scene.is_arrival else dict(standing[scene.previous])
        shown = set(scene.parts.values())
        if (act := scene.cause) and not scene.is_arrival:
            before = {part: node for node, part in act.before.parts.items()}
            kept = {part for part, node in before.items() if COVERED not in node.attributes}
            brought = (p for p in shown - before.keys() if p.parent in kept and not p.table)
            own |= {p: act.control for p in brought if any(q.tag == "button" for q in p.walk())}
        for part in own.keys() & shown:
            openers[part][View(scene)] = own[part]
    for part, controls in openers.items():
        numbers = {control: n for n, control in enumerate(dict.fromkeys(controls.values()))}
        if len(numbers) > 1:
            values = {view: numbers[control] for view, control in controls.items()}
            part.variables[OPENER] = Variable(part, OPENER, values)


def by_cell(variable: Variable, table: Table, values: dict[View, int]) -> str:
    """An expression for it if a cell of its row decides it, as an empty one may hide its line."""
    part = variable.part.parent or variable.part
    shown = " ".join(
        expression(w) for p in part.walk()[:40] for ws in p.wordings.values() for w in ws
    )
    for name in table.columns:
        if name != OWNERS and f"{table.cell(name)}" in shown:
            cells = (
                (v.context[table].at(v.scene.moment).get(name, ""), n) for v, n in values.items()
            )
            pairs = {(bool(cell), number) for cell, number in cells}
            if len(pairs) == len(dict(pairs)) == len({number for _, number in pairs}) == 2:
                return f"({dict(pairs)[True]} if {table.cell(name)} else {dict(pairs)[False]})"
    if not (found := deciding_field(table, dict(values))):
        return ""
    usual = Counter(found[1].values()).most_common(1)[0][0]
    others = ", ".join(f"{quoted(cell)}: {n}" for cell, n in found[1].items() if n != usual)
    return f"{{{others}}}.get({table.cell(found[0])}, {usual})"


def _find_base(variable: Variable, table: Table) -> None:
    """What it is in each row before anything is done there."""
    resting: dict[tuple[Row, int], View] = {}
    for view in variable.values:
        row, scene = view.context[table], view.scene
        is_written = bool(scene.cause and scene.cause.effects)
        if scene.is_arrival or is_written or scene.subjects.get(table) is not row:
            resting.setdefault((row, id(row.at(scene.moment))), view)
    values = {view: variable.values[view] for view in resting.values()}
    usual = Counter((values or variable.values).values()).most_common(1)[0][0]
    variable.base = str(usual)
    if len(set(values.values())) < 2:
        return
    if code := by_cell(variable, table, values):
        variable.base, variable.follows_cell = code, True
        return
    firsts = {view.context[table]: value for view, value in reversed(values.items())}
    variable.column = table.add_own(variable.name, firsts, usual)
    variable.base = f"{table.variable}.{variable.column}"
