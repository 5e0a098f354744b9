"""Gymnasium. Importing this registers `simdom/PACK-v0` for each shipped pack, and `simdom/Site-v0`,
which takes `packs`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

import simdom
from simdom.adapters.episode import Episode
from simdom.adapters.pool import CHOICES, Packs, Pool, unattended
from simdom.adapters.seen import Seen, seen_columns
from simdom.simulation.arguments import as_seeds, one_each
from simdom.step import Step
from simdom.system.extras import require

# ruff: noqa: E402
require("gymnasium", "gymnasium")

import gymnasium
from gymnasium.vector import AutoresetMode

Arrays = dict[str, Any]


class AnyText(gymnasium.Space[str]):
    """Every string. Gymnasium's `Text` has an alphabet and a length, which pages do not keep to."""

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        """A click on some id, as most dialects write it."""
        return f"click('{self.np_random.integers(100)}')"

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)

    def __repr__(self) -> str:
        return "AnyText()"


def _texts(count: int) -> gymnasium.spaces.Tuple:
    """Equal to what `batch_space` gives, which takes seconds to copy and seed thousands."""
    return gymnasium.spaces.Tuple([AnyText()] * count)


def _seen_space() -> gymnasium.Space[Any]:
    return gymnasium.spaces.Dict({name: AnyText() for name in Seen._fields})


def following(seeds: np.ndarray) -> np.ndarray:
    """The next episodes' seeds, by Knuth's generator of full period. Equal seeds stay equal."""
    return (seeds * 6364136223846793005 + 1442695040888963407) & (2**63 - 1)


def _take_choice(options: dict[str, Any]) -> dict[str, Any]:
    return {name: options.pop(name) for name in CHOICES if name in options}


def _info(step: Step, verdicts: bool) -> Arrays:
    info = {"cost": step.costs, "seed": step.seeds}
    return info | ({"success": step.success, "violations": step.violations} if verdicts else {})


