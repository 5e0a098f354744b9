"""One comparison of a pack with the site that it stands for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, takewhile

from simdom.actions import Act
from simdom.arguments import Pack
from simdom.browser.live.gate import POLITE, READ_ONLY, Gate
from simdom.browser.live.guide import sign_in
from simdom.browser.live.scripts import Script
from simdom.browser.live.session import Session, guarded, read_start
from simdom.browser.live.stopping import until_stopped
from simdom.browser.live.tab import LiveTab
from simdom.browser.live.tour import Tour
from simdom.browser.live.twins import OWN, Findings, Twins
from simdom.browser.probe import Probe
from simdom.browser.visits import MOST_EVENTS, REWARDS
from simdom.catalog import EXPLORE
from simdom.engine.verbs import Verb
from simdom.pack.guardrails import Guardrails, read_guardrails


@dataclass
class Trip:
    """`script` runs on the live site first, and may write, so that it can sign in."""

    url: str
    rules: Guardrails = field(default_factory=Guardrails)
    writes: bool = False
    steps: int = 200
    seed: int = 0
    tasks: Sequence[str] = ()
    state: str | None = None
    script: Script | None = None
    password: str | None = field(default=None, repr=False)
    chromium: str | None = None


class LiveComparison:
    def __init__(self, pack: Pack, trip: Trip, tell: Callable[[str], object] = print) -> None:
        self.trip, self.tell, self.findings = trip, tell, Findings()
        self.start, self.account = read_start(trip.url)
        self.gate = Gate(self.start, POLITE.under(trip.rules))
        caps = ("loops", "rate", "budget", "depth", "pages", "revisits", "consent", "phases")
        rules = read_guardrails(dict.fromkeys((*caps, "hazards", "drift"), "off"))
        rules = rules if trip.writes else rules.under(READ_ONLY)
        self.sim = Probe(
            pack, 3, guardrails=rules, rewards=REWARDS, max_steps=MOST_EVENTS, threads=1
        )
        self.tasks = [self.sim.tasks[name] for name in trip.tasks or self.sim.tasks]
        first = self.sim.reset([trip.seed], task=EXPLORE, state=trip.state, ids=[OWN]).urls[0]
        if self.start.pathname + self.start.search == "/":
            self.start.href = self.start.origin + "/" + first.split("/", 3)[-1]
        self.first = "/".join(first.split("/")[:3]) + self.start.pathname + self.start.search

    def run(self) -> bool:
        """Gives whether a signal stopped it. `findings` hold either way."""
        return until_stopped(self._compare, self.gate)

    def _compare(self) -> None:
        with guarded(self.gate, self.trip.chromium, self.account, keeps_bodies=False) as session:
            for _ in self._steps(session):
                if self.gate.closed.is_set():
                    return

    def _steps(self, session: Session) -> Iterator[None]:
        trip, tab = self.trip, LiveTab(session)
        if trip.script:
            session.open(tab.page, self.start)
            trip.script(tab.page)
            session.settle(tab.page)
        is_signed_in = any(entry.method == "POST" for entry in session.traffic.entries)
        if is_signed_in and not trip.state and not sign_in(self.sim, self.sim.tasks, trip.seed):
            self.tell("No task of the pack signs in, so it stays as it starts; see --state.\n")
        if self.sim.look([OWN]).urls[0] != self.first:
            self.sim.play(OWN, [Act(Verb.GOTO, text=self.first)])
        if not trip.writes:
            self.gate.read_paths = trip.script.reads if trip.script else []
            self.gate.obey(self.gate.rules.under(READ_ONLY))
        twins = Twins(self.sim, tab, self.tell, trip.password)
        self.findings = twins.findings
        session.open(tab.page, self.start)
        twins.live = tab.look()
        twins.look("the start")
        yield
        tour = Tour(twins, trip.seed)
        routes = tour.routes(self.tasks)
        early = takewhile(lambda _: twins.tries < trip.steps // 2, routes)
        steps = chain([None], early, [None], tour.explore(), routes)
        yield from takewhile(lambda _: twins.tries < trip.steps, steps)
