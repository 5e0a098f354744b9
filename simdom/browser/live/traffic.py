"""Every HTTP request of the browser, held until the gate has ruled on it.

Playwright's own routes see neither redirects nor shared workers, so this intercepts in the browser
process, below all tabs.
"""

import base64
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from ada_url import URL
from playwright.sync_api import CDPSession, Error, Page, Response

from simdom.browser.live.gate import LATER, READING, Gate, Request
from simdom.host.browser.addresses import host_of, is_static_file
from simdom.recreate.sources.forms import read_content_type
from simdom.recreate.sources.messages import REDIRECTS, header
from simdom.recreate.sources.unpacking import LARGEST_BODY

_CACHING = ("cache-control", "expires", "pragma", "vary", "date")
SCRIPTED = ("xhr", "fetch")  # the kinds of request with which scripts read and write


@dataclass(eq=False, repr=False)
class Entry:
    """Header names are in lower case. `status` is 0 until an answer comes.

    `settles_at` is where a script took the tab from this page. `step` is a step's number.
    """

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
    asked_at: float = field(default_factory=time.time)  # before it waited for its turn
    is_tab: bool = False
    is_read: bool = False  # whatever its method
    is_incomplete: bool = False
    settles_at: str = ""
    step: int | None = None

    @property
    def media_type(self) -> str:
        return read_content_type(header(self.answered, "content-type"))[0]

    @property
    def writes(self) -> bool:
        """Whether it is a form's or a script's, and no read. A beacon only reports."""
        return (
            self.kind in ("document", *SCRIPTED) and self.method not in READING and not self.is_read
        )

    @property
    def is_worth_keeping(self) -> bool:
        """Markup, styles and data. To wait for the end of a stream would stall its page."""
        size, media_type = header(self.answered, "content-length"), self.media_type
        if self.status in REDIRECTS or (size.isdecimal() and int(size) > LARGEST_BODY):
            return False
        if self.kind == "document" and media_type in ("", "text/plain"):
            return True
        return media_type.endswith(("/html", "/xhtml+xml", "/css", "/json", "+json"))


def _headers(event: dict[str, Any]) -> list[tuple[str, str]]:
    return [(pair["name"].lower(), pair["value"]) for pair in event.get("responseHeaders", ())]


def _cacheable(event: dict[str, Any]) -> list[dict[str, str]]:
    """Headers with which a static file is kept. To ask for it on each page is half of the work."""
    is_part = event["resourceType"] in ("Stylesheet", "Script", "Font", "Image")
    is_whole = event.get("responseStatusCode") == 200 and event["request"]["method"] == "GET"
    if not (is_part and is_whole and is_static_file(urlsplit(event["request"]["url"]).path)):
        return []
    kept = [pair for pair in event["responseHeaders"] if pair["name"].lower() not in _CACHING]
    return [*kept, {"name": "Cache-Control", "value": "max-age=86400, immutable"}]


