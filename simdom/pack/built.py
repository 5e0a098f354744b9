"""A pack as one file: a magic word, a format number, a checksum and a msgpack body."""

import hashlib
import struct
from typing import Any

import msgpack
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel, ConfigDict, ValidationError

from simdom.engine.numba_support.collector import collector_paused
from simdom.pack.composition.scopes import Scopes
from simdom.pack.data.arrow import read_table, unpacked_size, write_table
from simdom.pack.data.cells import stored_type
from simdom.pack.data.columns import check_storable
from simdom.pack.guardrails import Guardrails
from simdom.pack.model import FORMAT, Pack, SharedRules, Site, Task, Transition
from simdom.pack.problems import Mistake, PackError, Problem, first_problem
from simdom.pack.stages import Stages
from simdom.pack.trees.flat import Room, flatten, unflatten
from simdom.pack.trees.soundness import require
from simdom.pack.types import INT_LIMIT, Type

MAGIC = b"\x89simdom\n"
LARGEST_DATA = 4 << 30  # bytes, unpacked

_HEADER = struct.Struct("<8sI32s")  # magic, format, SHA-256 of the body
_REBUILD = "build it again from its folder with `simdom build`"
_RANGES = {
    "int": (-INT_LIMIT, INT_LIMIT),
    "money": (-INT_LIMIT, INT_LIMIT),
    "bool": (0, 1),
    "date": (1, 3_652_059),
}


class _Declarations(BaseModel):
    model_config = ConfigDict(extra="forbid")

    site: Site
    transitions: list[Transition]
    tasks: dict[str, Task]
    experts: dict[str, SharedRules]
    guardrails: Guardrails


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    declarations: dict[str, Any]
    pages: dict[str, bytes]
    data: dict[str, bytes]


def to_bytes(pack: Pack, stages: Stages | None = None) -> bytes:
    """Equal sources give equal bytes, wherever their folder lies."""
    bytes_of = (stages or Stages()).bytes_of
    declared = _Declarations(**{name: getattr(pack, name) for name in _Declarations.model_fields})
    declarations = declared.model_dump(mode="json")
    layers = [
        (declarations, "guardrails", pack.guardrails),
        (declarations["site"], "rewards", pack.site.rewards),
    ]
    layers += [
        (declarations["tasks"][name], "guardrails", task.guardrails)
        for name, task in pack.tasks.items()
    ]
    for holder, key, layer in layers:  # a default written out would hide the layer below
        holder[key] = layer.model_dump(mode="json", exclude_unset=True)
    body = _Body(
        declarations=declarations,
        pages={file: bytes_of(page, flatten) for file, page in pack.pages.items()},
        data={name: bytes_of(table, write_table) for name, table in pack.data.items()},
    )
    packed: bytes = msgpack.packb(dict(body))
    return _HEADER.pack(MAGIC, FORMAT, hashlib.sha256(packed).digest()) + packed


def from_bytes(data: bytes, file: str = "built pack") -> Pack:
    """Check a built pack and give it, or raise PackError. `file` names it in the message."""
    try:
        with collector_paused():
            return _read_body(_open(data), file)
    except Mistake as mistake:
        raise PackError([mistake.at(file, 0)]) from None
    except ValidationError as error:
        flaw = first_problem(error)
    except Exception as error:  # msgpack, zlib and Arrow each have several
        flaw = str(error) or type(error).__name__
    raise not_valid(file, flaw)


def not_valid(file: str, flaw: str) -> PackError:
    cause = f"this pack's contents are not valid ({flaw[:200]})"
    return PackError([Problem(file, 0, cause, _REBUILD)])


def _open(data: bytes) -> memoryview:
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        raise Mistake(
            "this is not a built pack", "give a pack's folder, or what `simdom build` made"
        )
    damaged = Mistake("this pack is damaged or cut short", f"copy it again, or {_REBUILD}")
    if len(data) < _HEADER.size:
        raise damaged
    _, version, checksum = _HEADER.unpack_from(data)
    if not 1 <= version <= FORMAT:
        cause = f"this pack has format {version}, and this simdom reads up to {FORMAT}"
        raise Mistake(cause, f"upgrade simdom, or {_REBUILD}" if version > FORMAT else _REBUILD)
    body = memoryview(data)[_HEADER.size :]
    if hashlib.sha256(body).digest() != checksum:
        raise damaged
    return body


def _read_body(packed: memoryview, name: str) -> Pack:
    body = _Body.model_validate(msgpack.unpackb(packed))
    declared = _Declarations.model_validate(body.declarations)
    pages, counts, room = {}, {}, Room()
    for file, flat in body.pages.items():
        pages[file], counts[file] = unflatten(flat, room)
        require(pages[file].file == file, "a page has another's name")
    for transition in declared.transitions:
        for file, elements in transition.elements.items():
            are_there = all(0 <= index < counts.get(file, 0) for index in elements)
            require(are_there, "a transition's element is missing")
    site = declared.site
    shown = [site.not_found, *(route.page for route in site.routes)]
    require(all(page.text in pages for page in shown if page), "a page is missing")
    size = sum(map(unpacked_size, body.data.values()))
    require(size <= LARGEST_DATA, f"its data unpacks to over {LARGEST_DATA >> 30} GB")
    data = {key: read_table(table) for key, table in body.data.items()}
    _check_tables(site, data)
    return Pack(pages=pages, data=data, built_file=name, **dict(declared))


def _check_tables(site: Site, data: dict[str, pa.Table]) -> None:
    require(data.keys() == site.tables.keys(), "the tables are not those declared")
    scopes = Scopes(site.joined)
    for name, table in data.items():
        table.validate(full=True)
        columns = site.tables[name].columns
        require(table.column_names == list(columns), f"{name} has other columns than declared")
        require(table.column_names[:1] == ["id"], f"{name} has no id")
        for column, declaration in columns.items():
            type_, _ = scopes.declaration(declaration, site.tables)
            check_storable(type_)
            fits = table[column].type == stored_type(type_) and _fits(table[column], type_, data)
            require(fits and (column != "id" or not type_.items), f"{name}.{column} is no {type_}")
        require(len(table["id"].unique()) == len(table), f"{name} repeats an id")


def _fits(values: pa.ChunkedArray, type_: Type, data: dict[str, pa.Table]) -> bool:
    if values.null_count and not type_.optional:
        return False
    if type_.items:
        return _fits(pc.list_flatten(values), type_.items[0], data)
    if type_.kind == "text":
        return not pc.any(pc.match_substring_regex(values, r"\x00")).as_py()
    if type_.kind == "float":
        return bool(pc.all(pc.is_finite(values), min_count=0).as_py())
    low, high = (1, len(data[type_.table])) if type_.kind == "row" else _RANGES[type_.kind]
    return all(end is None or low <= end <= high for end in pc.min_max(values).as_py().values())
