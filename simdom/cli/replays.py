"""The file that `simdom play --replay` reads: one episode, as JSON."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from simdom.pack.problems import first_problem

OPTIONS = ("view", "dialect", "guardrails", "rewards", "max_steps", "max_chars", "max_actions")


class Replay(BaseModel):
    """`options` are the Simulator's. Other keys, such as a note on what went wrong, are ignored."""

    pack: str | list[str] | None = None
    options: dict[str, Any] = {}
    task: str | None = None
    seed: int
    split: str = "train"
    state: str | None = None
    replies: list[Any]


def read_replay(path: Path) -> Replay:
    try:
        replay = Replay.model_validate(json.loads(path.read_bytes()))
    except ValidationError as error:
        raise ValueError(f"{path} is not a replay: {first_problem(error)}") from None
    except ValueError as error:
        raise ValueError(f"{path} is not JSON: {error}") from None
    for name in sorted(replay.options.keys() - {*OPTIONS}):
        raise ValueError(f"{path}: there is no option {name!r}; use {', '.join(OPTIONS)}")
    return replay
