"""A Hypothesis state machine for what holds of every episode of every pack."""

from collections.abc import Collection
from typing import Any, ClassVar

import lxml.html
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Verb
from simdom.pack.guardrails import read_guardrails
from simdom.simulation.arguments import Pack
from simdom.simulator import Simulator
from simdom.step import COLUMNS, Step
from simdom.testing import moves, strategies
from simdom.testing.findings import Finding, replay_of
from simdom.testing.inside import Inside
from simdom.testing.runs import Start

OWN, MIRROR, NEIGHBOUR = range(3)
VISIBLE = ("goals", "urls", "observations", "errors", "messages", "extracted", "done", "paused")
SETTLED = (*VISIBLE[:3], "state_keys", "steps", "done", "success")


class Broken(AssertionError):
    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


def row_of(step: Step, row: int, columns: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(step, name)[row] for name in columns}


class PackMachine(RuleBasedStateMachine):
    """Plays one episode three times: beside a busy neighbour, in a mirror that is often replaced by
    a fork or a restored snapshot, and alone in a simulator that judges it differently.
    """

    pack: ClassVar[Pack]
    options: ClassVar[dict[str, Any]]
    sim: ClassVar[Simulator]
    alone: ClassVar[Simulator]
    known: ClassVar[Collection[tuple[str, str | None]]] = ()  # kinds and places to pass over

    def __init__(self) -> None:
        super().__init__()
        self.inside = Inside(self.sim)
        self.replies: list[str] = []
        self.unread: list[tuple[Step, dict[str, Any]]] = []

    def fail(self, kind: str, message: str, place: str | None = None) -> None:
        replay = replay_of(self.pack, self.options, self.start, self.replies)
        raise Broken(Finding(kind, message, place=place, replay=replay))

    def require(self, holds: object, promise: str) -> None:
        if not holds:
            self.fail("broken_contract", f"it is not true that {promise}")

    def same(self, step: Step, row: int, columns: tuple[str, ...], promise: str) -> None:
        ours, theirs = row_of(self.step, 0, columns), row_of(step, row, columns)
        differing = ", ".join(name for name in columns if ours[name] != theirs[name])
        self.require(not differing, f"{promise} (see {differing})")

    @initialize(data=st.data())
    def reset(self, data: st.DataObject) -> None:
        start = data.draw(strategies.starts(self.sim))
        self.start: Start = start
        try:
            self.start, self.step = strategies.begin(self.sim, start, [OWN, MIRROR, NEIGHBOUR])
        except ValueError as error:
            assume(all(kind != "cannot_start" for kind, _ in self.known))
            self.fail("cannot_start", str(error))
        alone = strategies.begin(self.alone, self.start, [0])[1]
        self.same(alone, 0, SETTLED, "equal seeds give equal episodes")
        self.check_pack()

    @rule(data=st.data(), count=st.integers(1, 5))
    def act(self, data: st.DataObject, count: int) -> None:
        for _ in range(count):
            self.take(data.draw(strategies.replies(self.sim, OWN)))

    @rule(data=st.data(), submits=st.booleans())
    def forge(self, data: st.DataObject, submits: bool) -> None:
        """Type markup into a field, and perhaps send it on to a page that shows it."""
        if fields := moves.TYPABLE.findall(self.step.observations[0]):
            field = ElementId.read(data.draw(st.sampled_from(fields)))
            self.take(moves.reply(Verb.FILL, field, strategies.FORGERY))
            if submits:
                self.take(moves.reply(Verb.PRESS, field, "Enter"))

    @precondition(lambda self: len(self.replies) >= 3)
    @rule(data=st.data())
    def stop_and_go_on(self, data: st.DataObject) -> None:
        self.take(moves.stop())
        self.act(data, 1)

    @precondition(lambda self: self.replies)
    @rule(by_snapshot=st.booleans())
    def replace_mirror(self, by_snapshot: bool) -> None:
        sim = self.sim
        copy = (
            sim.restore(sim.snapshot([OWN]), [MIRROR]) if by_snapshot else sim.fork(OWN, [MIRROR])
        )
        self.same(copy, 0, SETTLED, "a fork or a restored snapshot equals its source")

    def take(self, reply: str) -> None:
        sim, before, digest = self.sim, self.step, self.inside.words("digest", [OWN])
        self.replies.append(reply)
        try:
            step = self.step = sim.step([reply, *sim.expert([NEIGHBOUR])], [OWN, NEIGHBOUR])
            mirrored, alone = sim.step([reply], [MIRROR]), self.alone.step([reply])
        except Exception as error:
            self.fail("broken_contract", f"a reply raised {error!r}")
        self.unread.append((mirrored, row_of(step, 0, tuple(c for c in COLUMNS if c != "ids"))))
        self.same(alone, 0, VISIBLE, "a policy sees nothing of its reward or of other episodes")
        if before.done[0]:
            self.require(not step.rewards[0], "an ended episode is paid nothing")
            self.same(before, 0, SETTLED, "an ended episode keeps its page and verdict")
        elif step.actions[0].startswith("refused(") and not before.paused[0]:
            self.require(step.errors[0], "an unreadable reply gets a message")
        if step.errors[0]:
            unchanged = self.inside.words("digest", [OWN]) == digest
            self.require(unchanged, "a reply that fails changes no data")
        self.check_pack()
        self.check_text()

    def check_pack(self) -> None:
        (number,) = self.inside.broken_invariants([OWN])
        if mark := self.step.faults[0] or number:
            kind, message, place = self.inside.explain(mark)
            if (kind, place) not in self.known:
                self.fail(kind, message, place)

    def check_text(self) -> None:
        if any("Forged" in reply for reply in self.replies):
            pages = (self.sim.page(OWN, view) for view in ("axtree", "compact"))
            lines = (line.strip() for page in pages for line in page.splitlines())
            forged = any(line.startswith(strategies.FORGED_LINE) for line in lines)
            root = lxml.html.fromstring(f"<html>{self.sim.page(OWN, 'html')}")
            elements = root.xpath(f"//{strategies.FORGED_TAG}[not(ancestor::textarea)]")
            self.require(not forged and not elements, "typed text stays text")

    def teardown(self) -> None:
        for step, expected in self.unread:
            actual = row_of(step, 0, tuple(expected))
            self.require(actual == expected, "equal replies give equal steps, which never change")


def machine_for(pack: Pack, **options: Any) -> type[PackMachine]:
    """Its `TestCase` is a test for pytest. A failure is `Broken`, with a `finding`."""
    sim = Simulator(pack, 3, threads=1, **options)
    unjudged: dict[str, Any] = {
        "guardrails": read_guardrails(options.get("guardrails")).under(
            read_guardrails({"scope": "off"})
        ),
        "rewards": {"dense": False, "success": 7},
    }
    alone = Simulator(pack, 1, **options | unjudged)
    members = {"pack": pack, "options": options, "sim": sim, "alone": alone}
    return type("PackMachine", (PackMachine,), members)
