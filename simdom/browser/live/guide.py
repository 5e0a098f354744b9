"""What a task's expert does, told so that another episode or a live site can do it too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from simdom.actions import Act, Parser, unpack
from simdom.browser.live.lines import Handle
from simdom.browser.live.twins import GUIDE, OWN, elements
from simdom.browser.probe import Probe
from simdom.engine.codes import Inner
from simdom.engine.verbs import Target, Verb
from simdom.host.browser import outline

LONGEST_ROUTE = 60


class Move(NamedTuple):
    url: str
    act: Act
    handle: Handle | None
    is_password: bool


def moves(sim: Probe, task: str, seed: int) -> Iterator[Move]:
    """The task gets an episode of its own, since its seed may change the site's data."""
    parser, split = Parser(), "unseen" if sim.tasks[task].held_out else "train"
    step = sim.reset([seed], task=task, split=split, ids=[GUIDE])
    while not step.done[0] and step.steps[0] < LONGEST_ROUTE:
        act = unpack(parser.parse([sim.advice(GUIDE)]), 0)[0]
        named = {number: handle for handle, number in elements(sim, GUIDE).items()}
        is_password = act.verb == Verb.FILL and bool(
            outline.parse(sim.inner_view(GUIDE, Inner.OUTLINE)).xpath(
                "//input[@_id=$id][@type='password']", id=str(act.element)
            )
        )
        yield Move(step.urls[0], act, named.get(act.element) if act.target else None, is_password)
        step = sim.play(GUIDE, [act])


def sign_in(sim: Probe, tasks: Sequence[str], seed: int) -> bool:
    """Take the compared episode along the first route that types a password, until that is sent."""
    for task in tasks:
        route = list(moves(sim, task, seed))
        if (typed := next((n for n, move in enumerate(route) if move.is_password), None)) is None:
            continue
        sim.play(OWN, [Act(Verb.GOTO, text=route[0].url)])
        for number, move in enumerate(route):
            page, act = sim.records(OWN)[1].document, move.act
            if move.handle:
                act = replace(
                    act, target=Target.ID, element=elements(sim, OWN).get(move.handle, -1)
                )
            if act.verb in (Verb.STOP, Verb.INFEASIBLE) or sim.play(OWN, [act]).errors[0]:
                break
            if number > typed and sim.records(OWN)[1].document != page:
                return True
    return False
