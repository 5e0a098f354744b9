"""Whatever an author writes gives a place, a cause and a way out, once."""

import os
import re
from random import Random
from textwrap import indent

import pytest

SITE = """\
format: 1
hosts: [lab.example]
routes: {/: home.html}
tables:
  products:
    columns: {title: text, price: money, tags: "list[text]", note: text | None}
    search: [title]
    rows: [{title: Tea, price: 2, tags: [a]}]
session: {count: int, chosen: products | None, day: date}
functions: |
  def twice(n: int) -> int:
      return 2 * n
"""
# A statement, part of its cause, and part of its suggestion.
MISTAKES = [
    ("cuont + 1", "there is no 'cuont' here", "did you mean 'count'?"),
    ("true", "there is no 'true'", "write True"),
    ("chosen.prize", "products has no column 'prize'", "did you mean 'price'?"),
    ("products.title", "the table products has no 'title'", "take a row first"),
    ("products.serch('a')", "no method 'serch'", "did you mean 'search'?"),
    ("products.search('a', match='some')", "not a known way", '"prefix"'),
    ("products.upsert(title='a')", "needs all the columns of a unique key", "`unique`"),
    ("products.insert(id=4)", "numbers its own rows", "leave out id"),
    ("chosen.id = 3", "id cannot change", "insert"),
    ("chosen = 3", "products | None is needed here, not int", "products.get"),
    ("twise(1)", "there is no function 'twise'", "did you mean 'twice'?"),
    ("twice(1, 2)", "wrong arguments for twice()", "it takes (n)"),
    ("twice", "twice is a function", "twice(...)"),
    ("count()", "count is not a function", "brackets"),
    ("len()", "missing a required argument", "it takes (items)"),
    ("url_with(**count)", "given with **", "once"),
    ("date(2026, 3)", "not whole", "date(2026, 3, 2)"),
    ("'a' + count", "text + int has no meaning", "f-string"),
    ("count << 1", "int << int has no meaning", "convert"),
    ("bool(count == 'a')", "int and text do not go together", "int(...)"),
    ("count or 'a'", "do not go together", "bool(...)"),
    ("count == 1", "does nothing", "single ="),
    ("'a'.uper()", "text has no method 'uper'", "did you mean 'upper'?"),
    ("count = len(chosen.tags.append('a'))", "append() gives no value", "a statement of its own"),
    ("str([1])", "list[int] cannot be shown as text", "join"),
    ("f'{day:%H}'", "%H is not supported", "reference"),
    ("f'{count:٩٩٩٩٩٩٩٩٩٩٩}'", "wider than 1000", "reference"),
    ("(1, 2)[2]", "has no item 2", "count from 0"),
    ("{'a': 1}", "not in the pack language", "[key]"),
    ("matches('(', 'a')", "pattern cannot be used", "RE2"),
    ("count = old(count)", "count is a session variable", "at_first = count"),
    ("2 ** 0x" + "f" * 20, "too large", "2**59"),
    ("while count: pass", "could run for ever", "`for`"),
    ("import os", "cannot be used here", "assignment"),
    ("break", "cannot be used here", "`for`"),
    ("today = day", "today cannot be set", "another name"),
    ("products = 1", "products is a table", "another name"),
    ("form.name", "no `form` here", "submit"),
    ("seen(chosen)", "cannot be used here", "a task's checks"),
    ("_sum = 0; _sum += chosen.price", "holds int, so it cannot take money", "_sum: money = 0"),
]


def in_setup(lines):
    return {"site.yaml": SITE + "setup: |\n" + indent("\n".join(lines), "  ")}


def brief(problems):
    return [(problem.file, problem.line) for problem in problems]


def test_every_mistake_is_reported_in_one_run(lab):
    problems, first = lab.problems(in_setup(code for code, _, _ in MISTAKES)), SITE.count("\n") + 2
    assert brief(problems) == [("site.yaml", first + i) for i in range(len(MISTAKES))]
    for problem, (_, cause, suggestion) in zip(problems, MISTAKES, strict=True):
        assert cause in problem.cause and suggestion in problem.suggestion, problem


