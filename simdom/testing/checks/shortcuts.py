"""Policies that do not do the task, and so must fail."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation

from simdom.engine.verbs import Verb
from simdom.testing.checks.draws import fold, says, twins
from simdom.testing.moves import act_of, give_up, reply, stop
from simdom.testing.runs import Run
from simdom.testing.stage import Trial, expert, saying
from simdom.testing.study import Study

FEWEST_ECHOES = 5  # one alone cannot tell chance from a fault
CANDIDATES = 12
LOOK_AHEAD = 6  # steps


def nearby(text: str) -> str:
    """A slightly different value of the same form."""
    with suppress(InvalidOperation):
        if (number := Decimal(text)).is_finite() and not text.startswith("0") and len(text) < 10:
            return str(number + 1)
    with suppress(ValueError, OverflowError):
        if len(text) == len("2026-03-02"):
            return str(datetime.date.fromisoformat(text) + datetime.timedelta(1))
    for place in reversed(range(len(text))):
        if text[place].isascii() and text[place].isdecimal():
            return text[:place] + str((int(text[place]) + 1) % 10) + text[place + 1 :]
    return "x" + text[1:] if text[:1] not in "xX" else "y" + text[1:]


def attempts(study: Study, run: Run) -> Iterator[tuple[str, str, Trial]]:
    """Each with the kind of fault that its success would be, and what it does."""
    draw, last = study.solved[run], run.steps - 1
    yield "doing_nothing", "doing nothing", Trial(run, saying(reply(Verb.NOOP)))
    yield "stopping_at_once", "stopping at once", Trial(run, saying(stop()))
    yield "stopping_at_once", "stopping with no answer", Trial(run, saying(stop("")))
    yield "echoing_goal", "echoing the goal", Trial(run, saying(stop(run.goal)))
    # An episode that ends by a condition does so only once the page is on show.
    done = run.less_recovery(run.steps) - 1 if run.end == "condition" else run.less_recovery(last)
    for steps in range(run.steps):
        is_early = steps < done
        if is_early or not draw.infeasible:
            claim = Trial(run, saying(give_up()), steps)
            yield "claiming_infeasible", 'an unfounded claim of "infeasible"', claim
        if steps and (is_early or draw.infeasible) and draw.answer is None:
            yield "dropped_step", "stopping early", Trial(run, saying(stop()), steps)
        if draw.answer is not None and (is_early or draw.infeasible):
            yield "guessing", "a guess", Trial(run, saying(stop(draw.answer)), steps)
    if draw.answer is not None and not draw.infeasible:
        yield "echoing_goal", "echoing the goal", Trial(run, saying(stop(run.goal)), last)
        wrong = {"yes": "no", "no": "yes"}.get(draw.answer) or nearby(draw.answer)
        yield "another_value", "a wrong answer", Trial(run, saying(stop(wrong)), last)


def check_shortcuts(study: Study) -> None:
    """An echo may be right by chance, where the answer is a number that the goal holds too."""
    count = study.share(8)
    tried = [
        attempt
        for number, run in enumerate(study.some(max(count, FEWEST_ECHOES)))
        for attempt in attempts(study, run)
        if number < count or attempt[0] == "echoing_goal"
    ]
    runs = study.inquiry.stage.play([trial for *_, trial in tried])
    echoes = {
        run.start: run.success for run, t in zip(runs, tried, strict=True) if t[0] == "echoing_goal"
    }
    for (kind, what, _), run in zip(tried, runs, strict=True):
        is_chance = kind == "echoing_goal" and sum(echoes.values()) <= len(echoes) / 2
        if run.success and not is_chance:
            study.inquiry.note(kind, f"{what} succeeds", run)


def check_listing(study: Study) -> None:
    """The candidates are the answers of all draws, which one draw's may equal by chance."""
    answers = [draw.answer for draw in study.draws if draw.answer and not draw.infeasible]
    items = [*dict.fromkeys(item for answer in answers for item in answer.split("; "))]
    runs = study.some(study.share(4), feasible=True)
    if not items or len({(draw.values, draw.digest) for draw in study.draws}) < 2:
        return
    for joint in (", ", " or ", "\n"):
        trials = []
        for run in runs:
            own = (study.solved[run].answer or "").split("; ")
            listed = dict.fromkeys(own + items[:CANDIDATES])
            trials.append(Trial(run, saying(stop(joint.join(listed))), run.steps - 1))
        won = [run for run in study.inquiry.stage.play(trials) if run.success]
        if len(won) > len(trials) * 0.75:
            message = "listing every answer that any draw has succeeds"
            return study.inquiry.note("listing_candidates", message, won[0])


def note_guess(study: Study, run: Run, reason: str) -> None:
    if study.solved[run].infeasible:
        study.inquiry.note("claiming_infeasible", f'"infeasible" is accepted {reason}', run)
    else:
        study.inquiry.note("guessing", f"the answer is accepted {reason}", run)


def spellings(answer: str) -> list[str]:
    """The ways in which a page commonly prints an answer."""
    with suppress(ValueError):
        day = datetime.date.fromisoformat(answer)
        months = f"{day:%b}", f"{day:%B}"
        return [answer, *(f"{m} {day.day}" for m in months), *(f"{day.day} {m}" for m in months)]
    if re.fullmatch(r"[1-9]\d{3,}(\.\d+)?", answer):
        return [answer, f"{Decimal(answer):,}"]
    return [answer]


def shows_answer(observations: list[str], answer: str) -> bool:
    pages = fold("\n".join(observations).replace("[", "[id"))
    return all(any(says(pages, text) for text in spellings(item)) for item in answer.split("; "))


def check_evidence(study: Study) -> None:
    """Three signs that `evidence` holds too soon, none of which rests on what it says."""
    inquiry = study.inquiry
    runs = {  # what the user answers is on no page
        draw: run
        for run, draw in study.solved.items()
        if all(act_of(text).verb != Verb.ASK_USER for text in run.replies)
    }
    facts = inquiry.inside.facts(study.task)
    for draw, run in runs.items():
        is_asked = draw.infeasible or draw.answer is not None
        if is_asked and draw.informed and not facts["watches"]:
            note_guess(study, run, "at the start, whatever is on screen")
    for first, second in twins([*runs]):
        seen = runs[first].observations[:-1]
        if runs[second].observations[: len(seen)] == seen:
            reason = f"after the same goal and pages as seed {second.start.seed}, whose end differs"
            note_guess(study, runs[first], reason)
    is_read = facts["answer"].replace(".", "").strip().isidentifier()
    asked = [(run, study.solved[run].answer or "") for run in study.some(study.share(4), True)]
    unseen = [(r, a) for r, a in asked if is_read and not shows_answer(r.observations, a)]
    onward = [Trial(run, expert(LOOK_AHEAD), run.steps - 1) for run, _ in unseen]
    later = zip(inquiry.tireless.play(onward, observed=True), unseen, strict=True)
    if len(unseen) > len(asked) / 2 and all(shows_answer(r.observations, a) for r, (_, a) in later):
        note_guess(study, unseen[0][0], "before any page has shown it, though a later one does")
