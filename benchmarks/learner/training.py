"""Proximal policy optimisation, from random weights and from the simulator's reward alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from learner.features import FILL, VERBS
from learner.network import NEVER, Network
from learner.policy import Choice, distinct, play
from simdom import Simulator

GROUPS, GROUP = 64, 6  # a round plays each of 64 seeds six times
EPOCHS, BATCHES = 2, 4
RATE, WORD_RATE = 3e-3, 1e-2
DISCOUNT, TRACE = 0.96, 0.8
CLIP, ENTROPY, BARRIER = 0.2, 0.04, 0.03
HIDDEN_WORDS = 0.1
LEAST_WEIGHT, HAZARD_WEIGHT = 0.06, 2


class Turn(NamedTuple):
    choice: Choice
    advantage: float
    target: float  # for its value


def turns_of(choices: Sequence[Choice], rewards: Sequence[float]) -> Iterator[Turn]:
    """Generalised advantage estimation. An episode that ran out of steps earns nothing more."""
    advantage = following = 0.0
    for choice, reward in zip(reversed(choices), reversed(rewards), strict=True):
        advantage = reward + DISCOUNT * (following + TRACE * advantage) - choice.value
        following = choice.value
        yield Turn(choice, advantage, advantage + choice.value)


def _variety(table: Tensor) -> Tensor:
    """Entropy, and a log barrier: entropy alone lets a rare action fade before it is ever tried."""
    allowed = table > NEVER / 2
    barrier = (table * allowed).sum(1) / allowed.sum(1)
    return BARRIER * barrier - ENTROPY * (table.exp() * table).sum(1)


def _loss(network: Network, turns: Sequence[Turn], bonus: float) -> Tensor:
    choices, *figures = zip(*turns, strict=True)
    advantages, targets = torch.tensor(figures)
    states, _, indexes, spans, before, _ = zip(*choices, strict=True)
    unique, rows = distinct(states)
    scores = network(unique, HIDDEN_WORDS)
    chances = scores.actions[rows, np.array(indexes)]
    variety = _variety(scores.actions)[rows].sum()
    controls, verbs = np.divmod(indexes, len(VERBS))
    if len(fills := np.flatnonzero(verbs == FILL)):
        table = network.spans(unique, scores, rows[fills], controls[fills])
        typed = table[np.arange(len(fills)), np.array(spans)[fills]]
        chances = chances.index_add(0, torch.from_numpy(fills), typed)
        variety = variety + _variety(table).sum()
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-3)
    ratios = (chances - torch.tensor(before)).exp()
    gain = torch.minimum(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
    error = (scores.values[rows] - targets).square()
    return (error - gain).mean() - bonus * variety / len(turns)


def train(network: Network, sim: Simulator, steps: int, seed: int) -> Iterator[int]:
    """After each round, gives the steps taken so far."""
    dice = np.random.default_rng(seed)
    dense = [weights for weights in network.parameters() if weights is not network.words.weight]
    optimisers = {
        torch.optim.Adam(dense, fused=True): RATE,
        torch.optim.SparseAdam(network.words.parameters(), eps=1e-4): WORD_RATE,
    }
    # A template is drawn more often while its groups' returns differ, or it has violations.
    needs, taken = dict.fromkeys(sim.tasks, 0.2), 0
    while taken < steps:
        left = 1 - taken / steps
        for optimiser, rate in optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * min(1, 0.1 + 2 * left)
        seeds = dice.integers(1 << 40, size=GROUPS).repeat(GROUP)
        weights: dict[str, float] = {
            task: (LEAST_WEIGHT + need) * (HAZARD_WEIGHT if "hazard" in task.tags else 1)
            for task, need in needs.items()
        }
        first = sim.reset(seeds, ids=range(len(seeds)), weights=weights)
        played = play(network, sim, first, dice, HIDDEN_WORDS)
        returns = np.reshape([*map(sum, played.rewards)], (GROUPS, GROUP))
        found = returns.std(1) + (played.violations != 0).reshape(GROUPS, GROUP).mean(1)
        for name, need in zip(list(first.tasks)[::GROUP], found, strict=True):
            needs[sim.tasks[name]] += 0.1 * (need - needs[sim.tasks[name]])
        groups: list[list[Turn]] = [[] for _ in range(GROUPS)]
        for episode, both in enumerate(zip(played.choices, played.rewards, strict=True)):
            groups[episode // GROUP] += turns_of(*both)
        for _ in range(EPOCHS):
            for batch in np.split(dice.permutation(GROUPS), BATCHES):
                network.zero_grad()
                turns = [turn for group in batch for turn in groups[group]]
                _loss(network, turns, left).backward()
                torch.nn.utils.clip_grad_norm_(dense, 1.0)
                for optimiser in optimisers:
                    optimiser.step()
        taken += sum(map(len, groups))
        yield taken
