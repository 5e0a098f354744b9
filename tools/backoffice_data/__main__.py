"""Write the backoffice pack's data: python tools/backoffice_data [--seed N] [--out DIR]."""

import argparse
import csv
from pathlib import Path

from inventing import Inventor, Row
from papers import papers
from records import records

SHIPPED = Path(__file__).resolve().parents[2] / "sitepacks" / "backoffice" / "data"


def cell(value: object) -> object:
    if isinstance(value, dict):
        return value["id"]
    return "|".join(map(str, value)) if isinstance(value, list) else value


def write(rows: list[Row], path: Path) -> None:
    """Names that start with an underscore are the script's own, and are left out."""
    columns = list(dict.fromkeys(name for row in rows for name in row if name[0] != "_"))
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([cell(row.get(name)) for name in columns] for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python tools/backoffice_data", description=__doc__)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the folder for the data files")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    make = Inventor(options.seed)
    tables = records(make)
    papers(make, tables)
    options.out.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        write(rows, options.out / f"{name}.csv")
        print(f"{len(rows):>6,} {name}")


if __name__ == "__main__":
    main()
