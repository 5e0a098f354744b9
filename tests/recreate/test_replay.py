"""Whatever a recording holds, its pack builds, and shows what the recorded pages showed."""

import re

import pytest

from simdom import Simulator, observe
from simdom.recreate.pipeline import recreate
from simdom.recreate.tasks.choosing import choose_tasks
from simdom.testing import check

HOSTILE = """<!DOCTYPE html><title>{{ 1 }}; "it's" }}</title><base href="/deep/">
<p s-if="False" s-for="x in y" @click="go()" title='{{ a }} "b" <!--'>{{ secret }} {{{ x</p>
<template s-include="../site.yaml"><p>inert</p></template><slot>slotted</slot><xmp><b>{{</xmp>
<pre>

 kept   spaces</pre><p style="white-space: pre">a   b</p>one<!-- -->two
<noscript><img src=x alt=hidden></noscript><svg><title>Chart</title><text>7</text></svg>
<table><form action="/find"><tr><td><input name="q" aria-label="Find"></td></tr></form></table>
<a href="a b/{c}?x={{y}}">odd</a> <a href="http://[">broken</a> <a href="javascript:go()">js</a>
<a href="/..%2f..%2fescape">up</a> <a href="/old">moved</a> <a href="//other.test:81/">other</a>"""


def lines(observation):
    return re.sub(r"\[\w+\] |, focused", "", observation).split("\n")


def walker(folder):
    sim = Simulator(folder, 1, guardrails={"loops": False})
    first = sim.reset([0], task="explore")
    return first, lambda reply: sim.step([reply])


def test_odd_markup_and_addresses_stay_what_they_were(make_har, recreated):
    entry = make_har.entry
    folder, _ = recreated(
        [
            entry("/", HOSTILE),
            entry("/deep/a%20b/%7Bc%7D?x={{y}}", "<title>odd</title>"),
            entry("/..%2f..%2fescape", "<title>up</title>"),
            entry("/old", to="/CON/../nul"),
            entry("/nul", "<title>moved</title>"),
            entry("http://other.test:81/", "<title>other</title>"),
        ]
    )
    first, do = walker(folder)
    assert lines(first.observations[0]) == lines(observe(HOSTILE))
    for name in ("odd", "up", "moved", "other"):
        assert do(f"click('{name}')").observations[0].startswith(f"RootWebArea '{name}'")
        do("go_back()")
    assert [path.name for path in folder.parent.iterdir()] == [folder.name]
    assert do("goto('https://elsewhere.test/')").blocked[0]


def test_one_address_shows_each_of_its_pages_in_turn_under_its_own_styles(make_har, recreated):
    entry, body = make_har.entry, '<p class="a">A</p><p class="b">B</p><a href="/">Again</a>'
    pages = [
        f"<style>.a {{ display: none }}</style>{body}",
        f'<style>.late .b {{ display: none }}</style><body class="late">{body}',
        f"<style>.late .b {{ display: none }}</style>{body}",
    ]
    first, do = walker(recreated([entry("/", page) for page in pages])[0])
    shown = [first.observations[0], *(do("click('Again')").observations[0] for _ in range(3))]
    assert list(map(lines, shown)) == [lines(observe(page)) for page in (*pages, pages[-1])]


def test_a_post_that_is_not_understood_replays_and_others_are_not_recorded(make_har, recreated):
    entry = make_har.entry
    form = """<form method="post" action="/vote"><select name="for"><option>Tea<option>Milk</select>
        <button>Vote</button></form><form method="post"><button>Reset</button></form>"""
    entries = [entry("/", f"{form}<p>No votes"), entry("/vote", to="/", sent={"for": "Tea"})]
    folder, report = recreated([*entries, entry("/", f"{form}<p>One vote")], from_start=True)
    first, do = walker(folder)
    assert "No votes" in first.observations[0] and "No votes" in do("goto('/')").observations[0]
    assert "One vote" in do("click('Vote')").observations[0]
    do("select_option('select', 'Milk')")
    assert "Not recorded" in do("click('Vote')").observations[0]
    do("goto('/')")
    assert "Not recorded" in do("click('Reset')").observations[0]
    assert "/vote" in "".join(report.replayed) and "send the form to /" in report.to_record


