"""Telling a real edge from luck, so that a small sample raises no alarm."""

from math import comb
from typing import NamedTuple

LUCK = 1e-5  # a pack has hundreds of things that could look like an edge


class Odds(NamedTuple):
    """`edge` is how far from `chance` to certainty the share of wins must be, to count."""

    wins: int
    tries: int
    chance: float
    edge: float

    @property
    def has_edge(self) -> bool:
        """Whether the share of wins is that high, however few the tries."""
        enough = self.chance + self.edge * (1 - self.chance)
        return self.wins > 0 and self.chance < 1 and self.wins / self.tries >= enough

    @property
    def beat_chance(self) -> bool:
        """Whether it is, in too many tries for that to be luck."""
        n, p = self.tries, self.chance
        luck = (comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(self.wins, n + 1))
        return self.has_edge and sum(luck) < LUCK
