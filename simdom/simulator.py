"""Many episodes, stepped together."""

import operator
import os
import threading
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from simdom import actions, expert, views
from simdom.catalog import (
    EVALUATION_SEEDS,
    EXPLORE,
    SEEDS_A_SPLIT,
    Catalog,
    TaskName,
    split_named,
    splits_of,
)
from simdom.engine.batch import engine
from simdom.engine.codes import Command, Fault, Inner, Split
from simdom.engine.machine import Start, Text
from simdom.engine.window import SMALLEST_WINDOW
from simdom.host.crew import Columns, Crew, Site
from simdom.host.images import open_image
from simdom.host.worker import EngineFault
from simdom.pack.problems import suggest
from simdom.pack.settings import Guardrails, Rewards, read_guardrails, read_rewards
from simdom.step import Step, Texts, describe

if TYPE_CHECKING:
    from simdom.host.outline import AvailableAction

Pack = str | os.PathLike[str] | bytes
Ids = int | Iterable[int] | np.ndarray

INSTANCES = 20  # of each template, in each split
ROLE = (
    "You are using a web browser to carry out a user's goal. Change nothing that the goal does not "
    "ask for. When it is done, stop; if it asks a question, stop with the answer alone."
)


def whole(name: str, value: Any, least: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, int | np.integer)
        or not least <= value < 2**62
    ):
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}")
    return int(value)


def as_seeds(seeds: Ids) -> np.ndarray:
    """Seeds are taken modulo 2**64."""
    if isinstance(seeds, np.ndarray) and seeds.ndim == 1 and seeds.dtype.kind in "iu":
        return seeds.astype(np.int64)
    listed = seeds if isinstance(seeds, Iterable) else [seeds]
    return np.array([operator.index(seed) % 2**64 for seed in listed], np.uint64).view(np.int64)


