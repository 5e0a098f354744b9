"""The compiled form of a page, while slots can still be added to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simdom.compiler.assembly import Label
from simdom.compiler.language.coder import Names
from simdom.compiler.unit import Cell
from simdom.engine.browser.elements import ElementKind, Show
from simdom.pack.trees import tree
from simdom.pack.trees.tree import Element
from simdom.pack.types import Type


class Shown(NamedTuple):
    """Something that a draw op writes. `slot` is an element's ordinal for an id."""

    show: Show
    slot: "int | Label | LiveSlot" = 0
    cells: tuple[Cell, ...] = ()
    jump: int = 0


class LiveSlot(NamedTuple):
    """A control's live slot, or one after it, before the control has been placed."""

    element: int
    offset: int = 0


class Picked(NamedTuple):
    """Fixed text: the one of `texts` that the number in a slot says."""

    slot: int
    texts: tuple[str, ...]


class Quotation(NamedTuple):
    marks: list["Mark"]
    quoting: int  # flags of Quoting, whose own operators are slow
    lead: str = ""


class Conditional(NamedTuple):
    """Marks that depend on a slot or the focus (`test` is its Show), or on being shown (None)."""

    test: Show | None
    slot: int | LiveSlot
    wanted: bool
    marks: list["Mark"]
    values: int = 0  # for IF_PICKED, a bit for each value of the slot that it holds for


Mark = str | Picked | Shown | Quotation | Conditional


@dataclass(eq=False)
class Segment:
    number: int
    first_node: int
    operands: list[int]  # the registers of its key, its visibility and then its slots
    instance: int  # the register that is given its instance
    end_node: int = 0
    ids: int = 0
    always: bool = False
    marks: dict[str, list[tuple[int | None, list[Mark]]]] = field(default_factory=dict)
    seen: list[list[Mark]] = field(default_factory=list)  # those that may show a table's cells
    is_used: bool = False  # whether any view draws it, compiled or not
    dom: list[Any] = field(default_factory=list)  # its elements and texts, as in `pages.dom`
    rise: int = 0  # how many elements it opens, less those that it closes
    values: dict[object, object] = field(default_factory=dict)  # what has been worked out for it
    _slots: dict[int, int] = field(default_factory=dict)

    def add(self, view: str, order: int | None, marks: list[Mark]) -> None:
        self.marks.setdefault(view, []).append((order, marks))

    def new_slot(self, register: int) -> int:
        self.operands.append(register)
        return len(self.operands) - 3

    def slot(self, register: int) -> int:
        """A slot that holds this register's value and never changes."""
        if register not in self._slots:
            self._slots[register] = self.new_slot(register)
        return self._slots[register]


@dataclass(eq=False)
class Node:
    element: Element
    number: int
    segment: Segment
    names: Names
    kind: ElementKind
    traits: int
    ordinal: int = -1
    parent: int = -1
    target: int = -1
    live: int = -1
    live_register: int = -1
    cells: tuple[Cell, ...] = ()  # those that its default value shows
    switches: dict[str, int] = field(default_factory=dict)
    attributes: list[int | Label] = field(default_factory=list)
    programs: dict[str, int | Label] = field(default_factory=dict)  # by attribute name
    captures: dict[int, int] = field(default_factory=dict)
    handlers: list[dict] = field(default_factory=list)
    field_types: dict[str, Type] | None = None  # a form's, once they are asked for


def walk(nodes: list[tree.Node]) -> Iterable[tree.Node]:
    pending = nodes[::-1]
    while pending:
        yield (node := pending.pop())
        pending += [*getattr(node, "children", ()), *getattr(node, "otherwise", ())][::-1]
