import asyncio
import json
from contextlib import ExitStack

import pytest
import requests
import urllib3
from starlette.responses import Response

import simdom
from simdom import Simulator
from simdom.adapters import Pool, serving, tables
from simdom.adapters.client import ApiError, Client
from simdom.adapters.http import create_app
from simdom.adapters.leases import Leases
from simdom.adapters.serving import Server

TOKEN = "a token of enough length"
NAME = {"action_type": "fill", "element_selector": "#username", "value": "test_user"}
PASSWORD = {"action_type": "fill", "element_selector": "[name=password]", "value": "123456"}
SUBMIT = {"action_type": "click", "element_selector": "button[type=submit]"}


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def serve(
            pack="login", size=8, verdicts=False, token=None, wrap=lambda app: app, **options
        ):
            app = wrap(create_app(Leases(Pool(pack, size, **options)), verdicts))
            return stack.enter_context(Server(app, token=token).in_background())

        yield serve


def test_a_plain_session_gets_the_login_figures(launch):
    url = launch("api", "login")
    with requests.Session() as session:

        def play(*actions):
            answers = [session.post(f"{url}/step", json=action).json() for action in actions]
            return [(answer["reward"], answer["done"], answer["state"]) for answer in answers]

        first = session.post(f"{url}/reset", json={"target_state": "login_page"}).json()
        assert first["state"] == "login_page" and "textbox 'Username'" in first["observation"]
        offered = session.get(f"{url}/available_actions").json()["available_actions"]
        assert offered == first["available_actions"]
        assert offered[2] == {**SUBMIT, "description": "button 'Log in'"}
        assert play(
            NAME, {**SUBMIT, "element_selector": "#nothing"}, PASSWORD, NAME, offered[2]
        ) == [
            (0.1, False, "login_page"),
            (-0.2, False, "login_page"),
            (0.1, False, "login_page"),
            (0.0, False, "login_page"),
            (1.0, True, "login_success"),
        ]
        assert session.post(f"{url}/reset").json()["episode"] == first["episode"]
        assert play(NAME, {**PASSWORD, "value": "wrong"}, SUBMIT)[2] == (-0.5, True, "login_failed")


def test_each_start_state_is_the_state_that_is_reported(serve):
    url = serve(simdom.packs())
    with Client(url) as client:
        for site in Simulator(simdom.packs(), 1).sites:
            for state in site.image.states:
                assert client.reset(state, task=f"{site.image.name}/explore")["state"] == state
        client.reset(task="shop/explore")
        assert client.step("goto('/search?q=lamp')")["state"] is None


def test_it_repeats_the_simulator_and_shows_no_verdict(serve, shopping):
    with Client(serve("shop")) as client:
        answers = [client.reset(seed=shopping.seed), *map(client.step, shopping.replies)]
    assert [answer["reward"] for answer in answers[1:]] == shopping.rewards
    for turn, answer in enumerate(answers):
        seen = shopping.seen(turn)
        assert {name: answer.pop(name) for name in seen} == seen
        assert set(answer["info"]) == {"terminated", "truncated", "steps", "seed"}
        assert set(answer) - {"available_actions"} == set(
            "episode turn state reward done info".split()
        )


@pytest.mark.parametrize("arrow", [True, False])
def test_batches_repeat_the_simulator_with_verdicts_if_asked(serve, arrow):
    sim = Simulator("shop", 64)
    step = sim.reset(range(64))
    with Client(serve("shop", 64, verdicts=True), arrow=arrow) as client:
        episodes = client.reset_batch(range(64))["episode"]
        while len(live := step.ids[~step.done][::-1]):
            replies = sim.expert(live) if step.steps[0] else ["goto('http://far.example/')"] * 64
            step = sim.step(replies, live)
            answer = client.step_batch([episodes[id] for id in live], replies)
            assert answer["observation"] == step.observations
            assert answer["reward"] == step.rewards.tolist()
            assert answer["info"]["cost"] == step.costs.tolist()
            assert answer["info"]["success"] == step.success.tolist()
        assert client.reset_batch([])["info"]["steps"] == []
        assert client.reset_batch([5], episodes=episodes[:1])["episode"] == episodes[:1]
        client.close_batch(episodes[:1])
        with pytest.raises(ApiError, match="no episode"):
            client.step_batch(episodes[:1], ["noop()"])


