"""A page's `axtree`, read back for its elements' names and for the passages around its texts."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

LONGEST_PASSAGE, SHORT_TEXT = 140, 40  # characters
WORD = re.compile(r"[^\W_\u3040-\u9fff]+|[\u3040-\u9fff]")

_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_LINE = re.compile(
    rf"(\t*)(?:\[(\w+)\] )?(\S*) ?({_STRING})?(?: value=({_STRING}|[^,]*))?(.*)", re.ASCII
)
_SENTENCE = re.compile(r"(?<=[.!?;])\s+|(?<=[。！？；])|\n+")
_ITEMS = ("row", "listitem", "article", "paragraph", "alert", "status")
_GROUPS = ("table", "form", "group", "region", "dialog", "alertdialog", "article", "list", "row")
_SILENT = ("ListMarker", "LineBreak", "option")


def key(text: str) -> str:
    """A text's words, so that `key(part) in key(whole)` ignores case, spacing and punctuation."""
    return " ".join(["", *WORD.findall(text.casefold()), ""])


def clipped(text: str, longest: int = LONGEST_PASSAGE) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + "…"


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE.split(text) if sentence.strip()]


def _unquoted(text: str | None) -> str:
    if not text or text[0] not in "'\"":
        return text or ""
    return ast.literal_eval(text) if "\\" in text else text[1:-1]


class Node(NamedTuple):
    depth: int
    id: str
    role: str
    name: str
    value: str
    states: str


class Page:
    """A node is known by the number of its line."""

    def __init__(self, tree: str) -> None:
        self.tree = tree

    @cached_property
    def nodes(self) -> list[Node]:
        found = []
        for line in self.tree.split("\n"):
            tabs, id, role, name, value, states = _LINE.match(line).groups()  # type: ignore[union-attr]
            found.append(Node(len(tabs), id or "", role, _unquoted(name), _unquoted(value), states))
        return found

    @cached_property
    def title(self) -> str:
        """Its own heading, or else the document's title."""
        root, *nodes = self.nodes
        headings = [
            node.name for node in nodes if node.role == "heading" and key(node.name).strip()
        ]
        own = [name for name in headings if key(name) in key(root.name)]
        return clipped(max(own, key=len, default=root.name), 2 * SHORT_TEXT)

    def line_of(self, id: str) -> int | None:
        return next((n for n, node in enumerate(self.nodes) if node.id == id), None)

    def with_role(self, *roles: str) -> list[int]:
        return [n for n, node in enumerate(self.nodes) if node.role in roles]

    def ancestors(self, line: int) -> Iterator[int]:
        depth = self.nodes[line].depth
        for above in range(line - 1, 0, -1):
            if self.nodes[above].depth < depth:
                depth = self.nodes[above].depth
                yield above

    def leaves(self, line: int) -> list[str]:
        """The texts at and under a node, without those that only repeat a name."""
        found, named = list[str](), None
        for node in self.nodes[line:]:
            if node is not self.nodes[line] and node.depth <= self.nodes[line].depth:
                break
            if named is None or node.depth <= named:
                is_text = node.name.strip() and node.role not in _GROUPS
                named = node.depth if is_text else None
                if is_text and node.role not in _SILENT and node.name.strip() not in found[-1:]:
                    found.append(f"{node.name} {node.value}".strip())
        return found

    def text(self, line: int) -> str:
        return (" | " if self.nodes[line].role == "row" else " ").join(self.leaves(line))

    def item_around(self, line: int) -> int | None:
        """The row, list item or paragraph that holds a node."""
        return next((n for n in self.ancestors(line) if self.nodes[n].role in _ITEMS), None)

    def label(self, line: int) -> str:
        """The nearest other text before a node."""
        own, before = key(self.text(line)), (node.name for node in reversed(self.nodes[1:line]))
        others = (name for name in before if not own.strip() or own not in key(name))
        return next((name.strip() for name in others if key(name).strip()), "")

    def passage(self, line: int) -> str:
        """A node's text with what says what it is: its row or paragraph, or else its label."""
        own, item = self.text(line), self.item_around(line)
        whole = own if item is None else self.text(item)
        if own != whole and len(whole) <= LONGEST_PASSAGE:
            return whole
        label = self.label(line)
        is_labelled = label.endswith((":", "：")) or any(map(str.isdigit, own[:2] + own[-1:]))
        is_labelled |= any(
            self.nodes[n].role == "definition" for n in (line, *self.ancestors(line))
        )
        if len(own) > SHORT_TEXT or len(label) > SHORT_TEXT or not is_labelled:
            return own
        first = self.leaves(item)[:1] if item is not None else []
        labels = [text for text in dict.fromkeys([*first, label]) if text and text != own]
        return " ".join([*(clipped(text, SHORT_TEXT) for text in labels), own])
