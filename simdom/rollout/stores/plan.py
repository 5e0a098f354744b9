"""What a run is: all that its store must hold for it to go on, or be replayed, anywhere."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from simdom import __version__, actions
from simdom.engine.codes import Violation
from simdom.engine.state.machine import WHOLE
from simdom.host.execution.dispatch import Options, Site
from simdom.pack.locate import pinned
from simdom.pack.versions import label
from simdom.pack.yaml.loading import read_yaml
from simdom.rollout.curriculum import Curriculum
from simdom.rollout.policy.chat import Chat, Prompt
from simdom.rollout.policy.loading import has_tools
from simdom.rollout.stores.journal import FIRST_RELEASE
from simdom.simulation.catalog import splits_of
from simdom.simulation.chain_plans import PlannedPart
from simdom.simulator import Simulator
from simdom.step import Step

FORMAT = 2
SEED_LIMIT = 2**62
_PARTS = TypeAdapter(tuple[PlannedPart, ...])


def _parts(stored: str) -> tuple[PlannedPart, ...]:
    return _PARTS.validate_json(stored) if stored else ()


def templates_in(task: str, stored_parts: str) -> list[str]:
    """Of an episode's first row."""
    return [f"{task.partition('/')[0]}/{part.task}" for part in _parts(stored_parts)] or [task]


class RunSimulator(Simulator):
    """A simulator that can also play what a journal holds."""

    @contextmanager
    def cluttered(self, clutter: Any) -> Iterator[None]:
        """Episodes that begin meanwhile have this much: one amount, or one each. None is usual."""
        usual = self._episodes.conditions
        if clutter is not None:
            self._episodes.conditions = usual._replace(clutter=np.rint(clutter * WHOLE))
        try:
            yield
        finally:
            self._episodes.conditions = usual

    def stored_parts(self, step: Step) -> list[str]:
        """Each chain's plan, so that a replay does not rest on the search finding it again."""
        plans = map(self._episodes.plan_of, step.ids.tolist())
        return [json.dumps(plan) if plan else "" for plan in plans]

    def reset_stored(
        self, plan: "Plan", rows: pa.Table, slots: np.ndarray, old_steps: np.ndarray
    ) -> Step:
        """Each episode's first `old_steps` steps follow the guardrails of release 0.1."""
        seeds, state = rows["seed"].to_numpy(), plan.state
        places = self.tasks.places(rows["task"].to_pylist(), seeds, state)
        splits, plans = splits_of(seeds, plan.split), list(map(_parts, rows["parts"].to_pylist()))
        clutter = rows["clutter"].to_numpy() if plan.curriculum else None
        with self._lock, self.cluttered(clutter):
            return self._episodes.begin(slots, seeds, places, splits, state, old_steps, plans=plans)

    def act(self, acts: Sequence[Sequence[actions.Act]], slots: np.ndarray) -> Step:
        """As `step`, with actions in place of replies."""
        with self._lock:
            return self._episodes.play(self._episodes.begun(slots), actions.pack(acts))


class _FirstReleaseSimulator(RunSimulator):
    """With the prompt and goals of release 0.1, where one prompt named all hosts and files."""

    def _start(self, sites: list[Site], options: Options) -> None:
        super()._start([replace(site, in_mix=False) for site in sites], options)


class Plan(BaseModel):
    """Episode `n` is in group `n // group`. Each group takes the next seed and the next task."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format: int = FORMAT
    version: str = __version__  # of the simdom that began the run
    flags: dict[str, int] = {str(flag.name).lower(): flag.value for flag in Violation}
    packs: list[str]
    versions: dict[str, int] = {}  # of the packs; format 1 has none, and they were all 1
    options: dict[str, Any]  # the Simulator's; guardrails from a file are kept as its text
    episodes: int = Field(ge=1, lt=SEED_LIMIT)
    group: int = Field(1, ge=1)
    seed: int = Field(0, ge=0, lt=SEED_LIMIT)
    seeds: list[int] = []  # in place of counting on from `seed`
    tasks: list[str] = []
    tags: list[str] = []
    difficulty: list[int] | None = None
    weights: dict[str, float] = {}
    chain: int | None = None
    split: str = "train"
    state: str | None = None
    prompt: Prompt = Prompt()
    policy: dict[str, Any]
    curriculum: Curriculum | None = None

    @model_validator(mode="after")
    def _has_groups_to_compare(self) -> "Plan":
        if self.curriculum and self.group < 2:
            raise ValueError(
                "a curriculum compares the episodes of a group; give a `group` of 2 up"
            )
        if self.curriculum and self.curriculum.chains and (self.chain or self.tasks):
            raise ValueError("the curriculum chooses among its `chains`; give no `chain` or `task`")
        return self

    slips: float = Field(0, ge=0, lt=1)  # the expert's chance of one, at each step
    tools: bool = False  # whether the expert's steps are exported as tool calls

    @classmethod
    def read(cls, text: str | bytes, place: object) -> "Plan":
        try:
            fields = json.loads(text)
            if fields["format"] <= FORMAT:
                return cls.model_validate(fields)
        except (KeyError, TypeError, ValueError):
            raise ValueError(f"{place} is damaged, or does not hold a simdom run") from None
        raise ValueError(f"{place} is from a newer simdom; upgrade to open it")

    def upgraded(self) -> "Plan":
        """The same run in today's format."""
        versions = {name: self.version_of(name) for name in self.packs}
        return self.model_copy(update={"format": FORMAT, "versions": versions})

    def version_of(self, pack: str) -> int:
        return self.versions.get(pack, 1)

    @property
    def labels(self) -> list[str]:
        """Each pack with its version, as in `shop@2`."""
        return [label(name, self.version_of(name)) for name in self.packs]

    def simulator(
        self, packs: Sequence[Any], size: int, threads: int | None = None
    ) -> RunSimulator:
        """A shipped pack's bare name stands for the version that the run had."""
        packs = [pinned(p, self.version_of(p)) if p in self.packs else p for p in packs]
        options = dict(self.options)
        if isinstance(text := options.get("guardrails"), str):
            options["guardrails"] = read_yaml(text.encode(), "guardrails", [])
        kind = _FirstReleaseSimulator if self.version == FIRST_RELEASE else RunSimulator
        return kind(packs, size, threads=threads, **options)

    @property
    def groups(self) -> int:
        return -(-self.episodes // self.group)

    def chat(self, sim: Simulator, prompt: Prompt | None = None) -> Chat:
        returns_thoughts = self.version != FIRST_RELEASE
        calls_tools = self.tools or has_tools(self.policy)
        return Chat(sim, prompt or self.prompt, calls_tools, self.seed, returns_thoughts)

    def rules(self, mask: int) -> list[str]:
        """The names of the violations in a mask."""
        return [name for name, flag in self.flags.items() if mask & flag]
