"""How much one process holds: python benchmarks/capacity.py [EPISODES]

It plays that many shop episodes, half a million by default, while it keeps the latest observations.
"""

import resource
import sys

import simdom

STEPS = 6
EPISODES = 500_000


def main(episodes: int) -> None:
    sim = simdom.Simulator("shop", episodes)
    step = sim.reset(range(episodes))
    for _ in range(STEPS):
        step = sim.step(sim.expert())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(f"{len(step.observations):,} episodes after {STEPS} steps: at most {peak / 1e9:.1f} GB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else EPISODES)
