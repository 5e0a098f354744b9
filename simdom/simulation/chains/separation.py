"""Two setups may add rows to one table, if the two parts are about different things."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from simdom.compiler.footprints import ROWS
from simdom.host.tables import Tables
from simdom.simulation.chains.compatibility import Compatibility, rows_of
from simdom.simulation.chains.samples import paths_to, value_at


def _leaves(value: Any, shape: list) -> Iterator[tuple[str, Any]]:
    """The texts and the rows in a value, each after its table."""
    kind, table, items = shape
    if value is not None and kind in ("row", "text"):
        yield table, value.casefold() if kind == "text" else value
    elif value is not None and items:
        for place, item in enumerate(value):
            yield from _leaves(item, items[place if kind == "tuple" else 0])


class Separation:
    """They must draw no text or row in common, but for the user.

    And where the first looked rows up by a reference, as a project's members are, the second must
    lead to other rows of the table that is referred to.
    """

    def __init__(self, compatibility: Compatibility) -> None:
        self.compatibility, self.codec = compatibility, compatibility.codec
        self._shared_keys, self._paths = cache(self._new_shared_keys), cache(self._new_paths)

    def _new_shared_keys(self, first: int, second: int) -> set[str] | None:
        """The tables that are referred to, or None if their setups add to no table in common."""
        earlier, later = (self.compatibility.templates[place].setup for place in (first, second))
        added = {write for write in later.writes if write[1] == ROWS}
        if not added & (earlier.writes | rows_of(earlier.keys)):
            return None
        keys = [key for key in earlier.keys if (key[0], ROWS) in added]
        return {self.compatibility.key_table(key) for key in keys}

    def _new_paths(self, task: str, table: str) -> list[tuple[int, list]]:
        codec = self.codec
        return [
            (codec.variables(task)[path.partition(".")[0]][0], followed[0])
            for path in paths_to(codec, task, table)
            if (followed := codec.follow(task, path))
        ]

    def _held(
        self, block: np.ndarray, tables: Tables, number: int, place: int, keys: set[str]
    ) -> set[tuple[str, Any]]:
        codec, template = self.codec, self.compatibility.templates[place]
        drawn, held = codec.image.probes["tasks"][template.name]["drawn"], set()
        for name, (word, shape) in codec.variables(template.name).items():
            if name != template.sampled.user and (name in drawn or keys):
                leaves = _leaves(tables.value(codec.word_of(block, number, word)), shape)
                held |= {leaf for leaf in leaves if leaf[1] and (name in drawn or leaf[0] in keys)}
        for table in keys:
            for word, columns in self._paths(template.name, table):
                if row := value_at(tables, codec.word_of(block, number, word), columns):
                    held.add((table, row))
        return held

    def first_clash(self, block: np.ndarray, places: list[int]) -> int | None:
        """The first part of a chain that is too close to an earlier one."""
        tables = Tables(self.codec.image, block)
        for later, second in enumerate(places):
            for earlier, first in enumerate(places[:later]):
                if (keys := self._shared_keys(first, second)) is not None:
                    held = self._held(block, tables, earlier, first, keys)
                    if held & self._held(block, tables, later, second, keys):
                        return later
        return None
