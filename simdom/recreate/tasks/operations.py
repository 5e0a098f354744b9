"""What a button was found to do: add a row, change one or remove one, and how to check for that."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simdom.recreate.evidence.names import slug
from simdom.recreate.output.codes import literal
from simdom.recreate.tasks import wording
from simdom.recreate.tasks.jobs import Job
from simdom.recreate.tasks.sending import Cell, Input, Outcome, Sending
from simdom.recreate.tasks.things import Item
from simdom.recreate.tasks.values import Value, value_for
from simdom.recreate.tasks.ways import all_of

MESSAGE = re.compile(r"(?i)\b(message|body|reply|comment|note|remark)s?\b")


def _code(value: Any) -> str:
    return literal(value) if isinstance(value, str) else repr(value)


class Entered(NamedTuple):
    """A field, the values to draw for it, and the cell that keeps it. `stored` is by option."""

    input: Input
    value: Value
    cell: Cell
    stored: dict[str, Any]

    def holds(self, row: str, variable: str) -> str:
        cell, sort = f"{row}.{self.cell.column}", self.value.sort
        if sort == "tick":
            ticked, unticked = _code(self.stored["on"]), _code(self.stored[""])
            return f"{cell} == ({ticked} if {variable} else {unticked})"
        if sort == "choice":
            pairs = ", ".join(f"{literal(k)}: {_code(v)}" for k, v in self.stored.items())
            is_same = all(option == kept for option, kept in self.stored.items())
            return f"{cell} == " + (variable if is_same else f"{{{pairs}}}[{variable}]")
        if sort == "number":
            return f"float({cell}) == float({variable})"
        if sort == "exact":
            return f"gives_code({cell}, {variable})"
        is_message = self.input.element.tag == "textarea" and MESSAGE.search(self.input.label)
        return f"gives_{'message' if is_message else 'text'}({cell}, {variable})"

    def said(self, variable: str) -> str:
        if self.value.sort == "tick":
            state = f'{{{{ "ticked" if {variable} else "unticked" }}}}'
            return f"{wording.quoted(self.input.label)} {state}"
        return f"the {wording.attribute(self.input.label)} {wording.hole(variable)}"


def _is_kept(cell: Any, text: str) -> bool:
    is_number = isinstance(cell, str) and all(re.fullmatch(r"\d+(\.\d+)?", t) for t in (cell, text))
    return cell == text or (is_number and float(cell) == float(text))


class Influences:
    """The cells that each field decides, found by sending the form with that field changed."""

    def __init__(self, sending: Sending, base: dict[Input, str]) -> None:
        self.sending, self.cells = sending, dict[Input, set[Cell]]()
        self._outcomes: dict[Input, dict[str, Outcome]] = {}
        plain = sending.send(sending.example, base) or Outcome()
        for each in sending.inputs:
            trials = {
                text: sending.send(sending.example, base | {each: text}) for text in each.trials
            }
            own = self._outcomes[each] = {text: out for text, out in trials.items() if out}
            self.cells[each] = {
                cell
                for outcome in own.values()
                for cell in outcome.cells.keys() | plain.cells.keys()
                if outcome.cells.get(cell) != plain.cells.get(cell)
            }

    def _after(self, each: Input, text: str, cell: Cell) -> Any:
        rows = self.sending.ways.survey.tables.get(cell.table, {})
        before = rows.get(cell.id or 0, {}).get(cell.column)
        outcome = self._outcomes[each].get(text)
        is_offered = text == self.sending.offered(self.sending.example, each)
        return outcome.cells.get(cell, before) if outcome else before if is_offered else None

    def entered(self, each: Input) -> Entered | None:
        """A row that was there comes before one that is added, such as a line of its history."""
        if not each.value:
            return None
        survey, found = self.sending.ways.survey, []
        for cell in sorted(self.cells[each], key=lambda cell: (cell.id is None, str(cell))):
            stored = {text: self._after(each, text, cell) for text in each.trials}
            kind = survey.visitor.inside.tables[cell.table][cell.column][0]
            if kind not in ("text", "bool", "int") or None in stored.values():
                continue
            is_kept = all(_is_kept(kept, text) for text, kept in stored.items())
            is_told = len({*map(repr, stored.values())}) == len(stored)
            if is_kept or (is_told and each.value.sort in ("choice", "tick")):
                found.append((not is_kept, cell, stored))
        if not found:
            return None
        _, cell, stored = min(found, key=lambda own: own[0])
        known = [str(row[cell.column]) for row in survey.tables[cell.table].values()]
        is_chosen = each.value.sort == "choice"
        value = each.value if is_chosen else value_for(each.element, each.label, each.taken, known)
        return Entered(each, value, cell, stored) if value else None

    def others(self, entered: list[Entered]) -> set[Cell]:
        """The cells that only the remaining fields decide."""
        own = {cell for each in entered for cell in self.cells[each.input]}
        return set().union(*self.cells.values()) - own


@dataclass(eq=False)
class Operation:
    """`outcomes` has what it did for each item on which it works, or by None if it is about none.

    `subject` is the row that it changes where that is always the same one.
    """

    verb: str  # create, edit, extend (a long text), append (an item), delete or press
    sending: Sending
    entered: list[Entered]
    outcomes: dict[Item | None, Outcome]
    others: set[Cell] = field(default_factory=set)
    noun: str = ""
    subject: str = ""

    @property
    def items(self) -> list[Item]:
        return [item for item in self.outcomes if item]

    def job(self, row: str, called: str, suffix: str = "", given: str = "") -> Job:
        """`called` names the row in the goal. `given` stands in for the draw of its one value."""
        row = self.subject or row
        names = {e.input: f"new_{slug(e.input.label, 'value')}{suffix}" for e in self.entered}
        draw = {names[e.input]: given or e.value.code or "chance(0.5)" for e in self.entered}
        own = [e.holds(row, names[e.input]) for e in self.entered if e.cell.id is not None]
        typed = names
        if self.verb == "extend":
            [(each, name)], cell = names.items(), f"{row}.{self.entered[0].cell.column}"
            typed = {each: f"whole{suffix}"}
            draw[typed[each]] = f'{cell} + "\\n\\n" + {name}'
            own = [f"gives_edit({cell}, old({cell}), {typed[each]})"]
        first = next(iter(self.outcomes.values()))
        tests = [*own, *self._added(row, names), *self._rest(row)]
        cells = dict.fromkeys(c.column for o in self.outcomes.values() for c in o.cells if c.id)
        job = Job(
            tag={"append": "create", "press": "edit", "extend": "edit"}.get(self.verb, self.verb),
            wordings=list(self._wordings(called, names)),
            done=all_of(*tests),
            rules=self.sending.rules(self.items, row, typed),
            milestones=self.sending.milestones(row * bool(self.items)),
            draw=draw,
            require=all_of(*(f"not ({test})" for test in own if self.verb != "extend")),
            may_change=[f"{row}.{column}" for column in cells],
            adds=Counter(first.added),
            has_form=len(self.sending.inputs) > len(self.entered) > 0,
        )
        if self.verb == "delete":
            assert self.sending.about
            table = self.sending.about.things.table
            others = {t for o in self.outcomes.values() for t, _ in o.removed if t != table}
            job.done = f"{table}.get({row}.id) is None"
            job.may_change = [row, *(f"{other}.removed" for other in sorted(others))]
        return job

    def _values(self, table: str, is_added: bool) -> dict[str, list[Any]]:
        """By column, what it wrote in each trial that wrote there."""
        found: dict[str, list[Any]] = {}
        for outcome in self.outcomes.values():
            for cell, value in outcome.cells.items():
                if cell.table == table and (cell.id is None) == is_added:
                    found.setdefault(cell.column, []).append(value)
        return found

    def _added(self, row: str, names: dict[Input, str]) -> Iterator[str]:
        """The new row has the values, belongs to the row, and has nothing from other fields."""
        for table in dict.fromkeys(e.cell.table for e in self.entered if e.cell.id is None):
            own = (e for e in self.entered if e.cell[:2] == (table, None))
            tests = [e.holds("r", names[e.input]) for e in own]
            tests += [f"r.{column} == {row}.{its}" for column, its in self.links(table)][:1]
            for column, values in self._values(table, True).items():
                is_plain = isinstance(values[0], str | bool) and values.count(values[0]) == len(
                    values
                )
                if Cell(table, None, column) in self.others and is_plain:
                    tests.append(f"r.{column} == {_code(values[0])}")
            yield f"any({all_of(*tests)} for r in {table}.added)"

    def links(self, table: str) -> list[tuple[str, str]]:
        """The columns of an added row that say which item it is for, each with the item's own."""
        if not self.items or not self.sending.about or self.sending.about.things.is_own:
            return []
        records = self.sending.about.things.records
        return [
            (column, its)
            for column, values in self._values(table, True).items()
            for its in ("key", "id")
            if column != "id" and values == [records[item.id].get(its) for item in self.items]
        ]

    def _rest(self, row: str) -> Iterator[str]:
        """What a bare button sets, or what the form writes back for the fields that stay."""
        tables = {table for outcome in self.outcomes.values() for table, _ in outcome.changed}
        kept = {cell.column for cell in self.others if cell.id is not None}
        for table in sorted(tables):
            for column, values in self._values(table, False).items():
                cell, usual = f"{row}.{column}", max(values, key=values.count)
                if not isinstance(usual, str | bool):
                    continue
                if self.verb == "press" and values.count(usual) == len(self.outcomes):
                    yield f"{cell} == {_code(usual)}"
                elif column in kept:
                    yield f"{cell} == {self._rewritten(table, column, f'old({cell})')}"

    def _rewritten(self, table: str, column: str, before: str) -> str:
        """What a cell becomes when its field is sent as the form offers it."""
        rows = self.sending.ways.survey.tables[table]
        pairs = {
            f"{_code(rows[cell.id][column])}: {_code(value)}"
            for outcome in self.outcomes.values()
            for cell, value in outcome.cells.items()
            if cell.id and (cell.table, cell.column) == (table, column)
        }
        return f"{{{', '.join(sorted(pairs))}}}.get({before}, {before})"

    def _wordings(self, called: str, names: dict[Input, str]) -> Iterator[str]:
        said = wording.listed([e.said(names[e.input]) for e in self.entered] or [""])
        if self.verb == "create":
            yield f"add a new {self.noun}{called}, with {said}"
            yield f"create one {self.noun}{called} that has {said}"
        elif self.verb == "append":
            value = wording.hole(names[self.entered[0].input])
            yield f"add the {self.noun} {value} to {called}"
            yield f"on {called}, add the {self.noun} {value}"
        elif self.verb == "extend":
            value = wording.hole(names[self.entered[0].input])
            yield f"add {value} as a last paragraph to the {self.noun} of {called}"
        elif self.verb == "delete":
            yield from (f"delete {called}", f"remove {called}")
        elif self.verb == "press":
            yield f"use {wording.quoted(self.sending.label)} on {called}"
        else:
            each, *more = self.entered
            if self.subject and (more or each.value.sort == "tick"):
                yield f"under {called}, save {said}"
            elif not more and each.value.sort != "tick":
                what, value = wording.attribute(each.input.label), wording.hole(names[each.input])
                joint = "under" if self.subject else "of"
                yield f"change the {what} {joint} {called} to {value}"
            if not self.subject:
                yield f"edit {called} so that it has {said}"
