"""A view's URLs. Most are resolved here, so that a step writes only the origin and the holes."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from simdom.compiler.language import phrases
from simdom.compiler.language.conversions import to_text
from simdom.compiler.language.type_rules import INT, TEXT
from simdom.compiler.pages.attributes import hole_value
from simdom.compiler.pages.segments import Mark, Shown
from simdom.compiler.unit import Value
from simdom.dom.urls import resolved
from simdom.engine.browser.elements import Show
from simdom.engine.expressions.instructions import Op
from simdom.pack.trees import tree
from simdom.views.pieces import Url

if TYPE_CHECKING:
    from simdom.compiler.pages.marks import Binder

ANY_ORIGIN = "https://origin.invalid"
_HAS_HOST = re.compile("https?://[^/?#]+[/?#]")


def url_marks(binder: "Binder", url: Url) -> list[Mark]:
    """A URL is no evidence, so that an episode earns the same in every view."""
    c, node = binder.c, binder.node
    if not url.attribute or not node:
        return [Shown(Show.URL)]
    parts = node.element.attributes[url.attribute]

    def value_of(hole: tree.Hole) -> Value:
        with c.within(hole.code):
            return replace(hole_value(c, binder.segment.values, hole), cells=())

    def text_of(hole: tree.Hole) -> Value:
        return to_text(c, value_of(hole))

    def is_number(part: tree.Node) -> bool:
        return isinstance(part, tree.Hole) and value_of(part).type == INT

    def after_start(part: tree.Node) -> Mark:
        if not isinstance(part, tree.Hole):
            return str(part)
        if is_number(part):
            return binder.value(value_of(part), Show.TEXT)
        return binder.value(c.op(Op.ENCODE, TEXT, text_of(part)), Show.TEXT)

    def is_kept(origin: str) -> bool:
        """Whether resolving only puts `origin` before it. A hole is encoded, all but its dots."""
        samples = {
            "".join(p if isinstance(p, str) else "1" if is_number(p) else text for p in parts)
            for text in ("", ".", "..")
        }
        return all(resolved(ANY_ORIGIN, sample) == origin + sample for sample in samples)

    with c.unit.reporting(tree.Code("", f"pages/{node.element.file}", node.element.line)):
        if all(isinstance(part, str) for part in parts):
            spelt = "".join(map(str, parts))
            if not url.absolute:
                return [spelt]
            if (whole := resolved(ANY_ORIGIN, spelt)) == resolved("about:blank", spelt):
                return [whole]
        if parts and isinstance(start := parts[0], str) and url.absolute:
            if start.startswith("/") and is_kept(ANY_ORIGIN):
                return [*[Shown(Show.ORIGIN)] * url.with_origin, *map(after_start, parts)]
            if _HAS_HOST.match(start) and is_kept(""):
                return [*map(after_start, parts)]
        written = phrases.url_text(c, parts, text_of)
        shown = c.op(Op.ABSOLUTE, TEXT, written) if url.absolute else written
        return [binder.value(shown, Show.TEXT)]
    return []
