"""A live page as an explorer sees it."""

import re
from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from playwright.sync_api import Error, Frame, Page
from pydantic import BaseModel, ValidationError

from simdom.browser.live.risky import signs_in
from simdom.recreate.sources.recording import Verb

CONTROLS = "window[Symbol.for('simdom.controls')]"
_CLOCK = re.compile(r"\d+|\b(second|minute|hour)s?\b|\b(just now|ago|a few|an?)\b")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


class Move(NamedTuple):
    """`nth` counts the controls before its own that have that structure and label."""

    verb: Verb
    structure: str
    label: str
    nth: int
    value: str = ""


class Control(BaseModel):
    """As controls.js describes it. `group` is its form, which `waits` if a button is disabled.

    One that `picks` is a select made by script. `row` is the first text of its table's row.
    `options` are those not chosen, with their labels. `limits` are min, max and maxlength.
    """

    structure: str
    labels: list[str]
    tag: str
    role: str = ""
    type: str = ""
    name: str = ""
    hint: str = ""
    href: str = ""
    row: str = ""
    is_shown: bool = True
    is_enabled: bool = True
    is_typed: bool = False
    is_required: bool = False
    is_checked: bool = False
    is_scripted: bool = False
    in_footer: bool = False
    in_chrome: bool = False
    acts: bool = False
    downloads: bool = False
    group: int = -1
    method: str = ""
    submits: bool = False
    waits: bool = False
    picks: bool = False
    value: str = ""
    options: dict[str, str] = {}
    limits: tuple[float | None, float | None, float | None] = (None, None, None)
    complaint: str = ""
    nth: int = 0

    @property
    def label(self) -> str:
        return next(iter(self.labels), "")

    @property
    def identity(self) -> tuple[str, str, int]:
        return self.structure, self.label, self.nth

    @property
    def key(self) -> str:
        """What a field is known by, in any row."""
        return letters(self.name or self.label)

    @property
    def is_tick(self) -> bool:
        return self.type in ("checkbox", "radio")

    @property
    def is_field(self) -> bool:
        return self.is_typed or self.picks or self.is_tick or self.tag == "select"

    def move(self, verb: Verb, value: str = "") -> Move:
        return Move(verb, *self.identity, value)


class Look(BaseModel):
    """`stored` is the page's local storage, and `session` all else that it keeps in the browser."""

    url: str = ""
    controls: list[Control] = []
    text: str = ""
    headings: list[str] = []  # of its tables' columns
    errors: list[str] = []
    stored: dict[str, str] = {}
    session: str = ""

    @cached_property
    def lines(self) -> list[str]:
        """Its text, less what a clock changes."""
        lines = (" ".join(_CLOCK.sub("", line).split()) for line in self.text.split("\n"))
        return list(filter(None, lines))

    @cached_property
    def shown(self) -> list[Control]:
        return [control for control in self.controls if control.is_shown]

    @cached_property
    def state(self) -> int:
        """Equal for two looks at a page that offers the same."""
        shown = [(control.identity, control.is_checked, control.value) for control in self.shown]
        return hash((self.url.removesuffix("#"), *self.lines, *shown))

    @cached_property
    def subject(self) -> int:
        """Equal for the pages of one sort of row, which have the same columns or fields."""
        section = re.match(r"\w+://[^/]*/(?:[^#]*#!?/)?([^/?#]*)", self.url)
        fields = {control.key for control in self.shown if control.is_typed}
        return hash(
            (letters(section[1] if section else ""), *map(letters, self.headings), *sorted(fields))
        )

    @cached_property
    def offers_sign_in(self) -> bool:
        passwords = (control for control in self.shown if control.type == "password")
        is_door = any(sum(c.is_typed for c in self.fellows(each)) <= 2 for each in passwords)
        return is_door or any(signs_in(control.label) for control in self.shown)

    @cached_property
    def _forms(self) -> dict[int, list[Control]]:
        forms = dict[int, list[Control]]()
        for control in self.shown:
            forms.setdefault(control.group, []).append(control)
        return forms

    def fellows(self, control: Control) -> list[Control]:
        """The controls of its form."""
        return self._forms.get(control.group, []) if control.group >= 0 else []

    def find(self, move: Move) -> Control | None:
        return next((each for each in self.shown if each.identity == move[1:4]), None)

    def new_since(self, before: "Look") -> list[Control]:
        """The controls that have appeared, or have been enabled."""
        old = {(each.identity, each.is_enabled) for each in before.shown}
        return [each for each in self.shown if (each.identity, each.is_enabled) not in old]


def letters(text: str) -> str:
    return _NOT_LETTERS.sub(" ", text).strip().lower()


def look_at(page: Page, links_only: bool = False) -> Look:
    """Of a frame, only the links count, and as links to pages of their own."""
    look = _look_in(page.main_frame, links_only)
    look.url, counts = page.url, Counter[tuple[str, str]]()
    for control in look.controls:
        control.nth = counts[control.structure, control.label]
        counts[control.structure, control.label] += 1
    for frame in page.frames[1:]:
        with suppress(Error):
            links = _look_in(frame, True).controls if frame.url.startswith("http") else []
            look.controls += [link.model_copy(update={"is_shown": False}) for link in links]
    return look


def _look_in(frame: Frame, links_only: bool) -> Look:
    seen = frame.evaluate(f"only => JSON.stringify({CONTROLS}?.look(only) ?? {{}})", links_only)
    try:
        return Look.model_validate_json(seen)
    except ValidationError:  # the page's scripts have replaced something that the listing uses
        return Look()
