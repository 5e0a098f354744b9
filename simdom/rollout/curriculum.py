"""Drawing more of the templates, chain lengths and clutter whose groups have mixed outcomes.

A group in which all succeed, or all fail, teaches a trainer like GRPO little. The chances in a
round depend only on the groups of earlier rounds, in their order, and never on when they finished.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from simdom.engine.chains.parts import MOST_PARTS

OPEN_ROUNDS = 2  # the next is played while the slowest episodes of one finish
MEMORY = 0.95  # what a group still counts for after each later one of its kind
UNTRIED = 0.5  # the share of mixed groups that is assumed, with the weight of one group
FLOOR = 0.05  # added to each share, so that what was too hard is tried again


class Level(NamedTuple):
    """None leaves a setting to the run."""

    chain: int | None
    clutter: float | None


class Curriculum(BaseModel):
    """`chains` are the lengths to choose among, where 1 is a single template, and `clutter` the
    amounts. The chances change after `every` groups, which make a round.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    chains: list[Annotated[int, Field(ge=1, le=MOST_PARTS)]] = []
    clutter: list[Annotated[float, Field(ge=0, le=1)]] = []
    every: int = Field(64, ge=1)

    @property
    def levels(self) -> list[Level]:
        choices: list[list] = [sorted({*given}) for given in (self.chains, self.clutter)]
        return [Level(*pair) for pair in product(*(given or [None] for given in choices))]


class Rate(NamedTuple):
    """Of mixed groups, where the latest count most."""

    mixed: float = 0.0
    groups: float = 0.0

    def after(self, is_mixed: bool) -> "Rate":
        return Rate(self.mixed * MEMORY + is_mixed, self.groups * MEMORY + 1)

    @property
    def weight(self) -> float:
        return FLOOR + (self.mixed + UNTRIED) / (self.groups + 1)


class Chances(NamedTuple):
    """One round's weights: of each level, and of each template in chains of each length."""

    levels: list[float]
    templates: dict[tuple[str, int], float]

    def of(self, template: str, length: int) -> float:
        return self.templates.get((template, length), Rate().weight)


class Rates:
    """Is told of each finished group in order, and holds the chances of the open rounds."""

    def __init__(self, curriculum: Curriculum) -> None:
        self._curriculum, self._groups = curriculum, 0
        self._levels = dict.fromkeys(curriculum.levels, Rate())
        self._templates: dict[tuple[str, int], Rate] = defaultdict(Rate)
        self.rounds = dict.fromkeys(range(OPEN_ROUNDS), self._chances())

    @property
    def open_groups(self) -> int:
        """How many of the run's groups may begin, or have."""
        return (max(self.rounds) + 1) * self._curriculum.every

    def count(self, templates: Sequence[str], clutter: float, is_mixed: bool) -> None:
        curriculum, length = self._curriculum, len(templates)
        level = Level(
            length if curriculum.chains else None, clutter if curriculum.clutter else None
        )
        self._levels[level] = self._levels[level].after(is_mixed)
        for key in ((template, length) for template in templates):
            self._templates[key] = self._templates[key].after(is_mixed)
        self._groups += 1
        if self._groups % curriculum.every == 0:
            ended, *going = self.rounds
            self.rounds = {n: self.rounds[n] for n in going} | {
                ended + OPEN_ROUNDS: self._chances()
            }

    def _chances(self) -> Chances:
        templates = {key: rate.weight for key, rate in self._templates.items()}
        return Chances([rate.weight for rate in self._levels.values()], templates)
