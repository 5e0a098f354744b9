"""Writing a pack's files, without ever losing an edit."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from pathlib import Path

MANIFEST = ".recreated.json"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _files(folder: Path) -> dict[str, Path]:
    """Less hidden files, which a pack never reads."""
    named = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path
        for name, path in named.items()
        if "/." not in f"/{name}" and (path.is_symlink() or not path.is_dir())
    }


def check_unedited(folder: Path) -> None:
    """Raise ValueError unless the folder is new, empty, or just as `write_pack` left it."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; name a new folder")
    present = _files(folder) if folder.exists() else {}
    if not present:
        return
    try:
        written = dict(json.loads((folder / MANIFEST).read_text()))
    except (OSError, ValueError, TypeError):
        raise ValueError(
            f"{folder} holds files that are not a recreated pack; name a new folder"
        ) from None
    now = {n: "" if p.is_symlink() else _digest(p.read_bytes()) for n, p in present.items()}
    if edited := sorted(name for name in {*now, *written} if now.get(name) != written.get(name)):
        listed = ", ".join(edited[:3]) + ", ..." * (len(edited) > 3)
        raise ValueError(
            f"{folder} has been edited since it was made ({listed}); name a new folder"
        )


def read_pack(folder: Path) -> dict[str, str]:
    return {name: path.read_bytes().decode() for name, path in _files(folder).items()}


def write_pack(folder: Path, files: Mapping[str, str]) -> None:
    check_unedited(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in _files(folder).items():
        if name not in files:
            path.unlink()
    for path in sorted(folder.glob("[!.]*/**/"), reverse=True):
        if "/." not in f"/{path.relative_to(folder).as_posix()}" and not any(path.iterdir()):
            shutil.rmtree(path)
    digests = {}
    for name, text in files.items():
        data = text.encode(errors="replace")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        digests[name] = _digest(data)
    (folder / MANIFEST).unlink(missing_ok=True)
    (folder / MANIFEST).write_text(json.dumps(digests, indent=0) + "\n")
