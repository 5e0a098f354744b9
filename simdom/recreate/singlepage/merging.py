"""Merging the trees of all scenes into one, in which each scene is a choice of parts."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from simdom.recreate.evidence.likeness import overlap
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.singlepage.mentions import Mentions
from simdom.recreate.singlepage.model import COVERED, ITEM, LOOP, Part, Place, Scene, View
from simdom.recreate.singlepage.tables import Row

ALIKE = 0.6  # the share of their words that makes two elements one, wherever they were seen
MOST_LOOKS = 8
_DIGITS = re.compile(r"\d+")
_FIXED = ("role", "type", "aria-disabled", "aria-haspopup", "hidden")
_PLAIN = (*[None] * len(_FIXED), False, False)
_PRESSED = ("button", "a", "link", "menuitem", "tab", "option")


@dataclass(eq=False)
class _Looks:
    """What a part has looked like. `known` has its children's parts for each content."""

    sort: object
    classes: set[str] = field(default_factory=set)
    words: list[frozenset[str]] = field(default_factory=list)
    known: dict[int, list[Part]] = field(default_factory=dict)


class Merger:
    """Gives each scene its `parts` and `rows`, and each part what it was `seen` as."""

    def __init__(self, scenes: list[Scene], mentions: Mentions) -> None:
        self._mentions = mentions
        self.root = Part("body")
        self._looks = {self.root: _Looks(None)}
        self._contents: dict[Node, tuple[int, frozenset[str]]] = {}
        self._blanked: dict[str, str] = {}
        at_rest: dict[Place, set[Part]] = defaultdict(set)
        standing: dict[Scene, set[Part]] = {}
        for scene in scenes:
            self._scene, self._covered = scene, list[Part]()
            self._content(scene.tree.body)
            last = standing[scene.previous] if scene.previous else set()
            self._familiar = at_rest[scene.place] if scene.is_arrival else last
            self._merge(scene.tree.body, self.root, ())
            behind = {each for part in self._covered for each in part.walk() if each in last}
            standing[scene] = set(scene.parts.values()) | behind
            if scene.is_arrival:
                at_rest[scene.place] |= standing[scene]

    def _blank(self, text: str) -> str:
        """With a field's name for each cell that it shows, and without numbers."""
        if text not in self._blanked:
            said = text.lower()
            for each in self._mentions.in_text(text):
                said = said.replace(each.value, f"\0{each.field}") if each.names_row else said
            self._blanked[text] = _DIGITS.sub("", said)
        return self._blanked[text]

    def _sort(self, node: Node) -> object:
        if not (given := node.attributes):
            return node.tag, self._scene.tree.tables.get(node), _PLAIN
        return (
            node.tag,
            None,
            (*map(given.get, _FIXED), "href" in given, bool(given.get("aria-label"))),
        )

    def _content(self, node: Node) -> tuple[int, frozenset[str]]:
        """A digest of it, and its words."""
        if node not in self._contents:
            inner = [self._content(child) for child in node.children]
            said = (node.text, *map(node.get, ("aria-label", "placeholder", "name")))
            own = frozenset(filter(None, map(self._blank, said)))
            if node.tag == LOOP:
                inner, own = [], frozenset([f"\0{id(self._scene.tree.tables[node])}"])
            digest = hash(
                (self._sort(node), own, COVERED in node.attributes, *(d for d, _ in inner))
            )
            self._contents[node] = digest, own.union(*(words for _, words in inner))
        return self._contents[node]

    def _merge(self, node: Node, part: Part, rows: tuple[Row, ...]) -> None:
        scene, looks, (digest, words) = self._scene, self._looks[part], self._contents[node]
        scene.parts[node], scene.rows[node] = part, rows
        part.seen[View(scene, rows)] = node
        if COVERED in node.attributes:
            looks.classes.add(_first_class(node))
            self._covered.append(part)
            return
        if digest not in looks.known:
            looks.classes.add(_first_class(node))
            looks.words = [*looks.words[1 - MOST_LOOKS :], words]
            looks.known[digest] = [] if node.tag == LOOP else self._matched(node.children, part)
        if node.tag == LOOP:
            part.children = part.children or [self._new(Node(ITEM), part)]
            for item in node.children:
                self._merge(item, part.children[0], (*rows, scene.tree.rows[item]))
        for child, own in zip(node.children, looks.known[digest], strict=False):
            self._merge(child, own, rows)

    def _new(self, node: Node, parent: Part) -> Part:
        part = Part(node.tag, parent, self._scene.tree.tables.get(node) or parent.table)
        self._looks[part] = _Looks(self._sort(node))
        return part

    def _fit(self, node: Node, part: Part) -> float:
        """Above 0 if the node may be taken for the part."""
        looks, (digest, words) = self._looks[part], self._contents[node]
        is_familiar = part in self._familiar or part.is_in_row
        has_class = _first_class(node) in looks.classes
        if COVERED in node.attributes:
            return (has_class + is_familiar) * (1 + len(max(looks.words, key=len, default=())) / 99)
        if digest in looks.known:
            return 3 + is_familiar
        likeness = max((overlap(words, each) for each in looks.words), default=0)
        is_bare = not words and not any(looks.words)
        is_pressed = node.tag in _PRESSED or node.get("role") in _PRESSED
        is_choice = node.get("role") == "combobox" or node.get("aria-haspopup") == "listbox"
        is_data = part.is_in_row and (node.tag != "button" or bool(likeness))
        if likeness >= ALIKE or is_bare or not node.tag or node.tag == LOOP or not looks.words:
            return 1 + likeness + is_familiar / 2
        if is_pressed and not (is_choice or is_data):
            return 0
        if is_familiar and (has_class or likeness):
            return 0.5 + likeness + has_class / 4
        return likeness * (has_class and self._scene.is_arrival)

    def _matched(self, nodes: list[Node], parent: Part) -> list[Part]:
        """The best parts for these siblings, in order. Those that have none get new ones."""
        parts, places = parent.children, defaultdict[object, list[int]](list)
        for number, part in enumerate(parts):
            places[self._looks[part].sort].append(number)
        Chain = tuple[float, tuple[tuple[int, int], ...]]
        best: list[Chain] = [(0, ())] * (len(parts) + 1)  # using only so many of the parts
        for number, node in enumerate(nodes):
            fits = {at: self._fit(node, parts[at]) for at in places.get(self._sort(node), ())}
            following = best[:1]
            for at in range(len(parts)):
                chain = max(following[-1], best[at + 1], key=lambda each: each[0])
                if (fit := fits.get(at, 0)) and best[at][0] + fit > chain[0]:
                    chain = best[at][0] + fit, (*best[at][1], (number, at))
                following.append(chain)
            best = following
        found = {number: parts[at] for number, at in best[-1][1]}
        at = len(parts)
        for number in reversed(range(len(nodes))):
            if number in found:
                at = parts.index(found[number])
            else:
                parts.insert(at, found.setdefault(number, self._new(nodes[number], parent)))
        return [found[number] for number in range(len(nodes))]


def _first_class(node: Node) -> str:
    return _DIGITS.sub("", "".join(node.get("class").split()[:1]))
