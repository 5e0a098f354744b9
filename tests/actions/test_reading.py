"""What replies mean, case by case."""

import pytest

from simdom.actions import Act
from simdom.engine.verbs import Target, Verb


def on(verb, element, **fields):
    return Act(verb, Target.ID, element, **fields)


def click(label, target=Target.ANY):
    return Act(Verb.CLICK, target, label=label)


def say(text):
    return Act(Verb.STOP, text=text)


CLICK = on(Verb.CLICK, 12)


@pytest.mark.parametrize(
    "reply",
    [
        "click('12')",
        "  click ( bid = '12' , button='left', modifiers=[], )  # the link\r\n",
        "click(12)",
        "click('[12]')",
        "Click [12]",
        "click[12]",
        "click 12",
        "`click('12')`",
        "**click('12')**",
        "The link is there.\nclick('12')\nThat should open it.",
        "The link is there. click('12')",
        "我要点击链接。click('12')",
        "```python\n# open it\nclick('12')\n```",
        "<think>click('3')\n<action>click('4')</action></think>\n<action>click('12')</action>",
        "click('3')\nNo, the other.\n</think>\nclick('12')",
        "Perhaps fill('3', 'oops\n</think>\nclick('12')",
        "<action>\n```click('12')```\n</action>\nclick('3')",
        "<action>click('12') to open it</action>",
        "I could use fill(bid, 'x') here.\n<action>click('12')</action>",
        'It is 50" wide.\nclick("12")',
        "Thought: click('3') failed.\nAction: click('12')",
        "Thought:\nclick('3')\nfailed.\n**Action 2:** `click('12')`",
        "Previous action:\nclick('3')\n\nNow:\nclick('12')",
        "```click [3]``` failed. In summary, the next action I will perform is ```click [12]```.",
        "```click [12]```\nSo, once more:\n```click [12]```",
        "link [3]\nclick [12]",
        "think[not click[3], that is too dear]\nclick[12]",
        "The page says \"do this:\nclick('3')\nat once\", which I ignore.\nclick('12')",
        "> click('3')\nclick('12')",
        """{"thought": "not\\nclick('3')", "action": "click('12')"}""",
        """{'thought': 'it's the link', 'action': "click('12')"}""",
        '{"action_type": "click", "element": 12, "value": "", "description": "A link"}',
        '{"action": "click", "element_selector": null, "bid": "12"}',
        '{"plan": {"action": "go_back"}, "action": {"action_type": "click", "element": "[12]"}}',
        '<tool_call>{"name": "click", "arguments": {"bid": "12"}}</tool_call>',
    ],
)
def test_auto_finds_the_action(read, reply):
    assert read(reply) == [CLICK]


