"""What holds of every message."""

import datetime
import decimal
import random
import sys
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom.claims import Context, KnownValues, Stance, agrees, read, shown
from simdom.claims.language.spelling import key_of
from simdom.claims.language.vocabulary import vocabulary
from simdom.claims.reader import LONGEST_MESSAGE

NAMES = ["Ada Ash", "Ben Birch", "Ada", "SI-957", "徐振声", "Paris, France", "No"]
KNOWN = [KnownValues(NAMES)]
GOAL = 'How many more grams is the "Oak Lamp" than the cheapest of 3 in 2021? Do not buy it.'
KINDS = ["int", "float", "money", "date", "bool", "text"]
TYPES = ["", *KINDS, *[f"{container} {kind}" for container in ("list", "set") for kind in KINDS]]
PIECES = [
    *NAMES,
    *"0 1 7 12 2021 1,234.50 .5 1e999 e5 2e-999 9th 5kg 3/4 ٣ ²".split(),
    *"$€%+-=/×(),;:!?",
    *[
        "**",
        '"',
        "'",
        "|",
        ".",
        "\n",
        "\n- ",
        "\n| ",
        "。",
        "、",
        "\0",
        "\ud800",
        "İ",
        "ﬁ",
        "9" * 70,
    ],
    *["2026-03-02", "2026-02-31", "0000-01-01", "March 2", "May", "Oak Lamp", "I", "saved", "'s"],
]
SEEDED = settings(derandomize=True, database=None, deadline=None)


def passes(kind, value, message):
    context = Context("", kind)
    return agrees(read(message, context), context, value)


def jumbles(count, seed):
    """Signs, values and the reader's own vocabulary, in any order."""
    rng, phrases = random.Random(seed), sorted(vocabulary().cues)
    common = "not no is the and or but of to so than one none".split()
    for _ in range(count):
        pools = rng.choices([PIECES, phrases, common], [4, 2, 2], k=rng.randint(1, 10))
        yield rng.choice(["", " ", " "]).join(map(rng.choice, pools))


@SEEDED
@given(
    texts=st.lists(st.text("ab1 ,;.-&\n中é", min_size=1).filter(str.strip), min_size=1, max_size=4),
    number=st.integers(-(2**59), 2**59),
    fraction=st.floats(allow_nan=False, allow_infinity=False),
    day=st.dates(),
)
def test_a_value_is_right_as_the_expert_writes_it(texts, number, fraction, day):
    assert passes("text", texts[0], texts[0])
    assert passes("list text", texts, "; ".join(texts))
    assert passes("set text", texts, "; ".join(texts))
    assert passes("int", number, str(number)) and not passes("int", number + 1, f"{number:,}")
    assert passes("money", number, str(decimal.Decimal(number).scaleb(-2)))
    assert passes("float", fraction, str(fraction))
    assert passes("list int", [number, 3, number], f"{number}; 3; {number}")
    assert passes("date", day.toordinal(), day.isoformat())


@pytest.mark.parametrize("answer_type", TYPES)
def test_any_message_to_any_goal_gets_a_claim_and_a_reason(answer_type):
    goals = jumbles(300, f"goals {answer_type}")
    for number, (message, goal) in enumerate(zip(jumbles(300, answer_type), goals, strict=True)):
        context = Context([GOAL, goal][number % 2], answer_type, known=KNOWN * (number % 3 > 0))
        claim = read(message, context, declining=number % 10 == 0)
        assert claim.stance in Stance and claim.reason
        assert (claim.value is None) == (claim.stance != Stance.VALUE)
        assert isinstance(shown(claim, context), str)


@pytest.mark.parametrize(
    ("answer_type", "truths"),
    [
        ("int", [0, 1, 7, 12, 2021]),
        ("money", [0, 50, 100, 700, 123450]),
        ("bool", [0, 1]),
        ("date", [datetime.date(2026, 3, day).toordinal() for day in (2, 3)]),
        ("text", NAMES),
        ("set text", [[], NAMES[:1], NAMES[:2], NAMES[1:2], NAMES[2:4]]),
    ],
)
def test_no_message_agrees_with_two_truths(answer_type, truths):
    context, agreed = Context(GOAL, answer_type, known=KNOWN), 0
    for message in jumbles(1000, answer_type):
        claim = read(message, context)
        count = sum(agrees(claim, context, truth) for truth in truths)
        assert count <= 1, message
        agreed += count
    assert agreed


@pytest.mark.parametrize("known", [[], KNOWN])
def test_no_message_agrees_with_two_of_its_own_parts(known):
    context = Context(GOAL, "text", known=known)
    for message in [*jumbles(500, "parts"), "Bin D58", "It is Zed Quill.", "Answer: Old Oak 2"]:
        words, claim = message.split(), read(message, context)
        parts = [" ".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)]
        keys = {key_of(part.removeprefix("the ")) for part in parts if agrees(claim, context, part)}
        assert len(keys) <= 1, message


def test_a_verdict_does_not_depend_on_the_callers_decimal_context():
    with decimal.localcontext(prec=2, traps=[decimal.Inexact]):
        assert passes("money", 374012345, "It costs $3.74012345 million.")


def lines_run(message, context):
    """A measure of work that no load on the machine changes."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    read(message, context)
    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        read(message, context)
    finally:
        sys.settrace(previous)
    return count


@pytest.mark.parametrize(
    "piece",
    [
        "7, ",
        "7 ",
        "not ",
        "Ada Ash ",
        "Ada, ",
        "I saved it and ",
        "(",
        '"a" ',
        "- 7\n",
        "没有",
        "Xy ",
    ],
)
@pytest.mark.parametrize("answer_type", ["", "int", "text", "set text", "list int"])
def test_the_work_grows_no_faster_than_the_message(piece, answer_type):
    context = Context(GOAL, answer_type, known=KNOWN)
    short, long = (lines_run(piece * times, context) for times in (110, 330))
    assert long < 4 * short


def test_the_work_does_not_grow_with_the_column():
    def work(rows):
        known = [KnownValues(f"Ada {number}x" for number in range(10**5, 10**5 + rows))]
        return lines_run("It is Ada 100003x, I see.", Context("Who?", "text", known=known))

    assert work(20000) == work(20)


def test_an_overlong_message_is_unclear():
    assert read("5" + " ." * LONGEST_MESSAGE, Context("", "int")).stance == Stance.UNCLEAR
