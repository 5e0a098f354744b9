"""Episodes whose browser is a real one: one for each visitor."""

import html
import re
import secrets
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote, urldefrag

from simdom.actions import Act
from simdom.browser.addresses import NOWHERE, Addresses, stand_in
from simdom.browser.page_report import PageReport
from simdom.browser.probe import Probe
from simdom.dom.urls import resolved
from simdom.engine.browser.elements import Event
from simdom.engine.browser.relay import Relay
from simdom.engine.codes import Inner, Violation
from simdom.engine.state.element_ids import ElementId, letters_of
from simdom.engine.verbs import Verb
from simdom.explanation import Explanation
from simdom.host.browser.addresses import read_url
from simdom.host.browser.frames import Framed
from simdom.simulation.arguments import Pack
from simdom.step import Step
from simdom.views.markup import AROUND_URLS, FRAME_END, FRAME_START, UNNAMED

MOST_EVENTS = 100_000
LONGEST_CONVERSATION = 200  # lines
DELAY = 1000  # milliseconds
ENDED = "The episode has ended. Its verdict is at the front desk."
# The server sees events, not actions, so it cannot judge what rests on those.
UNJUDGED = dict.fromkeys(("loops", "rate", "budget"), "off")
REWARDS = {"invalid_action": 0, "repeat": 0, "site_error": 0}


class Document(NamedTuple):
    """Where the engine keeps a document that the browser has loaded."""

    tab: int
    entry: int


class Load(NamedTuple):
    """A document that the engine has loaded, and the browser is about to ask for."""

    url: str
    number: int
    html: str
    delay: int  # the milliseconds after which its late content is to come, or 0


def _text(value: str) -> str:
    return value.encode(errors="replace").decode().replace("\0", "\ufffd")


def _relay(what: int, element: int = 0, text: str = "") -> Act:
    return Act(Verb.RELAY, element=element, text=_text(text), number=what)


def _documents(markup: str) -> dict[str, str]:
    """The page and each of its frames apart, by their letters."""
    found: dict[str, str] = defaultdict(str)
    first, *rest = re.split(rf"{FRAME_START}(\w*) |{FRAME_END}", markup)
    inside, found[""] = [""], first
    for letters, text in zip(rest[::2], rest[1::2], strict=True):
        inside = inside[:-1] if letters is None else [*inside, letters or "unloaded"]
        found[inside[-1]] += text
    return found


