"""Using a pack as the recording used the site: signing in, and opening its pages."""

import re
from collections.abc import Iterator
from pathlib import Path

from simdom.engine.verbs import Verb
from simdom.host.browser.outline import parse
from simdom.recreate.entities.actions import MARK, ROW_FIELD, pressed
from simdom.recreate.entities.kinds import PageKind
from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.visits import Post
from simdom.recreate.widgets.marks import CONTROL
from simdom.simulator import Simulator
from simdom.testing.controls import TICKS, Control, Controls
from simdom.testing.inside import Inside
from simdom.testing.moves import reply

SAMPLE = 4
_INCIDENTAL = re.compile(r"^\s*(\[\w+\] )?|, focused\b", re.MULTILINE)


def lines_of(observation: str) -> list[str]:
    return _INCIDENTAL.sub("", observation).split("\n")


class Trial:
    def __init__(self, site: Site) -> None:
        self._site = site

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

    def fault_in(self, kind: PageKind) -> str:
        """What goes wrong in the first of a few of its pages that fails, or else ""."""
        site = self._site
        loads = (v for v in kind.shown if v.exchange.method == "GET" and v.step == site.moment)
        by_size = sorted(loads, key=lambda visit: visit.page.size if visit.page else 0)
        for visit in by_size[:: len(by_size) // SAMPLE + 1] + by_size[-1:]:
            self._do(Verb.GOTO, text=visit.address.href())
            if fault := self._step.faults[0]:
                return str(fault)
        return ""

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
