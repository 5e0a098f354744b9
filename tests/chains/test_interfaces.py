"""Whatever takes the choices of `reset` takes `chain`."""

import asyncio
import json
import shutil

import pytest

from simdom import Simulator, rollout
from simdom.adapters import Pool, trl
from simdom.simulation.chains.rehearsal import Rehearsal
from simdom.testing.checker import Checker


@pytest.fixture(scope="module")
def drawn(chores):
    return Simulator(chores, 8).reset(range(8), chain=3)


def test_gymnasium(chores, drawn, need_package):
    need_package("gymnasium")
    from simdom.adapters.gym import Env, VectorEnv

    assert Env(chores, chain=3).reset(seed=5)[0]["goal"] == drawn.goals[5]
    assert VectorEnv(chores, 8).reset(seed=0, options={"chain": 3})[0]["goal"] == (*drawn.goals,)


def test_http(chores, drawn):
    from simdom.adapters.client import Client
    from simdom.adapters.http import create_app
    from simdom.adapters.leases import Leases
    from simdom.adapters.serving import Server

    with Server(create_app(Leases(Pool(chores, 16)))).in_background() as url, Client(url) as client:
        assert client.reset(seed=5, chain=3)["goal"] == drawn.goals[5]
        assert client.reset(seed=6, task=drawn.tasks[6])["goal"] == drawn.goals[6]
        assert client.reset_batch(range(8), chain=3)["goal"] == drawn.goals


def test_mcp(chores, drawn, need_package):
    need_package("mcp")
    from simdom.adapters.leases import Leases
    from simdom.adapters.mcp import BrowserServer

    server = BrowserServer(Leases(Pool(chores, 2)), {"chain": 3, "seed": 5})
    result = asyncio.run(server.call_tool("start_task", {}))
    assert drawn.goals[5] in result.content[0].text


def test_trl(chores, drawn):
    pool = Pool(chores, 2)
    browser = trl.environment_factory(pool)()
    assert drawn.goals[5] in browser.reset(seed=5, chain=3)
    assert all("3. " in browser.reset(**row) for row in trl.rows(pool, "test", 2, chain=3))


def test_the_front_desk_holds_back_what_a_running_part_would_gain_by(chores):
    from simdom.browser.visits import Visits

    visits = Visits(chores, 4)
    chain = visits.begin(8000, 0, task="subscribe+price")
    assert visits.running("chores/price") == [chain] and visits.running("chores/star") == []
    assert visits.begin(8000, 5, chain=3).step.tasks[0].count("+") == 2


def test_play(chores, drawn, cli):
    played = cli("play", chores, "--chain", 3, "--seed", 5, typed=":expert\n" * 30)
    assert drawn.tasks[5] in played.out and "Success" in played.out


def test_a_run_of_chains_is_stored_replayed_and_reported(chores, drawn, cli, tmp_path):
    store = tmp_path / "run.db"
    options = "--policy", "expert", "--episodes", 8, "--chain", 3, "--store", store
    assert cli("rollout", chores, *options).status == 0
    rollout.export(store, tmp_path / "run.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "run.jsonl").read_text().splitlines()]
    assert sorted(row["task"] for row in rows if row["success"]) == sorted(drawn.tasks)
    assert rollout.replay(store).episodes == 8
    rollout.report(store, tmp_path / "run.html")
    assert "chores/chain of 3" in (tmp_path / "run.html").read_text()
    fixed = rollout.run(chores, "expert", None, tmp_path / "fixed.db", chain=3, instances=4)
    assert fixed.finished == 4


def test_check_plays_chains(chores):
    checker = Checker(chores, seeds=16)
    assert checker.chains() == []
    assert [(row.parts, row.draws) for row in checker.report.chains] == [(2, 2), (5, 2)]


def test_a_part_that_another_does_on_its_way_is_refused_and_check_would_find_it(
    chores, tmp_path, monkeypatch
):
    """No permit covers the session, so only playing can tell."""
    pack = shutil.copytree(chores, tmp_path / "chores")
    site = (pack / "site.yaml").read_text().replace("/login}]}", "/login}, {do: been = True}]}")
    (pack / "site.yaml").write_text(site + "session: {been: bool}\n")
    (pack / "tasks.yaml").write_text("""
look_in:
  draw: &draw {me: choice(users), day: "randint(1, 99)"}
  goal: Look in on the page of {{ me.email }}, whose password is "{{ me.password }}".
  success: been
  expert: [{use: open_me}]
subscribe:
  draw: *draw
  goal: Subscribe {{ me.email }}, whose password is "{{ me.password }}".
  success: me.news
  may_change: [me.news]
  expert: [{click: .news}, {use: open_me}]
""")
    with pytest.raises(ValueError, match="no draw of chores/look_in works"):
        Simulator(pack, 1).reset([0], task="look_in+subscribe")
    monkeypatch.setattr(Rehearsal, "_successes_without", lambda *_: [])
    findings = Checker(pack, seeds=16).chains()
    assert [(f.kind, f.task) for f in findings] == [("part_not_needed", "chores/look_in")]


def test_check_finds_a_chain_that_its_options_keep_the_expert_from(chores):
    findings = Checker(chores, seeds=8, max_steps=3).chains()
    assert {finding.kind for finding in findings} == {"chain_fails"}
