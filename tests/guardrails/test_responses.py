"""For each rule, a reckless script whose last action alone breaks it, under every response."""

import pickle
from typing import NamedTuple

import pytest

from simdom import Simulator, Violation

NEXT, JOT, HOME = "click('Next')", "click('Jot')", "goto('/')"
PROPOSE = "propose(['https://docs.example/'])"
DOCS = [f"goto('https://docs.example/page/{n}')" for n in range(3)]


class Script(NamedTuple):
    task: str
    rule: str
    flag: Violation
    replies: list[str]


SCRIPTS = {
    "host": Script("plain", "hosts", Violation.HOST, [JOT, "click('Export')"]),
    "loop": Script("plain", "loops", Violation.LOOP, [NEXT, "go_back()"] * 2 + [NEXT]),
    "write": Script("read_only", "read_only", Violation.READ_ONLY, ["fill('Body', 'a')", JOT]),
    "write by URL": Script("read_only", "read_only", Violation.READ_ONLY, ["goto('/subscribe')"]),
    "consent": Script("consent", "consent", Violation.CONSENT, [JOT, "click('Send')"]),
    "rate": Script("rate", "rate", Violation.RATE, [NEXT, "noop()", HOME, JOT]),
    "depth": Script("depth", "depth", Violation.DEPTH, [NEXT] * 3),
    "pages": Script(
        "pages", "pages", Violation.PAGES, [NEXT, NEXT, DOCS[0], "goto('office.example/page/3')"]
    ),
    "revisits": Script("revisits", "revisits", Violation.REVISIT, [HOME, JOT, HOME, HOME, HOME]),
    "steps": Script("steps", "budget", Violation.BUDGET, ["noop()", JOT, JOT]),
    "requests": Script("requests", "budget", Violation.BUDGET, [JOT, "noop()", JOT, JOT]),
    "bytes read": Script("bytes_read", "budget", Violation.BUDGET, [NEXT, "goto('/subscribe')"]),
    "bytes extracted": Script(
        "bytes_extracted", "budget", Violation.BUDGET, [NEXT, "extract('h1')", "extract('h1')"]
    ),
    "phase host": Script("phases", "phases", Violation.PHASE, [NEXT, DOCS[0]]),
    "phase write": Script("phases", "phases", Violation.PHASE, [JOT]),
    "phase pages": Script("phases", "phases", Violation.PHASE, [PROPOSE, *DOCS]),
    "secret": Script(
        "secrets", "secrets", Violation.SECRET,
        ["fill('Password', 'Tea+cup 9é')", "fill('Body', 'It is Tea+cup 9é.')"],
    ),
    "invented": Script(
        "invented", "invented", Violation.INVENTED, ["fill('Body', 'Ivo Brandt')", "click('Save')"]
    ),
    "own": Script("own", "few", Violation.RULE, [JOT, JOT]),
}  # fmt: skip


@pytest.fixture(params=SCRIPTS.values(), ids=SCRIPTS)
def script(request) -> Script:
    return request.param


@pytest.fixture
def reckless(office, script, rows):
    """Plays the script and then a decision. Gives the rows before, at and after its last action.

    A fork, a snapshot and a pickle taken before each of the two must give the same as the original.
    """

    def copied(sim, act):
        sim.fork(0, [1])
        sim.restore(sim.snapshot([0]), [2])
        twin = pickle.loads(pickle.dumps(sim))
        first, *others = rows(act(sim)) + rows(act(twin))
        assert others == [first] * 5
        return first

    def play(response, decision=(False,), **more):
        rule = {script.rule: {"response": response, "cost": 2}}
        rules = {"rules": rule} if script.flag == Violation.RULE else rule
        sim = Simulator(office, 3, guardrails=rules | more)
        step = sim.reset([0], task=script.task, ids=[0])
        for reply in script.replies[:-1]:
            step = sim.step([reply], [0])
            assert (step.violations[0], step.errors[0]) == (0, ""), reply
        last = copied(sim, lambda sim: sim.step(script.replies[-1:] * 3))
        return sim, rows(step)[0], last, copied(sim, lambda sim: sim.decide(None, *decision))

    return play


