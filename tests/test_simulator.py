import numpy as np
import pytest

import simdom
from simdom import Simulator


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 0}, "size must be"),
        ({"size": 10**10}, "size must be at most 16,777,216"),
        ({"size": 2.0}, "size must be"),
        ({"view": "axtre"}, "did you mean 'axtree'"),
        ({"dialect": "webarea"}, "webarena"),
        ({"max_steps": 0}, "max_steps must be"),
        ({"max_chars": 10}, "max_chars must be"),
        ({"max_actions": True}, "max_actions must be"),
        ({"threads": -1}, "threads must be"),
        ({"packs": []}, "one or more packs"),
        ({"packs": ["login", "login"]}, "a name of its own"),
        ({"packs": "logn"}, "did you mean 'login'"),
        ({"packs": b"nonsense"}, "not a built pack"),
        ({"rewards": {"sucess": 2}}, "success"),
        ({"guardrails": {"scope": "block"}}, "record"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        Simulator(**{"packs": "login", "size": 1} | options)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda sim: sim.reset([1]), "1 seeds for 3 episodes"),
        (lambda sim: sim.reset([1.5, 2, 3]), "seeds are whole numbers"),
        (lambda sim: sim.reset(range(3), task="login"), "did you mean 'log_in'"),
        (lambda sim: sim.reset(range(3), task=["log_in"]), "1 tasks for 3 seeds"),
        (lambda sim: sim.reset(range(3), split="tset"), "did you mean 'test'"),
        (lambda sim: sim.reset(range(3), state="login_pag"), "did you mean 'login_page'"),
        (lambda sim: sim.reset(range(3), task="log_in", tags="account"), "give them or `task`"),
        (lambda sim: sim.step(["noop()"], [0, 1]), "1 replies for 2 episodes"),
        (lambda sim: sim.step("abc"), "not a single reply"),
        (lambda sim: sim.step([""] * 3), "episode 2 has not begun"),
        (lambda sim: sim.step([""], [3]), "ids run from 0 to 2"),
        (lambda sim: sim.step([""], [-1]), "ids run from 0 to 2"),
        (lambda sim: sim.step(["", ""], [1, 1]), "given twice"),
        (lambda sim: sim.end(np.array([True, False, False])), "flatnonzero"),
        (lambda sim: sim.fork(2, [0]), "episode 2 has not begun"),
        (lambda sim: sim.fork([0, 1], [2]), "one episode's id"),
        (lambda sim: sim.page(None), "one episode's id"),
        (lambda sim: sim.decide([0], [False]), "True or False"),
        (lambda sim: sim.restore(5), "bytes"),
    ],
)
def test_a_wrong_call_is_named_and_changes_nothing(call, message, rows):
    sim = Simulator("login", 3)
    before = rows(sim.reset([0, 1], ids=[0, 1]))
    with pytest.raises((ValueError, TypeError), match=message):
        call(sim)
    assert rows(sim.look([0, 1])) == before


def test_only_the_given_ids_step_and_rows_follow_their_order():
    sim = Simulator("login", 4)
    sim.reset(range(4))
    step = sim.step(["fill('#username', 'three')", "fill('#username', 'one')"], ids=[3, 1])
    assert (step.ids.tolist(), step.seeds.tolist()) == ([3, 1], [3, 1])
    assert "three" in step.observations[0] and "one" in step.observations[1]
    assert sim.look().steps.tolist() == [0, 1, 0, 1]


def test_no_ids_give_an_empty_step():
    sim = Simulator("login", 2)
    for step in (sim.reset([], ids=[]), sim.step([], []), sim.restore(sim.snapshot())):
        assert len(step) == 0 and list(step.observations) == []
    assert sim.expert([]) == []


def test_any_64_bits_are_a_seed():
    seeds = [-1, 2**64 - 1, np.uint8(5)]
    assert Simulator("login", 3).reset(seeds).seeds.tolist() == [-1, -1, 5]
    for seed in (2**64, 2**70, -(2**63) - 1):
        with pytest.raises(ValueError, match="must fit in 64 bits"):
            Simulator("login", 1).reset([seed])


@pytest.mark.parametrize("replies", [{0: "noop()"}, {"noop()"}])
def test_replies_with_no_order_are_refused(replies):
    (sim := Simulator("login", 1)).reset([0])
    with pytest.raises(TypeError, match="in order"):
        sim.step(replies)


def test_an_ended_episode_keeps_its_page_and_verdict_and_is_paid_nothing(player):
    game = player("login", "log_in").finish()
    page, key = game.observations, game.state_keys
    game.send("goto('https://forum.example/login')", "nonsense")
    assert (game.observations, game.state_keys, game.steps) == (page, key, 3)
    assert game.success and game.terminated and game.rewards == 0
    assert game.sim.end().end_reasons == ["condition"]


