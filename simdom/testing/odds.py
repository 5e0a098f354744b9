"""Telling a real edge from luck, so that a small sample raises no alarm."""

from math import exp, lgamma, log

LUCK = 1e-5  # a pack has hundreds of things that could look like an edge
EDGE = 1 / 3  # of the way from chance to certainty


def has_edge(wins: int, tries: int, chance: float) -> bool:
    """Whether the share of wins is far above chance, however few the tries."""
    return 0 < chance < 1 and wins > 0 and wins / tries >= chance + EDGE * (1 - chance)


def beats_chance(wins: int, tries: int, chance: float) -> bool:
    """Whether the share of wins is far above chance, in too many tries for that to be luck."""
    if not has_edge(wins, tries, chance):
        return False
    ways = (
        (lgamma(tries + 1) - lgamma(n + 1) - lgamma(tries - n + 1), n)
        for n in range(wins, tries + 1)
    )
    return sum(exp(w + n * log(chance) + (tries - n) * log(1 - chance)) for w, n in ways) < LUCK
