"""The files of a pack folder: the one way to read them, which never leaves the folder."""

import io
import os
import posixpath
from pathlib import Path

import webencodings

from simdom.pack.problems import Mistake, PackError, Problem, suggest

LIBRARY = Path(__file__).parent / "parts"
BUILT_SUFFIX = ".simdom"
MOST_FILES = 100_000


class Files:
    """A folder's regular files, by their names within it, less hidden and built files.

    `refused` holds what is there but will not be read. `prefix` goes before a name in messages.
    """

    def __init__(self, folder: Path, prefix: str = "") -> None:
        self.folder = Path(os.path.realpath(folder))
        self.prefix = prefix
        self.paths: dict[str, Path] = {}
        self.refused: dict[str, Mistake] = {}
        waiting = [""]
        while waiting:
            waiting += self._list(waiting.pop())
            if len(self.paths) + len(waiting) > MOST_FILES:
                cause = f"this folder holds more than {MOST_FILES:,} files"
                raise PackError([Problem(str(folder), 0, cause, "give the pack its own folder")])
        self.paths = dict(sorted(self.paths.items()))

    def _list(self, inside: str) -> list[str]:
        """Note the files of one folder, and give its folders."""
        try:
            entries = list(os.scandir(self.folder / inside))
        except OSError as error:
            self.refused[inside.rstrip("/")] = _unreadable(inside or "the folder", error)
            return []
        folders = []
        for entry in entries:
            name = inside + entry.name
            if entry.name.startswith((".", "__pycache__")) or entry.name.endswith(BUILT_SUFFIX):
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.append(name + "/")
            elif entry.is_file(follow_symlinks=False):
                self.paths[name] = Path(entry.path)
            elif not (target := Path(os.path.realpath(entry.path))).is_relative_to(self.folder):
                self.refused[name] = Mistake(
                    f"{name} is a link that leads out of the pack", "put a copy in its place"
                )
            elif os.path.isfile(target):
                self.paths[name] = target
            else:
                self.refused[name] = Mistake(
                    f"{name} is not a regular file or folder", "put one in its place"
                )
        return folders

    def under(self, folder: str) -> list[str]:
        """The names inside a folder. Refused ones are among them, so that reading reports them."""
        names = [*self.paths, *self.refused]
        return sorted(name for name in names if f"{name}/".startswith(f"{folder}/"))

    def read(self, name: str, limit: int) -> bytes:
        """Give the bytes of a file that holds at most `limit` of them, or raise Mistake."""
        name = tidy_name(name)
        if name.startswith(("/", "../")) or name[1:3] == ":/":
            raise Mistake(f"{name} is outside the pack", "copy it into the pack's folder")
        for refused, mistake in self.refused.items():
            if not refused or f"{name}/".startswith(f"{refused}/"):
                raise mistake
        if name not in self.paths:
            otherwise = "give a path from the pack's folder; hidden files are not read"
            raise Mistake(f"there is no file {name!r}", suggest(name, self.paths, otherwise))
        return read_file(self.paths[name], name, limit)


def tidy_name(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/"))


def read_file(path: Path, name: str, limit: int) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise Mistake(f"{name} is larger than {limit >> 20:,} MB", "split it, or cut it down")
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(name, error) from None


def decode(data: bytes, file: str) -> str:
    """Give UTF-8, or UTF-16 with a byte order mark, as text whose lines end in a line feed."""
    save = 'save the file as UTF-8 (in Excel, "CSV UTF-8")'
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        cause = f"the byte {error.object[error.start]:#04x} is not {error.encoding.upper()} text"
        raise PackError([Problem(file, line, cause, save)]) from None
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise PackError([Problem(file, line, "text cannot hold a NUL", f"remove it, or {save}")])
    return text


def _unreadable(name: str, error: OSError) -> Mistake:
    return Mistake(f"{name} cannot be read ({error.strerror})", "check its path and permissions")
