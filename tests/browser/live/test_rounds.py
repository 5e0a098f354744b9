"""`simdom recreate --live`, on a site whose reset also ends the session."""

import json
import shlex
import subprocess
import sys
from urllib.parse import parse_qsl

import pytest

from simdom import Simulator
from simdom.browser.live import experts, rounds
from simdom.browser.live.history import Take, write_history
from simdom.browser.live.steps import Step
from simdom.browser.live.traffic import Entry
from simdom.browser.live.watchdog import Watchdog
from simdom.recreate.output.folder import check_unedited
from simdom.recreate.sources import read_sources

BIRDS = ["Grey heron", "Barn owl", "Marsh wren", "Sea eagle", "Rock dove", "Mute swan"]
HEAD = "<!doctype html><title>Birds</title><nav><a href=/birds>Birds</a></nav>"
DOOR = """<!doctype html><title>Sign in</title><form method=post action=/in>
    <input name=user aria-label=User><input type=password name=word aria-label=Password>
    <button>Enter</button></form>"""
NEW = "<form method=post action=/add><input name=name aria-label=Name><button>Add</button></form>"


@pytest.fixture
def site(serve, tmp_path):
    """Its data is a file, which a reset removes. It takes no name of two words."""
    site, file = serve(), tmp_path / "data"

    def lines():
        return file.read_text().splitlines() if file.exists() else []

    def save(line):
        file.write_text("".join(f"{each}\n" for each in [*lines(), line]))
        return 303, {"Location": "/birds"}, ""

    def add(hit):
        name = dict(parse_qsl(hit.body.decode())).get("name", "")
        return save(name) if name.isalpha() else (400, {}, HEAD + "<p>One word, please.")

    def birds():
        return BIRDS + [line for line in lines() if line != "signed in"]

    def guarded(page):
        return lambda hit: page(hit) if lines() and "Cookie" in hit.headers else DOOR

    def listing(_):
        rows = (f"<li><a href=/birds/{n}>{name}</a>" for n, name in enumerate(birds(), 1))
        return f"{HEAD}<h1>Birds</h1><ul>{''.join(rows)}</ul>{NEW}"

    pages = {"/birds": listing, "/add": add}
    pages |= {
        f"/birds/{n}": lambda _, n=n: f"{HEAD}<h1>{birds()[n - 1]}</h1>" for n in range(1, 20)
    }
    site.pages = {path: guarded(page) for path, page in pages.items()}
    site.pages["/"] = DOOR
    site.pages["/in"] = lambda _: (
        save("signed in") and (303, {"Location": "/birds", "Set-Cookie": "in=1"}, "")
    )
    site.file, site.reset = file, shlex.join(["rm", "-f", str(file)])
    return site


def test_it_grades_on_new_walks_and_keeps_only_tasks_that_succeed_live(
    cli, site, script, tmp_path, monkeypatch
):
    monkeypatch.setattr(rounds, "MOST_STEPS", 16)
    pack, har = tmp_path / "birds", tmp_path / "birds.har"
    walk = script(
        "page.fill('[name=user]', 'ann'); page.fill('[name=word]', 'plum-Harbor-71')",
        "page.click('button')",
    )
    given = "--script", walk, "--write", "--reset", site.reset, "--recording", har, "--json"
    outcome = cli("recreate", "--live", site.url, "-o", pack, "--minutes", 60, *given)
    assert outcome.status == 0, outcome
    report = json.loads(outcome.out)
    assert (
        report["live"]["clicks"] > 2 > report["live"]["dead_clicks"] and report["live"]["actions"]
    )
    assert "add_bird" in report["dropped"] and rounds.NOT_TRIED not in report["dropped"].values()
    kept = {name.partition("/")[2] for name in Simulator(pack, 1).tasks}
    assert kept == set(report["tasks"]) and len(kept) > 1 and kept.isdisjoint(report["dropped"])
    assert not site.file.exists() and read_sources([har]).was_reset
    assert not any("plum-Harbor-71" in path.read_text() for path in pack.rglob("*.*"))
    check_unedited(pack)


def test_a_task_that_was_not_tried_live_is_left_out(cli, site, script, tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "MOST_STEPS", 1)
    monkeypatch.setattr(rounds.Rounds, "_explore_more", lambda _: False)
    monkeypatch.setattr(experts, "failure_of", lambda *_: experts.UNTRIED)
    walk = script(
        "page.fill('[name=user]', 'ann'); page.fill('[name=word]', 'plum-Harbor-71')",
        "page.click('button')",
    )
    given = "--script", walk, "--minutes", 60, "--json"
    outcome = cli("recreate", "--live", site.url, "-o", tmp_path / "birds", *given)
    report = json.loads(outcome.out)
    assert outcome.status == 1 and not report["tasks"]
    assert set(report["dropped"].values()) == {rounds.NOT_TRIED}


def test_mistakes_are_refused_before_anything_is_sent(cli, site, tmp_path):
    (tmp_path / "mine").mkdir(), (tmp_path / "mine/notes.txt").write_text("mine")
    for arguments, message in [
        (("--live", "https://shop.invalid/", "--write"), "--disposable shop.invalid"),
        (("--live", site.url, "--reset", "true"), "need --write"),
        (("--live", site.url, "--write", "--reset", "exit 3"), "status 3"),
        (("--live", site.url, "--recording", tmp_path / "mine/notes.txt"), "--force"),
        (("--live", site.url, "-o", tmp_path / "mine"), "not a recreated pack"),
        (("--live", site.url, "site.har"), "either"),
        (("site.har", "--write"), "need --live"),
    ]:
        outcome = cli("recreate", "-o", tmp_path / "pack", *arguments)
        assert outcome.status == 2 and message in outcome.err
    assert not site.connections


def test_a_later_rounds_reads_go_before_the_writes(tmp_path):
    def take(moment, method):
        times = {"started": moment, "asked_at": moment, "ended": moment}
        entry = Entry(f"https://a.example/{moment}", method, "fetch", status=204, **times)
        return Take([Step("open", moment, entry.url, address=entry.url)], [entry])

    write_history([take(10, "GET"), take(30, "GET"), take(20, "POST")], "", tmp_path / "a.har")
    exchanges = read_sources([tmp_path / "a.har"]).exchanges
    assert [each.step.address[-2:] for each in exchanges if not each.document] == ["10", "30", "20"]


def test_a_process_that_gives_no_sign_of_life_is_ended():
    watchdog, stuck = Watchdog(), subprocess.Popen([sys.executable, "-c", "input()"], stdin=-1)
    watchdog.patience = 0.01
    with stuck, watchdog.over(stuck.pid):
        assert stuck.wait(60) and watchdog.has_fired


def test_without_write_no_form_is_posted_and_a_sign_of_a_write_ends_the_run(cli, serve, tmp_path):
    site, chosen = serve(), []
    site.pages["/"] = lambda _: f"{NEW}<p>{len(chosen) * 'Chosen'}</p><a href=/pick/home>Use</a>"
    site.pages["/pick/home"] = lambda _: chosen.append(1) or (302, {"Location": "/"}, "")
    outcome = cli("recreate", "--live", site.url, "-o", tmp_path / "pack", "--rate", 1000)
    assert outcome.status == 1 and "sign of a write: 'Use' on /" in outcome.out, outcome
    assert chosen == [1] and {hit.method for hit in site.hits} == {"GET"}
