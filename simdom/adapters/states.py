"""Which of a pack's named states a page is in."""

from collections.abc import Iterable

from simdom.adapters.episode import Episode
from simdom.adapters.pool import Pool
from simdom.catalog import EXPLORE


def _place(url: str) -> str:
    return url.partition("#")[0].partition("?")[0]


class States:
    """A page is in the state that starts at its host and path. Of several, the first counts."""

    def __init__(self, pool: Pool) -> None:
        self._names: dict[str, str] = {}
        with Episode(pool) as episode:
            for image in (site.image for site in pool.simulator.sites):
                for name in image.states:
                    seen = episode.reset(0, task=f"{image.name}/{EXPLORE}", state=name)
                    self._names.setdefault(_place(seen.url), name)

    def at(self, urls: Iterable[str]) -> list[str | None]:
        return [self._names.get(_place(url)) for url in urls]