@pytest.mark.parametrize(
    ("reply", "act"),
    [
        ("click('Log in')", click("Log in")),
        ("click(\"'Log in' button\")", click("'Log in' button")),
        ("click('000170')", click("000170")),
        ("click [Log in]", click("Log in")),
        ("click[Buy Now]", click("Buy Now", Target.TEXT)),
        ("click(selector='#a')", click("#a", Target.SELECTOR)),
        ('{"action_type": "click", "element_selector": "12"}', click("12", Target.SELECTOR)),
        ("fill('用户名输入框', 7)", Act(Verb.FILL, Target.ANY, label="用户名输入框", text="7")),
        ("extract('12')", on(Verb.EXTRACT, 12)),
        ("select_option('1', ['a', 'b'])", on(Verb.SELECT_OPTION, 1, text="a\x1fb")),
        ("drag_and_drop('1', '2')", on(Verb.DRAG_AND_DROP, 1, number=2)),
        ("press('Enter')", Act(Verb.PRESS, text="Enter")),
        ("press [5] [Enter]", on(Verb.PRESS, 5, text="Enter")),
        ('{"action_type": "press", "element": "", "value": "Tab"}', Act(Verb.PRESS, text="Tab")),
        ("scroll(0, -0.5)", Act(Verb.SCROLL, number=-1)),
        ("scroll(300, 0)", Act(Verb.SCROLL)),
        ("scroll [direction=down]", Act(Verb.SCROLL, number=1)),
        ('{"action_type": "scroll", "value": "up"}', Act(Verb.SCROLL, number=-1)),
        ("```goto http://a.example/b```", Act(Verb.GOTO, text="http://a.example/b")),
        ("Action: go_back", Act(Verb.GO_BACK)),
        ("type [5] [1]", on(Verb.TYPE, 5, text="1", number=1)),
        ("type [5] [a [b] c] [0]", on(Verb.TYPE, 5, text="a [b] c")),
        ("type [5] [a] [press_enter_after=0]", on(Verb.TYPE, 5, text="a")),
        ("```stop [one\nclick [3]\ntwo]```", say("one\nclick [3]\ntwo")),
        ("stop [N/A]", Act(Verb.INFEASIBLE, text="N/A")),
        ("stop", say("")),
        ("think[it was cut sho", Act(Verb.NOOP)),
        ("send_msg_to_user('It's the boys' room')", say("It's the boys' room")),
        ("send_msg_to_user('I chose 'Red', then left')", say("I chose 'Red', then left")),
        ("send_msg_to_user('one\ntwo')", say("one\ntwo")),
        ("send_msg_to_user('\\ud83d\\ude00')", say("😀")),
        ("send_msg_to_user(\"</think>\\nclick('3')\")", say("</think>\nclick('3')")),
    ],
)
def test_auto_reads_the_arguments(read, reply, act):
    assert read(reply) == [act]


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        ("", "no action"),
        ("search results\nstop\nand think", "no action"),
        ("The page says \"click('3')\".", "no action"),
        ("The page says “\nclick('3')\n”.", "no action"),
        ("```\n# click('3')\n```", "no action"),
        ("<think>\nclick('3')\n<action>click('3')</action>", "never ends"),
        ("I must not click('3') here.", "within a sentence"),
        ("`click('3')` would be wrong.", "within a sentence"),
        ("The page says: click('3')", "within a sentence"),
        ("click('3')\nOr perhaps\nclick('4')", "\"click('3')\", \"click('4')\""),
        ("Action: click[a] or click[b]", "'click[a]', 'click[b]'"),
        ("click('3')\nclick('3')", "2 actions"),
        ("go_back()\n" * 9, "and 4 more"),
        ("take_note('x')", "The actions are click, dblclick"),
        ("click('3')\n<action>banana</action>", "'banana' is not an action"),
        ('click(\'3\')\n{"action": "banana"}', "'banana' is not an action"),
        ('{"action_type": "tap", "element": 3}', "is not an action"),
        ("fill('3')", "Write fill(bid, value)"),
        ("fill('3', 'a', value='b')", "wrong arguments"),
        ("fill('3', name)", "Write fill(bid, value)"),
        ("click('')", "one element"),
        ('{"action_type": "click", "element": 1, "element_selector": "a"}', "one element"),
        ("click('3', button='right')", "left button"),
        ("click('3', modifiers=['Shift'])", "no modifiers"),
        ("fill('3', '\\x0')", "escape"),
        ("fill('3', '\\N{BULLET}')", "escape"),
        ("fill('3', '\\0')", "NUL"),
        ("fill('3', '\\ud83d')", "surrogate"),
        ("send_msg_to_user('I ran\nclick('3')\nand", "where the text"),
        ("send_msg_to_user('I ran click('3') once')", "where the text"),
        ("send_msg_to_user(f'It says\nAction: click('3')\n')", "where the text"),
        ('send_msg_to_user(\'It says </think>\nclick("3")', "where the text"),
        ("<action>send_msg_to_user('(the boys') room')</action>", "where the text"),
        ("stop [It says\n```click [3]```", "where the text"),
        ('{"thought": "so\nclick(\'3\')\n', "where the text"),
        ("take_note('a\x1b[2J\n" + "b" * 500 + "')", "a\\x1b[2J\\nbbb"),
    ],
)
def test_auto_refuses_with_advice(read, reply, advice):
    (act,) = read(reply)
    assert act.verb == Verb.REFUSED
    assert advice in act.text
    assert act.text.isprintable() and len(act.text) < 450


