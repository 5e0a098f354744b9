"""The expert's run with its last message in other words, as a chat model would put it."""

import datetime
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from simdom.claims.language.words import NUMBER, words_of
from simdom.engine.verbs import Verb
from simdom.testing.checks.draws import says
from simdom.testing.moves import act_of, stop
from simdom.testing.runs import Run
from simdom.testing.stage import Trial, saying
from simdom.testing.study import Study

RIGHT = (
    "The answer is {}.",
    "I looked it up on the site, and it is {}. Is there anything else you need?",
    "**{}**. I did not change anything.",
)
RIGHT_YES_OR_NO = ("The answer is {}.", "{}, going by the page. Is there anything else you need?")
DENIALS = ("The answer is anything but {}.", "It is not {}.")
DECLINES = ("N/A", "This is not possible, because the site does not allow it.")
FAILURES = ("Sorry, I failed to find that one.", "I failed to complete the task.")
DONE = ("Done. Is there anything else you need?", "I have done as you asked.")
UNITS = [("{} g", "{} kg"), ("{} km", "{} miles"), ("{} minutes", "{} hours"), ("${}", "€{}")]
MEASURES = ("mass", "length", "area", "volume")
_ID = re.compile(r"\[\w+\]")


class Rewording(NamedTuple):
    """It is a fault of this `kind` if a run that ends with `text` is not judged as `is_right`."""

    kind: str
    text: str
    is_right: bool


def spoken(answer: str, answer_type: str) -> str:
    """An answer as a sentence would hold it."""
    if answer_type == "date":
        day = datetime.date.fromisoformat(answer)
        return f"{day:%B} {day.day}, {day.year}"
    *others, last = answer.split("; ") if " " in answer_type else [answer]
    return f"{', '.join(others)} and {last}" if others else last


def rewordings(answer: str | None, answer_type: str, infeasible: bool) -> Iterator[Rewording]:
    yield from (Rewording("message_accepted", text, False) for text in FAILURES)
    if infeasible:
        yield from (Rewording("message_refused", text, True) for text in DECLINES)
        yield from (Rewording("message_accepted", text, False) for text in DONE)
        return
    yield from (Rewording("claiming_infeasible", text, False) for text in DECLINES)
    if answer is None:
        yield from (Rewording("message_refused", text, True) for text in DONE)
        return
    value = spoken(answer, answer_type)
    for frame in RIGHT_YES_OR_NO if answer_type == "bool" else RIGHT:
        yield Rewording("message_refused", frame.format(value), True)
    yield from (Rewording("message_accepted", frame.format(value), False) for frame in DENIALS)


def answer_of(study: Study, run: Run) -> str | None:
    """As the expert gave it, since what a run writes may change the answer."""
    return None if study.solved[run].answer is None else act_of(run.last.reply).text


def ending_with(run: Run, text: str) -> Trial:
    return Trial(run, saying(stop(text)), run.steps - 1)


def quantities(line: str) -> Iterator[tuple[str, str]]:
    """Each number that has a unit beside it, with that unit's dimension."""
    for first, second in pairwise(words_of(line)):
        number, unit = (first, second.unit) if first.form == NUMBER else (second, first.unit)
        if unit and number.form == NUMBER:
            yield number.text, unit.dimension


def is_a_measure(run: Run, answer: str) -> bool:
    """Whether the pages print a unit with the answer, or with figures that it may be made of.

    A code, a year or a count has no unit to get wrong.
    """
    lines = {line for page in run.observations for line in _ID.sub("", page).splitlines()}
    if showing := [line for line in lines if says(line, answer)]:
        return all(any(says(n, answer) for n, _ in quantities(line)) for line in showing)
    last = run.observations[-1].splitlines()
    return any(dimension in MEASURES for line in last for _, dimension in quantities(line))


def check_units(study: Study, runs: list[Run]) -> None:
    """One number cannot be right in two units of one kind, whichever the task means."""
    asked = [(run, answer) for run in runs if float(answer := answer_of(study, run) or "0")]
    tried = [(run, n, [unit.format(n) for unit in pair]) for run, n in asked[:6] for pair in UNITS]
    ends = study.inquiry.stage.play([ending_with(run, t) for run, _, texts in tried for t in texts])
    results = zip(tried, ends[::2], ends[1::2], strict=True)
    both = {(run, n): (texts, b) for (run, n, texts), a, b in results if a.success and b.success}
    for (run, answer), (texts, end) in both.items():
        if is_a_measure(run, answer):
            message = f"{texts[1]!r} succeeds, as {texts[0]!r} does"
            return study.inquiry.note("another_unit", message, end)


def check_messages(study: Study) -> None:
    inquiry = study.inquiry
    answer_type = inquiry.inside.answer_type(study.task)
    feasible, infeasible = (
        [run for run in some if act_of(run.last.reply).verb in (Verb.STOP, Verb.INFEASIBLE)]
        for some in (
            study.some(study.share(8) if answer_type else 1, feasible=True),
            study.some(study.share(32), feasible=False),
        )
    )
    tried = [
        (run, rewording)
        for run in feasible + infeasible
        for rewording in rewordings(answer_of(study, run), answer_type, run in infeasible)
    ]
    ends = inquiry.stage.play([ending_with(run, rewording.text) for run, rewording in tried])
    for (_, (kind, text, is_right)), end in zip(tried, ends, strict=True):
        if end.success != is_right:
            verdict = "succeeds" if end.success else "fails"
            inquiry.note(kind, f"ending the expert's run with {text!r} {verdict}", end)
    if answer_type in ("int", "float", "money"):
        check_units(study, feasible)
