"""What the compiler adds to a page's tree to give it designs. None of it is ever stored.

A design is a row of numbered choices, each a small number. Where all are 0, the page is plain.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from simdom.dom.places import Flow
from simdom.pack.trees.tree import Branch, Code, Element, Hole, Line, Node

Cloned = TypeVar("Cloned")


def clone(thing: Cloned, kind: type | None = None, /, **changes: Any) -> Cloned:
    """A shallow copy, several times quicker than `dataclasses.replace`."""
    new: Cloned = object.__new__(kind or type(thing))
    vars(new).update(vars(thing), **changes)
    return new


@dataclass(frozen=True)
class Pick:
    """Fixed text: one of `texts` for each value of the choice."""

    choice: int
    texts: tuple[str, ...]


@dataclass
class Wording(Hole):
    """A label. Its code gives the same text as its pick, which is quicker to draw."""

    pick: Pick = Pick(0, ())


def variable_name(choice: int) -> str:
    return f"_choice{choice}"


def hole_for(pick: Pick, file: str, line: int) -> Wording:
    return Wording(Code(f"{list(pick.texts)}[{variable_name(pick.choice)}]", file, line), pick=pick)


class LineChange(NamedTuple):
    role: str
    depth: int
    flow: Flow


@dataclass
class VariedLine(Line):
    """How a line stands for each value of the choice. None leaves it out."""

    choice: int = 0
    changes: tuple[LineChange | None, ...] = ()


@dataclass(eq=False, repr=False)
class DesignedElement(Element):
    origin: int = -1  # the plain page's element that it is, or stands in for
    picked: dict[str, Pick] = field(default_factory=dict)  # attributes; "" leaves one out
    is_fold: bool = False  # a `details` that the author did not write
    settles: bool = False  # the first of its radios is checked while no other is, as in a select
    scope: int | None = None  # the element whose variables it has for transitions and experts

    parent: DesignedElement | None = None
    siblings: list[Node] = field(default_factory=list)  # the list that holds it
    loop: Node | None = None  # the nearest around it


@dataclass
class Shuffle(Branch):
    """Runs of children, which begin at `starts`, in one order for each value of the choice."""

    choice: int = 0
    starts: tuple[int, ...] = ()
    orders: tuple[tuple[int, ...], ...] = ()


@dataclass
class Padding(Branch):
    """Markup in the head that only moves the later ids: as many elements as the choice's value."""

    markup: Pick = Pick(0, ())
