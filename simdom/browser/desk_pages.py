"""The pages on which a person picks a task, reads its goal, answers and gets the verdict."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from typing import Any

from lxml.html import builder as E
from lxml.html import tostring

from simdom.browser.answers import CONTAINED, Answer
from simdom.browser.disclosure import Disclosure
from simdom.browser.visits import Visit
from simdom.engine.chains.parts import MOST_PARTS
from simdom.engine.codes import Split
from simdom.explanation import Explanation
from simdom.simulation.catalog import EXPLORE
from simdom.simulator import Simulator

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")  # which lxml refuses
STYLE, SCRIPT = (files(__package__).joinpath(f"desk.{k}").read_text("utf-8") for k in ("css", "js"))
_DIGEST = b64encode(sha256(SCRIPT.encode()).digest()).decode()
POLICY = f"{CONTAINED}; script-src 'sha256-{_DIGEST}'; connect-src 'self'; frame-ancestors 'none'"


def _text(text: str) -> str:
    return _CONTROLS.sub(" ", text.replace("\r\n", "\n"))


def _page(title: str, *content: Any, status: HTTPStatus = HTTPStatus.OK) -> Answer:
    width = E.META(name="viewport", content="width=device-width, initial-scale=1")
    head = E.HEAD(width, E.TITLE(f"{title} | simdom"), E.STYLE(STYLE), E.SCRIPT(SCRIPT))
    page = E.HTML(head, E.BODY(E.H1(title), *content), lang="en")
    markup = tostring(page, doctype="<!DOCTYPE html>", encoding="unicode")
    return Answer(status, markup, "text/html", policy=POLICY)


def _status(problem: str) -> HTTPStatus:
    return HTTPStatus.BAD_REQUEST if problem else HTTPStatus.OK


def _alert(problem: str) -> Any:
    return E.P(_text(problem), role="alert")


def _select(name: str, choices: Sequence[str], form: Mapping[str, str], blank: str = "") -> Any:
    options = [
        E.OPTION(each, {"selected": ""} if each == form.get(name) else {}) for each in choices
    ]
    first = [E.OPTION(blank, value="")] if blank else []
    return E.LABEL(name.capitalize(), E.SELECT(*first, *options, name=name))


def choice(sim: Simulator, form: Mapping[str, str] | None = None, problem: str = "") -> Answer:
    """The first page. After a `problem`, it holds what was in the `form`."""
    form = form or {}
    states = sorted({state for site in sim.sites for state in site.image.states})
    free = [f"{site.image.name}/{EXPLORE}" for site in sim.sites]
    seed = E.INPUT(name="seed", inputmode="numeric", value=_text(form.get("seed", "0")))
    fields = E.FORM(
        _select("task", [*map(str, sim.tasks), *free], form, "Let the seed choose"),
        E.LABEL("Seed", seed),
        _select("split", [split.name.lower() for split in Split], form),
        _select("state", states, form, "The task's own"),
        _select("chain", [*map(str, range(2, MOST_PARTS + 1))], form, "One template"),
        E.BUTTON("Start", E.CLASS("main")),
        action="/visits",
        method="post",
    )
    return _page("Choose a task", _alert(problem), fields, status=_status(problem))


def _conversation(visit: Visit) -> Iterator[Any]:
    lines = [part for who, said in visit.conversation for part in (E.DT(who), E.DD(_text(said)))]
    if lines:
        yield E.DL(*lines, role="log")


def _speech_form(draft: Mapping[str, str]) -> Any:
    """Enter presses a form's first button, so that one asks. Other fields take many lines."""

    def lines(name: str) -> Any:
        return E.TEXTAREA("\n" + _text(draft.get(name, "")), name=name, rows="2")

    def button(label: str, verb: str, *attributes: Any) -> Any:
        return E.BUTTON(label, *attributes, name="verb", value=verb)

    question = E.INPUT(name="question", value=_text(draft.get("question", "")), autocomplete="off")
    links = E.LABEL("Links for the user to approve, one a line", lines("links"))
    return E.FORM(
        E.DIV(
            E.CLASS("beside"),
            E.LABEL("A question for the user", question),
            button("Ask the user", "ask_user"),
        ),
        E.E.details(
            {"open": ""} if draft.get("links") else {},
            E.E.summary("Have links approved"),
            E.DIV(E.CLASS("beside"), links, button("Propose links", "propose")),
        ),
        E.H2("End the episode"),
        E.LABEL("Your answer or last message, if any", lines("text")),
        button("I have finished", "stop", E.CLASS("main")),
        button("It cannot be done", "infeasible"),
        method="post",
    )


def _running(visit: Visit, problem: str) -> Iterator[Any]:
    site = E.A("Open the site", E.CLASS("main"), href=visit.start, target="_blank")
    yield E.P(site, " It opens in another tab. Come back here to ask or answer.")
    yield from _conversation(visit)
    yield _alert(problem or visit.error)
    yield _speech_form(visit.draft)


def _explained(explanation: Explanation) -> Iterator[Any]:
    if not explanation.success:
        yield E.P(E.STRONG(explanation.summary))
    if explanation.details:
        yield E.PRE(_text(explanation.details))


def _held_back(told: Disclosure) -> Iterator[Any]:
    what = "explanation is" if told.has_verdict else "verdict and the explanation are"
    count = len(told.running)
    others = f"{count} other episodes" if count > 1 else "another episode"
    yield E.P(
        f"This task is still running in {others}, and a policy could be reading this page, so the "
        f"{what} held back. To be told at all times, open the trainer's address, which ",
        E.CODE("simdom serve"),
        " printed, and then reload this page.",
    )
    if told.endable:
        label = f"End the other episode{'s' * (count > 1)} and show me"
        yield E.FORM(E.BUTTON(label, name="verb", value="end_others"), method="post")


def _ended(visit: Visit, told: Disclosure) -> Iterator[Any]:
    status = visit.status()
    yield from _conversation(visit)
    if told.has_verdict:
        broken = ", ".join(status["violations"]) or "none"
        title, kind = ("Success", "won") if status["success"] else ("No success", "lost")
        parts = [E.H2(title), E.P(f"Reward: {status['reward']:.2f}. Violations: {broken}.")]
    else:
        kind, parts = "", [E.H2("The episode has ended")]
    parts += [E.P(_text(visit.error))] if visit.error else []
    parts += _explained(told.explanation) if told.explanation else _held_back(told)
    yield E.E.section(E.CLASS(f"verdict {kind}"), *parts)
    site = E.A("Look at the site", E.CLASS("main"), href=visit.last_page, target="_blank")
    yield E.P(site, " It is as you left it. Nothing that you do there changes the verdict.")


def visit(visit: Visit, told: Disclosure, problem: str = "") -> Answer:
    """A visit's own page: its goal, and then its form or its verdict."""
    step = visit.step
    return _page(
        f"{step.tasks[0]}, seed {step.seeds[0]}",
        E.BLOCKQUOTE(_text(step.goals[0]) or "Look around. There is no goal."),
        *(_ended(visit, told) if visit.done else _running(visit, problem)),
        E.P(E.A("Choose another task", href="/")),
        status=_status(problem),
    )


def refusal(reason: str, desk: str) -> Answer:
    """What a person gets in place of a page that the episode may not open."""
    way_out = E.P("Go back to carry on, or go to ", E.A("the front desk", href=desk), ".")
    return _page("This page was not opened", _alert(reason), way_out, status=HTTPStatus.FORBIDDEN)
