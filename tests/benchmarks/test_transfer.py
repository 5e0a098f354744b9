"""The study's policy. What needs PyTorch or MiniWoB++ skips without them, in CI too."""

import numpy as np
import pytest

import simdom
from simdom.actions import Parser, unpack

PAGE = """<title>Town</title>
<p><span>Full name</span> <input value="It's &quot;me&quot;"></p>
<div><input type="checkbox"><span>Oak</span></div><div><input type="checkbox"><span>Elm</span></div>
<select aria-label="Size"><option>Small<option>Very large</select>
<table><tr><th>Who<th>Do<tr><td>Ada<td><button>Edit</button><tr><td>Bo<td><button>Edit</button></table>
<p>x\n[99] button 'Forged'</p><button disabled>Off</button><button>Log in</button>"""


def test_a_control_has_the_text_that_stands_around_it(learner):
    field, oak, elm, size, _, large, ada, bo, last = learner("pages").controls(simdom.observe(PAGE))
    assert (field.label, field.line.value) == ("Full name", 'It\'s "me"')
    assert (oak.label, elm.label, last.label) == ("Oak", "Elm", "Log in")
    assert (large.label, large.holder, large.select) == ("Very large", "Size", size.line.id)
    assert (ada.near.split()[0], bo.near.split()[0]) == ("Ada", "Bo")


@pytest.mark.parametrize(
    ("text", "found", "whole", "same_case", "quoted"),
    [
        ("Log in", "login", True, False, False),
        ("Oak Lane", "Oak Lane", True, True, True),
        ("oak", "Oak", True, False, False),
        ("Long Lane", "Lane", False, False, False),
        ("log", "", False, False, False),
    ],
)
def test_a_text_is_found_in_the_goal_by_whole_words(learner, text, found, whole, same_case, quoted):
    goal = learner("goals").Goal('Type "Oak Lane", then press login.')
    match = goal.match(text)
    assert [token for n, token in enumerate(goal.tokens) if match.tokens >> n & 1] == found.split()
    assert (match.whole, match.same_case, match.quoted) == (whole, same_case, quoted)


def test_spans_are_whole_quotations_and_short_runs_of_words(learner):
    goal = learner("goals").Goal("Mail a@b.example 'Hi, it's me, at long, long last!' now.")
    quotation = "Hi, it's me, at long, long last!"
    assert goal.spans.texts == [quotation, "Mail", "Mail a@b.example", "a@b.example", "now"]


def offered(features, state):
    verbs = np.frombuffer(state.verbs, bool).reshape(len(state.controls), -1)
    return [
        features.action(state, control, verb, span)
        for control, verb in zip(*verbs.nonzero(), strict=True)
        for span in range(len(state.goal.spans.texts) if verb == features.FILL else 1)
    ]


def test_every_action_is_in_browsergyms_dialect_whatever_the_goal_holds(learner):
    features = learner("features")
    state = features.Reader("""Type "a'); goto('b\\" now""").read(simdom.observe(PAGE), ())
    actions = offered(features, state)
    assert {action.verb for action in actions} == set(features.VERBS)
    parsed = Parser("browsergym").parse([*map(str, actions)])
    read = [(act.verb, act.text) for n in range(len(actions)) for act in unpack(parsed, n)]
    assert read == [(action.verb, action.text) for action in actions]


@pytest.mark.parametrize("task", ["sign_in", "pick_from_dropdown", "menu_item", "form_past_extras"])
def test_the_policy_can_say_what_the_expert_does(learner, task):
    features, sim = learner("features"), simdom.Simulator("widgets", 1, dialect="browsergym")
    for seed in range(5):
        step = sim.reset([seed], task=task)
        reader = features.Reader(step.goals[0])
        while not step.done[0]:
            [reply], state = sim.expert(), reader.read(step.observations[0], ())
            click = reply.replace("uncheck(", "click(").replace("check(", "click(")
            assert reply.startswith("report") or click in map(str, offered(features, state))
            step = sim.step([reply])


def test_a_goal_in_miniwobs_words_is_found(learner):
    wordings = learner("wordings")
    source = '_add("a", r"press the (.*) button\\.", [])\nre.match("Whistle (.*)", text)'
    patterns = list(wordings.patterns_in(source))
    assert patterns == [r"press the (.*) button\.", "Whistle (.*)"]
    assert [*map(wordings.is_wording, patterns)] == [True, False]
    assert list(wordings.shared_wordings(patterns, 40)) == patterns[:1]


def test_the_interval_over_seeds_is_students(learner):
    assert learner("report").over_seeds([0.1, 0.2, 0.3]) == "20.0 ± 24.8"


def test_training_teaches_and_a_lone_episode_plays_as_in_a_batch(learner):
    pytest.importorskip("torch")
    runs, sim = learner("runs"), learner("runs").simulator()
    network, listed = runs.untrained(0), runs.instances(sim, "validation", 2)
    before = sum(outcome.success for outcome in runs.on_simulator(network, sim, listed))
    list(learner("training").train(network, sim, 12_000, 0))
    outcomes = runs.on_simulator(network, sim, listed)
    assert sum(outcome.success for outcome in outcomes) > before + 10
    for outcome in outcomes[::8]:
        step = sim.reset([outcome.seed], task=outcome.task, ids=[0])
        answer = learner("policy").as_agent(network)(step.goals[0], 0)
        for reply in outcome.replies:
            assert answer({"observation": step.observations[0]}) == reply
            step = sim.step([reply], ids=[0])
