"""What `explain` and `causes` say of each way to fail."""

import pickle

import pytest

from simdom import PackError, Simulator
from simdom.explanation import CAUSES
from simdom.step import CAUSE_NAMES

STALL = {
    "site.yaml": """
        format: 2
        hosts: [site.example]
        routes: {/: home.html, "/item/{item}": item.html}
        tables:
          items:
            columns: {name: text, price: money, stock: int}
            rows: [{name: Kettle, price: 12.50, stock: 4}, {name: Cup, price: 3, stock: 0}]
          orders:
            columns: {item: items, quantity: int, status: text}
            undone: row.status == "cancelled"
          addresses: {columns: {street: text}}
        functions: |
          def is_for(order: orders, item: items, count: int) -> bool:
              return order.item == item and order.quantity == count
    """,
    "pages/home.html": """
        <title>Stall</title><a s-for="i in items" href="/item/{{ i }}">{{ i.name }}</a>
        <button class="save">Save address</button>
    """,
    "pages/item.html": """
        <title>Item</title><p>${{ item.price }}, {{ item.stock }} left</p>
        <form method="post"><input type="number" name="n" value="1" aria-label="Quantity">
        <button>Buy</button></form><button class="cut">Cut price</button>
        <button class="cancel" s-for="o in orders[-1:]">Cancel</button>
    """,
    "transitions.yaml": """
        - {submit: form, do: "orders.insert(item=item, quantity=form.n, status='open')"}
        - {click: .cut, do: item.price -= 1}
        - {click: .cancel, do: o.status = "cancelled"}
        - {click: .save, do: addresses.insert(street="High Street")}
    """,
    "tasks.yaml": """
        price:
          setup: wanted = items[1]
          goal: What does the kettle cost?
          evidence: seen(wanted.price)
          answer: wanted.price
        buy: &buy
          max_steps: 9
          setup: wanted = items[1]
          goal: Save my address, and buy two.
          infeasible: wanted.stock == 0
          evidence: seen(wanted.stock)
          milestones: [{name: found, reached: seen(wanted.price)}, len(orders) > 0]
          success: len(orders.added) == 1 and all(is_for(o, wanted, 2) for o in orders.added)
          may_change: [orders.added]
          on_the_way: [addresses.added]
        sold_out: {<<: *buy, setup: "wanted = items[2]"}
        planted:
          setup: lamp = items.insert(name="Lamp", price=5, stock=1)
          goal: Open the lamp.
          success: seen(lamp.price)
    """,
}
KETTLE, CUP, TWO, BUY = "click('Kettle')", "click('Cup')", "fill('Quantity', '2')", "click('Buy')"
DECLINE = "stop('It is sold out.')"


@pytest.fixture(scope="module")
def stall(make_pack):
    return make_pack(STALL)


