import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import simdom
from simdom.testing import check

FIXTURES = sorted(path.parent for path in (Path(__file__).parents[1] / "packs").glob("*/site.yaml"))
# Some of widgets' fields are labelled only by the text beside them, as on real pages.
WARNINGS = {"login": ["own_order"], "widgets": ["unnamed_control"] * 5}


@pytest.mark.parametrize("pack", [*simdom.packs(), *FIXTURES], ids=lambda pack: Path(pack).name)
def test_a_pack_passes_its_check(pack):
    report = check(pack, seeds=8)
    assert [finding.kind for finding in report.findings] == WARNINGS.get(pack, []), "\n".join(
        map(str, report.findings)
    )
    assert all(row.instances and row.expert_steps for row in report.templates)


@pytest.mark.parametrize("pack", [pack for pack in simdom.packs() if pack != "login"])
def test_about_one_draw_in_ten_is_infeasible(pack):
    sim = simdom.Simulator(pack, 1024)
    step = sim.reset(range(1024))
    while not step.done.all():
        step = sim.step(sim.expert())
    claims = list(step.end_reasons).count("infeasible")
    assert step.success.all() and 0.07 < claims / 1024 < 0.13


def test_there_are_twelve_sites_of_twenty_templates_and_400_in_all():
    counts = [len(simdom.Simulator(pack, 1).tasks) for pack in simdom.packs() if pack != "login"]
    assert len(counts) >= 12 and min(counts) >= 20 and sum(counts) >= 400


def test_twenty_errands_take_the_expert_to_two_sites_or_more():
    sim, crossing = simdom.Simulator("errands", 4), set()
    for task in sim.tasks:
        steps = [sim.reset(range(4), task=task)]
        while not steps[-1].done.all():
            steps.append(sim.step(sim.expert()))
        for urls in zip(*(step.urls for step in steps), strict=True):
            if len({urlsplit(url).hostname for url in urls} - {None, "start.example"}) > 1:
                crossing.add(task)
    assert len(crossing) >= 20


@pytest.mark.parametrize(
    ("task", "listing", "named"),
    [
        ("enter_invoice", "/suppliers", r"(?:from |^)(\w+ \w+) (?:that is|as a|sent)"),
        ("enter_timesheet", "/people", r"(?:that|of|for) ([A-Z]\w+ [A-Z]\w+)"),
    ],
)
def test_a_record_that_bars_an_entry_is_evidence_without_the_document(task, listing, named):
    sim = simdom.Simulator("backoffice", 16, variety=False)
    step = sim.reset(range(16), task=task)
    names = [re.search(named, goal)[1] for goal in step.goals]
    sim.step(["click('Got it')"] * 16)  # some episodes start under a dialog
    sim.step([f"goto('{listing}?q={name}')" for name in names])
    claimed = sim.step(["report_infeasible('The record bars it.')"] * 16)
    step = sim.reset(range(16), task=task)
    while not step.done.all():
        step = sim.step(sim.expert())
    barred = [reason == "infeasible" for reason in step.end_reasons]
    assert any(barred) and list(claimed.success) == barred
