"""`simdom mcp --dialect playwright`. tests/browser/harnesses/check_aria.py plays both servers."""

import asyncio
import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from mcp import Client

from simdom.adapters import Pool
from simdom.adapters.leases import Leases
from simdom.adapters.mcp import PlaywrightServer
from simdom.adapters.serving import Server

LOGIN = ["mcp", "login", "--dialect", "playwright", "--seed", 0, "--inline", "--episodes", 2]


@pytest.fixture(scope="module")
def helpers(need_package):
    need_package("playwright")
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("playwright_mcp.py"))))


@pytest.fixture(scope="module")
def pool():
    return Pool("login", 16, view="aria", dialect="playwright")


def without_words(schema):
    if not isinstance(schema, dict):
        return schema
    return {k: without_words(v) for k, v in schema.items() if k not in ("description", "$schema")}


def test_the_tools_are_the_real_servers(helpers, pool, tmp_path):
    async def listed(server):
        async with Client(server) as client:
            tools, version = (await client.list_tools()).tools, client.server_info.version
        return version, [(tool.name, without_words(tool.input_schema)) for tool in tools]

    version, real = asyncio.run(listed(helpers.real_server(tmp_path)))
    if not version.startswith("1.66."):
        pytest.skip("the tools are those of Playwright 1.66")
    assert asyncio.run(listed(PlaywrightServer(Leases(pool))))[1] == real


def test_the_operator_gives_the_goal_and_passes_on_the_last_message(helpers, pool, tmp_path):
    call = helpers.call

    async def play(url):
        async with Client(url) as client:
            assert '\n  - textbox "Username" [ref=e11]' in (await call(client, "snapshot")).replace(
                "    ", ""
            )
            assert await call(client, "type", target="e11", text="test_user") == (
                "### Ran Playwright code\n```js\n"
                "await page.getByRole('textbox', { name: 'Username' }).fill('test_user');\n```"
            )
            found = await call(client, "find", regex="/USERNAME.*test_/i")
            assert found.startswith("### Result\nFound 1 match for /USERNAME.*test_/i:\n\n- ")
            part = helpers.snapshot_in(await call(client, "snapshot", target="e11"))
            assert part == '- textbox "Username" [active] [ref=e11]: test_user'
            for name, words in [("evaluate", "no script runs"), ("take_screenshot", "no pictures")]:
                refusal = await call(client, name, function="1")
                assert refusal.startswith("!### Error\n") and words in refusal
            assert "Ref e99 is not on this page" in await call(client, "click", target="e99")
            return await call(client, "click", target="#password")

    with open(log := tmp_path / "log.jsonl", "w") as file:
        server = PlaywrightServer(Leases(pool), log=file, output=tmp_path)
        with Server(server.http_app()).in_background() as url:
            started = requests.post(f"{url}/episodes?seed=0").json()
            assert "test_user" in started["goal"]
            last, place = asyncio.run(play(started["mcp"])), f"{url}/episodes/{started['episode']}"
            assert requests.post(place, json=[]).status_code == 400
            verdict = requests.post(place, json={"message": "Done."}).json()
            assert requests.post(place, json={"message": "Again."}).json()["reward"] == 0
            assert requests.post(f"{url}/episodes/x", json={"message": ""}).status_code == 404
    assert verdict["done"] and not verdict["success"]
    (saved,) = tmp_path.glob("*.yml")
    assert last.endswith(f"### Snapshot\n- [Snapshot]({saved})") and "- Page Title: " in last
    assert '"Password" [active]' in saved.read_text()
    assert json.loads(log.read_text().splitlines()[-1])["step"] == 6  # reading takes no step


def test_one_episode_goes_on_from_its_log(cli, pool, tmp_path):
    log = tmp_path / "log.jsonl"
    assert "test_user" in json.loads(cli(*LOGIN, "--log", log, "--goal").out)["goal"]
    with log.open("a") as file:
        server = PlaywrightServer(Leases(pool), {"seed": 0}, file, None)
        server.resume(log.read_text().splitlines())
        given = {"target": "e11", "text": "test_user", "slowly": True}
        result = asyncio.run(server.call_tool("browser_type", given)).content[0].text
    assert "```yaml\n" in result
    assert json.loads(cli(*LOGIN, "--log", log, "--message", "Done.").out)["done"]
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert [line["step"] for line in lines] == [0, 1, 2] and len({n["episode"] for n in lines}) == 1
    assert "another episode" in cli(*LOGIN, "--log", log, "--goal", "--seed", 1).err
    assert "needs --seed and --log" in cli(*LOGIN).err
