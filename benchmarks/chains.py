"""How long each pack's chains are, whether every part is needed, and what drawing one costs."""

import argparse
import time

import numpy as np

import simdom
from simdom.simulation import expert

COLUMNS = (
    "Pack",
    "Templates used",
    "Distinct",
    "With an answer passed on",
    "Solved",
    "Median steps",
    "Solved with a part left out",
    "CPU ms a reset",
)


def play(sim: simdom.Simulator) -> tuple[simdom.Step, np.ndarray, list[str]]:
    """The expert's last step, whether each episode was clean, and each one's last message."""
    step, clean, last = sim.look(), np.ones(sim.size, bool), [""] * sim.size
    while not step.done.all():
        replies = sim.expert()
        last = [
            old if done else new for old, new, done in zip(last, replies, step.done, strict=True)
        ]
        step = sim.step(replies)
        clean &= step.violations == 0
    return step, clean, last


def successes_without(sim: simdom.Simulator, part: int, length: int, last: list[str]) -> int:
    """The expert passes over a part, and still sends the right last message."""
    step, everyone = sim.look(), np.arange(sim.size)
    while not step.done.all():
        replies = expert.replies(sim._episodes.advice(everyone, 1 << part), "auto")
        if part == length - 1:
            ready = step._columns.results["finished"] == (1 << part) - 1
            replies = [last[id] if ready[id] else replies[id] for id in everyone]
        step = sim.step(replies)
    return int(step.success.sum())


def measure(pack: str, length: int, seeds: range, split: str) -> list[object]:
    sim = simdom.Simulator(pack, len(seeds), threads=1)
    try:
        sim.reset([0], chain=length, split=split, ids=[0])
    except ValueError:
        return []
    start = time.process_time()
    first = sim.reset(seeds, chain=length, split=split)
    spent, saved = time.process_time() - start, sim.snapshot()
    step, clean, last = play(sim)
    without = 0
    for part in range(length):
        sim.restore(saved)
        without += successes_without(sim, part, length, last)
    used = {part for task in first.tasks for part in sim.tasks[task].parts}
    return [
        f"`{pack}`",
        f"{len(used)} of {len(sim.tasks)}",
        len({*first.tasks}),
        f"{np.mean(['[the answer to' in goal for goal in first.goals]):.0%}",
        int((step.success & clean).sum()),
        f"{np.median(step.steps):g}",
        f"{without} of {length * len(seeds):,}",
        f"{1000 * spent / len(seeds):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", default=simdom.packs())
    parser.add_argument("--chain", type=int, default=5)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first", type=int, default=31_000_000, help="the first seed")
    parser.add_argument("--split", default="train")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.seeds)
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for pack in given.packs:
        if row := measure(pack, given.chain, seeds, given.split):
            print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main()
