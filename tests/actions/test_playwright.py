"""The `playwright` dialect, in the parser and in the engine."""

import json

import pytest

import simdom
from simdom.actions import Act, tools
from simdom.engine.verbs import Target, Verb

FIELDS = [
    {"target": "f1e5", "name": "Town", "type": "textbox", "value": "Leeds"},
    {"target": "#gift", "name": "Gift", "type": "checkbox", "value": "false"},
    {"target": "e7", "name": "Size", "type": "combobox", "value": "S"},
]
FILES = {
    "site.yaml": """
        format: 1
        hosts: [site.example]
        routes: {/: home.html, /b: home.html}
        files: [cv.pdf]
    """,
    "pages/home.html": '<a href="/b" target="_blank">Open</a><input type="file" title="CV">',
}


def said(read, name, arguments):
    """The actions of a call, which each syntax must agree on."""
    as_json = json.dumps({"name": name, "arguments": arguments})
    raw = "".join(
        f"<parameter={key}>\n{held if isinstance(held, str) else json.dumps(held)}\n</parameter>\n"
        for key, held in arguments.items()
    )
    replies = [tools.reply(name, arguments), as_json, f"<tool_call>\n{as_json}\n</tool_call>"]
    replies += [f"<tool_call>\n<function={name}>\n{raw}</function>\n</tool_call>"]
    first, *rest = (read(reply, "playwright") for reply in replies)
    assert rest == [first] * 3
    return first


@pytest.mark.parametrize(
    ("name", "arguments", "same"),
    [
        ("click", {"target": "e12", "element": "Buy", "extra": 1}, "click('12')"),
        ("click", {"target": "e12", "doubleClick": True, "button": "left"}, "dblclick('12')"),
        ("hover", {"target": "12"}, "hover(element_selector='12')"),
        ("type", {"target": "e5", "text": "7", "submit": True}, "fill('5', '7')\npress('Enter')"),
        ("type", {"target": "e5", "text": "browser_close()"}, "fill('5', 'browser_close()')"),
        ("select_option", {"target": "e5", "values": ["a", "b"]}, "select_option('5', ['a', 'b'])"),
        (
            "fill_form",
            {"fields": FIELDS},
            "fill('a5', 'Leeds')\nuncheck(element_selector='#gift')\nselect_option('7', 'S')",
        ),
        ("press_key", {"key": "PageDown"}, "scroll(0, 1)"),
        ("navigate", {"url": "shop.example/a"}, "goto('https://shop.example/a')"),
        ("tabs", {"action": "new", "url": "about:blank"}, "new_tab()\ngoto('about:blank')"),
        ("tabs", {"action": "select", "index": 2}, "tab_focus(2)"),
        ("navigate_back", {}, "go_back()"),
        ("snapshot", {}, "noop()"),
        ("resize", {"width": 9, "height": 9}, "noop()"),
    ],
)
def test_a_call_is_the_actions_that_the_server_takes(read, name, arguments, same):
    assert said(read, f"browser_{name}", arguments) == read(same, "auto", 3)


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("evaluate", {"function": "() => 1"}, "no script runs"),
        ("take_screenshot", {}, "Use browser_snapshot"),
        ("click", {"ref": "e3"}, "must have target"),
        ("click", {"target": "e3", "button": "right"}, "Only the left button"),
        ("tabs", {"action": "open"}, "list or new or close or select"),
        ("tabs", {"action": "select", "index": 0.5}, "a whole number"),
        ("fill_form", {"fields": [*FIELDS, {"target": "e1"}]}, "must have name"),
        ("fill_form", {"fields": [FIELDS[0] | {"value": "\0"}]}, "NUL"),
    ],
)
def test_a_wrong_call_is_refused_whole(read, name, arguments, words):
    call = json.dumps({"name": f"browser_{name}", "arguments": arguments})
    (act,) = read(f"<tool_call>{call}</tool_call>", "playwright")
    assert act.verb == Verb.REFUSED and words in act.text


@pytest.mark.parametrize(
    ("reply", "verb", "text"),
    [
        ("<think>browser_click(target='e1')</think>\nIt is f(3).", Verb.STOP, "It is f(3)."),
        ("<|channel|>final<|message|>42<|return|>", Verb.STOP, "42"),
        ("May I send the payment?", Verb.ASK_USER, "May I send the payment?"),
        (tools.reply_without_call("I used browser_click."), Verb.STOP, "I used browser_click."),
        ("I will use browser_click(target='e1') now.", Verb.REFUSED, "within a sentence"),
        ("<tool_call>\n<func", Verb.REFUSED, "cut short"),
        (
            '<tool_call>{"name": "click", "arguments": {}}</tool_call>',
            Verb.REFUSED,
            "not an action",
        ),
        ("<think>It is 42", Verb.REFUSED, "never ends"),
    ],
)
def test_only_a_reply_that_tries_no_call_is_a_message(read, reply, verb, text):
    (act,) = read(reply, "playwright")
    assert act.verb == verb and (text in act.text if verb == Verb.REFUSED else text == act.text)


def test_other_dialects_read_a_ref_only_in_the_aria_view():
    parsed = [simdom.actions.Parser(view=view).parse(["click('e5')"]) for view in ("aria", "html")]
    in_aria, elsewhere = (simdom.actions.unpack(each, 0) for each in parsed)
    assert in_aria == [Act(Verb.CLICK, Target.ID, 5)] != elsewhere
    with pytest.raises(ValueError, match='view="aria"'):
        simdom.Simulator("login", 1, dialect="playwright")


@pytest.fixture(scope="module")
def site(make_pack):
    return make_pack(FILES)


def test_a_link_opens_its_tab_behind_and_any_tab_can_be_closed(player, site):
    game = player(site, view="aria", dialect="playwright").do(*["browser_click(target='a')"] * 2)
    assert game.urls == "https://site.example/" and game.messages.count("Open tabs") == 1
    game.do("browser_tabs(action='select', index=1)", "browser_tabs(action='close', index=0)")
    assert game.messages.startswith("Open tabs: 0 'https://site.example/b' (active), 1 ")
    assert "0 to 1" in game.send("browser_tabs(action='close', index=2)").errors


def test_a_file_goes_to_the_input_that_was_clicked(player, site):
    game, upload = player(site, view="aria", dialect="playwright"), "browser_file_upload(paths={})"
    assert "Click a file input first" in game.send(upload.format(["cv.pdf"])).errors
    game.do("browser_click(target='input')", upload.format(["/home/ada/cv.pdf"]))
    assert "cv.pdf" in game.sim.page(0, "axtree")


def test_the_expert_wins_and_is_told_only_of_tools_that_it_has(ledger):
    guardrails = {"consent": {"before": "write"}}
    sim = simdom.Simulator(ledger, 24, view="aria", dialect="playwright", guardrails=guardrails)
    step = sim.reset(range(24))
    assert not any(
        word in text for text in (*step.goals, sim.prompt) for word in ("ask_user", "send_msg")
    )
    assert all(f"{tool['name']}(" in sim.prompt for tool in sim.tools)
    while not step.done.all():
        step = sim.step(sim.expert())
    assert step.success.all() and not sim.tasks.left_out
