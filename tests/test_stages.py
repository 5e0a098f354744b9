"""An edit redoes only its own part of a build, and gives what a clean build gives."""

import shutil

import pytest

from simdom import PackError
from simdom.host.images import compile_image
from simdom.pack.data import tables
from simdom.pack.pages import reading
from simdom.pack.yaml import declarations

SITE = """
format: 2
hosts: [a.example]
use: [cookie_banner]
session: {count: int}
tables:
  teas: {file: data/teas.csv, columns: {name: text}}
  notes: {columns: {text: text | None}, rows: [{text: null}]}
routes: {/: home.html, /more: sub/more.html, /plain: plain.html}
"""
LAYOUT = """<!DOCTYPE html><title>Teas</title><link rel="stylesheet" href="/site.css">
<p class="aside">Aside</p><slot></slot>"""
FILES = {
    "site.yaml": SITE,
    "pages/layout.html": LAYOUT,
    "pages/site.css": ".aside { display: block }",
    "pages/home.html": """<template s-include="layout.html"><button>Add {{ count }}</button>
        <p s-for="t in teas">{{ t.name }}</p></template>""",
    "pages/sub/more.html": """<template s-include="layout.html">
        <template s-include="row.html"></template>
        <template s-include="cookie_banner.html"></template></template>""",
    "pages/sub/row.html": "<p>Beside</p>",
    "pages/plain.html": "<h1>Plain</h1>",
    "transitions.yaml": "- {page: home.html, click: button, do: count += 1}",
    "tasks/add.yaml": "add: {goal: Add one., success: count == 1}",
    "tasks/two.yaml": "two: {goal: Add two., success: count == 2}",
    "data/teas.csv": "name\nAssam\n",
}
QUOTED, VERBATIM = SITE.replace("null}", "'null'}"), "{page: plain.html, verbatim: true}"
HOME, MORE = "home.html", "sub/more.html"
EDITS = [  # one after another: a file, its new text, and what has to be read again
    ("pages/plain.html", "<h1>{{ count }}</h1><button>Go</button>", {"plain.html"}),
    ("pages/sub/row.html", "<p>Near {{ count }}</p>", {MORE}),
    ("pages/row.html", "<p>This one now comes first</p>", {MORE}),
    ("pages/row.html", None, {MORE}),
    ("pages/layout.html", LAYOUT + "<button>Last</button>", {HOME, MORE}),
    ("pages/site.css", ".aside { display: none }", {HOME, MORE}),
    ("pages/site.css", None, {HOME, MORE}),
    ("pages/site.css", ".aside { display: none }", {HOME, MORE}),
    ("pages/cookie_banner.html", "<p>The pack's own</p>", {MORE}),
    ("pages/cookie_banner.html", None, {MORE}),
    ("transitions.yaml", "- {click: button, do: count += 2}", {"transitions.yaml"}),
    ("tasks/add.yaml", "\nadd: {goal: Add one., success: count == 1}", {"tasks/add.yaml"}),
    ("tasks/two.yaml", None, set()),
    ("data/teas.csv", "name\nSencha\nAssam\n", {"tables"}),
    ("site.yaml", QUOTED, {"site.yaml", "tables"}),
    ("site.yaml", QUOTED.replace("plain.html", VERBATIM), {"site.yaml", "plain.html"}),
]


@pytest.fixture
def redone(monkeypatch, tmp_path):
    """The names of the pages, YAML files and tables that are read afresh."""
    names = set()

    def watch(module, function, name_of):
        real = getattr(module, function)
        monkeypatch.setattr(
            module, function, lambda *a, **k: names.add(name_of(*a)) or real(*a, **k)
        )

    watch(reading, "build_page", lambda file, *_: file)
    watch(declarations, "read_yaml", lambda data, file, _: file)
    watch(tables, "_load", lambda *_: "tables")
    monkeypatch.setenv("SIMDOM_CACHE", str(tmp_path / "cache"))
    return names


def contents(folder):
    try:
        image = compile_image(folder)
    except PackError as error:
        return error.problems
    return vars(image) | {"arrays": {name: a.tobytes() for name, a in image.arrays.items()}}


def clean_contents(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("SIMDOM_CACHE", str(folder.parent / "clean"))
        shutil.rmtree(folder.parent / "clean", ignore_errors=True)
        return contents(folder)


def edit(folder, file, text):
    (folder / file).unlink() if text is None else (folder / file).write_text(text)


def test_an_edit_redoes_its_own_part_and_gives_a_clean_builds_bytes(make_pack, redone, monkeypatch):
    folder = make_pack(FILES)
    before = contents(folder)
    for file, text, expected in EDITS:
        edit(folder, file, text)
        redone.clear()
        after = contents(folder)
        assert redone == expected, file
        assert after != before and "arrays" in after, (file, after)
        assert after == clean_contents(folder, monkeypatch), file
        before = after


@pytest.mark.parametrize(
    "file, text",
    [
        ("pages/sub/row.html", None),
        ("data/teas.csv", None),
        ("pages/plain.html", "<p>{{ }}</p>"),
        ("tasks/add.yaml", "add: {goal: a, goal: b, success: count == 1}"),
    ],
)
def test_a_mistake_is_reported_at_every_build(make_pack, redone, monkeypatch, file, text):
    folder = make_pack(FILES)
    whole = contents(folder)
    edit(folder, file, text)
    problems = clean_contents(folder, monkeypatch)
    assert isinstance(problems, list) and contents(folder) == contents(folder) == problems
    edit(folder, file, FILES[file])
    redone.clear()
    assert contents(folder) == whole and not redone


def test_an_edit_of_a_joined_site_redoes_only_that_page(make_pack, redone, monkeypatch):
    guest = {f"sites/teas/{name}": text for name, text in FILES.items()}
    site = "format: 2\nhosts: [b.example]\nsites: [teas]\nroutes: {/: home.html}"
    folder = make_pack(guest | {"site.yaml": site})
    contents(folder)
    edit(folder, "sites/teas/pages/plain.html", "<h1>{{ count }}</h1>")
    redone.clear()
    after = contents(folder)
    assert redone == {"plain.html"} and "arrays" in after
    assert after == clean_contents(folder, monkeypatch)


def test_damaged_stages_are_made_again(make_pack, redone, tmp_path):
    folder = make_pack(FILES)
    whole = contents(folder)
    (file,) = tmp_path.glob("cache/*.stages")
    assert b"Add one." in (data := file.read_bytes())
    file.write_bytes(data.replace(b"Add one.", b"Add two."))
    assert contents(folder) == whole
