"""The shop pack's data. For a larger shop, copy the pack, and write its data with --scale."""

import datetime

from draft import TODAY, Draft

from shop.customers import add_customers
from shop.products import add_catalogue, slug


def add_coupons(draft: Draft) -> None:
    """One that has expired, one for the whole shop, and one for each department."""
    offers = [("NEWYEAR25", None, 25, -45), ("WELCOME5", None, 5, 120)]
    for number, department in enumerate(draft.tables["departments"], 1):
        percent, word = 10 + number % 3 * 5, department["name"].split()[0].upper()
        offers.append((f"{word}{percent}", number, percent, 10 + number * 3))
    draft.tables["coupons"] = [
        {
            "code": code,
            "department": department,
            "percent": percent,
            "expires": TODAY + datetime.timedelta(days),
        }
        for code, department, percent, days in offers
    ]


def add_articles(draft: Draft) -> None:
    draft.tables["articles"] = [{"slug": slug(row["title"])} | row for row in draft.words["help"]]


STAGES = (add_catalogue, add_customers, add_coupons, add_articles)
