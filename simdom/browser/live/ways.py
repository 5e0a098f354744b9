"""Where an explorer's tab is, and the cheapest way from there to the start of a lead."""

from collections import Counter

from ada_url import URL

from simdom.browser.live.frontier import Place
from simdom.browser.live.hands import Hands
from simdom.browser.live.leads import Lead, Phase
from simdom.browser.live.looking import Look, Move
from simdom.browser.live.survey import Survey, page_url

PLAIN_SITE = 4  # links that only loaded their addresses, for the site's others to be trusted to


class Ways:
    """`here` is the latest look. `place` is None once the page may no longer be as it loads."""

    def __init__(self, hands: Hands, survey: Survey) -> None:
        self._hands, self._survey, self._gate = hands, survey, hands.session.gate
        self.here, self.loads = Look(), 0
        self.place: Place | None = None
        self._stored: dict[str, str | None] = {}  # items of the storage, before moves set them
        self._previous = ""  # the page to which going back needs no load
        self._plain: dict[str, bool] = {}  # whether the links of a structure only load an address
        self._links = Counter[bool]()  # that were clicked, by the same

    def lose(self) -> None:
        self.here, self.place, self._previous = Look(), None, ""

    def look(self) -> Look:
        self.here = self._hands.look()
        return self.here

    def open(self, url: str) -> Look:
        if self._stored:  # or a setting that one try changed would alter every later page
            self._hands.restore(self._stored)
            self._stored = {}
        entries = self._hands.session.traffic.entries
        sent = len(entries)
        self.lose()
        self.loads += 1
        self._hands.open(url)
        self._gate.asked_on_load |= {URL(e.url).pathname for e in entries[sent:] if e.writes}
        self.place = url, ()
        return self.look()

    def is_clicked(self, lead: Lead) -> bool:
        """A link is only opened, which spares loading its own page, if its like need no click."""
        if not lead.moves or not lead.href or self._hands.clicks_every_link:
            return bool(lead.moves)
        structure, known = lead.moves[0].structure, self._survey.looks.get(lead.url)
        is_needed = lead.is_urgent or (lead.phase > Phase.READ and not lead.may_open_form)
        if is_needed or self._is_at(lead) or self._previous == lead.url:
            return True
        link = known.find(lead.moves[0]) if known and not lead.route else None
        is_trusted = self._links[True] >= PLAIN_SITE * (1 + self._links[False])
        return not self._plain.get(structure, is_trusted and bool(link and not link.is_scripted))

    def _is_at(self, lead: Lead) -> bool:
        is_same = self.place == (lead.url, lead.route) or self.here.state == lead.state
        return is_same and self._gate.is_dry <= lead.is_dry

    def arrive(self, lead: Lead) -> bool:
        if self._is_at(lead):
            return True
        if not self._return_to(lead.url):
            self.open(lead.url)
        return not lead.route or self.make(lead, lead.route)

    def _return_to(self, url: str) -> bool:
        """A single-page application starts slowly, so it is asked for the page, if that is safe."""
        known, gate = self._survey.looks.get(url), self._gate
        if not known or self._stored or gate.is_dry or not self.place or self.place[1]:
            return False
        is_one_page = self._links[False] > self._links[True]
        links = (each for each in self.here.shown if is_one_page and each.href.startswith(url))
        link = next((each for each in links if page_url(each.href) == url and not each.acts), None)
        gate.postpones = False
        if self._previous == url and not self._hands.clicks_every_link:
            self._hands.back()
        elif not (link and self._hands.make(link.move("click"))):
            return False
        self._previous = ""
        return self.look().state == known.state

    def make(self, lead: Lead, moves: tuple[Move, ...]) -> bool:
        """After dry moves the gate stays shut until the page is left, in case a script is slow."""
        self._gate.is_dry |= lead.is_dry
        reads = lead.phase == Phase.READ and not lead.href
        self._gate.postpones = reads and not self._gate.read_only
        before, self.place = self.here, None
        is_made = self._hands.make(moves[0])
        for move in moves[1:]:
            if is_made and page_url(self._hands.page.url) == page_url(before.url):
                is_made = self._hands.make(move)
        if is_made:
            self.look()
            for name in {name for name, _ in before.stored.items() ^ self.here.stored.items()}:
                if lead.phase == Phase.READ:
                    self._stored.setdefault(name, before.stored.get(name))
        return is_made

    def note(self, lead: Lead, before: Look | None, has_loaded: bool, is_away: bool) -> None:
        """Learn from a try how the site's links work."""
        is_moved = page_url(self.here.url) != lead.url
        was_clicked = self.place is None
        if lead.href and was_clicked and lead.phase == Phase.READ:
            self._plain[lead.moves[0].structure] = has_loaded
            self._links[has_loaded] += 1
        is_within = was_clicked and is_moved and not has_loaded and lead.phase == Phase.READ
        self._previous = lead.url if is_within and not lead.route else ""
        if has_loaded and was_clicked:
            self._stored = {}
        if before and not is_away and self.here.state == before.state and not lead.sending:
            self.place = lead.url, lead.route
