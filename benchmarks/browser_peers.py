"""The browsers' side of browsers.py, in BrowserGym's Python: a line of JSON in, a line out.

BrowserGym has its delays off and no chat window, and makes its whole observation, screenshot
included, and then the text of the tree. Playwright does the action, waits for the page to load and
takes an accessibility snapshot.
"""

import json
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import browsergym.core.env
from browsergym.core import _get_global_playwright

sys.path.append(str(Path(__file__).parents[1]))

from simdom.browser.addresses import Addresses
from simdom.browser.calls import definitions
from simdom.browser.chromium import LOOPBACK_ONLY, use_chromium
from simdom.browser.driver import PATIENCE, Chat, Environment, keep_one_browser
from simdom.browser.tasks import PackTask
from simdom.browser.trees import axtree_text

ACTIONS = definitions(PATIENCE * 1000)
SELECTOR = """element => {
  const path = [];
  for (; element.parentElement; element = element.parentElement)
    path.unshift(`:nth-child(${[...element.parentElement.children].indexOf(element) + 1})`);
  return [":root", ...path].join(" > ");
}"""

Move = dict[str, Any]


def addresses_of(task: PackTask) -> Addresses:
    return Addresses(task.status["visitor"], int(task.server.rpartition(":")[2]))


def call_of(move: Move, task: PackTask) -> str:
    url = move["goto"] and addresses_of(task).local(move["goto"])
    return f"goto({url!r})" if url else move["call"]


def check(move: Move, task: PackTask, url: str, error: str = "") -> None:
    if error or (url := addresses_of(task).public(url)) != move["url"]:
        raise SystemExit(f"{move['call']} should lead to {move['url']}, but gave {error or url}")


def in_browsergym(env: Environment, server: str, episode: dict[str, Any]) -> list[float]:
    """It also notes a selector for each element, since a bare page has no ids."""
    env.task_kwargs, env.tabs, times = {"server": server}, 1, []
    env.reset(seed=episode["seed"])
    for move in episode["moves"]:
        if move["id"]:
            move["selector"] = env.page.get_by_test_id(move["id"]).evaluate(SELECTOR)
        env.tabs, began = move["tabs"], time.perf_counter()
        seen = env.step(f"{ACTIONS}\n{call_of(move, env.task)}")[0]
        axtree_text(seen)
        times.append(time.perf_counter() - began)
        check(move, env.task, seen["url"], seen["last_action_error"])
    return times


def in_playwright(browser: Any, server: str, episode: dict[str, Any]) -> list[float]:
    """Each of BrowserGym's actions is one call of Playwright, once its element has been found."""
    task, times = PackTask(episode["seed"], server), []
    with browser.new_context(viewport=task.viewport, locale=task.locale) as context:
        names = {"page": context.new_page(), "DEMO_MODE": False}
        exec(ACTIONS, names)
        task.setup(names["page"])
        for move in episode["moves"]:
            names["get_elem_by_bid"] = lambda page, *_, at=move, **__: page.locator(at["selector"])
            tabs, began = len(context.pages), time.perf_counter()
            exec(call_of(move, task), names)
            if move["tabs"] > tabs:
                opened = len(context.pages) > tabs
                names["page"] = context.pages[-1] if opened else context.wait_for_event("page")
            names["page"].wait_for_load_state()
            names["page"].accessibility.snapshot()
            times.append(time.perf_counter() - began)
            check(move, task, names["page"].url)
    return times


def main(chromium: str) -> None:
    answers, sys.stdout = sys.stdout, sys.stderr
    use_chromium(chromium, LOOPBACK_ONLY)
    keep_one_browser()
    browsergym.core.env.Chat = Chat
    env = Environment(PackTask, action_mapping=None, pre_observation_delay=0)
    with TemporaryDirectory() as uploads, chdir(uploads):
        for server, episodes in map(json.loads, sys.stdin):
            times: dict[str, list[float]] = {"BrowserGym": [], "Playwright": []}
            for episode in episodes:
                for name in episode["files"]:
                    Path(Path(name).name).touch()
                times["BrowserGym"] += in_browsergym(env, server, episode)
                times["Playwright"] += in_playwright(env.browser, server, episode)
            means = {name: sum(each) / len(each) for name, each in times.items()}
            print(json.dumps(means), file=answers, flush=True)
    _get_global_playwright().stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
