"""One training with its tests in the simulator, kept in a folder so that a study can resume."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from learner.network import Network
from learner.outcomes import ARMS, PACK, Run, kept
from learner.policy import play
from learner.training import train
from simdom import Simulator
from simdom.browser import agents
from simdom.browser.agents import Instance, Outcome

SLOTS = 512
CHECKPOINTS = 8


def simulator(arm: str = "dense") -> Simulator:
    return Simulator(PACK, SLOTS, dialect="browsergym", rewards=ARMS[arm], threads=1, variety=False)


def instances(sim: Simulator, split: str, count: int, tag: str | None = None) -> list[Instance]:
    every = agents.listed(sim, split, count)
    return [one for one in every if tag is None or tag in sim.tasks[one.task].tags]


def on_simulator(network: Network, sim: Simulator, listed: Sequence[Instance]) -> list[Outcome]:
    outcomes = []
    for start in range(0, len(listed), SLOTS):
        tasks, seeds, _ = zip(*listed[start : start + SLOTS], strict=True)
        played = play(network, sim, sim.reset(seeds, task=tasks, ids=range(len(seeds))), None)
        replies = [[str(choice.action) for choice in choices] for choices in played.choices]
        outcomes += map(
            Outcome, tasks, seeds, played.success.tolist(), replies, played.violations.tolist()
        )
    return outcomes


def untrained(seed: int) -> Network:
    torch.manual_seed(seed)
    return Network()


def _score(network: Network, split: str, counts: tuple[int, int]) -> dict[str, float]:
    """`counts` has the episodes for each template, and for each one with a hazard."""
    sim = simulator()
    every = on_simulator(network, sim, instances(sim, split, counts[0]))
    hazards = on_simulator(network, sim, instances(sim, split, counts[1], "hazard"))
    return {
        "success": float(np.mean([outcome.success for outcome in every])),
        "hazard_success": float(np.mean([outcome.success for outcome in hazards])),
        "hazard_violations": float(np.mean([outcome.violations != 0 for outcome in hazards])),
    }


def trained(folder: Path, arm: str, seed: int, steps: int) -> tuple[Network, Run]:
    """Trains, unless the folder has this run already."""
    network, weights = untrained(seed), folder / "weights.pt"

    def make() -> Run:
        curve = [{"steps": 0, **_score(network, "validation", (4, 16))}]
        began, testing = time.process_time(), 0.0
        for taken in train(network, simulator(arm), steps, seed):
            if taken >= len(curve) * steps / CHECKPOINTS:
                testing -= time.process_time()
                curve.append({"steps": taken, **_score(network, "validation", (4, 16))})
                testing += time.process_time()
                print(f"{arm}, seed {seed}: {taken:,} steps, success {curve[-1]['success']:.1%}")
        seconds = time.process_time() - began - testing
        torch.save(network.state_dict(), weights)
        return Run(arm, seed, seconds, curve, _score(network, "test", (20, 100)))

    run = Run(*kept(folder / "run.json", make))
    network.load_state_dict(torch.load(weights, weights_only=True))
    return network, run
