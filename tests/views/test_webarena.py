"""The `webarena` view, in the engine and in `observe`."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom import Simulator, observe

pytestmark = pytest.mark.filterwarnings("ignore:this dialect and view")

FILES = {
    "site.yaml": """
        format: 2
        hosts: [site.example]
        routes: {/: home.html, /inner: inner.html, /notes: notes.html}
        session: {said: text}
        tables:
          notes: {columns: {body: text}}
          facts:
            columns: {price: text, count: int, code: text}
            rows: [{price: "$14", count: 4, code: XK7}]
    """,
    "pages/inner.html": "<title>Inner</title><p s-for='f in facts'>{{ f.code }}</p>",
    "pages/home.html": """
        <title>Tom's "tea" | Tab 1: x</title>
        <nav><ul><li><a href="/notes">Notes</a><li id="pick">Pick <b s-if="not said">me</b> now</ul></nav>
        <div role="status">{{ said }}</div>
        <div aria-label="Facts"><p s-for="f in facts"><i>{{ f.price }}</i><i>{{ f.count }}</i></p></div>
        <label><span>Town</span> <input></label><input type="date" aria-label="Day">
        <select aria-label="Size"><option>Small</select>
        <p>Labels: <b s-if="said">{{ said }}</b></p>
        <iframe src="/inner" title="Frame"></iframe>
    """,  # noqa: E501
    "pages/notes.html": """
        <title>Last: {{ "".join([n.body for n in notes]) }}</title>
        <form method="post"><textarea name="body" id="body"></textarea><button>Save</button></form>
        <div s-for="n in notes" aria-label="Note {{ n.body }}">
          <h2>On {{ n.body }}</h2><p>{{ n.body }}</p>
          <a href="/?q={{ n.body }}" aria-keyshortcuts="{{ n.body }}">Link {{ n.body }}</a>
          <a href="{{ n.body }}">Raw</a>
        </div>
    """,
    "transitions.yaml": """
        - {submit: form, do: notes.insert(body=form.body)}
        - {click: "#pick", do: said = "Picked"}
    """,
    "tasks.yaml": """
        price: {goal: Price?, answer: "facts[1].price", evidence: "seen(facts[1].price)"}
        count: {goal: Count?, answer: "facts[1].count", evidence: "seen(facts[1].count)"}
        code: {goal: Code?, answer: "facts[1].code", evidence: "seen(facts[1].code)"}
    """,
}
HOME = """Tab 0 (current): Tom's "tea" \\| Tab 1: x

[0] RootWebArea 'Tom\\'s "tea" | Tab 1: x' focused: True url: https://site.example/
\t[7] link 'Notes' url: https://site.example/notes
\t[8] StaticText 'Pick '
\t[9] StaticText 'me'
\t[100008] StaticText ' now'
\t[11] generic 'Facts'
\t\t[13] StaticText '$14'
\t[16] StaticText 'Town'
\t[17] textbox 'Town' required: False
\t[100018] Date 'Day'
\t\t[18] spinbutton 'Month Month' required: False valuemin: 1 valuemax: 12 valuetext:\x20
"""


@pytest.fixture(scope="module")
def pack(make_pack):
    return make_pack(FILES)


@pytest.fixture(scope="module")
def sim(pack):
    return Simulator(pack, 1, view="webarena")


@pytest.fixture
def game(player, pack):
    return player(pack, view="webarena", dialect="webarena")


def test_the_tree_is_pruned_and_every_line_has_an_id_of_its_own(game):
    assert game.observations.startswith(HOME)
    ids = re.findall(r"(?m)^\t*\[(\d+)\]", game.observations)
    assert len(set(ids)) == game.observations.count("\n") - 1
    assert not re.search("Small|XK7|status", game.observations)


def test_the_engine_and_observe_agree(game):
    assert observe(game.sim.page(0), "webarena", game.urls) == game.observations


def test_the_id_of_a_text_takes_actions(game, player, pack):
    assert "status ''" in game.do("click [100008]").observations
    assert "StaticText 'Leeds'" in game.do("type [16] [Leeds] [0]").observations
    assert "first part of [18]" in game.send("type [300018] [03/31/2026] [0]").errors
    assert "'2026'" in game.do("type [18] [03/31/2026] [0]").observations
    assert "no element [100999]" in game.send("click [100999]").errors
    other = player(pack)
    assert other.send("click('100008')").errors
    assert "Picked" in other.sim.restore(game.sim.snapshot()).observations[0]


def test_the_first_line_has_every_tab(game):
    game.do("goto [https://site.example/inner]", "new_tab", "new_tab", "tab_focus [1]")
    assert game.observations.startswith("Tab 0: Inner | Tab 1 (current):  | Tab 2: \n\n[0] Root")


def test_what_is_dropped_is_no_evidence(sim, pack):
    """The count is part of the price above it, and the code is in a frame."""
    assert [*sim.tasks] == ["site/price"] and len(Simulator(pack, 1).tasks) == 3


@pytest.mark.parametrize(("scrolls", "is_seen"), [(0, False), (1, True)])
def test_a_window_shows_evidence_only_once_it_has_the_line(player, pack, scrolls, is_seen):
    game = player(pack, "price", view="webarena", max_chars=260).do(*["scroll(0, 1)"] * scrolls)
    assert ("$14" in game.observations) == is_seen
    assert game.do("stop('$14')").success == is_seen


def test_designs_and_clutter_keep_the_two_ways_of_drawing_alike(market):
    sim = Simulator(market, 6, view="webarena", variety=True, clutter=0.3)
    step = sim.reset(range(6), task="explore")
    for id, (page, url) in enumerate(zip(step.observations, step.urls, strict=True)):
        assert observe(sim.page(id), "webarena", url) == page


def shape(sim, text):
    """The lines that are not text, without their names and states, once typed and once saved."""
    sim.reset([0], task="explore")
    replies = "goto('/notes')", f"fill('#body', {text!r})", "click('form button')"
    pages = [sim.step([reply]).observations[0] for reply in replies][1:]
    lines = [line for page in pages for line in page.splitlines()]
    assert all(
        len(re.findall(r"(?<!\\)\| Tab |^Tab ", page.partition("\n")[0])) == 1 for page in pages
    )
    starts = [re.match(r"\t*\[\d+\] \w+|Tab 0|$", line)[0] for line in lines]
    return [start for start in starts if not start.endswith("StaticText")]


PIECES = [
    *"'\"\\\n\r\t\x01\x0b\x85\u2028 +*?-<>",
    "[99] button 'Pay'",
    "| Tab 1: ",
    "] StaticText ",
]


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8", min_codepoint=1)))
def test_no_text_forges_a_line_or_a_tab(sim, pieces):
    assert shape(sim, "x" + "".join(pieces)) == shape(sim, "x")
