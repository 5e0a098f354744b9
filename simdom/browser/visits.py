"""Episodes whose browser is a real one: one for each visitor."""

import html
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import quote, urldefrag

from simdom.actions import Act
from simdom.arguments import Pack
from simdom.browser.addresses import Addresses
from simdom.browser.probe import Probe
from simdom.engine.codes import Event, Inner, Violation
from simdom.engine.relay import Relay
from simdom.engine.verbs import Verb
from simdom.host.addresses import read_url
from simdom.step import Step
from simdom.views.markup import AROUND_URLS

NOWHERE = "/.simdom/nowhere"  # answers 204, so a link to it loads nothing
MOST_EVENTS = 100_000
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


def _text(value: str) -> str:
    return value.encode(errors="replace").decode().replace("\0", "\ufffd")


def _relay(what: int, element: int = 0, text: str = "") -> Act:
    return Act(Verb.RELAY, element=element, text=_text(text), number=what)


class Visits(Probe):
    """Once all slots are taken, a new visitor replaces the one who has been idle longest."""

    def __init__(
        self, packs: Pack | Iterable[Pack], size: int, guardrails: Mapping[str, Any] | None = None
    ) -> None:
        rules = {**(guardrails or {}), **UNJUDGED}
        super().__init__(
            packs, size + 1, guardrails=rules, rewards=REWARDS, max_steps=MOST_EVENTS, threads=1
        )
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


@dataclass
class Visit:
    sim: Visits
    slot: int
    addresses: Addresses
    step: Step
    reward: float = 0.0
    violations: int = 0
    refusals: int = 0
    message: str = ""
    documents: dict[int, Document] = field(default_factory=dict)
    pending: Load | None = None

    def __post_init__(self) -> None:
        self.pending = self._loaded()
        self.start = self.addresses.local(self.pending.url)

    @property
    def done(self) -> bool:
        return bool(self.step.done[0])

    def standing(self) -> dict[str, Any]:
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
        }

    def say(self, verb: Verb, text: str) -> None:
        """Do what is said to the user, and not done on a page."""
        self._play([Act(verb, text=_text(text))])
        self.message = self.step.errors[0] or self.step.messages[0]

    def request(self, url: str) -> Load | None:
        """The document for a URL, which may be at another. None if the site refuses to go there."""
        load, self.pending = self.pending, None
        if not load or urldefrag(load.url).url != urldefrag(url).url:
            load = self._loaded() if self._play([_relay(Relay.OPEN, text=url)]) else None
            if load and urldefrag(load.url).url != url:
                self.pending = load
        return load

    def hear(
        self,
        document: int,
        edits: Sequence[tuple[int, str | bool]],
        recall: int | None,
        event: str | None,
        element: int,
        key: str,
        form: Sequence[tuple[str, str]],
    ) -> dict[str, Any]:
        """What a page's script reports. The answer may hold new `html`, or a URL to `go` to."""
        if document not in self.documents or not self._show(document):
            return {}
        first = self.sim.records(self.slot)[0].layouts
        if recall in self.documents and recall != document:
            self._play([_relay(Relay.RECALL, self.documents[recall].entry)])
        if edits:
            edits = sorted(edits, key=lambda edit: bool(edit[1]))  # an old choice goes first
            self._play(
                [
                    _relay(Relay.SET, id, "on" * new if isinstance(new, bool) else new)
                    for id, new in edits
                ]
            )
        before = self.sim.records(self.slot)[0].layouts
        if event:
            sent = "".join("/" + quote(_text(part), safe="") for pair in form for part in pair)
            if not self._play([_relay(Relay.FIRE + Event[event.upper()], element, key or sent)]):
                return {"taken": True}
        episode, tab = self.sim.records(self.slot)
        if tab.document != document:
            self.pending = self._loaded()
            return {"taken": True, "go": self.addresses.local(self.pending.url) or NOWHERE}
        changed = {"html": self._html()} if episode.layouts != first else {}
        return {"taken": episode.layouts != before, **changed}

    def _show(self, document: int) -> bool:
        if self.documents[document].tab != self.sim.records(self.slot)[0].active:
            self._play([_relay(Relay.SHOW, self.documents[document].tab)])
        return not self.done and self.sim.records(self.slot)[1].document == document

    def _play(self, acts: Sequence[Act]) -> bool:
        """Gives whether they were done. What a guardrail would pause is blocked."""
        if self.done:
            return False
        steps = [self.sim.play(self.slot, acts)]
        if steps[0].paused[0]:
            steps.append(self.sim.decide([self.slot], False))
        for self.step in steps:
            self.reward += float(self.step.rewards[0])
            self.violations |= int(self.step.violations[0])
        self.refusals += bool(self.step.errors[0])
        return not self.step.errors[0]

    def _loaded(self) -> Load:
        episode, tab = self.sim.records(self.slot)
        self.documents[tab.document] = Document(episode.active, tab.entry)
        return Load(self.step.urls[0], tab.document, self._html())

    def _html(self) -> str:
        parts = self.sim.inner_view(self.slot, Inner.SERVED).split(AROUND_URLS)
        parts[1::2] = (html.escape(self._served_url(html.unescape(url))) for url in parts[1::2])
        return "".join(parts)

    def _served_url(self, written: str) -> str:
        """Whatever a page links to, the browser stays on this server and runs no script."""
        here, elsewhere = (
            read_url(base, written, False, False) for base in ("https://a/", "http://b/")
        )
        if here and elsewhere and (here.host, elsewhere.host) == ("a", "b"):
            return written
        return (here and self.addresses.local(here.href)) or NOWHERE
