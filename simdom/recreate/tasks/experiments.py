"""Finding out what each button that the survey met can be asked to do."""

import re
from collections.abc import Iterator

from simdom.recreate.entities.actions import MARK as FORM
from simdom.recreate.entities.actions import UNRECORDED
from simdom.recreate.tasks import wording
from simdom.recreate.tasks.operations import MESSAGE, Entered, Influences, Operation
from simdom.recreate.tasks.pickers import is_picker
from simdom.recreate.tasks.screens import form_of
from simdom.recreate.tasks.sending import Examples, Input, Outcome, Sending
from simdom.recreate.tasks.things import Item
from simdom.recreate.tasks.values import value_for
from simdom.recreate.tasks.ways import Ways

MOST_BUTTONS, MOST_ENTERED, MOST_EDITS = 80, 5, 4
_PERVADING = re.compile(  # on a live site, a change to these would upset every later task
    r"(?i)language|locale|time ?zone|theme|pass(word|code)|login|user ?name|admin|\burl\b"
)


def find_operations(ways: Ways, examples: Examples) -> list[Operation]:
    """The first button of each form that does anything, such as Save and not Save and close."""
    found: list[Operation] = []
    tried, done = set[object](), set[object]()
    for button in ways.survey.buttons:
        form, things = form_of(button.element), button.about and button.about.things
        name = None if form is None else form.get(FORM)
        label = button.place.screen.name(button.element)
        if name == UNRECORDED or (things, name, label) in tried or len(tried) > MOST_BUTTONS:
            continue
        tried.add((things, name, label))
        sending = Sending(ways, button, examples)
        own = list(_pressing(sending))
        if not own and sending.inputs and (things, name) not in done:
            own = list(_filling(sending))
            done.update([(things, name)] * bool(own))
        found += own
    return found


def _own_rows(sending: Sending, item: Item | None) -> set[tuple[str, int]]:
    things = sending.about and sending.about.things
    return {(things.table, item.id)} if things and item and not things.is_own else set()


def _pressing(sending: Sending) -> Iterator[Operation]:
    """A button that deletes its item, or changes it with nothing entered."""
    own = _own_rows(sending, sending.example)
    if not own or not (first := sending.send(sending.example, {})):
        return
    deletes = own <= set(first.removed)
    if not deletes and (sending.inputs or first.changed != own or not sending.label):
        return
    sending.find_twins()
    written = {cell.column: value for cell, value in first.cells.items() if cell.id}
    outcomes: dict[Item | None, Outcome] = {}
    for item, (place, button) in sending.found.items():
        outcome, own = sending.send(item, {}), _own_rows(sending, item)
        if not outcome or outcome.added != first.added or not outcome.changed <= own:
            continue
        if deletes:
            is_alike = own <= set(outcome.removed)
        else:
            is_alike = wording.as_label(place.screen.name(button)) == sending.label
            is_alike &= {c.column: v for c, v in outcome.cells.items() if c.id} == written
        outcomes |= {item: outcome} if is_alike else {}
    if outcomes:
        yield Operation("delete" if deletes else "press", sending, [], outcomes)


def _filling(sending: Sending) -> Iterator[Operation]:
    wanted = [each for each in sending.inputs if each.value and (each.taken or each.is_required)]
    values = {each: each.trials[0] for each in wanted if each.element.get("type") != "checkbox"}
    if not (outcome := sending.send(sending.example, values)):
        return
    keys = sending.ways.survey.visitor.keys
    keyed = [table for table in outcome.added if any(table == own for own, _ in keys)]
    if not outcome.changed and (keyed or not _own_rows(sending, sending.example)):
        yield from _creating(sending, values, next(iter(keyed or outcome.added), ""))
    elif len(outcome.changed) < 2 and not outcome.removed:
        yield from _editing(sending)


def _creating(sending: Sending, values: dict[Input, str], table: str) -> Iterator[Operation]:
    """With the fields that the form requires, and with more of those that the recording filled."""
    survey, about = sending.ways.survey, sending.about
    if not table or (about and about.things.table == table):
        return
    influences = Influences(sending, values)
    entered = [e for e in map(influences.entered, values) if e and e.cell[:2] == (table, None)]
    empty = [e for e in entered if not sending.offered(sending.example, e.input)[:1].isalnum()]
    lists = [things for things in survey.things if things.table == table]
    naming = [e for e in entered if any(t.name.printed.column == e.cell.column for t in lists)]
    needed = [e for e in entered if e in naming or (e.input.is_required and e in empty)]
    is_marked = any(each.is_required for each in sending.inputs)
    more = list(dict.fromkeys(e.input for e in (*needed, *empty, *entered)))
    more = more[: max(MOST_ENTERED, len(needed))] if is_marked else more[: 2 * MOST_ENTERED]
    labels = (p.label for p in sending.place.trail[::-1][:2])
    nouns = [things.noun for things in lists if things.noun != "item"]
    nouns += map(wording.added_noun, (*labels, sending.place.heading, sending.label))
    if any(table == own for own, _ in survey.visitor.keys):
        nouns += [
            wording.as_noun(v) or "item" for v, own in survey.marks.tables.items() if own == table
        ]
    if not (noun := next(filter(None, nouns), "")):
        return
    fuller = [e for e in entered if e.input in more]
    for chosen in [fuller, needed] if is_marked and needed != fuller else [fuller]:
        outcome = chosen and sending.send(sending.example, _samples(chosen))
        if outcome and outcome.added.get(table) == 1:
            yield Operation(
                "create", sending, chosen, {None: outcome}, influences.others(chosen), noun
            )


