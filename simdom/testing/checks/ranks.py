"""Goals that name their target by its rank, such as the newest, which a sorted list puts first."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from simdom.testing.picks import Pick

_IN_TIME = re.compile(
    r"\b(first|last|latest|newest|newer|oldest|older|earliest|earlier|recent|recently|soonest)\b"
    r"|最[近新早晚后]|第一|上一|首",
    re.IGNORECASE,
)
_IN_SIZE = re.compile(r"\b(\w{2,}est|most|least|top|worst)\b|最", re.IGNORECASE)
_SORTED = re.compile(r"(^|&)(sort|order)\w*=[^&]")
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
MOSTLY = 0.8


def is_in_order(pick: Pick) -> bool:
    """Whether a number that every item shows rises or falls down the list."""
    texts = (pick.texts[item.key] for item in pick.items)
    rows = [[float(number.replace(",", "")) for number in _NUMBER.findall(text)] for text in texts]
    columns = [*zip(*rows, strict=False), *zip(*map(reversed, rows), strict=False)]
    return any(len({*c}) > 1 and sorted(c) in ([*c], [*reversed(c)]) for c in columns)


def is_asked_by_rank(picks: Sequence[Pick], places: Sequence[int]) -> bool:
    """Whether the target is at the end of a list because the goal asks for what belongs there.

    The expert sorted the list; or the goal speaks of time, by which lists commonly run; or it has
    another superlative, and the list is in the order of some number.
    """
    if places[0] != 0 and places[-1] != -1:
        return False
    goals = [pick.visit.run.goal.partition("\nRules:")[0] for pick in picks]
    by_time, by_size = (
        sum(bool(words.search(goal)) for goal in goals) > len(goals) / 2
        for words in (_IN_TIME, _IN_SIZE)
    )
    queries = (urlsplit(pick.visit.run.turns[pick.step].url).query for pick in picks)
    ranked = (
        bool(_SORTED.search(query)) or (by_size and is_in_order(pick))
        for query, pick in zip(queries, picks, strict=True)
    )
    return by_time or sum(ranked) >= MOSTLY * len(picks)
