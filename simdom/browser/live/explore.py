"""Using a site with nobody at the keyboard: following its links, and trying its other controls."""

import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ada_url import URL
from playwright.sync_api import Error

from simdom.browser.live.gate import Request
from simdom.browser.live.leads import LAST, Frontier, Lead, Phase, dry_use, lead_for, phase_of, uses
from simdom.browser.live.looking import Control, Look, Move, look_at, make, restore
from simdom.browser.live.session import QUIET, cause_of
from simdom.browser.live.signs import came_back_changed, fetched_anew, stayed_changed
from simdom.browser.live.steps import Watcher
from simdom.browser.live.values import Values, is_marked
from simdom.host.addresses import host_of, is_static_file
from simdom.recreate.sources.messages import web_url

# A script in a page could otherwise send a GET form, which looks like any other request.
NO_FORMS = """
HTMLFormElement.prototype.submit = () => {};
addEventListener("submit", (event) => event.preventDefault(), true);
"""
PHASES_START = (0, 0.55, 0.85)  # shares of the time
LONGEST_ROUTE = 4  # moves within one page
TYPING = 0.6  # seconds that a script may wait for more keys
_FILE = re.compile(
    r"\.(pdf|zip|gz|tgz|bz2|xz|7z|rar|tar|exe|msi|dmg|iso|mp[34]|webm|mov|avi|docx?|xlsx?|pptx?|epub)$"
)
_ROUTE = re.compile(r"#!?/")


def page_url(link: str) -> str:
    """Without its fragment, unless an application takes that for a route."""
    url = web_url(link, fragment=True) or ""
    return url if _ROUTE.search(url) else url.partition("#")[0]


