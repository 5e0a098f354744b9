"""Where each cell that a write sets comes from, and the statements that make any such write."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from simdom.recreate.entities.formats import slugged
from simdom.recreate.evidence.nodes import quoted
from simdom.recreate.singlepage.effects import changes, holds
from simdom.recreate.singlepage.filters import looked_up, name_field
from simdom.recreate.singlepage.mentions import is_telling, squeezed
from simdom.recreate.singlepage.model import Act, Effect, Field, Hole, Part, Scene
from simdom.recreate.singlepage.readings import Term, Terms, expression, readings
from simdom.recreate.singlepage.tables import OWNERS, Row, Table
from simdom.recreate.singlepage.using import (
    entry_name,
    is_named,
    is_ticked,
    is_typed,
    radio_group,
    shown_value,
    stay_of,
)

_OPPOSITE = {"true": "false", "false": "true"}


class Filling:
    """Gives each effect its `cells`. `links` have the field of a table that a control fills."""

    def __init__(self, ends: dict[Act, int], choosers: set[Part], tables: list[Table]) -> None:
        self._ends, self._choosers, self.tables = ends, choosers, tables
        self.links: dict[tuple[Part, Table], list[str]] = {}
        effects = [(act, e) for act in ends for e in act.effects if e.verb != "delete"]
        for act, effect in effects:
            self._link_by_value(act, effect)
        for act, effect in effects:
            self._fill(act, effect)

    def _written(self, act: Act, effect: Effect) -> dict[str, str]:
        if effect.row.born == act.moment:
            return effect.row.versions[0]
        return changes(effect.row, act.moment, self._ends[act])

    def _link_by_value(self, act: Act, effect: Effect) -> None:
        table, cells = effect.row.table, self._written(act, effect)
        for field, value in act.after.sent.items():
            equal = [name for name, cell in cells.items() if _stands_for(value, cell, table, name)]
            named = [
                name for name in equal if is_named(field.part, table.columns[name], table.noun)
            ]
            equal = named or equal if not is_telling(value) else equal
            equal = [name for name in equal if name not in table.copies] or equal
            if equal and (is_telling(value) or len(equal) == 1):
                self.links.setdefault((field.part, table), equal)

    def _fields(self, act: Act) -> list[Part]:
        """Those that were given something, and those beside the control."""
        above = act.control.above()
        holder = next((p for p in above if "dialog" in f"{p.tag} {p.model.get('role')}"), above[-1])
        holder = next((part for part in above if part.tag == "form"), holder)
        shown = {part for scene in stay_of(act.before) for part in scene.parts.values()}
        near = [p for p in holder.walk() if p in shown and p.name and not p.table]
        is_form = any(is_typed(f.part.model) for f in act.after.sent) or holder.tag == "form"
        near = [radio_group(p) if p.model.get("type") == "radio" else p for p in near * is_form]
        return list(dict.fromkeys([*(field.part for field in act.after.sent), *near]))

    def _linked(self, part: Part, table: Table) -> list[str]:
        """By what it was seen to write, by the cell that it opens with, or by its name."""
        if (part, table) not in self.links:
            own = (w for p in part.walk() for a in ("value", "") for w in p.wordings.get(a, ()))
            codes = {w[0].code for w in own if len(w) == 1 and isinstance(w[0], Hole)}
            names = [name for name in table.columns if name not in (OWNERS, table.key_field)]
            found = [name for name in names if is_named(part, table.columns[name], table.noun)]
            found = found or [n for n in names if table.cell(n) in codes and part.tag != "select"]
            self.links[part, table] = found[:1]
        return self.links[part, table]

    def linked(self, parts: list[Part], table: Table) -> set[str]:
        return {name for part in parts for name in self._linked(part, table)}

    def opens_with(self, parts: list[Part], row: Row, scene: Scene) -> bool:
        """Whether one of these fields holds the row's cell, though nothing was typed in it."""
        cells, typed = row.at(scene.moment), (p for p in parts if Field(p) not in scene.entries)
        shown = ((part, shown_value(Field(part), scene) or "") for part in typed)
        return any(
            is_telling(value) and value == cells[name] and is_typed(part.model)
            for part, value in shown
            for name in self._linked(part, row.table)
        )

    def guessed(self, effect: Effect, parts: list[Part]) -> Effect:
        """For a form that was never sent. A new row's other cells are what most rows have."""
        table, is_insert = effect.row.table, effect.verb == "insert"
        for name in table.columns if is_insert else ():
            values = Counter(row.versions[0].get(name, "") for row in table.rows.values())
            value, count = values.most_common(1)[0]
            usual = value * (2 * count > len(table.rows) > 1)
            effect.cells[name] = quoted(max(values) if table.is_time(name) else usual)
        for part in parts:
            for name in self._linked(part, table):
                keep = '""' if is_typed(part.model) else effect.cells.get(name, "")
                keep = keep if is_insert else table.cell(name)
                effect.cells[name] = self._entered(part, table, name, keep)
        effect.cells.pop(table.key_field, None)
        effect.key = _fresh_key(effect.row) * is_insert
        return effect

    def _fill(self, act: Act, effect: Effect) -> None:
        table, written = effect.row.table, self._written(act, effect)
        sent, is_insert = (
            {field.part: v for field, v in act.after.sent.items()},
            effect.verb == "insert",
        )
        for part in self._fields(act):
            for name in self._linked(part, table):
                unsent = quoted(
                    "" if is_typed(part.model) and part in sent else written.get(name, "")
                )
                keep = unsent if is_insert else table.cell(name)
                effect.cells.setdefault(name, self._entered(part, table, name, keep))
        terms = _terms(act, effect)
        before = effect.row.at(act.moment - 1)
        for name, value in written.items():
            wording = next(readings(value, terms), (value,)) if value else ()
            is_worded = any(isinstance(piece, Hole) for piece in wording)
            if name in effect.cells or (
                effect.row.born == act.moment and not is_insert and not is_worded
            ):
                continue
            code, cell = expression(wording), table.cell(name)
            if not is_insert and effect.scope == "subject" and _OPPOSITE.get(value) == before[name]:
                code = (
                    f'"false" if {cell} == "true" else "true"' if self._toggles(act, name) else code
                )
            elif not is_insert and value.isdigit() and before[name].isdigit() and not is_worded:
                step = int(value) - int(before[name])
                code = f"str((int({cell}) or 0) + {step})" if abs(step) == 1 else code
            effect.cells[name] = code
        effect.key = effect.cells.get(table.key_field, "") if table.key_field else ""
        if "entry(" not in effect.key:
            effect.key = _fresh_key(effect.row) * is_insert
            effect.cells.pop(table.key_field, None)

    def _toggles(self, act: Act, name: str) -> bool:
        """Unless a form sets it, a control that set a flag in one row unsets it in another."""
        return act.event != "submit" and not any(is_typed(f.part.model) for f in act.after.sent)

    def _entered(self, part: Part, table: Table, name: str, keep: str) -> str:
        """The cell for a control's entry, or `keep` if it has none."""
        key, other = entry_name(part), table.references.get(name)
        entry = f'entry({key}, "")'
        if part not in self._choosers:
            return f"entry({key}, {keep})" + ".strip()" * is_typed(part.model)
        if other:
            return looked_up(other, "key", other.columns[name_field(other)], entry, keep)
        values = {version.get(name, "") for row in table.rows.values() for version in row.versions}
        known = {slugged(value): value for value in sorted(values) if value}
        known |= {slugged(label): value for value, label in table.labels.get(name, {}).items()}
        pairs = ", ".join(f"{quoted(label)}: {quoted(value)}" for label, value in known.items())
        return (
            f"{{{pairs}}}.get(slug({entry}), entry({key}, {keep}))"
            if known
            else f"entry({key}, {keep})"
        )


