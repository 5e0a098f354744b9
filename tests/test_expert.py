import numpy as np
import pytest

from simdom import Simulator

SEEDS = 4  # of each template
NEEDS_A_DOUBLE_CLICK = "records/rename"
BEYOND_WEBARENA = {  # by the expert's move that it cannot say
    "a double click": NEEDS_A_DOUBLE_CLICK,
    "an upload": """civic/apply_online civic/apply_through_timeout civic/apply_with_new_address
        civic/supplement_material""",
    "several lines": """wiki/add_table_row wiki/append_through_conflict wiki/apply_talk_consensus
        wiki/enter_census wiki/fix_misspelling wiki/link_in_see_also wiki/restore_figure
        wiki/trim_past_extras wiki/update_infobox wiki/repair_false_figures
        wiki/close_poll_on_talk""",
    "several options": "widgets/pick_many_from_list_box",
    "a new value for a date, a time or a slider": """mail/move_event widgets/set_slider
        bank/delay_until_payday errands/deadlines_before_absences""",
}


@pytest.mark.filterwarnings("ignore:the .* dialect has no ask_user")
@pytest.mark.parametrize("dialect", ["auto", "browsergym", "webarena", "json"])
def test_the_expert_solves_every_template_cleanly(any_pack, dialect):
    names = list(Simulator(any_pack, 1, dialect=dialect).tasks)
    beyond = " ".join(BEYOND_WEBARENA.values()).split() if dialect == "webarena" else []
    names = [name for name in names if name not in beyond]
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


def test_a_move_that_webarena_lacks_stops_no_other_episode(root):
    sim = Simulator(root / "tests/packs/records", 2, dialect="webarena")
    step = sim.reset([0, 0], task=[NEEDS_A_DOUBLE_CLICK, "archive_region"])
    while not step.done.all():
        step = sim.step(sim.expert())
    assert step.end_reasons == ["max_steps", "stopped"] and step.success[1]


def test_the_webshop_dialect_has_no_expert(player):
    with pytest.raises(ValueError, match='use "auto"'):
        player("login", dialect="webshop").sim.expert()
