"""A pack's tasks, and saved pages, as BrowserGym tasks."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from browsergym.core.registration import register_task
from browsergym.core.task import AbstractBrowserTask
from playwright.sync_api import Error, Page, Route

from simdom.claims import is_question

CLAIMS = {"assistant": "stop", "infeasible": "infeasible"}
# Where scripts are barred, a handler in an attribute is not even listed, and so is not `clickable`.
# A bare `a` is left out, since a handler would change its role.
EMPTY_HANDLERS = """() => {
  for (const name of ["onclick", "onmousedown", "onmouseup"]) {
    const found = document.querySelectorAll(`[${name}]:not(a:not([href], [role]))`);
    for (const element of found) element[name] = () => {};
  }
}"""


def in_chat(rules: str) -> str:
    """A served pack's rules, which are worded for `auto`, as the `browsergym` dialect has them."""
    asking = rules.replace("ask_user('your question')", "send_msg_to_user('your question')")
    return asking.replace("propose(['https://...'])", "send_msg_to_user('May I read https://...?')")


def _call(url: str, body: dict[str, Any] | None = None, key: str = "") -> Any:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
    request = Request(url, data, headers)
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return json.load(response)
    except HTTPError as error:
        raise ValueError(error.read().decode(errors="replace")) from None


class PackTask(AbstractBrowserTask):
    """An episode on `server`, the address that `simdom serve` prints. The seed is simdom's own.

    With the server's `key`, the last `info` has the explanation whatever else is running.
    """

    def __init__(
        self,
        seed: int | None,
        server: str,
        task: str | None = None,
        split: str = "train",
        state: str | None = None,
        key: str = "",
        chain: int = 1,
    ) -> None:
        super().__init__(None if seed is None else seed % 2**32)
        self.slow_mo, self.locale = 0, "en-US"
        seed = self.random.randint(2**31) if seed is None else seed
        self.server, self.key = server.rstrip("/"), key
        self.choice = {
            "task": task,
            "seed": int(seed),
            "split": split,
            "state": state,
            "chain": chain,
        }
        self.status: dict[str, Any] = {}
        self.last_words: dict[str, str] | None = None
        self._read = 1  # of the chat's messages, of which the first is BrowserGym's greeting

    def setup(self, page: Page) -> tuple[str, dict[str, Any]]:
        self.status = _call(f"{self.server}/visits", self.choice)
        page.goto(self.status["start"])
        session = page.context.new_cdp_session(page)
        session.send("Page.resetNavigationHistory")  # or else Back would lead to a blank page
        session.detach()
        page.evaluate("window.simdomStep?.()")  # so that late content waits for steps, and no timer
        return in_chat(self.status["goal"]), {"simdom": self.status}

    @property
    def _visit(self) -> str:
        return f"{self.server}/visits/{self.status['visitor']}"

    def say(self, verb: str, text: str) -> str:
        """`ask_user` or `propose`. Gives the user's reply."""
        return _call(self._visit, {"verb": verb, "text": text})["message"]

    def validate(
        self, page: Page, chat_messages: list[dict[str, Any]]
    ) -> tuple[float, bool, str, dict[str, Any]]:
        """The reward is what has been earned since the last step. The user answers questions."""
        paid, replies = self.status["reward"], []
        unread, self._read = chat_messages[self._read :], len(chat_messages)
        for said in (said for said in unread if said["role"] in CLAIMS and not self.last_words):
            if said["role"] == "assistant" and is_question(said["message"]):
                replies.append(self.say("ask_user", said["message"]))
            else:
                self.last_words = {"verb": CLAIMS[said["role"]], "text": said["message"]}
        with suppress(Error):  # the page may be on its way to another
            page.evaluate("window.simdomReport?.()" if self.last_words else "window.simdomStep?.()")
        status = self.status = _call(self._visit, self.last_words, self.key)
        return (
            status["reward"] - paid,
            status["done"],
            in_chat("\n".join(replies)),
            {"simdom": status},
        )


class SavedPage(AbstractBrowserTask):
    """`html` at `url`. Its own styles apply, but no script runs and nothing is fetched."""

    def __init__(self, seed: int | None, html: str, url: str) -> None:
        super().__init__(seed)
        self.slow_mo, self.locale, self.timeout = 0, "en-US", 120_000
        self.unsent, self.url = [html], url

    def answer(self, route: Route) -> None:
        if not self.unsent:
            route.fulfill(status=204)
            return
        policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
        kind = "text/html; charset=utf-8"
        route.fulfill(body=self.unsent.pop(), content_type=kind, headers=policy)

    def setup(self, page: Page) -> tuple[str, dict[str, Any]]:
        page.context.route("**/*", self.answer)
        page.goto(self.url)
        page.evaluate(EMPTY_HANDLERS)
        return "", {}

    def validate(self, page: Page, chat_messages: Any) -> tuple[float, bool, str, dict[str, Any]]:
        return 0.0, False, "", {}


def register(server: str, tasks: Iterable[str] | None = None, key: str = "") -> list[str]:
    """Give Gymnasium a server's templates, under ids such as `browsergym/simdom.shop.buy`."""
    names = {task: "simdom." + task.replace("/", ".") for task in tasks or _call(server)}
    for task, name in names.items():
        register_task(name, PackTask, task_kwargs={"server": server, "task": task, "key": key})
    return [f"browsergym/{name}" for name in names.values()]
