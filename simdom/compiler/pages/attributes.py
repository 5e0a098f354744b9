"""An element's attributes, as text or as small programs that read its instance's slots.

Most are needed only when the element is used, so whatever can wait until then does.
"""

import ast

from simdom.compiler.assembly import Label
from simdom.compiler.language import expressions, phrases, source
from simdom.compiler.language.coder import Coder
from simdom.compiler.language.conversions import join, to_text
from simdom.compiler.pages.behaviour import word
from simdom.compiler.pages.segments import Node
from simdom.compiler.unit import Value
from simdom.engine.browser.elements import Attribute, ElementKind
from simdom.engine.expressions.instructions import Op, Register
from simdom.engine.state.values import EMPTY_TEXT, NONE
from simdom.pack.trees import tree
from simdom.views.markup import URL_ATTRIBUTES, input_type

NAMES = [attribute.name.lower() for attribute in Attribute]
UNCHANGING = {"url", "path", "host", "today", "url_with", "str", "min", "max", "len"}
KEYWORD_TARGETS = ("_self", "_parent", "_top")  # in any letter case
URL_NAMES = {ElementKind.LINK: "href", ElementKind.FORM: "action", ElementKind.SUBMIT: "formaction"}


def can_wait(c: Coder, hole: tree.Hole) -> bool:
    """Whether it reads nothing that could change while the page stands."""
    node = source.expression(c.unit, hole.code)
    return (
        all(
            part.attr == "id"
            if isinstance(part, ast.Attribute)
            else not isinstance(part, ast.Subscript)
            for part in ast.walk(node)
        )
        and source.names_in(node) <= c.names.keys() | UNCHANGING
    )


def from_slot(later: Coder, node: Node, value: Value) -> Value:
    if value.word is not None:
        return value
    result = Value(later.register(), value.type)
    later.emit(Op.SLOT, result.register, Register.OWNER, node.segment.slot(value.register))
    return result


def program(c: Coder, node: Node, pieces: list[tree.Node], is_url: bool = False) -> int | Label:
    if all(isinstance(piece, str) for piece in pieces):
        return c.unit.heap.text("".join(map(str, pieces)))
    later = Coder(c.unit, "attribute")

    def text_of(piece: tree.Node) -> Value:
        if not isinstance(piece, tree.Hole):
            return from_slot(later, node, phrases.text_of(c, [piece]))
        with c.within(piece.code), later.within(piece.code):
            if not can_wait(c, piece):
                return to_text(
                    later, from_slot(later, node, hole_value(c, node.segment.values, piece))
                )
            for name in sorted(
                source.names_in(source.expression(c.unit, piece.code)) & c.names.keys()
            ):
                later.names[name] = from_slot(later, node, expressions.name_value(c, name))
            return phrases.hole_text(later, piece)

    with c.unit.reporting(tree.Code("", f"pages/{node.element.file}", node.element.line)):
        if is_url:
            later.give(phrases.url_text(later, pieces, text_of))
        else:
            later.give(join(later, [text_of(piece) for piece in pieces]))
    return later.finish()


def hole_value(c: Coder, known: dict, hole: tree.Hole) -> Value:
    """A hole's value with the cells that it shows. A segment works each out once."""
    used = source.names_in(source.expression(c.unit, hole.code))
    key = hole.code.text, tuple(c.names.get(name) for name in sorted(used))
    if key not in known:
        with c.showing() as cells:
            value = expressions.compile_value(c, hole.code)
        known[key] = Value(value.register, value.type, value.word, value.literal, tuple(cells))
    return known[key]


def switch_program(c: Coder, node: Node, slots: list[int]) -> Label:
    """Empty text while any of the slots is true, and else None."""
    later, on = Coder(c.unit, "attribute"), Label()
    for slot in slots:
        later.emit(Op.SLOT, (register := later.register()), Register.OWNER, slot)
        later.emit(Op.JUMP_IF, register, c=on)
    later.give(NONE)
    later.mark(on)
    later.give(EMPTY_TEXT)
    return later.finish()


def content(element: tree.Element) -> list[tree.Node]:
    """The text directly inside an option or a textarea."""

    def inside(nodes: list[tree.Node]) -> list[tree.Node]:
        pieces: list[tree.Node] = []
        for node in nodes:
            if isinstance(node, tree.Text):
                pieces += node.pieces
            elif isinstance(node, tree.Branch):
                pieces.append(tree.Branch(node.test, inside(node.children), inside(node.otherwise)))
        return pieces

    return inside(element.children)


def compile_attributes(c: Coder, node: Node) -> None:
    element, heap = node.element, c.unit.heap
    for name, pieces in element.attributes.items():
        node.programs[name] = program(c, node, pieces, name in URL_ATTRIBUTES)
    given = {name: node.programs.get(name, NONE) for name in NAMES}
    url = "src" if element.id_kind == "frame" else URL_NAMES.get(node.kind, "")
    given["url"] = node.programs.get(url, NONE)
    target = "formtarget" if node.kind == ElementKind.SUBMIT else "target"
    given["target"] = node.programs.get(target, NONE)
    if word(element, target) in KEYWORD_TARGETS:
        given["target"] = heap.text(word(element, target))
    given["type"] = (
        heap.text(input_type(element) or element.tag) if node.kind >= ElementKind.LINE else NONE
    )
    if node.kind == ElementKind.OPTION and not element.attributes.get("label"):
        given["label"] = program(c, node, content(element))
    if node.kind == ElementKind.RADIO and element.target is not None:  # it stands for an option
        given["label"] = program(c, node, element.name)
    if node.kind in (ElementKind.CHECKBOX, ElementKind.RADIO) and "value" not in element.attributes:
        given["value"] = heap.text("on")
    if not word(element, "maxlength").isdecimal() or len(word(element, "maxlength")) > 9:
        given["maxlength"] = NONE
    for name in ("disabled", "readonly", "required"):
        slots = [node.switches[name]] if name in node.switches else []
        if (name == "disabled" and element.disabled) or (
            name != "disabled" and name in element.attributes
        ):
            given[name] = EMPTY_TEXT
        else:
            given[name] = switch_program(c, node, slots) if slots else NONE
    node.attributes = list(given.values())
