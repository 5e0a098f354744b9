"""Testing an agent in Chromium, through BrowserGym: on a served pack, or on any of its tasks."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

from simdom.browser import driver
from simdom.browser.agents import Agent, Instance, Outcome
from simdom.browser.calls import definitions
from simdom.browser.chromium import LOOPBACK_ONLY, use_chromium
from simdom.browser.hook import AsSimdom
from simdom.browser.server import serving
from simdom.browser.tasks import PackTask
from simdom.browser.visits import Visits
from simdom.rollout.policy.replies import TooLong
from simdom.simulation.arguments import Pack

PATIENCE = 3000  # ms for an element, so that a busy machine does not look like a refusal


class Environment(driver.Environment):
    def step(self, action: str) -> Any:
        return super().step(action.replace(definitions(), definitions(PATIENCE), 1))


@cache
def _browser() -> Environment:
    use_chromium(None, LOOPBACK_ONLY)
    driver.keep_one_browser()
    driver.skip_what_is_not_compared(reads_layout=False)
    return Environment(PackTask, pre_observation_delay=0)


def play(
    agent: Agent,
    make_task: Callable[[int], Any],
    seed: int,
    max_steps: int,
    max_errors: int | None = None,
    **options: Any,
) -> tuple[list[str], dict[str, Any]]:
    """Gives the replies, and the task's last word on the episode. `options` are `AsSimdom`'s.

    It also ends after `max_errors` failed actions in a row, and at a prompt that is too long.
    """
    _browser().task_entrypoint = make_task
    env, replies, errors = AsSimdom(_browser(), **options), list[str](), 0
    seen, info = env.reset(seed=seed)
    answer, ended = agent(seen["goal"], seed), False
    with suppress(TooLong):
        while not ended and len(replies) < max_steps and errors != max_errors:
            replies.append(answer(seen))
            seen, _, ended, _, info = env.step(replies[-1])
            errors = errors + 1 if seen["error"] else 0
    return replies, info["task_info"]


def on_served(
    agent: Agent,
    pack: Pack,
    instances: Iterable[Instance],
    variety: bool | None = None,
    **options: Any,
) -> Iterator[Outcome]:
    """The server has no step limit, so each instance's own is applied here."""
    with serving(Visits(pack, 1, variety=variety)) as server:
        for task, seed, limit in instances:
            make_task, began = partial(PackTask, server=server.url, task=task), time.monotonic()
            replies, info = play(agent, make_task, seed, limit, **options)
            seconds = time.monotonic() - began
            yield Outcome(task, seed, info["simdom"]["success"], replies, seconds=seconds)