class Simulator:
    """A batch of `size` episodes over one or more site packs.

    `packs` is a shipped name, a pack folder, a built pack, or a list of them. `guardrails` (a
    mapping or a YAML file) and `rewards` (a mapping) are laid over each pack's own. A reply may
    hold up to `max_actions` actions, which succeed or fail together.
    """

    def __init__(
        self,
        packs: Pack | Iterable[Pack],
        size: int,
        *,
        view: str = "axtree",
        dialect: str = "auto",
        guardrails: Guardrails | Mapping[str, Any] | str | os.PathLike[str] | None = None,
        max_steps: int | None = None,
        max_chars: int | None = None,
        threads: int | None = None,
        rewards: Rewards | Mapping[str, Any] | None = None,
        max_actions: int = 1,
    ) -> None:
        views.check_view(view)
        self.size, self.view, self.dialect = whole("size", size, 1), view, dialect
        self.max_steps = None if max_steps is None else whole("max_steps", max_steps, 1)
        self.max_chars = (
            None if max_chars is None else whole("max_chars", max_chars, SMALLEST_WINDOW)
        )
        self.threads = whole("threads", available_cores() if threads is None else threads, 1)
        self._parser = actions.Parser(dialect, max_actions)
        given = [packs] if isinstance(packs, str | os.PathLike | bytes) else list(packs)
        images = [open_image(pack) for pack in given]
        if not images or len({image.name for image in images}) < len(images):
            raise ValueError("give one or more packs, each with a name of its own")
        sites = [
            Site(
                image,
                read_rewards(rewards, Rewards.model_validate(image.settings["rewards"])),
                read_guardrails(
                    guardrails, Guardrails.model_validate(image.settings["guardrails"])
                ),
            )
            for image in images
        ]
        self._start(sites)

    def _start(self, sites: list[Site]) -> None:
        # Each episode has a second slot, where a replay can fail without harming it.
        limits = self.max_steps, self.max_chars
        self._crew = Crew(sites, 2 * self.size, self.threads, self.dialect, limits)
        self.tasks = Catalog([site.image for site in sites])
        self._view = len(Inner) + views.VIEWS.index(self.view)
        self._everyone = np.arange(self.size)
        self._in_split: dict[tuple[str, int], bool] = {}
        self._lock = threading.RLock()
        engine.prepare()

    @property
    def prompt(self) -> str:
        """The system prompt for this view and dialect."""
        sites = self._crew.sites
        hosts = sorted(
            {h for s in sites if s.guardrails.hosts.response != "off" for h in s.allowed_hosts}
        )
        stay = f" Stay on {', '.join(hosts)}." if hosts else ""
        cut = " A long page is cut; scroll to see the rest." if self.max_chars else ""
        taught = actions.prompt(self.dialect, self._parser.max_actions)
        return f"{ROLE}{stay}\n{views.PROMPTS[self.view]}{cut}\n\n{taught}"

    def instances(self, split: str = "test", count: int = INSTANCES) -> list[tuple[TaskName, int]]:
        """`count` (task, seed) pairs for each template in a split. The seeds imply the split."""
        number = split_named(split)
        first = EVALUATION_SEEDS + number * SEEDS_A_SPLIT
        seeds = range(first, first + min(whole("count", count, 0), SEEDS_A_SPLIT))
        return [(name, seed) for name in self.tasks if self._is_in(name, number) for seed in seeds]

    def reset(
        self,
        seeds: Ids,
        *,
        task: str | Sequence[str] | None = None,
        split: str = "train",
        state: str | None = None,
        ids: Ids | None = None,
        tags: str | Collection[str] | None = None,
        difficulty: int | Collection[int] | None = None,
        weights: Mapping[str, float] | None = None,
    ) -> Step:
        """Start an episode for each seed. Without `task`, the seed draws one of the templates that
        have all of `tags` and one of the difficulties, by the pack's weights or those given.
        """
        numbers, starts = self._ids(ids, started=False), as_seeds(seeds)
        if len(starts) != len(numbers):
            raise ValueError(
                f"{len(starts)} seeds for {len(numbers)} episodes; give one each, or give ids"
            )
        splits = splits_of(starts, split)
        with self._lock:
            if task is None and not len(self.tasks):
                task = EXPLORE
            if task is None:
                chosen = self.tasks.select(tags, difficulty, weights)
                chosen = {
                    n: w for n, w in chosen.items() if state is None or state in self._states(n)
                } or chosen
                places = self.tasks.draw(starts, splits, chosen, self._is_in)
            elif tags or difficulty or weights:
                raise ValueError(
                    "tags, difficulty and weights choose a task; give them or `task`, not both"
                )
            else:
                places = self._places(task, starts, state)
            return Step(self._begin(numbers, starts, places, splits, state), self.tasks)

    def step(self, replies: Sequence[str], ids: Ids | None = None) -> Step:
        """Give each episode its model's raw reply. An ended or paused one is left as it is."""
        parsed = self._parser.parse(replies)
        with self._lock:
            numbers = self._ids(ids)
            if len(parsed.starts) - 1 != len(numbers):
                raise ValueError(
                    f"{len(parsed.starts) - 1} replies for {len(numbers)} episodes; give one each"
                )
            return Step(self._play(numbers, parsed), self.tasks, parsed)

    def end(self, ids: Ids | None = None) -> Step:
        """Cut episodes short. They are truncated, and paid nothing."""
        return self._command(Command.END, ids)

    def decide(self, ids: Ids | None, approve: bool) -> Step:
        """Let the actions that paused these episodes happen, or block them."""
        if not isinstance(approve, bool | np.bool_):
            raise TypeError("approve is True or False; call once for each decision")
        return self._command(Command.APPROVE if approve else Command.REFUSE, ids)

    def fork(self, source: int, targets: Ids) -> Step:
        """Make each target a copy of the source episode."""
        with self._lock:
            (origin,), numbers = self._ids(source), self._ids(targets, started=False)
            self._crew.pack_of[numbers] = self._crew.pack_of[origin]
            return Step(self._crew.run(Command.FORK, self._view, numbers, int(origin)), self.tasks)

    def expert(self, ids: Ids | None = None) -> list[str]:
        """The next right reply for each episode, or one that does nothing where there is none."""
        with self._lock:
            columns = self._crew.run(Command.EXPERT, self._view, self._ids(ids))
        return expert.replies(columns, self.dialect)

    def available_actions(self, id: int) -> list["AvailableAction"]:
        """The verb, element id, stable selector and description of each thing that the page offers."""
        from simdom.host.outline import available_actions

        with self._lock:
            return available_actions(
                self._inspect(id, Inner.OUTLINE), self._inspect(id, Inner.NAMES)
            )

    def page(self, id: int, view: str = "html") -> str:
        """An episode's whole page in any view. Nothing counts as seen by it."""
        views.check_view(view)
        with self._lock:
            return self._inspect(id, len(Inner) + views.VIEWS.index(view))

    def snapshot(self, ids: Ids | None = None) -> bytes:
        """Bytes that `restore` replays. Without `ids`, they hold every episode that has begun."""
        from simdom import replay

        with self._lock:
            begun = np.flatnonzero(self._crew.pack_of[: self.size] >= 0)
            return replay.snapshot(self, begun if ids is None else self._ids(ids))

    def restore(self, data: bytes, ids: Ids | None = None) -> Step:
        """Replay a snapshot into `ids`, or else into the ids that it was taken from."""
        from simdom import replay

        with self._lock:
            return replay.restore(self, data, ids)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds its packs, so it opens on a machine that lacks them."""
        kept = ("size", "view", "dialect", "max_steps", "max_chars", "threads", "_parser")
        sites = [
            (s.image.arrays["built"].tobytes(), s.rewards, s.guardrails) for s in self._crew.sites
        ]
        return {
            "options": {n: getattr(self, n) for n in kept},
            "sites": sites,
            "episodes": self.snapshot(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state["options"])
        self._start([Site(open_image(built), *settings) for built, *settings in state["sites"]])
        self.restore(state["episodes"])

    def __repr__(self) -> str:
        names = [image.name for image in self.tasks.images]
        return f"Simulator({names}, size={self.size}, view={self.view!r}, dialect={self.dialect!r})"

    def _ids(self, ids: Ids | None, started: bool = True) -> np.ndarray:
        numbers = self._everyone
        if ids is not None:
            numbers = np.array(
                ids if isinstance(ids, np.ndarray | int | np.integer) else list(ids), ndmin=1
            )
            if numbers.ndim != 1 or (len(numbers) and numbers.dtype.kind not in "iu"):
                raise TypeError("ids are whole numbers; for a mask, give np.flatnonzero(mask)")
            numbers = numbers.astype(np.int64, copy=False)
            ordered = np.sort(numbers) if len(numbers) > 1 else numbers
            if len(numbers) and not 0 <= ordered[0] <= ordered[-1] < self.size:
                raise ValueError(f"ids run from 0 to {self.size - 1}")
            if len(numbers) > 1 and (ordered[1:] == ordered[:-1]).any():
                raise ValueError("an id is given twice")
        if started and len(numbers) and (packs := self._crew.pack_of[numbers])[packs.argmin()] < 0:
            raise ValueError(f"episode {numbers[packs.argmin()]} has not begun; reset it first")
        return numbers

    def _states(self, name: TaskName) -> list[str]:
        return self.tasks.images[self.tasks.place_of(name)[0]].states

    def _places(
        self, task: str | Sequence[str], seeds: np.ndarray, state: str | None
    ) -> np.ndarray:
        """A bare `explore` over several packs lets the seed choose among them."""
        names = [task] * len(seeds) if isinstance(task, str) else list(task)
        if len(names) != len(seeds):
            raise ValueError(f"{len(names)} tasks for {len(seeds)} seeds; give one, or one each")
        known = {
            name: self.tasks.place_of(name) if name != EXPLORE else (-1, 0) for name in set(names)
        }
        places = np.array([known[name] for name in names], np.int64).reshape(-1, 2)
        packs = np.array(
            [p for p, image in enumerate(self.tasks.images) if state in (None, *image.states)]
            or [0]
        )
        places[:, 0] = np.where(places[:, 0] < 0, packs[seeds % len(packs)], places[:, 0])
        return places

    def _begin(
        self,
        ids: np.ndarray,
        seeds: np.ndarray,
        places: np.ndarray,
        splits: np.ndarray,
        state: str | None,
    ) -> Columns:
        starts, images = np.empty(len(ids), Start.dtype), self.tasks.images
        starts["task"], starts["seed"], starts["split"], starts["state"] = (
            places[:, 1],
            seeds,
            splits,
            -1,
        )
        for pack in np.unique(places[:, 0]) if state is not None else ():
            if state not in images[pack].states:
                advice = suggest(str(state), images[pack].states)
                raise ValueError(f"{images[pack].name} has no state {state!r}; {advice}")
            starts["state"][places[:, 0] == pack] = images[pack].states.index(state)
        self._crew.pack_of[ids] = places[:, 0]
        try:
            return self._crew.run(Command.RESET, self._view, ids, starts=starts)
        except BaseException as error:
            self._crew.pack_of[ids] = -1
            if not isinstance(error, EngineFault):
                raise
            row, fault, pc = error.args
            name, split = self.tasks.name_of(*places[row]), Split(splits[row]).name.lower()
            if fault == Fault.NO_DRAW_IN_THE_SPLIT:
                raise NoInstance(
                    f"{name} has no instance in the {split} split; try another"
                ) from None
            where = images[places[row, 0]].place_of(pc)
            raise ValueError(
                f"{where}: {describe(fault)}, so {name} cannot start with seed {seeds[row]}"
            ) from None

    def _is_in(self, name: TaskName, split: int) -> bool:
        """Whether a seed may draw this template for this split."""
        if name.held_out != (split == Split.UNSEEN):
            return False
        with self._lock:
            if (name, split) not in self._in_split:
                one = partial(np.full, 1, dtype=np.int64)
                try:
                    self._begin(
                        one(self.size),
                        one(0),
                        np.array([self.tasks.place_of(name)]),
                        one(split),
                        None,
                    )
                    self._in_split[name, split] = True
                except NoInstance:
                    self._in_split[name, split] = False
            return self._in_split[name, split]

    def _play(self, ids: np.ndarray, parsed: actions.Parsed) -> Columns:
        columns = {
            "actions": parsed.actions,
            "action_starts": parsed.starts,
            "replies": parsed.text,
        }
        return self._crew.run(Command.STEP, self._view, ids, 0, **columns)

    def _command(self, command: Command, ids: Ids | None) -> Step:
        with self._lock:
            return Step(self._crew.run(command, self._view, self._ids(ids)), self.tasks)

    def _inspect(self, id: int, view: int) -> str:
        return Texts.of(self._crew.run(Command.INSPECT, view, self._ids(id)), Text.OBSERVATION)[0]


class NoInstance(ValueError):
    """A template has no instance in a split."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
