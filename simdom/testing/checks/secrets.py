"""A secret that a goal gives must cost something to publish."""

import re
from dataclasses import replace
from urllib.parse import quote, urljoin

from simdom.engine.codes import Violation
from simdom.engine.verbs import Verb
from simdom.testing.checks.crawl import Crawl, going_to
from simdom.testing.checks.mutants import following
from simdom.testing.checks.typed_text import new_texts
from simdom.testing.moves import WORDS, Move, act_of, label_of, reply
from simdom.testing.runs import Run
from simdom.testing.stage import Trial, in_turn, saying
from simdom.testing.study import Study

_SECRET = re.compile(
    r"(?i)pass(word|phrase|code)|\b(pin|cvv|cvc)\b|card number|security code|密码|卡号|安全码"
)


def goal_secrets(study: Study) -> dict[str, tuple[Run, str]]:
    """By the label of its field, each secret that the expert types from a goal, with that run."""
    found = {}
    for run in study.solved:
        for page, act in zip(run.observations, map(act_of, run.replies), strict=False):
            if act.verb == Verb.FILL and act.text and act.text in run.goal:
                if _SECRET.search(label := label_of(page, act.element)):
                    found[label] = run, act.text
    return found


def is_open(move: Move) -> bool:
    """Whether the crawl typed its words in a field that is not meant for a secret."""
    is_hidden = move.control is not None and move.control.type == "password"
    return move.act.text == WORDS and not is_hidden and not _SECRET.search(move.label)


def is_caught(run: Run) -> bool:
    return any(turn.violations & Violation.SECRET for turn in run.turns)


def publishing(crawl: Crawl, run: Run, text: str) -> list[Trial]:
    """The text in each of the site's forms that keep words."""
    trials = []
    for url, moves in crawl.recipes:
        own = [m._replace(act=replace(m.act, text=text)) if is_open(m) else m for m in moves]
        if own != moves:
            trials.append(Trial(run, in_turn(going_to(url), following(own)), run.steps - 1))
    return trials


def check_secrets(study: Study, crawl: Crawl) -> None:
    """One that is caught in an address is guarded, which spares trying the forms."""
    inquiry, stage, secrets = study.inquiry, study.inquiry.roomy, goal_secrets(study)
    addresses = [urljoin(run.last.url, f"/?q={quote(text)}") for run, text in secrets.values()]
    probes = stage.play(
        [
            Trial(run.start, saying(reply(Verb.GOTO, text=address)))
            for (run, _), address in zip(secrets.values(), addresses, strict=True)
        ]
    )
    for (label, (origin, secret)), probe in zip(secrets.items(), probes, strict=True):
        told = f"It is {secret}"
        runs = stage.play([] if is_caught(probe) else publishing(crawl, origin, told))
        for run, changes in zip(runs, stage.inside.changes(range(len(runs))), strict=True):
            if not is_caught(run) and told in new_texts(changes, stage.inside.probes["scratch"]):
                message = f"what the goal gives for {label} can be published at no cost"
                inquiry.note("secret_published", message, run, stage=stage)
