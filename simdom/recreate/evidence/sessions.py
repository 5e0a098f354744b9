"""Who was signed in at each moment of a recording, and which pages that opens."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote

from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.evidence.forms import Form
from simdom.recreate.evidence.pages import Page
from simdom.recreate.evidence.timeline import Timeline
from simdom.recreate.evidence.visits import Post, Visit

SIGN_IN = re.compile(r"(log|sign)[-_]?(in|on)(?![a-z])", re.IGNORECASE)
SIGN_OUT = re.compile(r"(log|sign)[-_]?(out|off)(?![a-z])", re.IGNORECASE)
_ACTS = re.compile(
    r"(?<![a-z])(delete|remove|destroy|(un)?trash|toggle|(un)?archive|close|(re)?open|(un)?pin|"
    r"(un)?star|(un)?watch|(un)?publish|(un)?approve|(de)?activate|enable|disable|complete|done)"
    r"(?![a-z])"
)
MOST_NAME_FIELDS = 2


def is_sign_in(form: Form) -> bool:
    return len(form.of_kind("password")) == 1 and len(form.typed) <= MOST_NAME_FIELDS


def credentials(post: Post) -> tuple[str, str]:
    """The name and the password that a sign-in sent."""
    assert post.form
    names = [post.value(each.name) for each in post.form.typed]
    return next(iter(names), ""), post.value(post.form.of_kind("password")[0].name)


@dataclass
class Sessions:
    """An account's number is its place in `accounts`, counted from 1."""

    timeline: Timeline
    accounts: list[tuple[str, str]] = field(default_factory=list)
    first_account: int = 0
    door: Address | None = None  # the page with the sign-in form
    return_parameter: str = ""  # in which the door is told where the visitor was going
    _open: set[Address] = field(default_factory=set)
    _shut: set[Address] = field(default_factory=set)

    def __post_init__(self) -> None:
        timeline = self.timeline
        for post in timeline.posts:
            self._find_role(post)
        self._find_link_posts()
        self._number()
        for visit in timeline.visits:
            if visit.account:
                continue
            if self._is_turned_away(visit):
                self._shut.add(timeline.plain(visit.address))
                going = linked(visit.to, "") or visit.address
                back = (visit.address.local, visit.address.path, quote(visit.address.local))
                names = [name for name, value in going.parameters.items() if value in back]
                self.return_parameter = next(iter(names), self.return_parameter)
            else:
                self._open.add(timeline.plain(visit.address))
                self._open.update(
                    map(timeline.plain, timeline.links[visit.page] if visit.page else ())
                )

    def is_gated(self, visits: list[Visit]) -> bool:
        """Whether these pages were seen only while signed in, and nothing says they are public."""
        addresses = {self.timeline.plain(visit.address) for visit in visits}
        if not self.door or any(visit.page and not visit.account for visit in visits):
            return False
        if any(visit.causes or visit.address.path == self.door.path for visit in visits):
            return False
        is_private = self.timeline.plain(self.timeline.visits[0].address) in self._shut
        return is_private or bool(addresses & self._shut) or not addresses & self._open

    def _is_turned_away(self, visit: Visit) -> bool:
        to = linked(visit.to, "")
        return bool(to and self.door and to[:2] == self.door[:2] and not visit.causes)

    def _has_door(self, page: Page | None) -> bool:
        return any(map(is_sign_in, self.timeline.forms[page])) if page else False

    def _find_role(self, post: Post) -> None:
        assert post.form and post.source
        words = post.request.address.local + " ".join(
            f"{name} {values[0]}" for name, values in post.fields.items() if len(values[0]) < 12
        )
        if is_sign_in(post.form) and not (post.source.page and self._has_exit(post.source.page)):
            is_refused = self._has_door(post.visit.page if post.visit else None)
            post.role = "refused_sign_in" if is_refused else "sign_in"
            self.door = self.door or self.timeline.plain(post.source.address)
        elif SIGN_OUT.search(words) and not post.form.typed:
            post.role = "sign_out"

    def _has_exit(self, page: Page) -> bool:
        return any(SIGN_OUT.search(to.local) for to in self.timeline.targets(page))

    def _find_link_posts(self) -> None:
        """Links that sign in, as HTTP authentication does, sign out, or change the next page."""
        timeline, last_seen = self.timeline, dict[Address, Page]()
        following, latest = 0, None
        with_page = {timeline.plain(visit.address) for visit in timeline.loads if visit.page}
        for place, visit in enumerate(timeline.loads):
            is_link = visit.exchange.method == "GET" and place >= following
            if visit.to or (is_link and SIGN_OUT.search(visit.address.local)):
                post = Post(visit, *timeline.follow(timeline.loads, place))
                there = post.visit
                if there:
                    following = timeline.loads.index(there, place) + 1
                before = last_seen.get(there.address) if there else None
                if SIGN_OUT.search(visit.address.without(timeline.passengers).local):
                    post.role = "sign_out"
                elif not there or not there.page or self._has_door(there.page):
                    is_link = False
                elif SIGN_IN.search(visit.address.path) and self._has_exit(there.page):
                    post.role = "sign_in"
                elif timeline.plain(visit.address) in with_page:
                    is_link = False
                elif not _ACTS.search(visit.address.without(timeline.passengers).local):
                    is_link &= (
                        bool(before)
                        and before is latest
                        and _wording(before) != _wording(there.page)
                    )
                if is_link:
                    visit.causes = post
                    timeline.posts.append(post)
            if visit.causes or visit.exchange.method != "GET":
                last_seen.clear()  # what differs from now on is no sign that a link wrote
            if visit.page:
                last_seen[visit.address] = latest = visit.page

    def _account_for(self, post: Post) -> int:
        given = credentials(post) if post.form else ("", "")
        if given not in self.accounts:
            self.accounts.append(given)
        return self.accounts.index(given) + 1

    def _number(self) -> None:
        """Give each post and visit its place in time."""
        timeline = self.timeline
        posts = {post.request: post for post in timeline.posts}
        timeline.posts = [posts[visit] for visit in timeline.loads if visit in posts]
        for number, post in enumerate(timeline.posts, 1):
            post.id = number
            if post.role in ("sign_in", "sign_out"):
                post.account = self._account_for(post) if post.role == "sign_in" else 0
            if post.visit and not (post.visit is post.request and not post.form):
                post.visit.landing = post
        has_sessions = any(post.account >= 0 for post in timeline.posts)
        first = next((visit.page for visit in timeline.visits if visit.page), None)
        account = self.first_account = int(bool(has_sessions and first and self._has_exit(first)))
        step, latest = 0, 1
        for visit in timeline.loads:
            post_here = posts.get(visit)
            if not post_here and has_sessions and not visit.landing:
                # One recording may follow another with no sign-out or sign-in between them.
                if self._is_turned_away(visit) or self._has_door(visit.page):
                    account = account if visit.page and self._has_exit(visit.page) else 0
                elif visit.page and not account and self._has_exit(visit.page):
                    account = latest
            visit.step, visit.account = step, account
            if post_here:
                post_here.step = step
                step = post_here.id if post_here.role == "change" else step
                account = post_here.account if post_here.account >= 0 else account
                latest = account or latest
                if post_here.form:
                    visit.step, visit.account = step, account


def _wording(page: Page | None) -> str:
    """Its text, less what a clock changes."""
    return re.sub(r"\d+ ?(second|minute)s?|\d+:\d+(:\d+)?", "", page.text if page else "")
