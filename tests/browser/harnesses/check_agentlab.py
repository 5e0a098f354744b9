"""The real AgentLab is the oracle. tools/test-harnesses runs this."""

import json
import re
import site
import subprocess
from itertools import islice
from pathlib import Path

import pytest

import simdom
from simdom.browser.addresses import Addresses
from simdom.browser.compare import comparing
from simdom.browser.process import browsergym_python, driving
from simdom.browser.saved_pages import compare_page, pages_in
from simdom.browser.server import serving
from simdom.browser.visits import Visits

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def python():
    return browsergym_python(None, view="agentlab")


@pytest.mark.parametrize("view", ["agentlab", "axtree+url", "axtree+clickable+visible"])
def test_each_mark_is_agentlabs(python, chromium, view):
    with driving(python, chromium, view) as call:
        simulated, real = compare_page(HERE / "marks.html", call, view)
    assert simulated == real


def test_real_pages_agree(python, chromium, shared):
    with driving(python, chromium, "agentlab") as call:
        found = [compare_page(page, call, "agentlab") for page in pages_in(shared / "pages")]
    assert sum(page.shared for page in found) >= 0.99 * sum(page.lines for page in found) > 0


@pytest.mark.parametrize("pack", ["shop", "mail", "wiki"])
def test_served_packs_agree(python, chromium, pack):
    options = {"variety": True, "clutter": 0.5}
    with (
        driving(python, chromium, "agentlab") as call,
        comparing(pack, call, "agentlab", **options) as comparison,
    ):
        steps = (step for episode in comparison.episodes(0) for step in episode)
        assert len([*islice(steps, 40)]) == 40


def test_its_agent_buys_in_simdom_and_in_chromium_with_the_same_prompts(python, chromium, root):
    task, seed = "shop/buy_within_budget", 7
    sim, replies = simdom.Simulator("shop", 1, dialect="browsergym"), []
    step = sim.reset([seed], task=task)
    while not step.done[0]:
        step = sim.step(actions := sim.expert())
        replies.append(f"<think>On with it.</think>\n<action>\n{actions[0]}\n</action>")
    job = {"pack": "shop", "task": task, "seed": seed, "replies": replies, "height": 4000}
    job |= {"chromium": chromium, "packages": [*site.getsitepackages(), str(root / "examples")]}
    with serving(Visits("shop", 1)) as server:
        given = json.dumps(job | {"server": server.url}).encode()
        played = json.loads(
            subprocess.check_output([python, HERE / "agentlab_played.py"], input=given)
        )
    assert played["success"] and played["status"]["success"]
    addresses = Addresses(played["status"]["visitor"], server.server_port)
    assert [len(prompts) for prompts in played["prompts"]] == [len(replies)] * 2
    for simulated, real in zip(*played["prompts"], strict=True):
        real = re.sub(r"\n\t*InlineTextBox .*", "", addresses.public_in(real))
        if "Focused element:\nNone" in simulated:  # BrowserGym names the body, which has no line
            real = re.sub(r"(Focused element:\n)bid='\d+'", r"\1None", real)
        assert simulated == real
