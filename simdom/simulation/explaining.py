"""Working out an episode's Explanation from its memory and its task's probes."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from simdom import claims
from simdom.compiler.footprints import ROWS, Footprint
from simdom.compiler.language.formats import format_value
from simdom.engine.chains import parts
from simdom.engine.codes import Claim, End
from simdom.engine.state.image import Task
from simdom.engine.state.machine import Episode
from simdom.explanation import Clause, Explanation, Part, RowChange
from simdom.host.execution.memory import Memory
from simdom.host.tables import Change, Tables
from simdom.host.wording import listing, quote
from simdom.pack.patterns import JOINT
from simdom.simulation.catalog import LINK
from simdom.simulation.episodes import Episodes
from simdom.step import CAUSE_NAMES, CLAIM_NAMES, END_REASONS

LONGEST_TEXT = 300
NAMING_COLUMNS = ("title", "name", "subject", "label", "username", "number", "reference")


class Spelling:
    """An episode's values as a person reads them."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def name(self, table: str, row: int) -> str:
        """A row by its id, and by the cell that best names it."""
        cells = self.tables.row(table, row)
        texts = {key: cell for key, cell in cells.items() if isinstance(cell, str) and cell}
        texts.pop("id", None)
        name = next((texts[key] for key in (*NAMING_COLUMNS, *texts) if key in texts), "")
        return f"{table.replace(JOINT, '.')}[{cells['id']!r}]" + f" {quote(name)}" * bool(name)

    def cells(self, table: str, cells: dict[str, Any]) -> dict[str, str]:
        shapes = self.tables.shapes[table]
        return {key: self.value(cell, shapes[key]) for key, cell in cells.items() if key != "id"}

    def value(self, value: Any, shape: list, whole_rows: bool = False) -> str:
        kind, table, items = shape
        if value is None:
            return "None"
        if kind == "row" and whole_rows:
            cells = self.cells(table, self.tables.row(table, value)).items()
            return f"{self.name(table, value)} ({', '.join(f'{k}={v}' for k, v in cells)})"
        if kind == "row":
            return self.name(table, value)
        if kind == "tuple":
            return f"({', '.join(map(self.value, value, items))})"
        if kind in ("list", "set"):
            is_whole = whole_rows and len(value) <= 3
            return f"[{listing([self.value(item, items[0], is_whole) for item in value])}]"
        if kind == "text":
            return quote(value, LONGEST_TEXT)
        if kind == "date":
            return datetime.date.fromordinal(value).isoformat()
        return format_value(value, kind, "") if kind in ("money", "bool") else str(value)

    def change(self, table: str, change: Change, mask: int = -1) -> RowChange:
        """Of a row that stays, it gives the cells that differ among those in the mask."""
        before, after = self.cells(table, change.before), self.cells(table, change.after)
        stays = change.before and change.after
        cells = {
            column: (before.get(column), after.get(column))
            for place, column in enumerate(self.tables.shapes[table])
            if column != "id"
            and (not stays or (mask >> place & 1 and change.before[column] != change.after[column]))
        }
        kind = "changed" if stays else "added" if change.after else "removed"
        return RowChange(table.replace(JOINT, "."), self.name(table, change.row), kind, cells)


