"""One exploration with writes, of a site whose forms are awkward. Its log is the oracle."""

import json
import re
from urllib.parse import parse_qsl

import pytest

from simdom.browser.live.record import Plan, Recorder
from simdom.recreate.sources import read_sources

DOOR = "<form method=post action=/in><input name=user><input type=password name=word><button>Go"
HOME = """<a href=/event>Event</a> <a href=/people>People</a> <a href=/?lang=fr>Français</a>
    <a href=/kick>Kick</a> <button onclick="fetch('/shine', {method: 'POST'})">Shine</button>
    <button onclick="memo.showModal()">Memo</button>
    <dialog id=memo><div contenteditable id=words aria-label=Words></div>
      <div role=combobox id=mood onclick="moods.hidden = false">Mood</div>
      <ul id=moods hidden>
      <li role=option onclick="mood.innerText = 'calm'; moods.hidden = true">calm</ul>
      <button onclick="fetch('/memo', {method: 'POST', body: JSON.stringify(
        [words.innerText, mood.innerText])}).then(() => memo.close())">Save</button></dialog>"""
EVENT = """<form method=post><p><input name=title value="{title}"></p>
    <p><input name=when value="{when}">{complaint}</p>
    <select name=language><option>en<option>fr</select><button>Save</button></form>"""
PERSON = "<tr><td>{0}<td><form method=post action=/people/{0}/drop><button>Delete</button></form>"


@pytest.fixture(scope="module")
def explored(serve, tmp_path_factory):
    site, sessions, har = serve(), [], tmp_path_factory.mktemp("awkward") / "site.har"
    home = 303, {"Location": "/"}, ""

    def sign_in(hit):
        sessions[:] = [f"id={len(site.hits)}"]
        return 303, {"Location": "/", "Set-Cookie": sessions[0]}, ""

    def event(hit):
        sent = {"title": "", "when": ""} | dict(parse_qsl(hit.body.decode()))
        if sent["title"] and re.fullmatch(r"(\d{4}-\d\d-\d\d)?", sent["when"]):
            return home
        complaint = "<b class=error>Enter a valid date</b>" * bool(sent["when"])
        return EVENT.format(complaint=complaint, **sent)

    def guarded(page):
        return lambda hit: page(hit) if hit.headers.get("Cookie") in sessions else DOOR

    people = f"<table>{PERSON.format('ann')}{PERSON.format('bob')}</table>"
    pages = {"/": lambda _: HOME, "/event": event, "/people": lambda _: people}
    site.pages = {path: guarded(page) for path, page in pages.items()}
    site.pages |= {"/in": sign_in, "/kick": lambda _: sessions.clear() or home}
    site.pages |= {"/shine": "", "/memo": "", "/people/bob/drop": home}
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /"

    def script(page):
        page.fill("[name=user]", "ann"), page.fill("[name=word]", "plum-71"), page.click("button")

    Recorder(Plan(site.url, script=script, explore=True, write=True), lambda _: None).record(har)
    return site, read_sources([har])


def posted(site, path):
    return [hit.body.decode() for hit in site.hits if (hit.method, hit.path) == ("POST", path)]


def test_a_refused_form_is_sent_again_with_what_its_complaint_asks_for(explored):
    first, second, *others = (dict(parse_qsl(body)) for body in posted(explored[0], "/event"))
    assert first["when"].startswith("zeq") and re.fullmatch(r"\d{4}-\d\d-\d\d", second["when"])
    assert {"language": "en"} in others and {"title", "language"} in map(set, others)


def test_a_dialogs_editor_and_a_select_made_by_script_are_filled_in(explored):
    site, recording = explored
    words, mood = json.loads(posted(site, "/memo")[0])
    assert words.startswith("zeq") and mood == "calm"
    [fill] = [step for step in recording.steps if step.value == words]
    assert fill.verb == "fill" and words not in fill.before and words in fill.after


def test_a_click_that_turns_out_to_write_waits_until_all_has_been_read(explored):
    site, recording = explored
    assert site.paths.index("/shine") > max(map(site.paths.index, ("/event", "/people", "/kick")))
    assert sum(step.label == "Shine" for step in recording.steps) == len(posted(site, "/shine"))


def test_its_own_account_and_the_language_are_left_alone(explored):
    site = explored[0]
    assert "/people/bob/drop" in site.paths and "/people/ann/drop" not in site.paths
    assert not any("=fr" in hit.path + hit.body.decode() for hit in site.hits)


def test_it_signs_in_again_when_the_session_ends(explored):
    """The link that ends it is undone as a read, and then tried as a write."""
    assert len(posted(explored[0], "/in")) == 1 + explored[0].paths.count("/kick") == 3
