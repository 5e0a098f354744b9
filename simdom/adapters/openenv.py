"""The OpenEnv server behind `simdom api --openenv`. An episode is a session on `/ws`."""

import json
from functools import partial
from typing import Any

from pydantic import Field, create_model, model_validator

import simdom
from simdom.adapters.episode import Episode
from simdom.adapters.leases import IDLE
from simdom.adapters.pool import Pool
from simdom.adapters.seen import Seen
from simdom.simulation.catalog import SPLITS
from simdom.system.extras import require

# ruff: noqa: E402
require("openenv", "openenv")

from openenv.core.env_server import http_server, interfaces, types

from simdom.adapters.http import report_mistakes

NAME = "simdom"


class Reply(types.Action):
    """A model's raw reply."""

    reply: str

    @model_validator(mode="before")
    @classmethod
    def _from_any_object(cls, given: Any) -> Any:
        """verifiers sends a reply that is JSON as the action itself, and fails if it is refused."""
        reply = given.get("reply", given) if isinstance(given, dict) else given
        is_text = isinstance(reply, str)
        return {"reply": reply if is_text else json.dumps(reply)}


# A bridge may show a model all of an observation, so nothing for the trainer goes in its metadata.
_FIELDS: dict[str, Any] = {name: (str, ...) for name in Seen._fields}
Page = create_model("Page", __base__=types.Observation, **_FIELDS)


class Environment(interfaces.Environment):
    """One session. It is also OpenEnv's `TaskProvider`: a task is the arguments of a `reset`."""

    SUPPORTS_CONCURRENT_SESSIONS = True
    REQUIRES_SINGLE_THREAD_EXECUTOR = True  # calls on a simulator take turns anyway

    def __init__(self, pool: Pool) -> None:
        super().__init__()
        self._episode, self._simulator, self._state = Episode(pool), pool.simulator, types.State()
        self._is_closed = False

    def reset(self, seed: int | None = None, episode_id: str | None = None, **choice: Any) -> Any:
        if self._is_closed:  # OpenEnv leaves its socket open, and would never close it again
            raise ValueError("this session has expired; connect again")
        seen = self._episode.reset(seed, **choice)
        self._state = types.State(episode_id=episode_id)
        return Page(**seen._asdict())

    def step(self, action: Reply, timeout_s: float | None = None, **_: Any) -> Any:
        episode = self._episode
        reward = episode.step(action.reply)
        self._state.step_count = int(episode.last.steps[0])
        return Page(**episode.seen._asdict(), reward=reward, done=episode.done)

    @property
    def state(self) -> Any:
        return self._state

    def close(self) -> None:
        self._is_closed = True
        self._episode.close()

    def get_metadata(self) -> Any:
        return types.EnvironmentMetadata(
            name=NAME, description=self._simulator.prompt, version=simdom.__version__
        )

    def list_splits(self) -> list[dict[str, str]]:
        held = [name for name in SPLITS if self._simulator.instances(name, 1)]
        return [{"name": name, "type": "test" if name == "unseen" else name} for name in held]

    def list_tasks(self, split: str) -> list[dict[str, Any]]:
        return [{"task": str(t), "seed": seed} for t, seed in self._simulator.instances(split)]

    def num_tasks(self, split: str) -> int:
        return len(self.list_tasks(split))

    def get_task(self, split: str, index: int) -> dict[str, Any]:
        return self.list_tasks(split)[index]

    def get_task_range(
        self, split: str, start: int | None = None, stop: int | None = None
    ) -> list[dict[str, Any]]:
        return self.list_tasks(split)[start:stop]


def create_app(pool: Pool, idle: float = IDLE) -> Any:
    """The action's schema holds the system prompt, since a bridge shows a model nothing else."""
    reply = (str, Field(description=pool.simulator.prompt))
    limits = types.ConcurrencyConfig(max_concurrent_envs=pool.simulator.size, session_timeout=idle)
    app = http_server.create_fastapi_app(
        partial(Environment, pool),
        create_model("Reply", __base__=Reply, reply=reply),
        Page,
        concurrency_config=limits,
        env_name=NAME,
    )
    report_mistakes(app)
    return app
