"""Write the research pack's data: python tools/research_data [--out DIR] [--seed N]."""

import argparse
import sys
from pathlib import Path

import pyarrow as pa
from country import (
    Country,
    add_companies,
    add_papers,
    add_people,
    add_press,
    add_services,
    add_towns,
)
from index import add_index

sys.path.append(str(Path(__file__).resolve().parents[1]))
from datafiles import SITEPACKS, write_tables

STAGES = (add_towns, add_people, add_services, add_companies, add_papers, add_press, add_index)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python tools/research_data", description=__doc__)
    parser.add_argument("--out", type=Path, default=SITEPACKS / "research" / "data")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    country = Country(options.seed)
    for stage in STAGES:
        stage(country)
    tables = {name: pa.Table.from_pylist(rows) for name, rows in country.tables.items()}
    write_tables(tables, options.out, parquet={"docs"})
