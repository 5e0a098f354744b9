"""What a run is: all that its store must hold for it to go on, or be replayed, anywhere."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from simdom import __version__
from simdom.engine.codes import Violation
from simdom.pack.yamlfile import read_yaml
from simdom.rollout.chat import Prompt
from simdom.simulator import Simulator
from simdom.step import Step

FORMAT = 1
SEED_LIMIT = 2**62


class Plan(BaseModel):
    """Episode `n` is in group `n // group`. Each group takes the next seed and the next task."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format: int = FORMAT
    version: str = __version__
    flags: dict[str, int] = {str(flag.name).lower(): flag.value for flag in Violation}
    packs: list[str]
    options: dict[str, Any]  # the Simulator's; guardrails from a file are kept as its text
    episodes: int = Field(ge=1, lt=SEED_LIMIT)
    group: int = Field(1, ge=1)
    seed: int = Field(0, ge=0, lt=SEED_LIMIT)
    seeds: list[int] = []  # in place of counting on from `seed`
    tasks: list[str] = []
    tags: list[str] = []
    split: str = "train"
    state: str | None = None
    prompt: Prompt = Prompt()
    policy: dict[str, Any]

    @classmethod
    def read(cls, text: str | bytes, place: object) -> "Plan":
        try:
            fields = json.loads(text)
            if fields["format"] <= FORMAT:
                return cls.model_validate(fields)
        except (KeyError, TypeError, ValueError):
            raise ValueError(f"{place} is damaged, or does not hold a simdom run") from None
        raise ValueError(f"{place} is from a newer simdom; upgrade to open it")

    def simulator(self, packs: Sequence[Any], size: int, threads: int | None = None) -> Simulator:
        options = dict(self.options)
        if isinstance(text := options.get("guardrails"), str):
            options["guardrails"] = read_yaml(text.encode(), "guardrails", [])
        return Simulator(packs, size, threads=threads, **options)

    def begin(self, sim: Simulator, episodes: np.ndarray, slots: np.ndarray) -> Step:
        groups = episodes // self.group
        seeds = np.take(self.seeds, groups, mode="wrap") if self.seeds else self.seed + groups
        tasks = [self.tasks[n % len(self.tasks)] for n in groups.tolist()] if self.tasks else None
        return sim.reset(
            seeds, task=tasks, split=self.split, state=self.state, ids=slots, tags=self.tags
        )

    def rules(self, mask: int) -> list[str]:
        """The names of the violations in a mask."""
        return [name for name, flag in self.flags.items() if mask & flag]
