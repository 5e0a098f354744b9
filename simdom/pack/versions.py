"""The versions of the shipped packs, and the folders of the earlier ones.

Each version has a manifest, which gives the Git id of each of its files. A file that is the same
today is read from today's pack, and any other from `KEPT`. `tools/versions.py` writes both.
"""

import hashlib
import json
import os
import re
import shutil
from contextlib import suppress
from functools import cache
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory

from simdom.pack.files import LIBRARY, Files
from simdom.pack.problems import PackError, Problem

SHIPPED = Path(str(resources.files("simdom.sitepacks")))
MANIFESTS = SHIPPED / "versions"
KEPT = MANIFESTS / "files"
FORMAT_1_LIBRARY = MANIFESTS / "parts"  # as release 0.1 had it
_VERSION = re.compile(r"(?m)^version: *(\d+)")


def label(name: str, version: int) -> str:
    """How one version of a pack is named and cited."""
    return f"{name}@{version}"


def current_version(name: str) -> int:
    """A shipped pack's, without the cost of reading YAML."""
    found = _VERSION.search((SHIPPED / name / "site.yaml").read_text("utf-8"))
    return int(found[1]) if found else 1


def shipped_versions(name: str) -> list[int]:
    """Of a shipped pack, from the oldest to today's."""
    recorded = (int(path.stem.rpartition("@")[2]) for path in MANIFESTS.glob(f"{name}@*.json"))
    return sorted({*recorded, current_version(name)})


def manifest_of(name: str, version: int) -> Path:
    return MANIFESTS / f"{label(name, version)}.json"


def file_id(data: bytes) -> str:
    """The start of Git's name for these bytes, by which a clone can give them back."""
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()[:16]


def todays_path(name: str, file: str) -> Path:
    """Where a manifest's file is today. Those of parts and joined sites are listed too."""
    top, _, rest = file.partition("/")
    if top == "sites":
        guest, _, inner = rest.partition("/")
        return todays_path(guest, inner)
    return LIBRARY / rest if top == "parts" else SHIPPED / name / file


def holds(path: Path, wanted: str) -> bool:
    return path.is_file() and file_id(path.read_bytes()) == wanted


def earlier_folder(name: str, version: int) -> Path:
    """An earlier version as an ordinary pack folder, which is put together in the cache."""
    from filelock import FileLock

    from simdom.engine.numba_support.cache import cache_folder

    files: dict[str, str] = json.loads(manifest_of(name, version).read_bytes())["files"]
    label_folder = f"{label(name, version)}-{file_id(json.dumps(files).encode())}"
    with suppress(OSError):
        folder = cache_folder() / label_folder / name
        if _is_whole(folder, files):
            return folder
        with FileLock(folder.parent.with_suffix(".lock")):
            return _assembled(folder, version, files)
    return _assembled(Path(_passing_folder(os.getpid()).name, label_folder, name), version, files)


@cache
def _passing_folder(process: int) -> TemporaryDirectory[str]:
    """For a process that cannot write in the cache."""
    return TemporaryDirectory(prefix=f"simdom-{process}-")


def _is_whole(folder: Path, files: dict[str, str]) -> bool:
    found = Files(folder).paths
    return found.keys() == files.keys() and all(holds(found[file], files[file]) for file in files)


def _assembled(folder: Path, version: int, files: dict[str, str]) -> Path:
    if _is_whole(folder, files):
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    for file, wanted in files.items():
        places = KEPT / wanted, todays_path(folder.name, file)
        if not (source := next((path for path in places if holds(path, wanted)), None)):
            cause = f"it shares {places[1]} with today's pack, and that file has been changed"
            advice = "install simdom again, or in a clone run `python tools/versions.py`"
            raise PackError([Problem(label(folder.name, version), 0, cause, advice)])
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / file)
    return folder
