"""`simdom compare --live`, against a site that shares no code with the pack."""

import json
import re
from urllib.parse import parse_qs

import pytest

HEAD = "<!doctype html><title>Notes</title><nav><a href=/>Home</a> <a href=/new>New</a></nav>"
HOME = (
    HEAD + "<form action=/find><input name=q aria-label=Find></form><ul>%s</ul>"
    "<a href=/gone>Gone</a> <a href=/logout>Leave</a>"
)
NEW = HEAD + "<form method=post><input name=text aria-label=Text><button>Save</button></form>"
FRAME = "<iframe src=/tip title=Tip></iframe>"
TIP = "<title>Tip</title><p>Be brief <a href=/tip>Again</a>"
PACK = {
    "site.yaml": """
        format: 1
        hosts: [notes.example]
        tables:
          notes: {file: data/notes.csv, columns: {text: text}}
        routes:
          /: home.html
          /new: new.html
          /tip: tip.html
          /logout: home.html
          /note/{note}: note.html
          /find: {page: find.html, query: {q: text}}
        """,
    "data/notes.csv": "id,text\n1,Water the ferns\n2,Oil the gate\n",
    "pages/home.html": HOME % "<li s-for='n in notes'><a href='/note/{{ n.id }}'>{{ n.text }}</a>",
    "pages/note.html": HEAD + "<h1>{{ note.text }}</h1>" + FRAME,
    "pages/tip.html": TIP,
    "pages/find.html": HEAD + "<p>Nothing for {{ q }}</p>",
    "pages/new.html": NEW,
    "transitions.yaml": """
        - page: new.html
          submit: form
          risk: write
          do: notes.insert(text=form.text)
          goto: /
        """,
    "tasks.yaml": """
        add:
          goal: Add the note "Buy string".
          success: len(notes.added) == 1
          may_change: [notes.added]
          expert:
            - {form: 'form[method=post]', values: {text: "'Buy string'"}}
            - {click: 'a[href="/new"]'}
        """,
}


@pytest.fixture(scope="module")
def pack(make_pack):
    return make_pack(PACK)


@pytest.fixture
def site(serve):
    site, notes = serve("127.0.0.1"), ["Water the ferns", "Oil the gate"]

    def new(hit):
        if hit.method == "GET":
            return NEW
        notes.extend(parse_qs(hit.body.decode(), keep_blank_values=True)["text"])
        return 303, {"Location": "/"}, ""

    def home(hit):
        items = (f"<li id=x{n}><a href=/note/{n}>{text}</a>" for n, text in enumerate(notes, 1))
        return HOME % "".join(items)

    site.pages = {
        "/": home,
        "/new": new,
        "/tip": TIP,
        "/find": lambda hit: f"{HEAD}<p>Nothing for {hit.path.partition('=')[2]}</p>",
        **{
            f"/note/{n}": lambda _, n=n: f"{HEAD}<h1>{notes[n - 1]}</h1>{FRAME}"
            for n in range(1, 7)
        },
    }
    return site


def test_it_lists_what_differs_and_only_reads(cli, pack, site):
    site.pages["/note/2"] = f"{HEAD}<h1>Oil the hinge</h1>{FRAME}<img src=/note/2/delete hidden>"
    site.pages["/note/1"] = (
        site.pages["/note/1"](0) + "<script>fetch('/', {method: 'POST'})</script>"
    )
    outcome = cli("compare", pack, "--live", site.url, "--rate", 1000, "--steps", 40)
    assert outcome.status == 1 and "Differences: 1." in outcome.out, outcome
    assert "click link 'Oil the gate', to https://notes.example/note/2" in outcome.out
    assert "  - heading 'Oil the hinge'\n  + heading 'Oil the gate'\n" in outcome.out
    shown, total = map(int, re.search(r"lines \((\d+) of (\d+)", outcome.out).groups())
    assert total > shown > 0.95 * total > 50 and "https://notes.example/gone" in outcome.out
    assert {hit.method for hit in site.hits} == {"GET"}
    assert {p.partition("?")[0] for p in site.paths} == {
        "/",
        "/new",
        "/tip",
        "/find",
        "/gone",
        "/note/1",
        "/note/2",
    }


def test_it_writes_when_told_to(cli, pack, site):
    outcome = cli("compare", pack, "--live", site.url, "--rate", 1000, "--write", "--steps", 60)
    assert outcome.status == 0 and "100.0% of the live lines" in outcome.out, outcome
    sent = [hit.body for hit in site.hits if hit.method == "POST"]
    assert sent[0] == b"text=Buy+string" and sent[1].startswith(b"text=zeq")
    assert "/note/3" in site.paths and "/logout" not in site.paths


def test_the_exit_stops_a_write_that_the_pack_does_not_know_of(cli, make_pack, site):
    unaware = make_pack({**PACK, "transitions.yaml": "- {page: new.html, submit: form, goto: /}"})
    outcome = cli("compare", unaware, "--live", site.url, "--rate", 1000, "--steps", 8)
    assert re.search(r"not sent.*\n *1 +it could write", outcome.out), outcome
    assert {hit.method for hit in site.hits} == {"GET"}


def test_its_options_need_live(cli, pack):
    assert "--live" in cli("compare", pack, "--write").err


def test_a_script_signs_in_and_the_pack_does_so_as_its_expert_would(cli, make_pack, serve, script):
    door = "<title>Door</title><form method=post><input type=password name=word aria-label=Word>"
    door, hall = door + "<button>Enter</button></form>", "<title>Hall</title><h1>Hall</h1>"
    gated = make_pack(
        {
            "site.yaml": "format: 1\nhosts: [a.example]\nsession: {inside: bool}\n"
            "routes: {/: home.html}",
            "pages/home.html": f"<template s-if=inside>{hall}</template>"
            f"<template s-else>{door}</template>",
            "transitions.yaml": """
                - {page: home.html, submit: form, do: inside = form.word == "made up", goto: /}""",
            "tasks.yaml": """
                enter:
                  goal: Enter with the password "made up".
                  success: inside
                  expert: [{form: form, values: {word: "'made up'"}}]""",
        }
    )
    site = serve()
    site.pages["/"] = lambda hit: (
        (303, {"Location": "/", "Set-Cookie": "in=1"}, "")
        if hit.body == b"word=real"
        else [door, hall]["Cookie" in hit.headers]
    )
    walk = script("page.fill('input', 'real'); page.click('button')")
    outcome = cli("compare", gated, "--live", site.url, "--rate", 1000, "--script", walk)
    assert outcome.status == 0 and "(2 of 2;" in outcome.out, outcome
    assert [hit.body for hit in site.hits if hit.method == "POST"] == [b"word=real"]


def test_json_names_the_file_and_line_of_a_dead_control(cli, make_pack, serve):
    page = "<!doctype html><title>Hall</title>\n<h1>Hall</h1>\n<button{}>Ring</button>"
    declared = "format: 1\nhosts: [a.example]\nroutes: {/: home.html}"
    still, site = make_pack({"site.yaml": declared, "pages/home.html": page.format("")}), serve()
    site.pages["/"] = page.format(" onclick=\"this.after('Ding')\"")
    outcome = cli("compare", still, "--live", site.url, "--rate", 1000, "--json", "--steps", 2)
    found = json.loads(outcome.out)
    [difference] = found["differences"]
    assert (outcome.status, found["dead"], difference["is_dead"]) == (1, 1, True)
    assert (difference["file"], difference["line"]) == ("pages/home.html", 3)
    assert (difference["moves"], difference["missing"]) == (
        ["click button 'Ring'"],
        ["StaticText 'Ding'"],
    )
