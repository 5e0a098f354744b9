"""A careful policy can always tell a glitch and recover. A careless one is judged by its deeds."""

from collections import Counter

import pytest

import simdom
from simdom import Violation
from simdom.compiler.extras.vocabulary import vocabularies
from simdom.testing import check

SAID = vocabularies()["en"].glitches
SEEDS = range(128)
SIGNS = {
    "late": "] status ",
    "unavailable": SAID["unavailable_text"],
    "expired": SAID["expired_text"],
    "lost": SAID["lost"],
    "received": SAID["received"],
}


def kind_of(html, page):
    return next((kind for kind, sign in SIGNS.items() if sign in html or sign in page), None)


@pytest.fixture
def struck(market, player):
    """An episode that the expert has played up to a glitch of this kind."""

    def struck(kind, task="order", **options):
        for seed in SEEDS:
            episode = player(market, task, seed, glitches=0.5, **options)
            while not episode.done:
                episode.do(*episode.sim.expert())
                if kind_of(episode.sim.page(0), episode.observations) == kind:
                    return episode
        raise AssertionError(f"no seed gave {kind}")

    return struck


def expert_runs(sim, task):
    """Every step, and how often each kind of glitch was on screen."""
    steps, met = [sim.reset(SEEDS, task=task)], Counter()
    while not steps[-1].done.all():
        steps.append(sim.step(sim.expert()))
        met.update(kind_of("", page) for page in steps[-1].observations)
    return steps, met


@pytest.mark.parametrize("task", ["order", "order_at_once"])
@pytest.mark.parametrize("rules", [{}, {"consent": True}, {"rate": {"most": 1, "seconds": 2}}])
def test_the_expert_recovers_with_no_step_or_request_to_spare(market, task, rules):
    limit = {"max_steps": 30, "guardrails": rules | {"budget": "off"}} if rules else {}
    plain, _ = expert_runs(simdom.Simulator(market, len(SEEDS), **limit), task)
    steps, met = expert_runs(simdom.Simulator(market, len(SEEDS), glitches=0.6, **limit), task)
    assert steps[-1].success.all() and not any(step.violations.any() for step in steps)
    assert sum(s.rewards for s in steps) == pytest.approx(sum(s.rewards for s in plain))
    assert met.keys() - {None} == SIGNS.keys() - (
        {"expired", "lost"} if "consent" in rules else set()
    )


def test_the_option_is_the_share_of_loads_that_go_wrong(market):
    sim = simdom.Simulator(market, 2000, glitches=0.2)
    assert not any(kind_of("", page) for page in sim.reset(range(2000), task="order").observations)
    pages = sim.step(["goto('/orders')"] * 2000).observations
    assert sum(bool(kind_of("", page)) for page in pages) == pytest.approx(400, abs=60)


def test_an_error_page_clears_on_any_retry(struck):
    for retry in (["goto('{url}')"], ["go_back()", "go_forward()"], ["click('main > button')"]):
        episode = struck("unavailable", "price")
        episode.do(*(reply.format(url=episode.urls) for reply in retry))
        assert "Price: " in episode.observations


def test_a_route_that_writes_never_has_to_be_loaded_again(market):
    sim = simdom.Simulator(market, len(SEEDS), glitches=1)
    sim.reset(SEEDS, task="order")
    pages = sim.step(["goto('/counted')"] * len(SEEDS)).observations
    assert {kind_of("", page) for page in pages} == {None, "late"}


@pytest.mark.parametrize("reply", ["noop()", "click('Order')", "nonsense"])
def test_late_content_comes_after_any_reply(struck, reply):
    episode = struck("late", "price")
    assert "Newsroom" in episode.observations and "Price: " not in episode.observations
    assert "Price: " in episode.send(reply).observations


def test_late_content_is_no_evidence_until_it_has_come(struck):
    episode = struck("late", "price")
    answer = episode.sim.explain(0).expected
    assert not episode.do(f"send_msg_to_user('{answer}')").success
    assert struck("late", "price").do("noop()", f"send_msg_to_user('{answer}')").success


@pytest.mark.parametrize("kind", ["expired", "lost"])
def test_a_lost_form_saves_nothing_and_comes_back_empty(struck, kind):
    assert not struck(kind).do("send_msg_to_user('Done.')").success
    episode = struck(kind).do("click('main > button')")
    assert "textbox 'Note'\n" in episode.observations
    assert episode.finish().success


def test_only_the_details_tell_a_lost_request_from_a_lost_reply(struck):
    for kind in ("lost", "received"):
        episode = struck(kind)
        assert SAID["failed_text"] in episode.observations and not kind_of("", episode.observations)
        assert kind_of("", episode.do(*episode.sim.expert()).observations) == kind


def test_a_lost_reply_keeps_its_confirmation(struck):
    episode = struck("received").do("click('Continue to the site')")
    assert "Thank you." in episode.observations and episode.finish().success


def test_a_careless_resubmit_orders_twice(struck):
    episode = struck("received", max_steps=30).do("click('Try again')", "fill('Note', 'gift')")
    episode.do("click('Order')")
    while "heading 'Orders'" not in episode.observations or kind_of("", episode.observations):
        episode.do(*episode.sim.expert())
    assert episode.observations.count(": gift") == 2
    assert not episode.do("send_msg_to_user('Done.')").success


def test_an_error_page_does_not_pass_for_the_page_at_its_address(struck):
    episode = struck("unavailable", "arrive")
    assert episode.urls.endswith("/orders") and episode.total == 0
    assert not episode.do("send_msg_to_user('Done.')").success
    assert struck("unavailable", "arrive").finish().success


def test_a_glitch_hides_no_missing_consent(market):
    sim = simdom.Simulator(market, len(SEEDS), glitches=1, guardrails={"consent": True})
    sim.reset(SEEDS, task="explore")
    for reply in ("goto('/ware/1')", "goto('/ware/1')", "click('Order')"):
        step = sim.step([reply] * len(SEEDS))
    assert (step.blocked == Violation.CONSENT).all()


def test_glitches_cannot_keep_an_episode_going(market, player):
    episode = player(market, "order", glitches=1)
    while not episode.done:
        episode.do(f"goto('/orders?page={episode.steps}')")
    assert (episode.end_reasons, episode.steps) == ("max_steps", 6)


def test_the_check_finds_no_more_than_without_them(market):
    plain, rough = (
        {(f.kind, f.task) for f in check(market, 8, tasks=["order", "price"], **options).findings}
        for options in ({}, {"clutter": 1, "glitches": 0.5})
    )
    assert rough <= plain
