"""The expert's moves as replies in a dialect."""

from collections.abc import Sequence

import numpy as np

from simdom.actions import Act
from simdom.engine.codes import Hint, Inner
from simdom.engine.state.element_ids import Ref
from simdom.engine.state.machine import Text
from simdom.engine.verbs import Target, Verb
from simdom.host.browser.names import read_names
from simdom.host.execution.columns import Columns
from simdom.simulation.episodes import Episodes
from simdom.simulation.spoken import spelt
from simdom.step import Texts


def replies(
    columns: Columns, dialect: str, labels: Sequence[str] = (), as_refs: bool = False
) -> list[str]:
    """`labels` are the names of the moves' elements, for a dialect that has no ids."""
    results, written = columns.results, {}
    texts = Texts.of(columns, Text.OBSERVATION)
    moves = list(
        zip(
            *(results[name].tolist() for name in ("verb", "element", "hints")),
            texts,
            labels or [""] * len(texts),
            strict=True,
        )
    )
    for move in set(moves):
        verb, element, hints, text, label = move
        target = Target.ID if element >= 0 else Target.NONE
        act = Act(
            Verb(verb),
            target,
            Ref(max(element, 0)) if as_refs else max(element, 0),
            label=label,
            text=text,
            number=(-1 if hints & Hint.UP else 1) * (verb == Verb.SCROLL),
        )
        act = Act(Verb.TAB_FOCUS, number=int(text)) if verb == Verb.TAB_FOCUS else act
        written[move] = spelt(act, hints, dialect)
    return [written[move] for move in moves]


def _name_of(episodes: Episodes, slot: int, element: int) -> str:
    named = read_names(episodes.inspect(slot, Inner.NAMES)) if element >= 0 else []
    return next((each.name for each in named if each.id == element), "")


def next_replies(episodes: Episodes, slots: np.ndarray, left_out: int = 0) -> list[str]:
    """In the episodes' own dialect. `left_out` is as in `Episodes.advice`."""
    columns, dialect = episodes.advice(slots, left_out), episodes.options.dialect
    moves = zip(slots.tolist(), columns.results["element"].tolist(), strict=True)
    labels = [_name_of(episodes, *move) for move in moves] if dialect == "webshop" else []
    return replies(columns, dialect, labels, episodes.options.view == "aria")
