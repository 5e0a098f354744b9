"""Making an explorer's moves in a tab."""

import time
from collections.abc import Callable
from contextlib import suppress

from playwright.sync_api import Dialog, Error, Page, TimeoutError

from simdom.browser.live.looking import CONTROLS, Look, Move, look_at
from simdom.browser.live.session import Session
from simdom.browser.live.steps import Watcher
from simdom.recreate.sources.messages import web_url

READY = 20_000  # milliseconds for an element to take an action
UNDOING = 10  # seconds for which a page may keep a write back
_RESTORE = """items => items.forEach(([name, value]) =>
  value === null ? localStorage.removeItem(name) : localStorage.setItem(name, value))"""


class Hands:
    """Each move waits until the page has settled. With `agrees`, confirmations are accepted."""

    clicks_every_link = False

    def __init__(self, session: Session, watcher: Watcher | None = None) -> None:
        self.session, self.watcher = session, watcher
        self.links_only = self.agrees = False
        self._settle: Callable[[Page], bool] = (watcher or session).settle
        self._take_tab()

    def _take_tab(self) -> None:
        """The one that a script signed in with, if any, since its storage may hold the session."""
        self.page = next(iter(self.session.context.pages), None) or self.session.new_page()
        self.page.on("dialog", self._answer)

    def _answer(self, dialog: Dialog) -> None:
        with suppress(Error):
            dialog.accept() if self.agrees or dialog.type == "beforeunload" else dialog.dismiss()

    def keep_one_tab(self) -> None:
        for other in self.session.context.pages:
            if other is not self.page:
                other.close()
        if self.page.is_closed():
            self._take_tab()

    def settle(self) -> None:
        if not self._settle(self.page):
            raise Error("the page stopped answering")

    def look(self) -> Look:
        return look_at(self.page, self.links_only)

    def await_write(self, sent: int) -> None:
        """A page that offers to undo a write keeps it back for a while. `sent` requests are old."""
        traffic, end = self.session.traffic, time.monotonic() + UNDOING
        while not any(entry.writes for entry in traffic.entries[sent:]) and time.monotonic() < end:
            traffic.wait(0.2)
        self.settle()

    def forget(self, since: float) -> None:
        """What was done from that time on did not run its course, and is no evidence."""
        if self.watcher:
            self.watcher.forget(since)

    def restore(self, stored: dict[str, str | None]) -> None:
        """Set items of the local storage, or with None remove them."""
        with suppress(Error):
            self.page.evaluate(_RESTORE, list(stored.items()))

    def open(self, url: str) -> None:
        gate, traffic = self.session.gate, self.session.traffic
        if "#" in url or (gate.is_dry and self.page.url != "about:blank"):
            self.page.goto("about:blank")  # for a fragment, the browser might keep its page
        gate.is_dry = gate.postpones = False
        traffic.aim = href = web_url(url) or url
        gate.depths.setdefault(href, 0)
        self.page.goto(url, wait_until="commit")
        self.settle()

    def back(self) -> None:
        self.page.go_back(wait_until="commit")
        self.settle()

    def make(self, move: Move) -> bool:
        """Gives False if the page lacks the element, or it does not take the move."""
        if move.verb == "press":
            self.page.keyboard.press(move.value)
        elif not self._act(move):
            return False
        self.settle()
        return True

    def _act(self, move: Move) -> bool:
        found = self.page.evaluate_handle(f"move => {CONTROLS}?.reach(move)", list(move))
        if not (element := found.as_element()):
            return False
        try:
            if move.verb == "click":
                element.click(force=True, no_wait_after=True, timeout=READY)
            elif move.verb == "select":
                element.select_option(move.value, force=True, timeout=READY)
            else:
                element.fill(move.value, force=True, timeout=READY)
        except TimeoutError:
            raise
        except Error:  # a script replaced it, or it is a date field that was given a word
            return False
        return True
