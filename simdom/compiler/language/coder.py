"""Emitting one program: its registers, names and instructions."""

import ast
import math
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from simdom.compiler.assembly import Label, Operand, Place, Step
from simdom.compiler.data import Column, Table
from simdom.compiler.footprints import Footprint
from simdom.compiler.language import source
from simdom.compiler.language.type_rules import BOOL, FLOAT, INT, NOTHING, TEXT
from simdom.compiler.unit import Cell, Effects, Function, Unit, Value, Variable
from simdom.engine.codes import Fault
from simdom.engine.expressions.instructions import Op, Register
from simdom.engine.state.values import LIMIT, NONE
from simdom.pack.problems import Mistake
from simdom.pack.trees.tree import Code
from simdom.pack.types import Type

if TYPE_CHECKING:
    from simdom.compiler.tasks.checks import TaskScope

Names = dict[str, Value | None]  # None for a name whose definition had a mistake

NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")
FORBIDDEN = {
    "writes": ("tables cannot be written here", "write them in a transition's `do` or in `setup`"),
    "assigns": ("variables cannot be set here", "set them in a transition's `do` or in `setup`"),
    "random": ("chance is only drawn at reset", "draw in `setup`, or use noise(...)"),
}
READS: frozenset[str] = frozenset()
CHANGES = frozenset({"writes", "assigns"})
SETS_UP = frozenset(FORBIDDEN)


class _Settings:
    """Changes attributes for a `with` block. It is used too often to be a generator."""

    __slots__ = ("attributes", "others")

    def __init__(self, attributes: dict[str, Any], others: dict[str, Any]) -> None:
        self.attributes, self.others = attributes, others

    def swap(self, *exception: object) -> None:
        attributes, others = self.attributes, self.others
        for name, value in others.items():
            others[name], attributes[name] = attributes[name], value

    __enter__ = __exit__ = swap


