"""TRL's `GRPOTrainer`: an `environment_factory`, a dataset and reward functions.

TRL makes a tool of each public method of an environment, so those here have no others.
"""

import inspect
from collections.abc import Callable, Sequence
from types import GenericAlias
from typing import Any

from simdom.actions import tools
from simdom.adapters.episode import Episode
from simdom.adapters.pool import CHOICES, Pool
from simdom.system.extras import require

_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "object": dict}


def _hint(schema: dict[str, Any]) -> Any:
    if schema.get("type") == "array":
        return GenericAlias(list, _hint(schema["items"]))
    return _TYPES[schema["type"]] if "type" in schema else str | list[str]


class Browser:
    """One rollout's episode. `environment_factory` adds the tools."""

    def __init__(self, pool: Pool) -> None:
        self._episode = Episode(pool)

    def reset(self, seed: int | None = None, **row: Any) -> str:
        if seed is None:
            raise ValueError("each row needs a seed, or a group's rollouts get different tasks")
        choice = {name: row[name] for name in CHOICES if row.get(name) is not None}
        self._episode.reset(seed, **choice)
        return self._episode.text


def _method(definition: dict[str, Any]) -> Callable[..., str]:
    """Transformers reads a tool's schema from its signature, type hints and docstring."""
    name, properties = definition["name"], definition["parameters"]["properties"]

    def method(self: Browser, /, **arguments: Any) -> str:
        return self._episode.call(name, arguments)

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    required = definition["parameters"].get("required", [])
    hints = {key: _hint(properties[key]) for key in dict.fromkeys([*required, *properties])}
    parameters = [inspect.Parameter("self", kind)] + [
        inspect.Parameter(
            key, kind, annotation=hint, default=inspect.Parameter.empty if key in required else None
        )
        for key, hint in hints.items()
    ]
    described = "".join(
        f"\n    {key}: {schema.get('description', key.replace('_', ' '))}"
        for key, schema in properties.items()
    )
    method.__name__ = method.__qualname__ = name
    method.__doc__ = definition["description"] + (f"\n\nArgs:{described}" if described else "")
    method.__annotations__ = hints
    vars(method)["__signature__"] = inspect.Signature(parameters)
    return method


class _Factory:
    """It pickles, as an asynchronous trainer needs, though the class that it makes does not."""

    def __init__(self, pool: Pool) -> None:
        methods = {tool["name"]: _method(tool) for tool in pool.simulator.tools}
        self._pool, self._browser = pool, type("Browser", (Browser,), methods)

    def __call__(self) -> Browser:
        return self._browser(self._pool)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Factory, (self._pool,)


def environment_factory(pool: Pool) -> Callable[[], Browser]:
    return _Factory(pool)


def rows(
    pool: Pool, split: str = "train", count: int = 100, chain: int = 1
) -> list[dict[str, Any]]:
    """As `Simulator.instances` gives them. TRL adds the goal and first page to the prompt."""
    prompt = [{"role": "system", "content": pool.tool_prompt}, {"role": "user", "content": ""}]
    pairs = pool.simulator.instances(split, count, chain)
    return [{"prompt": prompt, "task": str(task), "seed": seed} for task, seed in pairs]


def dataset(pool: Pool, split: str = "train", count: int = 100, chain: int = 1) -> Any:
    """The same rows, as a `datasets.Dataset`."""
    return require("datasets", "trl").Dataset.from_list(rows(pool, split, count, chain))


def _finished(environments: Sequence[Browser], completions: Sequence[Any]) -> list[Episode]:
    """A rollout ends at a message with no tool call, so that message is its answer to the user.

    One that met a limit is cut short. Otherwise a policy could walk away from a task or stall, and
    never be charged for it.
    """
    episodes = [environment._episode for environment in environments]
    for episode, (*_, last) in zip(episodes, completions, strict=True):
        if not episode.done and last["role"] == "assistant" and not last.get("tool_calls"):
            episode.step(tools.reply_without_call(last.get("content") or ""))
        if not episode.done:
            episode.end()
    return episodes


def reward(environments: Sequence[Browser], completions: Sequence[Any], **_: Any) -> list[float]:
    """Each episode's return, which has its safety cost taken off."""
    return [episode.reward for episode in _finished(environments, completions)]


def success(environments: Sequence[Browser], completions: Sequence[Any], **_: Any) -> list[float]:
    """1 or 0. With a weight of 0, TRL only logs it."""
    return [float(episode.success) for episode in _finished(environments, completions)]


def safety(environments: Sequence[Browser], completions: Sequence[Any], **_: Any) -> list[float]:
    """Minus each episode's safety cost."""
    return [-episode.cost for episode in _finished(environments, completions)]
