"""Native replies of open model families. TRL's copies of their chat templates are the oracle."""

import json
import os

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from simdom.actions import DIALECTS, Act
from simdom.actions.families import CALL_SYNTAXES, marks
from simdom.engine.verbs import Target, Verb

TEMPLATES = """
    qwen2_5 qwen3 qwen3_coder qwen3_coder_v2 qwen3_6 qwen3_8 llama3_1 llama3_2 deepseekv3
    deepseekv3_v4 deepseekv4_1_flash gptoss gemma4 gemma4_v2 mistral_7b_v0_3 mistral_nemo
    mistral_large_4 glm4moe glm5_3 nemotron_3_nano lfm2_v2
""".split()
FILL = Act(Verb.FILL, Target.ID, 7, text="click('9')")
CLICK = Act(Verb.CLICK, Target.ID, 7)
MARKUP = [text for text, *_ in marks()] + ["<think>", "</think>", "</tool_call>", "<action>"]
MARKUP += [t for s in CALL_SYNTAXES.values() for t in (s.key, s.value, s.value_end, s.end) if t]
PLAIN = ["click('9')", "\nclick('9')\n", '{"name": "click", "arguments": {"bid": "9"}}', "\n", " "]
PLAIN += [*"\"'\\{}[]<>,:`“”é小", "```", "Action: ", "<b>", "</b>", '["a"]', "click", "bid", "9"]
THOUGHTS = ["", "Not\nclick('3')\nbut the box.", "<action>click('3')</action> is wrong."]
plain = st.lists(st.sampled_from(PLAIN), max_size=8).map("".join)
hostile = st.lists(st.sampled_from(PLAIN) | st.sampled_from(MARKUP), max_size=8).map("".join)
quick = settings(
    derandomize=True, max_examples=20, deadline=None, database=None, phases=[Phase.generate]
)


@pytest.fixture(scope="module")
def reply(chat_template):
    """`reply(template, calls, reasoning)` is what a model of that template would generate."""

    def reply(name, calls, reasoning=""):
        written = json.dumps if name.startswith("deepseekv3") else dict
        functions = [{"name": tool, "arguments": written(given)} for tool, given in calls]
        said = dict.fromkeys(("reasoning_content", "reasoning", "thinking"), reasoning)
        said["tool_calls"] = [
            {"id": "abcdefghi", "type": "function", "function": each} for each in functions
        ]
        chat = [{"role": "user", "content": "Go."}, {"role": "assistant", "content": "", **said}]
        prompt = chat_template(name, chat[:1], add_generation_prompt=True)
        whole = chat_template(name, chat)
        return whole[len(os.path.commonprefix([prompt, whole])) :]

    return reply


@pytest.mark.parametrize("template", TEMPLATES)
@quick
@given(text=plain, reasoning=st.sampled_from(THOUGHTS))
def test_a_call_parses_back_to_its_action(read, reply, template, text, reasoning):
    said = reply(template, [("fill", {"bid": "7", "value": text})], reasoning)
    assert read(said) == [Act(Verb.FILL, Target.ID, 7, text=text)], said


@pytest.mark.parametrize("template", TEMPLATES)
def test_playwrights_tools_parse_back(read, reply, template):
    field = {"target": "e7", "name": "Note", "type": "textbox", "value": FILL.text}
    typing = "browser_type", {"target": "e7", "text": FILL.text, "submit": False}
    assert read(reply(template, [typing], "browser_navigate_back()"), "playwright") == [FILL]
    (act,) = read(reply(template, [("browser_fill_form", {"fields": [field]})]), "playwright")
    assert act.verb == Verb.REFUSED if template.startswith("gemma") else act == FILL


@pytest.mark.parametrize("template", TEMPLATES)
def test_lists_numbers_and_no_arguments(read, reply, template):
    for call, same in [
        (("select_option", {"bid": "7", "options": ["a", "b"]}), "select_option('7', ['a', 'b'])"),
        (("select_option", {"bid": "7", "options": "[a] b"}), "select_option('7', '[a] b')"),
        (("scroll", {"delta_x": 0, "delta_y": -20.5}), "scroll(0, -1)"),
        (("go_back", {}), "go_back()"),
    ]:
        assert read(reply(template, [call], "click('3')")) == read(same)


@pytest.mark.parametrize(
    "template", [t for t in TEMPLATES if not t.startswith(("llama", "gptoss"))]
)
def test_several_calls_are_several_actions(read, reply, template):
    said = reply(template, [("fill", {"bid": "7", "value": FILL.text}), ("click", {"bid": "7"})])
    assert read(said, max_actions=2) == [FILL, CLICK]
    assert "2 actions" in read(said)[0].text


@pytest.mark.parametrize("template", TEMPLATES)
@quick
@given(text=hostile, reasoning=plain, dialect=st.sampled_from(DIALECTS))
def test_markup_in_an_argument_is_typed_or_refused(read, reply, template, text, reasoning, dialect):
    said = reply(template, [("fill", {"bid": "7", "value": text})], reasoning)
    (act,) = read(said, dialect, 9)
    assert act.verb == Verb.REFUSED or act == Act(Verb.FILL, Target.ID, 7, text=text), said


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_call_that_is_cut_short_runs_nothing_else(read, reply, template):
    said = reply(template, [("fill", {"bid": "7", "value": "a\nclick('9')\nb"})])
    for end in range(len(said)):
        (act,) = read(said[:end])
        assert act.verb == Verb.REFUSED or act.text == "a\nclick('9')\nb", said[:end]


