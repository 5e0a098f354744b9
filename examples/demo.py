"""Let the expert play thousands of shop episodes, and show one of them with the totals."""

from collections import Counter
from time import perf_counter

import numpy as np

import simdom

EPISODES = 4096
SHOWN_LINES = 30


def main() -> None:
    sim = simdom.Simulator("shop", EPISODES)
    sim.reset([0], ids=[0])
    sim.step([""], [0])  # the parser is loaded, or compiled, at its first use
    step = sim.reset(range(EPISODES))
    tasks = Counter(step.tasks)
    shown = next(n for n, task in enumerate(step.tasks) if "buy" in sim.tasks[task].tags)
    lines = step.observations[shown].expandtabs(2).splitlines()
    print(f"Episode {shown}, {step.tasks[shown]}\nGoal: {step.goals[shown]}\n")
    print(*lines[:SHOWN_LINES], f"(and {len(lines[SHOWN_LINES:])} more lines)\n", sep="\n")

    returns, live, seconds = np.zeros(EPISODES), step.ids, 0.0
    while len(live):
        replies = sim.expert(live)
        began = perf_counter()
        step = sim.step(replies, live)
        seconds += perf_counter() - began
        returns[live] += step.rewards
        for row in np.flatnonzero(live == shown):
            print(f"{step.rewards[row]:+.2f}  {replies[row]:<42}  {step.urls[row]}")
        live = live[~step.done]

    last = sim.look()
    steps = last.steps.sum()
    print(f"\nSolved {last.success.sum():,} of {EPISODES:,} episodes, of {len(tasks)} templates.")
    print(f"Mean return {returns.mean():.2f}, in {steps / EPISODES:.1f} steps.")
    print(f"{steps:,} steps in {seconds:.2f} s: {steps / seconds:,.0f} a second", end=" ")
    print(f"on {sim.threads} thread{'s' * (sim.threads > 1)}.")
    if not last.success.all():
        raise SystemExit(f"The expert failed on seeds {last.seeds[~last.success][:10]}.")


if __name__ == "__main__":
    main()
