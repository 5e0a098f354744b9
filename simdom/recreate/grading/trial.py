"""Playing a recording through a pack, to see which of its pages the pack reproduces."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from simdom.engine.verbs import Verb
from simdom.host.outline import parse
from simdom.recreate.entities.actions import MARK, ROW_FIELD, pressed
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.shells import standalone
from simdom.recreate.evidence.visits import Post, Visit
from simdom.recreate.widgets.marks import CONTROL
from simdom.recreate.widgets.wiring import unwired
from simdom.simulator import Simulator
from simdom.testing.controls import TICKS, Control, Controls
from simdom.testing.inside import Inside
from simdom.testing.moves import reply
from simdom.views.static import observe

_FRAMED = re.compile(r"^((\t*)\[\w+\] Iframe.*)(\n\2\t.*)*", re.MULTILINE)
_INCIDENTAL = re.compile(r"^\s*(\[\w+\] )?|, focused\b", re.MULTILINE)


class Score(NamedTuple):
    """The recorded lines that were missing, and the lines that should not have been there."""

    lines: int
    missing: list[str]
    extra: list[str]

    @property
    def agreement(self) -> float:
        return 1 - min(max(len(self.missing), len(self.extra)) / self.lines, 1)


def lines_of(observation: str) -> list[str]:
    return _INCIDENTAL.sub("", observation).split("\n")


def score(wanted: str, got: str) -> Score:
    got = _FRAMED.sub(r"\1", got)  # what a frame shows is another visit
    ours, theirs = Counter(lines_of(wanted)), Counter(lines_of(got))
    missing, extra = list((ours - theirs).elements()), list((theirs - ours).elements())
    for line in [line for line in missing if line.endswith(" ''")]:
        # An element that a transition makes clickable takes a name from its title or its text.
        if named := next((other for other in extra if other.startswith(line[:-1])), None):
            missing.remove(line)
            extra.remove(named)
    return Score(ours.total(), missing, extra)


class Trial:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._wanted: dict[object, str] = {}

    def start(self, folder: Path, size: int = 1) -> None:
        """Begin episode 0 of `sim`. Raises PackError if the pack does not build."""
        rules = {"loops": False}
        self.sim = Simulator(folder, size, guardrails=rules, max_steps=1_000_000, threads=1)
        self._step = self.sim.reset([0], task="explore", ids=[0])

    def sign_in(self) -> None:
        """As the recording first did, if it did."""
        for post in [post for post in self._site.timeline.posts if post.role == "sign_in"][:1]:
            self._do(Verb.GOTO, text=(post.source or post.request).address.href())
            if post.form:
                self._open(post)
                self._send(post)

    def run(self, folder: Path, compared: set[Visit]) -> dict[Visit, Score]:
        """Raises PackError if the pack does not build."""
        timeline = self._site.timeline
        self.start(folder)
        posts = {post.request: post for post in timeline.posts}
        scores: dict[Visit, Score] = {}
        account, here, passed = self._site.sessions.first_account, None, -1
        sources = {post.source for post in timeline.posts}
        for place, visit in enumerate(timeline.loads):
            post, there = posts.get(visit), timeline.follow(timeline.loads, place)[1]
            is_wanted = post or there in compared or there in sources
            if place <= passed or not is_wanted or (visit.exchange.method != "GET" and not post):
                continue
            if post and post.form and post.source:
                if here is not post.source or post.request.openers:
                    self._do(Verb.GOTO, text=post.source.address.href())
                self._open(post)
                self._send(post)
            elif place:
                self._do(Verb.GOTO, text=visit.address.href())
            account = post.account if post and post.account >= 0 else account
            here, passed = there, timeline.loads.index(there, place) if there else passed
            if there and there in compared and (there.account == account or there.causes):
                scores[there] = score(self._expected(there), self._step.observations[0])
        return scores

    def _expected(self, visit: Visit) -> str:
        page = visit.page
        assert page
        if page not in self._wanted:
            at_rest = replace(page, body=unwired(page.body))
            self._wanted[page] = observe(
                standalone(at_rest, page.shell, self._site.timeline.sheets)
            )
        return self._wanted[page]

    def _do(self, verb: Verb, element: int = -1, text: str = "") -> None:
        self._step = self.sim.step([reply(verb, element, text)], ids=[0])

    def _open(self, post: Post) -> None:
        """Make the clicks that showed its form."""
        for name, number in post.request.openers:
            controls = Controls.of(Inside(self.sim).outline(0)).values()
            if own := [c for c in controls if name in c.attributes.get(CONTROL, "").split()]:
                self._do(Verb.CLICK, own[min(number, len(own) - 1)].id)

    def _send(self, post: Post) -> None:
        controls = self._controls_of(post)
        for control in controls:
            for verb, text in _entries(control, post):
                self._do(verb, control.id, text)
        name, value = pressed(post) or (None, "")
        buttons = [control for control in controls if control.submits]
        named = [b for b in buttons if b.attributes.get("name") == name]
        best = [b for b in named if b.attributes.get("value", "") == value] or named or buttons
        if best:
            self._do(Verb.CLICK, best[0].id)
        elif fields := [control for control in controls if control.is_field]:
            self._do(Verb.PRESS, fields[0].id, "Enter")

    def _controls_of(self, post: Post) -> list[Control]:
        """Those of the copy of its form whose hidden fields are most like what was posted."""
        assert post.form
        markup = Inside(self.sim).outline(0)
        own = [n.get("value") for n in post.form.node.children if n.get("name") == ROW_FIELD]
        sent = post.fields | {ROW_FIELD: own}
        forms = parse(markup).xpath(f"//form[@{MARK}=$name]", name=post.form.node.get(MARK))
        fits = {
            int(form.get("_id", -1)): sum(
                field.get("value") in sent.get(field.get("name"), ())
                for field in form.iter("input")
            )
            for form in forms
        }
        best = max(fits, key=fits.__getitem__, default=None)
        owner = post.form.node.get("id") or None
        return [
            control
            for control in Controls.of(markup).values()
            if control.form == best or control.attributes.get("form", "") == owner
        ]


def _entries(control: Control, post: Post) -> Iterator[tuple[Verb, str]]:
    assert post.form
    name = control.attributes.get("name", "")
    values, known = post.fields.get(name, []), post.form.fields.get(name)
    if control.type in TICKS:
        is_wanted = control.attributes.get("value", "on") in values
        if is_wanted != ("checked" in control.attributes) and (
            is_wanted or control.type != "radio"
        ):
            yield Verb.CLICK, ""
    elif control.is_field and values:
        yield Verb.FILL, values[0]
    elif control.tag == "select" and known and values:
        yield Verb.SELECT_OPTION, "\x1f".join(known.options.get(value) or value for value in values)
