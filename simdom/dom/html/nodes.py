"""The DOM: elements, text, and the boundaries of content that a template repeats or leaves out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from simdom.dom.css.style import Style
from simdom.dom.marks import Marks

_INPUT_TYPES = frozenset(
    "button checkbox color date datetime-local email file hidden image month number password radio "
    "range reset search submit tel text time url week".split()
)

Edge = Literal["open", "otherwise", "close"]


@dataclass(eq=False)
class Block:
    """A run of siblings. `meaning` belongs to whoever made it."""

    kind: Literal["branch", "loop", "plain"]
    meaning: Any = None


# The blocks around a node, outermost first, each with whether the node is in its `otherwise`.
Scope = tuple[tuple[Block, bool], ...]


@dataclass(eq=False)
class Boundary:
    """Stands where a browser would find a comment."""

    block: Block
    edge: Edge


class Comment:
    pass


@dataclass(eq=False)
class Text:
    data: str
    line: int = 0
    shown: str | None = None  # as laid out; None where it has no box


@dataclass(eq=False, repr=False)
class Element:
    """An element, or generated content, whose tag is `::before`, `::after` or `::marker`."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Node] = field(default_factory=list)
    namespace: Literal["html", "svg", "math"] = "html"
    line: int = 0
    content: list[Node] = field(default_factory=list)  # a template's, which is not in the page
    switches: dict[str, Any] = field(default_factory=dict)  # attributes that come and go
    guard: Block | None = None  # it shows in this block's `otherwise`: a `hidden` switch
    modal: bool = False

    parent: Element | None = None
    index: int = -1
    scope: Scope = ()
    style: Style = field(default_factory=Style)
    boxed: bool = False  # neither it nor an ancestor has `display: none`
    before: list[Element] = field(default_factory=list)
    after: list[Element] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<{self.tag}> at line {self.line}"

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    def token(self, name: str) -> str:
        """An attribute whose value is a keyword."""
        return self.attributes.get(name, "").strip().lower()

    def has(self, name: str) -> bool:
        """Whether the attribute is ever present."""
        return name in self.attributes or name in self.switches

    def is_html(self, *tags: str) -> bool:
        return self.tag in tags and self.namespace == "html"

    @property
    def input_type(self) -> str:
        """Empty for anything but an input."""
        if not self.is_html("input"):
            return ""
        kind = self.get("type").lower()
        return kind if kind in _INPUT_TYPES else "text"

    def elements(self, *tags: str) -> list[Element]:
        """Child elements: all, or those with one of `tags`."""
        return [
            child
            for child in self.children
            if isinstance(child, Element) and (not tags or child.tag in tags)
        ]

    def descendants(self) -> Iterator[Element]:
        stack = self.elements()[::-1]
        while stack:
            element = stack.pop()
            yield element
            stack += element.elements()[::-1]

    def ancestors(self) -> Iterator[Element]:
        element = self.parent
        while element:
            yield element
            element = element.parent

    def closest(self, *tags: str) -> Element | None:
        return next((above for above in self.ancestors() if above.is_html(*tags)), None)

    def with_generated(self) -> list[Node]:
        return [*self.before, *self.children, *self.after]


Node = Element | Text | Comment | Boundary


def edge_mark(marks: Marks, block: Block, edge: Edge) -> str:
    return "" if block.meaning is None else marks.edge(Boundary(block, edge))


def text_content(element: Element, marks: Marks) -> str:
    """All the text inside an element, less that of scripts and styles."""
    parts = []
    for child in element.children:
        if isinstance(child, Text):
            parts.append(child.data)
        elif isinstance(child, Boundary):
            parts.append(edge_mark(marks, child.block, child.edge))
        elif isinstance(child, Element) and child.tag not in ("script", "style"):
            parts.append(text_content(child, marks))
    return "".join(parts)
