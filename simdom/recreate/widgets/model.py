"""A widget: a control, what using it does, and what the controls that it brings do in turn."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from simdom.recreate.evidence.nodes import Node
from simdom.recreate.widgets.marks import CONTROL, SEARCHES, SENDS, Effect, add_word, affect
from simdom.recreate.widgets.spots import Spot, Way

Event = Literal["click", "tick", "select", "fill"]
_WORDED = ("href", "action", "value", "aria-label", "title", "placeholder", "alt", SENDS, SEARCHES)


@dataclass(eq=False)
class Change:
    """A state of part of a page, such as an open menu. It is open or closed, in a row or at all.

    It closes with its `parent`, which brought its control. `beneath` were open along with it.
    """

    name: str
    parent: Change | None = None
    beneath: set[Change] = field(default_factory=set)
    rivals: set[Change] = field(default_factory=set)  # those that change the same elements
    is_menu: bool = False  # a click elsewhere closes it


@dataclass(eq=False)
class Reaction:
    """What an event on a control does, while `when` is open. A `value` of None is any but none.

    `row` names the variable of the control's row. `goes` is an address, unless a link holds it.
    """

    name: str
    event: Event
    value: str | None = None
    row: str = ""
    when: Change | None = None
    closes: set[Change] = field(default_factory=set)
    opens: Change | None = None
    goes: str | None = None


@dataclass(eq=False)
class Edit:
    """One thing to do to a node: give it an effect or a mark, or put `added` in it or after it.

    What is added `beside` goes into the control's row, so that each row can have its own.
    """

    effect: Effect | None = None
    mark: tuple[str, str] | None = None
    added: Node | None = None
    where: str = ""

    @property
    def reveals(self) -> bool:
        return bool(self.effect and self.effect.kind == "reveal")

    def restoring(self) -> Edit:
        """For a node that shows at rest, and so needs no revealing."""
        return Edit(self.effect._replace(kind="restore")) if self.effect and self.reveals else self

    def apply(self, node: Node, parent: Node | None) -> None:
        if self.effect:
            affect(node, self.effect)
        if self.mark and self.mark[0] == CONTROL:
            add_word(node, *self.mark)
        elif self.mark:
            node.attributes.setdefault(*self.mark)
        if self.added and self.where == "after" and parent:
            parent.children.insert(parent.children.index(node) + 1, self.added)
        elif self.added:
            node.children.insert(0 if self.where == "first" else len(node.children), self.added)


@dataclass(eq=False)
class Outcome:
    """What one use of a control did. Its `signatures` are as seen, and with blanks for words."""

    signatures: tuple[object, object]
    origin: Spot
    reaction: Reaction
    changes: bool
    added: list[tuple[Node, dict[Node, Node]]] = field(default_factory=list)  # as seen; the copies
    marks: list[Edit] = field(default_factory=list)


@dataclass(eq=False)
class Widget:
    """`outcomes` are those of the controls that it brings, and of its own control's later uses."""

    first: Outcome
    spots: dict[object, Spot] = field(default_factory=dict)  # where it was seen, by instance
    edits: list[tuple[Way, Edit]] = field(default_factory=list)
    outcomes: dict[object, Outcome] = field(default_factory=dict)
    needed: int = 0  # how many of the edits, from the first, are its own control's
    leaves: bool = False  # it goes to another address, or writes


def reword(node: Node, change: Callable[[str], str]) -> None:
    """Change a node's own text, and its attributes that may hold the site's data."""
    node.text = change(node.text) if node.text else ""
    for name in _WORDED:
        if name in node.attributes:
            node.attributes[name] = change(node.attributes[name])
