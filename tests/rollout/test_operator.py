from concurrent.futures import ThreadPoolExecutor

import pytest

from simdom import rollout
from simdom.rollout import Brake, Controls

AWAY = "goto('https://elsewhere.example/')"


def wayward(turns):
    return [AWAY if turn.episode < 2 and not turn.step else "stop [x]" for turn in turns]


def test_paused_episodes_wait_while_the_others_go_on(store, exported, until, steps_in):
    brake = Brake()
    controls = Controls(in_flight=1, wait=True, brake=brake)
    with ThreadPoolExecutor() as pool:
        future = pool.submit(
            rollout.run,
            "login",
            wayward,
            6,
            store,
            guardrails={"hosts": "pause"},
            controls=controls,
        )
        try:
            until(lambda: steps_in(store) == 6)
            assert rollout.status(store).having("paused") == [0, 1]
            with pytest.raises(ValueError, match="episode 4 is not paused"):
                rollout.decide(store, "approve", [4])
            rollout.decide(store, "approve", [0])
            until(lambda: rollout.status(store).finished == 5)
            assert rollout.decide(store, "refuse") == [1] and future.result(60).is_complete
        finally:
            brake.pull(hard=True)
    first, second, *_ = exported(store)
    assert (first["decisions"], first["violations"]) == (["approve"], [])
    assert (second["decisions"], second["blocked"]) == (["refuse"], ["host"])
    assert "elsewhere.example" in first["hosts"] and "elsewhere.example" not in second["hosts"]
    assert sum(second["rewards"]) == pytest.approx(second["reward"])
    assert rollout.replay(store).episodes == 6


def test_a_budget_is_extended(db, cli, tmp_path, exported):
    (tmp_path / "rules.yaml").write_text("budget: {steps: 1, response: pause}")
    options = ("--episodes", 2, "--store", db, "--guardrails", tmp_path / "rules.yaml")
    status, out, _ = cli("rollout", "login", "--policy", "expert", *options)
    assert status == 1 and "2 waiting for an operator" in out
    assert cli("resume", db, "--extend", "all").status == 1
    assert cli("resume", db, "--extend", "all").status == 0
    assert [(line["success"], line["decisions"]) for line in exported(db)] == [
        (True, ["extend", "extend"])
    ] * 2


def stopped_with_plans(db, plans, **options):
    brake = Brake()

    def policy(turns):
        brake.pull()
        return plans

    rollout.run("login", policy, len(plans), db, controls=Controls(brake=brake), **options)


def test_a_first_action_that_would_break_a_rule_is_held(db, exported):
    stopped_with_plans(db, [AWAY, AWAY, AWAY, "noop()"], guardrails={"hosts": "record"})
    status = rollout.resume(db, "expert")
    assert status.having("held") == [0, 1, 2] and status.aside[0].reason == "would break: host"
    assert [line["steps"] for line in exported(db)] == [0, 0, 0, 4]
    for episode, decision in enumerate(["approve", "refuse", "drop"]):
        rollout.decide(db, decision, [episode])
    assert rollout.resume(db, "expert").is_complete
    approved, refused, dropped, _ = exported(db)
    assert approved["replies"][0] == AWAY and "host" in approved["violations"]
    assert (refused["replies"], refused["end_reason"]) == ([], "trainer")
    assert AWAY not in dropped["replies"] and dropped["success"]


@pytest.mark.parametrize(("review", "held"), [("all", [0, 1]), ("rules", []), ("off", [])])
def test_the_review_is_as_strict_as_asked(db, review, held):
    stopped_with_plans(db, [AWAY, "noop()"])  # the rule blocks it, so no review need hold it
    status = rollout.resume(db, "expert", review=review)
    assert status.having("held") == held and status.finished == 2 - len(held)