def _samples(
    entered: list[Entered], sending: Sending | None = None, item: Item | None = None
) -> dict[Input, str]:
    """For each field, a value other than the one that it has for the item."""

    def other(each: Input) -> str:
        offered = sending.offered(item, each) if sending else None
        return next((text for text in each.trials if text != offered), each.trials[0])

    return {each.input: other(each.input) for each in entered}


def _editing(sending: Sending) -> Iterator[Operation]:
    """Each field by itself, and two together."""
    is_about_item = bool(_own_rows(sending, sending.example))
    if is_about_item:
        sending.find_twins()
    for each in sending.inputs:
        known = [sending.offered(item, each) for item in sending.found]
        if not each.value and not is_picker(each.element):
            each.value = value_for(each.element, each.label, each.taken, known)
    influences = Influences(sending, {})
    harmless = (each for each in sending.inputs if each.label and not _PERVADING.search(each.label))
    entered = [e for each in harmless if (e := influences.entered(each))]
    entered = [
        e for e in entered if sending.shows(*_samples([e], sending, sending.example).popitem())
    ]
    sorts = [e.value.sort for e in entered]
    turns = {e.input: sorts[:place].count(e.value.sort) for place, e in enumerate(entered)}
    entered.sort(key=lambda e: turns[e.input])  # one of each sort of value first
    alone = [o for e in entered[: 2 * MOST_EDITS] if (o := _edit(sending, influences, [e]))]
    edits = [operation for operation in alone if operation.verb == "edit"][:MOST_EDITS]
    yield from (operation for operation in alone if operation.verb != "edit")
    yield from edits
    pair = [e for operation in edits[-2:] for e in operation.entered]
    if len(pair) == 2 and (both := _edit(sending, influences, pair)):
        yield both


def _edit(sending: Sending, influences: Influences, entered: list[Entered]) -> Operation | None:
    outcomes: dict[Item | None, Outcome] = {}
    first = sending.send(sending.example, _samples(entered, sending, sending.example))
    if not first:
        return None
    is_about_item = first.changed <= _own_rows(sending, sending.example) != set()
    for item in sending.found if is_about_item else ():
        outcome = sending.send(item, _samples(entered, sending, item))
        if outcome and outcome.added == first.added and outcome.changed <= _own_rows(sending, item):
            columns = {cell.column for cell in outcome.cells}
            outcomes |= {item: outcome} if all(e.cell.column in columns for e in entered) else {}
    operation = Operation("edit", sending, entered, outcomes, influences.others(entered))
    if not is_about_item:
        if len(first.changed) != 1 or any(e.cell.id is None for e in entered):
            return None
        [(table, id)] = first.changed
        if any(things.table == table for things in sending.ways.survey.things):
            return None
        operation.subject, operation.outcomes = f"{table}[{id}]", {None: first}
        return operation
    [each, *more] = entered
    is_empty = not any(sending.offered(item, each.input) for item in outcomes)
    is_remark = each.value.sort == "sentence" and MESSAGE.search(each.input.label)
    if is_empty and not more and (is_remark or each.cell.id is None) and first.added:
        operation.verb = "append"
        label = re.sub(r"(?i)\s*\(.*", "", each.input.label)
        operation.noun = wording.added_noun(label) or wording.as_noun(label) or "text"
    elif is_empty and each.cell.id is None:
        return None
    elif not more and each.cell.id is not None and each.input.element.tag == "textarea":
        rows = sending.ways.survey.tables[each.cell.table]
        if outcomes and all(item and "\n" in rows[item.id][each.cell.column] for item in outcomes):
            is_only = sum(own.element.tag == "textarea" for own in sending.inputs) == 1
            operation.verb = "extend"
            operation.noun = "text" if is_only else wording.attribute(each.input.label)
    is_traced = all(e.cell.id is not None or operation.links(e.cell.table) for e in entered)
    return operation if outcomes and is_traced else None
