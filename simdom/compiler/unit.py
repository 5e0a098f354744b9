"""What is known of a whole pack while it is being compiled."""

import ast
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from simdom.compiler.assembly import Assembly, Label, Place
from simdom.compiler.data import Column, Table, equality_index, search_index
from simdom.compiler.footprints import Footprint
from simdom.engine.state.machine import Episode, Tab
from simdom.pack.composition.scopes import Scopes, SitePath
from simdom.pack.guardrails import Guardrails
from simdom.pack.model import Pack
from simdom.pack.problems import Mistake, Problem
from simdom.pack.trees.tree import Code
from simdom.pack.types import Type
from simdom.views.catalog import CATALOG


class Cell(NamedTuple):
    """A column of the row that a register holds."""

    register: int
    table: str
    column: str


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one is slow to make
class Value:
    """What a register holds. `word` is set for a constant; it was read from `cells`."""

    register: int
    type: Type
    word: int | None = None
    literal: object = None
    cells: tuple[Cell, ...] = ()


@dataclass
class Variable:
    """A word of the episode."""

    offset: int
    type: Type
    writable: bool = True
    declared: bool = True  # or else its type follows from what is assigned to it


class Reported(Exception):
    """A name could not be compiled, and that has been reported already."""


@dataclass
class Effects:
    """What some code reads and does. `flags` are "writes", "assigns", "random" and "volatile"."""

    registers: set[int] = field(default_factory=set)
    variables: set[int] = field(default_factory=set)
    cells: set[Cell] = field(default_factory=set)
    masks: dict[str, int] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)


@dataclass
class Function:
    code: Code
    node: ast.FunctionDef
    parameters: dict[str, Type]
    result: Type
    label: Label = field(default_factory=Label)
    registers: list[int] = field(default_factory=list)  # its parameters, then its result
    effects: Effects | None = None  # None until its body is begun
    footprint: Footprint = field(default_factory=Footprint)
    compiling: bool = False
    is_costly: bool = False
    mentions: set[str] = field(default_factory=set)  # every name in it
    assigns: set[str] = field(default_factory=set)


def episode_word(name: str) -> int:
    return Episode.fields[name][1] // 8


def tab_word(name: str) -> int:
    return Episode.words + Tab.fields[name][1] // 8


class Unit:
    def __init__(
        self, pack: Pack, problems: list[Problem], given: Guardrails | None = None
    ) -> None:
        self.pack, self.problems = pack, problems
        self.given = given or Guardrails()  # a user's, where they hold expressions
        self.bound = dict(CATALOG)  # the views that the programs serve
        self.views: Collection[str] = CATALOG  # those of them to draw; no program depends on which
        self.scopes = Scopes(pack.site.joined)
        self.trees: dict[tuple[str, SitePath], list[ast.stmt]] = {}  # by their text and its site
        self.assembly = Assembly()
        self.heap = self.assembly.heap
        self.tables: dict[str, Table] = {}
        self.functions: dict[str, Function] = {}
        self.variables: dict[str, Variable | None] = {}
        self.blank: list[int] = [0] * (Episode.words + Tab.words)
        self.banks: dict[str, list[int]] = {}
        self.indexes: list[dict[str, Any]] = []
        self.fields: set[str] = set()  # empty while any name may be a field's
        self.shown: set[tuple[str, str]] = set()  # the tables and columns that pages show
        self.sought: list[tuple[str, str | None, Place]] = []  # and those that `seen` asks about
        self.columns_read: dict[ast.AST, tuple[str, str]] = {}  # by each `row.column` so far
        self.undoing: set[str] = set()  # the tables whose `undone` is being compiled
        self.queries = 0
        self.sharers: dict[object, int] = {}
        self.all_rows = 0
        self._index_numbers: dict[tuple[str, object], int] = {}

    @contextmanager
    def reporting(self, code: Code) -> Iterator[None]:
        """Note a mistake made inside, and carry on."""
        try:
            yield
        except Mistake as mistake:
            file, line = getattr(mistake, "place", (code.file, code.line))
            self.problems.append(mistake.at(file, line))
        except RecursionError:
            self.problems.append(
                Problem(code.file, code.line, "this is nested too deep", "split it")
            )
        except Reported:
            pass

    def declaration(self, code: Code) -> tuple[Type, ast.expr | None]:
        return self.scopes.declaration(code, self.pack.site.tables)

    def add_variable(self, kind: Type, word: int, declared: bool = True) -> Variable:
        self.blank.append(word)
        return Variable(len(self.blank) - 1, kind, declared=declared)

    def index(self, table: Table, on: Column | bool) -> int:
        """The number of an index on a column; or of the search index, with prefixes or not."""
        key = table.name, on.name if isinstance(on, Column) else on
        if key not in self._index_numbers:
            self._index_numbers[key] = len(self.indexes)
            if isinstance(on, Column):
                self.indexes.append(equality_index(table, on, self.heap))
            else:
                self.indexes.append(search_index(table, on, self.heap))
        return self._index_numbers[key]

    def base_rows(self, table: Table) -> int:
        """The list of a table's rows in the image."""
        if not self.all_rows:
            most = max(len(other.data) for other in self.tables.values())
            self.all_rows = self.heap.words(np.arange(1, most + 1)) - most
        return self.all_rows + len(table.data)
