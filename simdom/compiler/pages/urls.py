"""A view's URLs. Most are resolved here, so that a step writes only the origin and the holes."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from simdom.compiler.assembly import Label
from simdom.compiler.language import expressions, phrases
from simdom.compiler.language.conversions import to_text
from simdom.compiler.language.type_rules import INT, TEXT
from simdom.compiler.pages.attributes import hole_value
from simdom.compiler.pages.segments import Conditional, Mark, Shown
from simdom.compiler.unit import Value
from simdom.dom.urls import resolved
from simdom.engine.browser.elements import Show
from simdom.engine.expressions.instructions import Op
from simdom.pack.trees import tree
from simdom.views.pieces import Url

if TYPE_CHECKING:
    from simdom.compiler.pages.marks import Binder

Around = Callable[[list[Mark]], list[Mark]]
SHORT_SEGMENTS = ("", ".", "..")  # which are not encoded, and may change the rest of a path
ANY_ORIGIN = "https://origin.invalid"
_HAS_HOST = re.compile("https?://[^/?#]+[/?#]")


def url_marks(binder: "Binder", url: Url, around: Around = list) -> list[Mark]:
    """`around` encloses each of its forms, since a choice inside quotes is slow to draw."""
    if not url.attribute or not binder.node:
        return around([Shown(Show.URL)])
    element = binder.node.element
    with binder.c.unit.reporting(tree.Code("", f"pages/{element.file}", element.line)):
        return _Attribute(binder, url, element.attributes[url.attribute]).marks(around)
    return []


class _Attribute:
    def __init__(self, binder: "Binder", url: Url, parts: list[tree.Node]) -> None:
        self.binder, self.c, self.url, self.parts = binder, binder.c, url, parts
        self.values = {id(p): self.value_of(p) for p in parts if isinstance(p, tree.Hole)}
        self.texts = {n: to_text(self.c, v) for n, v in self.values.items() if v.type != INT}

    def value_of(self, hole: tree.Hole) -> Value:
        """A URL is no evidence, so that an episode earns the same in every view."""
        with self.c.within(hole.code):
            return replace(hole_value(self.c, self.binder.segment.values, hole), cells=())

    def sample(self, text: str) -> str:
        """With this in each hole that is not a number."""
        return "".join(
            part if isinstance(part, str) else text if id(part) in self.texts else "1"
            for part in self.parts
        )

    def marks(self, around: Around) -> list[Mark]:
        sample, start = self.sample("text"), self.parts[0] if self.parts else None
        whole = resolved(ANY_ORIGIN, sample) if self.url.absolute else sample
        if not self.values and (not self.url.absolute or whole == resolved("about:blank", sample)):
            return around([whole])
        origin = ANY_ORIGIN if sample.startswith("/") else ""
        is_rooted = isinstance(start, str) and (origin or _HAS_HOST.match(start))
        if not (self.url.absolute and is_rooted and whole == origin + sample):
            return around([self.binder.value(self.worked_out(), Show.TEXT)])
        usual: list[Mark] = [Shown(Show.ORIGIN)] if origin and self.url.with_origin else []
        usual += map(self.encoded, self.parts)
        if all(resolved(ANY_ORIGIN, s) == origin + s for s in map(self.sample, SHORT_SEGMENTS)):
            return around(usual)
        slot = self.binder.segment.slot(self.worked_out_if_short().register)
        return [
            Conditional(Show.IF, slot, True, around([Shown(Show.TEXT, slot)])),
            Conditional(Show.IF, slot, False, around(usual)),
        ]

    def encoded(self, part: tree.Node) -> Mark:
        if id(part) in self.texts:
            return Shown(Show.ENCODED, self.binder.segment.slot(self.texts[id(part)].register))
        return (
            part if isinstance(part, str) else self.binder.value(self.values[id(part)], Show.TEXT)
        )

    def worked_out(self) -> Value:
        def text_of(hole: tree.Hole) -> Value:
            return self.texts.get(id(hole)) or to_text(self.c, self.values[id(hole)])

        written = phrases.url_text(self.c, self.parts, text_of)
        return self.c.op(Op.ABSOLUTE, TEXT, written) if self.url.absolute else written

    def worked_out_if_short(self) -> Value:
        """Empty, unless a hole's text could be one of SHORT_SEGMENTS."""
        c = self.c

        def all_long(otherwise: Label) -> Value:
            for text in self.texts.values():
                length = c.op(Op.LENGTH, INT, text)
                c.emit(Op.JUMP_LESS, length.register, c.word(len("..") + 1).register, otherwise)
            return c.constant("")

        return expressions.either(c, [all_long, lambda _: self.worked_out()])
