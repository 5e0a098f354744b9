"""Pressing a button in the pack, with values in its form, to see what that does to the tables."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from simdom.engine.verbs import Verb
from simdom.recreate.entities.actions import MARK as FORM
from simdom.recreate.tasks.lists import field_label
from simdom.recreate.tasks.pickers import is_picker, options, picked, picking
from simdom.recreate.tasks.screens import (
    Element,
    RowId,
    Screen,
    click,
    form_of,
    id_of,
    is_enabled,
    is_typed,
    kind_of,
    mark_of,
    row_of,
    value_of,
)
from simdom.recreate.tasks.survey import About, Button, Place
from simdom.recreate.tasks.things import Item
from simdom.recreate.tasks.values import Value, one_of, value_for
from simdom.recreate.tasks.ways import Found, Rule, Ways
from simdom.recreate.tasks.wording import as_label
from simdom.testing.inside import Changes
from simdom.testing.moves import WORDS, reply

MOST_INPUTS = 30

Examples = Mapping[str, Mapping[str, str]]  # by form and field, a value that the site accepted


class Cell(NamedTuple):
    """A column of a row that was there already, or with no `id`, of the row that was added."""

    table: str
    id: int | None
    column: str


@dataclass
class Outcome:
    cells: dict[Cell, Any] = field(default_factory=dict)  # those that are new or changed
    added: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    removed: list[RowId] = field(default_factory=list)

    @classmethod
    def of(cls, changes: Changes) -> "Outcome":
        outcome = cls()
        for (table, place), cells in changes.after.items():
            before = changes.before.get((table, place))
            if before is None:
                outcome.added[table] += 1
            for column, value in cells.items():
                if before is None or before[column] != value:
                    outcome.cells[Cell(table, before["id"] if before else None, column)] = value
        gone = changes.before.keys() - changes.after.keys()
        outcome.removed = [(row[0], changes.before[row]["id"]) for row in sorted(gone)]
        return outcome

    @property
    def changed(self) -> set[RowId]:
        return {(cell.table, cell.id) for cell in self.cells if cell.id is not None}


@dataclass(eq=False)
class Input:
    """`taken` is a value that the site accepted for it, where the recording changed it."""

    name: str
    label: str
    element: Element
    taken: str
    value: Value | None = None

    @property
    def is_required(self) -> bool:
        marks = self.element.attrib
        return "required" in marks or marks.get("aria-required") == "true"

    @property
    def trials(self) -> tuple[str, ...]:
        return self.value.samples if self.value else (WORDS,)


def _value(control: Element) -> str:
    is_tick = kind_of(control) == "checkbox"
    return "on" * ("checked" in control.attrib) if is_tick else value_of(control)


def _fields(screen: Screen, button: Element) -> dict[str, Element]:
    """Those of its form that can be set, and whose name is their own. Pickers go by number."""
    named: dict[str, list[Element]] = defaultdict(list)
    form, pickers = form_of(button), count(1)
    for control in (c for c in screen.controls if is_enabled(c) and form_of(c) is form):
        if is_picker(control):
            named[f" {next(pickers)}"].append(control)
        elif is_typed(control) or kind_of(control) in ("select", "checkbox"):
            is_hidden = control.get("aria-hidden") == "true"
            named[control.get("name", "") * (not is_hidden)].append(control)
    return {name: own[0] for name, own in named.items() if name and len(own) == 1}


def _same_button(screen: Screen, before: Screen, button: Element) -> Element | None:
    alike = [
        c for c in screen.controls if kind_of(c) == kind_of(button) and row_of(c) == row_of(button)
    ]
    marked = [control for control in alike if mark_of(control) == mark_of(button)]
    return next(iter(marked or (c for c in alike if screen.name(c) == before.name(button))), None)


class Sending:
    """One button, as each item has it. `found` is by None where the button is about no item."""

    def __init__(self, ways: Ways, button: Button, examples: Examples) -> None:
        self.ways, self.place, self.about = ways, button.place, button.about
        self._button, self.form = button, form_of(button.element)
        self.example = button.about.item if button.about else None
        self.label = as_label(button.place.screen.name(button.element))
        self.found: dict[Item | None, tuple[Place, Element]] = {self.example: button[:2]}
        self.sends = kind_of(button.element) == "submit" or is_typed(button.element)
        controls = self._controls(self.example)
        taken = {} if self.form is None else examples.get(self.form.get(FORM, ""), {})
        self.inputs: list[Input] = []
        for name, control in list(controls.items())[:MOST_INPUTS]:
            words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name.rpartition("[")[2]).strip()
            label = field_label(button.place.screen, control) or as_label(words)
            own = Input(name, label, control, taken.get(name, ""))
            if not is_picker(control):
                own.value = value_for(control, label, own.taken, []) if label else None
            elif label and picking(ways, self.place.screen, control, "given", ""):
                own.value = one_of([*options(self.place.screen.after(click(control)))], "choice")
                own.taken = own.trials[0] * (not _value(control).strip("\u200b"))
            self.inputs.append(own)

    def find_twins(self) -> None:
        """Look for the button of each other item."""
        place, element, about, slot = self._button
        assert about
        for item, twin in self.ways.twins(
            about.things.place if slot else place, about.things
        ).items():
            own = self.ways.counterpart(place, element, slot, twin, About(about.things, item))
            if own is not None:
                self.found[item] = twin, own

    def _controls(self, item: Item | None) -> dict[str, Element]:
        place, button = self.found[item]
        return _fields(place.screen, button) if self.sends else {}

    def offered(self, item: Item | None, each: Input) -> str:
        """What the field holds as its form opens."""
        control = self._controls(item).get(each.name)
        return "" if control is None else _value(control)

    def send(self, item: Item | None, values: Mapping[Input, str]) -> Outcome | None:
        """None if the item's form lacks one of the fields, or the pack refuses."""
        screen = self._sent(item, values)
        return Outcome.of(screen.changes) if screen else None

    def shows(self, each: Input, text: str) -> bool:
        """Whether the site shows it afterwards: on the next page, or when the form is opened."""
        if not (sent := self._sent(self.example, {each: text})):
            return False
        page = next((p for p in self.place.trail[::-1] if p.is_page), self.ways.survey.home)
        opening = self.place.screen.replies[len(page.screen.replies) :]
        again = sent.after(reply(Verb.GOTO, text=page.screen.address.href()), *opening)
        if is_typed(each.element) and not is_picker(each.element):
            return text in sent.observation or text in again.observation
        button = _same_button(again, self.place.screen, self._button.element)
        control = None if button is None else _fields(again, button).get(each.name)
        return control is not None and _value(control) == text

    def _sent(self, item: Item | None, values: Mapping[Input, str]) -> Screen | None:
        """A script may draw the form anew after any move, so its button is looked for again."""
        (place, first), replies = self.found[item], list[str]()
        screen: Screen | None = place.screen
        button = first
        for each, text in sorted(values.items(), key=lambda pair: not is_picker(pair[0].element)):
            if (
                not screen
                or button is None
                or (control := _fields(screen, button).get(each.name)) is None
            ):
                return None
            if is_picker(control):
                screen = picked(screen, control, text)
                button = screen and _same_button(screen, place.screen, first)
            elif kind_of(control) == "checkbox":
                replies += [click(control)] * (text != _value(control))
            else:
                verb = Verb.SELECT_OPTION if control.tag == "select" else Verb.FILL
                replies.append(reply(verb, id_of(control), text))
        if screen and replies and button is not None and not is_enabled(button):
            screen, replies = screen.after(*replies), []
            button = _same_button(screen, place.screen, first)
        if not screen or button is None:
            return None
        last = reply(Verb.PRESS, id_of(button), "Enter") if is_typed(button) else click(button)
        screen = screen.after(*replies, last)
        return None if screen.is_dead or not screen.has_written else screen

    def rules(self, items: list[Item], row: str, variables: dict[Input, str]) -> list[Rule]:
        """For the expert: with no `items`, on the very page where the button was found."""
        ways, things = self.ways, self.about.things if items and self.about else None
        found: Found = {item: self.found[item] for item in items}
        found = found or {None: self.found[self.example]}
        page = ways.on_page({item: place for item, (place, _) in found.items()}, things, row)
        values = {
            each.name: name for each, name in variables.items() if not is_picker(each.element)
        }
        rules = [
            rule
            for each, name in variables.items()
            if is_picker(each.element)
            for rule in picking(ways, self.place.screen, each.element, name, page)
        ]

        def fill(place: Place, button: Element) -> Rule:
            form = form_of(button)
            assert form is not None
            rule = {"form": ways.selector(place, form), "values": values}
            own = [
                c for c in place.screen.controls if kind_of(c) == "submit" and form_of(c) is form
            ]
            is_first = [button] == own[:1] == form.xpath(".//button | .//input[@type='submit']")[:1]
            return rule | ({} if is_first or not own else {"submit": ways.selector(place, button)})

        def finish(place: Place, button: Element) -> Rule:
            selector = ways.selector(place, button)
            return {"press": selector, "key": "Enter"} if is_typed(button) else {"click": selector}

        makers = [fill] * bool(values) + [finish] * (not values or is_typed(self._button.element))
        rules += [rule for make in makers for rule in ways.rules_on(found, things, row, make)]
        return rules + ways.to(self.place, row * bool(things and not self._button.slot))

    def milestones(self, row: str) -> list[dict[str, str]]:
        return self.ways.milestones(self.place, row * (not self._button.slot))