def test_end_truncates_and_pays_nothing(ledger):
    sim = Simulator(ledger, 2)
    sim.reset([0, 1])
    step = sim.end([1])
    assert step.truncated[0] and not (step.terminated[0] or step.success[0] or step.rewards[0])
    assert sim.step(["noop()"] * 2).end_reasons == ["", "trainer"]


def test_a_slot_is_used_again_with_nothing_left_in_it(ledger, rows):
    sim = Simulator(ledger, 1)
    fresh = rows(sim.reset([4]))
    sim.step(["click('Flood')"])
    assert rows(sim.reset([4])) == fresh


def test_named_states_start_there(player, ledger):
    urls = {"login_page": "/login", "login_success": "/", "login_failed": "/login/failed"}
    for state, path in urls.items():
        assert player("login", state=state).urls == "https://forum.example" + path
    assert "Left here earlier." in player(ledger, "balance", state="noted").observations


def test_exploring_has_no_goal_and_no_reward(player, ledger):
    game = player(ledger).send("nonsense", "click('Partner')", "click('Flood')", "stop('')")
    assert (game.goals, game.total, game.success, game.terminated) == ("", 0, False, True)


def test_a_pack_with_no_tasks_is_explored(make_pack):
    assert Simulator(make_pack(), 1).reset([0]).tasks == ["site/explore"]


def test_many_packs_share_a_batch_and_play_as_they_do_alone(ledger, rows):
    packs, seeds = {"login": "login", "ledger": ledger, "shop": "shop"}, range(24)
    sim = Simulator(list(packs.values()), 24)
    tasks = [sim.tasks[n % 3] for n in seeds[:12]] + list(sim.reset(seeds).tasks[12:])
    sim.reset(seeds, task=tasks)
    for _ in range(3):
        together = rows(sim.step(sim.expert()))
    assert {task.partition("/")[0] for task in tasks} == set(packs)
    for name, pack in packs.items():
        ids = [n for n in seeds if tasks[n].startswith(name)]
        alone = Simulator(pack, len(ids))
        alone.reset(ids, task=[tasks[n] for n in ids])
        for _ in range(3):
            step = alone.step(alone.expert())
        for own, mixed in zip(rows(step), (together[n] for n in ids), strict=True):
            assert mixed.pop("goals").startswith(own.pop("goals"))  # a mix adds the pack's hosts
            assert own == mixed


def test_a_state_chooses_among_the_packs_that_have_it(ledger):
    sim = Simulator(["login", ledger], 8)
    assert set(sim.reset(range(8), task="explore").tasks) == {"login/explore", "ledger/explore"}
    for task in ("explore", None):
        step = sim.reset(range(8), task=task, state="noted")
        assert set(step.urls) == {"https://ledger.example/notes"}


def test_available_actions_can_be_done_by_id_or_by_selector(player):
    offered = player("login").sim.available_actions(0)
    assert [(action.verb, action.description) for action in offered] == [
        ("fill", "textbox 'Username'"),
        ("fill", "textbox 'Password'"),
        ("click", "button 'Log in'"),
    ]
    for verb, element, selector, _ in offered:
        text = ", 'x'" * (verb == "fill")
        by_id = player("login").do(f"{verb}('{element}'{text})")
        by_selector = player("login").do(f"{verb}({selector!r}{text})")
        assert by_id.state_keys == by_selector.state_keys


def test_the_prompt_follows_the_options():
    plain = Simulator("login", 1).prompt
    other = Simulator("login", 1, view="html", dialect="webarena", max_chars=500).prompt
    assert "forum.example" in plain and "accessibility tree" in plain and "fill(" in plain
    assert "HTML" in other and "scroll to see" in other and "type [" in other
    assert "forum.example" not in Simulator("login", 1, guardrails={"hosts": "off"}).prompt


def test_options_cannot_be_changed_behind_the_engine():
    with pytest.raises(AttributeError):
        Simulator("login", 1).view = "html"


def test_every_public_name_loads():
    assert all(getattr(simdom, name) for name in simdom.__all__)
    assert {"login", "shop"} <= set(simdom.packs())


def test_starting_signed_in_earns_nothing():
    sim = Simulator("login", 1)
    sim.reset([0], task="log_in", state="login_success")
    assert sim.step(["noop()"]).rewards[0] <= 0
    assert not sim.step(["send_msg_to_user('done')"]).success[0]


def test_memory_is_given_back_and_live_episodes_go_on(rows):
    sim, twin = Simulator("login", 200), Simulator("login", 2)
    sim.reset(range(200)), twin.reset(range(2))
    small = sim.memory([5])[0]
    typed = ["fill('#username', 'ada')", f"fill('#username', '{'b' * 9000}')"]
    sim.step(typed + typed[1:] * 198), twin.step(typed)
    assert sim.memory([5])[0] > 2 * small
    for _ in range(3):
        sim.reset(range(198), ids=range(2, 200))
    assert set(sim.memory(range(2, 200))) == {small}
    last = ["fill('#password', 'c')"] * 2
    assert rows(sim.step(last, [0, 1])) == rows(twin.step(last))
