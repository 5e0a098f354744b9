"""What a command gave, as the engine wrote it."""

import struct
from typing import Any

import numpy as np

from simdom.engine.state.machine import INLINE, Result, Text, View
from simdom.system.lazy import lazy

TEXT_COLUMNS = len(Text)
VIEWS_START = Result.words * 8  # in a single row's bytes, which hold its Result and then its views
ROW_BYTES = VIEWS_START + TEXT_COLUMNS * View.words * 8
_read_view = struct.Struct("4i").unpack_from  # as View


class Columns:
    """A row an episode. `views` has an Arrow view into `outputs` for each row and Text."""

    def __init__(
        self,
        ids: np.ndarray,
        packs: np.ndarray,
        results: np.ndarray,
        views: np.ndarray,
        outputs: list[Any],
        probed: dict[int, Any],  # by row, after PROBE or AUDIT
    ) -> None:
        self.ids, self.packs, self.results, self.views = ids, packs, results, views
        self.outputs, self.probed, self.count = outputs, probed, len(ids)
        self._views: Any = views.data
        self._views_start = 0

    def result(self, row: int) -> Result:
        """One row's numbers, which are read sooner than a column is made."""
        return Result(self.results.view(np.int64).data, row * Result.words)

    def text(self, row: int, column: int) -> str:
        at = self._views_start + (row * TEXT_COLUMNS + column) * 16
        length, _, chunk, start = _read_view(self._views, at)
        if length > INLINE:
            return str(memoryview(self.outputs[chunk])[start : start + length], "utf-8")
        return struct.unpack_from(f"{length}s", self._views, at + 4)[0].decode() if length else ""


class SingleRow(Columns):
    """One episode's. Its arrays are made only if they are asked for."""

    count, _views_start = 1, VIEWS_START

    def __init__(self, id: int, pack: int, row: bytes, outputs: list[Any]) -> None:
        self._id, self._pack, self._views, self.outputs = id, pack, row, outputs

    ids = lazy(lambda self: np.array([self._id]))  # type: ignore[assignment]
    packs = lazy(lambda self: np.array([self._pack]))  # type: ignore[assignment]
    results = lazy(lambda self: np.frombuffer(self._views, Result.dtype, 1))  # type: ignore[assignment]
    views = lazy(  # type: ignore[assignment]
        lambda self: np.ndarray((1, TEXT_COLUMNS, View.words), np.int64, self._views, VIEWS_START)
    )

    def result(self, row: int) -> Result:
        return Result(self._views, 0)
