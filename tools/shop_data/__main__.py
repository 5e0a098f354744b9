"""Write the shop pack's data: python tools/shop_data [--scale N] [--out DIR].

For a larger shop, copy sitepacks/shop and give the copy's data folder as --out.
"""

import argparse
import datetime
import sys
from pathlib import Path

import pyarrow as pa
from customers import customers
from products import TODAY, catalogue
from wordlists import load, slug

sys.path.append(str(Path(__file__).resolve().parents[1]))
from datafiles import SITEPACKS, write_tables

SHIPPED = SITEPACKS / "shop" / "data"
PARQUET = {"products", "reviews", "orders", "order_lines"}


def coupons(departments: pa.Table) -> pa.Table:
    """One that has expired, one for the whole shop, and one for each department."""
    offers = [("NEWYEAR25", None, 25, -45), ("WELCOME5", None, 5, 120)]
    for number, name in enumerate(departments["name"].to_pylist(), 1):
        percent = 10 + number % 3 * 5
        offers.append((f"{name.split()[0].upper()}{percent}", number, percent, 10 + number * 3))
    return pa.Table.from_pylist(
        [
            {
                "code": code,
                "department": department,
                "percent": percent,
                "expires": TODAY + datetime.timedelta(days),
            }
            for code, department, percent, days in offers
        ]
    )


def articles() -> pa.Table:
    return pa.Table.from_pylist([{"slug": slug(row["title"])} | row for row in load("help")])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python tools/shop_data", description=__doc__)
    parser.add_argument("--scale", type=int, default=1, help="N times the products and reviews")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the folder for the data files")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.scale < 1:
        parser.error("--scale must be 1 or more")

    tables = catalogue(options.seed, options.scale)
    tables |= customers(options.seed, tables["products"])
    tables |= {"coupons": coupons(tables["departments"]), "articles": articles()}
    write_tables(tables, options.out, PARQUET)


if __name__ == "__main__":
    main()
