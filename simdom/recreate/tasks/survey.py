"""Walking a built pack for its pages, menus, lists, filters and forms, and the ways to them."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from simdom.engine.verbs import Verb
from simdom.host.browser.outline import text_of
from simdom.recreate.evidence.names import Names, plural
from simdom.recreate.evidence.sessions import SIGN_OUT
from simdom.recreate.tasks import wording
from simdom.recreate.tasks.lists import (
    FEWEST_ITEMS,
    Entry,
    Slot,
    field_label,
    find_lists,
    is_in_frame,
    naming_slot,
)
from simdom.recreate.tasks.marks import Marks
from simdom.recreate.tasks.nouns import noun_for
from simdom.recreate.tasks.screens import (
    Element,
    RowId,
    Screen,
    Visitor,
    click,
    form_of,
    id_of,
    is_enabled,
    is_typed,
    kind_of,
    mark_of,
    options_of,
)
from simdom.recreate.tasks.things import Item, Records, Things, richness
from simdom.testing.moves import reply

MOST_PLACES, MOST_TRIES, MOST_CONTROLS, MOST_OPTIONS = 100, 4000, 150, 8
DEEPEST, DEEPEST_WIDGET = 7, 3
MOST_OF_A_KIND = 3  # pages with addresses that differ only in their digits
_CLOSING = re.compile(r"(?i)cancel|close|no|dismiss")
FIRST_ROWS = 8  # that are tried for one on which a control works


class Move(NamedTuple):
    """A click, or `option` chosen or typed. With `sender`, that button is then pressed."""

    element: Element
    option: str = ""
    sender: Element | None = None

    @property
    def replies(self) -> list[str]:
        if not self.option:
            return [click(self.element)]
        verb = Verb.SELECT_OPTION if self.element.tag == "select" else Verb.FILL
        choice = reply(verb, id_of(self.element), self.option)
        return [choice, *([] if self.sender is None else [click(self.sender)])]


class About(NamedTuple):
    things: Things
    item: Item


@dataclass(eq=False)
class Place:
    """A screen, and the move that led there. `slot` is set if that was in the item it is about."""

    screen: Screen
    parent: Place | None = None
    move: Move | None = None
    about: About | None = None
    slot: Slot | None = None
    lists: list[Things] = field(default_factory=list)
    listed: set[Element] = field(default_factory=set)  # the items of all its lists
    narrows: Things | None = None  # the list that it shows other items of, or in another order

    @property
    def main_list(self) -> Things | None:
        """The longest on its page."""
        if self.lists or self.is_page or not self.parent:
            return max(self.lists, key=lambda things: len(things.items), default=None)
        return self.parent.main_list

    @cached_property
    def is_page(self) -> bool:
        """Rather than what a script has opened on its parent's page."""
        return not self.parent or self.parent.screen.here != self.screen.here

    @cached_property
    def trail(self) -> list[Place]:
        """From the first move on."""
        return [*self.parent.trail, self] if self.parent else []

    @cached_property
    def fresh(self) -> list[Element]:
        """The elements that the move brought."""
        if self.is_page or not self.parent:
            return self.screen.elements
        before = {element.get("_id") for element in self.parent.screen.elements}
        return [e for e in self.screen.elements if e.get("_id") not in before and e.get("_id")]

    @cached_property
    def controls(self) -> list[Element]:
        fresh = set(self.fresh)
        return [control for control in self.screen.controls if control in fresh]

    @cached_property
    def label(self) -> str:
        """The words of the move that led here."""
        if not self.parent or not self.move:
            return ""
        element = self.move.element
        return wording.as_label(self.move.option or self.parent.screen.name(element))

    @cached_property
    def heading(self) -> str:
        headings = (
            " ".join(e.itertext()) for tag in ("h1", "h2") for e in self.fresh if e.tag == tag
        )
        before = self.parent.screen.observation if self.parent else ""
        return next((h for h in map(wording.as_label, headings) if h and h not in before), "")


class View(NamedTuple):
    """A list with some of its `items`, or in another order."""

    things: Things
    place: Place
    items: list[Item]


