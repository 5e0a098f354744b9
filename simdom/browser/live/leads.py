"""What there is to try on a page."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum, IntEnum

from ada_url import URL

from simdom.browser.live.forms import Sending, fields_of
from simdom.browser.live.looking import Control, Look, Move, letters
from simdom.browser.live.risky import is_risky_label, is_setting_label, sets_language, signs_out
from simdom.browser.live.values import NOWHERE, SEARCHES, Values

MOST_OPTIONS = 8  # of a select, that are tried
LAST = 0.5  # added to the cost of closing what a move opened, so that its contents come first
ASIDE = 2.0  # added to the cost of what is seldom part of a site's work
_DISMISSES = re.compile(r"cancel|close|back|reset|clear|no\b|dismiss|undo|×|$", re.IGNORECASE)
_SENDS = re.compile(
    r"(save|create|add|submit|ok|update|send|confirm|post|comment"
    r"|publish|done|yes|rename|insert|apply changes)\b"
)
_AGREES = re.compile(r"(yes|ok|confirm|sure|continue|proceed)\b")
_ASKS = re.compile(r"\b(search|find|filter|query|q|keywords?)\b|^apply$")
_WORKS = re.compile(r"\b(new|add|create|edit|compose|write)\b")
_ASIDE = re.compile(
    r"\b(settings?|preferences|prefs|admin|administration|config\w*|help|about|docs|guide|api|rss"
    r"|atom|feeds?|export|import|print|history|revisions?|diff|raw|logs?|password|theme|dark|csv"
    r"|licen[cs]e|privacy|terms|permissions?|tokens?|security|plugins?|webhooks?|download|skip|preview|usage)\b"
)
_PERSONAL = re.compile(
    r"\b(my|me|account|profile|preferences|prefs|settings?|config\w*|plugins?)\b"
)
_NAMES = re.compile(
    r"(\w+)(?:=[\w@-]{2,10}(?:&|$)|/[a-z]{2}(?:[_@-]\w+)?/?(?:$|\?))"
)  # of short values
_DIGITS = re.compile(r"\d+")


class Phase(IntEnum):
    """Pages are read before they are changed, and rows are changed before they are deleted."""

    READ = 0
    WRITE = 1
    DELETE = 2


class Aim(Enum):
    """What a lead that reads may teach. The value is its share of the tries."""

    PAGE = 0.17  # a kind of page
    ROW = 0.25  # another page of a known kind
    VIEW = 0.12  # a search, a filter, an order, or a later part of a list
    WIDGET = 0.16
    LIKELY = 0.3  # of any of those, what a visitor is most likely to meet


@dataclass(eq=False, frozen=True)
class Lead:
    """Something to try. It starts where `route` leads from `url`, on the page known as `state`.

    `href` is where its link leads. `trail` has the pages on the way here, the nearest last.
    `kind` is equal for one control in any row, `group` for controls that look alike, and `subject`
    for the pages of one sort of row. With `sending`, the form of its last move is first filled in.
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
    aim: Aim = Aim.PAGE
    kind: object = None
    group: object = None
    subject: int = 0
    sending: Sending | None = None
    search: int | None = None  # which of the words to search for its first move types
    attempt: int = 0
    account: Collection[str] = ()  # the words that the script signed in with
    is_aside: bool = False
    may_open_form: bool = False
    is_urgent: bool = False
    is_dry: bool = False


def shape_of(url: URL) -> str:
    """Alike for the pages of one listing, or the views of one page."""
    path, _, query = (url.pathname + url.search + url.hash).partition("?")
    keys = sorted(set(re.findall(r"(?:^|&)([^=&]*)", query)))
    return _DIGITS.sub("0", url.host + path) + "?" + "&".join(keys)


def phase_of(control: Control) -> Phase | None:
    """None for what is never tried."""
    is_unusable = control.downloads or control.type in ("file", "password", "color", "range")
    asked = (
        " ".join(_NAMES.findall(control.href.split("/", 3)[-1])) or control.key * control.is_field
    )
    if is_unusable or any(map(signs_out, control.labels)) or sets_language(asked):
        return None
    if control.is_typed or control.tag == "select":
        return Phase.READ
    if any(map(is_risky_label, control.labels)):
        return Phase.DELETE
    is_sent = control.acts or (control.submits and control.method == "post")
    return Phase.WRITE if is_sent or any(map(is_setting_label, control.labels)) else Phase.READ


