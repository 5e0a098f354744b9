"""The inbox: documents that wait to be keyed in. No sender has two of one kind."""

from collections.abc import Iterator
from decimal import Decimal

from inventing import WORDS, Inventor, Row, Tables, add, day
from records import charges

EACH = 120


def sent_by(supplier: Row) -> Row:
    address = {name: supplier[name] for name in ("street", "city", "region", "zip_code")}
    return {
        "sender": supplier["name"],
        "supplier": supplier,
        "contact": supplier["contact"],
    } | address


def from_suppliers(make: Inventor, tables: Tables) -> Iterator[tuple[str, Row]]:
    active = [supplier for supplier in tables["suppliers"] if supplier["status"] == "Active"]
    for supplier in make.sample(active, EACH):
        lines = charges(make, supplier, make.randint(1, 3))
        net = sum(line["quantity"] * line["price"] for line in lines)
        tax = round(net * Decimal("0.06"), 2)
        invoice = {"reference": make.invoice_number(), "tax": tax, "amount": net + tax}
        invoice |= {"department": make.choice(tables["departments"]), "_lines": lines}
        yield "Invoice", sent_by(supplier) | invoice
    for supplier in make.sample(active, EACH):
        bank = {"routing": make.digits(9), "account": make.digits(10)}
        yield "Bank details letter", sent_by(supplier) | bank
    for supplier in make.sample(active, EACH):
        yield "Change of address", sent_by(supplier) | make.address() | {"phone": make.phone()}
    for _ in range(EACH):
        firm = make.firm(make.choice(tables["categories"]))
        yield "Supplier registration", {"sender": firm.pop("name")} | firm
    awaited = {row["payee"]: row for row in tables["orders"] if row["status"] == "Open"}
    for order in list(awaited.values())[:EACH]:
        lines = [{"item": line["item"], "quantity": line["quantity"]} for line in order["_lines"]]
        yield "Delivery note", sent_by(order["supplier"]) | {"order": order, "_lines": lines}


def stocked(rows: list[Row]) -> list[Row]:
    return [item for item in rows if item["status"] == "Stocked"]


def from_staff(make: Inventor, tables: Tables) -> Iterator[tuple[str, Row]]:
    def senders() -> list[Row]:
        chosen = make.sample(tables["employees"], EACH)
        return [{"sender": employee["name"], "employee": employee} for employee in chosen]

    managers = [row for row in tables["employees"] if row["manager"] is None]
    for manager in make.choices(managers, k=EACH):
        hire = make.hire(manager["department"])
        starts = day(7 * make.randint(1, 8))
        yield (
            "Starter form",
            {"sender": hire.pop("name"), "employee": manager, "first": starts} | hire,
        )
    for sender in senders():
        monday = 7 * make.randint(2, 20)
        dates = {"first": day(monday), "last": day(monday + make.randint(0, 4))}
        yield "Leave request", sender | dates | {"reference": "Annual leave"}
    for sender in senders():
        hours = [make.randint(6, 8) for _ in range(5)] + [make.choice([0, 0, 2]) for _ in range(5)]
        yield "Timesheet", sender | {"first": day(-7 * make.randint(3, 6)), "hours": hours}
    for sender in senders():
        yield "Receipt", sender | make.expense(tables["expenses"])
    for sender in senders():
        site = make.randint(1, len(WORDS["sites"]))
        items = make.sample([item for item in stocked(tables["items"]) if item["site"] == site], 3)
        lines = [{"item": item, "quantity": make.randint(5, 240)} for item in items]
        yield "Count sheet", sender | {"site": site, "_lines": lines}
    sellers = [row for row in tables["suppliers"] if row["status"] == "Active"]
    for sender, supplier in zip(senders(), make.sample(sellers, EACH), strict=True):
        items = make.sample(stocked(supplier["_items"]), make.randint(2, 3))
        request = {"supplier": supplier, "site": make.randint(1, len(WORDS["sites"]))}
        request["first"] = day(make.randint(10, 50))
        request["_lines"] = [{"item": item, "quantity": make.randint(4, 90)} for item in items]
        yield "Requisition", sender | request


def papers(make: Inventor, tables: Tables) -> None:
    found = [*from_suppliers(make, tables), *from_staff(make, tables)]
    make.shuffle(found)
    for number, (kind, cells) in enumerate(found):
        age = 14 * (len(found) - 1 - number) // len(found)
        row = add(
            tables["documents"],
            number=f"D{41001 + number}",
            kind=kind,
            received=day(-age),
            dated=day(-age - make.randint(1, 7)),
            status="Filed" if make.random() < 0.04 else "Open",
            **cells,
        )
        for line in row.get("_lines", ()):
            add(tables["document_lines"], document=row, **line)