class Button(NamedTuple):
    """A control that may write, with the item that it stands in, if any."""

    place: Place
    element: Element
    about: About | None
    slot: Slot | None


class Survey:
    """`tables` are the pack's, as episodes find them. Near places come first in every list."""

    def __init__(self, visitor: Visitor, marks: Marks, tables: dict[str, Records]) -> None:
        self.marks, self.tables, self.visitor = marks, tables, visitor
        self.home = Place(Screen(visitor, ()))
        self.places, self.things = [self.home], list[Things]()
        self.views, self.buttons = list[View](), list[Button]()
        self._names = Names([*tables, *marks.tables])
        self._seen: set[object] = {(None, self.home.screen.here)}
        self._followed: set[tuple[Things | None, str]] = set()
        self._kinds: Counter[object] = Counter()
        self._on_home = set(map(mark_of, self.home.controls))
        self._room = MOST_PLACES
        self._tries, self._waiting = 0, deque(self.places)
        self._unopened: list[Things] = []
        while (self._waiting or self._unopened) and self._tries < MOST_TRIES:
            if self._waiting:
                self._expand(self._waiting.popleft())
            else:
                self._open_lists()

    def _open_lists(self) -> None:
        """The best of each table. Items wait until now, so that no way needlessly passes one."""
        best = {t.table: t for t in sorted(self._unopened, key=lambda things: things.richness)}
        self.things = [t for t in self.things if t not in self._unopened or best[t.table] is t]
        self._unopened, self._room = [], min(len(self.places) + MOST_PLACES, 2 * MOST_PLACES)
        for things in sorted(best.values(), key=lambda t: t.is_own):
            self._try_items(things.place, things)

    def _expand(self, place: Place) -> None:
        fresh = set(place.fresh)
        for entries in find_lists(place.screen):
            if entries[0].elements[0] in fresh and self._read_list(place, entries):
                place.listed.update(element for entry in entries for element in entry.elements)
        self._unopened += place.lists
        loose = (c for c in place.controls if place.listed.isdisjoint([c, *c.iterancestors()]))
        for control in list(loose)[:MOST_CONTROLS]:
            is_sites = place.is_page and kind_of(control) == "button" and is_in_frame(control)
            if is_sites and place.parent and mark_of(control) in self._on_home:
                continue
            for move in self._moves(place, control, place.about, None):
                self._try(place, move, place.about, None)

    def _try_items(self, place: Place, things: Things) -> None:
        """Each control of an item, on the first item for which it leads anywhere."""
        items = things.named[:FIRST_ROWS]
        slots = {slot: c for item in items[::-1] for slot, c in item.entry.controls.items()}
        names = {item.name for item in items}
        for slot in sorted(slots, key=lambda slot: text_of(slots[slot]) not in names):
            for item in (item for item in items if slot in item.entry.controls):
                about = About(things, item)
                moves = list(self._moves(place, item.entry.controls[slot], about, slot))
                if not moves or self._try(place, moves[0], about, slot):
                    break

    def _moves(
        self, place: Place, control: Element, about: About | None, slot: Slot | None
    ) -> Iterator[Move]:
        """Notes it as a button if it sends a form that posts."""
        kind, form, events = kind_of(control), form_of(control), control.get("_on", "")
        posts = form is not None and "submit" in form.get("_on", "")
        if SIGN_OUT.search(f"{control.get('href', '')} {text_of(control).replace(' ', '')}"):
            return
        own = [c for c in place.screen.controls if form_of(c) is form] if form is not None else []
        senders = [c for c in own if kind_of(c) == "submit"]
        if posts and (kind == "submit" or (is_typed(control) and not senders)):
            self.buttons.append(Button(place, control, about, slot))
        is_unfilled = kind == "submit" and any(is_typed(c) or c.tag == "select" for c in own)
        if not is_enabled(control) or is_unfilled:
            return
        if is_typed(control):
            if senders and not slot and (things := place.main_list):
                values = things.column(field_label(place.screen, control))
                yield from (Move(control, text, senders[0]) for text in values[:MOST_OPTIONS])
        elif kind == "select" and place.main_list:
            sender = None if "change" in events or not senders else senders[0]
            if "change" in events or senders:
                yield from (Move(control, o, sender) for o in options_of(control)[:MOST_OPTIONS])
        elif kind in ("checkbox", "radio", "file", "password", "select"):
            yield from [Move(control)] * (kind == "checkbox" and bool(events))
        else:
            yield Move(control)

    def _try(self, parent: Place, move: Move, about: About | None, slot: Slot | None) -> bool:
        """Gives whether the control works."""
        href = move.element.get("href", "").partition("#")[0] * (not move.element.get("_on"))
        scope = about and about.things
        if href and not slot and {(None, href), (scope, href)} & self._followed:
            return True
        self._tries += 1
        place = Place(parent.screen.after(*move.replies), parent, move, about, slot)
        screen = place.screen
        if screen.has_written and not screen.is_dead:
            if kind_of(move.element) != "submit" and not move.option:
                self.buttons.append(Button(parent, move.element, about, slot))
            return True
        added = screen.lines - parent.screen.lines
        if screen.is_dead or screen.is_risky or screen.observation == parent.screen.observation:
            return False
        if place.is_page and wording.DELETING.search(parent.label):
            return True
        if not slot and (view := self._as_view(place)):
            self.views += [view] * self._is_new((view.things, screen.here, view.place.label))
        elif (
            place.is_page
            and move.sender is None
            and (slot or (None, screen.here) not in self._seen)
        ):
            self._add_page(place)
        elif move.option or move.element.get("role") == "option" or _CLOSING.fullmatch(place.label):
            pass
        elif not place.is_page and added and (None, added) not in self._seen:
            if self._is_new((scope, added)):
                self._add(place)
        if href and not slot:
            self._followed.add((scope, href))
        return True

    def _is_new(self, key: object) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _add_page(self, place: Place) -> None:
        screen, about = place.screen, place.about
        if about and not is_about(screen, about, bool(place.slot)):
            if place.slot:
                return
            place.about = about = None
        kind = screen.page.shown if screen.page else re.sub(r"\d+", "0", screen.here)
        listed = {(things.table, item.id) for things in self.things for item in things.items}
        is_listed = screen.page and screen.page.row in listed
        assert place.parent
        before = place.parent.screen
        is_same = screen.address.path == before.address.path and not place.slot
        is_same = is_same and screen.page == before.page
        if is_same and len(screen.lines & before.lines) > 0.7 * len(screen.lines | before.lines):
            return  # the same page, sorted or filtered
        if (about or not is_listed) and self._is_new((about and about.things, screen.here)):
            self._kinds[about and about.things, kind] += 1
            if self._kinds[about and about.things, kind] <= MOST_OF_A_KIND:
                self._add(place)

    def _add(self, place: Place) -> None:
        widgets = next((n for n, p in enumerate(place.trail[::-1]) if p.is_page), len(place.trail))
        is_near = len(place.trail) <= DEEPEST and widgets <= DEEPEST_WIDGET
        if is_near and len(self.places) < self._room and place.fresh:
            self.places.append(place)
            self._waiting.append(place)

    def _as_view(self, place: Place) -> View | None:
        assert place.parent
        if not (things := place.parent.main_list):
            return None
        source = things.place
        items = shown_items(things, place.screen)
        is_same_path = place.screen.address.path == source.screen.address.path
        is_alike = len(place.screen.lines & source.screen.lines) > 0.4 * len(place.screen.lines)
        if place.screen.page and place.screen.page != source.screen.page:
            return None
        if not place.is_page and (not items or items == shown_items(things, source.screen)):
            return None
        if not is_alike or not (is_same_path or items[1:]):
            return None
        place.narrows = things
        return View(things, place, items)

    def _read_list(self, place: Place, entries: list[Entry]) -> bool:
        """Gives whether it is a list of things that have names, or is one that is known."""
        if not (slot := naming_slot(entries)):
            return False
        named = {entry: entry.texts[slot] for entry in entries if slot in entry.texts}
        names = {text_of(element) for element in named.values()}
        shape = set(entries[0].cells), len(entries[0].controls)
        merit = richness(list(named), place)
        for other in (other for other in self.things if other.is_own or other.richness >= merit):
            first = other.items[0].entry
            if names <= {item.name for item in other.items}:
                if shape[0] <= first.cells.keys() and shape[1] <= len(first.controls):
                    return True
        rows = {entry: self._row(place, entry, element) for entry, element in named.items()}
        tables = Counter(row[0] for row in set(rows.values()) if row)
        table, count = next(iter(tables.most_common(1)), ("", 0))
        if any(other.table == table and other.richness >= merit for other in self.things):
            return True
        variable = next((v for v, own in self.marks.tables.items() if own == table), "")
        heading = next((h for h, c in entries[0].cells.items() if text_of(c) in names), "name")
        own = (c for c in place.controls if not place.parent or mark_of(c) not in self._on_home)
        titles = place.label, place.heading, place.screen.observation.partition("\n")[0]
        noun = noun_for(variable, titles, map(place.screen.name, own), heading)
        is_of_rows = count * 2 > len(entries) or count >= FIRST_ROWS
        is_bare = all(len(entry.texts) == 1 and entry.controls for entry in entries)
        noun = noun or ("page" if is_bare and is_of_rows and place.screen.page else "item")
        is_keyed = is_of_rows and any(row in self.visitor.keys for row in rows.values())
        is_aside = place.about or sum(each.noun == "item" for each in place.lists) > 0
        is_headed = any(named[e] in cell.iter() for e in named for cell in e.cells.values())
        is_matrix = bool(entries[0].cells) and not is_headed
        is_doubtful = is_matrix or (noun == "item" and is_aside)
        if len(named) < FEWEST_ITEMS or (is_doubtful and not is_keyed):
            return False
        if is_of_rows:
            ids = {entry: row[1] for entry, row in rows.items() if row and row[0] == table}
            items = [Item(id, text_of(named[entry]), entry) for entry, id in ids.items()]
            things = Things(place, noun, table, items, self.tables[table], False)
        else:
            items = [Item(n, text_of(e), entry) for n, (entry, e) in enumerate(named.items(), 1)]
            table = self._names.new(f"recorded {plural(noun)}")
            things = Things(place, noun, table, items, {i.id: {"id": i.id} for i in items}, True)
        things.name = things.fact(heading, {item: named[item.entry] for item in items}, self.marks)
        things.is_whole = len({item.id for item in items}) == len(entries)
        things.is_paged = any(
            re.fullmatch(r"(?i)\W*(2|page 2|(go to )?next( page)?|older|(load|show) more)\W*", name)
            for control in place.controls
            if is_enabled(control) and not any(control in e.controls.values() for e in entries)
            for name in [place.screen.name(control)]
        )
        place.lists.append(things)
        self.things.append(things)
        return True

    def _row(self, place: Place, entry: Entry, name: Element) -> RowId | None:
        """That of its loop, unless its links lead to the page of a row that has a key."""
        if entry.row in self.visitor.keys:
            return entry.row
        links = [c for c in entry.controls.values() if c.tag == "a" or "click" in c.get("_on", "")]
        links.sort(key=lambda link: name not in link.iter())
        if links and name in links[0].iter() and (row := place.screen.row_at(links[0])):
            return row
        for link in links[:2]:
            screen = place.screen.after(click(link))
            if not screen.is_dead and screen.page and text_of(name) in screen.observation:
                if screen.page != place.screen.page:
                    return screen.page.row
        return entry.row


def is_about(screen: Screen, about: About, is_from_list: bool) -> bool:
    """Whether a page is that of the item, or one of its other pages."""
    things, item = about
    if screen.page and "key" in things.records[item.id]:
        return screen.page.row == (things.table, item.id)
    others = sum(each.name in screen.observation for each in things.items)
    is_elsewhere = screen.address.path != things.place.screen.address.path
    return item.name in screen.observation and (others < 3 or (is_from_list and is_elsewhere))


def shown_items(things: Things, screen: Screen) -> list[Item]:
    """Those whose names are on it, in the order of the page."""
    text = screen.observation
    places = {item: text.find(repr(item.name)) for item in things.items}
    return sorted((item for item in places if places[item] >= 0), key=places.__getitem__)
