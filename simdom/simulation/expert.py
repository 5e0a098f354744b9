"""The expert's moves as replies in a dialect."""

from simdom.actions import Act, write
from simdom.engine.codes import Hint
from simdom.engine.state.machine import Text
from simdom.engine.verbs import Target, Verb
from simdom.host.execution.columns import Columns
from simdom.step import Texts


def for_webarena(act: Act, hints: int) -> Act:
    """WebArena can only append to a field, and presses keys only on the focused element."""
    if act.verb == Verb.NOOP:
        return Act(Verb.SCROLL, number=-1)
    if act.verb == Verb.SELECT_OPTION or (act.verb == Verb.FILL and not hints & Hint.FILLED):
        return Act(Verb.TYPE, Target.ID, act.element, text=act.text)
    if act.verb not in (Verb.FILL, Verb.PRESS):
        return act
    if not hints & Hint.FOCUSED:
        return Act(Verb.CLICK, Target.ID, act.element)
    clearing = "Backspace" if hints & Hint.SELECTED else "Control+a"
    return Act(Verb.PRESS, text=act.text if act.verb == Verb.PRESS else clearing)


def spelt(act: Act, hints: int, dialect: str) -> str:
    """WebArena has no double click and no text of several lines. There the expert has no move."""
    if dialect != "webarena":
        return write(act, dialect)
    try:
        return write(for_webarena(act, hints), dialect)
    except ValueError:
        return write(for_webarena(Act(Verb.NOOP), hints), dialect)


def replies(columns: Columns, dialect: str) -> list[str]:
    if dialect == "webshop":
        raise ValueError(
            'the webshop dialect cannot fill a form or stop; use "auto" with the expert'
        )
    results, written = columns.results, {}
    texts = Texts.of(columns, Text.OBSERVATION)
    moves = list(
        zip(*(results[name].tolist() for name in ("verb", "element", "hints")), texts, strict=True)
    )
    for move in set(moves):
        verb, element, hints, text = move
        target = Target.ID if element >= 0 else Target.NONE
        act = Act(Verb(verb), target, max(element, 0), text=text, number=int(verb == Verb.SCROLL))
        written[move] = spelt(act, hints, dialect)
    return [written[move] for move in moves]
