"""Keeping an exploration on the site as it was: signed in, in its own language, and unchanged."""

from collections.abc import Callable

from playwright.sync_api import Error

from simdom.browser.live.hands import Hands
from simdom.browser.live.leads import Lead, Phase
from simdom.browser.live.looking import Look
from simdom.browser.live.signs import (
    came_back_changed,
    fetched_anew,
    is_reworded,
    stayed_changed,
    was_sent_to_changed,
)
from simdom.browser.live.survey import Survey, page_url
from simdom.browser.live.ways import Ways

MOST_SIGN_INS, MOST_STARTS = 3, 5

Remedy = Callable[[], object]


class Safeguards:
    """It is made on the page where the script ended. `sent` counts the requests before a lead's.

    `sign_in` runs the script again. `start_over` does so in a new session, on the first data.
    """

    def __init__(self, hands: Hands, survey: Survey, ways: Ways) -> None:
        self._hands, self._survey, self._ways = hands, survey, ways
        self._entries, self._home = hands.session.traffic.entries, hands.look()
        self.sign_in: Remedy | None = None
        self.start_over: Remedy | None = None
        self._sign_ins = self._starts = 0

    def stays_signed_in(self) -> bool:
        """Signs in again if the page on which the script ended now asks for that."""
        ways, home = self._ways, self._home
        if not (self.sign_in and ways.here.offers_sign_in) or home.offers_sign_in:
            return True
        try:
            if not ways.open(home.url).offers_sign_in:
                return True
            self._sign_ins += 1
            self.sign_in()
            return not ways.open(home.url).offers_sign_in and self._sign_ins <= MOST_SIGN_INS
        except (Error, ValueError):
            return False

    def has_written(self, lead: Lead, before: Look, sent: int) -> bool:
        """Whether there is a sign that a read changed the site's data."""
        after, earlier, requests = self._ways.here, self._entries[:sent], self._entries[sent:]
        if came_back_changed(before, after, requests, earlier):
            return True
        if not fetched_anew(before, after, requests, earlier):
            return False
        return stayed_changed(before, after, self._ways.open(lead.url))

    def undoes(self, lead: Lead, before: Look | None, sent: int) -> bool:
        """A read that set something, such as the language, would alter every later page.

        So the visit starts over, and the lead's like are left alone, or count as writes.
        """
        if not (self.start_over and lead.group and self._starts < MOST_STARTS):
            return False
        after, survey = self._ways.here, self._survey
        known = survey.looks.get(page_url(after.url)) if survey.last_phase > Phase.READ else None
        is_setting = known and was_sent_to_changed(known, after, self._entries[sent:])
        earlier = known if is_setting else before if lead.moves else None
        is_language = bool(earlier and is_reworded(earlier, after))
        if not (is_setting or is_language):
            return False
        survey.frontier.set_aside(lead, for_good=is_language)
        self._starts += 1
        self.start_over()
        return True
