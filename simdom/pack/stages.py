"""What the last reading of a pack folder worked out, so that an edit redoes only its own part."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgpack
import xxhash

from simdom.engine.numba_support.cache import load, store
from simdom.engine.numba_support.sources import source_digest
from simdom.pack.problems import Problem

Result = TypeVar("Result")


def reader_digest() -> str:
    """Of the code that reads a folder. It takes in nothing of the compiler or the kernels."""
    return source_digest(Path(__file__).with_name("folder.py"))


def _digest(data: object) -> bytes:
    return xxhash.xxh3_128_digest(ascii(data).encode())


class Stages:
    """Folders whose last two names agree share a file in the cache. With none, nothing is kept.

    Each result is found by a digest of what it was made from, so none is ever stale.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.is_on = folder is not None
        self.file = ""
        self.former: dict[bytes, bytes] = {}
        self.used: dict[bytes, bytes] = {}
        self._written: dict[int, tuple[object, bytes]] = {}
        if folder:
            self.file = f"{_digest(folder.parts[-2:]).hex()}-{reader_digest()[:16]}.stages"
            self.former = msgpack.unpackb(load(self.file) or b"\x80")

    def result(
        self,
        inputs: Callable[[], object],
        make: Callable[[], Result],
        problems: list[Problem],
        write: Callable[[Result], bytes],
        read: Callable[[bytes], Result | None],
    ) -> Result:
        """What `make` gives. It is kept unless `problems` grows or a file changes meanwhile.

        `inputs` gives plain data. `read` gives None if something beyond them has changed.
        """
        if not self.is_on:
            return make()
        key = _digest(inputs())
        if key in self.former and (kept := read(self.former[key])) is not None:
            self.used[key] = self.former[key]
            return kept
        known = len(problems)
        made = make()
        if made is not None and len(problems) == known and _digest(inputs()) == key:
            self.used[key] = write(made)
        return made

    def note(self, part: object, data: bytes) -> bytes:
        """Remember a page's or a table's bytes, which the built file will want too."""
        self._written[id(part)] = part, data
        return data

    def bytes_of(self, part: Result, write: Callable[[Result], bytes]) -> bytes:
        return self._written[id(part)][1] if id(part) in self._written else write(part)

    def save(self, is_whole: bool) -> None:
        """A reading that met a mistake drops nothing, since the next will want it again."""
        kept = self.used if is_whole else self.former | self.used
        if kept != self.former:
            store(self.file, msgpack.packb(kept))
