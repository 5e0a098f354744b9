"""Writing a pack's data folder, for the scripts that invent its tables."""

import csv
from collections.abc import Collection, Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

SITEPACKS = Path(__file__).resolve().parents[1] / "sitepacks"


def write_tables(tables: Mapping[str, pa.Table], folder: Path, parquet: Collection[str]) -> None:
    """Write those named in `parquet` as Parquet and the rest as CSV, and print their sizes."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        if name in parquet:
            pq.write_table(table, folder / f"{name}.parquet", compression="zstd")
        else:
            write_csv(table, folder / f"{name}.csv")
        print(f"{len(table):>10,} {name}")


def write_csv(table: pa.Table, path: Path) -> None:
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(table.column_names)
        writer.writerows(map(cell, row.values()) for row in table.to_pylist())


def cell(value: object) -> object:
    if isinstance(value, list):
        return "|".join(value)
    return str(value).lower() if isinstance(value, bool) else value
