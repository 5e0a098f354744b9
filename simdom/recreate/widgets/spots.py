"""Where a control stands on its page: its row, the words round it, and the ways to other nodes."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.nodes import Node

FIRST_BLANK = 0xF0000  # of the private characters that stand for words of a control's surroundings
LONGEST_WORD, MOST_COMPARED = 200, 30
_DIGITS = re.compile(r"\d+")
_NAMING = ("href", "action", "id", "value")


class Way(NamedTuple):
    """From a control to another node: so many parents up, and then down by likeness and number."""

    ups: int
    downs: tuple[tuple[object, int], ...]


def _likeness(node: Node) -> object:
    return node.tag, *_DIGITS.sub("", node.get("class")).split()[:1]


class Layout:
    """A tree's parents, and its elements by the tags above them, from before it was marked."""

    def __init__(self, body: Node) -> None:
        self.body, self.parents = body, dict[Node, Node]()
        self._labels: dict[Node, str] = {}
        self.structures: dict[Node, int] = {body: 0}
        self.alike: dict[int, list[Node]] = defaultdict(list)
        self.children = {node: list(node.children) for node in body.walk()}
        for node, children in self.children.items():
            for place, child in enumerate(children):
                own = child.tag, child.get("type"), child.get("role"), place * (child.tag == "td")
                self.parents[child], self.structures[child] = (
                    node,
                    hash((self.structures[node], own)),
                )
        for node in self.children:
            self.alike[self.structures[node]].append(node)

    def label(self, node: Node) -> str:
        if node not in self._labels:
            self._labels[node] = label_of(node)
        return self._labels[node]

    def above(self, node: Node) -> list[Node]:
        """It and its ancestors, the nearest first."""
        return [node, *self.above(self.parents[node])] if node in self.parents else [node]

    def way(self, start: Node, end: Node) -> Way:
        ups, downs = self.above(start), []
        while end not in ups:
            like = [n for n in self.children[self.parents[end]] if _likeness(n) == _likeness(end)]
            downs.append((_likeness(end), like.index(end)))
            end = self.parents[end]
        return Way(ups.index(end), tuple(downs[::-1]))

    def follow(self, start: Node, way: Way) -> Node | None:
        node = self.above(start)[way.ups]
        for likeness, number in way.downs:
            like = [child for child in self.children[node] if _likeness(child) == likeness]
            if number >= len(like):
                return None
            node = like[number]
        return node


def label_of(node: Node) -> str:
    said = map(node.get, ("aria-label", "title", "placeholder", "name", "data-testid"))
    return next(filter(None, (node.words() * (node.tag != "select"), *said)), "")


def wording(label: str) -> str:
    return _DIGITS.sub("", label)


class Spot:
    """A control on a page. `blanks` numbers the places that words come from, over all spots."""

    def __init__(
        self, control: Node, layout: Layout, address: Address, blanks: dict[object, int]
    ) -> None:
        self.control, self.layout, self.address, self._blanks = control, layout, address, blanks
        self.structure, self.label = layout.structures[control], layout.label(control)
        self._blanking: dict[bool, tuple[re.Pattern[str], dict[str, str]]] = {}

    @cached_property
    def twins(self) -> list[Node]:
        """The controls of its structure and its label, with itself."""
        like = self.layout.alike[self.structure]
        return [node for node in like if wording(self.layout.label(node)) == wording(self.label)]

    @cached_property
    def row(self) -> Node | None:
        """The nearest element round it that has a sibling with such a control too."""
        others = [
            n for n in self.layout.alike[self.structure][:MOST_COMPARED] if n is not self.control
        ]
        twins = [node for node in self.twins[:MOST_COMPARED] if node is not self.control]
        above = self.layout.above(self.control)
        parted = [
            sum(
                ours is not theirs
                for ours, theirs in zip(above, self.layout.above(other), strict=False)
            )
            for other in twins or others
        ]
        item = next((node for node in above if node.tag in ("tr", "li")), None)
        if twins or (not item and len(others) > 1 and min(parted) > 1):
            return above[min(parted) - 1]
        return item

    @cached_property
    def row_variable(self) -> str:
        return f"row_{len(self.layout.above(self.row))}" if self.row else ""

    @property
    def row_ups(self) -> int | None:
        return self.layout.above(self.control).index(self.row) if self.row else None

    def with_row(self, ups: int | None) -> "Spot":
        """Itself, with its row that many parents up."""
        spot = Spot(self.control, self.layout, self.address, self._blanks)
        spot.row = None if ups is None else self.layout.above(self.control)[ups]
        return spot

    def holds(self, node: Node) -> bool:
        """Whether the node is of its row."""
        return self.row in self.layout.above(node)

    @cached_property
    def words(self) -> dict[int, str]:
        """What its row and its page call themselves, by the character that stands for each."""
        found: list[tuple[object, str]] = []
        nodes = list(self.row.walk()) if self.row else []
        for node in nodes:
            for name in _NAMING:
                pieces = (
                    re.split(r"[/?&=#]", node.get(name))
                    if name != "id"
                    else _DIGITS.findall(node.get(name))
                )
                found += [((self.layout.structures[node], name), p) for p in pieces]
        found += [(self.layout.structures[node], node.text) for node in nodes if not node.tag]
        found += [("address", part) for part in self.address.path.split("/")]
        found += [("heading", node.words()) for node in self.layout.body.find("h1")[:1]]
        counts, words = Counter[object](), {}
        for place, word in found:
            counts[place] += 1
            if 0 < len(word) <= LONGEST_WORD:
                number = self._blanks.setdefault((place, counts[place]), len(self._blanks))
                words[FIRST_BLANK + number % 0xFFFE] = word
        return words

    @cached_property
    def instance(self) -> object:
        """Equal for this control on each recorded page of its address."""
        like = self.twins
        return (
            self.address,
            self.structure,
            self.label,
            (self.row and self.row.words()) or like.index(self.control),
        )

    def blanked(self, text: str, by_row: bool = True) -> str:
        """With a blank for each of its page's words and, `by_row`, each of its row's."""
        if by_row not in self._blanking:
            words = (self if by_row else self.with_row(None)).words
            signs = {word: chr(sign) for sign, word in reversed(words.items())}
            choices = "|".join(map(re.escape, sorted(signs, key=len, reverse=True))) or "(?!)"
            whole = rf"(?<![^\W_])(?<!\d[.:,])(?:{choices})(?![^\W_])(?![.:,]\d)"
            self._blanking[by_row] = re.compile(whole), signs
        pattern, signs = self._blanking[by_row]
        return pattern.sub(lambda found: signs[found[0]], text)

    def filled(self, text: str) -> str:
        return text.translate(self.words)
