"""The same actions in the simulator and in BrowserGym, and the first step at which they differ."""

import difflib
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from heapq import heappop, heappush
from itertools import count, islice
from typing import Any

from simdom.actions import Act, Parser, unpack, write
from simdom.browser.addresses import Addresses
from simdom.browser.harnesses import harness_for
from simdom.browser.probe import Probe
from simdom.browser.server import serving
from simdom.browser.visits import MOST_EVENTS, REWARDS, UNJUDGED, Visits
from simdom.browser.walks import Walker
from simdom.engine.state.element_ids import ElementId
from simdom.engine.state.values import length_of
from simdom.engine.verbs import Target, Verb
from simdom.host.browser.keys import read_keys
from simdom.pack.built import from_bytes
from simdom.simulation.arguments import Pack
from simdom.simulation.catalog import EXPLORE
from simdom.step import Step

GUARDRAILS = {**UNJUDGED, "enforce": "fail"}  # so that the browser is never held back
POINTER = (Verb.CLICK, Verb.DBLCLICK, Verb.HOVER, Verb.CHECK, Verb.UNCHECK, Verb.UPLOAD_FILE)
LONGEST_RUN, WALK, EXPERT_SHARE = 100, 40, 0.25
LONGEST_DIFF = 24  # lines
LONGEST_SEARCH = 1000  # addresses
OWN, TRIAL = 0, 1


class Difference(Exception):
    """Its text is a report: the episode, its actions, and what differs."""


@dataclass
class Tally:
    pages: set[str]  # those not yet shown
    steps: int = 0
    episodes: int = 0
    refused: int = 0
    in_place: int = 0
    verbs: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    browser: str = ""


