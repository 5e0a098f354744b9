"""A wiki names a page in two ways, and its search shows excerpts with the words marked."""

import re
from html import escape

import pytest

from simdom import Simulator, observe

TEXTS = {
    "Adder": "The adder basks on the open heath.",
    "Heron": "The heron waits by the slow river.",
    "Otter": "The otter hunts in the river at dusk.",
    "Newt": "The newt breeds in a garden pond.",
}


def page(name, body):
    style = "<style>ul { list-style-image: url(dot.png) }</style>"
    search = '<form action="/find"><input name="q" aria-label="Search"></form>'
    return f"<title>{name}</title>{style}{search}<main><h1>{name}</h1>{body}</main>"


def article(name, texts):
    return page(name, f'<p>{escape(texts[name])}</p><a href="/w?title={name}&do=edit">Edit</a>')


def editor(name):
    field = f'<textarea name="text" aria-label="Text">{TEXTS[name]}</textarea>'
    action = f"/w?title={name}&do=save"
    return page(name, f'<form method="post" action="{action}">{field}<button>Save</button></form>')


def results(word, texts):
    hits = {n: re.sub(f"({word})", r"<mark>\1</mark>", t) for n, t in texts.items() if word in t}
    items = "".join(f'<li><a href="/w/{n}">{n}</a><p>{text}</p>' for n, text in hits.items())
    count = f"Found ({len(hits)})" if hits else "Found"
    tabs = f'<ol><li><a href="/">All pages</a><li>{count}<li>Help</ol>'
    return page("Search", f"{tabs}<ol class=hits>{items}</ol>")


@pytest.fixture(scope="module")
def do(make_har, recreated):
    entry, edited = make_har.entry, TEXTS | {"Newt": "The newt winters under old logs."}
    links = "".join(f'<li><a href="/w/{name}">{name}</a>' for name in TEXTS)
    folder, _ = recreated(
        [
            entry("/", page("Wiki", f"<ul>{links}</ul>")),
            *(entry(f"/w/{name}", article(name, TEXTS)) for name in TEXTS),
            *(entry(f"/find?q={w}", results(w, TEXTS)) for w in ("river", "heath", "zebra")),
            entry("/w?title=Newt&do=edit", editor("Newt")),
            entry("/w?title=Newt&do=save", to="/w/Newt", sent={"text": edited["Newt"]}),
            entry("/w/Newt", article("Newt", edited)),
        ],
        from_start=True,
    )
    sim = Simulator(folder, 1, guardrails={"loops": False})

    def play(*replies):
        step = sim.reset([0], task="explore")
        for reply in replies:
            step = sim.step([reply])
        return lines(step.observations[0])

    return play


def lines(observation):
    return re.sub(r"\[\w+\] |, focused", "", observation).split("\n")


@pytest.mark.parametrize("word", ["pond", "in", "quartz"])
def test_a_search_shows_excerpts_marks_and_counts(do, word):
    assert do(f"goto('/find?q={word}')") == lines(observe(results(word, TEXTS)))


def test_an_edit_under_one_address_shows_under_the_other_and_in_searches(do):
    texts = TEXTS | {"Otter": "The otter sleeps in a holt."}
    edit = (
        "goto('/w/Otter')",
        "click('Edit')",
        f"fill('Text', {texts['Otter']!r})",
        "click('Save')",
    )
    assert do(*edit) == lines(observe(article("Otter", texts)))
    for word in ("holt", "dusk"):
        assert do(*edit, f"goto('/find?q={word}')") == lines(observe(results(word, texts)))


def test_a_marker_that_is_a_picture_has_no_name(do):
    assert [line.strip() for line in do() if "ListMarker" in line] == ["ListMarker ''"] * 4
