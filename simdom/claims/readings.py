"""The ways in which a message could be read, and the one that leads the others."""

from collections.abc import Collection
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from simdom.claims.claim import Claim, Stance, unclear
from simdom.claims.language.vocabulary import load

MARGIN = 10  # scores are tenths of a log-odds, so this is nearly three times as likely


class Reading(NamedTuple):
    """A claim and the evidence for it. Readings with one `key` are of the same claim."""

    claim: Claim
    name: str  # for a person
    key: object = None
    tables: tuple[str, ...] = ()  # of weights.toml
    traits: Collection[str] = ()

    def score(self) -> int:
        """The sum of its traits' weights."""
        return sum([sum(map(weights()[name].get, self.traits, repeat(0))) for name in self.tables])


@cache
def weights() -> dict[str, dict[str, int]]:
    """What each trait adds to a score, by table."""
    return load(Path(__file__).with_name("weights.toml"))


def leading(readings: list[Reading]) -> Claim:
    """The claim of the best reading. Where a value is at stake, it must lead by the margin."""
    scores = [reading.score() for reading in readings]
    top = max(scores)
    best = readings[scores.index(top)]
    for score, other in zip(scores, readings, strict=True):
        if best.claim.stance == Stance.VALUE:
            margin = MARGIN
        else:
            margin = MARGIN // 3 if other.claim.stance == Stance.VALUE else 0
        if score > top - margin and other.key != best.key:
            return unclear(f"It could be read as {best.name} or as {other.name}.")
    return best.claim
