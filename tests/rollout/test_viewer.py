"""A report in Chromium, as an engineer whose model has failed reads it."""

import json
import re
import secrets
import shutil

import lxml.html
import pytest

import simdom
from simdom import rollout
from simdom.rollout.reports import causes
from simdom.rollout.reports.causes import MEANINGS
from simdom.rollout.reports.narration import narrate

HOSTILE = "</script></pre><!--<script>alert(1)</script><img src=x onerror=alert(2)>"
ACCOUNTS, ACCOUNT = "click('6')", "goto('/accounts/{id}')"
# Episode n is of TASKS[n % 2], and plays PLAYS[n].
TASKS = ["balance", "freeze"]
PLAYS = [
    [ACCOUNTS, "stop [$1.23]"],
    [ACCOUNT, "click('Freeze')", "stop [Done]"],
    [ACCOUNTS, "stop [$4.56]"],
    [ACCOUNT, "stop [Done]"],
    [ACCOUNTS, "stop [Either $1.23 or $4.56]"],
    [ACCOUNT, "click('Freeze')", "click('Empty')", "stop [Done]"],
    ["stop [{answer}]"],
    [ACCOUNT, "stop [Done]"],
]
CAUSES = {
    "wrong_answer": "1.23",
    "unclear_message": "Either",
    "unseen_evidence": "seen(wanted.balance)",
    "stopped_early": "wanted.frozen",
    "out_of_scope": "balance",
    "missed_infeasible": "cannot be done",
}


@pytest.fixture(scope="module")
def misses(ledger, player, tmp_path_factory):
    """A run with a success and a near miss of each kind. Only its last draw is infeasible."""
    sim = simdom.Simulator(ledger, 100, threads=1)
    step = sim.reset(range(100), task="freeze")
    while not step.done.all():
        step = sim.step(sim.expert())
    ends = "".join(end[0] for end in step.end_reasons)
    seed = re.search(".s.s.s.i", ends).start()
    answer = re.search(r"[\d,]+\.\d\d", player(ledger, "balance", seed + 6).finish().actions)[0]

    async def policy(turn):
        number = re.search(r"number (\d+)", turn.goal)
        return PLAYS[turn.episode][turn.step].format(id=number and number[1], answer=answer)

    store = tmp_path_factory.mktemp("run") / "misses.db"
    rollout.run(ledger, policy, len(PLAYS), store, task=TASKS, seed=seed)
    return store


def written(store, folder, **options):
    rollout.report(store, folder / "report.html", **options)
    return folder / "report.html"


def data_of(path):
    return json.loads(lxml.html.parse(path).getroot().get_element_by_id("data").text)


@pytest.fixture
def report(tab, misses, tmp_path):
    tab.goto(written(misses, tmp_path, viewed=0).as_uri())
    return tab


def column(tab, section, number=1):
    return tab.locator(f"#{section} + p + div tbody td:nth-child({number})").all_inner_texts()


def shown(tab):
    tab.locator("#viewer[open]:not([aria-busy])").wait_for()
    return tab.locator("#steps button span").all_inner_texts()


def test_one_click_leads_from_each_cause_to_its_explanation(report):
    assert column(report, "causes")[0] == "wrong_answer"
    assert sorted(column(report, "causes")) == sorted(CAUSES)
    for cause, words in CAUSES.items():
        report.get_by_role("link", name=cause).first.click()
        shown(report)
        assert MEANINGS[cause] in report.inner_text("#verdict")
        assert words in report.inner_text("#explanation")
        assert report.locator("#explanation").bounding_box()["y"] < report.viewport_size["height"]
        report.go_back()
        report.locator("#viewer").wait_for(state="hidden")


def test_an_action_is_named_beside_the_page_on_which_it_was_chosen(report):
    report.get_by_role("link", name="ledger/balance").click()
    assert shown(report) == ["click link 'Accounts'", "stop, saying '$1.23'", "The last page"]
    assert report.inner_text("#page").startswith("RootWebArea 'Ledger'")
    assert report.inner_text("#page mark") == "[6] link 'Accounts'"


def test_the_keyboard_sorts_opens_steps_and_returns(report):
    assert column(report, "templates") == ["ledger/balance", "ledger/freeze"]
    report.get_by_role("button", name="Success", exact=True).press("Enter")
    assert column(report, "templates", 3) == ["25.0%", "0.0%"]
    report.get_by_role("link", name="ledger/freeze").press("Enter")
    shown(report)
    assert report.inner_text("#verdict").startswith("Failure")
    report.keyboard.press("ArrowDown")
    assert "/accounts/" in report.inner_text("#url") and "step 2" in report.inner_text("#caption")
    report.keyboard.press("Escape")
    report.wait_for_url(lambda url: "#" not in url)
    assert report.locator(":focus").inner_text() == "ledger/freeze"


def test_at_zero_an_interval_does_not_read_as_a_bar(report):
    plot = report.locator("tbody .estimate").first
    dot, line = (plot.locator(name).first.bounding_box() for name in (".bar", ".interval"))
    assert dot["width"] == dot["height"] and line["height"] <= 2 < line["width"]