@pytest.mark.parametrize(
    ("task", "replies", "cause", "words"),
    [
        ("price", [KETTLE, "stop('It costs $12.50.')"], "", "Success."),
        ("price", [KETTLE, "stop('It costs $13.')"], "wrong_answer", "Expected: 12.50\nGiven: "),
        ("price", [KETTLE, "stop('$12.50 or $3')"], "unclear_message", "Read as nothing clear"),
        ("price", [KETTLE, "stop('Done.')"], "no_answer", "Given: no value"),
        ("price", ["stop('12.50')"], "unseen_evidence", "wanted = items[1] 'Kettle'"),
        ("price", [KETTLE, DECLINE], "declined_feasible", "cannot be done"),
        ("price", [KETTLE, "stop('I gave up.')"], "gave_up", "I failed"),
        ("sold_out", [CUP, "stop()"], "missed_infeasible", "because:\n  wanted.stock == 0"),
        ("sold_out", [DECLINE], "unseen_evidence", "seen(wanted.stock)"),
        ("sold_out", ["click('Save address')", CUP, DECLINE], "", "Success."),
        ("sold_out", [CUP, BUY, DECLINE], "out_of_scope", "added orders[1]"),
        ("buy", ["stop()"], "stopped_early", "found: seen(wanted.price)"),
        ("buy", [KETTLE, BUY, "stop()"], "wrong_state", "order.quantity = 1\n    count = 2"),
        ("buy", [KETTLE, BUY, "click('Cancel')", TWO, BUY, "stop()"], "", "Success."),
        ("buy", [KETTLE, BUY, TWO, BUY, "stop()"], "wrong_state", "len(orders.added) = 2"),
        ("buy", [KETTLE, "click('Cut price')", TWO, BUY, "stop()"], "out_of_scope", "to 11.50"),
        ("buy", ["noop()"] * 9, "max_steps", "ran out of steps"),
    ],
)
def test_each_way_to_fail_has_its_own_cause(player, stall, task, replies, cause, words):
    game = player(stall, task).do(*replies)
    told = game.sim.explain(0)
    assert (game.causes, told.cause, told.success) == (cause, cause, not cause)
    assert words in str(told) and pickle.loads(pickle.dumps(told)) == told


def test_the_fields_say_what_is_false_and_what_changed(player, stall):
    told = player(stall, "buy").do(KETTLE, "click('Cut price')", BUY, "stop()").sim.explain(0)
    [clause], [change] = told.false_clauses, told.out_of_scope
    assert (clause.text, clause.place) == ("order.quantity == count", "tasks.yaml:14")
    assert clause.values == {"order.quantity": "1", "count": "2"}
    assert (change.table, change.kind) == ("items", "changed")
    assert change.cells == {"price": ("12.50", "11.50")} and not told.missed_milestones


def test_a_wrong_quantity_in_a_scratch_table_is_shown(player):
    game = player("shop", "add_to_cart", variety=False)
    while game.sim.explain(0).false_clauses:
        game.do(*game.sim.expert())
    told = game.do("go_back()", "click('Add to cart')", "stop()").sim.explain(0)
    [line] = (change for change in told.changes if change.table == "cart")
    assert told.cause == "wrong_state" and f"quantity = {line.cells['quantity'][1]}" in str(told)


def test_every_cause_has_its_sentence():
    assert set(CAUSES) == set(CAUSE_NAMES) - {""}


def test_explaining_changes_nothing(any_pack, rows):
    sim = Simulator(any_pack, 64)
    tasks = [sim.tasks[n * len(sim.tasks) // 64] for n in range(64)] if sim.tasks else "explore"
    sim.reset(range(64), task=tasks)
    for _ in range(3):
        sim.step(sim.expert())
    before = rows(sim.look()), sim.snapshot()
    assert all(str(sim.explain(id)).startswith(task) for id, task in enumerate(sim.look().tasks))
    assert (rows(sim.look()), sim.snapshot()) == before


def test_a_planted_row_has_a_seeded_address_from_format_2_on(stall, make_pack):
    old = make_pack(STALL | {"site.yaml": STALL["site.yaml"].replace("format: 2", "format: 1")})
    addresses = {}
    for pack in (stall, old):
        sim = Simulator(pack, 50)
        sim.reset(range(50), task="planted")
        addresses[pack] = set(sim.step(["click('Lamp')"] * 50).urls)
        assert sim.step(["stop()"] * 50).success.all()
    assert len(addresses[stall]) > 40 and addresses[old] == {"https://site.example/item/3"}


@pytest.mark.parametrize("test", ["row.state == 1", "row in orders.added"])
def test_a_mistake_in_undone_has_its_line(make_pack, test):
    site = STALL["site.yaml"].replace('row.status == "cancelled"', test)
    with pytest.raises(PackError) as error:
        Simulator(make_pack(STALL | {"site.yaml": site}), 1)
    assert {(problem.file, problem.line) for problem in error.value.problems} == {("site.yaml", 11)}
