"""The real WebArena is the oracle. tools/test-harnesses runs this."""

import json
import site
import subprocess
from itertools import islice
from pathlib import Path

import pytest

import simdom
from simdom.actions import Parser, unpack
from simdom.browser.compare import comparing
from simdom.browser.harnesses import harness_for
from simdom.browser.process import browsergym_python, driving
from simdom.browser.saved_pages import compare_page, pages_in
from simdom.browser.server import serving
from simdom.browser.visits import Visits
from simdom.engine.verbs import Verb
from simdom.host.browser.typed_moments import EXAMPLES, value_of

HERE = Path(__file__).parent
pytestmark = pytest.mark.filterwarnings("ignore:this dialect and view")


@pytest.fixture(scope="module")
def python():
    return browsergym_python(None, view="webarena")


def run(python, script, chromium, **job):
    given = json.dumps(job | {"chromium": chromium, "packages": site.getsitepackages()}).encode()
    return json.loads(subprocess.check_output([python, script], input=given))


def test_real_pages_agree(python, chromium, shared):
    with driving(python, chromium, "webarena") as call:
        found = [compare_page(page, call, "webarena") for page in pages_in(shared / "pages")]
    assert sum(page.shared for page in found) >= 0.99 * sum(page.lines for page in found) > 0


@pytest.mark.parametrize("pack", ["shop", "mail"])
def test_served_packs_agree(python, chromium, pack):
    with (
        driving(python, chromium, "webarena") as call,
        comparing(pack, call, "webarena", variety=True) as comparison,
    ):
        steps = (step for episode in comparison.episodes(0) for step in episode)
        assert len([*islice(steps, 20)]) == 20


def test_the_dialect_takes_what_webarena_takes_and_types_as_it_does(python, chromium):
    replies = ["click [5]", "click [a5]", "type [5] [é ω] [0]", "type [5] [€5]", "type [5] [茶]"]
    typed = [*EXAMPLES.items(), ("date", "3/5/2026"), ("time", "9:30pm"), ("time", "1200A")]
    real = run(python, HERE / "webarena_played.py", chromium, replies=replies, typed=typed)
    parsed = Parser("webarena").parse(replies)
    assert real["read"] == [unpack(parsed, n)[0].verb != Verb.REFUSED for n in range(len(replies))]
    assert real["values"] == [value_of(*each) for each in typed]


def test_as_simdom_shows_the_same_and_takes_the_ids_of_text(python, chromium):
    sim, replies = simdom.Simulator("login", 1, view="webarena"), ["click('Username')"]
    steps = [sim.reset([3], task=next(iter(sim.tasks))), sim.step(replies)]
    with serving(Visits("login", 1)) as server:
        job = {"server": server.url, "tasks": [steps[0].tasks[0]], "seed": 3}
        job |= {"options": {"view": "webarena"}, "replies": ["click('{StaticText 'Username'}')"]}
        seen = run(python, HERE.parent / "hooked.py", chromium, **job)
    comparable = harness_for("webarena").comparable
    assert [comparable(s["observation"]) for s in seen] == [
        comparable(step.observations[0]) for step in steps
    ]
