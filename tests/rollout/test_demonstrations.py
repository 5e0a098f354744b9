"""The expert's runs, exported as chats."""

import json
import os
import re

import pyarrow.parquet as pq
import pytest

from simdom import Simulator, rollout
from simdom.actions import Parser, tools, unpack
from simdom.rollout.policy.slips import Slipping

TASKS = ["buy_named", "price_gap", "cancel_with_consent"]
TEMPLATES = """
    qwen2_5 qwen3 qwen3_coder qwen3_6 llama3_1 llama3_2 deepseekv4_1_flash gptoss gemma4
    mistral_nemo glm4moe nemotron_3_nano lfm2_v2
""".split()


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


def test_playwrights_tools_are_called_and_its_last_message_is_plain(db, exported, ledger):
    options = {"view": "aria", "dialect": "playwright"}
    rollout.run(ledger, "expert", 1, db, task="freeze", tools=True, **options)
    *calls, last = (step["completion"][0] for step in exported(db, "chat-steps", clean=False))
    called = calls[0]["tool_calls"][0]["function"]
    assert called["name"] == "browser_click" and re.fullmatch(
        r"e\d+", called["arguments"]["target"]
    )
    assert re.fullmatch(r"<think>.+</think>\nDone\.", last["content"]) and "tool_calls" not in last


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


def test_slips_are_the_same_after_a_stop(slipping, db, exported, monkeypatch):
    brake, collect = rollout.Brake(), Slipping.collect

    def stopping(asker):
        answers = collect(asker)
        if "go_back()" in answers.replies:
            brake.pull()
        return answers

    with monkeypatch.context() as patched:
        patched.setattr(Slipping, "collect", stopping)
        options = {"controls": rollout.Controls(in_flight=5, brake=brake), "view": "compact"}
        assert not rollout.run(
            "shop", "expert", 12, db, task=TASKS, slips=0.25, **options
        ).is_complete
    rollout.decide(db, "drop")
    rollout.resume(db, review="off")
    assert exported(db) == exported(slipping)


def test_slips_and_tools_are_refused_for_another_policy(db):
    with pytest.raises(ValueError, match="the expert's"):
        rollout.run("login", "random", 1, db, slips=0.1)
    with pytest.raises(ValueError, match="slips"):
        rollout.run("login", "expert", 1, db, slips=1.5)


@pytest.fixture(scope="module")
def calling(tmp_path_factory):
    """The last two steps of an expert that calls tools."""
    folder = tmp_path_factory.mktemp("calls")
    rollout.run("shop", "expert", 1, folder / "run.db", task="price_gap", tools=True)
    rollout.export(folder / "run.db", folder / "out.jsonl", "chat-steps")
    return [*map(json.loads, (folder / "out.jsonl").read_text().splitlines())][-2:]


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_real_template_renders_a_call_that_reads_back_as_its_action(calling, chat_template, name):
    for step in calling:
        prompt = chat_template(
            name, step["prompt"], tools=step["tools"], add_generation_prompt=True
        )
        whole = chat_template(name, step["prompt"] + step["completion"], tools=step["tools"])
        written = whole[len(os.path.commonprefix([prompt, whole])) :]
        meant = tools.reply(**step["completion"][0]["tool_calls"][0]["function"])
        read = Parser().parse([written, meant])
        assert unpack(read, 0) == unpack(read, 1), written
        assert step["prompt"][-1]["content"].split()[1] in prompt


@pytest.mark.parametrize("view", ["axtree", "compact"])
def test_the_expert_scrolls_to_what_it_reads_and_uses(view):
    sim = Simulator("wiki", 8, view=view, max_chars=4000 if view == "axtree" else 1200)
    step, scrolls = sim.reset(range(8), task="watch_cities_on_river"), 0
    while not step.done.all():
        replies = sim.expert()
        for reply, page in zip(replies, step.observations, strict=True):
            if named := re.match(r"(?:click|fill)\('(\d+)'", reply):
                assert re.search(rf"\[{named[1]}[] :]", page)
        step, scrolls = sim.step(replies), scrolls + sum("scroll" in reply for reply in replies)
    assert step.success.all() and scrolls
