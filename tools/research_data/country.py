"""The invented country's tables: places, people, permits, firms, news, studies and events."""

from datetime import date, timedelta
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from ruamel.yaml import YAML

Row = dict[str, Any]
WORDS = YAML(typ="safe").load(Path(__file__).with_name("words.yaml"))
TODAY = date(2026, 3, 2)
YEARS = range(2021, 2026)
TOWNS_A_REGION = 10
PEOPLE = 480
LISTED_DAYS = 120  # the calendar has events up to the end of June


class Country:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.tables: dict[str, list[Row]] = {}

    def add(self, table: str, **cells: Any) -> Row:
        rows = self.tables.setdefault(table, [])
        rows.append({"id": len(rows) + 1, **cells})
        return rows[-1]

    def row(self, table: str, number: int) -> Row:
        return self.tables[table][number - 1]

    def pick(self, table: str) -> int:
        return self.random.choice(self.tables[table])["id"]

    def word(self, kind: str) -> str:
        return self.random.choice(WORDS[kind])

    def names(self, firsts: str, seconds: str, joint: str) -> list[str]:
        """Every pairing of two word lists, shuffled."""
        names = [joint.join(pair) for pair in product(WORDS[firsts], WORDS[seconds])]
        return self.random.sample(names, len(names))


def slug(name: str) -> str:
    return name.lower().replace(" ", "-")


def add_towns(country: Country) -> None:
    random = country.random
    regions = [country.add("regions", name=name, slug=slug(name)) for name in WORDS["regions"]]
    count = len(regions) * TOWNS_A_REGION
    names = sorted(country.names("town_starts", "town_ends", "")[:count])
    order = random.sample(range(1, count + 1), count)
    twins = {town: order[place ^ 1] for place, town in enumerate(order)}
    homes = random.sample(regions * TOWNS_A_REGION, count)
    for number, (name, region) in enumerate(zip(names, homes, strict=True), 1):
        size, growth = random.randint(4000, 60000), random.randint(-80, 300)
        country.add(
            "towns",
            name=name,
            slug=slug(name),
            region=region["id"],
            founded=random.randint(1100, 1850),
            river=country.word("rivers"),
            twin=twins[number],
            mayor=number,
            rumour=size * random.randint(125, 160) // 100,
        )
        for year in YEARS:
            population = size + growth * (year - YEARS[0]) + random.randint(0, 40)
            country.add("census", town=number, year=year, population=population)
        for month in range(1, 13):
            country.add("rain", town=number, month=month, mm=random.randint(15, 190))
        for event in random.sample(WORDS["events"], 4):
            day = TODAY + timedelta(random.randint(1, LISTED_DAYS))
            country.add("events", town=number, name=event, day=day)


def add_people(country: Country) -> None:
    for name in country.names("first_names", "last_names", " ")[:PEOPLE]:
        country.add(
            "people",
            name=name,
            slug=slug(name),
            born=country.random.randint(1950, 1992),
            birthplace=country.row("towns", country.pick("towns"))["name"],
            calling=country.word("callings"),
        )


def add_services(country: Country) -> None:
    random = country.random
    for activity, procedure in product(sorted(WORDS["activities"]), WORDS["procedures"]):
        name = f"{activity} permit {procedure}"
        country.add(
            "services",
            name=name,
            slug=slug(name),
            fee=random.randint(40, 400) / 2,
            days=random.randint(3, 45),
            documents=random.sample(WORDS["documents"], random.randint(2, 4)),
            copied_fee=random.randint(230, 390),
        )


def add_companies(country: Country) -> None:
    random = country.random
    names = country.names("company_starts", "company_trades", " ")
    for name, number in zip(names, random.sample(range(100000, 999999), len(names)), strict=True):
        country.add(
            "companies",
            name=f"{name} Ltd",
            number=f"OR{number}",
            town=country.pick("towns"),
            director=country.pick("people"),
            incorporated=TODAY - timedelta(random.randint(900, 15000)),
            active=random.random() < 0.85,
            staff=random.randint(3, 400),
        )
    firms = country.tables["companies"]
    for firm in firms:  # owners come from the last sixth, so no chain is a cycle
        is_owned = firm["id"] <= len(firms) // 4
        firm["owner"] = random.choice(firms[-len(firms) // 6 :])["id"] if is_owned else None


def add_papers(country: Country) -> None:
    random = country.random
    titles = country.names("causes", "effects", " and ")
    for place, title in enumerate(titles):
        country.add(
            "papers",
            title=title,
            author=country.pick("people"),
            year=2006 + place * 20 // len(titles),
            sample=random.randint(120, 9000),
            retracted=random.random() < 0.1,
            cites=[str(n + 1) for n in random.sample(range(place), 3)] if place >= 8 else [],
        )


def add_press(country: Country) -> None:
    """Each town has a building project in the news, and a post on the travel blog."""
    random = country.random
    for town in country.tables["towns"]:
        cost = random.randint(300, 9000) * 1000
        country.add(
            "projects",
            town=town["id"],
            name=f"{town['name']} {country.word('projects')}",
            contractor=country.pick("companies"),
            awarded=cost,
            printed=cost,
            rival=cost + random.randint(1, 200) * 1000,
            opens=TODAY + timedelta(random.randint(60, 900)),
            reported=TODAY - timedelta(random.randint(5, 200)),
        )
        country.add(
            "posts",
            town=town["id"],
            year=random.choice(YEARS),
            claimed=town["rumour"] - random.randint(100, 900),
            study=country.pick("papers"),
        )
