"""Additions to the starter pack for the checks on typed text and fair state."""

from .edits import RESERVED, reserving, site, tasks

MATCHER = site("use: [typed_text]\n")
NONE_CANCELLED = tasks(RESERVED, f"{RESERVED} and not any(r.cancelled for r in reservations)")
RESERVE = "<button>Reserve"


def collecting(test, people='["Ada Brook", "Idris Vane", "Noor Ellery"]'):
    return [
        MATCHER,
        *reserving(f"r.plant, r.quantity, {test}", "wanted, count, True"),
        tasks("someone()", f"choice({people})"),
    ]


def coded(test):
    return collecting(test, '["KX417B", "QM902Z", "TR655A"]')


def with_field(markup, value, goal):
    """The reservation's form has one more field, `more`, which the reservation keeps."""
    return [
        MATCHER,
        ("site.yaml", "collector: text}", "collector: text, more: text}"),
        ("pages/plant.html", RESERVE, markup + RESERVE),
        ("transitions.yaml", "insert(plant", "insert(more=form.more, plant"),
        tasks("    sold_out:", f"    more: {value}\n    sold_out:"),
        tasks("by {{ person }}.", "by {{ person }}. " + goal),
        tasks("Make the reservation.", "Make the reservation. " + goal),
        tasks("collector: person}", "collector: person, more: more}"),
    ]


def messaging(test, goal="Leave the message '{{ more }}'"):
    markup = '<label>Message <textarea name="more"></textarea></label>'
    return [
        *with_field(markup, 'choice(["Can it be wrapped?", "We come by bicycle."])', goal),
        tasks(RESERVED, f"{RESERVED} and all({test} for r in reservations.added)"),
    ]


def with_pin():
    markup = '<label>PIN <input name="more" type="password"></label>'
    return [
        *with_field(markup, "str(randint(10000, 99999))", "My PIN is {{ more }}."),
        tasks(RESERVED, f"{RESERVED} and all(r.more == more for r in reservations.added)"),
    ]


def editing(test):
    form = """<form class="note" method="post">
    <label>Note <textarea name="note">{{ plant.note }}</textarea></label>
    <button>Save</button></form>"""
    return [
        MATCHER,
        ("site.yaml", "stock: int}", 'stock: int, note: text = ""}'),
        ("pages/plant.html", "</form>", "</form>" + form),
        ("transitions.yaml", "", "- {submit: form.note, do: plant.note = form.note}\n"),
        tasks("", FIX_NOTE % test),
    ]


def marking(undone=""):
    """A cancelled reservation stays in its table."""
    return [
        ("site.yaml", "quantity: int,", "quantity: int, cancelled: bool,"),
        ("site.yaml", "  reservations:", f"  reservations:\n    {undone}"),
        ("transitions.yaml", "reservations.delete(r)", "r.cancelled = True"),
        ("pages/reservations.html", '<button class="', '<button s-if="not r.cancelled" class="'),
    ]


def registering(on_the_way):
    """The collector is registered on the home page, before a plant's stock can be seen."""
    form = """<form class="register" method="post">
    <label>New collector <input name="who"></label><button>Register</button></form>"""
    return [
        ("site.yaml", "tables:", "tables:\n  people: {columns: {name: text}}"),
        ("pages/home.html", "</form>", "</form>" + form),
        ("transitions.yaml", "", "- {submit: form.register, do: people.insert(name=form.who)}\n"),
        tasks("by {{ person }}.", "by {{ person }}, who must be registered."),
        tasks("Make the reservation.", "Register them, and make the reservation."),
        tasks(RESERVED, f"{RESERVED} and [p.name for p in people.added] == [person]"),
        tasks("added, wanted.stock]", f"added, wanted.stock, people.added]\n  {on_the_way}"),
        tasks("    - {form: form.reserve,", REGISTER + "    - {form: form.reserve,"),
    ]


def noting(evidence):
    """A scratch table keeps whatever is typed for the collector."""
    keep = "- {input: '[name=collector]', risk: read, do: notes.insert(words=value)}\n"
    return [
        ("site.yaml", "tables:", "scratch: [notes]\ntables:\n  notes: {columns: {words: text}}"),
        ("transitions.yaml", "", keep),
        tasks("evidence: seen(wanted.stock)", f"evidence: {evidence}"),
    ]


def linking(text):
    return [("pages/layout.html", "</nav>", f'<a href="https://seeds.example/">{text}</a></nav>')]


REGISTER = """\
    - form: form.register
      when: &due seen(wanted.stock) and not sold_out and not people.added
      values: {who: person}
    - {goto: /, when: *due}
"""
FIX_NOTE = """
fix_note:
  draw: {wanted: choice(plants)}
  setup: |
    wanted.note = "Likes sun, and a lihgt soil. Water it weekly."
    fixed = wanted.note.replace("lihgt", "light")
  goal: Correct the misspelt word in the note on {{ wanted.name }}, to "light".
  success: %s
  may_change: [wanted.note]
  expert:
    - {form: form.note, where: plant == wanted, values: {note: fixed}}
    - {use: find, with: {item: wanted}}
"""
