"""Playing a task's expert on the live site, and judging whether it succeeds there."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ada_url import URL
from playwright.sync_api import Error

from simdom.actions import Act, Parser, unpack
from simdom.browser.live.leads import shape_of
from simdom.browser.live.lines import Handle, timeless
from simdom.browser.live.locating import name_in
from simdom.browser.live.risky import is_risky_label
from simdom.browser.live.session import cause_of
from simdom.browser.live.tab import ACTIONS
from simdom.browser.live.twins import GUIDE, OWN, TEXT, TRIAL, Twins, elements, path_of, play
from simdom.browser.probe import Probe
from simdom.engine.codes import Inner
from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Verb
from simdom.host.browser import outline

LONGEST_ROUTE, SEEDS = 60, 6
RECORDED = "as_recorded"  # a state in which no task's setup changes the site's data
WRITING = ("create", "act", "edit", "delete")  # tags, in the order in which their tasks are played
LEAST_SHOWN = 0.6  # of the last live page's lines
UNTRIED = "it could not be tried"
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_PASSWORD = "//input[@type='password'][@_shown]/@_id"


class Move(NamedTuple):
    url: str
    act: Act
    handle: Handle | None


@dataclass
class Route:
    """The first `signing_in` moves sign in. `told` are the goal's values, and the answer."""

    moves: list[Move] = field(default_factory=list)
    signing_in: int = 0
    told: list[str] = field(default_factory=list)
    end: str = ""


def turn_of(sim: Probe, task: str) -> int:
    """0 for a task that only reads. Those that write follow, and those that delete go last."""
    return max((n for n, tag in enumerate(WRITING, 1) if tag in sim.tasks[task].tags), default=0)


def route_of(sim: Probe, task: str, seed: int) -> Route:
    """The task gets an episode of its own, since its seed may change the site's data."""
    parser, split = Parser(), "unseen" if sim.tasks[task].held_out else "train"
    state = RECORDED if RECORDED in sim.sites[0].image.states else None
    step = sim.reset([seed], task=task, split=split, state=state, ids=[GUIDE])
    route, is_signing_in = Route(told=_QUOTED.findall(step.goals[0])), False
    while not step.done[0] and step.steps[0] < LONGEST_ROUTE:
        act = unpack(parser.parse([sim.advice(GUIDE)]), 0)[0]
        root = outline.parse(sim.inner_view(GUIDE, Inner.OUTLINE) or "<html/>")
        passwords = set(map(ElementId.read, root.xpath(_PASSWORD)))
        if is_signing_in and not passwords:
            route.signing_in, is_signing_in = len(route.moves), False
        is_signing_in |= act.verb == Verb.FILL and act.element in passwords and not route.signing_in
        if act.verb == Verb.STOP:
            route.told += [act.text] * bool(act.text and state)
        elif act.verb in (*ACTIONS, Verb.GOTO, Verb.GO_BACK):
            handle = next((h for h, n in elements(sim, GUIDE).items() if n == act.element), None)
            if act.target and not (handle and handle.role != "generic"):
                found = root.xpath("//*[@_id=$id]", id=str(ElementId(act.element)))
                handle = Handle(
                    TEXT,
                    " ".join(
                        next((t for e in found for t in e.itertext() if t.strip()), "").split()
                    ),
                )
            route.moves.append(Move(step.urls[0], act, handle if act.target else None))
        step = sim.play(GUIDE, [act])
    route.signing_in, route.end = (
        len(route.moves) if is_signing_in else route.signing_in,
        step.urls[0],
    )
    return route


def _plays(sim: Probe, slot: int, moves: Sequence[Move]) -> bool:
    for move in moves[:1]:
        sim.play(slot, [Act(Verb.GOTO, text=move.url)])
    return not any(play(sim, slot, move.act, move.handle) for move in moves)


def sign_in(sim: Probe, seed: int) -> bool:
    """Take the compared episode along the first route that types a password, until that is sent."""
    tasks = sorted(sim.tasks, key=lambda task: "sign_in" not in sim.tasks[task].tags)
    routes = (route_of(sim, task, seed) for task in tasks)
    route = next((route for route in routes if route.signing_in), None)
    return bool(route and _plays(sim, OWN, route.moves[: route.signing_in]))


def failure_of(twins: Twins, task: str, seed: int, is_signed_in: bool) -> str:
    """Why its expert does not succeed on the live site. Empty if it does.

    Earlier tasks may have changed the rows of a seed, so it takes the first that can still be done.
    """
    for route in (route_of(twins.sim, task, seed + n) for n in range(SEEDS)):
        moves = route.moves[route.signing_in * is_signed_in :]
        twins.sim.fork(OWN, [TRIAL])
        if _plays(twins.sim, TRIAL, moves):
            break
    else:
        return UNTRIED
    traffic, gate = twins.session.traffic, twins.session.gate
    sent, refused = len(traffic.entries), twins.findings.left_out.total()
    try:
        twins.open(twins.live_url(moves[0].url if moves else route.end))
        for _, act, handle in moves:
            if gate.read_only and handle and act.verb != Verb.FILL and is_risky_label(handle.name):
                return UNTRIED
            if act.verb == Verb.GOTO:
                twins.open(twins.live_url(URL(act.text, twins.own.url).href))
            elif cause := twins.do(act, handle):
                return UNTRIED if twins.findings.left_out.total() > refused else cause
    except Error as error:
        return f"the live page did not take a move ({cause_of(error)})"
    if failed := next((e for e in traffic.entries[sent:] if e.writes and e.status >= 400), None):
        return f"the live site answered {failed.status} at {path_of(failed.url)}"
    return _last_page_differs(twins, route.told)


def _last_page_differs(twins: Twins, told: list[str]) -> str:
    own, live = timeless(twins.own.lines), timeless(twins.live.lines)
    there = URL(twins.own_url(twins.live.url))
    if shape_of(there).count("/") != shape_of(URL(twins.own.url)).count("/"):
        return f"the live site ends at {there.pathname}"
    if twins.is_dead or (own & live).total() < LEAST_SHOWN * live.total():
        return "the last pages differ"
    own_text, live_text = (
        " ".join("\n".join(s.lines).casefold().split()) for s in (twins.own, twins.live)
    )
    names = {name_in(line).casefold() for line in twins.live.lines}
    for value in told:
        plain = " ".join(value.casefold().split())
        if plain in own_text and plain not in live_text:
            return f"the live page does not show {value[:60]!r}"
        if plain not in own_text and plain in names:
            return f"the live page still shows {value[:60]!r}"
    return ""