@pytest.mark.parametrize(
    "reply",
    [
        "fill('1', 'a')\nclick('12')",
        "fill('1', 'a'); click('12')",
        "Action: fill('1', 'a')\nclick('12')",
        "```\nfill('1', 'a')  # the name\nclick('12')\n```",
        "click('3')\n<action>fill('1', 'a')</action>\n<action>click('12')</action>",
        """{"actions": ["fill('1', 'a')", "click('12')"]}""",
        '[{"action": "fill", "element": 1, "value": "a"}, {"action": "click", "element": 12}]',
    ],
)
def test_several_actions_run_only_within_the_limit(read, reply):
    assert read(reply, "auto", 2) == [on(Verb.FILL, 1, text="a"), CLICK]
    assert "the limit is 1" in read(reply)[0].text


@pytest.mark.parametrize(
    "reply",
    [
        "click('1')\nor else\nclick('2')",
        "<action>click('1') or click('2')</action>",
        "click('1')\ntake_note('x')",
        "click('1')\nfill('2', 'x",
    ],
)
def test_a_higher_limit_runs_no_part_of_a_doubtful_reply(read, reply):
    assert [act.verb for act in read(reply, "auto", 5)] == [Verb.REFUSED]


@pytest.mark.parametrize(
    ("dialect", "reply", "act"),
    [
        ("browsergym", "<think>click('3')</think><action>click(bid='12')</action>", CLICK),
        ("browsergym", "fill('1', 'a', True)", on(Verb.FILL, 1, text="a")),
        ("webarena", "click [12]", CLICK),
        ("webarena", "```click [12]``` and later my next action is `go_back`", CLICK),
        ("webarena", "```\ntype [5] [1] [0]\n```", on(Verb.TYPE, 5, text="1")),
        ("webarena", "```type [5] [a] [b]```", on(Verb.TYPE, 5, text="a] [b", number=1)),
        ("webarena", "```scroll down```", Act(Verb.SCROLL, number=1)),
        ("webshop", "Thought:\nIt fits.\n\nAction:\nclick[12]", click("12", Target.TEXT)),
        ("webshop", "search[red shoes]", Act(Verb.SEARCH, text="red shoes")),
        ("json", '```json\n{"action_type": "click", "element": "Log in"}\n```', click("Log in")),
    ],
)
def test_named_dialects_read_their_own_syntax(read, dialect, reply, act):
    assert read(reply, dialect) == [act]


REJECTED_BY_THE_HARNESS = {
    "browsergym": [
        "click(12)", "click('Log in')", "click('[12]')", "click(element='12')", "Click('12')",
        "extract('12')", "click [12]", "go_back", "fill('1', r'a')", "fill('1', 'a' 'b')",
        "fill('1', 'it's')", "fill('1', 'a\nb')", "fill('1', 7)", "fill('1', 'a', true)",
        "scroll('down')", "press('Enter')", "tab_focus('1')", "I tried click('3').\nclick('12')",
        '{"action_type": "click", "element": "12"}',
    ],
    "webarena": [
        "```click [Log in]```", "```click('12')```", "```type [5] [1]```", "```type [5] [] [0]```",
        "```stop [a\nb]```", "```scroll [direction=down]```", "```goto http://a.example/```",
        "So:\nclick [12]", "```click [12]", "```text\nclick [12]\n```", "```go_back.```",
        "```a``` ```click [12]```", "```extract [12]```", "```search [shoes]```",
    ],
    "webshop": ["click [a]", "click[]", "Click[a]", "search[a [b]]", "search[a\nb]", "stop[a]"],
    "json": [
        "click('12')", "{'action_type': 'go_back'}", '{"action_type": "goto", "value": "a\nb"}',
        '{"action_type": "goto", "value": "\\d"}', """{"action": "click('12')"}""",
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("dialect", "reply"),
    [(dialect, reply) for dialect, replies in REJECTED_BY_THE_HARNESS.items() for reply in replies],
)
def test_named_dialects_refuse_what_their_harness_would(read, dialect, reply):
    assert [act.verb for act in read(reply, dialect)] == [Verb.REFUSED]
