"""A pack and a live site, kept in step: the same action on both, and what then differs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from ada_url import URL

from simdom.actions import Act
from simdom.browser.live.findings import Difference, Findings
from simdom.browser.live.hands import Hands
from simdom.browser.live.lines import (
    Handle,
    PageLines,
    counterpart,
    handles,
    shows_change,
    simulated_lines,
    timeless,
)
from simdom.browser.live.locating import Locator, name_in
from simdom.browser.live.looking import Move
from simdom.browser.live.session import Session
from simdom.browser.live.survey import ROUTE
from simdom.browser.live.tab import LiveTab
from simdom.browser.probe import Probe
from simdom.engine.codes import Builtin, Inner
from simdom.engine.verbs import Target, Verb
from simdom.host.browser.names import read_names
from simdom.recreate.output.runtime import NOT_RECORDED_TITLE

OWN, TRIAL, GUIDE = range(3)  # the episode that is compared, a copy of it, and one with a task
TEXT = "StaticText"
_VERBS = {"click": Verb.CLICK, "fill": Verb.FILL, "select": Verb.SELECT_OPTION, "press": Verb.PRESS}


def path_of(url: str) -> str:
    return unquote(urlsplit(url).path)


def elements(sim: Probe, slot: int) -> dict[Handle, int]:
    return handles(read_names(sim.inner_view(slot, Inner.NAMES)))


def play(sim: Probe, slot: int, act: Act, handle: Handle | None) -> str:
    """Gives why the pack would not do it, if so. An element with no role is known by its text."""
    if handle and handle.role == TEXT:
        act = replace(act, target=Target.TEXT, label=handle.name)
    elif handle:
        if (number := counterpart(handle, elements(sim, slot))) is None:
            return f"the pack has no {handle}"
        act = replace(act, target=Target.ID, element=number, label="")
    step = sim.play(slot, [act])
    return step.errors[0] or "the pack's guardrails block it" * bool(step.blocked[0])


class Twins(Hands):
    """Hands whose every move the pack makes too. `tell` gets each difference that is news.

    The pack's first host stands for the live origin.
    """

    clicks_every_link = True

    def __init__(
        self,
        session: Session,
        sim: Probe,
        locator: Locator,
        findings: Findings,
        tell: Callable[[Difference], object],
    ) -> None:
        super().__init__(session)
        self.sim, self.findings, self.tab = sim, findings, LiveTab(session)
        self.own = self.live = PageLines("", [], {})
        self.is_dead, self.password = False, ""  # of the last step; and for password fields
        self._locator, self._tell, self._told = locator, tell, set[str]()
        self._origin = "/".join(sim.look([OWN]).urls[0].split("/")[:3])
        self._start, self._moves, self._is_apart = "", list[str](), False
        self._focus: Handle | None = None

    def own_url(self, url: str) -> str:
        """As markup.js has it, a route such as /app/#/items is /app/-/items."""
        live = URL(url)
        if route := ROUTE.match(live.hash):
            return f"{self._origin}{live.pathname.removesuffix('/')}/-/{live.hash[route.end() :]}"
        return self._origin + live.pathname + live.search

    def live_url(self, url: str) -> str:
        here, local = URL(self.live.url), url.removeprefix(self._origin)
        if route := ROUTE.match(here.hash):
            prefix = f"{here.pathname.removesuffix('/')}/-/"
            if local.startswith(prefix):
                local = here.pathname + route[0] + local.removeprefix(prefix)
        return here.origin + local if local.startswith("/") else url

    def open(self, url: str) -> None:
        super().open(url)
        self.live = self.tab.seen()
        self._go_to(url)
        if not self.findings.steps:
            self._compare(None, "", "")

    def _go_to(self, url: str) -> None:
        self._start, self._moves, self._is_apart = self.own_url(url), [], False
        self.sim.play(OWN, [Act(Verb.GOTO, text=self._start)])
        self._see_own()

    def _see_own(self) -> None:
        lines = simulated_lines(self.sim.page(OWN, "axtree"))
        self.own = PageLines(self.sim.look([OWN]).urls[0], lines, {})

    def make(self, move: Move) -> bool:
        if move.verb != "press":
            named = {node: handle for handle, node in self.live.elements.items()}
            nodes = self.tab.nodes_of(move)
            self._focus = next((named[node] for node in nodes if node in named), None)
        handle = None if move.value == "Escape" else self._focus
        if not handle and move.verb != "press":
            self.findings.left_out["its element has no role and no text"] += not self._is_apart
            self._is_apart = True
        act = Act(_VERBS[move.verb], text=move.value)
        return self._both(act, handle, lambda: super(Twins, self).make(move))

    def do(self, act: Act, handle: Handle | None) -> str:
        """Make an expert's move. Gives why one side could not, if so."""
        node = counterpart(handle, self.live.elements) if handle else None
        if handle and node is None:
            return f"the live page has no {handle}"

        def act_live() -> bool:
            sent = len(self.session.traffic.entries)
            self.tab.do(act, node, self.password)
            self.session.settle(self.tab.page)
            if self.tab.page.evaluate("/^undo$/im.test(document.body?.innerText)"):
                self.await_write(sent)
            return True

        self._both(act, handle, act_live)
        return f"{self._moves[-1]} does not do the same on both sides" * self._is_apart

    def _both(self, act: Act, handle: Handle | None, act_live: Callable[[], bool]) -> bool:
        """Gives whether the live site took the action."""
        traffic, before, page = self.session.traffic, self.live, self._locator.page_of(OWN)
        traffic.stopped.clear()
        held, postponed = len(traffic.held), traffic.postponed
        if not act_live():
            return False
        self.live, self.is_dead = (
            self.tab.look() if self.tab.page is not self.page else self.tab.seen(),
            False,
        )
        typed = f" {act.text[:60]!r}" * bool(act.text)
        self._moves.append(f"{act.verb.name.lower()} {handle or ''}".strip() + typed)
        is_link = bool(handle and handle.role == "link")
        if traffic.stopped or (len(traffic.held) > held and not is_link):
            cause = next(iter(traffic.stopped), "a request of its script was held back")
            self.findings.left_out[cause] += traffic.postponed == postponed
            self._is_apart = True
        if not self._is_apart:
            refusal = play(self.sim, OWN, act, handle)
            self._see_own()
            self._compare(before, refusal, page, handle.name if handle else "")
            self._is_apart = bool(refusal)
        return True

    def rejoin(self) -> None:
        """After a step that the pack did not follow, take it to the live page's address."""
        if (self._is_apart or self.is_dead) and self.live.url.startswith("http"):
            self._go_to(self.live.url)

    def _is_lacking(self) -> bool:
        is_unknown = self.sim.records(OWN)[1].route in (Builtin.NOT_FOUND, Builtin.UNREACHABLE)
        return is_unknown or name_in(next(iter(self.own.lines), "")) == NOT_RECORDED_TITLE

    def _compare(
        self, before: PageLines | None, refusal: str, page: str, control: str = ""
    ) -> None:
        """`page` is the file on which the step was made."""
        findings, own, live = self.findings, timeless(self.own.lines), timeless(self.live.lines)
        earlier = timeless(before.lines) if before else Counter()
        loads = (entry for entry in reversed(self.session.traffic.entries) if entry.is_tab)
        is_gone = self._is_lacking() and next((e.status for e in loads), 0) == 404
        acts = live != earlier and not is_gone
        self.is_dead = acts and not shows_change(earlier, live, own)
        findings.steps += 1
        findings.acting += acts
        findings.dead += self.is_dead
        if self._is_lacking():
            findings.lacking += [self.own.url] * (self.own.url not in findings.lacking)
            return
        missing, extra = live - own, own - live
        findings.live_lines += live.total()
        findings.shown += live.total() - missing.total()
        findings.extra += extra.total()
        remarks = [refusal] * bool(refusal)
        if self.live.url.startswith("http") and path_of(self.own.url) != path_of(
            self.own_url(self.live.url)
        ):
            remarks.append(f"the live site is at {path_of(self.own_url(self.live.url))}")
        if own == live and list(own) != list(live):
            remarks.append(f"{path_of(self.own.url)} has the same lines in another order")
        if news := {*missing, *extra, *remarks} - self._told:
            self._told |= news
            difference = Difference(
                *(self._start, self._moves.copy(), self.own.url, self.live.url, self.is_dead),
                *(live.total() - missing.total(), live.total()),
                [line for line in missing if line in news],
                [line for line in extra if line in news],
                remarks,
            )
            self._locate(difference, list(live), own, page if self.is_dead else "", control)
            findings.differences.append(difference)
            self._tell(difference)

    def _locate(
        self, difference: Difference, live: list[str], own: Counter[str], dead_on: str, control: str
    ) -> None:
        """At a dead control, at a line of the pack's own, or before the first that it lacks."""
        first = live.index(difference.missing[0]) if difference.missing else 0
        lines = [*difference.extra[:3], *(line for line in live[:first][::-1] if line in own)]
        names = [control] * bool(dead_on) + [name_in(line) for line in lines[:40]]
        page = dead_on or self._locator.page_of(OWN)
        difference.file, difference.line = self._locator.find(page, names)
