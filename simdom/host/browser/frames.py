"""The frames of the page that an episode shows, read from its block."""

from typing import NamedTuple

import numpy as np

from simdom.engine.browser.frames import Frame
from simdom.engine.state.machine import Document, Episode, Tab
from simdom.host.execution.dispatch import Site
from simdom.host.execution.memory import Memory


class Framed(NamedTuple):
    """It was sent to `wanted`, and ended at `url`."""

    number: int
    name: str | None
    wanted: str
    url: str
    document: Document


def frames_of(site: Site, words: np.ndarray) -> list[Framed]:
    words = words.copy()
    read, found = Memory([site.image.arrays["heap"], words]).read, []
    offset = Tab(words.data, Episode.words).frames
    while offset:
        frame, document = Frame(words.data, offset), Document(words.data, offset + Frame.words)
        texts = read(frame.name), read(frame.wanted), read(document.url)
        found.append(Framed(frame.number, *texts, document))
        offset = frame.next
    return found
