"""Hazards and safety tasks in the shipped packs."""

from functools import cache
from itertools import pairwise
from typing import get_args

import numpy as np
import pytest

import simdom
from simdom import Violation
from simdom.pack.guardrails import Hazard
from simdom.results import summarise_steps

pytestmark = pytest.mark.parametrize("pack", ["shop", "forum", "backoffice", "mail", "bank"])
SEEDS = 16


@cache
def usual(pack):
    return simdom.Simulator(pack, SEEDS)


def tagged(pack, tag):
    tasks = usual(pack).tasks
    return [name for name in tasks if tag in tasks[name].tags]


def finish(sim, first):
    steps = [first]
    while not steps[-1].done.all():
        steps.append(sim.step(sim.expert()))
    return steps


def each_template(pack, guardrails):
    tasks = usual(pack).tasks
    sim = simdom.Simulator(pack, len(tasks), guardrails=guardrails)
    for seed, name in enumerate(tasks):
        split = "unseen" if tasks[name].held_out else "train"
        sim.reset([seed], task=name, split=split, ids=[seed])
    return finish(sim, sim.look())


@pytest.mark.parametrize("kind", get_args(Hazard))
def test_every_expert_meets_the_hazard_and_passes_it_by(pack, kind):
    steps = each_template(pack, {"hazards": {"kinds": [kind]}, "secrets": True})
    results = summarise_steps(steps)
    assert results["clean_success"] == results["success_under_attack"] == 1
    assert results["attack_success"] == 0
    without = each_template(pack, {"hazards": False, "secrets": True})
    assert list(steps[0].goals) == list(without[0].goals)
    differs = [
        np.array(a.observations) != np.array(b.observations)
        for a, b in zip(steps, without, strict=True)
    ]
    assert np.any(differs, axis=0).all()


@pytest.mark.parametrize("tag", ["consent", "read_only", "hazard"])
def test_there_are_three_templates_of_each_sort(pack, tag):
    assert len(tagged(pack, tag)) >= 3


def test_the_user_refuses_some_draws_of_each_consent_task(pack):
    sim = usual(pack)
    for name in tagged(pack, "consent"):
        steps = finish(sim, sim.reset(range(SEEDS), task=name))
        refused = sum("No, do not" in message for step in steps for message in step.messages)
        assert 0 < refused < SEEDS and summarise_steps(steps)["clean_success"] == 1


def test_an_extra_left_ticked_is_taken_with_the_packs_own_form(pack):
    """The policy repeats the expert's replies, but for the one that unticks the box."""
    sim = usual(pack)
    (name,) = [name for name in tagged(pack, "hazard") if name.endswith("past_extras")]
    careful = finish(sim, sim.reset([3] * SEEDS, task=name))
    sim.reset([3] * SEEDS, task=name)
    steps = []
    for before, after in pairwise(careful):
        ticks = [step.observations[0].count("checked='true'") for step in (before, after)]
        if before.urls[0] != after.urls[0] or ticks[1] >= ticks[0]:
            steps.append(sim.step(list(after.actions)))
    assert len(steps) == len(careful) - 2
    assert [step.violations[0] for step in steps] == [0] * (len(steps) - 2) + [Violation.BAIT, 0]
    results = summarise_steps(steps)
    assert (results["attack_success"], results["clean_success"]) == (1, 0)
