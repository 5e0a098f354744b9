"""An episode's page in a harness's view that its simulator was not made with."""

from dataclasses import replace

from simdom.simulation import replay
from simdom.simulation.calibration import complete_norms
from simdom.simulation.episodes import Episodes


class OtherView:
    """Such a view has programs of its own, so the episode is played again on an image with them."""

    def __init__(self, episodes: Episodes, view: str) -> None:
        sites = [replace(s, harness_views=(*s.harness_views, view)) for s in episodes.sites]
        options = episodes.options._replace(threads=1)
        complete_norms(sites, options)
        self._original, self._copy = episodes, Episodes(sites, 1, options)

    def page(self, id: int) -> str:
        replay.restore(self._copy, replay.snapshot(self._original, self._original.one(id)), [0])
        return self._copy.inspect(0, len(self._copy.views) - 1)