class Comparison:
    """`call` is the function that `process.driving` gives."""

    def __init__(self, pack: Pack, call: Callable[..., Any], server: str, **options: Any) -> None:
        self.call, self.server = call, server
        self.sim = Probe(
            pack,
            2,
            guardrails=GUARDRAILS,
            rewards=REWARDS,
            max_steps=MOST_EVENTS,
            threads=1,
            **options,
        )
        self.files = list(from_bytes(self.sim.sites[0].image.built, "built pack").pages)
        self.tally, self.parser = Tally(set(self.files)), Parser()

    def begin(self, task: str, seed: int, split: str = "train", state: str | None = None) -> None:
        self.step = self.sim.reset([seed], task=task, split=split, state=state, ids=[OWN])
        self.history = [
            f"{self.step.tasks[0]}, seed {seed}, split {split}" + f", state {state}" * bool(state)
        ]
        self.reward, self.refusals = 0.0, 0
        self.tally.episodes += 1
        self.check(
            self.call(
                "reset",
                files=self.sim.files,
                seed=seed,
                server=self.server,
                task=task,
                split=split,
                state=state,
            )
        )

    def read(self, reply: str) -> Act:
        return unpack(self.parser.parse([reply]), 0)[0]

    def reply(self, reply: str) -> None:
        self.do(self.read(reply))

    def do(self, act: Act) -> None:
        """Take one step on both sides. Raises Difference."""
        before, tab = self.sim.records(OWN)
        self.step = self.sim.play(OWN, [act])
        after, now = self.sim.records(OWN)
        self.history.append(str(act))
        self.reward += self.step.rewards[0]
        self.check(self.in_browser(act, length_of(after.tabs)))
        self.tally.steps += 1
        self.tally.verbs[str(act).partition("(")[0]] += 1
        self.tally.refused += bool(self.step.errors[0])
        self.tally.in_place += now.document == tab.document and after.layouts != before.layouts

    def in_browser(self, act: Act, tabs: int) -> dict[str, Any]:
        if act.verb in (Verb.ASK_USER, Verb.PROPOSE):
            return self.call("say", verb=act.verb.name.lower(), text=act.text)
        if act.verb == Verb.GOTO:
            act = replace(act, text=self.addresses.local(act.text) or act.text)
        call = "noop(0)" if act.verb == Verb.NOOP else write(act, "auto")
        return self.call("step", call=call, accepted=not self.step.errors[0], tabs=tabs)

    def check(self, seen: dict[str, Any]) -> None:
        step, status = self.step, seen["status"]
        self.addresses = Addresses(status["visitor"], int(self.server.rpartition(":")[2]))
        refusal = seen["error"] or "The site refused." * (status["refusals"] > self.refusals)
        self.refusals, self.tally.browser = status["refusals"], seen["browser"]
        found = []
        if bool(step.errors[0]) != bool(refusal):
            found.append(diff("refusal", step.errors[0], refusal))
        found.append(diff("URL", step.urls[0], self.addresses.public(seen["url"])))
        if not math.isclose(self.reward, status["reward"], abs_tol=1e-9):
            found.append(diff("return", str(self.reward), str(status["reward"])))
        found.append(diff("end", step.end_reasons[0], status["end_reason"]))
        trees = (self.view_diff(view, text) for view, text in seen["views"].items())
        found.append(next(filter(None, trees), ""))
        if any(found):
            raise Difference("\n".join(["\n  ".join(self.history), *filter(None, found)]))
        self.tally.pages.discard(self.page_of(OWN))
        framed = (frame.document.page for frame in self.sim.frames(OWN))
        self.tally.pages -= {self.files[number] for number in framed if number >= 0}

    def view_diff(self, view: str, real: str) -> str:
        texts = self.sim.page(OWN, view), self.addresses.public_in(real)
        return diff(view, *map(harness_for(view).comparable, texts))

    def page_of(self, slot: int) -> str:
        number = self.sim.records(slot)[1].page
        return self.files[number] if number >= 0 else ""

    def trial(self, act: Act) -> Step:
        self.sim.fork(OWN, [TRIAL])
        return self.sim.play(TRIAL, [act])

    def reason_to_leave_out(self, act: Act) -> str:
        episode, tab = self.sim.records(OWN)
        if act.verb == Verb.DBLCLICK:
            self.trial(Act(Verb.CLICK, Target.ID, act.element))
            after, now = self.sim.records(TRIAL)
            if (after.layouts, now.url, now.expanded) != (episode.layouts, tab.url, -1):
                return "timing: the page changes between the clicks of a double click"
        if act.verb == Verb.PRESS:
            if tab.expanded >= 0 and act.text not in ("Escape", "Tab"):
                return "timing: a key goes to an open dropdown, which is a window of its own"
            if self.trial(act).errors[0] and read_keys("browsergym", act.text, False):
                return "not simulated: a key leaves half a number, or edits a date"
        if act.verb in (Verb.GO_BACK, Verb.GO_FORWARD) and tab.frames:
            self.trial(act)
            if self.sim.records(TRIAL)[1].document == tab.document:
                return "timing: BrowserGym reports a time-out where only a frame goes back"
        if act.verb not in (*POINTER, Verb.PRESS):
            return ""
        element = str(ElementId(act.element)) if act.target else None
        reason = self.call("layout", id=element, verb=act.verb.name.lower(), key=act.text)
        return reason and f"layout: {reason}"

    def attempt(self, act: Act) -> None:
        if reason := self.reason_to_leave_out(act):
            self.tally.left_out[reason] += 1
        else:
            self.do(act)

    def ways_to_new_pages(self, walker: Walker) -> Iterator[Act]:
        """Search the site in the simulator for pages that have not been compared yet."""
        waiting = sorted((0, url) for url in walker.links(OWN))
        known, visits = {url for _, url in waiting}, Counter[str]()
        for _ in range(LONGEST_SEARCH):
            if not waiting or not self.tally.pages:
                return
            self.trial(act := Act(Verb.GOTO, text=heappop(waiting)[1]))
            visits[page := self.page_of(TRIAL)] += 1
            for url in (url for url in walker.links(TRIAL) if url not in known):
                known.add(url)
                heappush(waiting, (visits[page], url))
            if page in self.tally.pages:
                yield act

    def expert_run(self) -> Iterator[None]:
        for _ in range(LONGEST_RUN):
            if self.step.done[0]:
                return
            self.reply(self.sim.advice(OWN))
            yield

    def walk(self, seed: int) -> Iterator[None]:
        """It sets out from some way along the expert's route, and keeps drifting back to it."""
        walker = Walker(self.sim, seed)
        ways = self.ways_to_new_pages(walker)
        lead = walker.random.choice((0, 0, 2, 4, 8))
        for number in range(WALK):
            if self.step.done[0]:
                return
            advice = self.read(self.sim.advice(OWN))
            follows = number < lead or walker.random.random() < EXPERT_SHARE
            if not follows or advice.verb in (Verb.STOP, Verb.INFEASIBLE, Verb.NOOP):
                advice = next(ways, None) or walker.act(OWN)
            self.attempt(advice)
            yield

    def split_of(self, task: str) -> str:
        return "unseen" if task != EXPLORE and self.sim.tasks[task].held_out else "train"

    def new_pages(self, task: str, seed: int) -> int:
        """How many of the pages that have not been compared the expert would pass."""
        step = self.sim.reset([seed], task=task, split=self.split_of(task), ids=[TRIAL])
        passed = {self.page_of(TRIAL)}
        while task != EXPLORE and not step.done[0] and step.steps[0] < LONGEST_RUN:
            step = self.sim.play(TRIAL, [self.read(self.sim.advice(TRIAL))])
            passed.add(self.page_of(TRIAL))
        return len(passed & self.tally.pages)

    def episodes(
        self, seed: int, tasks: Iterable[str] = (), chain: int = 1
    ) -> Iterator[Iterator[None]]:
        """Without end: an expert run and a walk for each template, first those with new pages.

        With `chain`, they are for each seed's chain of that many.
        """
        names = list(tasks or self.sim.tasks) or [EXPLORE]
        waiting: list[str] = []
        for number in count(seed):
            if chain > 1:
                named = names[number % len(names)] if tasks else None
                waiting = [*self.sim.reset([number], task=named, chain=chain, ids=[TRIAL]).tasks]
            waiting = waiting or random.Random(number).sample(names, len(names))
            task = (
                max(waiting, key=partial(self.new_pages, seed=number))
                if self.tally.pages
                else waiting[0]
            )
            waiting.remove(task)
            for run in [self.expert_run()] * (task != EXPLORE) + [self.walk(number)]:
                yield self.episode(run, task, number, self.split_of(task))

    def episode(self, run: Iterator[None], task: str, seed: int, split: str) -> Iterator[None]:
        self.begin(task, seed, split)
        yield from run


def diff(what: str, simulated: str, real: str) -> str:
    names = f"{what} in simdom", f"{what} in Chromium"
    lines = difflib.unified_diff(simulated.split("\n"), real.split("\n"), *names, lineterm="", n=2)
    return "\n".join([*islice(lines, LONGEST_DIFF), *("..." for _ in islice(lines, 1))])


@contextmanager
def comparing(
    pack: Pack, call: Callable[..., Any], view: str = "axtree", **options: Any
) -> Iterator[Comparison]:
    """`view` is the driver's. `options` are the Simulator's `variety`, `clutter` and `glitches`."""
    with serving(Visits(pack, 2, GUARDRAILS, **options)) as server:
        yield Comparison(pack, call, server.url, view=view, **options)
