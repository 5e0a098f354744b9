"""Choosing templates that are compatible, by a seed."""

from itertools import count
from typing import NamedTuple

import numpy as np

from simdom.simulation.catalog import uniform
from simdom.simulation.chains.compatibility import Compatibility

MOST_VISITS = 300  # to partial chains, in one search
STRIDE = 0x2545F4914F6CDD1D


class Chances:
    """A seed's own run of numbers in (0, 1]."""

    def __init__(self, seed: int) -> None:
        self._seed, self._calls = seed, count(1)

    def take(self, size: int) -> np.ndarray:
        first = (self._seed * STRIDE + (next(self._calls) << 32)) % 2**64
        return 1 - uniform(np.arange(size, dtype=np.uint64) + np.uint64(first))

    def order(self, weights: np.ndarray) -> list[int]:
        """The places of those above 0, as drawn by weight without replacement."""
        places = np.flatnonzero(weights)
        return places[np.argsort(-np.log(self.take(len(places))) / weights[places])].tolist()


class Pool(NamedTuple):
    """The templates that one pack's chains may have, by their places in its Compatibility.

    Each chain has at least one of those that are `wanted`.
    """

    pack: int
    share: float  # its weight among the packs
    compatibility: Compatibility
    weights: np.ndarray
    wanted: np.ndarray

    def complete(
        self, start: list[int], length: int, barred: set[int], chances: Chances
    ) -> list[int] | None:
        """A chain that begins so and has none of `barred`, if one is soon found."""
        follows, next_to = self.compatibility.follows, self.compatibility.next_to
        visits, wanted_at = (
            count(),
            length - int(np.ceil(chances.take(1)[0] * (length - len(start)))),
        )

        def extend(chain: list[int], allowed: np.ndarray) -> list[int] | None:
            if len(chain) == length:
                return chain
            if next(visits) > MOST_VISITS or np.count_nonzero(allowed) < length - len(chain):
                return None
            fitting = allowed & next_to[chain[-1]] if chain else allowed
            if len(chain) == wanted_at and not self.wanted[chain].any():
                fitting = fitting & self.wanted
            if len(chain) + 1 < length:
                fitting = fitting & (next_to & allowed).any(axis=1)
            chains = (
                extend([*chain, place], allowed & follows[place])
                for place in chances.order(self.weights * fitting)
            )
            return next(filter(None, chains), None)

        allowed = (self.weights > 0) & follows[start].all(axis=0)
        allowed[list(barred)] = False
        return extend(start, allowed)
