"""A named dialect is true to its harness: in its tasks, its advice and its chat."""

import re

import pytest

from simdom import Simulator
from simdom.actions import DIALECTS, Parser, prompt, unpack
from simdom.actions.action_table import FORMS, own_forms
from simdom.engine.codes import Phrase, Refusal
from simdom.engine.verbs import Verb
from simdom.host import advice
from simdom.host.browser.typed_moments import EXAMPLES, keys_for, value_of

pytestmark = pytest.mark.filterwarnings("ignore:this dialect and view")

FILES = {
    "site.yaml": """
        format: 2
        hosts: [site.example]
        routes: {/: home.html, /inner: inner.html}
        session: {saved: text, knocked: bool}
    """,
    "pages/inner.html": '<title>Inner</title><button id="inner">Inner</button>',
    "pages/home.html": """
        <title>Home</title>
        <p s-for="n in range(30)">Paragraph number {{ n }}.</p>
        <form method="post">
          <textarea name="note" aria-label="Note">old</textarea>
          <input name="day" type="date" aria-label="Day" value="2020-01-02">
          <select name="size" aria-label="Size"><option>Small<option>Large</select>
          <button>Save</button>
        </form>
        <button id="door">Door</button><button>Twin</button><button>Twin</button>
        <iframe src="/inner"></iframe>
    """,
    "transitions.yaml": """
        - {submit: form, do: 'saved = f"{form.note}|{form.day}|{form.size}"'}
        - {dblclick: "#door", do: knocked = True}
        - {click: "#door", do: saved = "door"}
        - {click: "#inner", do: saved = "inner"}
    """,
    "tasks.yaml": r"""
        press: {goal: Press Door., success: saved == "door", ends_when: saved != "", expert: [{click: "#door"}]}
        line: {goal: Note., success: '"new|" in saved', expert: [{form: form, values: {note: '"new"'}}]}
        day: {goal: Day., success: '"2026-03-31" in saved', expert: [{form: form, values: {day: '"2026-03-31"'}}]}
        size: {goal: Size., success: '"Large" in saved', expert: [{form: form, values: {size: '"Large"'}}]}
        knock: {goal: Knock., success: knocked, expert: [{dblclick: "#door"}]}
        framed: {goal: Inner., success: saved == "inner", expert: [{click: "#inner"}]}
        lines: {goal: Two., success: '"b|" in saved', expert: [{form: form, values: {note: '"a\nb"'}}]}
        sometimes:
          goal: Note {word}.
          draw: {word: 'choice(["tea", "milk", "rice", "salt", "oats", "figs", "kale", "茶"])'}
          success: word in saved
          expert: [{form: form, values: {note: word}}]
        unwritten: {goal: Somehow., success: saved == "door"}
        ask: {goal: Ask., success: asked(), user: {says: Blue.}, expert: [{ask: Colour}]}
        title: {goal: What is the title?, answer: '"Which kettle should I buy?"', evidence: "True"}
    """,  # noqa: E501
}
KEPT = {
    "browsergym": "press line day size knock framed lines sometimes unwritten ask title",
    "webarena": "press line day size unwritten title",
    "webshop": "press",
}


@pytest.fixture(scope="module")
def pack(make_pack):
    return make_pack(FILES)


@pytest.fixture(scope="module")
def office(root):
    return root / "tests/guardrails/office"


def id_of(game, name):
    return re.search(rf"\[(\w+)\] \w+ '{name}'", game.sim.page(0, "axtree"))[1]


@pytest.mark.parametrize("max_chars", [None, 400])
@pytest.mark.parametrize("dialect", KEPT)
def test_only_what_can_be_solved_is_drawn(pack, dialect, max_chars):
    sim = Simulator(pack, 64, dialect=dialect, max_chars=max_chars)
    assert list(sim.tasks) == [f"site/{name}" for name in KEPT[dialect].split()]
    step = sim.reset(range(64), weights={"unwritten": 0})
    while not step.done.all():
        step = sim.step(sim.expert())
    assert {step.tasks[row] for row in (~step.success).nonzero()[0]} == set()