def _stands_for(entry: str, cell: str, table: Table, name: str) -> bool:
    other = table.references.get(name)
    if other and cell in other.rows and is_telling(entry):
        return any(version.get(name_field(other)) == entry for version in other.rows[cell].versions)
    with suppress(ValueError):
        return float(entry) == float(cell)
    said = table.labels.get(name, {}).get(cell, cell)
    is_same = squeezed(entry).lower() in (squeezed(cell).lower(), said.lower())
    return bool(entry.strip()) and is_same and name != OWNERS


def _terms(act: Act, effect: Effect) -> Terms:
    """What a cell may be made of: what was typed, and the rows that the page is about."""
    terms: dict[str, Term] = {}
    for field, value in act.after.sent.items():
        if is_telling(value) and not is_ticked(field.part.model):
            entry = f'entry({entry_name(field.part)}, "")'
            terms |= {entry: Term(value, 0), f"slug({entry})": Term(slugged(value), 1)}
    typed = [term.value for term in terms.values()]
    for table, row in act.context.items():
        if row is effect.row or not table.key_field:
            continue
        cells = effect.row.versions[0]
        refers = [n for n, t in effect.row.table.references.items() if t is table]
        if any(cells[name] == row.key for name in refers):
            effect.cells |= {
                n: f"{table.variable}.key"
                for n in refers
                if effect.verb == "insert" and n not in effect.cells
            }
        if f"|{row.key}|" in cells[OWNERS] and effect.verb == "insert":
            effect.cells.setdefault(OWNERS, f'"|" + {table.variable}.key + "|"')
        for name, value in row.at(act.moment - 1).items():
            is_own = name == name_field(table) or (name == table.key_field and len(value) > 7)
            if is_own and is_telling(value) and not any(holds(value, each) for each in typed):
                terms[table.cell(name)] = Term(value, 2)
    return terms


