"""What can be asked about a list's items: its columns, and the labelled values on their pages."""

import re
from collections.abc import Iterator

from simdom.recreate.tasks import wording
from simdom.recreate.tasks.lists import holder_of_text, labelled
from simdom.recreate.tasks.screens import Element, mark_of
from simdom.recreate.tasks.survey import Place
from simdom.recreate.tasks.things import Fact, Item, Things
from simdom.recreate.tasks.ways import Ways

MOST_PLACES = 5  # of an item, that are read
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_COMMON = frozenset(
    """author sender status state price size category priority owner assignee email phone version
    type rating quantity city country company role""".split()
)


def _is_telling(fact: Fact) -> bool:
    given = [text for text in fact.values.values() if text]
    is_name = all(text == item.name for item, text in fact.values.items())
    return len(set(given)) > 1 and all(map(wording.is_lasting, given)) and not is_name


def listed_facts(ways: Ways, things: Things) -> list[Fact]:
    """Where a list has no headings, a column's name serves if it is a common word for a value."""
    columns: dict[str, dict[Item, Element]] = {}
    for item in things.items:
        for label, cell in item.entry.cells.items():
            is_choice = not cell.xpath(".//button | .//select | .//input")
            columns.setdefault(label, {}).update({item: cell} if is_choice else {})
        for element in () if item.entry.cells else item.entry.texts.values():
            number = mark_of(holder_of_text(element))
            printed = None if number is None else ways.marks.printed(number)
            words = re.split(r"[\W_]+", f"{printed and printed.column} {element.get('class')}")
            for word in [word for word in words if word in _COMMON][:1]:
                columns.setdefault(word, {})[item] = element
    whole = {label: own for label, own in columns.items() if len(own) == len(things.items)}
    return list(filter(_is_telling, (things.fact(*pair, ways.marks) for pair in whole.items())))


def _is_recorded(things: Things, item: Item, place: Place) -> bool:
    """Rather than pieced together from other items' pages."""
    page, pages = place.screen.page, things.records[item.id].get("pages")
    return not page or pages is None or page.shown in pages


def page_facts(ways: Ways, things: Things) -> Iterator[tuple[Place, Fact]]:
    own = (p for p in ways.survey.places if p.about and p.about.things is things)
    places = [place for place in own if _fresh_values(place)][:MOST_PLACES]
    for place in places:
        twins = ways.twins(place, things)
        shown = {i: _fresh_values(t) for i, t in twins.items() if _is_recorded(things, i, t)}
        for label in _fresh_values(place):
            elements = {item: values[label] for item, values in shown.items() if label in values}
            if elements and _is_telling(fact := things.fact(label, elements, ways.marks)):
                yield place, fact


def _fresh_values(place: Place) -> dict[str, Element]:
    fresh = set(place.fresh)
    values = labelled(place.screen, place.listed)
    return {label: element for label, element in values.items() if element in fresh}


def ordered(things: Things, fact: Fact, row: str) -> str:
    """As a number or a date, which can be compared and written in any way; or else ""."""
    if fact.numbers:
        return fact.number(row)
    return f"date({row}.{fact.printed.column})" if days(things, fact) else ""


def days(things: Things, fact: Fact) -> dict[Item, str]:
    """Each item's, if the column that it prints holds dates."""
    column = fact.printed.column
    cells = {i: str(things.records[i.id].get(column)) for i, text in fact.values.items() if text}
    return cells if all(map(_DAY.fullmatch, cells.values())) else {}


def assignments(things: Things, fact: Fact, row: str, value: str) -> list[str]:
    """Statements that give a row another value wherever it shows; none if no page would follow."""
    if not fact.is_live or things.is_paged:
        return []
    return [f"{row}.{column} = {value}" for column in things.twins(fact.printed.column)]


def swapping(things: Things, fact: Fact, first: str, second: str) -> list[str]:
    column = fact.printed.column
    if not assignments(things, fact, first, ""):
        return []
    keeping = [f"_first = {first}.{column}", f"_second = {second}.{column}"]
    swaps = assignments(things, fact, first, "_second") + assignments(
        things, fact, second, "_first"
    )
    return keeping + swaps
