"""What a run may do on a live site, and starting a browser there."""

import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from urllib.parse import unquote_plus

from ada_url import URL
from playwright.sync_api import Error, Page

from simdom.browser.live.gate import POLITE, READ_ONLY, Gate, is_loopback
from simdom.browser.live.robots import Robots
from simdom.browser.live.session import Session, guarded, read_start
from simdom.browser.live.steps import Watcher
from simdom.browser.live.stopping import until_stopped
from simdom.host.browser.addresses import host_of
from simdom.pack.guardrails import Guardrails, read_guardrails

CRAWL_DEFAULTS = POLITE.under(read_guardrails({"pages": 200}))
RESTARTING = 60  # seconds for a site to answer again after a reset
SHORTEST_NAME = 3  # of an account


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


class Access:
    """`account` has the words that the script posted. `stopped` is set once a signal has come."""

    def __init__(self, plan: Plan, tell: Callable[[str], object]) -> None:
        self.plan = plan
        self.start, self._http_account = read_start(plan.url)
        self.gate = Gate(self.start, plan.rules)
        self.gate.on_refusal = lambda cause: tell(f"Held back a request: {cause}.")
        self.gate.read_paths = list(plan.reads)
        self.disposable = [host.lower().removesuffix(".") for host in plan.disposable]
        self.account = set[str]()
        self.unread: list[str] = []  # origins whose robots.txt could not be had
        self.stopped, self._answers_by = False, 0.0
        if (plan.reset or plan.disposable) and not plan.write:
            raise ValueError("--reset and --disposable need --write")
        if plan.write and self.gate.read_only:
            raise ValueError("--write cannot be used with guardrails that say read_only")
        if odd := next((pattern for pattern in plan.reads if not pattern.startswith("/")), None):
            raise ValueError(f"{odd!r} is not a path; mark a read as in /api/*/search")

    def is_copy(self, url: URL) -> bool:
        """Whether its data may be spoilt."""
        return self.plan.write and (is_loopback(host_of(url)) or host_of(url) in self.disposable)

    def check_is_copy(self) -> None:
        if self.plan.write and not self.is_copy(self.start):
            host = host_of(self.start)
            raise ValueError(
                f"--write adds, changes and deletes data, and {host} is not on loopback; "
                f"if it is a copy that may be spoilt, add --disposable {host}"
            )

    def reset(self) -> None:
        """The command's output goes with the errors, since the run's own may be JSON."""
        if self.plan.reset:
            if status := subprocess.call(self.plan.reset, shell=True, stdout=sys.__stderr__):
                raise ValueError(f"the --reset command ended with status {status}")
            self._answers_by = time.monotonic() + RESTARTING

    def browse(self, work: Callable[[Session], None], keeps_bodies: bool = True) -> None:
        """In a new browser, which has no session."""

        def run() -> None:
            plan, account = self.plan, self._http_account
            with guarded(self.gate, plan.chromium, account, plan.by_hand, keeps_bodies) as session:
                work(session)

        self.wait_for(run)

    def wait_for(self, work: Callable[[], None]) -> None:
        """Until it ends, or a signal comes. It should end soon after the gate has closed."""
        if not self.stopped:
            self.gate.closed.clear()
            self.stopped = until_stopped(work, self.gate)

    def enter(self, session: Session, page: Page, watcher: Watcher | None = None) -> None:
        """Open the start and run the script, which only the user's own rules hold back."""
        with self._unrestricted(session):
            self._open(session, page)
            sent = len(session.traffic.entries)
            if self.plan.script:
                with watcher.pacing(page) if watcher else nullcontext():
                    self.plan.script(page)
                (watcher or session).settle(page)
        for entry in session.traffic.entries[sent:]:
            words = re.split(r'[&="\r\n]', entry.posted.decode(errors="replace"))
            self.account |= {unquote_plus(word) for word in words if len(word) >= SHORTEST_NAME}

    def start_over(self, session: Session, page: Page) -> None:
        """In a new session and, where there is a reset, on the first data."""
        session.watch(False)
        with suppress(Error):
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.goto("about:blank")
        session.context.clear_cookies()
        self.reset()
        self.enter(session, page)
        session.watch(True)

    def _open(self, session: Session, page: Page) -> None:
        while True:
            try:
                return session.open(page, self.start)
            except ValueError:
                is_refused = session.traffic.stopped or self.gate.closed.is_set()
                if is_refused or time.monotonic() > self._answers_by:
                    raise
                session.traffic.wait(0.5)

    @contextmanager
    def _unrestricted(self, session: Session) -> Iterator[None]:
        gate, is_watched = self.gate, bool(session.watchdog.patience)
        session.watch(False)
        before = gate.rules, gate.disposable, gate.is_welcome
        gate.obey(self.plan.rules)
        gate.disposable, gate.is_welcome = None, lambda url: True
        gate.is_dry = gate.postpones = False
        try:
            yield
        finally:
            gate.obey(before[0])
            gate.disposable, gate.is_welcome = before[1:]
            session.watch(is_watched)

    def restrict(self, session: Session, writes: bool, obeys_robots: bool = True) -> None:
        """Lay on the rules for what runs unattended. A copy has no robots.txt to obey."""
        plan, gate, robots = self.plan, self.gate, Robots(session)
        rules = plan.rules
        if not (plan.write and is_loopback(host_of(self.start))):
            rules = (POLITE if plan.explore else CRAWL_DEFAULTS).under(rules)
        gate.obey(rules if writes else rules.under(READ_ONLY))
        gate.disposable = self.disposable if writes else None
        gate.is_welcome = lambda url: not obeys_robots or self.is_copy(url) or robots.welcomes(url)
        self.unread = robots.unread
        session.watch(True)
