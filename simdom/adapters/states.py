"""Which of a pack's named states a page is in."""

from collections.abc import Iterator

from simdom.adapters.episode import Episode
from simdom.adapters.pool import Pool
from simdom.simulation.catalog import EXPLORE
from simdom.step import Step

Place = tuple[int, int]  # a pack, and one of its routes


def _places(step: Step) -> Iterator[Place]:
    columns = step._columns
    return zip(columns.packs.tolist(), columns.results["route"].tolist(), strict=True)


class States:
    """A page is in the state that starts on its route. Of several, the first counts."""

    def __init__(self, pool: Pool) -> None:
        self._names: dict[Place, str] = {}
        with Episode(pool) as episode:
            for image in (site.image for site in pool.simulator.sites):
                for name in image.states:
                    episode.reset(0, task=f"{image.name}/{EXPLORE}", state=name)
                    self._names.setdefault(next(_places(episode.last)), name)

    def of(self, step: Step) -> list[str | None]:
        return [*map(self._names.get, _places(step))]
