"""Applications whose pages a script builds from JSON, recorded here without a browser."""

import json
import re
from html import escape

import pytest

from simdom import Simulator
from simdom.recreate.pipeline import recreate

ORIGIN, TOKEN = "http://shed.test", "9f8e7d6c5b4a39281706f5e4d3c2b1a0"
NAMES = "Rake Spade Trowel Shears Barrow Ladder Hose".split()
SHELVES = {"n": "North wall", "s": "South wall", "l": "Loft"}


class Shed:
    """Tools with no links: a search, sorting, pages, a menu for each row, and one dialog."""

    def __init__(self):
        self.tools = {
            n: {
                "id": n,
                "name": name,
                "shelf": "nsl"[n % 3],
                "kilos": n * 5 % 11 + 1,
                "lent": False,
            }
            for n, name in enumerate(NAMES, 1)
        }
        self.log = {"entries": [], "_steps": [], "_snapshots": []}
        self.load()

    def load(self):
        self.words, self.order, self.page, self.menu, self.form = "", "id", 0, None, None
        self.is_choosing = False
        self._note({"verb": "open"})
        self._ask("GET", "/", "text/html", self.html())
        self._ask("GET", "/api/schema", answer={"fields": [{"name": "name"}, {"name": "kilos"}]})

    def found(self):
        tools = (t for t in self.tools.values() if self.words.lower() in t["name"].lower())
        return sorted(tools, key=lambda tool: tool[self.order])

    def html(self):
        rows = "".join(
            f"<tr><td>{escape(t['name'])}<td>{SHELVES[t['shelf']]}<td>{t['kilos']}"
            f"<td><button id=lend{t['id']}>{'Return' if t['lent'] else 'Lend'}</button>"
            f"<td><button id=more{t['id']}>More</button></tr>"
            for t in self.found()[self.page * 5 :][:5]
        )
        heads = "".join(
            f"<th><button id={n}>{n.title()}</button>" for n in ("name", "shelf", "kilos")
        )
        table = f"<table><thead><tr>{heads}<th><th></thead><tbody>{rows}</tbody></table>"
        page = (
            f"<div id=app{' aria-hidden=true' * bool(self.form)}><h1>Shed</h1>"
            f'<input id=find aria-label=Find value="{self.words}"><button id=add>Add tool</button>'
            f"{table if rows else '<p>Nothing found</p>'}<p>{len(self.found())} tools</p>"
            "<button id=next>Next</button></div>"
        )
        items = "<li role=menuitem id=edit>Edit<li role=menuitem id=drop>Delete"
        page += f"<ul role=menu>{items}</ul>" * bool(self.menu)
        return f"<!DOCTYPE html><html><title>Shed</title><body>{page}{self._dialog()}"

    def _dialog(self):
        if not (form := self.form):
            return ""
        options = "".join(f"<li role=option id=on_{k}>{said}" for k, said in SHELVES.items())
        return (
            f'<div role=dialog><input id=title aria-label=Name value="{form["name"]}">'
            f"<div role=combobox id=place aria-label=Shelf>{SHELVES[form['shelf']]}</div>"
            f"{f'<ul role=listbox>{options}</ul>' * self.is_choosing}"
            "<div role=textbox contenteditable=true id=note aria-label=Note>"
            f"<p>{form.get('note', '')}"
            f"</p></div>{'<p>A name is required</p>' * form.get('refused', False)}"
            "<button id=cancel>Cancel</button><button id=save>Save</button></div>"
        )

    def do(self, target, value=None):
        before = self.html()
        tags = re.findall(r"<[a-z][^>]*>", before)
        number = next(n for n, tag in enumerate(tags) if re.search(rf"id={target}\b", tag))
        label = before.partition(f"id={target}>")[2].partition("<")[0]
        write = self._react(target, value)
        step = {"verb": "click" if value is None else "fill", "value": value or "", "label": label}
        self._note(step | {"target": number, "url": f"{ORIGIN}/"}, before, write)

    def _react(self, target, value):
        word, number = re.fullmatch(r"(\D+)(\d*)", target).groups()
        menu, self.menu = self.menu, int(number) if word == "more" else None
        if word == "lend":
            self.tools[int(number)]["lent"] ^= True
            return "PATCH", f"/api/tools/{number}"
        if word == "drop":
            del self.tools[menu]
            return "DELETE", f"/api/tools/{menu}"
        if word == "save" and self.form["name"]:
            form, self.form = self.form, None
            key = form.setdefault("id", max(self.tools) + 1)
            is_new, self.tools[key] = key not in self.tools, form
            return ("POST", "/api/tools") if is_new else ("PUT", f"/api/tools/{key}")
        if word in ("add", "edit"):
            blank = {"name": "", "shelf": "n", "kilos": 1, "lent": False}
            self.form = dict(self.tools[menu] if menu else blank)
        elif word in ("title", "note", "save") or word.startswith("on_"):
            name = {"title": "name", "save": "refused"}.get(word, word)
            self.form |= {"shelf": word[3:]} if "_" in word else {name: value or word == "save"}
        self.is_choosing = word == "place"
        self.words = value if word == "find" else self.words
        self.order = word if word == "name" else self.order
        self.page += word == "next"
        return None

    def _note(self, step, before=None, write=None):
        snapshots = self.log["_snapshots"]
        snapshots += [before or "", self.html()]
        step |= {"address": f"{ORIGIN}/", "after": len(snapshots) - 1}
        self.log["_steps"].append(step | ({"before": len(snapshots) - 2} if before else {}))
        if write:
            self._ask(*write, answer={"ok": True})
        tools = [tool | {"api_token": TOKEN} for tool in self.found()[self.page * 5 :][:5]]
        self._ask("GET", "/api/tools", answer={"data": {"items": tools}})

    def _ask(self, method, path, kind="application/json", text="", answer=None):
        content = {"mimeType": kind, "text": text or json.dumps(answer)}
        self.log["entries"].append(
            {
                "request": {"method": method, "url": ORIGIN + path},
                "response": {"status": 200, "content": content},
                "_resourceType": "document" if text else "fetch",
                "_step": len(self.log["_steps"]) - 1,
            }
        )


