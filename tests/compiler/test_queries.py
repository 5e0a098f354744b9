"""Queries against plain Python on the same rows, while several episodes write to them."""

from copy import deepcopy
from functools import partial
from random import Random

import pytest

EPISODES, ROWS, KINDS = 4, 300, 20
TAGS = ["red", "green", "blue", "é"]
FUNCTIONS = """
def dear(p: items, least: int) -> bool:
    return p.price * p.kind.rate > least

def stock(k: kinds) -> int:
    return sum(p.price for p in items if p.kind == k)

def ids(rows: list[items]) -> text:
    return ' '.join(str(p.id) for p in rows)
"""
# A row of `kinds` is k, a small number is v, and a session variable is `limit`.
QUERIES = """
ids(items)
ids(p for p in items if p.price > v)
ids(p for p in items if p.tag == TAGS[v % 4])
ids(p for p in items if v > 3 and p.on and v == p.price)
ids(p for p in items if p.kind == k and p.price != v)
ids(p for p in items if p.size == (None if v % 2 else v % 3))
ids(p for p in items if p.price == v / 2)
ids(p for p in items if p.kind == k)
ids(sorted((p for p in items if p.kind == k), key=lambda p: p.id // (v + 1), reverse=True))
limit == 0 or limit == 3 or limit == 9
not (limit == 2 or limit == 5)
ids(p for p in items if p.on == (v > 4) and p.price < limit)
ids(p for p in items if p.kind.rate == v % 3)
ids(p for p in items if dear(p, v))
ids(p for p in items if stock(p.kind) > 50 + v * 5)
ids(p for p in items if p.price > items[1].price)
ids(p for p in items if p.id % 9 == 0 and any(q.price > p.price for q in items if q.kind == p.kind))
ids(p for p in items if p.price in [x + v for x in range(limit)])
ids(sorted(items, key=lambda p: p.price))
ids(sorted(items, key=lambda p: (p.tag, -p.price), reverse=v > 4)[v : v + 20])
ids(sorted((p for p in items if p.on), key=lambda p: abs(p.price - v) / 3, reverse=True))
ids(sorted((p for p in items if p.tag == 'red'), key=lambda p: p.kind.rate)[-v:])
ids(reversed([p for p in items if p.price < v]))
ids([p for p in items if p.price < v][::-3] + [p for p in items if p.on][:2])
ids(p for j in kinds if j.rate == v % 3 for p in items if p.kind == j)
ids([min(items, key=lambda p: p.price), max(items, key=lambda p: p.price + limit)])
[p for p in items if p.price >= v][v * 7].id
next((p.id for p in items if p.kind == k and p.price == v), -1)
len(items)
len([p for p in items if p.price <= v])
sum(1 for p in items if p.tag != 'red')
sum(1.0 for p in items if p.id == 1)
sum(p.price for p in items if p.on)
len({p.tag for p in items if p.kind == k})
max((p.price for p in items if p.kind == k), default=-1)
min(p.tag for p in items if p.price == v + 2)
any(p.price == v and p.kind == k for p in items)
all(p.price < v + 3 for p in items if p.kind == k)
items.get(290 + v * 2) is None
items.get(kind=k, tag='red').id
items.get(price=v, kind=k).id
items.get(size=v % 3, on=True).id
old(items.get(kind=k, on=False).id)
kinds.get(rate=v % 3).id
items[1] in [p for p in items if p.price > v]
ids(items.added) + '|' + ids(items.changed) + '|' + ids(items.removed)
old(ids(sorted((p for p in items if p.price > v), key=lambda p: p.price)))
old(ids(p for p in items if p.kind == k)) + str(old(len(items)))
ids(p for p in items if p.id <= 300 and p.price > old(p.price))
""".strip().splitlines()
WRITES = [
    "items.insert(kind=k, price=v, tag=TAGS[n % 4], on=n % 3 == 0, size=None)",
    "items.delete(p)",
    "p.price = v",
    "p.price += 1\np.price -= 1",
    "p.tag = TAGS[v % 4]\np.on = not p.on",
    "p.kind = k",
    "p.size = None if v % 2 else v % 3",
    "limit = v",
    "k.rate = v % 3",
]
OPENING = f"TAGS = {TAGS}\nv = n % 10\nk = kinds[n % {KINDS} + 1]\n"
TARGET = "p = list(items)[-1 - n % 3 if n % 5 == 0 else 1 + n % 250]\n"


class Row:
    def __init__(self, **cells):
        vars(self).update(cells)


