"""What an explorer knows of a site: the pages that it has seen, and the leads that they gave."""

import re
from collections.abc import Collection
from copy import copy
from dataclasses import replace

from ada_url import URL

from simdom.browser.live.forms import is_own
from simdom.browser.live.frontier import Frontier, Place
from simdom.browser.live.gate import Gate
from simdom.browser.live.leads import Aim, Lead, Phase, dry_use, lead_for, phase_of, shape_of, uses
from simdom.browser.live.looking import Control, Look
from simdom.browser.live.risky import is_risky_label, is_risky_url
from simdom.browser.live.values import Values, is_marked, rows_of, search_word, usual_value
from simdom.host.browser.addresses import host_of, is_static_file
from simdom.recreate.sources.messages import web_url

MOST_FOLLOWED = 2  # of a page's links that show a marked value
_FILE = re.compile(
    r"\.(pdf|zip|gz|tgz|bz2|xz|7z|rar|tar|exe|msi|dmg|iso|mp[34]|webm|mov|avi|docx?|xlsx?|pptx?|epub"
    r"|csv|atom|rss|ics)$"
)
ROUTE = re.compile(r"#!?/")
_PAGER = re.compile(r"[2-4]|next( page)?\W*|[›»>→]", re.IGNORECASE)
_NAMING = re.compile(
    r"[?&](?:%40|@)?((?:id|pk|title|name|do|action|template|view|module|controller|route)=[^&]+"
    r"|(?:page|p)=[^&\d][^&]*)"
)


def page_url(link: str) -> str:
    """Without its fragment, unless an application takes that for a route."""
    url = web_url(link, fragment=True) or ""
    return url if ROUTE.search(url) else url.partition("#")[0]


def page_path(url: str) -> str:
    """Equal for the views of one page. A query may also name a page, as in ?id=otter&do=edit."""
    named = [] if ROUTE.search(url) else sorted(_NAMING.findall(url))
    return re.sub(r"\?[^#]*", "", url) + "".join(f"&{pair}" for pair in named)


