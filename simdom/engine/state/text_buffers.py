"""Room in an episode's heap for a text that changes often, so that it is not kept anew each time.

A buffer is known by its offset, and 0 is none. Its bytes follow its record.
"""

from simdom.engine.numba_support.intrinsics import compare_bytes, copy, part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Int32, Record
from simdom.engine.state.machine import Machine, Region, allocate
from simdom.engine.state.values import Tag, bytes_of, length_of, reference


class TextBuffer(Record):
    used: Int32
    capacity: Int32


HEADER = TextBuffer.words


@leaf
def buffer_at(m: Machine, offset: int) -> TextBuffer:
    return TextBuffer(m.words[Region.EPISODE], offset)


@leaf
def contents(m: Machine, offset: int) -> int:
    return reference(Tag.TEXT, Region.EPISODE, 8 * (offset + HEADER), buffer_at(m, offset).used)


@kernel
def new_buffer(m: Machine, capacity: int) -> int:
    offset = allocate(m, Region.EPISODE, HEADER + (capacity + 7 >> 3))
    buffer_at(m, offset).used, buffer_at(m, offset).capacity = 0, capacity
    return offset


@kernel
def overwrite(m: Machine, offset: int, text: int) -> int:
    """Gives a buffer that holds the text. Nothing may still refer to what this one held."""
    if not offset or length_of(text) > buffer_at(m, offset).capacity:
        offset = new_buffer(m, 2 * length_of(text))
    copy(m.bytes[Region.EPISODE], 8 * (offset + HEADER), bytes_of(m, text))
    buffer_at(m, offset).used = length_of(text)
    return offset


@kernel
def extend(m: Machine, offset: int, text: int) -> int:
    """Gives a buffer that holds the text: this one only if that leaves its bytes as they are."""
    used = buffer_at(m, offset).used if offset else length_of(text) + 1
    if used > length_of(text) or compare_bytes(
        bytes_of(m, contents(m, offset)), part(bytes_of(m, text), 0, used)
    ):
        offset = new_buffer(m, length_of(text))
    return overwrite(m, offset, text)


@kernel
def set_error(m: Machine, text: int) -> None:
    """Say why this step's reply was refused, in place of the last refusal."""
    m.episode.error_buffer = overwrite(m, m.episode.error_buffer, text)
    m.episode.error = contents(m, m.episode.error_buffer)
