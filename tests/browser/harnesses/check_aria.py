"""Playwright and its MCP server are the oracles. tools/test-harnesses runs this."""

import asyncio
import json
import re
import runpy
import site
import subprocess
from itertools import islice
from pathlib import Path

import pytest
import requests
from mcp import Client

import simdom
from simdom.actions.tools import call_in
from simdom.adapters import Pool
from simdom.adapters.leases import Leases
from simdom.adapters.mcp import PlaywrightServer
from simdom.adapters.serving import Server
from simdom.browser.addresses import Addresses
from simdom.browser.compare import comparing
from simdom.browser.harnesses.aria import Aria
from simdom.browser.process import browsergym_python, driving
from simdom.browser.saved_pages import compare_page, pages_in
from simdom.browser.server import serving
from simdom.browser.visits import Visits
from simdom.views.aria_lines import KEY

TESTS = Path(__file__).parents[2]
HELPERS = runpy.run_path(str(TESTS / "adapters/playwright_mcp.py"))
TASK, SEED = "shop/buy_within_budget", 7
OPTIONS = {"view": "aria", "dialect": "playwright"}
comparable = Aria("aria").comparable


@pytest.fixture(scope="module")
def python():
    return browsergym_python(None, view="aria")


@pytest.fixture(scope="module")
def script():
    """The expert's replies, each with the page before it."""
    sim = simdom.Simulator("shop", 1, **OPTIONS)
    step, turns = sim.reset([SEED], task=TASK), []
    while not step.done[0]:
        turns.append((step.observations[0], sim.expert()[0]))
        step = sim.step([turns[-1][1]])
    return turns


def refs(page):
    return [key["ref"] for key in KEY.finditer(page)]


def test_real_pages_agree(python, chromium, shared):
    with driving(python, chromium, "aria") as call:
        found = [compare_page(page, call, "aria") for page in pages_in(shared / "pages")]
    assert sum(page.shared for page in found) >= 0.99 * sum(page.lines for page in found) > 0


@pytest.mark.parametrize(
    "pack", ["shop", "mail", TESTS / "browser/widgets", TESTS / "packs/framed"]
)
def test_served_packs_agree(python, chromium, pack):
    options = {"variety": True, "clutter": 0.5 * isinstance(pack, str)}
    with (
        driving(python, chromium, "aria") as call,
        comparing(pack, call, "aria", **options) as comparison,
    ):
        steps = (step for episode in comparison.episodes(0) for step in episode)
        assert len([*islice(steps, 40)]) == 40


async def follow(server, url, script):
    """A client that takes a snapshot before each call. Refs are arbitrary, so it goes by lines."""
    call, results = HELPERS["call"], []
    async with Client(server) as client:
        await call(client, "navigate", url=url)
        for page, reply in script[:-1]:
            results.append(await call(client, "snapshot"))
            name, arguments = call_in(reply)
            if "target" in arguments:
                own = refs(HELPERS["snapshot_in"](results[-1]))
                arguments["target"] = own[refs(page).index(arguments["target"])]
            results.append(await call(client, name.removeprefix("browser_"), **arguments))
        results.append(await call(client, "snapshot", depth=2))
        results.append(await call(client, "find", text="order", maxResults=3))
        results.append(await call(client, "tabs", action="list"))
    return results


def alike(result):
    """Less the refs, the files' names, and the choice of locator."""
    result = re.sub(r"(?m)^await page\.(?:getBy|locator).*(\.\w+\()", r"await \1", result)
    return re.sub(r"\[Snapshot\]\(.*\)", "[Snapshot]", comparable(result))


def test_one_client_buys_in_simdom_and_in_chromium(chromium, script, tmp_path):
    message = script[-1][1]
    stand_in = PlaywrightServer(Leases(Pool("shop", 2, **OPTIONS)), output=tmp_path)
    with Server(stand_in.http_app()).in_background() as url:
        started = requests.post(f"{url}/episodes", params={"task": TASK, "seed": SEED}).json()
        simulated = asyncio.run(follow(started["mcp"], started["url"], script))
        place = f"{url}/episodes/{started['episode']}"
        assert requests.post(place, json={"message": message}).json()["success"]
    with serving(Visits("shop", 1)) as server:
        visit = requests.post(f"{server.url}/visits", json={"task": TASK, "seed": SEED}).json()
        real = asyncio.run(
            follow(HELPERS["real_server"](tmp_path, chromium), visit["start"], script)
        )
        place = f"{server.url}/visits/{visit['visitor']}"
        assert requests.post(place, json={"verb": "stop", "text": message}).json()["success"]
    public = Addresses(visit["visitor"], server.server_port).public_in
    assert [*map(alike, simulated)] == [alike(public(result)) for result in real]


@pytest.mark.parametrize("dialect", ["playwright", "auto"])
def test_as_simdom_takes_playwrights_own_refs(python, chromium, dialect):
    replies = {
        "auto": ["fill('e7', 'test_user')", "click('e99')"],
        "playwright": [
            "browser_type(target='e7', text='test_user')",
            "browser_click(target='e99')",
            "browser_type(target='#password', text='123456', submit=True)",
        ],
    }[dialect]
    job = {"tasks": ["login/log_in"], "seed": 0, "replies": replies, "chromium": chromium}
    job |= {"packages": [*site.getsitepackages(), str(TESTS.parent)]}
    job |= {"options": {"view": "aria", "dialect": dialect}}
    with serving(Visits("login", 1)) as server:
        given = json.dumps(job | {"server": server.url}).encode()
        output = subprocess.check_output([python, TESTS / "browser/hooked.py"], input=given)
    _, typed, missed, *rest = json.loads(output)
    assert "[ref=e7]: test_user" in typed["observation"] and "[e99]" in missed["error"]
    assert all(seen["done"] and seen["reward"] > 0 for seen in rest)
