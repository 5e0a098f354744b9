"""What a site is mostly about, as its addresses tell: /issues/7 is a row of issues."""

import math
import re
from collections import defaultdict

from simdom.browser.live.looking import letters

FULL_WEIGHT = 16  # rows, from which on a noun counts fully
_ROW = re.compile(r"([a-z]{3,})(?:[/_-](?:edit|details?|view|show))?(?:\.\w+)?/?(?:\?id=)?(\d+)\b")


def _local(url: str) -> str:
    return url.lower().split("/", 3)[-1]


class Nouns:
    def __init__(self) -> None:
        self._rows: dict[str, set[str]] = defaultdict(set)
        self._weights: dict[str, float] = {}

    def note(self, url: str) -> None:
        for noun, key in _ROW.findall(_local(url))[-1:]:
            rows = self._rows[noun.removesuffix("s")]
            if key not in rows and len(rows) < FULL_WEIGHT:
                rows.add(key)
                self._weights.clear()

    def weight(self, url: str) -> float:
        """From 0 to 1, by how many rows the site has of what the address names."""
        if url not in self._weights:
            words = letters(_local(url).partition("?")[0]).split()[-3:]
            most = max(
                (len(self._rows.get(word.removesuffix("s"), ())) for word in words), default=0
            )
            self._weights[url] = math.log(max(most, 1), FULL_WEIGHT)
        return self._weights[url]
