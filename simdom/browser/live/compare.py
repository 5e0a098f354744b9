"""One comparison of a pack with the site that it stands for."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from simdom.browser.live import experts
from simdom.browser.live.access import Access
from simdom.browser.live.explore import Explorer
from simdom.browser.live.findings import Difference, Findings
from simdom.browser.live.frontier import Place
from simdom.browser.live.leads import Lead, Phase, lead_for, phase_of
from simdom.browser.live.locating import Locator
from simdom.browser.live.looking import Look
from simdom.browser.live.risky import is_risky_url
from simdom.browser.live.session import Session
from simdom.browser.live.survey import Survey, page_url
from simdom.browser.live.twins import OWN, Twins
from simdom.browser.live.values import Values
from simdom.browser.probe import Probe
from simdom.browser.visits import MOST_EVENTS, REWARDS
from simdom.pack.guardrails import read_guardrails
from simdom.pack.locate import locate
from simdom.simulation.catalog import EXPLORE

WANDERING, PHASES_START = 0.5, (0, 0.7, 0.92)  # shares of the walks
CLICKS, MOST_REPEATS = 5, 12  # on one random walk; and in a row, for a small site to be done
UNUSED_VALUES = 2000  # an exploration does not get this far in its marked values
_CAPS = ("loops", "rate", "budget", "depth", "pages", "revisits", "consent", "phases")


@dataclass
class Trip:
    """Up to `experts_share` of the steps and the seconds follow the experts, and the rest walk.

    With `tasks` None, those are all the tasks' experts.
    """

    writes: bool = False
    steps: float = float("inf")
    seconds: float = float("inf")
    seed: int = 0
    tasks: Sequence[str] | None = None
    experts_share: float = 0.5
    state: str | None = None
    password: str = field(default="", repr=False)


class LiveComparison:
    """`differing` are the leads on which the pack did not follow the live site."""

    def __init__(
        self,
        pack: str | Path,
        access: Access,
        trip: Trip,
        tell: Callable[[Difference | str], object] = print,
    ) -> None:
        self.access, self.trip, self.tell = access, trip, tell
        self.findings, self.differing = Findings(), list[Lead]()
        self.sign, self.has_written = "", False
        rules = read_guardrails(dict.fromkeys((*_CAPS, "hazards", "drift"), "off"))
        self.sim = Probe(
            pack, 3, guardrails=rules, rewards=REWARDS, max_steps=MOST_EVENTS, threads=1,
            variety=False,
        )  # fmt: skip
        self._locator = Locator(self.sim, locate(pack))
        names = self.sim.tasks if trip.tasks is None else trip.tasks
        self._tasks = sorted(names, key=lambda name: experts.turn_of(self.sim, name))
        self._first = self.sim.reset([trip.seed], task=EXPLORE, state=trip.state, ids=[OWN]).urls[0]

    def run(self) -> None:
        """`findings` hold however it ends."""
        self._began = time.monotonic()
        self.access.browse(self._compare, keeps_bodies=False)

    def _spent(self) -> float:
        seconds = time.monotonic() - self._began
        return max(self.findings.steps / self.trip.steps, seconds / max(self.trip.seconds, 0.01))

    def _compare(self, session: Session) -> None:
        access, trip = self.access, self.trip
        twins = Twins(session, self.sim, self._locator, self.findings, self.tell)
        twins.password, twins.agrees = trip.password, trip.writes
        access.enter(session, twins.page)
        is_signed_in = bool(access.plan.script) and any(e.writes for e in session.traffic.entries)
        if is_signed_in and not trip.state and not experts.sign_in(self.sim, trip.seed):
            self.tell("No task of the pack signs in, so it stays as it starts; see --state.\n")
        access.restrict(session, trip.writes, obeys_robots=False)
        survey = Survey(
            access.gate, access.start, False, trip.writes and access.is_copy(access.start)
        )
        survey.account, survey.values = access.account, Values(UNUSED_VALUES + 200 * trip.seed)
        survey.frontier.chance = random.Random(trip.seed)
        explorer, home, sent = Explorer(twins, survey), twins.page.url, len(session.traffic.entries)
        if access.plan.script:
            explorer.safeguards.sign_in = lambda: access.enter(session, twins.page)
        if not access.is_copy(access.start):
            access.gate.disposable = None  # the experts may write wherever --write was asked for
        if not access.plan.script and access.start.pathname + access.start.search == "/":
            home = f"{access.start.origin}/{self._first.split('/', 3)[-1]}"
        try:
            twins.open(home)
            self._play_experts(twins, is_signed_in)
            if survey.last_phase == Phase.READ:
                access.restrict(session, False, obeys_robots=False)
            survey.add(home)
            self._walk(twins, explorer, page_url(home))
        finally:
            self.has_written = trip.writes and len(session.traffic.entries) > sent

    def _play_experts(self, twins: Twins, is_signed_in: bool) -> None:
        for task in self._tasks:
            if self._spent() >= self.trip.experts_share or self.access.gate.closed.is_set():
                return
            if self.trip.writes or not experts.turn_of(self.sim, task):
                failure = experts.failure_of(twins, task, self.trip.seed, is_signed_in)
                twins.keep_one_tab()
                if failure != experts.UNTRIED and not self.access.gate.closed.is_set():
                    self.findings.experts[task.rpartition("/")[2]] = failure

    def _walk(self, twins: Twins, explorer: Explorer, home: str) -> None:
        if (used := self._spent()) >= 1 or self.trip.experts_share >= 1:
            return
        found = self.findings

        def spent() -> float:
            return (self._spent() - used) / (1 - used)

        acting, dead = found.acting, found.dead
        self._follow(twins, self._wander(explorer, home, lambda: spent() / WANDERING))
        found.clicks, found.dead_clicks = found.acting - acting, found.dead - dead
        self._follow(twins, explorer.tries(spent, PHASES_START))
        self.sign = explorer.sign
        self.findings.left_out += explorer.failures

    def _follow(self, twins: Twins, leads: Iterator[Lead]) -> None:
        dead = self.findings.dead
        for lead in leads:
            self.differing += [lead] * (self.findings.dead > dead)
            dead = self.findings.dead
            twins.rejoin()

    def _wander(self, explorer: Explorer, home: str, spent: Callable[[], float]) -> Iterator[Lead]:
        """Walks from the start on which each control that only reads is as likely as another."""
        chance, made, repeats = random.Random(self.trip.seed), set[object](), 0
        while spent() < 1 and repeats < MOST_REPEATS:
            explorer.attempt(Lead(home, href=home, is_urgent=True))
            repeats += 1
            for _ in range(CLICKS):
                place, look = explorer.here
                if explorer.sign or self.access.gate.closed.is_set():
                    return
                if not place or spent() >= 1 or not (leads := list(clicks(place, look))):
                    break
                explorer.attempt(lead := chance.choice(leads))
                repeats = repeats + 1 if (lead.url, lead.moves) in made else 0
                made.add((lead.url, lead.moves))
                yield lead


def clicks(place: Place, look: Look) -> Iterator[Lead]:
    base = Lead(place[0], route=place[1], state=look.state, subject=look.subject, is_urgent=True)
    for control in look.shown:
        href = page_url(control.href)
        is_near = not control.href or href.split("/")[:3] == base.url.split("/")[:3]
        is_clicked = not control.is_typed and control.tag != "select" and control.is_enabled
        if is_near and is_clicked and phase_of(control) == Phase.READ and not is_risky_url(href):
            yield replace(lead_for(base, control, Phase.READ, control.move("click")), href=href)
