"""Watching what is done in the browser, whoever does it, and the pages before and after."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from ada_url import URL
from playwright.sync_api import Error, Page
from pydantic import BaseModel, Field, ValidationError

from simdom.browser.live.session import Session
from simdom.host.browser.addresses import host_of
from simdom.recreate.sources.messages import REDIRECTS, web_url
from simdom.recreate.sources.recording import Verb
from simdom.recreate.sources.unpacking import LARGEST_BODY

_GOING = ("goto", "reload", "go_back", "go_forward")


@dataclass(eq=False, repr=False)
class Step:
    """An action, or the opening of an address, with all that followed until the next.

    `target` is the number of its element in `before`. `busy` is what busy.js said of `after`.
    """

    verb: Verb
    started: float
    url: str = ""
    before: str = ""
    target: int = -1
    label: str = ""
    value: str = ""
    is_password: bool = False
    href: str = ""
    address: str = ""
    after: str = ""
    busy: str = ""


class _Report(BaseModel):
    """From steps.js. The page's own scripts could send one too, with anything in it."""

    event: Literal["view", "frame", "act", "typed", "leave", "back"]
    name: str
    time: float = Field(allow_inf_nan=False)
    url: str = ""
    html: str = Field("", max_length=LARGEST_BODY)
    busy: str = ""
    is_led: bool = False
    verb: Verb = "open"
    target: int = -1
    label: str = ""
    value: str = ""
    is_password: bool = False
    href: str = ""


class Watcher:
    """Fills `steps` from what the pages of a session report."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.steps: list[Step] = []
        self._views: dict[str, _Report] = {}  # the latest of each document
        self._document = ""  # the one that the last step is in
        self._is_leaving = False
        self._requests = 0  # how many there had been when it was first seen
        session.context.expose_function("simdomReport", self._take)
        for name in ("markup.js", "steps.js"):
            session.context.add_init_script(path=Path(__file__).with_name(name))

    def settle(self, page: Page) -> bool:
        """Wait for the page, and have it report how it stands. Gives whether it answers."""
        if not self.session.settle(page):
            return False
        for frame in page.frames:
            with suppress(Error):
                if frame.url.startswith("http"):
                    frame.evaluate("dispatchEvent(new Event('simdom-view'))")
        return True

    def forget(self, since: float) -> None:
        """Leave out all that was done from that time on. The page must then be loaded anew."""
        traffic = self.session.traffic
        self.steps[:] = [step for step in self.steps if step.started < since]
        for entries in (traffic.entries, traffic.held):
            entries[:] = [entry for entry in entries if entry.asked_at < since]
        self._document, self._is_leaving, self._requests = "", False, len(traffic.entries)

    @contextmanager
    def pacing(self, page: Page) -> Iterator[None]:
        """Make a script wait as a person would, so that each step's page is whole."""

        def paced(move: Callable[..., object], *given: object, **named: object) -> object:
            self.settle(page)
            return move(*given, **named)

        root = page.locator(":root")
        page.add_locator_handler(root, lambda: self.settle(page), no_wait_after=True)
        vars(page).update({name: partial(paced, getattr(page, name)) for name in _GOING})
        yield
        for name in _GOING:
            delattr(page, name)
        with suppress(Error):  # the script may have closed it
            page.remove_locator_handler(root)

    def _take(self, text: object) -> None:
        try:
            report = _Report.model_validate_json(text if isinstance(text, str) else "")
        except ValidationError:
            return
        if report.event in ("view", "frame"):
            report.url = web_url(report.url) or ""
            if not (report.url and self.session.gate.allows_host(host_of(URL(report.url)))):
                return
            report.html = sys.intern(report.html)  # most pages are seen many times over
            self._see(report) if report.event == "view" else self._see_frame(report)
        elif view := self._views.get(report.name):
            self._note(report, view)

    def _begin(self, verb: Verb, milliseconds: float) -> Step:
        last = self.steps[-1].started if self.steps else 0
        self.steps.append(Step(verb, max(last, min(milliseconds / 1000, time.time()))))
        return self.steps[-1]

    def _loads(self) -> list[float]:
        """When the pages since the last that was seen were asked for, in milliseconds.

        A document's own clock may start a little after its request, or after others on its way.
        """
        entries = self.session.traffic.entries[self._requests :]
        pages = (e for e in entries if e.status in REDIRECTS or e.media_type == "text/html")
        return [1000 * entry.asked_at - 1 for entry in pages if entry.is_tab]

    def _see(self, view: _Report) -> None:
        if view.name not in self._views:
            if not (self.steps and (view.is_led or self._is_leaving)):
                self._begin("open", min([view.time, *self._loads()]))
            self._requests = len(self.session.traffic.entries)
            self._document, self._is_leaving = view.name, False
        self._views[view.name] = view
        if view.name == self._document:
            step = self.steps[-1]
            step.address, step.after, step.busy = view.url, view.html, view.busy

    def _see_frame(self, view: _Report) -> None:
        for entry in reversed(self.session.traffic.entries):
            if entry.kind == "document" and not entry.is_tab and entry.url == view.url:
                if entry.status and entry.status not in REDIRECTS:
                    entry.rendered = view.html
                    return

    def _note(self, report: _Report, view: _Report) -> None:
        if report.event == "leave":
            self._is_leaving = True
        elif report.event == "typed":
            if self.steps[-1].verb == "fill":
                self.steps[-1].value = report.value
        else:
            step = self._begin(report.verb, report.time)
            step.url = step.address = view.url
            step.before, step.after = view.html * (report.event != "back"), view.html
            step.target, step.label, step.value = report.target, report.label, report.value
            step.is_password, step.href = report.is_password, web_url(report.href) or ""
            self._document, self._is_leaving = report.name, False
