"""A DOM and its outline, written out as the nodes of a Page."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from simdom.dom.accessibility.focus import details_of, is_disabled, is_focusable
from simdom.dom.accessibility.shadow import DateLimit
from simdom.dom.accessibility.values import Value
from simdom.dom.html import nodes as dom
from simdom.dom.html.document import Document
from simdom.dom.ids import id_kind
from simdom.dom.lines import AxLine
from simdom.dom.marks import has_marks
from simdom.dom.outline import Entry, outline
from simdom.pack.pages.attributes import date_limit_hole
from simdom.pack.pages.expansion import Origin
from simdom.pack.trees import tree


class Conversion:
    def __init__(self, document: Document, file: str, origins: dict[dom.Element, Origin]) -> None:
        self._document = document
        self._file = file
        self._origins = origins
        self._outline = outline(document)
        self._lines: dict[tuple[object, bool], list[tree.Line]] = defaultdict(list)
        for order, line in enumerate(self._outline.lines, 1):
            self._lines[line.host, line.closing].append(self._line(line, order))

    def page(self, top: list[dom.Node], doctype: str) -> tree.Page:
        name, focused = (
            self._name(self._outline.title),
            [tree.Property("focused", when={"outside": False})],
        )
        title = tree.Line(0, 0, "RootWebArea", name, properties=focused)
        return tree.Page(self._file, self._nest(top, 1), title, doctype)

    def _nest(self, items: Iterable[object], depth: int | None) -> list[tree.Node]:
        """Fold what stands between boundaries into blocks. `depth` is None inside a name."""
        stack: list[list[tree.Node]] = [[]]
        blocks: list[Any] = []
        for item in items:
            if isinstance(item, dom.Comment):
                continue
            if not isinstance(item, dom.Boundary):
                stack[-1].append(self._leaf(item, depth or 0))
            elif depth is None and isinstance(
                item.block.meaning, tree.Include | tree.Slot | tree.Recur
            ):
                continue
            elif item.edge == "open":
                blocks.append(_fresh(item.block.meaning, depth or 0))
                stack.append(getattr(blocks[-1], "children", []))
            elif item.edge == "otherwise":
                stack[-1] = blocks[-1].otherwise
            else:
                stack.pop()
                block = blocks.pop()
                if depth is not None or block.children or getattr(block, "otherwise", None):
                    stack[-1].append(block)
        return stack[0]

    def _leaf(self, item: object, depth: int) -> tree.Node:
        if isinstance(item, dom.Element):
            return self._element(item, depth)
        if isinstance(item, dom.Text):
            return tree.Text(self._pieces(item.data), self._lines.get((item, False), []))
        if isinstance(item, Value):
            form: Any = item.form
            return tree.Live(item.control.index, form, otherwise=self._name(item.otherwise))
        if isinstance(item, DateLimit):
            return date_limit_hole(item, self._document.marks)
        assert isinstance(item, str | tree.Hole)
        return item

    def _pieces(self, text: str) -> list[tree.Node]:
        if not has_marks(text):
            return [text] if text else []
        return self._nest(self._document.marks.split(text), None)

    def _name(self, text: str) -> list[tree.Node]:
        return self._pieces(text.strip())

    def _line(self, line: AxLine, order: int) -> tree.Line:
        properties = [
            tree.Property(
                s.name,
                None if s.value is None else self._pieces(s.value),
                s.quoted,
                dict(s.when),
                None if s.needs is None else self._pieces(s.needs),
            )
            for s in line.states
        ]
        return tree.Line(
            order,
            line.depth,
            line.role,
            self._name(line.name),
            numbered=line.numbered,
            properties=properties,
            when=dict(line.when),
            unless_in=None if line.unless_in is None else self._name(line.unless_in),
            verbatim=line.verbatim,
            each_line=line.each_line,
            part=line.part,
            flow=line.flow,
            echo=self._pieces(line.echo),
            spelled=line.spelled,
        )

    def _element(self, element: dom.Element, depth: int) -> tree.Element:
        origin = self._origins.get(element) or Origin(self._file, element.line)
        entry = self._outline.entries.get(element) or Entry(depth=depth)
        rendered = element.boxed and element.style.visible
        target, form = self._target(element), self._document.form(element)
        return tree.Element(
            element.index,
            element.tag,
            origin.file,
            origin.line,
            attributes={name: self._pieces(value) for name, value in element.attributes.items()},
            switches=dict(element.switches),
            children=self._nest(element.children, entry.depth),
            lines=self._lines.get((element, False), []),
            closing=self._lines.get((element, True), []),
            id_kind=id_kind(element.tag),
            role=entry.role,
            name=self._name(entry.name),
            depth=entry.depth,
            rendered=rendered,
            focusable=rendered and is_focusable(element),
            disabled=is_disabled(element),
            modal=element.modal,
            covers=origin.covers,
            shows=origin.shows,
            plain=origin.plain,
            target=target.index if target else None,
            form=form.index if form else None,
        )

    def _target(self, element: dom.Element) -> dom.Element | None:
        if element.is_html("label"):
            return self._document.control(element)
        if element.is_html("button") and element.get("commandfor"):
            found = self._document.by_id(element.get("commandfor"), element)
            return found if found and found.is_html("dialog") else None
        return details_of(element)


def _fresh(block: Any, depth: int) -> Any:
    """An empty copy, since one block may appear in the page and in several names."""
    if isinstance(block, tree.Recur):
        return replace(block, depth=depth)
    if isinstance(block, tree.Include):
        return replace(block, children=[], depth=depth)
    if isinstance(block, tree.Branch | tree.Loop):
        return replace(block, children=[], otherwise=[])
    return replace(block, children=[])
