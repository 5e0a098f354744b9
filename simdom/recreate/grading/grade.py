"""How usable a finished pack is: its share of dead controls, and what stops it from being used."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Verb
from simdom.host.browser import outline
from simdom.pack.problems import PackError
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.addresses import Address
from simdom.recreate.grading.trial import Trial, lines_of
from simdom.recreate.output import outside
from simdom.recreate.output.runtime import NOT_RECORDED_TITLE
from simdom.recreate.sources import Step
from simdom.recreate.tasks.files import drop_tasks
from simdom.simulator import Simulator
from simdom.testing import check
from simdom.testing.inside import Inside
from simdom.testing.moves import reply

MOST_PAGES, MOST_CONTROLS = 30, 40  # that are tried, and on each page
CHECKED_SEEDS = 4
NO_TASKS = "it has no tasks"
_CLICKED = (
    "//*[@_shown and @_id and not(@disabled or @_disabled)][self::a[@href] or self::button"
    " or self::input[@type='submit' or @type='button']"
    " or @role='button' or @role='tab' or @role='menuitem' or @role='link']"
)


@dataclass
class Grade:
    """`dead` of the `controls` that were clicked did nothing, or led to no recorded page."""

    controls: int = 0
    dead: int = 0
    examples: list[str] = field(default_factory=list)  # of the dead ones
    failures: list[str] = field(default_factory=list)
    dropped: set[str] = field(default_factory=set)  # the tasks in which `simdom check` found faults


class Tour(NamedTuple):
    """`start` builds a folder for so many episodes, and `sign_in` signs the first of them in."""

    start: Callable[[Path, int], Simulator]
    sign_in: Callable[[], object]
    addresses: list[Address]
    steps: list[Step]
    starts_blank: bool = False


def grade(site: Site, folder: Path, tasks: list[str]) -> Grade:
    trial = Trial(site)

    def start(folder: Path, size: int) -> Simulator:
        trial.start(folder, size)
        return trial.sim

    shown = (v for v in site.timeline.visits if v.page and v.exchange.method == "GET")
    addresses = list(dict.fromkeys(visit.address for visit in shown if not visit.causes))
    tour = Tour(start, trial.sign_in, addresses, site.timeline.steps, _starts_blank(site))
    return grade_pack(folder, tasks, tour)


def grade_pack(folder: Path, tasks: list[str], tour: Tour) -> Grade:
    """Builds the pack, clicks a sample of its controls, and runs `simdom check` on a few seeds.

    A task in which that finds a fault is taken out of the pack.
    """
    result = Grade()
    try:
        sim = tour.start(folder, 1 + MOST_CONTROLS)
    except PackError as error:
        return Grade(failures=[f"it does not build ({error.problems[0].cause})"])
    if len(lines_of(sim.look([0]).observations[0])) < 2 or tour.starts_blank:
        result.failures.append("its first page is blank")
    tour.sign_in()
    inert = {step.label.casefold() for step in tour.steps if step.before == step.after}
    for address in tour.addresses[:: len(tour.addresses) // MOST_PAGES + 1]:
        _click_all(sim, address, inert - {""}, result)
    faults = check(folder, CHECKED_SEEDS).faults
    result.dropped = {fault.task.partition("/")[2] for fault in faults if fault.task}
    if result.dropped:
        drop_tasks(folder, result.dropped)
    if result.dropped.issuperset(tasks):
        result.failures.append(NO_TASKS)
    if faults := [fault for fault in faults if not fault.task]:
        kinds = ", ".join(dict.fromkeys(fault.kind for fault in faults))
        result.failures.append(f"`simdom check` finds faults in it ({kinds})")
    return result


def _starts_blank(site: Site) -> bool:
    first = next((visit.page for visit in site.timeline.visits if visit.page), None)
    return first is None or first.is_blank


def _click_all(sim: Simulator, address: Address, inert: set[str], result: Grade) -> None:
    """Controls that do nothing on the live site either, or that leave it, are not counted."""
    page = sim.step([reply(Verb.GOTO, text=address.href())], ids=[0])
    root = outline.parse(Inside(sim).outline(0) or "<html/>")
    covers = root.xpath("//*[@_covers and @_shown]")
    controls = [each for each in root.xpath(_CLICKED) if not covers or _is_inside(each, covers)]
    controls = random.Random(address.local).sample(controls, min(len(controls), MOST_CONTROLS))
    if not controls:
        return
    ids = list(range(1, len(controls) + 1))
    sim.fork(0, ids)
    step = sim.step([reply(Verb.CLICK, ElementId.read(c.get("_id"))) for c in controls], ids=ids)
    for number, control in enumerate(controls):
        label = outline.text_of(control) or control.get("aria-label") or control.get("title", "")
        is_lost = step.observations[number].startswith(f"RootWebArea '{NOT_RECORDED_TITLE}'")
        is_same = lines_of(step.observations[number]) == lines_of(page.observations[0])
        if step.errors[number] or step.blocked[number] or outside.ADDRESS in step.urls[number]:
            continue
        if is_same and not is_lost and (label.casefold() in inert or _needs_no_script(control)):
            continue
        result.controls += 1
        if is_lost or is_same:
            result.dead += 1
            result.examples += [f"{label[:40]!r} on {address.path}"] * bool(label)


def _is_inside(element: Any, holders: list[Any]) -> bool:
    return any(each in holders for each in (element, *element.iterancestors()))


def _needs_no_script(control: Any) -> bool:
    """Such as a link to its own page, or a search with no words, which rightly change nothing."""
    href = control.get("href")
    if href is not None:
        is_widget = (
            control.get("role") or control.get("aria-haspopup") or control.get("aria-controls")
        )
        return href not in ("#", "", "javascript:") and not is_widget
    is_in_form = next(control.iterancestors("form"), None) is not None
    return control.get("aria-selected") == "true" or (
        is_in_form and control.get("type") != "button"
    )
