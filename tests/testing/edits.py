"""Edits to the starter pack, in the form that the fixture `planted` takes."""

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
  target: pair[0]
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
