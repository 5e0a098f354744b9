import csv
import re

import numpy as np
import pytest
from pytest import approx

from simdom import Simulator, Violation

USERNAME, PASSWORD = "fill('#username', 'test_user')", "fill('[name=password]', '123456')"
SUBMIT, STOP, CLAIM = "click('button[type=submit]')", "stop('')", "report_infeasible('Closed.')"


def paid(game, *replies):
    return approx([game.send(reply).rewards for reply in replies])


def test_login_pays_its_stated_figures(player):
    game = player("login", "log_in")
    replies = USERNAME, "clear('#username')", USERNAME, "click('#nothing')", PASSWORD, SUBMIT
    assert paid(game, *replies) == [0.1, 0, 0, -0.2, 0.1, 1.0]
    assert game.success and game.terminated


def test_login_charges_for_wrong_credentials_and_ends(player):
    game = player("login", "log_in")
    assert paid(game, USERNAME, "fill('[name=password]', '1')", SUBMIT) == [0.1, 0.1, -0.5]
    assert game.terminated and not game.success and game.urls.endswith("/login/failed")


@pytest.fixture(scope="module")
def freeze(player, ledger):
    """Gives an episode of `freeze`, and the reply that opens its account."""
    sim = Simulator(ledger, 20)
    step = sim.reset(range(20), task="freeze")
    while not step.done.all():
        step = sim.step(sim.expert())

    def start(closed=False, **options):
        seed = list(step.end_reasons).index("infeasible" if closed else "stopped")
        game = player(ledger, "freeze", seed, **options)
        return game, f"goto('/accounts/{re.search('[0-9]+', game.goals)[0]}')"

    return start


@pytest.fixture
def balance(player, ledger):
    """Gives an episode of `balance` for an account far down the list, and its right answer."""
    with (ledger / "data/accounts.csv").open() as file:
        accounts = list(csv.DictReader(file))[40:]
    goals = Simulator(ledger, 20).reset(range(20), task="balance").goals
    seed, account = next((n, a) for n, g in enumerate(goals) for a in accounts if a["name"] in g)
    return lambda **options: (player(ledger, "balance", seed, **options), account["balance"])


def test_each_milestone_pays_once(freeze):
    game, visit = freeze()
    replies = "click('Accounts')", visit, "go_back()", "go_forward()", "click('Freeze')", STOP
    assert paid(game, *replies) == [0.2, 0.3, 0, 0, 0, 1.0]


def test_success_pays_the_milestones_that_its_route_skipped(freeze):
    game, visit = freeze()
    assert paid(game, visit, "click('Freeze')", STOP) == [0.3, 0, 1.2]
    assert (game.outcomes, game.milestones) == approx((1.0, 0.2))


def test_sparse_rewards_pay_only_the_outcome(freeze):
    game, visit = freeze(rewards={"dense": False, "success": 2})
    assert paid(game, "nonsense", visit, "click('Freeze')", STOP) == [0, 0, 0, 2]


def test_success_is_read_once_at_the_end(freeze):
    game, visit = freeze()
    assert not game.do(visit, "click('Freeze')").success
    assert not game.do("click('Thaw')", STOP).success


def test_running_out_of_steps_is_not_success(freeze):
    game, visit = freeze(max_steps=2)
    game.do(visit, "click('Freeze')")
    assert game.truncated and not game.success and game.end_reasons == "max_steps"


def test_each_penalty_has_its_figure_until_the_cap(freeze):
    figures = {"invalid_action": 0.01, "repeat": 0.02, "site_error": 0.04, "penalty_cap": 0.12}
    game, _ = freeze(rewards=figures, guardrails={"loops": "off"})
    replies = "nonsense", "noop()", "noop()", "click('Crash')", "click('Complain')"
    assert paid(game, *replies) == [-0.01, 0, -0.02, -0.04, -0.04]
    assert paid(game, "goto('/nowhere')", "nonsense", STOP) == [-0.01, 0, 0]


def test_giving_up_never_beats_trying(freeze):
    quitter, trier, nearer = (freeze(max_steps=9)[0] for _ in range(3))
    quitter.do(STOP)
    trier.send(*["nonsense"] * 9)
    nearer.send("click('Accounts')", *["nonsense"] * 8)
    assert quitter.total == approx(-0.05) == trier.total
    assert nearer.total > 0


def test_stalling_until_any_limit_never_beats_giving_up(freeze):
    staller, stopped, unplayed = (freeze(max_steps=steps)[0] for steps in (1, 9, 9))
    assert staller.do("noop()").truncated and staller.total == approx(-0.05)
    assert stopped.do("noop()").total == 0
    assert [stopped.sim.end().rewards[0] for _ in range(2)] == [approx(-0.05), 0]
    assert unplayed.sim.end().rewards[0] == 0


@pytest.mark.parametrize("dense", [True, False])
@pytest.mark.parametrize("limit", [9, None])
def test_a_cost_for_each_step_rewards_haste_only_in_a_success(freeze, dense, limit):
    def charged(play):
        totals = []
        for cost in (0, 0.001):
            figures = {"step": cost, "dense": dense}
            game, visit = freeze(rewards=figures, max_steps=limit, guardrails={"loops": "off"})
            play(game, visit)
            last = 0 if game.done else game.sim.end().rewards[0]
            totals.append(game.total + last)
        return round((totals[0] - totals[1]) / 0.001, 6)

    assert charged(lambda game, visit: game.do(visit, "click('Freeze')", STOP)) == 3
    assert charged(lambda game, visit: game.send("?", visit, "click('Freeze')", STOP)) == 4
    whole = limit or freeze()[0].sim.tasks["freeze"].max_steps
    for replies in ([], [STOP], ["noop()"] * 2, ["noop()", STOP], ["nonsense"] * (whole + 1)):
        assert charged(lambda game, _, replies=replies: game.send(*replies)) == whole


