"""Tests in Chromium, through BrowserGym: on served packs, and on MiniWoB++."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from browsergym.miniwob import ALL_MINIWOB_TASKS

from learner.outcomes import Agent, Instance, Outcome
from learner.wordings import miniwob_folder
from simdom.browser import driver
from simdom.browser.calls import definitions
from simdom.browser.chromium import LOOPBACK_ONLY, use_chromium
from simdom.browser.hook import AsSimdom
from simdom.browser.server import serving
from simdom.browser.tasks import PackTask
from simdom.browser.visits import Visits

PATIENCE = 3000  # ms for an element, so that a busy machine does not look like a refusal
MINIWOB = {task.subdomain: task for task in ALL_MINIWOB_TASKS}
MINIWOB_STEPS = 10  # BrowserGym's own limit for this benchmark


class Environment(driver.Environment):
    def step(self, action: str) -> Any:
        return super().step(action.replace(definitions(), definitions(PATIENCE), 1))


@cache
def _browser() -> AsSimdom:
    use_chromium(None, LOOPBACK_ONLY)
    driver.keep_one_browser()
    driver.skip_what_is_not_compared()
    return AsSimdom(Environment(PackTask, pre_observation_delay=0), dialect="browsergym")


def _play(
    agent: Agent, make_task: Callable[[int], Any], seed: int, limit: int
) -> tuple[list[str], dict[str, Any]]:
    """Gives the replies, and the task's last word on the episode."""
    env, replies = _browser(), list[str]()
    env.unwrapped.task_entrypoint = make_task
    seen, info = env.reset(seed=seed)
    answer, ended = agent(seen["goal"], seed), False
    while not ended and len(replies) < limit:
        replies.append(answer(seen["observation"]))
        seen, _, ended, _, info = env.step(replies[-1])
    return replies, info["task_info"]


def on_served(agent: Agent, pack: str, instances: Sequence[Instance]) -> Iterator[Outcome]:
    """The server has no step limit, so each template's own is applied here."""
    with serving(Visits(pack, 1, variety=False)) as server:
        for task, seed, limit in instances:
            make_task, began = partial(PackTask, server=server.url, task=task), time.monotonic()
            replies, info = _play(agent, make_task, seed, limit)
            seconds = time.monotonic() - began
            yield Outcome(task, seed, info["simdom"]["success"], replies, seconds=seconds)


def on_miniwob(agent: Agent, name: str, episodes: int) -> Iterator[Outcome]:
    """Only a full score is a success, though BrowserGym pays for any score above zero."""
    pages = miniwob_folder() / "html/miniwob"

    def make_task(seed: int) -> Any:
        task = MINIWOB[name](seed, base_url=f"{pages.as_uri()}/")
        task.slow_mo = 0
        return task

    for seed in range(episodes):
        replies, info = _play(agent, make_task, seed, MINIWOB_STEPS)
        yield Outcome(name, seed, info.get("RAW_REWARD_GLOBAL", 0) >= 1, replies)
