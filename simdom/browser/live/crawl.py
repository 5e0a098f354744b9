"""Following a site's links, breadth first."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count

from ada_url import URL
from playwright.sync_api import Error, Page

from simdom.browser.live.gate import Request
from simdom.browser.live.risky import is_risky_label
from simdom.browser.live.session import Session, cause_of
from simdom.host.browser.addresses import host_of, is_static_file
from simdom.recreate.sources.messages import web_url

# A script in a page could otherwise send a GET form, which looks like any other request.
NO_FORMS = """
HTMLFormElement.prototype.submit = () => {};
addEventListener("submit", (event) => event.preventDefault(), true);
"""
LINKS = """links => links.map((link) => [
  String(link.href),
  [link.textContent, link.title, link.ariaLabel, link.querySelector("img")?.alt].filter(Boolean),
  link.matches("[download], [data-method], [data-turbo-method], [data-confirm], [hx-delete]"),
])"""
_FILE = re.compile(
    r"\.(pdf|zip|gz|tgz|bz2|xz|7z|rar|tar|exe|msi|dmg|iso|mp[34]|webm|mov|avi|docx?|xlsx?|pptx?|epub)$"
)


def shape_of(url: URL) -> str:
    """Alike for the pages of one listing, or the views of one page."""
    keys = sorted(set(re.findall(r"[?&]([^=&]*)", url.search)))
    return re.sub(r"\d+", "0", url.host + url.pathname) + "?" + "&".join(keys)


class Crawl:
    """Of pages as deep as each other, it takes first those unlike any that it has had."""

    def __init__(self, session: Session, start: URL) -> None:
        self.session, self.gate, self.start = session, session.gate, start
        self.failures: Counter[str] = Counter()
        self._waiting: list[tuple[int, int, int, str]] = []
        self._known: set[str] = set()
        self._shapes: Counter[str] = Counter()
        self._order = count()

    def add(self, link: str, depth: int) -> None:
        if not (href := web_url(link)):
            return
        self.gate.reach(href, depth)
        url = URL(href)
        is_file = is_static_file(url.pathname) or _FILE.search(url.pathname.lower())
        is_near = self.gate.allows_host(host_of(url)) and url.port in ("", self.start.port)
        if href not in self._known and is_near and not is_file:
            self._known.add(href)
            self._shapes[shape := shape_of(url)] += 1
            # A calendar or a sortable table has no end, so its later pages wait behind deeper ones.
            turn = depth + self._shapes[shape] // 10
            heappush(self._waiting, (turn, self._shapes[shape], next(self._order), href))

    def pages(self) -> Iterator[Page]:
        """Gives the tab each time that it has settled on a new page."""
        self.session.context.add_init_script(NO_FORMS)
        page, loaded = self.session.new_page(), set()
        while self._waiting and not self.gate.closed.is_set():
            href = heappop(self._waiting)[-1]
            depth = self.gate.depths[href]
            if href in loaded:
                continue
            if cause := self.gate.objection(Request(URL(href), "GET", True, depth)):
                self.gate.refuse(cause)
                continue
            try:
                self.session.traffic.aim = href
                page.goto(href, wait_until="commit")
                if not self.session.settle(page):
                    raise Error("the page stopped answering")
                loaded.add(web_url(page.url))
                self._add_links(page, depth + 1)
                yield page
            except Error as error:
                if not re.search("ERR_ABORTED|Download is starting", cause := cause_of(error)):
                    self.failures[cause] += 1
                    page.close()
            for other in self.session.context.pages:
                if other is not page:
                    other.close()
            page = self.session.new_page() if page.is_closed() else page

    def _add_links(self, page: Page, depth: int) -> None:
        for frame in (frame for frame in page.frames if frame.url.startswith("http")):
            with suppress(Error):
                for href, labels, acts in frame.locator("a[href], area[href]").evaluate_all(LINKS):
                    if not (acts or any(map(is_risky_label, labels))):
                        self.add(href, depth)
                    elif (url := web_url(href)) and url not in self._known:
                        self._known.add(url)
                        self.gate.refuse("its link signs out, deletes or downloads")
