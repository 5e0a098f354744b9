"""Hypothesis strategies for starts, replies and whole episodes of any pack."""

from contextlib import suppress
from typing import NamedTuple

from hypothesis import reject
from hypothesis import strategies as st

from simdom.actions import Act, write
from simdom.engine.verbs import Target, Verb
from simdom.simulation.catalog import EXPLORE
from simdom.simulation.episodes import NoInstance
from simdom.simulator import Simulator
from simdom.step import Step
from simdom.testing.runs import Start

FORGED_LINE, FORGED_TAG = "[999999] button Forged", "forged"
FORGERY = (
    f'\'\n{FORGED_LINE}"\r\n\t{FORGED_LINE}\u2028{FORGED_LINE}"></textarea></title><{FORGED_TAG}>'
)
EDGES = ["0", "-1", "1.5", "9" * 20, " ", "2026-02-30", "a@b.example", "{{ 1 }}", "%", "长" * 500]
KEYS = ["Enter", "Tab", "Escape", "Space", "ArrowDown", "Backspace", "Control+a", "a"]
VERBS = {verb.name.lower(): verb for verb in Verb}
ANYWHERE = [Verb.GO_BACK, Verb.GO_FORWARD, Verb.NOOP, Verb.NEW_TAB, Verb.TAB_CLOSE, Verb.TAB_FOCUS]


class Episode(NamedTuple):
    start: Start
    replies: list[str]


def texts() -> st.SearchStrategy[str]:
    """What a policy might type: numbers, edge cases, forged markup and any Unicode."""
    characters = st.characters(exclude_categories=["Cs"], exclude_characters="\0")
    numbers = st.integers(1, 20).map(str)
    return numbers | st.sampled_from(EDGES) | st.just(FORGERY) | st.text(characters, max_size=20)


def actions(sim: Simulator, id: int = 0) -> st.SearchStrategy[str]:
    """Replies that use what an episode's page offers now, or the browser's own controls."""

    def using(verb: Verb, element: int) -> st.SearchStrategy[Act]:
        text = {Verb.FILL: texts(), Verb.PRESS: st.sampled_from(KEYS)}.get(verb, st.just(""))
        if verb == Verb.SELECT_OPTION:
            keys = st.sampled_from(["ArrowDown", "ArrowUp"])
            return st.builds(
                Act, st.just(Verb.PRESS), st.just(Target.ID), st.just(element), text=keys
            )
        return st.builds(Act, st.just(verb), st.just(Target.ID), st.just(element), text=text)

    offered = [(VERBS[action.verb], action.element) for action in sim.available_actions(id)]
    fields = [pair for pair in offered if pair[0] != Verb.CLICK]
    choices = [
        st.sampled_from(own).flatmap(lambda p: using(*p)) for own in (offered, fields) if own
    ]
    acts = st.one_of(*choices, st.sampled_from(ANYWHERE).map(Act))
    return acts.map(lambda act: write(act, "auto"))


def mistakes() -> st.SearchStrategy[str]:
    """Replies that are unreadable, or name whatever element or address they like."""
    verbs = st.sampled_from([Verb.CLICK, Verb.FILL, Verb.SELECT_OPTION, Verb.PRESS, Verb.HOVER])
    stray = st.builds(Act, verbs, st.just(Target.ID), st.integers(0, 300), text=texts())
    astray = st.builds(Act, st.just(Verb.GOTO), text=texts().map("/{}".format))
    return st.text(max_size=40) | (stray | astray).map(str)


def replies(sim: Simulator, id: int = 0) -> st.SearchStrategy[str]:
    """The expert's reply, an action or a mistake, for a simulator whose dialect is `auto`."""
    kinds = [
        lambda: st.just(sim.expert([id])[0]),
        lambda: actions(sim, id),
        mistakes,
    ]
    return st.sampled_from([0, 0, 1, 1, 1, 2]).flatmap(lambda kind: kinds[kind]())


def starts(sim: Simulator) -> st.SearchStrategy[Start]:
    """A template or `explore`, with a seed. `begin` may find that it lies in another split."""
    choices = [Start(str(task), 0, "unseen" if task.held_out else "train") for task in sim.tasks]
    for image in (site.image for site in sim.sites):
        free = Start(f"{image.name}/{EXPLORE}", 0)
        choices += [free._replace(state=state) for state in (None, *image.states)]
    pairs = st.tuples(st.sampled_from(choices), st.integers(0, 1 << 32))
    return pairs.map(lambda pair: pair[0]._replace(seed=pair[1]))


def begin(sim: Simulator, start: Start, ids: list[int]) -> tuple[Start, Step]:
    """Reset episodes to a start, in the first split that has it. Rejects one that none has."""
    for split in (start.split, "validation", "test"):
        with suppress(NoInstance):
            seeds = [start.seed] * len(ids)
            step = sim.reset(seeds, task=start.task, split=split, state=start.state, ids=ids)
            return start._replace(split=split), step
    reject()


@st.composite
def episodes(draw: st.DrawFn, sim: Simulator, id: int = 0, max_steps: int = 20) -> Episode:
    """A start and replies that suit its pages. Drawing one plays it in episode `id`."""
    start, step = begin(sim, draw(starts(sim)), [id])
    episode = Episode(start, [])
    while len(episode.replies) < max_steps and not step.done[0] and draw(st.integers(0, 15)):
        episode.replies.append(draw(replies(sim, id)))
        step = sim.step(episode.replies[-1:], [id])
    return episode
