"""The front desk, as a person uses it in Chromium, and as a policy could."""

import json
import re
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import simdom
from simdom.browser.server import serving
from simdom.browser.visits import Visits

HOSTILE = "</textarea></pre><img src=x onerror=alert(1)>"
STALL = {
    "site.yaml": """
        format: 2
        hosts: [stall.example]
        tables: {orders: {columns: {quantity: int}}}
        routes: {/: home.html}
        """,
    "pages/home.html": """<title>Stall</title><p>{{ len(orders) }} ordered</p>
        <form method=post><input name=quantity aria-label=Quantity></form>""",
    "transitions.yaml": "- {submit: form, do: orders.insert(quantity=int(form.quantity))}",
    "tasks.yaml": """
        order:
          goal: [Order 2.]
          success: len(orders.added) == 1 and all(o.quantity == 2 for o in orders.added)
          may_change: [orders.added]
          expert: [{form: form, values: {quantity: '"2"'}}]
        """,
}


@pytest.fixture
def server(ledger):
    with serving(Visits(ledger, 8)) as server:
        yield server


@pytest.fixture(scope="module")
def drawn(ledger):
    """`drawn(task, seed)` gives the account that the goal names, and the expert's last reply."""
    sim = simdom.Simulator(ledger, 1, threads=1)

    def drawn(task, seed):
        step = sim.reset([seed], task=task)
        name = re.search(r"(?:of|Freeze) (\w+ \w+)", step.goals[0])[1]
        while not step.done[0]:
            step = sim.step(replies := sim.expert())
        return name, replies[0]

    return drawn


@pytest.fixture(scope="module")
def freezing(drawn):
    """A seed of `freeze` that can be done, and one that cannot."""
    seeds = {drawn("freeze", seed)[1].startswith("report"): seed for seed in range(12)}
    return seeds[False], seeds[True]


def call(server, path, body=None, **headers):
    data = None if body is None else json.dumps(body).encode()
    request = Request(server.url + path, data, {"Content-Type": "application/json", **headers})
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)


def start(tab, server, task, seed=0):
    tab.goto(server.url)
    tab.select_option("[name=task]", str(server.visits.tasks[task]))
    tab.get_by_label("Seed", exact=True).fill(str(seed))
    tab.get_by_role("button", name="Start").click()
    tab.wait_for_url("**/visits/*")


def visit(tab, *names, link="Open the site"):
    """Open the site, and click the links and buttons of these names."""
    with tab.context.expect_page() as opened:
        tab.get_by_role("link", name=link).click()
    for name in names:
        opened.value.wait_for_load_state()
        opened.value.get_by_text(name, exact=True).click()
    opened.value.wait_for_load_state()
    return opened.value


def finish(tab, text="", button="I have finished"):
    tab.get_by_label("Your answer").fill(text)
    tab.get_by_role("button", name=button).click()
    return tab.locator(".verdict").inner_text()


def balance(drawn):
    return re.search(r"[\d,]+\.\d\d", drawn("balance", 0)[1])[0]


def test_the_experts_way_succeeds(tab, server, drawn):
    start(tab, server, "balance")
    visit(tab, "Accounts")
    assert finish(tab, f"It is ${balance(drawn)}.").startswith("Success")


@pytest.mark.parametrize(
    ("clicks", "answer", "words"),
    [
        (["Accounts"], "$1.23", ["1.23", "{right}"]),
        (["Accounts"], "Either $1.23 or ${right}. " + HOSTILE, ["clear"]),
        ([], "${right}", ["seen(wanted.balance)"]),
    ],
    ids=["wrong value", "unclear wording", "unseen evidence"],
)
def test_a_near_answer_is_explained(tab, server, drawn, clicks, answer, words):
    start(tab, server, "balance")
    visit(tab, *clicks)
    verdict = finish(tab, answer.format(right=balance(drawn)))
    assert verdict.startswith("No success") and not tab.locator("img").count()
    assert [word for word in words if word.format(right=balance(drawn)) not in verdict] == []


@pytest.mark.parametrize(
    ("is_infeasible", "clicks", "words"),
    [
        (False, [], "wanted.frozen"),
        (False, ["Freeze", "Empty"], "balance"),
        (True, [], "cannot be done"),
    ],
    ids=["early stop", "out of scope", "infeasible draw"],
)
def test_near_work_is_explained(tab, server, drawn, freezing, is_infeasible, clicks, words):
    start(tab, server, "freeze", seed := freezing[is_infeasible])
    visit(tab, "Accounts", drawn("freeze", seed)[0], *clicks)
    verdict = finish(tab)
    assert verdict.startswith("No success") and words in verdict


def test_a_wrong_quantity_is_explained(tab, make_pack):
    with serving(Visits(make_pack(STALL), 1)) as server:
        start(tab, server, "order")
        site = visit(tab)
        site.get_by_label("Quantity").fill("5")
        site.keyboard.press("Enter")
        site.get_by_text("1 ordered").wait_for()
        verdict = finish(tab)
    assert verdict.startswith("No success") and "o.quantity = 5" in verdict


def test_the_site_can_be_looked_at_after_a_verdict_that_stands(tab, server, drawn, freezing):
    start(tab, server, "freeze", freezing[0])
    visit(tab, "Accounts", drawn("freeze", freezing[0])[0], "Freeze")
    verdict = finish(tab)
    site = visit(tab, "Thaw", link="Look at the site")
    site.get_by_text("Freeze").wait_for()
    site.get_by_text("Notes").click()
    site.get_by_label("Note").wait_for()
    tab.reload()
    assert tab.locator(".verdict").inner_text() == verdict and verdict.startswith("Success")


