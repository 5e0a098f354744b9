"""Which chains a seed draws, and that nothing else decides it."""

import pickle
import re

import numpy as np
import pytest

import simdom
from simdom import Simulator

SEEDS = range(48)
CHAINING = sorted({*simdom.packs()} - {"login", "research", "widgets"})


@pytest.fixture(scope="module")
def sim(chores):
    return Simulator(chores, len(SEEDS))


def templates(sim, task):
    return [part.partition("/")[2] for part in sim.tasks[task].parts]


@pytest.mark.parametrize("pack", CHAINING)
def test_the_expert_solves_long_chains_of_a_shipped_pack(pack, finish):
    sim = Simulator(pack, 12, threads=1)
    first = sim.reset(range(900, 912), chain=5)
    steps = finish(sim)
    assert steps[-1].success.all() and not any(step.violations.any() for step in steps)
    assert len({*first.tasks}) > 6 and np.median(steps[-1].steps) >= 25


def test_a_chain_is_one_goal_for_one_user(sim):
    step = sim.reset(SEEDS, chain=4)
    for task, goal in zip(step.tasks, step.goals, strict=True):
        assert len({*templates(sim, task)}) == 4
        assert re.findall(r"(?m)^(\d)\. ", goal) == ["1", "2", "3", "4"]
        assert goal.count("@chores.example") == 1
    assert len({re.search(r"\w+@", goal)[0] for goal in step.goals}) > 3
    assert {"/login", "/me"} == {u[22:] for u in sim.step(["goto('/me')"] * len(SEEDS)).urls}


def test_only_the_last_part_is_infeasible_or_has_its_answer_sent(sim):
    sim.reset(SEEDS, chain=3, weights={"star": 3})
    chains = [sim.explain(id) for id in SEEDS]
    assert any(chain.infeasible for chain in chains) and any(chain.expected for chain in chains)
    for chain in chains:
        for number, part in enumerate(chain.parts[:-1], 1):
            assert not part.infeasible
            assert (part.expected is not None) == (f"[the answer to {number}]" in chain.goal)
            assert part.expected is None or part.expected not in chain.goal


def test_the_batch_the_slot_and_the_options_change_no_chain(sim, chores):
    whole = sim.reset(SEEDS, chain=3)
    other = Simulator(chores, 3, view="compact", max_chars=300, guardrails={"depth": 2})
    alone = other.reset([40, 7], chain=3, ids=[2, 0])
    assert list(alone.tasks) == [whole.tasks[40], whole.tasks[7]]
    assert [g.split("\nRules:")[0] for g in alone.goals] == [
        whole.goals[seed].split("\nRules:")[0] for seed in (40, 7)
    ]


def test_its_name_and_seed_give_a_chain_again(sim, rows):
    drawn = sim.reset(SEEDS, chain=4)
    assert rows(sim.reset(SEEDS, task=drawn.tasks)) == rows(drawn)
    mixed = sim.reset([5, 6], task=["star", drawn.tasks[6]], ids=[0, 1])
    assert list(mixed.tasks) == ["chores/star", drawn.tasks[6]] and mixed.goals[1] == drawn.goals[6]


def test_a_chain_of_one_is_an_ordinary_episode(sim, rows):
    assert rows(sim.reset(SEEDS, chain=1)) == rows(sim.reset(SEEDS))


def test_tags_and_weights_choose_each_part(sim):
    step = sim.reset(SEEDS, chain=3, tags="change", weights={"subscribe": 0})
    drawn = {name for task in step.tasks for name in templates(sim, task)}
    assert drawn == {"set_motto", "add_note", "set_locker", "send_parcel", "star"}


def test_only_unseen_chains_have_a_held_out_template(sim):
    for split in ("train", "test", "unseen"):
        tasks = sim.reset(SEEDS, chain=3, split=split).tasks
        assert {"add_rare_note" in task for task in tasks} == {split == "unseen"}


def test_instances_are_fixed_chains(sim, finish):
    tasks, seeds = zip(*sim.instances("test", len(SEEDS), chain=3), strict=True)
    assert list(sim.reset(seeds, chain=3).tasks) == list(tasks)
    sim.reset(seeds, task=tasks)
    assert finish(sim)[-1].success.all()


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (
            "add_note+add_rare_note",
            "may change the rows of notes, which add_rare_note is judged by",
        ),
        ("cheapest+price", "writes teas.price"),
        ("open_prices+subscribe", "can only be last"),
        ("set_locker+send_parcel", "each has guardrails or a user's answers"),
        ("subscribe+careful_price", "read_only would bind the other parts"),
        ("price+subscribe", "subscribe has no use for the answer of price"),
        ("star+star", "the same template"),
        ("star+explore", "must be templates of one pack"),
        ("star+subscrib", "did you mean"),
        ("+".join(["star"] * 11), "10 parts at most"),
    ],
)
def test_templates_that_clash_are_refused_with_the_cause(sim, task, cause):
    with pytest.raises(ValueError, match=cause):
        sim.reset([0], task=task, ids=[0])


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"chain": 0}, "from 1 up"),
        ({"chain": 2.5}, "whole number"),
        ({"chain": 11}, "at most 10"),
        ({"chain": 9}, "no 9 templates fit together"),
        ({"chain": 2, "task": "star"}, "star is not a chain of 2"),
    ],
)
def test_a_wrong_length_is_refused(sim, choice, cause):
    with pytest.raises(ValueError, match=cause):
        sim.reset([0], ids=[0], **choice)


def test_a_mix_draws_chains_from_the_packs_that_have_them(chores):
    tasks = Simulator(["login", chores], 8).reset(range(8), chain=2).tasks
    assert all(task.startswith("chores/") for task in tasks)


def test_forks_snapshots_and_pickles_keep_a_chain(sim, chores, finish, rows):
    sim.reset(SEEDS, chain=4)
    for _ in range(5):
        sim.step(sim.expert())
    sim.fork(3, [0])
    copies = [pickle.loads(pickle.dumps(sim)), Simulator(chores, len(SEEDS))]
    copies[1].restore(sim.snapshot())
    played = [rows(step) for step in finish(sim)]
    assert all(step[0] == step[3] for step in played) and all(r["success"] for r in played[-1])
    for copy in copies:
        assert [rows(step) for step in finish(copy)] == played


def test_the_expert_solves_chains_under_other_conditions(sim, chores, finish):
    options = {"variety": True, "clutter": 0.5, "glitches": 0.3, "guardrails": {"consent": True}}
    rough = Simulator(chores, len(SEEDS), **options)
    assert rough.reset(SEEDS, chain=4).tasks == sim.reset(SEEDS, chain=4).tasks
    assert finish(rough)[-1].success.all()
