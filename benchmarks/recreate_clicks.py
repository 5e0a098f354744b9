"""Explore real applications, recreate them, and count the random clicks that are dead in the packs.

    python benchmarks/recreate_clicks.py WORK APP... [--minutes N] [--write] [--pack DIR]

A click is dead if the live page changes and the pack does not show that change. The clicks are
drawn on the live site alone, and are kept in WORK with the recording, so a second run only
recreates and counts. It needs what recreate.py does, and micromamba for Mailpit.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from ada_url import URL
from playwright.sync_api import Error, Page
from recreate_apps import APPS, PASSWORD, USER, running

from simdom.actions import Act
from simdom.browser.live.gate import READ_ONLY, Gate
from simdom.browser.live.lines import Handle, simulated_lines
from simdom.browser.live.record import Plan, Recorder
from simdom.browser.live.session import guarded
from simdom.browser.live.tab import LiveTab
from simdom.browser.live.twins import elements
from simdom.browser.probe import Probe
from simdom.engine.verbs import Target, Verb
from simdom.pack.guardrails import Guardrails, read_guardrails
from simdom.recreate.pipeline import recreate

WALKS, CLICKS_A_WALK = 25, 4
CLICKED = ("link", "button", "tab", "menuitem", "checkbox", "switch", "combobox")
_CLOCK = re.compile(r"(\d+|an?|a few) (second|minute|hour)s? ago|\d+:\d\d(:\d\d)?")


class Click(NamedTuple):
    """`url` and `before` are where it was made. The first of a walk is made on a fresh page."""

    is_first: bool
    url: str
    handle: Handle
    before: list[str]
    after: list[str]


def sign_in(page: Page) -> None:
    if page.locator("input[type=password]").count():
        page.locator("form:has([type=password]) input[type=text]").first.fill(USER)
        page.locator("input[type=password]").fill(PASSWORD)
        page.locator("input[type=password]").press("Enter")


def live_clicks(url: str) -> Iterator[Click]:
    """One that would write or leave the site is not counted, and ends its walk."""
    gate, chance = Gate(URL(url), Guardrails()), random.Random(0)
    with guarded(gate, keeps_bodies=False) as session:
        tab = LiveTab(session)
        session.open(tab.page, URL(url))
        sign_in(tab.page)
        tab.look()
        gate.obey(READ_ONLY)
        for _ in range(WALKS):
            tab.goto(url)
            before = tab.look()
            for number in range(CLICKS_A_WALK):
                handles = [handle for handle in before.elements if handle.role in CLICKED]
                if not handles:
                    break
                handle, held = chance.choice(handles), len(session.traffic.held)
                session.traffic.stopped.clear()
                try:
                    tab.do(Act(Verb.CLICK), before.elements[handle])
                    after = tab.look()
                except Error:
                    break
                if session.traffic.stopped or len(session.traffic.held) > held:
                    break
                yield Click(not number, before.url, handle, before.lines, after.lines)
                before = after


def counted(lines: list[str]) -> Counter[str]:
    return Counter(_CLOCK.sub("", line) for line in lines)


def shows(click: Click, lines: list[str]) -> bool:
    """Whether most of the lines that came or went on the live page did so in the pack."""
    before, after, own = counted(click.before), counted(click.after), counted(lines)
    if came := after - before:
        return 2 * sum(min(n, max(own[line] - before[line], 0)) for line, n in came.items()) > (
            came.total()
        )
    went = before - after
    is_kept = 2 * (own & after).total() > after.total()
    return is_kept and 2 * (went & (own - after)).total() < went.total()


def dead_clicks(pack: Path, clicks: list[Click]) -> list[Click]:
    """After a dead one, the pack is taken to the live page's address, so that it counts once."""
    sim, dead = Probe(pack, 1, guardrails={"loops": False}, max_steps=10_000, threads=1), []
    for number, click in enumerate(clicks):
        if click.is_first:
            origin = "https://" + urlsplit(sim.reset([0], task="explore").urls[0]).netloc
            for action in signing_in(elements(sim, 0)):
                sim.step([action])
        elif dead[-1:] == [clicks[number - 1]]:
            there = urlsplit(click.url)._replace(scheme="", netloc="").geturl()
            sim.play(0, [Act(Verb.GOTO, text=origin + there)])
        if (element := element_for(click.handle, elements(sim, 0))) is not None:
            sim.play(0, [Act(Verb.CLICK, Target.ID, element)])
        if acts(click) and not shows(click, simulated_lines(sim.page(0, "axtree"))):
            dead.append(click)
    return dead


def element_for(wanted: Handle, named: dict[Handle, int]) -> int | None:
    """A name may hold a time or a count, which has moved on since the recording."""

    def lasting(handle: Handle) -> Handle:
        return handle._replace(name=re.sub(r"[\d\s]", "", _CLOCK.sub("", handle.name)))

    like = (number for handle, number in named.items() if lasting(handle) == lasting(wanted))
    return named.get(wanted, next(like, None))


def signing_in(named: dict[Handle, int]) -> list[str]:
    boxes = {handle.name.lower(): n for handle, n in named.items() if handle.role == "textbox"}
    secret = next((n for name, n in boxes.items() if "password" in name), None)
    if secret is None:
        return []
    name = max(n for n in boxes.values() if n < secret)
    typed = [f"fill('{name}', '{USER}')", f"fill('{secret}', '{PASSWORD}')"]
    return [*typed, f"press('{secret}', 'Enter')"]


def acts(click: Click) -> bool:
    return counted(click.before) != counted(click.after)


def measure(name: str, work: Path, given: argparse.Namespace) -> None:
    kept = work / name / "clicks.json"
    har = work / name / ("written.har" if given.write else "explored.har")
    if not kept.exists():
        with running(name, work) as origin:
            kept.write_text(json.dumps(list(live_clicks(origin + APPS[name].start))))
    if not (given.pack or har.exists()):
        with running(name, work) as origin:
            rules = read_guardrails({"rate": {"most": 1000, "seconds": 1}})
            plan = Plan(origin + APPS[name].start, rules, sign_in, explore=True, write=given.write)
            plan.minutes = given.minutes
            (recorder := Recorder(plan, lambda _: None)).record(har)
        print(f"{name}: {len(recorder.steps)} steps, {recorder.untried} untried. {recorder.sign}")
    pack = given.pack or har.with_suffix("")
    if not given.pack:
        report = recreate([har], pack, keep_passwords=True, from_start=True)
        print(report if given.verbose else f"{name}: {report.verdict}")
    clicks = [Click(*one[:2], Handle(*one[2]), *one[3:]) for one in json.loads(kept.read_text())]
    dead, acting = dead_clicks(pack, clicks), sum(map(acts, clicks))
    print(f"{name}: {len(dead)} of {acting} clicks are dead ({len(dead) / acting:.0%})", flush=True)
    for click in dead if given.verbose else ():
        print(f"  {click.handle} on {urlsplit(click.url).path}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("work", type=Path)
    parser.add_argument("apps", nargs="+", help=", ".join(APPS))
    parser.add_argument("--minutes", type=float, default=5, help="how long to explore each")
    parser.add_argument("--write", action="store_true", help="explore with writes")
    parser.add_argument("--pack", type=Path, help="count in this pack, and make none")
    parser.add_argument("--verbose", action="store_true", help="list the dead clicks")
    given = parser.parse_args()
    given.work.mkdir(exist_ok=True)
    for name in given.apps:
        measure(name, given.work.resolve(), given)


if __name__ == "__main__":
    main()
