"""Random clicks on a live application, and those of them that are dead in its pack.

A click is dead if the live page changes and the pack does not show that change.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Error

from apps.launch import App
from apps.scenarios import Simulated, live, signed_in
from simdom.browser.live.gate import READ_ONLY
from simdom.browser.live.lines import Handle

WALKS, CLICKS_A_WALK = 20, 5
CLICKED = ("link", "button", "tab", "menuitem", "checkbox", "switch", "combobox")
_CLOCK = re.compile(r"(\d+|an?|a few) (second|minute|hour)s? ago|\d+:\d\d(:\d\d)?")


class Click(NamedTuple):
    """`url` and `before` are where it was made. The first of a walk is made just after sign-in."""

    is_first: bool
    url: str
    handle: Handle
    before: list[str]
    after: list[str]

    @property
    def acts(self) -> bool:
        return counted(self.before) != counted(self.after)


def counted(lines: list[str]) -> Counter[str]:
    return Counter(_CLOCK.sub("", line) for line in lines)


def _walked(app: App) -> Iterator[Click]:
    """A click that would write or leave the site is not counted, and ends its walk."""
    chance = random.Random(0)
    for _ in range(WALKS):
        with live(app) as side:
            signed_in(side, app)
            session = side.tab.session
            session.gate.read_paths += app.facts.get("reads", [])
            session.gate.obey(READ_ONLY)
            for number in range(CLICKS_A_WALK):
                before, held = side.seen, len(session.traffic.held)
                if not (handles := [h for h in before.elements if h.role in CLICKED]):
                    break
                session.traffic.stopped.clear()
                try:
                    side.do("click", handle := chance.choice(handles))
                except Error:
                    break
                if session.traffic.stopped or len(session.traffic.held) > held:
                    break
                yield Click(not number, before.url, handle, before.lines, side.seen.lines)


def live_clicks(app: App) -> list[Click]:
    """They are drawn on the live application alone, and once."""
    if not (kept := app.folder / "clicks.json").exists():
        with app.running():
            kept.write_text(json.dumps(list(_walked(app))))
    return [Click(*one[:2], Handle(*one[2]), *one[3:]) for one in json.loads(kept.read_text())]


def shows(click: Click, lines: list[str]) -> bool:
    """Whether most of the lines that came or went on the live page did so in the pack."""
    before, after, own = counted(click.before), counted(click.after), counted(lines)
    if came := after - before:
        shown = sum(min(n, max(own[line] - before[line], 0)) for line, n in came.items())
        return 2 * shown > came.total()
    went = before - after
    is_kept = 2 * (own & after).total() > after.total()
    return is_kept and 2 * (went & (own - after)).total() < went.total()


def _own_handle(wanted: Handle, named: dict[Handle, int]) -> Handle | None:
    """A name may hold a time or a count, which has moved on since the recording."""

    def lasting(handle: Handle) -> Handle:
        return handle._replace(name=re.sub(r"[\d\s]", "", _CLOCK.sub("", handle.name)))

    like = (handle for handle in named if lasting(handle) == lasting(wanted))
    return wanted if wanted in named else next(like, None)


def dead_clicks(app: App, pack: Path, clicks: list[Click]) -> list[Click]:
    """After a dead one, the pack is taken to the live page's address, so that it counts once."""
    side, dead = Simulated(pack), list[Click]()
    for number, click in enumerate(clicks):
        if click.is_first:
            signed_in(side, app)
        elif dead[-1:] == [clicks[number - 1]]:
            side.goto(click.url)
        if handle := _own_handle(click.handle, side.seen.elements):
            side.do("click", handle)
        if click.acts and not shows(click, side.seen.lines):
            dead.append(click)
    return dead