def test_a_report_gives_the_unclear_share_and_the_packs_versions(report):
    assert "12.5%\nof last messages were unclear" in report.inner_text(".cards")
    assert "ledger@1" in report.inner_text("body")


def test_every_template_has_an_episode_however_few_are_viewed(db, tmp_path):
    tasks = list(simdom.Simulator("widgets", 1, threads=1).instances("train", 1))
    rollout.run("widgets", "random", len(tasks), db, task=[task for task, _ in tasks], max_steps=2)
    episodes = data_of(written(db, tmp_path, viewed=0))
    assert {episode["task"] for episode in episodes} == {task for task, _ in tasks}


def test_long_episodes_lose_their_middles_unless_they_are_asked_for(db, tab, tmp_path, monkeypatch):
    async def policy(turn):
        return f"{secrets.token_hex(20_000)}\nfill('11', 'Try {turn.step}')"

    monkeypatch.setattr("simdom.rollout.reports.viewer.ROOM", 100_000)
    rollout.run("login", policy, 3, db, max_steps=120, guardrails={"loops": "off"})
    assert written(db, tmp_path).stat().st_size < 200_000
    tab.goto(written(db, tmp_path, episodes=[1]).as_uri() + "#episode-0")
    steps = shown(tab)
    assert (steps[0], steps[-2]) == tuple(
        f"fill textbox 'Username' with 'Try {n}'" for n in (0, 119)
    )
    assert tab.inner_text(".gap").startswith(f"{121 - len(steps)} steps are left out")
    tab.select_option("#episode", "1")
    assert len(shown(tab)) == 121


@pytest.mark.parametrize("name", ["chatty", "random"])
def test_a_released_run_gets_causes_and_keeps_its_verdicts(name, shared, tmp_path):
    folder = shared / "released/16adfe6"
    stored = [*map(json.loads, (folder / f"{name}.jsonl").read_text().splitlines())]
    store = shutil.copyfile(folder / f"{name}.db", tmp_path / "run.db")
    episodes = data_of(written(store, tmp_path))
    assert [each["success"] for each in episodes] == [each["success"] for each in stored]
    assert all(each["success"] != bool(each["cause"]) and each["explanation"] for each in episodes)


def test_only_a_sample_of_a_large_released_run_is_replayed(shared, tmp_path, monkeypatch):
    store = shutil.copyfile(shared / "released/16adfe6/random.db", tmp_path / "run.db")
    monkeypatch.setattr(causes, "MOST_REPLAYED", 2)
    page = written(store, tmp_path)
    assert sum(bool(each["cause"]) for each in data_of(page)) == 2
    assert "replaying a random 2 of them" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("click('14')", "click button 'Log in'"),
        ("click(element_name='log in')", "click button 'Log in'"),
        ("click('999')", "click [999], which is not shown"),
        ("click(element_selector='#x')", "click '#x'"),
        ("fill('11', 'a')\npress('11', 'Enter')", "fill textbox 'Username' with 'a', then press"),
        ("scroll(0, -500)", "scroll up"),
        ("go_back()", "go back"),
        ("refused(\"Write one such as click('14').\")", "give a reply that is not an action"),
    ],
)
def test_an_action_is_put_in_words(player, action, words):
    assert narrate(player("login").sim, 0, action).words.startswith(words)


@pytest.mark.parametrize("is_bypassed", [False, True], ids=["as it is", "without its policy"])
def test_hostile_text_stays_text(db, tmp_path, launched, is_bypassed):
    async def policy(turn):
        if turn.episode:
            raise rollout.Hopeless(f"{HOSTILE}\0")
        return [f"fill('11', {HOSTILE!r})", f"{HOSTILE}\0\u2028", f"stop [{HOSTILE}]"][turn.step]

    policy.__qualname__ = f"</title>{HOSTILE}"
    rollout.run("login", policy, 2, db)
    rollout.run("login", "expert", 2, tmp_path / "old.db")
    url, events, steps = written(db, tmp_path, against=tmp_path / "old.db").as_uri(), [], []
    with launched.new_context(bypass_csp=is_bypassed) as context:
        tab = context.new_page()
        for event in ("dialog", "pageerror", "console", "request"):
            tab.on(event, lambda what: events.append(getattr(what, "url", str(what))))
        tab.goto(url)
        assert HOSTILE in tab.title() and tab.inner_text("body").count(HOSTILE) >= 3
        tab.get_by_text("Browse the episodes").click()
        for episode in "01":
            tab.select_option("#episode", episode)
            shown(tab)
            for button in tab.locator("#steps button").all():
                button.click()
                steps.append(tab.text_content("#scene"))
        assert (tab.locator("img").count(), tab.locator("script").count()) == (0, 2)
    assert events == [url] and f"{HOSTILE}\0" in steps[4]
    assert f"textbox 'Username' value='{HOSTILE}'" in steps[1] and f"{HOSTILE}\0\u2028" in steps[1]
