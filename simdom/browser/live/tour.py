"""Where a comparison with a live site goes: the experts' routes, then links and searches."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

from ada_url import URL

from simdom.actions import Act
from simdom.browser.live.gate import RISKY
from simdom.browser.live.guide import moves
from simdom.browser.live.leads import shape_of
from simdom.browser.live.lines import Handle
from simdom.browser.live.risky import is_risky_label, is_risky_url
from simdom.browser.live.tab import ACTIONS
from simdom.browser.live.twins import OWN, TRIAL, Twins, path_of
from simdom.engine.codes import Builtin, Inner
from simdom.engine.ids import ElementId
from simdom.engine.verbs import Target, Verb
from simdom.host import outline
from simdom.recreate.sources.messages import web_url

SEARCH_FIELDS = (
    "//form[not(translate(@method, 'POST', 'post') = 'post')]"
    "//input[@_id][not(@type) or @type='text' or @type='search']/@_id"
)


class Lead(NamedTuple):
    """A link or a search field that both sides have, and the page that it is on."""

    own: str
    live: str
    handle: Handle
    kind: str


class Tour:
    """Its methods yield after each step that they try."""

    def __init__(self, twins: Twins, seed: int) -> None:
        self.twins, self.sim, self.seed = twins, twins.sim, seed
        self.random = random.Random(seed)
        self.host, self.origin = urlsplit(twins.own.url).netloc, URL(twins.live.url).origin
        self.leads: list[Lead] = []
        self.words: list[str] = []
        self._known: set[object] = {twins.own.url}
        self._taken: Counter[str] = Counter()
        self._survey()

    def _goto(self, url: str) -> bool:
        """The pack's first host stands for the live origin."""
        parts = urlsplit(url)
        there = self.origin + parts._replace(scheme="", netloc="").geturl()
        return parts.netloc == self.host and self.twins.visit(url, there)

    def _survey(self) -> None:
        twins = self.twins
        own, live = twins.own, twins.live
        markup = self.sim.inner_view(OWN, Inner.OUTLINE)
        root = outline.parse(markup or "<html/>")
        searches = set(map(ElementId.read, root.xpath(SEARCH_FIELDS)))
        links = root.xpath("//*[@_id and @href]")
        hrefs: dict[int, str] = {ElementId.read(a.get("_id")): a.get("href") for a in links}
        for handle, number in own.elements.items():
            if handle not in live.elements:
                continue
            if number in searches and (kind := f"search {path_of(own.url)}") not in self._known:
                self._known.add(kind)
                self.leads.append(Lead(own.url, live.url, handle, f"search {handle}"))
            elif handle.role == "link" and not is_risky_label(handle.name):
                if kind := self._kind_of_link(number, hrefs.get(number, "")):
                    self.leads.append(Lead(own.url, live.url, handle, kind))
                    self.words += re.findall(r"\w{4,}", handle.name)

    def _kind_of_link(self, number: int, href: str) -> str:
        """Empty for one that leads nowhere new."""
        url = web_url(href, self.twins.own.url)
        if not url or url in self._known or is_risky_url(url):
            return ""
        if self.twins.trial(Act(Verb.CLICK, Target.ID, number)).errors[0]:
            return ""
        self._known.add(url)
        route = self.sim.records(TRIAL)[1].route
        if route == Builtin.NOT_FOUND:
            self.twins.findings.lacking.add(url)
        return "" if route in (Builtin.NOT_FOUND, Builtin.UNREACHABLE) else shape_of(URL(url))

    def routes(self, tasks: Sequence[str]) -> Iterator[None]:
        """Moves on a page that the two sides are not on, such as a sign-in, are passed over."""
        for task in tasks:
            for number, move in enumerate(moves(self.sim, task, self.seed)):
                if not number and move.url != self.twins.own.url and self._goto(move.url):
                    self._survey()
                    yield
                is_here = path_of(move.url) == path_of(self.twins.own.url)
                if is_here and move.act.verb in (*ACTIONS, Verb.GOTO, Verb.GO_BACK):
                    is_done = self._follow(move.act, move.handle)
                    self._survey()
                    yield
                    if not is_done:
                        break

    def _follow(self, act: Act, handle: Handle | None) -> bool:
        if act.verb == Verb.GOTO:
            return self._goto(act.text)
        is_risky = handle and act.verb != Verb.FILL and is_risky_label(handle.name)
        if act.target and not handle:
            self.twins.findings.left_out["its element has no role"] += 1
        elif is_risky and self.twins.gate.read_only:
            self.twins.findings.left_out[RISKY] += 1
        else:
            return self.twins.do(act, handle)
        return False

    def explore(self) -> Iterator[None]:
        """The kind of page that has been compared least goes first."""
        twins = self.twins
        while self.leads:
            lead = min(self.leads, key=lambda x: (self._taken[x.kind], x.own != twins.own.url))
            self.leads.remove(lead)
            self._taken[lead.kind] += 1
            is_there = (lead.own, lead.live) == (twins.own.url, twins.live.url)
            if not (is_there or twins.visit(lead.own, lead.live, is_step=False)):
                continue
            acts = [Act(Verb.CLICK)]
            if lead.handle.role != "link":
                word = self.random.choice(self.words or ["a"])
                acts = [Act(Verb.FILL, text=word), Act(Verb.PRESS, text="Enter")]
            for act in acts:
                is_done = twins.do(act, lead.handle)
                self._survey()
                yield
                if not is_done:
                    break
