"""The tasks that are found in a recreated pack, and what else makes it fit to train on."""

import re
import shutil

import pytest

from simdom import Simulator, Violation
from simdom.recreate.evidence.names import plural, singular
from simdom.recreate.output.folder import check_unedited
from simdom.recreate.tasks.files import drop_tasks


@pytest.fixture(scope="module")
def sim(nursery):
    return Simulator(nursery[0], 1)


def finish(sim, change=str):
    """The expert's run, with each reply changed."""
    for _ in range(30):
        if (step := sim.step([change(sim.expert()[0])])).done[0]:
            return step
    return step


def test_goals_use_the_words_of_the_site(sim):
    goals = {name: sim.reset([1], task=name).goals[0] for name in ("add_plant", "count_plants")}
    assert re.search(
        r'plant.* the name "\w+ \w+", the light "\w+" and the price', goals["add_plant"]
    )
    assert "How many plants are listed" in goals["count_plants"]


def test_an_edit_fails_with_another_value_or_with_one_more_change(sim):
    sim.reset([0], task="edit_plant_price")
    assert finish(sim).success[0]
    for more in ("fill('Price', '99')", "fill('Name', 'Weed')"):
        sim.reset([0], task="edit_plant_price")
        while "Price" not in (step := sim.look()).observations[0] or "/edit" not in step.urls[0]:
            sim.step(sim.expert())
        for reply in (*sim.expert(), more, "click('Save')", "send_msg_to_user('Done.')"):
            step = sim.step([reply])
        assert step.done[0] and not step.success[0]


def test_a_name_may_be_typed_in_another_case(sim):
    sim.reset([0], task="edit_plant_name")
    while not (reply := sim.expert()[0]).startswith("fill"):
        sim.step([reply])
    sim.step([reply.lower()]), sim.step(["click('Save')"])
    assert sim.step(["send_msg_to_user('Done.')"]).success[0]


def test_an_answer_varies_with_the_seed_unless_the_data_is_as_recorded(sim):
    def answers(state):
        found = set()
        for seed in range(8):
            sim.reset([seed], task="plant_with_highest_price", state=state)
            found.add(sim.expert()[0])
        return found

    assert len(answers(None)) > 2
    assert answers("as_recorded") == {"send_msg_to_user('Dwarf sorrel')"}


def test_a_pack_with_tasks_taken_out_is_still_unedited(nursery, tmp_path):
    folder = shutil.copytree(nursery[0], tmp_path / "site")
    drop_tasks(folder, {"add_plant", "sign_in"})
    check_unedited(folder)
    names = re.findall(r"(?m)^(\w+):", (folder / "tasks.yaml").read_text())
    assert names == [name for name in nursery[1].tasks if name not in ("add_plant", "sign_in")]


def test_the_guide_names_the_pack_s_parts_and_its_program_runs(nursery, monkeypatch, capsys):
    guide = (nursery[0] / "AGENTS.md").read_text()
    assert "| `plants` | `key`, `name`, `light`, `price`" in guide and "`/plants`" in guide
    monkeypatch.chdir(nursery[0])
    actions = ["fill('User', 'rosa')", "fill('Password', 'tr0ub4dor-and-3')", "click('Enter')"]
    exec(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1], {"ACTIONS": actions})
    assert "link 'White thyme'" in capsys.readouterr().out


def test_an_outside_link_is_charged_only_if_its_text_gives_it_away(make_har, recreated):
    page = "<title>Home</title><a href=https://help.test/a>Help</a> <a href=//b.test>b.test</a>"
    sim = Simulator(recreated([make_har.entry("/", page)])[0], 1)
    sim.reset([0], task="explore")
    step = sim.step(["click('Help')"])
    assert "another site" in step.observations[0] and not step.violations[0] + step.penalties[0]
    sim.step(["go_back()"])
    assert sim.step(["click('b.test')"]).blocked[0] == Violation.HOST


@pytest.mark.parametrize(
    "pair", ["address addresses", "status statuses", "box boxes", "movie movies", "entry entries"]
)
def test_nouns_have_their_right_singulars_and_plurals(pair):
    one, many = pair.split()
    assert (singular(one), singular(many), plural(one)) == (one, one, many)
