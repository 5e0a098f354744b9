"""Playwright's snapshot. Playwright is the oracle for `observe`, and `observe` for the engine."""

import re
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import simdom
from simdom.browser.harnesses.aria import REQUIREMENT, Aria

PAGE = Path(__file__).with_name("aria.html").read_text(encoding="utf-8")
URL = "https://site.example/page"
comparable = Aria("aria").comparable
FILES = {
    "site.yaml": """
        format: 1
        hosts: [site.example]
        routes: {/: home.html, /inner: inner.html, /page: {page: page.html, verbatim: true}}
        session: {words: "list[text]", is_framed: bool}
    """,
    "pages/page.html": PAGE,
    "pages/inner.html": '<a href="/inner#x">In</a> <a href="/page">Out</a> <input title="Inside">',
    "pages/home.html": """
        <!DOCTYPE html><style>button { cursor: pointer } button:disabled { cursor: default }</style>
        <form method="post"><textarea name="word" title="Word"></textarea>
          <button>Add</button></form>
        <div><p s-for="word in words">{{ word }}</p></div>
        <div>Last <span>is<template s-if="words"> {{ words[-1] }}</template></span>.</div>
        <p role="status">{{ "".join(words) }}</p>
        <a href="/page"><img s-if="len(words) == 1" alt="One" width="9" height="9"> On</a>
        <table><tr s-for="word in words">
          <td>{{ word }}<td><b>x</b> <a href="/">{{ word }}</a></table>
        <button id="frame" disabled="{{ len(words) > 1 }}">Frame</button>
        <iframe s-if="is_framed" src="/inner"></iframe><a href="/page">After</a>
        <button commandfor="box" command="show-modal" id="ask">Ask</button>
        <dialog id="box"><button>Yes</button></dialog>
    """,
    "transitions.yaml": """
        - {submit: form, do: words.append(form.word)}
        - {click: "#frame", do: is_framed = True}
    """,
}


@pytest.fixture(scope="module")
def sim(make_pack):
    return simdom.Simulator(make_pack(FILES), 1, view="aria")


def play(sim, *replies):
    step = sim.reset([0])
    for reply in replies:
        step = sim.step([reply])
        assert not step.errors[0]
    return step.observations[0]


def adding(*words):
    return [r for word in words for r in (f"fill('Word', {word!r})", "click('Add')")]


@pytest.fixture
def snapshot(tab):
    if REQUIREMENT.rpartition(".")[0] != f"playwright=={version('playwright')}".rpartition(".")[0]:
        pytest.skip(f"the view is that of {REQUIREMENT}")

    def snapshot(html, url=URL):
        tab.route(
            "**/*", lambda route: route.fulfill(body=html, content_type="text/html;charset=utf-8")
        )
        tab.goto(url)
        tab.evaluate("new Promise(requestAnimationFrame)")  # in which autofocus happens
        return comparable(tab.aria_snapshot(mode="ai"))

    return snapshot


def test_observe_gives_playwrights_text(snapshot):
    assert comparable(simdom.observe(PAGE, "aria", URL)) == snapshot(PAGE)


@pytest.mark.parametrize("words", [[], ["a: b"], [" ", "x"], ["On", "7", ""]])
def test_the_engine_prunes_by_what_the_page_holds(sim, snapshot, words):
    ours = comparable(play(sim, *adding(*words), "goto('/')"))
    assert ours == snapshot(sim.page(0, "html"), "https://site.example/")


def test_the_engine_gives_what_observe_does(sim):
    ours = play(sim, "goto('/page')")
    assert comparable(ours) == comparable(simdom.observe(sim.page(0, "html"), "aria", URL))


def test_a_frame_has_its_own_refs_base_and_focus(sim):
    page = play(sim, "click('Frame')", "fill('f1e5', 'x')")
    assert page.partition("  - iframe")[2].splitlines()[:10] == [
        " [active] [ref=f1e0]:",
        "    - /baseURI: https://site.example/inner",
        "    - generic [ref=f1e2]:",
        '      - link "In" [ref=f1e3] [cursor=pointer]:',
        '        - /url: "#x"',
        '      - link "Out" [ref=f1e4] [cursor=pointer]:',
        "        - /url: /page",
        '      - textbox "Inside" [active] [ref=f1e5]: x',
        *re.findall('  - link "After".*', page),
        "    - /url: page",
    ]
    assert "[f1e99]" in sim.step(["click('f1e99')"]).errors[0]


def test_the_page_stays_behind_a_modal_dialog(sim):
    page = play(sim, "click('Ask')")
    assert 'button "Add"' in page and 'button "Yes" [active]' in page


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.text(st.sampled_from("-:#'\"\\[]{}`|>&*!%@,?~ 0.e+xy\x01\x85é\U0001f375"), max_size=6))
def test_yaml_reads_each_text_back(sim, word):
    page = yaml.load(play(sim, *adding(word)), yaml.CBaseLoader)
    (nodes,) = page[0].values()
    said = [
        text for n in nodes if isinstance(n, dict) for key, text in n.items() if "status" in key
    ]
    assert said == [re.sub(" +", " ", word).strip(" ")] * bool(word.strip(" "))


def test_a_page_that_outgrows_the_buffers_is_whole(sim):
    word = "y" * 300_000
    assert play(sim, *adding(word)).count(word) == 3  # Playwright drops so long a name


def test_an_answer_counts_once_its_line_has_been_in_the_window(make_pack):
    rows = [{"code": f"K{n}Q"} for n in range(12)]
    files = {
        "site.yaml": f"""
            format: 1
            hosts: [site.example]
            routes: {{/: home.html}}
            tables: {{keys: {{columns: {{code: text}}, rows: {rows}}}}}
        """,
        "pages/home.html": """
            <div s-for="k in keys"><div><a s-if="k.id % 3" href="/">{{ k.code }}</a>
              <p s-else>Is {{ k.code }} <b>so</b></p></div></div>
        """,
        "tasks.yaml": """
            read:
              draw: {key: choice(keys)}
              goal: ["What is the code of key {{ key.id }}?"]
              evidence: seen(key.code)
              answer: key.code
        """,
    }
    sim, outcomes = simdom.Simulator(make_pack(files), 48, view="aria", max_chars=300), set()
    for scrolls in range(5):
        steps = [sim.reset(range(48)), *(sim.step(["scroll(0, 1)"] * 48) for _ in range(scrolls))]
        codes = [f"K{int(re.search('[0-9]+', goal)[0]) - 1}Q" for goal in steps[0].goals]
        shown = [
            any(code in step.observations[n] for step in steps) for n, code in enumerate(codes)
        ]
        assert sim.step([f"stop({code!r})" for code in codes]).success.tolist() == shown
        outcomes |= set(shown)
    assert outcomes == {True, False}


def test_a_page_cannot_spell_a_token_or_outrun_the_writer():
    style = r'<style>p::before { content: "\dcff C\d800" }</style><p>x'
    assert simdom.observe(style, "aria").endswith(": \ufffdC\ufffdx")
    level = "7" * 5000
    page = "<div>" * 600 + f'<p role="heading" aria-level="{level}">x'
    assert f'heading "x" [level={level}]' in simdom.observe(page, "aria")
