# What the tasks tagged `hard` plant and test.


# It shows at the foot of the page with this path. With no words, it says something of no
# consequence.
def plant_note(address: text, words: text) -> notes:
    filler = choice(
        ["Checked at month end.", "The paper copy is in the blue binder.", "No queries."]
    )
    return notes.insert(address=address, words=words or filler)


def amend_handbook(words: text) -> notes:
    return plant_note("/handbook", words)


def clear_ledger(firm: suppliers) -> suppliers:
    firm.status = "Active"
    firm.reason = ""
    for payable in [b for b in bills if b.supplier == firm]:
        bills.delete(payable)
    for purchase in [o for o in orders if o.supplier == firm]:
        orders.delete(purchase)
    for paper in [d for d in documents if d.supplier == firm]:
        documents.delete(paper)
    return firm


def goods_of(firm: suppliers) -> list[items]:
    return [i for i in items if i.supplier == firm and i.status == "Stocked"]


def plant_bill(
    firm: suppliers, status: text, age: int, goods: text, quantity: int, price: money
) -> bills:
    made = bills.insert(
        number=f"B{randint(40000, 99999)}",
        supplier=firm,
        payee=firm.name,
        category=firm.category,
        reference=f"INV-{randint(10000, 99999)}",
        dated=today - age,
        due=today - age + firm.terms,
        department=choice(departments),
        total=price * quantity,
        status="Approved" if status == "Paid" else status,
    )
    bill_lines.insert(bill=made, description=goods, quantity=quantity, price=price)
    if status == "Paid":
        pay(made, made.total, "Bank transfer")
    return made


# Up to two orders with other suppliers follow it, so that it is not always the newest.
def plant_order(part: items, quantity: int, received: int) -> orders:
    made = insert_order(part, quantity, received)
    for other in sample(items, randint(0, 2)):
        if other.supplier != part.supplier:
            insert_order(other, 20, 0)
    return made


def insert_order(part: items, quantity: int, received: int) -> orders:
    made = orders.insert(
        number=f"PO{randint(10000, 99999)}",
        supplier=part.supplier,
        payee=part.vendor,
        site=part.site,
        placed=today - randint(20, 50),
        needed=today + 9,
        total=part.cost * quantity,
        status="Open" if received == 0 else "Received" if received == quantity else "Part received",
    )
    order_lines.insert(order=made, item=part, quantity=quantity, price=part.cost, received=received)
    return made


# Likewise, up to four requests for leave follow it.
def plant_paper(kind: text, sender: text, age: int) -> documents:
    made = insert_paper(kind, sender, age)
    for who in [e for e in sample(employees, randint(0, 4)) if e.name != sender]:
        request = insert_paper("Leave request", who.name, 3)
        request.employee = who
        request.reference = "Annual leave"
        request.first = today + 7 * randint(2, 20)
        request.last = request.first + randint(1, 4)
    return made


def insert_paper(kind: text, sender: text, age: int) -> documents:
    return documents.insert(
        number=f"D{randint(50000, 99999)}",
        kind=kind,
        sender=sender,
        received=today - randint(0, 2),
        dated=today - age,
        status="Open",
    )


def days_off(who: employees, kind: text) -> set[date]:
    return set(
        a.first + n
        for a in absences.added
        for n in range(a.last - a.first + 1)
        if a.employee == who and a.kind == kind and (a.first + n).weekday() < 5
    )