WALKS = (
    "next",
    "find=a find=qwxzzy",
    "name",
    "add save",
    "add title=zeqbaba place on_s note=zeqbeba save next",
    "more2 edit title=zeqbiba save",
    "lend3",
    "more1 drop",
)


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    shed, har = Shed(), tmp_path_factory.mktemp("shed") / "shed.har"
    for walk in WALKS:
        for move in walk.split():
            shed.do(*move.split("="))
        shed.load()
    har.write_text(json.dumps({"log": shed.log}))
    report = recreate([har], har.with_suffix(""), from_start=True, grades=False, with_tasks=False)
    assert "gives the tables tools (8)" in report.inferred[0]
    return har.with_suffix("")


@pytest.fixture(scope="module")
def sim(pack):
    return Simulator(pack, 1, guardrails={"loops": False}, max_steps=99, threads=1)


@pytest.fixture
def use(sim):
    """Each move is a control's name, with `#n` for a later one and `=text` to fill it."""
    sim.reset([0], task="explore")

    def play(*moves):
        for move in moves:
            name, number, text = re.fullmatch(r"([^#=]+)#?(\d*)(=.*)?", move).groups()
            roles = "button|textbox|menuitem|option|combobox"
            ids = re.findall(rf"\[(\d+)\] (?:{roles}) '{name}'", sim.page(0, "axtree"))
            target = ids[int(number or 0)]
            step = sim.step([f"fill({target!r}, {text[1:]!r})" if text else f"click({target!r})"])
            assert not step.errors[0] and not step.faults[0]
        return sim.page(0, "axtree")

    return play


def listed(page):
    return re.findall(r"row ''\n.*cell '([^']*)'", page)


def test_it_starts_with_the_data_that_the_recording_found(use):
    assert listed(use()) == NAMES[:5] and listed(use("Next")) == NAMES[5:]


def test_a_search_finds_any_words_on_any_page_and_says_when_there_are_none(use):
    assert listed(use("Find=r")) == ["Rake", "Trowel", "Shears", "Barrow", "Ladder"]
    assert listed(use("Find=hos")) == ["Hose"] and "'1 tools'" in use()
    assert "Nothing found" in use("Find=saw") and "Nothing found" not in use("Find=")


def test_headings_that_were_never_clicked_sort_too(use):
    assert listed(use("Name"))[:2] == ["Barrow", "Hose"]
    assert listed(use("Kilos"))[:2] == ["Hose", "Barrow"] and listed(use("Kilos"))[0] == "Spade"


def test_one_dialog_adds_or_edits_by_what_opened_it(use):
    use("Add tool", "Name=Saw <b>", "Shelf", "Loft", "Note=Sharp", "Save")
    assert "value='Shears'" in use("More#3", "Edit")
    page = use("Name=Secateurs", "Save")
    assert listed(page) == [*NAMES[:3], "Secateurs", "Barrow"] and "'8 tools'" in page
    assert listed(use("Find=saw")) == ["Saw <b>"] and "cell 'Loft'" in use()


def test_a_blank_form_is_refused_and_a_cancel_that_nobody_tried_closes_it(use):
    assert "A name is required" in use("Add tool", "Save")
    assert "'7 tools'" in use("Cancel") and "required" not in use("Add tool")


def test_a_toggle_and_a_delete_work_in_other_rows(use):
    assert use("Lend#4").count("button 'Return'") == 1
    assert listed(use("More#1", "Delete")) == ["Rake", "Trowel", "Shears", "Barrow", "Ladder"]
    assert use().index("'Barrow'") < use().index("'Return'") < use().index("'Ladder'")


def test_secrets_and_marked_values_stay_out_of_the_pack(pack):
    data = "".join(path.read_text() for path in pack.rglob("*") if path.is_file())
    assert TOKEN not in data and "zeq" not in (pack / "data/tools.csv").read_text()
