"""MiniWoB++'s tasks, played in Chromium through BrowserGym."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

import typer
from browsergym.miniwob import ALL_MINIWOB_TASKS

from learner.wordings import miniwob_folder
from simdom.browser import trials
from simdom.browser.agents import Agent, Outcome

TASKS = {task.subdomain: task for task in ALL_MINIWOB_TASKS}
STEPS = 10  # BrowserGym's own limit for this benchmark
LISTED = (
    *("click-test", "click-button", "click-button-sequence", "click-checkboxes", "click-option"),
    *("click-dialog", "click-tab", "choose-list", "focus-text", "enter-text", "enter-password"),
    "login-user",
)
SIMILAR = (
    *("click-test-2", "click-dialog-2", "click-tab-2", "click-link", "click-widget"),
    *("click-checkboxes-transfer", "click-collapsible", "click-scroll-list", "focus-text-2"),
    *("enter-text-dynamic", "login-user-popup", "multi-orderings"),
)


def drawn(lot: int, without: Iterable[str]) -> list[str]:
    return sorted(Random(lot).sample(sorted({*TASKS} - {*without}), 20))


def chosen(names: list[str]) -> list[str]:
    """Each once, and by default the listed twelve."""
    if unknown := [name for name in names if name not in TASKS]:
        raise typer.BadParameter(f"MiniWoB++ has no task {unknown[0]!r}", param_hint="--task")
    return [*dict.fromkeys(names or LISTED)]


def play(agent: Agent, name: str, episodes: int, **options: Any) -> Iterator[Outcome]:
    """Only a full score is a success, though BrowserGym pays for any score above zero."""
    pages = miniwob_folder() / "html/miniwob"

    def make_task(seed: int) -> Any:
        task = TASKS[name](seed, base_url=f"{pages.as_uri()}/")
        task.slow_mo = 0
        return task

    for seed in range(episodes):
        replies, info = trials.play(agent, make_task, seed, STEPS, **options)
        yield Outcome(name, seed, info.get("RAW_REWARD_GLOBAL", 0) >= 1, replies)
