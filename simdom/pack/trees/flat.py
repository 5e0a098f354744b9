"""A page's tree as a flat run of msgpack records, since real pages nest deeper than msgpack does.

Children come before their parent, which holds a marker in the place of each.
"""

import dataclasses
import functools
import operator
import zlib
from typing import Annotated, Any

import msgpack
from pydantic import Discriminator, Tag, TypeAdapter

from simdom.pack.trees import tree
from simdom.pack.trees.soundness import count_elements, require

LARGEST = 1 << 30
MOST_RECORDS = 5_000_000

_TOO_MANY = f"its pages have over {MOST_RECORDS:,} nodes"
_CHILD = msgpack.ExtType(0, b"")
_DEFAULTS: dict[type, dict[str, Any]] = {  # by class of node; records leave these values out
    each: {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in dataclasses.fields(each)
    }
    for each in vars(tree).values()
    if isinstance(each, type) and dataclasses.is_dataclass(each)
}


@dataclasses.dataclass
class Room:
    """What the rest of a pack's pages may unpack to."""

    size: int = LARGEST
    records: int = MOST_RECORDS


def flatten(page: tree.Page) -> bytes:
    children: list[Any] = []

    def mark(child: object) -> msgpack.ExtType:
        children.append(child)
        return _CHILD

    packer = msgpack.Packer(default=mark)
    records, waiting = [], [page]
    while waiting:
        node = waiting.pop()
        defaults = _DEFAULTS[type(node)]
        fields = {name: v for name, v in vars(node).items() if v != defaults.get(name, ...)}
        records.append(packer.pack({"": type(node).__name__, **fields}))
        waiting += reversed(children)
        children.clear()
    return zlib.compress(b"".join(reversed(records)))


def unflatten(data: bytes, room: Room) -> tuple[tree.Page, int]:
    """Give the page and the count of its elements. Raises ValueError if it is not sound."""
    try:
        records = zlib.decompressobj().decompress(data, room.size + 1)
    except zlib.error as error:
        raise ValueError(error) from None
    room.size -= len(records)
    require(room.size >= 0, f"its pages unpack to over {LARGEST >> 30} GB")
    made: list[Any] = []

    def take_child(code: int, data: bytes) -> object:
        require(made, "a node's child is missing")
        return made.pop()

    unpacker = msgpack.Unpacker(ext_hook=take_child, max_buffer_size=LARGEST)
    unpacker.feed(records)
    validate = _reader().validator.validate_python
    for record in unpacker:
        room.records -= 1
        require(room.records >= 0, _TOO_MANY)
        made.append(validate(record))
    require(len(made) == 1 and isinstance(made[0], tree.Page), "a page is not one tree")
    return made[0], count_elements(made[0])


@functools.cache
def _reader() -> TypeAdapter[Any]:
    """Checks one record. Its children are instances by then, so it never recurses."""
    tagged: list[Any] = [Annotated[each, Tag(each.__name__)] for each in _DEFAULTS]
    either = functools.reduce(operator.or_, tagged)
    tag = Discriminator(lambda record: record.get("") if isinstance(record, dict) else None)
    reader: Any = Annotated[either, tag]
    return TypeAdapter(reader)
