"""A built pack, used as a policy would: what shows after some replies, and what they wrote."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from html import unescape
from typing import Any, NamedTuple

from simdom.engine.state.element_ids import ElementId
from simdom.engine.verbs import Verb
from simdom.host.browser import outline
from simdom.recreate.evidence.addresses import Address, linked
from simdom.recreate.output import outside
from simdom.recreate.output.runtime import NOT_RECORDED_TITLE
from simdom.recreate.tasks.marks import MARK, PAGE, ROW
from simdom.simulator import Simulator
from simdom.testing.inside import Changes, Inside
from simdom.testing.moves import reply
from simdom.views.markup import CLICKED

Element = Any  # of lxml
RowId = tuple[str, int]  # a table, and an id in it

_INCIDENTAL = re.compile(r"^\s*(\[\w+\] )?|, focused\b", re.MULTILINE)
_PAGE = re.compile(rf' {PAGE}="(\w+) (\d+) (\w*) ([^"]+)"')
_CONTROLS = (
    "descendant-or-self::*[@_shown and @_id][self::a[@href] or self::input or self::button"
    " or self::select or self::textarea or self::summary"
    " or (@_on and not(self::form or self::body))]"
)
START, OWN = 0, 1  # the episode that every trial is forked from, and the one that makes it


class Addresses(NamedTuple):
    """`passengers` are parameters that choose no page. `row_key` gives a table's name and a key."""

    hosts: list[str]
    passengers: set[str]
    row_key: Callable[[Address | None], tuple[str, str] | None]


class RowPage(NamedTuple):
    """`shown` and `key` are the page variables by which the pack knows such a page."""

    row: RowId
    shown: str
    key: str


class Screen:
    """What shows after `replies`. It is dead if the last was refused or found no page."""

    def __init__(self, visitor: "Visitor", replies: tuple[str, ...]) -> None:
        self._visitor, self.replies = visitor, replies
        step = visitor.play(replies)
        self.observation: str = step.observations[0]
        self.address = linked(step.urls[0], "") or Address("", "")
        self.here = self.address.plain(visitor.addresses.passengers).local
        self.is_dead = bool(step.errors[0] or step.faults[0] or step.violations[0])
        self.is_dead |= self.observation.startswith(f"RootWebArea '{NOT_RECORDED_TITLE}'")
        self.is_dead |= self.address.path == outside.ADDRESS or "\n" not in self.observation.strip()
        self.is_risky = bool(visitor.inside.trace(step)[2][0])
        self.has_written = visitor.inside.words("digest", [OWN]) != visitor.first_digest

    @cached_property
    def lines(self) -> frozenset[str]:
        return frozenset(_INCIDENTAL.sub("", self.observation).split("\n"))

    @cached_property
    def changes(self) -> Changes:
        self._visitor.play(self.replies)
        return self._visitor.inside.changes([OWN])[0]

    def _outline(self) -> str:
        self._visitor.play(self.replies)
        return self._visitor.inside.outline(OWN) or "<html/>"

    @cached_property
    def page(self) -> RowPage | None:
        """The row that it is a template's page for."""
        for table, id, shown, key in _PAGE.findall(self._outline()):
            if self._visitor.keys.get((table, int(id))) == unescape(key):
                return RowPage((table, int(id)), shown, unescape(key))
        return None

    @cached_property
    def elements(self) -> list[Element]:
        """Those that show and lie under no overlay. Holding them keeps lxml's objects the same."""
        self._root = outline.parse(self._outline())
        self._tops = self._root.xpath("//*[@_covers and @_shown]") or [self._root]
        return [e for top in self._tops for e in top.iter() if outline.is_shown(e)]

    @cached_property
    def controls(self) -> list[Element]:
        """Disabled ones too."""
        return [e for top in self._tops for e in top.xpath(_CONTROLS)] if self.elements else []

    @cached_property
    def _names(self) -> dict[int, str]:
        self._visitor.play(self.replies)
        return {named.id: named.name for named in self._visitor.inside.names(OWN)}

    def name(self, element: Element) -> str:
        """As a policy reads it."""
        name = " ".join(self._names.get(id_of(element), "").split())
        return name if any(map(str.isalnum, name)) else element.get("title", name)

    def row_at(self, link: Element) -> RowId | None:
        return self._visitor.row_at(link, self.address.host)

    def after(self, *replies: str) -> "Screen":
        return Screen(self._visitor, (*self.replies, *replies))


