"""Train a small policy in simdom, and test it in Chromium. docs/transfer.md has the method.

pip install ".[transfer]"
python benchmarks/transfer.py [--folder FOLDER] [--compare | --similar | --drawn | --task NAME]
"""

import gc
import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from simdom.browser.chromium import find_chromium
from simdom.system.extras import MissingExtra, require

try:
    torch = require("torch", "transfer")
    for needed in ("browsergym.miniwob", "matplotlib"):
        require(needed, "transfer")
except MissingExtra as error:
    raise SystemExit(error) from None

from learner import curves, miniwob, report, runs, wordings
from learner.outcomes import ARMS, PACK, kept_outcomes
from learner.policy import as_agent

from simdom.browser import trials
from simdom.browser.agents import Outcome

DRAWN = miniwob.drawn(0, [*miniwob.LISTED, *miniwob.SIMILAR])


def compare(folder: Path, steps: int) -> None:
    done = {
        arm: [runs.trained(folder / f"{arm}-{seed}", arm, seed, steps)[1] for seed in report.SEEDS]
        for arm in ARMS
    }
    print(report.by_arm(done))
    curves.draw(done, folder / "transfer.png")
    print(f"The curves are in {folder / 'transfer.png'}.")


def train_and_test(folder: Path, steps: int, seed: int, tasks: list[str], episodes: int) -> None:
    network, run = runs.trained(folder, "dense", seed, steps)
    print(f"Training took {run.seconds:.0f} CPU seconds.")
    # The likeliest action of random weights is often the same one for ever, so those are sampled.
    agents = {"untrained": as_agent(runs.untrained(seed), True), "trained": as_agent(network)}
    tested: dict[str, list[Outcome]] = {name: [] for name in agents}
    for task in tasks:
        print(f"Testing on {task}.")
        for name, agent in agents.items():
            test = partial(miniwob.play, agent, task, episodes, dialect="browsergym")
            tested[name] += kept_outcomes(folder / f"{task}-{episodes}-{name}.json", test)
    print(f"Testing on the served {PACK}.")
    sim = runs.simulator()
    listed = runs.instances(sim, "test", 2)
    simulated = runs.on_simulator(network, sim, listed)
    test = partial(trials.on_served, agents["trained"], PACK, listed, False, dialect="browsergym")
    served = kept_outcomes(folder / "served.json", test)
    alike = sum(one.replies == other.replies for one, other in zip(simulated, served, strict=True))
    unseen = runs.on_simulator(network, sim, runs.instances(sim, "unseen", 50))
    rows = {"test, simulated": simulated, "test, served": served, "unseen, simulated": unseen}
    print(report.by_task({name.capitalize(): each for name, each in tested.items()}))
    print(report.table([PACK, "Success"], ([k, report.over_episodes(v)] for k, v in rows.items())))
    print(f"{alike} of {len(served)} served episodes had the same replies as in the simulator.")
    pace = sum(one.seconds for one in served) / sum(len(one.replies) for one in served)
    print(
        f"A step took {pace:.2f} s there, so training would take {pace * steps / 3600:.0f} hours."
    )
    results = {f"miniwob_{name}": outcomes for name, outcomes in reversed(tested.items())}
    results |= {"simulated": simulated, "served": served}
    print(json.dumps({name: round(report.rate(each), 4) for name, each in results.items()}))


def main(
    comparing: Annotated[
        bool, typer.Option("--compare", help="Train three arms on three seeds, with no browser.")
    ] = False,
    folder: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Keep results here, and reuse those that it has."),
    ] = None,
    steps: Annotated[int, typer.Option(min=50_000, help="Of each training.")] = 240_000,
    seed: Annotated[int, typer.Option(min=0, help="Of the one training.")] = 0,
    task: Annotated[
        list[str] | None, typer.Option(help="A MiniWoB++ task, in place of the twelve.")
    ] = None,
    similar: Annotated[bool, typer.Option("--similar", help="Twelve others like them.")] = False,
    drawn: Annotated[bool, typer.Option("--drawn", help="Twenty of the rest, by lot.")] = False,
    episodes: Annotated[int, typer.Option(min=1, help="Of each MiniWoB++ task.")] = 10,
) -> None:
    tasks = miniwob.chosen([*(task or ()), *miniwob.SIMILAR * similar, *DRAWN * drawn])
    if comparing and not folder:
        raise typer.BadParameter("it needs --folder, for its picture", param_hint="--compare")
    try:
        if not comparing:
            find_chromium()
    except ValueError as error:
        raise SystemExit(error) from None
    torch.set_num_threads(1)
    wordings.check()
    gc.freeze()  # training makes millions of small tuples, and no cycles
    gc.set_threshold(100_000)
    with TemporaryDirectory() as temporary:
        results = (folder or Path(temporary)) / f"{steps}-steps"
        if comparing:
            compare(results, steps)
        else:
            train_and_test(results / f"dense-{seed}", steps, seed, tasks, episodes)


if __name__ == "__main__":
    typer.run(main)
