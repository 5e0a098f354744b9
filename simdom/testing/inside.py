"""What a checker knows and a policy must not. Nothing else here goes below the public surface."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from simdom.compiler.unit import tab_word
from simdom.engine.browser.elements import Trait
from simdom.engine.browser.page import FIRST, Instance
from simdom.engine.codes import Builtin, Inner
from simdom.engine.state import image
from simdom.engine.state.machine import Episode
from simdom.host.browser.frames import frames_of
from simdom.host.browser.names import Named, read_names
from simdom.pack.built import from_bytes
from simdom.simulation import expert
from simdom.simulator import Simulator
from simdom.step import Step

Row = tuple[str, int]  # a table, and a position in it
Cells = dict[str, Any]


class Changes(NamedTuple):
    """How tables differ from the end of the setup. An added row has no `before`."""

    before: dict[Row, Cells]
    after: dict[Row, Cells]
    session: Cells


class Variables(NamedTuple):
    """A task's. `rows` are those that `values` refer to."""

    values: Cells
    rows: dict[Row, Cells]


class Piece(NamedTuple):
    """A stretch of a page with no branch or loop in it. The pieces of one item share a `key`."""

    segment: int
    key: int
    ids: range


class Inside:
    """The inside of a simulator that has one pack and one thread."""

    def __init__(self, sim: Simulator) -> None:
        self._episodes = sim._episodes
        self.site = sim.sites[0]
        self.image = self.site.image
        self.probes = self.image.probes
        self.tables: dict[str, dict[str, list[str]]] = self.probes["tables"]
        self._handlers = self.image.arrays["handlers"].view(image.Handler.dtype)
        self._tasks = self.image.arrays["tasks"].view(image.Task.dtype)
        self._id_counts = self.image.arrays["segments"].view(image.Segment.dtype)["ids"].tolist()
        sizes = self.image.arrays["tables"].view(image.Table.dtype)["rows"].tolist()
        self._sizes = dict(zip(self.tables, sizes, strict=True))
        self._has_frames = (
            self.image.arrays["nodes"].view(image.Node.dtype)["traits"] & Trait.FRAME
        ).any()
        self.framed: set[int] = set()  # the routes that frames have shown in traced steps
        self._numbers = {f"{self.image.name}/{t.name}": n for n, t in enumerate(self.image.tasks)}

    @cached_property
    def undoable(self) -> set[str]:
        """The tables that say with `undone` which of their rows the site has taken back."""
        tables = from_bytes(self.image.built).site.tables
        return {name for name, table in tables.items() if table.undone}

    def make_expert_tireless(self) -> None:
        """Have the expert follow its rules even when the task is done. Call it before any reset."""
        tasks = self._tasks.copy()
        tasks["success"] = tasks["evidence"] = self.probes["never"]
        self.image.arrays["tasks"] = tasks.view(np.uint8)

    def facts(self, task: str) -> dict[str, Any]:
        return self.probes["tasks"][task.partition("/")[2]]

    def answer_type(self, task: str) -> str:
        """Such as "money" or "set text"; "" if the task is no question."""
        return self.image.tasks[self._numbers[task]].answer_type

    def program(self, task: str, name: str) -> int:
        """One of a task's programs, or 0 if it has none."""
        return int(self._tasks[self._numbers[task]][name])

    def run(self, programs: int | Sequence[int], ids: Sequence[int]) -> list[Any]:
        """The value of a program in each episode, or None after a fault."""
        pcs = np.broadcast_to(np.asarray(programs, np.int64), len(ids)).copy()
        return self._episodes.probe(np.asarray(ids, np.int64), pcs)

    def ask(self, task: str, name: str, ids: Sequence[int]) -> list[Any]:
        return self.run(self.program(task, name), ids)

    def words(self, name: str, ids: Sequence[int]) -> list[int]:
        """A field of each episode's record, such as `digest`, the hash of its tables."""
        offset, contents = Episode.fields[name][1] // 8, self._episodes.contents
        return [int(contents(slot)[1][offset]) for slot in ids]

    def milestones(self, ids: Sequence[int]) -> list[int]:
        """The mask of those that each episode has been paid. A chain's parts have 64 bits each."""
        chains = ([part.paid % 2**64 for part in self._episodes.parts_of(id)] for id in ids)
        return [
            sum(paid << 64 * number for number, paid in enumerate(parts)) if parts else own
            for parts, own in zip(chains, self.words("paid", ids), strict=True)
        ]

    def advice_without(self, id: int, parts: int) -> str:
        """The expert's reply in a chain, if it passes over the parts in this mask."""
        return expert.replies(self._episodes.advice(np.array([id]), parts), "auto")[0]

    def broken_invariants(self, ids: Sequence[int]) -> list[int]:
        """For each episode, the number of an invariant that is false, or 0; -1 if one faults."""
        if not self.probes["invariants"]:
            return [0] * len(ids)
        return [-1 if n is None else n for n in self.run(self.probes["invariant"], ids)]

    def explain(self, mark: str | int) -> tuple[str, str, str]:
        """The kind, message and place of a step's fault, or of a broken invariant's number."""
        if isinstance(mark, str):
            place, _, cause = mark.rpartition(": ")
            return "site_fault", f"the pack's code fails here: {cause}", place
        name, place = self.probes["invariants"][max(mark - 1, 0)]
        message = f"{name} does not hold" if mark > 0 else "this or a later invariant faults"
        return "broken_invariant", message, place

    def trace(self, step: Step) -> tuple[list[int], list[int], list[int]]:
        """Each row's route, its transition or -1, and the risk of what it wrote."""
        results = step._columns.results
        for slot in step.ids if self._has_frames else ():
            self.framed |= {f.document.route for f in frames_of(*self._episodes.contents(slot))}
        transitions = np.append(self._handlers["transition"], -1)[results["handler"]]
        return results["route"].tolist(), transitions.tolist(), results["risk"].tolist()

    def interrupted(self, step: Step) -> list[bool]:
        """Whether each row shows a glitch's page, or waits for late content."""
        shown = step._columns.results["route"] == Builtin.GLITCH
        if self.site.extras:
            late, contents = tab_word("late"), self._episodes.contents
            shown |= np.array([contents(slot)[1][late] for slot in step.ids], bool)
        return shown.tolist()

    def has_faults(self, step: Step) -> bool:
        return bool(step._columns.results["fault"].any())

    def outline(self, id: int) -> str:
        return self._episodes.inspect(id, Inner.OUTLINE)

    def names(self, id: int) -> list[Named]:
        return read_names(self._episodes.inspect(id, Inner.NAMES))

    def pieces(self, id: int) -> list[Piece]:
        """The parts of an episode's page that hold elements, in order, without its clutter."""
        block = self._episodes.contents(id)[1]
        page = block[block[Episode.fields["size"][1] // 8] :]
        halves, words = page.view(np.int32).data, page.data
        segment_at, next_at, base_at, key_at = (
            Instance.fields[name][1] // 4 for name in ("segment", "next", "base", "key")
        )
        found, offset = [], FIRST
        while offset:
            segment, base = halves[2 * offset + segment_at], halves[2 * offset + base_at]
            if segment < self.probes["page_segments"] and (count := self._id_counts[segment]):
                found.append(Piece(segment, words[offset + key_at // 2], range(base, base + count)))
            offset = halves[2 * offset + next_at]
        return found

    def is_added(self, row: Row) -> bool:
        """Whether a row is not one of the pack's data, but was inserted in this episode."""
        return row[1] > self._sizes[row[0]]

    def changes(self, ids: Sequence[int]) -> list[Changes]:
        session = self.probes["session"]
        values = self.run(session["values"], ids)
        found = [Changes({}, {}, dict(zip(session["shapes"], own, strict=True))) for own in values]
        for changes, tables in zip(found, self.run(self.probes["changes"], ids), strict=True):
            for table, (before, after) in zip(self.tables, tables, strict=True):
                changes.before.update(self._rows(table, before))
                changes.after.update(self._rows(table, after))
        return found

    def values(self, task: str, ids: Sequence[int]) -> list[list[Any]]:
        return self.run(self.facts(task)["variables"]["values"], ids)

    def variables(self, task: str, ids: Sequence[int]) -> list[Variables]:
        probes, found = self.facts(task)["variables"], []
        for values, rows in zip(self.values(task, ids), self.run(probes["rows"], ids), strict=True):
            found.append(Variables(dict(zip(probes["shapes"], values, strict=True)), {}))
            for (_, table), own in zip(probes["shapes"].values(), rows or (), strict=False):
                found[-1].rows.update(self._rows(table, own))
        return found

    def _rows(self, table: str, rows: list[list[Any]]) -> dict[Row, Cells]:
        return {
            (table, row): dict(zip(self.tables[table], cells, strict=True)) for row, *cells in rows
        }
