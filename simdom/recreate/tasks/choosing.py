"""Choosing a varied set of task templates from all that a survey allows."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import islice

from simdom.recreate.evidence.names import Names
from simdom.recreate.tasks import navigating, writing
from simdom.recreate.tasks.experiments import find_operations
from simdom.recreate.tasks.jobs import Named, Task
from simdom.recreate.tasks.questions import Questions, page_questions
from simdom.recreate.tasks.sending import Examples
from simdom.recreate.tasks.survey import Survey
from simdom.recreate.tasks.things import Things
from simdom.recreate.tasks.ways import Ways

MOST_LISTS, MOST_OF_A_SORT, MOST_PROPOSED = 6, 8, 48
NAME_WORDS = 7


def _next(source: Iterator[Named]) -> Named | None:
    """Markup that one sort of task cannot make sense of costs only the rest of that sort."""
    try:
        return next(source, None)
    except (LookupError, RuntimeError, ValueError) as error:
        warnings.warn(f"some tasks were left out ({error!r})", stacklevel=1)
        return None


def _in_turn(sources: Iterable[Iterable[Named]]) -> Iterator[Named]:
    """The first of each, then the second of each, and so on."""
    waiting = [iter(source) for source in sources]
    while waiting:
        for source in list(waiting):
            if named := _next(source):
                yield named
            else:
                waiting.remove(source)


def _best_lists(survey: Survey) -> list[Things]:
    """One for each table: the fullest of those that lead to their items."""
    opened = {place.about.things for place in survey.places if place.about}
    ranked = sorted(
        (things for things in survey.things if things.named[1:]),
        key=lambda t: (
            *(t not in opened, t.is_own, t.noun == "item"),
            *(-number for number in t.richness),
        ),
    )
    best: dict[object, Things] = {}
    for things in ranked:
        best.setdefault(things.table, things)
    return list(best.values())[:MOST_LISTS]


def choose_tasks(ways: Ways, examples: Examples) -> dict[str, Task]:
    """Any first part of them is varied too."""
    lists, operations = _best_lists(ways.survey), find_operations(ways, examples)
    asked = [Questions(ways, things) for things in lists]
    sorts = [
        writing.single(ways, operations, "create"),
        writing.single(ways, operations, "edit", "extend"),
        writing.single(ways, operations, "delete", "append", "press"),
        _in_turn(each.look_ups() for each in asked),
        _in_turn(navigating.searches(ways, things) for things in lists),
        _in_turn(navigating.views(ways, things) for things in lists),
        _in_turn(each.counts() for each in asked),
        _in_turn(each.comparisons() for each in asked),
        writing.chained(ways, operations),
        writing.described(ways, operations, asked),
        _in_turn(navigating.item_pages(ways, things) for things in lists),
        navigating.pages(ways),
        _in_turn([*(each.finding() for each in asked), page_questions(ways)]),
    ]
    tasks, names, goals = dict[str, Task](), Names(["explore", "sign_in"]), set[str]()
    for name, task in _in_turn(islice(sort, MOST_OF_A_SORT) for sort in sorts):
        if task["goal"][0] + name not in goals:
            goals.add(task["goal"][0] + name)
            tasks[names.new(" ".join(name.split()[:NAME_WORDS]), "task", longest=60)] = task
        if len(tasks) == MOST_PROPOSED:
            break
    return tasks
