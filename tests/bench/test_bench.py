import json
import re

import pytest

from simdom import Simulator
from simdom.bench import workload
from simdom.bench.command import main


def test_json_has_a_row_for_each_combination(cli):
    options = "--size 64 --policy expert --policy mix --threads 1 --threads 2"
    options += " --view compact --view html --rounds 1 --json"
    report = json.loads(cli("login", *options.split(), program=main).out)
    rows = report["simulator"]
    assert len({(row["policy"], row["threads"], row["view"]) for row in rows}) == len(rows) == 8
    assert report["machine"]["cores"] >= 1
    for row in rows:
        assert row["steps_per_s"] == pytest.approx(1e6 / row["step_us"], abs=1)
        assert row["times_lxml"] == pytest.approx(row["lxml_us"] / row["step_us"])
        assert min(row["reset_us"], row["fork_us"], row["episode_kb"]) > 0
    assert rows[4]["times_expert"] == pytest.approx(rows[4]["step_us"] / rows[0]["step_us"])
    assert rows[0]["chars"] < rows[1]["chars"]


def test_tables_are_the_default(cli):
    options = "--size 1 --policy expert --rounds 1 --interface simulator --interface parser"
    options += " --interface episode"
    out = cli("login", *options.split(), program=main).out
    assert "steps per s" in out and "4 KB in <think> tags" in out and "available_actions" in out


@pytest.mark.parametrize("option", ["--policy", "--view", "--interface"])
def test_an_unknown_name_is_refused_before_any_work(cli, option):
    status, out, err = cli(option, "x", program=main)
    assert (status, out) == (2, "") and "there is no" in err


def played(policy):
    """A round's replies and errors, and how its episodes end."""
    work, sim = workload.record("shop", 128, policy, 2), Simulator("shop", 128, view="compact")
    (first,), (second,) = work.rounds
    assert not set(first.seeds) & set(second.seeds)
    sim.reset(second.seeds)
    said, errors = [], []
    for replies, ids in second.turns():
        said += replies
        errors += filter(None, sim.step(replies, ids).errors)
    assert sim.look().steps.sum() == second.steps and sim.look().done.all()
    return said, errors, sim.look().success.mean()


@pytest.mark.parametrize("policy", ["names", "selectors"])
def test_a_policy_that_avoids_ids_still_solves_every_task(policy):
    said, errors, solved = played(policy)
    assert sum(bool(re.match(r"\w+\('\d+'", reply)) for reply in said) < len(said) / 3
    assert (errors, solved) == ([], 1)


def test_missing_names_and_messages_never_repeat():
    said, errors, _ = played("missing")
    assert len(set(errors)) == len(errors) > len(said) / 3
    said, errors, solved = played("reasoning")
    messages = [reply for reply in said if "send_msg_to_user" in reply]
    assert len(set(messages)) == len(messages) > 64 and min(map(len, said)) > 4096
    assert not errors and solved > 0.95
