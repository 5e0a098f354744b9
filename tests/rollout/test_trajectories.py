import json

import pyarrow.parquet as pq
import pytest

from simdom import rollout
from simdom.rollout import Brake, Controls, Endpoint, Prompt, Reply

CHAIN = {"task": "lamp+fan+radio", "group": 4}


def written(sample):
    return bytes(
        n for n, own in zip(sample["input_ids"], sample["assistant_masks"], strict=True) if own
    )


@pytest.fixture
def play(switches, gambler, db):
    """Gives the replies by episode and step."""

    def play(pages, policy=gambler.reply_to, **given):
        replies = {}

        async def recorded(turn):
            replies[turn.episode, turn.step] = policy(turn)
            return replies[turn.episode, turn.step]

        rollout.run(switches, recorded, 8, db, prompt=Prompt(pages=pages), **CHAIN | given)
        return replies

    return play


@pytest.mark.parametrize("pages", [0, 99])
def test_a_step_is_what_the_policy_read_and_wrote(play, db, exported, gambler, pages):
    replies, episodes = play(pages), exported(db)
    samples = exported(db, "tokens-steps")
    assert [(each["episode"], *each["steps"]) for each in samples] == sorted(replies)
    for sample in samples:
        (step,), episode = sample["steps"], episodes[sample["episode"]]
        reply = replies[sample["episode"], step]
        before = [0] * sample["prompt_length"]
        assert sample["input_ids"] == [*reply.prompt_ids, *reply.reply_ids]
        assert sample["assistant_masks"] == before + [1] * len(reply.reply_ids)
        assert sample["logprobs"] == [*before, *reply.logprobs]
        assert gambler.rendered(sample["messages"]) == bytes(sample["input_ids"])
        assert (sample["reward"], sample["group"]) == (episode["reward"], episode["episode"] // 4)
        assert sample["step_rewards"] == [episode["rewards"][step]]
        assert sample["finish_reasons"] == ["stop"]


@pytest.mark.parametrize(
    ("pages", "steps"), [(0, [[0], [1], [2], [3]]), (2, [[0, 1, 2], [3]]), (9, [[0, 1, 2, 3]])]
)
def test_steps_are_joined_while_each_prompt_extends_the_last(
    play, db, exported, tmp_path, pages, steps
):
    replies = play(pages, task="lamp+fan+radio")
    winner, *_ = (row["episode"] for row in exported(db) if row["steps"] == 4)
    samples = exported(db, "tokens")
    own = [sample for sample in samples if sample["episode"] == winner]
    assert [sample["steps"] for sample in own] == steps
    for sample in own:
        its = [replies[winner, step] for step in sample["steps"]]
        assert sample["input_ids"] == [*its[-1].prompt_ids, *its[-1].reply_ids]
        assert written(sample).decode() == "".join(f"{reply}</>" for reply in its)
        assert [n for n in sample["logprobs"] if n] == [n for reply in its for n in reply.logprobs]
    rollout.export(db, tmp_path / "tokens.parquet", "tokens")
    assert pq.read_table(tmp_path / "tokens.parquet").to_pylist() == samples
    assert exported(db, "tokens", clean=True) == [sample for sample in samples if sample["success"]]


def test_what_prompts_have_in_common_is_stored_once(play, db, exported, tmp_path, switches):
    replies = play(99)
    lines = exported(db, "log")
    stored = sum(len(line.get("prompt_ids", ())) + len(line.get("reply_ids", ())) for line in lines)
    assert rollout.replay(tmp_path / "out.jsonl", [switches]).episodes == 8
    assert stored == sum(len(sample["input_ids"]) for sample in exported(db, "tokens"))
    assert rollout.status(db).prompt_tokens == sum(len(r.prompt_ids) for r in replies.values())


def test_a_reply_that_came_after_the_brake_keeps_its_tokens(
    play, db, gambler, exported, switches, tmp_path
):
    brake, whole = Brake(), tmp_path / "whole.db"

    def braking(turn):
        if turn.step == 1:
            brake.pull()
        return gambler.reply_to(turn)

    play(99, braking, controls=Controls(brake=brake))
    assert rollout.status(db).having("planned") and exported(db, "tokens") == []
    rollout.resume(db, gambler.policy)
    rollout.run(switches, gambler.policy, 8, whole, prompt=Prompt(pages=99), **CHAIN)
    resumed, unbroken = ([s | {"policies": 0} for s in exported(n, "tokens")] for n in (db, whole))
    assert resumed == unbroken


def test_a_step_with_no_ids_is_in_no_sample(play, db, gambler, exported):
    play(
        99,
        lambda turn: gambler.reply_to(turn)[:] + " " if turn.step == 1 else gambler.reply_to(turn),
    )
    with pytest.warns(UserWarning, match=r"8 of \d+ steps are in no sample"):
        assert {tuple(each["steps"]) for each in exported(db, "tokens")} <= {(0,), (2,), (2, 3)}


def test_a_run_with_no_ids_says_how_to_get_them(db, exported):
    rollout.run("login", "expert", 1, db)
    with pytest.raises(ValueError, match="--token-ids"):
        exported(db, "tokens")


def test_a_functions_cut_reply_is_kept_and_not_played(play, db, exported):
    cut = Reply("stop('')", prompt_ids=[1, 2], reply_ids=[3], finish_reason="length", weights="7")
    play(0, lambda turn: cut, max_steps=1)
    assert exported(db)[0]["actions"][0].startswith("refused(")
    sample = exported(db, "tokens")[0]
    assert (sample["input_ids"], sample["logprobs"]) == ([1, 2, 3], None)
    assert sample["messages"][-1]["content"] == "stop('')" and sample["policies"][0].endswith("@7")


@pytest.mark.parametrize(
    "given",
    [
        {"prompt_ids": None},
        {"prompt_ids": [[1]]},
        {"reply_ids": []},
        {"reply_ids": [1.5]},
        {"reply_ids": [-100]},
        {"logprobs": [-1, -2]},
        {"logprobs": [float("nan")]},
    ],
)
def test_tokens_that_cannot_be_right_are_refused(given):
    with pytest.raises(rollout.Hopeless, match=[*given][0]):
        Reply("noop()", **{"prompt_ids": [1], "reply_ids": [2]} | given)


SAMPLED = {"content": [{"token": "a", "logprob": -0.5}, {"token": "b", "logprob": -0.25}]}
SPANS = [{"version": "3", "start": 0, "end": 1}, {"version": "4", "start": 1, "end": 2}]
SERVERS = {  # what each adds to a completion and to its choice, and the policy's name
    "vllm": (
        {"prompt_token_ids": [5, 6]},
        {"token_ids": [7, 8], "weight_versions": SPANS},
        "m@3+4",
    ),
    "sglang": (
        {"metadata": {"weight_version": "default"}},
        {"prompt_token_ids": [5, 6], "response_token_ids": [7, 8]},
        "m",
    ),
}


@pytest.mark.parametrize("server", SERVERS)
def test_a_servers_ids_are_kept(db, endpoint, exported, cli, server):
    more, own, name = SERVERS[server]
    choice = {"message": {"content": "stop [x]"}, "finish_reason": "stop", "logprobs": SAMPLED}
    endpoint.answer = lambda request: (200, json.dumps({"choices": [choice | own]} | more))
    options = f"--policy {endpoint.url} --model m --token-ids --episodes 1".split()
    assert cli("rollout", "login", "--store", db, *options).status == 0
    assert endpoint.requests[0]["return_token_ids"] and endpoint.requests[0]["logprobs"]
    (sample,) = exported(db, "tokens")
    assert (sample["input_ids"], sample["logprobs"]) == ([5, 6, 7, 8], [0, 0, -0.5, -0.25])
    assert sample["policies"] == [name]


def test_calls_go_into_parquet_as_structs(db, endpoint, tmp_path):
    call = {"function": {"name": "send_msg_to_user", "arguments": '{"text": "Done."}'}}
    message = {"tool_calls": [call], "reasoning": "Hm."}
    choice = {"message": message, "prompt_token_ids": [5], "token_ids": [6]}
    endpoint.answer = lambda request: (200, json.dumps({"choices": [choice]}))
    rollout.run("login", Endpoint(endpoint.url, "m", tools=True, token_ids=True), 1, db)
    rollout.export(db, tmp_path / "tokens.parquet", "tokens")
    (sample,) = pq.read_table(tmp_path / "tokens.parquet").to_pylist()
    last, offered = sample["messages"][-1], endpoint.requests[0]["tools"]
    assert (last["tool_calls"][0]["function"], last["reasoning_content"]) == (
        call["function"],
        "Hm.",
    )
    names = [[tool["function"]["name"] for tool in tools] for tools in (sample["tools"], offered)]
    assert names[0] == names[1]


def test_a_server_that_gives_no_ids_is_told_of(db, endpoint):
    endpoint.answer = lambda request: {"content": "stop [x]"}
    status = rollout.run("login", Endpoint(endpoint.url, "m", token_ids=True), 1, db)
    assert "no token ids" in status.aside[0].reason and len(endpoint.requests) == 1
