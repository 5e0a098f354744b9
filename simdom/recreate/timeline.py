"""A recording as what was seen, what was sent, and the state that each was in."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Literal
from urllib.parse import urlencode, urlsplit

from simdom.recreate.addresses import WEB, Address, Hosts, linked
from simdom.recreate.forms import Form, is_search_box, read_forms
from simdom.recreate.pages import Page, Reader, Survey, markup_of
from simdom.recreate.secrets import SCRUBBED, Secrets
from simdom.recreate.sources import Exchange, Recording
from simdom.recreate.styles import Styles

LOOK_AHEAD = 12  # page loads between a redirect and its target, which frames may put there
LOOK_BACK = 200  # page loads between a form and its post
LONGEST_WORD = 14
_CARRIED = re.compile(rf"/|https?:|[^=]+=|{SCRUBBED}$")
_MESSAGE = re.compile(r"message|msg|flash|notice|success|error|info|status", re.IGNORECASE)
_RIDING = re.compile(
    r"utm_|(fbclid|gclid|_|(return|redirect|back)_?(to|url|uri)\w*|came_?from|referr?er)$", re.I
)


@dataclass(eq=False)
class Visit:
    """A page load. It has a `page`, or else redirects `to` an absolute URL."""

    address: Address
    exchange: Exchange
    page: Page | None = None
    to: str = ""
    id: int = 0
    step: int = 0  # the last post before it that was no sign-in or sign-out
    account: int = 0  # 0 while signed out
    landing: Post | None = None  # the post that it answers
    causes: Post | None = None  # what loading it does


@dataclass(eq=False)
class Post:
    """A request that changed something: a form's, or else that of a link such as "Sign out"."""

    request: Visit
    lands: str  # an absolute URL
    visit: Visit | None  # the page there
    source: Visit | None = None
    form: Form | None = None
    opened: dict[str, list[str]] = field(default_factory=dict)  # its values, before any attempt
    fields: dict[str, list[str]] = field(default_factory=dict)
    role: Literal["change", "sign_in", "refused_sign_in", "sign_out"] = "change"
    id: int = 0
    step: int = 0
    account: int = -1  # afterwards, if it sets one

    @property
    def goes_back(self) -> bool:
        """Whether it signs in or out and returns to the page that it was sent from."""
        there = self.visit and self.visit.exchange
        is_back = there and self.request.to and there.url == self.request.exchange.referer
        return bool(is_back) and self.role in ("sign_in", "sign_out")

    def changes(self, name: str) -> bool:
        return self.fields.get(name, self.opened[name]) != self.opened[name]

    def value(self, name: str) -> str:
        return (self.fields.get(name) or [""])[0]


