"""Chromium shows the same clutter, and meets the same glitches."""

import simdom
from simdom.browser.compare import comparing
from simdom.browser.server import serving
from simdom.browser.visits import Visits

SIGNS = ("] status ", "usually brief", "was not saved", "Only its reply")


def seeds_that_show(pack, **options):
    """Few seeds on which the expert meets every kind."""
    sim, met = simdom.Simulator(pack, 64, **options), [set() for _ in range(64)]
    step = sim.reset(range(64), task="order")
    while not step.done.all():
        step = sim.step(sim.expert())
        for signs, page in zip(met, step.observations, strict=True):
            signs.update(sign for sign in SIGNS if sign in page)
    wanted = set(SIGNS)
    while wanted:
        seed = max(range(64), key=lambda seed: len(met[seed] & wanted))
        assert met[seed] & wanted
        wanted -= met[seed]
        yield seed


def test_the_expert_goes_the_same_way(market, browsergym):
    options = {"clutter": 1, "glitches": 1}
    with comparing(market, browsergym, **options) as comparison:
        for seed in seeds_that_show(market, **options):
            comparison.begin("order", seed)
            for _ in comparison.expert_run():
                pass
            assert comparison.step.success[0]


def test_late_content_comes_by_itself_where_nobody_counts_steps(market, tab):
    sim = simdom.Simulator(market, 16, glitches=1)
    sim.reset(range(16), task="order")
    pages = sim.step(["goto('/ware/1')"] * 16).observations
    seed = next(seed for seed, page in enumerate(pages) if SIGNS[0] in page)
    with serving(visits := Visits(market, 1, glitches=1)) as server:
        tab.goto(visits.begin(server.server_port, seed, task="order").start)
        tab.click("text=Amber Copper Kettle")
        assert tab.inner_text("form p") == "Price: 10"
        assert tab.locator("[role=status]").count() == 0
