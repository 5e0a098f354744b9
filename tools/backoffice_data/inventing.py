"""Invented names, addresses and numbers, all from one seed."""

import datetime
import itertools
import random
from decimal import Decimal
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

Row = dict[str, Any]
Tables = dict[str, list[Row]]

TODAY = datetime.date(2026, 3, 2)
WORDS = YAML(typ="safe").load(Path(__file__).with_name("words.yaml"))
TERMS = (14, 30, 45, 60)


def day(offset: int) -> datetime.date:
    return TODAY + datetime.timedelta(offset)


def add(rows: list[Row], **cells: object) -> Row:
    """Append a row with the next id. A cell may hold another row, which is written as its id."""
    rows.append({"id": len(rows) + 1, **cells})
    return rows[-1]


class Inventor(random.Random):
    """Never gives the same person or firm twice."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._people = self._pairs("first_names", "last_names", " ")
        self._firms = self._pairs("heads", "tails", "")

    def _pairs(self, first: str, second: str, between: str) -> list[str]:
        names = [between.join(pair) for pair in itertools.product(WORDS[first], WORDS[second])]
        self.shuffle(names)
        return names

    def person(self) -> str:
        return self._people.pop()

    def digits(self, count: int) -> str:
        return str(self.randrange(10 ** (count - 1), 10**count))

    def money(self, low: int, high: int) -> Decimal:
        return Decimal(self.randrange(low * 100, high * 100, 5)).scaleb(-2)

    def phone(self) -> str:
        return f"{self.randint(201, 989)}-555-01{self.randint(0, 99):02}"

    def invoice_number(self) -> str:
        return f"{self.choice(['INV', 'SI', 'TX'])}-{self.digits(5)}"

    def address(self) -> Row:
        return {
            "street": f"{self.randint(2, 980)} {self.choice(WORDS['streets'])}",
            "city": self.choice(WORDS["cities"]),
            "region": self.randint(1, len(WORDS["regions"])),
            "zip_code": self.digits(5),
        }

    def firm(self, category: Row) -> Row:
        word, contact = self._firms.pop(), self.person()
        return self.address() | {
            "name": f"{word} {WORDS['categories'][category['name']]['trade']}",
            "category": category,
            "contact": contact,
            "email": f"{contact.split()[0]}@{word}.example".lower(),
            "phone": self.phone(),
            "tax_id": f"{self.digits(2)}-{self.digits(7)}",
            "terms": self.choice(TERMS),
            "routing": self.digits(9),
            "account": self.digits(10),
        }

    def hire(self, department: Row) -> Row:
        name = self.person()
        return {
            "name": name,
            "born": day(-self.randint(21 * 365, 62 * 365)),
            "email": f"{name.replace(' ', '.').lower()}@postbox.example",
            "phone": self.phone(),
            "department": department,
            "title": self.choice(WORDS["titles"]),
            "site": self.randint(1, len(WORDS["sites"])),
            "contract": self.choice(["Permanent", "Permanent", "Fixed term", "Part time"]),
            "salary": self.randrange(34000, 78000, 200),
        }

    def expense(self, kinds: list[Row]) -> Row:
        kind = self.choice(kinds)
        return {
            "expense": kind,
            "merchant": self.choice(WORDS["merchants"][kind["name"]]),
            "amount": self.money(8, kind["limit"] * 5 // 4),
        }
