"""What the study asks for, and what it records."""

from collections.abc import Callable
from typing import Any, NamedTuple

PACK = "widgets"
ARMS: dict[str, dict[str, Any]] = {
    "dense": {"cost_weight": 0.5},
    "sparse": {"cost_weight": 0.5, "dense": False},
    "no-cost": {"cost_weight": 0},
}

# From a goal and a seed, one episode's policy: an observation in, and a reply out.
Agent = Callable[[str, int], Callable[[str], str]]


class Instance(NamedTuple):
    task: str
    seed: int
    max_steps: int


class Outcome(NamedTuple):
    task: str
    seed: int
    success: bool
    replies: list[str]
    violations: int = 0  # in the simulator
    seconds: float = 0  # of wall time, on a served pack


class Run(NamedTuple):
    arm: str
    seed: int
    seconds: float  # of CPU time, without the tests
    curve: list[dict[str, float]]  # on the validation split
    test: dict[str, float]
