"""The runner of `simdom rollout`: its cost with the expert, and how busy it keeps a slow policy."""

import asyncio
import random
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any

import numpy as np

from simdom import Simulator
from simdom.bench.plan import Plan, Row
from simdom.rollout import Brake, Controls, Status, Turn, run

BATCHES = 16  # times as many episodes as are in flight
FEWEST_EPISODES = 256
LATENCY = (0.05, 0.5)
WARM_UP_SECONDS, MEASURED_SECONDS = 1.0, 4.0


def _run(pack: str, policy: Any, episodes: int, view: str, **controls: Any) -> tuple[Status, int]:
    """Also gives the size of the store."""
    with TemporaryDirectory() as folder:
        store = Path(folder, "run.db")
        status = run(pack, policy, episodes, store, view=view, controls=Controls(**controls))
        return status, store.stat().st_size


def engine_seconds(pack: str, size: int, view: str, episodes: int) -> float:
    """The CPU time of `step` alone, for the expert's replies in the same episodes."""
    sim, seconds = Simulator(pack, size, view=view, threads=1), 0.0
    for first in range(0, episodes, size):
        seeds = range(first, min(first + size, episodes))
        live = sim.reset(seeds, ids=range(len(seeds))).ids
        while len(live):
            replies, began = sim.expert(live), process_time()
            step = sim.step(replies, live)
            seconds += process_time() - began
            live = live[~step.done]
    return seconds


def with_expert(pack: str, size: int, view: str, rounds: int) -> Row:
    """The runner's time is all of its threads': resets, the expert, hashes and the store."""
    episodes, bare, whole = max(size * BATCHES, FEWEST_EPISODES), [], []
    for _ in range(rounds):
        bare.append(engine_seconds(pack, size, view, episodes))
        began = process_time()
        status, stored = _run(pack, "expert", episodes, view, in_flight=size, threads=1)
        whole.append(process_time() - began)
    return {
        "engine_us": min(bare) / status.steps * 1e6,
        "runner_us": min(whole) / status.steps * 1e6,
        "times_engine": min(whole) / min(bare),
        "stored_bytes_a_step": round(stored / status.steps),
    }


def busy_share(pack: str, size: int, view: str) -> float:
    """The mean share of the episodes in flight that are waiting for the policy."""
    brake, dice = Brake(), random.Random(0)
    starts: list[float] = []
    lengths: list[float] = []

    async def policy(turn: Turn) -> str:
        starts.append(perf_counter())
        lengths.append(dice.uniform(*LATENCY))
        if starts[-1] > starts[0] + WARM_UP_SECONDS + MEASURED_SECONDS:
            brake.pull(hard=True)
        await asyncio.sleep(lengths[-1])
        return f"click('{dice.randrange(10, 60)}')"

    _run(pack, policy, 10**9, view, in_flight=size, threads=1, brake=brake)
    began = np.array(starts) - starts[0] - WARM_UP_SECONDS
    spans = np.clip([began, began + lengths], 0, MEASURED_SECONDS)
    return float(np.diff(spans, axis=0).sum() / (size * MEASURED_SECONDS))


def measure(plan: Plan) -> Iterator[Row]:
    for pack, size, view in product(plan.packs, plan.sizes, plan.views):
        _run(pack, "expert", 1, view)  # compiles the pack as it is stored
        busy = max(busy_share(pack, size, view) for _ in range(plan.rounds))
        case: Row = {"pack": pack, "in_flight": size, "view": view}
        yield case | with_expert(pack, size, view, plan.rounds) | {"policy_busy_%": 100 * busy}
