"""The catalogue: departments, categories, brands, products and their reviews."""

import datetime
import itertools
import random
import re
from collections.abc import Iterator
from decimal import Decimal

import numpy as np
import pyarrow as pa
from draft import TODAY, Draft, Row

PER_CATEGORY = 130
FEATURED = 4
# With one review under five stars among at most this many, no rating rounds to 5.0. Tasks rely on
# that to make one product the best rated.
MOST_REVIEWS = 18
MOODS = ["unhappy", "unhappy", "mixed", "pleased", "pleased"]

SCHEMA = pa.schema(
    {
        "title": pa.string(),
        "keywords": pa.string(),
        "category": pa.int32(),
        "brand": pa.int32(),
        "sku": pa.string(),
        "description": pa.string(),
        "price": pa.decimal128(9, 2),
        "was": pa.decimal128(9, 2),
        "stock": pa.int32(),
        "sales": pa.int32(),
        "released": pa.date32(),
        "material": pa.string(),
        "grams": pa.int32(),
        "warranty": pa.int32(),
        "spec": pa.int32(),
        "sizes": pa.list_(pa.string()),
        "colours": pa.list_(pa.string()),
    }
)


def slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower()))


def add_catalogue(draft: Draft) -> None:
    words, rng = draft.words, draft.rng
    departments, categories, brands, batches = [], [], [], []
    for department in words["departments"]:
        departments.append(
            {"slug": slug(department["name"])}
            | {key: department[key] for key in ("name", "blurb", "return_days")}
        )
        makers = dict(enumerate(department["brands"], len(brands) + 1))
        brands += [{"name": name, "department": len(departments)} for name in makers.values()]
        for category in department["categories"]:
            spec_name, spec_unit, spec_low, spec_high = category["spec"]
            categories.append(
                {
                    "slug": slug(category["name"]),
                    "name": category["name"],
                    "department": len(departments),
                    "has_options": "sizes" in category or "colours" in category,
                    "spec_name": spec_name,
                    "spec_unit": spec_unit,
                    "spec_low": spec_low,
                    "spec_high": spec_high,
                }
            )
            rows = products_of(rng, words, category, len(categories), makers)
            batch = list(itertools.islice(rows, PER_CATEGORY * draft.scale))
            batches.append(pa.Table.from_pylist(batch, SCHEMA))
    products, reviews = reviewed(draft, pa.concat_tables(batches), categories)
    draft.tables |= {"departments": departments, "categories": categories, "brands": brands}
    draft.arrow_tables |= {
        "products": products.append_column("featured", featured(products)),
        "reviews": reviews,
    }


