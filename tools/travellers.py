"""What the generators of the two travel packs share: dice, tables, customers and help articles."""

import argparse
import datetime
import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa
from datafiles import SITEPACKS, write_tables
from ruamel.yaml import YAML

TODAY = datetime.date(2026, 3, 2)

Row = dict[str, Any]


class World:
    def __init__(self, pack: str, seed: int) -> None:
        here, yaml = Path(__file__), YAML(typ="safe")
        self.rng = random.Random(f"{pack} {seed}")
        self.words = yaml.load(here.with_suffix(".yaml"))
        self.words |= yaml.load(here.parent / f"{pack}_data" / "words.yaml")
        self.tables: dict[str, list[Row]] = defaultdict(list)

    def add(self, table: str, **cells: Any) -> Row:
        rows = self.tables[table]
        rows.append({"id": len(rows) + 1} | cells)
        return rows[-1]

    def word(self, wordlist: str) -> Any:
        return self.rng.choice(self.words[wordlist])

    def pairs(self, first: str, second: str, count: int) -> list[tuple[str, str]]:
        """Different pairs of words, one from each list."""
        return self.rng.sample(
            list(itertools.product(self.words[first], self.words[second])), count
        )

    def day(self, earliest: int, latest: int) -> datetime.date:
        return TODAY + datetime.timedelta(self.rng.randint(earliest, latest))

    def digits(self, count: int) -> str:
        return "".join(self.rng.choices("0123456789", k=count))


def add_customers(world: World, count: int) -> None:
    """Users, each with two or three cards whose endings differ."""
    rng = world.rng
    for first, last in world.pairs("first_names", "last_names", count):
        user = world.add(
            "users",
            first=first,
            last=last,
            email=f"{first}.{last}@{world.word('mail_hosts')}".lower(),
            password=f"{world.word('password_words')}-{world.digits(4)}",
            phone=f"{rng.randint(201, 989)}-555-01{world.digits(2)}",
        )
        for ending in rng.sample(range(1000, 10000), rng.randint(2, 3)):
            world.add(
                "cards",
                user=user["id"],
                network=world.word("card_networks"),
                number=f"9{world.digits(11)}{ending}",
                ending=str(ending),
                expiry=f"{rng.randint(1, 12):02d}/{rng.randint(27, 31)}",
                code=str(rng.randint(100, 999)),
            )


def add_articles(world: World) -> None:
    for topic, articles in world.words["articles"].items():
        for title, paragraphs in articles.items():
            slug = title.lower().replace(" ", "-")
            world.add("articles", slug=slug, topic=topic, title=title, paragraphs=paragraphs)


def generate(
    pack: str, stages: Iterable[Callable[[World], None]], parquet: Collection[str]
) -> None:
    """Run a generator's command line."""
    parser = argparse.ArgumentParser(
        f"python tools/{pack}_data", description=f"Write {pack}' data."
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=SITEPACKS / pack / "data")
    arguments = parser.parse_args()
    world = World(pack, arguments.seed)
    for stage in (*stages, add_articles):
        stage(world)
    tables = {name: pa.Table.from_pylist(rows) for name, rows in world.tables.items()}
    write_tables(tables, arguments.out, parquet)
