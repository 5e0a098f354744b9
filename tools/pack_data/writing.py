"""Writing a pack's data folder."""

import csv
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from draft import Draft, Row
from ruamel.yaml import YAML

SITEPACKS = Path(__file__).resolve().parents[2] / "sitepacks"


def write_tables(pack: str, draft: Draft, folder: Path) -> None:
    """Write each to the file that the pack's site.yaml names for it, and print its size."""
    declared = YAML(typ="safe").load(SITEPACKS / pack / "site.yaml")["tables"]
    tables = {name: table_of(rows) for name, rows in draft.tables.items()} | draft.arrow_tables
    for name, table in tables.items():
        path = folder / declared[name]["file"]
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".parquet":
            pq.write_table(table, path, compression="zstd")
        else:
            write_csv(table, path)
        print(f"{len(table):>10,} {pack}/{name}")


def table_of(rows: list[Row]) -> pa.Table:
    columns = dict.fromkeys(name for row in rows for name in row if name[0] != "_")
    return pa.table({name: [by_id(row.get(name)) for row in rows] for name in columns})


def by_id(value: object) -> object:
    return value["id"] if isinstance(value, dict) else value


def write_csv(table: pa.Table, path: Path) -> None:
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(table.column_names)
        writer.writerows(map(cell, row.values()) for row in table.to_pylist())


def cell(value: object) -> object:
    if isinstance(value, list):
        return "|".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else value
