"""Invent the shipped packs' tables again: python tools/pack_data [PACK ...].

Each pack has a folder here, with word lists and `STAGES`, the functions that fill a `Draft`.
"""

import argparse
import importlib
from pathlib import Path

from draft import Draft
from writing import SITEPACKS, write_tables

HERE = Path(__file__).resolve().parent
PACKS = sorted(file.parent.name for file in HERE.glob("*/words.yaml"))


def invent(pack: str, seed: int, scale: int) -> Draft:
    recipe = importlib.import_module(pack)
    draft: Draft = getattr(recipe, "DRAFT", Draft)(HERE / pack / "words.yaml", seed)
    draft.scale = scale
    for stage in recipe.STAGES:
        stage(draft)
    return draft


def main() -> None:
    parser = argparse.ArgumentParser(prog="python tools/pack_data", description=__doc__)
    parser.add_argument("packs", nargs="*", metavar="PACK", help="by default, all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=int, default=1, help="N times shop's products and reviews")
    parser.add_argument("--out", type=Path, default=SITEPACKS, help="write OUT/PACK/data/")
    options = parser.parse_args()
    for pack in sorted({*options.packs} - {*PACKS}):
        parser.error(f"{pack} has no generator; choose from {', '.join(PACKS)}")
    if options.scale < 1:
        parser.error("--scale must be 1 or more")
    for pack in options.packs or PACKS:
        write_tables(pack, invent(pack, options.seed, options.scale), options.out / pack)


if __name__ == "__main__":
    main()
