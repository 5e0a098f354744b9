"""One simulator, whose slots are lent to callers that each play at their own pace."""

import secrets
from collections import deque
from collections.abc import Iterable
from typing import Any

from simdom.simulation.arguments import Pack
from simdom.simulator import Simulator

Packs = Pack | Iterable[Pack]

SIZE = 16_384
# Of `Simulator.reset`.
CHOICES = ("task", "split", "state", "tags", "difficulty", "weights", "chain")


class Full(RuntimeError):
    """Too few slots are free."""


def any_seed() -> int:
    """Below the seeds that are kept for evaluation, and exact in JavaScript."""
    return secrets.randbits(42)


def _pauses(rules: Any) -> bool:
    return isinstance(rules, dict) and (
        rules.get("response") == "pause" or any(map(_pauses, rules.values()))
    )


def unattended(packs: Packs, size: int, **options: Any) -> Simulator:
    """A simulator in which no episode can wait for an operator, since adapters have none."""
    simulator = Simulator(packs, size, **options)
    for site in simulator.sites:
        if any(_pauses(rules.model_dump()) for rules in site.task_rules.tasks):
            raise ValueError(
                f"a guardrail of {site.image.name} pauses for an operator, and this interface "
                "has none; give guardrails that set its response to block or end"
            )
    return simulator


class Pool:
    """`options` are those of `Simulator`. Threads may share a pool."""

    def __init__(self, packs: Packs, size: int = SIZE, **options: Any) -> None:
        self.simulator = unattended(packs, size, **options)
        self._free = deque(range(size))

    @property
    def free(self) -> int:
        return len(self._free)

    @property
    def tool_prompt(self) -> str:
        return self.simulator.tool_prompt

    def take(self, count: int) -> list[int]:
        """All of them or none. A slot still holds its last episode, so reset it before any use."""
        slots: list[int] = []
        try:
            for _ in range(count):
                slots.append(self._free.popleft())
        except IndexError:
            self.give_back(slots)
            raise Full(
                f"{count} more episodes do not fit in the limit of {self.simulator.size}; "
                "close some, or raise the limit"
            ) from None
        return slots

    def give_back(self, slots: list[int]) -> None:
        self._free.extendleft(reversed(slots))  # a used slot already has its memory
