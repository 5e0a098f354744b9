"""What every kind of source is read into."""

from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

HTML = ("text/html", "application/xhtml+xml")

Verb = Literal["open", "reset", "click", "fill", "select", "press"]


class NotARecording(ValueError):
    """The message names the source and the cause, and quotes nothing from inside it."""


class Secrets(frozenset[str]):
    """Values to scrub from pages. Short ones, such as a cookie of `1`, are among them."""

    def __repr__(self) -> str:
        return f"<{len(self)} secrets>"


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """What `simdom record` saw done, with the HTML and the address before it and after it.

    `target` is the number of its element among the start tags of `before`. `after` is empty where
    the page never became ready.
    """

    verb: Verb
    label: str = ""
    target: int = -1
    value: str = ""
    is_password: bool = False
    href: str = ""  # of the link that was clicked
    url: str = ""
    before: str = ""
    address: str = ""
    after: str = ""


@dataclass(frozen=True, repr=False)
class Exchange:
    """One request and its answer.

    URLs are absolute and spelt as a browser spells them, with no credentials; only `location`
    keeps a fragment. `body` is None where no recording has it, and is in `charset` whatever its
    markup claims; with no `charset`, the markup decides. `document` marks a page load, in a tab
    or a frame. `rendered` marks a body that was saved from the DOM, after its scripts had run.
    `incomplete` marks one that was still busy, and `read` a request that was marked as a read.
    """

    method: str
    url: str
    form: tuple[tuple[str, str], ...] = ()
    status: int = 200
    location: str | None = None
    media_type: str = ""
    charset: str | None = None
    body: bytes | None = None
    document: bool = False
    referer: str | None = None
    rendered: bool = False
    cookies_sent: tuple[str, ...] = ()
    cookies_set: tuple[str, ...] = ()
    step: Step | None = None
    incomplete: bool = False
    read: bool = False
    is_beacon: bool = False
    posted: bytes = b""  # only if it is JSON

    def __repr__(self) -> str:
        """Any other part could hold a token or a password."""
        return f"<Exchange {self.method} {urlsplit(self.url).netloc} {self.status}>"


@dataclass
class Recording:
    """`notes` say what was cut off or unreadable."""

    exchanges: list[Exchange] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    secrets: Secrets = Secrets()
    steps: list[Step] = field(default_factory=list)

    @property
    def was_reset(self) -> bool:
        """Whether the site's data was put back at the end."""
        return bool(self.steps) and self.steps[-1].verb == "reset"
