"""A live page as an explorer sees it, and the moves that it makes there."""

import re
from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from playwright.sync_api import Error, Frame, Page
from pydantic import BaseModel, TypeAdapter, ValidationError

from simdom.recreate.sources.recording import Verb

READY = 5000  # milliseconds for an element to take an action
_CONTROLS = "window[Symbol.for('simdom.controls')]"
_RESTORE = """items => items.forEach(([name, value]) =>
  value === null ? localStorage.removeItem(name) : localStorage.setItem(name, value))"""
_CLOCK = re.compile(r"\d+|\b(second|minute|hour)s?\b|\b(just now|ago|a few|an?)\b")


class Move(NamedTuple):
    """`nth` counts the controls before its own that have that structure and label."""

    verb: Verb
    structure: str
    label: str
    nth: int
    value: str = ""


class Control(BaseModel):
    """As controls.js describes it. `group` is its form, which `waits` if a button is disabled."""

    structure: str
    labels: list[str]
    tag: str
    type: str
    hint: str
    href: str
    is_shown: bool
    is_enabled: bool
    is_typed: bool
    is_required: bool
    acts: bool
    group: int
    method: str
    submits: bool
    waits: bool
    value: str
    options: list[str]
    nth: int = 0

    @property
    def label(self) -> str:
        return next(iter(self.labels), "")

    @property
    def identity(self) -> tuple[str, str, int]:
        return self.structure, self.label, self.nth

    def move(self, verb: Verb, value: str = "") -> Move:
        return Move(verb, *self.identity, value)


_LISTED = TypeAdapter(list[Control])


class Look(BaseModel):
    """`stored` is the page's local storage, and `session` all else that it keeps in the browser."""

    url: str = ""
    controls: list[Control] = []
    text: str = ""
    stored: dict[str, str] = {}
    session: str = ""

    @cached_property
    def lines(self) -> list[str]:
        """Its text, less what a clock changes."""
        lines = (" ".join(_CLOCK.sub("", line).split()) for line in self.text.split("\n"))
        return list(filter(None, lines))

    @cached_property
    def state(self) -> int:
        """Equal for two looks at a page that offers the same."""
        shown = [control.identity for control in self.controls if control.is_shown]
        return hash((self.url.removesuffix("#"), *self.lines, *shown))

    def fellows(self, control: Control) -> list[Control]:
        """The controls of its form."""
        return [each for each in self.controls if each.group == control.group >= 0]


def look_at(page: Page, links_only: bool = False) -> Look:
    """Of a frame, only the links count, and as links to pages of their own."""
    controls = _listed(page.main_frame, links_only)
    for frame in page.frames[1:]:
        with suppress(Error):
            links = _listed(frame, True) if frame.url.startswith("http") else []
            controls += [link.model_copy(update={"is_shown": False}) for link in links]
    with suppress(ValidationError):
        look = Look.model_validate(page.evaluate(f"{_CONTROLS}?.contents() ?? {{}}"))
        return look.model_copy(update={"url": page.url, "controls": controls})
    return Look(url=page.url)


def restore(stored: dict[str, str | None], page: Page) -> None:
    """Set items of the local storage, or with None remove them."""
    with suppress(Error):
        page.evaluate(_RESTORE, list(stored.items()))


def _listed(frame: Frame, links_only: bool) -> list[Control]:
    listed = frame.evaluate(f"only => JSON.stringify({_CONTROLS}?.list(only) ?? [])", links_only)
    try:
        controls = _LISTED.validate_json(listed)
    except ValidationError:  # the page's scripts have replaced something that the listing uses
        return []
    counts = Counter[tuple[str, str]]()
    for control in controls:
        control.nth = counts[control.structure, control.label]
        counts[control.structure, control.label] += 1
    return controls


def make(move: Move, page: Page) -> bool:
    """Gives False if the page lacks the element, or something lies over it."""
    if move.verb == "press":
        page.keyboard.press(move.value)
        return True
    controls = _listed(page.main_frame, False)
    found = (n for n, c in enumerate(controls) if c.identity == move[1:4] and c.is_enabled)
    handle = page.evaluate_handle(f"n => {_CONTROLS}.reach(n)", next(found, -1))
    if not (element := handle.as_element()):
        return False
    if move.verb == "click":
        element.click(force=True, no_wait_after=True, timeout=READY)
    elif move.verb == "select":
        element.select_option(move.value, timeout=READY)
    else:
        element.fill(move.value, timeout=READY)
    return True
