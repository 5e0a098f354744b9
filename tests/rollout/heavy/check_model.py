"""A real model behind llama.cpp's server. A grammar makes it write what a case needs."""

import json
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from simdom import rollout
from simdom.rollout import Controls, Endpoint, Prompt
from simdom.rollout.policy.budget import load_tokenizer, read_tokenizer

KEY = "not-a-secret"
TYPING = """root ::= "fill('Username', '" [a-z]{6} "')" """
BRIEF = Prompt(system="Act.", pages=99)
LOGIN = {"view": "compact", "prompt": BRIEF, "controls": Controls(in_flight=1)}


@pytest.fixture
def serve(weights, need_program, start, free_port, until, tmp_path, monkeypatch):
    """The model's own chat template has no place for tools, so this one is given."""
    monkeypatch.setenv("SIMDOM_API_KEY", KEY)
    port, template = free_port(), Path(__file__).with_name("tools.jinja")

    def serve(context=8192):
        options = f"--host 127.0.0.1 --port {port} -c {context} -np 1 -t 1 --api-key {KEY} --jinja"
        with (tmp_path / "server.log").open("w") as log:
            serve.process = start(need_program("llama-server"), "-m", weights, *options.split(),
                                  "--chat-template-file", template, stdout=log)  # fmt: skip
        until(is_up)
        return f"http://127.0.0.1:{port}/v1"

    def is_up():
        assert serve.process.poll() is None, (tmp_path / "server.log").read_text()
        with suppress(OSError):
            return urllib.request.urlopen(f"http://127.0.0.1:{port}/health").status == 200

    return serve


def saying(text, **more):
    return {"grammar": f"root ::= {json.dumps(text, ensure_ascii=False)}", **more}


def test_the_tokens_are_those_of_the_publishers_tokenizer(serve, model, db, exported):
    policy = Endpoint(serve(), model, token_ids=True, sampling={"grammar": TYPING})
    status = rollout.run("login", policy, 2, db, group=2, max_steps=3, **LOGIN)
    tokenizer, samples = load_tokenizer(read_tokenizer(model)), exported(db, "tokens-steps")
    assert len(samples) == 6
    assert status.prompt_tokens + status.reply_tokens == sum(len(s["input_ids"]) for s in samples)
    for sample in samples:
        *prompt, reply = sample["messages"]
        marked = "".join(f"<|im_start|>{m['role']}\n{m['content']}<|im_end|>\n" for m in prompt)
        ids, cut = sample["input_ids"], sample["prompt_length"]
        assert ids[:cut] == list(tokenizer.encode(f"{marked}<|im_start|>assistant\n").ids)
        assert (
            tokenizer.decode(ids[cut:], skip_special_tokens=False)
            == f"{reply['content']}<|im_end|>"
        )
        assert max(sample["logprobs"][cut:]) < 0 and sample["finish_reasons"] == ["stop"]


def test_an_episode_is_one_sample_where_the_model_spells_as_its_tokenizer_does(
    serve, model, db, exported
):
    sampling = {"temperature": 0, "logit_bias": {"2": 4}, "max_tokens": 60}  # it soon ends a reply
    policy = Endpoint(serve(), model, token_ids=True, sampling=sampling)
    rollout.run("login", policy, 1, db, max_steps=3, **LOGIN)
    (sample,) = exported(db, "tokens")
    assert sample["steps"] == [0, 1, 2]
    assert sum(sample["assistant_masks"]) == rollout.status(db).reply_tokens


def test_a_reply_whose_ids_are_short_is_played_and_not_exported(serve, model, db, exported):
    policy = Endpoint(serve(), model, token_ids=True, sampling=saying("stop [\N{FOX FACE}]"))
    assert rollout.run("login", policy, 1, db, **LOGIN).is_complete
    with pytest.raises(ValueError, match="no token ids"):
        exported(db, "tokens")