class Coder:
    """Programs of one `bank` never run inside each other, and so share their registers."""

    def __init__(
        self, unit: Unit, bank: str | None = "main", allowed: frozenset[str] = READS
    ) -> None:
        self.unit, self.allowed = unit, allowed
        self.bank = unit.banks.setdefault(bank, []) if bank else []
        self.used = 0
        self.label = Label()
        self.steps: list[Step | Label] = [self.label]
        self.names: Names = {}
        self.place: Place = ("", 0)
        self.origin: Code | None = None  # what line numbers count from; None inside a macro
        self.recorders: list[Effects] = []
        self.footprint = Footprint()
        self.cells: list[Cell] | None = None  # those that the hole being compiled shows
        self.cells_start = self.label
        self.last_choice = self.label  # where `choice` last had its list, and had yet to pick
        self.conditional = False
        self.loops: list[tuple[Label, Label]] = []
        self.statement: ast.expr | None = None  # the latest expression that is a whole statement
        self.assigned: set[str] = set()  # names that every path to here has given a value
        self.doubtful: set[int] = set()  # registers of names that some path may have left unset
        self.function: Function | None = None
        self.task: TaskScope | None = None
        self.takes: Collection[str] | None = None  # the task's variables in reach; None for all
        self.form: dict[str, Type] | None = None
        self.counts_sightings = False  # `all` and `any` then try `seen` on every item
        self.keeps_variables = False  # new names last the episode

    def register(self) -> int:
        if self.used == len(self.bank):
            self.bank.append(self.unit.assembly.new_register())
        self.used += 1
        return self.bank[self.used - 1]

    def emit(self, op: Op, a: Operand = 0, b: Operand = 0, c: Operand = 0) -> None:
        self.steps.append(Step(op, (a, b, c), self.place))

    def insert(self, label: Label, steps: list[Step | Label]) -> None:
        """Add instructions at a label that has been passed."""
        index = next(i for i in reversed(range(len(self.steps))) if self.steps[i] is label)
        self.steps[index + 1 : index + 1] = steps

    def move_earlier(self, label: Label, register: int, word: int) -> None:
        operands = (register, self.unit.assembly.constant(word), 0)
        self.insert(label, [Step(Op.MOVE, operands, self.place)])

    def mark(self, label: Label) -> None:
        self.steps.append(label)

    def jump(self, label: Label) -> None:
        self.emit(Op.JUMP, c=label)

    def move(self, register: int, value: Value) -> None:
        if register != value.register:
            self.emit(Op.MOVE, register, value.register)

    def copy(self, value: Value) -> Value:
        result = Value(self.register(), value.type, cells=value.cells)
        self.move(result.register, value)
        return result

    def op(self, op: Op, kind: Type, x: Value | int = 0, y: Value | int = 0) -> Value:
        """Compute a value from two, which may be given as plain words."""
        result = Value(self.register(), kind)
        b, c = (v.register if isinstance(v, Value) else self.word(v).register for v in (x, y))
        self.emit(op, result.register, b, c)
        return result

    def word(self, word: int, kind: Type = INT) -> Value:
        return Value(self.unit.assembly.constant(int(word)), kind, int(word))

    def constant(self, literal: Any) -> Value:
        kinds = {bool: BOOL, int: INT, float: FLOAT, str: TEXT, type(None): NOTHING}
        if type(literal) not in kinds:
            raise Mistake(
                f"{literal!r} is not a value of the pack language", "use text or a number"
            )
        if literal in (math.inf, -math.inf) or (isinstance(literal, int) and abs(literal) > LIMIT):
            raise Mistake("this number is too large", "keep an int within 2**59")
        if isinstance(literal, str) and NOT_TEXT.search(literal):
            raise Mistake("text cannot hold a NUL or a lone surrogate", "remove it")
        word = int(self.unit.heap.value(literal))
        return Value(self.unit.assembly.constant(word), kinds[type(literal)], word, literal)

    def pack(self, values: Sequence[Value | int], kind: Type = NOTHING) -> Value:
        """A list of these, made at compile time if they are all constants."""
        items = [v if isinstance(v, Value) else self.word(v) for v in values]
        if all(item.word is not None for item in items):
            return self.word(self.unit.heap.words(item.word or 0 for item in items), kind)
        result = Value(self.register(), kind)
        self.emit(Op.LIST, result.register, [item.register for item in items])
        return result

    def python(self, name: str, kind: Type, *arguments: Value) -> Value:
        """Have the host call one of its functions."""
        return self.op(Op.PYTHON, kind, self.constant(name), self.pack(arguments))

    def present(self, value: Value) -> Value:
        """The value, with a fault at run time if it is None."""
        if value.type.kind == "none":
            raise Mistake("None is used as a value", "give a value, or test with `is None`")
        if not value.type.optional:
            return value
        if value.type.kind != "row":
            self.emit(Op.PRESENT, Register.DISCARD, value.register)
        return replace(value, type=replace(value.type, optional=False))

    def fault_unless(self, op: Op, left: Value, right: int, fault: Fault) -> None:
        fine = Label()
        self.emit(op, left.register, self.word(right).register, fine)
        self.op(Op.FAIL, NOTHING, fault)
        self.mark(fine)

    def load(self, variable: Variable) -> Value:
        for recorder in self.recorders:
            recorder.variables.add(variable.offset)
        self.footprint.loads.add(variable.offset)
        result = Value(self.register(), variable.type)
        self.emit(Op.LOAD, result.register, variable.offset)
        return result

    def cell(self, row: Value, table: Table, column: Column) -> Value:
        self.read(Cell(row.register, table.name, column.name))
        self.footprint.reads.add((table.name, column.name))
        result = Value(self.register(), column.type)
        self.emit(Op.CELL, result.register, row.register, column.number)
        return result

    def read(self, cell: Cell) -> None:
        for recorder in self.recorders:
            recorder.cells.add(cell)
        self.show(cell)

    def show(self, cell: Cell) -> None:
        """A cell that a hole reads only sometimes is shown through a register that is else 0."""
        if self.cells is None or cell.register < 0:
            return
        if self.conditional:
            witness = self.register()
            self.move_earlier(self.cells_start, witness, 0)
            self.emit(Op.MOVE, witness, cell.register)
            cell = cell._replace(register=witness)
        self.cells.append(cell)

    def scans(self, table: str, mask: int) -> None:
        for recorder in self.recorders:
            recorder.masks[table] = recorder.masks.get(table, 0) | mask

    def does(self, flag: str) -> None:
        if flag in FORBIDDEN and flag not in self.allowed:
            raise Mistake(*FORBIDDEN[flag])
        for recorder in self.recorders:
            recorder.flags.add(flag)

    def having(self, **settings: Any) -> "_Settings":
        return _Settings(vars(self), settings)

    @contextmanager
    def recording(self) -> Iterator[Effects]:
        effects = Effects()
        with self.having(recorders=[*self.recorders, effects]):
            yield effects

    @contextmanager
    def showing(self) -> Iterator[list[Cell]]:
        """Collect the cells that an expression shows."""
        cells: list[Cell] = []
        start = Label()
        self.mark(start)
        with self.having(cells=cells, cells_start=start, conditional=False):
            yield cells

    @contextmanager
    def within(self, code: Code) -> Iterator[None]:
        """Compile an author's text. A mistake gets the line that was reached."""
        self.place = code.file, code.line
        try:
            with self.having(origin=code):
                yield
        except Mistake as mistake:
            raise source.placed(mistake, *self.place) from None

    def reach(self, node: ast.expr | ast.stmt) -> None:
        if self.origin and hasattr(node, "lineno"):
            self.place = self.origin.file, self.origin.line + node.lineno - 1

    def give(self, value: Value | int = NONE) -> None:
        self.emit(Op.RETURN, (value if isinstance(value, Value) else self.word(value)).register)

    def give_up(self) -> None:
        """End a program of separate rules."""
        self.emit(Op.RESUME_AT, c=0)
        self.give(NONE)

    def finish(self) -> Label:
        self.unit.assembly.code += self.steps
        return self.label
