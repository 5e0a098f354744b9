"""What there is to try on a page, and which of all that waits is most worth trying next."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum

from ada_url import URL

from simdom.browser.live.looking import Control, Look, Move
from simdom.browser.live.risky import is_risky_label, is_setting_label, signs_out
from simdom.browser.live.values import NOWHERE, Values, search_word

ROWS = 2  # on which each kind of control is tried
MOST_OPTIONS = 8  # of a select, for each to be tried
LAST = 0.5  # added to the cost of closing what a move opened, so that its contents come first
_DISMISSES = re.compile(r"cancel|close|back|reset|clear|no|×|$", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")


class Phase(IntEnum):
    """Pages are read before they are changed, and rows are changed before they are deleted."""

    READ = 0
    WRITE = 1
    DELETE = 2


@dataclass(eq=False)
class Lead:
    """Something to try. It starts where `route` leads from `url`, on the page known as `state`.

    `href` is where its link leads. `trail` has the pages on the way here, the nearest last.
    A dry one is tried with every request held back, to see the dialog that asks for confirmation.
    """

    url: str
    moves: tuple[Move, ...] = ()
    route: tuple[Move, ...] = ()
    state: int = 0
    href: str = ""
    trail: tuple[str, ...] = ()
    cost: float = 0
    phase: Phase = Phase.READ
    kind: object = None
    structure: str = ""
    is_urgent: bool = False
    is_dry: bool = False


def shape_of(url: URL) -> str:
    """Alike for the pages of one listing, or the views of one page."""
    keys = sorted(set(re.findall(r"[?&]([^=&]*)", url.search)))
    return _DIGITS.sub("0", url.host + url.pathname) + "?" + "&".join(keys)


def phase_of(control: Control) -> Phase | None:
    """None for what is never tried."""
    if any(map(signs_out, control.labels)) or control.type in ("file", "password", "color"):
        return None
    if control.is_typed or control.tag == "select":
        return Phase.READ
    if control.acts or any(map(is_risky_label, control.labels)):
        return Phase.DELETE
    is_sent = control.submits and control.method == "post"
    return Phase.WRITE if is_sent or any(map(is_setting_label, control.labels)) else Phase.READ


def lead_for(base: Lead, control: Control, phase: Phase, *moves: Move, sort: str = "") -> Lead:
    kind = control.structure, _DIGITS.sub("", control.label), sort
    phase = max(phase, base.phase if base.route else Phase.READ)
    return replace(base, moves=moves, phase=phase, kind=kind, structure=control.structure)


def uses(base: Lead, look: Look, control: Control, values: Values, writes: bool) -> Iterator[Lead]:
    """The ways to use a control that is no link to another page. `writes` is if any may."""
    fellows = look.fellows(control)
    if (phase := phase_of(control)) is None or any(c.type == "password" for c in fellows):
        return
    fields = [each for each in fellows if each.is_typed]
    if control.tag == "select":
        most = 1 if control.method == "post" or len(control.options) > MOST_OPTIONS else None
        for option in control.options[:most]:
            yield lead_for(base, control, phase, control.move("select", option), sort=option)
    elif control.is_typed:
        is_search = control.method != "post" and control.tag == "input" and len(fields) < 3
        is_search &= control.type == "search" or not (base.route and len(fellows) > len(fields) + 1)
        for word in (search_word(look), NOWHERE) if is_search else ():
            moves = control.move("fill", word), control.move("press", "Enter")
            yield lead_for(base, control, phase, *moves, sort=str(word == NOWHERE))
        if control.waits and not is_search:
            yield lead_for(base, control, phase, control.move("fill", values.new(control)))
    else:
        sends = control.submits or (control.tag == "button" and not any(c.submits for c in fellows))
        is_query = control.method == "get" or any(each.type == "search" for each in fields)
        if sends and fields and not is_query and not _DISMISSES.fullmatch(control.label):
            yield from _sendings(base, control, fellows, values, max(phase, Phase.WRITE))
            if control.submits:
                return
            phase = max(phase, Phase.WRITE) if writes else phase
        if control.is_enabled:
            lead = lead_for(base, control, phase, control.move("click"))
            lead.cost += LAST * bool(_DISMISSES.fullmatch(control.label))
            yield lead


def dry_use(base: Lead, control: Control) -> Iterator[Lead]:
    """For a button that would write, where writing is not allowed."""
    is_button = not (control.submits or control.is_typed or control.tag in ("input", "select"))
    if is_button and control.is_enabled and phase_of(control):
        yield replace(lead_for(base, control, Phase.READ, control.move("click")), is_dry=True)


def _sendings(
    base: Lead, button: Control, fellows: list[Control], values: Values, phase: Phase
) -> Iterator[Lead]:
    """A form with its first field blank, and then with marked values."""
    fields, click = [each for each in fellows if each.is_typed], button.move("click")
    if phase == Phase.DELETE and button.is_enabled:
        yield lead_for(base, button, phase, click)
        return
    first = next((f for f in fields if f.type in ("text", "")), fields[0])
    blank = first.move("fill", " " * (first.is_required and first.type in ("text", "")))
    invalid = lead_for(base, button, phase, blank, click, sort="invalid")
    yield replace(invalid, cost=invalid.cost + 1)
    moves = [f.move("fill", values.new(f)) for f in fields if f is first or not f.value]
    selects = (each for each in fellows if each.options and not each.value)
    moves += [each.move("select", each.options[0]) for each in selects]
    yield lead_for(base, button, phase, *moves, click, sort="marked")


@dataclass
class Frontier:
    """The leads that wait. Near ones go before deep ones, and new kinds before tried ones."""

    waiting: list[Lead] = field(default_factory=list)
    _tried: Counter[object] = field(default_factory=Counter)
    _outcomes: dict[object, list[object]] = field(default_factory=lambda: defaultdict(list))

    def _is_known(self, lead: Lead) -> bool:
        """Whether more rows would teach nothing. Each page is worth having."""
        outcomes = self._outcomes.get(lead.kind, ()) if not lead.href else ()
        return len(outcomes) >= ROWS and (lead.phase > Phase.READ or len(set(outcomes)) == 1)

    def _score(self, lead: Lead, state: int) -> tuple[bool, int, float]:
        tries = self._tried[lead.kind]
        staleness = 1.5 * tries if tries < ROWS else 4 + tries / 10
        score = lead.cost + staleness + self._tried[lead.structure] / 12 - 2 * (lead.state == state)
        return not lead.is_urgent, -lead.phase, score

    def take(self, phase: Phase, state: int) -> Lead | None:
        """The best of this phase or an earlier one, for a browser that is at `state`."""
        self.waiting = [lead for lead in self.waiting if not self._is_known(lead)]
        due = [lead for lead in self.waiting if lead.phase <= phase]
        if lead := min(due, key=lambda lead: self._score(lead, state), default=None):
            self.waiting.remove(lead)
            self._tried.update([lead.kind, lead.structure])
        return lead

    def note(self, lead: Lead, outcome: object) -> None:
        """`outcome` is equal for two tries that did the same."""
        self._outcomes[lead.kind].append(outcome)
