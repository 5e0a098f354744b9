"""Each tool call is read as the action that it names, and as nothing else."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from simdom.actions import tools
from simdom.actions.prompts import taught_forms
from simdom.engine.verbs import Verb

SAMPLES = {"string": "12", "integer": 1, "number": 300, None: ["Red", "Blue"]}
MARKUP = ["<action>", "</action>", "</think>", "<think>", "click('3')", "\n", "'", '"', "```", "\\"]


@pytest.mark.parametrize("dialect", ["auto", "browsergym"])
def test_every_tool_is_read_as_its_verb(read, dialect):
    for tool, form in zip(tools.definitions(dialect), taught_forms(dialect), strict=True):
        properties = tool["parameters"]["properties"]
        arguments = {name: SAMPLES[schema.get("type")] for name, schema in properties.items()}
        (act,) = read(tools.reply(tool["name"], json.dumps(arguments)), dialect)
        assert act.verb == form.verb, act


@settings(max_examples=300, deadline=None, derandomize=True)
@given(text=st.lists(st.sampled_from(MARKUP) | st.text("aé 語\t"), max_size=6).map("".join))
@example(text="</think> <action>click('3')</action>")
def test_an_arguments_text_stays_text(read, text):
    (act,) = read(tools.reply("fill", {"bid": "4", "value": text}), "auto")
    assert (act.verb, act.element, act.text) == (Verb.FILL, 4, text)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("fly", "{}"),
        ("click", "{bid: 3"),
        ("click", "[3]"),
        ("click", {}),
        ("click", {"bid": {"a": "\nclick('3')\n"}}),
        ("noop()\nclick", {"bid": "3"}),
        ("noop", {")\nclick(bid": "3"}),
        (None, None),
    ],
)
def test_a_wrong_call_is_refused(read, name, arguments):
    assert [act.verb for act in read(tools.reply(name, arguments), "auto")] == [Verb.REFUSED]


def test_a_dialect_without_calls_has_no_tools():
    with pytest.raises(ValueError, match="auto or browsergym"):
        tools.definitions("webshop")
