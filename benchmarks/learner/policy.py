"""Choosing actions with a network, for a batch of simulated episodes or for one in a browser."""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import torch

from learner import features
from learner.features import FILL, VERBS, Action, Reader, State
from learner.network import Network
from simdom import Simulator, Step
from simdom.browser.agents import Agent


class Choice(NamedTuple):
    state: State
    action: Action
    index: int  # of its control and verb
    span: int
    log_chance: float
    value: float


class Played(NamedTuple):
    choices: list[list[Choice]]
    rewards: list[list[float]]
    success: np.ndarray
    violations: np.ndarray


def distinct(states: Sequence[State]) -> tuple[list[State], np.ndarray]:
    """Episodes of a group often stand alike. Gives each state once, and the row of each."""
    unique = {id(state): state for state in states}
    rows = {key: row for row, key in enumerate(unique)}
    return [*unique.values()], np.array([rows[id(state)] for state in states])


def _pick(table: np.ndarray, dice: np.random.Generator | None) -> tuple[np.ndarray, np.ndarray]:
    picks = (table + dice.gumbel(size=table.shape) if dice else table).argmax(1)
    return picks, table[np.arange(len(table)), picks]


@torch.inference_mode()
def choose(
    network: Network, states: Sequence[State], dice: np.random.Generator | None, hidden: float = 0
) -> list[Choice]:
    """With no dice, the likeliest action."""
    unique, rows = distinct(states)
    scores = network(unique, hidden)
    indexes, chances = _pick(scores.actions.numpy()[rows], dice)
    controls, verbs = np.divmod(indexes, len(VERBS))
    spans, fills = np.zeros_like(indexes), verbs == FILL
    if fills.any():
        table = network.spans(unique, scores, rows[fills], controls[fills])
        spans[fills], more = _pick(table.numpy(), dice)
        chances[fills] += more
    columns = (indexes, spans, chances, scores.values.numpy()[rows])
    return [
        Choice(state, features.action(state, *divmod(index, len(VERBS)), span), index, span, *rest)
        for state, index, span, *rest in zip(states, *(c.tolist() for c in columns), strict=True)
    ]


def play(
    network: Network,
    sim: Simulator,
    step: Step,
    dice: np.random.Generator | None,
    hidden: float = 0,
) -> Played:
    """Play to their ends the episodes that `step` began, whose ids count from 0."""
    live, count = step.ids, len(step.ids)
    played = Played(
        [[] for _ in live], [[] for _ in live], np.zeros(count, bool), np.zeros(count, np.int64)
    )
    by_goal = {goal: Reader(goal) for goal in set(step.goals)}
    readers, pages = [by_goal[goal] for goal in step.goals], list(step.observations)
    while len(live):
        read: dict[tuple, State] = {}
        states = []
        for episode, page in zip(live.tolist(), pages, strict=True):
            history = tuple(choice.action for choice in played.choices[episode])
            key = (readers[episode], page, *(c.index for c in played.choices[episode]))
            key += tuple(action.tokens for action in history)
            if key not in read:
                read[key] = readers[episode].read(page, history)
            states.append(read[key])
        choices = choose(network, states, dice, hidden)
        step = sim.step([str(choice.action) for choice in choices], ids=live)
        for episode, choice, reward in zip(live, choices, step.rewards.tolist(), strict=True):
            played.choices[episode].append(choice)
            played.rewards[episode].append(reward)
        played.success[live] = step.success
        played.violations[live] |= step.violations
        live, pages = live[~step.done], [*compress(step.observations, ~step.done)]
    return played


def as_agent(network: Network, sampled: bool = False) -> Agent:
    def begin(goal: str, seed: int) -> Callable[[Mapping[str, str]], str]:
        reader, history = Reader(goal), list[Action]()
        dice = np.random.default_rng([seed, *goal.encode()]) if sampled else None

        def reply(seen: Mapping[str, str]) -> str:
            [choice] = choose(network, [reader.read(seen["observation"], tuple(history))], dice)
            history.append(choice.action)
            return str(choice.action)

        return reply

    return begin
