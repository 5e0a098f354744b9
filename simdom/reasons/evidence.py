"""What the pages of an episode have shown of its task's evidence, as passages to quote."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simdom.reasons.figures import Figure, figures_in
from simdom.reasons.pages import LONGEST_PASSAGE, clipped, key, sentences
from simdom.reasons.scenes import Citation, Scene

GOAL = -1  # in place of a step
LONGEST_ELEMENT = 600  # characters; one with more is a whole list or page
LONGEST_GIST = 2 * LONGEST_PASSAGE
STEM = 5  # letters
_COMMON = set("about after also each from have into just only than that their them then".split())
_COMMON |= set("there they this what when where which will with would your".split())


class Quote(NamedTuple):
    """A text that was shown at a step. A note of it gives the `passage` that holds it."""

    step: int
    text: str
    passage: str = ""
    is_message: bool = False

    @property
    def is_negative(self) -> bool:
        return self.text[0] in "-−"


def stems(text: str) -> set[str]:
    words = (word for word in key(text).split() if len(word) > 3 or not word.isascii())
    return {word[:STEM] for word in words if word not in _COMMON}


class Finding(NamedTuple):
    """A part of the evidence, at the step that first showed it. A block has a passage a line."""

    step: int
    text: str
    passage: str
    citation: Citation
    is_heading: bool

    def quote(self, text: str) -> Quote:
        return Quote(self.step, text, around(self.passage, text))

    def figures(self, year: int) -> list[Figure]:
        return list(figures_in(self.text, year))

    def own_figure(self, year: int) -> Figure | None:
        """The cell's value, if it is a figure."""
        first = next(figures_in(self.citation.rest, year), None)
        if not first or first.start > 1:
            return None
        return next((figure for figure in self.figures(year) if figure.equals(first)), None)

    def gist(self, goal: str) -> list[str]:
        """Of a long passage, the sentences that are nearest the goal, or else that have figures."""
        wanted, parts = stems(goal), sentences(self.passage)
        if len(self.passage) <= LONGEST_PASSAGE and "\n" not in self.passage:
            return [self.passage]
        worth = {part: 2 * len(wanted & stems(part)) + any(figures_in(part)) for part in parts}
        kept, room = set(), LONGEST_GIST
        for part in sorted(worth, key=worth.__getitem__, reverse=True):
            if 0 < worth[part] >= max(worth.values()) / 3 and len(part) <= room:
                kept.add(part)
                room -= len(part)
        return [clipped(part, LONGEST_GIST) for part in worth if part in kept]


def around(passage: str, text: str) -> str:
    """As much of a passage as a note of this text needs."""
    holding = (each for each in sentences(passage) if key(text) in key(each))
    is_short = len(passage) <= LONGEST_PASSAGE and "\n" not in passage
    best = passage if is_short else next(holding, text)
    is_fit = len(best) <= LONGEST_GIST and key(text) in key(best)
    return " ".join((best if is_fit else text).split())


def _block(scene: Scene, citation: Citation) -> list[str]:
    """The passages from a cited line on, that have the texts of the cell's row."""
    page, stored, lines = scene.page, key(citation.stored), list[int]()
    for line, node in enumerate(page.nodes[citation.line :], citation.line):
        if node.depth < page.nodes[citation.line].depth and lines:
            break
        if node.role != "heading" and key(node.name).strip() and key(node.name) in stored:
            item = page.item_around(line)
            lines.append(line if item is None or item < citation.line else item)
        elif node.role == "heading" and len(lines) > 1:
            break
    return list(dict.fromkeys(map(page.text, dict.fromkeys(lines))))


def findings_in(scenes: Sequence[Scene]) -> Iterator[Finding]:
    first_steps: dict[object, int] = {}
    taken = set()
    for step, scene in enumerate(scenes):
        for citation in scene.citations:
            page, line = scene.page, citation.line
            block = _block(scene, citation) if citation.stored else []
            is_block = len(block) > 1 or (block and page.nodes[line].role == "heading")
            text = "\n".join(block) if is_block else page.text(line)
            shown = "\n".join(part for part in text.split("\n") if scene.shows_start_of(part))
            identity = citation.cell or (scene.url, text)
            first = first_steps.get(identity, step)
            is_new = scenes[first].url == scene.url and (identity, shown) not in taken
            if is_new and shown and (citation.cell or len(text) <= LONGEST_ELEMENT):
                first_steps[identity] = first
                taken.add((identity, shown))
                is_heading = (
                    not is_block and not citation.rest and page.nodes[line].role == "heading"
                )
                passage = shown if is_block else page.passage(line)
                yield Finding(step, shown, passage, citation, is_heading)
