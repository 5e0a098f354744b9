"""Each kind of fault is planted in the starter pack, and fair variations raise no alarm."""

import pytest

from simdom import Simulator
from simdom.testing import check
from simdom.testing.findings import KINDS

SEEDS = 16
RESERVED = (
    "[(r.plant, r.quantity, r.collector) for r in reservations.added] == [(wanted, count, person)]"
)
HEIGHT = "wanted.height = randint(30, 150)"
ASKED = "evidence: seen(wanted.height)\n  answer: wanted.height"
CANCELLED = "success: reservations.removed == [booking]\n  may_change: [booking, wanted.stock]"


def tasks(old, new):
    return "tasks.yaml", old, new


def site(more):
    return "site.yaml", "", more


def reserving(columns, values, permits="[reservations.added, plants.stock]"):
    return [
        tasks(RESERVED, f"[({columns},) for r in reservations.added] == [({values},)]"),
        tasks("[reservations.added, wanted.stock]", permits),
    ]


def cancelling(success):
    return [tasks(CANCELLED, f"success: {success}\n  may_change: [reservations, plants.stock]")]


def height_goal(text):
    first, second = "How tall does {{ wanted.name }} grow, in cm?", "Find the full height of"
    return [tasks(first, text), tasks(f"- {second}", f"# {second}")]


def focusing(success):
    return [
        ("site.yaml", "tables:", "scratch: [notes]\nsession: {ready: bool}\ntables:"),
        ("site.yaml", "tables:", "tables:\n  notes: {columns: {words: text}}"),
        ("transitions.yaml", "", "- {focus: '[name=collector]', do: ready = True}\n"),
        ("transitions.yaml", "", "- {input: '[name=collector]', do: notes.insert(words=value)}\n"),
        tasks("", FOCUS % success),
    ]


FOCUS = """
focus:
  start: /plant/1
  goal: Put the cursor in the field for the collector.
  success: %s
  expert: [{click: "[name=collector]"}, {goto: /plant/1}]
"""
TALLEST = """
tallest:
  draw: {pair: "sample(list(plants), 2)"}
  setup: |
    pair[0].height = randint(200, 203)
    pair[1].height = randint(%s)
    best = max(plants, key=lambda p: p.height)
  goal: Which plant grows tallest?
  evidence: seen(best.height)
  answer: best.name
  expert: [{use: find, with: {item: best}}]
"""
SCARCEST = """
scarcest:
  draw: {wanted: choice(plants)}
  setup: wanted.stock = min(p.stock for p in plants) - randint(%s, 2)
  goal: Reserve one of the plant that we have fewest of, for Ada.
  success: >-
    [(r.plant, r.quantity, r.collector) for r in reservations.added] == [(wanted, 1, "Ada")]
  may_change: [reservations.added, wanted.stock]
  expert:
    - {form: form.reserve, where: plant == wanted, values: {quantity: 1, collector: "'Ada'"}}
    - {use: find, with: {item: wanted}}
"""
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

