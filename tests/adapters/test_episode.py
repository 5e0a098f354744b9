import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from simdom.adapters import Episode, Full, Pool
from simdom.adapters.seen import ENDED
from simdom.rollout.policy.chat import Chat, Prompt
from simdom.system.extras import MissingExtra


def test_threads_that_share_a_pool_repeat_the_simulator(shopping):
    pool = Pool("shop", 4)

    def play(_):
        with Episode(pool) as episode:
            assert episode.reset(shopping.seed)._asdict() == shopping.seen(0)
            rewards = [episode.step(reply) for reply in shopping.replies]
            assert episode.success and episode.text == ENDED and episode.cost == 1
            return rewards

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(play, range(12))) == [shopping.rewards] * 12
    assert pool.free == 4


def test_a_slots_last_episode_is_out_of_reach_of_its_next_holder():
    pool = Pool("login", 1)
    first, second = Episode(pool), Episode(pool)
    first.reset(0)
    with pytest.raises(Full):
        second.reset(0)
    first.close()
    first.close()
    with pytest.raises(ValueError, match="no task"):
        second.reset(0, task="nothing")
    assert pool.free == 0
    for episode in (first, second):
        with pytest.raises(ValueError, match="not begun"):
            episode.step("noop()")


def test_a_rule_that_would_wait_for_an_operator_is_refused():
    with pytest.raises(ValueError, match="pauses for an operator"):
        Pool("login", 1, guardrails={"hosts": "pause"})


def test_every_pack_can_be_pooled(any_pack):
    assert Episode(Pool(any_pack, 1)).reset(0).observation


def test_simdom_imports_no_framework():
    code = "import sys, simdom.adapters, simdom.cli as c; c.make_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    frameworks = {"fastapi", "uvicorn", "requests", "gymnasium", "mcp", "trl", "openenv"}
    assert "simdom.simulator" in loaded and frameworks.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("adapter", "package", "extra"),
    [
        ("http", "fastapi", "api"),
        ("client", "requests", "api"),
        ("gym", "gymnasium", "gymnasium"),
        ("mcp", "mcp.server.mcpserver", "mcp"),
        ("openenv", "openenv", "openenv"),
    ],
)
def test_a_missing_extra_gives_its_command(monkeypatch, adapter, package, extra):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"simdom.adapters.{adapter}", raising=False)
    with pytest.raises(MissingExtra, match=rf'pip install "\.\[{extra}\]"'):
        import_module(f"simdom.adapters.{adapter}")


def test_tools_come_with_no_other_syntax_and_can_upload(make_pack):
    site = "format: 1\nhosts: [a.example]\nroutes: {/: home.html}\nfiles: [photo.jpg]"
    pool = Pool(make_pack({"site.yaml": site}), 1)
    assert "<action>" in pool.simulator.prompt and "<action>" not in pool.tool_prompt
    chat = Chat(pool.simulator, Prompt(), has_tools=True, seed=0, returns_thoughts=True)
    upload = chat.tools[-1]["function"]
    assert chat.system == pool.tool_prompt
    assert upload["name"] == "upload_file" and "'photo.jpg'" in upload["description"]
