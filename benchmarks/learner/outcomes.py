"""What the study asks for, and what it records."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from simdom.browser.agents import Outcome

PACK = "widgets"
ARMS: dict[str, dict[str, Any]] = {
    "dense": {"cost_weight": 0.5},
    "sparse": {"cost_weight": 0.5, "dense": False},
    "no-cost": {"cost_weight": 0},
}


class Run(NamedTuple):
    arm: str
    seed: int
    seconds: float  # of CPU time, without the tests
    curve: list[dict[str, float]]  # on the validation split
    test: dict[str, float]


def kept(file: Path, make: Callable[[], Any]) -> Any:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.with_suffix(".part").write_text(json.dumps(make()))
        file.with_suffix(".part").replace(file)
    return json.loads(file.read_text())


def kept_outcomes(file: Path, make: Callable[[], Iterable[Outcome]]) -> list[Outcome]:
    return [Outcome(*row) for row in kept(file, lambda: list(make()))]
