import shutil
from collections import Counter

import pytest

from simdom import Simulator

SEEDS = range(2000)


@pytest.fixture(scope="module")
def sim(ledger):
    return Simulator(ledger, len(SEEDS))


def test_templates_come_with_their_facts(sim):
    assert sim.tasks == ["ledger/balance", "ledger/freeze", "ledger/note"]
    freeze = sim.tasks["freeze"]
    assert (freeze.pack, freeze.tags, freeze.difficulty) == ("ledger", ("account", "change"), 2)
    assert sim.tasks[2].held_out and not freeze.held_out


@pytest.mark.parametrize(
    ("choice", "share_of_freeze"),
    [
        ({}, 0.75),
        ({"weights": {"freeze": 1}}, 0.5),
        ({"weights": {"ledger/freeze": 0}}, 0),
        ({"tags": "change"}, 1),
        ({"tags": ["account", "lookup"]}, 0),
        ({"difficulty": 2}, 1),
        ({"difficulty": range(1, 3)}, 0.75),
    ],
)
def test_seeds_draw_by_tags_difficulty_and_weights(sim, choice, share_of_freeze):
    drawn = Counter(sim.reset(SEEDS, **choice).tasks)
    slack = 0.04 if 0 < share_of_freeze < 1 else 0
    assert drawn["ledger/freeze"] / len(SEEDS) == pytest.approx(share_of_freeze, abs=slack)
    assert "ledger/note" not in drawn


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"tags": "lookp"}, "did you mean 'lookup'"),
        ({"difficulty": 5}, "no task fits"),
        ({"weights": {"freeze": -1}}, "from 0 up"),
        ({"weights": {"freeze": float("nan")}}, "from 0 up"),
    ],
)
def test_an_impossible_choice_is_refused(sim, choice, message):
    with pytest.raises(ValueError, match=message):
        sim.reset(SEEDS, **choice)


def test_splits_share_no_target_and_cover_them_all(sim):
    train, validation, test = (
        set(sim.reset(SEEDS, task="freeze", split=split).goals)
        for split in ("train", "validation", "test")
    )
    assert validation and test and len(train) > len(validation) + len(test)
    assert len(train) + len(validation) + len(test) == len(train | validation | test) == 60


def test_the_unseen_split_is_the_held_out_templates(sim):
    assert set(sim.reset(SEEDS, split="unseen").tasks) == {"ledger/note"}


def test_a_template_that_is_named_starts_though_it_is_held_out(sim):
    assert sim.reset([0], task="note", ids=[0]).tasks == ["ledger/note"]


def test_a_template_with_one_target_is_only_in_train():
    sim = Simulator("login", 1)
    assert len(sim.instances("train", 5)) == 5 and sim.instances("test") == []
    with pytest.raises(ValueError, match="no instance in the test split"):
        sim.reset([0], task="log_in", split="test")


def test_instances_carry_their_split(sim):
    tasks, seeds = zip(*sim.instances("test"), strict=True)
    assert Counter(tasks) == {"ledger/balance": 20, "ledger/freeze": 20}
    goals = set(sim.reset(seeds, task=tasks, ids=range(40)).goals)
    assert goals <= set(sim.reset(SEEDS, split="test").goals)


def test_a_new_template_reshuffles_no_instance(sim, ledger, tmp_path):
    tasks = shutil.copytree(ledger, tmp_path / "ledger") / "tasks.yaml"
    added = 'a_first:\n  goal: [Go.]\n  success: at("notes.html")\n  expert: [{click: a.notes}]\n'
    tasks.write_text(added + tasks.read_text())
    grown, instances = Simulator(tasks.parent, 40), sim.instances("test")
    assert set(instances) <= set(grown.instances("test"))
    names, seeds = zip(*instances, strict=True)
    assert grown.reset(seeds, task=names).goals == sim.reset(seeds, task=names, ids=range(40)).goals


def test_a_name_that_two_packs_have_needs_its_pack(ledger, tmp_path):
    sim = Simulator([ledger, shutil.copytree(ledger, tmp_path / "twin")], 1)
    with pytest.raises(ValueError, match="ledger/freeze or twin/freeze"):
        sim.reset([0], task="freeze")
    assert sim.reset([0], task="twin/freeze").tasks == ["twin/freeze"]
