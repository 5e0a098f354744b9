"""The tree that recorded pages and templates share, and its spelling as template source."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape

from simdom.views.markup import VOID

_OWN_LINE = frozenset(
    """address article aside blockquote dd details dialog div dl dt fieldset figure footer form h1
    h2 h3 h4 h5 h6 header hr li main nav ol optgroup option p pre section select table tbody td
    template tfoot th thead tr ul slot""".split()
)
_OPENS_HOLE = re.compile(r"\{(?=\{|$)")
_SPECIAL = re.compile(r'[<>&"{\r]')
_DEEPEST_INDENT = 24


class Source(str):
    """Template source, which is written as it is. Every other string is written as text."""


class Node:
    """An element, or text where `tag` is empty.

    White space that collapses is not text: `spaced` says that some stands before the node, and
    `padded` that some stands before its end tag.
    """

    __slots__ = ("attributes", "children", "padded", "spaced", "tag", "text")

    def __init__(
        self,
        tag: str,
        attributes: dict[str, str] | None = None,
        children: list[Node] | None = None,
        text: str = "",
        spaced: bool = False,
        padded: bool = False,
    ) -> None:
        self.tag, self.text, self.spaced, self.padded = tag, text, spaced, padded
        self.attributes = attributes or {}
        self.children = children or []

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    def holding(self, children: list[Node]) -> Node:
        """A copy with other children."""
        return Node(self.tag, dict(self.attributes), children, self.text, self.spaced, self.padded)

    def walk(self) -> Iterator[Node]:
        """It and all inside it, in document order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            if node.children:
                pending += node.children[::-1]

    def find(self, *tags: str) -> list[Node]:
        return [node for node in self.walk() if node.tag in tags]

    def words(self) -> str:
        """Its text, with a space between the pieces."""
        return " ".join(node.text for node in self.walk() if node.text)


def directed(name: str, code: str, nodes: list[Node]) -> Node:
    """The nodes under a directive: on the element itself, where there is only one."""
    [first, *rest] = nodes or [Node("")]
    if first.tag and not rest and not any(key.startswith("s-") for key in first.attributes):
        node = first.holding(first.children)
        node.attributes = {name: code} | first.attributes
        return node
    return Node("template", {name: code}, nodes)


def as_text(text: str, quoted: bool = False) -> str:
    """Source for text that can open no tag and no hole."""
    if isinstance(text, Source) or not _SPECIAL.search(text):
        return text
    text = escape(text, quote=False).replace("\r", "&#13;")
    return _OPENS_HOLE.sub("&#123;", text.replace('"', "&quot;") if quoted else text)


def quoted(value: str) -> str:
    """A literal that can end no hole, attribute or tag."""
    escaped = re.sub(r"""[{}<>&"'\\\x00-\x1f]""", lambda found: f"\\x{ord(found[0]):02x}", value)
    return f'"{escaped}"'


def start_tag(node: Node) -> str:
    parts = ["<", node.tag]
    for name, value in node.attributes.items():
        if not value:
            parts += (" ", name)
        elif name.startswith("s-") and "'" not in value and '"' in value:
            parts += (" ", name, "='", as_text(value).replace("&gt;", ">"), "'")
        else:
            parts += (" ", name, '="', as_text(value, quoted=True), '"')
    return "".join(parts) + ">"


def spell(nodes: list[Node], depth: int = 0) -> str:
    parts: list[str] = []
    _spell(nodes, depth, parts)
    return "".join(parts)


def _gap(on_own_line: bool, depth: int) -> str:
    return "\n" + " " * min(depth, _DEEPEST_INDENT) if on_own_line else " "


def _spell(nodes: list[Node], depth: int, parts: list[str]) -> None:
    before = None
    for node in nodes:
        tag = node.tag
        if node.spaced:
            parts.append(_gap(tag in _OWN_LINE or before in _OWN_LINE, depth))
        if not tag:
            parts += ("<!---->" if before == "" else "", as_text(node.text))
        else:
            parts.append(start_tag(node) if node.attributes else f"<{tag}>")
            if tag in ("pre", "textarea") and node.children and node.children[0].text[:1] == "\n":
                parts.append("\n")  # a parser drops the first
            _spell(node.children, depth + 1, parts)
            if node.padded:
                parts.append(_gap(any(n.tag in _OWN_LINE for n in node.children[-2:]), depth))
            if tag not in VOID:
                parts.append(f"</{tag}>")
        before = tag
