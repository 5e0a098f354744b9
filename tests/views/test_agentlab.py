"""AgentLab's marks and its window. The real AgentLab is in tests/browser/harnesses."""

import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom import Simulator, observe

QUOTED = re.compile(r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\"""")
FILES = {
    "site.yaml": """
        format: 1
        hosts: [site.example]
        routes: {/: home.html, /a/b: home.html, /outer: outer.html}
        tables: {notes: {columns: {body: text}}}
    """,
    "pages/home.html": """<!DOCTYPE html>
        <title>Notes</title>
        <form method="post">
          <label>Body <input name="body" id="body" disabled="{{ len(notes) > 2 }}"></label>
          <button>Save</button>
        </form>
        <p><a href="#top">Top</a> <b s-if="notes">Some</b> <a href="c">C</a>
          <i hidden="{{ len(notes) > 1 }}">i</i>
          <a href="/a/b">B</a><template s-for="n in notes"> <a href="/n/{{ n.id }}">N</a></template>
        <p s-for="n in notes">
          <a href="/{{ n.body }}/x">In path</a><a href="/?q={{ n.body }}">In query</a>
          <a href="{{ n.body }}">All of it</a><img alt="Of {{ n.body }}" src="{{ n.body }}">
        <p><select aria-label="Kind"><option>One</select>
          <button type="button" id="last">Last</button>
    """,
    "pages/outer.html": '<title>Outer</title><iframe src="/a/b?in"></iframe><a href="#x">X</a>',
    "transitions.yaml": "- {submit: form, do: notes.insert(body=form.body)}",
}


@pytest.fixture(scope="module")
def pack(make_pack):
    return make_pack(FILES)


@pytest.fixture(scope="module")
def sim(pack):
    return Simulator(pack, 1, view="agentlab")


@pytest.fixture(scope="module")
def windowed(pack):
    return Simulator(pack, 1, view="agentlab", max_chars=400, max_steps=100)


def save(sim, text):
    sim.step([f"fill('#body', {text!r})"])
    return sim.step(["press('#body', 'Enter')"])


def bare(page):
    """Without the page's own text."""
    return QUOTED.sub("", page)


def test_the_marks_can_be_chosen_one_by_one():
    page = '<title>T</title><a href="b?c">B</a> <a href="#d">D</a><select><option>E</select>'
    whole = observe(page, "agentlab", "https://a.example/x/y").split("\n")
    assert whole[:3] == [
        "RootWebArea 'T', focused, url='https://a.example/x/y'",
        "\t[4] link 'B', clickable, visible, url='https://a.example/x/b?c'",
        "\tStaticText ''",
    ]
    assert whole[-1] == "\t\t\t[7] option 'E', selected=True"
    for mark, others in {"url": "clickable|visible", "visible": "clickable|url='.*'"}.items():
        chosen = observe(page, f"axtree+{mark}", "https://a.example/x/y")
        assert chosen == re.sub(f", ({others})", "", "\n".join(whole))


@pytest.mark.parametrize(
    ("view", "url", "message"),
    [
        ("axtree+visble", "https://a/", "no mark 'visble'; did you mean 'visible'"),
        ("compact+url", "https://a/", "only axtree takes marks"),
        ("agentlab", "a.example", "not a whole URL"),
    ],
)
def test_a_mistaken_choice_is_named(view, url, message):
    with pytest.raises(ValueError, match=message):
        observe("", view, url)


@pytest.mark.parametrize("text", ["", "..", "it's é|", "//other.example", "mailto:a b", "?x#y"])
def test_the_engine_writes_what_the_pages_own_html_gives(sim, text):
    sim.reset([0])
    steps = [sim.step(["goto('http://site.example/a/b?q#f')"])]
    for _ in range(4):
        step, html = steps[-1], sim.page(0)
        assert step.observations[0] == observe(html, "agentlab", step.urls[0])
        steps.append(save(sim, text)) if len(steps) < 4 else None
    assert "LabelText '', visible\n" in steps[-1].observations[0]  # its field is now disabled


def test_a_frames_urls_are_its_own(sim):
    sim.reset([0])
    page = sim.step(["goto('/outer')"]).observations[0]
    assert (
        "\t\t\t\t[a9] link 'Top', clickable, visible, url='https://site.example/a/b?in#top'" in page
    )
    assert "\n\t\tRootWebArea 'Notes', url='https://site.example/a/b?in'\n" in page
    assert page.endswith("url='https://site.example/outer#x'")


def test_any_simulator_gives_the_page_in_a_harnesss_view(pack, sim):
    plain = Simulator(pack, 2)
    plain.reset([0, 0]), sim.reset([0])
    for reply in ("fill('#body', 'a')", "click('form button')", "fill('#body', 'b')"):
        plain.step([reply], [1])
        assert plain.page(1, "agentlab") == sim.step([reply]).observations[0]
    assert sim.page(0, "compact") == plain.page(1, "compact")
    assert pickle.loads(pickle.dumps(sim)).look().observations[0] == plain.page(1, "agentlab")


def test_what_is_outside_the_window_is_listed_and_must_be_scrolled_to(windowed):
    first = windowed.reset([0]).observations[0]
    whole = windowed.page(0, "agentlab")
    assert first.replace(", visible", "") == whole.replace(", visible", "")
    assert "'Save', clickable, visible" in first and first.endswith("button 'Last'")
    assert "Scroll down" in windowed.step(["click('#last')"]).errors[0]
    pages = [first, *(windowed.step(["scroll(0, 200)"]).observations[0] for _ in range(4))]
    assert sum(page.count(", visible") for page in set(pages)) == whole.count(", visible")
    assert not windowed.step(["click('#last')"]).errors[0]
    assert "Scroll up" in windowed.step(["fill('Body', 'a')"]).errors[0]


def test_the_expert_scrolls_to_what_it_uses():
    sim = Simulator("login", 8, view="agentlab", max_chars=200, max_steps=60)
    step, replies = sim.reset(range(8)), []
    while not step.done.all():
        replies += sim.expert()
        step = sim.step(replies[-8:])
        assert not any("not visible" in error for error in step.errors)
    assert step.success.all() and any("scroll" in reply for reply in replies)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.sampled_from([*"'\"\\\r\t\x85\u2028[]?#/: ", ", visible", ", clickable", "\n[9] link"])
        | st.characters(codec="utf-8", min_codepoint=1),
        max_size=6,
    ).map("".join)
)
def test_no_text_forges_a_line_or_a_mark(sim, windowed, text):
    def saved(sim, text):
        sim.reset([0])
        sim.step([f"fill('#body', {text!r})"])
        return sim.step(["keyboard_press('Enter')"]).observations[0]

    whole, part = saved(sim, f"x{text}x"), saved(windowed, f"x{text}x")
    assert bare(whole) == bare(saved(sim, "x")) and whole.count("\n") + 1 == len(whole.splitlines())
    assert QUOTED.findall(part) == QUOTED.findall(whole)
    assert bare(part).replace(", visible", "") == bare(whole).replace(", visible", "")
