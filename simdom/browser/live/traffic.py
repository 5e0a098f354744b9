"""Every HTTP request of the browser, held until the gate has ruled on it.

Playwright's own routes see neither redirects nor shared workers, so this intercepts in the browser
process, below all tabs.
"""

import base64
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ada_url import URL
from playwright.sync_api import CDPSession, Error, Response

from simdom.browser.live.gate import Gate, Request
from simdom.host.addresses import is_static_file
from simdom.recreate.sources.forms import read_content_type
from simdom.recreate.sources.messages import REDIRECTS, header
from simdom.recreate.sources.unpacking import LARGEST_BODY


@dataclass(repr=False)
class Entry:
    """Header names are in lower case. `status` is 0 until an answer comes."""

    url: str
    method: str = "GET"
    kind: str = "document"
    depth: int = 0
    asked: list[tuple[str, str]] = field(default_factory=list)
    posted: bytes = b""
    status: int = 0
    answered: list[tuple[str, str]] = field(default_factory=list)
    body: bytes | None = None
    rendered: str | None = None
    started: float = field(default_factory=time.time)
    ended: float | None = None

    @property
    def media_type(self) -> str:
        return read_content_type(header(self.answered, "content-type"))[0]

    @property
    def is_worth_keeping(self) -> bool:
        """Markup, styles and data. To wait for the end of a stream would stall its page."""
        size, media_type = header(self.answered, "content-length"), self.media_type
        if self.status in REDIRECTS or (size.isdecimal() and int(size) > LARGEST_BODY):
            return False
        if self.kind == "document" and media_type in ("", "text/plain"):
            return True
        return media_type.endswith(("/html", "/xhtml+xml", "/css", "/json", "+json"))


class Traffic:
    def __init__(self, session: CDPSession, gate: Gate, keeps_bodies: bool) -> None:
        self.session, self.gate, self.keeps_bodies = session, gate, keeps_bodies
        self.entries: list[Entry] = []
        self.waiting: dict[str, Entry] = {}
        self._depths: dict[str, int] = {}  # of each request for a page
        self._shown: dict[str, Entry] = {}  # by frame
        self.on_leaving: Callable[[Entry], object] = lambda entry: None
        self._last_depth = 0
        session.on("Fetch.requestPaused", self._paused)
        stages = [{"requestStage": stage} for stage in ("Request", "Response")]
        session.send("Fetch.enable", {"patterns": stages})

    def wait(self, seconds: float) -> None:
        """Playwright handles events only during a call, so to sleep would stall every request."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 0.02))
            self.session.send("Browser.getVersion")

    def add_cookies(self, response: Response) -> None:
        """An intercepted answer does not show the cookies that it sets."""
        if response.request.resource_type in ("stylesheet", "script", "font"):
            return
        key = response.url.partition("#")[0], response.status
        entry = next((e for e in reversed(self.entries) if (e.url, e.status) == key), None)
        with suppress(Error):
            if entry and not is_static_file(entry.url):
                entry.answered += [("set-cookie", v) for v in response.header_values("set-cookie")]

    def _paused(self, event: dict[str, Any]) -> None:
        which = {"requestId": event["requestId"]}
        with suppress(Error):  # the tab has gone, or has moved on
            if "responseStatusCode" in event or "responseErrorReason" in event:
                self._answered(event)
            elif not self._admits(event):
                self.session.send("Fetch.failRequest", {**which, "errorReason": "Aborted"})
                return
            self.session.send("Fetch.continueRequest", which)

    def _depth(self, event: dict[str, Any], referer: str) -> int:
        """A redirect is no link. A new frame or tab is one link from the page that opened it."""
        if event.get("redirectedRequestId") in self._depths:
            return self._depths[event["redirectedRequestId"]]
        if shown := self._shown.get(event["frameId"]):
            return shown.depth + 1
        return self.gate.depths.get(referer, self._last_depth) + 1

    def _admits(self, event: dict[str, Any]) -> bool:
        sent = event["request"]
        try:
            url = URL(sent["url"])
        except ValueError:
            return False
        url.username = url.password = ""
        entry = Entry(url.href, sent["method"], event["resourceType"].lower())
        entry.asked = [(name.lower(), value) for name, value in sent["headers"].items()]
        pieces = (piece.get("bytes", "") for piece in sent.get("postDataEntries", ()))
        entry.posted = b"".join(map(base64.b64decode, pieces))
        is_page = entry.kind == "document"
        depth = self._depth(event, header(entry.asked, "referer"))
        if is_page and (left := self._shown.get(event["frameId"])):
            self.on_leaving(left)
        self.waiting[event["requestId"]] = entry
        if not self.gate.admit(Request(url, entry.method, is_page, depth), self.wait):
            del self.waiting[event["requestId"]]
            return False
        if is_page:
            entry.depth = self._last_depth = self.gate.depths[url.href]
            self._depths[event["requestId"]], self._shown[event["frameId"]] = entry.depth, entry
        entry.started = time.time()
        self.entries.append(entry)
        return True

    def _answered(self, event: dict[str, Any]) -> None:
        if not (entry := self.waiting.get(event["requestId"])):
            return
        entry.answered = [(h["name"].lower(), h["value"]) for h in event.get("responseHeaders", ())]
        entry.status = event.get("responseStatusCode", 0)
        if self.keeps_bodies and entry.status and entry.is_worth_keeping:
            with suppress(Error):
                got = self.session.send("Fetch.getResponseBody", {"requestId": event["requestId"]})
                body = got["body"]
                entry.body = base64.b64decode(body) if got["base64Encoded"] else body.encode()
        entry.ended = time.time()
        self.waiting.pop(event["requestId"], None)