class Env(gymnasium.Env[dict[str, str], str]):
    """An action is a raw reply. `options` are those of `Simulator`, and of its `reset`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self, packs: Packs, verdicts: bool = False, render_mode: str | None = None, **options: Any
    ) -> None:
        self._choice, self._verdicts = _take_choice(options), verdicts
        self.render_mode = render_mode
        self.episode = Episode(Pool(packs, 1, **options))
        self.simulator = self.episode.pool.simulator
        self.observation_space, self.action_space = _seen_space(), AnyText()
        self._next: int | None = None

    def _info(self) -> dict[str, Any]:
        return {name: row.item() for name, row in _info(self.episode.last, self._verdicts).items()}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, str], dict[str, Any]]:
        """`seed` is the simulator's. `options` override the constructor's for this episode."""
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**63)) if self._next is None else self._next
        seen = self.episode.reset(seed, **self._choice | (options or {}))
        self._next = following(self.episode.last.seeds).item()
        return seen._asdict(), self._info()

    def step(self, action: str) -> tuple[dict[str, str], float, bool, bool, dict[str, Any]]:
        reward, last = self.episode.step(action), self.episode.last
        ends = last.terminated.item(), last.truncated.item()
        return self.episode.seen._asdict(), reward, *ends, self._info()

    def render(self) -> Any:
        return self.episode.seen.text(with_goal=True) if self.render_mode else None


class VectorEnv(gymnasium.vector.VectorEnv):
    """All episodes in one simulator. It gives what a `SyncVectorEnv` of `Env` would."""

    def __init__(
        self,
        packs: Packs,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        verdicts: bool = False,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        if max_episode_steps and max_episode_steps > 0:  # Gymnasium's name for it
            own = options.get("max_steps") or max_episode_steps
            options["max_steps"] = min(own, max_episode_steps)
        self.render_mode = render_mode
        self._choice, self._verdicts = _take_choice(options), verdicts
        self.simulator, self.num_envs = unattended(packs, num_envs, **options), num_envs
        self.metadata = {"autoreset_mode": AutoresetMode(autoreset_mode), **Env.metadata}
        self.single_observation_space, self.single_action_space = _seen_space(), AnyText()
        self.observation_space = gymnasium.spaces.Dict({n: _texts(num_envs) for n in Seen._fields})
        self.action_space = _texts(num_envs)
        self._ids, self._ended = np.arange(num_envs), np.zeros(num_envs, bool)
        self._next: np.ndarray | None = None

    def _begin(self, ids: np.ndarray, seeds: np.ndarray, choice: dict[str, Any]) -> Step:
        choice = self._choice | choice
        if not isinstance(task := choice.get("task"), str | None):
            one_each("tasks", len(task), self.num_envs)
            choice["task"] = [task[id] for id in ids]
        step = self.simulator.reset(seeds, ids=ids, **choice)
        self._upcoming()[ids], self._ended[ids] = following(seeds), False
        return step

    def _upcoming(self) -> np.ndarray:
        if self._next is None:
            self._next = self.np_random.integers(2**63, size=self.num_envs)
        return self._next

    def _restart(self, ids: np.ndarray) -> Step:
        return self._begin(ids, self._upcoming()[ids], {})

    def _seen(self, *steps: Step) -> Arrays:
        """Where steps share an episode, the last counts."""
        if len(steps) == 1:
            return {name: tuple(column) for name, column in seen_columns(steps[0]).items()}
        rows = np.empty(self.num_envs, np.int64)
        ids = np.concatenate([step.ids for step in steps])
        rows[ids] = np.arange(len(ids))
        first, second = map(seen_columns, steps)
        order = rows.tolist()
        return {n: tuple(map((first[n] + second[n]).__getitem__, order)) for n in first}

    def _infos(self, *steps: Step) -> Arrays:
        infos: Arrays = {}
        for step in steps:
            for name, column in _info(step, self._verdicts).items():
                infos.setdefault(name, np.zeros(self.num_envs, column.dtype))[step.ids] = column
                infos.setdefault(f"_{name}", np.zeros(self.num_envs, bool))[step.ids] = True
        return infos

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Arrays, Arrays]:
        """One seed gives episode `n` the seed `seed + n`. A list gives each its own."""
        choice = dict(options or {})
        mask = np.asarray(choice.pop("reset_mask", np.ones(self.num_envs, bool)))
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = as_seeds(range(seed, seed + self.num_envs))
        elif seed is None:
            seeds = self._upcoming()
        else:
            one_each("seeds", len(seed), self.num_envs)
            pairs = zip(seed, self._upcoming(), strict=True)
            seeds = as_seeds([own if given is None else given for given, own in pairs])
        step = self._begin(self._ids[mask], seeds[mask], choice)
        return self._seen(step if mask.all() else self.simulator.look()), self._infos(step)

    def step(self, actions: Sequence[str]) -> tuple[Arrays, Any, Any, Any, Arrays]:
        mode, ended = self.metadata["autoreset_mode"], self._ended
        one_each("actions", len(actions), self.num_envs)
        if mode == AutoresetMode.NEXT_STEP and ended.any():
            live = self._ids[~ended]
            step = self.simulator.step([actions[id] for id in live.tolist()], live)
            steps = [step, self._restart(self._ids[ended])]
        else:
            steps = [step := self.simulator.step(actions)]
        rewards, (terminated, truncated) = np.zeros(self.num_envs), np.zeros((2, len(ended)), bool)
        rewards[step.ids], ended[step.ids] = step.rewards, step.done
        terminated[step.ids], truncated[step.ids] = step.terminated, step.truncated
        final: Arrays = {}
        if mode == AutoresetMode.SAME_STEP and ended.any():
            final = self._final(step)
            steps.append(self._restart(self._ids[ended]))
        return self._seen(*steps), rewards, terminated, truncated, self._infos(*steps) | final

    def render(self) -> Any:
        if not self.render_mode:
            return None
        rows = zip(*seen_columns(self.simulator.look()).values(), strict=True)
        return tuple(Seen(*row).text(with_goal=True) for row in rows)

    def _final(self, step: Step) -> Arrays:
        """How the episodes that have just ended stood, before they were reset."""
        done, observations = step.done, np.full(self.num_envs, None)
        last = seen_columns(self.simulator.look(self._ids[done]))
        observations[done] = [Seen(*row)._asdict() for row in zip(*last.values(), strict=True)]
        infos = {name: column * done for name, column in self._infos(step).items()}
        masks = {"_final_obs": done.copy(), "_final_info": done.copy()}
        return {"final_obs": observations, "final_info": infos, **masks}


for _name, _arguments in {"Site": {}, **{p: {"packs": p} for p in simdom.packs()}}.items():
    gymnasium.register(
        f"simdom/{_name}-v0",
        entry_point=f"{__name__}:Env",
        vector_entry_point=f"{__name__}:VectorEnv",
        kwargs=_arguments,
    )
