"""The expert's runs, exported as chats."""

import json

import pyarrow.parquet as pq
import pytest

from simdom import Simulator, rollout
from simdom.actions import tools

TASKS = ["buy_named", "price_gap", "cancel_with_consent"]


@pytest.fixture(scope="module")
def slipping(tmp_path_factory):
    store = tmp_path_factory.mktemp("slips") / "run.db"
    rollout.run("shop", "expert", 12, store, task=TASKS, slips=0.25, view="compact")
    return store


def test_the_action_stands_where_the_prompt_asks(db, exported, tmp_path):
    rollout.run("login", "expert", 1, db)
    (episode,) = exported(db)
    said = [step["completion"][0]["content"] for step in exported(db, "chat-steps", reasons=False)]
    assert said == [f"<action>{reply}</action>" for reply in episode["replies"]]
    rollout.run("login", "expert", 1, tmp_path / "own.db", prompt={"system": "Act.", "pages": 9})
    (chat,) = exported(tmp_path / "own.db", "chat", reasons=False)
    assert [message["content"] for message in chat["messages"][2::2]] == episode["replies"]


def test_tool_calls_are_offered_ones_with_objects_as_arguments(db, cli, exported):
    chosen = [word for task in TASKS for word in ("--task", task)]
    cli("rollout", "shop", "--policy", "expert", "--tools", "--episodes", 3, "--store", db, *chosen)
    sim, steps = Simulator("shop", 3), exported(db, "chat-steps", clean=False)
    sim.reset([0, 1, 2], task=TASKS)
    for step in steps:
        (call,) = (call["function"] for call in step["completion"][0]["tool_calls"])
        offered = {tool["function"]["name"]: tool["function"] for tool in step["tools"]}
        assert call["arguments"].keys() == offered[call["name"]]["parameters"]["properties"].keys()
        sim.step([tools.reply(**call)], [step["episode"]])
    assert sim.look().success.all()


@pytest.mark.parametrize("has_tools", [False, True])
def test_chats_in_parquet_hold_the_same(db, exported, tmp_path, has_tools):
    rollout.run("login", "expert", 2, db, tools=has_tools)
    rollout.export(db, tmp_path / "out.parquet", "chat-steps")
    records = pq.read_table(tmp_path / "out.parquet").to_pylist()
    for record in records if has_tools else ():
        record |= {
            key: [*map(json.loads, record[key])] for key in ("prompt", "completion", "tools")
        }
    assert records == exported(db, "chat-steps")


def test_a_slip_stands_in_later_prompts_and_is_never_a_completion(slipping, exported):
    steps = {(s["episode"], s["step"]): s for s in exported(slipping, "chat-steps", clean=False)}
    episodes = exported(slipping)
    policies = [policy for episode in episodes for policy in episode["policies"]]
    assert 0.15 < policies.count("slip") / len(policies) < 0.35
    assert any("go_back()" in episode["replies"] for episode in episodes)
    for episode in episodes:
        last = steps[episode["episode"], episode["steps"] - 1]["prompt"]
        assert episode["success"]
        for number, policy in enumerate(episode["policies"]):
            assert ((episode["episode"], number) in steps) == (policy == "expert")
            assert (
                policy == "expert" or episode["replies"][number] in last[2 + 2 * number]["content"]
            )


def test_slips_are_the_same_after_a_stop(slipping, db, exported):
    brake = rollout.Brake()
    controls = rollout.Controls(
        in_flight=5, brake=brake, progress=lambda s: s.steps and brake.pull()
    )
    rollout.run("shop", "expert", 12, db, task=TASKS, slips=0.25, view="compact", controls=controls)
    rollout.resume(db, review="off")
    assert exported(db) == exported(slipping)


def test_slips_and_tools_are_refused_for_another_policy(db):
    with pytest.raises(ValueError, match="the expert's"):
        rollout.run("login", "random", 1, db, slips=0.1)
    with pytest.raises(ValueError, match="slips"):
        rollout.run("login", "expert", 1, db, slips=1.5)
