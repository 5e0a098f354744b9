"""What the system already holds: suppliers, stock, bills, orders, staff and claims."""

from collections import defaultdict
from decimal import Decimal

from inventing import WORDS, Inventor, Row, Tables, add, day

SUPPLIERS, EMPLOYEES, ORDERS = 160, 176, 300
LIMITS = {
    "Lodging": 220,
    "Meals": 60,
    "Parking": 35,
    "Supplies": 90,
    "Training": 400,
    "Travel": 150,
}


def stock(make: Inventor, tables: Tables, supplier: Row) -> None:
    category = supplier["category"]
    goods = WORDS["categories"][category["name"]]["goods"]
    names = [f"{good}, {grade}" for good in goods for grade in WORDS["grades"]]
    supplier["_items"] = [
        add(
            tables["items"],
            sku=f"{category['name'][:2].upper()}{1000 + len(tables['items']) * 7}",
            name=name,
            category=category,
            supplier=supplier,
            vendor=supplier["name"],
            site=make.randint(1, len(WORDS["sites"])),
            bin=f"{make.choice('ABCDEF')}{make.randint(10, 49)}",
            on_hand=make.randint(5, 240),
            reorder_at=make.randrange(10, 65, 5),
            cost=make.money(2, 60),
            status="Discontinued" if make.random() < 0.07 else "Stocked",
        )
        for name in make.sample(names, make.randint(5, 7))
    ]


def charges(make: Inventor, supplier: Row, count: int) -> list[Row]:
    """Lines for an invoice from this supplier."""
    names = [item["name"] for item in supplier["_items"]] + make.sample(WORDS["services"], 2)
    return [
        {"description": name, "quantity": make.randint(1, 24), "price": make.money(4, 90)}
        for name in make.sample(names, count)
    ]


def bill(make: Inventor, tables: Tables, supplier: Row) -> None:
    age, lines = make.randint(3, 180), charges(make, supplier, make.randint(1, 3))
    net = sum(line["quantity"] * line["price"] for line in lines)
    tax = round(net * Decimal("0.06"), 2)
    status = make.choices(
        ["Pending", "Approved", "Paid", "Rejected"], [6, 4, 1, 1] if age < 75 else [1, 2, 8, 1]
    )[0]
    row = add(
        tables["bills"],
        number=f"B{30001 + len(tables['bills'])}",
        supplier=supplier,
        payee=supplier["name"],
        category=supplier["category"],
        reference=make.invoice_number(),
        dated=day(-age),
        due=day(supplier["terms"] - age),
        department=make.choice(tables["departments"]),
        tax=tax,
        total=net + tax,
        paid=net + tax if status == "Paid" else Decimal("0.00"),
        status=status,
        reason="Goods not received" if status == "Rejected" else "",
    )
    for line in lines:
        add(tables["bill_lines"], bill=row, **line)
    if status == "Paid":
        made = min(row["due"], day(-1))
        add(tables["payments"], bill=row, amount=row["paid"], method="Bank transfer", made=made)


def order(make: Inventor, tables: Tables, supplier: Row) -> None:
    status = make.choices(["Open", "Received", "Cancelled"], [6, 2, 2])[0]
    age = make.randint(22, 50)
    row = add(
        tables["orders"],
        number=f"PO{7001 + len(tables['orders'])}",
        supplier=supplier,
        payee=supplier["name"],
        site=make.randint(1, len(WORDS["sites"])),
        placed=day(-age),
        needed=day(make.randint(14, 45) - age),
        status=status,
        reason="No longer needed" if status == "Cancelled" else "",
    )
    row["_lines"] = [
        add(tables["order_lines"], order=row, item=item, quantity=n, price=item["cost"], received=0)
        for item in make.sample(supplier["_items"], make.randint(2, 4))
        for n in [make.randrange(10, 125, 5)]
    ]
    for line in row["_lines"] if status == "Received" else ():
        line["received"] = line["quantity"]
    row["total"] = sum(line["quantity"] * line["price"] for line in row["_lines"])


def staff(make: Inventor, tables: Tables) -> None:
    """Each department has three managers, who report to nobody here."""
    departments = tables["departments"]
    for number in range(EMPLOYEES):
        department, leads = departments[number % len(departments)], number < 3 * len(departments)
        managers = tables["employees"][
            department["id"] - 1 : 3 * len(departments) : len(departments)
        ]
        row = add(
            tables["employees"],
            number=f"E{1001 + number}",
            **make.hire(department),
            manager=None if leads else make.choice(managers),
            started=day(-make.randint(200, 1000)),
            leave_left=make.randint(10, 25),
            status="Current",
        )
        if leads:
            row |= {"title": "Manager", "contract": "Permanent", "salary": row["salary"] + 30000}


def records(make: Inventor) -> Tables:
    tables: Tables = defaultdict(list)
    for table in ("departments", "regions", "sites", "categories"):
        for name in WORDS[table]:
            add(tables[table], name=name)
    for name, limit in LIMITS.items():
        add(tables["expenses"], name=name, limit=limit)
    for number in range(SUPPLIERS):
        held = number % 20 == 7
        supplier = add(
            tables["suppliers"],
            code=f"V{2001 + number}",
            **make.firm(make.choice(tables["categories"])),
            status="On hold" if held else "Active",
            reason="Quality dispute" if held else "",
        )
        stock(make, tables, supplier)
    for supplier in make.sample(tables["suppliers"] * 7, SUPPLIERS * 7):
        bill(make, tables, supplier)
    for supplier in make.sample(tables["suppliers"] * 2, ORDERS):
        order(make, tables, supplier)
    staff(make, tables)
    for employee in make.sample(tables["employees"] * 4, EMPLOYEES * 4):
        status = make.choices(["Submitted", "Approved", "Rejected"], [12, 7, 1])[0]
        add(
            tables["claims"],
            number=f"X{5001 + len(tables['claims'])}",
            employee=employee,
            claimant=employee["name"],
            department=employee["department"],
            spent=day(-make.randint(15, 80)),
            **make.expense(tables["expenses"]),
            status=status,
            reason="No receipt" if status == "Rejected" else "",
        )
    return tables
