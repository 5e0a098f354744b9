"""The word lists beside this file, loaded on first use."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from simdom.claims.spelling import plain, stem_of

LANGUAGES = ("english", "chinese")
_PIECE = re.compile(r"[^\W\u3040-\u9fff]+|'\w+|\S")


class Unit(NamedTuple):
    """A measure or a currency. `size` is in the smallest unit of its dimension."""

    name: str
    dimension: str
    size: Decimal


class Vocabulary(NamedTuple):
    """A phrase is its lower-case tokens, with a space between them."""

    cues: dict[str, frozenset[str]]  # by phrase
    openings: frozenset[str]  # every proper start of a phrase
    units: dict[str, Unit]
    alike: frozenset[tuple[str, str]]  # currencies that one sign may stand for
    numbers: dict[str, int]
    stems: dict[str, str]  # from that of an irregular form or a synonym
    opposites: dict[str, frozenset[str]]  # by stem


def _phrases(entries: str) -> Iterator[str]:
    """Entries stand between commas or on lines. `(a|b|)` is a choice of a, b or nothing."""
    for entry in re.split(r",\s|\n", entries):
        parts = [part.split("|") for part in re.split(r"[()]", plain(entry))]
        for choice in product(*parts):
            if pieces := _PIECE.findall("".join(choice)):
                yield " ".join(pieces)


def _load(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def vocabulary() -> Vocabulary:
    """All languages together, since a message may mix them."""
    cues: dict[str, set[str]] = {}
    numbers: dict[str, int] = {}
    stems: dict[str, str] = {}
    opposites: dict[str, frozenset[str]] = {}
    for language in map(_load, LANGUAGES):
        for cue, entries in language["cues"].items():
            for phrase in _phrases(entries):
                cues.setdefault(phrase, set()).add(cue)
        numbers |= language["numbers"]
        for stem, forms in language["stems"].items():
            for form in _phrases(f"{stem}, {forms}"):
                stems[stem_of(form)] = stem_of(next(_phrases(stem)))
                cues.setdefault(form, set())
        for one, others in language["opposites"].items():
            for phrases in product(_phrases(one), _phrases(others)):
                a, b = (stems.get(stem_of(phrase), stem_of(phrase)) for phrase in phrases)
                opposites[a] = opposites.get(a, frozenset()) | {b}
                opposites[b] = opposites.get(b, frozenset()) | {a}
                for phrase in phrases:
                    cues.setdefault(phrase, set())
    measures = _load("units")
    alike = frozenset(pair for a, b in measures.pop("alike") for pair in ((a, b), (b, a)))
    units = {
        phrase: Unit(name, dimension, Decimal(str(size)))
        for dimension, members in measures.items()
        for name, (size, spellings) in members.items()
        for phrase in _phrases(f"{name.lower()}, {spellings}")
    }
    for phrase in units:
        cues.setdefault(phrase, set())
    openings = frozenset(
        phrase[:end] for phrase in cues for end, letter in enumerate(phrase) if letter == " "
    )
    frozen = {phrase: frozenset(names) for phrase, names in cues.items()}
    return Vocabulary(frozen, openings, units, alike, numbers, stems, opposites)


@cache
def weights() -> dict[str, dict[str, int]]:
    """For each kind of reading, what each trait adds to its score, in tenths."""
    return {"nothing": {}, **_load("weights")}
