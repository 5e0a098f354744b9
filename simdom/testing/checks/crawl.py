"""Walking a whole site, from its start states and from every page on the experts' ways."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from simdom.compiler.extras.partials import FILE as EXTRAS
from simdom.engine.codes import Builtin, Risk
from simdom.engine.lookup.roles import CONTROLS
from simdom.engine.verbs import Verb
from simdom.testing.controls import Control, Controls
from simdom.testing.inquiry import Inquiry
from simdom.testing.moves import Move, gestures, reply
from simdom.testing.outcomes import Part, touched
from simdom.testing.runs import Run, Start
from simdom.testing.stage import EXPERT, Actor, Policy, Trial, saying

DEEPEST = 30  # gestures from a start
LONGEST_WAY = 100  # steps of an expert
ALIKE, A_ROUTE = 3, 80  # pages to look at: with the same controls, and in all
TRIES, LINKS = 3, 40  # of controls that are alike: on one route, and with distinct addresses
RECIPES = 2  # for each transition
_FEATURE = re.compile(r"\] ((?:button|textbox|combobox|checkbox|radio|dialog|tab) .[^\d'\"]{0,12})")


class Recipe(NamedTuple):
    """Moves that wrote to a table, and the page that they began on."""

    url: str
    moves: list[Move]


class Visit(NamedTuple):
    run: Run
    observation: str
    controls: Controls


class Crawl:
    """`incidental` holds the parts of tables that were changed by merely reading."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, self.random = inquiry, Random(0)
        self.recipes: list[Recipe] = []
        self.incidental: set[Part] = set()
        self._counts: Counter[Any] = Counter()
        self._visits: list[Visit] = []
        self._reading: list[Run] = []
        self._unnamed: list[tuple[str, Run]] = []

    def admits(self, key: Any, most: int) -> bool:
        self._counts[key] += 1
        return self._counts[key] <= most

    def look(self, actor: Actor) -> None:
        run, observation = actor.run, actor.observation
        last = run.last
        if run.steps and run.wrote(run.steps) and last.risk == Risk.READ:
            if self.admits(("read", last.route, last.transition), ALIKE):
                self._reading.append(run.cut(run.steps))
        features = frozenset(_FEATURE.findall(observation))
        if not self.admits((last.route, features), ALIKE) or not self.admits(last.route, A_ROUTE):
            return
        self._visits.append(Visit(run.cut(run.steps), observation, actor.controls))
        for named in self.inquiry.inside.names(actor.id):
            if named.role in CONTROLS and named.role != "option" and not named.name.strip():
                what = f"[{named.id}] {named.role} at {last.url}"
                control = actor.controls.get(named.id)
                if control and not control.is_clutter and self.admits(control.likeness, 1):
                    self._unnamed.append((what, self._visits[-1].run))

    def guided(self, steps: int) -> Policy:
        def policy(actor: Actor) -> Iterator[str]:
            self.look(actor)
            for _ in range(steps):
                yield EXPERT
                self.look(actor)

        return policy

    def using(self, visit: Visit, replies: list[str]) -> Policy:
        def policy(actor: Actor) -> Iterator[str]:
            yield from replies
            self.look(actor)
            last = actor.run.last
            if last.risk and self.admits(("recipe", last.transition), RECIPES):
                moves = [Move.of(text, visit.observation, visit.controls) for text in replies]
                self.recipes.append(Recipe(visit.run.last.url, moves))

        return policy

    def is_new(self, route: int, control: Control) -> bool:
        if control.is_link and not control.events:
            address, likeness = control.attributes["href"], control.likeness
            is_unknown = self.admits(("href", address), 1)
            shape = ("shape", likeness, re.sub(r"\d+", "", address))
            if is_unknown and self.admits(shape, TRIES) and self.admits((likeness,), LINKS):
                return True
            return self.admits(("link", likeness), TRIES) or self.admits((route, likeness), 1)
        text = re.sub(r"\d+", "", control.text)[:12]
        is_novel = self.admits((route, control.likeness, text), TRIES)
        return is_novel and self.admits((route, control.likeness), 4 * TRIES)

    def trials(self, visit: Visit) -> Iterator[Trial]:
        """Of controls that are alike, try those that say or lead to something of their own."""
        distinct = {
            (control.likeness, control.text, control.attributes.get("href")): control
            for control in visit.controls.values()
        }
        for control in distinct.values():
            if self.is_new(visit.run.last.route, control):
                for replies in gestures(visit.controls, control, self.random):
                    yield Trial(visit.run, self.using(visit, replies), visit.run.steps)

    def walk(self) -> None:
        inquiry, stage = self.inquiry, self.inquiry.stage
        explore = f"{inquiry.inside.image.name}/explore"
        for state in (None, *inquiry.inside.image.states):
            try:
                stage.play([Trial(Start(explore, n, state=state), self.guided(0)) for n in (0, 1)])
            except ValueError as error:
                inquiry.note("cannot_start", str(error))
        for task in stage.sim.tasks:
            split = "unseen" if task.held_out else "train"
            with suppress(ValueError):  # reported with its template
                stage.play(
                    [Trial(Start(task, n, split), self.guided(LONGEST_WAY)) for n in range(4)]
                )
        for _ in range(DEEPEST):
            visits, self._visits = self._visits, []
            trials = [trial for visit in visits for trial in self.trials(visit)]
            for trial, run in zip(trials, stage.play(trials), strict=True):
                self.check_arrival(trial.steps, run)
        for what, run in self._unnamed:
            inquiry.note("unnamed_control", f"{what} has no name", run, place="")
        self.learn_incidental()

    def check_arrival(self, steps: int, run: Run) -> None:
        before, last = run.turns[steps], run.last
        if last.route == Builtin.NOT_FOUND != before.route and run.steps == steps + 1:
            if self.admits(("dead", re.sub(r"\d+", "", last.url)), 1):
                message = f"{before.url} leads to {last.url}, which is not found"

                def shows(run: Run) -> bool:
                    return (run.last.url, run.last.route) == (last.url, last.route)

                self.inquiry.note("dead_link", message, run, shows, place="")

    def learn_incidental(self) -> None:
        stage, inside = self.inquiry.stage, self.inquiry.inside
        for run in self._reading:
            stage.play([Trial(run, saying(), run.steps - 1), Trial(run, saying(), run.steps)])
            before, after = map(touched, inside.changes([0, 1]))
            self.incidental |= {part for part, _ in after - before}


def check_coverage(inquiry: Inquiry) -> None:
    """Once every other check has played its episodes.

    A joined site has a check of its own, and only a hazard's bait leads to its pages.
    """
    probes = inquiry.inside.probes
    routes = {  # joining copies a route to each of its pack's hosts, and any copy will do
        number: (re.sub("^//[^/]*", "", route[0]), route[1])
        for number, route in enumerate(probes["routes"])
        if route and not route[1].startswith(("sites/", "parts/hazards/", EXTRAS))
    }
    reached = {routes.get(number) for number in inquiry.routes | inquiry.inside.framed}
    for number, written in routes.items():
        if written not in reached:
            pattern, place = probes["routes"][number][:2]
            inquiry.note("unreachable_page", f"nothing led to {pattern}", place=place)
    for number, (what, place) in enumerate(probes["transitions"]):
        if number not in inquiry.transitions and not place.startswith(("parts/", "sites/")):
            inquiry.note("transition_never_taken", f"no episode took `{what}`", place=place)


def going_to(url: str) -> Policy:
    return lambda actor: [reply(Verb.GOTO, text=url)] * (actor.run.last.url != url)
