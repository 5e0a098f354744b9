"""What the stages share: scenes as they were seen, and the one tree that they all fit."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.nodes import Node
from simdom.recreate.evidence.pages import Shell
from simdom.recreate.singlepage.tables import Row, Table
from simdom.recreate.sources import Exchange, Step

COVERED = "data-simdom-covered"  # on what is left of an element that a dialog hides
OPENER = "opener"  # the aspect that says which of several controls opened a dialog
LOOP, ITEM = "simdom-loop", "simdom-item"  # the tags of the nodes round a list and round each row
WORDED = ("href", "value", "aria-label", "placeholder", "alt", "title", "aria-valuenow", "src")
SWITCHES = ("disabled", "checked", "selected", "required", "readonly", "open")
STATES = ("aria-expanded", "aria-selected", "aria-checked", "aria-pressed", "aria-invalid")

Event = Literal["click", "submit", "enter", "escape", "input", "change"]


@dataclass(eq=False)
class Tree:
    """What a snapshot showed. `targets` are by their numbers among its start tags."""

    body: Node
    shell: Shell
    targets: dict[int, Node] = field(default_factory=dict)
    rows: dict[Node, Row] = field(default_factory=dict)  # of its items
    tables: dict[Node, Table] = field(default_factory=dict)  # of its loops


@dataclass(eq=False)
class Place:
    """The addresses of one route. `keys` has the table and the field that each parameter names."""

    host: str
    parts: tuple[str | int, ...]  # a number stands for that parameter
    keys: dict[str | int, tuple[Table, str]] = field(default_factory=dict)
    name: str = ""
    scenes: list[Scene] = field(default_factory=list)


@dataclass(eq=False)
class Scene:
    """The page at one moment. `previous` is the one before it, unless an address was opened.

    `bound` are the rows that its address names, and `subjects` add those that were clicked on.
    `entries` are what its fields were given, and `sent` what they held at the last write.
    """

    tree: Tree
    address: Address
    moment: int
    previous: Scene | None = None
    cause: Act | None = None
    is_loaded: bool = False
    is_guest: bool = False
    place: Place = None  # type: ignore[assignment]
    bound: dict[Table, Row] = field(default_factory=dict)
    subjects: dict[Table, Row] = field(default_factory=dict)
    entries: dict[Field, str] = field(default_factory=dict)
    sent: dict[Field, str] = field(default_factory=dict)
    parts: dict[Node, Part] = field(default_factory=dict)
    rows: dict[Node, tuple[Row, ...]] = field(default_factory=dict)  # of the items round a node
    state: dict[tuple[Variable, Row | None], int] = field(default_factory=dict)
    counts: dict[str, str] = field(default_factory=dict)  # of its lists, by their expressions

    @property
    def is_arrival(self) -> bool:
        """Whether it is a page of its own, and no change to the one before."""
        last = self.previous
        if not last or self.is_guest != last.is_guest:
            return True
        return (self.place, self.bound) != (last.place, last.bound)


class View(NamedTuple):
    """A scene, as seen from within the items of these rows."""

    scene: Scene
    rows: tuple[Row, ...] = ()

    @property
    def row(self) -> Row | None:
        return self.rows[-1] if self.rows else None

    @property
    def context(self) -> dict[Table, Row]:
        return self.scene.subjects | {row.table: row for row in self.rows}


@dataclass(eq=False)
class Act:
    """A step. `target` is a node of `before`, and `control` the part whose event it is."""

    step: Step
    moment: int
    before: Scene
    after: Scene
    target: Node
    write: Exchange | None
    value: str = ""
    event: Event = "click"
    control: Part = None  # type: ignore[assignment]
    signs_in: bool = False
    chooses: Field | None = None  # the field to which it gives an option
    effects: list[Effect] = field(default_factory=list)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.before.rows.get(self.target, ())

    @property
    def context(self) -> dict[Table, Row]:
        return View(self.before, self.rows).context


@dataclass(eq=False)
class Effect:
    """What a write did to a row. `cells` has an expression for each field that it set.

    It is done to the table's `subject`, to each row that is `ticked`, to `all`, or to `this` one.
    """

    verb: Literal["insert", "update", "delete"]
    row: Row
    scope: Literal["subject", "ticked", "all", "this"] = "subject"
    cells: dict[str, str] = field(default_factory=dict)
    key: str = ""


@dataclass(eq=False)
class Part:
    """An element or a text of the merged tree, with the node that it was in each view."""

    tag: str
    parent: Part | None = None
    table: Table | None = None  # of the innermost list that it is, or is in
    children: list[Part] = field(default_factory=list)
    seen: dict[View, Node] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    wordings: dict[str, list[Wording]] = field(default_factory=dict)  # by attribute; "" is text
    echoes: dict[str, Part] = field(default_factory=dict)  # the fields whose entries those show
    name: str = ""  # as a control or a field

    @property
    def model(self) -> Node:
        return next(iter(self.seen.values()))

    @property
    def is_in_row(self) -> bool:
        return bool(self.table) and self.tag != LOOP

    def above(self) -> list[Part]:
        """It and its ancestors, the nearest first."""
        return [self, *self.parent.above()] if self.parent else [self]

    def walk(self) -> list[Part]:
        return [self, *(each for child in self.children for each in child.walk())]


class Field(NamedTuple):
    """Something that takes an entry. One in a list takes one for each row."""

    part: Part
    row: Row | None = None


class Hole(NamedTuple):
    code: str


Wording = tuple[str | Hole, ...]


@dataclass(eq=False)
class Variable:
    """Something about a part that differs between scenes, with its number in each view.

    `aspect` is "shown", "covered", an attribute's name, "" for a text, or one of a list's.
    In a row, `base` gives its value until an action changes that.
    """

    part: Part
    aspect: str
    values: dict[View, int]
    name: str = ""
    base: str = ""
    column: str = ""  # the row's own, if that is its base
    follows_cell: bool = False

    @property
    def table(self) -> Table | None:
        """Of the rows that each have their own."""
        holder = self.part.parent if self.part.tag == LOOP else self.part
        return holder.table if holder and holder.table else None
