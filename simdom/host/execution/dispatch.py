"""Running a command over a batch: its rows split by pack, and then among threads."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simdom.compiler.image import Image
from simdom.engine.codes import Command, Question
from simdom.engine.rewards.scoring import UNCAPPED
from simdom.engine.state import machine
from simdom.engine.state.machine import Result, View
from simdom.host.execution.block_store import BlockStore
from simdom.host.execution.callbacks import Callbacks
from simdom.host.execution.columns import TEXT_COLUMNS, Columns
from simdom.host.execution.threads import Threads, shares_of
from simdom.host.execution.worker import Job, Worker
from simdom.host.guardrails.drift import DriftRule
from simdom.host.guardrails.rules import TaskRules
from simdom.host.images import Additions, with_all_views, with_rules
from simdom.host.messages import MessageReader
from simdom.views import marks_of
from simdom.views.catalog import CATALOG, STANDING, harness_views

if TYPE_CHECKING:
    from simdom.pack.guardrails import Guardrails
    from simdom.pack.settings import Rewards

WORTH_GROUPING = 128  # rows
INSPECTOR = -1  # in place of a thread: the worker that draws one episode in any view
LATE_VIEWS = {name: number for number, name in enumerate(CATALOG) if name not in STANDING}


class Options(NamedTuple):
    """A simulator's, for all of its packs."""

    view: str
    dialect: str
    max_steps: int | None
    max_chars: int | None
    max_actions: int
    threads: int
    variety: bool | None = None
    clutter: float = 0.0
    glitches: float = 0.0
    hold_out: tuple[str, ...] = ()

    @property
    def marks_window(self) -> bool:
        """Whether `max_chars` decides which lines are `visible`, in place of cutting the page."""
        return bool(self.max_chars) and "visible" in marks_of(self.view)

    @property
    def additions(self) -> Additions:
        extras = round(max(self.clutter, self.glitches) * machine.WHOLE) > 0
        return Additions(
            extras, bool(self.variety), self.view in LATE_VIEWS, harness_views(self.view)
        )


@dataclass
class Site:
    """A pack as one simulator runs it."""

    image: Image
    rewards: "Rewards"
    given: "Guardrails"  # the user's layer, which goes over the pack's and each task's
    in_mix: bool = False  # with packs that have other hosts or files
    extras: bool = False  # whether its episodes have clutter or glitches
    designs: bool = False  # whether it needs them, even if its pack does not ask
    harness_views: tuple[str, ...] = ()  # in place of its image's

    def __post_init__(self) -> None:
        self.image = with_rules(
            self.image, self.given, self.extras, self.designs, self.harness_views
        )
        self.harness_views = tuple(self.image.settings["harness_views"])
        self.task_rules = TaskRules(self.image, self.given, self.in_mix)
        self.reader = MessageReader(self.image)
        self.drift_rule = DriftRule(self.task_rules, self.given)

    @cached_property
    def image_with_all_views(self) -> Image:
        return with_all_views(self.image)

    @property
    def guardrails(self) -> "Guardrails":
        """Those of a task that declares none of its own."""
        return self.task_rules.tasks[0]

    @property
    def allowed_hosts(self) -> list[str]:
        return self.task_rules.allowed()

    def settings(self, given: Options) -> dict[str, np.ndarray]:
        options = np.zeros(1, machine.Options.dtype)
        figures = dict(self.rewards, max_steps=given.max_steps or 0, max_chars=given.max_chars or 0)
        figures["marks_window"] = given.marks_window
        figures["types_keys"] = given.dialect == "webarena"
        figures["has_refs"] = given.view == "aria"
        figures["keeps_tab"] = given.dialect == "playwright"
        figures["has_text_ids"] = given.view == "webarena"
        if figures["penalty_cap"] is None:
            figures["penalty_cap"] = 2 * UNCAPPED
        own_cap = "penalty_cap" in self.rewards.model_fields_set
        for name, value in (figures | {"own_cap": own_cap}).items():
            options[name] = value
        return {"options": options, **self.task_rules.arrays(), **self.drift_rule.arrays()}


class Dispatcher:
    def __init__(self, sites: list[Site], slots: int, options: Options) -> None:
        self.sites, self.options, self.threads = sites, options, Threads(options.threads)
        self.blocks = BlockStore(slots)
        self.pack_of = np.full(slots, -1, np.int32)
        self.workers: dict[tuple[int, int], Worker] = {}

    def worker(self, thread: int, pack: int) -> Worker:
        if (thread, pack) not in self.workers:
            site = self.sites[pack]
            callbacks = Callbacks(
                site.image, site.task_rules, site.drift_rule, site.reader, self.options.dialect
            )
            settings = site.settings(self.options)
            is_enough = thread != INSPECTOR and self.options.view not in LATE_VIEWS
            image = site.image if is_enough else site.image_with_all_views
            self.workers[thread, pack] = Worker(image, self.blocks, callbacks, settings)
        return self.workers[thread, pack]

    def callback_counts(self) -> Counter[str]:
        """How often kernels have called back into Python, by the name of the Question."""
        counts = [worker.callbacks.counts for worker in self.workers.values()]
        return +Counter({each.name.lower(): sum(own[each] for own in counts) for each in Question})

    def vacant_words(self) -> int:
        return sum(worker.space.vacant_words for worker in self.workers.values())

    def grouped(self, job: Job, ids: np.ndarray) -> np.ndarray:
        """The rows, with those on one page side by side, so that its code stays in the cache."""
        if len(ids) < WORTH_GROUPING:
            return np.arange(len(ids))
        is_reset = job.command == Command.RESET
        groups = (
            job.columns["starts"]["task"] if is_reset else self.blocks.allocations["group"][ids]
        )
        return groups.astype(np.uint16).argsort(kind="stable")  # which is a radix sort

    def share_out(self, job: Job, rows: np.ndarray, packs: np.ndarray) -> list[list[Worker]]:
        """Give the rows to workers. Gives those of each thread."""
        by_pack = {0: rows}
        if len(self.sites) > 1:
            by_pack = {pack: rows[packs[rows] == pack] for pack in np.unique(packs).tolist()}
        threads = self.threads.wanted(len(rows))
        workers: list[list[Worker]] = [[] for _ in range(threads)]
        for pack, own in by_pack.items():
            shares = shares_of(len(own), threads) if threads > 1 else None
            for thread in range(threads):
                workers[thread].append(self.worker(thread, pack).take(job, own, shares, thread))
        return workers

    def run(
        self, command: int, view: int, ids: np.ndarray, source: int = 0, **columns: np.ndarray
    ) -> Columns:
        count = len(ids)
        if command == Command.RESET and self.blocks.are_wasteful(count, self.vacant_words):
            for worker in self.workers.values():
                worker.forget_chunks()
            self.blocks.repack()
        columns["ids"] = ids
        columns["results"] = results = np.empty(count, Result.dtype)
        columns["views"] = views = np.empty((count, TEXT_COLUMNS, View.words), np.int64)
        job, packs = Job(command, view, columns, source), self.pack_of[ids]
        if command == Command.INSPECT and view in LATE_VIEWS.values():
            self.worker(INSPECTOR, packs.item()).take(job, np.arange(1), None, 0).run()
        elif count:
            self.threads.each(_work, self.share_out(job, self.grouped(job, ids), packs))
        return Columns(ids, packs, results, views, job.outputs, job.probed)


def _work(workers: list[Worker]) -> None:
    for worker in workers:
        worker.run()