def test_old_turns_go_when_the_context_overflows(serve, model, db, exported, tmp_path):
    policy = Endpoint(serve(context=512), model, sampling=saying("noop()"))
    status = rollout.run("login", policy, 1, db, max_steps=8, guardrails={"loops": "off"}, **LOGIN)
    last = exported(db, "chat-steps", clean=False)[-1]["prompt"]
    assert (status.steps, status.overflowed) == (8, 0)
    assert len(last) < 16 and last[1]["content"].startswith("Goal: ")
    status = rollout.run("login", policy, 2, tmp_path / "long.db")
    assert (status.finished, status.successes, status.overflowed) == (2, 0, 2)


def test_an_action_in_a_cut_reply_does_not_run(serve, model, db, exported):
    sampling = saying("click('Log in')\n" + "Or rather, let me think. " * 9, max_tokens=24)
    status = rollout.run(
        "login", Endpoint(serve(), model, sampling=sampling), 1, db, max_steps=1, **LOGIN
    )
    (row,), (step,) = exported(db), exported(db, "chat-steps", clean=False)
    assert step["completion"][0]["content"].startswith("click('Log in')\n")
    assert row["actions"][0].startswith("refused(") and row["finish_reasons"] == ["length"]
    assert (status.cut_replies, status.reply_tokens) == (1, 24)


def test_a_groups_samples_differ_and_a_run_repeats(serve, model, tmp_path, exported):
    sampling = {"grammar": TYPING, "seed": 1, "temperature": 3, "min_p": 0, "cache_prompt": False}
    policy, replies = Endpoint(serve(), model, sampling=sampling), []
    for name in ("one.db", "other.db"):
        rollout.run("login", policy, 3, tmp_path / name, group=3, max_steps=1, **LOGIN)
        replies.append([row["replies"][0] for row in exported(tmp_path / name)])
    assert replies[0] == replies[1] and len({*replies[0]}) == 3


def test_a_lost_server_costs_the_model_nothing(serve, model, db, exported):
    policy = Endpoint(serve(), "first", sampling=saying("noop()"))

    async def until_killed(turn):
        if turn.step == 1:
            serve.process.kill(), serve.process.wait()
        return await policy(turn)

    until_killed.aclose, controls = policy.aclose, Controls(retries=1, backoff=0.01)
    status = rollout.run(
        "login", until_killed, 1, db, max_steps=2, **LOGIN | {"controls": controls}
    )
    assert status.having("failed") == [0] and exported(db)[0]["success"] is None
    rollout.resume(db, Endpoint(serve(), "second", sampling=saying("noop()")), review="off")
    assert exported(db)[0]["policies"] == [until_killed.__qualname__, "second"]


def test_with_tools_plain_words_are_the_answer(serve, model, db, exported):
    sampling = {"tool_choice": "none", "temperature": 0, "logit_bias": {"2": 4}, "max_tokens": 80}
    policy = Endpoint(serve(), model, tools=True, token_ids=True, sampling=sampling)
    rollout.run("login", policy, 1, db, max_steps=1, **LOGIN)
    assert exported(db)[0]["claim"].startswith("send_msg_to_user(")
    assert exported(db, "tokens")[0]["tools"]


@pytest.mark.parametrize("way", ["", "--tools --sampling tool_choice=required"])
def test_a_real_model_plays_to_the_end(serve, model, way, cli, db, exported):
    options = f"--model {model} --tokenizer {model} --tokens 3000 --sampling max_tokens=40 {way}"
    options += " --episodes 2 --group 2 --max-steps 3 --view compact"
    outcome = cli("rollout", "login", "--policy", serve(), "--store", db, *options.split())
    assert outcome.status == 0, outcome
    lines = exported(db)
    print(outcome.out, *(line["replies"] for line in lines), sep="\n")
    assert all(any(line["replies"]) for line in lines) and rollout.replay(db).episodes == 2
    completions = [step["completion"][0] for step in exported(db, "chat-steps", clean=False)]
    if way and not any("tool_calls" in completion for completion in completions):
        pytest.xfail("the server took the tools, but the model called none within its tokens")
