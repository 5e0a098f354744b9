import numpy as np
import pytest

from simdom import Simulator

SEEDS = 4  # of each template


@pytest.mark.filterwarnings("ignore:this dialect and view")
@pytest.mark.parametrize("dialect", ["auto", "browsergym", "webarena", "json"])
def test_the_expert_solves_every_template_cleanly(any_pack, dialect):
    names = list(Simulator(any_pack, 1, dialect=dialect).tasks)
    if dialect == "browsergym":
        assert names == list(Simulator(any_pack, 1).tasks)
    if not names:
        return
    sim = Simulator(any_pack, SEEDS * len(names), dialect=dialect)
    for n, name in enumerate(names):
        split, ids = "unseen" if name.held_out else "train", range(n * SEEDS, (n + 1) * SEEDS)
        sim.reset(range(SEEDS), task=name, split=split, ids=ids)
    step = sim.look()
    while not step.done.all():
        step = sim.step(sim.expert())
        assert not {*step.errors, *step.faults} - {""}
        assert not step.violations.any() and not step.penalties.any()
    assert [step.tasks[n] for n in np.flatnonzero(~step.success)] == []


def test_the_expert_recovers_from_a_detour(player, ledger):
    game = player(ledger, "freeze").do("click('Notes')", "fill('Note', 'x')", "click('Home')")
    assert game.finish().success


def test_asking_the_expert_changes_nothing(ledger, rows):
    sim = Simulator(ledger, 8)
    before = rows(sim.reset(range(8)))
    assert sim.expert() == sim.expert()
    assert rows(sim.look()) == before


def test_with_no_goal_the_expert_does_nothing(player):
    assert player("login").sim.expert() == ["noop()"]
