"""Recording actions and exploring, in real Chromium, and the packs that come of it."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from ada_url import URL

from simdom import Simulator
from simdom.browser.live.gate import READ_ONLY, WRITES, Gate, Request
from simdom.browser.live.record import Plan, Recorder
from simdom.browser.live.scripts import read_script
from simdom.pack.guardrails import Guardrails
from simdom.recreate.pipeline import recreate
from simdom.recreate.sources import read_sources

PASSWORD, TOKEN = "walnut-Tr33-77", "Qx7-f00d-51c3"
SHELL = """<!DOCTYPE html><title>Desk</title><div id=app></div><script src=/desk.js></script>
    <style>.menu { display: none } .open > .menu { display: block }</style>"""
JOBS = ["Oil the gate", "Sweep the yard", "Paint the shed", "Mend the roof", "Clear the drain"]


def as_json(value, status=200):
    return status, {"Content-Type": "application/json"}, json.dumps(value)


def desk(site):
    jobs, numbers = dict(enumerate(JOBS, 1)), iter(range(len(JOBS) + 1, 30))

    def session(hit):
        is_right = json.loads(hit.body)["who"] == {"u": "ann", "k": PASSWORD}
        return as_json({"data": {"auth": TOKEN}}, 200 if is_right else 401)

    def create(hit):
        jobs[next(numbers)] = json.loads(hit.body)["job"]["t"]
        return as_json({}, 201)

    site.pages = {"/": SHELL, "/jobs": SHELL, "/login": SHELL, "/api/session": session}
    site.pages |= {"/api/find": lambda _: as_json(jobs), "/api/jobs": create}
    site.pages["/desk.js"] = Path(__file__).with_name("desk.js").read_text()
    for n in range(1, 30):
        site.pages[f"/jobs/{n}"] = SHELL
        site.pages[f"/api/jobs/{n}"] = lambda _, n=n: as_json(jobs.pop(n))
    site.jobs = jobs
    return site


def sign_in(page):
    page.get_by_placeholder("User").fill("ann")
    page.get_by_placeholder("Secret").fill(PASSWORD)
    page.get_by_text("Enter").click()


def walk(page):
    def click(*names, nth=0):
        for name in names:
            page.locator(f":is(a, button):visible:text-is('{name}')").nth(nth).click()

    sign_in(page)
    for title in JOBS[:2]:
        click(title, "Notes", "Files", "Owner", "All jobs")
    click(JOBS[2], "All jobs")
    page.get_by_label("Order").select_option("new")
    click("All jobs", "More", "More", "New job", "Cancel")
    click("More", nth=1), click("Delete", "Cancel", "New job")
    page.get_by_label("Title").fill("Stack the logs")
    click("Save", "Stack the logs", "All jobs")
    click("More", nth=4), click("Delete", "Yes")


@pytest.fixture(scope="module")
def walked(serve, tmp_path_factory):
    """The recording of the walk, its pack, and the report."""
    har = tmp_path_factory.mktemp("desk") / "desk.har"
    plan = Plan(desk(serve()).url, script=walk, crawl=False, reads=["/api/find"])
    Recorder(plan, lambda _: None).record(har)
    return har, har.with_suffix(""), recreate([har], har.with_suffix(""), grades=False)


class User:
    def __init__(self, pack, password="maple-river-41"):
        self.sim = Simulator(pack, 1, guardrails={"loops": False}, max_steps=99, threads=1)
        self.step = self.sim.reset([0], task="explore")
        self.do("fill", "User", "ann"), self.do("fill", "Secret", password), self.click("Enter")

    def do(self, verb, name, *values, nth=0):
        lines = (line.split() for line in self.shown.split("\n") if f" '{name}'" in line)
        ids = [words[0][1:-1] for words in lines if words[0][0] == "[" and words[1] != "heading"]
        self.step = self.sim.step([f"{verb}({', '.join(map(repr, [ids[nth], *values]))})"])
        assert not self.step.errors[0] and not self.step.faults[0]
        return self.shown

    def click(self, *names, nth=0):
        return [self.do("click", name, nth=nth) for name in names][-1]

    @property
    def shown(self):
        return self.step.observations[0]


@pytest.fixture
def user(walked):
    return User(walked[1])


def test_a_step_has_its_target_its_settled_pages_and_its_requests(walked):
    recording = read_sources([walked[0]])
    [save] = [step for step in recording.steps if step.label == "Save"]
    tags = [tag for tag in save.before.split("<") if tag[:1].isalpha()]
    assert tags[save.target] == "button>Save" and 'value="Stack the logs"' in save.before
    assert "Stack the logs</a>" in save.after and save.address.endswith("/jobs?order=old")
    [fill] = [step for step in recording.steps if step.value == "Stack the logs"]
    assert "Stack" not in fill.before and fill.after == save.before
    write, read = [e for e in recording.exchanges if e.step is save and e.method == "POST"]
    assert json.loads(write.posted) == {"job": {"t": "Stack the logs"}} and not write.read
    assert read.read and json.loads(read.body)["6"] == "Stack the logs"


def test_no_shell_or_spinner_is_kept_for_a_page(walked):
    pages = [e.body for e in read_sources([walked[0]]).exchanges if e.document and not e.location]
    assert len(pages) > 8 and all(b"<h1>" in page and b"Loading" not in page for page in pages)


def test_secrets_in_json_and_in_snapshots_stay_out_of_the_pack(walked):
    har, pack, report = walked
    texts = [str(report), *(path.read_text() for path in pack.rglob("*") if path.is_file())]
    for secret in (PASSWORD, TOKEN):
        assert secret in har.read_text() and not any(secret in text for text in texts)


def test_a_sign_in_by_fetch_checks_the_password(walked, user):
    assert "Oil the gate" in user.shown and "Oil" not in User(walked[1], "a guess").shown


def test_a_link_leads_to_the_address_where_it_settled(user):
    assert "Mend the roof" in user.click("Oil the gate", "All jobs")
    assert user.step.urls[0].endswith("/jobs?order=old")


def test_a_link_that_a_script_put_in_another_stays_there_and_works(user):
    assert "link 'Back to the yard'" in user.click("Oil the gate")
    assert "heading 'Sweep the yard'" in user.click("the yard")


def test_a_select_leads_where_its_script_went(user):
    shown = user.do("select_option", "Order", "new")
    assert shown.index("Mend the roof") < shown.index("Oil the gate")


def test_a_rows_menu_opens_and_closes_in_a_row_that_was_never_tried(user):
    shown = user.click("More", nth=3)
    assert shown.count("'Delete'") == shown.count("expanded=True") == 1
    assert shown.index("Mend the roof") < shown.index("'Delete'")
    assert "'Delete'" not in user.click("More", nth=3)


def test_tabs_show_one_panel_at_a_time_with_the_pages_own_words(user):
    assert "No notes on Paint the shed." in user.click("Paint the shed", "Notes")
    assert "No files." in user.click("Files") and "No notes" not in user.shown
    assert "tab 'Files', focused, selected=True" in user.shown
    assert "Nobody has it." in user.click("Owner") and "No files." not in user.shown


def test_a_dialog_hides_the_page_and_its_button_waits_for_typing(user):
    assert "'Save', disabled=True" in user.click("New job") and "Oil" not in user.shown
    assert "disabled" not in user.do("fill", "Title", "Any text")
    assert "'Save', disabled=True" in user.do("fill", "Title", "")
    assert "Oil the gate" in user.click("Cancel") and "Save" not in user.shown


def test_writes_by_fetch_take_new_values_and_other_rows(user):
    user.click("New job"), user.do("fill", "Title", "Feed <b>the hens")
    assert "link 'Feed <b>the hens'" in user.click("Save")
    user.click("More", nth=2)
    assert "Really drop Paint the shed?" in user.click("Delete")
    assert "Paint the shed" not in user.click("Yes") and "Mend the roof" in user.shown


def test_the_pack_has_a_task_whose_expert_opens_the_dialog(walked):
    assert "add_job" in walked[2].tasks


@pytest.fixture
def har(tmp_path):
    return tmp_path / "site.har"


@pytest.fixture
def explore(cli, har):
    return lambda site, *more: cli(
        "record", site.url, "-o", har, "--rate", 1000, "--explore", *more
    )


def posts(site):
    return [(hit.method, hit.path, hit.body) for hit in site.hits if hit.method != "GET"]


def test_exploring_tries_each_kind_on_two_rows_and_sends_only_marked_reads(explore, serve, har):
    site, row = serve(), "<li><button onclick='this.after(`Shown`); this.onclick = 0'>Show</button>"
    site.pages = {
        "/": f"""<ul>{row * 6}</ul><form method=post action=/save><input name=a><button>Go</button>
            </form><button onclick="fetch('/like', {{method: 'POST'}})">Nice</button>
            <a href=/slow>Slow</a><a href=/stuck>Stuck</a><a href=/7/set>Make default</a>
            <button onclick="ask.hidden = false">Delete</button>
            <p id=ask hidden><button onclick="fetch('/7/go')">Sure</button>""",
        **{
            f"/{name}": f"""<body>Loading...<script>fetch('/api/{name}', {{method: 'POST'}})
                .then(() => document.body.innerHTML = 'Ready')</script>"""
            for name in ("slow", "stuck")
        },
    }
    outcome = explore(site, "--read", "/api/sl*")
    assert outcome.status == 0 and "--read" in outcome.out
    assert {path for _, path, _ in posts(site)} == {"/api/slow"} and "/7/" not in str(site.paths)
    recording = read_sources([har])
    opened = [
        step for step in recording.steps if step.label == "Show" and step.after != step.before
    ]
    assert len({step.target for step in opened}) == 2
    assert {"Delete", "Sure"} <= {step.label for step in recording.steps}
    pages = {e.url.removeprefix(site.url): e.body for e in recording.exchanges if e.document}
    assert b"Ready" in pages["/slow"] and pages["/stuck"] is None


@pytest.mark.parametrize("how", ["link", "script"])
def test_exploring_stops_at_the_first_sign_of_a_write(explore, serve, how):
    site, chosen = serve(), ["none"]
    control = "<a href=/pick/{0}>Use</a>"
    if how == "script":
        control = (
            "<button onclick=\"fetch('/pick/{0}').then(() => now.innerText = '{0}')\">Use</button>"
        )
    rows = "".join(f"<li>{control.format(name)}" for name in ("home", "work", "shed"))
    site.pages = {"/": lambda _: f"<p id=now>{chosen[-1]}</p><ul>{rows}</ul>"}
    for name in ("home", "work", "shed"):
        site.pages[f"/pick/{name}"] = lambda _, n=name: (
            chosen.append(n) or (302, {"Location": "/"}, "")
        )
    outcome = explore(site)
    assert (outcome.status, chosen) == (1, ["none", "home"])
    assert "sign of a write: 'Use' on /" in outcome.out


def test_writing_sends_marked_and_invalid_values_follows_them_deletes_and_resets(
    explore, serve, tmp_path
):
    site, notes, log = serve(), [], tmp_path / "resets"

    def add(hit):
        notes.extend(filter(None, [hit.body.decode().removeprefix("text=")]))
        return 303, {"Location": "/"}, ""

    form = "<form method=post action=/add><input name=text><button>Add</button></form>"
    site.pages = {
        "/": lambda _: (
            f"{form}<a href=/logout>Leave</a>"
            + "".join(f"<p><a href=/note>{note}</a>" for note in notes)
        ),
        "/add": add,
        "/note": "<form method=post action=/drop onsubmit='return confirm(1)'><button>Delete",
        "/drop": lambda _: notes.clear() or (303, {"Location": "/"}, ""),
    }
    reset = shlex.join([sys.executable, "-c", f"open({str(log)!r}, 'a').write('x')"])
    assert explore(site, "--write", "--reset", reset).status == 0
    sent = [(path, body[:8]) for _, path, body in posts(site)]
    assert sent[0] == ("/add", b"text=zeq") and ("/add", b"text=") in sent
    assert sent[-1][0] == "/drop" and "/logout" not in site.paths and log.read_text() == "xx"


def test_writing_is_refused_before_anything_is_sent(cli, serve, har):
    site = serve()
    for arguments, message in [
        (("https://shop.invalid/", "--explore", "--write"), "--disposable shop.invalid"),
        (("https://a.invalid", "--explore", "--write", "--disposable", "invalid"), "not on loop"),
        ((site.url, "--write"), "needs --explore"),
        ((site.url, "--explore", "--reset", "true"), "need --write"),
        ((site.url, "--explore", "--write", "--reset", "exit 3"), "status 3"),
        ((site.url, "--read", "api/find"), "not a path"),
    ]:
        outcome = cli("record", *arguments, "-o", har)
        assert outcome.status == 2 and message in outcome.err
    assert not site.connections and not har.exists()


def test_the_gate_lets_writes_go_only_to_disposable_hosts_and_no_mutation_pass_as_a_read():
    gate = Gate(URL("https://copy.invalid/"), Guardrails())
    gate.disposable, gate.read_paths = ["copy.invalid"], ["/graphql"]

    def objection(url, body=b"", method="POST"):
        return gate.objection(Request(URL(url), method, body=body))

    assert not objection("https://copy.invalid/a")
    assert objection("https://pay.copy.invalid/a") == WRITES
    gate.obey(READ_ONLY)
    assert not objection("https://copy.invalid/graphql", b'{"query": "{ mutations }"}')
    assert objection("https://copy.invalid/graphql", b'{"query": "\\nmutation { a }"}') == WRITES
    assert objection("https://copy.invalid/graphql", method="DELETE") == WRITES


def test_a_crawl_opens_a_lists_rows_before_its_endless_views(cli, serve, har):
    site = serve()
    views = "".join(f"<a href='/?{key}={n}'>{n}</a>" for key in "abc" for n in range(9))
    rows = "".join(f"<li><a href=/row/{n}>Row {name}</a>" for n, name in enumerate("ABCDEFGHIJKL"))
    site.pages = {
        "/": f"<nav>{views}</nav><ul>{rows}</ul>",
        **{f"/row/{n}": "Row" for n in range(12)},
    }
    assert cli("record", site.url, "-o", har, "--rate", 1000, "--pages", 18).status == 0
    assert set(site.pages) <= set(site.paths)


def test_a_redirected_robots_txt_is_followed(cli, serve, har):
    site, other = serve(), serve()
    site.pages = {"/robots.txt": (301, {"Location": f"{other.url}/rules.txt"}, "")}
    site.pages["/"] = "<a href=/a>A</a><a href=/b>B</a>"
    other.pages = {"/rules.txt": "User-agent: *\nDisallow: /b"}
    assert cli("record", site.url, "-o", har, "--rate", 1000).status == 0
    assert site.paths == ["/robots.txt", "/", "/a"]


def test_an_error_in_a_script_names_each_line_that_led_to_it(tmp_path):
    path = tmp_path / "walk.py"
    path.write_text("def send(page):\n    1 / 0\n\ndef walk(page):\n    send(page)\n")
    with pytest.raises(ValueError, match=r"walk.py:2: ZeroDivision.*\n  called from .*walk.py:5"):
        read_script(path)(None)


def test_routes_after_a_hash_a_search_by_script_and_odd_text_in_a_menu_all_work(serve, har):
    site, odd = serve(), '{{ 1 }} "a" <b s-if=x>'
    site.pages["/"] = f"""<nav><a href=#/birds>Birds</a><input id=box aria-label=Find>
        <button onclick='this.ariaLabel = main.innerText = window.odd'>Odd</button></nav>
        <main id=main></main><script>odd = {json.dumps(odd)};
        const birds = ['Grey heron', 'Barn owl', 'Snowy owl', 'Wren'];
        box.onchange = e => location.hash = '/birds?w=' + e.target.value;
        (onhashchange = () => main.innerHTML = !location.hash ? 'Home' : '<ul>' + birds
          .map((name, n) => `<li><a href="#/birds/${{n}}">${{name}}</a>`)
          .filter(row => row.includes(location.hash.split('=')[1] ?? '')).join(''))()</script>"""

    def steps(page):
        page.click("button"), page.reload(), page.click("a")
        page.fill("input", "owl"), page.press("input", "Enter")

    Recorder(Plan(site.url, script=steps, crawl=False), lambda _: None).record(har)
    recreate([har], pack := har.with_suffix(""), grades=False)
    sim = Simulator(pack, 1, threads=1)
    sim.reset([0], task="explore")
    assert f"button {odd!r}" in sim.step(["click('Odd')"]).observations[0]
    assert sim.step(["click('Birds')"]).urls[0].endswith("/-/birds")
    sim.step(["fill('Find', 'wren')"])
    found = sim.step(["press('Find', 'Enter')"]).observations[0]
    assert "link 'Wren'" in found and "owl" not in found
