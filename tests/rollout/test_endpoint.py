import json

import pytest

from simdom import Simulator, rollout
from simdom.rollout import Controls, Endpoint, Prompt

KEY = "sk-0123456789abcdef"
QUICK = Controls(backoff=0.001, retries=2)
CALLS = [
    ("fill", '{"bid": "11", "value": "test_user"}'),
    ("fill", '{"bid": 13, "value'),
    ("fill", {"bid": "13", "value": "123456"}),
    ("click", '{"bid": "14"}'),
]


def test_text_goes_out_and_the_key_is_never_kept(db, endpoint, cli, exported, monkeypatch):
    monkeypatch.setenv("SIMDOM_API_KEY", KEY)
    answers = [(503, "busy"), (200, "<html>"), {"content": f"{KEY}\nnoop()"}, (401, f"bad {KEY}")]
    endpoint.answer = lambda request: answers.pop(0) if answers else {"content": "stop [x]"}
    policy = Endpoint(endpoint.url, "tiny", sampling={"temperature": 0.5})
    status = rollout.run("login", policy, 1, db, controls=QUICK)
    assert status.aside[0].reason == "the endpoint answered 401: bad [secret]"
    assert len(endpoint.requests) == 4 and cli("resume", db).status == 0
    first, *_, last = endpoint.requests
    assert (last["key"], last["model"], last["temperature"]) == (f"Bearer {KEY}", "tiny", 0.5)
    assert first["messages"][0] == {"role": "system", "content": Simulator("login", 1).prompt}
    assert last == endpoint.requests[-2] and first["seed"] != last["seed"]
    assert KEY not in json.dumps(exported(db, "log")) and KEY.encode() not in db.read_bytes()


@pytest.mark.parametrize("first", ["", "sk-another-key"])
def test_a_store_cannot_send_for_a_key(db, endpoint, monkeypatch, first):
    endpoint.answer = lambda request: (401, "no")
    rollout.run("login", Endpoint(endpoint.url, "tiny", key=first), 1, db, controls=QUICK)
    monkeypatch.setenv("SIMDOM_API_KEY", KEY)
    with pytest.raises(ValueError, match="did not begin with the key"):
        rollout.resume(db)
    assert len(endpoint.requests) == 1
    rollout.resume(db, Endpoint(endpoint.url, "tiny"), controls=QUICK)
    assert endpoint.requests[1]["key"] == f"Bearer {KEY}"
    assert Endpoint(endpoint.url, "m").seal() != Endpoint(f"{endpoint.url}/other", "m").seal()


def test_tool_calls_act_and_are_answered(db, endpoint, exported):
    def answer(request):
        name, arguments = CALLS[len(endpoint.requests) - 1]
        call = {"id": "x", "function": {"name": name, "arguments": arguments}}
        return {"content": None, "tool_calls": [call], "reasoning_content": "Hm."}

    endpoint.answer = answer
    assert rollout.run("login", Endpoint(endpoint.url, "m", tools=True), 1, db).successes == 1
    last = endpoint.requests[-1]
    roles = "system user assistant tool assistant user assistant tool".split()
    assert [message["role"] for message in last["messages"]] == roles
    assert last["messages"][3]["tool_call_id"] == last["messages"][2]["tool_calls"][0]["id"]
    assert "Error: " in last["messages"][5]["content"]
    assert "<action>" not in last["messages"][0]["content"]
    steps = exported(db, "chat-steps")
    assert [step["prompt"] for step in steps] == [each["messages"] for each in endpoint.requests]
    assert steps[0]["tools"] == last["tools"]
    assert steps[0]["completion"][0]["reasoning_content"] == "Hm."


@pytest.fixture
def by_bytes(need_package, tmp_path):
    """A real tokenizer, which makes a token of each byte."""
    need_package("tokenizers")
    vocabulary = {f"<0x{n:02X}>": n for n in range(256)}
    model = {"type": "BPE", "vocab": vocabulary, "merges": [], "byte_fallback": True}
    cut = {"max_length": 10, "strategy": "LongestFirst", "stride": 0, "direction": "Right"}
    described = {"version": "1.0", "model": model, "truncation": cut, "added_tokens": []}
    (tmp_path / "tokenizer.json").write_text(json.dumps(described))
    return str(tmp_path)


def prompts_under(prompt, db):
    prompts = []

    async def policy(turn):
        prompts.append(turn.messages)
        return f"fill('11', 'name {turn.step}')"

    return rollout.run("login", policy, 1, db, max_steps=8, prompt=prompt), prompts


def test_the_history_is_what_was_asked_for(db):
    prompt = Prompt(system="Be brief.", turn="At $url: $observation", turns=3, pages=1)
    system, *last = prompts_under(prompt, db)[1][-1]
    assert system["content"] == "Be brief." and last[0]["content"].startswith("Goal: ")
    assert [m["content"] for m in last[1::2]] == [f"fill('11', 'name {n}')" for n in (4, 5, 6)]
    assert ["RootWebArea" in m["content"] for m in last[::2]] == [False, False, True, True]


def test_old_turns_go_to_keep_a_budget(db, by_bytes, exported):
    prompts = prompts_under(Prompt(system="", tokens=900, tokenizer=by_bytes), db)[1]
    sizes = [sum(len(m["content"].encode()) for m in messages) for messages in prompts]
    assert 700 < max(sizes) <= 900 and 3 <= len(prompts[-1]) < 15
    assert prompts[-1][0]["content"].startswith("Goal: ") and "name 6" in prompts[-1][-2]["content"]
    assert [step["prompt"] for step in exported(db, "chat-steps", clean=False)] == prompts


def test_a_page_over_the_budget_is_not_cut_in_silence(db, by_bytes):
    status, prompts = prompts_under(Prompt(tokens=100, tokenizer=by_bytes), db)
    assert not prompts and "max_chars" in status.aside[0].reason