def test_what_is_left_out_is_told_and_refused(pack, office):
    with pytest.warns(UserWarning, match="left out: site/knock, site/framed"):
        sim = Simulator(pack, 1, dialect="webarena")
    assert "ask_user" in sim.tasks.left_out["site/ask"]
    for name in ("knock", "line+knock"):
        with pytest.raises(ValueError, match="site/knock is beyond its expert in the webarena"):
            sim.reset([0], task=name)
    sim = Simulator(office, 1, dialect="webarena", guardrails={"consent": True})
    with pytest.raises(ValueError, match="every task is left out"):
        sim.reset([0])
    assert "ask_user" not in sim.reset([0], task="explore").goals[0]


def test_consent_and_proposals_go_through_the_chat(office):
    sim = Simulator(office, 3, dialect="browsergym")
    step = sim.reset([0] * 3, task=["consent", "refusal", "phases"])
    assert not re.search(r"ask_user|propose\(", "".join(step.goals))
    while not step.done.all():
        step = sim.step(sim.expert())
        assert not step.violations.any()
    assert step.success.all()
    assert Simulator(office, 3, dialect="browsergym").restore(sim.snapshot()).success.all()


@pytest.mark.parametrize("task", ["ask", "title", "press"])
def test_a_question_goes_on_and_a_guess_ends_in_every_task(player, pack, task):
    game = player(pack, task, dialect="browsergym").do("send_msg_to_user('Which colour?')")
    assert not game.done and game.messages.startswith("The user says")
    assert game.do("send_msg_to_user('Is it blue?')").done
    assert player(pack, task).do("send_msg_to_user('Which colour?')").done


def test_a_question_is_one_in_a_batch_too():
    replies = ["send_msg_to_user('Which one?')", "send_msg_to_user('That one.')"] * 40
    verbs = Parser("browsergym").parse(replies).actions["verb"]
    assert verbs.tolist() == [Verb.ASK_USER, Verb.STOP] * 40


@pytest.mark.parametrize(
    ("dialect", "reply"),
    [
        ("browsergym", "check('5')"),
        ("browsergym", "uncheck('5')"),
        ("webarena", "click [a5]"),
        ("webarena", "type [5] [it’s] [0]"),
        ("webarena", "type [5] [a\tb] [0]"),
    ],
)
def test_what_the_harness_rejects_is_refused(dialect, reply):
    verbs = [unpack(Parser(name).parse([reply]), 0)[0].verb for name in (dialect, "auto")]
    assert verbs[0] == Verb.REFUSED != verbs[1]


def test_browsergym_teaches_its_default_actions_alone():
    assert not re.search("check|keyboard_press", prompt("browsergym"))


def test_webarena_types_as_keys_do(player, pack):
    game = player(pack, dialect="webarena")
    day = id_of(game, "Day")
    assert "such as 03/31/2026" in game.send(f"type [{day}] [2026-03-31] [0]").errors
    assert "value='2026-03-31'" in game.do(f"type [{day}] [03312026] [0]").observations
    assert "no key" in game.send("press [ctrl+a]").errors
    assert "Type it into" in game.send(f"click [{id_of(game, 'Large')}]").errors
    assert "value='Large'" in game.do(f"type [{id_of(game, 'Size')}] [Large]").observations


@pytest.mark.parametrize("kind", EXAMPLES)
def test_the_keys_for_a_value_give_it(kind):
    assert keys_for(value_of(kind, EXAMPLES[kind])) == EXAMPLES[kind]


def test_webshop_can_follow_its_notes_and_errors(player, pack):
    game = player(pack, dialect="webshop", max_chars=400)
    first = game.observations
    assert "scroll to" not in game.sim.prompt and "stop" not in game.sim.prompt
    below = game.do(re.search(r"click\[.*\]", first)[0]).observations
    assert game.do(re.search(r"click\[.*\]", below)[0]).observations == first != below
    for reply in ("click[Twin]", "click[Nothing like it]"):
        assert game.send(reply).errors and not re.search(r"\bid\b", game.errors)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_no_message_names_an_action_that_the_dialect_lacks(dialect):
    lacked = {form.name for form in FORMS if "_" in form.name}
    lacked -= {form.name for form in own_forms(dialect)}
    variants = {Refusal.MALFORMED: "file", Refusal.UNSUPPORTED: Verb.CLICK}
    for phrase in (*Refusal, *Phrase):
        if (dialect, phrase) != ("webshop", Refusal.MALFORMED):  # which only typing can meet
            words = advice.template(dialect, phrase, variants.get(phrase))
            assert lacked.isdisjoint(re.findall(r"\w+", words))
