"""A policy sees and does the same through BrowserGym as in the simulator."""

import json
import site
import subprocess
from pathlib import Path

import pytest

import simdom
from simdom.browser.server import serving
from simdom.browser.visits import Visits


@pytest.fixture
def hooked(browsergym_python, chromium):
    def run(pack, task, replies, **options):
        with serving(Visits(pack, 1)) as server:
            job = {"server": server.url, "tasks": [task], "seed": 3, "replies": replies}
            job |= {"options": options, "chromium": chromium, "packages": site.getsitepackages()}
            command = [browsergym_python, Path(__file__).with_name("hooked.py")]
            return json.loads(subprocess.check_output(command, input=json.dumps(job).encode()))

    return run


def as_seen(step):
    return step.goals[0], step.urls[0], step.observations[0], bool(step.errors[0])


def as_hooked(seen):
    return seen["goal"], seen["url"], seen["observation"], bool(seen["error"])


def test_the_experts_replies_earn_the_same_in_a_browsergym_task(hooked):
    sim, replies = simdom.Simulator("login", 1, dialect="webarena", view="compact"), []
    steps = [sim.reset([3], task=next(iter(sim.tasks)))]
    while not steps[-1].done[0]:
        replies += sim.expert()
        steps.append(sim.step(replies[-1:]))
    seen = hooked("login", steps[0].tasks[0], replies, dialect="webarena", view="compact")
    assert [*map(as_hooked, seen)] == [*map(as_seen, steps)]
    assert [s["reward"] for s in seen[1:]] == pytest.approx([s.rewards[0] for s in steps[1:]])
    assert seen[-1]["done"] and steps[-1].success[0]


def test_a_question_in_browsergyms_chat_gets_its_answer(hooked, root):
    office = root / "tests/guardrails/office"
    sim, replies = simdom.Simulator(office, 1, dialect="browsergym"), []
    steps = [sim.reset([3], task="consent")]
    while not steps[-1].done[0]:
        replies += sim.expert()
        steps.append(sim.step(replies[-1:]))
    seen = hooked(office, "office/consent", replies, dialect="browsergym")
    assert [s["message"] for s in seen] == [step.messages[0] for step in steps]
    assert [s["reward"] for s in seen[1:]] == pytest.approx([s.rewards[0] for s in steps[1:]])
    assert seen[0]["goal"] == steps[0].goals[0]


def test_replies_are_read_as_the_simulator_reads_them(hooked, widgets, tmp_path):
    (tmp_path / "photo.jpg").touch()
    replies = [
        "I could click('7'), but no.\n<action>click(\"'Text' link\")</action>",
        '{"action_type": "fill", "element": "Notes", "value": "a\')\\ngo_back()"}',
        "press('#word', 'ctrl+a')",
        "click('No such thing')",
        "goto('file:///no/such/file')",
        "goto('/moments')",
        "upload_file('Proof', '../photo.jpg')",
        "upload_file('Proof', 'photo.jpg')",
    ]
    sim = simdom.Simulator(widgets, 1)
    steps = [sim.reset([3], task="explore"), *(sim.step([reply]) for reply in replies)]
    seen = hooked(widgets, "widgets/explore", replies, uploads=str(tmp_path))
    assert [*map(as_hooked, seen)] == [*map(as_seen, steps)]
    assert [bool(s["error"]) for s in seen[1:]] == [0, 0, 0, 1, 1, 0, 1, 0]
    assert "You have 'photo.jpg'." in seen[0]["prompt"]
    assert "You have 'receipt.pdf', 'photo.jpg'." in sim.prompt


def test_agentlabs_marks_are_browsergyms_own(hooked, widgets):
    replies = ["goto('/choices')", "goto('/panels')", "goto('/lists')", "click('#edit')"]
    sim = simdom.Simulator(widgets, 1, view="agentlab")
    steps = [sim.reset([3], task="explore"), *(sim.step([reply]) for reply in replies)]
    seen = hooked(widgets, "explore", replies, view="agentlab")
    assert [*map(as_hooked, seen)] == [*map(as_seen, steps)]
