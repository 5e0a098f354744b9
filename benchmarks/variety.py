"""How much of a site can be learnt by heart, with and without designs, and what designs cost.

    python benchmarks/variety.py [PACK...]            by default, every shipped pack with designs
    python benchmarks/variety.py [PACK...] --speed    a step and a build, beside the plain pack's

A table is filled from the expert's runs on `train`. Its key is the template and the previous
action, and it guesses the element that the expert used most often after those. Names are compared
without their case or punctuation.
"""

import argparse
import re
import shutil
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import simdom
from simdom.actions import Parser, unpack
from simdom.bench.workload import record
from simdom.compiler.link import compile_pack
from simdom.engine.numba_support.collector import collector_paused
from simdom.engine.state.element_ids import ElementId
from simdom.pack.built import to_bytes
from simdom.pack.folder import read_folder
from simdom.pack.locate import locate

IDS = re.compile(r"(?<=\t)\[\w+\] ")
BATCH = 2048


class Move(NamedTuple):
    verb: str
    id: str = ""
    name: str = ""  # with its role


class Run(NamedTuple):
    task: str
    start: str
    moves: list[Move]


def move_of(verb: str, element: int | None, page: str) -> Move:
    if element is None:
        return Move(verb)
    id = str(ElementId(element))
    line = re.search(rf"\t\[{id}\] (\S+)(?: ('(?:[^'\\]|\\.)*'|\"[^\"]*\"))?", page)
    words = re.findall(r"\w+", f"{line[1]} {line[2] or ''}".casefold()) if line else []
    return Move(verb, id, " ".join(words))


def expert_runs(sim: simdom.Simulator, split: str, count: int) -> Iterator[Run]:
    parser = Parser()
    for first in range(0, count, sim.size):
        seeds = range(first, min(first + sim.size, count))
        step = sim.reset(seeds, split=split, ids=range(len(seeds)))
        runs = [Run(*each, []) for each in zip(step.tasks, step.observations, strict=True)]
        while len(going := np.flatnonzero(~step.done)):
            ids, pages = step.ids[going], step.observations
            parsed = parser.parse(replies := sim.expert(ids))
            for row, (id, place) in enumerate(zip(ids, going.tolist(), strict=True)):
                (act,) = unpack(parsed, row)
                element = act.element if act.target else None
                runs[id].moves.append(move_of(act.verb.name, element, pages[place]))
            step = sim.step(replies, ids)
        yield from runs


def guessed(training: list[Run], held_out: list[Run], part: Callable[[Move], str]) -> float:
    """The share of moves on an element in which the table guesses this part."""

    def pairs(runs: list[Run]) -> Iterator[tuple[tuple[str, str, str], str]]:
        for run in runs:
            for before, move in zip([Move(""), *run.moves], run.moves, strict=False):
                if move.id:
                    yield (run.task, before.verb, part(before)), part(move)

    seen: dict[tuple, Counter[str]] = defaultdict(Counter)
    for key, answer in pairs(training):
        seen[key][answer] += 1
        seen[key[:1]][answer] += 1  # for a previous action that training never had
    table = {key: counts.most_common(1)[0][0] for key, counts in seen.items()}
    hits = [table.get(key, table.get(key[:1])) == answer for key, answer in pairs(held_out)]
    return statistics.fmean(hits)


def shares(training: list[Run], held_out: list[Run]) -> list[float]:
    """Start pages that training had, whole and without ids; then ids and names guessed."""
    pages = {run.start for run in training}
    bare = {IDS.sub("", page) for page in pages}
    return [
        statistics.fmean(run.start in pages for run in held_out),
        statistics.fmean(IDS.sub("", run.start) in bare for run in held_out),
        guessed(training, held_out, lambda move: move.id),
        guessed(training, held_out, lambda move: move.name),
    ]


def memorability(pack: str, given: argparse.Namespace) -> list[float]:
    figures = []
    for variety in (False, True):
        sim = simdom.Simulator(pack, BATCH, variety=variety)
        training = list(expert_runs(sim, "train", given.train))
        figures += shares(training, list(expert_runs(sim, given.split, given.test)))
    return figures


@collector_paused()
@collector_paused()  # as for any build
def build(pack: str, variety: bool, folder: Path) -> tuple[float, str]:
    """The CPU seconds of a build with nothing cached, and the built pack's path."""
    start = time.process_time()
    assert (read := read_folder(locate(pack), []))
    read.site.variety = variety
    compile_pack(read, [])
    (path := folder / f"{variety}.simdom").write_bytes(to_bytes(read))
    return time.process_time() - start, str(path)


def step_times(packs: list[str], rounds: int) -> list[float]:
    """The best of several rounds, each on fresh seeds. The packs take turns."""
    works = [record(pack, BATCH, "expert", rounds).rounds for pack in packs]
    sims = [simdom.Simulator(pack, BATCH, threads=1) for pack in packs]
    best = [np.inf] * len(packs)
    for scripts in zip(*works, strict=True):
        for number, (sim, (script,)) in enumerate(zip(sims, scripts, strict=True)):
            sim.reset(script.seeds)
            turns, start = list(script.turns()), time.thread_time()
            for replies, ids in turns:
                sim.step(replies, ids)
            best[number] = min(best[number], (time.thread_time() - start) / script.steps)
    return best


def cost(pack: str, given: argparse.Namespace) -> list[float]:
    folder = Path(tempfile.mkdtemp())
    try:
        (plain, first), (designed, second) = (build(pack, on, folder) for on in (False, True))
        without, within = step_times([first, second], given.rounds)
    finally:
        shutil.rmtree(folder)
    return [within / without - 1, designed / plain - 1]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("packs", nargs="*", metavar="PACK")
    parser.add_argument("--train", type=int, default=4096, help="episodes that fill the table")
    parser.add_argument("--test", type=int, default=1024, help="episodes that it is tried on")
    parser.add_argument("--split", default="test", help="of those episodes")
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--rounds", type=int, default=6, help="of timing")
    given = parser.parse_args()
    parts = ("start pages", "without ids", "ids", "names")
    columns = [f"{side} {part}" for side in ("Plain:", "Designs:") for part in parts]
    columns = ["A step", "A build"] if given.speed else columns
    print(" | ".join(["| Pack", *columns]), "|\n|---|" + "--:|" * len(columns))
    sign, rows = "+" * given.speed, []
    for pack in given.packs or [name for name in simdom.packs() if name != "login"]:
        rows.append((cost if given.speed else memorability)(pack, given))
        print(
            " | ".join([f"| `{Path(pack).name}`", *(f"{x:{sign}.1%}" for x in rows[-1])]),
            "|",
            flush=True,
        )
    print(" | ".join(["| **Mean**", *(f"{x:{sign}.1%}" for x in np.mean(rows, axis=0))]), "|")


if __name__ == "__main__":
    main()
