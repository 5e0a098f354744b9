"""What ten times the steps cost one episode: python benchmarks/long_episodes.py"""

import time
from collections.abc import Callable

import simdom

SHORT, LONG, TRIES = 400, 4000, 5
REPLIES: dict[str, Callable[[int], str]] = {
    "typing": lambda n: "type('11', 'word ')",
    "filling": lambda n: f"fill('11', 'word{n}')",
    "refused": lambda n: f"click('9{n}')",
    "loading": lambda n: f"goto('/?n={n}')",
    "invented": lambda n: "click('14')" if n % 2 else f"fill('11', 'made{n}up')",
}


def cost(name: str, steps: int) -> tuple[float, int]:
    """CPU seconds, and the bytes that the episode holds at its end."""
    guardrails = {"invented": "record"} if name == "invented" else None
    sim = simdom.Simulator("login", 1, max_steps=LONG + 1, guardrails=guardrails)
    sim.reset([0], task="explore")
    if guardrails:
        sim.step(["fill('13', 'wrong')"])
    replies, began = list(map(REPLIES[name], range(steps))), time.process_time()
    for reply in replies:
        sim.step([reply])
    return time.process_time() - began, sim.memory()[0]


if __name__ == "__main__":
    for name in REPLIES:
        runs = [(cost(name, SHORT), cost(name, LONG)) for _ in range(TRIES)]
        short, long = map(min, zip(*runs, strict=True))
        print(
            f"{name}: {long[0] / short[0]:.1f} times the time, {long[1] / short[1]:.0f} the memory"
        )
