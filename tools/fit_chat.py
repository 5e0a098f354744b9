"""Fit the weights that tell a question in a chat from a last message.

    python tools/fit_chat.py            rewrite simdom/claims/chat_weights.toml
    python tools/fit_chat.py --check    only report, on whole messages that each fit has not seen

Run it after changing a trait, a word list or the labelled messages.
"""

import argparse
import gzip
import json
import random
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from simdom.claims.chat import WEIGHTS, may_ask, traits_of

DATA = Path(__file__).with_name("claims_data")
HEADER = """\
# What each trait adds to the log-odds that a message is a question, in tenths.
# Written by tools/fit_chat.py.
"""
COMBINATIONS = 3000  # of each label
COPIES = 4  # of each part that is a message by itself, and twice as many of a whole message
COST_OF_A_LOST_QUESTION = 2.5  # it ends the episode, where a claim that passes for one costs a step
FOLDS, STEPS, RATE, PULL, FEWEST_USES = 4, 200, 0.1, 3.0, 4

Example = tuple[str, bool]  # a message, and whether it is a question


def last_messages() -> tuple[list[str], list[str], list[str]]:
    """The labelled ones: right answers, right outcomes, and the rest."""
    found: tuple[list[str], list[str], list[str]] = [], [], []
    with gzip.open(DATA / "messages.jsonl.gz", "rt", encoding="utf-8") as lines:
        for draw in map(json.loads, lines):
            is_outcome = draw["infeasible"] or not draw["type"]
            for label, text in draw["messages"]:
                found[is_outcome if label == "right" else 2].append(text)
    return found


def combined(parts: dict[str, list[str]]) -> Iterator[Example]:
    dice, (answers, outcomes, others) = random.Random(0), last_messages()
    labelled = [text for text in answers + outcomes + others if may_ask(text)]
    answers = [text for text in answers if "?" not in text and "answer" not in text.lower()]
    asking = parts["requests"] + parts["approvals"]
    claims = parts["answers"] + parts["outcomes"]

    def some(name: str, *counts: int) -> list[str]:
        return dice.sample(parts[name], dice.choice(counts))

    def detailed(text: str) -> str:
        has_room = text.isascii() and text[-1] in ".?" and dice.random() < 0.3
        return f"{text[:-1]} {dice.choice(parts['details'])}{text[-1]}" if has_room else text

    for _ in range(COPIES):
        yield from ((detailed(text), True) for text in asking)
        yield from ((text, False) for text in parts["guesses"] + claims)
    yield from ((text, False) for text in labelled * 2)
    for _ in range(COMBINATIONS):
        # A fact from a page is a setting where a real request follows, and an answer elsewhere.
        facts = [dice.choice(answers)] * (dice.random() < 0.4)
        own = [*some("settings", 1 - len(facts), 1, 2), dice.choice(asking)]
        yield " ".join([*facts, *map(detailed, own), *some("endings", 0, 0, 0, 1)]), True
        outcome = dice.choice(dice.choice([parts["outcomes"], outcomes]))
        last = dice.choices(
            [
                [dice.choice(dice.choice([parts["answers"], answers])), *some("offers", 1)],
                [outcome, *some("offers", 1)],
                [*some("outcomes", 1), dice.choice(asking)],
                [*some("settings", 0, 1), *some("guesses", 1)],
                [*some("settings", 1), dice.choice(claims), *some("offers", 0, 1)],
                [
                    dice.choice([outcome, *some("answers", 1)]),
                    *some("receipts", 1),
                    *some("offers", 1),
                ],
            ],
            [5, 4, 1, 2, 1, 2],
        )[0]
        yield " ".join(map(detailed, last)), False


def fit(examples: list[Example], traits: dict[str, set[str]]) -> dict[str, int]:
    """Logistic regression, by Adam."""
    uses = Counter(trait for text, _ in examples for trait in traits[text])
    names = sorted(name for name, count in uses.items() if count >= FEWEST_USES)
    places = {name: place for place, name in enumerate(names)}
    cells = [
        (row, places[t])
        for row, (text, _) in enumerate(examples)
        for t in traits[text]
        if t in places
    ]
    rows, columns = np.array(sorted(cells)).T
    labels = np.array([label for _, label in examples])
    costs = np.where(labels, COST_OF_A_LOST_QUESTION, 1)
    weights, mean, square = np.zeros((3, len(names)))
    for step in range(1, STEPS + 1):
        error = 1 / (1 + np.exp(-np.bincount(rows, weights[columns], len(labels)))) - labels
        slope = np.bincount(columns, (costs * error)[rows], len(names)) + PULL * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        spread = np.sqrt(square / (1 - 0.99**step)) + 1e-8
        weights -= RATE * (1 - step / (STEPS + 1)) * mean / spread
    tenths = zip(names, np.rint(weights * 10).astype(int).tolist(), strict=True)
    return {name: weight for name, weight in tenths if abs(weight) > 1}


def report(made: list[Example], whole: list[Example], traits: dict[str, set[str]]) -> None:
    right: dict[bool, list[bool]] = {True: [], False: []}
    for fold in range(FOLDS):
        seen = [each for number, each in enumerate(whole) if number % FOLDS != fold]
        weights = fit(made + seen * 2 * COPIES, traits)
        for text, label in whole[fold::FOLDS]:
            score = sum(weights.get(trait, 0) for trait in traits[text])
            right[label].append((may_ask(text) and score > 0) == label)
    for label, name in ((True, "questions"), (False, "last messages")):
        print(f"{name}: {sum(right[label])} of {len(right[label])} are read rightly")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--check", action="store_true", help="cross-validate, and write nothing")
    banks = tomllib.loads((DATA / "chat.toml").read_text(encoding="utf-8"))
    parts = {
        name: [line.replace("\\n", "\n") for line in text.splitlines()]
        for name, text in banks.items()
    }
    made = [*combined(parts)]
    whole = [
        (text, name == "questions")
        for name in ("questions", "last_messages")
        for text in parts[name]
    ]
    traits = {text: traits_of(text) for text in {text for text, _ in made + whole}}
    if parser.parse_args().check:
        return report(made, whole, traits)
    weights = fit(made + whole * 2 * COPIES, traits)
    lines = (
        f"{json.dumps(name, ensure_ascii=False)} = {weight}\n" for name, weight in weights.items()
    )
    WEIGHTS.write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
