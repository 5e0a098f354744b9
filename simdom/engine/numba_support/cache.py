"""The cache folder, and files in it that are made once and checked whenever they are read."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import platformdirs
import xxhash
from filelock import FileLock

_CHECKSUM = 8  # bytes


def cache_folder() -> Path:
    """Raises OSError if it cannot be made."""
    folder = Path(os.environ.get("SIMDOM_CACHE") or platformdirs.user_cache_dir("simdom"))
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    return folder


def _checksum(name: str, data: bytes) -> bytes:
    digest = xxhash.xxh3_64(name.encode())
    digest.update(data)
    return digest.digest()


def exists(name: str) -> bool:
    with suppress(OSError):
        return (cache_folder() / name).exists()
    return False


def load(name: str) -> bytes | None:
    """None if it is missing or damaged."""
    with suppress(OSError), (cache_folder() / name).open("rb") as file:
        claimed, data = file.read(_CHECKSUM), file.read()
        return data if claimed == _checksum(name, data) else None
    return None


def store(name: str, data: bytes) -> None:
    """Keep it if the folder can be written. Readers see all of it or none."""
    with suppress(OSError):
        partial = cache_folder() / f"{name}.{os.urandom(8).hex()}.partial"
        try:
            partial.write_bytes(_checksum(name, data) + data)
            partial.replace(partial.with_name(name))
        finally:
            partial.unlink(missing_ok=True)


def made_once(name: str, make: Callable[[], bytes]) -> bytes:
    """Processes that ask together wait for the first, unless the folder cannot be written."""
    if (data := load(name)) is not None:
        return data
    with ExitStack() as held:
        with suppress(OSError):
            held.enter_context(FileLock(cache_folder() / f"{name}.lock"))
        if (data := load(name)) is None:
            store(name, data := make())
        return data
