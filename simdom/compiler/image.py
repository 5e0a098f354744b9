"""What the compiler makes of a pack: the engine's arrays, and what Python needs beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class TaskInfo(NamedTuple):
    name: str
    tags: tuple[str, ...] = ()
    difficulty: int = 0
    weight: float = 0.0
    held_out: bool = False
    max_steps: int = 0
    answer_type: str = ""
    own_rules: Sequence[tuple[str, bool]] = ()  # each with whether it is derived from the answer
    secrets: Sequence[str] = ()
    asks: bool = False  # whether its expert has a question for the user
    infers_secrets: bool = False  # whether its goal gives a password that no rule names
    answer_columns: Sequence[tuple[str, str]] = ()  # where a text answer comes from
    answer_literals: Sequence[str] = ()


@dataclass
class Image:
    """The first task is `explore`. The array named `built` is the pack's built file."""

    name: str
    description: str
    hosts: list[str]
    allowed_hosts: list[str]
    states: list[str]
    tasks: list[TaskInfo]
    files: list[str]
    settings: dict[str, Any]
    arrays: dict[str, np.ndarray]
    probes: dict[str, Any]  # for `simdom check` and `explain`
    format: int
    version: int
    digest: str = ""

    @property
    def built(self) -> bytes:
        return self.arrays["built"].tobytes()

    def place_of(self, pc: int) -> str:
        places = self.arrays["places"].view(np.int32).reshape(-1, 2)
        file, line = places[min(max(pc, 0), len(places) - 1)]
        return f"{self.files[file]}:{line}"
