"""Weights by pack, and whole sites that are held out."""

import json
import pickle
from collections import Counter

import pytest

from simdom import Simulator, rollout

SEEDS = range(2000)


def packs_of(tasks):
    return Counter(task.partition("/")[0] for task in tasks)


@pytest.fixture(scope="module")
def packs(ledger, make_pack):
    """`tour` joins `login`."""
    task = "open: {draw: {n: 'randint(1, 99)'}, goal: Sign in., success: login.user is not None}"
    site = "format: 2\nhosts: [tour.example]\nroutes: {/: home.html}\nsites: [login]\n"
    return [ledger, "login", make_pack({"site.yaml": site, "tasks.yaml": task}, "tour")]


@pytest.mark.parametrize(
    ("weights", "shares"),
    [
        ({"ledger": 1}, (1 / 3, 1 / 3, 1 / 3)),
        ({"ledger": 6, "tour": 3}, (0.6, 0.1, 0.3)),
        ({"login": 0, "freeze": 100}, (0.5, 0, 0.5)),
    ],
)
def test_a_packs_weight_is_its_share_however_many_templates_it_has(packs, weights, shares):
    drawn = packs_of(Simulator(packs, len(SEEDS)).reset(SEEDS, weights=weights).tasks)
    counts = [drawn[name] for name in ("ledger", "login", "tour")]
    assert counts == pytest.approx([share * len(SEEDS) for share in shares], rel=0.2)


def test_a_site_is_held_out_with_the_packs_that_join_it(packs):
    sim = pickle.loads(pickle.dumps(Simulator(packs, 200, hold_out="login")))
    for choice in ({}, {"split": "test"}, {"task": "explore"}, {"weights": {"tour": 9}}):
        assert packs_of(sim.reset(range(200), **choice).tasks).keys() == {"ledger"}
    assert packs_of(task for task, _ in sim.instances("test")).keys() == {"ledger"}
    unseen = sim.reset(range(200), split="unseen", weights={"ledger": 0}).tasks
    assert packs_of(unseen).keys() == {"login", "tour"}


def test_holding_out_a_pack_leaves_the_sites_that_it_joins(packs):
    sim = Simulator(packs, 200, hold_out=["tour"])
    assert packs_of(sim.reset(range(200)).tasks).keys() == {"ledger", "login"}


def test_errands_is_held_out_with_any_of_its_sites():
    for site in ("mail", "bank", "flights", "stays", "tracker"):
        tasks = Simulator(["login", "errands"], 1, hold_out=site).tasks
        assert {task.pack for task in tasks if not task.held_out} == {"login"}


def test_a_misspelt_pack_is_refused(packs):
    with pytest.raises(ValueError, match="no pack 'logn' to hold out; did you mean 'login'"):
        Simulator(packs, 1, hold_out=["logn"])
    with pytest.raises(ValueError, match="no task or pack 'ledgr'; did you mean 'ledger'"):
        Simulator(packs, 1).reset([0], weights={"ledgr": 1})


def test_a_run_keeps_its_mix(packs, cli, tmp_path):
    options = "--policy", "random", "--episodes", 40, "--max-steps", 1, "--store", tmp_path / "a.db"
    assert cli("rollout", *packs, *options, "--weight", "ledger").status == 2
    assert (
        cli("rollout", *packs, *options, "--hold-out", "tour", "--weight", "ledger=0").status == 0
    )
    rollout.export(tmp_path / "a.db", tmp_path / "a.jsonl")
    rows = map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())
    assert packs_of(row["task"] for row in rows) == {"login": 40}
    assert rollout.replay(tmp_path / "a.db").episodes == 40
