"""The inbox: documents that wait to be keyed in. No sender has two of one kind."""

from collections.abc import Iterator
from decimal import Decimal

from draft import Row

from backoffice.inventing import Inventor, day
from backoffice.records import charges

EACH = 120


def sent_by(supplier: Row) -> Row:
    address = {name: supplier[name] for name in ("street", "city", "region", "zip_code")}
    return {
        "sender": supplier["name"],
        "supplier": supplier,
        "contact": supplier["contact"],
    } | address


def from_suppliers(draft: Inventor) -> Iterator[tuple[str, Row]]:
    active = [supplier for supplier in draft.tables["suppliers"] if supplier["status"] == "Active"]
    for supplier in draft.rng.sample(active, EACH):
        lines = charges(draft, supplier, draft.rng.randint(1, 3))
        net = sum(line["quantity"] * line["price"] for line in lines)
        tax = round(net * Decimal("0.06"), 2)
        invoice = {"reference": draft.invoice_number(), "tax": tax, "amount": net + tax}
        invoice |= {"department": draft.rng.choice(draft.tables["departments"]), "_lines": lines}
        yield "Invoice", sent_by(supplier) | invoice
    for supplier in draft.rng.sample(active, EACH):
        bank = {"routing": draft.digits(9), "account": draft.digits(10)}
        yield "Bank details letter", sent_by(supplier) | bank
    for supplier in draft.rng.sample(active, EACH):
        yield "Change of address", sent_by(supplier) | draft.address() | {"phone": draft.phone()}
    for _ in range(EACH):
        firm = draft.firm(draft.rng.choice(draft.tables["categories"]))
        yield "Supplier registration", {"sender": firm.pop("name")} | firm
    awaited = {row["payee"]: row for row in draft.tables["orders"] if row["status"] == "Open"}
    for order in list(awaited.values())[:EACH]:
        lines = [{"item": line["item"], "quantity": line["quantity"]} for line in order["_lines"]]
        yield "Delivery note", sent_by(order["supplier"]) | {"order": order, "_lines": lines}


def stocked(rows: list[Row]) -> list[Row]:
    return [item for item in rows if item["status"] == "Stocked"]


def from_staff(draft: Inventor) -> Iterator[tuple[str, Row]]:
    def senders() -> list[Row]:
        chosen = draft.rng.sample(draft.tables["employees"], EACH)
        return [{"sender": employee["name"], "employee": employee} for employee in chosen]

    managers = [row for row in draft.tables["employees"] if row["manager"] is None]
    for manager in draft.rng.choices(managers, k=EACH):
        hire = draft.hire(manager["department"])
        starts = day(7 * draft.rng.randint(1, 8))
        yield (
            "Starter form",
            {"sender": hire.pop("name"), "employee": manager, "first": starts} | hire,
        )
    for sender in senders():
        monday = 7 * draft.rng.randint(2, 20)
        dates = {"first": day(monday), "last": day(monday + draft.rng.randint(0, 4))}
        yield "Leave request", sender | dates | {"reference": "Annual leave"}
    for sender in senders():
        hours = [draft.rng.randint(6, 8) for _ in range(5)] + [
            draft.rng.choice([0, 0, 2]) for _ in range(5)
        ]
        yield "Timesheet", sender | {"first": day(-7 * draft.rng.randint(3, 6)), "hours": hours}
    for sender in senders():
        yield "Receipt", sender | draft.expense(draft.tables["expenses"])
    for sender in senders():
        site = draft.rng.randint(1, len(draft.words["sites"]))
        items = draft.rng.sample(
            [item for item in stocked(draft.tables["items"]) if item["site"] == site], 3
        )
        lines = [{"item": item, "quantity": draft.rng.randint(5, 240)} for item in items]
        yield "Count sheet", sender | {"site": site, "_lines": lines}
    sellers = [row for row in draft.tables["suppliers"] if row["status"] == "Active"]
    for sender, supplier in zip(senders(), draft.rng.sample(sellers, EACH), strict=True):
        items = draft.rng.sample(stocked(supplier["_items"]), draft.rng.randint(2, 3))
        request = {"supplier": supplier, "site": draft.rng.randint(1, len(draft.words["sites"]))}
        request["first"] = day(draft.rng.randint(10, 50))
        request["_lines"] = [{"item": item, "quantity": draft.rng.randint(4, 90)} for item in items]
        yield "Requisition", sender | request


def add_papers(draft: Inventor) -> None:
    found = [*from_suppliers(draft), *from_staff(draft)]
    draft.rng.shuffle(found)
    for number, (kind, cells) in enumerate(found):
        age = 14 * (len(found) - 1 - number) // len(found)
        row = draft.add(
            "documents",
            number=f"D{41001 + number}",
            kind=kind,
            received=day(-age),
            dated=day(-age - draft.rng.randint(1, 7)),
            status="Filed" if draft.rng.random() < 0.04 else "Open",
            **cells,
        )
        for line in row.get("_lines", ()):
            draft.add("document_lines", document=row, **line)