class Visitor:
    """Starts each trial where episode 0 of `sim` stands. `keys` has the key of each keyed row."""

    def __init__(self, sim: Simulator, addresses: Addresses, keys: dict[RowId, str]) -> None:
        self.sim, self.addresses, self.keys = sim, addresses, keys
        self._rows = {(r[0], key): r for r, key in keys.items()}
        self.inside = Inside(sim)
        self.first_digest = self.inside.words("digest", [START])
        self._played: Sequence[str] = ()
        self._step = sim.fork(START, [OWN])

    def row_at(self, link: Element, host: str) -> RowId | None:
        """The row that its address names."""
        named = self.addresses.row_key(linked(link.get("href", ""), host))
        return self._rows.get(named) if named else None

    def play(self, replies: Sequence[str]) -> Any:
        if replies[: len(self._played)] != self._played:
            self._played, self._step = (), self.sim.fork(START, [OWN])
        for text in replies[len(self._played) :]:
            self._step = self.sim.step([text], ids=[OWN])
        self._played = replies
        return self._step


def id_of(element: Element) -> int:
    return ElementId.read(element.get("_id", ""))


def click(element: Element) -> str:
    return reply(Verb.CLICK, id_of(element))


def mark_of(element: Element) -> int | None:
    return int(element.get(MARK)) if element.get(MARK, "").isdigit() else None


def own_row(element: Element) -> RowId | None:
    """The row for which a loop made this very element."""
    table, _, id = element.get(ROW, "").partition(" ")
    return (table, int(id)) if id.isdigit() else None


def row_of(element: Element) -> RowId | None:
    """That of the innermost loop round it."""
    return next(filter(None, map(own_row, (element, *element.iterancestors()))), None)


def is_enabled(element: Element) -> bool:
    return "disabled" not in element.attrib and "_disabled" not in element.attrib


def is_inside(element: Element, holders: Iterable[Element]) -> bool:
    return not {element, *element.iterancestors()}.isdisjoint(holders)


def form_of(element: Element) -> Element | None:
    if owner := element.get("form"):
        return next(iter(element.xpath("//form[@id=$id]", id=owner)), None)
    return next(element.iterancestors("form"), None)


def kind_of(element: Element) -> str:
    """An input's type, `submit` for any button that sends a form, or else its tag."""
    given = element.get("type", "").lower()
    sends = given in ("submit", "image") or (element.tag == "button" and not given)
    if sends and element.tag in ("input", "button") and form_of(element) is not None:
        return "submit"
    return (given or "text") if element.tag == "input" else element.tag


def is_typed(element: Element) -> bool:
    is_line = element.tag == "input" and kind_of(element) not in (*CLICKED, "password")
    return (is_line or element.tag == "textarea") and "readonly" not in element.attrib


def options_of(select: Element) -> list[str]:
    """The labels of those that choose something."""
    usable = (o for o in select.iter("option") if o.get("value") != "" and is_enabled(o))
    labels = (" ".join("".join(option.itertext()).split()) for option in usable)
    return [label for label in dict.fromkeys(labels) if label[:1].isalnum()]


def value_of(element: Element) -> str:
    """A field's value, or the text that another element shows."""
    if element.tag == "select":
        chosen = element.xpath(".//option[@selected]") or element.xpath(".//option")[:1]
        return ", ".join(" ".join("".join(option.itertext()).split()) for option in chosen)
    return outline.text_of(element)
