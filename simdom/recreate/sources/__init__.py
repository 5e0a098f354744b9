"""Reading HAR, WARC, wget mirrors and saved pages into one list of exchanges."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from simdom.recreate.sources.har import is_json, read_har
from simdom.recreate.sources.messages import Message, is_markup, settle
from simdom.recreate.sources.mhtml import is_mhtml, read_mhtml
from simdom.recreate.sources.mirror import read_mirror
from simdom.recreate.sources.recording import Exchange, NotARecording, Recording, Secrets, Step
from simdom.recreate.sources.trees import ZIP_FAULTS, Tree, folder_names, folder_tree, zip_names
from simdom.recreate.sources.unpacking import GZIP, LARGEST_SOURCE, Reading
from simdom.recreate.sources.warc import is_warc, read_warc

__all__ = ["Exchange", "NotARecording", "Recording", "Secrets", "Step", "read_sources"]

_ARCHIVE = re.compile(r"\.(har|warc|mhtml?|mht)(\.gz)?$", re.IGNORECASE)
_TRACE = re.compile(r"([^/]*/)?([\w-]*trace|test)\.(trace|network)")
_FORMATS = "give a HAR, a WARC, a wget mirror or saved pages"


def read_sources(paths: Sequence[Path]) -> Recording:
    """A file's content tells its format. Raises NotARecording, which is a ValueError."""
    messages: list[Message | Step] = []
    notes: list[str] = []
    for path in map(Path, paths):
        if path.is_dir():
            reading = Reading(str(path), LARGEST_SOURCE)
            names = list(folder_names(path, reading))
            messages += _read_tree(folder_tree(path, reading), names, path.resolve().name)
        elif path.is_file():
            reading = Reading(str(path), path.stat().st_size)
            messages += _read_file(path, reading)
        else:
            raise NotARecording(f"{path}: there is no such file or folder; {_FORMATS}")
        notes += reading.notes()
    return settle(messages, notes)


def _read_file(path: Path, reading: Reading) -> Iterator[Message | Step]:
    reading.spend(path.stat().st_size)
    data, tree = path.read_bytes(), folder_tree(path.parent, reading)
    if data.startswith(b"PK"):
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_FAULTS:
            raise reading.refusal("the zip is cut off or damaged") from None
        return _read_tree(Tree(archive.open, reading), zip_names(archive, reading), path.stem)
    if is_markup(data):
        assets = path.with_name(f"{path.stem}_files")
        names = [f"{assets.name}/{name}" for name in folder_names(assets, reading)]
        return _read_pages(tree, [path.name, *names], path.stem)
    return _read_archive(data, tree, "")


def _read_archive(data: bytes, tree: Tree, folder: str) -> Iterator[Message | Step]:
    reading = tree.reading
    if data.startswith(GZIP):
        data = reading.gunzip(data)
    if is_warc(data):
        return read_warc(data, reading)
    if is_json(data):
        return read_har(data, lambda name: tree.attached(folder, name), reading)
    if is_mhtml(data):
        return read_mhtml(data, reading)
    raise reading.refusal(f"{'this is no recording' if data else 'it is empty'}; {_FORMATS}")


def _read_tree(tree: Tree, names: list[str], title: str) -> Iterator[Message | Step]:
    """Where there are archives, the other files are their attachments or their leavings."""
    if any(map(_TRACE.fullmatch, names)):
        advice = "record with Playwright's record_har_path, or with `simdom record --script`"
        raise tree.reading.refusal(f"this is a Playwright trace, which is not read; {advice}")
    archives = sorted(filter(_ARCHIVE.search, names))
    if not archives or any(posixpath.basename(name) == "index.html" for name in names):
        yield from _read_pages(tree, names, title)
        return
    for name in archives:
        if (data := tree.read(name)) is not None:
            yield from _read_archive(data, tree, posixpath.dirname(name))


def _read_pages(tree: Tree, names: list[str], title: str) -> Iterator[Message | Step]:
    if not (messages := list(read_mirror(tree, names, title))):
        raise tree.reading.refusal(f"it holds no page; {_FORMATS}")
    return iter(messages)