def test_a_step_whose_answer_was_lost_is_not_played_twice(serve, monkeypatch):
    receive, paths = urllib3.HTTPConnectionPool._make_request, []

    def lose_every_other_answer(pool, connection, method, path, **options):
        response = receive(pool, connection, method, path, **options)
        if path.endswith("/step"):
            paths.append(path)
            if len(paths) % 2:
                raise ConnectionResetError
        return response

    monkeypatch.setattr(urllib3.HTTPConnectionPool, "_make_request", lose_every_other_answer)
    with Client(serve()) as client:
        episode = client.reset()["episode"]
        answer = client.step(NAME)
        assert (answer["reward"], answer["info"]["steps"]) == (0.1, 1)
        answer = client.step_batch([episode], ["click('999')"])
        assert (answer["reward"], answer["info"]["steps"]) == ([-0.2], [2]) and answer["error"][0]
    assert paths == ["/step"] * 2 + ["/batch/step"] * 2


def test_bad_replies_fail_alone(serve):
    url = serve()
    replies = ["", "\0", "\ud800", None, 7, {"a": []}, "x" * 2_000_000, json.dumps(NAME)]
    episodes = requests.post(f"{url}/batch/reset", json={"seeds": [0] * 8}).json()["episode"]
    body = {"episodes": episodes, "replies": replies, "turns": [1] * 8}
    answer = requests.post(f"{url}/batch/step", json=body).json()
    assert answer["reward"] == [-0.2] * 7 + [0.1] and all(answer["error"][:7])
    for action in ({"reply": "\ud800"}, {**NAME, "value": "\ud800"}, {"action_type": [1]}):
        assert requests.post(f"{url}/step", json={**action, "episode": episodes[0]}).json()["error"]


def test_mistakes_get_a_status_and_a_reason(serve, monkeypatch):
    monkeypatch.setattr(serving, "LARGEST_BODY", 10_000)
    url = serve(size=2, dialect="webarena")
    own = requests.post(f"{url}/reset").json()["episode"]
    for path, body, status, reason in [
        ("reset", {"target_state": "login_pge"}, 400, "did you mean 'login_page'"),
        ("reset", {"task": "\ud800"}, 422, "task"),
        ("reset", {"sed": 1}, 422, "sed"),
        ("reset", {"seed": 1.5}, 422, "seed"),
        ("step", {"reply": "x"}, 404, "/reset first"),
        ("step", {"reply": "x", "episode": "guess"}, 404, "no episode"),
        ("step", {"reply": "x", "episode": own, "turn": 7}, 409, "turn 1, not 7"),
        ("step", {"episode": own}, 422, "either reply or action_type"),
        ("step", {**NAME, "episode": own}, 400, "webarena"),
        ("step", {"reply": "x" * 20_000, "episode": own}, 413, "Too Large"),
        ("batch/reset", {"seeds": [1, 2]}, 503, "limit of 2"),
        ("batch/step", {"episodes": [own, own], "replies": ["x", "y"]}, 400, "twice"),
        ("batch/step", {"episodes": [own], "replies": []}, 400, "0 replies"),
    ]:
        response = requests.post(f"{url}/{path}", json=body)
        assert response.status_code == status and reason in response.text, (body, response.text)
    assert requests.get(f"{url}/look", params={"episode": own}).json()["info"]["steps"] == 0
    assert requests.post(f"{url}/batch/reset", json={"seeds": []}).json()["episode"] == []
    requests.post(f"{url}/close", json={"episode": own}).raise_for_status()
    assert requests.post(f"{url}/batch/reset", json={"seeds": [1, 2]}).ok


def test_instances_are_the_simulators(serve):
    url = serve("shop")
    listed = requests.get(f"{url}/instances", params={"count": 2}).json()
    assert [(i["task"], i["seed"]) for i in listed] == Simulator("shop", 1).instances("test", 2)
    assert "/batch/step" in requests.get(f"{url}/openapi.json").json()["paths"]


def test_without_a_token_other_sites_pages_are_refused(serve):
    url = serve()
    for headers in ({"Origin": "https://far.example"}, {"Origin": "null"}, {"Host": "far.example"}):
        assert requests.post(f"{url}/reset", headers=headers).status_code == 403
    assert requests.post(f"{url}/reset", headers={"Origin": "http://localhost:3000"}).ok


