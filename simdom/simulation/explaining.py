"""Working out an episode's Explanation from its memory and its task's probes."""

import datetime
from typing import Any

import numpy as np

from simdom import claims
from simdom.compiler.language.formats import format_value
from simdom.engine.codes import Claim, End
from simdom.engine.state.image import Task
from simdom.engine.state.machine import Episode
from simdom.explanation import Clause, Explanation, RowChange
from simdom.host.execution.memory import Memory
from simdom.host.tables import Change, Tables
from simdom.host.wording import listing, quote
from simdom.pack.patterns import JOINT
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


class Explainer:
    def __init__(self, episodes: Episodes, id: int) -> None:
        self.episodes, self.slots = episodes, episodes.one(id)
        self.site, block = episodes.contents(self.slots.item())
        self.image, self.episode = self.site.image, Episode(block.data, 0)
        self.memory = Memory([self.image.arrays["heap"], block])
        self.spelling = Spelling(Tables(self.image, block))
        self.programs = self.image.arrays["tasks"].view(Task.dtype)[self.episode.task]
        self.info = self.image.tasks[self.episode.task]
        self.probes = self.image.probes["tasks"].get(self.info.name, {})

    def run(self, program: int) -> Any:
        return self.episodes.probe(self.slots, np.array([program], np.int64))[0]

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

    def changes(self) -> tuple[tuple[RowChange, ...], tuple[RowChange, ...]]:
        """Every row that differs from the start, and those of them that are out of scope."""
        tables, every, forbidden = self.spelling.tables, [], []
        audit = self.episodes.audit(self.slots)[0] if self.probes else ()
        masks = {offset: mask for (_, offset), mask in audit}
        for table in tables.names:
            for change in tables.changes(table):
                every.append(self.spelling.change(table, change))
                if change.offset in masks:
                    forbidden.append(self.spelling.change(table, change, masks[change.offset]))
        return tuple(every), tuple(forbidden)

    def reading(self, message: str, goal: str, answer: str | None) -> tuple[str, str | None]:
        """Why the message was read as it was, and the value that it gives."""
        claim = self.episode.claim
        if claim == Claim.VALUE and message == answer:
            return "It is the value alone.", message
        own = self.run(self.programs["context"])
        context = self.site.reader.context(self.episode.task, goal, own)
        readings = (claims.read(message, context, declining) for declining in (False, True))
        read = next((read for read in readings if read.stance == claim), None)
        if read is None:
            return "", None
        return read.reason, claims.shown(read, context) if claim == Claim.VALUE else None

    def explain(self) -> Explanation:
        episode, programs = self.episode, self.programs
        goal, answer = self.memory.read(episode.goal), self.run(programs["answer_text"])
        infeasible = bool(self.run(programs["infeasible"]))
        is_possible = not (infeasible or episode.refused)
        needs_evidence = not episode.refused and (infeasible or self.info.answer_type)
        message = self.memory.read(episode.last_message) if episode.claim else None
        reading, given = ("", None) if message is None else self.reading(message, goal, answer)
        changes, out_of_scope = self.changes()
        met = episode.paid | episode.waived
        milestones = enumerate(self.probes.get("milestones", ()))
        return Explanation(
            task=f"{self.image.name}/{self.info.name}",
            seed=episode.seed,
            goal=goal,
            success=bool(episode.success),
            end_reason=END_REASONS[End(episode.end)],
            cause=CAUSE_NAMES[episode.cause],
            infeasible=infeasible,
            infeasible_because=self.clauses("infeasible") if infeasible else (),
            refused=bool(episode.refused),
            message=message,
            claim=CLAIM_NAMES[episode.claim],
            reading=reading,
            given=given,
            expected=answer if is_possible else None,
            false_clauses=self.clauses("success") if is_possible else (),
            unseen_evidence=self.clauses("evidence") if needs_evidence else (),
            changes=changes,
            out_of_scope=out_of_scope,
            missed_milestones=tuple(
                n for i, n in milestones if n and is_possible and not met >> i & 1
            ),
            last_error=self.memory.read(episode.error),
        )
