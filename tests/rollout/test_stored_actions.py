import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom.actions import Act, Parser, unpack
from simdom.actions.action_table import FORMS, Slot
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Target, Verb
from simdom.rollout.stores.stored_actions import Speller, read_actions

TEXT = st.text("a1 '\"\\\n\x1f[]()é\u2028", max_size=6) | st.sampled_from(
    ["N/A", "a5", "h1", "007"]
)
NUMBER = st.integers(-2, 2) | st.integers(-(10**19), 10**19)
VALUES = {
    Slot.ELEMENT: TEXT | NUMBER,
    Slot.OTHER_ELEMENT: TEXT | NUMBER,
    Slot.TEXTS: TEXT | st.lists(TEXT, max_size=3),
    Slot.DIRECTION: st.sampled_from(["up", "down"]),
    Slot.ENTER: st.integers(0, 1),
    Slot.BUTTON: st.just("left"),
    Slot.MODIFIERS: st.just([]),
} | dict.fromkeys([Slot.TAB, Slot.DELTA_Y, Slot.UNUSED_NUMBER], NUMBER)


@st.composite
def replies(draw):
    form = draw(st.sampled_from(FORMS))
    values = [draw(VALUES.get(p.slot, TEXT)) for p in form.parameters]
    if form.origin in ("webarena", "webshop"):
        return form.name + "".join(f" [{value}]" for value in values)
    return f"{form.name}({', '.join(map(repr, values))})"


@settings(max_examples=500, deadline=None, derandomize=True)
@given(st.lists(replies(), min_size=1, max_size=2).map("\n".join))
def test_what_is_stored_for_a_reply_gives_its_actions_back(reply):
    (stored,) = Speller("auto", 2)([reply])
    assert read_actions(stored) == unpack(Parser("auto", 2).parse([reply]), 0)


@pytest.mark.parametrize(
    ("stored", "act"),
    [
        ("click('a5')", Act(Verb.CLICK, Target.ID, ElementId.read("a5"))),
        ("click('h1')", Act(Verb.CLICK, Target.ANY, label="h1")),
        ("click(element_text='12')", Act(Verb.CLICK, Target.TEXT, label="12")),
        ("fill(element_name='To', value='a')", Act(Verb.FILL, Target.NAME, label="To", text="a")),
        ("type('3', 'a', True)", Act(Verb.TYPE, Target.ID, 3, text="a", number=1)),
        ("select_option('3', ['a', 'b'])", Act(Verb.SELECT_OPTION, Target.ID, 3, text="a\x1fb")),
        ("scroll(0, -500)", Act(Verb.SCROLL, number=-1)),
        ("send_msg_to_user('N/A')", Act(Verb.STOP, text="N/A")),
        ("refused('click(1)')", Act(Verb.REFUSED, text="click(1)")),
        (
            "Act(verb=<Verb.TAB_FOCUS: 19>, target=<Target.NONE: 0>, element=0, label='', text='', "
            "number=-1)",
            Act(Verb.TAB_FOCUS, number=-1),
        ),
    ],
)
def test_the_first_releases_spellings_keep_their_meaning(stored, act):
    assert read_actions(stored) == [act]


@pytest.mark.parametrize(
    "stored",
    ["", "click", "click()", "click(x)", "fly()", "goto(5)", "goto('\\0')", f"tab_focus({2**63})"],
)
def test_what_no_release_stored_is_refused(stored):
    with pytest.raises(ValueError):
        read_actions(stored)
