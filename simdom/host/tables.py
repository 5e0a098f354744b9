"""A pack's tables read from Python: as the image has them, or as one episode does."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from simdom.compiler.image import Image
from simdom.engine.state.image import Site, Table
from simdom.engine.state.machine import TableState
from simdom.engine.state.tables import HEADER, Written
from simdom.host.execution.memory import Memory


class Change(NamedTuple):
    """A row's cells at the start and now, which are empty where it does not exist."""

    offset: int  # in the overlay
    row: int
    before: dict[str, Any]
    after: dict[str, Any]


class Tables:
    """`block` is an episode's words. Cells are in the engine's form, and rows count from 1."""

    def __init__(self, image: Image, block: np.ndarray | None = None) -> None:
        self.shapes: dict[str, dict[str, list]] = image.probes["columns"]
        self.names = list(self.shapes)
        self._heap = image.arrays["heap"].view(np.int64)
        self._tables = image.arrays["tables"].view(Table.dtype)
        self._states = Site(image.arrays["site"].view(np.int64).data, 0).table_states
        self._block = np.zeros(1, np.int64) if block is None else block
        self._memory = Memory([self._heap, self._block])

    def _base(self, table: str) -> np.ndarray:
        start, width, rows = self._tables[self.names.index(table)].tolist()
        return self._heap[start + width :][: rows * width].reshape(rows, width)

    def distinct(self, table: str, column: str) -> Iterator[Any]:
        """Each value that a column of the image holds."""
        words = self._base(table)[:, list(self.shapes[table]).index(column)]
        return map(self._memory.read, np.unique(words).tolist())

    def _cells(self, table: str, words: np.ndarray) -> dict[str, Any]:
        values = map(self._memory.read, words[: len(self.shapes[table])].tolist())
        return dict(zip(self.shapes[table], values, strict=True))

    def _overlay(self, table: str) -> Iterator[tuple[int, Written]]:
        state = self._states + self.names.index(table) * TableState.words
        offset = TableState(self._block.data, state).latest
        while offset:
            yield offset, (written := Written(self._block.data, offset))
            offset = written.earlier

    def _words(self, table: str, row: int) -> np.ndarray:
        offset = next((at for at, written in self._overlay(table) if written.row == row), 0)
        return self._block[offset + HEADER :] if offset else self._base(table)[row - 1]

    def row(self, table: str, row: int) -> dict[str, Any]:
        """A row's cells as the episode has them now, even if it has been deleted."""
        return self._cells(table, self._words(table, row))

    def value(self, word: int) -> Any:
        return self._memory.read(word)

    def cell(self, table: str, row: int, column: str) -> Any:
        return self.value(int(self._words(table, row)[list(self.shapes[table]).index(column)]))

    def changes(self, table: str) -> list[Change]:
        """The rows that differ from the start, in the order in which they were first written."""
        found = []
        for offset, written in self._overlay(table):
            before = self._cells(table, self._block[written.before :]) if written.before else {}
            after = self._cells(table, self._block[offset + HEADER :]) if written.alive else {}
            if written.step and before != after:
                found.append(Change(offset, written.row, before, after))
        return found[::-1]
