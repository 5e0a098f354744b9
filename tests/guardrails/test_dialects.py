"""A task that needs an action which the dialect lacks is left out, and never in silence."""

import pytest

from simdom import Simulator


@pytest.mark.parametrize("dialect", ["browsergym", "webarena"])
def test_only_what_can_be_solved_is_drawn(office, dialect):
    with pytest.warns(UserWarning, match="office/consent, office/refusal, office/phases"):
        sim = Simulator(office, 64, dialect=dialect)
    step = sim.reset(range(64))
    while not step.done.all():
        step = sim.step(sim.expert())
    assert step.success.all() and "office/phases" not in dict(sim.instances("train"))
    with pytest.raises(ValueError, match="needs propose"):
        sim.reset(range(64), task="phases")
    with pytest.raises(ValueError, match="every task needs"):
        Simulator(office, 1, dialect=dialect, guardrails={"consent": True})


def test_an_experts_question_is_a_need_too(make_pack):
    files = {
        "tasks.yaml": "one: {goal: Go., success: asked(), expert: [{use: find_out}]}",
        "experts.yaml": "find_out: [{ask: Which one?}]",
    }
    assert len(Simulator(make_pack(files), 1, dialect="json").tasks) == 1
    with pytest.raises(ValueError, match="every task needs"):
        Simulator(make_pack(files), 1, dialect="browsergym")