def products_of(
    rng: random.Random, words: Row, category: Row, category_id: int, makers: dict[int, str]
) -> Iterator[Row]:
    """Endless products. Brand, series and generation together keep each title unique."""
    ranges = list(itertools.product(makers, words["series"]))
    rng.shuffle(ranges)
    sizes = words["sizes"].get(category.get("sizes"), [])
    low, high = category["price"]
    for number in itertools.count():
        generation, place = divmod(number, len(ranges))
        brand, series = ranges[place]
        model = f"{series} Mk{generation + 1}" if generation else series
        feature, noun = rng.choice(category["features"]), rng.choice(category["nouns"])
        material = rng.choice(category["materials"])
        dollars = int(low * (high / low) ** rng.random())
        price = dollars + Decimal(rng.choice(["0.99", "0.99", "0.49", "0.95"]))
        reduced = rng.random() < 0.15
        yield {
            "title": f"{makers[brand]} {model} {feature} {noun}",
            "keywords": category["name"],
            "category": category_id,
            "brand": brand,
            "sku": f"{makers[brand][:2].upper()}{category_id:02d}-{10007 + number * 7}",
            "description": " ".join(
                [
                    f"The {model} by {makers[brand]} is made with {material.lower()}.",
                    *rng.sample(category["points"], 2),
                    rng.choice(words["closing"]),
                ]
            ),
            "price": price,
            "was": price + max(2, dollars // rng.randint(3, 8)) if reduced else None,
            "stock": 0 if rng.random() < 0.08 else rng.randint(5, 90),
            "sales": int(rng.lognormvariate(5, 1.2)),
            "released": TODAY - datetime.timedelta(rng.randint(270, 1500)),
            "material": material,
            "grams": rng.randint(*category["grams"]) // 5 * 5,
            "warranty": rng.choice([6, 12, 12, 18, 24, 24, 36, 60]),
            "spec": int(float(f"{rng.randint(*category['spec'][2:]):.2g}")),
            "sizes": sizes[rng.randint(0, 1) : len(sizes) - rng.randint(0, 1)],
            "colours": rng.sample(words["colours"], rng.randint(2, 5))
            if "colours" in category
            else [],
        }


def reviewed(draft: Draft, products: pa.Table, categories: list[Row]) -> tuple[pa.Table, pa.Table]:
    """The products with their rating columns, and the reviews that those sum up."""
    rng = np.random.default_rng(draft.seed)
    counts = np.minimum(rng.negative_binomial(3, 0.33, len(products)), MOST_REVIEWS)
    owner = np.repeat(np.arange(len(products)), counts)
    quality = rng.normal(4.1, 0.65, len(products))
    stars = np.clip(np.rint(rng.normal(quality[owner], 0.9)), 1, 5).astype(np.int32)
    flawless = (np.bincount(owner, stars, len(products)) == 5 * counts) & (counts > 0)
    stars[(np.cumsum(counts) - 1)[flawless]] = 4
    totals = np.bincount(owner, stars, len(products)).astype(np.int32)

    moods = [draft.words["reviews"][mood] for mood in MOODS]
    bodies = [
        [
            " ".join(parts)
            for parts in itertools.product(
                mood["openings"], department["praise" if star > 3 else "gripes"], mood["endings"]
            )
        ]
        for department in draft.words["departments"]
        for star, mood in enumerate(moods, 1)
    ]
    department_of = np.array([category["department"] - 1 for category in categories])
    department = department_of[products["category"].to_numpy() - 1][owner]
    people = draft.words
    authors = sorted({f"{a} {b[0]}." for a in people["first_names"] for b in people["last_names"]})
    posted = np.datetime64(TODAY) - rng.integers(1, 260, len(owner))
    reviews = {
        "product": owner + 1,
        "author": pick(rng, [authors], np.zeros_like(owner)),
        "stars": stars,
        "title": pick(rng, [mood["titles"] for mood in moods], stars - 1),
        "body": pick(rng, bodies, department * len(moods) + stars - 1),
        "posted": posted,
    }
    figures = {
        "review_count": counts,
        "star_total": totals,
        "rating": np.round(totals / np.maximum(counts, 1), 1),
    }
    for name, column in figures.items():
        products = products.append_column(name, pa.array(column))
    return products, pa.table(reviews)


def pick(rng: np.random.Generator, pools: list[list[str]], which: np.ndarray) -> pa.Array:
    """For each of `which`, a random text from the pool with that index."""
    sizes = np.array([len(pool) for pool in pools])
    starts = np.cumsum(sizes) - sizes
    texts = pa.array(itertools.chain.from_iterable(pools), pa.large_string())
    return texts.take(starts[which] + rng.integers(sizes[which]))


def featured(products: pa.Table) -> pa.Array:
    """Marks the home page's products: the best seller in stock in each part of the catalogue."""
    sales = products["sales"].to_numpy() * (products["stock"].to_numpy() > 0)
    parts = sales.reshape(FEATURED, -1)
    marks = np.zeros(parts.shape, bool)
    marks[np.arange(FEATURED), parts.argmax(axis=1)] = True
    return pa.array(marks.ravel())
