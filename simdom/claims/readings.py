"""The ways in which a message could be read, and the one that leads the others by a margin."""

from collections.abc import Iterable
from typing import NamedTuple

from simdom.claims.claim import Claim, Stance, unclear
from simdom.claims.vocabulary import weights

# A score is a log-odds, so a margin of 1 means nearly three times as likely.
MARGIN = 1.0


class Reading(NamedTuple):
    """A claim and the evidence for it. Readings with one `key` are of the same claim."""

    claim: Claim
    table: str  # of weights.toml
    traits: Iterable[str]
    key: object
    name: str  # for a person

    def score(self) -> float:
        """The sum of its traits' weights, which are whole tenths so that no order rounds it."""
        table = weights()[self.table]
        return sum([table.get(trait, 0) for trait in self.traits]) / 10


def leading(readings: list[Reading]) -> Claim:
    """The claim of the best reading. A value that another reading comes close to is UNCLEAR."""
    scored = [(reading.score(), reading) for reading in readings]
    top, best = max(scored, key=lambda pair: pair[0])
    for score, other in scored:
        is_close = score > top - MARGIN and other.key != best.key
        if is_close and Stance.VALUE in (best.claim.stance, other.claim.stance):
            return unclear(f"It could be read as {best.name} or as {other.name}.")
    return best.claim
