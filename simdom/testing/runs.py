"""The record of an episode that a check played."""

from dataclasses import dataclass, field
from typing import NamedTuple

from simdom.testing.inside import Changes


class Start(NamedTuple):
    task: str
    seed: int
    split: str = "train"
    state: str | None = None


class Turn(NamedTuple):
    """A reply, and how the episode stood after it. A run's first turn is its reset."""

    reply: str
    reward: float
    penalty: float
    violations: int
    key: int
    digest: int  # of the tables
    route: int
    transition: int
    risk: int
    url: str
    error: str
    fault: str
    invariant: int  # the number of one that is broken, or 0
    informed: bool  # whether the task's evidence holds
    interrupted: bool  # whether a glitch keeps the page back
    message: str


@dataclass(eq=False)
class Run:
    """`changes` is known once it has ended in success, and `milestones` once it has ended."""

    start: Start
    goal: str = ""
    turns: list[Turn] = field(default_factory=list)
    observations: list[str] = field(default_factory=list)  # one a turn, if they are kept
    end: str = ""
    success: bool = False
    milestones: int = 0
    changes: Changes | None = None

    @property
    def replies(self) -> list[str]:
        return [turn.reply for turn in self.turns[1:]]

    @property
    def steps(self) -> int:
        return len(self.turns) - 1

    @property
    def last(self) -> Turn:
        return self.turns[-1]

    @property
    def total(self) -> float:
        return round(sum(turn.reward for turn in self.turns), 9)

    @property
    def is_clean(self) -> bool:
        return not any(turn.violations for turn in self.turns)

    @property
    def writes(self) -> int:
        return sum(turn.risk > 0 for turn in self.turns)

    def wrote(self, step: int) -> bool:
        """Whether this step, counted from 1, changed a table."""
        return self.turns[step].digest != self.turns[step - 1].digest

    @property
    def interruptions(self) -> int:
        return sum(turn.interrupted for turn in self.turns)

    def less_recovery(self, steps: int) -> int:
        """So many steps, less those at their end that only recover from a glitch."""
        while steps and self.turns[steps - 1].interrupted:
            steps -= 1
        return steps

    def cut(self, steps: int) -> "Run":
        """The run as it stood after this many steps."""
        return Run(self.start, self.goal, self.turns[: steps + 1], self.observations[: steps + 1])
