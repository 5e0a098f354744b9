"""The cache of images, which spares compiling a pack again."""

import hashlib
import mmap
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

import msgpack
import numpy as np
import xxhash
from filelock import FileLock

from simdom.compiler.image import Image, TaskInfo
from simdom.engine.numba_support.cache import cache_folder, exists, load, store
from simdom.engine.numba_support.collector import collector_paused
from simdom.engine.numba_support.sources import source_digest
from simdom.pack.guardrails import Guardrails
from simdom.pack.locate import fingerprint, locate
from simdom.pack.problems import Problem
from simdom.pack.stages import Stages

ALIGNMENT = 64
KEPT_FOR = 30 * 24 * 3600  # seconds; a pack that is still in use is then compiled again
PRUNED = (".image", ".latest", ".letters", ".lock", ".partial", ".stages")
UNREADABLE = (OSError, ValueError, LookupError, TypeError, OverflowError)  # from a damaged header


def checksum(header: bytes, arrays: dict[str, np.ndarray]) -> bytes:
    digest = xxhash.xxh3_64(header)
    for name in sorted(arrays):
        digest.update(arrays[name].view(np.uint8).data)
    return digest.digest()


def save(image: Image, path: Path) -> None:
    header = {field.name: getattr(image, field.name) for field in fields(image)}
    header["arrays"] = {name: array.nbytes for name, array in image.arrays.items()}
    packed = msgpack.packb(header)
    packed = checksum(packed, image.arrays) + packed
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        for data in (len(packed).to_bytes(8, "little") + packed, *image.arrays.values()):
            file.write(data if isinstance(data, bytes) else data.view(np.uint8).data)
            file.write(bytes(-file.tell() % ALIGNMENT))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def mapped(path: Path) -> Image:
    """Processes that open one image share its memory."""
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    position = 8 + int.from_bytes(data[:8], "little")
    claimed, packed = data[8:16], data[16:position]
    header, arrays = msgpack.unpackb(packed), {}
    for name, size in header["arrays"].items():
        position += -position % ALIGNMENT
        arrays[name] = np.frombuffer(data, np.uint8, size, position)
        position += size
    if claimed != checksum(packed, arrays):
        raise ValueError(f"{path} is damaged")
    tasks = [TaskInfo(name, tuple(tags), *rest) for name, tags, *rest in header["tasks"]]
    return Image(**header | {"arrays": arrays, "tasks": tasks})


def compiler_digest() -> str:
    return source_digest(__file__)[:16]


def keep_images() -> None:
    """Spare this compiler's images however old, since a container's files are never renewed."""
    store(f"{compiler_digest()}.kept", b"")


def prune(image: Path, source: Path | None) -> None:
    """Remove the image that an edit of this source has outdated, and all that is old."""
    is_kept = exists(f"{compiler_digest()}.kept")
    for path in image.parent.iterdir():
        if path.suffix in PRUNED and not (is_kept and compiler_digest() in path.name):
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - KEPT_FOR:
                    path.unlink()
    if source:
        note = f"{xxhash.xxh3_128_hexdigest(os.fsencode(source))}-{compiler_digest()}.latest"
        if former := load(note):
            image.with_name(former.decode()).unlink(missing_ok=True)
        store(note, image.name.encode())


class Recipe(NamedTuple):
    """How to make an image, which is named by all that it is made from, wherever that lies."""

    contents: str  # a fingerprint, if it has a path
    make: Callable[[], Image]
    path: Path | None = None

    @property
    def file_name(self) -> str:
        return f"{xxhash.xxh3_128_hexdigest(self.contents.encode())}-{compiler_digest()}.image"

    @property
    def is_cached(self) -> bool:
        return exists(self.file_name)

    def open(self) -> Image:
        """With no folder to write in, it is made for this process alone."""
        image = None
        with suppress(OSError):
            file = cache_folder() / self.file_name
            with suppress(*UNREADABLE):
                return mapped(file)
            with FileLock(file.with_suffix(".lock")):
                with suppress(*UNREADABLE):
                    return mapped(file)
                image = self.make()
                if self.path and fingerprint(self.path) != self.contents:
                    return image  # it was edited meanwhile, and may have some of each version
                prune(file, self.path)
                save(image, file)
                return mapped(file)
        return image or self.make()


@collector_paused()
def compile_image(
    source: Path | bytes,
    rules: Guardrails | None = None,
    extras: bool = False,
    designs: bool = False,
) -> Image:
    """From a folder, a built file, or a built file's bytes."""
    from simdom.compiler.link import compile_pack
    from simdom.pack.built import from_bytes, to_bytes
    from simdom.pack.folder import read_folder

    problems: list[Problem] = []
    if isinstance(source, Path) and source.is_dir():
        pack = read_folder(source, problems, stages := Stages(source))
        image = compile_pack(pack, problems)
        assert pack
        built = to_bytes(pack, stages)
    else:
        built, name = (
            (source, "built pack")
            if isinstance(source, bytes)
            else (source.read_bytes(), source.name)
        )
        pack = from_bytes(built, name)
        pack.site.variety |= designs
        image = compile_pack(pack, problems, rules, extras)
    image.arrays["built"] = np.frombuffer(built, np.uint8)
    image.digest = hashlib.sha256(built).hexdigest()[:32]
    return image


def recipe_of(pack: str | os.PathLike[str] | bytes) -> Recipe:
    if isinstance(pack, bytes):
        return Recipe(hashlib.sha256(pack).hexdigest()[:32], lambda: compile_image(pack))
    path = locate(pack)
    return Recipe(fingerprint(path), lambda: compile_image(path), path)


def open_image(pack: str | os.PathLike[str] | bytes) -> Image:
    return recipe_of(pack).open()


def with_rules(
    image: Image, given: Guardrails, extras: bool = False, designs: bool = False
) -> Image:
    """The image with the expressions of a user's guardrails compiled in, if they have any.

    With `extras`, it also holds clutter and the pages of glitches. It has designs if it
    had them, or with `designs`.
    """
    rules, own = given.with_code(), image.settings
    designs = designs or own["variety"]
    if not rules.model_fields_set and (extras, designs) == (own["extras"], own["variety"]):
        return image
    identity = image.digest + rules.model_dump_json(exclude_unset=True) + repr((extras, designs))
    return Recipe(identity, lambda: compile_image(image.built, rules, extras, designs)).open()