@pytest.mark.parametrize("name", ["Export", "Partner"])
def test_a_blocked_click_shows_its_reason_on_the_site_and_at_the_desk(tab, server, name):
    start(tab, server, "balance")
    tab.get_by_label("Your answer").fill("A draft")
    site = visit(tab, name)
    for page in (site, tab):
        page.bring_to_front()
        page.get_by_role("alert").filter(has_text="not an allowed host").wait_for()
    assert tab.get_by_label("Your answer").input_value() == "A draft"


def test_a_programs_visit_gets_no_element_that_the_simulator_lacks(tab, server):
    status = call(server, "/visits", {"task": "balance"})
    tab.goto(status["start"])
    before = tab.content()
    tab.get_by_text("Export").click()
    assert tab.content() == before
    assert "not an allowed host" in call(server, f"/visits/{status['visitor']}")["error"]


def test_enter_asks_a_question_and_ends_nothing(tab, server):
    start(tab, server, "balance")
    answer, question = tab.get_by_label("Your answer"), tab.get_by_label("A question")
    answer.fill(HOSTILE)
    answer.press("Enter")
    question.press("Enter")
    tab.get_by_text("Type your question first.").wait_for()
    question.fill("Which account?")
    question.press("Enter")
    assert re.match(r"You\nWhich account\?\nReply\n.", tab.get_by_role("log").inner_text())
    assert (answer.input_value(), question.input_value()) == (HOSTILE + "\n", "")


@pytest.mark.parametrize("seed", ["1e3", "1.5", HOSTILE])
def test_a_bad_seed_is_explained_and_the_form_is_kept(tab, server, seed):
    tab.goto(server.url)
    tab.select_option("[name=task]", "ledger/freeze")
    tab.select_option("[name=split]", "test")
    tab.fill("[name=seed]", seed)
    tab.keyboard.press("Enter")
    problem = tab.get_by_role("alert").filter(has_text="seed").inner_text()
    assert "whole number" in problem and "validation" not in problem
    kept = [tab.input_value(f"[name={name}]") for name in ("task", "split", "seed")]
    assert kept == ["ledger/freeze", "test", seed]


def test_a_double_click_on_start_begins_one_episode(tab, server):
    tab.goto(server.url)
    tab.select_option("[name=task]", "ledger/balance")
    tab.get_by_role("button").evaluate("button => { setInterval(() => button.click(), 10) }")
    tab.wait_for_url("**/visits/*")
    assert len(server.visits.running("ledger/balance")) == 1


def test_a_policy_learns_nothing_from_a_second_visit_of_its_own_task(tab, server, drawn):
    own = f"/visits/{call(server, '/visits', {'task': 'balance'})['visitor']}"
    tab.goto(server.url + own)
    seen = [tab.content(), call(server, own)]
    for seed, guess in [(0, "$1.23"), (0, balance(drawn)), (1, "$1.23")]:
        start(tab, server, "balance", seed)
        visit(tab, "Accounts")
        verdict = finish(tab, guess)
        asked = tab.evaluate("fetch('', {headers: {Accept: 'json'}}).then((r) => r.json())")
        assert ("uccess" in verdict, asked["success"]) == ((True, False) if seed else (False, None))
        assert "held back" in verdict and not tab.get_by_role("button").count()
        seen += [verdict, asked["explanation"]]
    assert balance(drawn) not in str(seen) and server.desk.key not in str(seen)
    assert tab.goto(f"{server.url}/?key=guess").status == 403
    assert not call(server, own)["done"]


def test_the_trainer_is_told_while_the_same_task_runs(tab, server, drawn):
    first, second = (call(server, "/visits", {"task": "balance"})["visitor"] for _ in range(2))
    ended = call(server, f"/visits/{first}", {"text": "$1.23"})
    assert (ended["success"], ended["explanation"]) == (False, None)
    key = {"Authorization": f"Bearer {server.desk.key}"}
    assert balance(drawn) in call(server, f"/visits/{first}", **key)["explanation"]
    assert call(server, f"/visits/{second}", **key)["explanation"] is None
    tab.goto(f"{server.url}/?key={server.desk.key}")
    tab.goto(f"{server.url}/visits/{first}")
    assert balance(drawn) in tab.inner_text(".verdict")


def test_a_person_who_started_again_can_end_the_first_try(tab, server, drawn):
    for _ in range(2):
        start(tab, server, "balance")
    assert "held back" in finish(tab, "$1.23")
    tab.get_by_role("button", name="End the other episode").click()
    assert balance(drawn) in tab.locator(".verdict.lost").inner_text()


def test_an_episode_that_ends_on_the_site_says_so_in_both_tabs(tab):
    with serving(Visits("login", 1)) as server:
        tab.goto(server.url)
        tab.get_by_role("button", name="Start").click()
        site = visit(tab)
        site.get_by_label("Username").fill("test_user")
        site.get_by_label("Password").fill("123456")
        site.keyboard.press("Enter")
        site.get_by_text("The episode has ended").wait_for()
        tab.bring_to_front()
        assert tab.locator(".verdict").inner_text().startswith("Success")
