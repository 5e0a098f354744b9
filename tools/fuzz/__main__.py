"""Fuzzes simdom's parsers, each case in a child process under caps on memory and CPU time.

A fault is a crash, a hang, or an exception that simdom did not word. To see one again, give its
target and seed: python tools/fuzz built --seed 41 --cases 1
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random

import cage
from excess import EXCESSES
from targets import TARGETS, warm_up


def cases(target: str, seeds: range) -> Iterator[tuple[str, cage.Case]]:
    if target in TARGETS:
        for seed in seeds:
            yield f"{target} --seed {seed}", partial(TARGETS[target], Random(seed))
    else:
        yield from (case for case in EXCESSES.items() if target in ("limits", case[0]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)}, limits; or one limit")
    parser.add_argument("--cases", type=int, default=1000, help="for each target")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    given = parser.parse_args()
    if unknown := set(given.targets) - {*TARGETS, *EXCESSES, "limits"}:
        parser.error(f"there is no target {unknown.pop()!r}")
    warm_up()
    faults = 0
    for target in given.targets or [*TARGETS, "limits"]:
        outcomes: Counter[str] = Counter()
        for name, case in cases(target, range(given.seed, given.seed + given.cases)):
            outcome, detail, seconds = cage.run(case)
            outcomes[outcome] += 1
            if outcome == "FAULT" or target not in TARGETS:
                print(f"{name}: {outcome} in {seconds:.1f} s. {detail}", flush=True)
        if target not in EXCESSES:
            print(f"{target}: {dict(outcomes)}", flush=True)
        faults += outcomes["FAULT"]
    sys.exit(faults > 0)


main()
