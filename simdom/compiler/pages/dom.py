"""What lookups read of each segment: its elements, its texts and its accessible names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, reduce
from operator import or_
from typing import TYPE_CHECKING, Any

import numpy as np

from simdom.compiler.assembly import Heap, Label, records
from simdom.compiler.pages.draw_ops import tidied
from simdom.compiler.pages.marks import Binder
from simdom.compiler.pages.segments import (
    Conditional,
    LiveSlot,
    Mark,
    Node,
    Picked,
    Quotation,
    Segment,
    Shown,
)
from simdom.dom.marks import words
from simdom.engine.browser.elements import Quoting, Show
from simdom.engine.expressions.casing import Casing, recase
from simdom.engine.lookup import keys
from simdom.engine.lookup.roles import CONTROLS, role_bits
from simdom.engine.state import dom
from simdom.engine.state.dom import DomFlag, Stability
from simdom.engine.state.values import offset_of
from simdom.engine.verbs import Verb
from simdom.pack.trees import tree
from simdom.pack.trees.designed import Pick, VariedLine
from simdom.views import markup
from simdom.views.pieces import AttributeValue, Markup, WhenPicked

if TYPE_CHECKING:
    from simdom.compiler.pages.layouts import Layout

EVENT_VERBS = (Verb.PRESS, Verb.HOVER, Verb.DBLCLICK, Verb.CLICK)
STABILITIES = {each.name.lower().replace("_", "-"): each for each in Stability if each}
_ATTRIBUTE = re.compile(r"(?!xmlns$)[a-z][a-z0-9_.-]*")
_DECORATION = re.compile(r"^[\s:*]+")
_LINE_SPACE = re.compile("[\t\n]")

Fields = dict[str, Any]


@dataclass
class Attribute:
    name: str
    value: list[Mark]
    program: Label | int = 0
    test: Conditional | None = None


@dataclass
class Element:
    node: Node
    depth: int
    attributes: list[Attribute]
    events: list[str]
    name: list[Mark] = field(default_factory=list)
    order: int = 0  # of the line that names it
    roles: dict[str, int] = field(
        default_factory=dict
    )  # each with a bit for its values of `choice`
    choice: int = -1  # the slot by which a design picks the role


@dataclass
class Text:
    depth: int
    marks: list[Mark]


def _attributes(binder: Binder, node: Node) -> Iterator[Attribute]:
    for name, switches, value in markup.attribute_values(node.element):
        if not _ATTRIBUTE.fullmatch(name):
            continue
        if isinstance(value, Pick):
            (test,) = binder.piece(WhenPicked(value.choice, tuple(map(bool, value.texts)), []))
            assert isinstance(test, Conditional)
            yield Attribute(name, binder.piece(value), test=test)
            continue
        if isinstance(value, AttributeValue):
            pieces, program = node.element.attributes[name], node.programs[name]
            if isinstance(program, Label):
                yield Attribute(name, [p for p in pieces[:1] if isinstance(p, str)], program)
            else:
                yield Attribute(name, [_LINE_SPACE.sub(" ", "".join(map(str, pieces)))])
            continue
        marks = binder.text(value.nodes if isinstance(value, Markup) else [str(value)], Show.TEXT)
        ((switch, wanted),) = switches.items()
        for chosen in binder.choose(switch, wanted, [name]):
            yield Attribute(name, marks, test=chosen if isinstance(chosen, Conditional) else None)


def open_element(layout: "Layout", node: Node, events: list[str]) -> None:
    segment, binder = layout.segment, Binder(layout, node)
    element = Element(node, segment.rise, list(_attributes(binder, node)), events)
    segment.dom.append(element)
    segment.rise += 1
    if line := markup.naming_line(node.element):
        marks = binder.text(line.name, Show.TEXT)
        element.name = tidied(Quotation(marks, Quoting.COLLAPSE | Quoting.STRIP))
        element.order, element.roles = line.order, {line.role: 0}
    if isinstance(line, VariedLine):
        roles = [change.role if change else "" for change in line.changes]
        element.choice = binder.picked(line.choice, tuple(roles)).slot
        element.roles = {
            role: sum((other == role) << value for value, other in enumerate(roles))
            for role in roles
            if role
        }


def close_element(layout: "Layout") -> None:
    layout.segment.rise -= 1


def add_text(layout: "Layout", pieces: list[tree.Node], holder: Node | None = None) -> None:
    if marks := Binder(layout, holder).text(pieces, Show.TEXT):
        layout.segment.dom.append(Text(layout.segment.rise, marks))


@cache
def key_of(name: str) -> int:
    return keys.key_of(name.encode())  # type: ignore[arg-type]


def verbs_of(element: tree.Element, events: list[str], typing: Verb) -> int:
    """`typing` is what a text field offers."""
    tag, kind, verbs = element.tag, markup.input_type(element), []
    if tag == "select":
        verbs.append(Verb.SELECT_OPTION)
    elif tag == "input" and kind == "file":
        verbs.append(Verb.UPLOAD_FILE)
    elif tag == "textarea" or (tag == "input" and kind not in markup.CLICKED):
        verbs.append(typing)
    elif tag in ("button", "input", "summary") or (
        tag in ("a", "area") and "href" in element.attributes
    ):
        verbs.append(Verb.CLICK)
    verbs += [verb for verb in EVENT_VERBS if verb.name.lower() in events] if events else ()
    return sum(verb << dom.VERB_BITS * n for n, verb in enumerate(dict.fromkeys(verbs)))


def flags_of(element: tree.Element) -> int:
    is_field = element.tag == "input" and markup.input_type(element) not in markup.UNREAD
    flags = (element.rendered, element.tag in markup.INLINE, is_field)
    return sum(map(int.__mul__, DomFlag, (*flags, element.covers, element.disabled)))


def signature_of(tag: str, attributes: list[Attribute]) -> int:
    bits = keys.ELEMENT | keys.name_bit(key_of(tag))
    for attribute in attributes:
        bits |= keys.name_bit(key_of(attribute.name))
        if attribute.name == "class" and (attribute.program or attribute.test):
            bits |= keys.ANY_CLASS
        elif attribute.name == "class":
            bits |= sum({keys.class_bit(key_of(word)) for word in words(str(attribute.value[0]))})
    return bits


def leading(marks: list[Mark], whole: str | None) -> Fields:
    """What a label may start with. `whole` is its folded text, if all of it is fixed."""
    first = marks[0] if marks else ""
    if whole is not None:
        return {"initials": keys.initial_of(whole.encode()), "lead": -1}  # type: ignore[arg-type]
    if isinstance(first, str):
        return {"initials": keys.initials_of(first.encode()), "lead": -1}  # type: ignore[arg-type]
    if isinstance(first, Picked):
        initials = (keys.initials_of(text.encode()) for text in first.texts)  # type: ignore[arg-type]
        return {"initials": reduce(or_, initials), "lead": -1}
    if isinstance(first, Shown) and first.show in (Show.INT, Show.MONEY):
        return {"initials": keys.DIGIT | keys.OTHER, "lead": -1}
    if isinstance(first, Shown) and first.show == Show.TEXT and isinstance(first.slot, int):
        return {"initials": keys.ANY_INITIAL, "lead": first.slot}
    return {"initials": keys.ANY_INITIAL, "lead": -1}


def fixed_text(marks: list[Mark]) -> str | None:
    return "".join(marks) if all(isinstance(mark, str) for mark in marks) else None  # type: ignore[arg-type]


class Doms:
    """The arrays for all segments."""

    def __init__(self, heap: Heap) -> None:
        self.heap, self.text = heap, cache(heap.text)
        self.segments: dict[int, Fields] = {}
        self.nodes: list[Fields] = []
        self.labels: list[Fields] = []
        self.attributes: list[Fields] = []
        self._runs: dict[tuple, int] = {}  # where each different run of attributes starts
        self._page: list[Node] = []

    def add(self, segment: Segment, page: list[Node]) -> None:
        """`page` is the nodes of its page."""
        self._page, first_node = page, len(self.nodes)
        self.nodes += [
            self._element(each) if isinstance(each, Element) else self._text(each)
            for each in segment.dom
        ]
        own = list(zip(segment.dom, self.nodes[first_node:], strict=True))
        named = [(e, fields) for e, fields in own if isinstance(e, Element) and e.roles]
        named.sort(key=lambda pair: (_is_findable(pair[0]), pair[0].order))
        first_name = len(self.labels) + sum(len(e.roles) for e, _ in named if not _is_findable(e))
        for element, fields in named:
            fields["first_label"] = len(self.labels)
            self.labels += self._names(element)
            fields["end_label"] = len(self.labels)
        first_text = len(self.labels)
        for each in segment.dom:
            self.labels += self._worded(each) if isinstance(each, Text) else ()
        self.segments[segment.number] = {
            "signature": np.bitwise_or.reduce([0, *(f["signature"] for _, f in own)]),
            "first_node": first_node,
            "end_node": len(self.nodes),
            "rise": segment.rise,
            "first_name": first_name,
            "first_text": first_text,
            "end_text": len(self.labels),
        }

    def tags(self) -> int:
        """The sorted keys of every tag."""
        return self.heap.words(sorted({node["key"] for node in self.nodes if "key" in node}))

    def arrays(self) -> dict[str, np.ndarray]:
        """Call once the labels of programs are fixed."""
        return {
            "dom_segments": records(dom.DomSegment, map(self.segments.pop, sorted(self.segments))),
            "dom_nodes": records(dom.DomNode, self.nodes),
            "dom_labels": records(dom.DomLabel, self.labels),
            "dom_attributes": records(dom.DomAttribute, self.attributes),
        }

    def _slot(self, slot: Any) -> int:
        if not isinstance(slot, LiveSlot):
            return slot
        return self._page[slot.element].live + slot.offset if slot.element >= 0 else 0

    def _piece(self, show: Any, slot: Any, jump: int) -> int:
        return show | self._slot(slot) << dom.SLOT_SHIFT | jump << dom.JUMP_SHIFT

    def _pieces(self, marks: list[Mark]) -> Iterator[int]:
        for mark in marks:
            if isinstance(mark, str):
                yield self.text(mark)
            elif isinstance(mark, Picked):
                texts = offset_of(self.heap.words(map(self.text, mark.texts)))
                yield self._piece(Show.PICK, mark.slot, texts)
            elif isinstance(mark, Shown):
                yield self._piece(mark.show, mark.slot, mark.jump)
            elif isinstance(mark, Conditional):
                inner = list(self._pieces(mark.marks))
                yield self._piece(Show.IF if mark.wanted else Show.UNLESS, mark.slot, len(inner))
                yield from inner

    def _content(self, marks: list[Mark]) -> int:
        fixed = fixed_text(marks)
        return self.heap.words(self._pieces(marks)) if fixed is None else self.text(fixed)

    def _text(self, text: Text) -> Fields:
        fields = {"signature": 0, "depth": text.depth, "ordinal": -1, "flags": DomFlag.INLINE}
        return fields | {"content": self._content(text.marks)}

    def _element(self, opened: Element) -> Fields:
        element, tag = opened.node.element, markup.xml_tag(opened.node.element)
        is_clicked = markup.input_type(element) in markup.CLICKED
        run = [self._attribute(attribute, is_clicked) for attribute in opened.attributes]
        key = tuple(tuple(fields.values()) for fields in run)
        if key not in self._runs:
            self._runs[key] = len(self.attributes)
            self.attributes += run
        return {
            "signature": signature_of(tag, opened.attributes),
            "depth": opened.depth,
            "ordinal": opened.node.ordinal,
            "key": key_of(tag),
            "content": self.text(tag),
            "first_attribute": self._runs[key],
            "end_attribute": self._runs[key] + len(run),
            "flags": flags_of(element),
            "verbs": verbs_of(element, opened.events, Verb.FILL),
            "read_only_verbs": verbs_of(element, opened.events, Verb.CLICK),
        }

    def _attribute(self, attribute: Attribute, is_clicked: bool) -> Fields:
        name, test = attribute.name, attribute.test
        return {
            "key": key_of(name),
            "name": self.text(name),
            "content": self._content(attribute.value),
            "program": attribute.program,
            "slot": self._slot(test.slot) if test else -1,
            "wanted": bool(test and test.wanted),
            "values": test.values if test else 0,
            "stability": STABILITIES.get(name, 0) if name != "value" or is_clicked else 0,
        }

    def _names(self, element: Element) -> list[Fields]:
        fixed = fixed_text(element.name)
        fields = leading(element.name, fixed and _DECORATION.sub("", recase(fixed, Casing.NAME)))
        fields |= {"ordinal": element.node.ordinal, "choice": element.choice}
        fields["content"] = self._content(element.name)
        return [
            fields | {"role_bit": role_bits([role]), "role": self.text(role), "values": values}
            for role, values in element.roles.items()
        ]

    def _worded(self, text: Text) -> list[Fields]:
        """Its label, unless it is blank."""
        marks = [mark for mark in tidied(Quotation(text.marks, Quoting.STRIP)) if mark]
        fixed = fixed_text(marks)
        fields = leading(marks, fixed and recase(fixed[0], Casing.FOLDED))
        return (
            [fields | {"role_bit": 1, "choice": -1, "content": self._content(marks)}]
            if marks
            else []
        )


def _is_findable(element: Element) -> bool:
    return any(element.name) or any(role in CONTROLS for role in element.roles)
