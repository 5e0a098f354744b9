"""A pack and a live site, kept in step: the same action on both, and what then differs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Error

from simdom.actions import Act
from simdom.browser.live.gate import WRITES
from simdom.browser.live.lines import Handle, PageLines, handles, simulated_lines
from simdom.browser.live.session import cause_of
from simdom.browser.live.tab import LiveTab
from simdom.browser.probe import Probe
from simdom.engine.codes import Inner
from simdom.engine.verbs import Target, Verb
from simdom.host.browser.names import read_names
from simdom.step import Step

OWN, TRIAL, GUIDE = range(3)  # the episode that is compared, a copy of it, and one with a task
LONGEST_LIST = 8  # lines from each side in one difference


@dataclass
class Findings:
    steps: int = 0
    live_lines: int = 0
    shown: int = 0
    extra: int = 0
    differences: int = 0
    lacking: set[str] = field(
        default_factory=set
    )  # URLs that the pack links to and has no page for
    left_out: Counter[str] = field(default_factory=Counter)


def path_of(url: str) -> str:
    return unquote(urlsplit(url).path)


def elements(sim: Probe, slot: int) -> dict[Handle, int]:
    return handles(read_names(sim.inner_view(slot, Inner.NAMES)))


def _listed(sign: str, lines: Counter[str]) -> list[str]:
    listed = [f"  {sign} {line[:200]}" + f"  (×{n})" * (n > 1) for line, n in lines.items()]
    more = len(listed) - LONGEST_LIST
    return listed[:LONGEST_LIST] + [f"  {sign} and {more} more"] * (more > 0)


class Twins:
    """`tell` gets each difference, unless all of it has been told before."""

    def __init__(
        self, sim: Probe, tab: LiveTab, tell: Callable[[str], object], password: str | None
    ) -> None:
        self.sim, self.tab, self.tell, self.password = sim, tab, tell, password
        self.gate, self.findings = tab.session.gate, Findings()
        self.own = self.live = PageLines("", [], {})
        self.tries = 1  # steps that reached the live site, with the start
        self._told: set[str] = set()

    def _lines(self, slot: int) -> list[str]:
        return simulated_lines(self.sim.page(slot, "axtree"))

    def trial(self, act: Act) -> Step:
        self.sim.fork(OWN, [TRIAL])
        return self.sim.play(TRIAL, [act])

    def visit(self, own: str, live: str, is_step: bool = True) -> bool:
        act = Act(Verb.GOTO, text=own)
        return self._both(act, lambda: self.tab.goto(live), f"goto {own}" * is_step)

    def do(self, act: Act, handle: Handle | None = None) -> bool:
        """Gives whether both sides did it."""
        if handle and not (handle in self.own.elements and handle in self.live.elements):
            self.findings.left_out["one side lacks the element"] += 1
            return False
        node = self.live.elements[handle] if handle else None
        if handle:
            act = replace(act, target=Target.ID, element=self.own.elements[handle], label="")
        typed = f" {act.text[:60]!r}" * bool(act.text)
        title = f"{act.verb.name.lower()} {handle or ''}".strip() + typed
        by_script = not handle or handle.role != "link"
        return self._both(act, lambda: self.tab.do(act, node, self.password), title, by_script)

    def _both(
        self, act: Act, act_live: Callable[[], None], title: str, by_script: bool = False
    ) -> bool:
        """With `by_script`, a write that the page's script was denied may be the action's own."""
        tried = self.trial(act)
        if tried.blocked[0] or tried.errors[0]:
            self.findings.left_out[WRITES if tried.blocked[0] else "the pack refused it"] += 1
            return False
        traffic, fault, denied = self.tab.session.traffic, "", self.gate.refused[WRITES]
        traffic.stopped.clear()
        self.tries += bool(title)
        try:
            act_live()
        except Error as error:
            fault = cause_of(error)
        self.live = self.tab.look()
        if (
            by_script
            and self.gate.refused[WRITES] > denied
            and self.live.lines != self._lines(TRIAL)
        ):
            traffic.stopped.append(WRITES)
        if traffic.stopped:
            self.findings.left_out[traffic.stopped[0]] += 1
            return False
        if fault:
            self.findings.differences += 1
            self.tell(f"{title or act} on {self.own.url}: only the pack can do this ({fault})\n")
            return False
        self.sim.fork(TRIAL, [OWN])
        self.look(title)
        return True

    def look(self, title: str) -> None:
        """With a title, this is a step, and the two are compared."""
        url = self.sim.look([OWN]).urls[0]
        self.own = PageLines(url, self._lines(OWN), elements(self.sim, OWN))
        if not title:
            return
        own, live, findings = Counter(self.own.lines), Counter(self.live.lines), self.findings
        missing, extra = live - own, own - live
        findings.steps += 1
        findings.live_lines += live.total()
        findings.shown += live.total() - missing.total()
        findings.extra += extra.total()
        remarks = []
        if path_of(url) != path_of(self.live.url):
            remarks.append(f"  the live site is at {path_of(self.live.url)}")
        if own == live and self.own.lines != self.live.lines:
            remarks.append(f"  {path_of(url)} has the same lines in another order")
        if news := {*missing, *extra, *remarks} - self._told:
            self._told |= news
            findings.differences += 1
            share = f"{live.total() - missing.total()} of {live.total()} live lines"
            lists = (
                _listed(sign, Counter({line: n for line, n in lines.items() if line in news}))
                for sign, lines in (("-", missing), ("+", extra))
            )
            head = f"{title}, to {url}: {share}"
            self.tell("\n".join([head, *remarks, *(line for one in lists for line in one), ""]))
