"""One recording: a walk, a crawl, or a walk and then a crawl."""

import os
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Error, Page

from simdom.browser.live.crawl import Crawl
from simdom.browser.live.gate import POLITE, READ_ONLY, Gate
from simdom.browser.live.harfile import write_har
from simdom.browser.live.robots import Robots
from simdom.browser.live.session import Session, guarded, read_start
from simdom.browser.live.snapshots import Snapshots
from simdom.browser.live.stopping import until_stopped
from simdom.browser.live.traffic import Entry
from simdom.pack.guardrails import Guardrails, read_guardrails
from simdom.recreate.sources.messages import REDIRECTS

CRAWL_DEFAULTS = POLITE.under(read_guardrails({"pages": 200}))


@dataclass
class Plan:
    url: str
    rules: Guardrails = field(default_factory=Guardrails)
    script: Callable[[Page], None] | None = None
    by_hand: bool = False
    crawl: bool = True
    chromium: str | None = None


class Recorder:
    def __init__(self, plan: Plan, tell: Callable[[str], object] = print) -> None:
        self.plan, self.tell = plan, tell
        self.start, self.account = read_start(plan.url)
        self.gate = Gate(self.start, plan.rules)
        self.gate.on_refusal = lambda cause: tell(f"Held back a request: {cause}.")
        self.entries: list[Entry] = []
        self.failures: Counter[str] = Counter()
        self.requests = self.pages = self.rendered = 0
        self.stopped = False

    def record(self, output: Path) -> None:
        """However it ends, what was seen is written, for its owner's eyes only."""
        handle, draft = tempfile.mkstemp(".part", f".{output.name}.", output.parent)
        try:
            self.stopped = until_stopped(self._browse, self.gate)
        finally:
            with open(handle, "w", encoding="utf-8") as file:
                written = write_har(list(self.entries), file)
            answers = [e["response"] for e in written if e["_resourceType"] == "document"]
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
            self.entries, snapshots = session.traffic.entries, Snapshots(session)
            session.context.on("response", session.traffic.add_cookies)
            ends = self._walk(session, snapshots) if plan.script or plan.by_hand else []
            if plan.crawl and not self.gate.closed.is_set():
                self._crawl(session, snapshots, ends)

    def _walk(self, session: Session, snapshots: Snapshots) -> list[str]:
        """Gives the URLs on which it ended."""
        page, tabs = session.new_page(), session.context
        session.open(page, self.start)
        if self.plan.script:
            self.plan.script(page)
        ends = [tab.url for tab in tabs.pages]
        if self.plan.by_hand:
            tabs.on("dialog", lambda dialog: None)  # or Playwright would answer for the person
            self.tell("Use the site in the window. Close it, or press Ctrl-C here, when done.")
            while tabs.pages and not self.gate.closed.is_set():
                ends = [tab.url for tab in tabs.pages]
                with suppress(Error):
                    tabs.pages[0].wait_for_timeout(200)
        for tab in tabs.pages:
            if session.settle(tab):
                snapshots.flush(tab)
            tab.close()
        return ends

    def _crawl(self, session: Session, snapshots: Snapshots, ends: list[str]) -> None:
        gate, robots, crawl = self.gate, Robots(session), Crawl(session, self.start)
        gate.obey(CRAWL_DEFAULTS.under(self.plan.rules, READ_ONLY))
        gate.is_welcome, self.failures = robots.welcomes, crawl.failures
        for url in (self.start.href, *ends):
            crawl.add(url, gate.depths.get(url, 0))
        for number, page in enumerate(crawl.pages(), 1):
            snapshots.flush(page)
            if number % 25 == 0:
                self.tell(f"{number} pages so far. Ctrl-C stops, and keeps them.")
        self.failures.update(
            f"{origin}/robots.txt could not be read, so nothing there may be crawled"
            for origin in robots.unread
        )
