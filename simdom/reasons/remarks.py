"""A reason for each step of an episode: what has happened, what to remember, and what to do."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from simdom.actions import Act
from simdom.engine.verbs import Verb
from simdom.reasons import messages
from simdom.reasons.actions import Action
from simdom.reasons.evidence import GOAL, Quote
from simdom.reasons.pages import clipped, key
from simdom.reasons.sources import Sources, Way
from simdom.reasons.wording import Wording, listed, quoted

MOST_FINDINGS = 8  # of one page, that are noted though no value is taken from them


class Remark(NamedTuple):
    """`needs` are the texts from the pages that the step's prompt has to hold."""

    reason: str
    act: Act
    way: Way
    needs: tuple[str, ...]


def _is_used(sources: Sources, step: int) -> bool:
    """Whether the expert does more on this step's page than leave it, now or later."""
    url, leaving = sources.scenes[step].url, (Verb.GO_BACK, Verb.GOTO)
    later = (scene for scene in sources.scenes[step:] if scene.url == url and not scene.is_slip)
    return any(scene.act.verb not in leaving for scene in later)


def _opening(sources: Sources, step: int, say: Wording) -> str:
    scene, before = sources.scenes[step], sources.scenes[step - 1]
    page, has_moved = scene.page, step and before.url != scene.url
    is_on_the_way = has_moved and _is_used(sources, step)
    if step and before.is_slip and not scene.is_slip and not is_on_the_way:
        return say("strayed" if has_moved else "slipped", title=quoted(page.title))
    if step and before.act.verb == Verb.ASK_USER:
        return say("heard")
    for notice in map(page.text, page.with_role("alert", "status")) if step else ():
        if key(notice).strip() and scene.shows(notice) and not before.shows(notice):
            return say("notice", text=quoted(clipped(notice)))
    is_named = key(page.title).strip() and scene.shows(page.title)
    return say("arrived", title=quoted(page.title)) if has_moved and is_named else ""


def _uses_of_findings(sources: Sources) -> list[tuple[Quote, int]]:
    """Evidence may decide any later step, so it is noted unless the last page has it too."""
    last, by_step = len(sources.scenes) - 1, defaultdict[int, list[Quote]](list)
    for found in sources.findings:
        if not found.is_heading and key(found.text) not in key(sources.goal):
            gist = found.gist(sources.request)
            by_step[found.step] += [Quote(found.step, text, text) for text in gist]
    return [
        (quote, last)
        for step, quotes in by_step.items()
        if len(set(quotes)) <= MOST_FINDINGS
        and any(scene.url != sources.scenes[step].url for scene in sources.scenes[step:])
        for quote in quotes
    ]


def _notes(
    sources: Sources, uses: list[tuple[Quote, int]], memory: int | None
) -> dict[int, dict[str, bool]]:
    """By step, the passages to note, and whether each is new. `memory` turns stay in a prompt."""
    notes: dict[int, dict[str, bool]] = defaultdict(dict)

    def last_note(text: str, before: int) -> int | None:
        having = (
            at for at, own in notes.items() if at < before for p in own if key(text) in key(p)
        )
        return max(having, default=None)

    for quote, step in sorted(uses, key=lambda use: (-len(use[0].passage), use[1])):
        is_kept = quote.step in (GOAL, step) or (quote.is_message and memory is None)
        if not is_kept and memory != 0:
            if (noted := last_note(quote.text, step)) is None:
                notes[noted := quote.step][quote.passage] = True
            for again in range(noted + memory, step, memory) if memory else ():
                notes[again].setdefault(quote.passage, False)
    return notes


def _own_remark(
    sources: Sources, step: int, say: Wording, is_brief: bool
) -> tuple[Remark, list[Quote]]:
    scene, source = sources.scenes[step], sources.of(step)
    if scene.act.verb in (Verb.INFEASIBLE, Verb.ASK_USER):
        if scene.act.verb == Verb.ASK_USER:
            message = messages.question(scene, say, is_brief)
        else:
            message = messages.refusal(sources, step, say, is_brief)
        reason, act, quotes = (
            message.reason,
            replace(scene.act, text=message.text),
            [*message.quotes],
        )
    else:
        action = Action(sources, step, source, say)
        reason, act, quotes = action.reason(), scene.act, action.quotes
    needs = tuple(quote.text for quote in quotes if quote.step != step)
    return Remark(reason, act, source.way, needs), quotes


def remarks(
    sources: Sources, seed: str, memory: int | None, is_brief: bool = False
) -> list[Remark]:
    """`memory` is how many earlier replies a prompt holds, if not all. With `is_brief`, what is
    said to the user quotes less of the pages.
    """
    steps = range(len(sources.scenes))
    wordings = [Wording(f"{seed} {step}") for step in steps]
    own = [_own_remark(sources, step, wordings[step], is_brief) for step in steps]
    uses = [(quote, step) for step in steps for quote in own[step][1]]
    notes, found = _notes(sources, uses + _uses_of_findings(sources), memory), []
    for step, (remark, _), say in zip(steps, own, wordings, strict=True):
        sentences = [_opening(sources, step, say)]
        for phrase, is_new in (("carry", False), ("note", True)):
            if texts := [text for text, kind in notes[step].items() if kind == is_new]:
                sentences.append(say(phrase, texts=listed(texts)))
        found.append(remark._replace(reason=" ".join(filter(None, [*sentences, remark.reason]))))
    return found