class Traffic:
    def __init__(self, session: CDPSession, gate: Gate, keeps_bodies: bool) -> None:
        self.session, self.gate, self.keeps_bodies = session, gate, keeps_bodies
        self.entries: list[Entry] = []
        self.waiting: dict[str, Entry] = {}
        self.stopped: list[str] = []  # why each page that a tab asked for was refused
        self._depths: dict[str, int] = {}  # of each request for a page
        self._shown: dict[str, Entry] = {}  # by frame
        self.held: list[Entry] = []  # what scripts asked of the site, and were refused
        self.postponed = 0  # requests that would have written too early
        self._errands: dict[str, Entry] = {}  # by frame
        self._last_depth = 0
        self.aim = ""  # a URL that is opened directly, and whose depth the gate knows
        session.on("Fetch.requestPaused", self._paused)
        stages = [{"requestStage": stage} for stage in ("Request", "Response")]
        session.send("Fetch.enable", {"patterns": stages})

    def wait(self, seconds: float) -> None:
        """Playwright handles events only during a call, so to sleep would stall every request."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 0.02))
            self.session.send("Browser.getVersion")

    def tabs(self) -> set[str]:
        """A tab's id is also that of its top frame."""
        targets = self.session.send("Target.getTargets")["targetInfos"]
        return {target["targetId"] for target in targets if target["type"] == "page"}

    def errand(self, page: Page, url: str) -> Entry:
        """Fetch a file, whatever its type, without showing or recording it."""
        frames = page.context.new_cdp_session(page).send("Page.getFrameTree")
        frame = frames["frameTree"]["frame"]["id"]
        self._errands[frame] = Entry(url)
        with suppress(Error):
            page.goto(url, wait_until="commit")
        return self._errands.pop(frame)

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
            is_answer = "responseStatusCode" in event or "responseErrorReason" in event
            if errand := self._errands.get(event.get("frameId", "")):
                goes_on = self._run_errand(errand, event, is_answer)
            else:
                goes_on = self._answered(event) if is_answer else self._admits(event)
            if goes_on and is_answer and (headers := _cacheable(event)):
                answer = {"responseCode": 200, "responseHeaders": headers}
                self.session.send("Fetch.continueResponse", which | answer)
            elif goes_on:
                self.session.send("Fetch.continueRequest", which)
            else:
                self.session.send("Fetch.failRequest", {**which, "errorReason": "Aborted"})

    def _run_errand(self, errand: Entry, event: dict[str, Any], is_answer: bool) -> bool:
        if not is_answer:
            errand.url, errand.status = event["request"]["url"], 0
            return not self.gate.admit(Request(URL(errand.url), is_errand=True), self.wait)
        errand.status = event.get("responseStatusCode", 0)
        errand.body = self._body(event) if 200 <= errand.status < 300 else None
        return errand.status in REDIRECTS

    def _body(self, event: dict[str, Any]) -> bytes | None:
        try:
            got = self.session.send("Fetch.getResponseBody", {"requestId": event["requestId"]})
        except Error:
            return None
        return base64.b64decode(got["body"]) if got["base64Encoded"] else got["body"].encode()

    def _depth(self, event: dict[str, Any], referer: str) -> int:
        """A redirect is no link. A new frame or tab is one link from the page that opened it."""
        if event.get("redirectedRequestId") in self._depths:
            return self._depths[event["redirectedRequestId"]]
        if event["request"]["url"] == self.aim:
            return self.gate.depths[self.aim]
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
        if "prefetch" in header(entry.asked, "sec-purpose"):  # a page that nobody has asked for
            return False
        is_page = entry.kind == "document"
        depth = self._depth(event, header(entry.asked, "referer"))
        entry.is_tab = is_page and event["frameId"] in self.tabs()
        request = Request(url, entry.method, is_page, depth, body=entry.posted)
        entry.is_read = entry.method not in READING and self.gate.reads(request)
        self.waiting[event["requestId"]] = entry
        if cause := self.gate.admit(request, self.wait):
            self.postponed += cause == LATER and entry.writes
            if entry.is_tab:
                self.stopped.append(cause)
            elif entry.kind in SCRIPTED and self.gate.allows_host(host_of(url)):
                self.held.append(entry)
            del self.waiting[event["requestId"]]
            return False
        if is_page:
            entry.depth = self._last_depth = self.gate.depths[url.href]
            self._depths[event["requestId"]], self._shown[event["frameId"]] = entry.depth, entry
        entry.started = time.time()
        self.entries.append(entry)
        return True

    def _answered(self, event: dict[str, Any]) -> bool:
        if not (entry := self.waiting.get(event["requestId"])):
            return True
        entry.answered = _headers(event)
        entry.status = event.get("responseStatusCode", 0)
        if self.keeps_bodies and entry.status and entry.is_worth_keeping:
            entry.body = self._body(event)
        entry.ended = time.time()
        self.waiting.pop(event["requestId"], None)
        return entry.media_type != "application/speculationrules+json"
