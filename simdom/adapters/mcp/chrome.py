"""What a browser shows around an episode's page, which no view has: its tabs and file chooser."""

import ast
from typing import Any, NamedTuple

from simdom.engine.codes import Inner
from simdom.engine.state.element_ids import ElementId
from simdom.engine.state.machine import Episode, Tab
from simdom.host.browser import outline
from simdom.host.execution.memory import Memory
from simdom.simulator import Simulator


class OpenTab(NamedTuple):
    title: str
    url: str
    is_active: bool


def _title(quoted: str) -> str:
    return " ".join(ast.literal_eval(quoted).split())


class Chrome:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._episodes = simulator, simulator._episodes

    def tabs(self, slot: int) -> list[OpenTab]:
        site, words = self._episodes.contents(slot)
        words = words.copy()
        read, episode = Memory([site.image.arrays["heap"], words]).read, Episode(words.data, 0)
        root = self._simulator.page(slot, "axtree").partition("\n")[0]
        title = _title(root.removeprefix("RootWebArea ").removesuffix(", focused"))
        shelved = (Tab(words.data, offset + 1) for offset in read(episode.tabs))
        return [
            OpenTab(title, read(Tab(words.data, Episode.words).url), True)
            if index == episode.active
            else OpenTab(_title(read(tab.title)), read(tab.url), False)
            for index, tab in enumerate(shelved)
        ]

    def text(self, slot: int) -> str:
        return outline.text_of(self._outline(slot))

    def is_on_file_input(self, slot: int) -> bool:
        focus = Tab(self._episodes.contents(slot)[1].copy().data, Episode.words).focus
        if focus < 0 or not self._simulator.files:
            return False
        inputs = self._outline(slot).iterfind(f".//input[@_id='{ElementId(focus)}']")
        return any(each.get("type", "").lower() == "file" for each in inputs)

    def _outline(self, slot: int) -> Any:
        return outline.parse(self._episodes.inspect(slot, Inner.OUTLINE))
