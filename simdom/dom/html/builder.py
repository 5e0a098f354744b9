"""An html5lib tree builder that keeps line numbers, odd names and control characters."""

from __future__ import annotations

from typing import Any, Literal

from html5lib.constants import namespaces
from html5lib.treebuilders import base

from simdom.dom.html.limits import MOST_ELEMENTS, MOST_OPEN, Excess
from simdom.dom.html.nodes import Comment, Element, Node, Text

MAX_DEPTH = 512  # Chromium's parser makes siblings of whatever is deeper
_NAMESPACES: dict[str, Literal["html", "svg", "math"]] = {
    namespaces["html"]: "html",
    namespaces["svg"]: "svg",
    namespaces["mathml"]: "math",
}


class Draft:
    """A node while html5lib may still move it. The method names are html5lib's."""

    def __init__(self, name: str = "", namespace: str | None = None, line: int = 0) -> None:
        self.name = name
        self.namespace = namespace
        self.nameTuple = (namespace, name)
        self.line = line
        self.attributes: dict[Any, str] = {}
        self.parent: Draft | None = None
        self.childNodes: list[Draft] = []
        self.text: list[str] = []
        self.finished: Element | None = None

    def appendChild(self, node: Draft) -> None:
        self.childNodes.append(node)
        node.parent = self

    def insertBefore(self, node: Draft, reference: Draft) -> None:
        self.childNodes.insert(self.childNodes.index(reference), node)
        node.parent = self

    def removeChild(self, node: Draft) -> None:
        self.childNodes.remove(node)
        node.parent = None

    def insertText(self, data: str, reference: Draft | None = None) -> None:
        place = self.childNodes.index(reference) if reference else len(self.childNodes)
        if not place or self.childNodes[place - 1].name != "#text":
            self.childNodes.insert(place, Draft("#text", line=self.line))
            place += 1
        self.childNodes[place - 1].text.append(data)

    def reparentChildren(self, parent: Draft) -> None:
        for child in self.childNodes:
            parent.appendChild(child)
        self.childNodes = []

    def cloneNode(self) -> Draft:
        clone = Draft(self.name, self.namespace, self.line)
        clone.attributes = dict(self.attributes)
        return clone

    def hasContent(self) -> bool:
        return bool(self.childNodes)


class Builder(base.TreeBuilder):
    """A comment token whose data is an Element puts that element in the comment's place."""

    documentClass = fragmentClass = Draft
    line = 1
    doctype = ""
    made = 0

    def elementClass(self, name: str, namespace: str | None) -> Draft:
        self.made += 1
        if self.made > MOST_ELEMENTS:
            raise Excess(f"the page has more than {MOST_ELEMENTS:,} elements")
        if len(self.openElements) > MOST_OPEN:
            raise Excess(f"the page's elements are nested more than {MOST_OPEN:,} deep")
        return Draft(name, namespace, self.line)

    def commentClass(self, data: str | Element) -> Draft:
        draft = Draft("#comment")
        draft.finished = data if isinstance(data, Element) else None
        return draft

    def insertText(self, data: str, parent: Draft | None = None) -> None:
        super().insertText(data, parent)
        siblings = (parent or self.openElements[-1]).childNodes
        if siblings and len(siblings[-1].text) == 1:
            siblings[-1].line = self.line

    def reconstructActiveFormattingElements(self) -> None:
        """html5lib would reopen an unclosed `font` or `b` inside a textarea's text."""
        if self.openElements[-1].name != "textarea":
            super().reconstructActiveFormattingElements()

    def insertDoctype(self, token: dict[str, Any]) -> None:
        public, system = token["publicId"], token["systemId"]
        parts = ["<!DOCTYPE", token["name"] or ""]
        if public is not None:
            parts.append(f'PUBLIC "{public}"')
        if system is not None:
            parts.append(f'"{system}"' if public is not None else f'SYSTEM "{system}"')
        self.doctype = " ".join(parts) + ">"


def finish(parent: Draft) -> list[Node]:
    """The children of a draft as DOM nodes."""
    top: list[Node] = []
    stack = [(draft, top, 0) for draft in reversed(parent.childNodes)]
    while stack:
        draft, siblings, depth = stack.pop()
        if draft.finished:
            siblings.append(draft.finished)
        elif draft.name == "#text":
            siblings.append(Text("".join(draft.text), draft.line))
        elif draft.namespace is None:
            siblings.append(Comment())
        else:
            element = Element(draft.name, namespace=_NAMESPACES[draft.namespace], line=draft.line)
            for name, value in draft.attributes.items():
                plain = name if isinstance(name, str) else ":".join(filter(None, name[:2]))
                element.attributes[plain] = value
            siblings.append(element)
            for child in reversed(draft.childNodes):
                inside = depth < MAX_DEPTH or child.name == "#text"
                stack.append((child, element.children if inside else siblings, depth + 1))
    return top