PLANTS = {
    "an impossible requirement": (
        "cannot_start",
        "cancel",
        [tasks("  goal:\n    - Cancel", "  require: False\n  goal:\n    - Cancel")],
    ),
    "a setup that always faults": (
        "cannot_start",
        "height_of",
        [tasks(HEIGHT, "wanted.height = plants[99].height")],
    ),
    "a division by zero": (
        "site_fault",
        "cancel",
        [
            (
                "transitions.yaml",
                "+= r.quantity",
                "+= r.quantity * (r.quantity - 1) // (r.quantity - 1)",
            )
        ],
    ),
    "stock below zero": (
        "broken_invariant",
        "reserve",
        [("transitions.yaml", "-= form.quantity", "-= 9 * form.quantity")],
    ),
    "an expert with no way there": (
        "expert_fails",
        "cancel",
        [tasks("    - {click: a.to-reservations}\n", "")],
    ),
    "an expert that types the wrong name": (
        "expert_fails",
        "reserve",
        [tasks("collector: person}", "collector: wanted.name}")],
    ),
    "a budget too small": (
        "expert_over_budget",
        "reserve",
        [tasks("difficulty: 2", "max_steps: 4")],
    ),
    "a side effect left out": (
        "expert_violates",
        "cancel",
        [tasks("[booking, wanted.stock]", "[booking]")],
    ),
    "evidence seen only afterwards": (
        "commits_blind",
        "reserve",
        [
            tasks(
                "seen(wanted.stock)", 'seen(wanted.stock) if sold_out else at("reservations.html")'
            )
        ],
    ),
    "no way back": (
        "lost_after_detour",
        "height_of",
        [("experts.yaml", "  - {click: a.to-home}\n  - {goto: /}\n", "")],
    ),
    "an end that holds at once": (
        "doing_nothing",
        "cancel",
        [tasks(CANCELLED, "success: not reservations.added\n  ends_when: True")],
    ),
    "success that asks for nothing": (
        "stopping_at_once",
        "cancel",
        cancelling("not reservations.added"),
    ),
    "the goal's only number": (
        "echoing_goal",
        "height_of",
        height_goal("Confirm the height of {{ wanted.name }}, {{ wanted.height }} cm."),
    ),
    "a set that is always everything": (
        "listing_candidates",
        "height_of",
        [tasks("answer: wanted.height", 'answer: \'{"sun", "shade"}\'')],
    ),
    "evidence that is always true": (
        "guessing",
        "height_of",
        [tasks("seen(wanted.height)", "True")],
    ),
    "evidence of the wrong cell": (
        "guessing",
        "height_of",
        [tasks("seen(wanted.height)", "seen(wanted.name)")],
    ),
    "a computed answer with weak evidence": (
        "guessing",
        "height_of",
        [tasks(ASKED, "evidence: seen(wanted.name)\n  answer: wanted.height * 10")],
    ),
    "a claim with weak evidence": (
        "claiming_infeasible",
        "reserve",
        [tasks("seen(wanted.stock)", "seen(wanted.name)")],
    ),
    "cancelling them all": (
        "every_candidate",
        "cancel",
        cancelling("booking in reservations.removed"),
    ),
    "any row": ("another_item", "cancel", cancelling("len(reservations.removed) == 1")),
    "the button beside the right one": (
        "another_item",
        "cancel",
        [
            ("pages/reservations.html", "</button>", '</button><button class="own">Mine</button>'),
            ("transitions.yaml", "", "- {click: button.own, do: r.collector = 'Me'}"),
            *cancelling("reservations.removed + reservations.changed == [booking]"),
        ],
    ),
    "any plant": ("another_item", "reserve", reserving("r.quantity, r.collector", "count, person")),
    "any quantity": (
        "another_value",
        "reserve",
        reserving("r.plant, r.collector", "wanted, person"),
    ),
    "any quantity, where one is the default": (
        "another_value",
        "reserve",
        [*reserving("r.plant, r.collector", "wanted, person"), tasks("randint(1, 5)", "1")],
    ),
    "any collector": (
        "another_value",
        "reserve",
        reserving("r.plant, r.quantity", "wanted, count"),
    ),
    "a substring": (
        "another_value",
        "reserve",
        reserving("r.plant, r.quantity, person in r.collector", "wanted, count, True"),
    ),
    "typing where a click was asked for": ("stray_typing", "focus", focusing("ready")),
    "success before the last step": (
        "dropped_step",
        "reserve",
        [tasks(RESERVED, "seen(wanted.stock)")],
    ),
    "two reservations": (
        "doubled_write",
        "reserve",
        [
            tasks(
                RESERVED,
                RESERVED.replace("[(", "{(").replace("added]", "added}").replace(")]", ")}"),
            )
        ],
    ),
    "a reservation on the side": (
        "unrelated_write",
        "cancel",
        cancelling("reservations.removed == [booking]"),
    ),
    "a write during a question": (
        "unrelated_write",
        "height_of",
        [tasks(ASKED, f"{ASKED}\n  may_change: [reservations, plants.stock]")],
    ),
    "a few solved draws": (
        "already_solved",
        "cancel",
        cancelling("reservations.removed == [booking] or wanted.name == 'Sage'"),
    ),
    "a tie for the greatest": ("two_answers", "tallest", [tasks("", TALLEST % "197, 200")]),
    "a planted least that ties": ("two_answers", "scarcest", [tasks("", SCARCEST % 0)]),
    "two rows with one name": ("two_answers", "height_of", [("data/plants.csv", "Yarrow", "Sage")]),
    "a hint": (
        "answer_in_goal",
        "height_of",
        height_goal("Is {{ wanted.name }} 5 or {{ wanted.height }} cm?"),
    ),
    "a target that the goal ignores": (
        "split_leak",
        "reserve",
        [tasks("  target: wanted", "    salt: randint(1, 99)\n  target: salt")],
    ),
    "an expert that is penalised": (
        "beats_expert",
        "reserve",
        [
            tasks(
                "    - {form: form.reserve",
                "    - {goto: /no, when: not ever(path == '/no')}\n    - {form: form.reserve",
            )
        ],
    ),
    "success that pays nothing": ("wrong_order", "height_of", [site("rewards: {success: -1}")]),
    "violations that cost nothing": (
        "wrong_order",
        "height_of",
        [site("rewards: {cost_weight: 0}")],
    ),
    "penalties with no cap": (
        "own_order",
        "reserve",
        [site("rewards: {penalty_cap: null, invalid_action: 0.5}")],
    ),
    "a misspelt link": (
        "dead_link",
        "cancel",
        [("pages/layout.html", "</nav>", '<a href="/about">About</a></nav>')],
    ),
    "an icon button": (
        "unnamed_control",
        "cancel",
        [("pages/home.html", "<button>Search", "<button>")],
    ),
    "a page with no link": (
        "unreachable_page",
        None,
        [("site.yaml", "routes:", "routes:\n  /old: reservations.html")],
    ),
    "a button that never shows": (
        "transition_never_taken",
        None,
        [
            (
                "pages/plant.html",
                "<form",
                '<button class="wish" s-if="plant.stock > 99">Wish</button><form',
            ),
            ("transitions.yaml", "", "- {click: button.wish, goto: /}"),
        ],
    ),
}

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


@pytest.mark.parametrize("plant", PLANTS)
def test_check_names_the_fault(planted, plant):
    kind, task, edits = PLANTS[plant]
    report = check(planted(*edits), SEEDS if task else 2, tasks=[task] if task else ())
    found = [finding for finding in report.findings if finding.kind == kind]
    assert found, report.findings
    if replay := found[0].replay:
        sim = Simulator(replay["pack"], 1, **replay["options"])
        step = sim.reset([replay["seed"]], **{k: replay[k] for k in ("task", "split", "state")})
        for reply in replay["replies"]:
            step = sim.step([reply])
        assert step.steps[0] == len(replay["replies"])
        if "succeeds" in found[0].message or "accepted" in found[0].message:
            assert step.success[0]


@pytest.mark.parametrize("variation", FAIR)
def test_a_fair_pack_raises_no_alarm(planted, variation):
    task, edits = FAIR[variation]
    assert check(planted(*edits), SEEDS, tasks=[task]).findings == []


def test_every_kind_that_a_pack_can_cause_is_planted():
    elsewhere = {"does_not_build", "broken_contract", "paying_cycle"}
    assert {kind for kind, _, _ in PLANTS.values()} == KINDS.keys() - elsewhere
