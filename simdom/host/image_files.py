"""An image as a file: a checksum, a msgpack header, and arrays that are mapped where they lie."""

import mmap
import os
from dataclasses import fields
from pathlib import Path

import msgpack
import numpy as np
import xxhash

from simdom.compiler.image import Image, TaskInfo

ALIGNMENT = 64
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
    partial = path.with_suffix(f".{os.urandom(8).hex()}.partial")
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
