"""What is written parses back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom.actions import DIALECTS, Act, pack, unpack, write
from simdom.engine.verbs import Target, Verb

seeded = settings(max_examples=400, derandomize=True, deadline=None, database=None)

PIECES = [*"[]01 \n\r'\"\\`a", "```", "] [1", "N/A", "</action>", "</think>", "click [3]", "\x1f"]
texts = st.lists(st.sampled_from(PIECES), max_size=5).map("".join) | st.text(
    st.characters(codec="utf-8", min_codepoint=1)
)
ON_ELEMENT = {
    Verb.CLICK, Verb.DBLCLICK, Verb.HOVER, Verb.FOCUS, Verb.CLEAR, Verb.FILL, Verb.TYPE, Verb.CHECK,
    Verb.UNCHECK, Verb.SELECT_OPTION, Verb.DRAG_AND_DROP, Verb.UPLOAD_FILE, Verb.EXTRACT,
}  # fmt: skip
WITH_TEXT = {
    Verb.FILL, Verb.TYPE, Verb.SELECT_OPTION, Verb.PRESS, Verb.UPLOAD_FILE, Verb.GOTO, Verb.SEARCH,
    Verb.STOP, Verb.INFEASIBLE,
}  # fmt: skip
NUMBERS = {
    Verb.TYPE: (0, 1),
    Verb.SCROLL: (-1, 1),
    Verb.TAB_FOCUS: (0, 20),
    Verb.DRAG_AND_DROP: (0, 9999),
}
VERBS = sorted(
    {*ON_ELEMENT, *WITH_TEXT, *NUMBERS}
    | {Verb.NOOP, Verb.GO_BACK, Verb.GO_FORWARD, Verb.NEW_TAB, Verb.TAB_CLOSE}
)


@st.composite
def acts(draw):
    verb, target = draw(st.sampled_from(VERBS)), Target.NONE
    if verb in ON_ELEMENT or (verb == Verb.PRESS and draw(st.booleans())):
        target = draw(st.just(Target.ID) | st.sampled_from(list(Target)[1:]))
    return Act(
        verb,
        target,
        draw(st.integers(0, 10**6)) if target == Target.ID else 0,
        draw(texts) + "x" if target > Target.ID else "",
        draw(texts) if verb in WITH_TEXT else "",
        draw(st.integers(*NUMBERS.get(verb, (0, 0)))),
    )


@pytest.mark.parametrize("dialect", DIALECTS)
@seeded
@given(act=acts())
def test_a_written_action_parses_back(read, dialect, act):
    try:
        reply = write(act, dialect)
    except ValueError:
        assert dialect not in ("auto", "json")
        return
    if dialect == "webarena" and act.verb == Verb.INFEASIBLE:
        act = Act(Verb.INFEASIBLE, text="N/A")
    assert read(reply, dialect) == [act]


@pytest.mark.parametrize(
    ("act", "dialect", "reply"),
    [
        (Act(Verb.FILL, Target.ID, 5, text="it's"), "browsergym", "fill('5', \"it's\")"),
        (Act(Verb.TYPE, Target.ID, 5, text="1"), "webarena", "```type [5] [1] [0]```"),
        (Act(Verb.STOP), "webarena", "```stop []```"),
        (Act(Verb.CLICK, Target.TEXT, label="Buy Now"), "webshop", "click[Buy Now]"),
        (Act(Verb.CLICK, Target.SELECTOR, label="#a"), "auto", "click(element_selector='#a')"),
        (Act(Verb.GOTO, text="/é"), "json", '{"action_type": "goto", "value": "/é"}'),
    ],
)
def test_spellings(act, dialect, reply):
    assert write(act, dialect) == reply


@pytest.mark.parametrize(
    ("act", "dialect"),
    [
        (Act(Verb.STOP, text="one\ntwo"), "webarena"),
        (Act(Verb.STOP, text="N/A"), "webarena"),
        (Act(Verb.FILL, Target.ID, 5, text="a"), "webarena"),
        (Act(Verb.EXTRACT, Target.ID, 5), "browsergym"),
        (Act(Verb.CLICK, Target.ANY, label="Log in"), "browsergym"),
        (Act(Verb.CLICK, Target.ID, 5), "webshop"),
        (Act(Verb.CLICK, Target.ANY, label="12"), "auto"),
        (Act(Verb.CLICK), "auto"),
        (Act(Verb.STOP, text="\0"), "json"),
        (Act(Verb.REFUSED, text="No."), "auto"),
        (Act(Verb.NOOP), "klingon"),
    ],
)
def test_what_a_dialect_cannot_say_raises(act, dialect):
    with pytest.raises(ValueError, match=dialect):
        write(act, dialect)


@settings(seeded, max_examples=50)
@given(st.lists(st.lists(acts(), min_size=1, max_size=3), max_size=4))
def test_packed_actions_unpack(groups):
    parsed = pack(groups)
    assert [unpack(parsed, index) for index in range(len(groups))] == groups


def test_an_action_prints_as_a_reply():
    assert str(Act(Verb.CLICK, Target.ID, 12)) == "click('12')"
    assert str(Act(Verb.REFUSED, text="No.")) == "refused('No.')"
