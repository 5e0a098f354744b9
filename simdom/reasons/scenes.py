"""What the expert had before it at one step, and what it did."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from simdom.actions import Act
from simdom.engine.state.element_ids import ElementId
from simdom.engine.state.machine import Episode, Text
from simdom.engine.state.values import MAX_LENGTH
from simdom.engine.verbs import Target, Verb
from simdom.host.tables import Tables
from simdom.reasons.pages import Node, Page, key
from simdom.simulator import Simulator

FIRST_WORDS = 6


class Citation(NamedTuple):
    """A table's cell, or an element, that the page shows and the task's evidence asks for."""

    line: int
    cell: int = 0  # its table, row and column, as the engine tags them; 0 for an element
    rest: str = ""  # of its line, from a cell that is printed
    stored: str = ""  # the texts of the row, where an element stands for its cell

    @property
    def column(self) -> tuple[int, int]:
        return self.cell >> 32, self.cell & 255


def shown_words(text: str) -> str:
    """The key of an observation or a prompt, whose views escape their texts."""
    return key(html.unescape(text).replace("\\n", " ").replace("\\t", " ").replace("\\xa0", " "))


@dataclass
class Scene:
    """`page` is whole, and `observation` is what the policy's view showed of it."""

    url: str
    observation: str
    page: Page
    message: str = ""
    act: Act = Act(Verb.NOOP)
    citations: list[Citation] = field(default_factory=list)
    is_slip: bool = False

    @cached_property
    def words(self) -> str:
        return shown_words(f"{self.url}\n{self.observation}")

    def shows(self, text: str) -> bool:
        return key(text) in self.words or not key(text).strip()

    def shows_start_of(self, passage: str) -> bool:
        """A passage joins several nodes, between which the observation has their ids and roles."""
        return bool(passage) and all(map(self.shows, passage.split()[:FIRST_WORDS]))

    @property
    def lacks_id(self) -> bool:
        """Whether the action gives an id that the observation does not, in any view's spelling."""
        number = str(ElementId(self.act.element)).lstrip(ascii_lowercase)
        shown = rf"\[[\w=]*(?<!\d){number}[\] :]"
        return self.act.target == Target.ID and not re.search(shown, self.observation)

    @cached_property
    def line(self) -> int | None:
        """That of the element that is acted on."""
        is_by_id = self.act.target == Target.ID
        return self.page.line_of(str(ElementId(self.act.element))) if is_by_id else None

    @property
    def element(self) -> Node:
        return Node(0, "", "", "", "", "") if self.line is None else self.page.nodes[self.line]


def _citing_programs(sim: Simulator, slot: int) -> Iterator[int]:
    site, block = sim._episodes.contents(slot)
    tasks = [part.task for part in sim._episodes.parts_of(slot)] or [Episode(block.data, 0).task]
    for task in tasks:
        yield site.image.probes["tasks"].get(site.image.tasks[task].name, {}).get("cites", 0)


def _texts(sim: Simulator, slot: int, cell: int) -> str:
    site, block = sim._episodes.contents(slot)
    tables = Tables(site.image, block)
    cells = tables.row(tables.names[(cell >> 32) - 1], cell >> 8 & MAX_LENGTH).values()
    items = (item for cell in cells for item in (cell if isinstance(cell, list) else [cell]))
    return "\n".join(item for item in items if isinstance(item, str))


def cited_pages(sim: Simulator, slots: list[int]) -> list[tuple[Page, list[Citation]]]:
    """Each episode's whole page, and what on it the evidence of the task's parts rests on."""
    by_part: dict[int, dict[int, int]] = defaultdict(dict)
    for slot in slots:
        for part, program in enumerate(_citing_programs(sim, slot)):
            by_part[part][slot] = program
    found: dict[int, tuple[Page, list[Citation]]] = {}
    for part, programs in by_part.items():
        columns = sim._episodes.cite(np.array([*programs]), np.array([*programs.values()]), part)
        for row, slot in enumerate(programs):
            drawn, (cells, ids) = columns.text(row, Text.OBSERVATION), columns.probed[row]
            page, citations = found.setdefault(slot, (Page(drawn[1:]), []))
            data = drawn.encode() if cells else b""
            for cell, place in cells:
                line = data.count(b"\n", 1, place + 1)
                rest = data[place:].partition(b"\n")[0].decode(errors="ignore")
                citations.append(
                    Citation(line, cell, rest, "" if rest else _texts(sim, slot, cell))
                )
            lines = (page.line_of(str(ElementId(id))) for id in ids)
            citations += [Citation(line) for line in lines if line is not None]
    return [found[slot] for slot in slots]
