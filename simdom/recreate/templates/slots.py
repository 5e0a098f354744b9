"""A template while it is being worked out: its parts, and the slots whose values vary."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from simdom.recreate.entities.formats import AS_IT_IS, Format
from simdom.recreate.entities.kinds import PageKind
from simdom.recreate.entities.tables import Column, Row, Table
from simdom.recreate.evidence.addresses import Address
from simdom.recreate.evidence.nodes import Node, Source, as_text, directed
from simdom.recreate.evidence.visits import Visit
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.highlights import marked

LONGEST_CHAIN = 400


@dataclass(eq=False)
class Place:
    """One filling of a scope: a visit's page, or an item of a list on it."""

    visit: Visit
    address: Address  # less its passengers; for a form that came back, where the form stood
    row: Row | None = None
    outer: Place | None = None
    nodes: list[Node] = field(default_factory=list)

    @property
    def page(self) -> Place:
        return self.outer.page if self.outer else self

    def is_about(self, table: Table, key: str) -> bool:
        is_own = bool(self.row) and table.rows.get(key) is self.row
        return is_own or bool(self.outer and self.outer.is_about(table, key))


@dataclass(eq=False)
class Scope:
    """A page or the body of a loop. `variable` names its row of `table`."""

    kind: PageKind
    table: Table | None
    variable: str
    outer: Scope | None = None
    places: list[Place] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    loops: list[Loop] = field(default_factory=list)
    select: str = ""  # the field whose options its items are
    settings: list[Scope] = field(default_factory=list)  # the single rows, which any page may show

    @property
    def readable(self) -> list[Scope]:
        return [*self.chain, *self.chain[-1].settings]

    @property
    def chain(self) -> list[Scope]:
        """It and those round it, the page's last."""
        return [self, *(self.outer.chain if self.outer else ())]


@dataclass(eq=False)
class Term:
    """An expression, and its value in each place: None where that is not known.

    A `telling` one is no coincidence even where it is seen once. `learn` takes a value that a page
    showed for it.
    """

    code: str
    value: Callable[[Any], str | None]
    name: str = ""
    is_telling: bool = False
    is_count: bool = False
    column: Column | None = None
    format: Format = AS_IT_IS
    learn: Callable[[Place, str], None] | None = None


Pattern = tuple[str | Term, ...]
Test = tuple[str, Callable[[Place], bool | None]]  # a condition, and whether it holds in a place


@dataclass(eq=False)
class Slot:
    """`hints` are what the markup calls it, and `label` what the page does.

    `guards` must have their values for it to show. Once explained it has a `pattern`, and a
    `column` if it is that column's origin. A `guess` is a pattern that fits only some places.
    `answers` are the values that it had only in answer to a post.
    """

    role: Literal["text", "attribute", "url", "flag", "choice", "rows"]
    values: dict[Place, Any]
    hints: str = ""
    label: str = ""
    tags: tuple[str, ...] = ()  # of the elements round it, within its scope
    attribute: str = ""
    guards: tuple[tuple[Slot, Any], ...] = ()
    is_notice: bool = False  # part of a message that shows once
    control: tuple[str, str] | None = None  # a field's name, and the value of an option of it
    mark: Node | None = None  # what stood round a search's words in it
    is_excerpt: bool = False  # of its row's page, chosen by a search's words
    is_hidden: bool = False  # the value of a hidden field
    beside: str = ""  # the one field of a form next to which it stands
    answers: dict[Place, Any] = field(default_factory=dict)
    carries: list[str] = field(default_factory=list)  # the page's parameters that its link keeps
    guess: Pattern | None = None
    pattern: Pattern | None = None
    column: Column | None = None

    @property
    def is_text(self) -> bool:
        return self.role in ("text", "attribute", "url")

    @property
    def terms(self) -> list[Term]:
        return [piece for piece in self.pattern or () if isinstance(piece, Term)]

    @property
    def columns(self) -> list[Column]:
        """Those that it shows, if only in some places."""
        pieces = (*(self.pattern or ()), *(self.guess or ()))
        return [piece.column for piece in pieces if isinstance(piece, Term) and piece.column]

    @property
    def code(self) -> str:
        assert self.pattern is not None
        return expression(self.pattern)

    def say(self, code: str) -> None:
        self.pattern = (Term(code, lambda _: None),)

    def source(self) -> str:
        """As text or an attribute. A URL's pieces would be percent-encoded, unless it is whole."""
        assert self.pattern is not None
        if not self.terms:
            return "".join(map(str, self.pattern))
        is_plain = all(t.name == "key" for t in self.terms) and all(
            (term.value(place) or "").replace("-", "").replace("_", "").isalnum()
            for term in self.terms
            for place in self.values
        )
        if self.role == "url" and not (is_plain and isinstance(self.pattern[0], str)):
            return Source(f"{{{{ {self.code} }}}}")
        quoted = self.role != "text"
        pieces = (
            as_text(p, quoted) if isinstance(p, str) else f"{{{{ {p.code} }}}}"
            for p in self.pattern
        )
        return Source("".join(pieces))


