"""Policies for episodes that are played one at a time, as in a browser, and how they did."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from simdom.rollout.policy.asking import Answer, Answers, Seen
from simdom.rollout.policy.budget import Budget, read_tokenizer
from simdom.rollout.policy.chat import Chat, Prompt, Turn
from simdom.simulator import Simulator

# From a goal and a seed, one episode's policy: the five texts of a step in, and a reply out.
Agent = Callable[[str, int], Callable[[Mapping[str, str]], str]]
_TEXTS = ("goal", "url", "observation", "error", "message")


class Instance(NamedTuple):
    task: str
    seed: int
    max_steps: int


class Outcome(NamedTuple):
    task: str
    seed: int
    success: bool
    replies: list[str]
    violations: int = 0  # in the simulator
    seconds: float = 0  # of wall time, on a served pack


def listed(sim: Simulator, split: str, count: int) -> list[Instance]:
    pairs = sim.instances(split, count)
    return [Instance(str(name), seed, sim.tasks[name].max_steps) for name, seed in pairs]


def chatting(
    policy: Callable[[list[Turn]], Sequence[str]], prompt: Prompt, sim: Simulator
) -> Agent:
    """A rollout's plain policy, given the messages that a run with this prompt would give it.

    `sim` only supplies the default system prompt. A reply that was cut is played as an empty one.
    """
    budget = Budget(prompt.tokens, read_tokenizer(prompt.tokenizer))

    def begin(goal: str, seed: int) -> Callable[[Mapping[str, str]], str]:
        chat, only, last = Chat(sim, prompt, False, seed, False), np.zeros(1, np.int64), None

        def answer(seen: Mapping[str, str]) -> str:
            nonlocal last
            chat.follow(Seen(only, *([seen[name]] for name in _TEXTS)), only, last)
            turn = chat.turns[0]
            turn.forgotten = budget.excess(turn)
            [reply] = policy([turn])
            last = Answers.of([Answer(0, reply)])
            return "" if getattr(reply, "finish_reason", None) == "length" else reply

        return answer

    return begin
