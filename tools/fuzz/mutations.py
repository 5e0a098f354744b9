"""Edits such as a hand or a damaged disk would make: to nested values, to text and to bytes."""

import copy
import dataclasses
import re
from collections import defaultdict
from random import Random
from typing import Any

NUMBERS = [0, 1, 2, -1, -2, 7, 58, 255, 1000, -1000, 2**16, 2**24, 2**31 - 1, 2**31, -(2**31)]
NUMBERS += [2**32, 2**59, 2**63 - 1, -(2**63), 2**64 - 1]
TEXTS = [
    "",
    " ",
    "\n",
    "\0",
    "/",
    "//",
    "..",
    "{",
    "{{",
    "}}",
    "{{ x }}",
    "'",
    '"',
    "\\",
    "%",
    "%ff",
]
TEXTS += [
    "-1",
    "1e999",
    "nan",
    "9" * 30,
    "²",
    "İ",
    "😀",
    "\u202e",
    "\x1f",
    "\f",
    "None",
    "x" * 5000,
]
ODDITIES = [None, True, 0, 1.5, float("inf"), "", "x", [], {}, [[]], [None], {"": None}]
TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)

Slot = tuple[Any, Any]  # a container and a key


def slots_by_name(root: Any) -> dict[str, list[Slot]]:
    """Every place that holds a value, by the name of its field, so that rare fields get a turn."""
    found: dict[str, list[Slot]] = defaultdict(list)
    waiting = [("", root)]
    while waiting:
        name, value = waiting.pop()
        if dataclasses.is_dataclass(value):
            places = [(f"{type(value).__name__}.{key}", vars(value), key) for key in vars(value)]
        elif isinstance(value, dict):
            places = [(str(key), value, key) for key in value]
        elif isinstance(value, list):
            places = [(f"{name}[{min(key, 5)}]", value, key) for key in range(len(value))]
        else:
            continue
        for inner, container, key in places:
            found[inner].append((container, key))
            waiting.append((inner, container[key]))
    return found


def mutate(root: Any, dice: Random) -> None:
    """Change one thing in place. Most changes keep its type, so that they get past validation."""
    slots = slots_by_name(root)
    if not slots:
        return
    alike = dice.choice(list(slots.values()))
    container, key = dice.choice(alike)
    value, luck = container[key], dice.random()
    if luck < 0.07:
        container[key] = copy.deepcopy(dice.choice(ODDITIES))
    elif luck < 0.1:
        for _ in range(dice.choice((1, 100))):
            container[key] = [container[key]]
    elif luck < 0.45 or value is None:
        others = [c[k] for c, k in alike if c[k] != value] or NUMBERS
        container[key] = copy.deepcopy(dice.choice(others))
    elif isinstance(value, bool):
        container[key] = not value
    elif isinstance(value, int | float):
        container[key] = dice.choice([value // 2, abs(value - 1), *NUMBERS])
    elif isinstance(value, str):
        words = [c[k] for group in slots.values() for c, k in group if isinstance(c[k], str)]
        container[key] = dice.choice([dice.choice(words), mutate_text(value, dice, words)])
    elif isinstance(value, list) and value:
        at, other = dice.randrange(len(value)), dice.choice(dice.choice(list(slots.values())))
        copies = [value[at]] * dice.choice((0, 0, 2, 70))
        value[at : at + 1] = copy.deepcopy(dice.choice([copies, copies, [other[0][other[1]]]]))
    elif isinstance(value, dict) and value:
        moved = value.pop(dice.choice(list(value)))
        if dice.random() < 0.6:
            value[dice.choice([*slots, *TEXTS])] = moved


def mutate_text(text: str, dice: Random, corpus: list[str]) -> str:
    """Drop, repeat or replace a few tokens."""
    tokens = TOKEN.findall(text)
    start = dice.randint(0, len(tokens))
    end = start + dice.choice((0, 1, 1, 2, 8))
    donor = TOKEN.findall(dice.choice(corpus))
    first = dice.randint(0, len(donor))
    tokens[start:end] = dice.choice(
        [
            [],
            tokens[start:end] * dice.choice((2, 40, 1500)),
            [dice.choice(TEXTS)],
            [str(dice.choice(NUMBERS))],
            donor[first : first + 1],
            donor[first : first + dice.randint(2, 30)],
        ]
    )
    return "".join(tokens)


def mutate_bytes(data: bytes, dice: Random) -> bytes:
    at = dice.randint(0, len(data))
    word = (dice.choice(NUMBERS) % 2**64).to_bytes(8, "little")[: dice.choice((1, 4, 8))]
    return data[:at] + dice.choice([word + data[at + len(word) :]] * 4 + [b"", data[at + 1 :]])
