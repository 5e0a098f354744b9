"""A run as files: its episodes, chats or tokens to train on, or its log."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from simdom.rollout import chats, log, trajectories
from simdom.rollout.stores import journal, outcomes
from simdom.rollout.stores.opening import open_store
from simdom.rollout.stores.store import Address, Store

FORMATS = ("jsonl", "parquet", *chats.FORMATS, *trajectories.FORMATS, "log")
ROW_GROUP = 1024  # records
_SQLITE = b"SQLite format 3\0"


@contextmanager
def replacing(output: Address) -> Iterator[Path]:
    """A file to write, which takes the output's place only once it is whole."""
    path = Path(output).expanduser()
    if path.exists() and not path.is_file():  # a pipe, or a device
        yield path
        return
    if path.exists():
        with path.open("rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE:
                raise ValueError(f"{path} is a database, and would be lost; name another file")
    path = path.resolve()
    path.parent.stat()
    partial = path.with_name(f"{path.name}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _clean(store: Store, windows: Iterable[pa.Table]) -> Iterator[pa.Table]:
    for rows in windows:
        table = outcomes.outcomes(rows, store.plan)
        if len(kept := journal.only(rows, table["episode"].to_numpy()[outcomes.is_clean(table)])):
            yield kept


def _records(store: Store, windows: Iterable[pa.Table], format: str) -> Iterator[dict[str, Any]]:
    if format == "log":
        yield store.plan.model_dump(mode="json", exclude_unset=True)
        yield from (line for rows in windows for line in log.lines(store.plan, rows))
    else:
        for rows in windows:
            for batch in outcomes.outcomes(rows, store.plan).to_batches(1024):
                yield from batch.to_pylist()


def _write_lines(path: Path, records: Iterable[dict[str, Any]]) -> int:
    count = 0
    with path.open("w", encoding="ascii", newline="\n") as file:
        for record in records:
            print(json.dumps(record), file=file)
            count += 1
    return count


def _write_tables(path: Path, tables: Iterable[pa.Table], schema: pa.Schema) -> int:
    count = 0
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        for table in tables:
            writer.write_table(table)
            count += len(table)
    return count


def _write_records(path: Path, records: Iterator[dict[str, Any]], schema: pa.Schema) -> int:
    size = trajectories.AT_ONCE if "input_ids" in schema.names else ROW_GROUP
    groups = iter(lambda: list(islice(records, size)), [])
    return _write_tables(path, (chats.as_table(group, schema) for group in groups), schema)


def export(
    store: Address,
    output: Address,
    format: str | None = None,
    clean: bool | None = None,
    *,
    reasons: bool = True,
    pages: int | None = None,
) -> int:
    """Write a run in episode order, and give the number of lines or rows.

    The format is `parquet` for that suffix, and else `jsonl`, unless it is named. Chats and tokens
    go in either kind of file, by its suffix. `clean` keeps only successes with no violation; it is
    the default for chats. In them the expert gives `reasons`, and `pages` replaces the prompt's.
    """
    is_parquet = Path(output).suffix == ".parquet"
    format = format or ("parquet" if is_parquet else "jsonl")
    if format not in FORMATS:
        raise ValueError(f"there is no format {format!r}; choose one of {', '.join(FORMATS)}")
    if is_parquet and format in ("jsonl", "log"):
        raise ValueError(f"the {format} format is JSON Lines, so name a .jsonl file for it")
    if pages is not None and format in trajectories.FORMATS:
        raise ValueError("tokens are what the policy saw; give `pages` to the run")
    clean = format in chats.FORMATS if clean is None else clean
    with open_store(store) as opened, replacing(output) as path:
        plan = opened.plan
        windows = opened.windows(with_tokens=format in (*trajectories.FORMATS, "log"))
        windows = _clean(opened, windows) if clean else windows
        if format in (*chats.FORMATS, *trajectories.FORMATS):
            if format in chats.FORMATS:
                source = chats.Chats(opened, reasons, pages, everything=not clean)
                records, schema = source.records(windows, format), source.schema(format)
            else:
                tokens = trajectories.Trajectories(opened, by_step=format == "tokens-steps")
                records, schema = tokens.samples(windows), tokens.schema
                records = map(trajectories.for_parquet, records) if is_parquet else records
            if is_parquet:
                return _write_records(path, records, schema)
            return _write_lines(path, records)
        if format == "parquet":
            tables = (outcomes.outcomes(rows, plan) for rows in windows)
            return _write_tables(path, tables, outcomes.SCHEMA)
        return _write_lines(path, _records(opened, windows, format))
