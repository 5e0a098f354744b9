"""Finding a pack, and telling whether it has changed, without reading it."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from simdom.pack.files import LIBRARY, Files
from simdom.pack.problems import PackError, Problem, suggest
from simdom.pack.versions import SHIPPED, current_version, earlier_folder, label, shipped_versions

Given = TypeVar("Given")

SITE_FILES = ("site.yaml", "site.yml")
_STRETCH = 16 << 20  # bytes that one thread digests at a time
_BLOCK = 1 << 18


def shipped() -> list[str]:
    """The names of the packs that come with simdom."""
    return sorted(entry.name for entry in SHIPPED.iterdir() if _is_pack(entry))


def pinned(pack: Given, version: int) -> Given | str:
    """A shipped pack's bare name, with this version. A pack given otherwise stays as it is."""
    return label(pack, version) if isinstance(pack, str) and pack in shipped() else pack


def locate(pack: str | os.PathLike[str]) -> Path:
    """Give the absolute path of a shipped pack, a pack folder or a built file.

    A bare name is a shipped pack if there is one, so `./shop` is the way to a folder called shop.
    `shop@1` is one version of it.
    """
    name = os.fspath(pack)
    bare = isinstance(pack, str) and "/" not in name and os.sep not in name
    if bare and name in shipped():
        return SHIPPED / name
    stem, _, version = name.partition("@")
    if bare and stem in shipped() and (version.isdecimal() or not os.path.lexists(name)):
        return _locate_version(stem, version)
    path = Path(os.path.abspath(os.path.expanduser(name)))
    if path.name in SITE_FILES and os.path.isfile(path):
        return path.parent
    if name and (os.path.isfile(path) or _is_pack(path)):
        return path
    if name and os.path.isdir(path):
        inside = [os.path.join(name, found.parent.name) for found in path.glob("*/site.yaml")]
        cause = "this folder has no site.yaml"
        advice = suggest("", inside) if inside else "name the folder that holds the pack's"
    else:
        cause = "there is no such pack"
        advice = f"give a pack folder, a built pack, or one of {', '.join(shipped())}"
        if bare:
            advice = suggest(name.lower(), shipped(), advice)
        elif os.path.isdir(path.parent):
            nearby = [found.parent.name for found in path.parent.glob("*/site.yaml")]
            advice = suggest(path.name, nearby, advice)
    raise PackError([Problem(name or "''", 0, cause, advice)])


def _locate_version(name: str, version: str) -> Path:
    known = {str(number): number for number in shipped_versions(name)}
    if version not in known:
        cause = f"this simdom has no version {version!r} of {name}"
        advice = f"give {' or '.join(label(name, number) for number in known.values())}"
        is_later = version.isdecimal() and version.strip("0")
        raise PackError(
            [Problem(f"{name}@{version}", 0, cause, advice + ", or upgrade" * bool(is_later))]
        )
    is_current = known[version] == current_version(name)
    return SHIPPED / name if is_current else earlier_folder(name, known[version])


def fingerprint(path: str | os.PathLike[str]) -> str:
    """Digest a built file, or a folder's name and all that reading it could read."""
    path = Path(path)
    if path.is_dir():
        files = Files(path)
        header = [files.folder.name, *sorted(files.refused)]
        paths = files.paths | {f"/{name}": part for name, part in Files(LIBRARY).paths.items()}
        sites = (file for name, file in files.paths.items() if name.endswith(SITE_FILES))
        if any(b"sites" in file.read_bytes().replace(b"\0", b"") for file in sites):
            for guest in shipped():
                paths |= {
                    f"//{guest}/{n}": part for n, part in Files(SHIPPED / guest).paths.items()
                }
    else:
        header, paths = [], {"": path}
    stretches = [
        (name, file, start)
        for name, file in paths.items()
        for start in range(0, file.stat().st_size + 1, _STRETCH)
    ]
    names, sources, starts = zip(*stretches, strict=True)
    if any(starts):
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            digests = list(pool.map(_digest, sources, starts))
    else:
        digests = list(map(_digest, sources, starts))
    return hashlib.sha256(ascii((header, names, digests)).encode()).hexdigest()[:32]


def _digest(path: Path, start: int) -> str:
    digest = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            file.seek(start)
            while file.tell() < start + _STRETCH and (block := file.read(_BLOCK)):
                digest.update(block)
    except OSError:
        return "unreadable"  # reading the pack reports it, if the pack needs it
    return digest.hexdigest()


def _is_pack(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in SITE_FILES)
