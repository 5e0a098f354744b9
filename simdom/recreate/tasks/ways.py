"""The links that lead from the first page to the others, as an expert's rules."""

import json
from collections import deque
from typing import Any, NamedTuple

from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.nodes import Source
from simdom.recreate.evidence.sessions import credentials
from simdom.recreate.evidence.visits import Post, Visit
from simdom.recreate.output.routes import Route, literal, phrase
from simdom.recreate.widgets.marks import CONTROL, GOES

MOST_PAGES = 300
LARGEST_PASSED = 3000  # elements; no way leads through a page that a policy could hardly read

Rule = dict[str, Any]


class Hop(NamedTuple):
    source: Visit
    href: str


class Ways:
    """`hops` has the last link of the shortest way to each page, the nearest pages first."""

    def __init__(self, site: Site, routes: list[Route]) -> None:
        self._site, timeline = site, site.timeline
        self._pages: dict[Address, Visit] = {}
        for place, visit in enumerate(timeline.loads):
            there = timeline.follow(timeline.loads, place)[1]
            is_door = there and there.address.path == (site.sessions.door or there.address).path
            is_detour = bool(site.sessions.door and is_door and there is not visit)
            if there and there.exchange.method == visit.exchange.method == "GET":
                if not visit.causes and not is_detour and there.exchange.status < 400:
                    self._pages.setdefault(timeline.plain(visit.address), there)
        route_of = {
            v: r for r in routes for v in (*r.replayed, *(v for k in r.kinds for v in k.visits))
        }
        landings = [post.visit for post in timeline.posts if post.role == "sign_in"]
        first = self.page_at(site.start) or next(filter(None, landings), None)
        self.first = first and (self.page_at(first.address) or first)
        self.hops: dict[Visit, Hop | None] = {self.first: None} if self.first else {}
        waiting = deque(self.hops)
        while waiting and len(self.hops) < MOST_PAGES:
            source = waiting.popleft()
            assert source.page
            links = (a for branch in route_of[source].branches for a in branch.body.find("a"))
            written = {a.get("href") for a in links if GOES not in a.attributes}
            for address, href in timeline.links[source.page].items():
                there = self.page_at(address)
                if there and there not in self.hops and _can_select(href, written):
                    self.hops[there] = Hop(source, href)
                    waiting += [there] if there.page and there.page.size <= LARGEST_PASSED else []

    def page_at(self, address: Address) -> Visit | None:
        found = self._pages.get(self._site.timeline.plain(address))
        return found and self._pages.get(self._site.timeline.plain(found.address), found)

    def to(self, visit: Visit) -> list[Hop]:
        hop = self.hops.get(self.page_at(visit.address) or visit)
        return [*self.to(hop.source), hop] if hop else []

    def href(self, address: Address) -> str:
        is_alone = len(self._site.timeline.hosts.names) == 1
        return address.without(self._site.timeline.passengers).href(address.host * is_alone)

    def place(self, visit: Visit) -> str:
        """What `here()` gives on its page."""
        return self._site.timeline.plain(visit.address).local

    def at(self, visit: Visit) -> str:
        return f"here() == {literal(self.place(visit))}"

    def click(self, hop: Hop, also: str = "") -> Rule:
        selector = f"a[href={json.dumps(hop.href, ensure_ascii=False)}]"
        return {"click": selector, "when": f"{self.at(hop.source)}{also}"}

    def rules(self, visit: Visit) -> list[Rule]:
        """Follow the links; from anywhere off the way, type the address."""
        return [*map(self.click, self.to(visit)), {"goto": phrase(self.href(visit.address))}]

    def sign_in(self) -> tuple[str, list[Rule]]:
        """What a goal says about signing in, and the rules that do it."""
        for post in (post for post in self._site.timeline.posts if post.role == "sign_in"):
            there = (post.source or post.request).address
            going = {"goto": phrase(self.href(there)), "when": "not account"}
            group = next((group for group in self._site.groups if post in group.posts), None)
            if not group or not post.form:
                return "Sign in first.", [going]
            name, password = credentials(post)
            values = {each.name: literal(name) for each in post.form.typed[:1]}
            values[post.form.of_kind("password")[0].name] = literal(password)
            words = f" as {_quoted(name)}" * bool(name) + f" with the password {_quoted(password)}"
            rule = {"form": group.selector, "when": "not account", "values": values}
            return f"Sign in{words}.", [rule, *opening(post, "not account"), going]
        return "", []


def opening(post: Post, when: str) -> list[Rule]:
    """The clicks that showed a post's form, the last first."""
    names = dict.fromkeys(name for name, _ in post.request.openers[::-1])
    return [{"click": f"[{CONTROL}~={name}]", "when": when} for name in names]


def _quoted(text: str) -> str:
    return f'"{phrase(text)}"'


def _can_select(href: str, written: set[str]) -> bool:
    is_there = href in written and not isinstance(href, Source) and bool(linked(href, ""))
    return is_there and href.isprintable() and "{" not in href