CODE = """\
  def untyped(n): return n  # wrong
  def twice(n: int): pass  # wrong
  def same(a: int, a: int): pass  # wrong
  def uses() -> int:
      lost = untyped(1) + same(1, 2)
      gone = nothing  # wrong
      best = None
      for x in gone:
          count = x + lost
          count = 'a'  # wrong
      for y in [1]:
          if best is None or y < best:
              best = y
          count = best.size  # wrong
      if missing:  # wrong
          count = (1 +
              absent)  # wrong
      return gone
  def ping(n: int) -> int:
      pong(n)
      products.clear()
      return 1
  def pong(n: int) -> int:
      return ping(n)
setup: count = ping(1)
"""
PAGE = """\
<p s-let="a = nothing; b = a + 1; c, d = 1, 2, 3">{{ a }} {{ b }} {{ c }}</p><!-- wrong -->
<p s-for="p in product">{{ p.title }}</p><!-- wrong -->
<p>{{ choice(products) }}</p><!-- wrong -->
<p>{{ pong(1) }}</p><!-- wrong -->
<p>{{ fields.name }}</p><!-- wrong -->
<p s-let="xs = []">{{ xs.append(1) }}</p><!-- wrong -->
<p>{{ 1 + }}</p><!-- wrong -->
<button class="add">{{ untyped(1) }}</button>
"""
TRANSITIONS = """\
- click: button.ad  # wrong
  do: count = 1
- click: button.add
  when: count >  # wrong
  goto: /?q={{ cont }}  # wrong
"""
TASKS = """\
buy:
  draw:
    item: choice(prodcts)  # wrong
  goal: Buy {{ item.title }}.
  success: item.price > 1
  evidence: seen('.absent')  # wrong
  expert:
    - {click: .absent}  # wrong
"""


def test_one_mistake_neither_hides_another_nor_causes_one(lab):
    files = {"pages/home.html": PAGE, "site.yaml": SITE + CODE}
    files |= {"tasks.yaml": TASKS, "transitions.yaml": TRANSITIONS}
    marked = [
        (name, number)
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if "wrong" in line
    ]
    problems = lab.problems(files)
    assert sorted(set(brief(problems))) == marked, "\n".join(map(str, problems))
    assert len(problems) == len(marked) + 1  # the first s-let has two


@pytest.mark.parametrize(
    "lines",
    [
        ["count = " + "(" * 500 + "1" + ")" * 500],
        ["count = " + "1 + " * 20_000 + "1"],
        ["count = " + "-" * 20_000 + "1"],
        [
            "count = [x async for x in 0x" + "f" * 9000 + " @ (yield)]",
            "del a[0x" + "f" * 9000 + "]",
        ],
        ["t0 = (1, 1)", *(f"t{i + 1} = (t{i}, t{i})" for i in range(60)), "t60 == t60"],
        ["xs = []", "for i in range(3):", "    xs = [xs]"],
        [f"{' ' * i}for i{i} in range(2):" for i in range(50)] + [" " * 50 + "pass"],
        ["count = " + "min(" * 40 + "1" + " for p in products)" * 40],
    ],
    ids=lambda lines: lines[0][:20],
)
def test_monstrous_code_is_a_mistake(lab, lines):
    assert lab.problems(in_setup(lines))


SOUND = """\
count = sum(p.price > 1 for p in products if p.title == 'a' and not p.note)
chosen = min(products, key=lambda p: (p.price, p.title), default=None)
flash(f'{day:%b} {chosen.price * 0.5:,} {count / 2:.1f}' + ', '.join(chosen.tags[::2]))
for i, (a, b) in enumerate(zip([1, 2], 'ab')): count += {'a': 1}.get(b, a) ** i
if chosen in products.search(url, match='any')[1:] or day - 1 < today: chosen.tags.append(path)
products.insert(title=str(round(money('1'), 1)), tags=sorted({'a'} | set(), reverse=True))
count = next((len(t) for p in products for t in p.tags), 0) if any([]) else max(1, twice(n=2))
chosen.tags[-1] = choice(sample(shuffled(errors), randint(0, 1))).split(None, 1)[0].strip()
day = date(2026, 1, noise(count, [])) if old(products.get(title=host)) else date('x') or day
_x: list[int] | None = [] if products.added else list(reversed(range(abs(-count), int(2.5))))
""".splitlines()
SPARE = "None [] () {} '' set() [[]] [None] (1,'a') 1.5 True products chosen * ** , : is in".split()
TOKEN = re.compile(r"f?'[^']*'|\w+|\S")


def mutated(random, line):
    """Mostly a token or a bracketed part swapped for another, so that it still parses."""
    for _ in range(random.randint(1, 2)):
        pattern = random.choice([TOKEN, TOKEN, re.compile(r"[\w.]+(\([^()]*\))?")])
        spot = random.choice(list(pattern.finditer(line)))
        others = [found[0] for found in pattern.finditer(random.choice(SOUND))]
        line = line[: spot.start()] + random.choice(SPARE + others) + line[spot.end() :]
    return line


def test_mutated_code_never_gives_a_traceback(lab):
    assert lab.problems(in_setup(SOUND)) == []
    random, first = Random(5), SITE.count("\n") + 1
    for _ in range(int(os.environ.get("SIMDOM_EXAMPLES", 4))):
        lines = [mutated(random, random.choice(SOUND)) for _ in range(1000)]
        states = "".join(f"  s{i}:\n    do: |\n      {line}\n" for i, line in enumerate(lines))
        problems = lab.problems({"site.yaml": SITE + "states:\n" + states})
        assert 300 < len(problems) < len(lines) * 2
        for problem in problems:
            assert problem.cause and problem.suggestion and (problem.line - first) % 3 == 0, problem
