"""What a step costs as the shop grows: python benchmarks/scaling.py [SCALE]

Expert steps that land on the search page are timed apart from the rest. Each round plays seeds that
the timed simulator has not seen, and the two sizes take turns, on one thread, in CPU time.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import simdom

ROOT = Path(__file__).parents[1]
EPISODES = 4096
ROUNDS = 6


def larger_shop(scale: int) -> Path:
    folder = Path(tempfile.gettempdir(), f"simdom-shop-{scale}", "shop")
    shutil.copytree(ROOT / "sitepacks/shop", folder, dirs_exist_ok=True)
    command = [sys.executable, ROOT / "tools/pack_data", "shop", "--scale", str(scale)]
    subprocess.run([*command, "--out", folder.parent], check=True)
    return folder


def first_page(pack: str | Path) -> float:
    """Seconds, once the pack has been built."""
    program = "import simdom, sys; simdom.Simulator(sys.argv[1], 1).reset([0])"
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", program, pack], check=True)
    return time.perf_counter() - began


def script(planner: simdom.Simulator, seeds: range) -> list[tuple[bool, list[str], np.ndarray]]:
    """The expert's replies with their ids, in batches that either search or do not."""
    batches, live = [], planner.reset(seeds).ids
    while len(live):
        replies = planner.expert(live)
        step = planner.step(replies, live)
        assert step.success[step.done].all()
        searches = np.array(["/search" in url for url in step.urls])
        for kind in (False, True):
            rows = np.flatnonzero(searches == kind)
            batches.append((kind, [replies[row] for row in rows], live[rows]))
        live = live[~step.done]
    return batches


def timed(sim: simdom.Simulator, seeds: range, batches: list) -> np.ndarray:
    """Microseconds for a step that does not search, and for one that does."""
    sim.reset(seeds)
    seconds, steps = np.zeros(2), np.zeros(2)
    for searches, replies, ids in batches:
        began = time.thread_time()
        sim.step(replies, ids)
        seconds[int(searches)] += time.thread_time() - began
        steps[int(searches)] += len(ids)
    return seconds / steps * 1e6


def main(scale: int) -> None:
    packs = ["shop", larger_shop(scale)]
    pairs = [[simdom.Simulator(pack, EPISODES, threads=1) for _ in range(2)] for pack in packs]
    print(f"a new process reaches its first page in {first_page(packs[1]):.2f} s", flush=True)
    for number in range(ROUNDS):
        seeds = range(number * EPISODES, (number + 1) * EPISODES)
        small, large = (timed(sim, seeds, script(planner, seeds)) for planner, sim in pairs)
        print(
            f"round {number + 1}: no search {small[0]:.1f} and {large[0]:.1f} µs "
            f"({large[0] / small[0]:.2f}×); search {small[1]:.1f} and {large[1]:.1f} µs",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
