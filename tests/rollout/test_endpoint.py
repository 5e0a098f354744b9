import json

import pytest

from simdom import Simulator, rollout
from simdom.rollout import Controls, Endpoint, Prompt
from simdom.rollout.policy import calls
from simdom.rollout.policy.endpoint import _proxy_for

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
    for step, request in zip(steps, endpoint.requests, strict=True):
        for call in (call for each in request["messages"] for call in each.get("tool_calls", ())):
            call["function"]["arguments"] = json.loads(call["function"]["arguments"])
        assert step["prompt"] == request["messages"]
    assert steps[0]["tools"] == last["tools"]
    assert steps[0]["completion"][0]["reasoning_content"] == "Hm."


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


def test_a_page_over_the_budget_loses_its_episode(db, by_bytes, exported):
    status, prompts = prompts_under(Prompt(tokens=100, tokenizer=by_bytes), db)
    assert not prompts and (status.finished, status.overflowed) == (1, 1)
    assert "max_chars" in exported(db, "log")[-1]["error"]


OVERFLOWS = [
    "This model's maximum context length is 4096 tokens. However, you requested 5000 tokens.",
    "request (5000 tokens) exceeds the available context size (4096 tokens), try increasing it",
    "The input (5000 tokens) is longer than the model's context length (4096 tokens).",
]


@pytest.mark.parametrize("wording", OVERFLOWS)
def test_old_turns_go_when_the_context_overflows(db, endpoint, exported, wording):
    def answer(request):
        is_long = len(request["messages"]) > 6
        return (400, wording) if is_long else {"content": f"fill('11', '{len(endpoint.requests)}')"}

    endpoint.answer = answer
    status = rollout.run("login", Endpoint(endpoint.url, "m"), 1, db, max_steps=8)
    assert (status.steps, status.overflowed) == (8, 0)
    taken = [each["messages"] for each in endpoint.requests if len(each["messages"]) <= 6]
    assert [step["prompt"] for step in exported(db, "chat-steps", clean=False)] == taken
    assert all(messages[1]["content"].startswith("Goal: ") for messages in taken)


def test_an_episode_that_never_fits_counts_against_the_policy(db, exported, tmp_path):
    replies = ["fill('11', 'test_user')", "fill('13', '123456')", "click('14')"]

    async def policy(turn):
        if turn.step == 2 and turn.episode:
            raise [rollout.TooLong, rollout.Hopeless][turn.episode == 4]("no")
        return replies[turn.step]

    assert "3 lost to a prompt that was too long" in str(rollout.run("login", policy, 5, db))
    assert [(row["success"], row["cause"]) for row in exported(db)] == [
        (True, None), *[(False, "context")] * 3, (None, None)
    ]  # fmt: skip
    rollout.replay(db), rollout.report(db, tmp_path / "run.html")
    page = (tmp_path / "run.html").read_text("utf-8")
    assert "<b>25.0%</b>success" in page and "<b>20.0% to 40.0%</b>" in page


def test_a_reply_that_did_not_finish_is_not_played(db, endpoint, exported):
    answers = [{"content": "click('14')\nOr rather", "finish": "length"}]
    answers += [{"content": "", "finish": finish} for finish in ("error", "abort")]
    endpoint.answer = lambda request: answers.pop(0) if answers else {"content": "stop [x]"}
    status = rollout.run("login", Endpoint(endpoint.url, "m"), 1, db, controls=QUICK)
    (row,) = exported(db)
    assert row["actions"][0].startswith("refused(") and row["steps"] == 2
    assert (row["cut_replies"], row["prompt_tokens"], row["reply_tokens"]) == (1, 200, 14)
    assert "1 replies cut short, 200 tokens read, 14 written" in str(status)
    assert endpoint.requests[1]["messages"][2]["content"].endswith("Or rather")


def test_each_step_names_the_policy_that_made_it(db, endpoint, exported):
    answers = [{"content": "noop()"}, (401, "no"), {"content": "stop [x]"}]
    endpoint.answer = lambda request: answers.pop(0)
    rollout.run("login", Endpoint(endpoint.url, "first"), 1, db)
    rollout.resume(db, Endpoint(endpoint.url, "second"))
    assert exported(db)[0]["policies"] == ["first", "second"]


