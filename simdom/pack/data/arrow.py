"""A table as the bytes of a compressed Arrow stream."""

import struct

import pyarrow as pa

_HEADER, _BUFFERS, _COMPRESSION = 2, 2, 3  # fields of Arrow's Message, and of its RecordBatch


def write_table(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="zstd")
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table.combine_chunks())
    return bytes(sink.getvalue())


def read_table(stream: bytes) -> pa.Table:
    return pa.ipc.open_stream(stream).read_all()


def unpacked_size(stream: bytes) -> int:
    """What `read_table` would allocate. Arrow has no way to ask, or to set a limit."""
    size = 0
    for message in pa.ipc.MessageReader.open_stream(stream):
        if message.type == "schema":
            continue
        if message.type != "record batch":
            raise ValueError(f"a table holds a {message.type}")
        about = message.metadata.to_pybytes()
        batch = _field(about, _followed(about, 0), _HEADER)
        buffers = _field(about, batch, _BUFFERS)
        if buffers and _field(about, batch, _COMPRESSION):
            (count,) = struct.unpack_from("<I", about, buffers)
            for start, length in struct.iter_unpack("<QQ", about[buffers + 4 :][: count * 16]):
                size += max(struct.unpack_from("<q", message.body, start)[0], 0) if length else 0
    return size


def _followed(flat: bytes, at: int) -> int:
    return at + int(struct.unpack_from("<I", flat, at)[0])


def _field(flat: bytes, table: int, number: int) -> int:
    """Where a field of a FlatBuffers table leads, or 0 if it is absent."""
    layout = table - struct.unpack_from("<i", flat, table)[0]
    (length,) = struct.unpack_from("<H", flat, layout)
    entry = 4 + 2 * number
    offset = struct.unpack_from("<H", flat, layout + entry)[0] if entry < length else 0
    return _followed(flat, table + offset) if offset else 0
