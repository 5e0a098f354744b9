"""Invented names, addresses and numbers, all from one seed."""

import datetime
import itertools
from decimal import Decimal
from pathlib import Path

from draft import TODAY, Draft, Row

TERMS = (14, 30, 45, 60)


def day(offset: int) -> datetime.date:
    return TODAY + datetime.timedelta(offset)


class Inventor(Draft):
    """Never gives the same person or firm twice."""

    def __init__(self, words: Path, seed: int) -> None:
        super().__init__(words, seed)
        self._people = self._pairs("first_names", "last_names", " ")
        self._firms = self._pairs("heads", "tails", "")

    def _pairs(self, first: str, second: str, between: str) -> list[str]:
        names = [
            between.join(pair) for pair in itertools.product(self.words[first], self.words[second])
        ]
        self.rng.shuffle(names)
        return names

    def person(self) -> str:
        return self._people.pop()

    def digits(self, count: int) -> str:
        return str(self.rng.randrange(10 ** (count - 1), 10**count))

    def money(self, low: int, high: int) -> Decimal:
        return Decimal(self.rng.randrange(low * 100, high * 100, 5)).scaleb(-2)

    def phone(self) -> str:
        return f"{self.rng.randint(201, 989)}-555-01{self.rng.randint(0, 99):02}"

    def invoice_number(self) -> str:
        return f"{self.rng.choice(['INV', 'SI', 'TX'])}-{self.digits(5)}"

    def address(self) -> Row:
        return {
            "street": f"{self.rng.randint(2, 980)} {self.rng.choice(self.words['streets'])}",
            "city": self.rng.choice(self.words["cities"]),
            "region": self.rng.randint(1, len(self.words["regions"])),
            "zip_code": self.digits(5),
        }

    def firm(self, category: Row) -> Row:
        word, contact = self._firms.pop(), self.person()
        return self.address() | {
            "name": f"{word} {self.words['categories'][category['name']]['trade']}",
            "category": category,
            "contact": contact,
            "email": f"{contact.split()[0]}@{word}.example".lower(),
            "phone": self.phone(),
            "tax_id": f"{self.digits(2)}-{self.digits(7)}",
            "terms": self.rng.choice(TERMS),
            "routing": self.digits(9),
            "account": self.digits(10),
        }

    def hire(self, department: Row) -> Row:
        name = self.person()
        return {
            "name": name,
            "born": day(-self.rng.randint(21 * 365, 62 * 365)),
            "email": f"{name.replace(' ', '.').lower()}@postbox.example",
            "phone": self.phone(),
            "department": department,
            "title": self.rng.choice(self.words["titles"]),
            "site": self.rng.randint(1, len(self.words["sites"])),
            "contract": self.rng.choice(["Permanent", "Permanent", "Fixed term", "Part time"]),
            "salary": self.rng.randrange(34000, 78000, 200),
        }

    def expense(self, kinds: list[Row]) -> Row:
        kind = self.rng.choice(kinds)
        return {
            "expense": kind,
            "merchant": self.rng.choice(self.words["merchants"][kind["name"]]),
            "amount": self.money(8, kind["limit"] * 5 // 4),
        }
