"""No pack can break the engine's promises, so these faults are planted in the simulator."""

import pytest

from simdom import Simulator, claims
from simdom.testing.checker import Checker


def after_each_step(monkeypatch, spoil):
    step = Simulator.step

    def spoilt(sim, replies, ids=None):
        result = step(sim, replies, ids)
        spoil(result, replies)
        return result

    monkeypatch.setattr(Simulator, "step", spoilt)


def test_a_milestone_that_pays_again_is_a_paying_cycle(planted, monkeypatch):
    def pay_for_the_page(step, replies):
        step.rewards += [0.2 * ("/plant/" in url) for url in step.urls]

    after_each_step(monkeypatch, pay_for_the_page)
    findings = Checker(planted(), 8).template("reserve")
    assert {"paying_cycle", "beats_expert"} <= {finding.kind for finding in findings}


def test_a_reader_that_takes_a_denial_for_an_answer_is_found(planted, monkeypatch):
    read = claims.read_report
    monkeypatch.setattr(
        claims, "read_report", lambda text, *rest: read(text.replace(" not", ""), *rest)
    )
    findings = Checker(planted(), 8).template("height_of")
    assert "message_accepted" in {finding.kind for finding in findings}


def pay_by_slot(step, replies):
    step.rewards += 0.01 * step.ids


def pay_the_dead(step, replies):
    step.rewards += step.done


def keep_quiet(step, replies):
    step.errors = [""] * len(step)


def tell_the_reward(step, replies):
    step.messages = [f"You earned {reward}." for reward in step.rewards]


def choke(step, replies):
    replies[0].encode("ascii")


@pytest.mark.parametrize(
    ("spoil", "promise"),
    [
        (pay_by_slot, "equal replies give equal steps"),
        (pay_the_dead, "an ended episode is paid nothing"),
        (keep_quiet, "an unreadable reply gets a message"),
        (tell_the_reward, "a policy sees nothing of its reward"),
        (choke, "a reply raised"),
    ],
)
def test_the_state_machine_names_a_broken_promise(monkeypatch, spoil, promise):
    after_each_step(monkeypatch, spoil)
    (finding,) = Checker("login").contract()
    assert finding.kind == "broken_contract" and promise in finding.message
    assert len(finding.replay["replies"]) <= 6


def test_the_state_machine_finds_text_that_is_not_escaped(make_pack, monkeypatch):
    page = Simulator.page
    monkeypatch.setattr(Simulator, "page", lambda *given: page(*given).replace("\\n", "\n"))
    (finding,) = Checker(
        make_pack({"pages/home.html": "<textarea aria-label=Note></textarea>"})
    ).contract()
    assert "typed text stays text" in finding.message
