"""A pack's tables while they are being invented."""

import datetime
import random
from collections import defaultdict
from pathlib import Path
from typing import Any

import pyarrow as pa
from ruamel.yaml import YAML

TODAY = datetime.date(2026, 3, 2)

Row = dict[str, Any]


class Draft:
    """A cell may hold another row, which is written as its id. A column named `_x` is not written.

    A large table may be made whole, in `arrow_tables`, and not row by row.
    """

    def __init__(self, words: Path, seed: int) -> None:
        self.tables: dict[str, list[Row]] = defaultdict(list)
        self.arrow_tables: dict[str, pa.Table] = {}
        self.seed, self.scale = seed, 1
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
