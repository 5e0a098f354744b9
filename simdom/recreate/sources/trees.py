"""The files of a folder or a zip, by name. No name or link leads outside."""

import os
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from simdom.recreate.sources.recording import NotARecording
from simdom.recreate.sources.unpacking import LARGEST_BODY, LARGEST_SOURCE, MOST_FILES, Reading

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_HASHED = re.compile(r"(?:[\w-][\w.-]*/)?[0-9a-f]{40}(?:\.\w+)?")


class Tree:
    def __init__(self, opener: Callable[[str], IO[bytes]], reading: Reading) -> None:
        self.opener, self.reading = opener, reading

    def read(self, name: str, most: int = LARGEST_SOURCE) -> bytes | None:
        try:
            with self.opener(name) as stream:
                return self.reading.read(stream, most)
        except NotARecording:
            raise
        except (*ZIP_FAULTS, KeyError):
            self.reading.note("a file is missing, damaged or outside the folder, and was left out")
            return None

    def body(self, name: str) -> bytes | None:
        data = self.read(name, LARGEST_BODY)
        return data and self.reading.fitting(data)

    def attached(self, folder: str, name: str) -> bytes | None:
        """Playwright names a body by its hash. A HAR can make us read no other file."""
        if _HASHED.fullmatch(name):
            return self.body(posixpath.join(folder, name))
        self.reading.note("an attached body has a name that Playwright does not give")
        return None


def folder_tree(folder: Path, reading: Reading) -> Tree:
    return Tree(partial(_open_within, folder.resolve()), reading)


def _open_within(folder: Path, name: str) -> IO[bytes]:
    if "\0" in name:
        raise FileNotFoundError
    path = (folder / name).resolve()
    if not (path.is_relative_to(folder) and path.is_file()):
        raise FileNotFoundError
    return path.open("rb")


def folder_names(folder: Path, reading: Reading) -> Iterator[str]:
    """Hidden files are passed over, and links to folders are not followed."""
    count = 0
    for place, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        count += len(files)
        _check_count(count, reading)
        shown = (name for name in files if not name.startswith("."))
        yield from (Path(place, name).relative_to(folder).as_posix() for name in shown)


def zip_names(archive: zipfile.ZipFile, reading: Reading) -> list[str]:
    members = archive.infolist()
    _check_count(len(members), reading)
    # zipfile bounds what one read unpacks only for these two.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise reading.refusal("the zip uses a method other than deflate; unpack it first")
    if (declared := sum(member.file_size for member in members)) > reading.left:
        reading.spend(declared)
    return [
        name
        for name in dict.fromkeys(archive.namelist())
        if all(part and not part.startswith((".", "__MACOSX")) for part in name.split("/"))
    ]


def _check_count(files: int, reading: Reading) -> None:
    if files > MOST_FILES:
        raise reading.refusal(f"it has over {MOST_FILES:,} files; name a smaller folder")