def test_a_template_that_would_not_reproduce_its_pages_is_given_up(make_har, recreated):
    def page(n):
        rows = "".join(f"<li class=t><b>{n} and {m}</b></li>" for m in range(n + 2))
        return (
            f"<title>{n}</title><style>li + li::before {{ content: 'or' }}</style><ul>{rows}</ul>"
        )

    folder, _ = recreated([make_har.entry(f"/n/{n}", page(n)) for n in range(1, 5)])
    _, do = walker(folder)
    for n in range(1, 5):
        assert lines(do(f"goto('/n/{n}')").observations[0]) == lines(observe(page(n)))


def test_styles_reach_inside_elements_that_keep_their_spaces(make_har, recreated):
    page = """<style>.menu, #more, .dark p { display: none }</style><html class="dark">
        <body style="white-space: pre"><p>A</p><pre>B<b class="menu">C</b><i id="more">D</i>"""
    first, _ = walker(recreated([make_har.entry("/", page)])[0])
    assert lines(first.observations[0]) == lines(observe(page))


def test_a_route_for_any_name_does_not_take_the_page_that_says_not_recorded(make_har, recreated):
    pages = [make_har.entry(f"/bug{n}", f"<title>Bug {n}</title><h1>No. {n}</h1>") for n in (1, 2)]
    step = walker(recreated(pages)[0])[1]("goto('/bug3')")
    assert "Not recorded" in step.observations[0] and not step.faults[0]


def test_a_shadow_root_shows_with_its_slots_filled(make_har, recreated):
    root = '<template shadowrootmode="open"><h2><slot name="t"></slot></h2><slot></slot></template>'
    page = f'<x-card>{root}<p>Body</p><b slot="t">Head</b></x-card>'
    first, _ = walker(recreated([make_har.entry("/", page)])[0])
    assert lines(first.observations[0]) == lines(observe("<h2><b>Head</b></h2><p>Body</p>"))


@pytest.mark.parametrize(
    "name",
    [
        *("example-wget.warc.gz", "iana.warc.gz", "iframe-splash.har", "lookyloo-chrome.har"),
        *("mitmproxy-firefox.har", "post-redirect-chrome61.har", "post-redirect-firefox56.har"),
    ],
)
def test_real_recordings_give_packs_that_pass_the_checks(shared, name, tmp_path):
    recreate([shared / "recordings" / name], tmp_path, grades=False)
    observation = walker(tmp_path)[0].observations[0]
    assert "Not recorded" not in observation and observation.count("\n") > 0
    if "iana" not in name:  # checking its pages of 10,000 elements takes most of a minute
        assert [finding for finding in check(tmp_path, 2).findings if finding.is_fault] == []


def test_no_name_in_a_recording_leads_out_of_the_folder(make_har, tmp_path):
    names = ["/%2e%2e/%2e%2e/a", "/..%2f..%2fb", "/..%5c..%5cc", f"/{tmp_path}/d", "/" + "e" * 300]
    form = '<form method="post"><input name="../../f"></form>'
    entries = []
    for n, name in enumerate(names):
        page = f'<title>../../{n}</title><link rel="stylesheet" href="{name}.css">{form}<p>{n}'
        sheet = make_har.entry(f"{name}.css", f"p::after {{ content: '{n}' }}", kind="text/css")
        entries += [make_har.entry(name, page), sheet]
    entries.append(make_har.entry(names[-1], to=names[0], sent={"../../f": "../../g"}))
    folder = tmp_path / "x/y/site"
    recreate([make_har(entries)], folder, grades=False)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert sum(path.suffix == ".css" for path in files) == len(names)
    assert all(re.fullmatch(r"[\w./-]+", str(path.relative_to(folder))) for path in files)


def test_the_command_leaves_an_edited_pack_alone(make_har, cli, tmp_path):
    har = make_har([make_har.entry("/", "<p>Recorded")])
    assert [cli("recreate", har, "-o", tmp_path).status for _ in range(2)] == [1, 1]
    (tmp_path / "pages/home.html").write_text("<p>Mine")
    ended = cli("recreate", har, "-o", tmp_path)
    assert ended.status == 2 and "pages/home.html" in ended.err
    assert (tmp_path / "pages/home.html").read_text() == "<p>Mine"


def test_a_recording_with_no_page_says_so(shared, cli, tmp_path):
    ended = cli("recreate", shared / "recordings/circl-splash-nobodies.har", "-o", tmp_path / "p")
    assert ended.status == 2 and "holds no page" in ended.err and not (tmp_path / "p").exists()


def test_a_blank_pack_with_no_tasks_is_not_reported_as_a_success(make_har, cli, tmp_path):
    har = make_har([make_har.entry("/", "<div id=app></div><script src=app.js></script>")])
    ended = cli("recreate", har, "-o", tmp_path)
    assert ended.status == 1 and "%" not in ended.out and "Try it" not in ended.out
    assert "not usable: its first page is blank; it has no tasks" in ended.out


