"""What a step costs in simdom, in BrowserGym and in bare Playwright, measured in one run.

python benchmarks/browsers.py [PACK ...] [--chart browsers.svg]  # a chart needs matplotlib

All three play the expert's first actions on each pack, the browsers on the served pack, and must
reach the same URLs. simdom plays them alone, and then plays a batch on one thread, which has other
seeds too so that nothing is merely remembered. Resets are not timed. lxml only parses the batch's
pages and lists their elements. Times are by the clock, so run it on a quiet machine.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import simdom
from simdom.actions import Parser, unpack, write
from simdom.bench.plan import timed
from simdom.bench.simulator import list_elements, play_round
from simdom.bench.workload import record
from simdom.browser.chromium import find_chromium
from simdom.browser.probe import Probe
from simdom.browser.process import browsergym_python
from simdom.browser.server import serving
from simdom.browser.visits import Visits
from simdom.engine.state.values import length_of
from simdom.engine.verbs import Verb

PEERS = Path(__file__).with_name("browser_peers.py")
SPOKEN = (Verb.STOP, Verb.INFEASIBLE, Verb.ASK_USER, Verb.PROPOSE, Verb.NOOP)  # not the browser's
ROUNDS = 3
PARSED = 60  # pages
SERIES = ("simdom", "simdom alone", "lxml", "Playwright", "BrowserGym")

Episode = dict[str, Any]


def plan(pack: str, steps: int) -> Iterator[Episode]:
    """The expert's runs from seed 0 on, each up to where it speaks, for so many steps in all."""
    sim, parser = Probe(pack, 1, threads=1), Parser()
    for seed in count():
        step, moves = sim.reset([seed]), []
        while len(moves) < steps and not step.done[0]:
            reply = sim.advice(0)
            [act] = unpack(parser.parse([reply]), 0)
            if act.verb in SPOKEN:
                break
            step = sim.step([reply])
            moves.append(
                {
                    "reply": reply,
                    "call": write(act, "browsergym"),
                    "id": str(act.element) if act.target else None,
                    "goto": act.text if act.verb == Verb.GOTO else None,
                    "url": step.urls[0],
                    "tabs": length_of(sim.records(0)[0].tabs),
                }
            )
        if moves:
            yield {"seed": seed, "files": sim.files, "moves": moves}
        if not (steps := steps - len(moves)):
            return


def time_alone(pack: str, episodes: list[Episode]) -> float:
    sim, times = simdom.Simulator(pack, 1, threads=1), []
    for episode in episodes:
        sim.reset([episode["seed"]])
        for move in episode["moves"]:
            times.append(timed(lambda reply: sim.step([reply]).observations[0], move["reply"])[1])
    return sum(times) / len(times)


def measure(pack: str, steps: int, size: int, peers: subprocess.Popen) -> dict[str, float]:
    """Seconds a step."""
    episodes = [*plan(pack, steps)]
    with serving(Visits(pack, 2)) as server:
        print(json.dumps([server.url, episodes]), file=peers.stdin, flush=True)
        if not (answer := peers.stdout.readline()):
            raise SystemExit(f"the browsers could not play {pack}")
    work, sim = record(pack, size, "expert", ROUNDS), simdom.Simulator(pack, size, threads=1)
    pages = work.pages[:: max(len(work.pages) // PARSED, 1)]
    return {
        "simdom": min(play_round(sim, scripts)["step"] for scripts in work.rounds),
        "simdom alone": min(time_alone(pack, episodes) for _ in range(ROUNDS)),
        "lxml": min(timed(list_elements, pages)[1] for _ in range(ROUNDS)) / len(pages),
        **json.loads(answer),
    }


def show(name: str, times: dict[str, float]) -> None:
    cells = [f"{times[series] * 1e6:,.1f} µs" for series in SERIES[:3]]
    cells += [f"{times[series] * 1e3:,.0f} ms" for series in SERIES[3:]]
    cells += [f"{times[series] / times['simdom']:,.0f}×" for series in SERIES[2:]]
    cells += [f"{times[series] / times['simdom alone']:,.0f}×" for series in SERIES[3:]]
    print("", name, *cells, "", sep="|", flush=True)


def draw(rows: dict[str, dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((10, 1.6 + 0.3 * len(rows)), layout="constrained")
    costs, ratios = figure.subplots(1, 2, sharey=True, width_ratios=(3, 1))
    for series, marker in zip(SERIES, "oDs^v", strict=True):
        costs.plot([times[series] for times in rows.values()], [*rows], marker, label=series)
    costs.set(xscale="log", xlabel="Time a step, in seconds")
    costs.grid(alpha=0.3)
    costs.invert_yaxis()
    bars = ratios.barh([*rows], [times["lxml"] / times["simdom"] for times in rows.values()])
    ratios.bar_label(bars, fmt="%.0f×", padding=2)
    ratios.set(xlabel="Times faster than lxml", xmargin=0.25)
    figure.legend(loc="outside upper center", ncols=len(SERIES), frameon=False)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("packs", nargs="*", default=simdom.packs())
    parser.add_argument("--steps", type=int, default=6, help="for each pack, in each browser")
    parser.add_argument("--size", type=int, default=1024, help="of simdom's batch")
    parser.add_argument("--chart", type=Path, help="an SVG or PNG file to write")
    parser.add_argument("--python", help="one that has BrowserGym, as for `simdom compare`")
    parser.add_argument("--chromium", help="by default, one on PATH")
    options = parser.parse_args()
    if min(options.steps, options.size) < 1:
        parser.error("--steps and --size must be 1 or more")
    command = [browsergym_python(options.python), "-I", PEERS, find_chromium(options.chromium)]
    headings = ["Pack", *SERIES, *(f"{series} / simdom" for series in SERIES[2:])]
    headings += [f"{series} / alone" for series in SERIES[3:]]
    print("", *headings, "\n", "---", *["--:"] * (len(headings) - 1), "", sep="|")
    rows = {}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peers:
        for pack in options.packs:
            rows[pack] = measure(pack, options.steps, options.size, peers)
            show(pack, rows[pack])
    show("Geometric mean", {s: geometric_mean(row[s] for row in rows.values()) for s in SERIES})
    if options.chart:
        draw(rows, options.chart)


if __name__ == "__main__":
    main()
