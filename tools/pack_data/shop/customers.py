"""Customers, with their addresses, cards, wish lists and past orders."""

import datetime
import itertools
import random
from decimal import Decimal

import pyarrow as pa
from draft import TODAY, Draft, Row

CUSTOMERS = 160
DELIVERIES = [
    {"name": "Economy", "price": Decimal("2.95"), "days": 8},
    {"name": "Standard", "price": Decimal("4.95"), "days": 5},
    {"name": "Express", "price": Decimal("9.95"), "days": 3},
    {"name": "Priority", "price": Decimal("16.95"), "days": 2},
]

Tables = dict[str, list[Row]]


def add_customers(draft: Draft) -> None:
    words, tables, products = draft.words, draft.tables, draft.arrow_tables["products"]
    rng = random.Random(draft.seed)  # their own, since the catalogue's draws grow with its scale
    tables["deliveries"] = DELIVERIES
    tables["regions"] = [{"name": name} for name in words["towns"]]
    names = list(itertools.product(words["first_names"], words["last_names"]))
    for user, (first, last) in enumerate(rng.sample(names, CUSTOMERS), 1):
        name = f"{first} {last}"
        tables["users"].append(
            {
                "name": name,
                "email": f"{first}.{last}@{rng.choice(words['mail_hosts'])}".lower(),
                "password": "-".join(rng.sample(words["password_words"], 2)),
                "phone": f"{rng.randint(201, 989)}-555-{rng.randint(100, 199):04d}",
                "newsletter": rng.random() < 0.5,
            }
        )
        for label in ["Home", *rng.sample(words["address_labels"], 2)]:
            region = rng.randrange(len(tables["regions"]))
            tables["addresses"].append(
                {
                    "user": user,
                    "label": label,
                    "name": name,
                    "street": f"{rng.randint(2, 980)} {rng.choice(words['streets'])}",
                    "city": rng.choice(words["towns"][tables["regions"][region]["name"]]),
                    "region": region + 1,
                    "zip_code": str(rng.randint(10000, 99999)),
                    "is_default": label == "Home",
                }
            )
        for ending in rng.sample(range(1000, 10000), 2):
            tables["cards"].append(
                {
                    "user": user,
                    "network": rng.choice(words["card_networks"]),
                    "ending": str(ending),
                    "expiry": f"{rng.randint(1, 12):02d}/{rng.randint(27, 31)}",
                }
            )
        # No product comes twice in one customer's wish list and orders, so its name finds one row.
        unused = rng.sample(range(1, len(products) + 1), 40)
        for _ in range(rng.randint(4, 6)):
            tables["wishes"].append({"user": user, "product": unused.pop()})
        recent = [rng.randint(*span) for span in [(0, 0), (1, 1), (10, 14), (15, 20)]]
        for age in sorted(recent + rng.sample(range(24, 200), rng.randint(3, 5)), reverse=True):
            bought = [unused.pop() for _ in range(rng.choice([1, 1, 2, 2, 3]))]
            add_order(rng, tables, products, bought, age)


def add_order(
    rng: random.Random, tables: Tables, products: pa.Table, bought: list[int], age: int
) -> None:
    """Adds an order that the latest customer placed `age` days ago."""
    order = len(tables["orders"]) + 1
    subtotal = Decimal(0)
    for product_id in bought:
        product = products.slice(product_id - 1, 1).to_pylist()[0]
        quantity = rng.choice([1, 1, 1, 2, 3])
        subtotal += product["price"] * quantity
        tables["order_lines"].append(
            {
                "order": order,
                "product": product_id,
                "size": rng.choice(product["sizes"] or [""]),
                "colour": rng.choice(product["colours"] or [""]),
                "quantity": quantity,
                "price": product["price"],
            }
        )
    status = {0: "Processing", 1: "Shipped"}.get(age, "Delivered")
    if age > 60 and rng.random() < 0.1:
        status = "Cancelled"
    address_id = len(tables["addresses"]) - rng.choice([0, 1, 2, 2, 2])
    address = tables["addresses"][address_id - 1]
    region = tables["regions"][address["region"] - 1]["name"]
    delivery = rng.randrange(len(DELIVERIES))
    placed = TODAY - datetime.timedelta(age)
    sent = status in ("Shipped", "Delivered")
    tables["orders"].append(
        {
            "number": f"TB-{410000 + order * 37}",
            "user": len(tables["users"]),
            "placed": placed,
            "status": status,
            "address": address_id,
            "sent_to": "{name}, {street}, {city}, {} {zip_code}".format(region, **address),
            "delivery": delivery + 1,
            "card": len(tables["cards"]) - rng.randint(0, 1),
            "subtotal": subtotal,
            "total": subtotal + DELIVERIES[delivery]["price"],
            "arrives": placed + datetime.timedelta(DELIVERIES[delivery]["days"]),
            "tracking": f"PX{rng.randint(10**8, 10**9 - 1)}" if sent else "",
        }
    )
