"""Write the civic pack's data: python tools/civic_data [--out DIR] [--seed N]."""

import argparse
import sys
from pathlib import Path

import pyarrow as pa
from citizens import add_bills, add_cases, add_letters, add_users
from city import City, add_news, add_places, add_policies, add_services

sys.path.append(str(Path(__file__).resolve().parents[1]))
from datafiles import SITEPACKS, write_tables

PUBLIC = (add_places, add_policies, add_services, add_news)
PRIVATE = (add_users, add_cases, add_bills, add_letters)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python tools/civic_data", description=__doc__)
    parser.add_argument("--out", type=Path, default=SITEPACKS / "civic" / "data")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    city = City(options.seed)
    for stage in PUBLIC + PRIVATE:
        stage(city)
    tables = {name: pa.Table.from_pylist(rows) for name, rows in city.tables.items()}
    write_tables(tables, options.out, parquet=())
