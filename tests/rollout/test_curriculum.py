import inspect
import random
import time
from collections import Counter

import pytest

from simdom import Simulator, rollout
from simdom.cli.rollout import command
from simdom.rollout import Controls, Curriculum, Prompt
from simdom.simulation.chains.search import Chainer

LEVELS = Curriculum(chains=[1, 2, 4], clutter=[0, 0.2], every=8)
AS_OPTIONS = "--curriculum 8 --chain 1 --chain 2 --chain 4 --clutter 0 --clutter 0.2"
BRIEF = Prompt(system="")


@pytest.fixture
def drawn(switches, gambler, db, exported):
    """Gives a row for each group of the second half of a run."""

    def drawn(groups, **given):
        def policy(turns):
            return [str(gambler.reply_to(turn)) for turn in turns]

        rollout.run(switches, policy, 4 * groups, db, group=4, prompt=BRIEF, **given)
        return exported(db)[2 * groups :: 4]

    return drawn


@pytest.mark.parametrize("task", [None, ["lamp", "fan", "radio", "kettle"]])
def test_templates_with_mixed_outcomes_come_more_often(drawn, task):
    counts = Counter(row["task"] for row in drawn(400, task=task, curriculum=Curriculum(every=40)))
    assert counts["switches/fan"] + counts["switches/radio"] > 160  # of 200; by chance, 100
    assert counts["switches/lamp"] and counts["switches/kettle"]


def test_the_runs_own_choices_still_hold(drawn):
    choices = {"weights": {"fan": 0}, "difficulty": [1, 2], "curriculum": Curriculum(every=10)}
    assert {row["task"] for row in drawn(60, **choices)} == {"switches/lamp", "switches/radio"}


def test_lengths_and_clutter_with_mixed_outcomes_come_more_often(drawn):
    """The policy solves no chain of 4, and nothing in clutter."""
    rows = drawn(400, curriculum=LEVELS.model_copy(update={"every": 40}))
    counts = Counter((row["task"].count("+") + 1, row["clutter"]) for row in rows)
    assert counts[1, 0] + counts[2, 0] > 130 and len(counts) == 6  # of 200; by chance, 67


@pytest.fixture(scope="module")
def unbroken(switches, gambler, tmp_path_factory):
    store = tmp_path_factory.mktemp("unbroken") / "run.db"
    rollout.run(switches, gambler.policy, 240, store, group=3, curriculum=LEVELS)
    return store


def test_an_episode_is_the_one_that_its_task_seed_and_clutter_give(unbroken, switches, exported):
    sims = {clutter: Simulator(switches, 1, clutter=clutter) for clutter in LEVELS.clutter}
    rows = {(row["task"].count("+"), row["clutter"]): row for row in exported(unbroken)}
    assert len(rows) == 6
    for row in rows.values():
        first = sims[row["clutter"]].reset([row["seed"]], task=row["task"])
        line = rollout.episode(unbroken, row["episode"])[0]
        assert (line["goal"], line["page"]) == (first.goals[0], first.observations[0])


def test_kill_9_changes_no_draw_and_no_token(
    store, unbroken, switches, gambler, program, until, steps_in, exported
):
    options = ("--policy", gambler.policy, "--in-flight", 3)
    begin = ("rollout", switches, "--store", store, "--episodes", 240, "--group", 3)
    for arguments in ((*begin, *AS_OPTIONS.split()), ("resume", store)):
        enough, process = steps_in(store) + 80, program(*arguments, *options)
        until(lambda enough=enough, process=process: steps_in(store) > enough or process.poll())
        time.sleep(random.Random(enough).uniform(0, 0.2))
        process.kill(), process.wait()
    assert 48 < rollout.status(store).finished < 240, process.stdout.read()
    assert rollout.resume(store, gambler.policy, controls=Controls(in_flight=20)).is_complete
    for format in ("jsonl", "tokens"):
        assert exported(store, format) == exported(unbroken, format)


def test_a_stored_chain_needs_no_search(unbroken, monkeypatch):
    monkeypatch.delattr(Chainer, "_run")
    assert rollout.replay(unbroken).episodes == 240


def test_a_run_takes_every_choice_of_reset_and_every_option():
    def names(function):
        return set(inspect.signature(function).parameters) - {"self"}

    choices = names(Simulator.reset) - {"ids", "seeds"} | {"seed"}
    assert choices <= names(rollout.run)
    assert choices | names(Simulator) - {"size"} <= names(command)


def test_seeds_difficulties_and_rewards_come_from_the_command(cli, switches, db, exported):
    options = "--policy expert --seed 40 --seed 7 --seed 9 --group 2 --difficulty 2 --difficulty 3"
    assert (
        cli("rollout", switches, "--store", db, "--reward", "step=0.1", *options.split()).status
        == 0
    )
    first = Simulator(switches, 6).reset([40, 40, 7, 7, 9, 9], difficulty=[2, 3])
    wanted = [
        (task, seed, pytest.approx(0.8))
        for task, seed in zip(first.tasks, first.seeds, strict=True)
    ]
    assert [(row["task"], row["seed"], row["reward"]) for row in exported(db)] == wanted


def test_instances_are_chosen_by_difficulty(switches, db, exported):
    rollout.run(switches, "expert", None, db, instances=1, difficulty=2)
    assert [row["task"] for row in exported(db)] == ["switches/fan", "switches/radio"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--curriculum 8", "`group` of 2"),
        ("--chain 1 --chain 2", "need --curriculum"),
        ("--curriculum 8 --group 2 --chain 1 --chain 5", "no 5 templates"),
        ("--curriculum 8 --group 2 --chain 1 --chain 2 --task fan", "give no `chain` or `task`"),
        ("--curriculum 8 --group 2 --instances 2", "instances are fixed"),
        ("--difficulty 5", "no task fits"),
        ("--reward stepp=1", "step"),
    ],
)
def test_a_wrong_choice_is_told_before_a_store_is_made(cli, switches, db, options, message):
    status, _, err = cli("rollout", switches, "--policy", "expert", "--store", db, *options.split())
    assert status == 2 and message in err and not db.exists()