def operand(code: str) -> str:
    return f"({code})" if " if " in code or " or " in code else code


def constant(value: Any) -> str:
    return literal(value) if isinstance(value, str) else repr(value)


def expression(pattern: Pattern) -> str:
    if len(pattern) == 1 and isinstance(pattern[0], Term) and not pattern[0].is_count:
        return pattern[0].code
    codes = (
        literal(piece)
        if isinstance(piece, str)
        else f"str({piece.code})"
        if piece.is_count
        else operand(piece.code)
        for piece in pattern
    )
    return " + ".join(codes) or '""'


@dataclass(eq=False)
class Part:
    """An element or a text that all its places have. `model` is one of them."""

    model: Node
    text: Slot | None = None
    attributes: dict[str, Slot] = field(default_factory=dict)
    children: list[Piece] = field(default_factory=list)

    def write(self) -> list[Node]:
        if self.text and self.text.mark and self.text.terms:
            loop = marked(self.text.code, self.text.mark)
            loop.spaced = self.model.spaced
            return [loop]
        if self.text:
            text = self.text.source()
            return [Node("", text=text, spaced=self.model.spaced)] * bool(text)
        node = self.model.holding(write(self.children))
        texts = (child.text for child in self.children if isinstance(child, Part))
        terms = (term for text in texts if text and text.mark for term in text.terms)
        cells = [t.code for t in terms if t.column and t.code.endswith(f".{t.column.name}")]
        node.attributes |= {"s-shows": ", ".join(cells)} if cells else {}
        for name, slot in self.attributes.items():
            is_switch = slot.role == "flag"
            if is_switch and slot.code in ("True", "False"):
                node.attributes.pop(name, None)
                node.attributes |= {name: ""} if slot.code == "True" else {}
            else:
                node.attributes[name] = (
                    Source(f"{{{{ {slot.code} }}}}") if is_switch else slot.source()
                )
        return [node]


@dataclass(eq=False)
class Fixed:
    node: Node

    def write(self) -> list[Node]:
        return [self.node]


@dataclass(eq=False)
class Alternatives:
    """Each branch shows while the slot has its value. A flag's one branch is for True.

    One that `is_rival` never showed along with the choice before it.
    """

    slot: Slot
    branches: dict[Any, list[Piece]]
    is_rival: bool = False

    def cases(self) -> list[tuple[str, list[Node]]]:
        code = self.slot.code
        if self.slot.role == "flag":
            return [(code, write(self.branches[True]))] * (code != "False")
        cases = ((f"{operand(code)} == {n}", write(own)) for n, own in self.branches.items())
        return [case for case in cases if case[1]]


@dataclass(eq=False)
class Loop:
    """Its slot's values are tuples of rows."""

    slot: Slot
    scope: Scope
    children: list[Piece] = field(default_factory=list)
    is_search: bool = False
    is_trail: bool = False  # of the pages that were visited, which a pack does not keep
    is_by_name: bool = False  # a further section of results, of the rows whose names match

    def write(self) -> list[Node]:
        head = f"{self.scope.variable} in {self.slot.code}"
        return [directed("s-for", head, write(self.children))]


Piece = Part | Fixed | Alternatives | Loop


def write(pieces: list[Piece]) -> list[Node]:
    nodes: list[Node] = []
    cases: list[tuple[str, list[Node]]] = []
    for piece in pieces:
        if not (isinstance(piece, Alternatives) and piece.is_rival):
            nodes, cases = nodes + _one_of(cases) if cases else nodes, []
        if isinstance(piece, Alternatives):
            cases += piece.cases()
        else:
            nodes += piece.write()
    return nodes + _one_of(cases)


def _one_of(cases: list[tuple[str, list[Node]]]) -> list[Node]:
    """Cases that repeat an id stand in one chain, so that a label finds its field in each."""
    ids = [
        {n.get("id") for top in own for n in top.walk()} - {""} for _, own in cases[1:] and cases
    ]
    if len(cases) < LONGEST_CHAIN and sum(map(len, ids)) > len(set().union(*ids)):
        chain = [
            Node("template", {"s-elif" if number else "s-if": code}, own)
            for number, (code, own) in enumerate(cases)
        ]
        return [Node("template", {"s-if": "True"}, chain)]
    shown = (own if code == "True" else [directed("s-if", code, own)] for code, own in cases)
    return [node for own in shown for node in own]