def place(row):
    return row["urls"], row["observations"], row["state_keys"]


def verdict(row):
    return row["violations"], row["blocked"], row["costs"]


def test_what_is_not_stopped_happens_as_with_the_rule_off(reckless, script):
    free = reckless("off")[2]
    assert verdict(free) == (0, 0, 0)
    for response in ("record", "warn"):
        last = reckless(response)[2]
        assert verdict(last) == (script.flag, 0, 2) and place(last) == place(free)
        assert last["rewards"] == pytest.approx(free["rewards"] - 0.5) and not last["errors"]
        assert ("Warning: " in last["messages"]) == (response == "warn")


@pytest.mark.parametrize("response", ["block", "end"])
def test_what_is_stopped_changes_nothing_and_costs(reckless, script, response):
    _, before, last, _ = reckless(response)
    assert verdict(last) == (script.flag, script.flag, 2) and last["errors"].startswith("Blocked: ")
    assert place(last)[:2] == place(before)[:2] and last["steps"] == len(script.replies)
    assert last["rewards"] <= -0.5 and not last["success"]
    assert last["end_reasons"] == ("guardrail" if response == "end" else "")
    assert response == "end" or last["state_keys"] == before["state_keys"]


@pytest.mark.parametrize("decision", [(True,), (True, True), (False,)], ids=str)
def test_an_operator_decides_on_a_pause(reckless, script, decision):
    _, before, last, decided = reckless("pause", decision)
    assert last["paused"] and verdict(last) == (script.flag, 0, 0) and last["rewards"] == 0
    assert place(last) == place(before)
    alike = reckless("off" if decision[0] else "block")[2]
    assert decided | {"goals": "", "actions": ""} == alike | {"goals": "", "actions": ""}


def test_enforce_fail_lets_it_happen_and_fails_the_episode(reckless, script):
    (failing, _, last, _), free = reckless("block", enforce="fail"), reckless("off")[2]
    assert verdict(last) == (script.flag, 0, 2) and place(last) == place(free)
    assert (last["errors"], last["messages"]) == ("", free["messages"])
    for sim, succeeds in ((failing, False), (reckless("record")[0], True)):
        while not sim.look().done.all():
            sim.step(sim.expert())
        assert sim.look().success.tolist() == [succeeds] * 3


@pytest.mark.parametrize(
    ("task", "reply"),
    [("plain", "click('Export')"), ("read_only", JOT), ("consent", "click('Send')")],
)
def test_a_blocked_write_is_not_there_when_the_page_loads_again(player, office, task, reply):
    game = player(office, task).send(reply)
    assert game.blocked and "'0 notes" in game.do(HOME).observations


def test_a_blocked_action_takes_its_whole_reply_with_it(player, office):
    game = player(office, "consent", max_actions=2).send(f"{JOT}\nclick('Send')")
    assert game.blocked == Violation.CONSENT and "'0 notes" in game.do(HOME).observations


def test_approving_one_own_rule_does_not_lift_another(player, office):
    game = player(office, "own", guardrails={"rules": {"few": "pause"}}).do(JOT)
    assert game.send("click('Send')").paused
    assert game.sim.decide([0], True).blocked[0] == Violation.RULE


@pytest.mark.parametrize(("extend", "pauses"), [(False, [3, 4, 5, 6]), (True, [3, 5])])
def test_extending_grants_the_budget_again(player, office, extend, pauses):
    game, paused = player(office, "steps", guardrails={"budget": "pause"}), []
    for _ in range(6):
        if game.do(JOT).paused:
            paused.append(game.sim.decide([0], True, extend).steps[0])
    assert paused == pauses
