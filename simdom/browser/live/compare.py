"""One comparison of a pack with the site that it stands for."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from simdom.browser.live import experts
from simdom.browser.live.access import Access
from simdom.browser.live.explore import Explorer
from simdom.browser.live.findings import Difference, Findings
from simdom.browser.live.leads import Lead
from simdom.browser.live.locating import Locator
from simdom.browser.live.session import Session
from simdom.browser.live.survey import Survey
from simdom.browser.live.twins import OWN, Twins
from simdom.browser.live.values import Values
from simdom.browser.probe import Probe
from simdom.browser.visits import MOST_EVENTS, REWARDS
from simdom.catalog import EXPLORE
from simdom.pack.guardrails import read_guardrails
from simdom.pack.locate import locate

PHASES_START = (0, 0.6, 0.9)  # shares of the walks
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
            pack, 3, guardrails=rules, rewards=REWARDS, max_steps=MOST_EVENTS, threads=1
        )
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
        again = access.plan.script and (lambda: access.enter(session, twins.page))
        explorer, home, sent = (
            Explorer(twins, survey, again),
            twins.page.url,
            len(session.traffic.entries),
        )
        if not access.plan.script and access.start.pathname + access.start.search == "/":
            home = f"{access.start.origin}/{self._first.split('/', 3)[-1]}"
        try:
            twins.open(home)
            self._play_experts(twins, is_signed_in)
            if survey.last_phase == 0:
                access.restrict(session, False, obeys_robots=False)
            survey.add(home)
            self._walk(twins, explorer)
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

    def _walk(self, twins: Twins, explorer: Explorer) -> None:
        if (used := self._spent()) >= 1 or self.trip.experts_share >= 1:
            return
        dead = self.findings.dead
        for lead in explorer.tries(lambda: (self._spent() - used) / (1 - used), PHASES_START):
            self.differing += [lead] * (self.findings.dead > dead)
            dead = self.findings.dead
            twins.rejoin()
        self.sign = explorer.sign
        self.findings.left_out += explorer.failures