def _words_of(control: Control) -> str:
    return letters(f"{control.label[:30]} {control.href.split('/', 3)[-1]}")


def _is_aside(base: Lead, control: Control) -> bool:
    """Whether it leads into settings, help or their like, from outside them."""
    words = {*_ASIDE.findall(_words_of(control))} - {*letters(base.url).split(), *base.account}
    return bool(words) or control.in_footer


def lead_for(base: Lead, control: Control, phase: Phase, *moves: Move, sort: object = "") -> Lead:
    """In a row, a control may be named after the row. A list's options are all of one kind."""
    is_named = control.href or not (control.row and control.row in control.label)
    is_named = is_named and not (control.role == "option" and base.route)
    kind = control.structure, letters(control.label) * bool(is_named), sort
    phase = max(phase, base.phase if base.route else Phase.READ)
    lead = replace(base, moves=moves, phase=phase, kind=kind, group=control.structure)
    subject = 0 if control.in_chrome and not control.href and phase == Phase.READ else base.subject
    is_aside = _is_aside(base, control)
    works = bool(_WORKS.search(_words_of(control))) and not (is_aside or control.is_field)
    cost = base.cost + (ASIDE if is_aside else base.is_aside) - (0.6 if control.href else 1) * works
    lead = replace(lead, is_aside=is_aside or base.is_aside)
    return replace(
        lead, aim=Aim.WIDGET, cost=cost, subject=subject, may_open_form=works and not lead.is_aside
    )


def is_for_new_row(url: str) -> bool:
    return bool({"new", "add", "create"} & {*letters(url.split("/", 3)[-1]).split()})


def dismisses(control: Control) -> bool:
    return bool(_DISMISSES.match(control.label))


def sender_of(fellows: list[Control]) -> Control | None:
    """The button with which a form is meant to be sent."""
    buttons = [c for c in fellows if not (c.is_field or dismisses(c) or phase_of(c) is None)]
    submits = [c for c in buttons if c.submits]
    named = [c for c in submits or buttons if _SENDS.match(letters(c.label))]
    harmless = [c for c in submits if phase_of(c) != Phase.DELETE]
    others = [c for c in buttons if c.tag == "button" or c.type == "button"]
    return next(iter(named or harmless or submits or others[-1:]), None)


def confirming(controls: list[Control]) -> Control | None:
    """The button that says yes, among those that a deletion brought up."""
    usable = (c for c in controls if c.is_enabled and not c.is_field and phase_of(c) is not None)
    buttons = [c for c in usable if not dismisses(c)]
    agreeing = (
        c for c in buttons if phase_of(c) == Phase.DELETE or _AGREES.match(letters(c.label))
    )
    plain = [c for c in buttons if not c.href and (c.method == "post" or len(buttons) < 3)]
    return min(agreeing, key=lambda c: bool(c.href), default=plain[-1] if plain else None)


def _is_query(fields: list[Control], sender: Control | None) -> bool:
    """Whether the form only asks."""
    if any(each.method == "get" for each in fields) or not sender:
        return True
    typed, label = [each for each in fields if each.is_typed], letters(sender.label)
    is_box = len(typed) == 1 and (typed[0].type == "search" or _ASKS.search(typed[0].key))
    is_long_post = len(typed) > 1 and any(each.method == "post" for each in fields)
    return not (_SENDS.match(label) or is_long_post) and bool(is_box or _ASKS.search(label))


def _needs_password(fellows: list[Control]) -> bool:
    """A long form, as for a person's details, may be sent with its password fields left empty."""
    passwords = [each for each in fellows if each.type == "password"]
    others = sum(each.is_typed for each in fellows) - len(passwords)
    return bool(passwords) and (others < 3 or any(each.is_required for each in passwords))


def uses(base: Lead, look: Look, control: Control) -> Iterator[Lead]:
    """The ways to use a control that is no link to another page."""
    fellows = look.fellows(control)
    if (phase := phase_of(control)) is None or _needs_password(fellows):
        return
    fields, sender = fields_of(fellows), sender_of(fellows)
    is_query = _is_query(fields, sender)
    if control.is_field and is_query:
        yield from _queries(base, look, control, sender)
    elif control.is_field:
        yield from _entries(base, control, fields)
    elif (
        fields
        and not is_query
        and (control is sender or control.submits)
        and not dismisses(control)
    ):
        yield from _sendings(base, control, fields, phase, control is sender)
        if not control.submits and control.is_enabled and not _SENDS.match(letters(control.label)):
            yield lead_for(base, control, phase, control.move("click"))
    elif control.is_enabled:
        lead = lead_for(base, control, phase, control.move("click"))
        is_native = control.tag == "summary" or (is_query and control.submits and bool(fields))
        is_minor = any(f.is_typed for f in fields) and not is_query and not control.row
        closes = dismisses(control) and bool(base.route)
        yield replace(lead, cost=lead.cost + is_minor + LAST * closes + ASIDE * is_native)


