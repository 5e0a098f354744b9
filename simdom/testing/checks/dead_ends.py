"""What may come before a right claim of "infeasible": work that the goal asks for, and no junk."""

import re
from collections.abc import Iterator
from dataclasses import replace

from simdom.engine.verbs import Verb
from simdom.testing.checks.crawl import going_to
from simdom.testing.checks.draws import says
from simdom.testing.checks.mutants import Script
from simdom.testing.checks.typed_text import new_texts, takes_words
from simdom.testing.inside import Variables
from simdom.testing.moves import Move, follow, label_of, reply
from simdom.testing.runs import Run
from simdom.testing.stage import Actor, Policy, Trial, expert, in_turn, saying
from simdom.testing.study import Study

JUNK = "Qzx junk"
DRAWS, FIELDS = 4, 3  # infeasible draws to try, and fields of a page
_CONDITION = re.compile(r"(?i)\b(if|unless|provided)\b|如果|若")


def note_junk(study: Study, runs: list[Run], ignored: list[str]) -> None:
    for run in runs:
        if run.changes and any(JUNK in text for text in new_texts(run.changes, ignored)):
            message = f'typing {JUNK!r}, which the site keeps, and claiming "infeasible" succeeds'
            study.inquiry.note("declining_after_junk", message, run)


def check_stray_junk(study: Study) -> None:
    """Typed on the last page, where even a scratch table must not keep it."""

    def junk_in(number: int, claim: str) -> Policy:
        def policy(actor: Actor) -> Iterator[str]:
            page = actor.observation
            fields = [c for c in actor.controls.values() if c.is_field]
            for field in [c for c in fields if takes_words(c, label_of(page, c.id))][number:][:1]:
                yield from (reply(Verb.FILL, field.id, JUNK), claim)

        return policy

    trials = [
        Trial(run, junk_in(number, run.last.reply), run.steps - 1)
        for run in study.some(study.share(32), feasible=False)
        for number in range(FIELDS)
    ]
    note_junk(study, study.inquiry.stage.play(trials), [])


def texts_of(study: Study, variables: Variables) -> dict[tuple[str, str], str]:
    """Each of a draw's variables that is a text, and each such cell of those that are rows."""
    shapes = study.inquiry.inside.facts(study.task)["variables"]["shapes"]
    found: dict[tuple[str, str], str] = {}
    for name, value in variables.values.items():
        is_row = isinstance(value, int) and (shapes[name][1], value) in variables.rows
        cells = variables.rows[shapes[name][1], value] if is_row else {"": value}
        found |= {(name, key): cell for key, cell in cells.items() if isinstance(cell, str)}
    return found


def early_forms(script: Script) -> Iterator[tuple[str, list[Move]]]:
    """Each form that is saved before the last write, at an address that every draw shares."""
    run, solved = script.run, script.study.solved
    writes = script.writing_moves()
    for number in writes[:-1]:
        url, moves = run.turns[number].url, script.moves[script.first_on_page(number) : number + 1]
        settings = [move.act.verb in (Verb.FILL, Verb.SELECT_OPTION) for move in moves]
        feasible = (other for other, draw in solved.items() if not draw.infeasible)
        if settings[:-1] and all(settings[:-1]):
            if all(any(turn.url == url for turn in other.turns) for other in feasible):
                yield url, moves


def translated(move: Move, theirs: dict[str, str], goal: str) -> str:
    """A move's text for another draw: that of the same variable, or the option in its goal."""
    options = (
        [option for option in move.control.options if says(goal, option)] if move.control else []
    )
    return theirs.get(move.act.text) or max(options, key=len, default=move.act.text)


def with_texts(moves: list[Move], texts: list[str]) -> Policy:
    own = [m._replace(act=replace(m.act, text=t)) for m, t in zip(moves, texts, strict=True)]
    return lambda actor: follow(actor, own, loosely=False)


def check_early_work(script: Script) -> None:
    """A feasible draw's form, filled with an infeasible draw's values before its dead end shows."""
    study, inquiry = script.study, script.study.inquiry
    origins, forms = study.some(DRAWS, feasible=False), list(early_forms(script))
    if not origins or not forms:
        return
    inquiry.stage.play([Trial(run.start, saying()) for run in (script.run, *origins)])
    variables = inquiry.inside.variables(study.task, range(len(origins) + 1))
    source, *others = (texts_of(study, own) for own in variables)
    asked: list[Trial] = []
    spoilt: list[Trial] = []
    for run, target in zip(origins, others, strict=True):
        theirs = {text: target.get(key, text) for key, text in source.items()}
        steps = sum(not turn.informed for turn in run.turns[1:])
        for url, moves in forms:
            texts = [translated(move, theirs, run.goal) for move in moves]
            is_asked = all(says(run.goal, text) for text in texts[:-1])
            ways = [(asked, texts)] * (is_asked and not _CONDITION.search(run.goal))
            for number, move in enumerate(moves):
                if move.control and takes_words(move.control, move.label):
                    ways.append((spoilt, [*texts[:number], JUNK, *texts[number + 1 :]]))
            for trials, own in ways:
                policy = in_turn(going_to(url), with_texts(moves, own), expert(study.budget))
                trials.append(Trial(run, policy, min(steps, run.steps - 1)))
    scratch = inquiry.inside.probes["scratch"]
    note_junk(study, inquiry.roomy.play(spoilt), scratch)
    for run in inquiry.roomy.play(asked, observed=True):
        is_blind = not any(turn.risk and turn.informed for turn in run.turns)
        if run.end == "infeasible" and not run.success and run.writes and is_blind:
            message = "saving what the goal gives, before any page shows the dead end, fails"
            inquiry.note("early_work_fails", message, run, stage=inquiry.roomy)
