"""Which of all the leads that wait is most worth trying next."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace

from simdom.browser.live.chances import Chances
from simdom.browser.live.forms import Sending
from simdom.browser.live.leads import Aim, Lead, Phase, is_for_new_row
from simdom.browser.live.looking import Move
from simdom.browser.live.nouns import Nouns

ROWS = 2  # on which each kind of control is tried
NEAR = 1.5  # taken off the score of a lead on the page that is open
LONGEST_RUN = 12  # tries for which one aim may run ahead, to stay on a page

Place = tuple[str, tuple[Move, ...]]  # a page, and the moves that were made on it


@dataclass
class Frontier:
    """Each aim gets its share. Within it, near leads go before deep ones and new kinds before old.

    With `chance` the order is mostly random, so that a comparison does not retrace an exploration.
    """

    chance: random.Random | None = None
    waiting: list[Lead] = field(default_factory=list)
    chances: Chances = field(default_factory=Chances)
    nouns: Nouns = field(default_factory=Nouns)
    _tried: Counter[object] = field(default_factory=Counter)
    _stale: Counter[object] = field(default_factory=Counter)  # a group's tries since it taught
    _outcomes: dict[object, tuple[object, ...]] = field(default_factory=dict)
    _failed: Counter[object] = field(default_factory=Counter)
    _shunned: set[object] = field(default_factory=set)  # groups, and kinds that are no reads

    def copy(self) -> "Frontier":
        counts = self._tried.copy(), self._stale.copy(), self._outcomes.copy()
        return Frontier(
            self.chance,
            self.waiting.copy(),
            self.chances.copy(),
            self.nouns,
            *counts,
            self._failed.copy(),
            self._shunned,
        )

    def _is_known(self, lead: Lead) -> bool:
        """Whether more rows would teach nothing. Each page is worth having."""
        if lead.group in self._shunned or (lead.kind in self._shunned and lead.phase == Phase.READ):
            return True
        if lead.is_urgent or (lead.href and lead.phase == Phase.READ):
            return False
        if self._failed[lead.kind, lead.subject] >= ROWS:
            return True
        here = self._outcomes.get((lead.kind, lead.subject), ())
        if lead.phase > Phase.READ or lead.aim == Aim.VIEW:
            return len(here) >= (1 if lead.sending or lead.aim == Aim.VIEW else ROWS)
        anywhere = self._outcomes.get(lead.kind, ())
        return any(
            len(seen) >= least and len(set(seen)) == 1
            for seen, least in ((here, ROWS), (anywhere, ROWS + 1))
        )

    def _aim(self, lead: Lead) -> Aim:
        if lead.aim == Aim.PAGE:
            is_row = self._stale[lead.group] or self._tried[lead.kind, lead.subject] >= ROWS
            return Aim.ROW if is_row else Aim.PAGE
        leads_away = (
            self._tried[lead.kind, lead.subject] >= ROWS and self._tried[lead.kind, Aim.ROW]
        )
        return Aim.ROW if lead.aim == Aim.WIDGET and leads_away else lead.aim

    def _score(self, lead: Lead, aim: Aim) -> float:
        own, anywhere = self._tried[lead.kind, lead.subject], self._tried[lead.kind]
        if self.chance:
            return lead.cost / 3 + own + self._tried[lead.group] / 2 + 4 * self.chance.random()
        if lead.phase > Phase.READ:
            return (
                lead.cost
                + 1.5 * own
                + min(anywhere, 8) / (8 if lead.sending else 2)
                + min(self._tried[lead.url], 1) / 4
            )
        if aim == Aim.ROW:
            is_empty = lead.may_open_form and is_for_new_row(
                lead.href
            )  # it is the same in each row
            return lead.cost + self._tried[lead.group] / 25 + 4 * is_empty
        staleness = 1.5 * own if own < ROWS else 4 + own / 10
        return (
            lead.cost + staleness + min(anywhere, 6) / 3 + self._stale[lead.group, lead.subject] / 4
        )

    def _likelihood(self, lead: Lead, place: Place | None) -> float:
        """For each load that it takes. What its like did elsewhere says much about a control."""
        if lead.href:
            return self.chances.of_page(lead.href)
        is_near, tries = (lead.url, lead.route) == place, self._tried[lead.kind]
        is_click = len(lead.moves) == 1 and lead.moves[0].verb == "click"
        chance = self.chances.of_control(lead.url) * (1 if is_click else 0.2)
        return chance / (1 + tries) / (1 + 2 * len(lead.route)) * (2 if is_near else 0.7)

    def take(self, phase: Phase, place: Place | None) -> Lead | None:
        """The best of this phase or an earlier one, for a browser that is at `place`."""
        self.waiting = [lead for lead in self.waiting if not self._is_known(lead)]
        due = [lead for lead in self.waiting if lead.phase <= phase]
        if not due:
            return None
        if not (lead := next((each for each in due if each.is_urgent), None)):
            latest = max(each.phase for each in due)
            lead = self._best([each for each in due if each.phase == latest], place)
        self.waiting.remove(lead)
        return lead

    def _best(self, due: list[Lead], place: Place | None) -> Lead:
        best: dict[Aim, tuple[float, bool, Lead]] = {}
        for lead in due:
            aim = self._aim(lead) if lead.phase == Phase.READ else Aim.WIDGET
            is_near = (lead.url, lead.route) == place
            saving = NEAR / 3 if lead.phase > Phase.READ or lead.href else NEAR
            saving = saving * is_near + self.nouns.weight(lead.href or lead.url) * (
                1 + (lead.phase > Phase.READ)
            )
            score = self._score(lead, aim) - saving * (not self.chance or is_near)
            if aim not in best or score < best[aim][0]:
                best[aim] = score, is_near and not lead.href, lead
        if due[0].phase == Phase.READ and self.chances.home:
            lead = max(due, key=lambda lead: self._likelihood(lead, place))
            best[Aim.LIKELY] = 0, (lead.url, lead.route) == place and not lead.href, lead
        aim = min(
            best, key=lambda aim: (self._tried[aim] + 1) / aim.value - LONGEST_RUN * best[aim][1]
        )
        self._tried[aim] += 1
        return best[aim][2]

    def count(self, last: Phase) -> int:
        return sum(lead.phase <= last and not self._is_known(lead) for lead in list(self.waiting))

    def begin_writing(self, reads_later: bool) -> None:
        """The ways to forms count as writes. The rest may wait for the data to be put back."""
        waiting, self.waiting = self.waiting, []
        for lead in waiting:
            if lead.phase == Phase.READ and lead.may_open_form:
                self.waiting.append(replace(lead, phase=Phase.WRITE, cost=lead.cost + 1))
            elif lead.phase > Phase.READ or not reads_later:
                self.waiting.append(lead)

    def set_aside(self, lead: Lead, for_good: bool) -> None:
        """The lead's like are not read. Unless `for_good`, it is tried again among the writes."""
        self._shunned.add(lead.group if for_good else lead.kind)
        self.waiting.append(replace(lead, phase=Phase.WRITE, is_urgent=False, may_open_form=False))

    def note_failure(self, lead: Lead) -> None:
        self._failed[lead.kind, lead.subject] += 1

    def hasten(self, refused: Lead, sending: Sending) -> None:
        """Have the form of a lead sent in this other way next."""
        for number, lead in enumerate(self.waiting):
            if (lead.url, lead.moves, lead.sending) == (refused.url, refused.moves, sending):
                self.waiting[number] = replace(lead, is_urgent=True)

    def note(self, lead: Lead, outcome: object, is_new: bool, leads_away: bool = False) -> None:
        """`outcome` is equal for two tries that did the same. `is_new` is if it taught anything."""
        for key in (lead.kind, (lead.kind, lead.subject)):
            self._tried[key] += 1
            self._outcomes[key] = (*self._outcomes.get(key, ()), outcome)
        self._tried.update([lead.group, *[lead.url] * (lead.phase > Phase.READ)])
        self._tried[lead.kind, Aim.ROW] += leads_away
        for key in (lead.group, (lead.group, lead.subject)):
            self._stale[key] = 0 if is_new else self._stale[key] + 1
