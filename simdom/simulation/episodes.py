"""The slots that hold a simulator's episodes, and the engine's commands on them."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from simdom.actions import Parsed, Parser, SingleParser
from simdom.actions.packing import joined
from simdom.engine.batch import engine
from simdom.engine.chains.parts import Part
from simdom.engine.codes import Command, Fault, Split
from simdom.engine.state.machine import WHOLE, Episode, Start, Text
from simdom.host.execution.columns import Columns
from simdom.host.execution.dispatch import Dispatcher, Options, Site
from simdom.host.execution.single import SingleStepper, reply_columns
from simdom.host.execution.worker import EngineFault
from simdom.pack.problems import suggest
from simdom.simulation.arguments import Ids, as_ids
from simdom.simulation.catalog import Catalog, LeftOut, TaskName
from simdom.simulation.chain_plans import Plan, PlanCodec
from simdom.step import Step, describe
from simdom.views.catalog import CATALOG

SMALLEST_PIECE = 512  # replies; fewer do not pay for a thread's wake-up


class NoInstance(ValueError):
    """A template has no instance in a split."""


class Conditions(NamedTuple):
    """How an episode's site looks and misbehaves, as `Start` holds it."""

    variety: bool | None  # None leaves it to the pack
    clutter: int
    glitches: int


def _check_drawn(columns: Columns, plans: Sequence[Plan], seeds: np.ndarray) -> None:
    for plan, seed, finished in zip(
        plans, seeds, columns.results["finished"].tolist(), strict=True
    ):
        if finished < 0:
            name = plan[-1 - finished].task
            raise ValueError(f"{name} has no draw that fits its chain with seed {seed}")


