"""A new process's time to its first step, by the clock, with a cache of its own."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from simdom.bench.plan import Plan, Row, timed
from simdom.pack.locate import locate

PROGRAM = """
import sys, simdom
sim = simdom.Simulator(sys.argv[1], 1, view=sys.argv[2])
sim.reset([0])
sim.step(sim.expert())
"""


def first_step(pack: Path, view: str, cache: Path) -> float:
    environment = os.environ | {"SIMDOM_CACHE": str(cache)}
    run = partial(subprocess.run, env=environment, check=True, stdout=subprocess.DEVNULL)
    return timed(run, [sys.executable, "-c", PROGRAM, pack, view])[1]


def figures(pack: Path, view: str, cache: Path) -> Row:
    """The pack is a copy, in which the heading of a page of middling size is edited."""
    start = partial(first_step, pack, view, cache)
    row: Row = {"empty_cache_s": start(), "warm_s": start()}
    pages = [page for page in pack.glob("pages/*.html") if b"</h1>" in page.read_bytes()]
    if pages:
        page = sorted(pages, key=lambda page: page.stat().st_size)[len(pages) // 2]
        page.write_bytes(page.read_bytes().replace(b"</h1>", b" (edited)</h1>"))
        row["edited_page_s"] = start()
    for file in cache.iterdir():
        if file.suffix != ".kernels":
            shutil.rmtree(file) if file.is_dir() else file.unlink()
    return row | {"whole_build_s": start()}


def measure(plan: Plan) -> Iterator[Row]:
    for pack in plan.packs:
        for view in plan.views:
            with TemporaryDirectory() as folder:
                source = locate(pack)
                copy = Path(folder, "packs", source.name)
                copy.parent.mkdir()
                (shutil.copytree if source.is_dir() else shutil.copy)(source, copy)
                yield {"pack": pack, "view": view, **figures(copy, view, Path(folder, "cache"))}
