"""Using a site with nobody at the keyboard: following its links, and trying its other controls."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from ada_url import URL
from playwright.sync_api import Error

from simdom.browser.live.forms import Form, Sending
from simdom.browser.live.frontier import Place
from simdom.browser.live.gate import Request
from simdom.browser.live.hands import Hands
from simdom.browser.live.leads import LAST, Aim, Lead, Phase, confirming, is_for_new_row
from simdom.browser.live.looking import Control, Look
from simdom.browser.live.safeguards import Safeguards
from simdom.browser.live.session import cause_of
from simdom.browser.live.survey import Survey, page_path, page_url
from simdom.browser.live.traffic import Entry
from simdom.browser.live.values import is_marked
from simdom.browser.live.ways import Ways
from simdom.recreate.sources.messages import REDIRECTS, web_url

PHASES_START = (0, 0.52, 0.87)  # shares of the time
READING = PHASES_START[: Phase.WRITE]  # for a visit that does not write
LONGEST_ROUTE = 4  # moves within one page
MOST_ATTEMPTS = 3  # at sending one form
MOST_IN_VAIN = 3  # loads of a page after writes that left it as it was


class Explorer:
    """`sign` says what looked like a write, where none was allowed.

    `untouched` is the survey as it was when writing began. With `reads_later`, what was then still
    to be read is left for another visit.
    """

    def __init__(self, hands: Hands, survey: Survey) -> None:
        self.hands, self.survey, self.frontier = hands, survey, survey.frontier
        self.traffic, self.gate = hands.session.traffic, hands.session.gate
        self.failures, self.sign = Counter[str](), ""
        self.untouched: Survey | None = None
        self.writing_began, self.reads_later = float("inf"), False
        hands.links_only, hands.agrees = survey.links_only, survey.last_phase > Phase.READ
        self._ways = Ways(hands, survey)
        self.safeguards = Safeguards(hands, survey, self._ways)
        self._unaffected = Counter[str]()  # how often a page was loaded after a write, for nothing

    @property
    def here(self) -> tuple[Place | None, Look]:
        return self._ways.place, self._ways.here

    def tries(
        self, spent: Callable[[], float], starts: tuple[float, ...] = PHASES_START
    ) -> Iterator[Lead]:
        """Gives each lead once it has been tried, until there are none or all has been spent."""
        phase = Phase.READ
        last = min(self.survey.last_phase, Phase(len(starts) - 1))
        while not (self.sign or self.gate.closed.is_set()) and (share := spent()) < 1:
            phase = max(phase, *(p for p in Phase if p <= last and starts[p] <= share))
            if phase > Phase.READ and not self.untouched:
                self.untouched, self.writing_began = self.survey.copy(), time.time()
                self.frontier.begin_writing(self.reads_later)
                self._ways.lose()
            if lead := self.frontier.take(phase, self._ways.place):
                self.attempt(lead)
                yield lead
                if not self.safeguards.stays_signed_in():
                    self.failures["the session ended, and the script did not get in again"] += 1
                    return
            elif phase == last:
                return
            else:
                phase = Phase(phase + 1)

    def attempt(self, lead: Lead) -> None:
        self.hands.session.watchdog.beat()
        try:
            self._try(lead)
        except Error as error:
            self._ways.lose()
            self.frontier.note_failure(lead)
            if not re.search("ERR_ABORTED|Download is starting", cause := cause_of(error)):
                self.failures[cause] += 1
                self.hands.page.close()
        self.hands.keep_one_tab()

    def _is_worth_opening(self, lead: Lead) -> bool:
        is_seen = lead.href in self.survey.looks
        if is_seen and not (lead.is_urgent or lead.phase == Phase.DELETE):
            return False
        href = web_url(lead.href) or ""
        request = Request(URL(href), "GET", True, self.gate.depths.get(href, 0))
        if cause := self.gate.objection(request):
            self.gate.refuse(cause)
        return not cause

    def _try(self, lead: Lead) -> None:
        if lead.href and not self._is_worth_opening(lead):
            return
        ways, loads = self._ways, self._ways.loads
        is_there = ways.is_clicked(lead) and ways.arrive(lead)
        before = ways.here if is_there else self.survey.looks.get(lead.url)
        sent, postponed, began = len(self.traffic.entries), self.traffic.postponed, time.time()
        if is_there and lead.search is not None:
            lead = self.survey.with_word(lead, ways.here)
        form = self._fill(lead) if is_there else None
        if not (is_there and ways.make(lead, lead.moves)):
            if not lead.href:
                ways.lose()
                if ways.loads == loads and not lead.attempt:  # something may have been left over it
                    self._try(lead)
                elif form and not lead.attempt:  # a field may have opened a list to choose from
                    self.frontier.waiting.append(replace(lead, attempt=1, is_urgent=True))
                else:
                    self.frontier.note_failure(lead)
                return
            ways.open(lead.href)
        if lead.phase > Phase.READ and any(c.label.lower() == "undo" for c in ways.here.shown):
            self.hands.await_write(sent)
            ways.look()
        if self.traffic.postponed > postponed:
            self._forget(began)
            self._postpone(lead)
        elif before and self.gate.read_only and self.safeguards.has_written(lead, before, sent):
            what = lead.moves[-1].label if lead.moves else URL(lead.href).pathname
            self.sign = f"{what[:60]!r} on {URL(lead.url).pathname} changed that page"
        elif not (lead.phase or self.untouched) and self.safeguards.undoes(lead, before, sent):
            self._forget(began)
        else:
            self._learn(lead, before, sent, form)

    def _forget(self, since: float) -> None:
        self.hands.page.goto("about:blank")
        self.hands.forget(since)
        self._ways.lose()

    def _fill(self, lead: Lead) -> Form | None:
        here = self._ways.here
        if not (lead.sending and (button := here.find(lead.moves[-1]))):
            return None
        self.gate.postpones = False
        form = Form(here, button, self.survey.values, self.survey.account)
        form.fill(self.hands, lead.sending, is_careful=lead.attempt > 0)
        return form

    def _postpone(self, lead: Lead) -> None:
        """It turned out to write. If it typed, then the field is a form of its own."""
        self.frontier.note(lead, None, False)
        later = replace(lead, phase=Phase.WRITE, aim=Aim.WIDGET, kind=lead.moves[0][:3])
        later = replace(later, cost=later.cost + 1.5 * (lead.moves[0].verb == "select"))
        if lead.moves[0].verb == "fill":
            field = Control(structure="", labels=[lead.moves[0].label], tag="input", type="text")
            typing = lead.moves[0]._replace(value=self.survey.values.new(field))
            later = replace(later, moves=(typing, *lead.moves[1:]))
        self.frontier.waiting.append(later)

    def _writes(self, lead: Lead, sent: int) -> list[Entry]:
        """Where all is asked by POST, a write is told by its marked values, or by its button."""
        if lead.phase == Phase.READ and lead.href:
            return []
        posts = [entry for entry in self.traffic.entries[sent:] if entry.writes]
        return [
            entry
            for entry in posts
            if not self.gate.seems_to_read(Request(URL(entry.url), entry.method, body=entry.posted))
            or (lead.sending and is_marked(entry.posted.decode(errors="replace")))
        ]

    def _learn(self, lead: Lead, before: Look | None, sent: int, form: Form | None) -> None:
        """`sent` is how many requests there had been before the lead's own."""
        ways, survey = self._ways, self.survey
        after, url, writes = ways.here, page_url(ways.here.url), self._writes(lead, sent)
        loads = [entry for entry in self.traffic.entries[sent:] if entry.is_tab and entry.status]
        is_away = bool(loads or writes or url != lead.url or not before or not lead.moves)
        ways.note(lead, before, bool(loads), is_away)
        added = Counter(after.lines) - Counter(before.lines if before else ())
        is_other = page_path(url) != page_path(lead.url)
        self.frontier.note(lead, (url != lead.url and url, *added), survey.is_new(after), is_other)
        if form and self._is_refused(lead, form, writes):
            return
        trail = tuple(dict.fromkeys((*lead.trail, *[lead.url] * (lead.url != lead.href))))[-3:]
        is_sent_on = any(entry.status in REDIRECTS for entry in loads)  # a link may write too
        is_done = bool(writes or (lead.phase and is_sent_on and not lead.may_open_form))
        if is_done:
            self._look_again(lead, [page for page in trail[::-1] if page != url])
        elif lead.is_urgent and not lead.moves and before:
            self._unaffected[lead.url] += 1 if before.lines == after.lines else -MOST_IN_VAIN
        if not url:
            return
        if lead.is_dry and url != lead.url:
            ways.lose()
        elif is_away:
            can_return = not loads or loads[-1].method == "GET"
            if can_return:
                survey.note_page([url, *[lead.href] * bool(lead.href)], after)
            ways.place = (url, ()) if can_return else None
            aim = Aim.VIEW if lead.aim == Aim.VIEW and url != lead.url else Aim.PAGE
            cost = lead.cost + 1 + (aim == Aim.VIEW)
            subject = after.subject if is_other or not lead.subject else lead.subject
            base = Lead(url, state=after.state, trail=trail, cost=cost, aim=aim, subject=subject)
            base = replace(base, is_aside=lead.is_aside)
            self.frontier.waiting += survey.gather(base, after, can_return)
            if lead.phase == Phase.DELETE and not (is_done and can_return):
                self._confirm(lead, base, after.new_since(before or Look()))
        elif before and after.state != before.state and not form:
            self._go_further(lead, before, after)

    def _look_again(self, lead: Lead, pages: list[str]) -> None:
        """At the pages on the way to a write, the nearest first."""
        pages = [p for p in pages if not is_for_new_row(p) and self._unaffected[p] < MOST_IN_VAIN]
        is_first = lead.sending == Sending.FULL or lead.phase == Phase.DELETE
        for page in pages[: 3 if is_first else 2 if lead.sending else 1]:
            self.frontier.waiting.append(Lead(page, href=page, is_urgent=True, cost=lead.cost))

    def _is_refused(self, lead: Lead, form: Form, writes: list[Entry]) -> bool:
        """A form that came back is sent again, if its complaints taught anything."""
        after, failed = self._ways.here, any(entry.status >= 400 for entry in writes)
        if lead.sending == Sending.BLANK:
            return failed or not any(entry.status < 400 and entry.status != 200 for entry in writes)
        if not (failed or not writes or form.is_still_open(after)):
            return False
        is_blamed = form.learn_why_refused(after)
        if is_blamed and lead.attempt + 1 < MOST_ATTEMPTS:
            self.frontier.waiting.append(replace(lead, attempt=lead.attempt + 1, is_urgent=True))
        elif (is_blamed or failed) and lead.sending == Sending.FULL:
            self.frontier.hasten(lead, Sending.PLAIN)
        return failed or is_blamed

    def _confirm(self, lead: Lead, base: Lead, new: list[Control]) -> None:
        """A deletion that asks whether it is meant is confirmed at once."""
        if lead.attempt == 0 and (button := confirming(new)):
            moves, kind = (button.move("click"),), (lead.kind, "confirm")
            sure = replace(base, moves=moves, kind=kind, subject=lead.subject, phase=Phase.DELETE)
            self.frontier.waiting.insert(0, replace(sure, is_urgent=True, attempt=1))

    def _go_further(self, lead: Lead, before: Look, after: Look) -> None:
        """Into what a move opened, and out again: by the same control, and by Escape."""
        route = (*lead.route, *lead.moves)
        self._ways.place = self.survey.places.setdefault(after.state, (lead.url, route))
        if self._ways.place != (lead.url, route) and lead.phase == Phase.READ:
            return
        base = replace(lead, route=route, state=after.state, href="", is_urgent=False, attempt=0)
        base, new = replace(base, cost=lead.cost + 0.3), after.new_since(before)
        if lead.phase == Phase.DELETE:
            self._confirm(lead, base, new)
        at_rest = {each.identity for each in self.survey.looks.get(lead.url, Look()).shown}
        is_closed = lead.route and all(each.identity in at_rest for each in after.shown)
        if len(route) >= LONGEST_ROUTE or is_closed:
            return
        if lead.aim == Aim.VIEW:
            base = replace(base, cost=base.cost + 2)
        self.frontier.waiting += self.survey.gather(base, after, only=new)
        last = lead.moves[-1]
        if last.verb == "click" and last not in lead.route and lead.phase == Phase.READ:
            ways = [last] + [last._replace(verb="press", value="Escape")] * bool(new)
            self.frontier.waiting += [
                replace(base, moves=(move,), kind=(lead.kind, move.verb), cost=base.cost + LAST)
                for move in ways
            ]
