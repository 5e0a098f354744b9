"""Routes that the expert does not take, but that show enough to count as evidence."""

import re

import pytest

import simdom

SIZE = 24
CLAIM = "report_infeasible('The site rules it out.')"


def open_booking(goal):
    reference = re.search(r"\b[A-Z]{4}\d\d\b", goal)[0]
    last = re.search(r"(?:under|last name is) ([\w'-]+)", goal)[1]
    return [
        "goto('/manage')",
        f"fill('Booking reference', {reference!r})",
        f"fill('Last name', {last!r})",
        "click('Find booking')",
    ]


def read_receipt(goal):
    return [*open_booking(goal), "click('Receipt')"]


def read_check_in_help(goal):
    return [*open_booking(goal), "goto('/help/checking-in-online')"]


def read_facilities(goal):
    name = re.search(r"(?:will|to|at) ((?:[A-Z]\w+ ){3})", goal)[1]
    return [
        f"goto('/find?q={name}')",
        "click('Necessary only')",
        f"click({name.strip()!r})",
    ]


def search_policies_in_force(goal):
    programme = re.search(r"(?:文件，|《云汀市|执行的)(.+?)(?:每月|管理办法|月标准)", goal)[1]
    return [f"goto('/policies?q={programme}&status=现行有效')"]


@pytest.mark.parametrize(
    ("pack", "task", "route"),
    [
        ("flights", "cancel_if_worthwhile", read_receipt),
        ("flights", "check_in_some", read_check_in_help),
        ("stays", "pet_charge", read_facilities),
        ("civic", "current_subsidy", search_policies_in_force),
    ],
)
def test_a_claim_after_another_route_counts_where_the_task_is_infeasible(pack, task, route):
    sim = simdom.Simulator(pack, SIZE, variety=False)
    step = sim.reset(range(SIZE), task=task)
    for replies in zip(*map(route, step.goals), strict=True):
        sim.step(replies)
    claimed = sim.step([CLAIM] * SIZE)
    step = sim.reset(range(SIZE), task=task)
    while not step.done.all():
        step = sim.step(sim.expert())
    infeasible = [reason == "infeasible" for reason in step.end_reasons]
    assert any(infeasible) and list(claimed.success) == infeasible


def test_a_week_of_searches_shows_the_days_of_a_flight():
    sim = simdom.Simulator("flights", SIZE, variety=False)
    step = sim.reset(range(SIZE), task="days_of_flight")
    ends = ["/".join(re.findall(r"\(([A-Z]{3})\)", goal)) for goal in step.goals]
    flights = [re.search(r"SY\d+|\d\d:\d\d", goal)[0] for goal in step.goals]
    days = [[] for _ in flights]
    names = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    for day, name in enumerate(names, 16):
        step = sim.step([f"goto('/flights/{route}?day=2026-03-{day}')" for route in ends])
        for found, flight, page in zip(days, flights, step.observations, strict=True):
            if re.search(rf"'{flight} [·–]", page):
                found.append(name)
    assert sim.step([f"send_msg_to_user({', '.join(found)!r})" for found in days]).success.all()