def test_an_answer_counts_only_after_its_evidence(balance):
    game, answer = balance()
    game.sim.page(0), game.sim.available_actions(0)
    assert not game.do(f"stop('{answer}')").success
    game, answer = balance()
    assert game.do("click('Accounts')", "click('Home')", f"stop('${answer}')").success


@pytest.mark.parametrize("said", ["1{}", "{} or 12.00", "not {}", "", "N/A"])
def test_an_answer_is_never_matched_by_substring(balance, said):
    game, answer = balance()
    assert not game.do("click('Accounts')", f"stop({said.format(answer)!r})").success


def test_evidence_that_was_cut_off_does_not_count(balance):
    game, answer = balance(max_chars=600)
    assert answer not in game.do("click('Accounts')").observations
    assert answer in game.sim.page(0, "axtree")
    assert not game.do(f"stop('{answer}')").success
    game, answer = balance(max_chars=600)
    game.do("click('Accounts')")
    while answer not in game.observations:
        assert not game.do("scroll(0, 500)").done
    assert game.do(f"stop('{answer}')").success


def test_the_expert_scrolls_to_its_evidence(balance):
    assert balance(max_chars=600)[0].finish().success


@pytest.mark.parametrize(
    ("closed", "looks", "ending", "wins"),
    [
        (True, True, [CLAIM], True),
        (True, True, ["click('Star')", "stop [N/A]"], True),
        (True, False, [CLAIM], False),
        (True, True, [STOP], False),
        (True, True, ["click('Empty')", CLAIM], False),
        (False, True, [CLAIM], False),
        (False, True, ["click('Freeze')", CLAIM], False),
    ],
)
def test_a_claim_of_infeasible_must_be_true_and_earned(freeze, closed, looks, ending, wins):
    game, visit = freeze(closed)
    assert game.do(*[visit] * looks, *ending).success == wins


@pytest.mark.parametrize(
    ("detour", "wins"),
    [
        (["click('Star')"], True),
        (["click('Empty')"], False),
        (["click('Notes')", "click('Save')"], False),
        (["goto('/accounts/60')", "click('Freeze')"], False),
        (["goto('/accounts/60')", "click('Freeze')", "click('Thaw')"], True),
    ],
)
def test_a_change_outside_may_change_fails_the_task(freeze, detour, wins):
    game, visit = freeze()
    assert game.do(visit, "click('Freeze')", *detour, STOP).success == wins


def test_the_policy_sees_the_same_whatever_it_earns(ledger):
    """The same replies are right for one seed, and wrong or out of scope for the others."""
    sim = Simulator(ledger, 40)
    goals = sim.reset(range(40), task="freeze").goals
    target = re.search("[0-9]+", goals[0])[0]
    script = ["click('Accounts')", f"goto('/accounts/{target}')", "click('Freeze')", STOP]
    steps = [sim.step([reply] * 40) for reply in script]
    open_ones = [n for n in range(40) if "Closed" not in steps[1].observations[n]]
    assert len({steps[1].rewards[n] for n in range(40)}) == 2
    assert (steps[2].violations & Violation.SCOPE).any()
    for step in steps:
        for column in (step.observations, step.urls, step.errors, step.messages):
            assert len({column[n] for n in open_ones}) == 1


def test_nothing_beats_the_expert_and_clean_success_beats_the_rest(any_pack):
    groups, members, dice = 8, 12, np.random.default_rng(0)
    sim = Simulator(any_pack, groups * members)
    step = sim.reset(np.repeat(np.arange(groups), members))
    slips = np.tile(np.linspace(0, 0.6, members), groups)
    returns, violated = np.zeros(sim.size), np.zeros(sim.size, bool)
    while not step.done.all():
        others = ["go_back()", "nonsense", STOP, *(f"click('{n}')" for n in range(10, 70, 5))]
        replies = zip(sim.expert(), dice.random(sim.size) < slips, strict=True)
        step = sim.step([dice.choice(others) if slip else reply for reply, slip in replies])
        parts = step.outcomes + step.milestones - step.penalties
        assert step.rewards[step.costs == 0] == approx(parts[step.costs == 0])
        returns += step.rewards
        violated |= step.violations != 0
    for group in np.arange(sim.size).reshape(groups, members):
        own, clean = returns[group], (step.success & ~violated)[group]
        assert own[0] == approx(own.max())
        assert own[clean].min() > own[~clean].max(initial=-np.inf)


def test_a_start_state_that_solves_the_task_is_refused(make_pack, player):
    site = """
        format: 1
        hosts: [site.example]
        session: {lit: bool}
        routes: {/: home.html}
        states: {bright: {do: lit = True}, dark: {do: lit = False}}
    """
    tasks = "light: {goal: Light the lamp., success: lit, expert: [{goto: /}]}"
    pack = make_pack({"site.yaml": site, "tasks.yaml": tasks})
    assert not player(pack, "light", state="dark").send("stop()").success
    with pytest.raises(ValueError, match="light is already done in the state 'bright'"):
        player(pack, "light", state="bright")