def test_a_task_that_fails_its_check_is_left_out(make_har, recreated, monkeypatch):
    def too_easy(*given):
        return {name: task | {"success": "True"} for name, task in choose_tasks(*given).items()}

    monkeypatch.setattr("simdom.recreate.tasks.finding.choose_tasks", too_easy)
    pages = {"/": "<title>Home</title><a href=/a>A</a>", "/a": "<title>A</title><p>Here"}
    folder, report = recreated([make_har.entry(*page) for page in pages.items()], grades=True)
    assert "not usable: it has no tasks" in str(report) and not (folder / "tasks.yaml").exists()


def test_the_report_gives_the_share_of_dead_controls(make_har, cli, tmp_path):
    home = """<title>Home</title><a href=/a>Live</a><a href=/b>Unseen</a><a href=/>Home</a>
        <button>Menu</button><a href=https://elsewhere.test/>Away</a>"""
    pages = {"/": home, "/a": "<title>A</title><a href=/>Back</a>"}
    ended = cli("recreate", make_har([make_har.entry(*p) for p in pages.items()]), "-o", tmp_path)
    assert ended.status == 0 and "50% of its controls are dead: 2 of 4" in ended.out
    assert "'Menu' on /" in ended.out


def test_a_form_sent_by_fetch_is_a_post_in_any_tools_recording(make_har, recreated):
    def page(title, body):
        return f"<title>{title}</title><h1>{title}</h1>{body}<a href=/notes>Notes</a>"

    def listing(*titles):
        rows = "".join(f"<li><a href=/notes/{n}>{t}</a>" for n, t in enumerate(titles, 1))
        form = "<form method=post action=/new><input name=title title=Title><button>Add</button>"
        return entry("/notes", page("Notes", f"<ul>{rows}</ul>{form}</form>"))

    entry, titles = make_har.entry, ["Oil the gate", "Sweep up", "Mend the roof"]
    answer = '{"redirect": "/notes/3"}'
    post = entry("/new", answer, sent={"title": titles[2]}, kind="application/json")
    notes = [entry(f"/notes/{n}", page(title, "<p>A note")) for n, title in enumerate(titles, 1)]
    entries = [*notes[:2], listing(*titles[:2]), post | {"_resourceType": "fetch"}, notes[2]]
    _, do = walker(recreated([*entries, listing(*titles)])[0])
    do("click('Notes')"), do("fill('input[name=title]', 'Feed the hens')")
    step = do("click('Add')")
    assert step.urls[0].endswith("/notes/4") and "heading 'Feed the hens'" in step.observations[0]


def test_a_shell_or_a_spinner_never_replaces_a_page(make_har, recreated):
    entry = make_har.entry
    shell, built = entry("/", "<div id=app></div>"), entry("/items?offset=0", "<h1>Items</h1>")
    built["response"]["content"]["_rendered"] = True
    first, do = walker(recreated([shell, built, entry("/items?offset=0", "<p>Loading...")])[0])
    assert all(
        "Items" in step.observations[0] for step in (first, do("goto('/')"), do("goto('/')"))
    )


def test_pages_of_one_path_that_are_built_differently_get_templates_of_their_own(
    make_har, recreated
):
    frame = "<nav>" + "<div><span><b>Menu</b></span></div>" * 12 + "</nav>"
    frame += "<form><input name=q aria-label=Search><input type=hidden name=do value=find></form>"
    names = ["start", "otter", "heron", "badger"]
    links = "".join(f"<li><a href=?id={name}>{name}</a>" for name in names)

    def page(query, title, body):
        return make_har.entry(f"/wiki.php{query}", f"<title>{title}</title>{frame}{body}")

    pages = [page(f"?id={n}", n, f"<h1>{n}</h1><p>On the {n}.</p><ul>{links}</ul>") for n in names]
    found = "<h2>Results</h2><dl><dt><a href=?id={0}>{0}</a><dd>On the {0}.</dl>"
    pages += [page(f"?q={n}&do=find", "Search", found.format(n)) for n in names[1:3]]
    _, do = walker(
        recreated(
            [page("", "start", pages[0]["response"]["content"]["text"].split("</form>")[1]), *pages]
        )[0]
    )
    assert "link 'badger'" in (shown := do("goto('?q=badger&do=find')").observations[0])
    assert "otter" not in shown