class Table:
    def __init__(self, rows):
        self.rows = {number: Row(id=number, **row) for number, row in enumerate(rows, 1)}
        self.last, self.start = len(rows), {}

    def __iter__(self):
        return iter(self.rows.values())

    def __len__(self):
        return len(self.rows)

    def __getitem__(self, number):
        return self.rows[number]

    def get(self, number=None, **cells):
        fitting = (row for row in self if cells.items() <= vars(row).items())
        return self.rows.get(number) if number else next(fitting, None)

    def insert(self, **cells):
        self.last += 1
        self.rows[self.last] = Row(id=self.last, **cells)

    def delete(self, row):
        del self.rows[row.id]

    def cells(self):
        return {row.id: vars(row) | {"kind": row.kind.id} for row in self}

    @property
    def added(self):
        return [row for row in self if row.id not in self.start]

    @property
    def changed(self):
        return [self[i] for i, row in self.cells().items() if row != self.start.get(i, row)]

    @property
    def removed(self):
        return [Row(id=number) for number in self.start if number not in self.rows]


class Model:
    def __init__(self, kinds, items):
        kinds = Table(kinds)
        items = Table([item | {"kind": kinds[item["kind"]]} for item in items])
        items.start = items.cells()
        self.names = {"kinds": kinds, "items": items, "limit": 5, "text": str}
        self.former = deepcopy(self.names)
        for names in (self.names, self.former):
            exec(FUNCTIONS, names)

    def run(self, code, n):
        for names in (self.former, self.names):
            names["n"] = n
            exec(OPENING, names)
        exec(code, self.names)

    def ask(self, query, n):
        self.run("", n)
        if query.startswith("old("):
            return str(eval(query.replace("old(", "("), self.former))
        query = query.replace("old(p.price)", "items.start[p.id]['price']")
        return str(eval(query, self.names))


@pytest.mark.parametrize("other_tables_change", [False, True])
def test_queries_equal_a_plain_model(lab, in_python, other_tables_change):
    random = Random(other_tables_change)
    kinds = [{"rate": random.randrange(3)} for _ in range(KINDS)]
    items = [
        {
            "kind": random.choice([1, 2, random.randint(1, KINDS)]),
            "price": random.randrange(10),
            "tag": random.choice(TAGS),
            "on": random.random() < 0.5,
            "size": random.choice([None, 0, 1, 2]),
        }
        for _ in range(ROWS)
    ]
    columns = {"kind": "kinds", "price": "int", "tag": "text", "on": "bool", "size": "int | None"}
    lab.load(
        [f"{OPENING}return str({query})" for query in QUERIES]
        + [f"{OPENING}{TARGET}{write}\nreturn 'done'" for write in WRITES],
        EPISODES,
        {"kinds": ({"columns": {"rate": "int"}}, kinds), "items": ({"columns": columns}, items)},
        FUNCTIONS,
        session={"limit": "int = 5"},
    )
    models = [Model(kinds, items) for _ in range(EPISODES)]
    for turn in range(8):
        for case, query in enumerate(QUERIES):
            numbers = [random.choice([0, 1, 26, random.randrange(20)]) for _ in models]
            found = lab.run([(case, n) for n in numbers])
            for model, n, text in zip(models, numbers, found, strict=True):
                expected = in_python(partial(model.ask, query, n))
                assert ("!" if text[:1] == "!" else text) == expected, (query, turn, n)
        for _ in range(3 + 5 * turn):
            episode, n = random.randrange(1, EPISODES), random.randrange(1000)
            write = random.randrange(len(WRITES) - (not other_tables_change))
            assert lab.run([(len(QUERIES) + write, n)], [episode]) == ["done"]
            models[episode].run(TARGET + WRITES[write], n)


def test_a_column_may_be_named_key(lab):
    rows = [{"owner": i % 3, "key": i} for i in range(30)]
    tables = {"settings": ({"columns": {"owner": "int", "key": "int"}}, rows)}
    assert lab.results(["return str(settings.get(owner=1, key=4))"], tables=tables) == [["5"]]


def test_a_row_that_was_put_right_causes_no_fault(lab):
    tables = {"items": ({"columns": {"stock": "int"}}, [{"stock": i} for i in range(40)])}
    body = "items[1].stock = 50\nreturn str(len([p for p in items if 100 // p.stock > 10]))"
    assert lab.results([body], tables=tables) == [["9"]]


def test_unique_keys_and_upsert(lab):
    votes = {"columns": {"who": "int", "post": "int", "up": "bool"}, "unique": [["who", "post"]]}
    rows = [{"who": i // 5, "post": i % 5, "up": True} for i in range(40)]
    expected = {
        "votes.insert(who=1, post=1)": "!duplicate key",
        "votes[1].post = 1": "!duplicate key",
        "votes.upsert(who=1, post=1, up=False)": "40 39",
        "votes.upsert(who=9, post=1)\nvotes.upsert(who=9, post=1, up=True)": "41 41",
        "votes.delete(votes[7])\nvotes.insert(who=1, post=1)": "40 39",
        "votes.clear()": "0 0",
    }
    bodies = [code + "\nreturn f'{len(votes)} {sum(v.up for v in votes)}'" for code in expected]
    results = lab.results(bodies, tables={"votes": (votes, rows)})
    assert [found for (found,) in results] == list(expected.values())
