"""BrowserGym's side of a comparison: a line of JSON in, a line out, in BrowserGym's own Python."""

import inspect
import json
import sys
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import browsergym.core.env
from browsergym.core import _get_global_playwright
from browsergym.core.env import BrowserEnv
from playwright.sync_api import Error

from simdom.browser.calls import definitions
from simdom.browser.chromium import LOOPBACK_ONLY, use_chromium
from simdom.browser.harnesses import harness_for
from simdom.browser.tasks import PackTask, SavedPage
from simdom.browser.trees import TEXTS

PATIENCE = (
    10  # seconds, for what the simulator accepted; a busy machine must not look like a refusal
)
FRAME_DELAY = 500  # milliseconds, as BrowserGym waits by default
TALLEST = 60_000  # pixels
LAYOUT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")


class Environment(BrowserEnv):
    tabs = 1
    is_tall = False  # whether the window is made as tall as the page

    def _get_obs(self) -> Any:
        for _ in range(2 * self.is_tall):  # what is sized by the window moves the rest down
            size = self.page.viewport_size
            height = self.page.evaluate("document.scrollingElement?.scrollHeight ?? 0")
            if size["height"] < (height := min(height, TALLEST)):
                self.page.set_viewport_size(size | {"height": height})
        return super()._get_obs()

    def _wait_dom_loaded(self) -> None:
        """With BrowserGym's delay off, a tab that a link opens has to be waited for."""
        deadline = time.monotonic() + PATIENCE
        while 0 < len(self.context.pages) < self.tabs and time.monotonic() < deadline:
            self.context.pages[0].wait_for_timeout(20)
        for page in self.context.pages:
            with suppress(Error):
                page.wait_for_load_state(timeout=PATIENCE * 1000)
                if len(page.frames) > 1:  # which load, and hear of changes, in their own time
                    page.wait_for_timeout(FRAME_DELAY)
                for frame in page.frames:
                    if frame.url.startswith("http"):
                        frame.wait_for_load_state(timeout=PATIENCE * 1000)


class PatientTask(PackTask):
    def __init__(self, **choice: Any) -> None:
        super().__init__(**choice)
        self.timeout = 3000 * PATIENCE  # milliseconds, for a page to load


class Chat:
    """BrowserGym's chat, without its window."""

    def __init__(self, **_: Any) -> None:
        self.messages: list[dict[str, str]] = []

    def add_message(self, role: str, msg: str) -> None:
        self.messages.append({"role": role, "message": msg})

    def close(self) -> None:
        pass


def keep_one_browser() -> None:
    """BrowserGym starts one at every reset, which would take most of a comparison's time."""
    chromium = _get_global_playwright().chromium
    launch: Callable[..., Any] = chromium.launch
    started: list[Any] = []

    def shared(**options: Any) -> Any:
        if not started:
            started.append(launch(**options))
            started[0].close = lambda: None
        return started[0]

    chromium.launch = shared


def skip_what_is_not_compared(reads_layout: bool) -> None:
    env = browsergym.core.env
    env.Chat = Chat
    env.extract_dom_snapshot = partial(
        env.extract_dom_snapshot,
        include_dom_rects=reads_layout,
        include_paint_order=False,
        temp_data_cleanup=False,
    )
    for unread in ["screenshot"] + ["dom_extra_properties", "focused_element_bid"] * (
        not reads_layout
    ):
        setattr(env, f"extract_{unread}", lambda *_, **__: None)
    inspect.stack = lambda context=1: []  # Playwright reads it twice a call, to word its errors


class Driver:
    def __init__(self, view: str) -> None:
        self.env = Environment(PatientTask, action_mapping=None, pre_observation_delay=0)
        self.harnesses = {name: harness_for(name) for name in (TEXTS if view in TEXTS else [view])}
        self.window(is_tall=self.harnesses[view].reads_layout)

    def window(self, is_tall: bool) -> None:
        """From the next reset on, it is as tall as the page, or else BrowserGym's stock one."""
        self.env.is_tall = is_tall

    def saved(self, html: str, url: str) -> dict[str, str]:
        """A page's views, with none of its scripts run, and nothing fetched or framed."""
        self.env.task_entrypoint, self.env.task_kwargs = SavedPage, {"html": html, "url": url}
        observation, _ = self.env.reset(seed=0)
        for node in observation["axtree_object"]["nodes"]:
            if node["role"]["value"].startswith("Iframe"):
                node["childIds"] = []
        return self.views(observation)

    def views(self, observation: dict[str, Any]) -> dict[str, str]:
        return {name: each.oracle(self.env, observation) for name, each in self.harnesses.items()}

    def reset(self, files: list[str], seed: int, **task: Any) -> dict[str, Any]:
        for name in files:
            Path(Path(name).name).touch()
        self.env.task_entrypoint, self.env.task_kwargs, self.env.tabs = PatientTask, task, 1
        observation, info = self.env.reset(seed=seed)
        return self.describe(observation, info)

    def step(self, call: str, accepted: bool, tabs: int) -> dict[str, Any]:
        self.env.tabs = tabs
        code = definitions(PATIENCE * 1000) if accepted else definitions()
        observation, *_, info = self.env.step(f"{code}\n{call}")
        return self.describe(observation, info)

    def say(self, verb: str, text: str) -> dict[str, Any]:
        self.env.task.say(verb, text)
        return self.step("", True, self.env.tabs)

    def layout(self, **question: Any) -> str:
        """Each frame judges the elements that it holds."""
        reasons = (frame.evaluate(LAYOUT, question) for frame in self.env.page.frames)
        return next(filter(None, reasons), "")

    def screenshot(self, path: str) -> None:
        self.env.page.screenshot(path=path)

    def describe(self, observation: dict[str, Any], info: dict[str, Any]) -> dict[str, Any]:
        return {
            "views": self.views(observation),
            "url": observation["url"],
            "error": observation["last_action_error"],
            "status": info["task_info"]["simdom"],
            "browser": self.env.browser.version,
        }


def main(chromium: str, view: str) -> None:
    answers, sys.stdout = sys.stdout, sys.stderr
    use_chromium(chromium, LOOPBACK_ONLY)
    keep_one_browser()
    skip_what_is_not_compared(harness_for(view).reads_layout)
    driver = Driver(view)
    with TemporaryDirectory() as uploads, chdir(uploads):
        for line in sys.stdin:
            method, arguments = json.loads(line)
            print(json.dumps(getattr(driver, method)(**arguments)), file=answers, flush=True)
    _get_global_playwright().stop()
