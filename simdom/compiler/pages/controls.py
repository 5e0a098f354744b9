"""What a layout reads of controls and switches, and which segment they fall in."""

from dataclasses import replace
from typing import TYPE_CHECKING

from simdom.compiler.language import expressions, phrases, source
from simdom.compiler.language.type_rules import TEXT
from simdom.compiler.pages.attributes import content
from simdom.compiler.pages.segments import Node, walk
from simdom.compiler.unit import Value
from simdom.engine.expressions.instructions import Op
from simdom.pack.trees import tree
from simdom.views.markup import live_attribute

if TYPE_CHECKING:
    from simdom.compiler.pages.layouts import Layout

ONE_LINE_END = r"text.replace('\r\n', '\n').replace('\r', '\n') if '\r' in text else text"


def is_gated(layout: "Layout", element: tree.Element) -> bool:
    special = element.tag == "dialog" or element.covers or element.index in layout.watched
    return special or "hidden" in element.switches


def shares_segment(layout: "Layout", node: Node | None, index: int) -> bool:
    """Whether the element with this index is, or will be, in the current segment."""
    if index < len(layout.nodes):
        return index < 0 or layout.nodes[index].segment is layout.segment
    for inside in walk(node.element.children if node else []):
        if isinstance(inside, tree.Branch | tree.Loop | tree.Recur | tree.Include):
            return False
        if isinstance(inside, tree.Element):
            if is_gated(layout, inside) or inside.tag in ("details", "iframe"):
                return False
            if inside.index == index:
                return True
    return False


def switch(layout: "Layout", code: tree.Code) -> Value:
    with layout.c.unit.reporting(code), layout.c.within(code):
        return expressions.as_bool(layout.c, source.expression(layout.c.unit, code))
    return layout.c.constant(False)


def live_value(layout: "Layout", element: tree.Element) -> Value:
    """What a control holds: its edit, or else its template's default."""
    c, name = layout.c, live_attribute(element)
    default = c.constant(name in element.attributes)
    with c.showing() as cells:
        if name in element.switches:
            default = switch(layout, element.switches[name])
        elif name in ("value", ""):
            pieces = element.attributes.get(name, []) if name else content(element)
            with c.unit.reporting(tree.Code("", f"pages/{element.file}", element.line)):
                default = phrases.text_of(c, pieces)
                if not name and default.word is None:
                    default = expressions.expand(c, ONE_LINE_END, text=default)
    result = c.copy(default)
    c.emit(Op.LIVE, result.register, layout.around.key.register, layout.base + element.index)
    return replace(result, cells=tuple(cells))


def mirrored(layout: "Layout", live: tree.Live) -> Value:
    """A control's text, for a name in another segment. Its edits then update the page."""
    c, element = layout.c, layout.elements[live.element]
    if element.tag == "select":
        return c.constant("")
    layout.mirrors.add(live.element)
    text = replace(live_value(layout, element), type=TEXT)
    if live.form == "masked":
        text = expressions.expand(c, "'\u2022' * len(text)", text=text)
    otherwise = phrases.text_of(c, live.otherwise)
    return expressions.expand(c, "text or otherwise", text=text, otherwise=otherwise)