def test_with_tools_thoughts_go_back_and_plain_words_are_the_answer(db, endpoint, exported):
    call = {"function": {"name": "noop"}, "extra_content": {"google": {"thought_signature": "x"}}}
    answers = [
        {"tool_calls": [call], "reasoning": "Hm."},
        {"content": "<think>So.</think>It is 4."},
    ]
    endpoint.answer = lambda request: answers.pop(0)
    rollout.run("login", Endpoint(endpoint.url, "m", tools=True), 1, db)
    last = endpoint.requests[-1]
    assert last["parallel_tool_calls"] is False
    assert last["messages"][2]["reasoning_content"] == "Hm."
    assert last["messages"][2]["tool_calls"][0]["extra_content"] == call["extra_content"]
    assert exported(db)[0]["claim"] == "send_msg_to_user('It is 4.')"


def test_every_request_has_a_seed_of_its_own(tmp_path, endpoint):
    endpoint.answer = lambda request: {"content": "stop [x]"}
    for name, (seed, own) in enumerate([(0, 1), (0, 2), (9, 1), (0, 1)]):
        policy = Endpoint(endpoint.url, "m", sampling={"seed": own})
        rollout.run("login", policy, 3, tmp_path / f"{name}.db", group=3, seed=seed)
    assert len({request["seed"] for request in endpoint.requests}) == 9


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        (("Retry-After", "2.5"), 2.5),
        (("retry-after-ms", "1500"), 1.5),
        (("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"), calls.LONGEST_BACKOFF),
        (("Retry-After", "nan"), 0),
        (("Retry-After", "soon"), 0),
    ],
)
def test_a_busy_endpoint_is_left_alone_for_as_long_as_it_asks(
    db, endpoint, monkeypatch, header, seconds
):
    waits, answers = [], [(429, "busy", header), {"content": "stop [x]"}]

    async def back_off(caller, seconds):
        return waits.append(seconds) or True

    monkeypatch.setattr(calls.Caller, "_back_off", back_off)
    endpoint.answer = lambda request: answers.pop(0)
    rollout.run("login", Endpoint(endpoint.url, "m"), 1, db, controls=QUICK)
    assert waits == [pytest.approx(seconds, abs=0.01)]


def test_the_environments_proxy_is_used_but_not_for_this_machine(tmp_path, endpoint, monkeypatch):
    monkeypatch.setenv("http_proxy", endpoint.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "elsewhere.invalid")
    endpoint.answer = lambda request: {"content": "stop [x]"}
    policy = Endpoint("http://model.invalid/v1", "m")
    assert rollout.run("login", policy, 1, tmp_path / "run.db", controls=QUICK).finished == 1
    assert _proxy_for(endpoint.url) is _proxy_for("http://elsewhere.invalid/v1") is None


def test_the_goal_is_repeated_where_ollama_keeps_it(db, endpoint, exported):
    choice = {"message": {"content": "noop()"}, "finish_reason": "stop"}
    answer = json.dumps({"choices": [choice], "system_fingerprint": "fp_ollama"})
    endpoint.answer = lambda request: (200, answer)
    rollout.run("login", Endpoint(endpoint.url, "m"), 1, db, max_steps=3)
    unaware, *sent = (request["messages"] for request in endpoint.requests)
    goal = exported(db)[0]["goal"]
    assert [each[-1]["content"].endswith(goal) for each in (unaware, *sent)] == [0, 1, 1, 1]
    assert [step["prompt"] for step in exported(db, "chat-steps", clean=False)] == sent


def test_the_goal_is_repeated_for_any_policy_on_request(db, exported):
    last = prompts_under(Prompt(repeat_goal=True), db)[1][-1]
    places = [n for n, message in enumerate(last) if exported(db)[0]["goal"] in message["content"]]
    assert places == [1, len(last) - 1]