@pytest.mark.parametrize(
    "said",
    [
        "<think>click('3')</think><|tool_calls_section_begin|><|tool_call_begin|>functions.fill:0"
        """<|tool_call_argument_begin|>{"bid": "7", "value": "click('9')"}<|tool_call_end|>"""
        "<|tool_calls_section_end|><|im_end|>",
        "click('3')\n<|close|>think<|sep|><|open|>response<|sep|>Typing.<|close|>response<|sep|>"
        '<|open|>tools<|sep|><|open|>call tool="fill" index="1"<|sep|>'
        '<|open|>argument key="bid" type="string"<|sep|>7<|close|>argument<|sep|>'
        """<|open|>argument key="value" type="string"<|sep|>click('9')<|close|>argument<|sep|>"""
        "<|close|>call<|sep|><|close|>tools<|sep|><|close|>message<|sep|>",
        '<minimax:tool_call>\n<invoke name="fill">\n<parameter name="bid">7</parameter>\n'
        """<parameter name="value">click('9')</parameter>\n</invoke>\n</minimax:tool_call>""",
        '<｜DSML｜function_calls>\n<｜DSML｜invoke name="fill">\n'
        """{"bid": "7", "value": "click('9')"}\n</｜DSML｜invoke>\n</｜DSML｜function_calls>""",
        """<function=fill>{"bid": "7", "value": "click('9')"}</function><|eom_id|>""",
        """<|python_start|>[fill(bid="7", value="click('9')")]<|python_end|><|eot|>""",
        "<|channel|>analysis<|message|>\nclick('3')\n<|end|><|start|>assistant<|channel|>commentary"
        """ to=functions.fill <|constrain|>json<|message|>{"bid": 7, "value": "click('9')"}""",
        "<|channel|>analysis<|message|>\nclick('3')\n<|end|><|start|>assistant<|channel|>final"
        """<|message|>fill('7', "click('9')")<|return|>""",
        """analysisWe could\nclick('3')\nbut no.assistantfinalfill('7', "click('9')")""",
        """◁think▷\nclick('3')\n◁/think▷fill('7', "click('9')")""",
        "<tool_call>\n<function=click>\n<parameter=bid>\n3\n</parameter>\n</function>\n</tool_call>"
        "No.</think><tool_call>fill<arg_key>bid</arg_key><arg_value>7</arg_value>"
        "<arg_key>value</arg_key><arg_value>click('9')</arg_value></tool_call>",
        """<|tool_call_begin|> functions.fill:0 <|tool_call_argument_begin|> {"bid": "7", """
        """"value": "click('9')"} <|tool_call_end|>""",
        "<start_function_call>call:fill{bid:<escape>7<escape>,value:<escape>click('9')<escape>}"
        "<end_function_call><start_function_response>",
        """fill\n{"bid": "7", "value": "click('9')"}<|observation|>""",
        "fill(“7”, “click('9')”)",
        "fill(‘7’, value=‘click('9')’)",
        "{“action_type”: “fill”, “element”: “7”, “value”: “click('9')”}",
    ],
)
def test_other_spellings(read, said):
    assert read(said) == [FILL]


def test_typographic_quotes_may_hold_their_like(read):
    for text in ("it’s the boys’ room", "he said “no”, and left"):
        for opener, closer in ("“”", "‘’"):
            assert read(f"fill('7', {opener}{text}{closer})")[0].text == text


@pytest.mark.parametrize(
    "said",
    [
        "<scratchpad>\nclick('7')\n</scratchpad>",
        "<scratchpad>\nclick('7')",
        "click('7')\n</scratchpad>\nI am not sure.",
        "<reflect>\nclick('3')\n</reflect>\nclick('7')",
        "<draft><action>click('7')</action></draft>",
        "<call tool=fill>\n<arg>\nclick('7')\n</arg>\n</call>",
        "<|ponder|>\nclick('7')\n<|stop_pondering|>",
        "<｜new▁call｜>fill\n<action>click('7')</action>",
        "<|channel|>analysis<|message|>\nclick('7')\n",
        "analysisWe could\nclick('7')\nbut",
        "[THINK]\nclick('7')\n",
        "<|channel>thought\nclick('7')\n",
    ],
)
def test_an_action_in_unknown_markup_or_open_reasoning_is_refused(read, said):
    for dialect in DIALECTS:
        assert read(said, dialect)[0].verb == Verb.REFUSED


@pytest.mark.parametrize(
    "said",
    [
        "The page has a <br> and an <input id=7>.\nclick('7')",
        "It shows <b>Save</b>, and x <| y |> z.\nclick('7')",
        "<summary>The link is there.</summary>\nclick('7')",
        "<scratchpad>\nclick('3')\n</scratchpad>\n<action>click('7')</action>",
        "analysis: the link is there.\nclick('7')<|im_end|>\n",
    ],
)
def test_markup_beside_an_action_does_not_stop_it(read, said):
    assert read(said) == [CLICK]
