"""The word lists beside this file, loaded on first use."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from simdom.claims.language.spelling import plain, stem_of

MONEY = "currency"  # the dimension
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
    sequels: dict[str, set[str]]  # by every proper start of a phrase, the tokens that go on with it
    units: dict[str, Unit]
    alike: frozenset[tuple[str, str]]  # currencies that one sign may stand for
    numbers: dict[str, int]
    stems: dict[str, str]  # from that of an irregular form or a synonym
    opposites: dict[str, frozenset[str]]  # by stem
    kin: dict[str, frozenset[str]]  # by a verb's stem, those of other verbs for the same operation


def _phrases(entries: str) -> Iterator[str]:
    """Entries stand between commas or on lines. `(a|b|)` is a choice of a, b or nothing."""
    for entry in re.split(r",\s|\n", entries):
        parts = [part.split("|") for part in re.split(r"[()]", plain(entry))]
        for choice in product(*parts):
            if pieces := _PIECE.findall("".join(choice)):
                yield " ".join(pieces)


def load(path: Path) -> dict[str, Any]:
    """The tables of a TOML file."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _related(pairs: list[tuple[str, str]], stems: dict[str, str]) -> dict[str, frozenset[str]]:
    """For the stem of each phrase on the left of a pair, the stems of those on its right."""
    related: dict[str, frozenset[str]] = {}
    for pair in pairs:
        left, right = ([stems.get(s := stem_of(p), s) for p in _phrases(side)] for side in pair)
        for stem in left:
            related[stem] = related.get(stem, frozenset()).union(right)
    return related


@cache
def vocabulary() -> Vocabulary:
    """All languages together, since a message may mix them."""
    here = Path(__file__).parent
    languages, measures = (
        [load(here / f"{name}.toml") for name in LANGUAGES],
        load(here / "units.toml"),
    )

    def table(name: str) -> list[tuple[str, Any]]:
        return [entry for language in languages for entry in language[name].items()]

    alike = frozenset(pair for a, b in measures.pop("alike") for pair in ((a, b), (b, a)))
    units = {
        phrase: Unit(name, dimension, Decimal(str(size)))
        for dimension, members in measures.items()
        for name, (size, spellings) in members.items()
        for phrase in _phrases(f"{name.lower()}, {spellings}")
    }
    cues = dict.fromkeys(units, frozenset[str]())
    for pair in table("stems") + table("opposites") + table("operations"):
        cues |= dict.fromkeys(_phrases(", ".join(pair)), frozenset())
    for cue, entries in table("cues"):
        for phrase in _phrases(entries):
            cues[phrase] = cues.get(phrase, frozenset()) | {cue}
    sequels: dict[str, set[str]] = {}
    for tokens in map(str.split, cues):
        for end in range(1, len(tokens)):
            sequels.setdefault(" ".join(tokens[:end]), set()).add(tokens[end])
    stems = {
        stem_of(form): stem_of(next(_phrases(word)))
        for word, forms in table("stems")
        for form in _phrases(forms)
    }
    opposites = _related(table("opposites") + [pair[::-1] for pair in table("opposites")], stems)
    kin = _related(table("operations"), stems)
    return Vocabulary(cues, sequels, units, alike, dict(table("numbers")), stems, opposites, kin)
