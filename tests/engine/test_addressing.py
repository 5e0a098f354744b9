"""Names, selectors, visible text, `extract` and `available_actions`, through a simulator."""

import json
import re

import pytest

import simdom
from simdom.engine.codes import Inner
from simdom.host.browser import outline

PAGE = """<html xmlns="http://www.w3.org/1999/xhtml"><title>Account</title><h1>Log in</h1>
<form><label>用户名 <input id="user"></label><label>Email: * <input id="email"></label>
<label>Password <input id="password" type="PASSWORD" value="secret"></label>
<label><input id="remember" type="checkbox"> Remember me</label>
<label>Size <select id="size"><option>S<option>M</select></label>
<input id="query" type="search" aria-label="Search">
<button id="search" type="button">Search</button>
<button id="enter" type="button">Log in</button><button id="zh" type="button">登录</button>
<button id="deals" type="button">Today’s&nbsp;deals</button></form>
<a id="link" href="#a">Log in</a> <a id="summary" href="#b">Summary</a>
<details><summary>More</summary></details>
<button class="remove">Remove</button><button class="remove">Remove</button>
<button id="ghost" hidden>Ghost</button><button id="off" disabled>Off</button>
<div id="offer" tabindex="0">Save <b>20%</b> today<span hidden> only</span></div>
<ul id="list"><li>Tea &amp; cake<li>Cups</ul>
"""


@pytest.fixture(scope="module")
def simulator(make_pack):
    return simdom.Simulator(make_pack({"pages/home.html": PAGE}), 1)


@pytest.fixture
def sim(simulator):
    simulator.reset([0])
    return simulator


def outline_of(sim):
    return outline.parse(sim._episodes.inspect(0, Inner.OUTLINE))


def id_of(sim, selector):
    (element,) = outline_of(sim).cssselect(selector)
    return int(element.get("_id"))


def focused(step):
    assert step.errors[0] == ""
    return int(re.search(r"\[(\d+)\].*\bfocused", step.observations[0])[1])


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("""click("'Log in' button")""", "#enter"),
        ("""click('the “log in” link')""", "#link"),
        ("""click("button 'Log in'")""", "#enter"),
        ("""click('button: Log in')""", "#enter"),
        ("""click("Today's deals")""", "#deals"),
        ("click('登录按钮')", "#zh"),
        ("click('「登录」按钮')", "#zh"),
        ("click('登录')", "#zh"),
        ("fill('用户名输入框', 'x')", "#user"),
        ("fill('email field', 'x')", "#email"),
        ("fill('Search', 'x')", "#query"),
        ("click('Search button')", "#search"),
        ("click('Search box')", "#query"),
        ("check('Remember me checkbox')", "#remember"),
        ("click('form > button:nth-of-type(2)')", "#enter"),
        ("fill('input[type=search]', 'x')", "#query"),
        ("click(element_selector='#user')", "#user"),
        ("click(element_text='save 20% today')", "#offer"),
        ("click[SUMMARY]", "#summary"),
    ],
)
def test_an_element_is_found_as_a_model_names_it(sim, reply, meant):
    expected = id_of(sim, meant)
    assert focused(sim.step([reply])) == expected


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (
            "click('Log in')",
            r"could be \[\d+\] button 'Log in', \[\d+\] link 'Log in'\. Use the id",
        ),
        ("click('Remove button')", r"could be \[\d+\] button 'Remove', \[\d+\] button 'Remove'"),
        ("click('.remove')", r"matches \[\d+\] button 'Remove', \[\d+\] button 'Remove'\. Use"),
        ("click('Sumary')", r"Nothing .* named 'Sumary'\. Did you mean \[\d+\] link 'Summary'"),
        ("click('Ghost')", "Nothing on this page is named 'Ghost'"),
        ("click('Summary button')", "Nothing on this page is named"),
        ("click('Off')", "is disabled"),
        ("click(element_selector='#ghost')", "matches nothing that is visible"),
        ("click(element_selector='a >')", "is not a CSS selector"),
        ("click('987654')", r"There is no element \[987654\] on this page"),
        ("select_option('#size', 'L')", "There is no option 'L'. The options are 'S', 'M'."),
        (f"click('{'x ' * 50_000}')", "Nothing on this page is named"),
    ],
    ids=lambda text: text[:40],
)
def test_a_refusal_gives_the_choices(sim, reply, message):
    assert re.search(message, sim.step([reply]).errors[0])


@pytest.mark.parametrize(
    ("element", "text"),
    [("#offer", "Save 20% today"), ("#list", "Tea & cake Cups"), ("#password", "")],
)
def test_extract_gives_only_what_is_on_screen(sim, element, text):
    sim.step(["fill('#user', 'a\\x01\\uffff<b>')"])
    step = sim.step([f"extract('{element}')"])
    assert (step.errors[0], step.extracted[0]) == ("", text)


def test_an_offered_selector_is_never_taken_for_a_name(sim):
    for action in sim.available_actions(0):
        sim.reset([0])
        assert focused(sim.step([f"focus({action.selector!r})"])) == action.element


def check_offers(sim, most):
    actions, root = sim.available_actions(0), outline_of(sim)
    for action in actions[:: len(actions) // most + 1]:
        found = filter(outline.is_addressable, root.cssselect(action.selector))
        assert [int(element.get("_id")) for element in found] == [action.element], action
    return len(actions)


def test_each_offered_selector_finds_its_element_in_the_shop():
    sim = simdom.Simulator("shop", 1)
    for task in list(sim.tasks)[::8]:
        step = sim.reset([1], task=task, split="unseen" if task.held_out else "train")
        while not step.done[0]:
            assert check_offers(sim, 15)
            step = sim.step(sim.expert())


@pytest.mark.parametrize(
    "name", ["en-shop-product", "en-checkout-a-fragment", "zh-search-gb2312", "ru-bags-signup"]
)
def test_each_offered_selector_finds_its_element_on_a_real_page(make_pack, shared, name):
    routes = {"/": {"page": "home.html", "verbatim": True}}
    site = json.dumps({"format": 1, "hosts": ["real.example"], "routes": routes})
    page = (shared / "pages" / f"{name}.html").read_bytes()
    sim = simdom.Simulator(make_pack({"site.yaml": site, "pages/home.html": page}), 1)
    sim.reset([0])
    assert check_offers(sim, 200)