class Survey:
    """It outlasts a browser. With `links_only` it is a crawl's.

    `account` has the words that the script signed in with, so that their row is left alone.
    """

    def __init__(self, gate: Gate, start: URL, links_only: bool, writes: bool) -> None:
        self.gate, self.start, self.links_only = gate, start, links_only
        self.last_phase = Phase.DELETE if writes else Phase.READ
        self.frontier, self.values = Frontier(), Values()
        self.account: Collection[str] = ()
        self.looks: dict[str, Look] = {}  # the latest of each page, as it loads
        self.places: dict[int, Place] = {}  # by the state of the page there
        self._known = set[object]()

    def copy(self) -> "Survey":
        other = copy(self)
        other.frontier, other.looks = self.frontier.copy(), self.looks.copy()
        other._known, other.places = self._known.copy(), self.places.copy()
        return other

    def add(self, link: str) -> None:
        """A page to start from."""
        if (href := page_url(link)) and self._is_first(href):
            self.gate.reach(web_url(href) or href, self.gate.depths.get(href, 0))
            self.frontier.waiting.append(Lead(href, href=href, cost=-1))

    def note_page(self, urls: list[str], look: Look) -> None:
        """The first of `urls` is where it settled, and the others lead there."""
        self.looks[urls[0]], self.places[look.state] = look, (urls[0], ())
        self.frontier.nouns.note(urls[0])
        links = [(page_url(each.href), each.is_shown) for each in look.controls if each.href]
        self.frontier.chances.note(urls, links, sum(not each.is_typed for each in look.shown))

    def with_word(self, lead: Lead, here: Look) -> Lead:
        """A box that every page has searches the whole site, so it takes any list's words."""
        box, look, word = here.find(lead.moves[0]), here, ""
        if not rows_of(here) or (box and box.in_chrome):
            look = max([here, *self.looks.values()], key=lambda each: len("".join(rows_of(each))))
        if box and (kind := self.values.kind_of(box)) not in ("", "text", "search"):
            word = usual_value(here, kind) or self.values.new(box)
        typing = lead.moves[0]._replace(value=word or search_word(look, lead.search or 0))
        return replace(lead, moves=(typing, *lead.moves[1:]), search=None)

    def _is_first(self, *key: object) -> bool:
        is_first = key not in self._known
        self._known.add(key)
        return is_first

    def is_new(self, look: Look) -> bool:
        """Whether it is about something new, or has controls of a new build."""
        return sum(map(self._is_first, {look.subject, *(c.structure for c in look.shown)})) > 0

    def gather(
        self, base: Lead, look: Look, can_return: bool = True, only: list[Control] | None = None
    ) -> list[Lead]:
        """The leads that are new, of a page's controls or `only` of these."""
        depth = self.gate.depths.get(web_url(base.url) or "", 0) + 1
        base = replace(base, account=self.account)
        is_own_page, leads = any(is_own(c, self.account) for c in look.shown), list[Lead]()
        for control in look.controls if only is None else only:
            href, found = page_url(control.href), list[Lead]()
            if href and href != base.url:
                found += () if base.is_dry else self._links(base, control, href, depth, can_return)
            elif can_return and control.is_shown and not self.links_only:
                is_to_itself = href and not control.is_scripted
                if not is_to_itself and self._is_first(base.url, base.route, control.identity):
                    found += uses(base, look, control)
                    found += dry_use(base, control) if self.last_phase == Phase.READ else ()
            is_own_row = is_own_page or control.row in self.account
            found = [
                x
                for x in found
                if not (is_own_row and x.moves and is_risky_label(x.moves[-1].label))
            ]
            leads += [
                replace(lead, cost=lead.cost - 2)
                if lead.phase == Phase.DELETE and is_marked(control.row or look.text[:2000])
                else lead
                for lead in found
                if lead.phase <= self.last_phase
                and not (is_own_row and lead.phase and not lead.sending)
            ]
        for lead in [lead for lead in leads if lead.is_urgent][MOST_FOLLOWED:]:
            leads[leads.index(lead)] = replace(lead, is_urgent=False)
        return leads

    def _links(
        self, base: Lead, link: Control, href: str, depth: int, can_click: bool
    ) -> list[Lead]:
        url, phase = URL(href), phase_of(link)
        self.gate.reach(web_url(href) or href, depth)
        is_file = is_static_file(url.pathname) or _FILE.search(url.pathname.lower())
        is_near = self.gate.allows_host(host_of(url)) and url.port in ("", self.start.port)
        clicks = [link.move("click")] * (link.is_shown and can_click and not self.links_only)
        if phase is not None and self.last_phase > Phase.READ and is_risky_url(href):
            phase = Phase.DELETE
        if is_file or not is_near or (phase and self.last_phase and not clicks):
            return []
        if not self._is_first(href, *[link.label] * bool(phase)):
            return []
        if phase is None or phase > self.last_phase:
            self.gate.refuse("its link signs out, deletes, downloads or sets something")
            return []
        self.frontier.nouns.note(href)
        lead = lead_for(base, link, phase, *clicks)
        if phase > Phase.READ:
            return [replace(lead, href=href * (not link.acts and not link.is_scripted))]
        shape, path = shape_of(url), page_path(href)
        is_view = path == page_path(base.url)
        is_again = not self._is_first(path, "path") and "?" in href
        # A calendar or a sortable table has no end, so views of its views wait behind deeper pages.
        cost = lead.cost + 2 * (is_view and base.aim == Aim.VIEW) + (is_again and not is_view)
        cost -= bool(is_view and _PAGER.fullmatch(link.label))  # the rest of the rows are behind it
        group = (
            link.structure,
            shape if "0" in shape.partition("/")[2] or is_view else shape.count("/"),
        )
        aim = Aim.VIEW if is_view or is_again else Aim.PAGE
        lead = replace(lead, href=href, aim=aim, group=group, cost=cost - 0.3 * bool(link.row))
        return [
            replace(lead, is_urgent=is_marked(link.label) and link.is_shown and aim == Aim.PAGE)
        ]
