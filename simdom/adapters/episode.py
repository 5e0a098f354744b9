"""A handle on one episode."""

from collections.abc import Mapping
from typing import Any, Self

from simdom.actions import tools
from simdom.adapters.pool import Pool, any_seed
from simdom.adapters.seen import Seen, turn_text
from simdom.step import Step

NOT_BEGUN = "the episode has not begun; reset it first"


class Episode:
    """It holds a slot of the pool from `reset` until `close`.

    `seen` and `text` are for the policy. `last`, which is the latest `Step`, and the totals
    `reward` and `cost` are for the trainer.
    """

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.reward = self.cost = 0.0
        self._slots: list[int] = []
        self._last: Step | None = None

    @property
    def last(self) -> Step:
        if self._last is None:
            raise ValueError(NOT_BEGUN)
        return self._last

    @property
    def seen(self) -> Seen:
        return Seen.of(self.last)

    @property
    def text(self) -> str:
        """The policy's next turn of a chat. The first has the goal."""
        return turn_text(self.last, with_goal=not self.last._columns.result(0).steps)

    @property
    def done(self) -> bool:
        return bool(self.last.done[0])

    @property
    def success(self) -> bool:
        return bool(self.last.success[0])

    def reset(self, seed: int | None = None, **choice: Any) -> Seen:
        """`choice` is passed to `Simulator.reset`. Without a seed, one is drawn at random."""
        self._slots, self._last = self._slots or self.pool.take(1), None
        seeds = [any_seed() if seed is None else seed]
        self._last = self.pool.simulator.reset(seeds, ids=self._slots, **choice)
        self.reward = self.cost = 0.0
        return self.seen

    def step(self, reply: str) -> float:
        """Play a raw reply, and give its reward."""
        if self._last is None:
            raise ValueError(NOT_BEGUN)
        return self._count(self.pool.simulator.step([reply], self._slots[0]))

    def end(self) -> float:
        """Cut it short, as at a limit of tokens, and give the charge. An ended one has none."""
        return self._count(self.pool.simulator.end(self.last.ids))

    def _count(self, step: Step) -> float:
        self._last, result = step, step._columns.result(0)
        self.reward += (reward := result.reward)
        self.cost += result.cost
        return reward

    def call(self, name: str, arguments: Mapping[str, Any] | str | None = None) -> str:
        """Play a tool call, and give the tool's result."""
        self.step(tools.reply(name, arguments))
        return self.text

    def close(self) -> None:
        slots, self._slots, self._last = self._slots, [], None
        self.pool.give_back(slots)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
