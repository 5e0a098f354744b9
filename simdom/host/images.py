"""The cache of images, which spares compiling a pack again."""

import hashlib
import json
import os
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import xxhash
from filelock import FileLock

from simdom.compiler.image import Image
from simdom.engine.numba_support.cache import cache_folder, exists, load, store
from simdom.engine.numba_support.collector import collector_paused
from simdom.engine.numba_support.sources import source_digest
from simdom.host.image_files import UNREADABLE, mapped, save
from simdom.pack.guardrails import Guardrails
from simdom.pack.locate import fingerprint, locate
from simdom.pack.problems import Problem
from simdom.pack.stages import Stages

KEPT_FOR = 30 * 24 * 3600  # seconds; a pack that is still in use is then compiled again
PRUNED = (".built", ".image", ".latest", ".letters", ".lock", ".partial", ".stages")
PROGRAMS, DRAWINGS = ("code", "operands", "registers"), ("draw_ops", "drawings", "heap")


def compiler_digest() -> str:
    return source_digest(__file__)[:16]


def _file_name(*identity: object) -> str:
    return f"{xxhash.xxh3_128_hexdigest(ascii(identity).encode())}-{compiler_digest()}"


def keep_images() -> None:
    """Spare this compiler's images however old, since a container's files are never renewed."""
    store(f"{compiler_digest()}.kept", b"")


def prune(image: Path, source: object) -> None:
    """Remove the image that an edit of this source has outdated, and all that is old."""
    is_kept = exists(f"{compiler_digest()}.kept")
    for path in image.parent.iterdir():
        if path.suffix in PRUNED and not (is_kept and compiler_digest() in path.name):
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - KEPT_FOR:
                    path.unlink()
    if source:
        note = _file_name(source) + ".latest"
        if former := load(note):
            image.with_name(former.decode()).unlink(missing_ok=True)
        store(note, image.name.encode())


class Additions(NamedTuple):
    """What an image holds only if a simulator asks for it."""

    extras: bool = False  # clutter, and the pages of glitches
    designs: bool = False  # which its pack does not ask for itself
    all_views: bool = False
    harness_views: tuple[str, ...] = ()


NO_ADDITIONS = Additions()


def additions_of(image: Image) -> Additions:
    settings = image.settings
    designs = settings["variety"] and not settings["has_own_designs"]
    views = settings["all_views"], tuple(settings["harness_views"])
    return Additions(settings["extras"], designs, *views)


class Recipe(NamedTuple):
    """How to make an image. It is named by its built pack, whichever folder or file gave that."""

    source: Path | bytes
    digest: str  # of the bytes, or the path's fingerprint
    wanted: Additions
    rules: Guardrails | None = None

    @property
    def path(self) -> Path | None:
        return self.source if isinstance(self.source, Path) else None

    @property
    def is_cached(self) -> bool:
        return exists(self._image_name())

    def open(self) -> Image:
        """With no folder to write in, it is made for this process alone."""
        image = None
        with suppress(OSError):
            folder = cache_folder()
            with suppress(*UNREADABLE):
                return mapped(folder / self._image_name())
            with FileLock(folder / f"{self._named(self.digest, False)}.lock"):
                with suppress(*UNREADABLE):
                    return mapped(folder / self._image_name())
                image = compile_image(self.source, self.wanted, self.rules)
                facts = image.digest, bool(self.path and image.settings["has_own_designs"])
                file = folder / self._named(*facts)
                prune(file, self.path and (str(self.path), self.wanted))
                save(image, file)
                if self.path and fingerprint(self.path) == self.digest:  # not edited meanwhile
                    store(f"{_file_name(self.digest)}.built", json.dumps(facts).encode())
                return mapped(file)
        return image or compile_image(self.source, self.wanted, self.rules)

    def _image_name(self) -> str:
        """That of no file, for a path whose files have not been built as they now are."""
        if not self.path:
            return self._named(self.digest, False)
        note = load(f"{_file_name(self.digest)}.built")
        return self._named(*json.loads(note)) if note else "unbuilt"

    def _named(self, built_digest: str, has_own_designs: bool) -> str:
        wanted = self.wanted._replace(designs=self.wanted.designs and not has_own_designs)
        return _file_name(built_digest, wanted, _spelt(self.rules)) + ".image"


@collector_paused()
def compile_image(
    source: Path | bytes, wanted: Additions = NO_ADDITIONS, rules: Guardrails | None = None
) -> Image:
    """From a folder, a built file, or a built file's bytes."""
    from simdom.compiler.link import compile_pack
    from simdom.pack.built import from_bytes, to_bytes
    from simdom.pack.folder import read_folder

    problems: list[Problem] = []
    if isinstance(source, Path) and source.is_dir():
        pack = read_folder(source, problems, stages := Stages(source))
        built = to_bytes(pack, stages) if pack and not problems else b""
    else:
        built = source if isinstance(source, bytes) else source.read_bytes()
        pack = from_bytes(built, "built pack" if isinstance(source, bytes) else source.name)
    has_own_designs = bool(pack and pack.site.variety)
    if pack:
        pack.site.variety |= wanted.designs
    image = compile_pack(
        pack, problems, rules, wanted.extras, wanted.all_views, wanted.harness_views
    )
    image.arrays["built"] = np.frombuffer(built, np.uint8)
    image.digest = hashlib.sha256(built).hexdigest()[:32]
    image.settings |= {"rules": _spelt(rules), "has_own_designs": has_own_designs}
    return image


def _spelt(rules: Guardrails | None) -> str:
    return rules.model_dump_json(exclude_unset=True) if rules and rules.model_fields_set else ""


def recipe_of(pack: str | os.PathLike[str] | bytes, wanted: Additions = NO_ADDITIONS) -> Recipe:
    if isinstance(pack, bytes):
        return Recipe(pack, hashlib.sha256(pack).hexdigest()[:32], wanted)
    return Recipe(path := locate(pack), fingerprint(path), wanted)


def open_image(pack: str | os.PathLike[str] | bytes) -> Image:
    return recipe_of(pack).open()


def with_rules(
    image: Image,
    given: Guardrails,
    extras: bool = False,
    designs: bool = False,
    harness_views: tuple[str, ...] = (),
) -> Image:
    """The image with the expressions of a user's guardrails compiled in, if they have any.

    With `extras`, it also holds clutter and the pages of glitches. It has designs if it
    had them, or with `designs`. It keeps its harness views unless others are given.
    """
    rules, own = given.with_code(), additions_of(image)
    wanted = own._replace(extras=extras, designs=own.designs or designs > image.settings["variety"])
    wanted = wanted._replace(harness_views=harness_views or own.harness_views)
    if wanted == own and _spelt(rules) in ("", image.settings["rules"]):
        return image
    return Recipe(image.built, image.digest, wanted, rules).open()


def with_all_views(image: Image) -> Image:
    """An image that runs the same episodes in the same memory, and can draw them in any view."""
    if (own := additions_of(image)).all_views:
        return image
    spelt = image.settings["rules"]
    rules = Guardrails.model_validate_json(spelt) if spelt else None
    full = Recipe(image.built, image.digest, own._replace(all_views=True), rules).open()
    if any(full.arrays[name].tobytes() != image.arrays[name].tobytes() for name in PROGRAMS):
        raise RuntimeError(f"compiling the other views of {image.name} changed its programs")
    drawn = {name: full.arrays[name] for name in DRAWINGS}
    return replace(image, arrays=image.arrays | drawn, settings=full.settings)
