"""A chain as it is stored, by names that outlast an image, and as the engine takes it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from simdom.compiler.image import Image
from simdom.engine.chains.parts import HEADER, LINK_PIN, USER_PIN, Part, Pin
from simdom.engine.state.image import Site, Table, Task
from simdom.engine.state.machine import Episode
from simdom.engine.state.values import NONE

DEEPEST_PATH = 2  # columns after the variable
LEAST_PATIENCE, PATIENCE_A_ROW = 1500, 12  # draws of a pinned variable


class PlannedPart(NamedTuple):
    """`user` and `link` are paths, such as `order.user`, or empty."""

    task: str
    draw: int = 0  # which of the seed's draws of the template it is
    user: str = ""  # to the row of the chain's user
    link: str = ""  # to the value that is the answer of the part before


Plan = tuple[PlannedPart, ...]  # empty for an episode of one template


class PlanCodec:
    """Writes the plans of one image's chains for the engine, and reads them from episodes."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.site = Site(image.arrays["site"].view(np.int64).data, 0)
        self.tasks = image.arrays["tasks"].view(Task.dtype)
        self.numbers = {info.name: number for number, info in enumerate(image.tasks)}
        self.shapes: dict[str, dict[str, list]] = image.probes["columns"]
        sizes = image.arrays["tables"].view(Table.dtype)["rows"].tolist()
        self.rows = dict(zip(self.shapes, sizes, strict=True))
        self.columns = [(table, column) for table in self.shapes for column in self.shapes[table]]
        self.guarded_words = len(self.shapes) + self.site.template_variables
        self.guarded_words -= self.site.page_variables
        self._header = cache(self._new_header)

    def variables(self, task: str) -> dict[str, list]:
        """Each one's word and shape."""
        return self.image.probes["tasks"][task]["words"]

    def follow(self, task: str, path: str) -> tuple[list[tuple[str, str]], list] | None:
        """The tables and columns on a path, and the shape at its end, if the template has it."""
        root, *names = path.split(".")
        if root not in self.variables(task) or len(names) > DEEPEST_PATH:
            return None
        columns, shape = [], self.variables(task)[root][1]
        for name in names:
            if shape[0] != "row" or name not in self.shapes[shape[1]]:
                return None
            columns.append((shape[1], name))
            shape = self.shapes[shape[1]][name]
        return columns, shape

    def has_own_rules(self, task: str) -> bool:
        """Whether it brings guardrails of its own, or a user who answers questions."""
        number = self.numbers[task]
        is_layered = task in self.image.settings["task_guardrails"]
        talks = self.tasks["says"][number] or self.tasks["grants"][number]
        return is_layered or bool(talks) or self.image.tasks[number].asks

    def lead_of(self, plan: Plan) -> int:
        return next((n for n, part in enumerate(plan) if self.has_own_rules(part.task)), 0)

    def _write_pin(self, pin: Pin, task: str, path: str) -> None:
        if not (followed := self.follow(task, path)):
            raise ValueError(f"{self.image.name}/{task} has no {path!r}; use the pack as it was")
        (columns, end), (word, shape) = followed, self.variables(task)[path.partition(".")[0]]
        pin.variable = word - self.site.template_variables + 1
        pin.first, pin.second = [*map(self.columns.index, columns), -1, -1][:2]
        # A value is shared by the rows that refer to it, so the last table on the path decides.
        table = end[1] or (columns[-1][0] if columns else shape[1])
        pin.patience = max(PATIENCE_A_ROW * self.rows.get(table, 0), LEAST_PATIENCE)

    def _new_header(self, task: str, user: str, link: str) -> np.ndarray:
        words = np.zeros(HEADER, np.int64)
        part = Part(words.data, 0)
        part.task, part.answer = self.numbers[task], NONE
        for offset, path in ((USER_PIN, user), (LINK_PIN, link)):
            if path:
                self._write_pin(Pin(words.data, offset), task, path)
        return words

    def words(self, plan: Plan, guarded: np.ndarray | None = None) -> np.ndarray:
        """`guarded` has a row for each part, of what its setup must leave as it is."""
        words = np.zeros((len(plan), HEADER + self.guarded_words), np.int64)
        words[:, :HEADER] = [self._header(part.task, part.user, part.link) for part in plan]
        words[:, Part.fields["draw"][1] // 8] = [part.draw for part in plan]
        if guarded is not None:
            words[:, HEADER:] = guarded
        return words.ravel()

    def place_of(self, block: np.ndarray, number: int) -> int:
        size = HEADER + self.site.table_states - self.site.template_variables
        return Episode(block.data, 0).first_part + number * size

    def word_of(self, block: np.ndarray, number: int, word: int) -> int:
        """The value of a part's variable, as it was last left."""
        start = self.place_of(block, number) + HEADER - self.site.template_variables
        return int(block[start + word])

    def parts(self, block: np.ndarray) -> list[Part]:
        """A copy of each part's record, with the milestones of the one that is entered."""
        episode = Episode(block.data, 0)
        places = (self.place_of(block, number) for number in range(episode.parts))
        parts = [Part(block[place : place + Part.words].copy().data, 0) for place in places]
        for part in parts[episode.part :][:1]:
            part.paid, part.waived = episode.paid, episode.waived
        return parts

    def _path(self, task: str, pin: Pin) -> str:
        word = pin.variable - 1 + self.site.template_variables
        roots = [name for name, (own, _) in self.variables(task).items() if own == word]
        names = [self.columns[column][1] for column in (pin.first, pin.second) if column >= 0]
        return ".".join(roots + names) if pin.variable else ""

    def read(self, block: np.ndarray) -> Plan:
        plan = []
        for number in range(Episode(block.data, 0).parts):
            part = Part(block.data, place := self.place_of(block, number))
            task = self.image.tasks[part.task].name
            pins = (Pin(block.data, place + offset) for offset in (USER_PIN, LINK_PIN))
            plan.append(PlannedPart(task, part.draw, *(self._path(task, pin) for pin in pins)))
        return tuple(plan)
