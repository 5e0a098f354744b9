"""The parser as Python sees it: replies in, arrays out."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

import numpy as np
import pyarrow as pa

from simdom.actions.action_table import CHATS, check_dialect
from simdom.actions.chat import mark_questions
from simdom.actions.packing import Parsed
from simdom.actions.parser_memory import MAX_REPLY_BYTES, Fault
from simdom.actions.playwright.reading import bound
from simdom.actions.workspace import Workspace
from simdom.engine.verbs import Verb

# Batches up to this size are copied into a kept workspace, which is quicker than making one.
SMALL_REPLIES, SMALL_BYTES = 4096, 1 << 18
LONG_REPLY = 256
_STOP = int(Verb.STOP)
_OFFSET_TYPES: dict[int, np.dtype] = {
    pa.string().id: np.dtype(np.int32),
    pa.large_string().id: np.dtype(np.int64),
}


class Parser:
    """Reads raw model replies in one dialect. Several threads may use one parser at once.

    For the `aria` view, it also reads ids as that view shows them.
    """

    def __init__(self, dialect: str = "auto", max_actions: int = 1, view: str = "axtree") -> None:
        check_dialect(dialect)
        if not isinstance(max_actions, int) or max_actions < 1:
            raise ValueError(f"max_actions must be a whole number from 1 up, not {max_actions!r}")
        self.dialect, self.max_actions = dialect, min(max_actions, MAX_REPLY_BYTES)
        self.view = view
        self._idle: list[Workspace] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Parser, (self.dialect, self.max_actions, self.view)

    def parse(self, replies: Sequence[object] | pa.Array) -> Parsed:
        """The actions of each reply. One that cannot be read gives a single REFUSED action.

        Replies may also be an Arrow string array, or a sequence that has one as `.arrow`.
        """
        if not isinstance(replies, list):
            if isinstance(replies, str | bytes):
                raise TypeError("give a sequence of replies, not a single reply")
            if isinstance(replies, Mapping | Set):
                raise TypeError("give the replies in order, as a list; give their ids apart")
            column = getattr(replies, "arrow", replies)
            if isinstance(column, pa.Array | pa.ChunkedArray):
                return self._parse_arrow(column)
            replies = list(replies)
        gathered = _gather(replies)
        if isinstance(gathered, pa.Array):
            return self._read_strings(gathered)
        parsed = None if gathered is None else self._read(gathered, len(replies), None, {})
        return parsed or self._parse_each(replies)

    def _parse_each(self, replies: Sequence[object]) -> Parsed:
        """The slow way, for a batch that holds something that the kernels must not see."""
        encoded = [_encode(reply) for reply in replies]
        faults = {i: reply for i, reply in enumerate(encoded) if isinstance(reply, Fault)}
        joined = b"\0".join(b"" if isinstance(reply, Fault) else reply for reply in encoded)
        parsed = self._read(joined, len(replies), None, faults)
        assert parsed is not None
        return parsed

    def _parse_arrow(self, column: pa.Array | pa.ChunkedArray) -> Parsed:
        if isinstance(column, pa.ChunkedArray):
            column = column.combine_chunks()
        if column.type.id not in _OFFSET_TYPES or column.null_count or not len(column):
            return self._parse_each(column.to_pylist())
        try:
            column.validate(full=True)
        except pa.ArrowInvalid:
            raw = column.cast(pa.large_binary()).to_pylist()
            return self._parse_each([reply.decode(errors="surrogateescape") for reply in raw])
        return self._read_strings(column)

    def _read_strings(self, column: pa.Array) -> Parsed:
        width, count = _OFFSET_TYPES[column.type.id], len(column)
        _, bounds, data = column.buffers()
        offsets = np.frombuffer(bounds, width, count + 1, column.offset * width.itemsize)
        first = int(offsets[0])
        used = memoryview(data or b"").cast("B")[first : offsets[count]]
        parsed = self._read(used, count, offsets - first if first else offsets, {})
        assert parsed is not None
        return parsed

    def _read(
        self,
        replies: bytes | memoryview,
        count: int,
        offsets: np.ndarray | None,
        faults: dict[int, Fault],
    ) -> Parsed | None:
        """Without offsets, NULs part the replies, and None means that there are too many."""
        size = len(replies)
        is_small = count <= SMALL_REPLIES and size <= SMALL_BYTES
        if not is_small:
            space = self._workspace(np.frombuffer(replies, np.uint8), count)
        else:
            try:
                space = self._idle.pop()
            except IndexError:
                space = self._workspace(np.empty(SMALL_BYTES, np.uint8), SMALL_REPLIES)
            space.replies[:size] = replies
        if offsets is not None:
            space.offsets[: count + 1] = offsets
        is_read = space.read(count, size if offsets is None else -1)
        parsed = space.collect(faults, is_small) if is_read else None
        if is_small:
            self._idle.append(space)
        if parsed and self.dialect == "playwright":
            parsed = bound(parsed)
        return mark_questions(parsed) if parsed and self.dialect in CHATS else parsed

    def _workspace(self, replies: np.ndarray, count: int) -> Workspace:
        offsets = np.empty(count + 1, np.int64)
        return Workspace(self.dialect, self.max_actions, replies, offsets, self.view == "aria")


class SingleParser:
    """One thread's reader of a reply at a time. The next call may write over what one gives."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._space = parser._workspace(np.empty(SMALL_BYTES, np.uint8), 1)
        self._parsed = self._space.uncut()
        self._has_chat = parser.dialect in CHATS
        self._is_bound_in_python = parser.dialect == "playwright"

    def parse(self, reply: object) -> Parsed:
        space, data = self._space, _encode(reply)
        if type(data) is not bytes or len(data) > SMALL_BYTES or self._is_bound_in_python:
            return self._parser.parse([reply])
        space.replies[: len(data)] = data
        space.read(1, len(data))
        if self._has_chat and space.has_verb(_STOP):
            return mark_questions(space.collect({}, False))
        return space.collect({}, False) if space.has_refusals() else self._parsed


def _gather(replies: list[Any]) -> bytes | pa.Array | None:
    """The replies in one buffer, if all are well-formed strings within the limit.

    Joining is quickest for short replies. Arrow copies long ones once, into memory that it reuses.
    """
    try:
        longest = max(map(len, replies))
        if longest >= MAX_REPLY_BYTES:
            return None
        if longest < LONG_REPLY or longest * len(replies) < SMALL_BYTES:
            return "\0".join(replies).encode()
        are_strings = all(isinstance(reply, str) for reply in replies)  # Arrow takes bytes too
        return pa.array(replies, pa.large_string()) if are_strings else None
    except Exception:  # a reply that is not a string may raise anything from `len`
        return None


def _encode(reply: Any) -> bytes | Fault:
    if not issubclass(type(reply), str):
        return Fault.NOT_TEXT
    if str.__len__(reply) >= MAX_REPLY_BYTES:
        return Fault.TOO_LONG
    try:
        encoded = str.encode(reply)
    except UnicodeEncodeError:
        return Fault.CHARACTER
    return Fault.CHARACTER if b"\0" in encoded else encoded
