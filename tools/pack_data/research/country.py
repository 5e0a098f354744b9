"""The invented country's tables: places, people, permits, firms, news, studies and events."""

from datetime import timedelta
from itertools import product

from draft import TODAY, Draft, Row

YEARS = range(2021, 2026)
TOWNS_A_REGION = 10
PEOPLE = 480
LISTED_DAYS = 120  # the calendar has events up to the end of June


class Country(Draft):
    def row(self, table: str, number: int) -> Row:
        return self.tables[table][number - 1]

    def any_id(self, table: str) -> int:
        return self.rng.choice(self.tables[table])["id"]

    def names(self, firsts: str, seconds: str, joint: str) -> list[str]:
        """Every pairing of two word lists, shuffled."""
        names = [joint.join(pair) for pair in product(self.words[firsts], self.words[seconds])]
        return self.rng.sample(names, len(names))


def slug(name: str) -> str:
    return name.lower().replace(" ", "-")


def add_towns(country: Country) -> None:
    random = country.rng
    regions = [
        country.add("regions", name=name, slug=slug(name)) for name in country.words["regions"]
    ]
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
            river=country.pick("rivers"),
            twin=twins[number],
            mayor=number,
            rumour=size * random.randint(125, 160) // 100,
        )
        for year in YEARS:
            population = size + growth * (year - YEARS[0]) + random.randint(0, 40)
            country.add("census", town=number, year=year, population=population)
        for month in range(1, 13):
            country.add("rain", town=number, month=month, mm=random.randint(15, 190))
        for event in random.sample(country.words["events"], 4):
            day = TODAY + timedelta(random.randint(1, LISTED_DAYS))
            country.add("events", town=number, name=event, day=day)


def add_people(country: Country) -> None:
    for name in country.names("first_names", "last_names", " ")[:PEOPLE]:
        country.add(
            "people",
            name=name,
            slug=slug(name),
            born=country.rng.randint(1950, 1992),
            birthplace=country.row("towns", country.any_id("towns"))["name"],
            calling=country.pick("callings"),
        )


def add_services(country: Country) -> None:
    random = country.rng
    for activity, procedure in product(
        sorted(country.words["activities"]), country.words["procedures"]
    ):
        name = f"{activity} permit {procedure}"
        country.add(
            "services",
            name=name,
            slug=slug(name),
            fee=random.randint(40, 400) / 2,
            days=random.randint(3, 45),
            documents=random.sample(country.words["documents"], random.randint(2, 4)),
            copied_fee=random.randint(230, 390),
        )


def add_companies(country: Country) -> None:
    random = country.rng
    names = country.names("company_starts", "company_trades", " ")
    for name, number in zip(names, random.sample(range(100000, 999999), len(names)), strict=True):
        country.add(
            "companies",
            name=f"{name} Ltd",
            number=f"OR{number}",
            town=country.any_id("towns"),
            director=country.any_id("people"),
            incorporated=TODAY - timedelta(random.randint(900, 15000)),
            active=random.random() < 0.85,
            staff=random.randint(3, 400),
        )
    firms = country.tables["companies"]
    for firm in firms:  # owners come from the last sixth, so no chain is a cycle
        is_owned = firm["id"] <= len(firms) // 4
        firm["owner"] = random.choice(firms[-len(firms) // 6 :])["id"] if is_owned else None


def add_papers(country: Country) -> None:
    random = country.rng
    titles = country.names("causes", "effects", " and ")
    for place, title in enumerate(titles):
        country.add(
            "papers",
            title=title,
            author=country.any_id("people"),
            year=2006 + place * 20 // len(titles),
            sample=random.randint(120, 9000),
            retracted=random.random() < 0.1,
            cites=[str(n + 1) for n in random.sample(range(place), 3)] if place >= 8 else [],
        )


def add_press(country: Country) -> None:
    """Each town has a building project in the news, and a post on the travel blog."""
    random = country.rng
    for town in country.tables["towns"]:
        cost = random.randint(300, 9000) * 1000
        country.add(
            "projects",
            town=town["id"],
            name=f"{town['name']} {country.pick('projects')}",
            contractor=country.any_id("companies"),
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
            study=country.any_id("papers"),
        )