def _queries(base: Lead, look: Look, field: Control, sender: Control | None) -> Iterator[Lead]:
    phase = Phase.WRITE if field.method == "post" else Phase.READ
    asks = sender and (sender.submits or _ASKS.search(letters(sender.label)))
    send, fellows = [sender.move("click")] if sender and asks else [], look.fellows(field)
    boxes = [c for c in fellows if c.is_typed and Values().kind_of(c) in ("", "text", "search")]
    if field.tag == "select":
        most = MOST_OPTIONS if sum(bool(each.options) for each in fellows) < 4 else 2
        for number, option in enumerate(list(field.options)[:most]):
            lead = lead_for(base, field, phase, field.move("select", option), *send, sort=option)
            yield replace(lead, aim=Aim.VIEW, cost=lead.cost + number / 3)
    elif field.is_typed and field.tag == "input":
        if field.picks:
            yield lead_for(base, field, Phase.READ, field.move("click"))
        is_main = field in boxes[:1] or bool(_ASKS.search(field.key))
        enter = (
            send
            if send and not any(each.submits for each in fellows)
            else [field.move("press", "Enter")]
        )
        for number in range(SEARCHES if is_main else 1):
            lead = lead_for(base, field, phase, field.move("fill"), *enter, sort=number)
            cost = lead.cost + number / 2 + (1 if not is_main else 0.5 if field.in_chrome else -1)
            yield replace(lead, aim=Aim.VIEW, cost=cost, search=number)
    elif field.is_typed and not field.picks:
        yield from _entries(base, field, [field])
    elif field.is_enabled:
        yield lead_for(
            base, field, phase if send else Phase.READ, field.move("click"), *send * field.is_tick
        )


def _entries(base: Lead, field: Control, fields: list[Control]) -> Iterator[Lead]:
    """What a script does about one field of a form that is not sent."""
    if field.is_typed and not field.picks:
        if field.waits and field is next(each for each in fields + [field] if each.is_typed):
            yield lead_for(base, field, Phase.READ, field.move("fill", NOWHERE))
        return
    moves = [field.move("select", option) for option in field.options][:1]
    if field.is_enabled and (moves or field.tag != "select"):
        lead = lead_for(base, field, Phase.READ, *moves or [field.move("click")])
        yield replace(lead, cost=lead.cost + ASIDE * (not field.picks and not field.row))


def dry_use(base: Lead, control: Control) -> Iterator[Lead]:
    """For a button that would write, where writing is not allowed."""
    is_button = not (control.submits or control.is_typed or control.tag in ("input", "select"))
    if is_button and control.is_enabled and phase_of(control):
        yield replace(lead_for(base, control, Phase.READ, control.move("click")), is_dry=True)


def _sendings(
    base: Lead, button: Control, fields: list[Control], phase: Phase, is_sender: bool
) -> Iterator[Lead]:
    """A form for a new row is told from that for an old one by what its fields hold."""
    typed, click = [each for each in fields if each.is_typed], button.move("click")
    if phase == Phase.DELETE and typed and button.is_enabled and not is_sender:
        yield replace(lead := lead_for(base, button, phase, click), cost=lead.cost + 1)
        return
    if any(is_risky_label(label) for f in fields for label in f.options.values()) and not typed:
        phase = Phase.DELETE
    form = frozenset(each.key for each in typed), any(each.value for each in typed[:1])
    is_personal = bool(
        _PERSONAL.search(letters(base.url.split("/", 3)[-1]))
    )  # it alters every page
    sendings = (
        list(Sending) if is_sender and typed else [Sending.FULL if is_sender else Sending.PLAIN]
    )
    for sending in sendings:
        if sending != Sending.TICKED or len(fields) > len(typed):
            last = Phase.DELETE if is_personal else Phase.WRITE
            lead = lead_for(base, button, max(phase, last), click, sort=(form, sending))
            cost = lead.cost + sending.value + ASIDE * (not is_sender) + (-0.5 if typed else 1.5)
            yield replace(lead, sending=sending, cost=cost + 2 * ASIDE * is_personal)
