"""Starting a Chromium that has no way out but through the gate."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ada_url import URL
from playwright.sync_api import BrowserContext, Error, Page, TimeoutError, sync_playwright

from simdom.browser.chromium import PROGRAMS, find_chromium
from simdom.browser.live.gate import Gate
from simdom.browser.live.traffic import Traffic
from simdom.browser.live.tunnels import tunnels
from simdom.browser.live.watchdog import Watchdog

AGENT = "simdom"  # what robots.txt knows it by
PATIENCE, LONGEST_SETTLING = 30.0, 5.0  # seconds
STUCK = PATIENCE + 15  # seconds after which a call that has no limit of its own is given up
CLOSED_WAYS = (
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_AWAITED = """async (endless) =>
  JSON.stringify(await window[Symbol.for("simdom.awaited")]?.(endless) ?? [])"""
_ALWAYS_AWAITED = {"shell", "page", "timer"}


class BrowserFailed(ValueError):
    """What it had seen until then still holds."""


def read_start(text: str) -> tuple[URL, dict[str, str] | None]:
    """The address, and apart from it any name and password, which are for its origin alone."""
    try:
        url = URL(text)
    except ValueError:
        url = None
    if url is None or url.protocol not in ("http:", "https:"):
        raise ValueError("the site's URL must be whole, such as https://site.example/")
    account = {"username": unquote(url.username), "password": unquote(url.password)}
    url.username = url.password = ""
    return url, {**account, "origin": url.origin} if any(account.values()) else None


def cause_of(error: Error) -> str:
    """Without the URL and the log that Playwright adds."""
    return error.message.splitlines()[0].split(": ", 1)[-1].split(" at http")[0]


@dataclass
class Session:
    context: BrowserContext
    gate: Gate
    traffic: Traffic
    watchdog: Watchdog
    _endless: set[str] = field(default_factory=set)  # long polls, and spinners that only decorate

    def watch(self, is_on: bool) -> None:
        """A person or a script may take any time, but an explorer's every move ends in `settle`."""
        self.watchdog.beat()
        self.watchdog.patience = STUCK + 4 * self.gate.longest_wait if is_on else None

    def new_page(self) -> Page:
        self.context.set_default_timeout(1000 * (PATIENCE + 4 * self.gate.longest_wait))
        return self.context.new_page()

    def open(self, page: Page, start: URL) -> None:
        self.traffic.stopped.clear()
        try:
            page.goto(start.href, wait_until="commit")
        except Error as error:
            cause = next(iter(self.traffic.stopped), cause_of(error))
            raise ValueError(f"{start.origin} did not load: {cause}") from None
        self.settle(page)

    def settle(self, page: Page) -> bool:
        """Wait, but not for long, until nothing is loading or spinning and the page is still.

        Gives False if the page does not answer, as when its script never ends.
        """
        deadline = time.time() + LONGEST_SETTLING + self.gate.longest_wait
        before = set[str]()
        while not (page.is_closed() or self.gate.closed.is_set()):
            self.watchdog.beat()
            try:
                answer = page.wait_for_function(_AWAITED, arg=list(self._endless)).json_value()
                awaited = set(map(str, json.loads(answer)))
            except TimeoutError:
                return False
            except (Error, ValueError, TypeError):  # it moved on to another page
                awaited = {"page"}
            if not (awaited := (awaited | self._loading()) - self._endless - {""}):
                break
            if time.time() > deadline:
                self._endless |= (
                    (awaited & before) - _ALWAYS_AWAITED if "page" not in awaited else set()
                )
                break
            before = awaited
            self.traffic.wait(0.02)
        return True

    def _loading(self) -> set[str]:
        """What the newest page waits for. The requests of one that was left are never answered."""
        since = next((e.asked_at for e in reversed(self.traffic.entries) if e.is_tab), 0)
        waiting = (entry for entry in self.traffic.waiting.values() if entry.asked_at >= since)
        return {"page" if entry.is_tab else entry.url.partition("?")[0] for entry in waiting}


@contextmanager
def guarded(
    gate: Gate,
    chromium: str | None = None,
    account: dict[str, str] | None = None,
    headed: bool = False,
    keeps_bodies: bool = True,
) -> Iterator[Session]:
    program = find_chromium(chromium, PROGRAMS[1:] if headed else PROGRAMS)
    with ExitStack() as stack:
        web = stack.enter_context(tunnels(gate.knows_host))
        sockets = stack.enter_context(tunnels(gate.admit_socket))
        # Chromium sends WebSockets, and nothing else that it has a rule for, to the last of these.
        proxies = f"--proxy-server=http={web};https={web};socks={sockets}"
        playwright = stack.enter_context(sync_playwright())
        try:
            browser = playwright.chromium.launch(
                executable_path=program,
                headless=not headed,
                args=[proxies, *CLOSED_WAYS],
                chromium_sandbox=_can_sandbox(),
                handle_sigint=False,
            )
        except Error as error:
            raise ValueError(f"Chromium did not start: {cause_of(error)}") from None
        control, watchdog = browser.new_browser_cdp_session(), Watchdog()
        processes = control.send("SystemInfo.getProcessInfo")["processInfo"]
        stack.enter_context(
            watchdog.over(next(p["id"] for p in processes if p["type"] == "browser"))
        )
        stack.callback(browser.close)
        stack.callback(gate.closed.set)
        traffic = Traffic(control, gate, keeps_bodies)
        options: dict[str, Any] = {
            "user_agent": f"{control.send('Browser.getVersion')['userAgent']} {AGENT}",
            "http_credentials": account,
            "no_viewport": headed,
        }
        context = browser.new_context(accept_downloads=False, service_workers="block", **options)
        for name in ("unspeculative.js", "busy.js", "stillness.js", "controls.js"):
            context.add_init_script(path=Path(__file__).with_name(name))
        try:
            yield Session(context, gate, traffic, watchdog)
        except Error as error:
            cause = "it stopped answering" if watchdog.has_fired else cause_of(error)
            raise BrowserFailed(f"the browser failed: {cause}") from None


def _can_sandbox() -> bool:
    """Chromium refuses to start with its sandbox as root."""
    return not hasattr(os, "geteuid") or os.geteuid() != 0
