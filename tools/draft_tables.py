"""A pack's tables while they are being invented, and the command that writes them."""

import argparse
import datetime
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


class Draft:
    def __init__(self, words: Path, seed: int) -> None:
        self.tables: dict[str, list[Row]] = defaultdict(list)
        self.words = YAML(typ="safe").load(words)
        self.rng = random.Random(seed)

    def add(self, table: str, /, **cells: Any) -> Row:
        rows = self.tables[table]
        rows.append({"id": len(rows) + 1, **cells})
        return rows[-1]

    def pick(self, wordlist: str) -> Any:
        return self.rng.choice(self.words[wordlist])

    def days_ago(self, least: int, most: int) -> datetime.date:
        return TODAY - datetime.timedelta(self.rng.randint(least, most))


def add_phrases(draft: Draft) -> None:
    """What tasks ask the policy to type."""
    for kind, phrases in draft.words["phrases"].items():
        for words in phrases:
            draft.add("phrases", kind=kind, words=words)


def generate(
    pack: str,
    stages: Iterable[Callable[[Any], None]],
    parquet: Collection[str],
    kind: type[Draft] = Draft,
) -> None:
    """Run the stages on tools/PACK_data/words.yaml, and write the pack's data folder."""
    parser = argparse.ArgumentParser(prog=f"python tools/{pack}_data")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=SITEPACKS / pack / "data")
    options = parser.parse_args()
    draft = kind(Path(__file__).parent / f"{pack}_data" / "words.yaml", options.seed)
    for stage in stages:
        stage(draft)
    made = {name: pa.Table.from_pylist(rows) for name, rows in draft.tables.items()}
    write_tables(made, options.out, parquet)
