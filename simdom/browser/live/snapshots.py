"""Pages as their scripts built them."""

import time
from contextlib import suppress
from pathlib import Path

from ada_url import URL
from playwright.sync_api import Error, Page

from simdom.browser.live.session import Session
from simdom.browser.live.traffic import Entry
from simdom.host.browser.addresses import host_of
from simdom.recreate.sources.messages import REDIRECTS, web_url
from simdom.recreate.sources.unpacking import LARGEST_BODY

BUILDING = 3.0  # seconds


class Snapshots:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._entries: dict[tuple[str, int], Entry] = {}
        session.context.expose_function("simdomSnapshot", self._take)
        session.context.add_init_script(path=Path(__file__).with_suffix(".js"))
        session.traffic.on_leaving = self._await

    def _await(self, entry: Entry) -> None:
        """A script can leave a page before it is built, as a person would not."""
        is_page = entry.body and entry.media_type == "text/html" and entry.status != 401
        while is_page and entry.rendered is None and time.time() < (entry.ended or 0) + BUILDING:
            self.session.traffic.wait(0.05)

    def _take(self, document: object, visit: object, url: object, markup: object) -> None:
        """The page's own scripts could call this too, with anything."""
        href = web_url(url) if isinstance(url, str) and url.isascii() else None
        if not (href and isinstance(markup, str) and isinstance(visit, int)):
            return
        if len(markup) > LARGEST_BODY or not self.session.gate.allows_host(host_of(URL(href))):
            return
        key = str(document), visit
        if entry := self._entries.get(key) or (self._pushed(href) if visit else self._loaded(href)):
            entry.rendered, self._entries[key] = markup, entry

    def _loaded(self, url: str) -> Entry | None:
        pages = (e for e in reversed(self.session.traffic.entries) if e.kind == "document")
        shown = (e for e in pages if e.url == url and e.status and e.status not in REDIRECTS)
        return next((entry for entry in shown if entry.rendered is None), None)

    def _pushed(self, url: str) -> Entry:
        """A page that no request brought."""
        entry = Entry(url, status=200, answered=[("content-type", "text/html")], ended=time.time())
        self.session.traffic.entries.append(entry)
        return entry

    def flush(self, page: Page) -> None:
        for frame in page.frames:
            with suppress(Error):
                if frame.url.startswith("http"):
                    frame.evaluate("dispatchEvent(new Event('simdom-snapshot'))")
