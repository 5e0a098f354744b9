"""One recording: a walk, a crawl or an exploration, or a walk and then one of the others."""

import os
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Error, Page

from simdom.browser.live.explore import Explorer
from simdom.browser.live.gate import POLITE, READ_ONLY, Gate, is_loopback
from simdom.browser.live.harfile import write_har
from simdom.browser.live.robots import Robots
from simdom.browser.live.session import QUIET, guarded, read_start
from simdom.browser.live.settled import settled
from simdom.browser.live.steps import Step, Watcher
from simdom.browser.live.stopping import until_stopped
from simdom.browser.live.traffic import Entry
from simdom.pack.guardrails import Guardrails, read_guardrails
from simdom.recreate.sources.messages import REDIRECTS

CRAWL_DEFAULTS = POLITE.under(read_guardrails({"pages": 200}))
EXPLORING_MINUTES = 10.0


@dataclass
class Plan:
    """To `explore` is to crawl and to try the other controls too. `reads` are patterns of paths."""

    url: str
    rules: Guardrails = field(default_factory=Guardrails)
    script: Callable[[Page], None] | None = None
    by_hand: bool = False
    crawl: bool = True
    chromium: str | None = None
    explore: bool = False
    minutes: float | None = None
    reads: Sequence[str] = ()
    write: bool = False
    disposable: Sequence[str] = ()
    reset: str = ""


class Recorder:
    def __init__(self, plan: Plan, tell: Callable[[str], object] = print) -> None:
        self.plan, self.tell = plan, tell
        self.start, self.account = read_start(plan.url)
        self.gate = Gate(self.start, plan.rules)
        self.gate.on_refusal = lambda cause: tell(f"Held back a request: {cause}.")
        self.gate.read_paths = list(plan.reads)
        self.disposable = [host.lower().removesuffix(".") for host in plan.disposable]
        self._check_plan()
        self.entries: list[Entry] = []
        self.steps: list[Step] = []
        self._held: list[Entry] = []
        self.failures: Counter[str] = Counter()
        self.requests = self.pages = self.rendered = self.untried = 0
        self.stopped, self.sign = False, ""

    def _check_plan(self) -> None:
        plan, host = self.plan, self.gate.allowed[0]
        if plan.write and not plan.explore:
            raise ValueError("--write needs --explore")
        if (plan.reset or plan.disposable) and not plan.write:
            raise ValueError("--reset and --disposable need --write")
        if plan.write and self.gate.read_only:
            raise ValueError("--write cannot be used with guardrails that say read_only")
        if plan.write and not (is_loopback(host) or host in self.disposable):
            raise ValueError(
                f"--write adds, changes and deletes data, and {host} is not on loopback; "
                f"if it is a copy that may be spoilt, add --disposable {host}"
            )
        if odd := next((pattern for pattern in plan.reads if not pattern.startswith("/")), None):
            raise ValueError(f"{odd!r} is not a path; mark a read as in /api/*/search")

    def _reset(self) -> None:
        if self.plan.reset and (status := subprocess.call(self.plan.reset, shell=True)):
            raise ValueError(f"the --reset command ended with status {status}")

    def record(self, output: Path) -> None:
        """However it ends, what was seen is written, for its owner's eyes only."""
        self._reset()  # so that a command that does not work is found out before any write
        try:
            self._record(output)
        finally:
            self._reset()

    def _record(self, output: Path) -> None:
        handle, draft = tempfile.mkstemp(".part", f".{output.name}.", output.parent)
        try:
            self.stopped = until_stopped(self._browse, self.gate)
        finally:
            with open(handle, "w", encoding="utf-8") as file:
                steps = list(self.steps)
                entries = settled(steps, list(self.entries), self._held)
                steps += [Step("reset", time.time(), address=self.start.href)] * bool(
                    self.plan.reset
                )
                written = write_har(entries, steps, file)
            answers = [
                e["response"]
                for e in written
                if e["_resourceType"] == "document" and "_settlesAt" not in e
            ]
            self.requests = len(written)
            self.pages = sum(answer["status"] not in REDIRECTS for answer in answers)
            self.rendered = sum("_rendered" in answer["content"] for answer in answers)
            if written:
                os.replace(draft, output)
            else:
                os.remove(draft)

    def _browse(self) -> None:
        plan = self.plan
        with guarded(self.gate, plan.chromium, self.account, plan.by_hand) as session:
            watcher, traffic = Watcher(session), session.traffic
            self.entries, self.steps, self._held = traffic.entries, watcher.steps, traffic.held
            session.context.on("response", traffic.add_cookies)
            ends = self._walk(watcher) if plan.script or plan.by_hand else []
            if (plan.crawl or plan.explore) and not self.gate.closed.is_set():
                self._explore(watcher, ends)

    def _walk(self, watcher: Watcher) -> list[str]:
        """Gives the URLs on which it ended."""
        session = watcher.session
        page, tabs = session.new_page(), session.context
        session.open(page, self.start)
        if self.plan.script:
            with watcher.pacing(page):
                self.plan.script(page)
            watcher.settle(page, QUIET)
        ends = [tab.url for tab in tabs.pages]
        if self.plan.by_hand:
            tabs.on("dialog", _leave_open)
            self.tell("Use the site in the window. Close it, or press Ctrl-C here, when done.")
            while tabs.pages and not self.gate.closed.is_set():
                ends = [tab.url for tab in tabs.pages]
                with suppress(Error):
                    tabs.pages[0].wait_for_timeout(200)
            tabs.remove_listener("dialog", _leave_open)
        for tab in tabs.pages:
            watcher.settle(tab)
            if tab is not page or not self.plan.explore:
                tab.close()
        return ends

    def _explore(self, watcher: Watcher, ends: list[str]) -> None:
        plan, gate, robots = self.plan, self.gate, Robots(watcher.session)
        explorer = Explorer(watcher, self.start, not plan.explore, plan.write)
        rules = (POLITE if plan.explore else CRAWL_DEFAULTS).under(plan.rules)
        gate.obey(rules if plan.write else rules.under(READ_ONLY))
        gate.disposable = self.disposable if plan.write else None
        gate.is_welcome, self.failures = robots.welcomes, explorer.failures
        for url in (self.start.href, *ends):
            explorer.add(url)
        minutes = plan.minutes or (EXPLORING_MINUTES if plan.explore else float("inf"))
        for number, _ in enumerate(explorer.tries(60 * minutes), 1):
            self.sign, self.untried = explorer.sign, len(explorer.frontier.waiting)
            if number % 25 == 0:
                what = "controls" if plan.explore else "pages"
                self.tell(f"{number} {what} so far. Ctrl-C stops, and keeps what was seen.")
        self.failures.update(
            f"{origin}/robots.txt could not be read, so nothing there may be crawled"
            for origin in robots.unread
        )


def _leave_open(dialog: object) -> None:
    """With no listener, Playwright would answer for the person."""
