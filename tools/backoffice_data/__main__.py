"""Write the backoffice pack's data: python tools/backoffice_data [--seed N] [--out DIR]."""

import argparse
import sys
from pathlib import Path

import pyarrow as pa
from inventing import Inventor, Row
from papers import papers
from records import records

sys.path.append(str(Path(__file__).resolve().parents[1]))
from datafiles import SITEPACKS, write_tables

SHIPPED = SITEPACKS / "backoffice" / "data"


def cell(value: object) -> object:
    if isinstance(value, dict):
        return value["id"]
    return list(map(str, value)) if isinstance(value, list) else value


def table_of(rows: list[Row]) -> pa.Table:
    """Names that start with an underscore are the script's own, and are left out."""
    columns = dict.fromkeys(name for row in rows for name in row if name[0] != "_")
    return pa.table({name: [cell(row.get(name)) for row in rows] for name in columns})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python tools/backoffice_data", description=__doc__)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the folder for the data files")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    make = Inventor(options.seed)
    tables = records(make)
    papers(make, tables)
    write_tables({name: table_of(rows) for name, rows in tables.items()}, options.out, parquet=())


if __name__ == "__main__":
    main()