class Episodes:
    """Slot `n` holds episode `n`. Slot `size + n` is its spare, where a trial harms nothing."""

    def __init__(
        self, sites: list[Site], size: int, options: Options, left_out: LeftOut | None = None
    ) -> None:
        self.sites, self.size, self.options = sites, size, options
        rates = (round(rate * WHOLE) for rate in (options.clutter, options.glitches))
        self.conditions = Conditions(options.variety, *rates)
        self.catalog = Catalog([site.image for site in sites], left_out, options.hold_out)
        self.all_sites = [*sites]  # and after them, other versions that restored episodes use
        self._dispatcher = Dispatcher(self.all_sites, 2 * size, options)
        self.views = (*CATALOG, *sites[0].harness_views)  # by their numbers
        self._view = self.views.index(options.view)
        self._everyone = np.arange(size)
        self._in_split: dict[tuple[str, int], bool] = {}
        self.parser = Parser(options.dialect, options.max_actions, options.view)
        self._pack_of = self._dispatcher.pack_of.data
        self._steppers: dict[int, SingleStepper] = {}
        self._codecs: dict[int, PlanCodec] = {}
        engine.prepare()

    def add_site(self, site: Site) -> int:
        """Make room for episodes of a pack that no reset draws from. Gives its number."""
        self.all_sites.append(site)
        self.catalog.add_image(site.image)
        return len(self.all_sites) - 1

    def codec(self, pack: int) -> PlanCodec:
        if pack not in self._codecs:
            self._codecs[pack] = PlanCodec(self.all_sites[pack].image)
        return self._codecs[pack]

    def plan_of(self, slot: int) -> Plan:
        block = self.contents(slot)[1]
        return self.codec(self._pack_of[slot]).read(block) if Episode(block.data, 0).parts else ()

    def parts_of(self, slot: int) -> list[Part]:
        block = self.contents(slot)[1]
        return self.codec(self._pack_of[slot]).parts(block) if Episode(block.data, 0).parts else []

    def slots(self, ids: Ids | None) -> np.ndarray:
        return self._everyone if ids is None else as_ids(ids, self.size)

    def begun(self, ids: Ids | None) -> np.ndarray:
        """The slots of episodes that must have been reset."""
        slots = self.slots(ids)
        packs = self._dispatcher.pack_of[slots]
        if len(slots) and packs[first := packs.argmin()] < 0:
            raise ValueError(f"episode {slots[first]} has not begun; reset it first")
        return slots

    def one(self, id: int) -> np.ndarray:
        if not isinstance(id, int | np.integer):
            raise TypeError(f"give one episode's id, not {id!r}")
        return self.begun(id)

    def all_begun(self) -> np.ndarray:
        return np.flatnonzero(self._dispatcher.pack_of[: self.size] >= 0)

    def begin(
        self,
        slots: np.ndarray,
        seeds: np.ndarray,
        places: np.ndarray,
        splits: np.ndarray,
        state: str | None,
        old_steps: np.ndarray | int = 0,
        conditions: Conditions | None = None,
        plans: Sequence[Plan] = (),
        guarded: Sequence[np.ndarray] = (),
    ) -> Step:
        """`places` has a row of pack and task for each slot. If one fails, none has begun.

        An episode's first `old_steps` steps were stored by release 0.1, and follow its guardrails.
        A stored episode brings its own `conditions`.

        A row with a plan is a chain. With `guarded`, as `PlanCodec.words` takes it, the chains are
        only being tried, and one that cannot be drawn says so in its result.
        """
        starts, packs = np.zeros(len(slots), Start.dtype), places[:, 0]
        starts["task"], starts["seed"], starts["split"] = places[:, 1], seeds, splits
        starts["state"] = -1 if state is None else self._state_numbers(packs, state)
        starts["old_steps"] = old_steps
        variety, starts["clutter"], starts["glitches"] = conditions or self.conditions
        defaults = [site.image.settings["variety"] for site in self.all_sites]
        starts["variety"] = np.take(defaults, packs) if variety is None else variety
        given = {"plans": self._write_plans(starts, packs, plans, guarded)} if any(plans) else {}
        self._dispatcher.pack_of[slots] = packs
        try:
            columns = self._dispatcher.run(
                Command.RESET, self._view, slots, 0, starts=starts, **given
            )
            if given and not guarded:
                _check_drawn(columns, plans, seeds)
        except BaseException as error:
            self._dispatcher.pack_of[slots] = -1
            if isinstance(error, EngineFault):
                row, fault, pc = error.args
                raise self._cannot_begin(packs[row], starts[row], fault, pc) from None
            raise
        return Step(columns, self.catalog)

    def _write_plans(
        self,
        starts: np.ndarray,
        packs: np.ndarray,
        plans: Sequence[Plan],
        guarded: Sequence[np.ndarray],
    ) -> np.ndarray:
        """Gives the engine's words for them, and points the starts at those."""
        written, fields, size = [], {}, 0
        for row, (pack, plan) in enumerate(zip(packs.tolist(), plans, strict=True)):
            if plan:
                codec = self.codec(pack)
                lead, tasks = codec.lead_of(plan), [codec.numbers[part.task] for part in plan]
                fields[row] = tasks[lead], len(plan), lead, size
                written.append(codec.words(plan, guarded[row] if guarded else None))
                size += len(written[-1])
        for name, column in zip(
            ("task", "parts", "lead", "plan"), np.transpose([*fields.values()]), strict=True
        ):
            starts[name][[*fields]] = column
        return np.concatenate(written)

    def is_in(self, name: TaskName, split: int) -> bool:
        """Whether a seed may draw this template for this split."""
        if name.held_out != (split == Split.UNSEEN):
            return False
        if (name, split) not in self._in_split:
            spare, places = np.array([self.size]), np.array([self.catalog.place_of(name)])
            try:
                self.begin(spare, np.array([0]), places, np.array([split]), None)
                self._in_split[name, split] = True
            except NoInstance:
                self._in_split[name, split] = False
        return self._in_split[name, split]

    def parse(self, replies: Sequence[str]) -> Parsed:
        """Threads share a long list. They join its replies in turn, and read them side by side."""
        threads = self._dispatcher.threads
        count = min(threads.count, len(replies) // SMALLEST_PIECE) if type(replies) is list else 1
        if count < 2:
            return self.parser.parse(replies)
        bounds = [len(replies) * n // count for n in range(count + 1)]
        pieces = [replies[start:end] for start, end in pairwise(bounds)]
        return joined(threads.each(self.parser.parse, pieces))

    def play(self, slots: np.ndarray, parsed: Parsed) -> Step:
        columns = self._dispatcher.run(Command.STEP, self._view, slots, 0, **reply_columns(parsed))
        return Step(columns, self.catalog, lambda: parsed)

    def play_one(self, id: int, reply: str) -> Step:
        """As `play` does it, without the arrays of a batch."""
        pack = self._pack_of[id] if 0 <= id < self.size else -1
        if pack < 0:
            self.begun(id)
        if not (stepper := self._steppers.get(pack)):
            worker = self._dispatcher.worker(0, pack)
            stepper = self._steppers[pack] = SingleStepper(worker, pack, self._view)
        parser = self.parser
        row = stepper.step(id, self._single_parser.parse(reply))
        return Step(row, self.catalog, lambda: parser.parse([reply]))

    @cached_property
    def _single_parser(self) -> SingleParser:
        return SingleParser(self.parser)

    def command(self, command: Command, slots: np.ndarray) -> Step:
        return Step(self._dispatcher.run(command, self._view, slots), self.catalog)

    def fork(self, source: int, slots: np.ndarray) -> Step:
        self._dispatcher.pack_of[slots] = self._dispatcher.pack_of[source]
        return Step(self._dispatcher.run(Command.FORK, self._view, slots, source), self.catalog)

    def advice(self, slots: np.ndarray, left_out: int = 0) -> Columns:
        """In a chain, the expert passes over the parts in the mask `left_out`, but not the last."""
        return self._dispatcher.run(Command.EXPERT, self._view, slots, left_out)

    def inspect(self, id: int, view: int) -> str:
        return self._dispatcher.run(Command.INSPECT, view, self.one(id)).text(0, Text.OBSERVATION)

    def offers(self, id: int) -> str:
        return self._dispatcher.run(Command.OFFER, 0, self.one(id)).text(0, Text.OBSERVATION)

    def callback_counts(self) -> Counter[str]:
        return self._dispatcher.callback_counts()

    def probe(self, slots: np.ndarray, programs: np.ndarray, part: int = 0) -> list[Any]:
        """The value of a program in each episode, or None after a fault. Nothing changes."""
        probed = self._dispatcher.run(Command.PROBE, 0, slots, part, programs=programs).probed
        return [probed[row] for row in range(len(slots))]

    def cite(self, slots: np.ndarray, programs: np.ndarray, part: int = 0) -> Columns:
        """Each whole page in `axtree`, and in `probed` what `windows.cite` finds on it."""
        view = self.views.index("axtree")
        return self._dispatcher.run(Command.CITE, view, slots, part, programs=programs)

    def audit(self, slots: np.ndarray) -> list[Any]:
        """The rows that each episode has changed out of scope, as `scope.trespasses` lists them."""
        probed = self._dispatcher.run(Command.AUDIT, 0, slots).probed
        return [probed[row] for row in range(len(slots))]

    def contents(self, slot: int) -> tuple[Site, np.ndarray]:
        """An episode's pack and its block of words."""
        return self.all_sites[self._dispatcher.pack_of[slot]], self._dispatcher.blocks.block(slot)

    def stored(self, slot: int) -> np.ndarray:
        """All that an episode holds: its log, its block, and room to grow."""
        return self._dispatcher.blocks.stored(slot)

    def move(self, sources: np.ndarray, targets: np.ndarray) -> None:
        """Put episodes in the place of others, and leave their own slots empty."""
        self._dispatcher.blocks.move(sources, targets)
        packs = self._dispatcher.pack_of
        packs[targets], packs[sources] = packs[sources], -1

    def _state_numbers(self, packs: np.ndarray, state: str) -> np.ndarray:
        numbers = np.zeros(len(self.all_sites), np.int64)
        for pack in np.unique(packs):
            image = self.all_sites[pack].image
            if state not in image.states:
                advice = suggest(str(state), image.states)
                raise ValueError(f"{image.name} has no state {state!r}; {advice}")
            numbers[pack] = image.states.index(state)
        return numbers[packs]

    def _cannot_begin(self, pack: int, start: np.void, fault: int, pc: int) -> ValueError:
        name = self.catalog.name_of(pack, start["task"])
        if fault == Fault.NO_DRAW_IN_THE_SPLIT:
            split = Split(start["split"]).name.lower()
            return NoInstance(f"{name} has no instance in the {split} split; try another")
        if fault == Fault.SOLVED_AT_THE_START:
            state = self.all_sites[pack].image.states[start["state"]]
            return ValueError(f"{name} is already done in the state {state!r}; choose another")
        cause = f"{self.all_sites[pack].image.place_of(pc)}: {describe(fault)}"
        return ValueError(f"{cause}, so {name} cannot start with seed {start['seed']}")
