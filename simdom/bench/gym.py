"""Gymnasium's `VectorEnv`, with autoreset. `Simulator` makes the same steps and resets."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from simdom import Simulator
from simdom.adapters.gym import VectorEnv, following
from simdom.bench.interfaces import cpu_seconds, figures
from simdom.bench.plan import Plan, Row

FEWEST_TURNS = 16
FEWEST_STEPS = 1024


def _directly(sim: Simulator, replies: list[str], ended: np.ndarray, seeds: np.ndarray) -> None:
    list(sim.step(replies, np.flatnonzero(~ended)).observations)
    if len(seeds):
        list(sim.reset(seeds, ids=np.flatnonzero(ended)).observations)


def _round(env: VectorEnv, sim: Simulator, seed: int, turns: int) -> tuple[float, float]:
    seeds = np.arange(sim.size) + seed
    env.reset(seed=seed)
    sim.reset(seeds)
    seconds = direct = 0.0
    for _ in range(turns):
        replies, ended = env.simulator.expert(), env.simulator.look().done
        sim.expert()  # so that neither has the warmer caches
        seeds[ended] = following(seeds[ended])
        live = [reply for reply, done in zip(replies, ended, strict=True) if not done]
        sim.look()
        direct += cpu_seconds(_directly, sim, live, ended, seeds[ended])
        seconds += cpu_seconds(env.step, replies)
    return seconds, direct


def measure(plan: Plan) -> Iterator[Row]:
    for pack, size, threads, view in product(plan.packs, plan.sizes, plan.threads, plan.views):
        env = VectorEnv(pack, size, threads=threads, view=view, **plan.options)
        sim = Simulator(pack, size, threads=threads, view=view, **plan.options)
        turns = max(FEWEST_TURNS, FEWEST_STEPS // size)
        rounds = [_round(env, sim, n * size, turns) for n in range(plan.rounds)]
        case: Row = {"pack": pack, "size": size, "threads": threads, "view": view}
        yield case | figures(turns * size, *map(min, zip(*rounds, strict=True)))
