"""A batch's answer as JSON, or as an Arrow stream, which spares both ends escaping every page."""

from typing import Any

import pyarrow as pa
from pydantic_core import to_json

MEDIA_TYPE = "application/vnd.apache.arrow.stream"
PAGES_AT_ONCE = 16


def _array(column: Any) -> pa.Array:
    if isinstance(column, dict):
        return pa.StructArray.from_arrays([*map(_array, column.values())], list(column))
    if hasattr(column, "arrow"):  # its views' buffers hold other text too, so they are not sent
        return column.arrow.cast(pa.large_string())
    return pa.array(column)


def encode(columns: dict[str, Any]) -> memoryview:
    batch = pa.record_batch({name: _array(column) for name, column in columns.items()})
    counted = pa.MockOutputStream()
    _write(batch, counted)
    data = pa.allocate_buffer(counted.size())
    _write(batch, pa.FixedSizeBufferWriter(data))
    return memoryview(data).cast("B")


def _write(batch: pa.RecordBatch, sink: Any) -> None:
    with pa.ipc.new_stream(sink, batch.schema) as stream:
        stream.write_batch(batch)


def as_json(columns: dict[str, Any]) -> memoryview:
    """Pages go a few at a time into Arrow's pool, since fresh memory costs more than escaping."""
    rest = dict(columns)
    pages = rest.pop("observation").arrow.view(pa.binary_view())  # `to_json` takes UTF-8 as text
    sink = pa.BufferOutputStream()
    sink.write(to_json(rest, fallback=list)[:-1] + b',"observation":[')
    for start in range(0, len(pages), PAGES_AT_ONCE):
        few = to_json(pages[start : start + PAGES_AT_ONCE].to_pylist())
        sink.write(b"," * (start > 0) + few[1:-1])
    sink.write(b"]}")
    return memoryview(sink.getvalue()).cast("B")


def _listed(array: pa.Array) -> Any:
    if pa.types.is_struct(array.type):
        return {field.name: _listed(array.field(field.name)) for field in array.type}
    return array.to_pylist()


def decode(data: bytes) -> dict[str, Any]:
    """What the same answer in JSON would give."""
    return _listed(pa.ipc.open_stream(data).read_next_batch().to_struct_array())
