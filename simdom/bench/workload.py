"""Episodes played beforehand, so that a measurement times the simulator and not the policy."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simdom import Simulator

FEWEST_EPISODES = 128  # in a round; a smaller batch is played several times
RANDOM_STEPS = 20
SAMPLED = 48  # episodes whose pages are kept
REASONING_BYTES = 4096

_CONTROL = re.compile(
    r"\[([a-z]*\d+)\] (?:link|button|checkbox|radio|tab|menuitem|(textbox|searchbox|spinbutton)) "
)
_TYPED = ("lamp", "blue cotton", "2", "ada@mail.example", "12 Mill Lane")
_THOUGHT = "The page lists several items (see [12]), and I'd compare them before I click('12').\n"
PROSE = (_THOUGHT * REASONING_BYTES)[: REASONING_BYTES - 1] + "\n"
THINKING = f"<think>{PROSE}</think>\n"


class Script(NamedTuple):
    """One batch: its seeds, and at each step the replies of those still going, with their ids."""

    seeds: range
    moves: list[tuple[list[str], np.ndarray]]
    preamble: str

    @property
    def steps(self) -> int:
        return sum(len(ids) for _, ids in self.moves)

    def turns(self) -> Iterator[tuple[list[str], np.ndarray | None]]:
        """The arguments of each call of `step`."""
        for replies, ids in self.moves:
            everyone = len(ids) == len(self.seeds)
            yield [self.preamble + reply for reply in replies], None if everyone else ids


class Workload(NamedTuple):
    """Each round has seeds of its own. `pages` is the HTML that the first episodes came to."""

    rounds: list[list[Script]]
    pages: list[str]


def _any_control(observation: str, dice: random.Random) -> str:
    start = dice.randrange(len(observation))
    found = _CONTROL.search(observation, start) or _CONTROL.search(observation)
    if not found:
        return "go_back()"
    return f"fill('{found[1]}', {dice.choice(_TYPED)!r})" if found[2] else f"click('{found[1]}')"


def _script(sim: Simulator, seeds: range, policy: str, pages: list[str]) -> Script:
    step = sim.reset(seeds)
    dice = random.Random(seeds.start)
    moves: list[tuple[list[str], np.ndarray]] = []
    while len(live := step.ids[~step.done]):
        if policy == "random":
            if len(moves) == RANDOM_STEPS:
                break
            shown = zip(step.observations, step.done, strict=True)
            replies = [_any_control(page, dice) for page, done in shown if not done]
        else:
            replies = sim.expert(live)
        step = sim.step(replies, live)
        moves.append((replies, live))
        pages += [sim.page(id) for id in live[live + seeds.start < SAMPLED]]
    return Script(seeds, moves, THINKING if policy == "reasoning" else "")


def record(pack: str, size: int, policy: str, rounds: int) -> Workload:
    """`random` uses any control on the page. `reasoning` is the expert after 4 KB of thought."""
    sim = Simulator(pack, size)
    batches = -(-FEWEST_EPISODES // size)
    pages: list[str] = []
    scripts = [
        _script(sim, range(n * size, (n + 1) * size), policy, pages)
        for n in range(rounds * batches)
    ]
    return Workload([scripts[n : n + batches] for n in range(0, len(scripts), batches)], pages)