@pytest.mark.parametrize("kind", ["application/json", "application/json; charset=utf-8"])
def test_a_step_reads_its_body_alike_by_either_way_in(serve, kind):
    url, session = serve(), requests.Session()
    session.post(f"{url}/reset", json={"seed": 0})
    for body, status in [(b"{", 422), (b"[]", 422), (b"", 422), (json.dumps(NAME), 200)]:
        answer = session.post(f"{url}/step", body, headers={"Content-Type": kind})
        assert answer.status_code == status, body
    assert answer.json()["reward"] == 0.1
    form = session.post(f"{url}/step", json.dumps(NAME), headers={"Content-Type": "text/plain"})
    assert form.status_code == 422


def test_a_batch_as_json_equals_one_as_arrow(serve):
    url, count = serve(size=80), 2 * tables.PAGES_AT_ONCE + 1
    replies = [json.dumps({**NAME, "value": f'"\\小{n}\u2028'}) for n in range(count)]
    answers = []
    for client in (Client(url, arrow=False), Client(url, arrow=True)):
        answers.append(client.step_batch(client.reset_batch(range(count))["episode"], replies))
        del answers[-1]["episode"]
    assert answers[0] == answers[1] and "小32" in answers[0]["observation"][32]


def test_the_client_uses_the_environments_proxy(serve, monkeypatch):
    asked = []

    async def proxy(scope, receive, send):
        if scope["type"] == "http":
            asked.append(dict(scope["headers"])[b"host"])
            await Response(b'{"episode": "a", "turn": 1}')(scope, receive, send)

    monkeypatch.setenv("http_proxy", serve(wrap=lambda app: proxy))
    monkeypatch.setenv("no_proxy", "elsewhere.example")
    url = serve()
    assert Client(url).reset()["episode"] == "a"
    assert asked == [url.removeprefix("http://").encode()]


def test_a_token_is_needed_once_there_is_one(serve):
    url = serve(token=TOKEN)
    for token in (None, TOKEN + "x", "é"):
        with pytest.raises(ApiError) as refusal:
            Client(url, token).reset()
        assert refusal.value.status == 401
    with Client(url, TOKEN) as client:
        assert client.reset()["available_actions"] == client.get_available_actions()


@pytest.mark.parametrize("command", ["api", "mcp"])
@pytest.mark.parametrize(("token", "reason"), [("", "SIMDOM_TOKEN"), ("short", "16 characters")])
def test_an_open_address_needs_a_good_token(cli, monkeypatch, command, token, reason):
    monkeypatch.setenv("SIMDOM_TOKEN", token)
    monkeypatch.setattr(serving.socket, "create_server", lambda *_, **__: pytest.fail("listened"))
    status, _, err = cli(command, "login", "--host", "0.0.0.0", "--port", 0)
    assert status == 2 and reason in err


def test_a_thousand_clients_at_once_each_keep_their_own_episode(serve):
    port, count = int(serve(size=1000).rpartition(":")[2]), 1000

    async def visit(number, everyone):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        cookie = ""

        async def post(path, body):
            nonlocal cookie
            await everyone.wait()
            data = json.dumps(body)
            head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n"
            kind = f"Content-Type: application/json\r\nContent-Length: {len(data)}"
            writer.write(f"{head}{kind}\r\n\r\n{data}".encode())
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            assert status == "HTTP/1.1 200 OK"
            headers = dict(line.split(": ", 1) for line in lines)
            cookie = headers.get("set-cookie", cookie).partition(";")[0]
            return json.loads(await reader.readexactly(int(headers["content-length"])))

        await post("/reset", {"seed": number, "available_actions": False})
        await post("/step", {**NAME, "value": f"visitor {number}"})
        answer = await post("/step", PASSWORD)
        writer.close()
        assert f"value='visitor {number}'" in answer["observation"]
        assert (answer["info"]["seed"], answer["info"]["steps"]) == (number, 2)
        return answer["episode"]

    async def crowd():
        everyone = asyncio.Barrier(count)
        return await asyncio.gather(*(visit(n, everyone) for n in range(count)))

    assert len(set(asyncio.run(asyncio.wait_for(crowd(), 120)))) == count