class Timeline:
    """`passengers` are query parameters that ride along without choosing the page.

    `messages` are those of them in which the answer to a post says what it did.
    """

    def __init__(self, recording: Recording, keep_passwords: bool) -> None:
        self.notes = list(recording.notes)
        self.styles = Styles(recording.exchanges)
        self.secrets = Secrets(recording.secrets, keep_passwords)
        self.forms: dict[Page, list[Form]] = {}
        self.links: dict[Page, dict[Address, str]] = {}  # each with its first href
        self.posts: list[Post] = []
        loads = self._read(recording.exchanges)
        self._send_searches_by_address(loads)
        for visit in (v for v in loads if v.exchange.rendered and v.address.query):
            self._echo_search(visit)
        self.passengers = self._find_passengers(loads)
        for place, visit in enumerate(loads):
            if visit.exchange.method != "GET":
                self._note_post(loads, place)
        self.loads = loads
        self.visits = [v for v in loads if v.page or v.exchange.method == "GET"]
        for number, visit in enumerate(self.visits, 1):
            visit.id = number

    def plain(self, address: Address) -> Address:
        return address.plain(self.passengers)

    def targets(self, page: Page) -> list[Address]:
        """Where its links and its forms lead."""
        return [*self.links[page], *(form.target for form in self.forms[page] if form.target)]

    def follow(self, loads: list[Visit], place: int) -> tuple[str, Visit | None]:
        """Where the redirects from a load end, and the page there."""
        visit = loads[place]
        lands = visit.to or visit.address.href()
        for later in loads[place + 1 : place + LOOK_AHEAD]:
            if visit.to and later.address == linked(visit.to, ""):
                visit, lands = later, later.to or lands
        return lands, visit if visit.page else None

    def _read(self, exchanges: list[Exchange]) -> list[Visit]:
        documents = [e for e in exchanges if e.document and e.method not in ("HEAD", "OPTIONS")]
        answered = {e.url for e in documents if e.status != 401}
        surveys: dict[tuple[str, bytes | None], Survey] = {}
        kept = []
        for e in documents:
            if (e.status == 401 and e.url in answered) or "%00" in e.url:
                continue
            if not e.location and (e.url, e.body) not in surveys:
                if (markup := markup_of(e)) is None:
                    continue
                surveys[e.url, e.body] = Survey(markup, e.url, self.styles, self.secrets)
            kept.append(e)
        self.secrets.seal(
            exchanges, self._own_words(kept), next(iter(surveys.values())).markup if surveys else ""
        )
        self.hosts = Hosts((e.url for e in kept), self.secrets.scrub_url)
        reader = Reader(self.hosts, self.styles, self.secrets)
        pages = {key: reader.read(survey, key[0]) for key, survey in surveys.items()}
        self.sheets = self.styles.files(reader.keys, self.secrets.scrub)
        for page in pages.values():
            self.forms[page] = read_forms(page)
            hrefs = [node.get("href") for node in page.body.find("a", "area")]
            found = ((linked(href, page.host), href) for href in dict.fromkeys(hrefs[::-1]))
            self.links[page] = dict(reversed([(to, href) for to, href in found if to]))
        visits = []
        for e in kept:
            address = self.hosts.address(e.url)
            refresh = "" if e.location else surveys[e.url, e.body].refresh
            target = e.location or (refresh if refresh.partition("#")[0] in answered else "")
            to = self.hosts.link(target, e.url, "") if target else ""
            if to.startswith(WEB) and (linked(to, "") != address or e.method != "GET"):
                visits.append(Visit(address, e, to=to))
            elif not e.location:
                visits.append(Visit(address, e, pages[e.url, e.body]))
        return visits

    def _own_words(self, documents: list[Exchange]) -> set[str]:
        """The words that its paths and its stylesheets are made of."""
        parts = {part for e in documents for part in urlsplit(e.url).path.lower().split("/")}
        words = {*parts, *(key[1:] for key in self.styles.telling)}
        return {word for word in words if word.isalpha() and len(word) <= LONGEST_WORD}

    def _send_searches_by_address(self, loads: list[Visit]) -> None:
        """A search that was posted changes nothing, so it becomes a GET, which can generalise."""
        forms = [(v, f) for v in loads if v.page for f in self.forms[v.page] if _posts_search(f)]
        for visit in (v for v in loads if v.page and v.exchange.method == "POST"):
            sent = [(name, self.secrets.posted(name, value)) for name, value in visit.exchange.form]
            for source, form in forms:
                is_its = (form.target or source.address)[:2] == visit.address[:2]
                if is_its and form.typed[0].name in dict(sent):
                    form.node.attributes["method"], form.is_post = "get", False
                    visit.exchange = replace(visit.exchange, method="GET")
            if visit.exchange.method == "GET":
                visit.address = visit.address._replace(query=urlencode(sent))

    def _echo_search(self, visit: Visit) -> None:
        """A script that searches also fills in the box above the results, which no markup shows."""
        main = visit.page and visit.page.main
        for form in self.forms[visit.page] if visit.page and main else ():
            for box in filter(is_search_box, form.typed):
                words = visit.address.parameters.get(box.name)
                if words and main and box.values == [""] and box.controls[0] in main.walk():
                    box.controls[0].attributes["value"], box.values = words, [words]

    def _find_passengers(self, loads: list[Visit]) -> set[str]:
        addresses = {visit.address for visit in loads}.union(*self.links.values())
        values = defaultdict(set)
        for address in addresses:
            for name, value in address.parameters.items() if address.query else ():
                values[name].add(value)
        names = {
            name
            for name, seen in values.items()
            if _RIDING.match(name) or (any(seen) and all(_CARRIED.match(v) for v in seen if v))
        }
        answers = (linked(v.to, "") for v in loads if v.exchange.method != "GET")
        said = (pair for to in answers if to for pair in to.parameters.items())
        self.messages = {name for name, value in said if " " in value and _MESSAGE.search(name)}
        names |= self.messages
        first: dict[Address, Visit] = {}
        for visit in loads:
            if visit.page and visit.exchange.method == "GET":
                other = first.setdefault(visit.address.plain(names), visit)
                if other.page and other.page.title != visit.page.title:
                    ours, theirs = visit.address.parameters, other.address.parameters
                    names -= {n for n in ours.keys() & theirs.keys() if ours[n] != theirs[n]}
        return names

    def _note_post(self, loads: list[Visit], place: int) -> None:
        request = loads[place]
        fields = defaultdict(list)
        for name, value in request.exchange.form:
            text = value.replace("\r\n", "\n").replace("\0", "").encode(errors="replace").decode()
            fields[name].append(self.secrets.posted(name, text))
        post = Post(request, *self.follow(loads, place), fields=dict(fields))
        referer = request.exchange.referer
        earlier = [v for v in loads[max(place - LOOK_BACK, 0) : place][::-1] if v.page]
        for source in sorted(earlier, key=lambda visit: visit.exchange.url != referer):
            assert source.page
            if fitting := [f for f in self.forms[source.page] if self._sends(f, source, post)]:
                post.source, post.form = source, max(fitting, key=lambda f: _agreement(f, post))
                attempts = [p for p in self.posts[-1:] if p.request is source and p.form]
                post.opened = {name: each.values for name, each in post.form.fields.items()}
                if attempts and attempts[0].request.address[:2] == request.address[:2]:
                    post.opened |= attempts[0].opened
                self.posts.append(post)
                return
        self.notes.append(f"no recorded form sends the post to {request.address.path}")

    def _sends(self, form: Form, source: Visit, post: Post) -> bool:
        targets = [linked(button.get("formaction"), source.address.host) for button in form.buttons]
        targets.append(form.target or source.address)
        wanted = self.plain(post.request.address)
        return form.is_post and any(to and self.plain(to) == wanted for to in targets)


def _posts_search(form: Form) -> bool:
    is_lone = form.is_post and len(form.typed) == 1 and not form.of_kind("password")
    return is_lone and is_search_box(form.typed[0])


def _agreement(form: Form, post: Post) -> tuple[int, int]:
    shared = form.fields.keys() & post.fields.keys()
    equal = sum(form.fields[name].values == post.fields[name] for name in shared)
    pressed = sum(post.value(each.name) in each.options for each in form.of_kind("submit"))
    return len(shared), equal + pressed
