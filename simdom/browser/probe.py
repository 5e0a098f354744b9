"""A simulator that also gives what only this package needs of an episode."""

from collections.abc import Sequence

from simdom.actions import Act, pack
from simdom.engine.codes import End, Inner
from simdom.engine.state.machine import Episode, Tab
from simdom.host.browser.frames import Framed, frames_of
from simdom.simulation import expert
from simdom.simulator import Simulator
from simdom.step import Step


class Probe(Simulator):
    def play(self, slot: int, acts: Sequence[Act]) -> Step:
        return self._episodes.play(self._episodes.one(slot), pack([acts]))

    def advice(self, slot: int) -> str:
        """The expert's reply, in the dialect that can say everything."""
        return expert.replies(self._episodes.advice(self._episodes.one(slot)), "auto")[0]

    def records(self, slot: int) -> tuple[Episode, Tab]:
        words = self._episodes.contents(slot)[1].copy().data
        return Episode(words, 0), Tab(words, Episode.words)

    def reopen(self, slot: int) -> None:
        """Let an episode that has ended take another step."""
        Episode(self._episodes.contents(slot)[1].data, 0).end = End.RUNNING

    def frames(self, slot: int) -> list[Framed]:
        return frames_of(*self._episodes.contents(slot))

    def inner_view(self, slot: int, view: Inner) -> str:
        return self._episodes.inspect(slot, view)