def _spelt(value: str | int | list[str | int]) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_spelt, value))}]"
    return quoted(value) if isinstance(value, str) else str(value)


def _fresh_key(row: Row) -> str:
    table = row.table
    if row.key.isdigit():
        least = max(
            (int(key) for key, r in table.rows.items() if key.isdigit() and r.born is None),
            default=0,
        )
        return f"str(max([{least}] + [int(each.key) or 0 for each in {table.name}]) + 1)"
    return f'"new-" + str(max([0] + [each.id for each in {table.name}]) + 1)'


def statements(effect: Effect, kept: set[str], ticked: Callable[[Table], str]) -> list[str]:
    """`kept` are the columns that the pack has. `ticked` gives the test for a ticked row."""
    table = effect.row.table
    cells = {table.columns[name]: code for name, code in effect.cells.items()}
    if effect.verb == "insert":
        cells |= {name: _spelt(value) for name, value in effect.row.own.items()}
        if table.key_field in table.columns:
            cells[table.columns[table.key_field]] = effect.key
        given = [
            f"    {name}={code}," for name, code in cells.items() if name in kept and code != '""'
        ]
        return [
            f"{table.subject} = {table.name}.insert(",
            f"    key={effect.key},",
            "    is_new=True,",
            *given,
            ")",
        ]
    cells |= {"key": effect.key} if effect.key else {}
    row = table.variable if effect.scope == "subject" else f"each_{table.variable}"
    lines = [
        f"{table.variable}.{name} = {code}"
        for name, code in cells.items()
        if name in (*kept, "key")
    ]
    if effect.verb == "delete":
        lines = [
            f"if {table.name}.get({table.variable}.id) is not None:",
            f"    {table.name}.delete({table.variable})",
        ]
    if effect.scope == "subject" or not lines:
        return lines
    tests = {"ticked": ticked(table), "this": f"{table.variable}.key == {quoted(effect.row.key)}"}
    test = f" if {tests[effect.scope]}" if effect.scope in tests else ""
    lines = [re.sub(rf'(?<![\w"]){table.variable}\b(?![ \w]*")', row, line) for line in lines]
    return [
        f"for {row} in [{table.variable} for {table.variable} in {table.name}{test}]:",
        *(f"    {line}" for line in lines),
    ]
