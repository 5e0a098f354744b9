"""A run's log, as JSON Lines: its plan, and then a line for each row, without its blank fields."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from simdom.rollout.stores import journal
from simdom.rollout.stores.plan import Plan

OPENING = b'{"format":'
EPISODES_AT_ONCE = 1024
_BLANKS = {name: blank.as_py() for name, blank in journal.BLANKS.items()}
_MASKS = ("violations", "blocked")


def lines(plan: Plan, rows: pa.Table) -> Iterator[dict[str, Any]]:
    for batch in rows.to_batches(4096):
        for row in batch.to_pylist():
            kept = {
                "episode",
                "entry",
                *["success"] * bool(row["end"]),
                *["seed"] * bool(row["task"]),
            }
            line = {name: value for name, value in row.items() if value or name in kept}
            line |= {name: plan.rules(line[name]) for name in _MASKS if name in line}
            yield line | ({"page_hash": f"{row['page_hash']:016x}"} if row["page_hash"] else {})


def is_log(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(OPENING)) == OPENING


def read_plan(path: Path) -> Plan:
    with path.open("rb") as file:
        return Plan.read(file.readline(), path)


def _row(plan: Plan, text: bytes) -> dict[str, Any]:
    line = json.loads(text)
    masks = {name: sum(plan.flags[rule] for rule in line.get(name, ())) for name in _MASKS}
    return _BLANKS | line | masks | {"page_hash": int(line.get("page_hash", "0"), 16)}


def read_rows(path: Path, plan: Plan) -> Iterable[pa.Table]:
    """The journal again, some whole episodes at a time."""
    with path.open("rb") as file:
        rows = (_row(plan, text) for text in islice(file, 1, None) if text.strip())
        episodes = (list(group) for _, group in groupby(rows, lambda row: row["episode"]))
        try:
            while some := [row for each in islice(episodes, EPISODES_AT_ONCE) for row in each]:
                yield pa.Table.from_pylist(some, journal.SCHEMA)
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
            raise ValueError(f"{path} has a line that is not a log's: {error}") from None
