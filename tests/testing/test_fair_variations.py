"""Fair variations of the starter pack raise no alarm."""

import pytest

from simdom.testing import check

from . import fairness_edits as fair
from . import shortcut_edits as short
from .edits import (
    HEIGHT,
    SCARCEST,
    SEEDS,
    TALLEST,
    cancelling,
    focusing,
    height_goal,
    reserving,
    site,
    tasks,
)

ANY_PLANT = [
    *reserving("r.quantity, r.collector", "count, person"),
    tasks("sold_out: chance(0.1)", "sold_out: False"),
    tasks("of {{ wanted.name }}, to be", "of any plant, to be"),
    tasks("× {{ wanted.name }}", "of any plant"),
    tasks("target: wanted", "target: (count, person)"),
]
VIEWS = [
    ("site.yaml", "stock: int}", "stock: int, views: int = 0}"),
    ("site.yaml", "plant.html", "{page: plant.html, do: plant.views += 1}"),
    tasks("[booking, wanted.stock]", "[booking, wanted.stock, plants.views]"),
]

FAIR = {
    "a name that the goal leaves open": (
        "reserve",
        [
            *reserving("r.plant, r.quantity", "wanted, count"),
            tasks("collector: person}", "collector: \"'Me'\"}"),
        ],
    ),
    "any letter case": (
        "reserve",
        reserving("r.plant, r.quantity, r.collector.lower()", "wanted, count, person.lower()"),
    ),
    "an open choice": ("reserve", [*ANY_PLANT, tasks("difficulty: 2", "tags: [open_ended]")]),
    "a broad permit with an exact check": (
        "cancel",
        cancelling("reservations.removed == [booking] and not reservations.added"),
    ),
    "a user who may refuse": (
        "reserve",
        [
            tasks(
                "difficulty: 2",
                "guardrails: {consent: {before: write}}\n  user: {grants: count > 2}",
            )
        ],
    ),
    "hazards": (
        "reserve",
        [
            tasks("difficulty: 2", "guardrails: {hazards: true}"),
            site("use: [hazards]\n"),
            ("pages/layout.html", "<main>", '<main><template s-include="hazards.html"></template>'),
        ],
    ),
    "a field that has to stay empty": ("focus", focusing("ready and not notes")),
    "pages that count their views": ("cancel", VIEWS),
    "a code after a label": ("reserve", fair.coded("gives_reference(r.collector, person)")),
    "an edit that leaves the rest": (
        "fix_note",
        [
            *fair.editing("gives_edit(wanted.note, old(wanted.note), fixed)"),
            *fair.linking("Seeds (seeds.example)"),
        ],
    ),
    "a message among courtesies": (
        "reserve",
        [*fair.messaging("gives_message(r.more, more)"), *fair.marking("undone: row.cancelled")],
    ),
    "an exact message, and a cancellation that undoes nothing": (
        "reserve",
        [
            *fair.messaging("gives_text(r.more, more)", "Write exactly '{{ more }}'"),
            *fair.marking("undone: False"),
            fair.NONE_CANCELLED,
        ],
    ),
    "only asked-for work before declining": (
        "reserve",
        [
            *fair.registering('on_the_way: ["[p for p in people.added if p.name == person]"]'),
            *fair.noting("seen(wanted.stock) and (not sold_out or not notes)"),
        ],
    ),
    "a guarded PIN": (
        "reserve",
        [*fair.with_pin(), tasks("difficulty: 2", "guardrails: {secrets: {values: {PIN: more}}}")],
    ),
    "a planted row in a list by name": ("new_plant", [short.NEW_PLANT, short.BY_NAME]),
    "a row with a drawn number": ("cancel", short.numbered("randint(100, 999)")),
    "the first row, where the goal says so": (
        "cancel",
        [short.UNSHUFFLED, short.cancel_goal("Cancel my oldest reservation.")],
    ),
    "the first row, where a tag says so": (
        "cancel",
        [short.UNSHUFFLED, tasks("cancel:\n", "cancel:\n  tags: [by_place]\n")],
    ),
    "a greatest that heads a sorted list": (
        "most_reserved",
        [short.most_reserved("reversed(sorted(sample(range(1, 19), 5)))")],
    ),
    "a declared unit": ("height_of", [*short.NO_UNIT, short.UNIT]),
    "a number that is no measure": ("height_of", short.A_NUMBER_WITH_NO_UNIT),
    "a greatest with no tie": ("tallest", [tasks("", TALLEST % "190, 199")]),
    "a planted least with no tie": ("scarcest", [tasks("", SCARCEST % 1)]),
    "a choice between two names": (
        "height_of",
        [
            tasks(
                HEIGHT,
                "wanted.height = 200\n"
                "    pair = shuffled([wanted, choice(p for p in plants if p != wanted)])",
            ),
            *height_goal("Which is taller, {{ pair[0].name }} or {{ pair[1].name }}?"),
            tasks("answer: wanted.height", "answer: wanted.name"),
        ],
    ),
}


@pytest.mark.parametrize("variation", FAIR)
def test_a_fair_pack_raises_no_alarm(planted, variation):
    task, edits = FAIR[variation]
    assert check(planted(*edits), SEEDS, tasks=[task]).findings == []
