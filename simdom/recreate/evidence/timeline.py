"""A recording as what was seen, what was sent, and the state that each was in."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from urllib.parse import urlencode

from simdom.recreate.evidence.addresses import WEB, Address, linked
from simdom.recreate.evidence.fetches import Writes, address_of_write, destination, fits
from simdom.recreate.evidence.forms import Form, is_search_box, read_forms
from simdom.recreate.evidence.loads import whole_pages, without_returns
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.secrets import SCRUBBED
from simdom.recreate.evidence.surveying import Surveyed
from simdom.recreate.evidence.visits import Post, Visit
from simdom.recreate.sources import Exchange, Recording
from simdom.recreate.widgets.behaviour import Behaviour

LOOK_AHEAD = 12  # page loads between a redirect and its target, which frames may put there
LOOK_BACK = 200  # page loads between a form and its post
_CARRIED = re.compile(rf"/|https?:|[^=]+=|{SCRUBBED}$")
_MESSAGE = re.compile(r"message|msg|flash|notice|success|error|info|status", re.IGNORECASE)
_RIDING = re.compile(
    r"utm_|(fbclid|gclid|_|(return|redirect|back)_?(to|url|uri)\w*|came_?from|referr?er)$", re.I
)


class Timeline:
    """`passengers` are query parameters that ride along without choosing the page.

    `messages` are those of them in which the answer to a post says what it did.
    """

    def __init__(self, recording: Recording, surveyed: Surveyed) -> None:
        self.notes, self.steps = list(recording.notes), recording.steps
        self.styles, self.secrets, self.hosts = surveyed.styles, surveyed.secrets, surveyed.hosts
        self.forms: dict[Page, list[Form]] = {}
        self.links: dict[Page, dict[Address, str]] = {}  # each with its first href
        self.posts: list[Post] = []
        loads = self._read(recording, surveyed)
        for page in dict.fromkeys(visit.page for visit in loads if visit.page):
            self.forms[page] = read_forms(page)
            hrefs = [node.get("href") for node in page.body.find("a", "area")]
            found = ((linked(href, page.host), href) for href in dict.fromkeys(hrefs[::-1]))
            self.links[page] = dict(reversed([(to, href) for to, href in found if to]))
        loads = self._with_fetched_forms(loads, recording.exchanges)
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

    def _read(self, recording: Recording, surveyed: Surveyed) -> list[Visit]:
        surveys, answered, reader = surveyed.surveys, surveyed.answered, surveyed.reader
        pages = {key: reader.read(survey, key[0]) for key, survey in surveys.items()}
        visits = []
        for e in surveyed.loads:
            address = self.hosts.address(e.url)
            refresh = "" if e.location else surveys[e.url, e.body].refresh
            target = e.location or (refresh if refresh.partition("#")[0] in answered else "")
            to = self.hosts.link(target, e.url, "") if target else ""
            if to.startswith(WEB) and (linked(to, "") != address or e.method != "GET"):
                visits.append(Visit(address, e, to=to))
            elif not e.location:
                visits.append(Visit(address, e, pages[e.url, e.body]))

        def read(markup: str, url: str) -> Node:
            return surveyed.snapshot(markup, url).body

        visits = whole_pages(visits)
        self.behaviour = Behaviour(recording, visits, self.hosts, self.secrets, read)
        visits = without_returns(self.behaviour.apply(visits, self.styles.telling))
        self.sheets = surveyed.sheets()
        return visits

    def _with_fetched_forms(self, loads: list[Visit], exchanges: list[Exchange]) -> list[Visit]:
        """Where no step says what was clicked, a script's post is that of the form that it fits."""
        visits, writes = {id(visit.exchange): visit for visit in loads}, Writes(exchanges)
        before: dict[Visit | None, list[Visit]] = defaultdict(list)
        source, waiting = None, list[Visit]()
        for e in exchanges:
            if visit := visits.get(id(e)):
                before[visit], waiting, source = waiting, [], visit if visit.page else source
            elif source and source.page and not e.step and e.status < 400 and writes.is_write(e):
                address = address_of_write(e, self.hosts)
                forms = self.forms[source.page]
                own = [f for f in forms if f.is_post and (f.target or source.address) == address]
                if not own and (form := next((f for f in forms if fits(f, e)), None)):
                    self._aim(form, address)
                elif not (own and (e.form or own[0].target)):
                    continue
                to = self.hosts.link(destination(e) or source.exchange.url, e.url, "")
                waiting.append(Visit(address, replace(e, method="POST"), to=to, source=source))
        return [each for visit in loads for each in (*before[visit], visit)] + waiting

    def _aim(self, model: Form, address: Address) -> None:
        """Make a form that a script sends elsewhere post there, on every page that has it."""
        sort = model.target, model.fields.keys()
        for page, forms in self.forms.items():
            for form in (each for each in forms if (each.target, each.fields.keys()) == sort):
                form.node.attributes |= {"method": "post", "action": address.href(page.host)}
                form.target, form.is_post = address, True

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
        earlier.sort(key=lambda visit: visit.exchange.url != referer)
        if seen := request.source:
            earlier[:0] = [v for v in loads[:place][::-1] if v.page and v.page is seen.page][:1]
        for source in earlier:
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
