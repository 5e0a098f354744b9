import asyncio
import io
import json
import sys

import pytest
from mcp import Client, StdioServerParameters

from simdom.actions import tools
from simdom.adapters import Pool
from simdom.adapters.leases import Leases
from simdom.adapters.mcp import BrowserServer
from simdom.adapters.seen import ENDED
from simdom.adapters.serving import Server


async def say(client, name, **arguments):
    result = await client.call_tool(name, arguments)
    assert result.structured_content is None and len(result.content) == 1
    return "!" * result.is_error + result.content[0].text


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_the_sdk_repeats_the_simulator_and_sees_no_reward(transport, launch, shopping, tmp_path):
    log = tmp_path / "log.jsonl"
    arguments = ["mcp", "shop", "--log", str(log)]
    if transport == "http":
        server = f"{launch(*arguments)}?seed={shopping.seed}"
    else:
        arguments += ["--seed", str(shopping.seed)]
        server = StdioServerParameters(command=sys.executable, args=["-m", "simdom", *arguments])

    async def play():
        async with Client(server) as client:
            first = await say(client, "start_task")
            episode = first.split()[1]
            return first, [await say(client, n, episode=episode, **a) for n, a in shopping.calls]

    first, texts = asyncio.run(play())
    assert shopping.seen(0)["goal"] in first and texts[-1] == ENDED
    for turn, text in enumerate(texts[:-1], 1):
        _, url, page, error, message = shopping.seen(turn).values()
        lines = [f"URL: {url}", error and f"Error: {error}", message, page]
        assert text == "\n".join(filter(None, lines))
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert [line["reward"] for line in lines[1:]] == shopping.rewards and lines[-1]["success"]


def test_a_model_can_mend_its_mistakes_and_cannot_choose_its_task():
    log = io.StringIO()
    server = BrowserServer(Leases(Pool("login", 2)), {"seed": 4}, log)

    async def play():
        async with Client(server) as client:
            start, _, *actions = (await client.list_tools()).tools
            assert start.input_schema["properties"] == {}
            assert [tool.name for tool in actions] == [t["name"] for t in tools.definitions()]
            assert "!the operator chooses" in await say(client, "start_task", task="log_in")
            assert "!the operator chooses" in await say(client, "start_task", seed=5)
            first = await say(client, "start_task", state="login_success")
            one, other = first.split()[1], (await say(client, "start_task")).split()[1]
            assert "limit of 2" in await say(client, "start_task")
            assert "!give the `episode`" in await say(client, "click", bid="14")
            assert "!there is no episode" in await say(client, "click", episode="x", bid="14")
            assert "\nError: " in await say(client, "click", episode=one)
            assert "ada" in await say(client, "fill", episode=one, bid=11, value="ada")
            assert await say(client, "look", episode=other) == first.partition("\n")[2]

    asyncio.run(play())
    assert {json.loads(line)["seed"] for line in log.getvalue().splitlines()} == {4}


def test_the_url_chooses_only_what_is_not_fixed():
    server = BrowserServer(Leases(Pool("login", 2)), {"seed": 4})

    async def start(url):
        async with Client(url) as client:
            return await say(client, "start_task")

    with Server(server.http_app()).in_background() as url:
        assert "!this server's seed is fixed" in asyncio.run(start(f"{url}/mcp?seed=5"))
        assert "!there is no task" in asyncio.run(start(f"{url}/mcp?task=log_on"))


def test_a_wrong_fixed_task_stops_the_program(cli):
    status, _, err = cli("mcp", "login", "--task", "log_on")
    assert status == 2 and "did you mean" in err
