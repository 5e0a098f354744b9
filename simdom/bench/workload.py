"""Episodes played beforehand, so that a measurement times the simulator and not the policy."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from simdom import Simulator
from simdom.bench.policies import POLICIES, THINKING, Turn, policy_of

FEWEST_EPISODES = 128  # in a round; a smaller batch is played several times
SAMPLED = 48  # episodes whose pages are kept


class Script(NamedTuple):
    """One batch: its seeds, and at each step the replies of those still going, with their ids."""

    seeds: range
    moves: list[tuple[list[str], np.ndarray]]
    preambles: list[str]  # by id; kept apart, since they would take gigabytes

    @property
    def steps(self) -> int:
        return sum(len(ids) for _, ids in self.moves)

    def turns(self) -> Iterator[tuple[list[str], np.ndarray | None]]:
        """The arguments of each call of `step`."""
        for replies, ids in self.moves:
            everyone = len(ids) == len(self.seeds)
            pairs = zip(ids.tolist(), replies, strict=True)
            yield [self.preambles[id] + reply for id, reply in pairs], None if everyone else ids


class Workload(NamedTuple):
    """Each round has seeds of its own. `pages` is the HTML that the first episodes came to."""

    rounds: list[list[Script]]
    pages: list[str]


def _script(sim: Simulator, seeds: range, policy: str, pages: list[str]) -> Script:
    step, names = sim.reset(seeds), [policy_of(policy, seed) for seed in seeds]
    moves: list[tuple[list[str], np.ndarray]] = []
    while len(live := step.ids[~step.done]):
        shown = [page for page, done in zip(step.observations, step.done, strict=True) if not done]
        replies = [
            POLICIES[names[id]](Turn(sim, id, seeds[id], len(moves), page, advice))
            for id, page, advice in zip(live.tolist(), shown, sim.expert(live), strict=True)
        ]
        step = sim.step(replies, live)
        moves.append((replies, live))
        pages += [sim.page(id) for id in live[live + seeds.start < SAMPLED]]
    return Script(seeds, moves, [THINKING * (name == "reasoning") for name in names])


def record(pack: str, size: int, policy: str, rounds: int, **options: Any) -> Workload:
    """`options` are the simulator's, and must be those that the replies are played with."""
    sim = Simulator(pack, size, **options)
    batches = -(-FEWEST_EPISODES // size)
    pages: list[str] = []
    scripts = [
        _script(sim, range(n * size, (n + 1) * size), policy, pages)
        for n in range(rounds * batches)
    ]
    return Workload([scripts[n : n + batches] for n in range(0, len(scripts), batches)], pages)
