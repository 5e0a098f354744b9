"""One recording: a walk, a crawl or an exploration, or a walk and then one of the others."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Error

from simdom.browser.live.access import Access, Plan
from simdom.browser.live.explore import PHASES_START, READING, Explorer
from simdom.browser.live.hands import Hands
from simdom.browser.live.history import Take, write_history
from simdom.browser.live.leads import Lead, Phase
from simdom.browser.live.session import Session
from simdom.browser.live.steps import Step, Watcher
from simdom.browser.live.survey import Survey, page_url
from simdom.recreate.sources.messages import REDIRECTS

__all__ = ["Plan", "Recorder"]

EXPLORING_MINUTES = 10.0
# A script in a page could otherwise send a GET form, which looks like any other request.
NO_FORMS = """
HTMLFormElement.prototype.submit = () => {};
addEventListener("submit", (event) => event.preventDefault(), true);
"""


class Recorder:
    """It may go to the site several times, and joins what it sees into one history.

    With a reset, each visit starts from the same data. So what they read comes first, and then
    the writes of the one that wrote most, which took `writing_seconds`.
    """

    def __init__(self, plan: Plan, tell: Callable[[str], object] = print) -> None:
        if plan.write and not plan.explore:
            raise ValueError("--write needs --explore")
        self.plan, self.tell, self.access = plan, tell, Access(plan, tell)
        self.access.check_is_copy()
        self.start, self.gate = self.access.start, self.access.gate
        self.survey = Survey(self.gate, self.start, not plan.explore, plan.write)
        self.survey.account = self.access.account
        self.failures: Counter[str] = Counter()
        self.requests = self.pages = self.rendered = self.tries = self.untried = 0
        self.sign, self.writing_seconds = "", 0.0
        self._takes: list[Take] = []
        self._writes: list[Take] = []
        self._explorer: Explorer | None = None

    @property
    def steps(self) -> list[Step]:
        return [step for take in (*self._takes, *self._writes) for step in take.steps]

    def record(self, output: Path) -> None:
        """However it ends, what was seen is written, for its owner's eyes only."""
        minutes = self.plan.minutes or (EXPLORING_MINUTES if self.plan.explore else float("inf"))
        self.access.reset()  # so that a command that does not work is found out before any write
        try:
            end = time.monotonic() + 60 * minutes
            self.visit(output, 60 * minutes)
            if self.plan.reset and self.untried and end - time.monotonic() > 6 * minutes:
                self.access.reset()
                self.visit(output, end - time.monotonic(), starts=READING)
        finally:
            self.access.reset()

    def visit(
        self,
        output: Path,
        seconds: float,
        first: Sequence[Lead] = (),
        starts: tuple[float, ...] = PHASES_START,
        until: Callable[[], bool] = lambda: False,
    ) -> None:
        """Go to the site once more, try these leads `first`, and write all that has been seen."""
        take, self._explorer, self._until = Take(), None, until
        waiting = self.survey.frontier.waiting
        waiting[:0] = [replace(lead, is_urgent=True, attempt=0) for lead in first]
        try:
            self.access.browse(lambda session: self._browse(session, take, seconds, starts))
        finally:
            self._keep(take.copy())
            self._write(output)

    def _keep(self, take: Take) -> None:
        explorer = self._explorer
        if explorer and explorer.untouched and self.plan.reset:
            take, writes = take.split(explorer.writing_began)
            self.survey = explorer.untouched
            if all(writes.accepted >= earlier.accepted for earlier in self._writes):
                self._writes, self.writing_seconds = [writes], time.time() - explorer.writing_began
        self._takes.append(take)
        self.untried = self.survey.frontier.count(Phase.READ if self.plan.reset else Phase.DELETE)

    def _write(self, output: Path) -> None:
        reset_at = self.start.href if self.plan.reset else ""
        written = write_history([*self._takes, *self._writes], reset_at, output)
        pages = (e for e in written if e["_resourceType"] == "document" and "_settlesAt" not in e)
        answers = [entry["response"] for entry in pages]
        self.requests = len(written)
        self.pages = sum(answer["status"] not in REDIRECTS for answer in answers)
        self.rendered = sum("_rendered" in answer["content"] for answer in answers)

    def _browse(
        self, session: Session, take: Take, seconds: float, starts: tuple[float, ...]
    ) -> None:
        plan, began = self.plan, time.monotonic()
        watcher, traffic = Watcher(session), session.traffic
        take.entries, take.steps, take.held = traffic.entries, watcher.steps, traffic.held
        session.context.on("response", traffic.add_cookies)
        is_walked = plan.script or plan.by_hand or plan.reset
        ends = self._walk(watcher) if is_walked else []
        if plan.explore:  # it is slow, and the next request shows the cookies too
            session.context.remove_listener("response", traffic.add_cookies)
        began = time.monotonic() if plan.by_hand else began
        if (plan.crawl or plan.explore) and not self.gate.closed.is_set():
            self._explore(
                watcher, ends, lambda: self._until() + (time.monotonic() - began) / seconds, starts
            )

    def _walk(self, watcher: Watcher) -> list[str]:
        """Gives the URLs on which it ended."""
        session = watcher.session
        page, tabs = session.new_page(), session.context
        self.access.enter(session, page, watcher)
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

    def _explore(
        self,
        watcher: Watcher,
        ends: list[str],
        spent: Callable[[], float],
        starts: tuple[float, ...],
    ) -> None:
        plan, session, access = self.plan, watcher.session, self.access
        if not plan.explore:
            session.context.add_init_script(NO_FORMS)
        hands = Hands(session, watcher)
        self._explorer = explorer = Explorer(hands, self.survey)
        access.restrict(session, plan.write)
        if plan.explore and not plan.by_hand:
            explorer.safeguards.start_over = lambda: access.start_over(session, hands.page)
        if plan.explore and plan.script:
            explorer.safeguards.sign_in = lambda: access.enter(session, hands.page, watcher)
        explorer.failures, explorer.reads_later = self.failures, bool(plan.reset)
        for url in (self.start.href, *ends):
            self.survey.add(url)
        if plan.explore:
            self.survey.frontier.chances.home = page_url(ends[0] if ends else self.start.href)
        for _ in explorer.tries(spent, starts):
            self.sign, self.tries = explorer.sign, self.tries + 1
            if self.tries % 100 == 0:
                what = "controls" if plan.explore else "pages"
                self.tell(f"{self.tries} {what} so far. Ctrl-C stops, and keeps what was seen.")
        self.failures.update(
            f"{origin}/robots.txt could not be read, so nothing there may be crawled"
            for origin in access.unread
        )


def _leave_open(dialog: object) -> None:
    """With no listener, Playwright would answer for the person."""
