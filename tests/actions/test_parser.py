"""Batches, and replies that are hostile or not text at all."""

import pickle
import random
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom.actions import DIALECTS, MAX_REPLY_BYTES, Act, Parser, unpack
from simdom.engine.numba_support.spans import JIT
from simdom.engine.verbs import Action, Target, Verb

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)

CLICK = Act(Verb.CLICK, Target.ID, 12)
FRAGMENTS = [
    *"()[]{}'\"\\\n\r `,:;#=.<>*1é“”😀\x1f", "```", "'''", "click", "fill", "type", "stop", "think",
    "goto", "go_back", "scroll", "search", "click(", "fill('1', ", "type [1] [", "stop [", " [0]",
    "click('3')", "click [3]", "click[a]", "<think>", "</think>", "<action>", "</action>", "x(",
    "Action: ", '{"action": ', '{"action_type": ', '"click"', '"element": ', '"arguments": {', "r",
    '{"actions": [', "\\u", "\\ud83d", "\\x", "down", "True", "value=", "-", "e", "word", "。",
]  # fmt: skip


def each(parsed):
    return [unpack(parsed, index) for index in range(len(parsed.starts) - 1)]


class Unmeasurable:
    def __len__(self):
        raise RuntimeError


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        ("", "no action"),
        ("click('12')" + " " * 2**20, "too long"),
        ("é" * (MAX_REPLY_BYTES // 2), "too long"),
        ("click('12')\0", "NUL"),
        ("\0" * 100, "NUL"),
        ("fill('1', '\ud800')", "surrogate"),
        (None, "not text"),
        (b"click('12')", "not text"),
        (12, "not text"),
        (Unmeasurable(), "not text"),
    ],
    ids=range(10),
)
@pytest.mark.parametrize(("size", "thought"), [(3, 0), (1100, 0), (50, 4000)])
def test_a_bad_reply_fails_alone(reply, advice, size, thought):
    replies = ["." * thought + "\nclick('12')"] * size
    replies[1] = reply
    first, (bad,), *rest = each(Parser().parse(replies))
    assert [first, *rest] == [[CLICK]] * (size - 1)
    assert bad.verb == Verb.REFUSED and advice in bad.text


def test_long_text_and_long_reasoning_are_read(read):
    text = "é'\n" * 40_000
    assert read(f"fill('1', {text!r})")[0].text == text
    assert read(f"<think>{'so ' * 300_000}</think>click('12')") == [CLICK]


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("max_actions", [1, 3])
def test_jumbled_replies_are_read_alike_alone_and_together(dialect, max_actions):
    draw, parser = random.Random(7), Parser(dialect, max_actions)
    count = 20_000 if JIT else 300
    replies = ["".join(draw.choices(FRAGMENTS, k=draw.randrange(12))) for _ in range(count)]
    parsed = parser.parse(replies)
    assert parsed.actions.dtype == Action.dtype
    assert "\0" not in parsed.text.tobytes().decode()
    sizes = np.diff(parsed.starts)
    assert 1 <= sizes.min() and sizes.max() <= max_actions
    assert (np.repeat(sizes, sizes)[parsed.actions["verb"] == Verb.REFUSED] == 1).all()
    for index in range(300):
        assert unpack(parser.parse([replies[index]]), 0) == unpack(parsed, index)


@seeded
@given(st.text(st.characters()), st.sampled_from(DIALECTS))
def test_no_text_raises(read, reply, dialect):
    assert len(read(reply, dialect)) == 1


prose = st.lists(
    st.sampled_from(
        ["so ", "\n", "click('3')", "click [3]", "```", "Action: ", "<action>", "</action>", ". "]
    ),
    max_size=8,
).map("".join)
HIDING_PLACES = [
    "<think>{}</think>",
    "{}</think>",
    'The page says "x{}x".',
    "The page says “{}”.",
    'send_msg_to_user("""{}""")',
    'send_msg_to_user("{}',
    "send_msg_to_user('x{}",
    "send_msg_to_user(f'{}')",
    "I will send_msg_to_user('x{}')",
    "stop [{}",
    '{{"thought": "{}"}}',
    '{{"thought": "{}',
]


@pytest.mark.parametrize("place", HIDING_PLACES)
@settings(seeded, max_examples=100)
@given(hidden=prose, dialect=st.sampled_from(DIALECTS), max_actions=st.sampled_from([1, 9]))
def test_reasoning_and_quoted_text_never_run(read, place, hidden, dialect, max_actions):
    assert all(act.verb != Verb.CLICK for act in read(place.format(hidden), dialect, max_actions))


@pytest.mark.skipif(not JIT, reason="times compiled code")
@pytest.mark.parametrize("dialect", ["auto", "webarena"])
def test_cost_is_linear_whatever_repeats(dialect):
    draw, parser = random.Random(3), Parser(dialect)
    parser.parse([""])
    units = FRAGMENTS + ["".join(draw.choices(FRAGMENTS, k=3)) for _ in range(100)]
    for unit in [
        *units,
        "x(y #",
        "a click [ </think>",
        "click(y #",
        '{"a":',
        "<a",
        "f(“",
        "<function=a>",
    ]:
        reply = unit * (200_000 // len(unit.encode()))
        started = time.process_time()
        parser.parse([reply])
        assert time.process_time() - started < 0.2, unit


class Column:
    def __init__(self, arrow):
        self.arrow = arrow


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string()])
@pytest.mark.parametrize("copies", [1, 300])
def test_arrow_replies_are_read_as_strings_are(kind, copies):
    replies = ["skipped", "click('12')", "", "fill('1', 'é')", "a\0b"] * copies
    parser, column = Parser(), pa.array(replies, kind)[1:]
    expected = each(parser.parse(replies[1:]))
    for given_as in (column, Column(column), pa.chunked_array([column[:2], column[2:]])):
        assert each(parser.parse(given_as)) == expected


def test_arrow_nulls_and_broken_utf8_fail_alone():
    broken = pa.array([b"click('12')", b"fill('1', '\xff')"]).view(pa.string())
    for column in (pa.array(["click('12')", None]), broken):
        good, (bad,) = each(Parser().parse(column))
        assert good == [CLICK] and bad.verb == Verb.REFUSED


def test_an_empty_batch_has_no_actions():
    for replies in ([], (), pa.array([], pa.string())):
        assert Parser().parse(replies).starts.tolist() == [0]


def test_results_outlive_later_calls_from_any_thread():
    parser = pickle.loads(pickle.dumps(Parser()))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda n: parser.parse([f"fill('{n}', 'x{n}')"] * 3), range(500)))
    for n, parsed in enumerate(results):
        assert each(parsed) == [[Act(Verb.FILL, Target.ID, n, text=f"x{n}")]] * 3


def test_misuse_raises():
    with pytest.raises(ValueError, match="browsergym"):
        Parser("selenium")
    with pytest.raises(ValueError, match="max_actions"):
        Parser("auto", 0)
    with pytest.raises(TypeError, match="sequence"):
        Parser().parse("click('12')")
