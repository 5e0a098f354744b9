"""A DOM and its outline, written out as the nodes of a Page."""

from collections import defaultdict

from simdom.dom.accessibility.focus import details_of, is_disabled, is_focusable
from simdom.dom.html import nodes as dom
from simdom.dom.html.document import Document
from simdom.dom.ids import id_kind
from simdom.dom.lines import AxLine
from simdom.dom.outline import Entry, outline
from simdom.pack.pages.expansion import Origin
from simdom.pack.pages.nesting import Nesting
from simdom.pack.trees import tree


class Conversion(Nesting):
    def __init__(self, document: Document, file: str, origins: dict[dom.Element, Origin]) -> None:
        super().__init__(document.marks)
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
        return tree.Page(self._file, self._nest(top, 1), title, doctype, self._document.live)

    def _leaf(self, item: object, depth: int) -> tree.Node:
        if isinstance(item, dom.Element):
            return self._element(item, depth)
        if isinstance(item, dom.Text):
            return tree.Text(self.pieces(item.data), self._lines.get((item, False), []))
        return super()._leaf(item, depth)

    def _line(self, line: AxLine, order: int) -> tree.Line:
        properties = [
            tree.Property(
                s.name,
                None if s.value is None else self.pieces(s.value),
                s.quoted,
                dict(s.when),
                None if s.needs is None else self.pieces(s.needs),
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
            echo=self.pieces(line.echo),
            spelled=line.spelled,
            before=line.name[: len(line.name) - len(line.name.lstrip())],
            after=line.name.lstrip()[len(line.name.strip()) :],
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
            attributes={name: self.pieces(value) for name, value in element.attributes.items()},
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
            has_comment=not self._document.live and dom.Comment in map(type, element.children),
            open_before=entry.open_sides[0],
            open_after=entry.open_sides[1],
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
