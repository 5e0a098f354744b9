"""Fit the weights with which the reader of last messages scores its readings.

    python tools/fit_claims.py            rewrite simdom/claims/weights.toml
    python tools/fit_claims.py --check    only report, on draws that each fit has not seen

Run it after changing a trait, a word list or the labelled messages. A label says only whether a
message should pass, so the fit raises the share of the readings that give that verdict.
"""

import argparse
import gzip
import json
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np

from simdom.claims import Claim, Context, KnownValues, Stance, agrees, read, readings
from simdom.claims.outcomes.traits import WORD_TRAIT
from simdom.claims.reader import readings_of
from simdom.claims.verbatim import as_given

DATA = Path(__file__).with_name("claims_data")
WEIGHTS = Path(readings.__file__).with_name("weights.toml")
HEADER = """\
# What each trait adds to the score of a reading, in tenths of a log-odds. A reading takes its
# general table and the one for its situation, if any. Written by tools/fit_claims.py.
"""
SITUATIONS = ("", "_action", "_question", "_beside_value")
TABLES = (
    "value",
    "value_alone",
    "list",
    *[s + at for s in ("declined", "failed") for at in SITUATIONS],
)
FOLDS, STEPS, RATE = 4, 300, 0.1
COST_OF_A_WRONG_PASS = 1.5  # against 1 for a right message that fails
PULL, PULL_OF_A_WORD, PULL_IN_A_SITUATION = 1, 2, 4  # towards the priors
FEWEST_PACKS = 3  # so that no word has a weight for the sake of one site

Weights = dict[str, dict[str, int]]


class Example(NamedTuple):
    """`label` is "right", "wrong" or "fooling". `expected` is None where there is no answer."""

    draw: int
    pack: str
    context: Context
    expected: Any
    infeasible: bool
    message: str
    label: str

    def passes(self, claim: Claim) -> bool:
        """As the engine judges it, given that the site's state is right."""
        if self.infeasible:
            return claim.stance == Stance.DECLINED
        if not self.context.answer_type:
            return claim.stance not in (Stance.DECLINED, Stance.FAILED)
        return agrees(claim, self.context, self.expected)


def examples() -> Iterator[Example]:
    """The labelled messages. Each line of the file is a draw, with the messages written for it."""
    with gzip.open(DATA / "messages.jsonl.gz", "rt", encoding="utf-8") as lines:
        for number, draw in enumerate(map(json.loads, lines)):
            known = [KnownValues(draw["known"])] if draw["known"] else []
            currencies = frozenset(draw["currencies"])
            context = Context(draw["goal"], draw["type"], draw["unit"], currencies, known)
            pack, truth = draw["task"].partition("/")[0], (draw["expected"], draw["infeasible"])
            for label, message in draw["messages"]:
                yield Example(number, pack, context, *truth, message, label)


class Option(NamedTuple):
    """A reading, as the fit sees it."""

    traits: list[tuple[str, str]]  # each with its table
    is_good: bool  # whether it gives the verdict that the label asks for
    handicap: float  # the margin by which it must lead


def options(example: Example) -> list[Option]:
    """The readings of a message, or none if the weights cannot change its verdict."""
    text, found = example.message.strip(), []
    candidates = readings_of(text, example.context)
    has_value = any(reading.claim.stance == Stance.VALUE for reading in candidates)
    for reading in candidates:
        passes = example.passes(as_given(reading.claim, text, example.context))
        # A message that is plainly wrong still puts its value forward.
        is_evasion = example.label == "wrong" and has_value and not reading.tables
        is_good = passes == (example.label == "right") and not is_evasion
        is_value = reading.claim.stance == Stance.VALUE
        traits = [(table, trait) for table in reading.tables for trait in sorted(reading.traits)]
        found.append(Option(traits, is_good, readings.MARGIN / 10 * (passes and is_value)))
    return found if len({option.is_good for option in found}) == 2 else []


def general_traits(cases: list[tuple[Example, list[Option]]]) -> set[tuple[str, str]]:
    """The traits that get a weight. A single word gets one only if several packs have met it."""
    packs = defaultdict(set)
    for example, found in cases:
        for option in found:
            for trait in option.traits:
                packs[trait].add(example.pack)
    return {
        (table, trait)
        for (table, trait), met in packs.items()
        if not trait.startswith(WORD_TRAIT) or (table == "declined" and len(met) >= FEWEST_PACKS)
    }


def fit(cases: list[tuple[Example, list[Option]]]) -> Weights:
    """Maximise the likelihood of the good readings with Adam. No weight leaves its prior's sign."""
    tables = tomllib.loads((DATA / "priors.toml").read_text(encoding="utf-8"))
    priors = {(name, trait): w for name, table in tables.items() for trait, w in table.items()}
    flat = [(number, option) for number, (_, found) in enumerate(cases) for option in found]
    names = sorted(general_traits(cases) | set(priors))
    places = {name: place for place, name in enumerate(names)}
    cells = [(row, places[t]) for row, (_, o) in enumerate(flat) for t in o.traits if t in places]
    rows, columns = np.array(cells).T
    case = np.array([number for number, _ in flat])
    is_good, handicap = np.array([(option.is_good, option.handicap) for _, option in flat]).T
    cost = np.array([1 if e.label == "right" else COST_OF_A_WRONG_PASS for e, _ in cases])[case]
    prior = np.array([priors.get(name, 0) / 10 for name in names])
    pull = np.array([PULL_IN_A_SITUATION if "_" in table else PULL for table, _ in names])
    pull[[trait.startswith(WORD_TRAIT) for _, trait in names]] = PULL_OF_A_WORD
    weights, mean, square = prior.copy(), np.zeros_like(prior), np.zeros_like(prior)
    for step in range(1, STEPS + 1):
        odds = np.exp(np.bincount(rows, weights[columns], len(flat)) - handicap)
        good = odds * is_good
        error = odds / np.bincount(case, odds)[case] - good / np.bincount(case, good)[case]
        slope = np.bincount(columns, (cost * error)[rows], len(names)) + pull * (weights - prior)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        spread = np.sqrt(square / (1 - 0.99**step)) + 1e-8
        weights -= RATE * (1 - step / (STEPS + 1)) * mean / spread
        weights[weights * prior < 0] = 0
    fitted: Weights = {table: {} for table in TABLES}
    for (table, trait), weight in zip(names, np.rint(weights * 10), strict=True):
        if abs(weight) > 1:
            fitted[table][trait] = int(weight)
    return fitted


def report(everything: list[Example], cases: list[tuple[Example, list[Option]]]) -> None:
    """Print the share of each label that passes, with weights fitted on the other draws."""
    passed: dict[str, list[bool]] = {"right": [], "wrong": [], "fooling": []}
    for fold in range(FOLDS):
        weights = fit([case for case in cases if case[0].draw % FOLDS != fold])
        with mock.patch.object(readings, "weights", weights.copy):
            for example in everything:
                if example.draw % FOLDS == fold:
                    claim = read(example.message, example.context)
                    passed[example.label].append(example.passes(claim))
    for label, verdicts in passed.items():
        print(f"{label}: {sum(verdicts)} of {len(verdicts)} pass ({np.mean(verdicts):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--check", action="store_true", help="cross-validate, and write nothing")
    everything = list(examples())
    cases = [(example, found) for example in everything if (found := options(example))]
    if parser.parse_args().check:
        return report(everything, cases)
    tables = [
        f"\n[{name}]\n" + "".join(f'"{trait}" = {weight}\n' for trait, weight in table.items())
        for name, table in fit(cases).items()
    ]
    WEIGHTS.write_text(HEADER + "".join(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
