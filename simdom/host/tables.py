"""A pack's tables read from Python: as the image has them, or as one episode does."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from simdom.engine.image import Site, Table
from simdom.engine.machine import TableState
from simdom.engine.tables import HEADER, Written
from simdom.host.images import Image
from simdom.host.memory import Memory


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

    def row(self, table: str, row: int) -> dict[str, Any]:
        """A row's cells as the episode has them now, even if it has been deleted."""
        state = self._states + self.names.index(table) * TableState.words
        offset = TableState(self._block.data, state).latest
        while offset and Written(self._block.data, offset).row != row:
            offset = Written(self._block.data, offset).earlier
        words = self._block[offset + HEADER :] if offset else self._base(table)[row - 1]
        return self._cells(table, words)

    def change(self, table: str, offset: int) -> tuple[int, dict[str, Any], dict[str, Any]]:
        """The row at this place of the overlay, and its cells at the start and now, if any."""
        written = Written(self._block.data, offset)
        before = self._cells(table, self._block[written.before :]) if written.before else {}
        after = self._cells(table, self._block[offset + HEADER :]) if written.alive else {}
        return written.row, before, after
