import json

import pytest

from simdom import Simulator
from simdom.bench import workload
from simdom.bench.command import main


def test_json_has_a_row_for_each_combination(cli):
    options = "--size 64 --threads 1 --threads 2 --view compact --view html --rounds 1 --json"
    report = json.loads(cli("login", *options.split(), program=main).out)
    rows = report["simulator"]
    assert len({(row["policy"], row["threads"], row["view"]) for row in rows}) == len(rows) == 12
    assert report["machine"]["cores"] >= 1
    for row in rows:
        assert row["steps_per_s"] == pytest.approx(1e6 / row["step_us"], abs=1)
        assert row["times_lxml"] == pytest.approx(row["lxml_us"] / row["step_us"])
        assert min(row["reset_us"], row["fork_us"], row["episode_kb"]) > 0
    assert rows[0]["chars"] < rows[1]["chars"]


def test_tables_are_the_default(cli):
    options = "--size 1 --policy expert --rounds 1 --interface simulator --interface parser"
    out = cli("login", *options.split(), program=main).out
    assert "steps per s" in out and "4 KB in <think> tags" in out


@pytest.mark.parametrize("option", ["--policy", "--view", "--interface"])
def test_an_unknown_name_is_refused_before_any_work(cli, option):
    status, out, err = cli(option, "x", program=main)
    assert (status, out) == (2, "") and "there is no" in err


@pytest.mark.parametrize("policy", ["expert", "random", "reasoning"])
def test_a_workload_steps_only_live_episodes(policy):
    work, sim = workload.record("shop", 128, policy, 2), Simulator("shop", 128, view="compact")
    (first,), (second,) = work.rounds
    assert not set(first.seeds) & set(second.seeds)
    sim.reset(second.seeds)
    errors = []
    for replies, ids in second.turns():
        assert (min(map(len, replies)) > 4096) == (policy == "reasoning")
        errors += sim.step(replies, ids).errors
    assert sim.look().steps.sum() == second.steps
    assert sim.look().success.all() == (policy != "random")
    assert sum(map(bool, errors)) <= (len(errors) / 2 if policy == "random" else 0)
