"""Edits to the starter pack that give a target or an end away, and their fair counterparts."""

from .edits import ASKED, HEIGHT, height_goal, tasks

FORMAT_1 = (
    "site.yaml",
    "format: 2",
    "format: 1\nfunctions: |\n  def someone() -> text:\n      return choice(['Ann Lee', 'Bo Ek'])",
)
UNSHUFFLED = tasks("in shuffled([wanted]", "in list([wanted]")
BY_NAME = ("pages/home.html", "else list(plants)", "else sorted(plants, key=lambda p: p.name)")
NEW_PLANT = tasks(
    "",
    """
new_plant:
  draw:
    called: choice(["Aa", "Da", "Fa", "La", "Pa", "Sa", "Za"]) + choice(["lia", "nia", "ria"])
  setup: wanted = plants.insert(name=called, height=randint(30, 150), stock=1)
  goal: How tall does {{ called }} grow, in cm?
  evidence: seen(wanted.height)
  answer: wanted.height
  expert: [{use: find, with: {item: wanted}}]
""",
)
ONE_NAME = [NEW_PLANT, tasks("insert(name=called", 'insert(name="Novelty"')]
ONE_SEARCH = [
    *ONE_NAME,
    tasks(
        "  expert: [{use: find,",
        """  expert: [{form: form, when: "url == '/'", values: {q: wanted.name}}, {use: find,""",
    ),
]


def numbered(number):
    """A reservation is cancelled at an address that holds its number."""
    link = '<a class="open" href="/reservations?number={{ r.number }}">{{ r.plant.name }}</a>'
    return [
        ("site.yaml", "collector: text}", "collector: text, number: int}"),
        ("site.yaml", "reservations.html", "{page: reservations.html, query: {number: int}}"),
        ("pages/reservations.html", "<button ", f'{link}<button s-if="r.number == number" '),
        tasks('"Ada Brook")', '"Ada Brook", number=randint(1000, 9999))'),
        tasks("get(plant=wanted)\n", f"get(plant=wanted)\n    booking.number = {number}\n"),
        tasks(
            "    - {click: a.to-res",
            "    - {click: a.open, where: r == booking}\n    - {click: a.to-res",
        ),
    ]


def most_reserved(quantities):
    return tasks(
        "",
        f"""
most_reserved:
  draw: {{some: "sample(list(plants), 5)"}}
  setup: |
    for each, count in zip(some, {quantities}):
        reservations.insert(plant=each, quantity=count, collector="Ada Brook")
    best = max(reservations, key=lambda r: r.quantity)
  goal: Which plant has the largest reservation?
  evidence: seen(best.quantity)
  answer: best.plant.name
  expert: [{{click: a.to-reservations}}, {{goto: /}}]
""",
    )


def cancel_goal(text):
    return tasks("Cancel the reservation of {{ wanted.name }}.", text)


def sold_out_if(condition, count="randint(1, 5)"):
    return [tasks("chance(0.1)", condition), tasks("randint(1, 5)", count)]


UNSEEN_DIFFERENCE = [
    ("site.yaml", "stock: int}", "stock: int, cost: int = 0}"),
    tasks("wanted: choice(plants)\n", "wanted: choice(plants)\n    salt: randint(1, 99999)\n"),
    tasks(HEIGHT, "wanted.cost = salt"),
]
NO_UNIT = height_goal("Find the height of {{ wanted.name }}.")
UNIT = tasks(ASKED, f"{ASKED}\n  unit: cm")
A_NUMBER_WITH_NO_UNIT = [
    *height_goal("Find the catalogue number of {{ wanted.name }}."),
    ("pages/plant.html", "Grows to {{ plant.height }} cm.", "Catalogue: {{ plant.height }}."),
]
TWO_VALUES = tasks(
    "answer: wanted.height", """answer: 'f"{wanted.height}, or {wanted.height + 5} in the sun"'"""
)
