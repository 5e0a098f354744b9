"""Places as a task tests for them and as its expert gets to them, for any item of a list."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from simdom.recreate.entities.actions import MARK as FORM
from simdom.recreate.evidence.names import Names
from simdom.recreate.evidence.nodes import Source
from simdom.recreate.output.codes import literal
from simdom.recreate.output.routes import phrase
from simdom.recreate.tasks import wording
from simdom.recreate.tasks.lists import Slot
from simdom.recreate.tasks.screens import Element, mark_of, row_of
from simdom.recreate.tasks.survey import About, Move, Place, Survey, is_about
from simdom.recreate.tasks.things import Item, Things

MOST_ITEMS = 16  # of a list, whose pages are followed
SOUGHT = "sought"

Rule = dict[str, Any]
Found = Mapping[Item | None, tuple[Place, Element]]  # one control, as each item has it


def all_of(*conditions: str) -> str:
    return " and ".join(filter(None, conditions))


class Ways:
    """`shared` gathers the rules for experts.yaml."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.marks = survey, survey.marks
        self.shared: dict[str, list[Rule]] = {}
        self._names = Names(["sign_in", "start_again"])
        self._named: dict[tuple[Place, bool], str] = {}
        self._twins: dict[tuple[Place, Item], Place | None] = {}
        self._items: dict[Things, list[Item]] = {}
        others = [p for p in survey.places[1:] if p.is_page][:1]
        self.shared["start_again"] = [
            {"goto": phrase(self.address(place))} for place in (survey.home, *others)
        ]

    def address(self, place: Place) -> str:
        addresses = self.survey.visitor.addresses
        address = place.screen.address.without(addresses.passengers)
        return address.href(address.host * (len(addresses.hosts) == 1))

    def items(self, things: Things) -> list[Item]:
        """A sample from all over the list, of those whose pages were recorded if there are any."""
        if things not in self._items:
            named = things.named
            named.sort(key=lambda item: -len(things.records[item.id].get("pages", ())))
            best = [things.records[item.id].get("pages") for item in named[:1]]
            whole = [item for item in named if [things.records[item.id].get("pages")] == best]
            whole = whole[:: max(len(whole) // MOST_ITEMS, 1)]
            self._items[things] = list(dict.fromkeys(whole + named))[:MOST_ITEMS]
        return self._items[things]

    def twins(self, place: Place, things: Things) -> dict[Item, Place]:
        """What is to each item as the place is to its own. The list's place is that for all."""
        found = {item: self._twin(place, About(things, item)) for item in self.items(things)}
        return {item: twin for item, twin in found.items() if twin}

    def _twin(self, place: Place, about: About) -> Place | None:
        if place is about.things.place or place.about == about:
            return place
        if (place, about.item) not in self._twins:
            assert place.parent and place.move
            twin, parent = None, self._twin(place.parent, about)
            element = parent and self.counterpart(
                place.parent, place.move.element, place.slot, parent, about
            )
            if parent and element is not None:
                move = Move(element, place.move.option)
                twin = Place(parent.screen.after(*move.replies), parent, move, about, place.slot)
            self._twins[place, about.item] = twin if twin and _is_like(twin, place) else None
        return self._twins[place, about.item]

    def counterpart(
        self, place: Place, element: Element, slot: Slot | None, twin: Place, about: About
    ) -> Element | None:
        """The element that is on `twin` what this one is on `place`."""
        if slot:
            return about.item.entry.controls.get(slot)
        if twin is place:
            return element
        pool = twin.fresh if element in place.fresh else twin.screen.elements
        pool = [each for each in pool if each.tag == element.tag]
        marked = [each for each in pool if mark_of(each) == mark_of(element)]
        own = [each for each in marked if row_of(each) == (about.things.table, about.item.id)]
        name, field = place.screen.name(element), element.get("name")
        alike = (e for e in pool if twin.screen.name(e) == name and e.get("name") == field)
        return next(iter(own or marked or alike), None)

    def selector(self, place: Place, element: Element) -> str:
        number = mark_of(element)
        assert number is not None
        node = self.marks.marked[number].node
        if _is_plain_link(element, node.get("href")):
            return f"a[href={json.dumps(node.get('href'), ensure_ascii=False)}]"
        forms = [e for e in place.screen.elements if e.tag == "form" and e.get(FORM)]
        if element in forms and sum(e.get(FORM) == element.get(FORM) for e in forms) == 1:
            return f"form[{FORM}={element.get(FORM)}]"
        variable, name = self.marks.marked[number].variable, place.screen.name(element)
        is_data = any(isinstance(each.text, Source) for each in node.walk()) or len(name) > 30
        hint = f"{variable} {element.tag.replace('a', 'link') if element.tag == 'a' else ''}"
        return self.marks.selector(number, (hint if is_data else name).strip() or element.tag)

    def _where(self, element: Element, things: Things | None, item: Item | None, row: str) -> str:
        """Which of a loop's elements it is."""
        variable, own = self.marks.marked[mark_of(element) or 0].variable, row_of(element)
        if not variable or not own:
            return ""
        is_item = things and item and own == (things.table, item.id)
        return f"{variable} == {row}" if is_item else f"{variable}.id == {own[1]}"

    def on_page(self, twins: Mapping[Any, Place], things: Things | None, row: str) -> str:
        screens = {item: twin.screen for item, twin in twins.items()}
        pages = {item: screen.page for item, screen in screens.items()}
        if len({screen.here for screen in screens.values()}) == 1 or not things:
            return f"here() == {literal(next(iter(screens.values())).here)}"
        if all(page and page.row == (things.table, item.id) for item, page in pages.items()):
            if len(kinds := {page.shown for page in pages.values() if page}) == 1:
                return f"shown == {literal(kinds.pop())} and key == {row}.key"
        addresses = things.constant("address", {i: screen.here for i, screen in screens.items()})
        return f"here() == {addresses.of(row)}"

    def at(self, place: Place, row: str = "") -> str:
        """The test for a place. With `row`, for what is to that row as it is to its own item."""
        things = place.about.things if row and place.about else None
        twins: Mapping[Any, Place] = self.twins(place, things) if things else {None: place}
        if place.narrows and not place.is_page:
            return all_of(self.on_page(twins, things, row), self._lists_only(place, place.narrows))
        anchors: dict[str, list[str]] = defaultdict(list)
        for item, twin in twins.items() if not place.is_page else ():
            marked = (element for element in twin.fresh if mark_of(element) is not None)
            if (anchor := next(marked, None)) is not None:
                where = self._where(anchor, things, item, row)
                anchors[where].append(self.marks.selector(mark_of(anchor) or 0, place.label))
        tests = [
            f'visible("{", ".join(dict.fromkeys(selectors))}"{f", {where}" * bool(where)})'
            for where, selectors in anchors.items()
        ]
        shows = f"({' or '.join(tests)})" if len(tests) > 1 else "".join(tests)
        return all_of(self.on_page(twins, things, row), shows)

    def _lists_only(self, place: Place, things: Things) -> str:
        """That the list has the rows which it has there, however it came to."""
        ids, number = things.looped_on(place.screen), mark_of(things.items[0].entry.elements[0])
        assert ids and number is not None
        items, own = self.marks.selector(number, things.noun), self.marks.marked[number].variable
        shown = f'all(visible("{items}", {own}.id == n) for n in {ids})'
        return f'{shown} and not visible("{items}", {own}.id not in {ids})'

    def rules_on(
        self, found: Found, things: Things | None, row: str, make: Callable[[Place, Element], Rule]
    ) -> list[Rule]:
        """As few rules as act on each item's element. `make` gives one, but for its tests."""
        groups: dict[str, tuple[Rule, list[Item | None]]] = {}
        for item, (place, element) in found.items():
            rule = make(place, element)
            is_link = rule.get("click", "").startswith("a[href")
            if not is_link and (where := self._where(element, things, item, row)):
                rule["where"] = where
            groups.setdefault(repr(rule), (rule, []))[1].append(item)
        rules = []
        for rule, items in groups.values():
            page = self.on_page({item: found[item][0] for item in items}, things, row)
            ids = [item.id for item in items if item]
            own = f"{row}.id == {ids[0]}" if len(ids) == 1 else f"{row}.id in {ids}"
            is_free = rule.get("click", "").startswith("a[href") and not (things and ids[1:])
            when = all_of(page * (not is_free), own * (len(groups) > 1 or (is_free and bool(ids))))
            rules.append(rule | ({"when": when} if when else {}))
        return rules

    def _hop(self, place: Place, things: Things | None) -> list[Rule]:
        move = place.move
        assert move
        twins: Mapping[Any, Place] = self.twins(place, things) if things else {None: place}
        found = {i: (t.parent, t.move.element) for i, t in twins.items() if t.parent and t.move}

        def make(source: Place, element: Element) -> Rule:
            if move.option:
                verb = "select" if element.tag == "select" else "fill"
                return {verb: self.selector(source, element), "value": literal(move.option)}
            return {"click": self.selector(source, element)}

        rules = self.rules_on(found, things, SOUGHT, make)
        if move.sender is not None and place.parent:
            sending = self.selector(place.parent, move.sender)
            rules.append({"click": sending, "when": self.at(place.parent)})
        return rules

    def to(self, place: Place, row: str = "") -> list[Rule]:
        """The rules that lead there, from the first page or from anywhere on the way."""
        things = place.about.things if row and place.about else None
        if not place.trail:
            return []
        if (place, bool(things)) not in self._named:
            start = len(things.place.trail) if things else len(place.trail)
            hops = [(p, things if n >= start else None) for n, p in enumerate(place.trail)]
            words = f"{things.noun} {place.label * (not place.slot)}" if things else place.label
            name = self._named[place, bool(things)] = self._names.new(f"to {words}")
            self.shared[name] = [rule for hop in hops[::-1] for rule in self._hop(*hop)]
        using = {"use": self._named[place, bool(things)]}
        return [using | ({"with": {SOUGHT: row}} if things else {})]

    def called(self, place: Place) -> str:
        """For a goal: `"Issues" of the project "Atlas"`."""
        if not place.parent:
            return "the start page"
        owner = self.owner(place)
        if place.slot and place.about and place.label in place.about.item.name:
            return owner
        label = place.label or place.heading
        rivals = [p for p in self.survey.places if p.label == label and p is not place]
        if owner and label:
            return f"{wording.quoted(label)} of {owner}"
        if label and any(not p.about for p in rivals):
            if place.heading or not place.parent.label:
                return wording.quoted(place.heading or label)
            return f"{wording.quoted(label)} under {wording.quoted(place.parent.label)}"
        return wording.quoted(label) if label else owner

    def under(self, things: Things) -> str:
        """For a goal: where they are listed."""
        return f" {'under' if things.place.parent else 'on'} {self.called(things.place)}"

    def which(self, things: Things) -> str:
        """Where they are listed, if their noun alone may leave that unclear."""
        rivals = {each.table for each in self.survey.things if each.noun == things.noun}
        is_clear = len(rivals) == 1 and things.noun != "item" and not things.place.about
        return self.under(things) * (not is_clear)

    def named(self, things: Things, row: str) -> str:
        return f"the {things.noun} {wording.hole(things.name.of(row))}{self.which(things)}"

    def milestones(self, place: Place, row: str = "") -> list[dict[str, str]]:
        """For the last pages on the way there."""
        things = place.about.things if row and place.about else None
        start = len(things.place.trail) if things else len(place.trail)
        passed = [(p, row * (n >= start)) for n, p in enumerate(place.trail) if p.is_page]
        return [{"reached": self.at(*pair)} for pair in passed[-2:]]

    def owner(self, place: Place) -> str:
        """The row that a place is about, as in `the project "Atlas"`, if it is about one."""
        if place.about:
            return f"the {place.about.things.noun} {wording.quoted(place.about.item.name)}"
        row = place.screen.page and place.screen.page.row
        first = next((p for p in place.trail if p.screen.page and p.screen.page.row == row), place)
        cells = self.survey.tables[row[0]][row[1]].values() if row else ()
        is_named = first is not place and first.label in filter(None, cells)
        return wording.quoted(first.label) * is_named


def _is_like(twin: Place, place: Place) -> bool:
    assert twin.about
    screen = twin.screen
    if screen.is_dead or screen.has_written or twin.is_page != place.is_page:
        return False
    if not twin.is_page:
        return bool(twin.fresh)
    kinds = [each.page and each.page.shown for each in (screen, place.screen)]
    return kinds[0] == kinds[1] and is_about(screen, twin.about, bool(twin.slot))


def _is_plain_link(element: Element, href: str) -> bool:
    """Whether any link with its address does what it does."""
    is_written = not isinstance(href, Source) and href.isprintable() and "{" not in href
    is_link = element.tag == "a" and href.startswith(("/", "http"))
    return is_link and is_written and not element.get("_on")
