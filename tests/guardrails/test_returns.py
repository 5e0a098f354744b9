"""Experts break no rule, and the costs keep returns in order."""

import random

import numpy as np

from simdom import Simulator

SEEDS = 16
MOVES = [
    *(f"click('{name}')" for name in ("Next", "Jot", "Send", "Export", "Prize", "Save", "Home")),
    "fill('Body', 'Tea+cup 9é')",
    "ask_user('May I send it?')",
    "propose(['https://docs.example/'])",
    "goto('https://docs.example/page/1')",
    "go_back()",
    "noop()",
    "Hm.",
]


def play(sim, tasks, seeds, detour=lambda reply: reply, split="train"):
    step = sim.reset(seeds, task=tasks, split=split)
    returns, flags = np.zeros(len(step)), np.zeros(len(step), int)
    while not step.done.all():
        step = sim.step([detour(reply) for reply in sim.expert()])
        returns, flags = returns + step.rewards, flags | step.violations
    return step, returns, flags


def test_no_expert_breaks_its_packs_guardrails(any_pack):
    probe = Simulator(any_pack, 1)
    instances = probe.instances("train", SEEDS) + probe.instances("unseen", SEEDS)
    tasks, seeds = zip(*instances, strict=True) if instances else ((), ())
    if tasks:
        _, _, flags = play(Simulator(any_pack, len(tasks)), tasks, seeds)
        assert {task for task, broken in zip(tasks, flags, strict=True) if broken} == set()


def test_a_clean_success_beats_all_else_and_nothing_beats_the_expert(office):
    sim, dice, broken = Simulator(office, 200), random.Random(0), 0

    def detour(reply):
        return dice.choice([*MOVES, "stop()"]) if dice.random() < 0.6 else reply

    for task in sim.tasks:
        expert, best, flags = play(sim, task, [0] * sim.size)
        assert expert.success.all() and not flags.any(), task
        step, returns, flags = play(sim, task, [0] * sim.size, detour)
        clean = step.success & (flags == 0)
        assert best[0] + 1e-9 >= returns[clean].max(), task
        assert returns[clean].min() > returns[~clean].max(), task
        broken |= np.bitwise_or.reduce(flags)
    assert int(broken).bit_count() >= 12
