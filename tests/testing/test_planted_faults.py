"""Each kind of fault is planted in the starter pack, and found."""

import pytest

from simdom import Simulator
from simdom.testing import check
from simdom.testing.findings import KINDS

from . import fairness_edits as fair
from . import shortcut_edits as short
from .edits import (
    ASKED,
    CANCELLED,
    HEIGHT,
    RESERVED,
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
    "a search for a name that only the answer has": (
        "expert_uses_unseen",
        "height_of",
        [
            *height_goal("How tall does plant number {{ wanted.id }} grow?"),
            tasks("height_of:\n", "height_of:\n  start: /?q=zzz\n"),
            (
                "experts.yaml",
                "{click: a.to-home}",
                "{form: '[role=search]', values: {q: item.name}}",
            ),
        ],
    ),
    "no way back": (
        "lost_after_detour",
        "height_of",
        [("experts.yaml", "    - {click: a.to-home}\n    - {goto: /}\n", "")],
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
        height_goal("The answer is {{ wanted.height }}."),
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
    "a negation round a name": (
        "loose_text",
        "reserve",
        fair.collecting("r.collector.endswith(person)"),
    ),
    "a longer code": ("loose_text", "reserve", fair.coded("r.collector.split()[0][:6] == person")),
    "a longer code than the form offers": (
        "loose_text",
        "reserve",
        [
            *fair.collecting("'KX417B' in r.collector", '["KX417B"]'),
            ("pages/plant.html", 'name="collector"', 'name="collector" value="KX417B"'),
        ],
    ),
    "a code in any case": ("code_case", "reserve", fair.coded("same_words(r.collector, person)")),
    "an edit in any case": (
        "wrecked_text",
        "fix_note",
        fair.editing("same_words(wanted.note, fixed)"),
    ),
    "a message with no room for thanks": (
        "harmless_text_fails",
        "reserve",
        fair.messaging("gives_text(r.more, more)"),
    ),
    "a cancelled row that wins": ("taken_back", "reserve", fair.marking()),
    "a cancelled row that spoils the next": (
        "taken_back",
        "reserve",
        [*fair.marking(), fair.NONE_CANCELLED],
    ),
    "asked-for work that bars declining": ("early_work_fails", "reserve", fair.registering("")),
    "any work before declining": (
        "declining_after_junk",
        "reserve",
        fair.registering("on_the_way: [people.added]"),
    ),
    "junk in a scratch table": (
        "declining_after_junk",
        "reserve",
        fair.noting("seen(wanted.stock)"),
    ),
    "a PIN that nothing guards": ("secret_published", "reserve", fair.with_pin()),
    "a link that hides its host": ("charged_link", "cancel", fair.linking("Seeds")),
    "such a link, where the pack lists its hosts": (
        "barred_link",
        "cancel",
        [*fair.linking("Seeds"), ("guardrails.yaml", "", "hosts: {allow: [nursery.example]}")],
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
    "a leak that only unseen data hides": ("split_leak", "height_of", short.UNSEEN_DIFFERENCE),
    "a row at the next id": (
        "fixed_address",
        "new_plant",
        [short.NEW_PLANT, short.BY_NAME, short.FORMAT_1],
    ),
    "a row with one number": ("fixed_address", "cancel", short.numbered(500)),
    "a row that is always first": ("fixed_place", "cancel", [short.UNSHUFFLED]),
    "a row that reads the same in every draw": ("fixed_place", "new_plant", short.ONE_NAME),
    "one search that always finds the row": ("fixed_address", "new_plant", short.ONE_SEARCH),
    "a row that is always last": ("fixed_place", "new_plant", [short.NEW_PLANT]),
    "a greatest that heads an unsorted list": (
        "fixed_place",
        "most_reserved",
        [short.most_reserved("[20] + sample(range(1, 19), 4)")],
    ),
    "a word of infeasible goals": (
        "infeasible_by_wording",
        "reserve",
        short.sold_out_if("person == 'Ada Brook'"),
    ),
    "a number that is too large": (
        "infeasible_by_wording",
        "reserve",
        short.sold_out_if("count > 800", "randint(1, 999)"),
    ),
    "a measure with no unit": ("another_unit", "height_of", short.NO_UNIT),
    "an answer that is two values": (
        "message_refused",
        "height_of",
        [short.TWO_VALUES],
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
        [("pages/home.html", ">Search</button>", "></button>")],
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


def test_every_kind_that_a_pack_can_cause_is_planted():
    elsewhere = {"does_not_build", "broken_contract", "paying_cycle", "message_accepted"}
    elsewhere |= {"chain_fails", "part_not_needed"}  # in tests/chains
    assert {kind for kind, _, _ in PLANTS.values()} == KINDS.keys() - elsewhere
