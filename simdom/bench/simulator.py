"""`Simulator` itself, beside lxml on the same pages. Times are for one episode."""

from collections.abc import Iterator
from itertools import product

import lxml.html
import numpy as np

from simdom import Simulator
from simdom.bench.plan import Plan, Row, timed
from simdom.bench.workload import Script, Workload, record

FORKED_AFTER = 2  # steps
FORKED = 8  # episodes, each copied over a whole batch


def list_elements(pages: list[str]) -> None:
    """The least that a browser-free environment on lxml must do: no site logic and no reward."""
    for page in pages:
        elements = enumerate(lxml.html.fromstring(page).iter())
        "\n".join(f"[{n}] {e.tag} {(e.text or '').strip()!r}" for n, e in elements)


def callbacks_so_far(sim: Simulator) -> int:
    """Apart from reading last messages."""
    counts = sim._episodes.callback_counts()
    return counts.total() - counts["message"]


def play_round(sim: Simulator, scripts: list[Script]) -> dict[str, float]:
    stepping = reading = resetting = characters = memory = callbacks = 0.0
    for script in scripts:
        resetting += timed(sim.reset, script.seeds)[1]
        callbacks -= callbacks_so_far(sim)
        for replies, ids in script.turns():
            step, seconds = timed(sim.step, replies, ids)
            stepping += seconds
            observations, seconds = timed(lambda step: list(step.observations), step)
            reading += seconds
            characters += sum(map(len, observations))
            del step, observations
        memory += sim.memory().sum()
        callbacks += callbacks_so_far(sim)
    steps, episodes = sum(script.steps for script in scripts), len(scripts) * sim.size
    return {
        "step": stepping / steps,
        "strings": (stepping + reading) / steps,
        "reset": resetting / episodes,
        "characters": characters / steps,
        "memory": memory / episodes,
        "callbacks": callbacks / steps,
    }


def time_forks(sim: Simulator) -> float:
    """The last slot holds the source."""
    source, targets, times = sim.size - 1, np.arange(sim.size - 1), []
    for seed in range(FORKED):
        sim.reset([seed], ids=[source])
        for _ in range(FORKED_AFTER):
            sim.step(sim.expert([source]), [source])
        times.append(timed(sim.fork, source, targets)[1])
    return sum(times) / (FORKED * len(targets))


def figures(work: Workload, pack: str, size: int, threads: int, view: str, plan: Plan) -> Row:
    sim, forked = (
        Simulator(pack, n, view=view, threads=threads, **plan.options) for n in (size, size + 1)
    )
    rounds = [play_round(sim, scripts) for scripts in work.rounds]
    best = {name: min(each[name] for each in rounds) for name in ("step", "strings", "reset")}
    parsing = min(timed(list_elements, work.pages)[1] for _ in rounds) / len(work.pages)
    return {
        "chars": round(rounds[-1]["characters"]),
        "steps_per_s": round(1 / best["step"]),
        "step_us": best["step"] * 1e6,
        "with_strings_us": best["strings"] * 1e6,
        "reset_us": best["reset"] * 1e6,
        "fork_us": min(time_forks(forked) for _ in rounds) * 1e6,
        "episode_kb": float(rounds[-1]["memory"]) / 1024,
        "callbacks_per_1000": rounds[-1]["callbacks"] * 1000,
        "lxml_us": parsing * 1e6,
        "times_lxml": parsing / best["step"],
    }


def measure(plan: Plan) -> Iterator[Row]:
    """A row after the expert's is also compared with it."""
    by_id: dict[tuple, float] = {}
    for pack, policy, size in product(plan.packs, plan.policies, plan.sizes):
        work = record(pack, size, policy, plan.rounds, **plan.options)
        for threads, view in product(plan.threads, plan.views):
            row: Row = {"pack": pack, "policy": policy, "size": size, "threads": threads}
            row |= {"view": view, **figures(work, pack, size, threads, view, plan)}
            case, took = (pack, size, threads, view), float(row["step_us"])
            if policy == "expert":
                by_id[case] = took
            yield row | ({"times_expert": took / by_id[case]} if case in by_id else {})
