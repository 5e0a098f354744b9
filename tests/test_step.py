import gc
import pickle
import pydoc

import pyarrow as pa
import pytest

from simdom import Simulator
from simdom.step import COLUMNS, Step


def test_a_kept_step_outlasts_later_steps_and_its_simulator(rows):
    """The kept ones are first read at the end, and their twins as soon as they are made."""
    sim, twin = Simulator("shop", 300), Simulator("shop", 300)
    kept, expected = [sim.reset(range(300))], [rows(twin.reset(range(300)))]
    for ids in (None, [7], range(100, 300), None):
        replies = twin.expert(ids)
        expected.append(rows(twin.step(replies, ids)))
        kept.append(sim.step(replies, ids))
    sim.reset(range(300, 600))
    del sim
    gc.collect()
    twin.reset(range(600, 900))
    assert [rows(step) for step in kept] == expected


def test_changing_a_column_changes_nothing_else():
    sim = Simulator("login", 2)
    step = sim.reset([0, 1])
    step.ids[:], step.seeds[:] = 1, 9
    assert sim.look().ids.tolist() == sim.look().seeds.tolist() == [0, 1]


def test_a_step_pickles_with_its_own_text_alone(rows):
    sim = Simulator("login", 2)
    sim.reset([0, 1])
    step = sim.step(["fill('#username', '小林')", "Hm."])
    data = pickle.dumps(step)
    assert rows(pickle.loads(data)) == rows(step)
    assert len(data) < 10_000


def test_texts_are_a_sequence_over_arrow():
    step = Simulator("login", 5).reset(range(5))
    goals, listed = step.goals, list(step.goals)
    assert isinstance(goals.arrow, pa.Array)
    goals.arrow.validate(full=True)
    assert (goals[-1], goals[step.ids[2]], goals[1:3]) == (listed[-1], listed[2], listed[1:3])
    assert goals[::-2] == listed[::-2] and listed[0] in goals
    with pytest.raises(IndexError):
        goals[5]


def test_actions_are_given_as_they_were_understood(player):
    assert player("login").do("Let me see.\n```click [14]```").actions == "click('14')"


def test_state_keys_leave_out_the_step_count(player):
    start = player("login").state_keys
    assert player("login").send("noop()", "nonsense").state_keys == start
    assert player("login").do("fill('#username', 'a')").state_keys != start


def test_help_says_what_each_column_is():
    text = pydoc.plain(pydoc.render_doc(Step))
    for name in COLUMNS:
        assert vars(Step)[name].__doc__.splitlines()[0] in text, name


def test_episodes_stepped_one_a_call_are_those_of_a_batch(rows):
    """All are read at the end, since calls of one write over the same memory."""
    sim, twin = (Simulator(["login", "shop"], 6, max_actions=2) for _ in range(2))
    tasks = ["login/explore", "shop/explore"] * 3
    sim.reset(range(6), task=tasks), twin.reset(range(6), task=tasks)
    long = "é" * 60_000
    replies = ["noop()", "Hm.", None, "a\0b", "\ud800", "click('Nothing')", "scroll(0, 9)\nnoop()"]
    replies += [f"fill('input', '{long}')", f"{long}{long}\nnoop()", "goto('/')", "click('a')"]
    kept, expected = [], []
    for turn in range(len(replies)):
        batch = [replies[(turn + id) % len(replies)] for id in range(6)]
        expected += rows(twin.step(batch))
        kept += [sim.step([reply], [id]) for id, reply in enumerate(batch)]
        sim.page(turn % 6)
    assert [row for step in kept for row in rows(step)] == expected
    assert [step.ids.tolist() for step in kept[:6]] == [[id] for id in range(6)]
    assert kept[0].observations.arrow.to_pylist() == [expected[0]["observations"]]
