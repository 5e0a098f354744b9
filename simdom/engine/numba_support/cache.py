"""Where compiled kernels and images are kept."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
import xxhash
from filelock import FileLock


def cache_folder() -> Path:
    """Raises OSError if it cannot be made."""
    folder = Path(os.environ.get("SIMDOM_CACHE") or platformdirs.user_cache_dir("simdom"))
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    return folder


@contextmanager
def writable_cache(name: str) -> Iterator[Path]:
    """The folder, locked for the files that start with `name`.

    Numba loads only from where it can write, so a read-only cache is lent as a passing copy.
    """
    folder = cache_folder()
    if os.access(folder, os.W_OK):
        with FileLock(folder / f"{name}.lock"):
            yield folder
        return
    with TemporaryDirectory() as copy:
        Path(copy, "__pycache__").mkdir()
        for file in folder.glob(f"**/{name}.*"):
            target = Path(copy, file.relative_to(folder))
            shutil.copy2(file, target)
            target.chmod(0o600)
        yield Path(copy)


@contextmanager
def verified(folder: Path, name: str) -> Iterator[None]:
    """Delete Numba's files for an entry unless they are as they were left, and note them after.

    Numba has no checksum of its own, and would run damaged machine code.
    """

    def files() -> list[Path]:
        return sorted(folder.glob(f"{name}.*.nb[ci]"))

    def checksum() -> bytes:
        return xxhash.xxh3_64_digest(b"".join(map(Path.read_bytes, files())))

    note = folder / f"{name}.checksum"
    noted = note.read_bytes() if note.exists() else b""
    if noted != checksum():
        for file in files():
            file.unlink()
    yield
    if noted != (found := checksum()):
        note.write_bytes(found)
