"""The file that `simdom play --replay` reads: one episode, as JSON."""

import json
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from simdom.pack.locate import pinned
from simdom.pack.problems import first_problem

OPTIONS: tuple[str, ...] = (
    "view",
    "dialect",
    "guardrails",
    "rewards",
    "max_steps",
    "max_chars",
    "max_actions",
)
OPTIONS += ("variety", "clutter", "glitches", "hold_out")


class Replay(BaseModel):
    """`options` are the Simulator's. Other keys are ignored, unless they are misspelt ones."""

    pack: str | list[str] | None = None
    options: dict[str, Any] = {}
    task: str | None = None
    seed: int
    split: str = "train"
    state: str | None = None
    chain: int | None = None
    replies: list[Any]
    note: Any = None  # on what went wrong, in a file that `simdom check` saved

    def packs(self, given: str | None) -> list[str]:
        """`given` replaces the file's packs. A shipped pack's bare name has the file's version.

        `simdom check` saves the version, so a file of its own that has none is from release 0.1.
        """
        own = [self.pack] if isinstance(self.pack, str) else self.pack or []
        own = [pinned(pack, 1) for pack in own] if self.note else own
        if not given:
            return own
        return [pack for pack in own if pack.startswith(f"{given}@")] or [given]


def read_replay(path: Path) -> Replay:
    try:
        replay = Replay.model_validate(given := json.loads(path.read_bytes()))
    except ValidationError as error:
        raise ValueError(f"{path} is not a replay: {first_problem(error)}") from None
    except ValueError as error:
        raise ValueError(f"{path} is not JSON: {error}") from None
    for key in sorted(given.keys() - Replay.model_fields.keys()):
        for meant in get_close_matches(key.lower(), Replay.model_fields.keys() - given.keys(), 1):
            raise ValueError(f"{path}: there is no key {key!r}; did you mean {meant!r}?")
    for name in sorted(replay.options.keys() - {*OPTIONS}):
        raise ValueError(f"{path}: there is no option {name!r}; use {', '.join(OPTIONS)}")
    return replay
