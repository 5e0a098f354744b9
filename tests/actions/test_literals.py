"""Arguments are read as Python and the json module read them."""

import ast
import json
import warnings

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from simdom.actions import Act
from simdom.engine.verbs import Target, Verb

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)

texts = st.text(st.characters(codec="utf-8", min_codepoint=1) | st.sampled_from("'\"\\\n/)]}`<"))
ESCAPES = [*"\\'\"ntabfvrd/87é\n", "101", "1011", "777", "x41", "xe9", "u20ac", "U0001f600", "\r\n"]
PIECES = [*"ab r u é😀#(),[]<`{}\t", "</think>", "click(1)", *("\\" + escape for escape in ESCAPES)]


@st.composite
def literals(draw):
    quote = draw(st.sampled_from(["'", '"', "'''", '"""']))
    own = ["\n", "\r\n", "\r", quote[0] + "x"] if len(quote) == 3 else []
    pieces = st.sampled_from([*PIECES, *own, "'" if '"' in quote else '"'])
    prefix = draw(st.sampled_from(["", "", "r", "R", "u", "U"]))
    return prefix + quote + "".join(draw(st.lists(pieces, max_size=8))) + quote


gaps = st.sampled_from(["", " ", "\n  ", " # a note, with ) and '\n"])
strings = st.builds(
    str.join, st.sampled_from([" ", "\n"]), st.lists(literals(), min_size=1, max_size=3)
)


def python_reading(call):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of unknown escapes
        tree = ast.parse(call, mode="eval").body
    values = dict(zip(["bid", "value"], tree.args, strict=False))
    values |= {keyword.arg: keyword.value for keyword in tree.keywords}
    return {name: ast.literal_eval(value) for name, value in values.items()}


@seeded
@given(strings | texts.map(repr) | texts.map(ascii), gaps, st.integers(0, 3), st.booleans())
def test_a_call_means_what_it_means_to_python(read, string, gap, order, comma):
    arguments = [
        ["'7'", string],
        ["'7'", f"value{gap and ' '}={gap}{string}"],
        ["bid='7'", f"value={string}"],
        [f"value={string}", 'bid="7"'],
    ][order]
    call = f"fill({gap}{f'{gap},{gap}'.join(arguments)}{',' * comma}{gap})"
    assert read(call) == [Act(Verb.FILL, Target.ID, 7, text=python_reading(call)["value"])]


@seeded
@given(literals())
def test_browsergym_reads_unprefixed_literals_as_python_does(read, string):
    assume(string[0] in "'\"")
    call = f"fill('7', {string})"
    assert read(call, "browsergym")[0].text == python_reading(call)["value"]


@seeded
@given(st.lists(strings, min_size=1, max_size=4), st.sampled_from(["[]", "()"]))
def test_a_list_means_what_it_means_to_python(read, items, ends):
    call = f"select_option('7', {ends[0]}{', '.join(items)},{ends[1]})"
    assert read(call)[0].text == "\x1f".join(python_reading(call)["value"])


@seeded
@given(st.floats(allow_nan=False, allow_infinity=False).map(repr) | st.integers().map(str))
@example("+.5")
@example("-0.0e7")
@example("3.")
def test_a_number_has_the_sign_that_python_gives_it(read, number):
    value = ast.literal_eval(number)
    assert read(f"scroll(0, {number})") == [Act(Verb.SCROLL, number=(value > 0) - (value < 0))]


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)
styles = st.fixed_dictionaries(
    {
        "ensure_ascii": st.booleans(),
        "indent": st.sampled_from([None, 2]),
        "sort_keys": st.booleans(),
    }
)


@seeded
@given(texts, texts, anything, styles, st.sampled_from(["auto", "json"]))
def test_an_object_means_what_it_means_to_json(read, selector, value, thought, style, dialect):
    members = {"element_selector": "#" + selector, "thought": thought, "value": value}
    reply = json.dumps({"action_type": "fill", **members}, **style).replace("/", "\\/")
    loaded = json.loads(reply)
    expected = Act(Verb.FILL, Target.SELECTOR, 0, loaded["element_selector"], loaded["value"])
    assert read(reply, dialect) == [expected]


@seeded
@given(texts, anything, styles, st.sampled_from(["auto", "browsergym"]))
def test_a_wrapper_changes_nothing(read, text, thought, style, dialect):
    reply = json.dumps({"thought": thought, "action": f"send_msg_to_user({text!r})"}, **style)
    assert read(reply, dialect) == [Act(Verb.STOP, text=text)]
