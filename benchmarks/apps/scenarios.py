"""A user's scenarios, played by role and name on a live application or in its pack."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlsplit

from ada_url import URL
from playwright.sync_api import Error

from apps.launch import App
from simdom.actions import Act
from simdom.browser.live.gate import Gate
from simdom.browser.live.lines import Handle, PageLines, simulated_lines
from simdom.browser.live.session import cause_of, guarded
from simdom.browser.live.tab import LiveTab
from simdom.browser.live.twins import elements
from simdom.browser.probe import Probe
from simdom.engine.verbs import Verb
from simdom.pack.guardrails import Guardrails

Step = dict[str, Any]
REACTION_SECONDS = 0.5  # a search box may wait this long before it asks


class Side(Protocol):
    seen: PageLines

    def start(self) -> None: ...

    def do(self, verb: str, handle: Handle, value: str = "") -> None: ...


class Live:
    def __init__(self, tab: LiveTab, url: str) -> None:
        self.tab, self.url, self.seen = tab, url, PageLines("", [], {})

    def start(self) -> None:
        self.tab.goto("about:blank")
        self.tab.goto(self.url)
        self._look()

    def do(self, verb: str, handle: Handle, value: str = "") -> None:
        self.tab.do(Act(Verb[verb.upper()], text=value), self.seen.elements[handle])
        self._look()

    def _look(self) -> None:
        self.tab.page.wait_for_timeout(1000 * REACTION_SECONDS)
        self.seen = self.tab.look()


@contextmanager
def live(app: App) -> Iterator[Live]:
    """A new browser, with no cookies."""
    with guarded(Gate(URL(app.url), Guardrails()), keeps_bodies=False) as session:
        session.context.on("dialog", lambda dialog: dialog.accept())
        yield Live(LiveTab(session), app.url)


class Simulated:
    def __init__(self, pack: Path) -> None:
        self.sim = Probe(pack, 1, guardrails={"loops": False}, max_steps=10_000, threads=1)
        self.seen = PageLines("", [], {})

    def start(self) -> None:
        self._look(self.sim.reset([0], task="explore").urls[0])

    def do(self, verb: str, handle: Handle, value: str = "") -> None:
        given = [str(self.seen.elements[handle]), *[value] * (verb != "click")]
        self._look(self.sim.step([f"{verb}({', '.join(map(repr, given))})"]).urls[0])

    def goto(self, live_url: str) -> None:
        own = urlsplit(self.seen.url)
        url = urlsplit(live_url)._replace(scheme=own.scheme, netloc=own.netloc).geturl()
        self._look(self.sim.step([f"goto({url!r})"]).urls[0])

    def _look(self, url: str) -> None:
        self.seen = PageLines(
            url, simulated_lines(self.sim.page(0, "axtree")), elements(self.sim, 0)
        )


def fault(side: Side, steps: list[Step]) -> str | None:
    """Why the steps fail from where `side` stands, if they do."""
    for number, step in enumerate(steps, 1):
        handle = Handle(step["role"], " ".join(step["name"].split()), step.get("nth", 0))
        if handle not in side.seen.elements:
            return f"step {number}: no {handle}"
        try:
            side.do(step["verb"], handle, step.get("value", ""))
        except Error as error:
            return f"step {number}: {cause_of(error)}"
        page = "\n".join(side.seen.lines)
        if wrong := [text for text in step.get("must_show", ()) if text not in page]:
            return f"step {number}, {step['verb']} {handle}: does not show {wrong}"
        if wrong := [text for text in step.get("must_not_show", ()) if text in page]:
            return f"step {number}, {step['verb']} {handle}: shows {wrong}"
    return None


def signed_in(side: Side, app: App) -> str | None:
    """Go to the first page and sign in. Gives what went wrong."""
    side.start()
    problem = fault(side, app.facts.get("sign_in", []))
    return problem and f"signing in, {problem}"


def scenarios(app: App) -> list[dict[str, Any]]:
    file = app.recipe / "scenarios.json"
    return list(json.loads(file.read_text(encoding="utf-8"))) if file.exists() else []


def live_faults(app: App, names: list[str]) -> Iterator[tuple[str, str | None]]:
    """Each scenario's name and fault on the live application. With no names, all are played."""
    with app.running():
        for scenario in scenarios(app):
            if not names or scenario["name"] in names:
                with live(app) as side:
                    yield scenario["name"], signed_in(side, app) or fault(side, scenario["steps"])
                if scenario["writes"]:
                    app.reset()


def pack_faults(app: App, pack: Path) -> Iterator[tuple[str, str | None]]:
    side = Simulated(pack)
    for scenario in scenarios(app):
        yield scenario["name"], signed_in(side, app) or fault(side, scenario["steps"])
