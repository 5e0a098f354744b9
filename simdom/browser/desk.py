"""The pages on which a person picks a task, reads its goal and gives an answer."""

import re
from typing import Any

from lxml.html import builder as E
from lxml.html import tostring

from simdom.catalog import EXPLORE
from simdom.engine.codes import Split
from simdom.simulator import Simulator

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # which lxml refuses
STYLE = """
body { max-width: 40rem; margin: 3rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif }
label { display: block; margin: 0.75rem 0; font-weight: 600 }
input, select { display: block; box-sizing: border-box; width: 100%; padding: 6px; font: inherit }
button { margin-right: 0.5rem; padding: 0.4rem 1rem; font: inherit }
blockquote { margin: 1rem 0; padding: 1rem; border-left: 4px solid #17493f; background: #f6f4ef;
  white-space: pre-wrap }
"""


def _page(title: str, *content: Any) -> str:
    head = E.HEAD(E.TITLE(f"{title} | simdom"), E.STYLE(STYLE))
    page = E.HTML(head, E.BODY(E.H1(title), *content), lang="en")
    return tostring(page, doctype="<!DOCTYPE html>", encoding="unicode")


def _select(name: str, choices: list[str], *first: Any) -> Any:
    options = (E.OPTION(choice) for choice in choices)
    return E.LABEL(name.capitalize(), E.SELECT(*first, *options, name=name))


def choice_page(sim: Simulator) -> str:
    states = sorted({state for site in sim.sites for state in site.image.states})
    free = [f"{site.image.name}/{EXPLORE}" for site in sim.sites]
    form = E.FORM(
        _select("task", [*map(str, sim.tasks), *free], E.OPTION("Let the seed choose", value="")),
        E.LABEL("Seed", E.INPUT(name="seed", type="number", value="0", min="0")),
        _select("split", [split.name.lower() for split in Split]),
        _select("state", states, E.OPTION("The task's own", value="")),
        E.BUTTON("Start"),
        action="/visits",
        method="post",
    )
    return _page("Choose a task", form)


def visit_page(standing: dict[str, Any]) -> str:
    content = [
        E.BLOCKQUOTE(_CONTROLS.sub(" ", standing["goal"]) or "Look around. There is no goal.")
    ]
    if standing["done"]:
        broken = ", ".join(standing["violations"]) or "none"
        content += [
            E.H2("Success" if standing["success"] else "No success"),
            E.P(f"Reward: {standing['reward']:.2f}. Violations: {broken}."),
        ]
    else:
        content += [
            E.P(
                E.A("Open the site", href=standing["start"], target="_blank"),
                ", then come back here.",
            ),
            E.P(_CONTROLS.sub(" ", standing["message"]), role="status"),
            E.FORM(
                E.LABEL("Your answer, question or links, if any", E.INPUT(name="text")),
                E.BUTTON("I have finished"),
                E.BUTTON("It cannot be done", name="verb", value="infeasible"),
                E.BUTTON("Ask the user", name="verb", value="ask_user"),
                E.BUTTON("Propose links", name="verb", value="propose"),
                method="post",
            ),
        ]
    title = f"{standing['task']}, seed {standing['seed']}"
    return _page(title, *content, E.P(E.A("Choose another task", href="/")))