class TaskExplainer:
    """For an episode's template, or for one part of its chain."""

    def __init__(self, explainer: "Explainer", number: int, state: Episode | parts.Part) -> None:
        self.episodes, self.slots, self.spelling = (
            explainer.episodes,
            explainer.slots,
            explainer.spelling,
        )
        self.number, self.task, self.met = number, state.task, state.paid | state.waived
        self.goal, image = explainer.memory.read(state.goal), explainer.image
        self.programs = image.arrays["tasks"].view(Task.dtype)[self.task]
        self.info = image.tasks[self.task]
        self.name, self.probes = (
            f"{image.name}/{self.info.name}",
            image.probes["tasks"].get(self.info.name, {}),
        )

    def run(self, program: int) -> Any:
        return self.episodes.probe(self.slots, np.array([program], np.int64), self.number)[0]

    def clauses(self, check: str) -> tuple[Clause, ...]:
        """A clause that faults only because an earlier one is false is left out."""
        found: list[Clause] = []
        for clause in self.probes.get(check, ()):
            result = self.run(clause["program"])
            if result == 1:
                continue
            number, truth, *values = result or (0, None)
            text, operands = clause["parts"][number]
            spelt = {
                name: self.spelling.value(value, shape, whole_rows=check == "success")
                for (name, shape), value in zip(operands, values, strict=False)
            }
            if truth is not None or not found:
                found.append(Clause(text, spelt, clause["place"], truth is None))
        return tuple(found)

    def own_changes(self, changes: tuple[RowChange, ...]) -> Iterator[RowChange]:
        permits = self.probes["footprints"]["permits"] if self.probes else Footprint().plain()
        writes = Footprint.from_plain(permits).writes
        for change in changes:
            columns = {name for table, name in writes if table.replace(JOINT, ".") == change.table}
            if change.kind != "changed" and ROWS in columns:
                yield change
            elif change.kind == "changed" and columns & change.cells.keys():
                yield replace(change, cells={k: v for k, v in change.cells.items() if k in columns})

    def explain(self, changes: tuple[RowChange, ...], is_refused: bool) -> Part:
        infeasible = bool(self.run(self.programs["infeasible"]))
        is_possible = not (infeasible or is_refused)
        needs_evidence = not is_refused and (infeasible or self.info.answer_type)
        milestones = enumerate(self.probes.get("milestones", ()) if is_possible else ())
        return Part(
            task=self.name,
            goal=self.goal,
            infeasible=infeasible,
            infeasible_because=self.clauses("infeasible") if infeasible else (),
            expected=self.run(self.programs["answer_text"]) if is_possible else None,
            false_clauses=self.clauses("success") if is_possible else (),
            unseen_evidence=self.clauses("evidence") if needs_evidence else (),
            changes=tuple(self.own_changes(changes)),
            missed_milestones=tuple(
                name for i, name in milestones if name and not self.met >> i & 1
            ),
        )


class Explainer:
    def __init__(self, episodes: Episodes, id: int) -> None:
        self.episodes, self.slots = episodes, episodes.one(id)
        self.site, block = episodes.contents(self.slots.item())
        self.image, self.episode = self.site.image, Episode(block.data, 0)
        self.memory = Memory([self.image.arrays["heap"], block])
        self.spelling = Spelling(Tables(self.image, block))
        states: list[Episode | parts.Part] = [*episodes.parts_of(self.slots.item())] or [
            self.episode
        ]
        self.tasks = [TaskExplainer(self, number, state) for number, state in enumerate(states)]

    def changes(self) -> tuple[tuple[RowChange, ...], tuple[RowChange, ...]]:
        """Every row that differs from the start, and those of them that are out of scope."""
        tables, every, forbidden = self.spelling.tables, [], []
        audit = self.episodes.audit(self.slots)[0] if self.tasks[0].probes else ()
        masks = {offset: mask for (_, offset), mask in audit}
        for table in tables.names:
            for change in tables.changes(table):
                every.append(self.spelling.change(table, change))
                if change.offset in masks:
                    forbidden.append(self.spelling.change(table, change, masks[change.offset]))
        return tuple(every), tuple(forbidden)

    def reading(self, message: str) -> tuple[str, str | None]:
        """Why the message was read as it was, and the value that it gives."""
        claim, last = self.episode.claim, self.tasks[-1]
        if claim == Claim.VALUE and message == last.run(last.programs["answer_text"]):
            return "It is the value alone.", message
        context = self.site.reader.context(last.task, last.goal, last.run(last.programs["context"]))
        length = self.episode.parts
        readings = (claims.read_report(message, length, context, way) for way in (False, True))
        read = next((read for read in readings if read.stance == claim), None)
        if read is None:
            return "", None
        return read.reason, claims.shown(read, context) if claim == Claim.VALUE else None

    def explain(self) -> Explanation:
        episode = self.episode
        message = self.memory.read(episode.last_message) if episode.claim else None
        reading, given = ("", None) if message is None else self.reading(message)
        changes, out_of_scope = self.changes()
        each = tuple(task.explain(changes, bool(episode.refused)) for task in self.tasks)
        return Explanation(
            task=f"{self.image.name}/{LINK.join(task.info.name for task in self.tasks)}",
            seed=episode.seed,
            goal=self.memory.read(episode.goal),
            success=bool(episode.success),
            end_reason=END_REASONS[End(episode.end)],
            cause=CAUSE_NAMES[episode.cause],
            infeasible=each[-1].infeasible,
            infeasible_because=each[-1].infeasible_because,
            refused=bool(episode.refused),
            message=message,
            claim=CLAIM_NAMES[episode.claim],
            reading=reading,
            given=given,
            expected=each[-1].expected,
            false_clauses=tuple(clause for part in each for clause in part.false_clauses),
            unseen_evidence=tuple(clause for part in each for clause in part.unseen_evidence),
            changes=changes,
            out_of_scope=out_of_scope,
            missed_milestones=tuple(name for part in each for name in part.missed_milestones),
            last_error=self.memory.read(episode.error),
            parts=each if episode.parts else (),
        )