class Explorer:
    """With `links_only` it crawls. `sign` says what looked like a write, where none was allowed."""

    def __init__(self, watcher: Watcher, start: URL, links_only: bool, writes: bool) -> None:
        self.watcher, self.session, self.gate = watcher, watcher.session, watcher.session.gate
        self.start, self.links_only = start, links_only
        self.last_phase = Phase.DELETE if writes else Phase.READ
        self.frontier, self.failures, self.sign = Frontier(), Counter[str](), ""
        self._values, self._known = Values(), set[object]()
        self._looks: dict[str, Look] = {}  # the latest of each page, as it loads
        self._stored: dict[str, str | None] = {}  # items of the storage, before moves set them
        self._plain: set[str] = set()  # the structures whose links only lead to their addresses
        self._here = Look()

    def add(self, link: str) -> None:
        """A page to start from."""
        if (href := page_url(link)) and href not in self._known:
            self._known.add(href)
            self.gate.reach(web_url(href) or href, self.gate.depths.get(href, 0))
            self.frontier.waiting.append(Lead(href, href=href))

    def tries(self, seconds: float) -> Iterator[Lead]:
        """Gives each lead once it has been tried, until there are none or the time is up."""
        if self.links_only:
            self.session.context.add_init_script(NO_FORMS)
        began, phase = time.monotonic(), Phase.READ
        self._take_tab()
        while not (self.sign or self.gate.closed.is_set()):
            if (spent := (time.monotonic() - began) / seconds) >= 1:
                return
            due = max(each for each in Phase if PHASES_START[each] <= spent)
            phase = min(max(phase, due), self.last_phase)
            if lead := self.frontier.take(phase, self._here.state):
                self._attempt(lead)
                yield lead
            elif phase == self.last_phase:
                return
            else:
                phase = Phase(phase + 1)

    def _take_tab(self) -> None:
        """The one that a script signed in with, if any, since its storage may hold the session."""
        self.page = next(iter(self.session.context.pages), None) or self.session.new_page()
        self._here = Look()
        agrees = self.last_phase > Phase.READ
        self.page.on(
            "dialog", lambda d: d.accept() if agrees or d.type == "beforeunload" else d.dismiss()
        )

    def _attempt(self, lead: Lead) -> None:
        try:
            self._try(lead)
        except Error as error:
            self._here = Look()
            if not re.search("ERR_ABORTED|Download is starting", cause := cause_of(error)):
                self.failures[cause] += 1
                self.page.close()
        for other in self.session.context.pages:
            if other is not self.page:
                other.close()
        if self.page.is_closed():
            self._take_tab()

    def _try(self, lead: Lead) -> None:
        if lead.href:
            if lead.href in self._looks and not lead.is_urgent:
                return
            href = web_url(lead.href) or ""
            request = Request(URL(href), "GET", True, self.gate.depths.get(href, 0))
            if cause := self.gate.objection(request):
                self.gate.refuse(cause)
                return
        is_clicked = bool(lead.moves) and not (lead.href and lead.structure in self._plain)
        is_there = is_clicked and self._arrive(lead)
        before = self._here if is_there else self._looks.get(lead.url)
        sent = len(self.session.traffic.entries)
        if is_there and self._make_all(lead.moves, lead.is_dry):
            self._look()
        elif lead.href:
            self._open(lead.href)
        else:
            self._here = self._look() if is_there else self._here
            return
        self._learn(lead, before, sent)

    def _settle(self, quiet: float = 0) -> None:
        if not self.watcher.settle(self.page, quiet):
            raise Error("the page stopped answering")

    def _look(self) -> Look:
        self._here = look_at(self.page, self.links_only)
        return self._here

    def _open(self, url: str) -> None:
        if self._stored:  # or a setting that one try changed would alter every later page
            restore(self._stored, self.page)
            self._stored = {}
        if self.gate.is_dry or "#" in url:  # for a fragment, the browser might keep its page
            self.page.goto("about:blank")
        self.gate.is_dry = False
        self.session.traffic.aim = href = web_url(url) or url
        self.gate.depths.setdefault(href, 0)
        self.page.goto(url, wait_until="commit")
        self._settle()
        self._look()

    def _make_all(self, moves: tuple[Move, ...], is_dry: bool) -> bool:
        """After dry moves the gate stays shut until the page is left, in case a script is slow."""
        self.gate.is_dry |= is_dry and bool(moves)
        return all(map(self._make, moves))

    def _make(self, move: Move) -> bool:
        is_made = make(move, self.page)
        self._settle(TYPING if move.verb == "fill" and self._is_lone(move) else QUIET)
        return is_made

    def _is_lone(self, move: Move) -> bool:
        fields = (c for c in self._here.controls if c.identity == move[1:4])
        return any(sum(each.is_typed for each in self._here.fellows(c)) < 3 for c in fields)

    def _arrive(self, lead: Lead) -> bool:
        if self._here.state == lead.state and self.gate.is_dry <= lead.is_dry:
            return True
        self._open(lead.url)
        is_there = self._make_all(lead.route, lead.is_dry)
        if lead.route:
            self._look()
        return is_there

    def _learn(self, lead: Lead, before: Look | None, sent: int) -> None:
        """`sent` is how many requests there had been before the lead's own."""
        requests = self.session.traffic.entries[sent:]
        after, url = self._here, page_url(self._here.url)
        wrote = any(entry.writes for entry in requests)
        loads = [entry for entry in requests if entry.is_tab and entry.status]
        if before and self.last_phase == Phase.READ and self._is_write(lead, before, sent):
            what = lead.moves[-1].label if lead.moves else URL(lead.href).pathname
            self.sign = f"{what[:60]!r} on {URL(lead.url).pathname} changed that page"
            return
        if before and lead.moves and not (wrote or loads):
            for name in {name for name, _ in before.stored.items() ^ after.stored.items()}:
                self._stored.setdefault(name, before.stored.get(name))
        added = Counter(after.lines) - Counter(before.lines if before else ())
        self.frontier.note(lead, (url != lead.url and url, *added))
        trail = (*lead.trail, lead.url)[-3:]
        if wrote:
            pages = (page for page in dict.fromkeys(trail) if page != url)
            self.frontier.waiting += [Lead(page, href=page, is_urgent=True) for page in pages]
        if not url:
            return
        if lead.is_dry and url != lead.url:
            self._here = Look()
        elif loads or wrote or url != lead.url or not before or not lead.moves:
            if lead.href and url != lead.url and not wrote:
                self._plain.add(lead.structure)
            can_return = not loads or loads[-1].method == "GET"
            if can_return:
                self._looks[url] = after
            is_view = URL(url).pathname == URL(lead.url).pathname and "#" not in url
            cost = lead.cost + 1 + is_view * (url != lead.url)
            self._gather(Lead(url, state=after.state, trail=trail, cost=cost), after, can_return)
        elif after.state != before.state and len(lead.route) + len(lead.moves) < LONGEST_ROUTE:
            self._go_further(lead, before, after)

    def _is_write(self, lead: Lead, before: Look, sent: int) -> bool:
        after, earlier = self._here, self.session.traffic.entries[:sent]
        requests = self.session.traffic.entries[sent:]
        if came_back_changed(before, after, requests, earlier):
            return True
        if not fetched_anew(before, after, requests, earlier):
            return False
        self._open(lead.url)
        return stayed_changed(before, after, self._here)

    def _go_further(self, lead: Lead, before: Look, after: Look) -> None:
        """Into what a move opened, and out again: by the same control, and by Escape."""
        route = (*lead.route, *lead.moves)
        base = replace(lead, route=route, state=after.state, href="", cost=lead.cost + 0.25)
        old = {(c.identity, c.is_enabled) for c in before.controls if c.is_shown}
        new = [c for c in after.controls if c.is_shown and (c.identity, c.is_enabled) not in old]
        self._gather(base, after, True, new)
        last = lead.moves[-1]
        if last.verb == "click" and last not in lead.route:
            ways = [last] + [last._replace(verb="press", value="Escape")] * bool(new)
            self.frontier.waiting += [
                replace(base, moves=(move,), kind=(lead.kind, move.verb), cost=base.cost + LAST)
                for move in ways
            ]

    def _gather(
        self, base: Lead, look: Look, can_return: bool, only: list[Control] | None = None
    ) -> None:
        depth = self.gate.depths.get(web_url(base.url) or "", 0) + 1
        for control in look.controls if only is None else only:
            href = page_url(control.href)
            if href and href != base.url:
                if not base.is_dry:
                    self._add_link(base, control, href, depth, can_return)
            elif can_return and control.is_shown and not self.links_only:
                if (place := (base.url, base.route, control.identity)) not in self._known:
                    self._known.add(place)
                    leads = uses(base, look, control, self._values, self.last_phase > Phase.READ)
                    self.frontier.waiting += [x for x in leads if x.phase <= self.last_phase]
                    if self.last_phase == Phase.READ:
                        self.frontier.waiting += dry_use(base, control)

    def _add_link(self, base: Lead, link: Control, href: str, depth: int, can_click: bool) -> None:
        url, phase = URL(href), phase_of(link)
        self.gate.reach(web_url(href) or href, depth)
        is_file = is_static_file(url.pathname) or _FILE.search(url.pathname.lower())
        is_near = self.gate.allows_host(host_of(url)) and url.port in ("", self.start.port)
        if href in self._known or is_file or not is_near:
            return
        self._known.add(href)
        if phase is None or phase > self.last_phase:
            self.gate.refuse("its link signs out, deletes, downloads or sets something")
            return
        clicks = [link.move("click")] * (link.is_shown and can_click and not self.links_only)
        lead = lead_for(base, link, phase, *clicks)
        # A calendar or a sortable table has no end, so its other views wait behind deeper pages.
        is_view = url.pathname == URL(base.url).pathname and not url.hash
        lead.cost += 2 * (is_view and bool(URL(base.url).search))
        lead.href, lead.is_urgent = href, is_marked(link.label) and phase == Phase.READ
        if phase == Phase.READ or (clicks and not link.acts):
            self.frontier.waiting.append(lead)
        elif clicks:
            self.frontier.waiting.append(replace(lead, href=""))
