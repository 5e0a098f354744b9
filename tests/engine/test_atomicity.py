"""No reply does harm, a step happens whole or not at all, and nothing is dropped for its size."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom import Simulator

BAD_REPLIES = {
    "empty": "",
    "megabyte": "click('Flood')" + " " * 2**20,
    "nearly a megabyte of brackets": "click(" * 160_000,
    "NUL": "click('Flood')\0\0",
    "escaped NUL": r"goto('/\x00')",
    "lone surrogate": "click('Flood') \ud800",
    "None": None,
    "number": 12,
    "bytes": b"click('Flood')",
    "list": ["click('Flood')"],
    "unknown id": "click('99999')",
    "huge id": f"click('{'9' * 40}')",
    "unknown name": "click('Drain')",
    "broken selector": "click('a[[')",
    "wrong kind of element": "fill('Flood', 'x')",
    "unknown key": "keyboard_press('Enterr')",
    "unknown tab": "tab_focus(7)",
    "bad URL": "goto('https://')",
    "two actions": "click('Flood')\nclick('File all')",
}


@pytest.mark.parametrize("reply", BAD_REPLIES.values(), ids=BAD_REPLIES)
def test_a_bad_reply_fails_alone(ledger, reply):
    sim = Simulator(ledger, 3)
    before = sim.reset([0] * 3, task="balance")
    step = sim.step(["click('Notes')", reply, "click('Accounts')"])
    assert [bool(error) for error in step.errors] == [False, True, False]
    assert len(step.errors[1]) < 1000 and len(step.actions) == 3
    assert step.observations[1] == before.observations[1]
    assert step.state_keys[1] == before.state_keys[1]
    assert step.urls[0].endswith("/notes") and step.urls[2].endswith("/accounts")
    assert sim.restore(sim.snapshot()).errors == step.errors
    assert sim.step(sim.expert()).errors == [""] * 3


CALLS = st.builds(
    "{}({})".format,
    st.sampled_from("click fill press goto select_option extract search tab_focus".split()),
    st.lists(st.integers(0, 30).map(str) | st.text(), min_size=1, max_size=2).map(
        lambda arguments: ", ".join(map(repr, arguments))
    ),
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(CALLS | st.text(), max_size=8))
def test_any_refused_reply_leaves_the_state_as_it_was(player, ledger, replies):
    game = player(ledger, state="noted")
    for reply in replies:
        key = game.state_keys
        assert not game.send(reply).errors or game.state_keys == key


def test_a_fault_undoes_the_whole_step_and_names_its_line(player, ledger):
    game = player(ledger).send("click('Crash')")
    assert "0 notes" in game.observations and "site failed" in game.errors
    assert game.faults == "transitions.yaml:12: division by zero"
    assert "transitions.yaml" not in game.errors


def test_several_actions_happen_together(player, ledger):
    game = player(ledger, max_actions=3).do("click('Notes')\nfill('Note', 'One.')\nclick('Save')")
    assert "One." in game.observations and game.steps == 1


@pytest.mark.parametrize(
    "rest", ["click('Drain')", "click('Crash')", "click('Partner')", "noop()\nnoop()\nnoop()"]
)
def test_several_actions_fail_together(player, ledger, rest):
    game = player(ledger, max_actions=3).send(f"click('Flood')\n{rest}")
    assert game.errors and "'0 notes" in game.observations


def test_nothing_happens_after_a_stop(player, ledger):
    game = player(ledger, max_actions=2).do("stop('')\nclick('Flood')")
    assert game.done and "'0 notes" in game.observations


def test_an_episode_may_add_and_change_5000_rows(player, ledger):
    game = player(ledger).do("click('Flood')", "click('Notes')")
    assert all(f"'Note {n}.'" in game.observations for n in (0, 2500, 4999))
    game.do("click('Home')", "click('File all')")
    assert "5000 notes, 5000 filed" in game.observations
    assert game.do("click('Notes')").observations.count("'Filed.'") == 5000


def test_an_episode_may_change_5000_rows_of_the_pack(make_pack, player):
    site = """
        format: 1
        hosts: [a.example]
        routes: {/: home.html}
        tables: {items: {file: data/items.csv, columns: {size: int}}}
    """
    files = {
        "site.yaml": site,
        "data/items.csv": "size\n" + "1\n" * 5000,
        "pages/home.html": "<button>Grow</button><p>{{ sum(i.size for i in items) }}</p>",
        "transitions.yaml": '- {click: button, do: "for i in items: i.size += i.id"}',
    }
    game = player(make_pack(files)).do("click('Grow')", "click('Grow')")
    assert f"'{5000 + 5000 * 5001}'" in game.observations


def test_100_kb_of_typed_text_is_kept_whole(player, ledger):
    text = "".join(f"{n:05d}é小" for n in range(10_000))
    game = player(ledger).do("click('Notes')", f"fill('Note', {text!r})")
    assert text in game.observations
    assert text in game.do("click('Save')", "click('Home')", "click('Notes')").observations
    assert text in game.sim.restore(game.sim.snapshot()).observations[0]


def test_a_usual_episode_takes_16_kb_or_less():
    sim = Simulator("shop", 256)
    step = sim.reset(range(256))
    while not step.done.all():
        step = sim.step(sim.expert())
    assert 0 < sim.memory().mean() <= 16 * 1024


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_an_interrupted_question_leaves_no_wrong_answer_behind(player, monkeypatch):
    from simdom.host.execution.worker import Worker

    def interrupted(*_):
        raise KeyboardInterrupt

    episode = player("login")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Worker, "answer", interrupted)
        episode.send("click('999')")
    assert "no element [999]" in episode.send("click('999')").errors
    assert episode.steps == 1


def test_a_later_action_may_not_give_an_id_of_a_page_that_was_not_seen(player, ledger):
    def id_of(name):
        return re.search(rf"\[(\d+)\] (link|textbox) '{name}'", game.observations)[1]

    game = player(ledger, max_actions=2)
    home, link = game.observations, id_of("Notes")
    field = game.do(f"click('{link}')") and id_of("Note")
    game.do(f"fill('{field}', 'One.')\nfill('{field}', 'Two.')", "go_back()")
    for first in (f"click('{link}')", "go_forward()", "new_tab()"):
        assert "have not seen" in game.send(f"{first}\nfill('{field}', 'Three.')").errors
    assert game.observations.replace(", focused", "") == home.replace(", focused", "")
