"""Transitions to the handlers on their elements."""

import re
from collections.abc import Iterator
from dataclasses import replace

from simdom.compiler.language.coder import CHANGES, Coder
from simdom.compiler.language.type_rules import ANY, BOOL, DATE, FLOAT, INT, TEXT, list_of, optional
from simdom.compiler.pages.behaviour import word
from simdom.compiler.pages.cases import compile_cases
from simdom.compiler.pages.layouts import Layout
from simdom.compiler.pages.routes import Pages, by_scope
from simdom.compiler.pages.segments import Node
from simdom.compiler.unit import Unit, Value
from simdom.engine.browser.elements import ElementKind, Event, Trait
from simdom.engine.codes import Outcome, Risk
from simdom.engine.expressions.instructions import Register
from simdom.pack import model
from simdom.pack.problems import Mistake, suggest
from simdom.pack.trees.tree import Code
from simdom.pack.types import Type

FIELD_DETAILS = {"value": Value(Register.VALUE, TEXT), "checked": Value(Register.CHECKED, BOOL)}
DETAILS = {
    "input": FIELD_DETAILS,
    "change": FIELD_DETAILS,
    "press": {"key": Value(Register.KEY, TEXT)},
}


def codes_in(holder: object) -> Iterator[Code]:
    """Every piece of an author's text in a declaration."""
    if isinstance(holder, Code):
        yield holder
    elif isinstance(holder, list | dict | model.Declared):
        parts = holder if isinstance(holder, list) else dict(holder).values()
        for part in parts:
            yield from codes_in(part)


def words_in(holder: object) -> set[str]:
    return {name for code in codes_in(holder) for name in re.findall(r"\w+", code.text)}


def names_used(unit: Unit, holder: object) -> set[str]:
    """Every name that a declaration may use. Those of joined sites are given in full."""
    return {
        unit.scopes.look_up(name, code.file)
        for code in codes_in(holder)
        for word, after in re.findall(r"(\w+)(?=(\.\w+)?)", code.text)
        for name in {word, word + after}
    }


def fixed_name(node: Node, attribute: str) -> str | None:
    """None if it has holes."""
    pieces = node.element.attributes.get(attribute, [])
    return "".join(map(str, pieces)) if all(isinstance(piece, str) for piece in pieces) else None


def field_type(node: Node, form: Node, repeated: bool) -> Type:
    if node.kind == ElementKind.CHECKBOX:
        in_loop = node.segment.operands[0] != form.segment.operands[0]
        return list_of(TEXT) if repeated or in_loop else BOOL
    if node.traits & Trait.MULTIPLE:
        return list_of(TEXT)
    if word(node.element, "type") == "number":
        step = word(node.element, "step")
        return optional(INT if step.isdecimal() or not step else FLOAT)
    return optional(DATE) if word(node.element, "type") == "date" else TEXT


def form_types(layout: Layout, form: Node) -> dict[str, Type]:
    if form.field_types is None:
        types = form.field_types = {}
        for node in layout.nodes:
            is_its_own = node.element.form == form.element.index and node.kind >= ElementKind.LINE
            if is_its_own and (name := fixed_name(node, "name")):
                types[name] = field_type(node, form, name in types)
    return form.field_types


def declared_types(
    unit: Unit, transition: model.Transition, found: dict[str, Type]
) -> dict[str, Type]:
    types = {}
    for name, code in transition.form.items():
        with unit.reporting(code):
            if name not in found:
                raise Mistake(f"the form has no field {name!r}", suggest(name, found))
            kind = unit.declaration(code)[0]
            types[name] = replace(kind, optional=kind.kind not in ("text", "bool", "list", "set"))
    return types


def compile_transition(pages: Pages, number: int, transition: model.Transition) -> None:
    unit, nodes = pages.unit, []
    form: dict[str, Type] = {}
    for layout in pages.layouts:
        for index in transition.elements.get(layout.page.file, ()):
            nodes.append(layout.nodes[index])
            form |= form_types(layout, nodes[-1]) if transition.event == "submit" else {}
    for names, group in by_scope(nodes, names_used(unit, transition.cases)):
        c = Coder(unit, allowed=CHANGES)
        place = Value(Register.PLACE, ANY)
        c.names = {name: pages.capture(c, place, group, name) for name in names}
        for name, detail in DETAILS.get(transition.event, {}).items():
            c.names[unit.scopes.look_up(name, transition.selector.file)] = detail
        c.form = (
            form | declared_types(unit, transition, form) if transition.event == "submit" else None
        )
        with c.recording() as effects:
            compile_cases(c, transition.cases, Outcome.UPDATE if c.form is None else Outcome.RELOAD)
        handler = {
            "event": Event[transition.event.upper()],
            "keys": unit.heap.value(transition.keys),
            "program": c.finish(),
            "risk": Risk[transition.risk.upper()] if transition.risk else "writes" in effects.flags,
            "transition": number,
        }
        for node in group:
            node.handlers.append(handler)


def compile_transitions(pages: Pages) -> None:
    controls = [node for node in pages.nodes if ElementKind.LINE <= node.kind <= ElementKind.SELECT]
    names = {fixed_name(node, attribute) for node in controls for attribute in ("name", "id")}
    pages.unit.fields = set() if None in names else {name for name in names if name}
    for number, transition in enumerate(pages.unit.pack.transitions):
        with pages.unit.reporting(transition.selector):
            compile_transition(pages, number, transition)
