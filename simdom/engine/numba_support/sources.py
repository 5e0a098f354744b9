"""Which of simdom's files a cached result depends on."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import xxhash

_ROOT = Path(__file__).parents[3]
_DATA = (".css", ".csv", ".html", ".json", ".toml", ".txt", ".yaml")
_IMPORT = re.compile(rb"(?:from (simdom[\w.]*) import (\([^)]*\)|.*)|import (simdom[\w.]*))")


def sources_of(*files: str | Path) -> set[Path]:
    """These files, and all of simdom's that they import, however indirectly."""
    reached = {Path(file) for file in files}
    waiting = [*reached]
    while waiting:
        found = _read(waiting.pop())[1] - reached
        reached |= found
        waiting += found
    return reached


@cache
def source_digest(*files: str | Path) -> str:
    """Of those sources and Python's version. It is the same wherever simdom is installed."""
    digests = sorted(_read(file)[0] for file in sources_of(*files))
    return xxhash.xxh3_128_hexdigest(b"".join([sys.version.encode(), *digests]))


@cache
def _read(file: Path) -> tuple[bytes, frozenset[Path]]:
    """Parsing would take longer than all the rest of a warm start, so imports are searched for."""
    text = file.read_bytes()
    imported = frozenset(filter(None, map(_file_of, _modules_in(text))))
    if file.suffix == ".py":
        imported |= _data_in(file.parent)
    return xxhash.xxh3_128_digest(text), imported


@cache
def _data_in(folder: Path) -> set[Path]:
    """The files beside a module, which it may read."""
    return {folder / name for name in _listing(str(folder)) if name.endswith(_DATA)}


def _modules_in(text: bytes) -> Iterator[bytes]:
    for package, names, module in _IMPORT.findall(text):
        yield package or module
        yield from (package + b"." + name for name in re.findall(rb"\w+", names))


@cache
def _file_of(module: bytes) -> Path | None:
    path = "/".join([str(_ROOT), *module.decode().split(".")])
    package, _, name = path.rpartition("/")
    listed = _listing(package)
    if f"{name}.py" in listed:
        return Path(f"{path}.py")
    return Path(path, "__init__.py") if name in listed and "__init__.py" in _listing(path) else None


@cache
def _listing(folder: str) -> frozenset[str]:
    return frozenset(os.listdir(folder) if os.path.isdir(folder) else ())