class Visits(Probe):
    """Once all slots are taken, a new visitor replaces the one who has been idle longest."""

    def __init__(
        self,
        packs: Pack | Iterable[Pack],
        size: int,
        guardrails: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        """`options` are the Simulator's `variety`, `clutter` and `glitches`."""
        rules = {**(guardrails or {}), **UNJUDGED}
        super().__init__(
            packs, size + 1, guardrails=rules, rewards=REWARDS, max_steps=MOST_EVENTS, threads=1,
            **options,
        )  # fmt: skip
        for site in self.sites:
            _ = site.image_with_all_views  # compiled now, or the first visitor would time out
        self.lock = threading.RLock()
        self._visits: OrderedDict[str, Visit] = OrderedDict()
        self._free = list(range(size + 1))

    def begin(self, port: int, seed: int, **choice: Any) -> "Visit":
        """`choice` is passed to `reset`."""
        step = self.reset([seed], ids=self._free[-1:], **choice)
        visit = Visit(self, self._free.pop(), Addresses("v" + secrets.token_hex(10), port), step)
        if not self._free:
            self._free.append(self._visits.popitem(last=False)[1].slot)
        self._visits[visit.addresses.visitor] = visit
        return visit

    def find(self, visitor: str) -> "Visit | None":
        if visitor in self._visits:
            self._visits.move_to_end(visitor)
        return self._visits.get(visitor)

    def running(self, task: str) -> list["Visit"]:
        """The visits that have not ended, of a task that has a template in common with this."""
        own, going = self._templates(task), (v for v in self._visits.values() if not v.done)
        return [visit for visit in going if own & self._templates(visit.step.tasks[0])]

    def _templates(self, task: str) -> set[str]:
        return set(self.tasks[task].parts or [task])


@dataclass
class Visit:
    """After the verdict the site goes on working, but `step` and the totals stay as they were."""

    sim: Visits
    slot: int
    addresses: Addresses
    step: Step
    reward: float = 0.0
    violations: int = 0
    refusals: int = 0
    message: str = ""
    error: str = ""  # why something was last refused
    is_persons: bool = False  # only then may the site's pages show what the simulator's do not
    is_stepped: bool = False  # its browser says when each of a policy's steps ends
    notice: str = ""  # for the next page or event to show
    conversation: list[tuple[str, str]] = field(default_factory=list)  # who said what
    draft: dict[str, str] = field(default_factory=dict)  # what is typed at the desk and not sent
    edits: dict[int, int] = field(default_factory=dict)  # the engine's first, of each document
    documents: dict[int, Document] = field(default_factory=dict)
    drawn: dict[tuple[int, str], int] = field(default_factory=dict)  # the layout that each shows
    claimed: set[int] = field(default_factory=set)  # the frames' documents that the browser has
    pending: Load | None = None

    def __post_init__(self) -> None:
        self._url = self.step.urls[0]
        self.pending = self._loaded()
        self.start = self.last_page = self.local(self.pending.url)
        self.desk = f"/visits/{self.addresses.visitor}"

    @property
    def done(self) -> bool:
        return bool(self.step.done[0])

    @cached_property
    def explanation(self) -> Explanation:
        """Of the verdict. Ask only once the episode is done."""
        return self.sim.explain(self.slot)

    def status(self) -> dict[str, Any]:
        step = self.step
        return {
            "visitor": self.addresses.visitor,
            "task": step.tasks[0],
            "seed": int(step.seeds[0]),
            "goal": step.goals[0],
            "start": self.start,
            "done": self.done,
            "success": bool(step.success[0]),
            "end_reason": step.end_reasons[0],
            "reward": self.reward,
            "violations": [str(flag.name).lower() for flag in Violation(self.violations)],
            "refusals": self.refusals,
            "message": self.message,
            "error": self.error,
        }

    def say(self, verb: Verb, text: str) -> None:
        """Do what is said to the user, and not done on a page."""
        if self.done:
            return
        self.error = ""
        is_said = self._play([Act(verb, text=_text(text))])
        self.message, self.notice = self.error or self.step.messages[0], ""
        lines = ("You", text.replace("\x1f", "\n")), ("Reply", self.message)
        self.conversation += [line for line in lines if is_said and line[1].strip()]
        del self.conversation[:-LONGEST_CONVERSATION]

    def abandon(self) -> None:
        """Cut the episode short."""
        self.step = self.sim.end([self.slot])

    def take_notice(self) -> str:
        """What a person on the site has yet to be told."""
        notice, self.notice = self.notice, ""
        return notice if self.is_persons else ""

    def request(self, url: str) -> Load | None:
        """The document for a URL, which may be at another. None if the site refuses to go there."""
        load, self.pending = self.pending, None
        if not load or urldefrag(load.url).url != urldefrag(url).url:
            load = self._loaded() if self._play([_relay(Relay.OPEN, text=url)]) else None
            if load and urldefrag(load.url).url != url:
                self.pending = load
        return load

    def hear(self, report: PageReport) -> dict[str, Any]:
        """The answer may hold new `html`, a URL to `go` to, and whether `others` have changed."""
        if report.opened:
            return self._open_frame(report.frame, self.addresses.public(report.opened))
        document = report.document
        if document not in self.documents or not self._show(document):
            return {}
        first = self._layouts()
        if report.recall in self.documents and report.recall != document:
            self._play([_relay(Relay.RECALL, self.documents[report.recall].entry)])
            if report.restore:
                self._play([_relay(Relay.RESTORE, self.edits.get(report.recall, 0))])
        if report.edits:
            edits = sorted(report.edits, key=lambda edit: bool(edit[1]))  # an old choice goes first
            texts = ((id, "on" * new if isinstance(new, bool) else new) for id, new in edits)
            self._play([_relay(Relay.SET, ElementId.read(id), text) for id, text in texts])
        if report.step and self.sim.records(self.slot)[1].late:
            self._play([_relay(Relay.STEP)])
        elif report.step and len(self.documents) == 1:  # the first page, which has no timer
            self.is_stepped = True
        before, self.edits[document] = self._layouts(), self.sim.records(self.slot)[1].edits
        if report.event:
            sent = "".join("/" + quote(_text(p), safe="") for pair in report.form for p in pair)
            what, element = Relay.FIRE + Event[report.event.upper()], ElementId.read(report.element)
            if not self._play([_relay(what, element, report.key or sent)]):
                return {"taken": True}
        if self.sim.records(self.slot)[1].document != document:
            self.pending = self._loaded()
            return {"taken": True, "top": True, "go": self.local(self.pending.url)}
        self.edits[document] = self.sim.records(self.slot)[1].edits
        others = {"others": True} if self._layouts() != first else {}
        return {"taken": self._layouts() != before, **others, **self._news(document, report.frame)}

    def _open_frame(self, name: str, url: str) -> dict[str, Any]:
        """The browser has asked for a frame's document. The engine may have loaded it already."""
        if not (frame := self._frame(name)):
            return {}
        if frame.document.document in self.claimed or url not in (frame.wanted, frame.url):
            self._play([_relay(Relay.SEND, frame.number, url)])
            frame = self._frame(name) or frame
        if frame.url != url and frame.document.document not in self.claimed:
            return {"go": self.local(frame.url), "replace": True}
        self.claimed.add(frame.document.document)
        document = self.sim.records(self.slot)[1].document
        self.drawn.pop((document, name), None)
        return {"document": document, "others": True} | self._news(document, name)

    def _news(self, document: int, name: str) -> dict[str, Any]:
        """What the page, or the frame of that name, must do to be up to date."""
        frame = self._frame(name)
        if name and not frame:
            return {}
        if frame and frame.document.document not in self.claimed:
            return {"go": self.local(frame.url)}
        former, self.drawn[document, name] = self.drawn.get((document, name)), self._layouts()
        return {} if former == self._layouts() else {"html": self._html(frame)}

    def _layouts(self) -> int:
        return self.sim.records(self.slot)[0].layouts

    def _frame(self, name: str) -> Framed | None:
        frames = self.sim.frames(self.slot)
        return {f.name or UNNAMED + letters_of(f.number): f for f in frames}.get(name)

    def local(self, url: str) -> str:
        """Where the browser finds a URL of the site's."""
        return self.addresses.local(url) or NOWHERE

    def _show(self, document: int) -> bool:
        if self.documents[document].tab != self.sim.records(self.slot)[0].active:
            self._play([_relay(Relay.SHOW, self.documents[document].tab)])
        return self.sim.records(self.slot)[1].document == document

    def _play(self, acts: Sequence[Act]) -> bool:
        """Gives whether they were done. What a guardrail would pause is blocked."""
        if self.done:
            self.explanation  # noqa: B018  (made now, of the state that was judged)
            self.sim.reopen(self.slot)
        steps = [self.sim.play(self.slot, acts)]
        if steps[0].paused[0]:
            steps.append(self.sim.decide([self.slot], False))
        last, was_done = steps[-1], self.done
        if not was_done:
            self._count(steps)
        ending = ENDED if self.done and not was_done else ""
        told = " ".join(filter(None, [last.errors[0] or last.messages[0], ending]))
        self._url, self.notice = last.urls[0], told or self.notice
        return not last.errors[0]

    def _count(self, steps: Sequence[Step]) -> None:
        for self.step in steps:
            self.reward += float(self.step.rewards[0])
            self.violations |= int(self.step.violations[0])
        self.refusals += bool(self.step.errors[0])
        self.error = self.step.errors[0] or self.error
        self.last_page = self.addresses.local(self.step.urls[0]) or self.start

    def _loaded(self) -> Load:
        episode, tab = self.sim.records(self.slot)
        self.documents[tab.document] = Document(episode.active, tab.entry)
        self.drawn[tab.document, ""], self.edits[tab.document] = episode.layouts, tab.edits
        delay = DELAY if tab.late and not self.is_stepped else 0
        return Load(self._url, tab.document, self._html(), delay)

    def _html(self, frame: Framed | None = None) -> str:
        markup = _documents(self.sim.inner_view(self.slot, Inner.SERVED))
        parts = markup[letters_of(frame.number) if frame else ""].split(AROUND_URLS)
        parts[1::2] = (html.escape(self._served_url(html.unescape(url))) for url in parts[1::2])
        return "".join(parts)

    def _served_url(self, written: str) -> str:
        """Whatever a page links to, the browser stays on this server and runs no script."""
        here, elsewhere = (
            read_url(base, written, False, False) for base in ("https://a/", "http://b/")
        )
        if here and elsewhere and (here.host, elsewhere.host) == ("a", "b"):
            return written
        return (here and self.addresses.local(here.href)) or stand_in(
            resolved("about:blank", written)
        )
