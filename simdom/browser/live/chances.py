"""How likely a visitor who clicks at random is to meet each page."""

from collections import defaultdict
from dataclasses import dataclass, field

CLICKS = 5  # that the visitor makes
HIDDEN = 0.1  # the weight of a link in a closed menu, where one that shows has 1
STALE = 8  # new pages, after which the chances are worked out again


@dataclass
class Chances:
    """A page's chance is known before it is opened, from the links that lead to it."""

    home: str = ""
    _links: dict[str, dict[str, float]] = field(default_factory=dict)  # with the share of each
    _shares: dict[str, float] = field(default_factory=dict)  # of any one control of a page
    _met: dict[str, float] = field(default_factory=dict)
    _counted: int = 0

    def copy(self) -> "Chances":
        return Chances(self.home, self._links.copy(), self._shares.copy())

    def note(self, urls: list[str], links: list[tuple[str, bool]], controls: int) -> None:
        """`urls` all lead to one page, which shows `controls`. Each link says if it is shown."""
        share, shares = 1 / max(controls, 1), defaultdict[str, float](float)
        for href, is_shown in links:
            shares[href] += share if is_shown else share * HIDDEN
        shares[urls[0]] += max(1 - sum(shares.values()), 0)
        for url in urls:
            self._links[url], self._shares[url] = shares, share

    def of_page(self, url: str) -> float:
        pages = len(self._links)
        if pages != self._counted and (pages < 3 * STALE or pages - self._counted >= STALE):
            self._count()
        return self._met.get(url, 0)

    def of_control(self, url: str) -> float:
        return self.of_page(url) * self._shares.get(url, 0)

    def _count(self) -> None:
        self._counted, self._met = len(self._links), defaultdict(float, {self.home: 1})
        now = {self.home: 1.0}
        for _ in range(CLICKS):
            earlier, now = now, defaultdict(float)
            for url, chance in earlier.items():
                for href, share in self._links.get(url, {}).items():
                    now[href] += chance * share
            for url, chance in now.items():
                self._met[url] += chance
