"""A simulator that also gives what only this package needs of an episode."""

from collections.abc import Sequence
from typing import NamedTuple

from simdom import expert
from simdom.actions import Act, pack
from simdom.engine.codes import Inner
from simdom.engine.frames import Frame
from simdom.engine.ids import letters_of
from simdom.engine.machine import Document, Episode, Tab
from simdom.host.memory import Memory
from simdom.simulator import Simulator
from simdom.step import Step


class Framed(NamedTuple):
    """A frame of the page on show. It was sent to `wanted`, and ended at `url`."""

    number: int
    name: str
    document: int
    page: int
    wanted: str
    url: str


class Probe(Simulator):
    @property
    def files(self) -> list[str]:
        return [name for site in self.sites for name in site.image.settings["uploads"]["files"]]

    def play(self, slot: int, acts: Sequence[Act]) -> Step:
        return self._episodes.play(self._episodes.one(slot), pack([acts]))

    def advice(self, slot: int) -> str:
        """The expert's reply, in the dialect that can say everything."""
        return expert.replies(self._episodes.advice(self._episodes.one(slot)), "auto")[0]

    def records(self, slot: int) -> tuple[Episode, Tab]:
        words = self._episodes.contents(slot)[1].copy().data
        return Episode(words, 0), Tab(words, Episode.words)

    def frames(self, slot: int) -> list[Framed]:
        site, words = self._episodes.contents(slot)
        read, found = Memory([site.image.arrays["heap"], words]).read, []
        offset = Tab(words.data, Episode.words).frames
        while offset:
            frame, document = Frame(words.data, offset), Document(words.data, offset + Frame.words)
            name = read(frame.name) or f"simdom-{letters_of(frame.number)}"
            urls = read(frame.wanted), read(document.url)
            found.append(Framed(frame.number, name, document.document, document.page, *urls))
            offset = frame.next
        return found

    def inner_view(self, slot: int, view: Inner) -> str:
        return self._episodes.inspect(slot, view)
