"""The forum while it is being invented: its tables, its word lists and its dice."""

import datetime
import random
from collections import defaultdict
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

TODAY = datetime.date(2026, 3, 2)
USERS = range(1, 301)
MODERATORS = range(1, 55)
REGULARS = range(MODERATORS.stop, USERS.stop)

Row = dict[str, Any]


class Board:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.words = YAML(typ="safe").load(Path(__file__).with_name("words.yaml"))
        self.tables: dict[str, list[Row]] = defaultdict(list)

    def add(self, table: str, **cells: Any) -> Row:
        row = {"id": len(self.tables[table]) + 1, **cells}
        self.tables[table].append(row)
        return row

    def pick(self, wordlist: str) -> str:
        return self.rng.choice(self.words[wordlist])

    def days_ago(self, least: int, most: int) -> datetime.date:
        return TODAY - datetime.timedelta(self.rng.randint(least, most))
