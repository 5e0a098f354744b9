"""What the system already holds: suppliers, stock, bills, orders, staff and claims."""

from decimal import Decimal

from draft import Row

from backoffice.inventing import Inventor, day

SUPPLIERS, EMPLOYEES, ORDERS = 160, 176, 300
LIMITS = {
    "Lodging": 220,
    "Meals": 60,
    "Parking": 35,
    "Supplies": 90,
    "Training": 400,
    "Travel": 150,
}


def stock(draft: Inventor, supplier: Row) -> None:
    category = supplier["category"]
    goods = draft.words["categories"][category["name"]]["goods"]
    names = [f"{good}, {grade}" for good in goods for grade in draft.words["grades"]]
    supplier["_items"] = [
        draft.add(
            "items",
            sku=f"{category['name'][:2].upper()}{1000 + len(draft.tables['items']) * 7}",
            name=name,
            category=category,
            supplier=supplier,
            vendor=supplier["name"],
            site=draft.rng.randint(1, len(draft.words["sites"])),
            bin=f"{draft.rng.choice('ABCDEF')}{draft.rng.randint(10, 49)}",
            on_hand=draft.rng.randint(5, 240),
            reorder_at=draft.rng.randrange(10, 65, 5),
            cost=draft.money(2, 60),
            status="Discontinued" if draft.rng.random() < 0.07 else "Stocked",
        )
        for name in draft.rng.sample(names, draft.rng.randint(5, 7))
    ]


def charges(draft: Inventor, supplier: Row, count: int) -> list[Row]:
    """Lines for an invoice from this supplier."""
    names = [item["name"] for item in supplier["_items"]] + draft.rng.sample(
        draft.words["services"], 2
    )
    return [
        {"description": name, "quantity": draft.rng.randint(1, 24), "price": draft.money(4, 90)}
        for name in draft.rng.sample(names, count)
    ]


def bill(draft: Inventor, supplier: Row) -> None:
    age, lines = draft.rng.randint(3, 180), charges(draft, supplier, draft.rng.randint(1, 3))
    net = sum(line["quantity"] * line["price"] for line in lines)
    tax = round(net * Decimal("0.06"), 2)
    status = draft.rng.choices(
        ["Pending", "Approved", "Paid", "Rejected"], [6, 4, 1, 1] if age < 75 else [1, 2, 8, 1]
    )[0]
    row = draft.add(
        "bills",
        number=f"B{30001 + len(draft.tables['bills'])}",
        supplier=supplier,
        payee=supplier["name"],
        category=supplier["category"],
        reference=draft.invoice_number(),
        dated=day(-age),
        due=day(supplier["terms"] - age),
        department=draft.rng.choice(draft.tables["departments"]),
        tax=tax,
        total=net + tax,
        paid=net + tax if status == "Paid" else Decimal("0.00"),
        status=status,
        reason="Goods not received" if status == "Rejected" else "",
    )
    for line in lines:
        draft.add("bill_lines", bill=row, **line)
    if status == "Paid":
        made = min(row["due"], day(-1))
        draft.add("payments", bill=row, amount=row["paid"], method="Bank transfer", made=made)


def order(draft: Inventor, supplier: Row) -> None:
    status = draft.rng.choices(["Open", "Received", "Cancelled"], [6, 2, 2])[0]
    age = draft.rng.randint(22, 50)
    row = draft.add(
        "orders",
        number=f"PO{7001 + len(draft.tables['orders'])}",
        supplier=supplier,
        payee=supplier["name"],
        site=draft.rng.randint(1, len(draft.words["sites"])),
        placed=day(-age),
        needed=day(draft.rng.randint(14, 45) - age),
        status=status,
        reason="No longer needed" if status == "Cancelled" else "",
    )
    row["_lines"] = [
        draft.add("order_lines", order=row, item=item, quantity=n, price=item["cost"], received=0)
        for item in draft.rng.sample(supplier["_items"], draft.rng.randint(2, 4))
        for n in [draft.rng.randrange(10, 125, 5)]
    ]
    for line in row["_lines"] if status == "Received" else ():
        line["received"] = line["quantity"]
    row["total"] = sum(line["quantity"] * line["price"] for line in row["_lines"])


def staff(draft: Inventor) -> None:
    """Each department has three managers, who report to nobody here."""
    departments = draft.tables["departments"]
    for number in range(EMPLOYEES):
        department, leads = departments[number % len(departments)], number < 3 * len(departments)
        managers = draft.tables["employees"][
            department["id"] - 1 : 3 * len(departments) : len(departments)
        ]
        row = draft.add(
            "employees",
            number=f"E{1001 + number}",
            **draft.hire(department),
            manager=None if leads else draft.rng.choice(managers),
            started=day(-draft.rng.randint(200, 1000)),
            leave_left=draft.rng.randint(10, 25),
            status="Current",
        )
        if leads:
            row |= {"title": "Manager", "contract": "Permanent", "salary": row["salary"] + 30000}


def add_records(draft: Inventor) -> None:
    for table in ("departments", "regions", "sites", "categories"):
        for name in draft.words[table]:
            draft.add(table, name=name)
    for name, limit in LIMITS.items():
        draft.add("expenses", name=name, limit=limit)
    for number in range(SUPPLIERS):
        held = number % 20 == 7
        supplier = draft.add(
            "suppliers",
            code=f"V{2001 + number}",
            **draft.firm(draft.rng.choice(draft.tables["categories"])),
            status="On hold" if held else "Active",
            reason="Quality dispute" if held else "",
        )
        stock(draft, supplier)
    for supplier in draft.rng.sample(draft.tables["suppliers"] * 7, SUPPLIERS * 7):
        bill(draft, supplier)
    for supplier in draft.rng.sample(draft.tables["suppliers"] * 2, ORDERS):
        order(draft, supplier)
    staff(draft)
    for employee in draft.rng.sample(draft.tables["employees"] * 4, EMPLOYEES * 4):
        status = draft.rng.choices(["Submitted", "Approved", "Rejected"], [12, 7, 1])[0]
        draft.add(
            "claims",
            number=f"X{5001 + len(draft.tables['claims'])}",
            employee=employee,
            claimant=employee["name"],
            department=employee["department"],
            spent=day(-draft.rng.randint(15, 80)),
            **draft.expense(draft.tables["expenses"]),
            status=status,
            reason="No receipt" if status == "Rejected" else "",
        )
