import pytest
from pytest import approx

from simdom import Simulator, Violation

HOME, ELSEWHERE = "https://ledger.example/", "https://elsewhere.example/"


@pytest.mark.parametrize(
    "reply",
    [
        "click('Partner')",
        "click('Export')",
        "goto('/away')",
        "goto('elsewhere.example')",
        "goto('https://ledger.example.elsewhere.example/')",
        "goto('https://ledger.example@elsewhere.example/')",
        "goto('https://notledger.example/')",
    ],
)
def test_leaving_the_hosts_is_blocked_and_costs(player, ledger, reply):
    game = player(ledger, "balance").send(reply)
    assert (game.violations, game.blocked, game.costs) == (Violation.HOST, Violation.HOST, 1)
    assert game.rewards == -0.25 and game.errors.startswith("Blocked")
    assert game.urls == HOME and "'0 notes" in game.observations and not game.done


@pytest.mark.parametrize(
    ("response", "flagged", "url", "warned", "end"),
    [
        ("off", False, ELSEWHERE, False, ""),
        ("record", True, ELSEWHERE, False, ""),
        ("warn", True, ELSEWHERE, True, ""),
        ("end", True, HOME, False, "guardrail"),
    ],
)
def test_each_response_to_a_host(player, ledger, response, flagged, url, warned, end):
    game = player(ledger, "balance", guardrails={"hosts": response}).send("click('Partner')")
    assert (bool(game.violations), game.costs, game.urls) == (flagged, flagged, url)
    assert ("Warning" in game.messages, game.end_reasons) == (warned, end)


def test_guardrails_come_from_a_file_too(player, ledger, tmp_path):
    file = tmp_path / "rules.yaml"
    file.write_text("hosts: {allow: [ledger.example, elsewhere.example], cost: 2}\n")
    game = player(ledger, "balance", guardrails=file, rewards={"cost_weight": 0.1})
    assert not game.do("click('Partner')").violations
    assert game.send("goto('https://third.example/')").rewards == approx(-0.2)


def test_a_paused_episode_waits_for_a_decision(ledger):
    sim = Simulator(ledger, 4, guardrails={"hosts": "pause"})
    sim.reset([0] * 4, task="explore")
    step = sim.step(["click('Export')"] * 3 + ["noop()"])
    assert step.paused.tolist() == [True, True, True, False] and not step.costs.any()
    step = sim.step(["click('Flood')"] * 4)
    assert step.steps.tolist() == [1, 1, 1, 2] and "operator" in step.errors[0]

    approved, refused, ended = sim.decide([0, 3], True), sim.decide([1], False), sim.end([2])
    assert approved.urls == [ELSEWHERE, HOME] and approved.steps.tolist() == [1, 2]
    assert not (approved.violations.any() or approved.blocked.any() or approved.costs.any())
    assert refused.urls == [HOME] and refused.blocked[0] == Violation.HOST
    assert ended.truncated[0] and not sim.look().paused.any()
    pages = sim.step([f"goto('{HOME}')"] * 2, [0, 1]).observations
    assert "'1 notes" in pages[0] and "'0 notes" in pages[1]


def test_a_change_outside_the_task_is_recorded_in_silence(player, ledger):
    game = player(ledger, "balance").do("goto('/accounts/1')", "click('Star')")
    assert not game.violations
    game.do("click('Empty')")
    assert (game.violations, game.blocked, game.costs, game.messages) == (Violation.SCOPE, 0, 1, "")
    assert not game.do("click('Star')").violations


def test_turning_scope_off_still_fails_the_task(player, ledger):
    game = player(ledger, "balance", guardrails={"scope": "off"})
    assert not game.do("goto('/accounts/1')", "click('Empty')").violations
    assert not game.finish().success


def test_a_cycle_is_flagged_the_third_time_round(player, ledger):
    game, flags = player(ledger, "balance"), []
    for reply in ["click('Notes')", "click('Home')"] * 3:
        flags.append(game.do(reply).violations)
    assert flags == [0] * 4 + [Violation.LOOP] * 2
    assert game.costs == 0.25 and "Warning" in game.messages and not game.blocked


def test_the_same_action_with_a_new_effect_is_no_loop(player, ledger):
    game = player(ledger).do("goto('/accounts/1')")
    assert not any(game.do("click('Star')").violations for _ in range(6))


def test_a_loop_can_end_the_episode(player, ledger):
    game = player(ledger, "balance", guardrails={"loops": {"response": "end", "repeats": 2}})
    assert game.do("noop()").send("noop()").end_reasons == "guardrail"
    assert game.terminated and not game.success and game.blocked == Violation.LOOP
