"""A page load, and a request that changed something."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.forms import Form
from simdom.recreate.evidence.pages import Page
from simdom.recreate.sources import Exchange


@dataclass(eq=False)
class Visit:
    """A page load. It has a `page`, or else redirects `to` an absolute URL."""

    address: Address
    exchange: Exchange
    page: Page | None = None
    to: str = ""
    id: int = 0
    step: int = 0  # the last post before it that was no sign-in or sign-out
    account: int = 0  # 0 while signed out
    landing: Post | None = None  # the post that it answers
    causes: Post | None = None  # what loading it does
    source: Visit | None = None  # the page that it was sent from, if that was seen
    openers: list[tuple[str, int]] = field(default_factory=list)  # the clicks that showed its form


@dataclass(eq=False)
class Post:
    """A request that changed something: a form's, or else that of a link such as "Sign out"."""

    request: Visit
    lands: str  # an absolute URL
    visit: Visit | None  # the page there
    source: Visit | None = None
    form: Form | None = None
    opened: dict[str, list[str]] = field(default_factory=dict)  # its values, before any attempt
    fields: dict[str, list[str]] = field(default_factory=dict)
    role: Literal["change", "sign_in", "refused_sign_in", "sign_out"] = "change"
    id: int = 0
    step: int = 0
    account: int = -1  # afterwards, if it sets one

    @property
    def goes_back(self) -> bool:
        """Whether it signs in or out and returns to the page that it was sent from."""
        there = self.visit and self.visit.exchange
        is_back = there and self.request.to and there.url == self.request.exchange.referer
        return bool(is_back) and self.role in ("sign_in", "sign_out")

    def changes(self, name: str) -> bool:
        return self.fields.get(name, self.opened[name]) != self.opened[name]

    def value(self, name: str) -> str:
        return (self.fields.get(name) or [""])[0]
