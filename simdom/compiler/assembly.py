"""The image as it is put together: constants, registers and instructions."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from simdom.engine.expressions.instructions import Op, Register
from simdom.engine.numba_support.intrinsics import bits_of
from simdom.engine.numba_support.spans import Record
from simdom.engine.state.image import Instruction
from simdom.engine.state.machine import SPARE, Region
from simdom.engine.state.values import EMPTY_LIST, EMPTY_TEXT, MAX_LENGTH, NONE, Tag, reference
from simdom.pack.problems import Mistake
from simdom.views.spelling import bare

Place = tuple[str, int]
LARGEST_IMAGE = 1 << 31


@dataclass(eq=False, slots=True)
class Label:
    pc: int = 0


# A list stands for a variable number of operands, and may grow until the image is linked.
Operand = int | Label | list[int]


@dataclass(slots=True)
class Step:
    op: Op
    operands: tuple[Operand, Operand, Operand]
    place: Place


@lru_cache(maxsize=1 << 14)
def is_plain(text: str, leads: str = "'\"\n ") -> bool:
    """Whether tidying leaves it as it is, and so does quoting it after each of `leads`."""
    if not text.isprintable() or text != " ".join(text.split()) or not text:
        return False
    return not any(
        lead in text or "\\" in text if lead in "'\"" else bare(text, lead) != text
        for lead in leads
    )


class Heap:
    """The image's words. Equal constants are stored once."""

    def __init__(self) -> None:
        self.chunks: list[Any] = [bytes(8)]
        self.size = 1
        self.known: dict[Any, int] = {}

    def add(self, data: Any) -> int:
        """Store any contiguous buffer. Gives its offset in words."""
        start, length = self.size, memoryview(data).nbytes
        self.chunks += [data, bytes(-length % 8)] if length else []
        self.size += -(-length // 8)
        if self.size * 8 >= LARGEST_IMAGE:
            raise Mistake("the pack's data takes more than 2 GB", "use fewer rows or shorter text")
        return start

    def offset_of(self, data: bytes) -> int:
        if data not in self.known:
            self.known[data] = self.add(data)
        return self.known[data]

    def text(self, text: str) -> int:
        data = text.encode()
        if len(data) > MAX_LENGTH:
            raise Mistake("this text is longer than 16 MB", "shorten it")
        tag = Tag.PLAIN if is_plain(text) else Tag.TEXT
        return (
            reference(tag, Region.IMAGE, self.offset_of(data) * 8, len(data))
            if data
            else EMPTY_TEXT
        )

    def words(self, items: Iterable[int] | np.ndarray) -> int:
        """A list of values that are already words."""
        if isinstance(items, np.ndarray):
            array = np.ascontiguousarray(items, np.int64)
            offset = self.add(array)
        else:
            array = np.array(list(items), np.int64)
            offset = self.offset_of(array.tobytes())
        return reference(Tag.LIST, Region.IMAGE, offset, len(array)) if len(array) else EMPTY_LIST

    def copied(self, text: bytes) -> int:
        """A text that is only ever copied, and so need not be UTF-8."""
        if len(text) > MAX_LENGTH:
            raise Mistake("this text is longer than 16 MB", "shorten it")
        return reference(Tag.TEXT, Region.IMAGE, self.offset_of(text) * 8, len(text))

    def texts(self, texts: tuple[bytes, ...]) -> int:
        """The offset of a list of texts that are only ever copied."""
        if texts not in self.known:
            values = {text: self.copied(text) for text in dict.fromkeys(texts)}
            self.known[texts] = self.add(np.fromiter(map(values.__getitem__, texts), np.int64))
        return self.known[texts]

    def value(self, value: object) -> int:
        match value:
            case None:
                return NONE
            case str():
                return self.text(value)
            case float():
                offset = self.offset_of(np.int64(bits_of(value)).tobytes())
                return reference(Tag.FLOAT, Region.IMAGE, offset, int(value != 0))
            case list() | tuple():
                return self.words(map(self.value, value))
        return int(value)  # type: ignore[call-overload]

    def array(self) -> np.ndarray:
        return np.frombuffer(b"".join([*self.chunks, bytes(8 * SPARE)]), np.int64)


def is_next(code: list[Step | Label], index: int, target: Operand) -> bool:
    """Whether the target is among the labels that start at this index."""
    while index < len(code) and code[index] is not target and isinstance(code[index], Label):
        index += 1
    return index < len(code) and code[index] is target


class Assembly:
    def __init__(self) -> None:
        self.heap = Heap()
        self.registers: list[int] = [NONE] * len(Register)
        self.constants: dict[int, int] = {}
        self.code: list[Step | Label] = [Step(Op.RETURN, (0, 0, 0), ("", 0))]

    def new_register(self, word: int = NONE) -> int:
        self.registers.append(word)
        return len(self.registers) - 1

    def constant(self, word: int) -> int:
        """The register that always holds this word."""
        if word not in self.constants:
            self.constants[word] = self.new_register(word)
        return self.constants[word]

    def link(self) -> tuple[np.ndarray, np.ndarray, list[Place]]:
        """Fix the labels. Gives the instructions, their operands and their places in the pack."""
        steps: list[Step] = []
        for index, item in enumerate(self.code):
            if isinstance(item, Label):
                item.pc = len(steps)
            elif item.op is not Op.JUMP or not is_next(self.code, index + 1, item.operands[2]):
                steps.append(item)
        operands: list[int] = [0]

        def resolve(operand: Operand) -> int:
            if not isinstance(operand, list):
                return operand.pc if isinstance(operand, Label) else operand
            operands.extend([len(operand), *operand])
            return len(operands) - len(operand) - 1

        code = [(step.op, *map(resolve, step.operands)) for step in steps]
        places = [step.place for step in steps]
        return np.array(code, Instruction.dtype), np.array(operands, np.int32), places


def records(kind: type[Record], rows: Iterable[dict[str, Any]]) -> np.ndarray:
    """An array of records. A field left out is zero, and a label is its instruction."""
    listed = list(rows)
    array = np.zeros(len(listed), kind.dtype)  # padding too, so that equal packs give equal bytes
    for name in kind.fields:
        column = [row.get(name, 0) for row in listed]
        array[name] = [value.pc if type(value) is Label else value for value in column]
    return array
